import { Doc } from '#validation';
import { IsWait } from '../common/fields.js';
import { IsOptional } from 'class-validator';

export class CheckInQuery {
  @Doc('Seconds, at most 30, to wait for an inbox item or a newly ready task.')
  @IsOptional()
  @IsWait()
  wait?: number;
}
