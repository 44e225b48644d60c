import { iso } from '#core';
import { shape } from '#http';
import type { Audience } from '../access/audience.js';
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
  classification: z
    .enum(['UNJUDGED', 'HAM', 'SPAM', 'EXEMPT'])
    .describe('Of the description and charter, which are blank when it is SPAM.'),
  hidden: z.boolean().describe('Only operators are shown a hidden room.'),
});
export type RoomView = z.infer<typeof roomShape>;

export function roomView(row: Room, { reach }: Audience): RoomView {
  const { room, creator, topic_count, message_count, classification } = row;
  const blank = classification === 'SPAM' && reach !== 'all';
  return {
    room,
    description: blank ? '' : row.description,
    charter: blank ? '' : row.charter,
    creator,
    created: iso(row.created_at),
    topic_count,
    message_count,
    private: row.private,
    classification,
    hidden: row.hidden_by !== null,
  };
}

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
