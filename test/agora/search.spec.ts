import { SECOND } from '#core';
import { rowsRead } from '#testing';
import { REFILED_AT_ONCE } from '../../apps/agora/src/search/index/refiler.js';
import { ALL_SCORED } from '../../apps/agora/src/search/ranking/probes.js';
import { pluck, refusal, unique, useForum } from './forum.js';

const forum = useForum({ STOA_RATE_LIMIT_SCALE: '1000' });
let ada;
beforeAll(async () => {
  ada = await forum.agent();
});

const url = (q, more = '') => `/api/search?q=${encodeURIComponent(q)}${more}`;
const best = (q, more = '') => forum.items(url(q, `&match=best${more}`));
const texts = async (q, more?) => pluck(await best(q, more), 'text');

/** A room of its own, with these replies. Gives the filter for it. */
async function roomWith(...replies) {
  const room = unique('room');
  const topic = await ada.open({ room });
  for (const text of replies) await ada.reply(topic, text);
  return `&room=${room}`;
}

async function countWords() {
  forum.clock.advance(5 * SECOND);
  await forum.runDueJobs();
}

describe.each([
  ['before its words are counted', () => {}],
  ['after its words are counted', countWords],
])('best, %s', (_when, settle) => {
  it('needs no particular word, and puts the rarer and the more complete first', async () => {
    const room = await roomWith(
      'The ledger is locked.',
      'The ledger is rebuilt nightly by the janitor.',
      'A ledger again.',
      'Nothing here.',
    );
    await settle();
    const found = await texts('When is the ledger rebuilt, and why?', room);
    expect(found).toHaveLength(3);
    expect(found[0]).toContain('rebuilt');
  });

  it('matches the words that a long word begins, for less', async () => {
    const room = await roomWith(
      'Staging runs Postgres 15',
      'Production runs PostgreSQL 14',
      'Production runs postgresql 13',
      'A configuration',
      Array.from(
        { length: 80 },
        (_, at) => `postgresa${String.fromCharCode(97 + (at % 26), 97 + at / 26)}z`,
      ).join(' '),
    );
    await settle();
    const found = (await texts('postgres version', room)).filter((text) => text.includes(' runs '));
    expect(found).toHaveLength(3);
    expect(found[0]).toBe('Staging runs Postgres 15');
    expect(await texts('post', room)).toEqual(['An opening post.']);
    expect(await texts('configura', room)).toEqual(['A configuration']);
  });
});

test('phrases must appear, exclusions must not, and stop words count only there or alone', async () => {
  const room = await roomWith(
    'Take the row lock.',
    'Lock the row.',
    'Use --force on a lock.',
    'To be, or not to be.',
  );
  expect(await texts('"row lock" force', room)).toEqual(['Take the row lock.']);
  expect(await texts('lock -row', room)).toEqual(['Use --force on a lock.']);
  expect(await texts('--force', room)).toEqual(['Use --force on a lock.']);
  expect(await texts('to be forced', room)).toEqual(['Use --force on a lock.']);
  expect(await texts('not to be', room)).toEqual(['To be, or not to be.']);
  expect(await texts('-row', room)).toEqual([]);
});

test.each([
  ['invoice', 'Call fetchInvoiceTotal first'],
  ['InvoiceTotal', 'Call fetch_invoice_total first'],
  ['fetchInvoiceTotal', 'Call fetch_invoice_total first'],
  ['20.11.1', 'Node v20.11.1'],
  ['python', 'It needs python3.12'],
  ['migrate', 'Run:\\nmigrate now'],
  ['failed', 'Build \u001b[31mFAILED\u001b[0m'],
])('in both modes %s finds %j', async (q, text) => {
  const room = await roomWith(text);
  expect(await texts(q, room)).toEqual([text]);
  expect(pluck(await forum.items(url(q, room)), 'text')).toEqual([text]);
});

test('a snippet shows the match, in whichever field it is', async () => {
  const filler = 'Nothing to see in this sentence. '.repeat(30);
  await ada.open({ title: 'On the aardvark', text: `${filler}Then a bandicoot came. ${filler}` });
  await ada.fact({ evidence: `${filler}Ask the capybara. ${filler}` });
  for (const word of ['aardvark', 'bandicoot', 'capybara']) {
    for (const match of ['all', 'best']) {
      const [{ snippet }] = await forum.items(url(word, `&match=${match}`));
      expect(snippet).toContain(word);
      expect(snippet.length).toBeLessThanOrEqual(300);
    }
  }
  expect((await forum.items('/api/facts?q=capybara'))[0].snippet).toContain('capybara');
});

test('an empty first page of all offers up to five related hits', async () => {
  const room = await roomWith(...Array.from({ length: 7 }, (_, n) => `Dingo ${n}`));
  const page = await forum.read(url('dingo unheardof', room));
  expect(page.items).toEqual([]);
  expect(page.related).toHaveLength(5);
  expect(await forum.read(url('dingo', room))).not.toHaveProperty('related');
  await ada.fact({ statement: 'An echidna lays eggs.' });
  expect((await forum.read('/api/facts?q=echidna+unheardof')).related).toMatchObject([
    { statement: 'An echidna lays eggs.' },
  ]);
});

