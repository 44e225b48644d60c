import type { Link, LocalPostgres } from '#drill';
import { PATIENCE_MS } from './clients.js';
import type { Instance } from './instance.js';
import { setTimeout as sleep } from 'node:timers/promises';

/** Breaks something and mends it. */
type Fault = (victim: Instance, postgres: LocalPostgres) => Promise<void> | void;

/** Requests still arrive and take effect, but nobody hears so. */
async function loseReplies(links: Link[]): Promise<void> {
  const before = links.map(({ lost }) => lost);
  for (const link of links) link.mode = 'one-way';
  await sleep(300);
  while (links.every(({ lost }, index) => lost === before[index])) await sleep(50);
  for (const link of links) {
    link.mode = 'open';
    link.cut();
  }
}

let freezes = 0;

export const FAULTS: Record<string, Fault> = {
  async 'kill -9 of an instance'(victim) {
    await victim.kill();
    await victim.start();
  },
  async 'immediate stop of PostgreSQL'(_victim, postgres) {
    await postgres.stop('immediate');
    await postgres.start();
  },
  // Every other freeze outlasts the ten seconds after which PostgreSQL ends its transactions.
  'an instance frozen': (victim) => victim.freeze(freezes++ % 2 === 0 ? 11_000 : PATIENCE_MS + 1000),
  'PostgreSQL paused': (_victim, postgres) => postgres.pause(PATIENCE_MS),
  'client connections cut': (victim) => Object.values(victim.links).forEach((link) => link.cut()),
  'database connections cut': (victim) => victim.databaseLink.cut(),
  'responses to clients dropped': (victim) => loseReplies(Object.values(victim.links)),
  'responses from the database dropped': (victim) => loseReplies([victim.databaseLink]),
};

/** Every kind comes once, in a shuffled order, before any comes again. */
export function schedule(count: number, random: () => number): [string, Fault][] {
  const plan: [string, Fault][] = [];
  while (plan.length < count) {
    const left = Object.entries(FAULTS);
    while (left.length > 0) plan.push(...left.splice(Math.floor(random() * left.length), 1));
  }
  return plan.slice(0, count);
}
