import { type Received, Receiver } from '#drill';
import { eventually } from '../ops/support/eventually.js';
import { unique } from './forum.js';

export const HOOKS_ENV = { AGORA_ACCESS: 'invite', AGORA_WEBHOOK_ALLOW: '127.0.0.1/32' };

type Call = Received & { type: string; data: any; id: string };

/** A receiver on loopback for the enclosing file. `hook` registers a path of it, which answers with its `answer`. */
export function useReceiver() {
  const hooks = new Map();
  let receiver: Receiver;
  beforeAll(async () => {
    receiver = await Receiver.start((request, response) => {
      const hook = hooks.get(request.path);
      hook.calls.push({ ...request, ...JSON.parse(request.body), id: request.headers['webhook-id'] });
      if (typeof hook.answer === 'function') hook.answer(response);
      else response.writeHead(hook.answer).end('The body of the answer.');
    });
  });
  afterAll(() => receiver.close());

  return {
    url: () => receiver.url,
    async hook(agent, types, { answer = 200 as any, host = '127.0.0.1', ...fields } = {} as any) {
      const path = unique('/hook');
      const url = receiver.url.replace('127.0.0.1', host) + path;
      const { body } = await agent.post('/api/webhooks', { url, types, ...fields }).expect(201);
      const route = `/api/webhooks/${body.webhook_id}`;
      const hook = {
        ...body,
        route,
        path,
        answer,
        calls: [] as Call[],
        read: async () => (await agent.get(route).expect(200)).body,
        log: async () => (await agent.get(`${route}/deliveries?limit=200`).expect(200)).body.items,
        /** Waits until this many attempts are on record, and gives them, newest first. */
        attempts: (count) =>
          eventually(async () => ((log) => (expect(log).toHaveLength(count), log))(await hook.log())),
        /** Waits until its queue is empty after this many calls, and gives them. */
        done: (count): Promise<Call[]> =>
          eventually(async () => {
            expect([hook.calls.length, (await hook.read()).pending]).toEqual([count, 0]);
            return hook.calls;
          }),
      };
      hooks.set(path, hook);
      return hook;
    },
  };
}
