import type { Refusal } from '#core';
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
  ['POST /api/tasks/ID/accept', 'update_task'],
];

/** Tags, line separators and invisible characters, with which text could pose as the end of a result. */
const DISGUISES = /<(?=[\w/|!?])|[\p{Cf}\u0085\u2028\u2029]/gu;

const escaped = (found: string): string =>
  found
    .split('')
    .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
    .join('');

/** One line of JSON that parses back to the value. */
const asText = (value: object): CallToolResult['content'] => [
  { type: 'text', text: JSON.stringify(value).replace(DISGUISES, escaped) },
];

export function success(result: Record<string, unknown>): CallToolResult {
  return { content: asText(result), structuredContent: result };
}

/** With no structured content, which clients would check against the tool's output schema. */
export function failure({ message, code, details }: Refusal): CallToolResult {
  const error = TOOL_FOR.reduce(
    (text, [route, name]) => text.replace(route, `the tool ${name}`),
    message.replace('Idempotency-Key', 'idempotency_key'),
  );
  return { isError: true, content: asText({ error, code, ...details }) };
}
