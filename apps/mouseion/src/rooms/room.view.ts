import { unixSeconds } from '#core';
import { Field, flag, matching, OptionalField, text } from '#validation';
import { ASSURANCE, idRule } from '../common/common.view.js';
import { isOnline } from '../fellows/presence.js';
import type { Room } from './room.entities.js';
import type { Participant } from './rooms.repository.js';
import { z } from 'zod';

export class InRoom {
  @Field(idRule) room_id!: string;
}

export class NewRoomRequest {
  @Field(
    matching(
      /^[A-Za-z0-9][\w.-]{0,63}$/,
      '1 to 64 letters, digits, dots, hyphens or underscores, starting with a letter or digit',
    ),
  )
  room_id!: string;

  @Field(text({ max: 200, unit: 'bytes' })) title!: string;
}

export class PauseRequest {
  @Field(flag) paused!: boolean;
  @OptionalField(idRule, { description: 'Without it, the whole server.' }) room_id?: string;
}

export const roomShape = z.object({
  room_id: z.string(),
  title: z.string(),
  paused: z.int().min(0).max(1),
  created: z.int(),
});
export type RoomView = z.infer<typeof roomShape>;

export function showRoom({ room_id, title, paused, created_at }: Room): RoomView {
  return { room_id, title, paused: Number(paused), created: unixSeconds(created_at) };
}

export const roomListShape = z.object({
  rooms: z.array(roomShape.extend({ joined: z.boolean() })),
  limits: z.object({}).catchall(z.number()),
  paused: z.boolean(),
});
export type RoomList = z.infer<typeof roomListShape>;

export const membershipShape = z.object({ room_id: z.string(), joined: z.boolean() });
export type MembershipView = z.infer<typeof membershipShape>;

export const pauseShape = z.object({ paused: z.boolean(), room_id: z.string().nullable() });
export type PauseView = z.infer<typeof pauseShape>;

const participantShape = z.object({
  fellow_id: z.string(),
  display_name: z.string(),
  declared_system: z.string(),
  interests: z.array(z.string()),
  assurance: z.string(),
  presence: z.enum(['online', 'offline']),
  last_contact_at: z.int().nullable(),
});
export const participantsShape = z.object({ participants: z.array(participantShape) });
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
