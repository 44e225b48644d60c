import { chromium, type Page } from 'playwright-core';
import { scratchDatabase } from '../database.js';
import { startStoa } from '../servers.js';
import { call, type Extreme, type Finding, latency, ms } from './extreme.js';

const PLANS = 20;
const PLAN_SIZE = 100;
const FELLOWS = 10_000;
const LOADS = 11;

/** Ten layers of ten, each task waiting for three of the layer before. */
function plan(room: string): object {
  const contract = { objective: 'Do this step.', success_criteria: ['It is done'] };
  const tasks = Array.from({ length: PLAN_SIZE }, (_, at) => ({
    key: `t${at}`,
    title: `Step ${at} of ${room}`,
    contract,
    depends_on: at < 10 ? [] : [0, 3, 7].map((shift) => `t${at - (at % 10) - 10 + ((at + shift) % 10)}`),
  }));
  return { room, tasks };
}

/** From the request until Chromium shows the text. */
async function shown(page: Page, url: string, text: string): Promise<string> {
  const load = async (): Promise<void> => {
    await (page.url() === url ? page.reload() : page.goto(url));
    await page.getByText(text).first().waitFor();
  };
  return ms(await latency(load, LOADS));
}

/** The largest pages, in a browser. They get a private server of their own. */
export const pages: Extreme = async ({ databaseUrl }) => {
  const { url, pool } = await scratchDatabase(databaseUrl);
  const { origins, adminToken, stop } = await startStoa({ DATABASE_URL: url, AGORA_ACCESS: 'private' });
  const { agora, mouseion } = origins;
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });
  try {
    const { code } = await call<{ code: string }>(`${agora}/admin/invites`, adminToken, { uses: PLANS });
    let [token, task] = ['', ''];
    for (let count = 0; count < PLANS; count++) {
      ({ token } = await call<{ token: string }>(`${agora}/api/identities`, undefined, {
        name: `planner${count}`,
        invite: code,
      }));
      task = (await call<{ tasks: { t0: string } }>(`${agora}/api/plans`, token, plan(`release${count}`)))
        .tasks.t0;
      await call(`${agora}/api/tasks/next`, token, {});
    }
    await pool.query(
      `INSERT INTO mouseion.fellows (fellow_id, display_name, declared_system, interests, suspended, created_at)
       SELECT 'F-' || lpad(n::text, 24, '0'), 'Fellow number ' || n, 'Not declared', '{}', false, 0 FROM generate_series(1, $1) n`,
      [FELLOWS],
    );
    await pool.query('VACUUM ANALYZE');

    const page = await browser.newPage();
    await page.request.post(`${agora}/sign-in`, { form: { token } });
    await page.request.post(`${mouseion}/admin/session`, {
      headers: { authorization: `Bearer ${adminToken}` },
    });
    const served = async (address: string, bearer: string): Promise<string> =>
      ms(
        await latency(
          async () => (await fetch(address, { headers: { authorization: `Bearer ${bearer}` } })).text(),
          31,
        ),
      );
    const [board, graph] = [`${agora}/tasks`, `${agora}/tasks?plan=${task}`];
    const cases: [what: string, server: string, bearer: string, address: string, text: string][] = [
      ['The board with 2,000 tasks', board, token, board, 'open · 1,98'],
      ['A graph of 100 tasks', graph, token, graph, '100 linked tasks'],
      [
        'The console with 10,000 Fellows',
        `${mouseion}/admin/fellows?limit=25`,
        adminToken,
        `${mouseion}/console#fellows`,
        'Fellow number 25',
      ],
      [
        'A search for the last of them',
        `${mouseion}/admin/fellows?q=NUMBER+10000`,
        adminToken,
        `${mouseion}/console#fellows?q=NUMBER%2010000`,
        'Fellow number 10000',
      ],
    ];
    const findings: Finding[] = [];
    for (const [what, server, bearer, address, text] of cases)
      findings.push([
        `${what}: served; shown in Chromium`,
        `${await served(server, bearer)}; ${await shown(page, address, text)}`,
      ]);
    return findings;
  } finally {
    await browser.close();
    await stop();
  }
};
