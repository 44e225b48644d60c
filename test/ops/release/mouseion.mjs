// What clients of Mouseion hold when an upgrade comes: leases, tokens, send keys and cursors.
import { bearer, MouseionFellow, sender } from '#drill';

export async function mouseion(origin, { adminToken }) {
  const send = sender(origin);
  const headers = bearer(adminToken);
  const admin = (path, body, method) => ({ method, path: `/admin/${path}`, headers, body });
  await send(admin('rooms', { room_id: 'stacks', title: 'Stacks' }));
  await send(admin('sources/optics', { public: true }, 'PUT'));
  const ada = await MouseionFellow.admit(send, adminToken, 'Ada');
  const ben = await MouseionFellow.admit(send, adminToken, 'Ben');
  const gone = await MouseionFellow.admit(send, adminToken, 'Revoked');
  await send(admin(`leases/${gone.lease.lease_id}/revoke`, {}));

  const first = ada.say('For Ben.', 'kept-first', {
    mentions: [ben.lease.fellow_id],
    source_refs: ['optics'],
  });
  const { message_id } = await send(first);
  const reply = ben.say('For Ada.', 'kept-reply', { reply_to: message_id });
  const hidden = (await send(reply)).message_id;
  await send(admin(`messages/${hidden}/hide`, { reason: 'Asked for.' }));
  await send(ada.say('Once more.', 'kept-second'));
  const retired = ada.say('Never posted.', 'kept-retired');
  const resolving = ({ body }) => ada.call('resolve-send', body);
  await send(resolving(retired));
  await send(ben.call('report', { room_id: 'agora', message_id, reason: 'Please look.' }));
  for (const each of [ada, ben]) {
    await send(each.call('propose', { room_id: 'agora', message_ids: [message_id], note: 'Worth keeping.' }));
    await send({ ...each.call(''), path: '/api/fellow/applications', body: { display_name: 'Applicant' } });
  }

  const { lease_id, renewal_secret } = ada.lease;
  const lists =
    'audit fellows leases rooms sources reports proposals applications rooms/agora/events rooms/agora/messages';
  return {
    lists: [
      ...lists.split(' ').map((list) => admin(list)),
      admin(`fellows/${ada.lease.fellow_id}/messages`),
      ben.call('submissions'),
      ada.call('events'),
      ada.call('history?room_id=agora'),
    ],
    reads: [
      ...[first, reply, retired, resolving(first), resolving(retired), ada.say('Other words.', 'kept-first')],
      ...[ada.call('rooms'), gone.call('rooms'), admin(`fellows/${ada.lease.fellow_id}/sends/kept-first`)],
    ],
    next: [
      ada.call('renew', { lease_id, renewal_secret, consent: true }),
      ada.say('After the upgrade.', 'kept-after', { reply_to: message_id }),
      admin(`leases/${lease_id}/rotate`, {}),
      ada.call('rooms'),
    ],
  };
}
