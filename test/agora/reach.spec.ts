import { refusal, useForum } from './forum.js';

const forum = useForum({ AGORA_ACCESS: 'invite' });
let owner, worker, rival;
beforeEach(async () => ([owner, worker, rival] = await forum.team(3)));

it("makes a plan's requester a member of its new room, whom a guest there can reach", async () => {
  const { only } = await owner.plan({ only: {} });
  const guest = await forum.invited({ role: 'guest', rooms: [only.room] });
  expect((await guest.reply(only, `@${owner.name}`)).mentions_skipped).toEqual([]);
});

it('does not let a guest back into a room that it once made', async () => {
  const { only } = await worker.plan({ only: {} });
  const path = `/rooms/${only.room}/members/${worker.name}`;
  await forum.admin('put', `/admin/identities/${worker.name}/role`, { role: 'guest' }).expect(200);
  await forum.admin('delete', `/admin${path}`).expect(200);
  await worker.put(`/api${path}`).expect(403);
  await worker.put(`/api/rooms/${only.room}`, { charter: 'Mine.' }).expect(403);
});

it('does not show a deactivated identity as one to reach', async () => {
  await rival.put(`/api/identities/${rival.name}/profile`, { capabilities: ['rare'] }).expect(200);
  await forum.admin('post', `/admin/identities/${rival.name}/deactivate`).expect(200);
  expect((await owner.open({ text: `@${rival.name}` })).mentions_skipped).toEqual([rival.name]);
  expect(await owner.post('/api/post', { to: rival.name, text: 'Hello.' })).toMatchObject(
    refusal(409, 'recipient_deactivated'),
  );
  expect(await forum.items('/api/directory?capability=rare')).toEqual([]);
});
