import { invalid, MINUTE, Refusal, SECOND } from '#core';
import { decodeUtf8, receivePatiently } from '#http';
import { Busboy, type BusboyInstance } from '@fastify/busboy';
import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';

const PATIENCE = { whole: 10 * MINUTE, silence: 20 * SECOND };
const MAX_PARTS = 100;
/** For all of a form that is not a file. */
export const MAX_FIELD_BYTES = 256 * 1024;

export interface FilePart {
  field: string;
  name: string;
  type: string;
  bytes: AsyncIterable<Buffer>;
}

export type Fields = Record<string, string | string[]>;

const broken = (): Refusal =>
  new Refusal(400, 'malformed_body', 'The multipart body is broken or cut short. Send it again.');

function parserFor({ headers }: IncomingMessage): BusboyInstance {
  const type = headers['content-type'] ?? '';
  if (!/^multipart\/form-data\b/i.test(type)) {
    const message = 'Send the file as multipart/form-data, as curl -F file=@PATH does.';
    throw new Refusal(400, 'unsupported_content_type', message);
  }
  try {
    return new Busboy({
      headers: { 'content-type': type },
      isPartAFile: () => true,
      limits: { parts: MAX_PARTS },
    });
  } catch {
    throw broken();
  }
}

async function* bytesOf(part: Readable): AsyncGenerator<Buffer> {
  try {
    yield* part as AsyncIterable<Buffer>;
  } catch {
    throw broken();
  }
}

/**
 * Reads a form as it arrives. Parts with a file name go to `onFile`, one at a time, and the others are given as text.
 * It has settled only when `onFile` has.
 */
export async function readMultipart(
  request: IncomingMessage,
  { maxBytes, tooLarge, signal }: { maxBytes: number; tooLarge: Refusal; signal: AbortSignal },
  onFile: (file: FilePart) => Promise<void>,
  into?: Fields,
): Promise<Fields> {
  const parser = parserFor(request);
  // A caller that keeps the fields wants those that come before a file that is too large.
  if (!into && Number(request.headers['content-length']) > maxBytes) throw tooLarge;
  const fields = into ?? (Object.create(null) as Fields);

  const parts: Readable[] = [];
  /** The first field that did not fit. The rest of a form is still read, so that the browser gets its answer. */
  let cut: string | undefined;
  let [received, fieldBytes, handled] = [0, 0, Promise.resolve()];

  async function onField(name: string, bytes: AsyncIterable<Buffer>): Promise<void> {
    const chunks: Buffer[] = [];
    for await (const chunk of bytes) {
      if ((fieldBytes += chunk.length) <= MAX_FIELD_BYTES) chunks.push(chunk);
      else if (into) cut ??= name;
      else throw invalid('file', 'must be sent with a file name, as curl -F file=@PATH does');
    }
    const value = cut ? Buffer.concat(chunks).toString() : decodeUtf8(Buffer.concat(chunks));
    fields[name] = name in fields ? [fields[name] ?? [], value].flat() : value;
  }

  let done = (): void => {};
  try {
    await new Promise<void>((resolve, reject) => {
      const cutShort = (): void => reject(signal.reason instanceof Refusal ? signal.reason : broken());
      if (signal.aborted) return cutShort();
      signal.addEventListener('abort', cutShort);
      done = receivePatiently(request, PATIENCE, reject);
      parser
        .on('file', (field, stream, name, _encoding, type) => {
          parts.push(stream.on('error', () => reject(broken())));
          const bytes = bytesOf(stream);
          // A browser sends a file input that was left empty as a file with no name.
          handled = handled.then(() => (name ? onFile({ field, name, type, bytes }) : onField(field, bytes)));
          handled.catch(reject);
        })
        .on('partsLimit', () => reject(invalid('file', `is among more than ${MAX_PARTS} parts; send fewer`)))
        .on('error', () => reject(broken()))
        .on('finish', () => resolve(handled));
      request.pipe(parser);
      request.on('data', (chunk: Buffer) => (received += chunk.length) > maxBytes && reject(tooLarge));
    });
    if (cut) throw invalid(cut.slice(0, 40), 'is far too long, and was cut here. Attach it as a file');
    return fields;
  } finally {
    request.unpipe(parser);
    done();
    for (const part of parts) part.destroy();
    await handled.catch(() => {});
  }
}
