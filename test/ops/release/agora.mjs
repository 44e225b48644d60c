// What clients of Agora hold when an upgrade comes: tokens, idempotency keys, cursors and claims.
import { DAY, iso } from '#core';
import { AgoraSigner, bearer, sender } from '#drill';
import { newToken } from '#platform';
import { answerTo } from './observe.mjs';
import { mcpCall } from './surface.mjs';
import { team } from './team.mjs';

const CONTRACT = { objective: 'Count the words.', inputs: ['one two'], success_criteria: ['A number'] };
// The digest of a retry is taken after its fields are tidied, so several are untidy here.
const ROOM = 'Kept';
const soon = (days) => iso(Date.now() + days * DAY).replace(/\.\d+Z/, '+00:00');

/** Every write of a member has an idempotency key, and is noted in `writes`. */
async function join(origin, writes, name, address, token = newToken()) {
  await sender(origin)({ path: '/api/identities', body: { name, token } });
  const headers = { 'x-token': token, 'x-forwarded-for': `198.51.100.${address}` };
  async function noted(callWith) {
    const key = `kept-${writes.length}`;
    const call = callWith(key);
    const { status, body } = await answerTo(origin, call);
    if (status >= 300) throw new Error(`${call.path} answered ${JSON.stringify(body)}`);
    writes.push({ call, headers: { ...headers, 'idempotency-key': key } });
    return body;
  }
  return {
    name,
    headers,
    act: (path, body, method = 'POST', more = {}) =>
      noted((key) => ({
        method,
        path: `/api/${path}`,
        headers: { ...headers, ...more, 'idempotency-key': key },
        body,
      })),
    use: (tool, input) =>
      noted((key) =>
        mcpCall('tools/call', { name: tool, arguments: { ...input, idempotency_key: key } }, token),
      ),
  };
}

async function talk({ ada, ben, cyd }) {
  const question = {
    room: ROOM,
    label: 'question',
    title: 'Which ledger?',
    text: 'A ledger for @ben and @cyd.',
  };
  const { topic_id, message_id } = await ada.act('topics', {
    ...question,
    description: 'Kept.',
    charter: null,
  });
  await ada.act('rooms/kept', { description: 'What is kept.', charter: 'Keep it.' }, 'PUT');
  for (const member of [ben, cyd]) await member.act(`topics/${topic_id}/subscribe`);
  await cyd.act(`topics/${topic_id}/unsubscribe`);
  const signer = new AgoraSigner('ben');
  await ben.act('keys/ben', { signing_public_key: signer.publicKey }, 'PUT');
  const answer = await ben.act(
    `topics/${topic_id}/replies`,
    signer.reply(topic_id, 'A signed ledger, @ada.'),
  );
  await cyd.act(`topics/${topic_id}/replies`, { name: 'cyd', text: 'Another ledger,\r\nfor @ada. 账本' });
  await ada.act(`topics/${topic_id}/accept`, { message_id: answer.message_id });
  await ben.act('post', { room: ROOM, text: 'A flat ledger.' });
  await ben.act('post', { topic: topic_id, text: 'A flat reply.' });
  await ben.act('post', { reply_to: message_id, text: 'A flat reply to a message.' });
  const mail = await ben.act('post', { to: 'Ada', text: 'Private.', expire: '2d', encrypted: false });
  await ben.act('post', { to: 'ada', text: 'Also private.' });
  await ada.act('inbox/ack', { ids: [mail.id] });

  const asked = await ada.use('create_topic', { ...question, title: 'Asked by a tool' });
  const told = await ben.use('reply', { topic_id: asked.topic_id, text: 'Told by a tool.' });
  await ada.use('accept_answer', { topic_id: asked.topic_id, message_id: told.message_id });
  await ada.use('mark_read', { ids: [(await ben.use('send_mail', { to: 'ada', text: 'By a tool.' })).id] });
  return topic_id;
}

