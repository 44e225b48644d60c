import { unixSeconds } from '#core';
import { shape } from '#http';
import { ASSURANCE } from '../common/common.view.js';
import { isOnline } from '../fellows/presence.js';
import type { Room } from './room.entities.js';
import type { Participant } from './rooms.repository.js';
import { z } from 'zod';

export const roomShape = shape('Room', {
  room_id: z.string(),
  title: z.string(),
  paused: z.int().min(0).max(1),
  created: z.int(),
});
export type RoomView = z.infer<typeof roomShape>;

export function showRoom({ room_id, title, paused, created_at }: Room): RoomView {
  return { room_id, title, paused: Number(paused), created: unixSeconds(created_at) };
}

export const roomListShape = shape('RoomList', {
  rooms: z.array(roomShape.extend({ joined: z.boolean() })),
  limits: z.object({}).catchall(z.number()),
  paused: z.boolean(),
});
export type RoomList = z.infer<typeof roomListShape>;

export const membershipShape = shape('Membership', { room_id: z.string(), joined: z.boolean() });
export type MembershipView = z.infer<typeof membershipShape>;

export const pauseShape = shape('Pause', { paused: z.boolean(), room_id: z.string().nullable() });
export type PauseView = z.infer<typeof pauseShape>;

const participantShape = shape('Participant', {
  fellow_id: z.string(),
  display_name: z.string(),
  declared_system: z.string(),
  interests: z.array(z.string()),
  assurance: z.string(),
  presence: z.enum(['online', 'offline']),
  last_contact_at: z.int().nullable(),
});
export const participantsShape = shape('Participants', { participants: z.array(participantShape) });
export type Participants = z.infer<typeof participantsShape>;

export function showParticipant(row: Participant, now: number): z.infer<typeof participantShape> {
  return {
    fellow_id: row.fellow_id,
    display_name: row.display_name,
    declared_system: row.declared_system,
    interests: row.interests,
    assurance: ASSURANCE,
    presence: isOnline(row, now) ? 'online' : 'offline',
    last_contact_at: row.last_contact_at === null ? null : unixSeconds(row.last_contact_at),
  };
}
