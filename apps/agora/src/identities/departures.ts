import type { Transaction } from '#database';
import { Injectable } from '@nestjs/common';

export interface Cause {
  /** Then it gives up the work that it holds everywhere, though it may still act. */
  purged?: boolean;
}

/** Undoes what an identity holds where it may no longer act. The identity is locked, and its change is applied. */
export type Departure = (tx: Transaction, name: string, cause: Cause) => Promise<void> | void;

/** What follows, in each feature, when an identity is deactivated, purged, made a guest, or taken out of a room. */
@Injectable()
export class Departures {
  private readonly features: Departure[] = [];

  /** Call it from a provider's constructor. */
  register(feature: Departure): void {
    this.features.push(feature);
  }

  async settle(tx: Transaction, name: string, cause: Cause = {}): Promise<void> {
    for (const feature of this.features) await feature(tx, name, cause);
  }
}
