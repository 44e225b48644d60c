import { Clock, DAY, HOUR, Refusal } from '#core';
import { Database, type Transaction } from '#database';
import { EventOrder, Jobs, newToken, sha256 } from '#platform';
import { canonicalJson } from '#signing';
import { purgeExpired } from '../common/purge.js';
import type { Caller } from './caller.js';
import { claimName } from './claim.js';
import { findRecords, type Remembered, saveRecords } from './idempotency.repository.js';
import { Injectable } from '@nestjs/common';

export interface Write {
  caller: Caller;
  /** The operation, its target and its parsed fields: what makes two requests the same one. */
  request: unknown[];
}

export interface Written<Ids> {
  ids: Ids;
  /** Whether the IDs come from an earlier copy of the request. */
  replayed: boolean;
  /** Given once, when the write claimed its caller's name. */
  token?: string;
}

type Mark = Omit<Remembered, 'ids'> | undefined;

function markOf({ caller, request }: Write): Mark {
  if (caller.idempotencyKey === undefined) return undefined;
  // The round trip drops absent fields and turns request classes into plain objects.
  const digest = sha256(canonicalJson(JSON.parse(JSON.stringify(request))));
  return {
    key: sha256(`${caller.name}\n${caller.idempotencyKey}`).slice(0, 32),
    digest: digest.slice(0, 32),
  };
}

const keyReused = (): Refusal =>
  new Refusal(
    409,
    'idempotency_conflict',
    'This Idempotency-Key was used for a different request. Use a new key.',
  );

/**
 * The way into every write. Each transaction takes the order counter before any other lock, so Agora's
 * writes are serial across replicas: a rule checked inside one still holds at commit, and none can deadlock.
 * Slow work (signatures, tokenising, judging) belongs before it.
 */
@Injectable()
export class Writes {
  constructor(
    private readonly db: Database,
    private readonly order: EventOrder,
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
  serial<T>(work: (tx: Transaction) => Promise<T>): Promise<T> {
    return this.db.transaction(async (tx) => {
      await this.order.lock(tx);
      return work(tx);
    });
  }

  /**
   * Several writes in one serial transaction. `perform` gets those not done before, and answers in order.
   * The queries of `read` go out behind the lock's, so they run under it and cost no round trip of their own.
   */
  together<Item extends Write, Seen, Ids extends object>(
    items: Item[],
    read: (tx: Transaction) => Promise<Seen>,
    perform: (tx: Transaction, fresh: Item[], seen: Seen) => Promise<(Ids | Refusal)[]>,
  ): Promise<(Written<Ids> | Refusal)[]> {
    const marks = items.map(markOf);
    return this.db.transaction(async (tx) => {
      const [, stored, seen] = await Promise.all([this.order.lock(tx), this.recall(tx, marks), read(tx)]);
      return this.settle(tx, items, marks, stored, (fresh) => perform(tx, fresh, seen));
    });
  }

  private async recall(tx: Transaction, marks: Mark[]): Promise<Remembered[]> {
    const keys = marks.flatMap((mark) => mark?.key ?? []);
    return keys.length > 0 ? findRecords(tx, keys, this.clock.now()) : [];
  }

  /** One caller's write, done at most once per Idempotency-Key. It claims a newcomer's name as it commits. */
  async once<Ids extends object>(
    caller: Caller,
    request: unknown[],
    work: (tx: Transaction) => Promise<Ids | void>,
  ): Promise<Written<Ids>> {
    const token = caller.identity ? undefined : newToken();
    return this.serial(async (tx) => {
      if (token && !(await claimName(tx, caller.name, token, this.clock.now()))) {
        const message = `The name ${caller.name} has just been claimed. Send its token in X-Token, or choose another.`;
        throw new Refusal(401, 'token_required', message);
      }
      const marks = [markOf({ caller, request })];
      const [outcome] = await this.settle(
        tx,
        [{ caller, request }],
        marks,
        await this.recall(tx, marks),
        async () => [((await work(tx)) ?? {}) as Ids],
      );
      if (outcome instanceof Error) throw outcome;
      return { ...(outcome as Written<Ids>), token };
    });
  }

  private async settle<Item extends Write, Ids extends object>(
    tx: Transaction,
    items: Item[],
    marks: Mark[],
    stored: Remembered[],
    perform: (fresh: Item[]) => Promise<(Ids | Refusal)[]>,
  ): Promise<(Written<Ids> | Refusal)[]> {
    const now = this.clock.now();

    // Copies that share a batch follow the first of them, as they would follow a stored record.
    type First = { digest?: string; outcome?: Ids | Refusal };
    const firsts = new Map<string, First>(
      stored.map(({ key, digest, ids }) => [key, { digest, outcome: ids as Ids }]),
    );
    const fresh: { item: Item; first: First; key?: string }[] = [];
    const plan = items.map((item, index) => {
      const mark = marks[index];
      const earlier = mark && firsts.get(mark.key);
      if (earlier)
        return { first: earlier.digest === mark.digest ? earlier : { outcome: keyReused() }, replayed: true };
      const first: First = { digest: mark?.digest };
      if (mark) firsts.set(mark.key, first);
      fresh.push({ item, first, key: mark?.key });
      return { first, replayed: false };
    });

    const outcomes = fresh.length > 0 ? await perform(fresh.map(({ item }) => item)) : [];
    const records: Remembered[] = [];
    fresh.forEach(({ first, key }, index) => {
      const outcome = (first.outcome = outcomes[index] as Ids | Refusal);
      if (key && !(outcome instanceof Refusal))
        records.push({ key, digest: first.digest as string, ids: outcome });
    });
    if (records.length > 0) saveRecords(tx, records, now + DAY);

    return plan.map(({ first: { outcome }, replayed }) =>
      outcome instanceof Refusal ? outcome : { ids: outcome as Ids, replayed },
    );
  }
}