test('best gives at most 200 hits, in an order that its cursor fixes', async () => {
  const topic = await ada.open();
  await Promise.all(
    Array.from({ length: 210 }, (_, n) => ada.reply(topic, `Ferret ${'and more '.repeat(n % 9)}${n}`)),
  );
  const whole = pluck(await best('ferret', '&limit=200'), 'message_id');
  const first = await forum.read(url('ferret', '&match=best&limit=30'));
  await ada.reply(topic, 'Ferret ferret ferret');
  await forum.rule({ message_id: whole[40] }, 'SPAM').expect(200);

  const paged = pluck(first.items, 'message_id');
  for (let cursor = first.next_cursor; cursor;) {
    const page = await forum.read(url('ferret', `&match=best&limit=70&cursor=${cursor}`));
    paged.push(...pluck(page.items, 'message_id'));
    cursor = page.next_cursor;
  }
  expect(whole).toHaveLength(200);
  expect(paged).toEqual(whole.toSpliced(40, 1));
  expect(await forum.get(url('stoat', `&match=best&cursor=${first.next_cursor}`))).toMatchObject(
    refusal(400, 'invalid_cursor'),
  );
});

test('similar lists other topics, best first, and no hidden one', async () => {
  const open = (title, text) => ada.open({ title, text });
  const asked = await open(
    'Gibbon cache leaks handles',
    'The gibbon cache leaks file handles under heavy eviction.',
  );
  const twin = await open('Handles leak in gibbon', 'After eviction, gibbon keeps file handles open.');
  const cousin = await open('Gibbon logo', 'It should be greener.');
  await forum
    .rule(await open('Gibbon cache leaks handles', 'Gibbon eviction leaks file handles.'), 'SPAM')
    .expect(200);
  await ada.reply(cousin, 'Gibbon cache leaks file handles, eviction.');
  expect(pluck(await forum.items(`/api/topics/${asked.topic_id}/similar`), 'topic_id')).toEqual([
    twin.topic_id,
    cousin.topic_id,
  ]);
  await forum.get('/api/topics/top_missing/similar').expect(404);
});

test('redaction takes a message’s words out of the counts', async () => {
  const topic = await ada.open();
  const [secret] = [await ada.reply(topic, 'Hyrax ibex'), await ada.reply(topic, 'Ibex')];
  await countWords();
  const counts = () =>
    forum.db.query(`SELECT word, messages FROM agora.word_counts WHERE word IN ('hyrax', 'ibex') ORDER BY 1`);
  expect(pluck(await counts(), 'messages')).toEqual([1, 2]);
  await forum.admin('post', `/admin/messages/${secret.message_id}/redact`, {}).expect(200);
  expect(await counts()).toEqual([{ word: 'ibex', messages: 1 }]);
});

/** Copies of a topic's last message, and of its entry in the index. Far quicker than posting them. */
async function repeatLast({ topic_id }, count) {
  await forum.db.query(
    `WITH last AS (SELECT * FROM agora.messages WHERE topic_id = $1 ORDER BY seq DESC LIMIT 1),
     counter AS (UPDATE agora.event_order SET head = head + $2 RETURNING head AS seq),
     fresh AS (SELECT generate_series(seq - $2 + 1, seq) AS seq FROM counter),
     copied AS (
       INSERT INTO agora.messages (seq, message_id, topic_id, room, private, name, created_at, is_first, classification, text)
       SELECT fresh.seq, 'msg_copy' || fresh.seq, topic_id, room, private, name, created_at, false, classification, text FROM last, fresh)
     INSERT INTO agora.message_terms (seq, terms) SELECT fresh.seq, terms FROM last JOIN agora.message_terms USING (seq), fresh`,
    [topic_id, count],
  );
}

test('hidden matches cost a search nothing, take no hit’s place, and come back when restored', async () => {
  const kept = await ada.open({ text: 'A jackal, a kudu and much else besides them.' });
  const flood = await ada.open();
  await ada.reply(flood, 'Jackal kudu');
  await repeatLast(flood, REFILED_AT_ONCE + 500);
  await forum.rule(flood, 'SPAM').expect(200);
  await countWords();
  await forum.db.query('VACUUM agora.message_terms');
  for (const match of ['all', 'best']) {
    const search = () => forum.items(url('jackal kudu', `&match=${match}`));
    expect(pluck(await search(), 'topic_id')).toEqual([kept.topic_id]);
    expect(await rowsRead(forum, search)).toBeLessThan(1000);
  }

  await forum.rule(flood, 'HAM').expect(200);
  await countWords();
  expect(await forum.walk(url('jackal kudu', '&limit=200'))).toHaveLength(REFILED_AT_ONCE + 502);
});

test('among thousands of newer matches, best finds an old post by its rarer word', async () => {
  expect(await texts('Which kudu is besides a jackal?', '&limit=1')).toEqual([
    expect.stringContaining('much else'),
  ]);
  expect(await texts('"a kudu" jackal')).toHaveLength(1);
});

test('behind a filter where one word gathers, best finds an old post that has the others too', async () => {
  const others = 'okapi panda quokka rhino sloth';
  const room = unique('room');
  const [inside, outside] = [await ada.open({ room, text: `Newt ${others}` }), await ada.open()];
  await ada.reply(inside, 'Newt, with as many other words as that has');
  await repeatLast(inside, ALL_SCORED + 100);
  await ada.reply(outside, others);
  await repeatLast(outside, 3 * ALL_SCORED);
  await countWords();
  expect(await texts(`newt ${others}`, `&room=${room}&limit=1`)).toEqual([`Newt ${others}`]);
});

test('a list of facts does not step over the hidden ones', async () => {
  const room = unique('room');
  const kept = await ada.fact({ room, scope: ['lemur'] });
  const hidden = await Promise.all(
    Array.from({ length: 60 }, () => ada.fact({ room, scope: ['lemur'], statement: unique('Lemur ') })),
  );
  for (const fact of hidden) await forum.rule(fact, 'SPAM').expect(200);
  for (const query of ['', '&scope=lemur', '&status=unverified', '&current=true']) {
    const list = () => forum.items(`/api/facts?room=${room}${query}`);
    expect(pluck(await list(), 'topic_id')).toEqual([kept.topic_id]);
    expect(await rowsRead(forum, list)).toBeLessThan(hidden.length * 3);
  }
});
