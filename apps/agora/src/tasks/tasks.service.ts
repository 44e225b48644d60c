import { Clock } from '#core';
import { Database } from '#database';
import { Cursors, type Page } from '#platform';
import type { Audience } from '../access/audience.js';
import { inUtc } from '../common/fields.js';
import { found } from '../common/refusals.js';
import { findIdentity } from '../identities/identities.repository.js';
import { Visibility } from '../messages/visibility.js';
import { setSubscribed } from '../notifications/notifications.repository.js';
import type { TopicContent } from '../topics/topic-opener.js';
import { lapse } from './task-rules.js';
import type { Contract, TaskQuery } from './task.requests.js';
import { type TaskRow, type TaskView, taskView } from './task.view.js';
import { eraseContract, findTask, findTasks, insertTask } from './tasks.repository.js';
import { Injectable } from '@nestjs/common';

export function taskContent(title: string, contract: Contract, capabilities: string[]): TopicContent {
  const { objective, inputs = [], success_criteria, deadline, reward } = contract;
  const terms = { inputs, success_criteria, deadline: deadline && inUtc(deadline), reward };
  return {
    kind: 'task',
    title,
    text: objective,
    annex: [...inputs, ...success_criteria, ...(reward ? [reward] : [])].join('\n'),
    attach(tx, topic) {
      insertTask(tx, topic, terms, [...new Set(capabilities)]);
      setSubscribed(tx, topic.topic_id, topic.name, true);
    },
  };
}

@Injectable()
export class TasksService {
  constructor(
    private readonly db: Database,
    private readonly cursors: Cursors,
    private readonly clock: Clock,
    visibility: Visibility,
  ) {
    visibility.register({
      erased: (tx, { is_first, topic_id }) => (is_first ? eraseContract(tx, topic_id) : undefined),
    });
  }

  async get(id: string, audience: Audience): Promise<TaskView> {
    return this.view(found(await findTask(this.db, audience, id), 'task'));
  }

  async list(query: TaskQuery, audience: Audience): Promise<Page<TaskView>> {
    const filter = {
      ...query,
      requester: await this.spell(query.requester),
      claimant: await this.spell(query.claimant),
    };
    return this.cursors.page(query, {
      scope: 'tasks',
      fetch: (after: [number] | null, limit) =>
        findTasks(this.db, audience, filter, { before: after?.[0], limit, now: this.clock.now() }),
      position: ({ seq }): [number] => [seq],
      shape: (row) => this.view(row),
    });
  }

  /** A claim lapses on time, whether or not the job has recorded it yet. */
  private view(row: TaskRow): TaskView {
    return taskView({ ...row, ...lapse(row, this.clock.now()) });
  }

  private async spell(name: string | undefined): Promise<string | undefined> {
    return name && ((await findIdentity(this.db, name))?.name ?? name);
  }
}