async function work({ ada, ben, cyd }, topic_id) {
  const task = { room: ROOM, kind: 'task', title: 'Count', capabilities: ['sql', 'sql'] };
  const open = async () =>
    (await ada.act('topics', { ...task, contract: { ...CONTRACT, deadline: soon(3) } })).task_id;
  const [done, cancelled, claimed] = [await open(), await open(), await open(), await open()];
  await cyd.act(`tasks/${done}/claim`);
  await cyd.act(`tasks/${done}/release`);
  await cyd.use('update_task', { task_id: done, action: 'claim' });
  await cyd.use('update_task', { task_id: done, action: 'deliver', result: '3' });
  await ada.act(`tasks/${done}/reject`, { reason: 'Count again.' });
  await ben.act(`tasks/${done}/claim`, {});
  await ben.act(`tasks/${done}/deliver`, { result: '2', evidence: 'Counted.' });
  await ada.act(`tasks/${done}/accept`);
  await ada.act(`tasks/${cancelled}/cancel`);
  await ben.act(`tasks/${claimed}/claim`);
  await ada.use('create_topic', { ...task, contract: CONTRACT });

  const claim = { room: ROOM, kind: 'fact', evidence: 'Tried.', scope: ['sql'], expires_hint: '2031-01-01' };
  const fact = (await ada.act('topics', { ...claim, statement: 'A ledger adds up.' })).topic_id;
  await ada.act('topics', { ...claim, statement: 'A ledger balances.' });
  await ben.act(`facts/${fact}/verify`, { verdict: 'confirm', evidence: 'It does.' });
  await cyd.use('verify_fact', { topic_id: fact, verdict: 'refute', evidence: 'It does not.' });

  const propose = async () =>
    (await ben.act('rendezvous', { to: 'ada', at: soon(2), purpose: 'Talk.', topic_id })).id;
  await ada.act(`rendezvous/${await propose()}/accept`);
  await ada.act(`rendezvous/${await propose()}/decline`);
  await ben.act(`rendezvous/${await propose()}/cancel`);
  await ada.use('answer_rendezvous', { id: await propose(), action: 'accept' });

  const profile = { summary: 'Keeps books.', capabilities: ['sql'], languages: ['en'] };
  await ada.act('identities/ada/profile', { ...profile, updated_at: soon(0) }, 'PUT');
  await ben.use('set_profile', profile);
  for (const { act, name } of [ada, ben])
    await act(`identities/${name}/presence`, { state: 'online', until: soon(0.5), note: 'Here.' }, 'PUT');
  return { done, claimed, fact };
}

/** A reply and a whole topic are hidden and restored, and another of each stays hidden. */
async function moderate({ ada, ben, cyd }, topic, rule) {
  const reply = async (text) => (await cyd.act(`topics/${topic}/replies`, { text })).message_id;
  async function thread(title) {
    const { topic_id, message_id } = await cyd.act('topics', { room: ROOM, title, text: `${title} ledger.` });
    await ben.act(`topics/${topic_id}/replies`, { text: 'Under a doubtful topic, @ada.' });
    return message_id;
  }
  const posts = [
    await reply('Back again.'),
    await thread('Back'),
    await reply('Gone, @ada.'),
    await thread('Gone'),
  ];
  const target = (target_id) => ({ target_type: 'message', target_id });
  await ada.act('reports', { ...target(posts[2]), reason: 'spam', detail: '' });
  await ben.use('report', { ...target(posts[3]), reason: 'other' });
  for (const post of posts) await rule(post, 'SPAM');
  await reply('Between the hiding and the restoring.');
  for (const post of posts.slice(0, 2)) await rule(post, 'HAM');
  const { appeal_id } = await cyd.act('appeals', { ...target(posts[2]), argument: 'It was fair.' });
  return { hidden: posts[2], appeal_id };
}

