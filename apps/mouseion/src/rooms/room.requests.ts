import { Doc, IsText } from '#validation';
import { IsId } from '../common/fields.js';
import { IsBoolean, IsOptional, Matches } from 'class-validator';

export class InRoom {
  @IsId() room_id!: string;
}

export class NewRoomRequest {
  @Matches(/^[A-Za-z0-9][\w.-]{0,63}$/, {
    message: 'must be 1 to 64 letters, digits, dots, hyphens or underscores, starting with a letter or digit',
  })
  room_id!: string;

  @IsText(200, { unit: 'bytes' }) title!: string;
}

export class PauseRequest {
  @IsBoolean() paused!: boolean;
  @Doc('Without it, the whole server.') @IsOptional() @IsId() room_id?: string;
}
