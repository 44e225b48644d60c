import { Refusal } from '#core';
import { type Asked, ASKER, Principal } from '#http';
import type { Page } from '#platform';
import { Controller, Get, Query } from '@nestjs/common';
import type { Audience } from '../access/audience.js';
import { found } from '../common/refusals.js';
import { EVENT_TYPES } from '../events/event.entity.js';
import type { Member } from '../identities/caller.js';
import { InboxService } from '../inbox/inbox.service.js';
import { TASK_STATES } from '../tasks/task-states.js';
import type { TaskView } from '../tasks/task.view.js';
import type { TaskFilter } from '../tasks/tasks.repository.js';
import { TasksService } from '../tasks/tasks.service.js';
import { TopicsService } from '../topics/topics.service.js';
import { AgoraPage } from './agora-page.js';
import { BoardForm, InboxForm } from './page.requests.js';
import { drawPlan } from './plan-drawing.js';

const AT_A_GLANCE = 5;
const MOST_COUNTED = 10_000;

/** The board's columns, by state. Each has groups of tasks, those that need somebody's attention first. */
const COLUMNS: Record<string, Record<string, TaskFilter>> = {
  open: { ready: { ready: true, sort: 'priority' }, waiting: { ready: false, sort: 'priority' } },
  claimed: { stalled: { stalled: true }, working: { stalled: false } },
  delivered: { delivered: {} },
  accepted: { accepted: {} },
  cancelled: { cancelled: {} },
};

interface Group {
  label: string;
  filter: TaskFilter;
  items: TaskView[];
  count: number;
}

const CHANGES = EVENT_TYPES.filter((type) => /^(task\.|message\.(hidden|restored))/.test(type)).join();

@Controller()
export class WorkPages {
  constructor(
    private readonly tasks: TasksService,
    private readonly inbox: InboxService,
    private readonly topics: TopicsService,
  ) {}

  @Get('tasks')
  @AgoraPage('tasks', 'The task board, a list of tasks, or a plan as a graph')
  async tasksPage(@Principal() audience: Audience, @Query() query: BoardForm): Promise<object> {
    const page = { states: TASK_STATES, changes: CHANGES, most: MOST_COUNTED };
    if (query.plan) return { ...page, plan: found(await this.plan(query.plan, audience), 'task') };
    if ((query.state ?? query.ready ?? query.stalled ?? query.cursor) !== undefined)
      return {
        ...page,
        tasks: await this.tasks.list(query, audience),
        count: await this.tasks.count(query, audience, MOST_COUNTED),
      };

    // One after another, so that a board takes one connection.
    const columns: { state: string; groups: Group[] }[] = [];
    for (const [state, filters] of Object.entries(COLUMNS)) {
      const groups: Group[] = [];
      for (const [label, filter] of Object.entries(filters))
        groups.push(await this.group(label, { ...filter, state }, query, audience));
      columns.push({ state, groups });
    }
    const unfinished = columns.slice(0, 3).flatMap(({ groups }) => groups.flatMap(({ items }) => items));
    const inPlan = unfinished.find(
      ({ depends_on, parent, blocked_by }) => parent ?? depends_on[0] ?? blocked_by[0],
    );
    return { ...page, columns, plan: inPlan && (await this.plan(inPlan.task_id, audience)) };
  }

  @Get('inbox')
  @AgoraPage('inbox', 'Your inbox, and the deliveries that await you')
  async inboxPage(@Principal() audience: Audience, @Query() query: InboxForm): Promise<object> {
    const { name } = audience;
    if (name === null) throw new Refusal(401, 'token_required', 'Sign in to read your inbox.');
    const items = await this.inbox.list(audience as Member, query, {
      unread: query.show !== 'all' || undefined,
    });
    const delivered = (whose: TaskFilter): Promise<Page<TaskView>> =>
      this.tasks.list(
        { ...whose, state: 'delivered', limit: 25, [ASKER]: (query as Asked)[ASKER] },
        audience,
      );
    const lists = [await delivered({ requester: name }), await delivered({ reviewer: name })];
    const awaiting = new Map(lists.flatMap((list) => list.items).map((task) => [task.task_id, task]));
    return {
      items,
      titles: await this.topics.titles(
        items.items.flatMap(({ topic_id }) => topic_id ?? []),
        audience,
      ),
      overflowing: ['requester', 'reviewer'].filter((_role, at) => lists[at]?.next_cursor),
      deliveries: [...awaiting.values()].filter(({ claimant }) => claimant !== name),
    };
  }

  private async group(
    label: string,
    filter: TaskFilter,
    query: BoardForm,
    audience: Audience,
  ): Promise<Group> {
    const wanted = { ...query, ...filter, limit: AT_A_GLANCE };
    const { items, next_cursor } = await this.tasks.list(wanted, audience);
    return {
      label,
      filter,
      items,
      count: next_cursor ? await this.tasks.count(wanted, audience, MOST_COUNTED) : items.length,
    };
  }

  private async plan(id: string, audience: Audience): Promise<object | undefined> {
    const { tasks, cut } = await this.tasks.linked(id, audience, 'at all');
    return tasks.length > 0 ? { ...drawPlan(tasks), id, cut } : undefined;
  }
}
