import type { Sql } from '#database';

/** The members of each of these rooms that has any. */
export async function findMembersOf(sql: Sql, rooms: string[]): Promise<Map<string, Set<string>>> {
  const rows = await sql.prepared<{ room: string; names: string[] }>(
    'SELECT room, array_agg(name) AS names FROM agora.room_members WHERE room = ANY($1) GROUP BY room',
    [rooms],
  );
  return new Map(rows.map(({ room, names }) => [room, new Set(names)]));
}
