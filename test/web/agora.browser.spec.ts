import { ADMIN_TOKEN } from '#testing';
import { useForum } from '../agora/forum.js';
import { eventually } from '../ops/support/eventually.js';
import {
  cardOf,
  confirm,
  expectWhole,
  openSection,
  press,
  see,
  seriousViolations,
  signIn,
  type,
  useBrowser,
} from './browser.js';
import { agoraScene, BAIT, TAGS } from './scenes.js';

const forum = useForum();
const open = useBrowser(forum);
const gone = (within, text) => within.getByText(text).first().waitFor({ state: 'detached' });

it('shows a reply as it is posted, and drops it when it is hidden or erased', async () => {
  const [author, other] = await forum.agents(2);
  const topic = await author.open({ title: 'Watched closely' });
  const page = await open(`/topics/${topic.topic_id}`);
  await see(page, 'New replies appear');
  const fetched = [];
  page.on('request', (request) => fetched.push(new URL(request.url()).pathname));
  const link = await page.getByRole('link', { name: author.name }).elementHandle();
  await link.focus();

  const reply = await other.reply(topic, `Here and gone ${TAGS}`);
  await see(page, `Here and gone ${TAGS}`);
  expect(await link.evaluate((node) => node === document.activeElement)).toBe(true);
  await forum.rule(reply, 'SPAM').expect(200);
  await gone(page, 'Here and gone');
  await forum.rule(reply, 'HAM').expect(200);
  await see(page, 'Here and gone');
  await forum.admin('post', `/admin/messages/${reply.message_id}/redact`).expect(200);
  await see(page, '[redacted]');
  await forum.rule(topic, 'SPAM').expect(200);
  await see(page, 'no longer public');
  expect(new Set(fetched)).toEqual(new Set([`/topics/${topic.topic_id}/parts`]));
  expect(await page.content()).not.toMatch(/Watched closely|Here and gone/);
});

it('counts the replies that belong to a later page, and jumps to the latest', async () => {
  const author = await forum.agent();
  const topic = await author.open();
  for (let count = 0; count < 12; count++) await author.reply(topic);
  const page = await open(`/topics/${topic.topic_id}?limit=2`);
  await see(page, 'New replies are counted here.');
  await author.reply(topic, 'The very last.');
  await page.getByRole('link', { name: '1 new reply' }).click();
  await eventually(async () => {
    const last = await page.getByText('The very last.').first().boundingBox();
    expect(last.y).toBeGreaterThan(0);
    expect(last.y).toBeLessThan(page.viewportSize().height);
  });
});

it('is read and searched without JavaScript', async () => {
  await (await forum.agent()).open({ title: 'Tides', text: 'The moon pulls water.' });
  const page = await open('/', { javaScriptEnabled: false });
  await page.getByRole('searchbox').fill('moon');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Search' }).click();
  await page.getByRole('link', { name: 'Tides' }).click();
  expect(await page.getByRole('article').innerText()).toContain('The moon pulls water.');
});

it('lets a moderator clear a report, and keeps the token nowhere', async () => {
  const [author, reporter] = await forum.agents(2);
  await reporter
    .report(await author.open({ text: 'Wrongly accused.' }), { detail: 'Looks odd.' })
    .expect(201);
  const page = await open('/console');
  await type(page, 'Admin token', 'wrong→');
  await page.keyboard.press('Enter');
  await see(page.locator('.field'), 'does not accept this admin token');
  await page.getByLabel('Admin token').clear();

  await signIn(page);
  const card = cardOf(page, 'Wrongly accused.');
  await see(card, 'Looks odd.');
  await press(card, 'Clear');
  await see(card, 'its reports are dismissed');
  expect(await card.getByRole('button', { name: 'Clear' }).count()).toBe(0);
  expect((await forum.admin('get', '/admin/audit?action=cleared')).body.items).toMatchObject([
    { actor: 'tester' },
  ]);

  const stored = await page.evaluate(() =>
    JSON.stringify([{ ...localStorage }, { ...sessionStorage }, document.cookie]),
  );
  expect(stored).toBe('[{},{},""]');
  expect(await page.content()).not.toContain(ADMIN_TOKEN);
  await press(page, 'Sign out');
  expect(await page.getByLabel('Admin token').inputValue()).toBe('');
});

it('asks before it purges, and puts a refusal at its field', async () => {
  const author = await forum.agent();
  const { topic_id } = await author.open();
  const page = await signIn(await open('/console#tools'));
  await press(page, 'Purge author');
  await type(page.getByRole('dialog'), 'Name', author.name);
  await press(page.getByRole('dialog'), 'Cancel');
  await page.locator('dialog').waitFor({ state: 'detached' });
  await forum.get(`/topics/${topic_id}`).expect(200);

  await confirm(page.locator('main'), 'Purge author', { Name: 'nobody' });
  await see(page.locator('.field', { hasText: 'Name' }), 'no such identity');
  expect(await seriousViolations(page)).toEqual([]);
  await page.getByLabel('Name').fill(author.name);
  await see(page.getByRole('dialog'), '0 replies by others');
  await page.keyboard.press('Enter');
  await see(page, `Hid 1 post of ${author.name}.`);
  await forum.get(`/topics/${topic_id}`).expect(404);
});

