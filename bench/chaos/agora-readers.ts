import { frames, open, type Send } from '#drill';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Clients, PAUSE_MS } from './clients.js';
import type { Message } from './ledger.js';

export interface Posted {
  message_id: string;
  seq: number;
  text: string;
}

/** A stream that has said nothing for this long after the last write has nothing more to say. */
const QUIET_MS = 5000;

export async function longPoll(send: Send, written: AbortSignal): Promise<Message[]> {
  const seen: Posted[] = [];
  for (;;) {
    const last = written.aborted;
    const path = `/api/messages?since=${seen.at(-1)?.seq ?? 0}&wait=1&limit=200`;
    const { items } = await send<{ items: Posted[] }>({ path });
    if (last && items.length === 0) return seen.map(({ message_id: id, text }) => ({ id, text }));
    seen.push(...items);
    await sleep(PAUSE_MS);
  }
}

export async function readInbox(
  send: Send,
  headers: Record<string, string>,
  written: AbortSignal,
): Promise<Message[]> {
  const seen: Message[] = [];
  for (let cursor = ''; ; await sleep(PAUSE_MS)) {
    const last = written.aborted;
    const { items, resume_cursor } = await send<{ items: Message[]; resume_cursor: string }>({
      path: `/api/inbox?kind=private&wait=1&limit=200${cursor}`,
      headers,
    });
    if (last && items.length === 0) return seen;
    seen.push(...items);
    cursor = `&cursor=${resume_cursor}`;
  }
}

/** Reconnects with Last-Event-ID whenever it is cut off, as EventSource does. */
export async function stream(
  clients: Clients,
  written: AbortSignal,
  headers: Record<string, string> = {},
  onArrival?: (message: Message) => unknown,
): Promise<Message[]> {
  const seen: Message[] = [];
  const quiet = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  written.addEventListener('abort', () => (timer = setTimeout(() => quiet.abort(), QUIET_MS)));

  for (let lastId = '0'; !quiet.signal.aborted; await sleep(PAUSE_MS)) {
    const call = { path: '/api/stream', headers: { ...headers, 'last-event-id': lastId } };
    try {
      const response = await open(clients.nextOrigin('agora'), call, { signal: quiet.signal });
      for await (const { id, event, data = '' } of frames(response)) {
        lastId = id ?? lastId;
        if (event !== 'message') continue;
        const { message_id, text } = JSON.parse(data) as Posted;
        seen.push({ id: message_id, text });
        onArrival?.({ id: message_id, text });
        timer?.refresh();
      }
    } catch (error) {
      if (error instanceof SyntaxError) throw error;
    }
  }
  return seen;
}
