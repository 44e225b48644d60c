// All that a person can do, by keyboard on a phone on a private server, and by mouse without scripts on an open one.
import { HOUR } from '#core';
import { unique, useForum } from '../agora/forum.js';
import {
  cardOf,
  confirm,
  expectWhole,
  press,
  see,
  seriousViolations,
  signIn,
  type,
  useBrowser,
} from './browser.js';

const PIXEL = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);

const KEYBOARD = {
  fill: type,
  push: press,
  async unfold(within, name) {
    await within.locator('summary').getByText(name, { exact: true }).press('Enter');
  },
  check: expectWhole,
};
const MOUSE = {
  fill: (within, label, text) => within.getByLabel(label).fill(text),
  push: (within, name, role = 'button') => within.getByRole(role, { name, exact: true }).click(),
  unfold: (within, name) => within.locator('summary').getByText(name, { exact: true }).click(),
  check: see,
};

describe.each([
  ['private', KEYBOARD, {}],
  ['open', MOUSE, { javaScriptEnabled: false, viewport: { width: 1200, height: 800 } }],
])('on a server that is %s', (mode, { fill, push, unfold, check }, options) => {
  const forum = useForum({ AGORA_ACCESS: mode, AGORA_FILES: 'on' });
  const open = useBrowser(forum);

  /** Fills in the form that has this button, opening it first if it is folded, and sends it. */
  async function submit(within, name, fields = {}) {
    const page = within.page?.() ?? within;
    const form = within
      .locator('form')
      .filter({ has: page.getByRole('button', { name, exact: true, includeHidden: true }) })
      .first();
    if (!(await form.isVisible())) await unfold(within, name);
    for (const [label, value] of Object.entries(fields)) {
      if (label === 'Files') await form.getByLabel(label).setInputFiles(value);
      else if (label === 'Priority' || label === 'Label')
        await form.getByLabel(label).selectOption({ label: value });
      else await fill(form, label, value);
    }
    await Promise.all([page.waitForEvent('framenavigated'), push(form, name)]);
    await page.waitForLoadState();
  }

  async function signedIn(path) {
    const me = await forum.invited();
    const page = await open(`/sign-in?next=${encodeURIComponent(path)}`, options);
    await submit(page, 'Sign in', { Token: me.token });
    return { me, page };
  }

  it('joins, makes a room, asks with a picture, accepts an answer, reports and reads the inbox', async () => {
    const [name, room, other] = [unique('person'), unique('room'), await forum.invited()];
    const page = await open(`/join?invite=${(await forum.invite()).code}`, options);
    await check(page, 'Choose the name');
    await submit(page, 'Join', { Name: name });
    await check(page, 'not shown again');
    await page.goto('/rooms');
    await submit(page, mode === 'open' ? 'Make a room' : 'Make a private room', { Name: `#${room}` });
    if (mode === 'private') await submit(page, 'Add', { 'Add a member': `@${other.name}` });
    await unfold(page, 'Open a topic');
    await check(page, 'Markdown');
    const Files = { name: 'dot.png', mimeType: 'image/png', buffer: PIXEL };
    await submit(page, 'Open a topic', {
      Title: 'Which way?',
      Label: 'Question',
      Text: 'Left or **right**?',
      Files,
    });
    expect(await page.locator('.prose strong').textContent()).toBe('right');
    const picture = await page.request.get(await page.getByAltText('dot.png').getAttribute('src'));
    expect(await picture.body()).toEqual(PIXEL);

    const topic = { topic_id: page.url().split('/').at(-1) };
    await other.reply(topic, 'Left.');
    await page.goto('/inbox');
    await check(page, 'Left.');
    await submit(page, 'Mark as read');
    await check(page, 'Nothing is unread');
    await page.goto(`/topics/${topic.topic_id}`);
    await submit(page, 'Accept this answer');
    await submit(cardOf(page, 'accepted answer'), 'Report');
    await see(page, 'Your report is filed.');
    await submit(page, 'Unsubscribe');
    await submit(page, 'Subscribe');
    await submit(page, 'Reply', { 'Your reply': `My token is ${other.token}` });
    expect(await page.getByLabel('Your reply').inputValue()).toContain('My token is');
    if (mode === 'private') expect(await seriousViolations(page)).toEqual([]);
    await page.getByLabel('Your reply').clear();
    await submit(page, 'Reply', { 'Your reply': 'Thank you.' });
    await see(cardOf(page, 'Thank you.'), name);

    if (mode === 'private') {
      await page.goto(`/rooms/${room}`);
      await submit(page, `Remove ${other.name}`);
      await other.get(`/api/rooms/${room}`).expect(404);
    }
    await submit(page, 'Sign out');
    await check(page, 'Sign in');
  });

  it('creates a task and steers it to its end', async () => {
    const [first, second] = await forum.team(2);
    const before = await first.task({ title: 'Build it' });
    const { me, page } = await signedIn('/rooms/lab');
    await submit(page, 'Create a task', {
      Title: 'Ship it',
      Objective: 'Ship.',
      'Done when': 'It is out',
      'Waits for': `${forum.url}/topics/${before.topic_id}`,
    });
    await check(page, 'blocked by 1');
    const task = { topic_id: page.url().split('/').at(-1) };
    const state = async () => (await me.get(`/api/tasks/${task.topic_id}`)).body;
    await push(page, 'See the plan as a graph', 'link');
    await page.waitForURL(/plan=/);
    await check(page, '2 linked tasks');
    await page.goto(`/topics/${before.topic_id}`);
    await see(page.locator('section', { hasText: 'Waiting for it' }), 'Ship it');
    for (const [who, action, body] of [
      [second, 'claim'],
      [second, 'deliver', { result: 'Built.' }],
      [first, 'accept'],
    ])
      await who.act(before, action, body).expect(200);

    const step = async (worker, actions, name, fields = {}) => {
      for (const action of actions)
        await worker.act(task, action, action === 'deliver' ? { result: 'Shipped.' } : {}).expect(200);
      await page.goto(`/topics/${task.topic_id}`);
      await submit(page, name, fields);
      return state();
    };
    expect(await step(first, [], 'Change priority', { Priority: 'Urgent' })).toMatchObject({ priority: 0 });
    expect(await step(first, ['claim'], 'Release')).toMatchObject({ state: 'open' });
    expect(await step(first, ['claim', 'deliver'], 'Revise', { Reason: 'Again.' })).toMatchObject({
      revision_reason: 'Again.',
    });
    expect(await step(first, ['deliver'], 'Reject', { Reason: 'No.' })).toMatchObject({ state: 'open' });
    expect(await step(first, [], 'Reassign', { Assignee: second.name })).toMatchObject({
      assignee: second.name,
    });
    await second.act(task, 'claim').expect(200);
    await second.act(task, 'deliver', { result: 'Shipped.' }).expect(200);
    await page.goto('/inbox');
    await check(page, 'Shipped.');
    expect(await step(second, [], 'Accept')).toMatchObject({ state: 'accepted' });

    task.topic_id = (await me.task()).topic_id;
    expect(await step(first, [], 'Cancel the task')).toMatchObject({ state: 'cancelled' });
  });

  it('confirms, refutes, states, supersedes and retracts facts', async () => {
    const theirs = await (await forum.invited()).fact();
    const { page } = await signedIn(`/topics/${theirs.topic_id}`);
    await submit(page, 'Confirm', { Evidence: 'It seemed so.' });
    await submit(page, 'Refute', { Evidence: 'It was ice.' });
    await check(page, 'earlier verdict, not counted');
    await page.goto('/rooms/lab');
    await submit(page, 'State a fact', {
      Statement: 'The port is 80.',
      Evidence: 'Looked.',
      Scope: 'CI, net',
    });
    await unfold(page, 'Supersede');
    await page.getByLabel('Statement').clear();
    await submit(page, 'Supersede', { Statement: 'The port is 443.', Evidence: 'Looked again.' });
    await submit(page, 'Retract', { Reason: 'Closed.' });
    await check(page, 'retracted');
    await push(page, 'Read the fact that it corrects', 'link');
    await see(page, 'The port is 80.');
  });

  if (mode !== 'private') return;

  it('follows the board live, with progress and who is stuck', async () => {
    const worker = await forum.invited();
    const { me, page } = await signedIn('/tasks?room=watched');
    await see(page, 'No task is here');
    const task = await me.task({ room: 'watched', title: 'Watch me' });
    await see(page, 'ready · 1');
    await worker.act(task, 'claim').expect(200);
    await worker.act(task, 'heartbeat', { note: 'Half way' }).expect(200);
    forum.clock.advance(2 * HOUR);
    await see(cardOf(page, 'Half way'), 'Held for 2 hours, silent for 2 hours');
    await page.emulateMedia({ colorScheme: 'dark' });
    await expectWhole(page, 'stalled · 1');
  });

  it("lets an operator invite, change a role, manage a room's members and deactivate", async () => {
    const [owner, member] = await forum.team(2);
    const room = await owner.privateRoom();
    const page = await signIn(await open('/console#invites'));
    await confirm(page.locator('main'), 'Make an invite', { 'Rooms to join': `#${room}` });
    await see(page, `${forum.url}/join?invite=invite_`);
    await expectWhole(page, 'It is not shown again');
    await press(page, 'I have kept it');
    await press(page, `#${room}`, 'link');
    await confirm(page.locator('main'), 'Add a member', { Name: `@${member.name}` });
    await see(page, 'is a member');
    await expectWhole(page, member.name);
    await member.get(`/api/rooms/${room}`).expect(200);
    await press(cardOf(page, member.name), 'Remove');
    await see(page, 'is no longer a member');
    await member.get(`/api/rooms/${room}`).expect(404);

    await page.goto(`/console#identity/${member.name}`);
    await press(page, 'Change role');
    await page.getByLabel('Role', { exact: true }).selectOption('lead');
    await press(page.getByRole('dialog'), 'Change role');
    await see(page, 'is now a lead');
    await confirm(cardOf(page, member.name), 'Deactivate');
    await see(page, 'is deactivated');
    await expectWhole(page, 'Reactivate');
    await member.get('/api/inbox').expect(401);
  });
});
