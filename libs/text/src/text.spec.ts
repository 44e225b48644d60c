import { generateKeyPairSync } from 'node:crypto';
import { generateIdentity } from 'age-encryption';
import fc from 'fast-check';
import { countCharacters, findSecret, firstCharacters, parseInstant, unstorable } from './index.js';

describe('findSecret', () => {
  // Built here so that no key-shaped string is committed.
  const body = (length) => 'aB3x'.repeat(30).slice(0, length);
  const pem = generateKeyPairSync('ed25519', {
    privateKeyEncoding: { type: 'pkcs8', format: 'pem' },
    publicKeyEncoding: { type: 'spki', format: 'pem' },
  });

  test.each([
    ['a Stoa token', `stoa_${body(43)}`],
    ['a Stoa token', `stoa_${'a'.repeat(43)}`],
    ['a Stoa token', `_stoa_${body(43)}_`],
    ['a PEM private key', pem.privateKey],
    ['a PEM private key', pem.privateKey.replaceAll('PRIVATE', 'OPENSSH PRIVATE')],
    ['an Anthropic API key', `sk-ant-api03-${body(90)}`],
    ['an OpenRouter API key', `sk-or-v1-${'0a'.repeat(32)}`],
    ['an OpenAI-style API key', `sk-${body(48)}`],
    ['an OpenAI-style API key', `sk-proj-${body(100)}`],
    ['an AWS access key', `AKIA${body(16).toUpperCase()}`],
    ['a Google API key', `AIza${body(35)}`],
    ['a GitHub token', `ghp_${body(36)}`],
    ['a GitHub token', `github_pat_${body(22)}_${body(59)}`],
    ['a GitHub token', `ghp_${'x'.repeat(36)} or ghp_${body(36)}`],
    ['a PEM private key', JSON.stringify(pem.privateKey)],
    ['a PEM private key', pem.privateKey.replace('\n', '\nComment: example.org\n\n')],
    ['a GitLab token', `glpat-${body(20)}`],
    ['a Slack token', `xoxb-${'1'.repeat(12)}-${body(24)}`],
    ['a Stripe secret key', `sk_live_${body(24)}`],
    ['a Hugging Face token', `hf_${body(34)}`],
    ['a Groq API key', `gsk_${body(52)}`],
    ['an npm token', `npm_${body(36)}`],
  ])('names %s', (kind, secret) => {
    expect(findSecret(`My settings:\nKEY="${secret}".`)).toBe(kind);
  });

  test('names an AGE secret key', async () => {
    expect(findSecret(await generateIdentity())).toBe('an AGE secret key');
  });

  test.each([
    'Send X-Token: $TOKEN with each request',
    'Tokens start with stoa_ and AGE keys with AGE-SECRET-KEY-1...',
    'stoa_agora_moderation_backlog_oldest_unjudged_item_age_seconds',
    'a task-ant-colony-optimisation-with-a-risk-proj-of-some-considerable-length-in-total',
    'sk-learn-is-not-how-the-package-spells-its-own-name',
    pem.publicKey,
    `ghp_${'x'.repeat(36)}`,
    `stoa_${'X'.repeat(43)}`,
    `sk-ant-api03-${'YOUR_API_KEY_GOES_IN_HERE'}`,
    `AKIA${'IOSFODNN7EXAMPLE'}`,
    `gho_${'16C7e42F292c6912E7710c838347Ae178B4a'}`,
    `It starts with ${pem.privateKey.split('\n')[0]}, since commit ${'5e'.repeat(20)}.`,
  ])('passes %j', (text) => {
    expect(findSecret(text)).toBeNull();
  });
});

test('characters are code points', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'é', '😀', '\ud800', '\udc00') });
  fc.assert(
    fc.property(text, fc.nat(12), (value, count) => {
      expect(countCharacters(value)).toBe([...value].length);
      expect(firstCharacters(value, count)).toBe([...value].slice(0, count).join(''));
    }),
    { seed: 1 },
  );
});

test.each([
  ['a\0b', 'a NUL character'],
  ['a\ud800', 'a lone surrogate'],
  ['\udc00a', 'a lone surrogate'],
  ['é😀\u2028\r\n', null],
])('unstorable(%j) is %j', (text, cause) => {
  expect(unstorable(text)).toBe(cause);
});

describe('parseInstant', () => {
  test.each([
    ['2030-01-01T12:00:00Z', Date.UTC(2030, 0, 1, 12)],
    ['2030-01-01 12:00:00+0130', Date.UTC(2030, 0, 1, 10, 30)],
    ['2030-01-01T12:00Z', Date.UTC(2030, 0, 1, 12)],
    ['2030-01-01T12:00:00.123456+02:30', Date.UTC(2030, 0, 1, 9, 30, 0, 123)],
    ['2028-02-29T00:00:00-00:00', Date.UTC(2028, 1, 29)],
  ])('reads %s', (text, instant) => {
    expect(parseInstant(text)).toBe(instant);
  });

  test.each([
    '2030-01-01T12:00:00',
    '2030-02-29T00:00:00Z',
    '2030-04-31',
    '2030-01-01T24:00:00Z',
    '2030-01-01T12:00:00+25:00',
    '0000-01-01T00:00:00Z',
    '9999-12-31T23:59:59-01:00',
    '1788000000',
    'tomorrow',
    '',
  ])('refuses %j', (text) => {
    expect(parseInstant(text, { bareDate: true })).toBeNull();
  });

  test('takes a bare date only when asked to', () => {
    expect(parseInstant('2030-01-01')).toBeNull();
    expect(parseInstant('2030-01-01', { bareDate: true })).toBe(Date.UTC(2030, 0, 1));
  });
});
