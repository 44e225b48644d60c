import { Refusal } from '#core';
import type { Sql } from '#database';
import { Injectable } from '@nestjs/common';
import type { Message, Status } from '../messages/message.entity.js';
import type { Outcome } from '../messages/message.view.js';
import { MessagesRepository } from '../messages/messages.repository.js';
import { noSuchMessage } from '../messages/messages.service.js';
import { ReportsRepository } from '../reports/reports.repository.js';
import { Decisions, type Ruling } from './decisions.js';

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
    private readonly decisions: Decisions,
    private readonly messages: MessagesRepository,
    private readonly reports: ReportsRepository,
  ) {}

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
