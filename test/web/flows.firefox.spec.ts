// Playwright needs a Firefox of its own making; Puppeteer drives an ordinary one.
import { ADMIN_TOKEN } from '#testing';
import puppeteer from 'puppeteer-core';
import { useForum } from '../agora/forum.js';
import { findFirefox } from '../setup/programs.mjs';

const forum = useForum({ AGORA_ACCESS: 'private' });
let browser;
beforeAll(
  async () => (browser = await puppeteer.launch({ browser: 'firefox', executablePath: findFirefox() })),
);
afterAll(() => browser?.close());

it('joins, follows the board and a topic live, reviews a delivery and works the console', async () => {
  const page = await browser.newPage();
  const see = (text) =>
    page.waitForFunction((wanted) => document.body?.innerText.includes(wanted), { polling: 100 }, text);
  const push = (text, tag = 'button') => page.locator(`::-p-xpath(//${tag}[.="${text}"])`).click();
  const send = (text, tag?) => Promise.all([page.waitForNavigation(), push(text, tag)]);
  const worker = await forum.invited();

  await page.goto(`${forum.url}/join?invite=${(await forum.invite({ role: 'lead' })).code}`);
  await page.type('#name', 'visitor');
  await send('Join');
  await see('Welcome, visitor');
  await page.goto(`${forum.url}/tasks`);
  await see('No task is here');
  const task = await (await forum.invited()).task({ title: 'A live task' });
  await send('A live task', 'a');
  await see('New replies appear');
  await worker.act(task, 'claim').expect(200);
  await worker.act(task, 'deliver', { result: 'From **afar**.' }).expect(200);
  await see('From afar.');
  await push('Revise', 'summary');
  await page.type('details[open] textarea', 'Once more.');
  await send('Revise');
  await page.type('[name=text]', 'From Firefox.');
  await send('Reply');
  await see('From Firefox.');
  expect((await worker.get(`/api/tasks/${task.topic_id}`)).body).toMatchObject({
    revision_reason: 'Once more.',
  });

  await page.goto(`${forum.url}/console#posts?q=FIREFOX`);
  await page.type('#token', ADMIN_TOKEN);
  await push('Sign in');
  await push('Spam');
  await see('The post is hidden as spam.');
  expect((await worker.get(`/api/topics/${task.topic_id}/messages`)).text).not.toContain('From Firefox.');
});
