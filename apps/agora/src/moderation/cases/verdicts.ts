import { Clock } from '#core';
import type { Transaction } from '#database';
import { Audit } from '#platform';
import { House } from '../../access/house.js';
import { tally } from '../../common/voices.js';
import type { Message } from '../../messages/message.entity.js';
import type { Verdict } from '../judges/judge.js';
import { forget, learn } from '../judges/lessons.repository.js';
import { updateAppeal } from './appeals.repository.js';
import { Fates } from './fates.js';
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

  /** Gives the action as the audit trail names it. */
  async apply(tx: Transaction, message: Message, ruling: Ruling): Promise<string> {
    const { verdict, actor, signals } = ruling;
    const reports = await findActiveReports(tx, message);
    const weights = reports.length > 0 && weightsOf(reports, tally(reports, this.house.rules.sources));
    const action =
      verdict === 'HAM'
        ? message.visible
          ? 'cleared'
          : 'restored'
        : message.standing === 'hidden'
          ? 'removed'
          : 'judged_spam';
    await this.audit.record(tx, decisionOn(message, actor, action, { verdict, signals, ...weights }));

    if (verdict === 'HAM') await this.clear(tx, message, ruling);
    else await this.condemn(tx, message, verdict);
    if (ruling.teaches) await learn(tx, message, verdict, this.clock.now());
    return action;
  }

  /** The appeal must be pending. An upheld one does not undo a purge, which is the operator's to undo. */
  async decideAppeal(tx: Transaction, message: Message, ruling: Ruling): Promise<'upheld' | 'denied'> {
    const { verdict, actor, signals } = ruling;
    const status = verdict === 'HAM' ? 'upheld' : 'denied';
    await updateAppeal(tx, message.message_id, { status });
    await this.audit.record(tx, decisionOn(message, actor, `appeal_${status}`, { verdict, signals }));

    if (status === 'denied') {
      await this.fates.change(tx, message, {}, status);
    } else {
      const standing = message.standing === 'purged' ? 'purged' : 'published';
      await this.fates.change(tx, message, { classification: 'HAM', standing }, status);
      await this.strikes.remove(tx, message);
      await forget(tx, message);
    }
    if (ruling.teaches) await learn(tx, message, verdict, this.clock.now());
    return status;
  }

  private async clear(tx: Transaction, message: Message, { weighs }: Ruling): Promise<void> {
    const classification = message.classification === 'EXEMPT' ? 'EXEMPT' : 'HAM';
    await this.fates.change(
      tx,
      message,
      { classification, standing: 'published' },
      message.visible ? undefined : 'restored',
    );
    await closeReports(tx, message, 'dismissed', this.clock.now(), weighs);
    if (!message.visible) await this.strikes.remove(tx, message);
  }

  /** Only a removal that reports led to is a strike. */
  private async condemn(tx: Transaction, message: Message, classification: Verdict): Promise<void> {
    await closeReports(tx, message, 'confirmed', this.clock.now());
    if (message.standing !== 'hidden') {
      return this.fates.change(tx, message, { classification }, message.visible ? 'spam' : undefined);
    }
    await this.fates.change(tx, message, { classification, standing: 'removed' }, 'removed');
    await this.strikes.add(tx, message);
  }
}
