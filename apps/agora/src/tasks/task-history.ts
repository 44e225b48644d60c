import { Clock, iso, SECOND } from '#core';
import { Database, type Transaction } from '#database';
import { Jobs } from '#platform';
import { found } from '../common/refusals.js';
import { SYSTEM } from '../identities/caller.js';
import { Appender, type Draft, draft } from '../messages/appender.js';
import { resolveTopic } from '../messages/changes.repository.js';
import { lockAnyTopics, type TopicState } from '../messages/messages.repository.js';
import { Writes } from '../writes/writes.js';
import { lapse, type Progress, type TaskEvent } from './task-rules.js';
import { Task } from './task.entity.js';
import { findLapsed, findLockedTask, insertStep, updateProgress } from './tasks.repository.js';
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
    jobs.register({ name: 'lapse-claims', every: SECOND, run: () => this.settleLapses() });
  }

  /** `reply` carries the event's type and the caller's own fields; the rest of the event is added here. */
  async record(tx: Transaction, topic: TopicState, task: Task, next: Progress, reply: Draft): Promise<Task> {
    const { task_id } = task;
    const type = reply.event?.type as TaskEvent;
    const claimant = next.claimant ?? task.claimant;
    const expiry = next.claim_expires_at && { claim_expires_at: iso(next.claim_expires_at) };
    const event = { ...reply.event, type, task_id, state: next.state, claimant, ...(expiry || {}) };

    const { place, message_id } = await this.appender.appendOne(tx, { draft: { ...reply, event }, topic });

    const delivery =
      { delivered: message_id, accepted: task.delivery_message_id }[next.state as string] ?? null;
    const changed = { ...task, ...next, delivery_message_id: delivery };
    updateProgress(tx, changed);
    if (claimant) insertStep(tx, place, { task_id, claimant, type });
    if (next.state === 'accepted' && delivery) resolveTopic(tx, task_id, delivery);
    return changed;
  }

  /** Gives the task as it stands now. */
  async applyLapse(tx: Transaction, topic: TopicState, task: Task): Promise<Task> {
    const next = lapse(task, this.clock.now());
    if (!next) return task;
    const text = `The claim of ${task.claimant} lapsed after 24 hours. The task is open again.`;
    return this.record(
      tx,
      topic,
      task,
      next,
      draft(SYSTEM, text, { byServer: true, event: { type: 'task_claim_expired' } }),
    );
  }

  private async settleLapses(): Promise<void> {
    for (;;) {
      const ids = await findLapsed(this.db, this.clock.now(), LAPSES_PER_COMMIT);
      if (ids.length === 0) return;
      await this.writes.run(async (tx) => {
        for (const topic of await lockAnyTopics(tx, ids))
          await this.applyLapse(tx, topic, found(await findLockedTask(tx, topic.topic_id, SYSTEM), 'task'));
      });
    }
  }
}
