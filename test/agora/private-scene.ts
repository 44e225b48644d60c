import { DAY, MINUTE } from '#core';
import { SPAM } from './forum.js';

export const MARK = 'unspeakable';

/**
 * A team at work. With `secretly`, some of it also works in the private room `vault`. Without, that room never
 * exists, and all else happens alike and at the same times.
 */
export async function arrange(forum, secretly) {
  const inVault = async (work) => {
    const start = forum.clock.now();
    forum.clock.advance(MINUTE);
    if (secretly) await work();
    forum.clock.set(start + 2 * MINUTE);
  };
  const [owner, insider, removed] = [
    await forum.invited({}, 'owner'),
    await forum.invited({}, 'insider'),
    await forum.invited({}, 'removed'),
  ];
  // A lead's powers stop at the rooms that it can read.
  const outsider = await forum.invited({ role: 'lead' }, 'outsider');
  await owner.post('/api/rooms', { room: 'porch' }).expect(201);
  const guest = await forum.invited({ role: 'guest', rooms: ['porch'] }, 'guest');
  const until = new Date(forum.clock.now() + DAY).toISOString();
  for (const agent of [owner, insider, removed, outsider, guest]) {
    forum.clock.advance(MINUTE);
    await agent.put(`/api/identities/${agent.name}/profile`, { capabilities: ['skill'] }).expect(200);
    await agent.put(`/api/identities/${agent.name}/presence`, { state: 'online', until }).expect(200);
  }

  /** Every kind of post, in the same words in any room, so that one could sway the other's ranking. */
  async function fill(room, said) {
    const text = `${said} for @outsider @guest @removed @insider`;
    const file = await owner.upload(said, `${said}.txt`);
    const topic = await owner.open({ room, label: 'question', title: said, text, files: [file.file_id] });
    await removed.post(`/api/topics/${topic.topic_id}/subscribe`).expect(200);
    const reply = await insider.reply(topic, text);
    await owner.post(`/api/topics/${topic.topic_id}/accept`, { message_id: reply.message_id }).expect(200);
    const contract = { objective: text, success_criteria: [said] };
    // An ID begins with its time, and some lists are in the order of IDs.
    const newTask = () => (
      forum.clock.advance(1),
      owner.task({ room, title: said, contract, capabilities: ['skill'] })
    );
    const [task, done, held] = [await newTask(), await newTask(), await newTask()];
    await insider.act(done, 'claim').expect(200);
    await insider.act(done, 'deliver', { result: text }).expect(200);
    await owner.act(done, 'accept').expect(200);
    await removed.act(held, 'claim').expect(200);
    forum.clock.advance(1);
    const fact = await owner.fact({ room, title: undefined, statement: said, evidence: text });
    for (const agent of [insider, removed]) await agent.verify(fact, 'confirm', text).expect(200);
    const hidden = await insider.reply(topic, `${SPAM} ${said}`);
    await owner.report(hidden).expect(201);
    await forum.rule(hidden, 'SPAM').expect(200);
    const { appeal_id } = (await insider.appeal(hidden, said).expect(201)).body;
    return { topic, reply, task, done, held, fact, hidden, file, appeal_id };
  }

  const open = await fill('porch', 'Common words');
  let secret;
  await inVault(async () => {
    await owner.privateRoom([insider, removed], 'vault');
    await owner.put('/api/rooms/vault', { description: MARK }).expect(200);
    secret = await fill('vault', `Common ${MARK} words`);
    // Enough to fill a small page, and to make one word of the open posts common.
    for (let count = 0; count < 6; count++)
      await insider.open({ room: 'vault', title: MARK, text: `Rare ${MARK} ${count}` });
    await owner.delete('/api/rooms/vault/members/removed').expect(200);
  });
  for (const text of ['Rare thing', 'Other thing']) await outsider.open({ room: 'lab', title: text, text });
  await inVault(() => insider.reply(secret.topic, `The last ${MARK} words`));
  await forum.runDueJobs();
  return { agents: { owner, insider, removed, outsider, guest }, open, secret };
}
