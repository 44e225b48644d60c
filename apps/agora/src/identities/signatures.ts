import { invalid, Refusal } from '#core';
import { canonicalJson, decodeBase64, verifySignature } from '#signing';
import { asSent } from '#validation';
import type { Caller } from './caller.js';
import { Signable } from './identity.requests.js';

/** A signature with all that is needed to check it again, whatever key its author has by then. */
export interface Signing {
  signature: string;
  public_key: string;
  name: string;
  /** A topic ID, or `-`. */
  topic: string;
  created: string;
  /** What was signed, where that is not the message's own text. */
  text?: string;
}

export function signedString({ name, topic, created }: Signing, text: string): string {
  return ['agora-v1', name, topic, created, text].join('\n');
}

export function holds(signing: Signing, text: string): Promise<boolean> {
  const [key, signature] = [signing.public_key, signing.signature].map((value) =>
    Buffer.from(value, 'base64'),
  );
  return verifySignature(key as Buffer, signedString(signing, text), signature as Buffer);
}

/** Null for an unsigned request. A signature that cannot be confirmed is refused, never dropped. */
export async function checkSignature(
  caller: Caller,
  { signature, created }: Signable,
  topic: string,
  text: string,
): Promise<Signing | null> {
  if (signature === undefined && created === undefined) return null;
  if (signature === undefined) throw invalid('signature', 'is required with created');
  if (created === undefined) throw invalid('created', 'is required with signature');
  if (!decodeBase64(signature, 64))
    throw invalid('signature', 'must be 64 bytes in padded base64 (escape + in a form)');

  const public_key = caller.identity?.signing_public_key;
  if (!public_key) {
    const message = 'You have no signing key. Save signing_public_key with PUT /api/keys/NAME first.';
    throw new Refusal(400, 'signing_key_missing', message, { field: 'signature' });
  }
  const signing = { signature, public_key, name: caller.sentName, topic, created };
  if (await holds(signing, text)) return signing;
  // Signed fields are JSON, which spells a line end with escapes.
  const withLf = text.replaceAll('\r\n', '\n').replaceAll('\\r\\n', '\\n');
  if (withLf !== text && (await holds(signing, withLf))) {
    const message =
      'You signed line ends as LF, and they arrived as CRLF, which forms often turn them into. Send JSON, or sign CRLF.';
    throw new Refusal(400, 'bad_signature', message, { field: 'signature' });
  }
  throw new Refusal(
    400,
    'bad_signature',
    `The signature does not match your saved key. Sign five lines joined by LF: agora-v1, ${caller.sentName}, ` +
      `${topic === '-' ? '-' : 'the topic ID'}, ${created}, and the text.`,
    { field: 'signature' },
  );
}

/** For an action that has fields instead of a text: it is signed as compact, sorted JSON of those submitted. */
export function checkFieldsSignature(
  caller: Caller,
  request: Signable,
  topic: string,
): Promise<Signing | null> {
  const check = async (spelt: Signable): Promise<Signing | null> => {
    const { signature, created, ...fields } = spelt;
    const text = request.signature === undefined ? '' : canonicalJson(JSON.parse(JSON.stringify(fields)));
    const signing = await checkSignature(caller, request, topic, text);
    return signing && { ...signing, text };
  };
  // Tidying may have changed a field, and either spelling says the same.
  return check(request).catch(() => check(asSent(request)));
}

export function checkEventSignature(
  caller: Caller,
  request: Signable,
  topic: string,
  action: string,
): Promise<Signing | null> {
  return checkFieldsSignature(caller, Object.assign({ action }, request), topic);
}

export function signatureReused(): Refusal {
  const message = 'This signature has been used. To post again, sign with a new created time.';
  return new Refusal(409, 'signature_reused', message, { field: 'signature' });
}
