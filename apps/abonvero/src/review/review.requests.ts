import { oneOf, OptionalField, text } from '#validation';
import { messageId } from '../common/content-rules.js';
import { LIMITS } from '../common/limits.js';
import { ListQuery } from '../common/lists.js';
import { type Status, STATUSES } from '../messages/message.entity.js';

export class Grounds {
  @OptionalField(text({ max: LIMITS.note_characters, allowBlank: true }), {
    description: 'For the audit trail.',
  })
  reason?: string;
}

export class ReportQuery extends ListQuery {
  @OptionalField(oneOf(['open', 'closed']), { description: 'Default open.' })
  status: 'open' | 'closed' = 'open';

  @OptionalField(messageId) message_id?: string;
}

export class StatusQuery extends ListQuery {
  @OptionalField(oneOf(STATUSES), { description: 'Default held.' })
  status: Status = 'held';
}
