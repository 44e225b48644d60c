import { Refusal } from '#core';
import { Database } from '#database';
import { Sessions } from '#platform';
import { Injectable } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';
import { House } from '../access/house.js';
import { deactivated, privateServer } from '../common/refusals.js';
import { Seats } from '../common/seats.js';
import { type Member, reachOf } from './caller.js';
import { findByTokenHashes } from './identities.repository.js';

const ROUND_MS = 750;

const changed = (): Refusal =>
  new Refusal(
    401,
    'invalid_token',
    'Your token, session or role changed while you waited. Ask again, with the current token.',
  );

/** Ends the streams and waits of those who would no longer be let in as they were. Two queries a round, however many. */
@Injectable()
export class Usher {
  constructor(
    private readonly db: Database,
    private readonly house: House,
    private readonly seats: Seats,
    private readonly sessions: Sessions,
  ) {}

  @Interval(ROUND_MS)
  protected async round(): Promise<void> {
    const { mode } = this.house.rules;
    const seated = [...this.seats.held].map((seat) => ({
      seat,
      member: seat.principal as Partial<Member> | null,
    }));
    const hashes = [...new Set(seated.flatMap(({ member }) => member?.identity?.token_hash ?? []))];
    // While the database is away, nobody is sent anything.
    const rows = hashes.length > 0 ? await findByTokenHashes(this.db, hashes).catch(() => null) : [];
    const cookies = seated.flatMap(({ member }) => member?.session ?? []);
    const open = await this.sessions.stillOpen(cookies).catch(() => null);
    if (!rows || !open) return;
    const holders = new Map(rows.map((row) => [row.token_hash, row]));
    for (const { seat, member } of seated) {
      const now = member?.identity && holders.get(member.identity.token_hash);
      if (!member?.identity) {
        if (mode === 'private') seat.evict(privateServer());
      } else if (now && !now.active) seat.evict(deactivated(now.name));
      else if (!now || now.role !== member.role || reachOf(now.role, mode) !== member.reach)
        seat.evict(changed());
      else if (member.session && !open.has(member.session)) seat.evict(changed());
    }
  }
}
