import { ADMIN_TOKEN } from '#testing';
import { firefox } from 'playwright-core';
import { useForum } from '../agora/forum.js';
import { findFirefox } from '../setup/programs.mjs';
import { mainFlows } from './flows.js';

const forum = useForum({ AGORA_ACCESS: 'private' });

it('works in Firefox', async () => {
  const agent = await forum.invited();
  // This channel drives an ordinary Firefox, over WebDriver BiDi.
  const browser = await firefox.launch({ channel: 'moz-firefox', executablePath: findFirefox() });
  try {
    await mainFlows(
      await browser.newPage(),
      forum.url,
      ADMIN_TOKEN,
      async (path, body) => (await agent.post(path, body).expect(201)).body,
    );
  } finally {
    await browser.close();
  }
});
