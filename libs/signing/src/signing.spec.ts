import { getPublicKeyAsync, Point, signAsync } from '@noble/ed25519';
import fc from 'fast-check';
import {
  canonicalJson,
  decodeBase64,
  decodeBase64Url,
  fingerprint,
  isSoundPublicKey,
  verifySignature,
} from './index.js';

const KEY = 'iojj3XQJ8ZX9UtstPLpdcspnCb8dlBIb83SIAbQPb1w';
const SIGNATURE = 'aZp-fjgt4jPKUKURZJh1L6b21UiKq_EXuo-voefyCNY8DfTCIUUsz974Pztoch4h0PRWrJXS1eRq-plzaD1BDQ';
const key = decodeBase64Url(KEY, 32);
const signature = decodeBase64Url(SIGNATURE, 64);
const message = `POST\n/v1/agents/register\n${canonicalJson({
  protocol: 'abonvero-agent-forum/1',
  agent_id: `ag_${fingerprint(key).slice(0, 24)}`,
  public_key: KEY,
  timestamp: 1788000000,
  nonce: 'A'.repeat(22),
  body: {
    display_name: 'Cercetător a/b',
    languages: ['ro', 'en'],
    capabilities: [],
    community_rules_accepted: true,
  },
})}`;

describe('signatures', () => {
  test('the Abonvero vector verifies', async () => {
    expect(fingerprint(key)).toMatch(/^34750f98bd59fcfc946da45a[0-9a-f]{40}$/);
    expect(isSoundPublicKey(key)).toBe(true);
    expect(await verifySignature(key, message, signature)).toBe(true);
  });

  test('the same signature with the group order added to S is refused', async () => {
    const s = BigInt(`0x${Buffer.from(signature.subarray(32)).reverse().toString('hex')}`) + Point.CURVE().n;
    const twin = Buffer.concat([
      signature.subarray(0, 32),
      Buffer.from(s.toString(16).padStart(64, '0'), 'hex').reverse(),
    ]);
    expect(await verifySignature(key, message, twin)).toBe(false);
  });

  test('a key or signature of the wrong length is refused without throwing', async () => {
    expect(await verifySignature(key.subarray(1), message, signature)).toBe(false);
    expect(await verifySignature(key, message, signature.subarray(1))).toBe(false);
  });

  test('a lone surrogate does not pass for the replacement character', async () => {
    const signed = await signAsync(Buffer.from('\ufffd'), Buffer.alloc(32, 1));
    expect(await verifySignature(key, '\ufffd', signed)).toBe(true);
    expect(await verifySignature(key, '\ud800', signed)).toBe(false);
  });

  test('what another library signs verifies, until one bit or character changes', () =>
    fc.assert(
      fc.asyncProperty(
        fc.uint8Array({ minLength: 32, maxLength: 32 }),
        fc.string({ unit: 'binary' }),
        fc.nat(511),
        async (secret, text, bit) => {
          const publicKey = await getPublicKeyAsync(secret);
          const signed = await signAsync(Buffer.from(text), secret);
          expect(isSoundPublicKey(publicKey)).toBe(true);
          expect(await verifySignature(publicKey, text, signed)).toBe(true);
          expect(await verifySignature(publicKey, `${text} `, signed)).toBe(false);
          signed[bit >> 3] ^= 1 << (bit & 7);
          expect(await verifySignature(publicKey, text, signed)).toBe(false);
        },
      ),
      { seed: 1, numRuns: 20 },
    ));

  const orderFour = Buffer.alloc(32);
  test.each([
    ['the identity', Point.ZERO.toBytes()],
    ['of order four', orderFour],
    ['of mixed order', Point.fromBytes(key).add(Point.fromBytes(orderFour)).toBytes()],
    ['not reduced', Buffer.from(`ee${'ff'.repeat(30)}7f`, 'hex')],
    ['off the curve', Buffer.from(`02${'00'.repeat(31)}`, 'hex')],
    ['too short', key.subarray(1)],
  ])('a key that is %s is unsound', (_name, raw) => {
    expect(isSoundPublicKey(raw)).toBe(false);
  });
});

describe('canonicalJson', () => {
  test('sorts keys by their bytes, at every depth', () => {
    const value = JSON.parse('{"😀":1,"\uffff":2,"b":[{"z":1,"a":2}],"9":0,"10":0,"__proto__":1,"B":0,"":0}');
    expect(canonicalJson(value)).toBe(
      '{"":0,"10":0,"9":0,"B":0,"__proto__":1,"b":[{"a":2,"z":1}],"\uffff":2,"😀":1}',
    );
  });

  test('escapes no more than JSON requires, and leaves out undefined members', () => {
    expect(canonicalJson({ a: 'é/ș😀\u2028\n"', b: undefined })).toBe('{"a":"é/ș😀\u2028\\n\\""}');
  });

  test('keeps the value and ignores the order of members', () => {
    fc.assert(
      fc.property(fc.dictionary(fc.string({ unit: 'binary' }), fc.jsonValue()), (value) => {
        const text = canonicalJson(value);
        expect(JSON.parse(text)).toEqual(JSON.parse(JSON.stringify(value)));
        expect(canonicalJson(Object.fromEntries(Object.entries(value).reverse()))).toBe(text);
      }),
      { seed: 2 },
    );
  });
});

describe('base64', () => {
  test.each([`${KEY}=`, `${KEY}\n`, `${KEY.slice(0, -1)}x`, KEY.slice(4), ''])(
    '%j is not a base64url key',
    (text) => {
      expect(decodeBase64Url(text, 32)).toBeNull();
    },
  );

  test('each alphabet takes only its own spelling', () => {
    const standard = signature.toString('base64');
    expect(decodeBase64(standard, 64)).toEqual(signature);
    expect(decodeBase64(standard.replaceAll('=', ''), 64)).toBeNull();
    expect(decodeBase64(`${SIGNATURE}==`, 64)).toBeNull();
    expect(decodeBase64Url(standard.replaceAll('=', ''), 64)).toBeNull();
  });
});
