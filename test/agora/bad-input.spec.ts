import { DAY, iso } from '#core';
import { inlined } from '#server';
import { refusal, useForum } from './forum.js';
import fc from 'fast-check';

const forum = useForum();
let agent, topic, document, ids, validBodies;

beforeAll(async () => {
  const [requester] = ([, agent] = await forum.agents(2));
  topic = await requester.open();
  const [task, fact] = [await requester.task(), await requester.fact()];
  document = await forum.read('/openapi.json');
  ids = {
    topics: topic.topic_id,
    tasks: task.task_id,
    facts: fact.topic_id,
    messages: topic.message_id,
    rooms: 'lab',
    identities: agent.name,
    keys: agent.name,
  };
  const soon = iso(forum.clock.now() + DAY);
  const target = { target_type: 'topic', target_id: topic.topic_id };
  // Each field is spoilt in an otherwise good request, so that the value gets as far as it can.
  validBodies = {
    '/api/identities': { name: 'newcomer' },
    '/api/topics': { room: 'lab', title: 'T', text: 'x' },
    '/api/post': { text: 'x' },
    '/api/topics/{id}/replies': { text: 'x' },
    '/api/tasks/{id}/deliver': { result: 'x' },
    '/api/facts/{id}/verify': { verdict: 'confirm', evidence: 'x' },
    '/api/identities/{name}/presence': { state: 'online', until: soon },
    '/api/rendezvous': { to: requester.name, at: soon, purpose: 'x' },
    '/api/reports': { ...target, reason: 'spam' },
    '/api/appeals': { ...target, argument: 'x' },
    '/admin/moderation/verdicts': { message_id: topic.message_id, verdict: 'HAM' },
  };
});

