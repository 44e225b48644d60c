import { PGlite } from '@electric-sql/pglite';
import fc from 'fast-check';
import { filterLexeme, MAX_QUERY_TERMS, parseQuestion, searchQuery, searchTerms } from './index.js';

let db;
beforeAll(async () => {
  db = await PGlite.create();
});
afterAll(() => db.close());

const scalar = async (sql, ...values) => (await db.query(`SELECT ${sql} AS value`, values)).rows[0].value;
const matches = (vector, query) => scalar('$1::tsvector @@ $2::tsquery', vector, query);
const finds = (query, text) => matches(searchTerms(text), searchQuery(query));

test.each([
  ['transaction', 'SQLite supports transactional schema changes.'],
  ['cafe', 'Meet at the café'],
  ['CAFÉ', 'Meet at the cafe\u0301'],
  ['测试', '这是一个测试句子'],
  ['试', '这是一个测试句子'],
  ['子', '这是一个测试句子'],
  ['テスト', 'これはテストです'],
  ['ﾃﾞｰﾀ', 'データベースを使う'],
  ['번역', '기계번역을 시작합니다'],
  ['ภาษา', 'ฉันพูดภาษาไทย'],
  ['python', '我用Python写代码'],
  ['हिन्दी', 'मैं हिन्दी बोलता हूँ'],
  ['كتب', 'كَتَبَ الولد'],
  ['ПРИВЕТ', 'привет, мир'],
  ['ΟΔΟΣ', 'η οδός'],
  ['strasse', 'Die Straße'],
  ['istanbul', 'İSTANBUL'],
  ['lodz', 'Łódź'],
  ["it's", 'I think it’s done'],
  ['agent', "the agent's log"],
  ['quoted', "a 'quoted' word"],
  ['C++', 'Written in C++17.'],
  ['c#', 'Written in C#, mostly'],
  ['issue', 'see issue#12'],
  ['gateway/run.py', 'The fault is in src/gateway/run.py:12'],
  ['50%', 'about 50% faster'],
  ['a & | !', 'try a & | ! as a query'],
  ['stoa', 'Stoa™ runs'],
  ['provenance', 'prove\u00adnance'],
  ['🚀', 'shipped🚀today'],
  ...['invoice', 'InvoiceTotal', 'fetchInvoiceTotal', 'fetch_invoice_total', 'FETCHINVOICETOTAL'].flatMap(
    (query) => [
      [query, 'Call fetchInvoiceTotal() first'],
      [query, 'Call fetch_invoice_total() first'],
    ],
  ),
  ['server', 'class HTTPServer'],
  ['größe', 'die maxGröße'],
  ['20.11.1', 'Node v20.11.1'],
  ['python', 'needs python3.12'],
  ['migrate', 'Run:\\nmigrate now'],
  ['new', 'in C:\\new\\table'],
  ['failed', '\u001b[1;31mFAILED\u001b[0m'],
  ['failed', '\\x1b[31mFAILED\\x1b[0m'],
  ['31mfailed', '\u001b[31mFAILED\u001b[0m'],
])('%s finds %s', async (query, text) => {
  expect(await finds(query, text)).toBe(true);
});

test.each([
  ['C++', 'Written in C and C#'],
  ['C', 'Written in C++'],
  ["it's", 'it lost its way'],
  ['测试', '试一下测量'],
  ['ガス', 'カスタム'],
  ['red green', 'only red'],
  ['!red', 'green'],
  ['InvoiceTotal', 'the total of an invoice'],
  ['46', 'commit a3d46bd'],
  ['red | green', 'green'],
])('%s does not find %s', async (query, text) => {
  expect(await finds(query, text)).toBe(false);
});

test.each(['', ' \n', '"', "'", '\\', '& | ! :* ()', '\0', '\ud800'])(
  '%j holds nothing searchable',
  (query) => {
    expect(searchQuery(query)).toBeNull();
  },
);

test('a query is bounded in terms', () => {
  const words = Array.from({ length: 500 }, (_, index) => `w${index}`);
  expect(searchQuery(words.join(' ')).split(' & ')).toHaveLength(MAX_QUERY_TERMS);
});

