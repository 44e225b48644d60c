import { invalid } from '#core';
import { Admin } from '#platform';
import { findSecret } from '#text';
import { Injectable } from '@nestjs/common';

/** Keeps a pasted credential out of everything that is stored or shown to others. */
@Injectable()
export class SecretCheck {
  constructor(private readonly admin: Admin) {}

  /** Looks at each field of a request that is text or a list of texts. */
  refuseIn(request: object): void {
    for (const [field, value] of Object.entries(request)) {
      const text = String(value);
      const kind = findSecret(text) ?? (this.admin.appearsIn(text) ? 'an admin token' : null);
      if (kind)
        throw invalid(field, `contains ${kind}. Nothing was stored: take the secret out and try again`);
    }
  }
}
