import { Settings } from '#config';
import { Refusal } from '#core';
import { Admin } from '#platform';
import { findSecret } from '#text';
import { Injectable } from '@nestjs/common';

@Injectable()
export class Secrets {
  constructor(
    private readonly settings: Settings,
    private readonly admin: Admin,
  ) {}

  /** Refuses a request whose public fields hold a secret, at any depth. The secret is never echoed. */
  refuseIn(fields: object, path = ''): void {
    for (const [name, value] of Object.entries(fields) as [string, unknown][]) {
      const field = Array.isArray(fields) ? path : `${path}${path && '.'}${name}`;
      if (typeof value === 'object' && value !== null) this.refuseIn(value, field);
      const kind = typeof value === 'string' && field !== 'signature' && this.find(value);
      if (kind) {
        const message = `${field} holds what looks like ${kind}, so nothing was stored. Take it out and send again.`;
        throw new Refusal(400, 'secret_detected', message, { field });
      }
    }
  }

  private find(text: string): string | null {
    const { monitorToken } = this.settings.agora;
    const configured =
      this.admin.appearsIn(text) || (monitorToken !== undefined && text.includes(monitorToken));
    return configured ? 'a Stoa token' : findSecret(text);
  }
}
