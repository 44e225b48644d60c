import pg from 'pg';

// Our bigints are times in milliseconds and counters, all far below 2^53.
const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);

export function createPool(options: pg.PoolConfig): pg.Pool {
  const pool = new pg.Pool({ types, pipeline: true, ...options });
  // A lost connection fails the query that needs it. Without listeners it would also end the process.
  pool.on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));
  return pool;
}
