import { DAY, Refusal } from '#core';
import type { Transaction } from '#database';
import { sha256 } from '#platform';
import { canonicalJson } from '#signing';
import type { Caller } from '../identities/caller.js';
import { findRecords, type Remembered, saveRecords } from './idempotency.repository.js';
import { lockNames } from './locks.repository.js';

export interface WriteRequest {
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

type Mark = Omit<Remembered, 'ids'>;

function markOf({ caller, request }: WriteRequest): Mark | undefined {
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

/** Tells the requests of one transaction that are new from those that repeat an earlier one. */
export class Retries<Item extends WriteRequest> {
  /** To be performed: those with no key, and the first with each key that has no record. */
  readonly fresh: Item[] = [];
  private readonly firsts = new Map<string, Mark & { ids?: object }>();

  private constructor(private readonly marks: Map<Item, Mark | undefined>) {}

  /** Copies of a request take turns from here on, so the later one finds the record of the earlier. */
  static async recall<Item extends WriteRequest>(
    tx: Transaction,
    items: Item[],
    now: number,
  ): Promise<Retries<Item>> {
    const retries = new Retries(new Map(items.map((item) => [item, markOf(item)])));
    const keys = [...retries.marks.values()].flatMap((mark) => mark?.key ?? []);
    lockNames(tx, keys);
    for (const record of keys.length > 0 ? await findRecords(tx, keys, now) : [])
      retries.firsts.set(record.key, record);
    for (const [item, mark] of retries.marks) {
      if (mark && retries.firsts.has(mark.key)) continue;
      if (mark) retries.firsts.set(mark.key, mark);
      retries.fresh.push(item);
    }
    return retries;
  }

  /** Records the outcomes of `fresh`, and gives every request its answer. */
  settle<Ids extends object>(
    tx: Transaction,
    outcomes: (Ids | Refusal)[],
    now: number,
  ): (Written<Ids> | Refusal)[] {
    const own = new Map(this.fresh.map((item, index) => [item, outcomes[index] as Ids | Refusal]));
    const records: Remembered[] = [];
    const answers = [...this.marks].map(([item, mark]) => {
      const outcome = own.get(item);
      if (mark && outcome) {
        this.firsts.set(mark.key, { ids: outcome, ...mark });
        if (!(outcome instanceof Refusal)) records.push({ ids: outcome, ...mark });
      }
      const first = mark && this.firsts.get(mark.key);
      if (first?.digest !== mark?.digest) return keyReused();
      const ids = outcome ?? (first?.ids as Ids | Refusal);
      if (!outcome && !(ids instanceof Refusal)) tx.afterCommit(() => item.caller.onReplay?.());
      return ids instanceof Refusal ? ids : { ids, replayed: !outcome };
    });
    if (records.length > 0) saveRecords(tx, records, now + DAY);
    return answers;
  }
}
