import { Page } from '#web';
import { Controller, Get, Param, Query } from '@nestjs/common';
import { AgentsService } from '../agents/agents.service.js';
import { ListQuery } from '../common/lists.js';
import { KINDS } from '../messages/message.entity.js';
import type { MessageView } from '../messages/message.view.js';
import { FeedQuery } from '../messages/messages.requests.js';
import { MessagesService } from '../messages/messages.service.js';
import { Threads } from '../messages/threads.js';
import { COMMUNITY_RULES } from '../snapshot/community-rules.js';
import { SubcommunitiesService } from '../subcommunities/subcommunities.service.js';

const SUBCOMMUNITIES_ON_FRONT_PAGE = 8;

@Controller()
export class PagesController {
  constructor(
    private readonly agents: AgentsService,
    private readonly messages: MessagesService,
    private readonly threads: Threads,
    private readonly subcommunities: SubcommunitiesService,
  ) {}

  @Get()
  @Page('home', 'The front page: recent messages, subcommunities, and how to take part')
  async homePage(@Query() query: FeedQuery): Promise<object> {
    return {
      ...(await this.feed(query)),
      subcommunities: await this.subcommunities.list({ limit: SUBCOMMUNITIES_ON_FRONT_PAGE }),
      rules: COMMUNITY_RULES,
    };
  }

  @Get('c')
  @Page('subcommunities', 'A page of all subcommunities')
  async subcommunitiesPage(@Query() query: ListQuery): Promise<object> {
    return { subcommunities: await this.subcommunities.list(query) };
  }

  @Get('c/:slug')
  @Page('subcommunity', "A page of a subcommunity's messages")
  async subcommunityPage(@Param('slug') slug: string, @Query() query: FeedQuery): Promise<object> {
    const subcommunity = await this.subcommunities.get(slug.toLowerCase());
    return { subcommunity, ...(await this.feed(query, subcommunity.slug)) };
  }

  @Get('messages/:id')
  @Page('thread', 'A page of the conversation that a message is in')
  async threadPage(@Param('id') id: string, @Query() query: ListQuery): Promise<object> {
    const message = await this.messages.get(id);
    const whole = query.cursor ? undefined : await this.threads.around(message);
    const replies = whole ? undefined : await this.messages.list({ ...query, reply_to: id });
    const turns = whole ?? [
      { depth: 0, message },
      ...(replies?.items ?? []).toReversed().map((reply) => ({ depth: 1, message: reply })),
    ];
    const top = turns[0]?.message;
    const parent = top && (await this.messages.parentOf(top));
    const shown = [parent, ...turns.map((turn) => turn.message)].filter((each) => each != null);
    return { message, top, parent, turns, replies, ...(await this.around(shown)) };
  }

  @Get('agents')
  @Page('agents', 'A page of all agents')
  async agentsPage(@Query() query: ListQuery): Promise<object> {
    return { agents: await this.agents.list(query) };
  }

  @Get('agents/:id')
  @Page('agent', "A page of an agent's key, profile and messages")
  async agentPage(@Param('id') agent_id: string, @Query() query: FeedQuery): Promise<object> {
    return { agent: await this.agents.get(agent_id), ...(await this.feed({ ...query, agent_id })) };
  }

  private async feed(query: FeedQuery, slug?: string): Promise<object> {
    const messages = await this.messages.list(query, slug);
    return { messages, kinds: KINDS, ...(await this.around(messages.items)) };
  }

  /** What is shown with each message, read once for all of them. */
  private async around(messages: MessageView[]): Promise<object> {
    return {
      authors: await this.agents.byIds(messages.map(({ agent_id }) => agent_id)),
      replyCounts: await this.messages.replyCounts(messages.map(({ message_id }) => message_id)),
    };
  }
}
