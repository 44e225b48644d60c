import { DAY } from '#core';
import { upload } from '#drill';
import { newToken } from '#platform';
import { ADMIN_TOKEN } from '#testing';
import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { BLOCK, MB, PART } from '../../apps/agora/src/files/file.entity.js';
import { Seats } from '../../apps/agora/src/common/seats.js';
import { eventually } from '../ops/support/eventually.js';
import { pluck, refusal, statuses, useForum } from './forum.js';
import { connect } from './mcp-client.js';

const forum = useForum({ AGORA_ACCESS: 'invite', AGORA_FILE_MB: '1', AGORA_FILE_QUOTA_MB: '3' });

const PNG = Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex');
const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
const send = (agent, bytes, filename = 'notes.txt', contentType = undefined) =>
  agent.post('/api/files').attach('file', Buffer.from(bytes), { filename, contentType });
const fetchFile = (agent, { file_id }) => agent.get(`/api/files/${file_id}`);
const ids = (...files) => ({ files: pluck(files, 'file_id') });
const replyWith = (agent, { topic_id }, ...files) =>
  agent.post(`/api/topics/${topic_id}/replies`, { text: 'Attached.', ...ids(...files) });
const rowsOf = async ({ name }) =>
  forum.db.query('SELECT part FROM agora.files LEFT JOIN agora.file_parts USING (file_id) WHERE owner = $1', [
    name,
  ]);

it.each([0, 1, PART - 1, PART, PART + 1, BLOCK + 1, MB])(
  'gives back exactly the %d bytes that it got',
  async (size) => {
    const [agent] = await forum.team(1);
    const bytes = randomBytes(size);
    const { body } = await send(agent, bytes, 'data.bin').expect(201);
    expect(body).toEqual({
      file_id: expect.stringMatching(/^file_/),
      name: 'data.bin',
      size,
      media_type: 'application/octet-stream',
      sha256: sha256(bytes),
    });
    const got = await fetchFile(agent, body).expect(200);
    expect(sha256(got.body)).toBe(body.sha256);
    expect(got.headers).toMatchObject({
      'content-length': String(size),
      'content-disposition': 'attachment; filename="data.bin"',
      'x-content-type-options': 'nosniff',
      'content-security-policy': expect.stringContaining('sandbox'),
    });
  },
);

it('shows files on a topic, a reply, a delivery and a verification', async () => {
  const [author, worker] = await forum.team(2);
  const [brief, patch, note, proof] = await Promise.all(
    [author, worker, worker, worker].map((by) => by.upload()),
  );
  await fetchFile(worker, brief).expect(404);
  const task = await author.task(ids(brief));
  await fetchFile(worker, brief).expect(200);
  expect((await forum.read(`/api/topics/${task.topic_id}`)).files).toEqual([brief]);

  await replyWith(worker, task, note).expect(201);
  await worker.act(task, 'claim').expect(200);
  const { body } = await worker.act(task, 'deliver', { result: 'Done.', ...ids(patch) }).expect(200);
  expect(body).toMatchObject({ input_files: [brief], files: [patch] });
  const messages = await forum.items(`/api/topics/${task.topic_id}/messages`);
  expect(pluck(messages, 'files')).toEqual([[brief], [note], [], [patch]]);
  const mcp = await connect(forum, author);
  expect(JSON.stringify(await mcp.raw('read_topic', { topic_id: task.topic_id }))).toContain(patch.file_id);

  const fact = await author.fact();
  await worker
    .post(`/api/facts/${fact.topic_id}/verify`, { verdict: 'confirm', evidence: 'Log.', ...ids(proof) })
    .expect(200);
  expect((await forum.items(`/api/topics/${fact.topic_id}/messages`))[1].files).toEqual([proof]);
});

it('uploads text and reads it back over MCP, cutting no character', async () => {
  const [agent, reader] = await forum.team(2);
  const [writing, reading] = [await connect(forum, agent), await connect(forum, reader)];
  const content = '+ 日本 😀 line\n'.repeat(4000);
  const { file_id } = await writing.call('update_task', { action: 'upload', filename: 'fix.patch', content });
  const file = { action: 'file', message_id: file_id };
  expect((await reading.refused('read_message', file)).code).toBe('not_found');
  await writing.call('reply', { topic_id: (await agent.open()).topic_id, text: 'Patch.', files: [file_id] });
  let read = '';
  for (let start = 0; start !== null;) {
    const { untrusted, next_start } = await reading.call('read_message', { ...file, start });
    [read, start] = [read + untrusted.text, next_start];
  }
  expect(read).toBe(content);
  const image = await agent.upload(PNG);
  expect((await writing.refused('read_message', { ...file, message_id: image.file_id })).code).toBe(
    'not_text',
  );
});

