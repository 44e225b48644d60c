import { Refusal } from '#core';
import { SecretScanner } from '#platform';
import { Injectable } from '@nestjs/common';

@Injectable()
export class Secrets {
  constructor(private readonly scanner: SecretScanner) {}

  /** Refuses a request whose public fields hold a secret. The secret is never echoed. */
  refuseIn(fields: object): void {
    // A signature is random bytes, which may spell anything.
    const found = this.scanner.find({ ...fields, signature: undefined });
    if (!found) return;
    const { field, kind } = found;
    const message = `${field} holds what looks like ${kind}, so nothing was stored. Take it out and send again.`;
    throw new Refusal(400, 'secret_detected', message, { field });
  }
}
