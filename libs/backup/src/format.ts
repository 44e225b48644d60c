import { SetupError } from '#core';
import { createHash } from 'node:crypto';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { z } from 'zod';

// A backup is gzipped JSON lines: a header, rows and sequences, and last the SHA-256 of all that came before.

export const FORMAT = 'stoa-backup/1';

const table = z.object({ name: z.string(), columns: z.array(z.string()) });
const header = z.object({
  format: z.literal(FORMAT),
  stoa: z.string(),
  taken_at: z.string(),
  schemas: z.array(z.object({ name: z.string(), migrations: z.array(z.string()), tables: z.array(table) })),
});
const entry = z.union([
  z.object({ table: z.string(), rows: z.array(z.string()) }),
  z.object({ sequence: z.string(), value: z.string() }),
]);

export type Header = z.infer<typeof header>;
export type Entry = z.infer<typeof entry>;

/** Told of each batch of rows. */
export type Progress = (table: string, rows: number) => void;

const MAX_LINE = 256 * 1024 * 1024;

export function damaged(cause: string): SetupError {
  return new SetupError(`The file is damaged or is not a Stoa backup: ${cause}. Nothing was restored.`);
}

export async function* encode(records: AsyncIterable<Header | Entry>): AsyncGenerator<string> {
  const hash = createHash('sha256');
  for await (const record of records) {
    const line = JSON.stringify(record);
    hash.update(line);
    yield `${line}\n`;
  }
  yield `${JSON.stringify({ sha256: hash.digest('hex') })}\n`;
}

/** Not `readline`, which in some versions also splits at U+2028. */
async function* lines(input: Readable): AsyncGenerator<string> {
  const text = pipeline(input, createGunzip(), () => {}).setEncoding('utf8');
  let open = '';
  for await (const chunk of text as AsyncIterable<string>) {
    const [first, ...rest] = chunk.split('\n');
    const parts = [open + first, ...rest];
    open = parts.pop() as string;
    if (open.length > MAX_LINE) throw damaged('a line never ends');
    yield* parts;
  }
}

/** Ends without an error only if the whole file is as it was written. */
async function* decode(input: Readable): AsyncGenerator<unknown> {
  const hash = createHash('sha256');
  let sealed = false;
  try {
    for await (const line of lines(input)) {
      const record = JSON.parse(line) as { sha256?: string };
      if (sealed) throw damaged('it goes on past its end');
      if (record.sha256 === undefined) {
        hash.update(line);
        yield record;
      } else if (!(sealed = record.sha256 === hash.digest('hex'))) {
        throw damaged('its checksum does not match');
      }
    }
  } catch (error) {
    if (error instanceof SetupError) throw error;
    // The JSON parser's message would quote the data.
    throw damaged(error instanceof SyntaxError ? 'a line is not JSON' : (error as Error).message);
  }
  if (!sealed) throw damaged('it stops short');
}

export interface OpenBackup {
  header: Header;
  /** Nothing in them may be committed until they have all been read. */
  entries: AsyncIterable<Entry>;
}

export async function readBackup(input: Readable): Promise<OpenBackup> {
  const records = decode(input);
  const first = header.safeParse((await records.next()).value);
  if (!first.success) throw damaged(`it does not begin with a ${FORMAT} header`);

  async function* entries(): AsyncGenerator<Entry> {
    for await (const record of records) {
      const { data } = entry.safeParse(record);
      if (!data) throw damaged('a line holds neither rows nor a sequence');
      yield data;
    }
  }
  return { header: first.data, entries: entries() };
}
