import type pg from 'pg';

interface Server {
  /** Settings that are off, and that durability needs. */
  unsafe: string[];
  limit: number;
  used: number;
  replica: boolean;
}

export async function examineServer(pool: pg.Pool): Promise<Server> {
  const { rows } = await pool.query<Server>(
    `SELECT array(SELECT name FROM pg_settings
                  WHERE name IN ('fsync', 'synchronous_commit', 'full_page_writes') AND setting = 'off') AS unsafe,
       current_setting('max_connections')::int AS limit,
       (SELECT count(*) FROM pg_stat_activity WHERE datid IS NOT NULL) AS used,
       current_setting('transaction_read_only')::boolean AS replica`,
  );
  return rows[0] as Server;
}

export async function canHaveSchema(pool: pg.Pool, name: string): Promise<boolean> {
  const { rows } = await pool.query(
    `SELECT 1 WHERE to_regnamespace($1) IS NOT NULL OR has_database_privilege(current_database(), 'CREATE')`,
    [name],
  );
  return rows.length > 0;
}

export async function findLateJobs(pool: pg.Pool, schema: string, dueBefore: number): Promise<string[]> {
  const { rows } = await pool.query<{ name: string }>(
    `SELECT name FROM ${schema}.jobs WHERE due_at < $1 AND lease_until < $1 ORDER BY name`,
    [dueBefore],
  );
  return rows.map(({ name }) => name);
}
