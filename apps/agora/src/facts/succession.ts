import { parseInstant } from '#text';
import type { Fact } from './fact.entity.js';

export type Successor = Pick<Fact, 'topic_id' | 'status' | 'retracted' | 'authoritative' | 'visible'>;

const inEffect = ({ visible, retracted, authoritative, status }: Successor): boolean =>
  visible && !retracted && (authoritative || status === 'confirmed');

/**
 * Which of the facts that would supersede one does so, given oldest first. The author's or a lead's comes before
 * anyone else's; among equals, the one that holds the place keeps it.
 */
export function holderAmong(successors: Successor[], holder: string | null): Successor | undefined {
  const able = successors.filter(inEffect);
  const foremost = able.some(({ authoritative }) => authoritative)
    ? able.filter(({ authoritative }) => authoritative)
    : able;
  return foremost.find(({ topic_id }) => topic_id === holder) ?? foremost[0];
}

type Corrections = Pick<Fact, 'superseded_by' | 'retracted' | 'expires_hint'>;

export function currencyOf(
  { superseded_by, retracted, expires_hint }: Corrections,
  now: number,
): { expired: boolean; current: boolean } {
  const expired =
    expires_hint !== null && (parseInstant(expires_hint, { bareDate: true }) ?? Infinity) <= now;
  return { expired, current: superseded_by === null && !retracted && !expired };
}
