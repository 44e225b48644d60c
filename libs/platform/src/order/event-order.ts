import { Database, KeyColumn, type Sql, type Transaction } from '#database';
import { findBase, findHead, moveCounter } from './order.repository.js';
import { Wakeups } from './wakeups.js';
import { Injectable } from '@nestjs/common';
import { Column, Entity } from 'typeorm';

@Entity('event_order')
export class EventCounter {
  @KeyColumn() name!: string;
  @Column('bigint') head!: number;
}

interface Reservation {
  places: number;
  /** What has been asked for since the counter was last moved. */
  pending: { count: number; keys: string[] } | null;
  /** The counter's value before this transaction, once it has been read. */
  base?: number;
}

/**
 * Numbers an app's events in commit order. A sequence hands out numbers before commit, so a poller on one
 * skips a slow writer's row; this counter's row stays locked until commit, so numbers appear in order.
 * Everyone else who writes events waits meanwhile, so it is the last lock that a transaction takes.
 */
@Injectable()
export class EventOrder {
  private readonly reservations = new WeakMap<Transaction, Reservation>();

  constructor(
    private readonly db: Database,
    private readonly wakeups: Wakeups,
  ) {}

  /**
   * Gives the first of `count` consecutive places, and wakes those who wait on `keys` at commit. Nothing is
   * locked yet: places become numbers just before the transaction's last statements, which use `numberAt`.
   */
  reserve(tx: Transaction, count: number, keys: string[] = []): number {
    const reservation = this.reservations.get(tx) ?? this.begin(tx);
    const pending = (reservation.pending ??= { count: 0, keys: [] });
    pending.count += count;
    pending.keys.push(...keys);
    reservation.places += count;
    return reservation.places - count + 1;
  }

  /** The number of a place, now. The counter then stays locked for a round trip more, so lock nothing after it. */
  async numberOf(tx: Transaction, place: number): Promise<number> {
    tx.sendLast();
    const reservation = this.reservations.get(tx) as Reservation;
    return (reservation.base ??= await findBase(tx)) + place;
  }

  /** Gives the first of `count` consecutive numbers, and holds the counter from now until commit. */
  take(tx: Transaction, count: number, keys: string[] = []): Promise<number> {
    return this.numberOf(tx, this.reserve(tx, count, keys));
  }

  /** Excludes every other writer of events until commit. */
  async lock(tx: Transaction): Promise<void> {
    await this.take(tx, 0);
  }

  /** Every event up to this number has committed. */
  head(sql: Sql = this.db): Promise<number> {
    return findHead(sql, this.db.schema);
  }

  private begin(tx: Transaction): Reservation {
    const reservation: Reservation = { places: 0, pending: null };
    this.reservations.set(tx, reservation);
    tx.beforeLast(() => {
      const { pending, places } = reservation;
      if (!pending) return;
      reservation.pending = null;
      const notice = { channel: this.wakeups.channel, payload: this.wakeups.announce(tx, pending.keys) };
      moveCounter(tx, this.db.schema, { by: pending.count, inAll: places }, notice);
    });
    return reservation;
  }
}
