import type { Cursors, Page, PageRequest } from '#platform';
import { MAX_HITS } from './probes.js';
import type { Ranking } from './ranker.js';

export type RankedPage<Item> = Page<Item> & { degraded?: true };

/** Long enough for the numbers of MAX_HITS messages. */
export const MAX_RANKED_CURSOR = 2400;

/** The hits still to come, as the digits of one number in a base above them all, and whether they are degraded. */
type Rest = [base: number, digits: string, degraded: number];

function pack(seqs: number[], degraded: boolean): Rest {
  const base = Math.max(...seqs) + 1;
  const hex = seqs.reduceRight((all, seq) => all * BigInt(base) + BigInt(seq), 0n).toString(16);
  return [base, Buffer.from(hex.length % 2 ? `0${hex}` : hex, 'hex').toString('base64url'), Number(degraded)];
}

function unpack([base, digits]: Rest): number[] {
  const seqs: number[] = [];
  for (
    let all = BigInt(`0x${Buffer.from(digits, 'base64url').toString('hex')}`);
    all > 0n;
    all /= BigInt(base)
  )
    seqs.push(Number(all % BigInt(base)));
  return seqs;
}

export interface RankedList<Row, Item> {
  scope: string;
  rank(): Promise<Pick<Ranking, 'seqs' | 'degraded'>>;
  /** The first of these that the reader may still read, in this order. */
  load(seqs: number[], limit: number, bytes: number): Promise<Row[]>;
  shape(row: Row): Item;
}

/** Ranks once, for the first page. The cursor carries the rest, so nothing that happens later can change their order. */
export async function rankedPage<Row extends { seq: number }, Item>(
  cursors: Cursors,
  request: PageRequest,
  list: RankedList<Row, Item>,
): Promise<RankedPage<Item>> {
  let ranking = { seqs: [] as number[], degraded: false };
  let ranked: Promise<typeof ranking> | undefined;
  const page = await cursors.page(request, {
    scope: list.scope,
    async fetch(rest: Rest | null, limit, bytes) {
      const { seqs, degraded } = rest
        ? { seqs: unpack(rest), degraded: rest[2] === 1 }
        : await (ranked ??= list.rank());
      ranking = { seqs: seqs.slice(0, MAX_HITS), degraded };
      return seqs.length > 0 ? list.load(ranking.seqs, limit, bytes) : [];
    },
    position: ({ seq }) => pack(ranking.seqs.slice(ranking.seqs.indexOf(seq) + 1), ranking.degraded),
    shape: list.shape,
  });
  return ranking.degraded ? { ...page, degraded: true } : page;
}
