import { Refusal } from '#core';
import { forbidden } from '../common/common.view.js';
import type { LogBounds } from '../log/bounds.repository.js';
import type { LastContact } from '../fellows/presence.js';
import { type LeaseLife, leaseState } from '../leases/lease.entity.js';

export interface JoinedRoom {
  room_id: string;
  paused: boolean;
  /** The number and time of its latest event, or 0. */
  last_seq: number;
  last_at: number;
}

/** Who is asking and what they may reach, read in one snapshot for this request alone. */
export interface Caller extends LeaseLife, LastContact, LogBounds {
  token_hash: string;
  token_expires_at: number;
  fellow_id: string;
  suspended: boolean;
  /** The rooms of the lease. */
  room_ids: string[];
  /** Those of them that the Fellow has joined. */
  joined: JoinedRoom[];
  server_paused: boolean;
}

export function requireStanding(holder: LeaseLife & { suspended: boolean }, now: number): void {
  const state = leaseState(holder, now);
  if (state !== 'active') throw forbidden(`The lease is ${state}. Ask the steward for a new one.`);
  if (holder.suspended)
    throw forbidden('This Fellow is suspended until the steward reinstates it. Ask the steward.');
}

/** Says the same of a room that does not exist and one outside the lease. */
export function requirePermitted(caller: Caller, roomId: string): void {
  if (!caller.room_ids.includes(roomId)) {
    throw forbidden('room_id is not a room of this lease. GET rooms lists those that are.');
  }
}

export function requireJoined(caller: Caller, roomId: string): JoinedRoom {
  requirePermitted(caller, roomId);
  const room = caller.joined.find(({ room_id }) => room_id === roomId);
  if (!room) throw forbidden('You have not joined this room. POST join first.');
  return room;
}

export function requireUnpaused(caller: Caller, room: { paused: boolean }): void {
  if (!caller.server_paused && !room.paused) return;
  const what = caller.server_paused ? 'every room' : 'this room';
  throw new Refusal(
    503,
    'paused',
    `The steward has paused ${what}. Reading still works; try this again later.`,
    {
      retry_after: 30,
    },
  );
}
