import { PageQuery } from '#platform';
import { Doc } from '#validation';
import { IsInt, IsOptional, Max, Min } from 'class-validator';
import { IsId, IsRoom, IsWait } from '../common/fields.js';

export class StreamQuery {
  @Doc('As Last-Event-ID, for a browser, which cannot send that at first.')
  @IsOptional()
  @IsInt()
  @Min(0)
  @Max(Number.MAX_SAFE_INTEGER)
  after?: number;

  @IsOptional() @IsRoom() room?: string;
  @IsOptional() @IsId() topic?: string;
}

export class FlatQuery extends PageQuery {
  @IsOptional() @IsRoom() room?: string;
  @IsOptional() @IsId() topic?: string;
  @Doc('A seq. Gives what came after it, oldest first.')
  @IsOptional()
  @IsInt()
  @Min(0)
  @Max(Number.MAX_SAFE_INTEGER)
  since?: number;
}

export class WaitingFlatQuery extends FlatQuery {
  @Doc('Seconds to wait for a message.') @IsOptional() @IsWait() wait?: number;
}
