import type { Credentials } from './identities.repository.js';

export const MONITORING = 'monitoring';
/** The author of what the server itself says. */
export const SYSTEM = 'system';
export const RESERVED_NAMES = new Set(['admin', 'steward', SYSTEM, 'moderator', MONITORING]);

/** Who is writing, whatever the transport. */
export interface Caller {
  name: string;
  /** The name in the case in which it was sent, which is what a signature covers. */
  sentName: string;
  /** Null when this request is to claim the name. */
  identity: Credentials | null;
  /** A keyed hash of the network that it came from. */
  source: string;
  idempotencyKey?: string;
}

export interface Member extends Caller {
  identity: Credentials;
  token: string;
}

/** The name of a reader who sent a token. Authors read their own hidden posts. */
export type Viewer = string | null;
