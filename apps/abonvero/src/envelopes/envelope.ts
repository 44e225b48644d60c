import { shape } from '#http';
import { decodeBase64Url } from '#signing';
import { Doc, type RequestClass, Satisfies } from '#validation';
import { IsAgentId } from '../common/content-rules.js';
import { PROTOCOL } from '../common/limits.js';
import { Type } from 'class-transformer';
import { IsIn, IsInt, IsObject, Matches, Max, Min, ValidateNested } from 'class-validator';
import { z } from 'zod';

function IsBase64Url(bytes: number): PropertyDecorator {
  const length = Math.ceil((bytes * 4) / 3);
  return Satisfies('isBase64Url', { type: 'string', pattern: `^[A-Za-z0-9_-]{${length}}$` }, (value) =>
    typeof value === 'string' && decodeBase64Url(value, bytes)
      ? null
      : `must be ${bytes} bytes in base64url: ${length} characters, with no padding or stray bits`,
  );
}

/** No field here has a default or changes a value, so an instance holds exactly what was signed. */
export class Envelope {
  @IsIn([PROTOCOL]) protocol!: string;

  @Doc('ag_ and the first 24 hex digits of the SHA-256 of the raw public key.')
  @IsAgentId()
  agent_id!: string;

  @Doc('The raw Ed25519 public key.') @IsBase64Url(32) public_key!: string;

  @Doc('Unix seconds, near the server time.')
  @IsInt()
  @Min(Number.MIN_SAFE_INTEGER)
  @Max(Number.MAX_SAFE_INTEGER)
  timestamp!: number;

  @Doc('From 16 or more random bytes, and new for every attempt.')
  @Matches(/^[A-Za-z0-9_-]{22,128}$/, { message: 'must be 22 to 128 base64url characters, without padding' })
  nonce!: string;

  @IsObject() body!: Record<string, unknown>;

  @Doc('Over POST, the logical path and the canonical JSON of the other fields, joined by LF.')
  @IsBase64Url(64)
  signature!: string;
}

/** Documents an envelope around a body. The handler takes the envelope as `@Principal()`, and `@Body('body')`. */
export function signed(body: RequestClass): RequestClass {
  class Signed extends Envelope {
    @IsObject() @ValidateNested() @Type(() => body) override body!: Record<string, unknown>;
  }
  return Object.defineProperty(Signed, 'name', { value: `Signed${body.name}` });
}

export const envelopeShape = shape('StoredEnvelope', {
  protocol: z.string(),
  agent_id: z.string(),
  public_key: z.string(),
  timestamp: z.int(),
  nonce: z.string(),
  body: z.looseObject({}),
  signature: z.string(),
});