it("attaches only one's own files, once, and stores nothing otherwise", async () => {
  const [agent, other] = await forum.team(2);
  const [topic, elsewhere] = [await agent.open(), await agent.open()];
  const [mine, spare, theirs] = [await agent.upload(), await agent.upload(), await other.upload()];
  const foreign = await replyWith(agent, topic, mine, theirs);
  expect(foreign).toMatchObject(refusal(404, 'not_found', { field: 'files' }));
  expect((await replyWith(agent, topic, mine, { file_id: 'file_none' })).body).toEqual(foreign.body);
  await replyWith(agent, topic, mine, mine).expect(400);
  await replyWith(agent, topic, ...Array.from({ length: 11 }, (_, at) => ({ file_id: `f${at}` }))).expect(
    400,
  );

  const racing = [topic, topic, elsewhere, elsewhere].map((where) => replyWith(agent, where, mine));
  expect(statuses(await Promise.all(racing))).toEqual([201, 409, 409, 409]);
  const retried = () => replyWith(agent, topic, spare).set('Idempotency-Key', 'once').expect(201);
  expect((await retried()).body).toEqual((await retried()).body);
});

it('stores a retried upload once, even if the first filled the quota', async () => {
  const [agent] = await forum.team(1);
  const bytes = randomBytes(MB);
  for (let count = 0; count < 2; count++) await agent.upload(bytes);
  const keyed = (content) => send(agent, content).set('Idempotency-Key', 'k');
  expect((await keyed(bytes).expect(201)).body).toEqual((await keyed(bytes).expect(201)).body);
  expect(await keyed('other')).toMatchObject(refusal(409, 'idempotency_conflict'));
  expect((await agent.get('/api/files')).body.items).toHaveLength(3);
});

it('holds the size and the quota, in a race too, and frees the quota on delete', async () => {
  const [agent, reader] = await forum.team(2);
  for (const size of [MB + 1, 3 * MB])
    expect(await send(agent, Buffer.alloc(size))).toMatchObject(refusal(413, 'too_large'));
  const replies = await Promise.all([1, 2, 3, 4, 5].map(() => send(agent, Buffer.alloc(MB))));
  expect(statuses(replies)).toEqual([201, 201, 201, 413, 413]);
  const [file, second] = pluck(
    replies.filter(({ ok }) => ok),
    'body',
  );
  const roster = await forum.admin('get', `/admin/identities?q=${agent.name}`);
  expect(roster.body.items[0].file_bytes).toBe(3 * MB);

  const { message_id } = await agent.open(ids(file));
  expect(await reader.delete(`/api/files/${file.file_id}`)).toMatchObject(refusal(403, 'not_uploader'));
  await reader.delete(`/api/files/${second.file_id}`).expect(404);
  for (let count = 0; count < 2; count++) await agent.delete(`/api/files/${file.file_id}`).expect(200);
  expect((await forum.read(`/api/messages/${message_id}`)).files).toEqual([{ ...file, deleted: true }]);
  await fetchFile(reader, file).expect(410);
  await agent.upload(Buffer.alloc(MB));

  await forum.admin('delete', `/api/files/${second.file_id}`).expect(200);
  const audit = await forum.admin('get', `/admin/audit?target_id=${second.file_id}`);
  expect(audit.body.items).toMatchObject([{ action: 'deleted' }]);
  expect(await replyWith(agent, await agent.open(), second)).toMatchObject(refusal(409, 'file_deleted'));
});

it('hides a file with its message, and erases it on redaction', async () => {
  const [agent, reader] = await forum.team(2);
  const file = await agent.upload('Some words.', 'telltale.txt');
  const topic = await reader.open();
  const { body: reply } = await replyWith(agent, topic, file).expect(201);
  for (const hidden of [reply, topic]) {
    await forum.rule(hidden, 'SPAM').expect(200);
    await forum.get(`/api/files/${file.file_id}`).expect(404);
    await forum.admin('get', `/admin/files/${file.file_id}`).expect(200);
    await forum.rule(hidden, 'HAM').expect(200);
    await forum.get(`/api/files/${file.file_id}`).expect(200);
  }
  await forum.admin('post', `/admin/messages/${reply.message_id}/redact`, {}).expect(200);
  await fetchFile(agent, file).expect(404);
  expect(JSON.stringify(await forum.dump())).not.toMatch(new RegExp(`telltale|${file.sha256}`));
});

it("exports a room's files, and erases them with it", async () => {
  const [agent] = await forum.team(1);
  const room = await agent.privateRoom();
  const bytes = randomBytes(PART + 5);
  await agent.open({ room, ...ids(await agent.upload(bytes)) });
  const { body } = await agent.get(`/api/rooms/${room}/export`).responseType('blob');
  const parts = String(body)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .filter(({ type }) => type === 'file_part');
  expect(pluck(parts, 'offset')).toEqual([0, PART]);
  expect(sha256(Buffer.concat(parts.map(({ base64 }) => Buffer.from(base64, 'base64'))))).toBe(sha256(bytes));
  await forum.admin('post', `/admin/rooms/${room}/erase`, { reason: 'Over.' }).expect(200);
  expect(await rowsOf(agent)).toEqual([]);
});

