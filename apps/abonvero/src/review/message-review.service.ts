import { Refusal } from '#core';
import { Database, type Sql } from '#database';
import { Cursors } from '#platform';
import { type List, newestFirst } from '../common/lists.js';
import type { Message, Status } from '../messages/message.entity.js';
import type { Outcome } from '../messages/message.view.js';
import { MessagesRepository } from '../messages/messages.repository.js';
import { noSuchMessage } from '../messages/messages.service.js';
import { type QueuePosition, ReportsRepository } from '../reports/reports.repository.js';
import { Decisions, type Ruling } from './decisions.js';
import type { ReportQuery, StatusQuery } from './review.requests.js';
import { hostMessage, type HostMessage, reportView, type ReportView } from './review.view.js';
import { Injectable } from '@nestjs/common';

export type MessageVerb = 'restore' | 'reject' | 'hold' | 'redact';

function statusAfter(verb: MessageVerb, { status, envelope }: Message): Status {
  if (verb === 'reject' || verb === 'redact') return status === 'withdrawn' ? status : 'rejected';
  if (status === 'withdrawn' || !envelope) {
    const fate = envelope ? 'withdrawn by its author' : 'redacted';
    throw new Refusal(
      409,
      'message_final',
      `This message was ${fate}, which is final. Reject it to close its reports.`,
    );
  }
  return verb === 'restore' ? 'published' : 'held';
}

@Injectable()
export class MessageReviewService {
  constructor(
    private readonly db: Database,
    private readonly cursors: Cursors,
    private readonly decisions: Decisions,
    private readonly messages: MessagesRepository,
    private readonly reports: ReportsRepository,
  ) {}

  /** Urgent reasons first, then newest first. */
  async listReports(query: ReportQuery): Promise<List<ReportView>> {
    const queue = { open: query.status === 'open', message_id: query.message_id };
    const page = await this.cursors.page(query, {
      scope: 'reports',
      fetch: (after: QueuePosition | null, limit, bytes) =>
        this.reports.page(this.db, queue, after, limit, bytes),
      position: (report): QueuePosition => [Number(report.urgent), report.seq],
      shape: reportView,
    });
    return { ...page, observed_total: await this.reports.total(this.db, queue) };
  }

  listMessages(query: StatusQuery): Promise<List<HostMessage>> {
    return newestFirst(this.cursors, query, {
      scope: 'review',
      fetch: (before, limit, bytes) =>
        this.messages.pageByStatus(this.db, query.status, before, limit, bytes),
      total: () => this.messages.totalByStatus(this.db, query.status),
      shape: hostMessage,
    });
  }

  async get(messageId: string): Promise<HostMessage> {
    return hostMessage(await this.require(this.db, messageId));
  }

  decide(verb: MessageVerb, message_id: string, ruling: Ruling): Promise<Outcome> {
    return this.decisions.make(
      ruling,
      { target_type: 'message', target_id: message_id, verb },
      async (tx) => {
        const status = statusAfter(verb, await this.require(tx, message_id));
        await this.messages.setStatus(tx, [message_id], status);
        if (verb !== 'hold') await this.reports.close(tx, [message_id]);
        if (verb === 'redact') {
          await this.messages.erase(tx, message_id);
          // A note may quote what it reports.
          await this.reports.eraseNotes(tx, { message_id });
        }
        return { message_id, status };
      },
    );
  }

  private async require(sql: Sql, messageId: string): Promise<Message> {
    const message = await this.messages.find(sql, messageId);
    if (!message) throw noSuchMessage();
    return message;
  }
}
