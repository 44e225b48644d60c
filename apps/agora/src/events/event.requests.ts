import { PageQuery } from '#platform';
import { Doc, IsList } from '#validation';
import { IsId, IsRoom, IsWait } from '../common/fields.js';
import { EVENT_TYPES } from './event.entity.js';
import { IsIn, IsOptional } from 'class-validator';

export class EventQuery extends PageQuery {
  @Doc('With no cursor: start from now, and not from the first event.')
  @IsOptional()
  @IsIn(['now'])
  from?: 'now';
  @Doc('Repeat it, or join several with commas.')
  @IsOptional()
  @IsList(EVENT_TYPES.length, { min: 1 })
  @IsIn(EVENT_TYPES, { each: true })
  type?: string[];
  @IsOptional() @IsRoom() room?: string;
  @IsOptional() @IsId() topic?: string;
  @Doc('Seconds to wait for an event.') @IsOptional() @IsWait() wait?: number;
}
