import { Clock, HOUR, Refusal } from '#core';
import { Database, type Lane, type Transaction } from '#database';
import { Jobs, newToken } from '#platform';
import { purgeExpired } from '../common/purge.repository.js';
import { deactivated } from '../common/refusals.js';
import type { Caller, Member } from '../identities/caller.js';
import { claimName } from '../identities/claim.js';
import { holdIdentity } from './locks.repository.js';
import { Retries, type WriteRequest, type Written } from './retries.js';
import { Injectable } from '@nestjs/common';

type Work<Ids> = (tx: Transaction) => Promise<Ids | void>;

/**
 * The way into every write. One goes: check, lock, apply, number, commit.
 *
 * 1. Slow checks (signatures, tokenising, judging) come before the transaction.
 * 2. Locks are taken in this order, each kind sorted, so that no two writes can deadlock:
 *    idempotency keys; identities; the task graph; topics (`lockTopic`, which covers a topic's messages, task, fact and cases);
 *    an author's sanctions; files; signatures; webhooks.
 * 3. The change is applied to the rows so locked.
 * 4. What needs a number in the log, or moves a counter that many share (a room's, an author's), is given to
 *    `tx.last`. It travels with the lock on the event counter and COMMIT, so that lock waits for no round trip.
 */
@Injectable()
export class Writes {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    jobs: Jobs,
  ) {
    jobs.register({
      name: 'purge-idempotency-records',
      every: HOUR,
      run: () => purgeExpired(db, 'idempotency_records', 'expires_at', clock.now()),
    });
  }

  /** For the server's and the operator's own writes. */
  run<T>(work: (tx: Transaction) => Promise<T>): Promise<T> {
    return this.db.transaction(work);
  }

  /** One caller's write, done at most once per Idempotency-Key. It claims a newcomer's name as it commits. */
  once<Ids extends object>(caller: Caller, request: unknown[], work: Work<Ids>): Promise<Written<Ids>> {
    return this.db.transaction(async (tx) => {
      const [retries, token] = await Promise.all([this.recall(tx, caller, request), this.admit(tx, caller)]);
      return { ...(await this.perform(tx, retries, work)), token };
    });
  }

  /**
   * As `once`, without holding the caller's identity: for a write that changes an identity, or that makes no event.
   * In the `quiet` lane it goes on while the event counter is stalled.
   */
  unheld<Ids extends object>(
    member: Member,
    request: unknown[],
    work: Work<Ids>,
    lane: Lane = 'quiet',
  ): Promise<Written<Ids>> {
    return this.db.transaction(
      async (tx) => this.perform(tx, await this.recall(tx, member, request), work),
      lane,
    );
  }

  /**
   * Several callers' writes in one transaction. `perform` gets those not done before, and answers in order.
   * `lock` is for all of them, so that it shares a round trip with the search for their records.
   */
  together<Item extends WriteRequest, Locked, Ids extends object>(
    items: Item[],
    lock: (tx: Transaction) => Promise<Locked>,
    perform: (tx: Transaction, fresh: Item[], locked: Locked) => Promise<(Ids | Refusal)[]>,
    lane: Lane = 'ordered',
  ): Promise<(Written<Ids> | Refusal)[]> {
    return this.db.transaction(async (tx) => {
      const [retries, locked] = await Promise.all([Retries.recall(tx, items, this.clock.now()), lock(tx)]);
      return retries.settle(tx, await perform(tx, retries.fresh, locked), this.clock.now());
    }, lane);
  }

  private recall(tx: Transaction, caller: Caller, request: unknown[]): Promise<Retries<WriteRequest>> {
    return Retries.recall(tx, [{ caller, request }], this.clock.now());
  }

  /** Gives a newcomer's token. */
  private async admit(tx: Transaction, { name, identity }: Caller): Promise<string | undefined> {
    if (identity) {
      if (await holdIdentity(tx, name)) return undefined;
      throw deactivated(name);
    }
    const token = newToken();
    if (await claimName(tx, name, token, this.clock.now())) return token;
    const message = `The name ${name} has just been claimed. Send its token in X-Token, or choose another.`;
    throw new Refusal(401, 'token_required', message);
  }

  private async perform<Ids extends object>(
    tx: Transaction,
    retries: Retries<WriteRequest>,
    work: Work<Ids>,
  ): Promise<Written<Ids>> {
    const outcomes = retries.fresh.length > 0 ? [((await work(tx)) ?? {}) as Ids] : [];
    const [answer] = retries.settle(tx, outcomes, this.clock.now());
    if (answer instanceof Refusal) throw answer;
    return answer as Written<Ids>;
  }
}
