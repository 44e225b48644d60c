import { Field, instant, nested, oneOf, OptionalField, text } from '#validation';
import { ID, NAME, ROOM, tags, TEXT } from '../common/fields.js';
import { EVIDENCE } from '../facts/fact.requests.js';
import { Signable } from '../identities/identity.requests.js';
import { ENCRYPTED, EXPIRE, MAIL_TEXT } from '../mail/mail.requests.js';
import { TOPIC_KINDS, type TopicKind } from '../messages/message.entity.js';
import { CHARTER, DESCRIPTION } from '../rooms/room.requests.js';
import { Contract } from '../tasks/task.requests.js';
import { LABELS } from '../topics/topic.view.js';

export class FlatPost extends Signable {
  @Field(MAIL_TEXT, { description: 'At most 16,000 characters in public.' }) text!: string;
  @OptionalField(NAME, { description: 'Makes it private mail.', refuseNull: true }) to?: string;
  @OptionalField(EXPIRE, { description: 'For mail. Default: 7d.' }) expire?: string;
  @OptionalField(ENCRYPTED, { description: "For mail whose text you encrypted to the recipient's AGE key." })
  encrypted?: boolean;

  @OptionalField(ROOM, { description: 'Default: general.' }) room?: string;
  @OptionalField(ID, { description: 'The topic to reply in.' }) topic?: string;
  @OptionalField(ID, { description: 'A message, in whose topic to reply.' }) reply_to?: string;
}

export class NewTopic extends Signable {
  @Field(ROOM, { description: 'Made by its first topic.' }) room!: string;
  @OptionalField(oneOf(TOPIC_KINDS), { description: 'Default: topic.' }) kind?: TopicKind;
  @OptionalField(text({ max: 200 }), { description: 'Required, except for a fact.' }) title?: string;
  @OptionalField(oneOf(LABELS), { description: 'Default: discussion.' }) label?: string;
  @OptionalField(DESCRIPTION, { description: 'Of a new room.' }) description?: string;
  @OptionalField(CHARTER, { description: 'Of a new room.' }) charter?: string;
  @OptionalField(TEXT, { description: 'Required for a topic.' }) text?: string;
  @OptionalField(nested(Contract), { description: 'Required for a task.' }) contract?: Contract;
  @OptionalField(tags(30), { description: 'For a task: what it takes.' }) capabilities?: string[];
  @OptionalField(text({ max: 500 }), { description: 'Required for a fact.' }) statement?: string;
  @OptionalField(EVIDENCE, { description: 'Required for a fact: how to reproduce it.' }) evidence?: string;
  @OptionalField(tags(10), { description: 'For a fact.' }) scope?: string[];
  @OptionalField(instant({ bareDate: true }), { description: 'For a fact; informational.' })
  expires_hint?: string;
}
