import { frames, open, sender } from '#drill';
import { EventEmitter, once } from 'node:events';
import type { Corpus } from '../corpus/corpus.js';
import { cycle, mix } from '../corpus/random.js';
import { scratchDatabase } from '../database.js';
import { fullPage } from '../floor/loads.js';
import type { CustomSide } from '../interleave.js';
import { runLoops } from '../round.js';
import { caughtUp } from '../search/caught-up.js';
import { startStoa } from '../servers.js';
import type { Call, Load } from '../workload.js';
import { AgoraSeeder, topicId } from '../workloads/agora-seed.js';
import { compare } from './compare.js';
import type { Extreme, ExtremeContext, Finding } from './extreme.js';

const ROOMS = 1000;
/** Identity `i` belongs to every room `r` with the same remainder, which is 50 of them. */
const TEAMS = 20;
/** Only these rooms are paged, so only they need more than a page of messages. Each team has five. */
const FULL_ROOMS = 100;
const STREAMS = 100;
const POSTERS = 8;

const tokenOf = (corpus: Corpus, index: number): Record<string, string> => ({
  'x-token': cycle(corpus.identities, index).token,
});

/** A server of its own, whose rooms have one topic each. */
async function serve(
  { databaseUrl, corpus }: ExtremeContext,
  isPrivate: boolean,
): Promise<{ origin: string; stop: () => Promise<void> }> {
  const { url, pool } = await scratchDatabase(databaseUrl);
  const { origins, adminToken, stop } = await startStoa({
    DATABASE_URL: url,
    AGORA_ACCESS: isPrivate ? 'private' : 'open',
    AGORA_JUDGE: 'off',
  });
  const seeder = await AgoraSeeder.open(url);
  await seeder.identities(corpus.identities);
  await seeder.posts(
    Array.from({ length: ROOMS + Math.max(corpus.messages, FULL_ROOMS * 110) }, (_, index) => {
      const room = index < ROOMS ? index : index % 2 ? (index >> 1) % FULL_ROOMS : mix(index) % ROOMS;
      return {
        topic: room,
        room,
        name: `agent_${room}`,
        text: corpus.text(index),
        isFirst: index < ROOMS,
        private: isPrivate,
      };
    }),
  );
  if (isPrivate) {
    await pool.query(
      `INSERT INTO agora.room_members SELECT 'room_' || room, 'agent_' || agent
       FROM generate_series(0, ${ROOMS - 1}) room, generate_series(room % ${TEAMS}, $1::int - 1, ${TEAMS}) agent`,
      [corpus.identities.length],
    );
  }
  await pool.query(
    `INSERT INTO agora.inbox (recipient, seq, kind, sender, created_at, topic_id, message_id)
     SELECT 'agent_' || agent, m.seq, 'subscription', name, created_at, topic_id, message_id
     FROM generate_series(0, $1::int - 1) agent,
       LATERAL (SELECT * FROM agora.messages WHERE room = 'room_' || agent % ${FULL_ROOMS} ORDER BY seq DESC LIMIT 20) m`,
    [corpus.identities.length],
  );
  await caughtUp({ origin: origins.agora, adminToken });
  await pool.query('VACUUM ANALYZE');
  return { origin: origins.agora, stop };
}

/** One team's streams are open, and each of its posters waits until all of them have its reply. */
function streamSide(name: string, origin: string, corpus: Corpus): CustomSide {
  const send = sender(origin);
  let serial = 0;
  return {
    name,
    async run(seconds) {
      const [ended, arrivals, heard] = [new AbortController(), new EventEmitter(), new Map<string, number>()];
      const responses = await Promise.all(
        Array.from({ length: STREAMS }, (_, index) =>
          open(origin, { path: '/api/stream', headers: tokenOf(corpus, index * TEAMS) }),
        ),
      );
      const listening = responses.map(async (response) => {
        if (response.statusCode !== 200) throw new Error(`A stream was refused with ${response.statusCode}.`);
        for await (const { data = '' } of frames(response)) {
          const mark = /mark-\d+/.exec(data)?.[0];
          if (mark && heard.set(mark, (heard.get(mark) ?? 0) + 1).get(mark) === STREAMS) arrivals.emit(mark);
        }
        throw new Error('A stream ended.');
      });
      Promise.all(listening).catch((error: unknown) => ended.abort(error));
      const posters = Array.from({ length: POSTERS }, (_, index) => () => {
        const text = `mark-${++serial}`;
        const path = `/api/topics/${topicId((serial * TEAMS) % ROOMS)}/replies`;
        return Promise.all([
          once(arrivals, text, { signal: ended.signal }),
          send({ path, headers: tokenOf(corpus, index * TEAMS), body: { text } }),
        ]);
      });
      return runLoops(posters, seconds).finally(() => responses.forEach((response) => response.destroy()));
    },
  };
}

/** The same signed-in requests and posts on an open server, and on one where each reader is in 50 of 1,000 private rooms. */
export const privateRooms: Extreme = async (context) => {
  const { corpus } = context;
  const [plain, closed] = [await serve(context, false), await serve(context, true)];
  const signedIn =
    (path: (serial: number) => string) =>
    (serial: number): Call => ({ path: path(serial), headers: tokenOf(corpus, mix(serial)) });
  const ownWords = Array.from({ length: ROOMS }, (_, room) =>
    encodeURIComponent(/\p{L}{4,}/u.exec(corpus.text(room))?.[0] ?? corpus.commonestWord),
  );
  const loads: Record<string, Load> = {
    Pages: fullPage(signedIn((serial) => `/api/topics/${topicId(mix(serial) % FULL_ROOMS)}/messages`)),
    'Searches for the commonest word': fullPage(signedIn(() => `/api/search?q=${corpus.commonestWord}`)),
    // Words of the opening post in the reader's own room, so each finds something. Few fill a page from one room in twenty.
    'Searches for any word': {
      next: signedIn((serial) => `/api/search?q=${cycle(ownWords, mix(serial))}`),
      status: 200,
      check: (body) => body.includes('"message_id":'),
    },
    'Check-ins': {
      next: signedIn(() => '/api/check-in'),
      status: 200,
      check: (body) => body.includes('"kind":"subscription"'),
    },
  };
  const findings: Finding[] = [];
  const how = 'a second: open server; 1,000 private rooms';
  for (const [what, load] of Object.entries(loads))
    findings.push([
      `${what} ${how}`,
      await compare(context, { name: 'open', ...plain, load }, { name: 'private', ...closed, load }),
    ]);
  const streams = [streamSide('open', plain.origin, corpus), streamSide('private', closed.origin, corpus)];
  findings.push([`Replies that reach ${STREAMS} streams ${how}`, await compare(context, ...streams)]);
  await Promise.all([plain.stop(), closed.stop()]);
  return findings;
};
