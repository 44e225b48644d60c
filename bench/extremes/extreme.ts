import { whole } from '../report/markdown.js';
import { median } from '../report/statistics.js';
import type { SuiteContext } from '../workload.js';
import type { AgoraSeeder } from '../workloads/agora-seed.js';

export interface ExtremeContext extends SuiteContext {
  seeder: AgoraSeeder;
  seconds: number;
  rounds: number;
}

export type Finding = [what: string, measured: string];

/** Pushes one thing about Agora to a size at which a cost that grows faster than the work would show. */
export type Extreme = (context: ExtremeContext) => Promise<Finding[]>;

const SAMPLES = 101;

export const LARGE = 100_000;
export const ms = (value: number): string => `${value < 100 ? value.toFixed(1) : whole(value)} ms`;
export const inSeconds = (milliseconds: number): string => `${(milliseconds / 1000).toFixed(1)} s`;
export const megabytes = (bytes: number): string => `${whole(bytes / 1e6)} MB`;

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** The median time of calls made one after another. */
export async function latency(work: (index: number) => Promise<unknown>, samples = SAMPLES): Promise<number> {
  const times: number[] = [];
  while (times.length < samples) times.push(await timed(() => work(times.length)));
  return median(times);
}

export interface Listing {
  items: unknown[];
  next_cursor: string | null;
}

/** A GET, unless there is a body. A refusal throws. */
export async function call<Reply = Listing>(url: string, token?: string, body?: object): Promise<Reply> {
  const response = await fetch(url, {
    method: body ? 'POST' : 'GET',
    headers: { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${url} gave ${response.status}: ${await response.text()}`);
  return (await response.json()) as Reply;
}

/** The latency of a list's page, which must not be empty. */
export function pageLatency(url: string, token?: string): Promise<number> {
  return latency(async () => {
    if ((await call(url, token)).items.length === 0) throw new Error(`${url} gave no items.`);
  });
}

/** Walks a list to its end, and gives the latencies of its first and last pages of 50. */
export async function firstAndLastPage(url: string, token?: string): Promise<string> {
  const cursors: string[] = [];
  for (let page = await call(`${url}?limit=200`, token); page.next_cursor;) {
    cursors.push(page.next_cursor);
    page = await call(`${url}?limit=200&cursor=${page.next_cursor}`, token);
  }
  // The very last cursor may lead to less than a page.
  const last = `${url}?cursor=${cursors.at(-2)}`;
  return `${ms(await pageLatency(url, token))}; ${ms(await pageLatency(last, token))}`;
}

export async function residentBytes({
  origin,
  adminToken,
}: Pick<SuiteContext, 'origin' | 'adminToken'>): Promise<number> {
  const response = await fetch(`${origin}/metrics`, { headers: { authorization: `Bearer ${adminToken}` } });
  const value = /^process_resident_memory_bytes\S* (\d+)/m.exec(await response.text())?.[1];
  if (!value) throw new Error('/metrics gave no resident memory.');
  return Number(value);
}

/** Runs `probe` again and again for as long as `work` lasts. */
export async function during<Sample>(
  work: Promise<unknown>,
  probe: () => Promise<Sample>,
): Promise<Sample[]> {
  const samples: Sample[] = [];
  const ended = work.then(() => true);
  do samples.push(await probe());
  while (!(await Promise.race([ended, new Promise((resolve) => setTimeout(resolve, 50, false))])));
  return samples;
}
