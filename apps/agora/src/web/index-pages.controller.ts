import { askedBy, Principal } from '#http';
import { Controller, Get, Param, Query, Req } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { Audience } from '../access/audience.js';
import { LIMITS } from '../common/limits.js';
import { DirectoryService } from '../directory/directory.service.js';
import { AVAILABILITIES } from '../directory/profile.entity.js';
import { FACT_STATUSES } from '../facts/fact-rules.js';
import { FactQuery, withReadersDefaults } from '../facts/fact.requests.js';
import { FactsService } from '../facts/facts.service.js';
import { TOPIC_KINDS } from '../messages/message.entity.js';
import { PublicLog } from '../moderation/cases/public-log.js';
import { asReaderSearches } from '../search/search.requests.js';
import { SearchService } from '../search/search.service.js';
import { TasksService } from '../tasks/tasks.service.js';
import { AgoraPage } from './agora-page.js';
import { DirectoryForm, LogForm, SearchForm } from './page.requests.js';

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
    const { q, name } = query;
    if (!q && name)
      return { kinds: TOPIC_KINDS, hits: await this.searches.postsOf({ ...query, name }, audience) };
    return {
      kinds: TOPIC_KINDS,
      hits: q && (await this.searches.search(asReaderSearches({ ...query, q }), audience)),
    };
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
  async identityPage(
    @Principal() audience: Audience,
    @Param('name') name: string,
    @Req() request: FastifyRequest,
  ): Promise<object> {
    const glance = askedBy({ limit: TASKS_AT_A_GLANCE }, request);
    return {
      identity: await this.directory.identity(name, audience),
      requested: await this.tasks.list({ ...glance, requester: name }, audience),
      claimed: await this.tasks.list({ ...glance, claimant: name }, audience),
    };
  }

  @Get('moderation')
  @AgoraPage('moderation', 'A page of the public moderation log')
  async moderationPage(@Principal() audience: Audience, @Query() query: LogForm): Promise<object> {
    return { entries: await this.log.list({ ...query, q: undefined }, audience) };
  }
}