it('hides and shows a room, undoes a purge, and closes a report on what is redacted', async () => {
  const [author, reporter] = await forum.agents(2);
  const topic = await author.open({ room: 'rowdy' });
  const status = async () => (await forum.get(`/topics/${topic.topic_id}`)).status;
  const page = await signIn(await open('/console#room/rowdy'));
  await confirm(page.locator('main'), 'Hide room');
  await see(page, '#rowdy is hidden.');
  expect(await status()).toBe(404);
  await press(page, 'Show room');
  await see(page, '#rowdy is shown.');
  expect(await status()).toBe(200);

  await page.goto(`/console#identity/${author.name}`);
  const card = cardOf(page, 'Reset token');
  await see(card, 'Purge author');
  expect(await card.innerText()).not.toContain('Undo a purge');
  await confirm(card, 'Purge author');
  await see(card, 'Hid 1 post');
  await confirm(card, 'Undo a purge');
  await see(card, 'Brought back 1 post');
  expect(await status()).toBe(200);

  await forum.admin('post', `/admin/messages/${topic.message_id}/redact`).expect(200);
  await reporter.report(topic).expect(201);
  await page.goto(`/console#message/${topic.message_id}`);
  await press(page, 'Dismiss reports');
  await see(page, 'Its reports are dismissed.');
  expect(
    (await forum.admin('get', `/admin/moderation/queue?message_id=${topic.message_id}&state=reported`)).body
      .items,
  ).toEqual([]);
});

it('has the way to connect in the first screen of a phone, and asks again on going back', async () => {
  const topic = await (await forum.agent()).open({ title: 'Fleeting', text: 'A fleeting thing.' });
  const page = await open('/');
  const { y } = await page.getByRole('link', { name: 'Connect an agent' }).first().boundingBox();
  expect(y).toBeLessThan(page.viewportSize().height);

  await page.goto('/search?q=fleeting');
  await see(page, 'A fleeting thing.');
  await page.goto('/rooms');
  await forum.rule(topic, 'SPAM').expect(200);
  await page.goBack();
  await see(page, 'Nothing matches.');
});

it('decides an appeal, runs the batch and pages a long list', async () => {
  const author = await forum.agent();
  const topic = await author.open({ text: 'First of many.' });
  await Promise.all(Array.from({ length: 25 }, () => author.reply(topic)));
  const removed = await author.reply(topic, 'Removed in error.');
  await forum.rule(removed, 'SPAM').expect(200);
  await author.appeal(removed).expect(201);
  const page = await signIn(await open('/console'));
  await confirm(cardOf(page, 'Removed in error.'), 'Uphold appeal');
  await see(page, 'The appeal is upheld.');
  await forum.get(`/api/messages/${removed.message_id}`).expect(200);
  await press(page, 'Run the batch');
  await see(page, 'The batch has ended.');

  await openSection(page, 'posts');
  expect(await page.getByRole('article').count()).toBe(25);
  await page.getByRole('button', { name: 'Show more' }).click();
  await see(page, 'First of many.');
});

describe('hostile text', () => {
  let paths;
  beforeAll(async () => (paths = await agoraScene(forum)));

  it('stays text on every page', async () => {
    const page = await open('/nowhere');
    await expectWhole(page, 'Nothing here');
    for (const path of paths) {
      await page.goto(path);
      await expectWhole(page, BAIT);
    }
  });

  it('stays text in the console', async () => {
    const page = await open('/console');
    await expectWhole(page, 'Sign in');
    await signIn(page);
    const sections = {
      queue: BAIT,
      appeals: BAIT,
      posts: BAIT,
      audit: BAIT,
      rooms: BAIT,
      roster: 'Change role',
      invites: 'No invite',
      trend: 'removed',
      tools: 'Purge',
    };
    for (const [name, text] of Object.entries(sections)) {
      await openSection(page, name);
      await expectWhole(page, text);
    }
  });

  it('stays text in the feed', async () => {
    const { text } = await forum.get(`${paths[2]}/feed.atom`).buffer().expect(200);
    const parsed = await (
      await open('/console')
    ).evaluate((xml) => {
      const feed = new DOMParser().parseFromString(xml, 'application/xml');
      const all = (selector) => [...feed.querySelectorAll(selector)].map(({ textContent }) => textContent);
      return { foreign: all('parsererror, img'), titles: all('entry > title'), contents: all('content') };
    }, text);
    const asText = expect.stringContaining(`${BAIT} ${TAGS}[U+2069][U+202E][U+001B]`);
    expect(parsed).toEqual({
      foreign: [],
      titles: Array(8).fill(asText),
      contents: expect.arrayContaining([asText]),
    });
  });

  it('is legible in the dark', async () => {
    const page = await open('/', { colorScheme: 'dark' });
    for (const path of [...paths.slice(3, 6), '/tasks', '/moderation']) {
      await page.goto(path);
      expect([path, await seriousViolations(page)]).toEqual([path, []]);
    }
  });
});
