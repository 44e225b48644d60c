import { Sql } from './sql.js';
import type pg from 'pg';
import type { EntityManager } from 'typeorm';

/** Values that the driver cannot refuse, so that only the server, which then aborts, can fail a statement. */
export type Plain = string | number | boolean | null | string[] | number[];

export class Transaction extends Sql {
  /** The error of each statement that was sent, or undefined where it succeeded. */
  private readonly sent: Promise<unknown>[] = [];
  private readonly heldBack: [text: string, values: Plain[]][] = [];
  private opening?: () => void;

  constructor(
    private readonly connection: pg.PoolClient,
    private readonly entities: EntityManager,
    private readonly callbacks: (() => void)[],
  ) {
    super();
  }

  /**
   * A prepared write that nobody waits for, which spares the transaction a round trip. Later statements run after
   * it, and if it fails the transaction does.
   */
  send(text: string, values: Plain[] = []): void {
    this.sent.push(
      this.prepared(text, values).then(
        () => undefined,
        (error: unknown) => error,
      ),
    );
  }

  /**
   * A write that is held back, to travel with COMMIT. The rows that it locks are then held for no round trip,
   * however far away or slow this process is. Until then the transaction cannot read what it wrote.
   */
  last(text: string, values: Plain[]): void {
    this.heldBack.push([text, values]);
  }

  /** What to send before the writes that are held back. */
  beforeLast(opening: () => void): void {
    this.opening = opening;
  }

  sendLast(): void {
    this.opening?.();
    for (const [text, values] of this.heldBack.splice(0)) this.send(text, values);
  }

  /** Why a sent statement failed, if one did. Statements after it can only say that the transaction is aborted. */
  async sendFailure(): Promise<unknown> {
    return (await Promise.all(this.sent)).find(Boolean);
  }

  afterCommit(callback: () => void): void {
    this.callbacks.push(callback);
  }

  commit(): Promise<pg.QueryResult> {
    this.sendLast();
    return this.client().query('COMMIT');
  }

  /** The statements of one turn leave in one packet. A write to the socket costs more than most of them do. */
  protected client(): pg.PoolClient {
    const { stream } = (this.connection as pg.PoolClient & Pick<pg.Client, 'connection'>).connection;
    if (!stream.writableCorked) {
      stream.cork();
      process.nextTick(() => stream.uncork());
    }
    return this.connection;
  }

  protected manager(): EntityManager {
    return this.entities;
  }
}
