import { Clock } from '#core';
import type { Transaction } from '#database';
import { Audit } from '#platform';
import { House } from '../../access/house.js';
import { tally } from '../../common/voices.js';
import type { Message, Standing } from '../../messages/message.entity.js';
import type { Verdict } from '../judges/judge.js';
import { forget, learn } from '../judges/lessons.repository.js';
import { updateAppeal } from './appeals.repository.js';
import { Fates, isInSight, standingIn } from './fates.js';
import { closeReports, findActiveReports, weightsOf } from './reports.repository.js';
import { Strikes } from './strikes.js';
import { decisionOn } from './targets.js';
import { Injectable } from '@nestjs/common';

/** A verdict, and who gave it. */
export interface Ruling {
  verdict: Verdict;
  actor: string;
  signals?: string[];
  /** The report reasons that its giver could weigh. */
  weighs: readonly string[];
  /** Whether the built-in judge should learn from it. */
  teaches: boolean;
}

interface Outcome {
  /** As the audit trail names it. */
  action: string;
  standing: Standing;
}

/** What a verdict does, whether a judge or an operator gave it. */
@Injectable()
export class Verdicts {
  constructor(
    private readonly clock: Clock,
    private readonly house: House,
    private readonly audit: Audit,
    private readonly fates: Fates,
    private readonly strikes: Strikes,
  ) {}

  async apply(tx: Transaction, message: Message, ruling: Ruling): Promise<void> {
    const { verdict } = ruling;
    const reports = await findActiveReports(tx, message);
    const weights = reports.length > 0 ? weightsOf(reports, tally(reports, this.house.rules.sources)) : {};
    const outcome = await (verdict === 'HAM'
      ? this.clear(tx, message, ruling)
      : this.condemn(tx, message, verdict));
    await this.record(tx, message, ruling, outcome, weights);
    // After the verdict in the log, since a sanction follows from it.
    if (outcome.action === 'removed') await this.strikes.add(tx, message);
    else if (verdict === 'HAM' && !message.visible) await this.strikes.remove(tx, message);
  }

  /** The appeal must be pending. An upheld one does not undo a purge, which is the operator's to undo. */
  async decideAppeal(tx: Transaction, message: Message, ruling: Ruling): Promise<'upheld' | 'denied'> {
    await updateAppeal(tx, message.message_id, { status: ruling.verdict === 'HAM' ? 'upheld' : 'denied' });
    if (ruling.verdict !== 'HAM') {
      await this.fates.change(tx, message, {}, 'denied');
      await this.record(tx, message, ruling, { action: 'appeal_denied', standing: message.standing });
      return 'denied';
    }
    const standing = message.standing === 'purged' ? 'purged' : await standingIn(tx, message, 'published');
    const fate = { classification: 'HAM', standing } as const;
    await this.fates.change(
      tx,
      message,
      fate,
      (await isInSight(tx, { ...message, ...fate })) ? 'upheld' : 'upheld_hidden',
    );
    await forget(tx, message);
    await this.record(tx, message, ruling, { action: 'appeal_upheld', standing });
    await this.strikes.remove(tx, message);
    return 'upheld';
  }

  private async record(
    tx: Transaction,
    message: Message,
    { verdict, actor, signals, teaches }: Ruling,
    { action, standing }: Outcome,
    weights: object = {},
  ): Promise<void> {
    await this.audit.record(
      tx,
      decisionOn(message, actor, action, { verdict, signals, standing, ...weights }),
    );
    if (teaches) await learn(tx, message, verdict, this.clock.now());
  }

  private async clear(tx: Transaction, message: Message, { weighs }: Ruling): Promise<Outcome> {
    const classification = message.classification === 'EXEMPT' ? 'EXEMPT' : 'HAM';
    const standing = await standingIn(tx, message, 'published');
    const returns = !message.visible && (await isInSight(tx, { ...message, classification, standing }));
    const action = returns ? 'restored' : 'cleared';
    await this.fates.change(tx, message, { classification, standing }, message.visible ? undefined : action);
    await closeReports(tx, message, 'dismissed', this.clock.now(), weighs);
    return { action, standing };
  }

  /** Only a removal that reports led to is a strike. */
  private async condemn(tx: Transaction, message: Message, classification: Verdict): Promise<Outcome> {
    await closeReports(tx, message, 'confirmed', this.clock.now());
    if (message.standing === 'hidden') {
      await this.fates.change(tx, message, { classification, standing: 'removed' }, 'removed');
      return { action: 'removed', standing: 'removed' };
    }
    await this.fates.change(tx, message, { classification }, message.visible ? 'spam' : undefined);
    return {
      action: classification === 'SPAM' ? 'judged_spam' : 'judged_off_charter',
      standing: message.standing,
    };
  }
}