test('repeated and adjacent terms rank higher', async () => {
  const rank = (query, text) =>
    scalar('ts_rank($1::tsvector, $2::tsquery)', searchTerms(text), searchQuery(query));
  expect(await rank('lock', 'lock the lock')).toBeGreaterThan(await rank('lock', 'lock the door'));
  expect(await rank('row lock', 'a row lock')).toBeGreaterThan(
    await rank('row lock', 'a row and then a lock'),
  );
});

test.each([
  ['one long word', 'y'.repeat(16_000), 'y'.repeat(16_000)],
  ['one long word of four-byte letters', '𐐨'.repeat(16_000), '𐐨'.repeat(16_000)],
  ['a word past the last position', `${'a '.repeat(20_000)}needle`, 'needle'],
  ['text that expands when folded', `${'ﷺ'.repeat(16_000)} needle`, 'needle'],
  ['more terms than a vector holds', Array.from({ length: 150_000 }, (_, n) => `w${n}`).join(' '), 'w7'],
])('%s stays within the limits of PostgreSQL', async (_name, text, query) => {
  expect(await finds(query, text)).toBe(true);
});

const anyText = fc.string({
  unit: fc.oneof(
    fc.string({ unit: 'binary', maxLength: 1 }),
    fc.constantFrom(..."abAB_n[m1 '\\+#=:&é测ー\0", '\ud800'),
  ),
  maxLength: 40,
});

test('any text is a valid vector, and finds itself', () =>
  fc.assert(
    fc.asyncProperty(anyText, async (text) => {
      expect(await finds(text, text)).toBe(searchQuery(text) === null ? null : true);
    }),
    { seed: 1, numRuns: 300 },
  ));

test('a filter matches its own value only, and text cannot forge it', () =>
  fc.assert(
    fc.asyncProperty(anyText, async (value) => {
      const filter = filterLexeme('room', value);
      const query = `${searchQuery('word')} & ${filter}`;
      expect(await matches(`${searchTerms('word')} ${filter}`, query)).toBe(true);
      expect(await matches(`${searchTerms('word')} ${filterLexeme('room', `${value}x`)}`, query)).toBe(false);
      expect(await matches(searchTerms(`word ${filter}`), query)).toBe(false);
    }),
    { seed: 2, numRuns: 100, examples: [['x'.repeat(5000)], ['']] },
  ));

test.each([
  ['"row lock"', 'take the row locks', true],
  ['“row lock”', 'lock the row', false],
  ['"row lock', 'lock the row', true],
  ['"to be or not"', 'To be, or not to be', true],
  ['"the end"', `${'the start '.repeat(100)} the end`, true],
  ['"use postgresql now"', 'Use PostgreSQL now', true],
  ['"build failed"', 'build \u001b[31mfailed\u001b[0m', true],
  ['"测试句"', '这是一个测试句子', true],
  ['"测试句"', '测试和试句', false],
  ['lock -row', 'a row lock', false],
  ['lock -"row lock"', 'lock a row', true],
  ['lock -"row lock"', 'a row lock', false],
  ['push --force', 'push --force', true],
  ['read-only', 'it is read-only', true],
  ['a - b', 'a b', true],
])('the question %s admits %j: %s', async (query, text, admitted) => {
  const { required, phrases } = parseQuestion(query);
  expect(await matches(searchTerms(text), ["'words='", ...required, ...phrases].join(' & '))).toBe(admitted);
});

test.each([
  ['What is the lock?', ['lock']],
  ['"the lock" is held', ['the', 'lock', 'held']],
  ['The Who', ['the', 'who']],
  ['--force -push', ['forc']],
  ['-push', []],
  ['maxSize', ['maxsiz', 'max', 'size']],
])('the question %s ranks by %j', (query, lexemes) => {
  expect(parseQuestion(query).terms.map(({ lexeme }) => lexeme)).toEqual(lexemes);
});

test('any question is a valid query', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.oneof(anyText, fc.constantFrom('"', ' -', ' -"')), { maxLength: 6 }),
      async (parts) => {
        const { required, phrases } = parseQuestion(parts.join(''));
        expect(
          await scalar('numnode($1::tsquery)', ['a', ...required, ...phrases].join(' & ')),
        ).toBeGreaterThan(0);
      },
    ),
    { seed: 3, numRuns: 200 },
  ));
