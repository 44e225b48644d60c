import { SECOND } from '#core';
import { bearer, type Call, exchange, success } from '#drill';
import { newToken } from '#platform';
import { type Clients, PAUSE_MS } from './clients.js';
import { checkDrain, type Node } from './drain-check.js';
import type { Verdict } from './ledger.js';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type pg from 'pg';

const ROOM = 'drain';
const WORKERS = 30;
const PLAN = 100;
const CLAIM_TTL = 10;
/** One worker in ten is unreliable, and lets this many claims lapse. */
const LAPSES = 2;

interface Task {
  task_id: string;
  attempts: number;
  delivery_message_id: string;
}

/** Null where a claim or a delivery has gone meanwhile, which the server must then refuse. */
type Act = <Body = Task>(path: string, body?: object) => Promise<Body | null>;

/** Thirty workers and a reviewer take a random graph of tasks to done. */
export class Drain {
  accepted = 0;
  private readonly nodes: Node[] = [];
  private readonly late = { tried: 0, taken: 0 };
  private abandoned = 0;

  constructor(
    private readonly clients: Clients,
    private readonly adminToken: string,
    private readonly random: () => number,
    readonly size: number,
  ) {}

  async run(): Promise<void> {
    const owner = await this.join('planner');
    const workers = await Promise.all(Array.from({ length: WORKERS }, (_, at) => this.join(`drainer${at}`)));
    while (this.nodes.length < this.size) await this.plan(owner);
    await Promise.all([
      this.review(owner),
      ...workers.map((act, at) => this.work(act, at % 10 === 0 ? at / 10 : null)),
    ]);
  }

  async verify(database: pg.Client): Promise<Verdict[]> {
    const { rows } = await database.query(
      'SELECT name, event FROM agora.messages WHERE room = $1 AND event IS NOT NULL ORDER BY seq',
      [ROOM],
    );
    const { tried, taken } = this.late;
    const faults = [
      ...(taken > 0 ? [`${taken} late deliveries were taken`] : []),
      ...(tried === 0 || this.abandoned === 0 ? ['no worker died, or none stalled'] : []),
    ];
    const checked = `${this.abandoned} claims abandoned, and ${tried} late deliveries refused`;
    return [checkDrain(this.nodes, rows), { subject: 'Agora lapsed claims', checked, faults }];
  }

  private async join(name: string): Promise<Act> {
    const [send, token] = [this.clients.of('agora'), newToken()];
    const { code } = await send({ path: '/admin/invites', headers: bearer(this.adminToken), body: {} });
    await send({ path: '/api/identities', body: { name, token, invite: code } });
    return async (path, body) => {
      const call: Call = {
        path: `/api/${path}`,
        headers: { ...bearer(token), 'idempotency-key': randomUUID() },
        body,
      };
      for (; ; await sleep(PAUSE_MS)) {
        const reply = await exchange(this.clients.nextOrigin('agora'), call).catch(() => null);
        if (reply && /"code":"(claim_lost|not_claimant|wrong_state|stale_delivery)"/.test(reply.text))
          return null;
        if (reply && reply.status !== 503) return success(call, reply);
      }
    };
  }

  /** Dependencies lead only to earlier families, and a parent is the task before, so there is no cycle. */
  private async plan(owner: Act): Promise<void> {
    const { nodes, random } = this;
    const first = nodes.length;
    for (let at = first, family = first; at < Math.min(first + PLAN, this.size); at++) {
      const parent = at > first && random() < 0.15 ? at - 1 : null;
      if (parent === null) family = at;
      const count = family === 0 ? 0 : Math.floor(random() * 3);
      nodes.push({
        id: `k${at}`,
        parent,
        depends_on: Array.from({ length: count }, () => Math.floor(random() * family)),
      });
    }
    const idOf = (at: number): string => nodes[at]?.id as string;
    const tasks = nodes.slice(first).map(({ id: key, parent, depends_on }) => ({
      key,
      title: `Step ${key}`,
      contract: { objective: `Do step ${key}.`, success_criteria: ['Done'] },
      priority: Math.floor(random() * 5),
      claim_ttl: CLAIM_TTL,
      depends_on: depends_on.map(idOf),
      parent: parent === null ? undefined : idOf(parent),
    }));
    const made = await owner<{ tasks: Record<string, string> }>('plans', { room: ROOM, tasks });
    for (const node of nodes.slice(first)) node.id = made?.tasks[node.id] as string;
  }

  /** An unreliable worker takes turns to die, and come back knowing nothing, and to stall and deliver too late. */
  private async work(act: Act, unreliable: number | null): Promise<void> {
    for (let lapses = 0; this.accepted < this.size;) {
      const task = (await act<{ task: Task | null }>('tasks/next', { room: ROOM, wait: 2 }))?.task;
      if (!task) continue;
      const [path, attempt] = [`tasks/${task.task_id}`, task.attempts];
      if (unreliable === null || lapses === LAPSES) {
        if (this.random() < 0.2) await act(`${path}/heartbeat`, { attempt });
        await act(`${path}/deliver`, { result: `Attempt ${attempt}`, attempt });
      } else if ((unreliable + lapses++) % 2 === 0) this.abandoned++;
      else {
        await sleep((CLAIM_TTL + 1) * SECOND);
        for (const fence of [{ attempt }, {}]) {
          this.late.tried++;
          if (await act(`${path}/deliver`, { result: `Attempt ${attempt}`, ...fence })) this.late.taken++;
        }
      }
    }
  }

  private async review(owner: Act): Promise<void> {
    while (this.accepted < this.size) {
      const page = await owner<{ items: Task[] }>(`tasks?room=${ROOM}&state=delivered&limit=50`);
      const judged = (page?.items ?? []).map(async ({ task_id, delivery_message_id: message_id }) => {
        if (this.random() < 0.03)
          await owner(`tasks/${task_id}/revise`, { message_id, reason: 'Once more.' });
        else if (await owner(`tasks/${task_id}/accept`, { message_id })) this.accepted++;
      });
      await Promise.all([...judged, sleep(PAUSE_MS)]);
    }
  }
}
