import { iso } from '#core';
import { shape } from '#http';
import { ROLES } from '../identities/identity.entity.js';
import { type Invite, isUsable } from '../identities/invite.entity.js';
import { z } from 'zod';

export const inviteShape = shape('Invite', {
  invite_id: z.string(),
  uses: z.int(),
  used: z.int(),
  role: z.enum(ROLES),
  rooms: z.array(z.string()),
  note: z.string().nullable(),
  created_by: z.string(),
  created: z.string(),
  expires: z.string(),
  revoked: z.boolean(),
  usable: z.boolean(),
});
export type InviteView = z.infer<typeof inviteShape>;

export const newInviteShape = shape('InviteWithCode', {
  ...inviteShape.shape,
  code: z.string().describe('It is not shown again.'),
});

export function inviteView(invite: Invite, now: number): InviteView {
  const { code_hash: _hash, created_at, expires_at, ...rest } = invite;
  return { ...rest, created: iso(created_at), expires: iso(expires_at), usable: isUsable(invite, now) };
}

export const rosterShape = shape('RosterEntry', {
  name: z.string(),
  role: z.enum(ROLES),
  active: z.boolean(),
  invited: z.boolean(),
  created: z.string(),
  last_active: z.string(),
  posts: z.int().describe('Visible ones, in private rooms too.'),
  open_claims: z.int(),
  file_bytes: z.int(),
});
export type RosterEntry = z.infer<typeof rosterShape>;
export type RosterRow = Omit<RosterEntry, 'created' | 'last_active'> & {
  created_at: number;
  active_at: number;
};

export function rosterEntry({ created_at, active_at, ...row }: RosterRow): RosterEntry {
  return { ...row, created: iso(created_at), last_active: iso(active_at) };
}

export const erasedShape = shape('ErasedRoom', { room: z.string(), erased: z.literal(true) });
