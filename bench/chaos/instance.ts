import { APP_NAMES, type AppName, packagePath } from '#config';
import { exchange, freePort, Link } from '#drill';
import { onCleanup } from '../cleanup.js';
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

const READY_MS = 90_000;

/** One `stoa up`, with a link that can fail in front of each app and another to its database. */
export class Instance {
  private child?: ChildProcess;
  private readonly doomed = new WeakSet<ChildProcess>();

  private constructor(
    private readonly env: NodeJS.ProcessEnv,
    readonly databaseLink: Link,
    readonly links: Record<AppName, Link>,
  ) {}

  static async create(databaseUrl: string, adminToken: string): Promise<Instance> {
    const databaseLink = await Link.to(Number(new URL(databaseUrl).port));
    const env: NodeJS.ProcessEnv = {
      DATABASE_URL: databaseLink.route(databaseUrl),
      MOUSEION_ORIGIN: 'https://mouseion.localhost',
      AGORA_ACCESS: 'invite',
      AGORA_JUDGE: 'off',
      STOA_ADMIN_TOKENS: `chaos:${adminToken}`,
      STOA_RATE_LIMIT_SCALE: '1000000',
      STOA_LOG_LEVEL: 'error',
      AGORA_WEBHOOKS: 'on',
      AGORA_WEBHOOK_ALLOW: '127.0.0.1',
    };
    const links = {} as Record<AppName, Link>;
    const ports = await Promise.all(APP_NAMES.map(freePort));
    for (const [index, app] of APP_NAMES.entries()) {
      env[`${app.toUpperCase()}_PORT`] = String(ports[index]);
      links[app] = await Link.to(ports[index] as number);
    }
    const instance = new Instance(env, databaseLink, links);
    onCleanup(() => instance.kill());
    process.once('exit', () => instance.child?.kill('SIGKILL'));
    return instance;
  }

  origin(app: AppName): string {
    return `http://127.0.0.1:${this.links[app].port}`;
  }

  async start(): Promise<void> {
    const child = (this.child = spawn(process.execPath, [packagePath('bin/stoa.js'), 'up'], {
      env: this.env,
      stdio: ['ignore', 'ignore', 'pipe'],
    }));
    child.stderr
      .setEncoding('utf8')
      .on('data', (text: string) => process.stderr.write(text.replace(/^Starting.*\n/, '')));
    // No fault but `kill` may end the process.
    child.once(
      'exit',
      (status) =>
        this.doomed.has(child) || void Promise.reject(new Error(`An instance exited with ${status}.`)),
    );
    await this.ready();
  }

  async ready(): Promise<void> {
    const signal = AbortSignal.timeout(READY_MS);
    for (const app of APP_NAMES) {
      while ((await exchange(this.origin(app), { path: '/readyz' }).catch(() => null))?.status !== 200) {
        if (signal.aborted) throw new Error(`${app} was not ready after ${READY_MS / 1000} s.`);
        await sleep(100);
      }
    }
  }

  async freeze(milliseconds: number): Promise<void> {
    this.child?.kill('SIGSTOP');
    await sleep(milliseconds);
    this.child?.kill('SIGCONT');
  }

  async kill(): Promise<void> {
    if (this.child) this.doomed.add(this.child);
    if (this.child?.kill('SIGKILL')) await once(this.child, 'exit');
  }
}
