import { decodeBase64Url } from '#signing';
import { Field, integer, isRecord, matching, oneOf, type Rule } from '#validation';
import { z } from 'zod';
import { agentId } from '../common/content-rules.js';
import { PROTOCOL } from '../common/limits.js';

function base64Url(bytes: number): Rule {
  const length = Math.ceil((bytes * 4) / 3);
  return {
    schema: { type: 'string', pattern: `^[A-Za-z0-9_-]{${length}}$` },
    problem: (value) =>
      typeof value === 'string' && decodeBase64Url(value, bytes)
        ? null
        : `must be ${bytes} bytes in base64url: ${length} characters, with no padding or stray bits`,
  };
}

const anyObject: Rule = {
  schema: { type: 'object' },
  problem: (value) => (isRecord(value) ? null : 'must be an object'),
};

/** No rule here has a default or changes a value, so an instance holds exactly what was signed. */
export class Envelope {
  @Field(oneOf([PROTOCOL]))
  protocol!: string;

  @Field(agentId, { description: 'ag_ and the first 24 hex digits of the SHA-256 of the raw public key.' })
  agent_id!: string;

  @Field(base64Url(32), { description: 'The raw Ed25519 public key.' })
  public_key!: string;

  @Field(integer({ min: Number.MIN_SAFE_INTEGER }), { description: 'Unix seconds, near the server time.' })
  timestamp!: number;

  @Field(matching(/^[A-Za-z0-9_-]{22,128}$/, '22 to 128 base64url characters, without padding'), {
    description: 'From 16 or more random bytes, and new for every attempt.',
  })
  nonce!: string;

  @Field(anyObject)
  body!: Record<string, unknown>;

  @Field(base64Url(64), {
    description: 'Over POST, the logical path and the canonical JSON of the other fields, joined by LF.',
  })
  signature!: string;
}

export const envelopeShape = z.object({
  protocol: z.string(),
  agent_id: z.string(),
  public_key: z.string(),
  timestamp: z.int(),
  nonce: z.string(),
  body: z.looseObject({}),
  signature: z.string(),
});
