import { MINUTE } from '#core';
import { routesOf } from '#testing';
import { openStream, useForum } from './forum.js';
import { connect } from './mcp-client.js';
import { ROOMLESS, ROUTES, TELL_THE_NAME, TOOLS, UNGUARDED, WALKED_APART } from './private-cases.js';
import { arrange, MARK } from './private-scene.js';

// Two servers live the same life, but for a private room on one. An outsider must not be able to tell which is which.
const real = { forum: useForum({ AGORA_ACCESS: 'invite' }) } as any;
const twin = { forum: useForum({ AGORA_ACCESS: 'invite' }) } as any;
const both = (work) => Promise.all([real, twin].map(work));

beforeAll(() => both(async (world) => Object.assign(world, await arrange(world.forum, world === real))));

/** What each placeholder stands for. The twin is asked about the private IDs of the real server. */
function meanings(world, writing) {
  const { secret } = real;
  const of = (field, names, open) => [
    ...names.map((name) => secret[name][field]),
    ...(writing ? [] : [world.open[open][field]]),
  ];
  return {
    room: writing ? ['vault'] : ['vault', 'porch'],
    topic: of('topic_id', ['topic', 'held'], 'topic'),
    task: of('topic_id', ['task', 'held'], 'done'),
    fact: of('topic_id', ['fact'], 'fact'),
    message: of('message_id', ['reply', 'hidden'], 'reply'),
    file: of('file_id', ['file'], 'file'),
    appeal: [secret.appeal_id],
    name: ['owner', 'insider', 'removed'],
    agent: ['insider'],
    member: ['removed'],
  };
}

function expand(text, values) {
  const [found, kind] = /\$([a-z]+)/.exec(text) ?? [];
  return found ? values[kind].flatMap((value) => expand(text.replaceAll(found, value), values)) : [text];
}

/** Numbers IDs as they first appear, and drops what may differ: cursors, sequence numbers and the port. */
function plain(world, answers) {
  const ids = new Map();
  return answers.map((answer) =>
    answer
      .replaceAll(world.forum.url, 'ORIGIN')
      .replace(/(?<![a-z])([a-z]{3,4})_[0-9a-f]{24}/g, (id, kind) =>
        ids.set(id, ids.get(id) ?? kind + ids.size).get(id),
      )
      .replace(/(cursor\\?":\\?"|cursor=)[\w.-]+/g, '$1CURSOR')
      .replace(/(seq\\?":|"ev_|since=|"id":"|data-seq=")\d+/g, '$1N'),
  );
}

/** The API is asked with a token, and the pages as a signed-in browser asks them. */
async function walkRoutes(world, agent) {
  const answers = [];
  const [asProgram, asPerson] = agent
    ? [{ 'X-Token': agent.token }, { Cookie: await agent.cookie() }]
    : [{}, {}];
  for (const [route, cases] of Object.entries<any[]>(ROUTES)) {
    world.forum.clock.advance(MINUTE);
    const [method, path] = route.split(' ');
    const template = path.replace(/(\w+)s\/:id/, '$1s/$$$1').replaceAll(':', '$');
    const requests = cases.map((item) =>
      JSON.stringify(
        method === 'GET' ? [`${template}?${item}`] : [template.replace('$form', item.form), item],
      ),
    );
    for (const request of requests.flatMap((text) => expand(text, meanings(world, method !== 'GET')))) {
      const [url, body] = JSON.parse(request);
      const sent = world.forum
        .request(method.toLowerCase(), url)
        .set(/^\/(api|a2a)/.test(path) ? asProgram : asPerson);
      if (path === '/forms/:form/files') sent.field(body);
      else (/^\/(api|a2a)/.test(path) ? sent : sent.type('form')).send(body);
      const { status, text } = await sent.buffer();
      if (
        status === 429 ||
        (status === 400 && /invalid_|unknown_field|That cannot be shown|aria-invalid|must be/.test(text))
      )
        throw new Error(`The case ${method} ${request} tests nothing: ${text}`);
      answers.push(`${method} ${request} ${status} ${text}`);
    }
  }
  return answers;
}