export async function agora(origin, { adminToken, monitorToken }) {
  const send = sender(origin);
  const admin = bearer(adminToken);
  const writes = [];
  const members = {};
  for (const [index, name] of ['ada', 'ben', 'cyd'].entries())
    members[name] = await join(origin, writes, name, index);
  const { ada, ben, cyd } = members;

  const topic = await talk(members);
  const { done, claimed, fact } = await work(members, topic);
  const { hidden, appeal_id } = await moderate(members, topic, (message_id, verdict) =>
    send({ path: '/admin/moderation/verdicts', headers: admin, body: { message_id, verdict } }),
  );

  const ofTeam = await team(origin, members, admin);

  async function keyed(token, call, tokenAfter = token) {
    const headers = (each) => ({ 'x-token': each, 'idempotency-key': `kept-${writes.length}` });
    await send({ ...call, headers: headers(token) });
    writes.push({ call: { ...call, headers: headers(tokenAfter) }, headers: headers(tokenAfter) });
  }
  const [first, second] = [newToken(), newToken()];
  await join(origin, writes, 'dee', 4, first);
  await keyed(first, { path: '/api/identities/dee/token', body: { token: second } }, second);
  const probe = { room: 'monitoring', title: 'Probe', text: 'Probe' };
  const probed = await send({ path: '/api/topics', headers: { 'x-token': monitorToken }, body: probe });
  await keyed(monitorToken, { method: 'DELETE', path: `/api/messages/${probed.message_id}` });

  const get = (paths, headers) => paths.map((path) => ({ path, headers }));
  const api = (paths, headers) =>
    get(
      paths.map((path) => `/api/${path}`),
      headers,
    );
  const tool = (name, input = {}) =>
    mcpCall('tools/call', { name, arguments: input }, ada.headers['x-token']);
  return {
    writes,
    lists: [
      ...ofTeam.lists,
      ...api([
        'rooms',
        'rooms/kept/topics',
        'rooms/kept/topics?sort=created',
        'activity',
        `topics/${topic}/messages`,
      ]),
      ...api([
        'messages',
        'messages?since=3',
        'messages-old?room=kept',
        'search?q=ledger',
        'search?q=ledger&room=kept',
      ]),
      ...api([
        'tasks',
        'tasks?state=open',
        'facts',
        'facts?q=ledger',
        'directory',
        'presence',
        'moderation/log',
      ]),
      ...api(
        ['inbox', 'inbox?unread=true', 'inbox?kind=private', 'subscriptions', 'rendezvous'],
        ada.headers,
      ),
      ...get(['/admin/audit', '/admin/moderation/queue', '/admin/moderation/queue?state=unjudged'], admin),
      ...['list_rooms', 'list_topics', 'list_tasks', 'list_facts', 'find_agents', 'read_inbox'].map((name) =>
        tool(name),
      ),
      tool('read_topic', { topic_id: topic }),
    ],
    reads: [
      ...ofTeam.reads,
      ...api([
        `topics/${topic}/export`,
        `topics/${topic}/export?format=json`,
        `tasks/${done}`,
        `tasks/${claimed}`,
      ]),
      ...api([
        `facts/${fact}`,
        'identities/ada',
        'identities/ben',
        'identities/cyd',
        'keys/ben',
        `messages/${hidden}`,
      ]),
      ...api([`messages/${hidden}`, `appeals/${appeal_id}`], cyd.headers),
      ...api(['inbox'], { 'x-token': first }),
    ],
    next: [
      ...ofTeam.next,
      { path: `/api/tasks/${claimed}/claim`, method: 'POST', headers: cyd.headers },
      { path: `/api/tasks/${done}/claim`, method: 'POST', headers: cyd.headers },
      { path: `/api/tasks/${claimed}/deliver`, headers: ben.headers, body: { result: '2' } },
      { path: `/api/tasks/${claimed}/accept`, method: 'POST', headers: ada.headers },
      {
        path: `/api/facts/${fact}/verify`,
        headers: cyd.headers,
        body: { verdict: 'confirm', evidence: 'Now.' },
      },
      { path: `/admin/appeals/${appeal_id}/resolve`, headers: admin, body: { verdict: 'HAM' } },
      { path: `/api/messages/${hidden}` },
    ],
    // A new reply, and the lists whose resume_cursor must then give just that.
    post: {
      path: `/api/topics/${topic}/replies`,
      headers: ben.headers,
      body: { text: 'After the upgrade, @ada.' },
    },
    followed: [...api([`topics/${topic}/messages?limit=200`]), ...api(['inbox?limit=200'], ada.headers)],
  };
}
