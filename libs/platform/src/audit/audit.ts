import { Clock } from '#core';
import { Database, Filter, type Transaction } from '#database';
import { IsText } from '#validation';
import { Cursors } from '../cursors/cursors.js';
import { type Page, PageQuery } from '../cursors/page.js';
import type { AuditEntry } from './audit.entity.js';
import { Injectable } from '@nestjs/common';
import { IsOptional } from 'class-validator';

/** One decision. Details hold IDs and figures, never users' text, so that a redaction leaves no trace here. */
export interface Decision {
  actor: string;
  action: string;
  target_type: string;
  target_id: string;
  details?: Record<string, unknown>;
  /** Whether an app's public log may list it. */
  is_public?: boolean;
}

export class AuditQuery extends PageQuery {
  @IsOptional() @IsText(100) action?: string;
  @IsOptional() @IsText(200) target_id?: string;
}

@Injectable()
export class Audit {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly cursors: Cursors,
  ) {}

  /** Commits with the change that it describes. */
  async record(tx: Transaction, ...decisions: Decision[]): Promise<void> {
    if (decisions.length === 0) return;
    await tx.prepared(
      `INSERT INTO ${this.db.schema}.audit (at, actor, action, target_type, target_id, details, is_public)
       SELECT $1, actor, action, target_type, target_id, coalesce(details, '{}'), coalesce(is_public, false)
       FROM jsonb_to_recordset($2)
         AS d(actor text, action text, target_type text, target_id text, details jsonb, is_public boolean)`,
      [this.clock.now(), JSON.stringify(decisions)],
    );
  }

  /** Newest first. */
  list<Item>(
    query: AuditQuery,
    audience: 'operator' | 'public',
    shape: (entry: AuditEntry) => Item,
  ): Promise<Page<Item>> {
    return this.cursors.page(query, {
      scope: `audit ${audience}`,
      fetch: (after: [number] | null, limit) => {
        const filter = new Filter(...(audience === 'public' ? ['is_public'] : []))
          .and('id < ?', after?.[0])
          .and('action = ?', query.action)
          .and('target_id = ?', query.target_id);
        return this.db.query<AuditEntry>(
          `SELECT * FROM ${this.db.schema}.audit WHERE ${filter.where} ORDER BY id DESC LIMIT ${filter.bind(limit)}`,
          filter.values,
        );
      },
      position: (entry): [number] => [entry.id],
      shape,
    });
  }
}
