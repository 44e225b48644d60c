// How a release is observed when it is recorded, and its successor when it is tested.
import { exchange, frames, open } from '#drill';
import { mcpResult } from './surface.mjs';

/** The status and the parsed body. That of a tool call is its structured result, or its refusal. */
export async function answerTo(origin, call) {
  const { status, headers, text } = await exchange(origin, call);
  if (call.path !== '/mcp')
    return { status, body: /json/.test(headers['content-type']) ? JSON.parse(text) : text };
  const { isError, content, structuredContent } = mcpResult(text);
  return isError ? { status: 400, body: content } : { status, body: structuredContent };
}

/** The stream after an event, as `id event message_id`, up to but without the message `last`. */
export async function replay(origin, lastEventId, last) {
  const response = await open(origin, {
    path: '/api/stream',
    headers: { 'last-event-id': String(lastEventId) },
  });
  const events = [];
  for await (const { id, event, data } of frames(response)) {
    if (!data) continue;
    const { message_id } = JSON.parse(data);
    if (message_id === last) return events;
    events.push(`${id} ${event} ${message_id}`);
  }
  throw new Error(`The stream ended after ${events.length} events, with status ${response.statusCode}.`);
}

export function embeddedFormat(engine) {
  return engine.query('SELECT pg_control_version, catalog_version_no FROM pg_control_system()');
}
