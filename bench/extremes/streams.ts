import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { cycle } from '../corpus/random.js';
import { median } from '../report/statistics.js';
import { topicId } from '../workloads/agora-seed.js';
import { call, type Extreme, megabytes, ms, residentBytes, timed } from './extreme.js';

const STREAMS = 10_000;
const AT_ONCE = 200;
const POSTS = 20;
const GIVE_UP_MS = 30_000;

/** A bare socket, since an HTTP client for each stream would cost more than the server does. */
async function open(origin: string): Promise<Socket> {
  const { hostname, port } = new URL(origin);
  const socket = connect(Number(port), hostname).setEncoding('latin1');
  socket.write(`GET /api/stream HTTP/1.1\r\nHost: ${hostname}\r\n\r\n`);
  const [head] = (await once(socket, 'data')) as [string];
  if (!head.startsWith('HTTP/1.1 200')) throw new Error(`A stream was refused: ${head}`);
  return socket;
}

function heardByAll(sockets: Socket[], marker: string): Promise<void> {
  return new Promise((resolve, reject) => {
    let left = sockets.length;
    setTimeout(() => reject(new Error(`${left} streams never got the post.`)), GIVE_UP_MS).unref();
    for (const socket of sockets) {
      socket.on('data', function listen(chunk: string) {
        if (!chunk.includes(marker)) return;
        socket.off('data', listen);
        if (--left === 0) resolve();
      });
    }
  });
}

export const streams: Extreme = async (context) => {
  const { origin, corpus } = context;
  const sockets: Socket[] = [];
  try {
    while (sockets.length < STREAMS)
      sockets.push(...(await Promise.all(Array.from({ length: AT_ONCE }, () => open(origin)))));
    const times: number[] = [];
    let peak = 0;
    for (let post = 0; post < POSTS; post++) {
      const marker = `marker-${post}-`;
      const heard = heardByAll(sockets, marker);
      const body = { text: `${marker} ${corpus.text(post)}` };
      const url = `${origin}/api/topics/${topicId(post % corpus.topics)}/replies`;
      times.push(
        await timed(() => Promise.all([heard, call(url, cycle(corpus.identities, post).token, body)])),
      );
      peak = Math.max(peak, await residentBytes(context));
    }
    return [
      ['10,000 open streams: memory at most', megabytes(peak)],
      [
        `A post reaches all of them: median of ${POSTS}; longest`,
        `${ms(median(times))}; ${ms(Math.max(...times))}`,
      ],
    ];
  } finally {
    for (const socket of sockets) socket.destroy();
  }
};
