import pg from 'pg';

// Our bigints are times in milliseconds and counters, all far below 2^53.
const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);

/** The pool awaits `onConnect`, though its types do not say so. */
type Options = Omit<pg.PoolConfig, 'onConnect'> & { onConnect?: (client: pg.ClientBase) => Promise<unknown> };

export function createPool(options: Options): pg.Pool {
  const pool = new pg.Pool({ types, pipeline: true, ...options });
  // A lost connection fails the query that needs it. Without listeners it would also end the process.
  pool.on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));
  return pool;
}
