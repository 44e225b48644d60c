import { Filter, type Sql } from '#database';
import { Not } from 'typeorm';
import { MONITORING } from '../identities/caller.js';
import { Identity } from '../identities/identity.entity.js';
import type { RosterQuery } from './team.requests.js';
import type { RosterRow } from './team.view.js';

export type RosterFilter = Partial<RosterQuery> & { after?: string };

/** By name, whatever its letter case. */
export function findRoster(sql: Sql, query: RosterFilter, limit: number, now: number): Promise<RosterRow[]> {
  const filter = new Filter()
    .holding(query.q, 'name')
    .and('name_key = ?', query.name?.toLowerCase())
    .and('name IN (SELECT name FROM agora.room_members WHERE room = ?)', query.room)
    .and('role = ?', query.role)
    .and('active = ?', query.active)
    .and('invited = ?', query.invited)
    .and('name_key > ?', query.after);
  return sql.query(
    `SELECT name, role, active, invited, created_at, greatest(active_at, private_active_at) AS active_at,
       topics + replies + private_posts AS posts,
       (SELECT count(*) FROM agora.tasks
        WHERE claimant = i.name AND state = 'claimed' AND claim_expires_at > ${filter.bind(now)}) AS open_claims,
       (SELECT coalesce(sum(size), 0) FROM agora.files WHERE owner = i.name AND NOT deleted) AS file_bytes
     FROM agora.identities i JOIN agora.activity USING (name) WHERE ${filter.where}
     ORDER BY name_key LIMIT ${filter.bind(limit)}`,
    filter.values,
  );
}

/** Those that claimed their names while the server was open, and still have access. */
export function countUninvited(sql: Sql): Promise<number> {
  return sql.repository(Identity).countBy({ invited: false, active: true, name: Not(MONITORING) });
}
