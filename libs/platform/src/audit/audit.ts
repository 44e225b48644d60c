import { Clock } from '#core';
import { Database, type Transaction } from '#database';
import { IsText } from '#validation';
import { Cursors } from '../cursors/cursors.js';
import { type Page, PageQuery } from '../cursors/page.js';
import type { AuditEntry } from './audit.entity.js';
import { addEntries, type Decision, findEntries } from './audit.repository.js';
import { Injectable } from '@nestjs/common';
import { IsOptional } from 'class-validator';

export type { Decision };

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
    if (decisions.length > 0) await addEntries(tx, this.db.schema, this.clock.now(), decisions);
  }

  /** Newest first. */
  list<Item>(
    query: AuditQuery,
    audience: 'operator' | 'public',
    shape: (entry: AuditEntry) => Item,
  ): Promise<Page<Item>> {
    return this.cursors.page(query, {
      scope: `audit ${audience}`,
      fetch: (after: [number] | null, limit) =>
        findEntries(this.db, { ...query, onlyPublic: audience === 'public' }, after?.[0], limit),
      position: (entry): [number] => [entry.id],
      shape,
    });
  }
}
