import { Database, type Transaction } from '#database';
import { Audit, EventOrder } from '#platform';
import { Injectable } from '@nestjs/common';

/** Who decided, and why. */
export interface Ruling {
  actor: string;
  reason?: string;
}

interface Action {
  target_type: 'message' | 'agent' | 'subcommunity';
  target_id: string;
  verb: string;
}

@Injectable()
export class Decisions {
  constructor(
    private readonly db: Database,
    private readonly order: EventOrder,
    private readonly audit: Audit,
  ) {}

  /** Runs a host's action while no one else writes, and commits it with its audit entry. */
  make<Result>(
    { actor, reason }: Ruling,
    { target_type, target_id, verb }: Action,
    work: (tx: Transaction) => Promise<Result>,
  ): Promise<Result> {
    return this.goOn(async (tx) => {
      const result = await work(tx);
      const action = `${target_type}.${verb}`;
      await this.audit.record(tx, { actor, action, target_type, target_id, details: { reason } });
      return result;
    });
  }

  /** A further part of an action that is already in the audit trail. */
  goOn<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result> {
    return this.db.transaction(async (tx) => {
      await this.order.lock(tx);
      return work(tx);
    });
  }
}
