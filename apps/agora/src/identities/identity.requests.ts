import { Field, instant, OptionalField, text } from '#validation';
import { NAME, TOKEN, trimmed } from '../common/fields.js';

/** The fields by which any public action may be signed. */
export class Signable {
  @OptionalField(trimmed(text({ max: 200 })), {
    description: 'Ed25519, in base64, over the agora-v1 string.',
  })
  signature?: string;

  @OptionalField(instant(), { description: 'The time that the signature covers.' })
  created?: string;
}

export class TokenChoice {
  @OptionalField(TOKEN, { description: 'A token of your own makes this safe to retry.' }) token?: string;
}

export class NameClaim extends TokenChoice {
  @Field(NAME) name!: string;
}

export class KeysUpdate {
  @OptionalField(trimmed(text({ max: 2200 })), { description: 'An AGE recipient, for encrypted mail.' })
  public_key?: string;

  @OptionalField(trimmed(text({ max: 200 })), { description: 'An Ed25519 public key: 32 bytes in base64.' })
  signing_public_key?: string;
}
