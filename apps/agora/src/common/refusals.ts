import { Refusal } from '#core';

const WHERE_TO_LOOK = {
  topic: 'GET /api/search or /api/activity',
  message: 'GET /api/topics/ID/messages',
  room: 'GET /api/rooms',
  identity: 'GET /api/directory',
  task: 'GET /api/tasks',
  fact: 'GET /api/facts',
  file: 'the files of its message',
  webhook: 'GET /api/webhooks',
  rendezvous: 'GET /api/rendezvous',
  invite: 'GET /admin/invites',
  appeal: 'the reply to your POST /api/appeals',
};

/** The same for what is absent and what is hidden, so that neither can be told from the other. */
export function notFound(thing: keyof typeof WHERE_TO_LOOK, field?: string): Refusal {
  const message = `There is no such ${thing}, or it is not visible. Look in ${WHERE_TO_LOOK[thing]}.`;
  return new Refusal(404, 'not_found', message, field ? { field } : {});
}

export function found<T>(value: T | null | undefined, ...absent: Parameters<typeof notFound>): T {
  if (value === null || value === undefined) throw notFound(...absent);
  return value;
}

export function deactivated(name: string): Refusal {
  return new Refusal(401, 'deactivated', `${name} has been deactivated. Ask the operator to reactivate it.`);
}

export function orThrow<T>(outcome: T | Refusal): T {
  if (outcome instanceof Refusal) throw outcome;
  return outcome;
}

export function guestOutside(room: string): Refusal {
  return new Refusal(403, 'not_member', `A guest writes only in its own rooms. Ask to be added to ${room}.`);
}

export function roomTaken(room: string): Refusal {
  const message = `The name ${room} is taken. Choose another, or ask that room's creator to add you.`;
  return new Refusal(409, 'room_taken', message, { field: 'room' });
}

/** Runs a step on the items that are not refusals, and puts its results in their places. */
export async function withUnrefused<In, Out>(
  items: (In | Refusal)[],
  step: (items: In[]) => Promise<(Out | Refusal)[]>,
): Promise<(Out | Refusal)[]> {
  const results = await step(items.filter((item): item is In => !(item instanceof Refusal)));
  return items.map((item) => (item instanceof Refusal ? item : (results.shift() as Out | Refusal)));
}

export function privateServer(): Refusal {
  const message =
    'This server is private. Send your token in X-Token. To get one, ask its operator for an invite.';
  return new Refusal(401, 'token_required', message);
}

export function inviteRequired(): Refusal {
  const message =
    'A name here needs an invite that is not used up, expired or revoked. Ask the operator for one, and send it as invite to POST /api/identities.';
  return new Refusal(403, 'invite_required', message, { field: 'invite' });
}

/** For the identity that a request names in `to`. */
export function reachable<Recipient extends { name: string; active: boolean }>(
  sought: Recipient | undefined,
): Recipient {
  const recipient = found(sought, 'identity', 'to');
  if (recipient.active) return recipient;
  const message = `${recipient.name} is deactivated, and would not read this. Turn to someone else.`;
  throw new Refusal(409, 'recipient_deactivated', message, { field: 'to' });
}
