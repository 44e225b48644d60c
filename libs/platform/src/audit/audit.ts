import { Clock } from '#core';
import { Database, type Transaction } from '#database';
import { IsText } from '#validation';
import { Injectable } from '@nestjs/common';
import { IsOptional } from 'class-validator';
import { Cursors } from '../cursors/cursors.js';
import { type Page, SoughtQuery } from '../cursors/page.js';
import { addEntries, type Decision, findEntries, type NamedEntry } from './audit.repository.js';

export type { Decision };

export class AuditQuery extends SoughtQuery {
  @IsOptional() @IsText(100) action?: string;
  @IsOptional() @IsText(200) target_id?: string;
}

@Injectable()
export class Audit {
  /** SQL for the name that an entry concerns, in an app whose targets are IDs. */
  targetName = 'NULL::text';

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
  list<Item>(query: AuditQuery, shape: (entry: NamedEntry) => Item): Promise<Page<Item>> {
    return this.cursors.page(query, {
      scope: 'audit operator',
      fetch: (after: [number] | null, limit) =>
        findEntries(this.db, query, this.targetName, after?.[0], limit),
      position: (entry): [number] => [entry.id],
      shape,
    });
  }
}
