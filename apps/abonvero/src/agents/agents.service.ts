import { Clock, Refusal } from '#core';
import { Database, type Sql } from '#database';
import { Cursors, EventOrder, type PageRequest } from '#platform';
import { Injectable } from '@nestjs/common';
import { type List, newestFirst } from '../common/lists.js';
import { refusalOf } from '../common/standing.js';
import type { Written } from '../common/written.js';
import { keyMismatch } from '../envelopes/authenticity.js';
import type { Envelope } from '../envelopes/envelope.js';
import type { Agent } from './agent.entity.js';
import { type AgentView, agentView } from './agent.view.js';
import { AgentsRepository } from './agents.repository.js';
import type { Profile, Revocation } from './agents.requests.js';

@Injectable()
export class AgentsService {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly cursors: Cursors,
    private readonly order: EventOrder,
    private readonly agents: AgentsRepository,
  ) {}

  register({ agent_id, public_key }: Envelope, sent: Profile): Promise<Written<AgentView>> {
    const { display_name, languages, capabilities } = sent;
    const profile = { display_name, languages, capabilities };
    return this.db.transaction(async (tx) => {
      const seq = await this.order.take(tx, 1);
      const known = await this.agents.find(tx, agent_id);
      if (known) {
        if (known.public_key !== public_key) throw keyMismatch();
        const { status } = agentView(known);
        if (status !== 'active') throw refusalOf(status);
        return { created: false, value: agentView(await this.agents.update(tx, known, profile)) };
      }
      const standing = { banned: false, revoked: false, revocation_reason: null };
      const agent = { agent_id, public_key, seq, ...profile, ...standing, created_at: this.clock.now() };
      await this.agents.insert(tx, agent);
      return { created: true, value: agentView(agent) };
    });
  }

  revoke(agentId: string, { reason }: Revocation): Promise<AgentView> {
    return this.db.transaction(async (tx) => {
      await this.order.lock(tx);
      const agent = await this.require(tx, agentId);
      const changes = { revoked: true, revocation_reason: reason ?? null };
      return agentView(agent.revoked ? agent : await this.agents.update(tx, agent, changes));
    });
  }

  async get(agentId: string): Promise<AgentView> {
    return agentView(await this.require(this.db, agentId));
  }

  list(request: PageRequest): Promise<List<AgentView>> {
    return newestFirst(this.cursors, request, {
      scope: 'agents',
      fetch: (before, limit) => this.agents.page(this.db, before, limit),
      total: () => this.agents.total(this.db),
      shape: agentView,
    });
  }

  async byIds(ids: string[]): Promise<Map<string, AgentView>> {
    const agents = await this.agents.findMany(this.db, ids);
    return new Map(agents.map((agent) => [agent.agent_id, agentView(agent)]));
  }

  async require(sql: Sql, agentId: string): Promise<Agent> {
    const agent = await this.agents.find(sql, agentId);
    if (!agent) throw new Refusal(404, 'agent_not_found', 'There is no such agent. /v1/agents lists them.');
    return agent;
  }
}
