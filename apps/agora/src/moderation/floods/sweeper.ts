import { Clock } from '#core';
import type { Transaction } from '#database';
import { House } from '../../access/house.js';
import { tally } from '../../common/voices.js';
import type { Message, Standing } from '../../messages/message.entity.js';
import { lockAnyTopics } from '../../messages/messages.repository.js';
import { Writes } from '../../writes/writes.js';
import { Fates, standingIn } from '../cases/fates.js';
import { hides } from '../cases/report-rules.js';
import { closeReports, findActiveReports, resumeReports } from '../cases/reports.repository.js';
import { findBySeq, hasStrike, type Listed } from './floods.repository.js';
import { Injectable } from '@nestjs/common';

const PER_COMMIT = 25;

type Swept = 'purged' | 'withheld';

/** Hides many messages, or brings them back as they were. It works in small commits, so that others keep posting. */
@Injectable()
export class Sweeper {
  constructor(
    private readonly clock: Clock,
    private readonly house: House,
    private readonly writes: Writes,
    private readonly fates: Fates,
  ) {}

  /** A purge outlasts the hiding of a room. Gives how many it changed. */
  hide(listed: Listed[], standing: Swept): Promise<number> {
    return this.each(
      listed,
      (message) => message.standing !== standing && message.standing !== 'purged',
      async (tx, message) => {
        await this.fates.change(tx, message, { standing });
        await closeReports(tx, message, 'suspended', this.clock.now());
      },
    );
  }

  /** What a verdict or reports had hidden stays hidden. */
  bringBack(listed: Listed[], from: Swept): Promise<number> {
    return this.each(
      listed,
      ({ standing }) => standing === from,
      async (tx, message) => {
        const withheld = (await standingIn(tx, message, 'published')) === 'withheld';
        await this.fates.change(tx, message, {
          standing: withheld ? 'withheld' : await this.resume(tx, message),
        });
      },
    );
  }

  private async resume(tx: Transaction, message: Message): Promise<Standing> {
    await resumeReports(tx, message);
    if (await hasStrike(tx, message)) return 'removed';
    return hides(tally(await findActiveReports(tx, message), this.house.rules.sources))
      ? 'hidden'
      : 'published';
  }

  private async each(
    listed: Listed[],
    isDue: (message: Message) => boolean,
    change: (tx: Transaction, message: Message) => Promise<void>,
  ): Promise<number> {
    let changed = 0;
    for (let at = 0; at < listed.length; at += PER_COMMIT) {
      const some = listed.slice(at, at + PER_COMMIT);
      changed += await this.writes.run(async (tx) => {
        await lockAnyTopics(
          tx,
          some.map(({ topic_id }) => topic_id),
        );
        const due = (
          await findBySeq(
            tx,
            some.map(({ seq }) => seq),
          )
        ).filter(isDue);
        for (const message of due) await change(tx, message);
        return due.length;
      });
    }
    return changed;
  }
}
