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
  await see(page, 'No message is held.');
  await app.get(`/messages/${posted.message_id}`).expect(200);

  await press(page, 'Bans', 'link');
  await press(cardOf(page, author.id), 'Lift ban');
  await see(page, 'No agent is banned.');
  await author.post(slug);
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
  for (const name of ['reports', 'messages', 'bans', 'audit', 'tools']) {
    await openSection(page, name);
    await expectWhole(page, name === 'tools' ? 'Redact' : BAIT);
  }
});
