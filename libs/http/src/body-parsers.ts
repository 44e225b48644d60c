import { Refusal } from '#core';
import { Busboy } from '@fastify/busboy';
import type { FastifyRequest } from 'fastify';
import { isUtf8 } from 'node:buffer';
import { buffer } from 'node:stream/consumers';

/** Turns the bytes of a body that is not empty into a value, or throws a Refusal. */
export type BodyParser = (bytes: Buffer, request: FastifyRequest) => unknown;

export const MAX_NESTING = 16;
const MAX_FORM_FIELDS = 300;

const forms = new WeakSet<object>();
const utf8 = new TextDecoder('utf-8', { fatal: true });

function malformed(message: string): Refusal {
  return new Refusal(400, 'malformed_body', message);
}

/** Whether a body came from a form, where every value is text. */
export function isForm(body: unknown): boolean {
  return forms.has(body as object);
}

/** Drops a leading byte-order mark. */
export function decodeUtf8(bytes: Uint8Array): string {
  try {
    return utf8.decode(bytes);
  } catch {
    throw malformed('The body is not valid UTF-8. Save it as UTF-8 and send it again.');
  }
}

function nestsPast(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((child) => nestsPast(child, levels - 1));
}

export const parseJson: BodyParser = (bytes) => {
  const source = decodeUtf8(bytes);
  let value: unknown;
  try {
    value = JSON.parse(source);
  } catch (error) {
    // Only the position is kept: the parser's message quotes the text, which may hold a secret.
    const position = /at position \d+/.exec((error as Error).message)?.[0];
    throw malformed(
      `The body is not valid JSON${position ? ` (${position})` : ''}. Check its quotes and commas.`,
    );
  }
  if (nestsPast(value, MAX_NESTING))
    throw malformed(`The body nests deeper than ${MAX_NESTING} levels. Flatten it.`);
  return value;
};

function formOf(entries: [name: string, value: Uint8Array][]): object {
  const form = Object.create(null) as Record<string, string | string[]>;
  for (const [name, bytes] of entries) {
    const value = decodeUtf8(bytes);
    form[name] = name in form ? [form[name] ?? [], value].flat() : value;
  }
  forms.add(form);
  return form;
}

const tooManyFields = (): Refusal => malformed(`A form may have at most ${MAX_FORM_FIELDS} fields.`);

/** URLSearchParams would quietly replace bytes that are not UTF-8, so escapes are undone as bytes. */
function unescape(part: string): Buffer {
  const bytes = part
    .replaceAll('+', ' ')
    .replace(/%([\da-f]{2})/gi, (_escape, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  return Buffer.from(bytes, 'latin1');
}

/** Fastify would pass on escapes that are not UTF-8 as literal text, and a search would quietly find nothing. */
export function refuseUndecodable(url: string): Refusal | undefined {
  if (!url.includes('%') || isUtf8(unescape(url))) return undefined;
  return new Refusal(
    400,
    'malformed_request',
    'An escape in the URL is not UTF-8. Encode text as UTF-8 first.',
  );
}

export const parseUrlEncoded: BodyParser = (bytes) => {
  if (decodeUtf8(bytes).trimStart().startsWith('{')) {
    throw malformed('The body looks like JSON but was sent as a form. Add Content-Type: application/json.');
  }
  const pairs = bytes.toString('latin1').split('&').filter(Boolean);
  if (pairs.length > MAX_FORM_FIELDS) throw tooManyFields();
  return formOf(
    pairs.map((pair) => {
      const [name = '', ...value] = pair.split('=');
      return [decodeUtf8(unescape(name)), unescape(value.join('='))];
    }),
  );
};

export const parseMultipart: BodyParser = async (bytes, request) => {
  const parts: Promise<[string, Buffer]>[] = [];
  let entries: [string, Buffer][];
  try {
    await new Promise((resolve, reject) => {
      const headers = { 'content-type': request.headers['content-type'] ?? '' };
      // Every part is read as bytes, so that `-F text=@file` and `-F text=value` are one case.
      new Busboy({ headers, isPartAFile: () => true, limits: { parts: MAX_FORM_FIELDS } })
        .on('file', (name, stream) => {
          const part = buffer(stream).then((value): [string, Buffer] => [name ?? '', value]);
          part.catch(reject);
          parts.push(part);
        })
        .on('partsLimit', () => reject(tooManyFields()))
        .on('error', reject)
        .on('finish', () => resolve(null))
        .end(bytes);
    });
    entries = await Promise.all(parts);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw malformed('The multipart body is broken. Check its boundary and its CRLF line ends.');
  }
  return formOf(entries);
};

export const JSON_BODIES: Record<string, BodyParser> = { 'application/json': parseJson };

export const JSON_AND_FORM_BODIES: Record<string, BodyParser> = {
  ...JSON_BODIES,
  'application/x-www-form-urlencoded': parseUrlEncoded,
  'multipart/form-data': parseMultipart,
};
