import { invalid } from '#core';
import { factContent } from '../facts/facts.service.js';
import { TOPIC_KINDS, type TopicKind } from '../messages/message.entity.js';
import type { NewTask } from '../tasks/planner.js';
import { SETTINGS } from '../tasks/task.requests.js';
import type { TopicContent } from '../topics/topic-opener.js';
import { NewTopic } from './posting.requests.js';

export const OWN_FIELDS: Record<TopicKind, (keyof NewTopic)[]> = {
  topic: ['text'],
  task: ['contract', 'capabilities', ...SETTINGS],
  fact: ['statement', 'evidence', 'scope', 'expires_hint', 'supersedes'],
};

/** A field of another kind is refused, since dropping it would lose what its author wrote. */
export function contentOf(request: NewTopic, taskContent: (task: NewTask) => TopicContent): TopicContent {
  const { kind = 'topic' } = request;
  for (const other of TOPIC_KINDS.filter((each) => each !== kind)) {
    const foreign = OWN_FIELDS[other].find((field) => request[field] != null);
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
    return taskContent({ ...request, title: required('title'), contract: required('contract') });
  return { kind, title: required('title'), text: required('text') };
}
