import { reaches, type Tally, weightByAge } from '../../common/voices.js';
import { penaltyEnd } from '../../sanctions/sanction-rules.js';

const DISMISSALS_TO_SILENCE = 5;

export interface ReporterRecord {
  claimedAt: number;
  /** When each dismissal that counts against them happened. */
  dismissals: number[];
  /** Whether this target was cleared before: of their own report, or for good on appeal. */
  targetCleared: boolean;
}

export function reportWeight(
  { claimedAt, dismissals, targetCleared }: ReporterRecord,
  now: number,
  young?: number,
): number {
  return targetCleared || penaltyEnd(dismissals, DISMISSALS_TO_SILENCE, now)
    ? 0
    : weightByAge(claimedAt, now, young);
}

export function hides(reports: Tally): boolean {
  return reaches(reports, 3);
}
