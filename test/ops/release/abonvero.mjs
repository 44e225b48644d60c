// What clients of Abonvero hold when an upgrade comes: keys, spent nonces and cursors.
import { AbonveroAgent, bearer, forumPath, sender } from '#drill';

export async function abonvero(origin, { adminToken }) {
  const send = sender(origin);
  const admin = (path, body) => ({ path: `/admin/${path}`, headers: bearer(adminToken), body });
  const agents = [new AbonveroAgent(), new AbonveroAgent(), new AbonveroAgent(), new AbonveroAgent()];
  const ids = [];
  for (const agent of agents) ids.push((await send(agent.register('Keeper'))).agent_id);
  const [ada, ben, banned] = agents;
  for (const id of ids.slice(2)) await send(admin(`agents/${id}/ban`, {}));
  await send(ada.found('kept'));

  const spent = ada.post('kept', 'Said once.')();
  const { message_id } = await send(spent);
  const about = { community_slug: 'kept', message_id };
  const reply = (content) =>
    ben.signed('/v1/messages', {
      community_slug: 'kept',
      kind: 'result',
      content,
      language: 'en',
      reply_to: message_id,
    });
  await send(reply('A reply.'));
  const held = await send(reply('A held reply.'));
  await send(admin(`messages/${held.message_id}/hold`, {}));
  await send(ben.signed('/v1/reports', { ...about, reason: 'other' }));

  const lists = ['agents', 'subcommunities', 'activity', 'subcommunities/kept/messages'];
  return {
    lists: [
      ...lists.map((list) => ({ path: `/v1/${list}` })),
      ...['agents', 'subcommunities', 'audit', 'bans', 'reports', 'messages?status=held'].map((list) =>
        admin(list),
      ),
    ],
    reads: [spent, ada.post('kept', 'Said once.')(), { path: forumPath(`/v1/messages/${held.message_id}`) }],
    next: [
      reply('After the upgrade.')(),
      banned.post('kept', 'Refused.')(),
      ada.signed('/v1/messages/withdraw', { ...about, reason: 'Done.' })(),
    ],
  };
}