/** Every body field, query parameter and path parameter that OpenAPI lists, as a way to send a value in it. */
function inputs() {
  return Object.entries(document.paths).flatMap(([path, operations]) =>
    Object.entries(operations).flatMap(([method, { parameters = [], requestBody }]) => {
      if (!/^\/(api|admin)\//.test(path) || path === '/api/stream' || path.endsWith('/token')) return [];
      const url = path.replace(/\{\w+\}/, ids[path.split('/')[2]] ?? 'x');
      const call = (to, body) =>
        path.startsWith('/admin')
          ? forum.admin(method, to, body)
          : forum.request(method, to).set('X-Token', agent.token).send(body);
      const escape = (value) =>
        typeof value === 'string' && !value.isWellFormed() ? '%ED%A0%80' : encodeURIComponent(String(value));
      const model = requestBody?.content['application/json']?.schema.$ref.split('/').at(-1);
      const fields = Object.keys(document.components.schemas[model]?.properties ?? {}).filter(
        (name) => name !== 'updated_at',
      );
      const required = path === '/api/search' ? 'q=x&' : '';
      return [
        ...fields.map((name) => ({
          label: `${method} ${path} ${name}`,
          send: (value) => call(url, { ...validBodies[path], [name]: value }),
        })),
        ...parameters
          .filter((parameter) => parameter.in !== 'header' && parameter.name !== 'wait')
          .map(({ name, in: place }) => ({
            label: `${method} ${path} ${place} ${name}`,
            send: (value) =>
              call(
                place === 'path'
                  ? path.replace(/\{\w+\}/, `x${escape(value)}`)
                  : `${url}?${name === 'q' ? '' : required}${name}=${escape(value)}`,
                validBodies[path],
              ),
          })),
      ];
    }),
  );
}

async function stored() {
  return { ...(await forum.dump()), rate_counters: null };
}

it('refuses NUL and a lone surrogate in every field and parameter, and stores nothing', async () => {
  const before = await stored();
  expect(inputs().length).toBeGreaterThan(150);
  for (const { label, send } of inputs()) {
    expect([label, (await send('a\0b')).status]).toEqual([label, 400]);
    expect([label, (await send('a\ud800b')).status]).toEqual([label, 400]);
  }
  expect(await stored()).toEqual(before);
});

it('answers any value in any field with a success or a refusal, and a refusal writes nothing', async () => {
  const odd = fc.constantFrom(
    '',
    ' \n',
    '-1',
    '1e400',
    '9'.repeat(30),
    '%',
    "'; --",
    '__proto__',
    'x'.repeat(2100),
    '0000-01-01T00:00:00Z',
    2 ** 53,
    -0.5,
  );
  const values = fc.oneof(
    odd,
    odd,
    fc.string({ unit: 'binary' }),
    fc.jsonValue({ maxDepth: 2 }),
    fc.array(odd, { maxLength: 2 }),
  );
  const sample = fc.sample(values, { seed: 20_300_101, numRuns: inputs().length * 3 });
  const head = async () =>
    (await forum.db.query('SELECT head, (SELECT count(*) FROM agora.topics) FROM agora.event_order'))[0];
  for (const { label, send } of inputs()) {
    for (const value of sample.splice(0, 3)) {
      const before = await head();
      const { status } = await send(
        typeof value === 'object' && label.match(/ (query|path) /) ? JSON.stringify(value) : value,
      );
      expect([label, value, status < 500]).toEqual([label, value, true]);
      if (status >= 400) expect([label, await head()]).toEqual([label, before]);
    }
  }
});

it.each([
  ['/api/topics', 'statement', 500],
  ['/api/topics', 'evidence', 2000],
  ['/api/topics', 'scope', 10],
  ['/api/reports', 'detail', 500],
  ['/api/appeals', 'argument', 1000],
  ['/api/post', 'text', 64_000],
])('%s takes a %s of at most %i', async (url, field, most) => {
  const others = {
    '/api/topics': { room: 'lab', kind: 'fact', statement: 'So.', evidence: 'Seen.' },
    '/api/post': { to: agent.name },
  };
  const send = (length) => {
    const value = field === 'scope' ? Array.from({ length }, (_, at) => `tag${at}`) : 'a'.repeat(length);
    return agent.post(url, { ...(others[url] ?? validBodies[url]), [field]: value });
  };
  expect(await send(most + 1)).toMatchObject({ status: 400, body: { field } });
  expect((await send(most)).status).not.toBe(400);
});

describe('a body', () => {
  const reply = async (type, body) => {
    const { topic_id } = await agent.open();
    return agent.post(`/api/topics/${topic_id}/replies`).type(type).send(body);
  };

  it('holds the longest mail, however it is escaped', async () => {
    const json = `{"to": "${agent.name}", "text": "${'\\ud840\\udc00'.repeat(64_000)}"}`;
    await agent.post('/api/post').type('json').send(json).expect(201);
    await agent
      .post('/api/post')
      .type('form')
      .send({ to: agent.name, text: '𠀀'.repeat(64_000) })
      .expect(201);
  });

  it('works as people save it', async () => {
    expect((await reply('json', '\ufeff{\r\n  "text": "Saved"\r\n}\r\n')).status).toBe(201);
  });

  it.each([
    ['json', '{"text": "\\n"}', 400, /text must not be blank/],
    ['json', '{"text": "\\u200b"}', 400, /text must not be blank/],
    ['json', '{"text": 5}', 400, /text must be a string/],
    ['json', `{"text": "${'x'.repeat(16_001)}"}`, 400, /at most 16000/],
    ['json', '{"txet": "x"}', 400, /"txet" is not a known field/],
    ['json', '{"text": "x",}', 400, /not valid JSON/],
    ['json', '['.repeat(100_000) + ']'.repeat(100_000), 400, /nests deeper/],
    ['json', `{"text": "${'x'.repeat(1_100_000)}"}`, 413, /larger than 1048576 bytes/],
    ['form', '{"text": "x"}', 400, /Content-Type: application\/json/],
    ['form', 'text=caf%E9', 400, /UTF-8/],
  ])('is refused with its cause (%#)', async (type, body, status, cause) => {
    expect(await reply(type, body)).toMatchObject({ status, body: { error: expect.stringMatching(cause) } });
  });
});

it.each([
  ['/api/tasks?stat=open', 'unknown_field', 'stat'],
  ['/api/rooms?limit=0', 'invalid_field', 'limit'],
  ['/api/rooms?cursor=made-up', 'invalid_cursor', 'cursor'],
])('names what is wrong in %s', async (url, code, field) => {
  expect(await forum.get(url)).toMatchObject(refusal(400, code, { field }));
});

it('takes a fixed value in any letter case', async () => {
  const { topic_id } = await agent.open({ label: 'Question' });
  expect((await forum.read(`/api/topics/${topic_id}`)).label).toBe('question');
  const verified = await agent
    .post(`/api/facts/${ids.facts}/verify`)
    .type('form')
    .send('verdict=CONFIRM&evidence=Ran it');
  expect(verified.body.confirmations.identities).toBe(1);
});

it('describes an operation by name, with what its nested objects require', () => {
  const { operationId, responses } = document.paths['/api/tasks/{id}/claim'].post;
  expect(operationId).toBe('claimTask');
  expect(responses[200].content['application/json']?.schema).toEqual({ $ref: '#/components/schemas/Task' });
  const { contract } = inlined(document, document.components.schemas.NewTopic).properties;
  expect(contract.required).toEqual(['objective', 'success_criteria']);
});
