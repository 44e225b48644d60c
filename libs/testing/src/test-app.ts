import { readSettings } from '#config';
import { Database, openStore, type Store } from '#database';
import { JOB_TICK, Jobs } from '#platform';
import { ApiDocument, type AppDefinition, type RunningServer, startServer } from '#server';
import { Contract } from './contract.js';
import { TestClock } from './test-clock.js';
import { createTestDatabase, type TestDatabase } from './test-database.js';
import { SchedulerRegistry } from '@nestjs/schedule';
import supertest from 'supertest';

export const ADMIN_TOKEN = 'test-admin-token-0123456789';

export const TEST_ENV = {
  AGORA_PORT: '0',
  MOUSEION_PORT: '0',
  ABONVERO_PORT: '0',
  STOA_ADMIN_TOKENS: `tester:${ADMIN_TOKEN}`,
  STOA_TRUST_PROXY: '127.0.0.1',
  STOA_LOG_LEVEL: 'error',
};

export type Method = 'get' | 'post' | 'put' | 'delete';

let addresses = 0;

export function freshAddress(): string {
  addresses++;
  return `10.${(addresses >> 16) & 255}.${(addresses >> 8) & 255}.${addresses & 255}`;
}

/** One app on a real socket and a migrated database, with a clock that the test moves. */
export class TestApp {
  server!: RunningServer;
  store!: Store;
  private contract!: Contract;
  private database?: TestDatabase;
  private readonly replicas: TestApp[] = [];

  constructor(
    private readonly definition: AppDefinition,
    readonly env: Record<string, string> = {},
    readonly clock = new TestClock(),
  ) {}

  get url(): string {
    return this.server.url;
  }

  /** For arranging what HTTP cannot, and for checking what was stored. */
  get db(): Database {
    return this.server.nest.get(Database);
  }

  /** Makes its own database, unless `env` names one. */
  async start(): Promise<this> {
    if (!this.env.STOA_DATA_DIR) {
      this.database = await createTestDatabase();
      Object.assign(this.env, this.database.env);
    }
    this.store = await openStore(readSettings({ ...TEST_ENV, ...this.env }));
    await this.listen();
    return this;
  }

  /** A new server on the same data, with any settings changed. */
  async restart(env: Record<string, string> = {}): Promise<void> {
    await this.server.close();
    Object.assign(this.env, env);
    await this.listen();
  }

  /** A second instance with its own pool, on the same PostgreSQL database and clock. It closes with this one. */
  async replica(): Promise<TestApp> {
    const replica = await new TestApp(this.definition, { ...this.env }, this.clock).start();
    this.replicas.push(replica);
    return replica;
  }

  async close(): Promise<void> {
    await Promise.all(this.replicas.map((replica) => replica.close()));
    await this.server?.close();
    await this.store?.close();
    await this.database?.remove();
  }

  /** One tick of the scheduler, which in tests never ticks by itself. */
  runDueJobs(): Promise<void> {
    return this.server.nest.get(Jobs).runDue();
  }

  /** Comes from a new address unless X-Forwarded-For is set again. The reply is checked against OpenAPI. */
  request(method: Method, url: string): supertest.Test {
    const spellings = [url, this.definition.rewriteUrl?.(url) ?? url];
    const agent = supertest(this.url);
    return agent[method](url)
      .set('X-Forwarded-For', freshAddress())
      .expect((reply) => this.contract.check(method, spellings, reply));
  }

  get(url: string): supertest.Test {
    return this.request('get', url);
  }

  post(url: string, body?: object): supertest.Test {
    return this.request('post', url).send(body);
  }

  put(url: string, body?: object): supertest.Test {
    return this.request('put', url).send(body);
  }

  admin(method: Method, url: string, body?: object): supertest.Test {
    return this.request(method, url).set('Authorization', `Bearer ${ADMIN_TOKEN}`).send(body);
  }

  /** Every row of the app's schema as text, by table. */
  async dump(): Promise<Record<string, string[]>> {
    const tables = await this.db.query<{ tablename: string }>(
      'SELECT tablename FROM pg_tables WHERE schemaname = $1 ORDER BY 1',
      [this.db.schema],
    );
    const dump: Record<string, string[]> = {};
    for (const { tablename } of tables) {
      const rows = await this.db.query<{ row: string }>(
        `SELECT t::text AS row FROM ${this.db.schema}.${tablename} t`,
      );
      dump[tablename] = rows.map(({ row }) => row).sort();
    }
    return dump;
  }

  private async listen(): Promise<void> {
    const settings = readSettings({ ...TEST_ENV, ...this.env });
    this.server = await startServer(this.definition, { settings, clock: this.clock, store: this.store });
    this.server.nest.get(SchedulerRegistry).deleteInterval(JOB_TICK);
    this.contract = new Contract(this.server.nest.get(ApiDocument).get());
  }
}

/** An app that starts before the enclosing file's or block's tests and closes after them. */
export function useApp(definition: AppDefinition, env: Record<string, string> = {}): TestApp {
  const app = new TestApp(definition, { ...env });
  beforeAll(() => app.start());
  afterAll(() => app.close());
  return app;
}
