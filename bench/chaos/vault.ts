import { exchange, upload } from '#drill';
import { setTimeout as sleep } from 'node:timers/promises';
import { cycle } from '../corpus/random.js';
import { stream } from './agora-readers.js';
import { PAUSE_MS } from './clients.js';
import { Ledger, type Message, recount, tick } from './ledger.js';
import { invited, type Stage, type Troupe } from './troupe.js';
import { Watch } from './watch.js';

const ROOM = 'vault';
const SECRET = /Vault write \d+/g;
const STAY_MS = 300;
const FILE_EVERY = 10;
const TOPIC_EVERY = 15;

type Headers = Record<string, string>;

/** A private room with files. A visitor is let in and put out again and again, and a stranger never is. */
export async function vaultTroupe(stage: Stage): Promise<Troupe> {
  const { clients, written } = stage;
  const send = clients.of('agora');
  const ledger = new Ledger();
  const files: { id: string; text: string }[] = [];
  const [keeper, visitor, stranger] = [
    await invited(stage, 'keeper'),
    await invited(stage, 'visitor'),
    await invited(stage, 'stranger'),
  ];
  const watches = { visitor: new Watch(ledger), stranger: new Watch(ledger) };
  const keyed = (key: string): Headers => ({ ...keeper, 'idempotency-key': key });

  await send({ path: '/api/rooms', headers: keyed('room'), body: { room: ROOM, private: true } });
  let topic = '';
  await ledger.record('Vault write 0', async () => {
    const body = { room: ROOM, title: 'Private', text: 'Vault write 0' };
    const made = await send<{ topic_id: string; message_id: string }>({
      path: '/api/topics',
      headers: keyed('topic'),
      body,
    });
    topic = made.topic_id;
    return made.message_id;
  });

  async function write(serial: number): Promise<void> {
    const text = `Vault write ${serial}`;
    const file =
      serial % FILE_EVERY === 0 &&
      (await send<{ file_id: string }>(await upload('note.txt', Buffer.from(text), keyed(`file-${serial}`))));
    const body = { text, files: file ? [file.file_id] : undefined };
    const target =
      serial % TOPIC_EVERY === 0
        ? { path: '/api/topics', body: { ...body, room: ROOM, title: 'Private' } }
        : { path: `/api/topics/${topic}/replies`, body };
    const call = { ...target, headers: keyed(`write-${serial}`) };
    await ledger.record(text, async () => (await send<{ message_id: string }>(call)).message_id);
    if (file) files.push({ id: file.file_id, text });
  }

  async function keepTheDoor(): Promise<void> {
    const path = `/api/rooms/${ROOM}/members/visitor`;
    for (let visit = 0; !written.aborted; visit++) {
      watches.visitor.admitting();
      await send({ method: 'PUT', path, headers: keyed(`in-${visit}`) });
      await sleep(STAY_MS);
      await send({ method: 'DELETE', path, headers: keyed(`out-${visit}`) });
      watches.visitor.removed();
      await sleep(STAY_MS);
    }
  }

  async function pry(headers: Headers, watch: Watch): Promise<void> {
    for (let turn = 0; !written.aborted; turn++, await sleep(PAUSE_MS)) {
      const paths = [
        `topics/${topic}/messages`,
        `messages?room=${ROOM}`,
        'search?q=vault',
        `files/${files.at(-1)?.id}`,
      ];
      const began = tick();
      const reply = await exchange(clients.nextOrigin('agora'), {
        path: `/api/${cycle(paths, turn)}`,
        headers,
      }).catch(() => null);
      if (reply?.status === 500) throw new Error(`${cycle(paths, turn)} answered 500.`);
      for (const text of reply?.text.match(SECRET) ?? []) watch.saw(text, began);
    }
  }

  const isSecret = ({ text }: Message): boolean => text.startsWith('Vault');
  const spy = (headers: Headers, watch: Watch): Promise<unknown> =>
    Promise.all([
      pry(headers, watch),
      stream(clients, written, headers, (message) => isSecret(message) && watch.saw(message.text)),
    ]);

  let streamed: Message[] = [];
  return {
    writers: [write, write],
    async follow() {
      [streamed] = await Promise.all([
        stream(clients, written, keeper),
        keepTheDoor(),
        spy(visitor, watches.visitor),
        spy(stranger, watches.stranger),
      ]);
    },
    plant: (database) =>
      database.query(`INSERT INTO agora.room_members (room, name) VALUES ($1, 'stranger')`, [ROOM]),
    async verify(database) {
      const stored = await database.query<Message>(
        'SELECT message_id AS id, text FROM agora.messages WHERE room = $1 ORDER BY seq',
        [ROOM],
      );
      let whole = 0;
      for (const { id, text } of files)
        if (
          (await exchange(clients.nextOrigin('agora'), { path: `/api/files/${id}`, headers: keeper }))
            .text === text
        )
          whole++;
      const kept = await database.query(`SELECT FROM agora.files`);
      return [
        ledger.compare('Private room in the database', stored.rows),
        ledger.compare("Private room in a member's stream", streamed.filter(isSecret)),
        ...Object.entries(watches).map(([name, watch]) => watch.verdict(`Private room and the ${name}`)),
        recount(`Agora's ${files.length} files`, [
          ['the number that download whole', whole, files.length],
          ['the number stored', kept.rowCount ?? 0, files.length],
        ]),
      ];
    },
  };
}
