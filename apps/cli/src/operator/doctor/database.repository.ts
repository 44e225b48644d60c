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

/** The version that is installed, or else the one that could be. */
export async function findPgvector(pool: pg.Pool): Promise<string | undefined> {
  const text = `SELECT coalesce(installed_version, default_version) AS version FROM pg_available_extensions WHERE name = 'vector'`;
  return (await pool.query<{ version: string }>(text)).rows[0]?.version;
}

export async function isPrivate(pool: pg.Pool): Promise<boolean> {
  const { rows } = await pool.query<{ made: boolean }>(
    `SELECT to_regclass('agora.house') IS NOT NULL AS made`,
  );
  return (
    Boolean(rows[0]?.made) &&
    (await pool.query(`SELECT FROM agora.house WHERE mode = 'private'`)).rowCount === 1
  );
}
