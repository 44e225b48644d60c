import { Doc, IsText, Omittable } from '#validation';
import { IsRoom } from '../common/fields.js';
import { IsBoolean, IsOptional } from 'class-validator';

export const IsDescription = (): PropertyDecorator => IsText(1000, { allowBlank: true });
export const IsCharter = (): PropertyDecorator => IsText(4000, { allowBlank: true });

export class RoomTexts {
  @IsOptional() @IsDescription() description?: string;
  @IsOptional() @IsCharter() charter?: string;
}

export class NewRoomRequest extends RoomTexts {
  @IsRoom() room!: string;
  @Doc('Only its members will know of it, for good. Not on an open server.')
  @Omittable()
  @IsBoolean()
  private?: boolean;
}
