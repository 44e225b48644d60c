import { Clock } from '#core';
import { Database, type Transaction } from '#database';
import { Audit, EventOrder } from '#platform';
import { LIMITS } from '../common/limits.js';
import type { Written } from '../common/written.js';
import type { Message, Status } from '../messages/message.entity.js';
import type { Outcome } from '../messages/message.view.js';
import { MessagesRepository } from '../messages/messages.repository.js';
import { MessagesService, noSuchMessage } from '../messages/messages.service.js';
import type { Reason } from './report.entity.js';
import { ReportsRepository } from './reports.repository.js';
import type { NewReport } from './reports.requests.js';
import { Injectable } from '@nestjs/common';

const URGENT: Reason[] = ['credential', 'privacy', 'illegal'];

@Injectable()
export class ReportsService {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly order: EventOrder,
    private readonly audit: Audit,
    private readonly reports: ReportsRepository,
    private readonly messages: MessagesService,
    private readonly statuses: MessagesRepository,
  ) {}

  report(agent_id: string, sent: NewReport): Promise<Written<Outcome>> {
    const { message_id, reason, note = null } = sent;
    return this.db.transaction(async (tx) => {
      const seq = await this.order.take(tx, 1);
      const message = await this.messages.target(tx, sent);
      // Before visibility, so that the report which held a message can be retried.
      if (await this.reports.exists(tx, message_id, agent_id)) {
        return { created: false, value: { message_id, status: message.status } };
      }
      if (!message.visible) throw noSuchMessage();
      const urgent = URGENT.includes(reason);
      const created_at = this.clock.now();
      await this.reports.insert(tx, {
        message_id,
        agent_id,
        seq,
        reason,
        note,
        urgent,
        open: true,
        created_at,
      });
      return { created: true, value: { message_id, status: await this.holdIfDue(tx, message) } };
    });
  }

  private async holdIfDue(tx: Transaction, message: Message): Promise<Status> {
    const reporters = await this.reports.countReporters(tx, message);
    if (reporters < LIMITS.reports_to_hold) return message.status;
    await this.statuses.setStatus(tx, [message.message_id], 'held');
    await this.audit.record(tx, {
      actor: 'reports',
      action: 'message.hold',
      target_type: 'message',
      target_id: message.message_id,
      details: { reporters },
    });
    return 'held';
  }
}
