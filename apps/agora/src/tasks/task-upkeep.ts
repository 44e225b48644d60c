import { Clock, MINUTE, SECOND } from '#core';
import { Database, type Transaction } from '#database';
import { Jobs } from '#platform';
import { House } from '../access/house.js';
import { SYSTEM } from '../identities/caller.js';
import { type Cause, Departures } from '../identities/departures.js';
import type { Message } from '../messages/message.entity.js';
import { Visibility } from '../messages/visibility.js';
import { Writes } from '../writes/writes.js';
import { type Desk, serverSays } from './desk.js';
import { Desks } from './desks.js';
import { endClaim } from './task-rules.js';
import { isFinal } from './task-states.js';
import type { HeldTask } from './task.entity.js';
import { eraseContract, findClaimed, findForsaken, findLapsed, findMisshelved } from './upkeep.repository.js';
import { Injectable } from '@nestjs/common';

const PER_COMMIT = 100;

type Change = (desk: Desk, task: HeldTask) => void;

/** Saving a task as it is works out its readiness anew. */
const refresh: Change = (desk, task) => desk.put(task);

/** What time, moderation and the comings and goings of identities do to tasks. */
@Injectable()
export class TaskUpkeep {
  constructor(
    private readonly writes: Writes,
    private readonly desks: Desks,
    db: Database,
    clock: Clock,
    house: House,
    jobs: Jobs,
    departures: Departures,
    visibility: Visibility,
  ) {
    jobs.register({
      name: 'lapse-claims',
      every: SECOND,
      lease: 2 * SECOND,
      run: (stopping) => this.sweep(() => findLapsed(db, clock.now(), PER_COMMIT), stopping),
    });
    // Keeps read-only tasks out of the queue's index. Readers check the topic too, so it need not be prompt.
    jobs.register({
      name: 'shelve-idle-tasks',
      every: MINUTE,
      run: (stopping) => this.sweep(() => findMisshelved(db, house.idleCutoff(), PER_COMMIT), stopping),
    });
    departures.register((tx, name, cause) => this.forsake(tx, name, cause));
    visibility.register({
      changed: (tx, message) => this.changed(tx, message),
      locked: (tx, id) => this.change(tx, [id], refresh),
      erased: (tx, message) => this.erased(tx, message),
      deleting: (tx, { topic_id }) => this.deleting(tx, topic_id),
    });
  }

  private async change(tx: Transaction, ids: string[], change: Change): Promise<void> {
    const desk = await this.desks.open(tx, ids);
    for (const id of desk.stored.keys()) change(desk, desk.current(id) as HeldTask);
    await this.desks.save(tx, desk);
  }

  private async sweep(find: () => Promise<string[]>, stopping: AbortSignal): Promise<void> {
    for (let ids = await find(); ids.length > 0 && !stopping.aborted; ids = await find())
      await this.writes.run((tx) => this.change(tx, ids, refresh));
  }

  private async forsake(tx: Transaction, name: string, { purged }: Cause): Promise<void> {
    const lost = new Set(await findForsaken(tx, name));
    await this.change(tx, [...lost, ...(purged ? await findClaimed(tx, name) : [])], (desk, task) => {
      if (isFinal(task)) return;
      const next = task.assignee === name && lost.has(task.task_id) ? { ...task, assignee_out: true } : task;
      if (task.state !== 'claimed' || task.claimant !== name) return desk.put(next);
      const text = `Released the claim of ${name}, who can no longer work here.`;
      desk.step(endClaim(next, desk.now), serverSays(SYSTEM, text, 'task_released'));
    });
  }

  private changed(tx: Transaction, { topic_id, message_id, visible }: Message): Promise<void> {
    return this.change(tx, [topic_id], (desk, task) => {
      refresh(desk, task);
      if (!visible && message_id === task.delivery_message_id)
        desk.tell(task, 'delivery_hidden', { message_id });
    });
  }

  private async erased(tx: Transaction, { topic_id, message_id, is_first }: Message): Promise<void> {
    if (is_first) await eraseContract(tx, topic_id);
    await this.change(tx, [topic_id], (desk, task) => {
      if (is_first || message_id === task.claim_message_id) desk.put({ ...task, progress: null });
    });
  }

  /** To the tasks that are linked with it, one that is erased unfinished is as one that is cancelled. */
  private async deleting(tx: Transaction, id: string): Promise<void> {
    // Its topic is locked already, so it gains no neighbour meanwhile.
    const desk = await this.desks.open(tx, [id], [id]);
    const task = desk.tasks.get(id);
    if (!task || isFinal(task)) return;
    desk.end(id);
    await this.desks.save(tx, desk);
  }
}
