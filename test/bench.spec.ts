import { once } from 'node:events';
import { createServer } from 'node:http';
import { Ledger } from '../bench/chaos/ledger.js';
import { Watch } from '../bench/chaos/watch.js';
import { Corpus } from '../bench/corpus/corpus.js';
import { summarise } from '../bench/report/results.js';
import { runRound } from '../bench/round.js';
import { hasKey } from '../bench/workload.js';

describe('a round', () => {
  const sources = new Set();
  // Answers /STATUS/COUNT with that status and that many items.
  const server = createServer((request, response) => {
    sources.add(request.headers['x-forwarded-for']);
    const [, status, length] = request.url.split('/').map(Number);
    response.writeHead(status).end(JSON.stringify(Array.from({ length }, () => ({ id: 1, text: '"id":' }))));
  });
  beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
  afterAll(() => once(server.close(), 'close'));

  const round = (next) =>
    runRound(`http://127.0.0.1:${server.address().port}`, { next, status: 200, check: hasKey('id', 3) }, 1);
  const onceAmongGood = (path) => {
    let calls = 0;
    return () => ({ path: ++calls === 5 ? path : '/200/3' });
  };

  test('counts good replies, asked from many sources', async () => {
    expect((await round(() => ({ path: '/200/3' }))).rate).toBeGreaterThan(0);
    expect(sources.size).toBeGreaterThan(16);
  });

  test('fails on a single refusal', () =>
    expect(round(onceAmongGood('/429/3'))).rejects.toThrow('status 429'));

  test('fails on a single short page', () =>
    expect(round(onceAmongGood('/200/2'))).rejects.toThrow('incomplete'));
});

test('the ratio pairs each round with its own floor round', () => {
  const rounds = (...rates) => rates.map((rate) => ({ rate, p50: 1, p99: 2 }));
  const { stoa } = summarise('agora-page', 'page', rounds(100, 200, 400), {
    rounds: rounds(90, 50, 200),
    target: 0.8,
  });
  expect(stoa.ratio).toEqual({ median: 0.5, min: 0.25, max: 0.9 });
});

test('every run seeds the same messages', () => {
  const [first, second] = [new Corpus(1000), new Corpus(1000)].map((corpus) => [...corpus.batches()].flat());
  expect(new Set(first.map(({ text }) => text)).size).toBe(1000);
  expect(second).toEqual(first);
});

describe("the chaos run's checks", () => {
  const write = (ledger, text) => ledger.record(text, () => Promise.resolve(text));

  test.each([
    ['abc', []],
    // The first two were under way together.
    ['bac', []],
    ['ac', ['1 lost, such as "b"']],
    ['abcb', ['1 doubled, such as "b"']],
    ['acb', ['1 out of order, such as "b"']],
    ['abcd', ['1 never acknowledged, such as "d"']],
  ])('of the history %s', async (history, faults) => {
    const ledger = new Ledger();
    await Promise.all([write(ledger, 'a'), write(ledger, 'b')]);
    await write(ledger, 'c');
    expect(
      ledger.compare(
        '',
        [...history].map((text) => ({ id: text, text })),
      ).faults,
    ).toEqual(faults);
  });

  test('tell a leak from a text that was on its way at a removal', async () => {
    const ledger = new Ledger();
    const watch = new Watch(ledger);
    watch.admitting();
    await write(ledger, 'before');
    watch.removed();
    await write(ledger, 'after');
    for (const text of ['before', 'after']) watch.saw(text);
    expect(watch.verdict('').faults).toEqual(['1 shown to an outsider, such as "after"']);
  });
});
