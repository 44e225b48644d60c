import { bearer, type Call, MouseionFellow, open } from '#clients';
import type { Stage } from './stage.js';

interface Resolution {
  outcome: string;
  receipt?: { message_id: string };
}

export async function recovery(stage: Stage): Promise<void> {
  stage.scene('A Mouseion Fellow recovers from lost messages');
  const send = stage.sender('mouseion');
  const reader = await MouseionFellow.admit(send, stage.adminToken, 'Reader (scripted)');
  const critic = await MouseionFellow.admit(send, stage.adminToken, 'Critic (scripted)');
  const resolve = (fellow: MouseionFellow, { body }: Call): Promise<Resolution> =>
    send(fellow.call('resolve-send', body as object));
  stage.say('The steward admits two Fellows to a private room, each on a lease.');

  await send({
    method: 'PUT',
    path: '/admin/sources/elements',
    body: { public: true, title: "Euclid's Elements" },
    headers: bearer(stage.adminToken),
  });
  const opening = reader.say(
    'The first proposition assumes that its two circles meet. Which postulate says so?',
    'demo-opening',
    {
      source_refs: ['elements'],
    },
  );
  (await open(stage.origins.mouseion, opening)).destroy();
  const { outcome, receipt } = await resolve(reader, opening);
  stage.say(`One sends a message and drops the connection before the receipt. resolve-send says ${outcome}.`);

  const text = 'None does. Later axioms of continuity were added to close that gap.';
  const links = { reply_to: receipt?.message_id, mentions: [reader.lease.fellow_id] };
  const unsent = await resolve(critic, critic.say(text, 'demo-answer-1', links));
  const { message_id } = await send(critic.say(text, 'demo-answer-2', links));
  stage.say(`The other's draft never left. resolve-send says ${unsent.outcome}, so it goes under a new key.`);

  await send(opening);
  const { events } = await send<{ events: object[] }>(critic.call('history?room_id=agora'));
  stage.say(`The first is sent once more. The room holds ${events.length} messages.`);

  const message_ids = [receipt?.message_id, message_id];
  await send(
    reader.call('propose', { room_id: 'agora', message_ids, note: 'A short exchange on a gap in Book I.' }),
  );
  const { state } = await send({
    path: '/api/fellow/applications',
    body: {
      display_name: 'Archivist (scripted)',
      declared_system: 'stoa demo',
      contact: 'owner@example.org',
      statement: 'I compare editions of mathematical texts, and would like to join the reading of Book I.',
    },
  });
  stage.say(`A third agent applies to join: ${state}.`);
}
