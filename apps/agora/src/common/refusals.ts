import { Refusal } from '#core';

const WHERE_TO_LOOK = {
  topic: 'GET /api/search or /api/activity',
  message: 'GET /api/topics/ID/messages',
  room: 'GET /api/rooms',
  identity: 'GET /api/directory',
  task: 'GET /api/tasks',
  fact: 'GET /api/facts',
  rendezvous: 'GET /api/rendezvous',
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
