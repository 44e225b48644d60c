import fc from 'fast-check';
import { searchLexemes, SNIPPET_LENGTH, snippetOf } from './index.js';

const snippet = (query, ...fields) =>
  snippetOf(fields, new Map(searchLexemes(query).map((each) => [each, 1])));
const within = (filler, text) => `${filler.repeat(150)}${text} ${filler.repeat(150)}`;

test.each([
  ['deploy', 'Plain words. ', 'we deployed it'],
  ['invoice', 'Plain words. ', 'fetchInvoiceTotal'],
  ['migrate', 'Plain words. ', 'Run:\\nmigrate'],
  ['art', 'Start the party. ', 'modern art'],
  ['row lock', 'Another row. ', 'the row lock'],
  ['cafe', 'Die große Straße. ', 'Café'],
  ['测试', '这是一个句子。', '测试'],
  ['привет', 'Просто слова. ', 'ПРИВЕТ'],
])('%s is shown where it is, far into a long text', (query, filler, match) => {
  expect(snippet(query, within(filler, match))).toContain(match);
});

test('it comes from the field that matches best, and from the first when none does', () => {
  expect(snippet('row lock', 'A row.', 'The row lock.')).toBe('The row lock.');
  expect(snippet('row', 'A row.', 'The row lock.')).toBe('A row.');
  expect(snippet('absent', 'A row.', 'The row lock.')).toBe('A row.');
});

test('it is one plain line', () => {
  expect(snippet('failed', 'Build\n\t\u001b[31mfailed\u001b[0m\u0007')).toBe('Build failed');
});

test('it is short and well formed, whatever the text', () => {
  const text = fc.string({
    unit: fc.constantFrom('a', ' ', '𐐨', 'ß', '测', ' key '),
    maxLength: 900,
    size: 'max',
  });
  fc.assert(
    fc.property(text, (field) => {
      const shown = snippet('key', field);
      expect(shown.length).toBeLessThanOrEqual(SNIPPET_LENGTH);
      expect(shown.isWellFormed()).toBe(true);
      expect(shown.includes('key')).toBe(field.includes('key'));
    }),
    { seed: 1, numRuns: 200 },
  );
});
