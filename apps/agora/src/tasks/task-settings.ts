import { invalid, Refusal } from '#core';
import { notFound } from '../common/refusals.js';
import type { User } from './links.repository.js';
import type { TaskCore } from './task-states.js';
import type { TaskSettings } from './task.requests.js';

export const namesIn = ({ assignee, reviewers = [] }: TaskSettings): string[] =>
  assignee ? [assignee, ...reviewers] : reviewers;

export interface Setter {
  name: string;
  /** Those of the named whom it may know of. */
  users: User[];
  /** Whether strangers may claim. */
  open: boolean;
}

function spell(sent: string, field: string, users: User[]): string {
  const user = users.find(({ name }) => name.toLowerCase() === sent.toLowerCase());
  if (!user) throw notFound('identity', field);
  if (user.usable) return user.name;
  throw invalid(
    field,
    `names ${user.name}, who is deactivated or not in this room; add them first, or name another`,
  );
}

/** The task with the settings that were sent, but for its links. `path` starts the names of their fields. */
export function withSettings<Task extends TaskCore>(
  task: Task,
  sent: TaskSettings,
  by: Setter,
  path = '',
): Task {
  const { priority = task.priority, claim_ttl = task.claim_ttl, max_attempts = task.max_attempts } = sent;
  const next = { ...task, priority, claim_ttl, max_attempts };
  if (sent.auto_accept !== undefined) next.auto_accept_by = sent.auto_accept ? by.name : null;
  if (sent.reviewers)
    next.reviewers = [...new Set(sent.reviewers.map((name) => spell(name, `${path}reviewers`, by.users)))];
  if (sent.assignee !== undefined) {
    const field = `${path}assignee`;
    next.assignee = sent.assignee && spell(sent.assignee, field, by.users);
    next.assignee_out = false;
    if (next.assignee === task.requester)
      throw invalid(field, 'must not be the requester, who cannot claim it');
    if (task.barred.includes(next.assignee ?? '')) {
      const message = `A delivery of ${next.assignee} on this task was rejected, so they cannot claim it again. Name another.`;
      throw new Refusal(409, 'barred', message, { field });
    }
  }
  const trusting =
    next.auto_accept_by !== null ? 'auto_accept' : next.max_attempts !== null && 'max_attempts';
  const touched = [sent.assignee, sent.auto_accept, sent.max_attempts].some((value) => value !== undefined);
  if (by.open && trusting && touched && next.assignee === null)
    throw invalid(`${path}${trusting}`, 'needs an assignee on an open server, where any stranger may claim');
  return next;
}
