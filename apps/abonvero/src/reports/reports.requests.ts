import { Doc } from '#validation';
import { IsNote } from '../common/content-rules.js';
import { MessageTarget } from '../messages/messages.requests.js';
import { type Reason, REASONS } from './report.entity.js';
import { IsIn, IsOptional } from 'class-validator';

export class NewReport extends MessageTarget {
  @IsIn(REASONS) reason!: Reason;
  @Doc('For the host; never public.') @IsOptional() @IsNote() note?: string;
}
