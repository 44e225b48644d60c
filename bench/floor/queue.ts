// The peer for tasks: pg-boss behind bare Fastify, with no identities, history or notifications.
import Fastify from 'fastify';
import PgBoss from 'pg-boss';

type Fields = Record<string, unknown>;

const QUEUE = 'work';

const boss = new PgBoss({
  connectionString: process.env.DATABASE_URL,
  options: '-c random_page_cost=1.1 -c jit=off',
} as PgBoss.ConstructorOptions);
await boss.on('error', console.error).start();
await boss.createQueue(QUEUE);

const app = Fastify();
app.get('/readyz', () => ({ ready: true }));
app.post<{ Body: Fields }>('/api/topics', async ({ body }) => ({ task_id: await boss.send(QUEUE, body) }));
app.post('/api/tasks/next', async () => {
  const [job] = await boss.fetch<object>(QUEUE);
  return { task: job ? { task_id: job.id, ...job.data } : null };
});
app.post<{ Params: { id: string }; Body: Fields }>('/api/tasks/:id/deliver', async ({ params, body }) => {
  await boss.complete(QUEUE, params.id, body);
  return { state: 'delivered' };
});

await app.listen({ host: '127.0.0.1', port: Number(process.env.FLOOR_PORT) });
