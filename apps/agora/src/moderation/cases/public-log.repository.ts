import { Filter, type Sql } from '#database';
import type { AuditEntry, AuditQuery } from '#platform';
import { type Audience, OPERATOR } from '../../access/audience.js';
import { readable } from '../../access/readable.js';

/** Newest first. A decision is as readable as its room; one about an identity alone, as that identity is. */
export function findDecisions(
  sql: Sql,
  audience: Audience,
  query: AuditQuery & { name?: string },
  before: number | undefined,
  limit: number,
): Promise<AuditEntry[]> {
  const filter = new Filter('is_public')
    .and('id < ?', before)
    .and('action = ?', query.action)
    .and('target_id = ?', query.target_id)
    .and(
      `target_id IN (SELECT ? UNION ALL SELECT message_id FROM ${readable(OPERATOR, []).messages} m WHERE name = ?)`,
      query.name,
      query.name,
    );
  const from = readable(audience, filter.values);
  return sql.query(
    `SELECT * FROM agora.audit a WHERE ${filter.where} AND CASE
       WHEN details ? 'room' THEN EXISTS (SELECT FROM ${from.rooms} r WHERE room = details->>'room' COLLATE "C")
       ELSE ${from.knows('a.target_id')} END
     ORDER BY id DESC LIMIT ${filter.bind(limit)}`,
    filter.values,
  );
}
