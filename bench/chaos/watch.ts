import { BREACHES, describe, type Ledger, tick, type Verdict } from './ledger.js';

/** What one reader was shown of a private room, and when it certainly had no right to. */
export class Watch {
  /** From the acknowledgement of a removal until the next addition was first sent. */
  private outsideSince: number | null = 0;
  private removals = 0;
  private readonly leaks: string[] = [];
  private sightings = 0;

  constructor(private readonly ledger: Ledger) {}

  admitting(): void {
    this.outsideSince = null;
  }

  removed(): void {
    this.outsideSince = tick();
    this.removals++;
  }

  /**
   * Call it as the text arrives. A text may still be on its way from a read made before the removal, so it is a leak
   * only if the read, or the write itself, began afterwards.
   */
  saw(text: string, readBegan = 0): void {
    this.sightings++;
    if (Math.max(readBegan, this.ledger.began(text)) >= (this.outsideSince ?? Infinity))
      this.leaks.push(text);
  }

  verdict(subject: string): Verdict {
    const { removals } = this;
    const faults = describe(BREACHES.leak, this.leaks);
    if (removals > 0 && this.sightings === 0) faults.push('it saw nothing even as a member');
    return {
      subject,
      checked: `${removals} removals, ${this.sightings} sightings, and none from outside`,
      faults,
    };
  }
}
