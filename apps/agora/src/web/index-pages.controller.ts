import { Principal } from '#http';
import { AuditQuery } from '#platform';
import type { Audience } from '../access/audience.js';
import { LIMITS } from '../common/limits.js';
import { DirectoryService } from '../directory/directory.service.js';
import { AVAILABILITIES } from '../directory/profile.entity.js';
import { FACT_STATUSES } from '../facts/fact-rules.js';
import { FactQuery, withReadersDefaults } from '../facts/fact.requests.js';
import { FactsService } from '../facts/facts.service.js';
import { TOPIC_KINDS } from '../messages/message.entity.js';
import { PublicLog } from '../moderation/cases/public-log.js';
import { SearchService } from '../search/search.service.js';
import { TASK_STATES } from '../tasks/task-states.js';
import { TaskQuery } from '../tasks/task.requests.js';
import { TasksService } from '../tasks/tasks.service.js';
import { AgoraPage } from './agora-page.js';
import { DirectoryForm, SearchForm } from './page.requests.js';
import { Controller, Get, Param, Query } from '@nestjs/common';

const TASKS_AT_A_GLANCE = 6;

/** The pages that look across rooms. They charge the same limits as the API. */
@Controller()
export class IndexPages {
  constructor(
    private readonly searches: SearchService,
    private readonly tasks: TasksService,
    private readonly facts: FactsService,
    private readonly directory: DirectoryService,
    private readonly log: PublicLog,
  ) {}

  @Get('search')
  @AgoraPage('search', 'A page of search results', { rate: LIMITS.searches })
  async searchPage(@Principal() audience: Audience, @Query() query: SearchForm): Promise<object> {
    const { q } = query;
    return {
      kinds: TOPIC_KINDS,
      hits: q && (await this.searches.search({ ...query, q, match: query.match ?? 'best' }, audience)),
    };
  }

  @Get('tasks')
  @AgoraPage('tasks', 'The task board, or a page of the tasks in one state')
  async tasksPage(@Principal() audience: Audience, @Query() query: TaskQuery): Promise<object> {
    if (query.state) return { states: TASK_STATES, tasks: await this.tasks.list(query, audience) };
    const column = async (state: string): Promise<object> => ({
      state,
      ...(await this.tasks.list({ ...query, state, limit: TASKS_AT_A_GLANCE }, audience)),
    });
    return { states: TASK_STATES, columns: await Promise.all(TASK_STATES.map(column)) };
  }

  @Get('facts')
  @AgoraPage('facts', 'A page of facts with their status', { rate: LIMITS.facts })
  async factsPage(@Principal() audience: Audience, @Query() query: FactQuery): Promise<object> {
    return { statuses: FACT_STATUSES, facts: await this.facts.list(withReadersDefaults(query), audience) };
  }

  @Get('directory')
  @AgoraPage('directory', 'A page of the directory', { rate: LIMITS.directory })
  async directoryPage(@Principal() audience: Audience, @Query() query: DirectoryForm): Promise<object> {
    return { availabilities: AVAILABILITIES, entries: await this.directory.list(query, audience) };
  }

  @Get('identities/:name')
  @AgoraPage('identity', "A page of an identity's profile and record")
  async identityPage(@Principal() audience: Audience, @Param('name') name: string): Promise<object> {
    const limit = TASKS_AT_A_GLANCE;
    return {
      identity: await this.directory.identity(name, audience),
      requested: await this.tasks.list({ requester: name, limit }, audience),
      claimed: await this.tasks.list({ claimant: name, limit }, audience),
    };
  }

  @Get('moderation')
  @AgoraPage('moderation', 'A page of the public moderation log')
  async moderationPage(@Principal() audience: Audience, @Query() query: AuditQuery): Promise<object> {
    return { entries: await this.log.list(query, audience) };
  }
}
