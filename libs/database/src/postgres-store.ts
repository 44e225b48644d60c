import { cannotConnect } from './connection-advice.js';
import { driverUrl } from './connection-url.js';
import { createPool } from './pool.js';
import type { Store } from './store.js';
import { tuneSession } from './session.repository.js';
import { WriteCheck } from './write-check.repository.js';
import pg from 'pg';

const RECONNECT_MS = 1000;

function listen(
  options: pg.ClientConfig,
  channel: string,
  callback: (payload: string | null) => void,
): () => void {
  let client: pg.Client;
  let retry: NodeJS.Timeout | undefined;
  let stopped = false;

  function connect(): void {
    const current = (client = new pg.Client(options));
    let lost = false;
    const reconnect = (): void => {
      if (lost || stopped) return;
      lost = true;
      current.end().catch(() => {});
      retry = setTimeout(connect, RECONNECT_MS);
    };
    current.on('error', reconnect).on('end', reconnect);
    current.on('notification', ({ payload }) => callback(payload ?? null));
    current
      .connect()
      .then(() => current.query(`LISTEN ${pg.escapeIdentifier(channel)}`))
      .then(() => callback(null), reconnect);
  }

  connect();
  return () => {
    stopped = true;
    clearTimeout(retry);
    client.end().catch(() => {});
  };
}

export async function openPostgres(url: string, poolSize: number): Promise<Store> {
  const options = {
    connectionString: driverUrl(url),
    application_name: 'stoa',
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    connectionTimeoutMillis: 3000,
  };
  const pool = createPool({
    ...options,
    max: poolSize,
    idleTimeoutMillis: 60_000,
    // The server gives up first; the client's own limit is for a server that hangs.
    query_timeout: 4500,
    onConnect: tuneSession,
  });
  // TypeORM hands back a connection whose query timed out, and the next borrower would queue behind that query.
  pool.on('release', (_error, client) => {
    if ('readyForQuery' in client && !client.readyForQuery) client.end().catch(() => {});
  });
  const patientPool = createPool({
    ...options,
    connectionTimeoutMillis: 30_000,
    max: 3,
    idleTimeoutMillis: 1000,
  });
  const writeCheck = new WriteCheck(pool);
  const close = async (): Promise<void> => void (await Promise.all([pool.end(), patientPool.end()]));

  try {
    const { host, port, database } = new pg.Client(options);
    await pool.query('SELECT 1');
    return {
      kind: 'postgres',
      description: `PostgreSQL at ${host}:${port}/${database}`,
      pool,
      patientPool,
      writeCheck,
      listen: (channel, callback) => listen({ ...options, query_timeout: 4500 }, channel, callback),
      holding: (work) => work(),
      assertFree: () => {},
      close,
    };
  } catch (error) {
    await close();
    throw cannotConnect(error);
  }
}
