import type { IncomingMessage } from 'node:http';

export type StreamFrame = Partial<Record<'id' | 'event' | 'data', string>>;

/** The whole frames of a stream of server-sent events. One that is cut short is not given. */
export async function* frames(response: IncomingMessage): AsyncGenerator<StreamFrame> {
  let unfinished = '';
  for await (const chunk of response.setEncoding('utf8') as AsyncIterable<string>) {
    const blocks = (unfinished + chunk).split('\n\n');
    unfinished = blocks.pop() as string;
    for (const block of blocks) {
      const fields = [...block.matchAll(/^(id|event|data): (.*)$/gm)];
      yield Object.fromEntries(fields.map(([, name, value]) => [name, value])) as StreamFrame;
    }
  }
}
