import { MINUTE, SECOND } from '#core';
import { cycle } from '../corpus/random.js';
import { hasKey, type Suite } from '../workload.js';
import { measureDelivery } from './mouseion-delivery.js';
import { API, connect, draft, inGroups, seedMouseion } from './mouseion-seed.js';

const TOKEN_LIFE = 10 * MINUTE;

export const mouseion: Suite = {
  app: 'mouseion',
  timings: [{ name: 'delivery', targetMs: 2000, measure: measureDelivery }],

  async prepare(context) {
    const { corpus } = context;
    let connectedAt = Date.now();
    const fellows = await seedMouseion(context);

    async function beforeRound(seconds: number): Promise<void> {
      if (Date.now() + seconds * SECOND + MINUTE < connectedAt + TOKEN_LIFE) return;
      connectedAt = Date.now();
      await inGroups(fellows, async (fellow) => (fellow.headers = await connect(fellow.lease)));
    }

    return [
      {
        name: 'empty-poll',
        floor: 'empty-poll',
        target: 1,
        beforeRound,
        next(serial) {
          const { headers, cursor } = cycle(fellows, corpus.reply(serial).author);
          return { path: `${API}/events?cursor=${cursor}&limit=50`, headers };
        },
        status: 200,
        check: (body) => body.startsWith('{"events":[],') && body.includes('"gap":false'),
      },
      {
        name: 'send',
        floor: 'reply',
        target: 0.6,
        beforeRound,
        next(serial) {
          const { author, text } = corpus.reply(serial);
          const { headers, rooms } = cycle(fellows, author);
          // Mouseion takes at most 4096 bytes, and a UTF-16 unit is at most three.
          const fitting = Buffer.byteLength(text) > 4096 ? text.slice(0, 1365).toWellFormed() : text;
          const body = JSON.stringify(draft(cycle(rooms, serial), fitting, `benchmark-${serial}`));
          return { path: `${API}/send`, headers, body };
        },
        status: 201,
        check: hasKey('message_id'),
      },
    ];
  },
};
