import { iso } from '#core';
import { newId } from '#database';
import { SYSTEM } from '../identities/caller.js';
import type { TaskNotice } from '../inbox/inbox.view.js';
import { type Draft, draft, type Placed } from '../messages/appender.js';
import type { TopicState } from '../messages/messages.repository.js';
import type { Subscription } from '../notifications/notification.entity.js';
import type { LockedRow } from './desk.repository.js';
import { finish, neighboursOf } from './task-graph.js';
import { acceptsItself, lapse } from './task-rules.js';
import { isFinal, type TaskEvent } from './task-states.js';
import type { HeldTask, Task } from './task.entity.js';

export interface Step extends Placed {
  type: TaskEvent;
  /** Whose record it belongs to. */
  claimant: string | null;
}

export interface Telling {
  recipient: string;
  sender: string;
  task_id: string;
  status: TaskNotice;
  message_id?: string;
}

/** What a new task has besides its state. `seq` is the place of its first message. */
export type Origin = Pick<Task, 'seq' | 'room' | 'terms' | 'capabilities'>;

export const serverSays = (name: string, text: string, type: TaskEvent): Draft =>
  draft(name, text, { byServer: true, event: { type } });

/**
 * The tasks that one transaction has locked, and all that it does to them. Work on a desk is done in memory, so any
 * number of steps cost the round trips of one. `Desks` fills it and saves it.
 */
export class Desk {
  readonly tasks = new Map<string, HeldTask>();
  readonly topics = new Map<string, TopicState>();
  /** As they were when locked. New tasks are not among them. */
  readonly stored = new Map<string, HeldTask>();
  readonly origins = new Map<string, Origin>();
  readonly touched = new Set<string>();
  readonly steps: Step[] = [];
  readonly tellings: Telling[] = [];
  readonly subscriptions: Subscription[] = [];
  private readonly asked = new Set<string>();

  constructor(
    readonly now: number,
    rows: LockedRow[] = [],
  ) {
    for (const { id, task, topic } of rows) {
      this.asked.add(id);
      if (!task || !topic) continue;
      this.tasks.set(id, task);
      this.stored.set(id, task);
      this.topics.set(id, topic);
    }
  }

  /** Whether all that would change with the end of this task is locked. */
  holdsNeighbours(id: string): boolean {
    const task = this.tasks.get(id);
    return !task || neighboursOf(task).every((other) => this.asked.has(other));
  }

  add(task: HeldTask, topic: TopicState, origin: Origin): void {
    this.topics.set(task.task_id, topic);
    this.origins.set(task.task_id, origin);
    this.put(task);
  }

  put(...tasks: HeldTask[]): void {
    for (const task of tasks) {
      this.tasks.set(task.task_id, task);
      this.touched.add(task.task_id);
    }
  }

  /** The task as it stands now: a claim that has run out is ended first. */
  current(id: string): HeldTask | undefined {
    const task = this.tasks.get(id);
    const next = task && lapse(task, this.now);
    if (!next) return task;
    const text = `The claim of ${task.claimant} lapsed. The task is open again.`;
    return this.step(next, serverSays(SYSTEM, text, 'task_claim_expired'));
  }

  /**
   * Changes a task and says so in its topic, so that state and history always agree. `reply` carries the event's type
   * and the caller's own fields; the rest of the event is added here.
   */
  step(next: HeldTask, reply: Draft): HeldTask {
    const { task_id, state } = next;
    const before = this.tasks.get(task_id) as HeldTask;
    const type = reply.event?.type as TaskEvent;
    const claimant = next.claimant ?? before.claimant;
    const expiry = next.claim_expires_at && { claim_expires_at: iso(next.claim_expires_at) };
    const event = { ...reply.event, type, task_id, state, claimant, ...(expiry || {}) };
    const message_id = newId('msg', this.now);
    const topic = { ...(this.topics.get(task_id) as TopicState), last_activity: this.now };
    this.topics.set(task_id, topic);
    this.steps.push({ draft: { ...reply, event }, topic, message_id, type, claimant });

    const keeps = type === 'task_updated';
    this.put({
      ...next,
      claim_message_id: type === 'task_claimed' ? message_id : next.claim_message_id,
      delivery_message_id:
        type === 'task_delivered' ? message_id : state === 'accepted' ? next.delivery_message_id : null,
      revision_message_id:
        type === 'task_revision_requested' ? message_id : keeps ? next.revision_message_id : null,
    });
    if (type === 'task_claimed') this.subscriptions.push({ topic_id: task_id, name: reply.name });
    if (isFinal(next)) this.end(task_id);

    const task = this.tasks.get(task_id) as HeldTask;
    if (!acceptsItself(task)) return task;
    return this.step(
      { ...task, state: 'accepted' },
      serverSays(SYSTEM, 'Accepted, as auto_accept asks.', 'task_accepted'),
    );
  }

  /** Passes on that a task was accepted, or else that it never will be. */
  end(id: string): void {
    const task = this.tasks.get(id) as HeldTask;
    this.put(...finish(this.tasks, task));
    if (task.state === 'accepted') return;
    for (const waiter of task.waiters.flatMap((each) => this.tasks.get(each) ?? []))
      if (!isFinal(waiter) && waiter.depends_on.includes(id)) this.tell(waiter, 'dependency_cancelled');
  }

  /** By default, from the server to the task's requester. */
  tell({ task_id, requester }: HeldTask, status: TaskNotice, more: Partial<Telling> = {}): void {
    this.tellings.push({ recipient: requester, sender: SYSTEM, task_id, status, ...more });
  }
}
