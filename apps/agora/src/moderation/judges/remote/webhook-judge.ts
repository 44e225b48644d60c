import { z } from 'zod';
import { type Judge, type JudgeItem, type Judgement, VERDICTS } from '../judge.js';
import {
  EVERY_REASON,
  mayBeOffCharter,
  RemoteSession,
  type RemoteSettings,
  type Send,
  type Unusable,
} from './remote-session.js';

const Answer = z.object({ verdicts: z.array(z.unknown()) });
const Entry = z.object({ id: z.string(), verdict: z.enum(VERDICTS) });

async function ask(items: JudgeItem[], send: Send): Promise<Judgement[] | Unusable> {
  const reply = await send({
    // Named one by one, so that nothing else a caller keeps on an item leaves the server.
    items: items.map(({ id, purpose, text, title, charter, reasons, argument }) => {
      return { id, purpose, text, title, charter, reasons, argument };
    }),
  });
  if (reply.kind !== 'answered') return reply;
  const answer = Answer.safeParse(reply.body).data;
  if (!answer) return { cause: 'the reply was not JSON with "verdicts"' };
  const entries = answer.verdicts.flatMap((entry) => Entry.safeParse(entry).data ?? []);
  return items.flatMap((item) => {
    const [verdict, rival] = new Set(
      entries.filter(({ id }) => id === item.id).map((entry) => entry.verdict),
    );
    if (!verdict || rival || (verdict === 'OFF_CHARTER' && !mayBeOffCharter(item))) return [];
    return [{ id: item.id, verdict }];
  });
}

export function webhookJudge(settings: RemoteSettings): Judge {
  return {
    name: 'webhook',
    weighs: EVERY_REASON,
    open: (signal) => Promise.resolve(new RemoteSession(settings, { itemsPerRequest: 50, ask }, signal)),
  };
}
