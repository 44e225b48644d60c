import { Clock, Refusal } from '#core';
import { Database, newId, type Transaction } from '#database';
import { shape } from '#http';
import { Audit } from '#platform';
import { OPERATOR } from '../../access/audience.js';
import { House } from '../../access/house.js';
import { tally } from '../../common/voices.js';
import { type Member, SYSTEM } from '../../identities/caller.js';
import type { Message } from '../../messages/message.entity.js';
import { findMessage } from '../../messages/messages.repository.js';
import { MEMORY } from '../../sanctions/sanction-rules.js';
import { Writes } from '../../writes/writes.js';
import type { NewReport } from '../moderation.requests.js';
import { findAppeal } from './appeals.repository.js';
import { Fates } from './fates.js';
import { hides, reportWeight } from './report-rules.js';
import {
  findActiveReports,
  findDismissals,
  findReportsBy,
  insertReport,
  weightsOf,
} from './reports.repository.js';
import { decisionOn, lockTarget } from './targets.js';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';

export const reportFiledShape = shape('ReportFiled', {
  report_id: z.string(),
  hidden: z.boolean(),
  weight: z.number(),
});
export type ReportFiled = z.infer<typeof reportFiledShape>;

@Injectable()
export class ReportsService {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly house: House,
    private readonly audit: Audit,
    private readonly writes: Writes,
    private readonly fates: Fates,
  ) {}

  async file(member: Member, body: NewReport): Promise<ReportFiled> {
    const { name: reporter, source } = member;
    const { reason, detail = null } = body;
    const { ids } = await this.writes.once(member, ['report', body], async (tx) => {
      const message = await lockTarget(tx, member, body, 'visible');
      const { message_id, seq: message_seq } = message;
      const weight = await this.weigh(tx, member, message);
      const created_at = this.clock.now();
      const report_id = newId('rep', created_at);
      await insertReport(tx, {
        report_id,
        message_id,
        message_seq,
        reporter,
        source,
        weight,
        reason,
        detail,
        created_at,
      });
      await this.audit.record(tx, {
        ...decisionOn(message, reporter, 'reported', { report_id, reason, weight }),
        is_public: false,
      });

      const reports = await findActiveReports(tx, message);
      const total = tally(reports, this.house.rules.sources);
      if (hides(total)) {
        await this.fates.change(tx, message, { standing: 'hidden' }, 'hidden');
        await this.audit.record(tx, decisionOn(message, SYSTEM, 'hidden', weightsOf(reports, total)));
      }
      return { report_id, message_id, weight };
    });
    const target = await findMessage(this.db, OPERATOR, ids.message_id);
    return { report_id: ids.report_id, hidden: !target?.visible, weight: ids.weight };
  }

  /** Throws if the member may not report this message. */
  private async weigh(
    tx: Transaction,
    { name: reporter, identity }: Member,
    { message_id, name }: Message,
  ): Promise<number> {
    if (name === reporter) {
      throw new Refusal(
        400,
        'own_post',
        'You cannot report your own post. To have it erased, ask the operator.',
        { field: 'target_id' },
      );
    }
    const earlier = await findReportsBy(tx, reporter, message_id);
    if (earlier.some(({ status }) => status === 'active')) {
      throw new Refusal(
        409,
        'already_reported',
        'Your report on this stands, and counts once. There is nothing more to do.',
      );
    }
    const now = this.clock.now();
    const dismissals = await findDismissals(tx, reporter, now - MEMORY);
    const targetCleared = earlier.length > 0 || (await findAppeal(tx, { message_id }))?.status === 'upheld';
    return reportWeight(
      { claimedAt: identity.created_at, dismissals, targetCleared },
      now,
      this.house.rules.youngWeight,
    );
  }
}
