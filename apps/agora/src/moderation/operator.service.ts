import { Clock, Refusal } from '#core';
import { Database } from '#database';
import { Audit, type Operator } from '#platform';
import { found } from '../common/refusals.js';
import { findIdentity } from '../identities/identities.repository.js';
import { Writes } from '../identities/writes.js';
import { Message } from '../messages/message.entity.js';
import { type MessageView, messageView } from '../messages/message.view.js';
import { findAnyMessage, findTopicStates } from '../messages/messages.repository.js';
import type { AppealView } from './appeals.service.js';
import { Fates } from './fates.js';
import type { Verdict } from './judges/index.js';
import { Appeal, REASONS } from './moderation.entity.js';
import { closeReports } from './reports.repository.js';
import { Strikes } from './strikes.js';
import { type Ruling, Verdicts } from './verdicts.js';
import { Injectable } from '@nestjs/common';
import { Not } from 'typeorm';

const PURGED_PER_COMMIT = 25;

const rulingOf = ({ name }: Operator, verdict: Verdict): Ruling => ({
  verdict,
  actor: name,
  weighs: REASONS,
  teaches: true,
});

function appealIsFinal({ status }: Appeal): Refusal {
  return new Refusal(
    409,
    'appeal_final',
    `The appeal was ${status}, and that is final. Only redaction or a purge can still apply.`,
  );
}

/** Manual review. */
@Injectable()
export class OperatorService {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly audit: Audit,
    private readonly writes: Writes,
    private readonly verdicts: Verdicts,
    private readonly fates: Fates,
    private readonly strikes: Strikes,
  ) {}

  /** On a message with a pending appeal, this decides the appeal. */
  rule(operator: Operator, message_id: string, verdict: Verdict): Promise<MessageView> {
    return this.writes.serial(async (tx) => {
      const message = found(await findAnyMessage(tx, message_id), 'message', 'message_id');
      const appeal = await tx.repository(Appeal).findOneBy({ message_id });
      if (appeal?.status === (verdict === 'HAM' ? 'denied' : 'upheld')) throw appealIsFinal(appeal);
      if (appeal?.status === 'pending')
        await this.verdicts.decideAppeal(tx, message, rulingOf(operator, verdict));
      else await this.verdicts.apply(tx, message, rulingOf(operator, verdict));
      return messageView(found(await findAnyMessage(tx, message_id), 'message'));
    });
  }

  resolveAppeal(operator: Operator, appeal_id: string, verdict: Verdict): Promise<AppealView> {
    return this.writes.serial(async (tx) => {
      const appeal = found(await tx.repository(Appeal).findOneBy({ appeal_id }), 'appeal');
      if (appeal.status !== 'pending') throw appealIsFinal(appeal);
      const message = found(await findAnyMessage(tx, appeal.message_id), 'message');
      const status = await this.verdicts.decideAppeal(tx, message, rulingOf(operator, verdict));
      return { appeal_id, status, message_id: appeal.message_id };
    });
  }

  unlock(operator: Operator, topic_id: string): Promise<void> {
    return this.writes.serial(async (tx) => {
      found((await findTopicStates(tx, [topic_id]))[0], 'topic');
      await this.strikes.unlock(tx, topic_id, operator.name);
    });
  }

  /** Works in small commits so that others keep posting. If it is cut short, calling it again finishes it. */
  async purge(
    operator: Operator,
    sentName: string,
    reason?: string,
  ): Promise<{ name: string; hidden: number }> {
    const { name } = found(await findIdentity(this.db, sentName), 'identity');
    const where = { name, standing: Not('purged' as const) };
    const posts = await this.writes.serial(async (tx) => {
      const posts = await tx.repository(Message).countBy(where);
      await this.audit.record(tx, {
        actor: operator.name,
        action: 'purged',
        target_type: 'identity',
        target_id: name,
        details: { posts, reason },
        is_public: true,
      });
      return posts;
    });
    let hidden = 0;
    for (let last = Infinity; hidden < posts && last > 0; hidden += last) {
      last = await this.writes.serial(async (tx) => {
        const messages = await tx.repository(Message).find({ where, take: PURGED_PER_COMMIT });
        for (const message of messages) {
          await this.fates.change(tx, message, { standing: 'purged' });
          await closeReports(tx, message, 'confirmed', this.clock.now());
        }
        return messages.length;
      });
    }
    return { name, hidden };
  }
}
