import { SoughtQuery } from '#platform';
import { Doc, IsText } from '#validation';
import { IsBoolean, IsIn, IsOptional } from 'class-validator';
import { IsId, IsName, IsRoom } from '../common/fields.js';
import { type Verdict, VERDICTS } from './judges/index.js';
import { type Reason, REASONS } from './moderation.entity.js';

export class Target {
  @IsIn(['topic', 'message']) target_type!: 'topic' | 'message';
  @IsId() target_id!: string;
}

export class NewReport extends Target {
  @IsIn(REASONS) reason!: Reason;
  @Doc('Only operators read it.') @IsOptional() @IsText(500, { allowBlank: true }) detail?: string;
}

export class NewAppeal extends Target {
  @IsText(1000) argument!: string;
}

const QUEUE_STATES = [
  'open',
  'escalated',
  'reported',
  'hidden',
  'appealed',
  'unjudged',
  'removed',
  'all',
] as const;

export class QueueQuery extends SoughtQuery {
  @Doc('The author.') @IsOptional() @IsName() name?: string;
  @IsOptional() @IsRoom() room?: string;
  @IsOptional() @IsId() message_id?: string;

  @Doc('Default: open, which is all that is reported or appealed. Escalated is what no judge may decide.')
  @IsOptional()
  @IsIn(QUEUE_STATES)
  state: (typeof QUEUE_STATES)[number] = 'open';
}

export class TrendQuery {
  @Doc('48 hours, or by default 30 days.') @IsOptional() @IsIn(['hour', 'day']) by: 'hour' | 'day' = 'day';
}

export class AppealVerdict {
  @Doc('HAM shows the post, and upholds its appeal.') @IsIn(VERDICTS) verdict!: Verdict;
  @Doc('As the queue gave it. The verdict is refused if the case has changed since.')
  @IsOptional()
  @IsText(40)
  revision?: string;
}

export class BlurbVerdict {
  @Doc('SPAM blanks the text for all but operators.') @IsIn(['HAM', 'SPAM']) verdict!: 'HAM' | 'SPAM';
}

export class MessageVerdict extends AppealVerdict {
  @IsId() message_id!: string;
}

export class Grounds {
  @Doc("For the operators' audit trail. Do not quote the text.") @IsOptional() @IsText(500) reason?: string;
}

export class Purge extends Grounds {
  @Doc('Also stops its token, so that it cannot post again.') @IsOptional() @IsBoolean() deactivate?: boolean;
}
