import { invalid } from '#core';
import { Field, instant, nested, oneOf, OptionalField, text } from '#validation';
import { ROOM, tags, TEXT } from '../common/fields.js';
import { factContent } from '../facts/facts.service.js';
import { EVIDENCE } from '../facts/verifications.service.js';
import { Signable } from '../identities/signatures.js';
import { TOPIC_KINDS, type TopicKind } from '../messages/message.entity.js';
import { CHARTER, DESCRIPTION } from '../rooms/rooms.service.js';
import { Contract } from '../tasks/task.requests.js';
import { taskContent } from '../tasks/tasks.service.js';
import type { TopicContent } from '../topics/topic-opener.js';
import { LABELS } from '../topics/topic.view.js';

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

const OWN_FIELDS: Record<TopicKind, (keyof NewTopic)[]> = {
  topic: ['text'],
  task: ['contract', 'capabilities'],
  fact: ['statement', 'evidence', 'scope', 'expires_hint'],
};

/** A field of another kind is refused, since dropping it would lose what its author wrote. */
export function contentOf(request: NewTopic): TopicContent {
  const { kind = 'topic' } = request;
  for (const other of TOPIC_KINDS.filter((each) => each !== kind)) {
    const foreign = OWN_FIELDS[other].find((field) => request[field] !== undefined);
    if (foreign)
      throw invalid(foreign, `belongs to kind ${other}, and this is kind ${kind}; change one of them`);
  }
  const required = <Name extends keyof NewTopic>(field: Name): NonNullable<NewTopic[Name]> => {
    const value = request[field];
    if (value === undefined) throw invalid(field, `is required for a ${kind}`);
    return value as NonNullable<NewTopic[Name]>;
  };

  if (kind === 'fact')
    return factContent({ ...request, statement: required('statement'), evidence: required('evidence') });
  if (kind === 'task')
    return taskContent(required('title'), required('contract'), request.capabilities ?? []);
  return { kind, title: required('title'), text: required('text') };
}
