import autocannon from 'autocannon';
import { mix } from './corpus/random.js';
import { quantile } from './report/statistics.js';
import type { Load } from './workload.js';

export const CONNECTIONS = 32;
const SOURCES = 4096;

/** Requests per second, and latencies in milliseconds. */
export interface Round {
  rate: number;
  p50: number;
  p99: number;
}

let serial = 0;

function nextRequest(load: Load, request: autocannon.Request): autocannon.Request {
  const { path, headers, body } = load.next(++serial);
  const source = mix(serial + 0x4000_0000) % SOURCES;
  return {
    ...request,
    method: body === undefined ? 'GET' : 'POST',
    path,
    body,
    headers: {
      'x-forwarded-for': `10.0.${source >> 8}.${source & 255}`,
      ...(body !== undefined && { 'content-type': 'application/json' }),
      ...headers,
    },
  };
}

/** Keeps every connection busy for `seconds`. One bad reply rejects, since a refusal is cheaper than the work. */
export async function runRound(origin: string | string[], load: Load, seconds: number): Promise<Round> {
  await load.beforeRound?.(seconds);
  // autocannon's own histogram has whole milliseconds only.
  const latencies: number[] = [];
  let failure: string | undefined;
  const started = performance.now();
  let lastReply = started;

  await new Promise<void>((resolve, reject) => {
    const fail = (reason: string): void => {
      failure ??= reason;
      run.stop();
    };
    const onResponse = (status: number, body: string): void => {
      if (status !== load.status) fail(`status ${status}, not ${load.status}: ${body.slice(0, 300)}`);
      else if (!load.check(body)) fail(`an incomplete reply: ${body.slice(0, 300)}`);
    };
    const requests = [
      { setupRequest: (request: autocannon.Request) => nextRequest(load, request), onResponse },
    ];
    const options = {
      // autocannon deals its connections out over a list, which its types do not say.
      url: origin as string,
      connections: CONNECTIONS,
      duration: seconds,
      sampleInt: 50,
      timeout: 30,
      requests,
    };
    const run = autocannon(options, (error: Error | null) => (error ? reject(error) : resolve()));
    run.on('reqError', (error: Error) => fail(error.message));
    run.on('response', (_client, _status, _bytes, milliseconds) => {
      latencies.push(milliseconds);
      lastReply = performance.now();
    });
  });

  if (latencies.length === 0) failure ??= `no reply in ${seconds} s`;
  if (failure) throw new Error(`${String(origin)} gave ${failure}`);
  const elapsed = Math.max(seconds, (lastReply - started) / 1000);
  return { rate: latencies.length / elapsed, p50: quantile(latencies, 0.5), p99: quantile(latencies, 0.99) };
}

/** Has each worker do its work again and again for `seconds`. The rate is of pieces of work. */
export async function runLoops(workers: (() => Promise<unknown>)[], seconds: number): Promise<Round> {
  const latencies: number[] = [];
  const started = performance.now();
  await Promise.all(
    workers.map(async (work) => {
      for (let began = started; began < started + seconds * 1000; began = performance.now()) {
        await work();
        latencies.push(performance.now() - began);
      }
    }),
  );
  const rate = latencies.length / ((performance.now() - started) / 1000);
  return { rate, p50: quantile(latencies, 0.5), p99: quantile(latencies, 0.99) };
}
