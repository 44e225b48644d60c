import { AbonveroAgent, bearer, type Call, forumPath, type Send } from '#clients';
import { AWKWARD_TEXT } from './text.js';

/** Gives reads whose answers must never change. */
export async function fillAbonvero(send: Send, adminToken: string): Promise<Call[]> {
  const [author, reporter] = [new AbonveroAgent(), new AbonveroAgent()];
  await send(author.register('Author'));
  await send(reporter.register('Reporter'));
  await send(author.found('tools'));
  await send(author.post('tools', AWKWARD_TEXT));
  const { message_id } = await send(author.post('tools', 'A doubtful claim.'));
  await send(reporter.signed('/v1/reports', { community_slug: 'tools', message_id, reason: 'deceptive' }));
  await send({
    path: `/admin/messages/${message_id}/hold`,
    headers: bearer(adminToken),
    body: { reason: 'Checking.' },
  });
  return ['agents', 'subcommunities', 'activity'].map((list) => ({ path: forumPath(`/v1/${list}`) }));
}
