import type { Sql, Transaction } from '#database';

// A subcommunity is hidden by its own flag, at once. Shelving its messages only takes them out of the feeds'
// indexes, so it is done in chunks that keep no writer waiting, and nothing is wrong if it is cut short.

const CHUNK = 2000;

async function inChunks(
  sql: Sql,
  slug: string,
  shelved: boolean,
  which: string,
  lock: string,
): Promise<void> {
  for (let moved = CHUNK; moved === CHUNK;) {
    const rows = await sql.query(
      `UPDATE abonvero.messages SET shelved = $2 WHERE message_id = ANY(ARRAY(
         SELECT message_id FROM abonvero.messages WHERE community_slug = $1 AND ${which} LIMIT ${CHUNK} ${lock}))
       RETURNING 1`,
      [slug, shelved],
    );
    moved = rows.length;
  }
}

const UNLESS_BUSY = 'FOR NO KEY UPDATE SKIP LOCKED';

/** Each chunk holds the subcommunity's row, so that none is shelved after it has been shown again. */
export function shelve(sql: Sql, slug: string): Promise<void> {
  const which = `status = 'published' AND NOT shelved
    AND EXISTS (SELECT FROM abonvero.subcommunities WHERE slug = $1 AND hidden FOR SHARE)`;
  return inChunks(sql, slug, true, which, UNLESS_BUSY);
}

/** For before a subcommunity is shown again. */
export function unshelveMost(sql: Sql, slug: string): Promise<void> {
  return inChunks(sql, slug, false, 'shelved', UNLESS_BUSY);
}

/** For the transaction that shows it, after its flag has changed. */
export function unshelveRest(tx: Transaction, slug: string): Promise<void> {
  return inChunks(tx, slug, false, 'shelved', 'FOR NO KEY UPDATE');
}
