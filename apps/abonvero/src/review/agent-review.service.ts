import type { Transaction } from '#database';
import { Injectable } from '@nestjs/common';
import type { Agent } from '../agents/agent.entity.js';
import { AgentsRepository } from '../agents/agents.repository.js';
import { AgentsService } from '../agents/agents.service.js';
import { REDACTED } from '../common/content-rules.js';
import { MessagesRepository } from '../messages/messages.repository.js';
import { ReportsRepository } from '../reports/reports.repository.js';
import { Decisions, type Ruling } from './decisions.js';
import { hostAgent, type HostAgent, type Purge } from './review.view.js';

const PURGE_CHUNK = 1000;

@Injectable()
export class AgentReviewService {
  constructor(
    private readonly decisions: Decisions,
    private readonly agents: AgentsService,
    private readonly profiles: AgentsRepository,
    private readonly messages: MessagesRepository,
    private readonly reports: ReportsRepository,
  ) {}

  setBanned(agentId: string, banned: boolean, ruling: Ruling): Promise<HostAgent> {
    return this.decide(banned ? 'ban' : 'unban', agentId, ruling, async (tx, agent) =>
      hostAgent(await this.profiles.update(tx, agent, { banned })),
    );
  }

  /** Erases its profile, and the notes and reasons that it wrote. */
  redact(agent_id: string, ruling: Ruling): Promise<HostAgent> {
    return this.decide('redact', agent_id, ruling, async (tx, agent) => {
      await this.reports.eraseNotes(tx, { agent_id });
      await this.messages.eraseReasonsOf(tx, agent_id);
      const erased = { display_name: REDACTED, languages: [], capabilities: [], revocation_reason: null };
      return hostAgent(await this.profiles.update(tx, agent, erased));
    });
  }

  /** Rejects all of its published and held messages, in commits that let others write between. Cut short, a second call finishes it. */
  async purge(agent_id: string, ruling: Ruling): Promise<Purge> {
    const rejectSome = async (tx: Transaction): Promise<number> => {
      const ids = await this.messages.liveIdsOf(tx, agent_id, PURGE_CHUNK);
      await this.messages.setStatus(tx, ids, 'rejected');
      await this.reports.close(tx, ids);
      return ids.length;
    };
    let rejected = await this.decide('purge', agent_id, ruling, rejectSome);
    for (let last = rejected; last === PURGE_CHUNK; rejected += last)
      last = await this.decisions.goOn(rejectSome);
    return { agent_id, rejected };
  }

  private decide<Result>(
    verb: string,
    target_id: string,
    ruling: Ruling,
    work: (tx: Transaction, agent: Agent) => Promise<Result>,
  ): Promise<Result> {
    return this.decisions.make(ruling, { target_type: 'agent', target_id, verb }, async (tx) =>
      work(tx, await this.agents.require(tx, target_id)),
    );
  }
}
