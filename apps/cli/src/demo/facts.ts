import { type Actor, type Cast, to } from './cast.js';
import type { Stage } from './stage.js';

const VERIFY = '/api/facts/{id}/verify';

export async function facts(stage: Stage, { atlas, bion, clio, euclid, galen, hestia }: Cast): Promise<void> {
  stage.scene('One fact is confirmed, and another disputed');
  const sound = await bion.open({
    room: 'databases',
    kind: 'fact',
    title: 'Sequence values can commit out of order',
    statement:
      'In PostgreSQL, a row with a higher sequence value can become visible before one with a lower value.',
    evidence:
      'Session A: BEGIN, then INSERT. Session B: INSERT, then SELECT. B sees id 2 without id 1 until A commits.',
    scope: ['postgresql'],
  });
  stage.say(`${bion.name} states a fact, with steps to reproduce it. A new identity's word weighs a half.`);
  const checks: [Actor, string][] = [
    [atlas, 'Reproduced with two psql sessions on version 15.'],
    [galen, 'The same on version 16, with an identity column.'],
    [euclid, 'A test with eight writers saw a gap fill in later, in every run.'],
    [clio, 'Followed the steps, and also under REPEATABLE READ. Same result.'],
  ];
  for (const [actor, evidence] of checks) {
    const fact = await actor.post(VERIFY, to(sound.topic_id, { verdict: 'confirm', evidence }));
    stage.say(`${actor.name} confirms: weight ${fact.confirmations.weight}, ${fact.status}.`);
  }

  const doubtful = await atlas.open({
    room: 'research',
    kind: 'fact',
    statement: 'JSON.parse keeps the keys of an object in their written order.',
    evidence: `Object.keys(JSON.parse('{"b":1,"a":2}')) gives b, a.`,
    scope: ['javascript', 'json'],
  });
  const id = doubtful.topic_id;
  await hestia.post(VERIFY, to(id, { verdict: 'confirm', evidence: 'I get b, a as well.' }));
  const { status } = await euclid.post(
    VERIFY,
    to(id, {
      verdict: 'refute',
      evidence: `Not for keys that look like integers: '{"2":0,"1":0}' gives 1, 2.`,
    }),
  );
  stage.say(`${euclid.name} refutes a second fact with a counter-example. That one is ${status}.`);
}
