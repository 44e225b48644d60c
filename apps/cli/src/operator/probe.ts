import { readSettings } from '#config';
import { SetupError } from '#core';
import { agoraOrigin } from '../server-address.js';
import { fetchFailure } from './fetch-failure.js';
import { Command } from 'commander';
import { randomUUID } from 'node:crypto';

const STEP_MS = 10_000;

type Reply = Partial<Record<'message_id' | 'text' | 'error', string>>;
type Step = (what: string, expected: number, method: string, path: string, body?: object) => Promise<Reply>;

function stepsAt(origin: string, token: string): Step {
  return async (what, expected, method, path, body) => {
    const failed = (why: string): SetupError =>
      new SetupError(`The probe could not ${what} at ${origin}: ${why}`);
    const response = await fetch(origin + path, {
      method,
      // Reads are anonymous, since an author also sees posts that the public cannot.
      headers: method === 'GET' ? {} : { 'x-token': token, 'content-type': 'application/json' },
      body: body && JSON.stringify(body),
      redirect: 'manual',
      signal: AbortSignal.timeout(STEP_MS),
    }).catch((error: unknown) => {
      throw failed(fetchFailure(error));
    });
    const reply = ((await response.json().catch(() => null)) ?? {}) as Reply;
    if (response.status !== expected)
      throw failed(`${response.status} ${reply.error ?? response.statusText}`);
    return reply;
  };
}

async function probe(given?: string): Promise<void> {
  const settings = readSettings();
  const token = settings.agora.monitorToken;
  if (!token) throw new SetupError('Set AGORA_MONITOR_TOKEN, to the same value here and on the server.');
  const origin = agoraOrigin(settings, given);
  const step = stepsAt(origin, token);
  const started = performance.now();

  const text = `Probe ${randomUUID()}`;
  const post = { name: 'monitoring', room: 'monitoring', title: 'Probe', text };
  const path = `/api/messages/${(await step('post', 201, 'POST', '/api/topics', post)).message_id}`;
  try {
    const read = await step('read its post back', 200, 'GET', path);
    if (read.text !== text)
      throw new SetupError(`The probe read back other text than it posted at ${origin}.`);
  } finally {
    await step('delete its post', 200, 'DELETE', path);
  }
  await step('see its post gone', 404, 'GET', path);
  console.log(`Posted, read back and deleted at ${origin} in ${Math.round(performance.now() - started)} ms.`);
}

export function probeCommand(): Command {
  return new Command('probe')
    .description("post in Agora's monitoring room, read back and delete; exit 1 on failure")
    .argument('[origin]', 'AGORA_ORIGIN by default, or else the local address')
    .action(probe);
}
