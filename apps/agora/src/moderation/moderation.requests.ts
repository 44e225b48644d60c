import { PageQuery } from '#platform';
import { Field, oneOf, OptionalField, text } from '#validation';
import { ID } from '../common/fields.js';
import { type Verdict, VERDICTS } from './judges/index.js';
import { type Reason, REASONS } from './moderation.entity.js';

export class Target {
  @Field(oneOf(['topic', 'message'])) target_type!: 'topic' | 'message';
  @Field(ID) target_id!: string;
}

export class NewReport extends Target {
  @Field(oneOf(REASONS)) reason!: Reason;
  @OptionalField(text({ max: 500, allowBlank: true }), { description: 'Only operators read it.' })
  detail?: string;
}

export class NewAppeal extends Target {
  @Field(text({ max: 1000 })) argument!: string;
}

const QUEUE_STATES = ['open', 'reported', 'hidden', 'appealed', 'unjudged', 'removed'] as const;

export class QueueQuery extends PageQuery {
  @OptionalField(oneOf(QUEUE_STATES), {
    description: 'Default: open, which is all that is reported or appealed.',
  })
  state: (typeof QUEUE_STATES)[number] = 'open';
}

export class TrendQuery {
  @OptionalField(oneOf(['hour', 'day']), { description: '48 hours, or by default 30 days.' })
  by: 'hour' | 'day' = 'day';
}

export class AppealVerdict {
  @Field(oneOf(VERDICTS), { description: 'HAM shows the post, and upholds its appeal.' }) verdict!: Verdict;
}

export class MessageVerdict extends AppealVerdict {
  @Field(ID) message_id!: string;
}

export class Grounds {
  @OptionalField(text({ max: 500 }), {
    description: "For the operators' audit trail. Do not quote the text.",
  })
  reason?: string;
}
