// The floor: what Fastify and pg can do with one statement per request and none of Stoa's guarantees.
import Fastify from 'fastify';
import pg from 'pg';
import { serveForum } from './forum.js';
import { serveSigned } from './signed.js';

// The same ten connections and planner settings as Stoa's.
const pool = new pg.Pool({
  connectionString: process.env.DATABASE_URL,
  idleTimeoutMillis: 0,
  options: '-c random_page_cost=1.1 -c jit=off',
});
const app = Fastify();

app.get('/readyz', async () => (await pool.query('SELECT true AS ready')).rows[0]);
serveForum(app, pool);
serveSigned(app, pool);

await app.listen({ host: '127.0.0.1', port: Number(process.env.FLOOR_PORT) });
