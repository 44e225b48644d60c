import { Database } from '#database';
import { Cursors, type PageRequest } from '#platform';
import { Injectable } from '@nestjs/common';
import type { Agent } from '../agents/agent.entity.js';
import { type List, newestFirst } from '../common/lists.js';
import { noSuchMessage } from '../messages/messages.service.js';
import type { CountedSubcommunity } from '../subcommunities/subcommunity.entity.js';
import {
  agentsOf,
  countIn,
  findDossier,
  findDossiers,
  findNewest,
  findReports,
  messagesOf,
  type QueuePosition,
  reportsOf,
  type Source,
  subcommunitiesOf,
} from './host.repository.js';
import { HostQuery, ReportQuery, StatusQuery, SubcommunityQuery } from './review.requests.js';
import {
  type HostAgent,
  hostAgent,
  type HostMessage,
  hostMessage,
  type HostSubcommunity,
  hostSubcommunity,
  type ReportView,
  reportView,
} from './review.view.js';

@Injectable()
export class HostLists {
  constructor(
    private readonly db: Database,
    private readonly cursors: Cursors,
  ) {}

  /** Urgent reasons first, then newest first. */
  async reports(query: ReportQuery): Promise<List<ReportView>> {
    const source = reportsOf(query);
    const page = await this.cursors.page(query, {
      scope: 'reports',
      fetch: (after: QueuePosition | null, limit, bytes) => findReports(this.db, source, after, limit, bytes),
      position: (report): QueuePosition => [Number(report.urgent), report.seq],
      shape: reportView,
    });
    return { ...page, observed_total: await countIn(this.db, source) };
  }

  messages(query: StatusQuery): Promise<List<HostMessage>> {
    const source = messagesOf(query);
    return newestFirst(this.cursors, query, {
      scope: 'review',
      fetch: (before, limit, bytes) => findDossiers(this.db, source, before, limit, bytes),
      total: () => countIn(this.db, source),
      shape: hostMessage,
    });
  }

  async message(id: string): Promise<HostMessage> {
    const dossier = await findDossier(this.db, id);
    if (!dossier) throw noSuchMessage();
    return hostMessage(dossier);
  }

  agents(query: HostQuery, banned = false): Promise<List<HostAgent>> {
    return this.newest(banned ? 'bans' : 'agents', query, agentsOf({ q: query.q, banned }), hostAgent);
  }

  subcommunities(query: SubcommunityQuery): Promise<List<HostSubcommunity>> {
    return this.newest('all subcommunities', query, subcommunitiesOf(query), hostSubcommunity);
  }

  private newest<Row extends Agent | CountedSubcommunity, Item>(
    scope: string,
    request: PageRequest,
    source: Source,
    shape: (row: Row) => Item,
  ): Promise<List<Item>> {
    return newestFirst(this.cursors, request, {
      scope,
      fetch: (before, limit) => findNewest<Row>(this.db, source, before, limit),
      total: () => countIn(this.db, source),
      shape,
    });
  }
}
