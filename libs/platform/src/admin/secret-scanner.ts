import { Settings } from '#config';
import { findSecret } from '#text';
import { loadAdminTokens } from './admin-tokens.js';
import { Injectable } from '@nestjs/common';

export interface FoundSecret {
  /** The path of the field that holds it, such as `contract.inputs`. */
  field: string;
  /** A phrase to follow "contains", safe to show and log. */
  kind: string;
}

/** Finds a pasted credential in a request, for all apps. Each words the refusal as its protocol does. */
@Injectable()
export class SecretScanner {
  /** Configured tokens may have any shape. */
  private readonly configured: [token: string, kind: string][];

  constructor(settings: Settings) {
    const { monitorToken } = settings.agora;
    this.configured = loadAdminTokens(settings).map(({ token }) => [token, 'an admin token']);
    if (monitorToken) this.configured.push([monitorToken, 'a Stoa token']);
  }

  /** Looks at every text, at any depth. */
  find(value: unknown, field = ''): FoundSecret | null {
    if (typeof value === 'string') {
      const kind = findSecret(value) ?? this.configured.find(([token]) => value.includes(token))?.[1];
      return kind ? { field, kind } : null;
    }
    if (typeof value !== 'object' || value === null) return null;
    for (const [name, inner] of Object.entries(value)) {
      const found = this.find(inner, Array.isArray(value) ? field : `${field}${field && '.'}${name}`);
      if (found) return found;
    }
    return null;
  }
}
