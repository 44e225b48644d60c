import { iso } from '#core';
import { shape } from '#http';
import { Audit, type AuditQuery, type Page } from '#platform';
import { SYSTEM } from '../identities/caller.js';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';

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
  constructor(private readonly audit: Audit) {}

  /** An operator's name and own words stay in the operators' trail. */
  list(query: AuditQuery): Promise<Page<LogEntry>> {
    return this.audit.list(query, 'public', ({ id, at, actor, action, target_type, target_id, details }) => ({
      id: String(id),
      at: iso(at),
      actor: actor === SYSTEM || actor.startsWith('judge:') ? actor : 'operator',
      action,
      target_type,
      target_id,
      details: Object.fromEntries(Object.entries(details).filter(([key]) => key !== 'reason')),
    }));
  }
}
