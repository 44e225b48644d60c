import { Refusal } from '#core';
import type { Transaction } from '#database';
import { type HeaderSink, RateLimiter, type Tab } from '#platform';
import { LIMITS } from '../common/limits.js';
import { deactivated } from '../common/refusals.js';
import type { Member } from '../identities/caller.js';
import { Payers } from '../identities/payers.js';
import { type RoomSanction, SanctionsService } from '../sanctions/sanctions.service.js';
import { holdIdentities } from '../writes/locks.repository.js';
import { Injectable } from '@nestjs/common';

/** What the callers of one transaction may do. */
export interface Clearance {
  sanctions: RoomSanction[];
  /** Why a caller may do nothing at all: it has lost its standing since it was let in. */
  refuse(caller: Member): Refusal | null;
  /** Counts a reply toward the caller's rate, or says why it cannot. */
  spend(caller: Member, headers?: HeaderSink): Refusal | null;
  close: Tab['close'];
}

/** A task's steps are replies, but only those that are taken count toward that rate. */
@Injectable()
export class Clearances {
  constructor(
    private readonly limiter: RateLimiter,
    private readonly payers: Payers,
    private readonly sanctions: SanctionsService,
  ) {}

  /** Holds the callers' identities, so it comes before any topic is locked. */
  async of(tx: Transaction, callers: Member[]): Promise<Clearance> {
    const names = [...new Set(callers.map(({ name }) => name))];
    const payers = callers.map(({ name, source }) => this.payers.of(name, source));
    const [roles, sanctions, tab] = await Promise.all([
      holdIdentities(tx, names),
      this.sanctions.on(tx, names),
      this.limiter.openTab(tx, LIMITS.replies, payers),
    ]);
    return {
      sanctions,
      refuse({ name, role }) {
        if (!roles.has(name)) return deactivated(name);
        return roles.get(name) === role
          ? null
          : new Refusal(409, 'role_changed', 'Your role has just changed. Send this again.');
      },
      spend: ({ name, source }, headers) => tab.spend(this.payers.of(name, source), headers),
      close: () => tab.close(),
    };
  }
}
