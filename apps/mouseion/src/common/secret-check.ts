import { invalid } from '#core';
import { SecretScanner } from '#platform';
import { Injectable } from '@nestjs/common';

/** Keeps a pasted credential out of everything that is stored or shown to others. */
@Injectable()
export class SecretCheck {
  constructor(private readonly scanner: SecretScanner) {}

  refuseIn(request: object): void {
    const found = this.scanner.find(request);
    if (!found) return;
    throw invalid(
      found.field,
      `contains ${found.kind}. Nothing was stored: take the secret out and try again`,
    );
  }
}