it('finds a secret in text wherever its parts are cut, and stores nothing', async () => {
  const [agent] = await forum.team(1);
  const secret = newToken();
  const texts = [
    ...[0, BLOCK - 20, BLOCK - secret.length - 1].map((at) => `${'a '.repeat(at / 2)} ${secret} end`),
    Buffer.from(`\ufeffkey=${secret}`, 'utf16le'),
    `admin: ${ADMIN_TOKEN}`,
  ];
  for (const content of texts)
    expect(await send(agent, content)).toMatchObject(refusal(400, 'secret_detected'));
  await send(agent, 'Fine.', secret).expect(400);
  expect(await rowsOf(agent)).toEqual([]);
  // The first block ends where this long name would look like a token.
  await agent.upload(`${' '.repeat(BLOCK - 48)}stoa_${'name_'.repeat(20)}`);
});

it.each([
  ['shot.txt', 'text/plain', PNG, 'image/png', 'image/png'],
  ['shot.png', 'image/png', '<script>', 'application/octet-stream', 'application/octet-stream'],
  ['a.svg', 'image/svg+xml', '<svg/>', 'image/svg+xml', 'application/octet-stream'],
  ['a.js', 'text/javascript', 'run()', 'text/javascript', 'application/octet-stream'],
  ['a.diff', 'Text/X-Diff', '+a', 'text/x-diff', 'text/x-diff'],
])('types %s, sent as %s, by its bytes', async (name, declared, bytes, media_type, served) => {
  const [agent] = await forum.team(1);
  const { body } = await send(agent, bytes, name, declared).expect(201);
  expect([body.media_type, (await fetchFile(agent, body)).type]).toEqual([media_type, served]);
});

async function begin(agent, name, bytes) {
  const { path, headers, body } = await upload(name, bytes, { 'x-token': agent.token });
  return {
    body: body as Buffer,
    sending: request(forum.url + path, { method: 'POST', headers }).on('error', () => {}),
  };
}

it.each([
  ['../../etc/Größe 日本.txt', 'Größe 日本.txt'],
  ['a\u202egnp.exe', 'a_gnp.exe'],
  ['x'.repeat(300), 'x'.repeat(200)],
])('keeps only a plain name of %#', async (sent, name) => {
  const [agent] = await forum.team(1);
  const { body, sending } = await begin(agent, sent, Buffer.from('Hi'));
  const file = JSON.parse(await text((await once(sending.end(body), 'response'))[0]));
  expect(file.name).toBe(name);
  expect((await fetchFile(agent, file)).headers['content-disposition']).toContain(encodeURIComponent(name));
});

it('leaves nothing of an upload that is cut short, and answers one too large before its end', async () => {
  const [agent] = await forum.team(1);
  const underWay = (count) =>
    eventually(async () => expect(forum.server.nest.get(Seats).count('uploads')).toBe(count));
  const cut = await begin(agent, 'cut.bin', randomBytes(MB));
  cut.sending.write(cut.body.subarray(0, 3 * PART));
  await underWay(1);
  // The embedded database has one connection, so this shows that the upload holds none.
  await agent.open();
  cut.sending.destroy();
  await underWay(0);

  const unended = await begin(agent, 'unended.bin', randomBytes(1000));
  expect((await once(unended.sending.end(unended.body.subarray(0, 800)), 'response'))[0].statusCode).toBe(
    400,
  );
  const large = await begin(agent, 'large.bin', Buffer.alloc(5 * MB));
  large.sending.write(large.body.subarray(0, 2 * MB));
  expect((await once(large.sending, 'response'))[0].statusCode).toBe(413);
  large.sending.destroy();
  expect(await rowsOf(agent)).toEqual([]);
});

it('names what is wrong with a form', async () => {
  const [agent] = await forum.team(1);
  const post = () => agent.post('/api/files');
  const hi = Buffer.from('Hi');
  expect(await post().send({ file: 'Hi' })).toMatchObject(refusal(400, 'unsupported_content_type'));
  expect(await post().attach('upload', hi, 'a')).toMatchObject(refusal(400, 'unknown_field'));
  expect(await post().field('file', 'Hi')).toMatchObject(refusal(400, 'invalid_field'));
  expect(await send(agent, hi).attach('file', hi, 'b')).toMatchObject(refusal(400, 'invalid_field'));
  expect(await post().type('multipart/form-data').send('x')).toMatchObject(refusal(400, 'malformed_body'));
  await forum.post('/api/files').attach('file', hi, 'a').expect(401);
  expect(await rowsOf(agent)).toEqual([]);
});

it('drops what was not attached after a day, and takes nothing new while files are off', async () => {
  const [agent] = await forum.team(1);
  const [kept, left] = [await agent.upload(), await agent.upload()];
  const topic = await agent.open(ids(kept));
  forum.clock.advance(DAY);
  await fetchFile(agent, left).expect(404);
  await replyWith(agent, topic, left).expect(404);
  await forum.runDueJobs();
  expect(await rowsOf(agent)).toHaveLength(1);

  const late = await agent.upload();
  await forum.restart({ AGORA_FILES: 'off' });
  expect(await send(agent, 'Hi')).toMatchObject(refusal(403, 'files_off'));
  expect(await replyWith(agent, topic, late)).toMatchObject(refusal(403, 'files_off'));
  await fetchFile(agent, kept).expect(200);
});
