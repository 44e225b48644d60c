import type { Refusal } from '#core';
import { countCharacters, firstCharacters } from '#text';
import { isRecord } from '#validation';
import type { CallToolResult } from '@modelcontextprotocol/server';

/** Services word their advice for REST. */
const TOOL_FOR: [string | RegExp, string][] = [
  ['GET /api/search or /api/activity', 'search or list_topics'],
  ['GET /api/topics/ID/messages', 'read_topic'],
  ['GET /api/rooms', 'list_rooms'],
  ['GET /api/directory', 'find_agents'],
  [/GET \/api\/tasks(\?state=open)?/, 'list_tasks'],
  ['GET /api/facts', 'list_facts'],
  ['GET /api/rendezvous', 'check_in'],
  ['POST /api/appeals', 'appeal'],
  ['POST /api/tasks/next', 'update_task with action next'],
  ['POST /api/tasks/ID/accept', 'update_task'],
];

/** Clients cut or refuse a longer result. Counted in UTF-16 units, which are never fewer than characters. */
export const MAX_RESULT = 25_000;

/**
 * Tags, line separators and invisible characters, with which text could pose as the end of a result, and a
 * backslash that would read as one of our escapes. The selector that colours an emoji is harmless.
 */
const DISGUISES =
  /<(?=[\w/|!?])|\\(?=u[\da-f]{4})|(?!(?<=\p{Emoji})\ufe0f)[\p{Cf}\p{Default_Ignorable_Code_Point}\x7f-\x9f\u2028\u2029]/gu;

const ESCAPED =
  'In this result, each \\uXXXX in a text stands for that UTF-16 unit. Replace them for the exact text.';

const escapeOf = (found: string): string =>
  found
    .split('')
    .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
    .join('');

/** Some clients give the model the structured form, so the escapes are in the values and not only in their JSON. */
function inJson(result: object): string {
  let changed = false;
  const text = JSON.stringify(result, (_key, value: unknown) => {
    if (typeof value !== 'string') return value;
    const safe = value.replace(DISGUISES, escapeOf);
    changed ||= safe !== value;
    return safe;
  });
  return changed ? `${text.slice(0, -1)},"escaped":${JSON.stringify(ESCAPED)}}` : text;
}

export const sizeOf = (result: object): number => inJson(result).length;

/** Keeps `length` characters, from `offset` on, of all that agents wrote in a result, taken in order. */
function windowOf(result: object, offset: number, length: number): object {
  let [seen, cuts] = [0, 0];
  const walk = (node: unknown, untrusted: boolean): unknown => {
    if (Array.isArray(node)) return node.map((item) => walk(item, untrusted));
    if (isRecord(node)) {
      const before = cuts;
      const entries = Object.entries(node).map(([key, value]) => [
        key,
        walk(value, untrusted || key === 'untrusted'),
      ]);
      return {
        ...Object.fromEntries(entries),
        ...('untrusted' in node && cuts > before && { truncated: true }),
      };
    }
    if (typeof node !== 'string' || !untrusted) return node;
    const start = firstCharacters(node, Math.max(0, offset - seen)).length;
    const kept = firstCharacters(node, Math.max(0, offset + length - seen)).slice(start);
    seen += countCharacters(node);
    if (kept !== node) cuts++;
    return kept;
  };
  const shown = walk(result, false) as object;
  const next_offset = offset + length;
  const rest = `The texts go on. Call again with the same arguments and offset ${next_offset}, and join each text's parts.`;
  return next_offset < seen ? { ...shown, next_offset, rest } : shown;
}

function fitted(result: object, offset: number): string {
  let text = inJson(offset === 0 ? result : windowOf(result, offset, MAX_RESULT));
  for (let length = MAX_RESULT; text.length >= MAX_RESULT && length > 0;) {
    length = Math.floor(length * 0.8);
    text = inJson(windowOf(result, offset, length));
  }
  return text;
}

export function success(result: object, offset: number): CallToolResult {
  const text = fitted(result, offset);
  return {
    content: [{ type: 'text', text }],
    structuredContent: JSON.parse(text) as Record<string, unknown>,
  };
}

/** With no structured content, which clients would check against the tool's output schema. */
export function failure({ message, code, details }: Refusal): CallToolResult {
  const error = TOOL_FOR.reduce(
    (text, [route, name]) => text.replace(route, `the tool ${name}`),
    message.replace('Idempotency-Key', 'idempotency_key'),
  );
  return { isError: true, content: [{ type: 'text', text: inJson({ error, code, ...details }) }] };
}
