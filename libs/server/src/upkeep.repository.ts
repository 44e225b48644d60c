import type { Database } from '#database';

export async function countMigrations(db: Database): Promise<number> {
  return (await db.query(`SELECT 1 FROM ${db.schema}.migrations`)).length;
}

export async function vacuum(db: Database): Promise<void> {
  const tables = await db.query<{ name: string }>(
    `SELECT format('%I.%I', schemaname, tablename) AS name FROM pg_tables WHERE schemaname = $1`,
    [db.schema],
  );
  // One table at a time, since a statement blocks the whole process.
  for (const { name } of tables) await db.query(`VACUUM (ANALYZE) ${name}`);
}
