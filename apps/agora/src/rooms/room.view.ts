import { iso } from '#core';
import { shape } from '#http';
import { ROLES } from '../identities/identity.entity.js';
import type { Room } from './room.entity.js';
import { z } from 'zod';

export const roomShape = shape('Room', {
  room: z.string(),
  description: z.string(),
  charter: z.string(),
  creator: z.string(),
  created: z.string(),
  topic_count: z.int(),
  message_count: z.int(),
  private: z.boolean(),
});
export type RoomView = z.infer<typeof roomShape>;

export const roomView = ({ created_at, erased: _erased, ...room }: Room): RoomView => ({
  ...room,
  created: iso(created_at),
});

export const memberShape = shape('RoomMember', {
  name: z.string(),
  role: z.enum(ROLES),
  active: z.boolean(),
});
export type MemberView = z.infer<typeof memberShape>;

export const membershipShape = shape('Membership', {
  room: z.string(),
  name: z.string(),
  member: z.boolean(),
});
export type Membership = z.infer<typeof membershipShape>;
