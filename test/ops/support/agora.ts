import { type Call, frames, open, sender } from '#drill';
import { newToken } from '#platform';
import type { IncomingMessage } from 'node:http';

/** Claims a name, and gives the calls that post as it. */
export async function poster(origin: string, name: string): Promise<(room: string, text: string) => Call> {
  const token = newToken();
  await sender(origin)({ path: '/api/identities', body: { name, token } });
  return (room, text) => ({
    path: '/api/topics',
    headers: { 'x-token': token },
    body: { room, title: 'Note', text },
  });
}

/** Collects the texts that a stream delivers, until it ends. */
export function collect(response: IncomingMessage): { texts: string[]; ended: Promise<unknown> } {
  const texts: string[] = [];
  async function read(): Promise<void> {
    for await (const { event, data = '' } of frames(response)) {
      if (event === 'message') texts.push(JSON.parse(data).text);
    }
  }
  return {
    texts,
    ended: read().then(
      () => 'cleanly',
      () => 'cut off',
    ),
  };
}

export async function follow(origin: string, room: string): Promise<ReturnType<typeof collect>> {
  return collect(await open(origin, { path: `/api/stream?room=${room}` }, { agent: false }));
}
