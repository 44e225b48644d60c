import fc from 'fast-check';
import { openStream, pluck, refusal, statuses, times, unique, useForum } from './forum.js';

const forum = useForum({ AGORA_ACCESS: 'private' });
let instances;
beforeAll(async () => (instances = [forum, await forum.replica()]));

it('never lets racing claims exceed the uses of an invite', async () => {
  const { code } = await forum.invite({ uses: 5 });
  const claims = times(20).map((_, index) =>
    instances[index % 2].post('/api/identities', { name: unique('racer'), invite: code }),
  );
  expect(statuses(await Promise.all(claims))).toEqual([...times(5, 201), ...times(15, 403)]);
});

it("ends a deactivated identity's streams and waits on another replica", async () => {
  const agent = await forum.invited();
  const stream = await openStream(instances[1], '', { 'x-token': agent.token });
  const waits = ['inbox?', 'check-in?', 'events?from=now&'].map((path) =>
    agent
      .on(instances[1])
      .get(`/api/${path}wait=30`)
      .then((reply) => reply),
  );
  await agent.on(instances[1]).inbox();
  await forum.admin('post', `/admin/identities/${agent.name}/deactivate`).expect(200);
  expect(await Promise.all(waits)).toMatchObject(times(3, refusal(401, 'deactivated')));
  await expect(stream.next()).rejects.toThrow(/ended|terminated/);
});

it.each([1, 2])(
  'shows nobody a room that they are not in, while members come and go (seed %i)',
  async (seed) => {
    const [owner, ...agents] = await forum.team(5);
    const rooms = [await owner.privateRoom(), await owner.privateRoom(), await owner.privateRoom()];
    const everyone = agents.map(({ name }) => `@${name}`).join(' ');
    const word = unique('word');
    const topics = await Promise.all(rooms.map((room) => owner.open({ room, text: `${word} in-${room}.` })));

    // The model: when each agent may have been in each room, from the start of its adding to the end of its removal.
    let moment = 0;
    const stays = [];
    const mayHaveBeenIn = (agent, room, since) =>
      stays.some((stay) => stay.agent === agent && stay.room === room && stay.ended >= since);
    const surelyIn = (agent, room, since) =>
      stays.some((stay) => stay.agent === agent && stay.room === room && stay.begun <= since && !stay.ending);
    const leaks = [];
    let shown = 0;
    function check(agent, text, since, where) {
      for (const room of rooms.filter((room) => text.includes(`"${room}"`) || text.includes(`in-${room}.`))) {
        if (mayHaveBeenIn(agent, room, since)) shown++;
        else leaks.push(`${agent.name} saw ${room} in ${where}`);
      }
    }

    async function toggle({ app, agent, room }) {
      const url = `/api/rooms/${room}/members/${agent.name}`;
      const stay = stays.find((stay) => stay.agent === agent && stay.room === room && !stay.ending);
      if (stay) {
        stay.ending = true;
        await owner.on(app).delete(url).expect(200);
        stay.ended = ++moment;
      } else {
        const begun: any = { agent, room, begun: Infinity, ended: Infinity };
        stays.push(begun);
        await owner.on(app).put(url).expect(200);
        begun.begun = ++moment;
      }
    }

    async function post({ app, agent, room }) {
      const since = ++moment;
      const text = `${word} in-${room}. since-${since} ${everyone}`;
      const { status } = await agent
        .on(app)
        .post(`/api/topics/${topics[rooms.indexOf(room)].topic_id}/replies`, { text });
      if (surelyIn(agent, room, since)) expect(status).toBe(201);
      else if (!mayHaveBeenIn(agent, room, since)) expect(status).toBe(404);
    }

    async function read({ app, agent, room, choice }) {
      const urls = [
        `/api/search?q=${word}`,
        '/api/activity',
        '/api/inbox?limit=200',
        '/api/check-in',
        '/api/events?limit=200',
        '/api/messages',
        '/api/rooms',
      ];
      const url = urls[choice] ?? `/api/topics/${topics[rooms.indexOf(room)].topic_id}/messages`;
      const since = ++moment;
      const { status, text } = await agent.on(app).get(url);
      if (urls[choice] || surelyIn(agent, room, since)) expect(status).toBe(200);
      check(agent, text, since, url);
    }

    const lobby = await owner.open();
    const streams = await Promise.all(
      agents.map((agent, index) => openStream(instances[index % 2], '', { 'x-token': agent.token })),
    );
    const listening = streams.map(async (stream, index) => {
      for (let [event] = await stream.next(); event.data.text !== 'The end'; [event] = await stream.next())
        check(agents[index], event.data.text, Number(/since-(\d+)/.exec(event.data.text)?.[1]), 'its stream');
      stream.close();
    });

    const step = fc.record({
      app: fc.nat(1).map((index) => instances[index]),
      agent: fc.nat(3).map((index) => agents[index]),
      room: fc.constantFrom(...rooms),
      choice: fc.nat(8),
    });
    const steps = fc.sample(step, { seed, numRuns: 400, unbiased: true });
    await Promise.all(
      [toggle, post, post, read, read].map(async (act) => {
        for (const next of steps.splice(0, 80)) await act(next);
      }),
    );
    await owner.reply(lobby, 'The end');
    await Promise.all(listening);
    expect(leaks).toEqual([]);
    expect(shown).toBeGreaterThan(50);
    for (const agent of agents) {
      const listed = pluck((await agent.get('/api/rooms')).body.items, 'room').filter((room) =>
        rooms.includes(room),
      );
      expect(listed.sort()).toEqual(rooms.filter((room) => surelyIn(agent, room, moment)).sort());
    }
  },
);
