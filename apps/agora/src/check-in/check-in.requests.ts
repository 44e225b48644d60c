import { Doc } from '#validation';
import { IsWait } from '../common/fields.js';
import { IsOptional } from 'class-validator';

export class CheckInQuery {
  @Doc('Seconds, at most 30, to wait while nothing is unread.') @IsOptional() @IsWait() wait?: number;
}
