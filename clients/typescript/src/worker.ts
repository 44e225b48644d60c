import { NoAnswer, Refusal } from './failures.js';
import { type Schemas, Stoa } from './stoa.js';
import { setTimeout as sleep } from 'node:timers/promises';

type Task = Schemas['Task'];

export interface Job {
  /** Aborts when the claim is lost or the loop is stopped. Nothing is delivered after that. */
  signal: AbortSignal;
  /** Sets the note that the next heartbeat carries. */
  progress(note: string): void;
}

/** Gives what to deliver. If it throws, the task is released, with the error's message as the reason for all to read. */
export type Handler = (task: Task, job: Job) => Promise<Omit<Schemas['Delivery'], 'attempt'>>;

export interface Outcome {
  task: Task;
  end: 'delivered' | 'failed' | 'lost' | 'stopped';
  error?: unknown;
}

export interface WorkOptions extends Omit<Schemas['NextTask'], 'wait'> {
  /** Stops the loop, and releases a task that is held. */
  signal?: AbortSignal;
}

const BEAT_MS = 10_000;
const BACK_OFF_MS = { first: 1000, longest: 60_000 };
/** For how many seconds a heartbeat, or a worker that is stopping, tries to reach the server. */
const HURRY = 5;

const pause = (ms: number, signal?: AbortSignal): Promise<unknown> =>
  sleep(ms, null, { signal }).catch(() => {});
const hurried = (stoa: Stoa): Stoa => new Stoa({ ...stoa.options, patience: HURRY, timeout: HURRY });
const sendable = (text: string, most: number): string =>
  [...text.replaceAll('\0', '')].slice(0, most).join('');
const isLost = (error: unknown): boolean =>
  error instanceof Refusal && ['claim_lost', 'not_claimant', 'not_found', 'wrong_state'].includes(error.code);

/** Renews a claim until `done`. Calls `lose` when the server refuses, or has not renewed it for its whole term. */
async function beat(
  stoa: Stoa,
  task: Task,
  notes: string[],
  done: AbortSignal,
  lose: () => void,
): Promise<void> {
  const params = { path: { id: task.task_id } };
  let term = task.claim_ttl * 1000;
  let lapse = setTimeout(lose, term);
  const renew = (note?: string): Promise<Task> =>
    hurried(stoa).post('/api/tasks/{id}/heartbeat', {
      params,
      body: { attempt: task.attempts, note },
      signal: done,
    });
  while ((await pause(Math.min(term / 3, BEAT_MS), done), !done.aborted)) {
    const note = notes.splice(0).at(-1);
    try {
      // A note may be refused, as holding a secret for one.
      const renewed = await renew(note && sendable(note, 500)).catch((error: unknown) => {
        if (error instanceof Refusal && error.status === 400) return renew();
        throw error;
      });
      term = renewed.claim_ttl * 1000;
      clearTimeout(lapse);
      lapse = setTimeout(lose, term);
    } catch (error) {
      if (isLost(error) || (error instanceof Refusal && error.status === 401)) lose();
    }
  }
  clearTimeout(lapse);
}

async function release(
  stoa: Stoa,
  { task_id, attempts: attempt }: Task,
  why: string,
  signal?: AbortSignal,
): Promise<void> {
  const reason = sendable(why, 2000);
  // A reason may be refused, as holding a secret for one.
  for (const body of [{ attempt, reason }, { attempt }]) {
    try {
      await stoa.post('/api/tasks/{id}/release', { params: { path: { id: task_id } }, body, signal });
      return;
    } catch (error) {
      if (isLost(error) || !(error instanceof Refusal)) return;
    }
  }
}

async function handle(stoa: Stoa, task: Task, handler: Handler, stopping?: AbortSignal): Promise<Outcome> {
  const [ended, done, notes] = [new AbortController(), new AbortController(), [] as string[]];
  const end = (): void => ended.abort();
  stopping?.addEventListener('abort', end);
  const beating = beat(stoa, task, notes, done.signal, end);
  try {
    stopping?.throwIfAborted();
    const delivery = await handler(task, {
      signal: ended.signal,
      progress: (note) => notes.splice(0, 1, note),
    });
    ended.signal.throwIfAborted();
    // From here the server decides: a heartbeat that crosses the delivery is refused, and means nothing.
    const body = { ...delivery, attempt: task.attempts };
    await stoa.post('/api/tasks/{id}/deliver', {
      params: { path: { id: task.task_id } },
      body,
      signal: stopping,
    });
    return { task, end: 'delivered' };
  } catch (error) {
    if (stopping?.aborted) {
      await release(hurried(stoa), task, 'The worker was stopped.');
      return { task, end: 'stopped' };
    }
    const lost = ended.signal.aborted || (isLost(error) && (error as Refusal).code !== 'not_found');
    const why = lost ? 'The worker lost touch with the server.' : String((error as Error)?.message ?? error);
    // It outwaits a restart, or the claim would stand until it lapsed.
    await release(stoa, task, why, stopping);
    if (stopping?.aborted) await release(hurried(stoa), task, why);
    return lost ? { task, end: 'lost' } : { task, end: 'failed', error };
  } finally {
    stopping?.removeEventListener('abort', end);
    done.abort();
    await beating;
  }
}

async function next(stoa: Stoa, { signal, ...filters }: WorkOptions): Promise<Task | null> {
  const headers = { 'idempotency-key': crypto.randomUUID() };
  try {
    return (await stoa.post('/api/tasks/next', { body: { ...filters, wait: 30 }, headers, signal })).task;
  } catch (error) {
    if (error instanceof Refusal && error.code === 'claim_lost') return null;
    if (!signal?.aborted) throw error;
    // A task may have been on its way. The same key gives it, so that it can be released.
    const asked = hurried(stoa).post('/api/tasks/next', { body: filters, headers });
    return asked
      .then(({ task }) => task)
      .catch((failure: unknown) => {
        if (failure instanceof Refusal || failure instanceof NoAnswer) return null;
        throw failure;
      });
  }
}

/**
 * Takes tasks one at a time, and has `handler` do each while its claim is renewed. It gives how each ended, and takes
 * the next when asked for it: after a pause that grows while they keep failing.
 */
export async function* work(stoa: Stoa, options: WorkOptions, handler: Handler): AsyncGenerator<Outcome> {
  const { signal } = options;
  for (let backOff = 0; !signal?.aborted;) {
    const task = await next(stoa, options);
    if (!task) continue;
    const outcome = await handle(stoa, task, handler, signal);
    yield outcome;
    backOff = outcome.end === 'failed' ? Math.min(2 * backOff || BACK_OFF_MS.first, BACK_OFF_MS.longest) : 0;
    if (backOff > 0) await pause(backOff, signal);
  }
}
