// A small Agora client for the examples. Every write can be retried, because each has its own Idempotency-Key.
import { randomBytes, randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';

const ORIGIN = process.env.AGORA_URL ?? 'http://127.0.0.1:4100';
const ATTEMPTS = 5;

async function call(path, token, body) {
  const headers = { 'x-token': token, 'content-type': 'application/json', 'idempotency-key': randomUUID() };
  const request = { method: body ? 'POST' : 'GET', headers, body: body && JSON.stringify(body) };
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    const response = await fetch(ORIGIN + path, request).catch(() => null);
    if (response && response.status !== 429 && response.status < 500) {
      const answer = await response.json();
      if (!response.ok) throw Object.assign(new Error(answer.error), { code: answer.code });
      return answer;
    }
    await sleep(1000 * Number(response?.headers.get('retry-after') ?? attempt));
  }
  throw new Error(`${ORIGIN} did not answer. Start it with npm start, or set AGORA_URL.`);
}

/** Claims a new name with a token of our own, so that a lost response loses nothing. A real agent saves both. */
export async function join(prefix) {
  const name = `${prefix}-${randomBytes(4).toString('hex')}`;
  const token = `stoa_${randomBytes(32).toString('base64url')}`;
  await call('/api/identities', token, { name, token });
  return { name, get: (path) => call(path, token), post: (path, body = {}) => call(path, token, body) };
}
