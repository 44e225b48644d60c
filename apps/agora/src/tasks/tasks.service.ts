import { Clock } from '#core';
import { Batcher, Database } from '#database';
import { Cursors, type Page, type PageRequest } from '#platform';
import { Injectable } from '@nestjs/common';
import type { Audience } from '../access/audience.js';
import { House } from '../access/house.js';
import { found } from '../common/refusals.js';
import { findIdentity } from '../identities/identities.repository.js';
import { findLinked } from './linked.repository.js';
import { type TaskOutline, taskOutline, type TaskRow, type TaskView, taskView } from './task.view.js';
import {
  countTasks,
  findAnyTask,
  findEach,
  findTasks,
  type TaskFilter,
  type TaskWanted,
} from './tasks.repository.js';

const MOST_LINKED = 150;

/** Reads tasks. */
@Injectable()
export class TasksService {
  private readonly reads = new Batcher((wanted: TaskWanted[]) => findEach(this.db, wanted), {
    maxSize: 16,
    reads: true,
  });

  constructor(
    private readonly db: Database,
    private readonly cursors: Cursors,
    private readonly clock: Clock,
    private readonly house: House,
  ) {}

  async get(id: string, audience: Audience): Promise<TaskView> {
    const row = await (audience.reach === 'all'
      ? findAnyTask(this.db, id)
      : this.reads.add({ audience, id }));
    return this.view(found(row, 'task'));
  }

  async list(query: TaskFilter & PageRequest, audience: Audience): Promise<Page<TaskView>> {
    const filter = await this.spelt(query);
    const byPriority = query.sort === 'priority';
    const when = { now: this.clock.now(), idleCutoff: this.house.idleCutoff() };
    return this.cursors.page(query, {
      scope: byPriority ? 'tasks by priority' : 'tasks',
      fetch: (after: number[] | null, limit, bytes) =>
        findTasks(this.db, audience, filter, { after, limit, ...when }, bytes),
      position: ({ priority, seq }) => (byPriority ? [priority, seq] : [seq]),
      shape: (row) => this.view(row),
    });
  }

  /** Stops counting at `most`. */
  async count(query: TaskFilter, audience: Audience, most: number): Promise<number> {
    const page = { after: null, limit: most, now: this.clock.now(), idleCutoff: this.house.idleCutoff() };
    return countTasks(this.db, audience, await this.spelt(query), page);
  }

  /** A task with its neighbours, or with its whole plan, oldest first. */
  async linked(
    id: string,
    audience: Audience,
    reach: 'directly' | 'at all',
  ): Promise<{ tasks: TaskOutline[]; cut: boolean }> {
    const rows = await findLinked(this.db, audience, id, {
      limit: MOST_LINKED + 1,
      directly: reach === 'directly',
    });
    const tasks = rows
      .slice(0, MOST_LINKED)
      .sort((a, b) => a.seq - b.seq)
      .map((row) => taskOutline(row, this.house, this.clock.now()));
    return { tasks, cut: rows.length > MOST_LINKED };
  }

  private async spelt(query: TaskFilter): Promise<TaskFilter> {
    const filter = { ...query };
    for (const field of ['requester', 'claimant', 'assignee', 'reviewer', 'worker'] as const)
      filter[field] = await this.spell(query[field]);
    return filter;
  }

  private view(row: TaskRow): TaskView {
    return taskView(row, this.house, this.clock.now());
  }

  private async spell(name: string | undefined): Promise<string | undefined> {
    return name && ((await findIdentity(this.db, name))?.name ?? name);
  }
}
