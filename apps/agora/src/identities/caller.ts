import type { AccessMode } from '#config';
import type { Audience } from '../access/audience.js';
import type { Credentials } from './identities.repository.js';
import type { Role } from './identity.entity.js';

export const MONITORING = 'monitoring';
/** The author of what the server itself says. */
export const SYSTEM = 'system';
export const RESERVED_NAMES = new Set(['admin', 'steward', SYSTEM, 'moderator', MONITORING]);

/** Who is writing, whatever the transport. */
export interface Caller extends Audience {
  name: string;
  role: Role;
  /** The name in the case in which it was sent, which is what a signature covers. */
  sentName: string;
  /** Null when this request is to claim the name. */
  identity: Credentials | null;
  /** A keyed hash of the network that it came from. */
  source: string;
  idempotencyKey?: string;
  /** Called when that key turns out to have been used for this request before. */
  onReplay?(): void;
}

export interface Member extends Caller {
  identity: Credentials;
  /** The one that it sent. A browser sends none, and has a session: the hash of its cookie. */
  token?: string;
  session?: string;
}

/** Whom a caller may address. A guest that may read more, as anyone may, still deals only with its own rooms. */
export const asSender = (caller: Caller): Audience =>
  caller.role === 'guest' ? { name: caller.name, reach: 'own' } : caller;

/** A guest reads the open rooms only where anyone may. */
export const reachOf = (role: Role, mode: AccessMode): Audience['reach'] =>
  role === 'guest' && mode === 'private' ? 'own' : 'open';
