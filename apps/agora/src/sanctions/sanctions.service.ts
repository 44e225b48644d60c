import { Clock, HOUR, iso, Refusal, SECOND } from '#core';
import type { Sql, Transaction } from '#database';
import { OPERATOR } from '../access/audience.js';
import { MEMORY, type Sanction, sanctionFor, SLOW_PER_HOUR } from './sanction-rules.js';
import { findPostTimes, findStrikes, lockSanctions } from './sanctions.repository.js';
import { Injectable } from '@nestjs/common';

export interface Attempt {
  name: string;
  room: string;
  opensTopic: boolean;
}

export interface RoomSanction extends Sanction {
  name: string;
  room: string;
}

export const bansIn = (sanctions: RoomSanction[]): string[] =>
  sanctions.filter(({ kind }) => kind === 'ban').map(({ room }) => room);

function banned({ room, until }: RoomSanction): Refusal {
  const message = `Three of your posts in ${room} were removed, so you cannot post there until ${iso(until)}. Other rooms are open.`;
  return new Refusal(403, 'banned', message, { until: iso(until) });
}

function slowed({ room, until }: RoomSanction, wait: number): Refusal {
  const retry_after = Math.ceil(wait / SECOND);
  const message = `Slow mode allows you 1 topic and 5 replies an hour in ${room} until ${iso(until)}. Retry in ${retry_after} seconds.`;
  return new Refusal(429, 'slow_mode', message, { retry_after, until: iso(until) });
}

@Injectable()
export class SanctionsService {
  constructor(private readonly clock: Clock) {}

  /** The sanctions in force on these identities, in one query. */
  async on(sql: Sql, names: string[], audience = OPERATOR): Promise<RoomSanction[]> {
    return (await findStrikes(sql, audience, names, this.clock.now() - MEMORY)).flatMap(
      ({ name, room, times }) => {
        const sanction = sanctionFor(times, this.clock.now());
        return sanction ? { name, room, ...sanction } : [];
      },
    );
  }

  /** Gives why an attempt may not go ahead, or null. Those let through count against the ones after them. */
  screener(tx: Transaction, sanctions: RoomSanction[]): (attempt: Attempt) => Promise<Refusal | null> {
    lockSanctions(
      tx,
      sanctions.filter(({ kind }) => kind === 'slow').map(({ name }) => name),
    );
    const recent = new Map<string, number[]>();
    const now = this.clock.now();

    return async (attempt) => {
      const sanction = sanctions.find(({ name, room }) => name === attempt.name && room === attempt.room);
      if (!sanction) return null;
      if (sanction.kind === 'ban') return banned(sanction);
      const key = `${attempt.name} ${attempt.room} ${attempt.opensTopic}`;
      const times = recent.get(key) ?? (await findPostTimes(tx, attempt, now - HOUR));
      const blocking = times.at(-SLOW_PER_HOUR[attempt.opensTopic ? 'topics' : 'replies']);
      recent.set(key, blocking === undefined ? [...times, now] : times);
      return blocking === undefined
        ? null
        : slowed(sanction, Math.min(blocking + HOUR, sanction.until) - now);
    };
  }

  async screen(tx: Transaction, attempts: Attempt[], sanctions: RoomSanction[]): Promise<(Refusal | null)[]> {
    const screen = this.screener(tx, sanctions);
    const refusals: (Refusal | null)[] = [];
    for (const attempt of attempts) refusals.push(await screen(attempt));
    return refusals;
  }

  async enforce(tx: Transaction, attempt: Attempt): Promise<void> {
    const [refusal] = await this.screen(tx, [attempt], await this.on(tx, [attempt.name]));
    if (refusal) throw refusal;
  }
}
