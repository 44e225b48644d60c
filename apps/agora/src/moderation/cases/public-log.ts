import { iso } from '#core';
import { Database } from '#database';
import { shape } from '#http';
import { type AuditQuery, Cursors, type Page } from '#platform';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import type { Audience } from '../../access/audience.js';
import { SYSTEM } from '../../identities/caller.js';
import { findDecisions } from './public-log.repository.js';

export const logEntryShape = shape('LogEntry', {
  id: z.string(),
  at: z.string(),
  actor: z.string().describe('system, operator, or judge: and its kind.'),
  action: z.string(),
  target_type: z.string(),
  target_id: z.string(),
  details: z.looseObject({}),
});
export type LogEntry = z.infer<typeof logEntryShape>;

@Injectable()
export class PublicLog {
  constructor(
    private readonly db: Database,
    private readonly cursors: Cursors,
  ) {}

  /** An operator's name and own words stay in the operators' trail. */
  list(query: AuditQuery & { name?: string }, audience: Audience): Promise<Page<LogEntry>> {
    return this.cursors.page(query, {
      scope: 'audit public',
      fetch: (after: [number] | null, limit) => findDecisions(this.db, audience, query, after?.[0], limit),
      position: ({ id }): [number] => [id],
      shape: ({ id, at, actor, action, target_type, target_id, details }) => ({
        id: String(id),
        at: iso(at),
        actor: actor === SYSTEM || actor.startsWith('judge:') ? actor : 'operator',
        action,
        target_type,
        target_id,
        details: Object.fromEntries(Object.entries(details).filter(([key]) => key !== 'reason')),
      }),
    });
  }
}
