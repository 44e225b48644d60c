import { startPostgres } from '#drill';
import { newToken } from '#platform';
import { onCleanup } from '../cleanup.js';
import { cycle, seeded } from '../corpus/random.js';
import { abonveroTroupe } from './abonvero.js';
import { agoraTroupe } from './agora.js';
import { Clients } from './clients.js';
import { Drain } from './drain.js';
import { FAULTS, schedule } from './faults.js';
import { Instance } from './instance.js';
import { BREACHES, type Verdict } from './ledger.js';
import { mouseionTroupe } from './mouseion.js';
import type { Troupe } from './troupe.js';
import { webhookTroupe } from './webhooks.js';
import { vaultTroupe } from './vault.js';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';

export interface ChaosOptions {
  writes: number;
  writers: number;
  faults: number;
  tasks: number;
  seed: number;
  minutes: number;
  plant?: boolean;
}

/** Keeps every writer busy until `stop`, which resolves when the last write has been acknowledged. */
function startWriting(troupes: Troupe[]): { acknowledged(): number; stop(): Promise<unknown> } {
  let acknowledged = 0;
  let stopping = false;
  const loops = troupes.flatMap(({ writers }) => {
    let serial = 0;
    return writers.map(async (write) => {
      for (; !stopping; acknowledged++) await write(++serial);
    });
  });
  return {
    acknowledged: () => acknowledged,
    stop() {
      stopping = true;
      return Promise.all(loops);
    },
  };
}

async function verify(troupes: Pick<Troupe, 'verify'>[], databaseUrl: string): Promise<string[]> {
  const database = new pg.Client(databaseUrl);
  await database.connect();
  const verdicts: Verdict[] = [];
  for (const troupe of troupes) verdicts.push(...(await troupe.verify(database)));
  await database.end();
  for (const { subject, checked, faults } of verdicts) {
    console.log(
      faults.length === 0 ? `ok      ${subject}: ${checked}` : `FAILED  ${subject}: ${faults.join('; ')}`,
    );
  }
  return verdicts.flatMap(({ faults }) => faults);
}

async function plantAll(troupes: Troupe[], databaseUrl: string): Promise<void> {
  const database = new pg.Client(databaseUrl);
  await database.connect();
  for (const troupe of troupes) await troupe.plant?.(database);
  await database.end();
}

function caughtAll(faults: string[]): boolean {
  const missed = Object.values(BREACHES).filter(
    (kind) => !faults.some((fault) => fault.includes(` ${kind},`)),
  );
  console.log(
    missed.length === 0
      ? 'The checks found all four planted faults.'
      : `The checks MISSED: ${missed.join(', ')}.`,
  );
  return missed.length === 0;
}

export async function runChaos({
  writes,
  writers,
  faults,
  tasks,
  seed,
  plant,
}: ChaosOptions): Promise<boolean> {
  const postgres = await startPostgres({ fsync: true });
  onCleanup(() => postgres.remove());
  const adminToken = newToken();
  const instances = [
    await Instance.create(postgres.url, adminToken),
    await Instance.create(postgres.url, adminToken),
  ];
  await Promise.all(instances.map((instance) => instance.start()));

  const clients = new Clients(instances);
  const written = new AbortController();
  const stage = { clients, adminToken, crowd: writers, written: written.signal };
  // The hook comes first, so that it is owed every event.
  const troupes = [
    await webhookTroupe(stage),
    ...(await Promise.all(
      [agoraTroupe, vaultTroupe, mouseionTroupe, abonveroTroupe].map((cast) => cast(stage)),
    )),
  ];
  const reading = Promise.all(troupes.map((troupe) => troupe.follow()));
  const writing = startWriting(troupes);

  // Each fault waits for its share of new writes, so that it always strikes a system under load.
  async function writeShare(): Promise<void> {
    const goal = writing.acknowledged() + Math.ceil(writes / (faults + 1));
    while (writing.acknowledged() < goal) await sleep(10);
  }
  const random = seeded(seed);
  for (const [index, [name, fault]] of schedule(faults, random).entries()) {
    await writeShare();
    console.error(`Fault ${index + 1} of ${faults}, after ${writing.acknowledged()} writes: ${name}`);
    await fault(cycle(instances, Math.floor(random() * instances.length)), postgres);
    await Promise.all(instances.map((instance) => instance.ready()));
  }
  if (plant) await plantAll(troupes, postgres.url);
  await writeShare();
  await writing.stop();
  written.abort();
  await reading;

  console.log(
    `Seed ${seed}: ${writing.acknowledged()} acknowledged writes, ${faults} faults, ${clients.retries} retries.`,
  );
  const found = await verify(troupes, postgres.url);
  if (plant) return caughtAll(found);

  const drain = new Drain(clients, adminToken, seeded(seed), tasks);
  const draining = drain.run();
  for (const [index, [name, fault]] of schedule(Object.keys(FAULTS).length, random).entries()) {
    while (drain.accepted < (tasks * (index + 1)) / 10) await sleep(10);
    console.error(`Fault after ${drain.accepted} of ${tasks} tasks: ${name}`);
    await fault(cycle(instances, Math.floor(random() * instances.length)), postgres);
    await Promise.all(instances.map((instance) => instance.ready()));
  }
  await draining;
  return [...found, ...(await verify([drain], postgres.url))].length === 0;
}
