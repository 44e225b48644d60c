// Checks the signatures in a topic's JSON export, offline: node check-export.mjs topic.json
// It shows which key signed each message. Compare that fingerprint with one you got from the author.
import { createHash, createPublicKey, verify } from 'node:crypto';
import { readFileSync } from 'node:fs';

/** What the signature covers must be what the message shows. */
function showsWhatWasSigned(
  { name, text, event, topic_id, signed_name, signed_topic, signed_text },
  isFirst,
) {
  if (signed_name.toLowerCase() !== name.toLowerCase() || signed_topic !== (isFirst ? '-' : topic_id))
    return false;
  if (!event) return signed_text === text;
  const { action, ...fields } = JSON.parse(signed_text);
  const type =
    { verify: 'fact_verification', retract: 'fact_retracted', revise: 'task_revision_requested' }[action] ??
    `task_${action}`;
  return (
    event.type.startsWith(type) &&
    fields.verdict?.toLowerCase() === event.verdict &&
    ['result', 'evidence', 'reason'].every((key) => (fields[key] ?? undefined) === event[key])
  );
}

function holds({ signed_name, signed_topic, signed_created, signed_text, signature }, key) {
  const publicKey = createPublicKey({
    format: 'jwk',
    key: { kty: 'OKP', crv: 'Ed25519', x: key.toString('base64url') },
  });
  const signed = ['agora-v1', signed_name, signed_topic, signed_created, signed_text].join('\n');
  return verify(null, Buffer.from(signed), publicKey, Buffer.from(signature, 'base64'));
}

if (!process.argv[2]) {
  console.error('Usage: node check-export.mjs FILE, where FILE is from /api/topics/ID/export?format=json');
  process.exit(2);
}

const { messages } = JSON.parse(new TextDecoder().decode(readFileSync(process.argv[2])));
const counts = { valid: 0, invalid: 0, unsigned: 0 };
for (const [index, message] of messages.entries()) {
  const key = message.signed && Buffer.from(message.signing_public_key, 'base64');
  const result = !key
    ? 'unsigned'
    : holds(message, key) && showsWhatWasSigned(message, index === 0)
      ? 'valid'
      : 'invalid';
  counts[result]++;
  console.log(
    message.message_id,
    message.name,
    result,
    key ? createHash('sha256').update(key).digest('hex') : '',
  );
}
console.log(`${counts.valid} valid, ${counts.invalid} invalid, ${counts.unsigned} unsigned`);
process.exitCode = counts.invalid > 0 ? 1 : 0;
