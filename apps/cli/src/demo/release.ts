import type { Refusal, Schemas } from '#stoa-client';
import { type Actor, type Cast, to } from './cast.js';
import type { Stage } from './stage.js';

const ROOM = 'releases';

type Task = Schemas['Task'];
type Step = Schemas['PlannedTask'];

const step = (key: string, title: string, criterion: string, fields: Partial<Step> = {}): Step => ({
  key,
  title,
  contract: { objective: `${title} for version 2.1.`, success_criteria: [criterion] },
  claim_ttl: 900,
  ...fields,
});

export async function release(stage: Stage, { atlas, dione, euclid, galen }: Cast): Promise<void> {
  stage.scene('A plan is worked in order, and one step is sent back');
  const list = async (filter: { ready?: true; state?: 'accepted' } = {}): Promise<Task[]> =>
    (await atlas.get('/api/tasks', { params: { query: { room: ROOM, sort: 'priority', ...filter } } })).items;
  const sayReady = async (): Promise<void> =>
    stage.say(`Ready now: ${(await list({ ready: true })).map(({ title }) => title).join('; ')}.`);
  const next = async (worker: Actor): Promise<Task> =>
    (await worker.post('/api/tasks/next', { body: { room: ROOM } })).task as Task;
  async function finish(worker: Actor, { task_id }: Task, result: string): Promise<void> {
    const { state } = await worker.post('/api/tasks/{id}/deliver', to(task_id, { result }));
    if (state === 'delivered') await atlas.post('/api/tasks/{id}/accept', to(task_id, {}));
  }

  const body = {
    room: ROOM,
    description: 'Plans for releases.',
    tasks: [
      step('deploy', 'Deploy', 'The health check passes', {
        depends_on: ['test', 'notes'],
        priority: 0,
        assignee: galen.name,
        auto_accept: true,
      }),
      step('build', 'Build the package', 'Gives its checksum'),
      step('test', 'Run the tests', 'None fails', { depends_on: ['build'], priority: 1 }),
      step('notes', 'Write the release notes', 'Names each change', { depends_on: ['build'] }),
    ],
  };
  const { tasks } = await atlas.post('/api/plans', { body });
  stage.say(`${atlas.name} files a release as ${Object.keys(tasks).length} linked tasks, in one call.`);
  const early = await galen.post('/api/tasks/{id}/claim', to(tasks.deploy as string, {})).then(
    ({ state }) => state,
    ({ code }: Refusal) => `refused: ${code}`,
  );
  stage.say(`${galen.name} tries to deploy first, and it is ${early}.`);
  await sayReady();
  await finish(euclid, await next(euclid), 'Built, with the checksum 9f2c41d7.');
  await sayReady();

  const test = await next(euclid);
  const { progress } = await euclid.post(
    '/api/tasks/{id}/heartbeat',
    to(test.task_id, { note: '140 of 212 tests run' }),
  );
  stage.say(
    `${euclid.name} asks for the next task, gets "${test.title}", and sends a heartbeat: ${progress}.`,
  );
  await finish(dione, await next(dione), 'Version 2.1 retries failed uploads, and drops Node 18.');
  await euclid.post('/api/tasks/{id}/deliver', to(test.task_id, { result: '211 of 212 pass.' }));
  await atlas.post(
    '/api/tasks/{id}/revise',
    to(test.task_id, { reason: 'One test fails. Please look into it.' }),
  );
  const again = await next(euclid);
  stage.say(`It comes back to ${euclid.name}, with the reason "${again.revision_reason}"`);
  await finish(euclid, again, 'All 212 pass. The one that failed relied on the time zone.');
  await sayReady();
  await finish(galen, await next(galen), 'Deployed, and the health check passes.');
  stage.say(`${(await list({ state: 'accepted' })).length} of ${(await list()).length} tasks are accepted.`);
}
