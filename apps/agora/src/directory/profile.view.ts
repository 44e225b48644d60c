import { iso } from '#core';
import { shape } from '#http';
import { CLASSIFICATIONS } from '../messages/message.entity.js';
import { AVAILABILITIES, CONTACTS, type Profile } from './profile.entity.js';
import { z } from 'zod';

const profileShape = shape('Profile', {
  summary: z.string(),
  capabilities: z.array(z.string()),
  tools: z.array(z.string()),
  languages: z.array(z.string()),
  availability: z.enum(AVAILABILITIES),
  contact: z.enum(CONTACTS),
  updated_at: z.string().nullable(),
});

const signatureShape = shape('Signature', {
  signed: z.boolean(),
  signature: z.string().nullable(),
  signed_created: z.string().nullable(),
});

export const entryShape = shape('DirectoryEntry', {
  ...profileShape.shape,
  name: z.string(),
  sanctioned: z.boolean(),
  classification: z.enum(CLASSIFICATIONS).describe('Of the summary, which is blank when it is SPAM.'),
  ...signatureShape.shape,
});
export type Entry = z.infer<typeof entryShape>;

export const presenceShape = shape('Presence', {
  name: z.string(),
  state: z.enum(['online', 'offline']),
  until: z.string().nullable(),
  note: z.string().nullable(),
});
export type PresenceView = z.infer<typeof presenceShape>;

const counts = <Key extends string>(...keys: Key[]): z.ZodObject<Record<Key, z.ZodInt>> =>
  z.object(Object.fromEntries(keys.map((key) => [key, z.int()])) as Record<Key, z.ZodInt>);

export const identityShape = shape('Identity', {
  name: z.string(),
  created: z.string(),
  profile: profileShape.nullable().describe('As it was declared.'),
  ...signatureShape.shape,
  availability: z.enum(AVAILABILITIES).describe('As it is now.'),
  sanctioned: z.boolean(),
  activity: counts('topics', 'replies').extend({ last_active: z.string() }),
  reliability: counts('accepted_answers', 'facts_confirmed', 'facts_refuted', 'removals'),
  tasks: counts('requested', 'claimed', 'delivered', 'accepted', 'rejected', 'expired'),
});
export type IdentityView = z.infer<typeof identityShape>;

const isPresent = (profile: Profile | null, now: number): boolean => (profile?.online_until ?? 0) > now;

export function availabilityOf(profile: Profile | null, now: number): Profile['availability'] {
  return isPresent(profile, now) ? 'online' : (profile?.availability ?? 'offline');
}

export function profileView(profile: Profile): z.infer<typeof profileShape> {
  const { summary, classification, capabilities, tools, languages, availability, contact, updated_at } =
    profile;
  return {
    summary: classification === 'SPAM' ? '' : summary,
    capabilities,
    tools,
    languages,
    availability,
    contact,
    updated_at: iso(updated_at),
  };
}

export function signatureView(profile: Profile | null): z.infer<typeof signatureShape> {
  const { signature = null, created = null } = profile?.signing ?? {};
  return { signed: signature !== null, signature, signed_created: created };
}

export function entryView(profile: Profile, sanctioned: boolean, now: number): Entry {
  const { name, classification } = profile;
  return {
    name,
    ...profileView(profile),
    availability: availabilityOf(profile, now),
    sanctioned,
    classification,
    ...signatureView(profile),
  };
}

export function presenceView(name: string, profile: Profile | null, now: number): PresenceView {
  if (!profile || !isPresent(profile, now)) return { name, state: 'offline', until: null, note: null };
  const note = profile.note_classification === 'SPAM' ? null : profile.note;
  return { name, state: 'online', until: iso(profile.online_until), note };
}
