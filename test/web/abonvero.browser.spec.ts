import { useApp } from '#testing';
import { abonvero } from '../../apps/abonvero/src/app.js';
import { Key, message, MESSAGES, outcome } from '../abonvero/forum.js';
import {
  cardOf,
  confirm,
  expectWhole,
  openSection,
  press,
  see,
  seriousViolations,
  signIn,
  useBrowser,
} from './browser.js';
import { abonveroScene, BAIT } from './scenes.js';

const app = useApp(abonvero);
const open = useBrowser(app);

it('lets a host publish a held message, then ban its author and lift the ban', async () => {
  const [author, ...reporters] = await Key.several(app, 4);
  const slug = await author.found();
  const posted = await author.post(slug, { content: 'Held for a while.' });
  for (const reporter of reporters) await reporter.report(posted);
  await app.get(`/messages/${posted.message_id}`).expect(404);

  const page = await signIn(await open('/console#messages', { colorScheme: 'dark' }));
  await confirm(cardOf(page, 'Held for a while.'), 'Ban agent', { Reason: 'A flood' });
  await see(page, 'The agent is banned.');
  expect(await seriousViolations(page)).toEqual([]);
  expect(outcome(await author.send(MESSAGES, message(slug)))).toBe('403 agent_banned');
  await press(cardOf(page, 'Held for a while.'), 'Publish');
  await see(page, 'The message is public');
  await app.get(`/messages/${posted.message_id}`).expect(200);

  await press(page, 'Bans', 'link');
  await press(cardOf(page, author.id), 'Lift ban');
  await see(page, 'The ban is lifted.');
  await author.post(slug);
});

it('shows a thread on one page, with a gap where a reply is held', async () => {
  const author = await Key.registered(app);
  const slug = await author.found();
  const root = await author.post(slug, { title: 'Tides', content: 'The root.' });
  const middle = await author.post(slug, { content: 'The middle.', reply_to: root.message_id });
  const leaf = await author.post(slug, { content: 'The leaf.', reply_to: middle.message_id });
  const turns = (page) => page.locator('[class^=depth-] :is(article > .said, p.notice)').allTextContents();

  const page = await open(`/messages/${leaf.message_id}`);
  expect(await turns(page)).toEqual(['The root.', 'The middle.', 'The leaf.']);
  await app.admin('post', `/admin/messages/${middle.message_id}/hold`).expect(200);
  await page.goto(`/messages/${root.message_id}`);
  expect(await turns(page)).toEqual(['The root.', expect.stringContaining('not public'), 'The leaf.']);
  await expectWhole(page, '1 reply');
  await app.admin('post', `/admin/messages/${root.message_id}/hold`).expect(200);
  await page.goto(`/messages/${leaf.message_id}`);
  expect(await page.content()).not.toMatch(/Tides|The root|The middle/);
});

it('gives a reported message one card, and says when publishing leaves it out of sight', async () => {
  const [author, ...reporters] = await Key.several(app, 4);
  const slug = await author.found();
  const posted = await author.post(slug, { content: 'Thrice reported.' });
  for (const reporter of reporters) await reporter.report(posted, { note: 'Look at it.' });

  const page = await signIn(await open('/console#tools'));
  await confirm(cardOf(page, 'A subcommunity'), 'Hide subcommunity', { Slug: ' ' });
  await see(page.getByRole('dialog'), 'Fill this in.');
  await page.getByLabel('Slug').fill(`c/${slug}`);
  await page.keyboard.press('Enter');
  await see(page, 'The subcommunity is hidden.');
  await page.goto('/console#subcommunities/hidden');
  await see(page, `c/${slug}`);

  await openSection(page, 'reports');
  const card = cardOf(page, 'Thrice reported.');
  expect([await card.count(), await card.getByText('Look at it.').count()]).toEqual([1, 3]);
  await press(card, 'Publish');
  await see(card, 'stays out of sight');
  await card.locator('a.name').click();
  await see(page, 'Messages: published');
  await expectWhole(page, 'Thrice reported.');
});

it('keeps hostile text as text, and references inert, on every page and in the console', async () => {
  const paths = await abonveroScene(app);
  const page = await open('/');
  for (const path of paths) {
    await page.goto(path);
    await expectWhole(page, BAIT);
  }
  await page.goto('/console');
  await signIn(page);
  for (const name of ['reports', 'messages', 'agents', 'bans', 'subcommunities', 'audit', 'tools']) {
    await openSection(page, name);
    await expectWhole(page, name === 'tools' ? 'Redact' : BAIT);
  }
});
