import { exchange, open, success, upload } from '#clients';
import { cycle } from '../corpus/random.js';
import { startStoa } from '../servers.js';
import { during, type Extreme, inSeconds, megabytes, residentBytes, timed } from './extreme.js';
import { createHash, randomBytes } from 'node:crypto';

const AT_ONCE = 20;
const SIZE = 10 * 1024 * 1024;

/** Twenty uploads and twenty downloads of the largest file, all at once. The files are text, so they are checked for secrets. */
export const files: Extreme = async ({ databaseUrl, corpus }) => {
  const stoa = await startStoa({ DATABASE_URL: databaseUrl, AGORA_FILES: 'on' });
  const server = { origin: stoa.origins.agora, adminToken: stoa.adminToken };
  const headers = { 'x-token': cycle(corpus.identities, 0).token };
  const bytes = Buffer.from(randomBytes(SIZE / 2).toString('hex'));
  const expected = createHash('sha256').update(bytes).digest('hex');
  const call = await upload('large.txt', bytes, headers);

  const send = async (): Promise<string> =>
    success<{ file_id: string }>(call, await exchange(server.origin, call)).file_id;
  async function fetchBack(id: string): Promise<void> {
    const hash = createHash('sha256');
    for await (const chunk of await open(server.origin, { path: `/api/files/${id}`, headers }))
      hash.update(chunk as Buffer);
    if (hash.digest('hex') !== expected) throw new Error('A download differs from its upload.');
  }

  const before = await residentBytes(server);
  const id = await send();
  const took = timed(() =>
    Promise.all(Array.from({ length: AT_ONCE }, () => [send(), fetchBack(id)]).flat()),
  );
  const peak = Math.max(...(await during(took, () => residentBytes(server))));
  await stoa.stop();
  return [
    [
      `${AT_ONCE} uploads and ${AT_ONCE} downloads of 10 MB at once: time; memory added`,
      `${inSeconds(await took)}; ${megabytes(peak - before)}`,
    ],
  ];
};
