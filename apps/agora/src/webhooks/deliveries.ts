import { DAY, HOUR, iso, SECOND } from '#core';
import { eventView } from '../events/event.view.js';
import { inboxId } from '../inbox/inbox.view.js';
import type { Letter } from './courier.js';
import type { Result, Settled, Taken } from './queue.repository.js';
import { type DisabledReason, INBOX_ITEM, PARTS } from './webhook.entity.js';

const FAILING_FOR = 3 * DAY;

/** After this many attempts: 2 seconds, doubling up to an hour. */
export const backOff = (attempts: number): number => Math.min(HOUR, SECOND * 2 ** attempts);

function contentOf({ webhook_id, seq, part, event, item }: Taken): { type: string; data: object } | null {
  if (event) return { type: event.type, data: eventView(event) };
  if (part === PARTS.ping) return { type: 'ping', data: { webhook_id } };
  if (!item) return null;
  const { kind, sender, topic_id, message_id } = item;
  return { type: INBOX_ITEM, data: { id: inboxId(seq), kind, from: sender, topic_id, message_id } };
}

/** Null when there is nothing that its owner may read. */
export function letterOf(taken: Taken, now: number): (Letter & { type: string }) | null {
  const content = contentOf(taken);
  if (!content) return null;
  const { webhook_id, seq, part, url, secret, old_secret, old_secret_until } = taken;
  const { type, data } = content;
  return {
    url,
    type,
    now,
    // With the time, since numbers are used again after a restore.
    id: [webhook_id, seq, part < 0 ? type.replace(/\..*/, '') : part, taken.created_at].join('_'),
    body: JSON.stringify({ type, timestamp: iso(taken.created_at), data }),
    secrets: old_secret && now < old_secret_until ? [secret, old_secret] : [secret],
  };
}

export function reasonToDisable(hook: Settled, results: Result[], now: number): DisabledReason | null {
  if (hook.disabled) return null;
  if (results.some(({ webhook_id, status }) => status === 410 && webhook_id === hook.webhook_id))
    return 'gone';
  return hook.failing_since !== null && now - hook.failing_since >= FAILING_FOR ? 'failing' : null;
}
