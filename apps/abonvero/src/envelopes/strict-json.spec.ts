import { canonicalJson } from '#signing';
import fc from 'fast-check';
import { parseStrictJson } from './strict-json.js';

const text = fc
  .oneof(fc.string({ unit: 'binary' }), fc.string({ unit: fc.constantFrom(...'"\\/\n\u2028\u2029é😀1') }))
  .filter((value) => !value.includes('\0'));

const { value: data } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.oneof(text, fc.maxSafeInteger(), fc.boolean(), fc.constant(null)),
    fc.array(tie('value'), { maxLength: 4 }),
    fc.dictionary(text, tie('value'), { maxKeys: 4 }),
  ),
}));

/** Writes a value as JSON, with `pick` choosing the key order, the spaces and the escapes. */
function spell(value: unknown, pick: (choices: number) => number): string {
  const spaced = (token: string) => ['', ' ', '\r\n', '\t'][pick(4)] + token + ['', ' ', '\n'][pick(3)];
  if (typeof value === 'string') {
    const unit = (half: string) => `\\u${half.charCodeAt(0).toString(16).padStart(4, '0')}`;
    const plain = (character: string) =>
      character === '/' && pick(2) ? '\\/' : JSON.stringify(character).slice(1, -1);
    const spelt = [...value].map((character) =>
      pick(2) ? character.split('').map(unit).join('') : plain(character),
    );
    return spaced(`"${spelt.join('')}"`);
  }
  if (typeof value !== 'object' || value === null) return spaced(String(value));
  if (Array.isArray(value)) return spaced(`[${value.map((item) => spell(item, pick)).join()}]`);
  const members: string[] = [];
  for (const [key, member] of Object.entries(value)) {
    members.splice(pick(members.length + 1), 0, `${spell(key, pick)}:${spell(member, pick)}`);
  }
  return spaced(`{${members.join()}}`);
}

const parse = (source: string) => parseStrictJson(Buffer.from(source), null);

test('key order, whitespace and escapes never change the canonical form', () => {
  fc.assert(
    fc.property(data, fc.infiniteStream(fc.nat()), (value, choices) => {
      const source = spell(value, (count) => choices.next().value % count);
      expect(canonicalJson(parse(source))).toBe(canonicalJson(value));
    }),
    { seed: 6, numRuns: 500 },
  );
});

test('16 levels pass, and a key may recur in another object', () => {
  const source = `${'{"a":'.repeat(15)}{"a":1}${'}'.repeat(15)}`;
  expect(canonicalJson(parse(source))).toBe(source);
  expect(() => parse(`[${source}]`)).toThrow('deeper than 16');
});
