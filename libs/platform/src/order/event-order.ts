import { KeyColumn, Database, type Sql, type Transaction } from '#database';
import { Injectable } from '@nestjs/common';
import { Column, Entity } from 'typeorm';
import { Wakeups } from './wakeups.js';

@Entity('event_order')
export class EventCounter {
  @KeyColumn() name!: string;
  @Column('bigint') head!: number;
}

/**
 * Numbers an app's events in commit order. A sequence hands out numbers before commit, so a poller on one
 * skips a slow writer's row; this counter's row stays locked until commit, so numbers appear in order.
 * Everyone else who writes events waits meanwhile: take it as late as possible.
 */
@Injectable()
export class EventOrder {
  /** The counter's value in each transaction that holds it. */
  private readonly held = new WeakMap<Transaction, number>();

  constructor(
    private readonly db: Database,
    private readonly wakeups: Wakeups,
  ) {}

  /** Gives the first of `count` consecutive numbers, and wakes those who wait on `keys` at commit. */
  async take(tx: Transaction, count: number, keys: string[] = []): Promise<number> {
    const text = `INSERT INTO ${this.db.schema}.event_order AS o (name, head) VALUES ('events', $1)
       ON CONFLICT (name) DO UPDATE SET head = o.head + $1
       RETURNING head, CASE WHEN $3 <> '' THEN pg_notify($2, $3) END`;
    const values = [count, this.wakeups.channel, this.wakeups.announce(tx, keys)];
    let before = this.held.get(tx);
    if (before === undefined)
      before = ((await tx.prepared<EventCounter>(text, values))[0]?.head ?? 0) - count;
    else tx.send(text, values);
    this.held.set(tx, before + count);
    return before + 1;
  }

  /** Excludes every other writer of events until commit. */
  async lock(tx: Transaction): Promise<void> {
    await this.take(tx, 0);
  }

  /** Every event up to this number has committed. */
  async head(sql: Sql = this.db): Promise<number> {
    const [row] = await sql.prepared<{ head: number }>(`SELECT head FROM ${this.db.schema}.event_order`);
    return row?.head ?? 0;
  }
}
