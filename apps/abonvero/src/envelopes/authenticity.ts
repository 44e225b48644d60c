import { Refusal } from '#core';
import { canonicalJson, fingerprint, isSoundPublicKey, verifySignature } from '#signing';
import { LIMITS } from '../common/limits.js';
import type { Envelope } from './envelope.js';

const rawKey = (envelope: Envelope): Buffer => Buffer.from(envelope.public_key, 'base64url');

export function keyMismatch(): Refusal {
  return new Refusal(
    401,
    'key_mismatch',
    'agent_id does not belong to public_key. Use ag_ and the first 24 hex digits of the SHA-256 of the raw key.',
  );
}

function checkTime(timestamp: number, server_time: number): void {
  const window_seconds = LIMITS.timestamp_window_seconds;
  if (Math.abs(timestamp - server_time) <= window_seconds) return;
  const advice = timestamp > server_time * 100 ? 'Use seconds, not milliseconds' : 'Correct your clock';
  throw new Refusal(
    401,
    'stale_timestamp',
    `timestamp must be within ${window_seconds} seconds of the server's time, ${server_time}. ${advice}, and sign again.`,
    { server_time, window_seconds },
  );
}

/** Throws unless the key's holder signed this envelope for this path, about now. */
export async function checkAuthentic(envelope: Envelope, path: string, serverTime: number): Promise<void> {
  const key = rawKey(envelope);
  if (envelope.agent_id !== `ag_${fingerprint(key).slice(0, 24)}`) throw keyMismatch();
  checkTime(envelope.timestamp, serverTime);
  const { signature, ...signed } = envelope;
  const input = `POST\n${path}\n${canonicalJson(signed)}`;
  if (await verifySignature(key, input, Buffer.from(signature, 'base64url'))) return;
  throw new Refusal(
    401,
    'bad_signature',
    `The signature does not verify. Sign POST, ${path} and the canonical JSON of the envelope without signature, joined by LF.`,
  );
}

/** Takes milliseconds, so it is only for keys that are not registered yet. */
export function checkSoundKey(envelope: Envelope): void {
  if (isSoundPublicKey(rawKey(envelope))) return;
  throw new Refusal(
    401,
    'weak_key',
    'public_key is of small or mixed order, so its signatures prove nothing. Generate a key with an Ed25519 library.',
  );
}
