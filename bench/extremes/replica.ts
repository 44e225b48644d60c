import { interleave } from '../interleave.js';
import { median } from '../report/statistics.js';
import { startStoa } from '../servers.js';
import { pageLoad, replyLoad } from '../workloads/agora.js';
import { type Extreme, type Finding } from './extreme.js';
import { whole } from '../report/markdown.js';

/** The same 32 connections, on one process and then shared between two. */
export const replica: Extreme = async (context) => {
  const { origin, corpus, progress } = context;
  const second = await startStoa({ DATABASE_URL: context.databaseUrl });
  const findings: Finding[] = [];
  for (const [what, load] of Object.entries({ Pages: pageLoad(corpus), Replies: replyLoad(corpus) })) {
    const sides = [
      { name: 'one', origin, load },
      { name: 'two', origin: [origin, second.origins.agora], load },
    ];
    const rates = (await interleave(sides, context, progress)).map((rounds) =>
      whole(median(rounds.map(({ rate }) => rate))),
    );
    findings.push([`${what} a second on one replica; on two`, rates.join('; ')]);
  }
  await second.stop();
  return findings;
};
