import { Refusal } from '#core';
import type { Transaction } from '#database';
import { Audit, type Operator } from '#platform';
import { OPERATOR } from '../../access/audience.js';
import { found } from '../../common/refusals.js';
import { findProfile, type ProfileText, VERDICT_ON } from '../../directory/directory.repository.js';
import { findIdentity } from '../../identities/identities.repository.js';
import type { Message } from '../../messages/message.entity.js';
import { messageView } from '../../messages/message.view.js';
import { findMessage, lockAnyMessage, lockAnyTopics } from '../../messages/messages.repository.js';
import { findRoom } from '../../rooms/rooms.repository.js';
import { Writes } from '../../writes/writes.js';
import { findAppeal } from '../cases/appeals.repository.js';
import type { AppealView } from '../cases/appeals.service.js';
import { type Blurb, blurbOfProfile, blurbOfRoom, decisionOnBlurb } from '../cases/blurbs.js';
import { isInSight } from '../cases/fates.js';
import { findHistory } from '../cases/history.repository.js';
import { Strikes } from '../cases/strikes.js';
import { type Ruling, Verdicts } from '../cases/verdicts.js';
import type { Verdict } from '../judges/judge.js';
import { type Appeal, REASONS } from '../moderation.entity.js';
import type { AppealVerdict, BlurbVerdict } from '../moderation.requests.js';
import type { Ruled } from './queue.service.js';
import { Injectable } from '@nestjs/common';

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

/** Gives false for a repeat of the last verdict, and refuses one that was made on an older state of the case. */
async function isNew(tx: Transaction, message: Message, sent: AppealVerdict): Promise<boolean> {
  const { revision, last_word } = await findHistory(tx, message);
  if (last_word === sent.verdict) return false;
  if ((sent.revision ?? revision) === revision) return true;
  const advice = 'This case has changed since you read it. Read it again, and send its new revision.';
  throw new Refusal(409, 'case_changed', advice, { field: 'revision' });
}

/** Manual review. */
@Injectable()
export class OperatorService {
  constructor(
    private readonly audit: Audit,
    private readonly writes: Writes,
    private readonly verdicts: Verdicts,
    private readonly strikes: Strikes,
  ) {}

  /** On a message with a pending appeal, this decides the appeal. */
  rule(operator: Operator, message_id: string, sent: AppealVerdict): Promise<Ruled> {
    return this.writes.run(async (tx) => {
      const message = found(await lockAnyMessage(tx, message_id), 'message', 'message_id');
      if (await isNew(tx, message, sent)) {
        const appeal = await findAppeal(tx, { message_id });
        const ruling = rulingOf(operator, sent.verdict);
        if (appeal?.status === (sent.verdict === 'HAM' ? 'denied' : 'upheld')) throw appealIsFinal(appeal);
        if (appeal?.status === 'pending') await this.verdicts.decideAppeal(tx, message, ruling);
        else await this.verdicts.apply(tx, message, ruling);
      }
      const ruled = found(await findMessage(tx, OPERATOR, message_id), 'message');
      const { revision } = await findHistory(tx, ruled);
      return { ...messageView(ruled), visible: await isInSight(tx, ruled), revision };
    });
  }

  resolveAppeal(
    operator: Operator,
    appeal_id: string,
    sent: AppealVerdict,
  ): Promise<AppealView & { visible: boolean }> {
    return this.writes.run(async (tx) => {
      const { message_id } = found(await findAppeal(tx, { appeal_id }), 'appeal');
      const message = found(await lockAnyMessage(tx, message_id), 'message');
      const appeal = found(await findAppeal(tx, { appeal_id }), 'appeal');
      let { status } = appeal;
      if (await isNew(tx, message, sent)) {
        if (status !== 'pending') throw appealIsFinal(appeal);
        status = await this.verdicts.decideAppeal(tx, message, rulingOf(operator, sent.verdict));
      }
      const visible = await isInSight(tx, found(await findMessage(tx, OPERATOR, message_id), 'message'));
      return { appeal_id, status, message_id, visible };
    });
  }

  ruleOnRoom(operator: Operator, room: string, { verdict }: BlurbVerdict): Promise<void> {
    return this.writes.run(async (tx) => {
      const row = found(await findRoom(tx, OPERATOR, room.toLowerCase()), 'room');
      if (row.classification !== verdict) await this.ruleOnBlurb(tx, operator, blurbOfRoom(row), verdict);
    });
  }

  /** On whichever of its summary and its presence note it has. */
  ruleOnIdentity(operator: Operator, sentName: string, { verdict }: BlurbVerdict): Promise<void> {
    return this.writes.run(async (tx) => {
      const profile = found(
        await findProfile(tx, found(await findIdentity(tx, sentName), 'identity').name),
        'identity',
      );
      for (const text of ['summary', 'note'] as ProfileText[]) {
        if (profile[text] && profile[VERDICT_ON[text]] !== verdict)
          await this.ruleOnBlurb(tx, operator, blurbOfProfile(profile, text), verdict);
      }
    });
  }

  unlock(operator: Operator, topic_id: string): Promise<void> {
    return this.writes.run(async (tx) => {
      const topic = found((await lockAnyTopics(tx, [topic_id]))[0], 'topic');
      await this.strikes.unlock(tx, topic, operator.name);
    });
  }

  private async ruleOnBlurb(
    tx: Transaction,
    { name }: Operator,
    blurb: Blurb,
    verdict: 'HAM' | 'SPAM',
  ): Promise<void> {
    if (!(await blurb.classify(tx, verdict)))
      throw new Refusal(409, 'case_changed', 'The text has just changed. Read it again.');
    await this.audit.record(tx, decisionOnBlurb(blurb, name, { verdict }));
  }
}
