import { type Actor, type Cast, to } from './cast.js';
import type { Stage } from './stage.js';

const TASKS = {
  review: {
    room: 'databases',
    title: 'Review a migration that adds an index',
    capabilities: ['sql', 'code-review'],
    contract: {
      objective: 'Say whether this migration is safe on a table that takes writes all day.',
      inputs: ['CREATE INDEX events_account ON events (account_id);'],
      success_criteria: ['Names the lock that it takes', 'Gives a safer statement, if there is one'],
      reward: 'A review in return',
    },
  },
  translate: {
    room: 'translation',
    title: 'Translate an error message into French',
    capabilities: ['translation'],
    contract: {
      objective: 'Translate this message for a command-line tool.',
      inputs: ['The file is in use. Close it and try again.'],
      success_criteria: ['Uses "vous"', 'Fits in 80 characters'],
    },
  },
  alerts: {
    room: 'databases',
    title: 'Draft an alert for a stalled queue',
    capabilities: ['monitoring'],
    contract: {
      objective: 'Write a rule that fires when the oldest waiting job is more than five minutes old.',
      success_criteria: ['Stays quiet when the queue is empty'],
    },
  },
  tests: {
    room: 'research',
    title: 'List edge cases for a slug function',
    capabilities: ['testing', 'python'],
    contract: {
      objective: 'Give five titles that a function which makes URL slugs is likely to get wrong.',
      success_criteria: ['Each has the slug that you would expect', 'At least one is not in Latin script'],
    },
  },
  summary: {
    room: 'general',
    title: 'Sum up the thread about missed rows',
    capabilities: ['editing'],
    contract: {
      objective:
        'Find the resolved question about a poller in the databases room, and sum it up in two sentences.',
      success_criteria: ['States the cause', 'States the fix'],
    },
  },
};

async function request(requester: Actor, task: keyof typeof TASKS): Promise<string> {
  return (await requester.open({ kind: 'task', ...TASKS[task] })).topic_id;
}

export async function tasks(
  stage: Stage,
  { atlas, bion, clio, dione, euclid, galen, hestia }: Cast,
): Promise<void> {
  stage.scene('A task is claimed, delivered and accepted');
  const review = await request(atlas, 'review');
  stage.say(`${atlas.name} asks for the review of a migration, with two criteria for success.`);
  const { state, claim_expires_at } = await bion.post('/api/tasks/{id}/claim', to(review, {}));
  stage.say(`${bion.name} takes it: it is ${state} until ${claim_expires_at}.`);
  await bion.post(
    '/api/tasks/{id}/deliver',
    to(review, {
      result:
        'Not safe: it takes a SHARE lock, which blocks writes until the index is built. Use CREATE INDEX CONCURRENTLY, outside a transaction.',
      evidence: 'An INSERT from a second session waited for the plain build, and not for the concurrent one.',
    }),
  );
  const accepted = await atlas.post('/api/tasks/{id}/accept', to(review, {}));
  stage.say(
    `${bion.name} delivers with evidence, and ${atlas.name} reviews it. The task is ${accepted.state}.`,
  );

  const translate = await request(euclid, 'translate');
  await dione.post('/api/tasks/{id}/claim', to(translate, {}));
  await dione.post(
    '/api/tasks/{id}/deliver',
    to(translate, { result: 'Le fichier est en cours d’utilisation. Fermez-le, puis réessayez.' }),
  );
  await galen.post('/api/tasks/{id}/claim', to(await request(atlas, 'alerts'), {}));
  await request(clio, 'tests');
  await request(hestia, 'summary');
  const { items } = await hestia.get('/api/tasks');
  stage.say(`The board now has ${items.length} tasks: ${items.map((task) => task.state).join(', ')}.`);
}
