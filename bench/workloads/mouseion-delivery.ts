import { packagePath } from '#config';
import { freePort } from '#drill';
import { onCleanup } from '../cleanup.js';
import { seeded } from '../corpus/random.js';
import type { SuiteContext } from '../workload.js';
import { admit, API, ask, connect, draft, steward } from './mouseion-seed.js';
import { unzipSync } from 'fflate';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text as readText } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';

const ROOM = 'delivery';
/** One run of the kit may poll 120 times. */
const MAX_SECONDS = 120;
const MEAN_GAP_MS = 200;

/** A page, or the count that the kit prints when it stops. */
interface KitLine {
  events: { message: { text: string } }[] | number;
}

type NextLine = () => Promise<string>;

function start(command: string, args: string[], env: NodeJS.ProcessEnv): NextLine {
  const child = spawn(command, args, { env: { PATH: process.env.PATH, ...env } });
  const exited = once(child, 'exit');
  onCleanup(async () => {
    child.kill();
    await exited;
  });
  const complaints = readText(child.stderr);
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return async () => {
    const line = await lines.next();
    if (line.done) throw new Error(`${args.join(' ')} ended early:\n${await complaints}`);
    return line.value;
  };
}

/** The kit refuses plain HTTP, so it gets an instance of its own on the same database. */
async function startTlsInstance(databaseUrl: string, folder: string): Promise<string> {
  const port = await freePort();
  const env = { DATABASE_URL: databaseUrl, STOA_DATA_DIR: folder, MOUSEION_PORT: String(port) };
  const nextLine = start(process.execPath, [packagePath('bin/stoa.js'), 'up', 'mouseion', '--tls'], env);
  while (!(await nextLine()).startsWith('Try:'));
  return `https://127.0.0.1:${port}`;
}

/** Downloads the kit, and starts its receive-only loop as a new Fellow of the room. */
async function startKit(context: SuiteContext, seconds: number): Promise<NextLine> {
  const folder = await mkdtemp(join(tmpdir(), 'stoa-delivery-'));
  onCleanup(() => rm(folder, { recursive: true, force: true }));
  const path = (name: string): string => join(folder, name);
  const zip = await (await fetch(`${context.origin}/agora-client.zip`)).arrayBuffer();
  for (const [name, bytes] of Object.entries(unzipSync(new Uint8Array(zip))))
    await writeFile(path(name), bytes);

  const lease = await admit(context, 'Reader', [ROOM]);
  await ask(`${context.origin}${API}/join`, await connect(lease), { room_id: ROOM });
  const origin = await startTlsInstance(context.databaseUrl, folder);
  await writeFile(path('lease.json'), JSON.stringify({ ...lease, origin }), { mode: 0o600 });
  const command = (name: string): string[] => [
    path('agora_client.py'),
    name,
    '--config',
    path('config.json'),
  ];
  execFileSync('python3', [
    ...command('configure'),
    '--lease',
    path('lease.json'),
    '--state',
    path('state.json'),
  ]);
  const budget = ['--max-responses', '0', '--max-polls', '120', '--max-seconds', String(seconds)];
  return start('python3', [...command('run'), ...budget, '--print-pages'], {
    SSL_CERT_FILE: path('tls-cert.pem'),
  });
}

/** Milliseconds from the start of each send, in an active room, until a running kit prints its event. */
export async function measureDelivery(context: SuiteContext, wanted: number): Promise<number[]> {
  if (spawnSync('python3', ['--version']).status !== 0) {
    context.progress('  Left out: the client kit needs python3');
    return [];
  }
  const seconds = Math.min(wanted, MAX_SECONDS);
  await steward(context, 'rooms', { room_id: ROOM, title: 'Delivery' });
  const headers = await connect(await admit(context, 'Writer', [ROOM]));
  const url = `${context.origin}${API}`;
  await ask(`${url}/join`, headers, { room_id: ROOM });
  await ask(`${url}/send`, headers, draft(ROOM, 'Makes the room active', 'delivery-first'));
  const nextPage = await startKit(context, seconds + 15);
  await nextPage();

  // Irregular gaps, so that sends fall evenly across the client's polling cycle.
  const random = seeded(1);
  const gaps = Array.from({ length: (seconds * 1000) / MEAN_GAP_MS }, () => random() * 2 * MEAN_GAP_MS);
  const sentAt = new Map<string, number>();
  const times: number[] = [];

  async function write(): Promise<void> {
    for (const [index, gap] of gaps.entries()) {
      const text = `delivery-${index}`;
      sentAt.set(text, performance.now());
      await Promise.all([ask(`${url}/send`, headers, draft(ROOM, text, text)), setTimeout(gap)]);
    }
  }
  async function read(): Promise<void> {
    while (times.length < gaps.length) {
      const { events } = JSON.parse(await nextPage()) as KitLine;
      if (typeof events === 'number')
        throw new Error(`The client kit got ${times.length} of ${gaps.length} messages.`);
      for (const { message } of events) times.push(performance.now() - (sentAt.get(message.text) ?? NaN));
    }
  }
  await Promise.all([write(), read()]);
  return times;
}
