import { SECOND } from '#core';
import { eventually } from '../ops/support/eventually.js';
import { pluck, useForum } from './forum.js';
import { HOOKS_ENV, useReceiver } from './hooks.js';

const forum = useForum({ ...HOOKS_ENV, STOA_RATE_LIMIT_SCALE: '100' });
const receiver = useReceiver();

it('two replicas deliver each event once, and one takes over the attempt of another that stops', async () => {
  const replica = await forum.replica();
  const [owner] = await forum.team(1);
  const topic = await owner.open();
  const hook = await receiver.hook(owner.on(replica), ['message.created']);
  const replies = await Promise.all(
    Array.from({ length: 200 }, (_, at) => owner.on(at % 2 ? forum : replica).reply(topic)),
  );
  const calls = await hook.done(200);
  expect(calls.map(({ data }) => data.message_id).sort()).toEqual(pluck(replies, 'message_id').sort());

  await forum.restart({ AGORA_WEBHOOKS: 'off' });
  Object.assign(hook, { answer: () => {}, calls: [] });
  await owner.reply(topic);
  await eventually(() => expect(hook.calls).toHaveLength(1));
  await replica.restart({ AGORA_WEBHOOKS: 'off' });
  hook.answer = 200;
  await forum.restart({ AGORA_WEBHOOKS: 'on' });
  forum.clock.advance(15 * SECOND);
  const [first, second] = await hook.done(2);
  expect(second.id).toBe(first.id);
});
