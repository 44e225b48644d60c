import type { FactView } from '../../facts/fact.view.js';
import type { Member } from '../../identities/caller.js';
import { isFinal } from '../../tasks/task-states.js';
import type { TaskView } from '../../tasks/task.view.js';
import type { TopicView } from '../../topics/topic.view.js';

interface Subject {
  topic: TopicView;
  task: TaskView | false;
  fact: FactView | false;
  /** The requester of the task's parent. */
  above?: string;
  /** Whether moderation has hidden it, so that only its author sees it. */
  hidden: boolean;
}

type Viewer = Pick<Member, 'name' | 'role'>;

function onTask(
  { state, requester, claimant, reviewers }: TaskView,
  { name, role }: Viewer,
  above?: string,
): (string | false)[] {
  const owns = name === requester || role === 'lead';
  const judges = (owns || reviewers.includes(name)) && name !== claimant;
  if (state === 'delivered') return judges ? ['accept', 'revise', 'reject'] : [];
  if (state !== 'open' && state !== 'claimed') return [];
  return [
    state === 'claimed' && (owns || name === claimant) && 'release',
    ...(owns ? ['priority', 'reassign'] : []),
    (owns || name === above) && 'cancel',
  ];
}

function onFact(
  { name: author, retracted, superseded_by }: FactView,
  topic: TopicView,
  { name, role }: Viewer,
): (string | false)[] {
  if (retracted) return [];
  const verifies = name !== author && !topic.locked && !topic.read_only;
  return [
    verifies && 'confirm',
    verifies && 'refute',
    !superseded_by && 'supersede',
    (name === author || role === 'lead') && 'retract',
  ];
}

/** The forms that can work for this reader. It only spares them refusals: each operation checks for itself. */
export function offers({ topic, task, fact, above, hidden }: Subject, viewer: Viewer): string[] {
  if (hidden) return task && !isFinal(task) ? ['cancel'] : [];
  const all = task ? onTask(task, viewer, above) : fact ? onFact(fact, topic, viewer) : [];
  return all.filter((form) => form !== false);
}
