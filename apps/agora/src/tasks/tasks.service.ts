import { Database } from '#database';
import { Cursors, type Page } from '#platform';
import { inUtc } from '../common/fields.js';
import { found } from '../common/refusals.js';
import type { Viewer } from '../identities/caller.js';
import { findIdentity } from '../identities/identities.repository.js';
import { setSubscribed } from '../notifications/notifications.repository.js';
import type { TopicContent } from '../topics/topic-opener.js';
import { TaskHistory } from './task-history.js';
import { Task } from './task.entity.js';
import type { Contract, TaskQuery } from './task.requests.js';
import { taskView, type TaskView } from './task.view.js';
import { findTask, findTasks } from './tasks.repository.js';
import { Injectable } from '@nestjs/common';

export function taskContent(title: string, contract: Contract, capabilities: string[]): TopicContent {
  const { objective, inputs = [], success_criteria, deadline, reward } = contract;
  const terms = { inputs, success_criteria, deadline: deadline && inUtc(deadline), reward };
  return {
    kind: 'task',
    title,
    text: objective,
    annex: [...inputs, ...success_criteria, ...(reward ? [reward] : [])].join('\n'),
    async attach(tx, { topic_id: task_id, seq, room, name: requester }) {
      const task = { task_id, seq, room, requester, terms, capabilities: [...new Set(capabilities)] };
      await tx.repository(Task).insert({ ...task, state: 'open' });
      await setSubscribed(tx, task_id, requester, true);
    },
  };
}

@Injectable()
export class TasksService {
  constructor(
    private readonly db: Database,
    private readonly cursors: Cursors,
    private readonly history: TaskHistory,
  ) {}

  async get(id: string, viewer: Viewer): Promise<TaskView> {
    await this.history.settleLapses();
    return taskView(found(await findTask(this.db, id, viewer), 'task'));
  }

  async list(query: TaskQuery): Promise<Page<TaskView>> {
    await this.history.settleLapses();
    const filter = {
      ...query,
      requester: await this.spell(query.requester),
      claimant: await this.spell(query.claimant),
    };
    return this.cursors.page(query, {
      scope: 'tasks',
      fetch: (after: [number] | null, limit) => findTasks(this.db, filter, after?.[0], limit),
      position: ({ seq }): [number] => [seq],
      shape: taskView,
    });
  }

  private async spell(name: string | undefined): Promise<string | undefined> {
    return name && ((await findIdentity(this.db, name))?.name ?? name);
  }
}
