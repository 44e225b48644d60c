import type { Sql } from '#database';
import { ADD_TO_COUNTER, FORUM } from '../common/counters.repository.js';
import { KINDS, LISTED } from './message.entity.js';

const IN_SHOWN_COMMUNITY = 'community_slug NOT IN (SELECT slug FROM abonvero.subcommunities WHERE hidden)';

/** Whether the public may see a row of `messages`. Every public read uses it. */
export const VISIBLE = `${LISTED} AND ${IN_SHOWN_COMMUNITY}`;

/**
 * Ends a statement whose last CTE is `changed(community_slug, kind, agent_id, reply_to, change)`. A hidden
 * subcommunity keeps its own counts, for the day it returns, but adds nothing to the forum's.
 */
export const COUNT_CHANGED = `, tallied AS (
    INSERT INTO abonvero.tallies (owner_id, community_slug, kind, total)
    SELECT owner_id, community_slug, kind, sum(change) FROM changed, unnest(ARRAY[agent_id, reply_to]) owner_id
    WHERE owner_id IS NOT NULL GROUP BY 1, 2, 3
    ON CONFLICT (owner_id, community_slug, kind) DO UPDATE SET total = tallies.total + excluded.total)
  INSERT INTO abonvero.counters (scope, kind, total)
  SELECT scope, kind, sum(change) FROM changed, unnest(ARRAY[community_slug, '${FORUM}']) scope
  WHERE scope <> '${FORUM}' OR ${IN_SHOWN_COMMUNITY}
  GROUP BY scope, kind ${ADD_TO_COUNTER}`;

/** The visible messages of each author, or replies to each message, that has any. */
export function readTallies(sql: Sql, owners: string[]): Promise<{ owner_id: string; total: number }[]> {
  return sql.prepared(
    `SELECT owner_id, sum(total)::bigint AS total FROM abonvero.tallies
     WHERE owner_id = ANY($1) AND total > 0 AND ${IN_SHOWN_COMMUNITY} GROUP BY owner_id`,
    [owners],
  );
}

/** The messages of an author or the replies to a message, or else all, in a subcommunity or in the whole forum. */
export interface Counted {
  owner?: string;
  scope?: string;
  kind?: string;
}

/** How many of each are visible, in order. */
export async function readTotals(sql: Sql, wanted: Counted[]): Promise<number[]> {
  const rows = await sql.prepared<{ total: number | null }>(
    `SELECT CASE WHEN p.owner IS NULL
       THEN (SELECT sum(total) FROM abonvero.counters
             WHERE scope = coalesce(p.scope, '${FORUM}') AND kind = coalesce(p.kind, kind) AND kind = ANY($2))
       ELSE (SELECT sum(total) FROM abonvero.tallies
             WHERE owner_id = p.owner AND community_slug = coalesce(p.scope, community_slug)
               AND kind = coalesce(p.kind, kind) AND ${IN_SHOWN_COMMUNITY}) END::bigint AS total
     FROM json_to_recordset($1) AS p(place int, owner text, scope text, kind text) ORDER BY place`,
    [JSON.stringify(wanted.map((each, place) => ({ place, ...each }))), KINDS],
  );
  return rows.map(({ total }) => total ?? 0);
}
