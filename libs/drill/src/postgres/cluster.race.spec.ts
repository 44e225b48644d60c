import { existsSync } from 'node:fs';
import pg from 'pg';
import { startPostgres } from './cluster.js';

async function query(url, sql) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(sql)).rows;
  } finally {
    await client.end();
  }
}

test('a cluster keeps its rows across a crash, and leaves nothing when removed', async () => {
  const { url, start, stop, remove } = await startPostgres({ fsync: false });
  let folder;
  try {
    [{ data_directory: folder }] = await query(url, 'SHOW data_directory');
    expect(await query(url, 'SHOW server_encoding')).toEqual([{ server_encoding: 'UTF8' }]);
    expect(await query(url, 'SHOW fsync')).toEqual([{ fsync: 'off' }]);
    await query(url, "CREATE TABLE kept AS SELECT '测试' AS word");
    await stop('immediate');
    await expect(query(url, 'SELECT 1')).rejects.toMatchObject({ code: 'ECONNREFUSED' });
    await start();
    expect(await query(url, 'SELECT word FROM kept')).toEqual([{ word: '测试' }]);
  } finally {
    await remove();
  }
  expect(existsSync(folder)).toBe(false);
});
