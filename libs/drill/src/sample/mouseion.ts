import { bearer, type Call, MouseionFellow, type Send } from '#clients';
import { AWKWARD_TEXT } from './text.js';

/** Gives calls whose answers must never change: reads, and a send that is a replay. */
export async function fillMouseion(send: Send, adminToken: string): Promise<Call[]> {
  const headers = bearer(adminToken);
  await send({
    method: 'PUT',
    path: '/admin/sources/elements',
    headers,
    body: { public: true, title: 'Elements' },
  });
  const fellow = await MouseionFellow.admit(send, adminToken, 'Reader of scrolls');
  const first = fellow.say(AWKWARD_TEXT, 'sample-first-send');
  const { message_id } = await send(first);
  const { cursor } = await send(fellow.call('events'));
  await send(fellow.say('A second message.', 'sample-second-send'));
  await send(fellow.call('mute', { room_id: 'agora', thread_id: message_id, muted: true }));
  await send(fellow.call('report', { room_id: 'agora', message_id, reason: 'Please review.' }));
  return [first, fellow.call('history?room_id=agora'), fellow.call(`events?cursor=${cursor}`)];
}