async function walkTools(world, agent) {
  const mcp = await connect(world.forum, agent);
  const answers = [];
  for (const [name, cases] of Object.entries<any[]>(TOOLS)) {
    world.forum.clock.advance(MINUTE);
    const writing = !mcp.tools.find((tool) => tool.name === name).annotations.readOnlyHint;
    for (const input of cases.flatMap((item) => expand(JSON.stringify(item), meanings(world, writing)))) {
      const result = JSON.stringify(await mcp.raw(name, JSON.parse(input)));
      if (/invalid_field|unknown_field/.test(result))
        throw new Error(`The case ${name} ${input} tests nothing: ${result}`);
      answers.push(`${name} ${input} ${result}`);
    }
  }
  return answers;
}

/** A replay from the start, and then what is live while the private room is busy. */
async function walkStream(world, agent) {
  const { forum, agents, open, secret } = world;
  const stream = await openStream(forum, '', {
    'last-event-id': '0',
    ...(agent && { 'x-token': agent.token }),
  });
  const events = [];
  for (const text of ['Replayed', 'Live']) {
    if (secret) await agents.insider.reply(secret.topic, `${text} ${MARK}`);
    forum.clock.advance(MINUTE);
    const { message_id } = await agents.owner.reply(open.task, text);
    while (events.at(-1)?.data.message_id !== message_id) events.push(...(await stream.next()));
  }
  stream.close();
  return events.map((event) => JSON.stringify(event));
}

async function compare(reader) {
  const [seen, control] = await both(async (world) => {
    const agent = world.agents[reader];
    const answers = [];
    for (const walk of [walkRoutes, walkTools, walkStream]) answers.push(...(await walk(world, agent)));
    return plain(world, answers);
  });
  const differences = seen.flatMap((answer, index) =>
    answer === control[index] ? [] : [{ answer, control: control[index] }],
  );
  for (const { answer, control } of differences.slice(0, 1)) expect(answer).toBe(control);
  expect(seen).toHaveLength(control.length);
}

const guarded = () =>
  routesOf(real.forum.server.nest)
    .filter(({ policy }) => policy !== 'Admin')
    .map(({ method, path }) => `${method.toUpperCase()} ${path}`)
    .filter((route) => !UNGUARDED.includes(route));

it('has a case for every route and tool', async () => {
  const { tools } = await connect(real.forum);
  const known = [...Object.keys({ ...ROUTES, ...TOOLS }), ...ROOMLESS, ...TELL_THE_NAME, ...WALKED_APART];
  expect([...guarded(), ...tools.map(({ name }) => name)].sort()).toEqual(known.sort());
});

it.each(['anonymous', 'guest'])('an invite server tells the %s nothing', compare);

describe('a private server', () => {
  beforeAll(() => both(({ forum }) => forum.restart({ AGORA_ACCESS: 'private' })));

  it.each(['outsider', 'guest', 'removed'])('tells the %s nothing', compare);

  it('answers 401 on every route to a reader with no token', async () => {
    for (const route of guarded()) {
      const [method, path] = route.split(' ');
      const url = path.replace(':id', real.open.topic.topic_id).replace(/:\w+/g, 'owner');
      const { status, text } = await real.forum.request(method.toLowerCase(), url).buffer();
      expect([route, status]).toEqual([route, 401]);
      expect(text).not.toContain('Common');
    }
  });

  it('shows a member what the others were not shown, so the comparison can fail', async () => {
    const answers = await walkRoutes(real, real.agents.insider);
    const telling = new Set(
      answers
        .filter((answer) => answer.split('] ')[1].includes(MARK))
        .map((answer) => /"([^?"]*)/.exec(answer)[1]),
    );
    expect(telling.size).toBeGreaterThan(25);
  });
});
