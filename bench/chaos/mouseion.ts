import { MINUTE } from '#core';
import { MouseionFellow, type Send } from '#drill';
import { PAUSE_MS } from './clients.js';
import { Ledger, type Message } from './ledger.js';
import type { Stage, Troupe } from './troupe.js';
import { setTimeout as sleep } from 'node:timers/promises';

interface EventPage {
  events: { message: { message_id: string; text: string } }[];
  cursor: string;
  gap: boolean;
  has_more: boolean;
}

async function poll(send: Send, reader: MouseionFellow, written: AbortSignal): Promise<Message[]> {
  const seen: Message[] = [];
  for (let cursor = ''; ;) {
    const last = written.aborted;
    const page = await send<EventPage>(() => reader.call(`events?limit=50${cursor}`));
    if (page.gap) throw new Error('Mouseion reported a gap.');
    seen.push(...page.events.map(({ message }) => ({ id: message.message_id, text: message.text })));
    cursor = `&cursor=${page.cursor}`;
    if (page.has_more) continue;
    if (last) return seen;
    await sleep(PAUSE_MS);
  }
}

/** Sends under idempotency keys, and a Fellow who polls for events. */
export async function mouseionTroupe({ clients, adminToken, written, crowd }: Stage): Promise<Troupe> {
  const send = clients.of('mouseion');
  const ledger = new Ledger();
  const admit = (name: string): Promise<MouseionFellow> => MouseionFellow.admit(send, adminToken, name);
  const reader = await admit('Reader');
  const fellows = await Promise.all(Array.from({ length: crowd }, (_, index) => admit(`Writer ${index}`)));
  // Tokens last ten minutes.
  setInterval(() => [reader, ...fellows].forEach((fellow) => void fellow.connect(send)), 5 * MINUTE).unref();

  let seen: Message[] = [];
  return {
    writers: fellows.map((fellow) => async (serial) => {
      const text = `Mouseion write ${serial}`;
      await ledger.record(
        text,
        async () =>
          (await send<{ message_id: string }>(() => fellow.say(text, `chaos-key-${serial}`))).message_id,
      );
    }),
    follow: async () => (seen = await poll(send, reader, written)),
    verify: async (database) => [
      ledger.compare(
        'Mouseion database',
        (
          await database.query<Message>(
            'SELECT message_id AS id, text FROM mouseion.messages LEFT JOIN mouseion.events USING (message_id) ORDER BY seq',
          )
        ).rows,
      ),
      ledger.compare('Mouseion poller', seen),
    ],
  };
}
