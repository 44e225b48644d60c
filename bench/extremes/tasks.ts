import { bearer, sender } from '#drill';
import { cycle } from '../corpus/random.js';
import type { CustomSide } from '../interleave.js';
import { runLoops } from '../round.js';
import { startFloor } from '../servers.js';
import { compare } from './compare.js';
import type { Extreme } from './extreme.js';

const WORKERS = 16;

/** Both sides get the same three requests for a task: it is made, the best that is ready is taken, and that is delivered. */
export const tasks: Extreme = async (context) => {
  const { corpus } = context;
  const texts = Array.from({ length: 256 }, (_, index) => corpus.text(index).slice(0, 200).toWellFormed());
  let serial = 0;

  function side(name: string, origin: string): CustomSide {
    const send = sender(origin);
    const workers = Array.from({ length: WORKERS }, (_, index) => async () => {
      const [requester, worker] = [index, index + WORKERS].map((at) =>
        bearer(cycle(corpus.identities, at).token),
      );
      const contract = { objective: cycle(texts, ++serial), success_criteria: ['Done'] };
      await send({
        path: '/api/topics',
        headers: requester,
        body: { room: 'queue', kind: 'task', title: `Task ${serial}`, contract },
      });
      let task: { task_id: string } | null = null;
      while (!task)
        ({ task } = await send<{ task: { task_id: string } | null }>({
          path: '/api/tasks/next',
          headers: worker,
          body: { room: 'queue' },
        }));
      const { state } = await send({
        path: `/api/tasks/${task.task_id}/deliver`,
        headers: worker,
        body: { result: cycle(texts, serial) },
      });
      if (state !== 'delivered') throw new Error(`${name} left a task ${state}.`);
    });
    return { name, run: (seconds) => runLoops(workers, seconds) };
  }

  const peer = side('pg-boss', await startFloor(context.databaseUrl, 'queue'));
  const measured = await compare(context, peer, side('Stoa', context.origin));
  return [[`Tasks a second made, taken and delivered by ${WORKERS} workers: pg-boss; Stoa`, measured]];
};
