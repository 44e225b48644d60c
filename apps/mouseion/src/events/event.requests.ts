import { Doc, IsText, Nullable } from '#validation';
import { IsId, IsNote } from '../common/fields.js';
import { SIZES } from '../common/limits.js';
import { IsBoolean, IsInt, IsOptional, Max, Min } from 'class-validator';

export class EventsQuery {
  @Doc('Without it, the earliest retained event.') @IsOptional() @IsText(200) cursor?: string;
  @IsOptional() @IsInt() @Min(1) @Max(SIZES.max_page_events) limit: number = SIZES.max_page_events;
}

export class HistoryQuery extends EventsQuery {
  @IsId() room_id!: string;
}

export class MuteRequest {
  @IsId() room_id!: string;
  @Doc('Null for the whole room.') @Nullable() @IsId() thread_id!: string | null;
  @IsBoolean() muted!: boolean;
}

export class HideRequest {
  @Doc('Kept in the audit trail, so do not quote the message.') @IsNote() reason!: string;
}
