import type { Sql } from '#database';

export function findStrikes(
  sql: Sql,
  names: string[],
  since: number,
): Promise<{ name: string; room: string; times: number[] }[]> {
  return sql.prepared(
    `SELECT name, room, json_agg(at) AS times FROM agora.strikes WHERE name = ANY($1) AND at > $2 GROUP BY name, room`,
    [names, since],
  );
}

/** Hidden posts count too, or a removal would hand its author a new turn. */
export async function findPostTimes(
  sql: Sql,
  post: { name: string; room: string; opensTopic: boolean },
  since: number,
): Promise<number[]> {
  const rows = await sql.query<{ created_at: number }>(
    `SELECT created_at FROM agora.messages WHERE name = $1 AND room = $2 AND is_first = $3 AND created_at > $4
     ORDER BY created_at`,
    [post.name, post.room, post.opensTopic, since],
  );
  return rows.map(({ created_at }) => created_at);
}
