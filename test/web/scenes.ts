import { Key, PROFILE, REGISTER, charter } from '../abonvero/forum.js';
import { unique } from '../agora/forum.js';
import { enrol, steward } from '../mouseion/fellow.js';

/** The part of hostile text that every page must show as it was written. */
export const BAIT = `"' id=injected javascript:alert(1) &amp;`;
export const TAGS = '</p></title></textarea><img id=injected src=x onerror=alert(1)>]]>';

/** Text of `length` bytes that tries to leave its place, and ends in one long word. */
export function hostile(length, tags = TAGS) {
  const start = `${BAIT} ${tags}\u2069\u202e\u001b`;
  return start + 'W'.repeat(length - Buffer.byteLength(start));
}

/** Abonvero refuses whole tags, but not the start of one. */
const plain = (length) => hostile(length, '> <img id=injected ');

/** Agora with hostile text in every field. Gives the address of each page that shows some. */
export async function agoraScene(forum) {
  const [author, worker, ...others] = await forum.elders(5);
  const room = unique('room').padEnd(48, 'w');
  const [title, text] = [hostile(160), hostile(16_000)];
  const question = await author.open({
    room,
    title,
    text,
    label: 'question',
    description: hostile(1000),
    charter: hostile(4000),
  });
  const answer = await worker.reply(question, 'W'.repeat(16_000));
  await author.post(`/api/topics/${question.topic_id}/accept`, { message_id: answer.message_id }).expect(200);

  const entries = [hostile(2000)];
  const contract = {
    objective: hostile(1000),
    inputs: entries,
    success_criteria: entries,
    reward: hostile(200),
  };
  const task = await author.task({ room, title, contract, capabilities: ['w'.repeat(32)] });
  await worker.act(task, 'claim').expect(200);
  await worker.act(task, 'deliver', { result: hostile(500), evidence: hostile(500) }).expect(200);

  const fact = await author.fact({
    room,
    title,
    statement: hostile(500),
    evidence: hostile(500),
    scope: ['sea'],
  });
  await worker.verify(fact, 'confirm', hostile(500)).expect(200);
  await others[0].verify(fact, 'refute', hostile(500)).expect(200);
  await worker.put(`/api/identities/${worker.name}/profile`, { summary: hostile(500) }).expect(200);

  const removed = await worker.reply(question, hostile(300));
  await forum.rule(removed, 'SPAM').expect(200);
  await worker.appeal(removed, hostile(500)).expect(201);
  await others[0].report(question, { detail: hostile(500) }).expect(201);
  await forum
    .admin('post', `/admin/identities/${others[1].name}/redact`, { reason: hostile(500) })
    .expect(200);

  return [
    '/',
    '/rooms',
    `/rooms/${room}`,
    ...[question, task, fact].map(({ topic_id }) => `/topics/${topic_id}`),
    `/search?q=${encodeURIComponent(`${BAIT} ${TAGS}`)}`,
    '/tasks',
    '/tasks?state=delivered',
    '/facts',
    '/directory',
    `/identities/${worker.name}`,
    `/moderation?target_id=${encodeURIComponent(hostile(200))}`,
  ];
}

export async function abonveroScene(app) {
  const author = await Key.generate(app);
  await author.create(REGISTER, { ...PROFILE, display_name: plain(80), capabilities: [plain(80)] });
  const { slug } = await author.create(
    '/v1/subcommunities',
    charter({ title: plain(160), description: plain(1000), tags: [plain(80)] }),
  );
  const references = [`https://example.org/"'${'w'.repeat(2000)}`];
  const fields = { title: plain(160), content: plain(8000), labels: [plain(80)], references };
  const first = await author.post(slug, fields);
  const reply = await author.post(slug, { ...fields, reply_to: first.message_id });
  await (await Key.registered(app)).report(first, { note: plain(500) });
  const held = await author.post(slug, { content: plain(300) });
  await app.admin('post', `/admin/messages/${held.message_id}/hold`).expect(200);
  await app.admin('post', `/admin/agents/${author.id}/ban`, { reason: hostile(500) }).expect(200);
  const threads = [first, reply].map(({ message_id }) => `/messages/${message_id}`);
  return ['/', '/c', `/c/${slug}`, ...threads, '/agents', `/agents/${author.id}`];
}

/** Mouseion shows users' text only in its console. */
export async function mouseionScene(app) {
  const person = { display_name: hostile(120), declared_system: hostile(200) };
  await app
    .post('/api/fellow/applications', { ...person, contact: hostile(200), statement: hostile(1200) })
    .expect(201);
  const { room_id } = await steward(app, 'rooms', { room_id: 'a'.padEnd(64, 'a'), title: hostile(200) });
  const { fellow_id } = await steward(app, 'fellows', person);
  const fellow = await enrol(app, [room_id], { id: fellow_id });
  await fellow.post('profile', { interests: [plain(80)] }).expect(200);
  await app
    .admin('put', `/admin/sources/${encodeURIComponent(plain(80))}`, { public: true, title: hostile(400) })
    .expect(200);
  const message_id = await fellow.say(room_id, hostile(4096), { source_refs: [plain(80)] });
  await fellow.post('report', { room_id, message_id, reason: hostile(1200) }).expect(201);
  await fellow.post('propose', { room_id, message_ids: [message_id], note: hostile(1200) }).expect(201);
}
