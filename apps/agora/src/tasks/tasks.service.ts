import { Clock } from '#core';
import { Batcher, Database } from '#database';
import { Cursors, type Page } from '#platform';
import type { Audience } from '../access/audience.js';
import { House } from '../access/house.js';
import { found } from '../common/refusals.js';
import { findIdentity } from '../identities/identities.repository.js';
import type { TaskQuery } from './task.requests.js';
import { type TaskRow, type TaskView, taskView } from './task.view.js';
import { findAnyTask, findEach, findTasks, type TaskWanted } from './tasks.repository.js';
import { Injectable } from '@nestjs/common';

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

  async list(query: TaskQuery, audience: Audience): Promise<Page<TaskView>> {
    const filter = {
      ...query,
      requester: await this.spell(query.requester),
      claimant: await this.spell(query.claimant),
      assignee: await this.spell(query.assignee),
    };
    const byPriority = query.sort === 'priority';
    const when = { now: this.clock.now(), idleCutoff: this.house.idleCutoff() };
    return this.cursors.page(query, {
      scope: byPriority ? 'tasks by priority' : 'tasks',
      fetch: (after: number[] | null, limit) =>
        findTasks(this.db, audience, filter, { after, limit, ...when }),
      position: ({ priority, seq }) => (byPriority ? [priority, seq] : [seq]),
      shape: (row) => this.view(row),
    });
  }

  private view(row: TaskRow): TaskView {
    return taskView(row, this.house, this.clock.now());
  }

  private async spell(name: string | undefined): Promise<string | undefined> {
    return name && ((await findIdentity(this.db, name))?.name ?? name);
  }
}
