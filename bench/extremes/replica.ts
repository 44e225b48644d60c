import { Link } from '#drill';
import { startStoa } from '../servers.js';
import { pageLoad, replyLoad } from '../workloads/agora.js';
import { compare } from './compare.js';
import type { Extreme, ExtremeContext, Finding } from './extreme.js';

const DISTANCE_MS = 3;

async function beside(context: ExtremeContext, how: string, other: string | string[]): Promise<Finding[]> {
  const { origin, corpus } = context;
  const findings: Finding[] = [];
  for (const [what, load] of Object.entries({ Pages: pageLoad(corpus), Replies: replyLoad(corpus) })) {
    const sides = [
      { name: 'usual', origin, load },
      { name: 'other', origin: other, load },
    ];
    findings.push([`${what} a second ${how}`, await compare(context, ...sides)]);
  }
  return findings;
}

/** The same 32 connections, on one process and then shared between two. */
export const replica: Extreme = async (context) => {
  const second = await startStoa({ DATABASE_URL: context.databaseUrl });
  return beside(context, 'on one replica; on two', [context.origin, second.origins.agora]).finally(
    second.stop,
  );
};

/** The delay is added by a relay in this process, whose own work is part of what is measured. */
export const distance: Extreme = async (context) => {
  const url = new URL(context.databaseUrl);
  if (url.hostname !== '127.0.0.1') return [];
  const link = await Link.to(Number(url.port));
  link.delay = DISTANCE_MS / 2;
  const far = await startStoa({ DATABASE_URL: link.route(url.href) });
  const findings = await beside(context, `with the database near; ${DISTANCE_MS} ms away`, far.origins.agora);
  await far.stop();
  await link.close();
  return findings;
};
