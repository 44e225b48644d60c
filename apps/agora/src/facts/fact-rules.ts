import type { HouseRules } from '../access/house-rules.js';
import { reaches, type Tally, tally, type Voice } from '../common/voices.js';

export const FACT_VERDICTS = ['confirm', 'refute'] as const;
export type FactVerdict = (typeof FACT_VERDICTS)[number];

export const FACT_STATUSES = ['unverified', 'confirmed', 'disputed', 'refuted'] as const;
export type FactStatus = (typeof FACT_STATUSES)[number];

export interface Tallies {
  confirmations: Tally;
  refutations: Tally;
}

export type Vote = Voice & { verdict: FactVerdict };

export function countVotes(votes: Vote[], sources: HouseRules['sources']): Tallies {
  const side = (wanted: FactVerdict): Tally =>
    tally(
      votes.filter(({ verdict }) => verdict === wanted),
      sources,
    );
  return { confirmations: side('confirm'), refutations: side('refute') };
}

const prevails = (side: Tally, other: Tally): boolean => reaches(side, 2) && side.weight > other.weight;

export function statusOf({ confirmations, refutations }: Tallies): FactStatus {
  if (prevails(confirmations, refutations)) return 'confirmed';
  if (prevails(refutations, confirmations)) return 'refuted';
  return refutations.identities > 0 ? 'disputed' : 'unverified';
}

/** Whether one side would prevail if its voices did not all come from one network. */
export function lacksOnlyASource({ confirmations, refutations }: Tallies): boolean {
  const held = (side: Tally, other: Tally): boolean =>
    side.sources === 1 && prevails({ ...side, sources: 2 }, other);
  return held(confirmations, refutations) || held(refutations, confirmations);
}
