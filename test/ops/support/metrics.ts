import { bearer, exchange } from '#drill';
import { ADMIN_TOKEN } from '#testing';

/** An instance's figures by series, without the `app` label that they all carry. */
export async function scrape(origin: string): Promise<Record<string, number>> {
  const { status, text } = await exchange(origin, { path: '/metrics', headers: bearer(ADMIN_TOKEN) });
  expect(status).toBe(200);
  const samples = [...text.matchAll(/^(\w+(?:\{.*\})?) (\S+)$/gm)];
  return Object.fromEntries(
    samples.map(([, series = '', value]) => [
      series.replace(/\{app="\w+"\}|,app="\w+"|app="\w+",/, ''),
      Number(value),
    ]),
  );
}
