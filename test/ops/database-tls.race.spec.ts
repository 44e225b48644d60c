import { readSettings } from '#config';
import { openStore } from '#database';
import { createTestDatabase, runStoa, type TestDatabase } from '#testing';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { type AddressInfo, connect, createServer } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { TLSSocket } from 'node:tls';
import { generate } from 'selfsigned';

let database: TestDatabase;
let authority: string;
let pair: { key: string; cert: string };

// PostgreSQL's side of the handshake, with a private certificate, in front of the test's database.
const front = createServer((socket) =>
  socket.once('data', () => {
    socket.write('S');
    const { hostname, port } = new URL(database.env.DATABASE_URL);
    const secure = new TLSSocket(socket, { isServer: true, ...pair });
    pipeline(secure, connect(Number(port || 5432), hostname), secure, () => {});
  }),
);

beforeAll(async () => {
  database = await createTestDatabase();
  const { private: key, cert } = await generate([{ name: 'commonName', value: 'localhost' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    extensions: [{ name: 'subjectAltName', altNames: [{ type: 2, value: 'localhost' }] }],
  });
  pair = { key, cert };
  writeFileSync((authority = join(database.env.STOA_DATA_DIR, 'ca.pem')), cert);
  await once(front.listen(0, '127.0.0.1'), 'listening');
});

afterAll(async () => {
  front.close();
  await database.remove();
});

const urlWith = (changes: object): string => Object.assign(new URL(database.env.DATABASE_URL), changes).href;
const secured = (search: string): string =>
  urlWith({ hostname: 'localhost', port: (front.address() as AddressInfo).port, search });

async function show(DATABASE_URL: string, setting = 'jit'): Promise<string> {
  const store = await openStore(readSettings({ DATABASE_URL }));
  return (await store.pool.query(`SHOW ${setting}`).finally(() => store.close())).rows[0][setting];
}

it.each(['sslmode=require', 'sslmode=verify-full', 'sslrootcert=system'])(
  'says how to trust a private authority under %s',
  (search) => expect(show(secured(search))).rejects.toThrow(/certificate.*Add sslrootcert=PATH/),
);

it('connects once that advice is followed, or with no-verify', async () => {
  expect(await show(secured(`sslmode=require&sslrootcert=${authority}`))).toBe('off');
  expect(await show(secured('sslmode=no-verify'))).toBe('off');
});

it("takes sslrootcert=system for the process's own authorities, and prints no warning", async () => {
  const DATABASE_URL = secured('sslmode=require&sslrootcert=system');
  const env = { ...database.env, DATABASE_URL, NODE_EXTRA_CA_CERTS: authority };
  expect((await runStoa(['backup', '-'], env)).stderr).toMatch(/^The database .* holds no Stoa data.*\n$/);
});

it.each([
  [{ search: 'sslrootcert=/no/such.pem' }, 'must name files that this process can read'],
  [{ password: 'wrong' }, 'Check the user and the password'],
  [{ pathname: 'absent' }, 'Create that database'],
])('gives advice on %j', (changes, advice) => expect(show(urlWith(changes))).rejects.toThrow(advice));

it('leaves alone a session setting that the URL gives', async () => {
  expect(await show(urlWith({ search: 'statement_timeout=3000' }), 'statement_timeout')).toBe('3s');
});
