import { Clock, iso, MINUTE } from '#core';
import { Database, type Transaction } from '#database';
import { Jobs } from '#platform';
import { found } from '../common/refusals.js';
import { SYSTEM } from '../identities/caller.js';
import { Writes } from '../identities/writes.js';
import { Appender, type Draft, draft } from '../messages/appender.js';
import { findTopicStates } from '../messages/messages.repository.js';
import { resolveTopic } from '../topics/topics.repository.js';
import { lapse, type Progress, type TaskEvent } from './task-rules.js';
import { Task, TaskStep } from './task.entity.js';
import { findLapsed } from './tasks.repository.js';
import { Injectable } from '@nestjs/common';

const LAPSES_PER_COMMIT = 50;

/** Changes a task and says so in its topic, in one transaction, so that state and history always agree. */
@Injectable()
export class TaskHistory {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly writes: Writes,
    private readonly appender: Appender,
    jobs: Jobs,
  ) {
    jobs.register({ name: 'lapse-claims', every: MINUTE, run: () => this.settleLapses() });
  }

  /** `reply` carries the event's type and the caller's own fields; the rest of the event is added here. */
  async record(tx: Transaction, task: Task, next: Progress, reply: Draft): Promise<Task> {
    const { task_id } = task;
    const type = reply.event?.type as TaskEvent;
    const claimant = next.claimant ?? task.claimant;
    const expiry = next.claim_expires_at && { claim_expires_at: iso(next.claim_expires_at) };
    const event = { ...reply.event, type, task_id, state: next.state, claimant, ...(expiry || {}) };
    const topic = found((await findTopicStates(tx, [task_id]))[0], 'task');
    const { seq, message_id } = await this.appender.appendOne(tx, { draft: { ...reply, event }, topic });

    const delivery =
      { delivered: message_id, accepted: task.delivery_message_id }[next.state as string] ?? null;
    await tx.repository(Task).update({ task_id }, { ...next, delivery_message_id: delivery });
    if (claimant) await tx.repository(TaskStep).insert({ seq, task_id, claimant, type });
    if (next.state === 'accepted' && delivery) await resolveTopic(tx, task_id, delivery);
    return { ...task, ...next, delivery_message_id: delivery };
  }

  /** Gives the task as it stands now. */
  async applyLapse(tx: Transaction, task: Task): Promise<Task> {
    const next = lapse(task, this.clock.now());
    if (!next) return task;
    const text = `The claim of ${task.claimant} lapsed after 24 hours. The task is open again.`;
    return this.record(
      tx,
      task,
      next,
      draft(SYSTEM, text, { byServer: true, event: { type: 'task_claim_expired' } }),
    );
  }

  /** Runs before tasks are read, so that a claim lapses on time whether or not the job has run. */
  async settleLapses(): Promise<void> {
    while ((await findLapsed(this.db, this.clock.now(), 1)).length > 0) {
      await this.writes.serial(async (tx) => {
        for (const task of await findLapsed(tx, this.clock.now(), LAPSES_PER_COMMIT))
          await this.applyLapse(tx, task);
      });
    }
  }
}
