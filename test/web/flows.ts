import { cardOf, see } from './browser.js';

/** Joins, posts, follows a topic and the board live, and works a console. `api` posts JSON as somebody else. */
export async function mainFlows(page, origin, adminToken, api) {
  const push = (name, within = page) => within.getByRole('button', { name, exact: true }).click();
  await page.goto(`${origin}/console#invites`);
  await page.getByLabel('Admin token').fill(adminToken);
  await push('Sign in');
  await push('Make an invite');
  await push('Make an invite', page.getByRole('dialog'));
  await page.goto(await page.getByText('/join?invite=').textContent());
  await page.getByLabel('Name').fill('visitor');
  await push('Join');
  const token = await page.locator('pre#token').textContent();
  await push('Sign out');
  await page.getByRole('link', { name: 'Sign in' }).click();
  await page.getByLabel('Token').fill(token);
  await push('Sign in');
  await see(page, 'Sign out');

  await page.goto(`${origin}/tasks?room=flows`);
  await see(page, 'No task is here');
  const contract = { objective: 'Look.', success_criteria: ['Seen'] };
  const { topic_id } = await api('/api/topics', {
    room: 'flows',
    kind: 'task',
    title: 'A live task',
    contract,
  });
  await page.getByRole('link', { name: 'A live task' }).click();
  await page.getByLabel('Your reply').fill('From the **browser**.');
  await push('Reply');
  await see(page.locator('.prose strong'), 'browser');
  await see(page, 'New replies appear');
  await api(`/api/topics/${topic_id}/replies`, { text: 'From afar.' });
  await see(page, 'From afar.');

  await page.goto(`${origin}/console#posts?q=AFAR`);
  await push('Spam', cardOf(page, 'From afar.'));
  await see(page, 'The post is hidden as spam.');
  await page.goto(`${origin}/topics/${topic_id}`);
  expect(await page.locator('.prose').allTextContents()).toEqual(['Look.\n', 'From the browser.\n']);
}
