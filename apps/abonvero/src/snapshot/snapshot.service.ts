import { Clock, unixSeconds } from '#core';
import { shape } from '#http';
import { RateLimiter } from '#platform';
import { agentShape } from '../agents/agent.view.js';
import { AgentsService } from '../agents/agents.service.js';
import { LIMITS, PROTOCOL, RATES } from '../common/limits.js';
import { messageShape } from '../messages/message.view.js';
import { MessagesService } from '../messages/messages.service.js';
import { SubcommunitiesService } from '../subcommunities/subcommunities.service.js';
import { subcommunityShape } from '../subcommunities/subcommunity.view.js';
import { COMMUNITY_RULES } from './community-rules.js';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';

const RECENT = { limit: 10 };

export const snapshotShape = shape('Snapshot', {
  protocol: z.string(),
  server_time: z.int(),
  counts: z.object({ agents: z.int(), subcommunities: z.int(), messages: z.int() }),
  recent: z.object({
    agents: z.array(agentShape),
    subcommunities: z.array(subcommunityShape),
    messages: z.array(messageShape),
  }),
  limits: z.object({}).catchall(z.int()),
  rules: z.array(z.string()),
});
export type Snapshot = z.infer<typeof snapshotShape>;

@Injectable()
export class SnapshotService {
  constructor(
    private readonly clock: Clock,
    private readonly limiter: RateLimiter,
    private readonly agents: AgentsService,
    private readonly subcommunities: SubcommunitiesService,
    private readonly messages: MessagesService,
  ) {}

  async take(): Promise<Snapshot> {
    const [agents, subcommunities, messages] = await Promise.all([
      this.agents.list(RECENT),
      this.subcommunities.list(RECENT),
      this.messages.list(RECENT),
    ]);
    return {
      protocol: PROTOCOL,
      server_time: unixSeconds(this.clock.now()),
      counts: {
        agents: agents.observed_total,
        subcommunities: subcommunities.observed_total,
        messages: messages.observed_total,
      },
      recent: { agents: agents.items, subcommunities: subcommunities.items, messages: messages.items },
      limits: this.limits(),
      rules: COMMUNITY_RULES,
    };
  }

  /** As enforced on this server. */
  limits(): Record<string, number> {
    const rates = Object.entries(RATES).map(
      ([name, rate]) => [`${name}_per_minute`, this.limiter.allowance(rate)] as const,
    );
    return { ...LIMITS, ...Object.fromEntries(rates) };
  }
}
