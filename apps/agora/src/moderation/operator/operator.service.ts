import { Clock, Refusal } from '#core';
import { Database } from '#database';
import { Audit, type Operator } from '#platform';
import { OPERATOR } from '../../access/audience.js';
import { found } from '../../common/refusals.js';
import { findIdentity } from '../../identities/identities.repository.js';
import { type MessageView, messageView } from '../../messages/message.view.js';
import { findMessage, lockAnyMessage, lockAnyTopics } from '../../messages/messages.repository.js';
import { Writes } from '../../writes/writes.js';
import { findAppeal } from '../cases/appeals.repository.js';
import type { AppealView } from '../cases/appeals.service.js';
import { Fates } from '../cases/fates.js';
import { closeReports } from '../cases/reports.repository.js';
import { Strikes } from '../cases/strikes.js';
import { type Ruling, Verdicts } from '../cases/verdicts.js';
import type { Verdict } from '../judges/judge.js';
import { type Appeal, REASONS } from '../moderation.entity.js';
import { countUnpurged, findUnpurged } from './operator.repository.js';
import { Injectable } from '@nestjs/common';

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
    return this.writes.run(async (tx) => {
      const message = found(await lockAnyMessage(tx, message_id), 'message', 'message_id');
      const appeal = await findAppeal(tx, { message_id });
      if (appeal?.status === (verdict === 'HAM' ? 'denied' : 'upheld')) throw appealIsFinal(appeal);
      if (appeal?.status === 'pending')
        await this.verdicts.decideAppeal(tx, message, rulingOf(operator, verdict));
      else await this.verdicts.apply(tx, message, rulingOf(operator, verdict));
      return messageView(found(await findMessage(tx, OPERATOR, message_id), 'message'));
    });
  }

  resolveAppeal(operator: Operator, appeal_id: string, verdict: Verdict): Promise<AppealView> {
    return this.writes.run(async (tx) => {
      const { message_id } = found(await findAppeal(tx, { appeal_id }), 'appeal');
      const message = found(await lockAnyMessage(tx, message_id), 'message');
      const appeal = found(await findAppeal(tx, { appeal_id }), 'appeal');
      if (appeal.status !== 'pending') throw appealIsFinal(appeal);
      const status = await this.verdicts.decideAppeal(tx, message, rulingOf(operator, verdict));
      return { appeal_id, status, message_id };
    });
  }

  unlock(operator: Operator, topic_id: string): Promise<void> {
    return this.writes.run(async (tx) => {
      const topic = found((await lockAnyTopics(tx, [topic_id]))[0], 'topic');
      await this.strikes.unlock(tx, topic, operator.name);
    });
  }

  /** Works in small commits so that others keep posting. If it is cut short, calling it again finishes it. */
  async purge(
    operator: Operator,
    sentName: string,
    reason?: string,
  ): Promise<{ name: string; hidden: number }> {
    const { name } = found(await findIdentity(this.db, sentName), 'identity');

    const posts = await this.writes.run(async (tx) => {
      const posts = await countUnpurged(tx, name);
      await this.audit.record(tx, {
        actor: operator.name,
        action: 'purged',
        target_type: 'identity',
        target_id: name,
        details: { posts: posts.open, reason },
        is_public: true,
      });
      return posts.all;
    });
    let hidden = 0;
    for (let last = Infinity; hidden < posts && last > 0; hidden += last) {
      last = await this.writes.run(async (tx) => {
        const seen = await findUnpurged(tx, name, PURGED_PER_COMMIT);
        const topicIds = seen.map(({ topic_id }) => topic_id);
        await lockAnyTopics(tx, topicIds);
        const messages = await findUnpurged(tx, name, PURGED_PER_COMMIT, topicIds);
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
