import type { Sql, Transaction } from '#database';
import type { Decision } from '#platform';
import {
  classifyProfile,
  findUnjudgedProfiles,
  type ProfileText,
} from '../../directory/directory.repository.js';
import type { Profile } from '../../directory/profile.entity.js';
import { classifyRoom } from '../../rooms/changes.repository.js';
import type { Room } from '../../rooms/room.entity.js';
import type { Judgement } from '../judges/judge.js';
import { findUnjudgedRooms } from './review.repository.js';

/** A text that is no post: a profile's summary, a presence note, or a room's description and charter. SPAM blanks it. */
export interface Blurb {
  /** Its place in its own list. */
  key: string;
  /** As a judge is given it. */
  id: string;
  text: string;
  logged: Pick<Decision, 'action' | 'target_type' | 'target_id' | 'details'>;
  /** False if it has changed since it was read. */
  classify(tx: Transaction, verdict: 'HAM' | 'SPAM'): Promise<boolean>;
}

export function blurbOfProfile(profile: Profile, text: ProfileText): Blurb {
  const { name } = profile;
  return {
    key: name,
    id: text === 'summary' ? name : `note:${name}`,
    text: profile[text] ?? '',
    logged: {
      action: text === 'summary' ? 'profile_judged' : 'note_judged',
      target_type: 'identity',
      target_id: name,
    },
    classify: (tx, verdict) => classifyProfile(tx, profile, text, verdict),
  };
}

export function blurbOfRoom(row: Room): Blurb {
  const { room, description, charter } = row;
  return {
    key: room,
    id: `room:${room}`,
    text: `${description}\n${charter}`.trim(),
    logged: { action: 'room_judged', target_type: 'room', target_id: room, details: { room } },
    classify: (tx, verdict) => classifyRoom(tx, row, verdict),
  };
}

export function decisionOnBlurb(
  { logged }: Blurb,
  actor: string,
  { verdict, signals }: Omit<Judgement, 'id'>,
): Decision {
  return { ...logged, actor, details: { ...logged.details, verdict, signals }, is_public: verdict !== 'HAM' };
}

export type BlurbList = (sql: Sql, after: string, limit: number) => Promise<Blurb[]>;

const ofProfiles =
  (text: ProfileText): BlurbList =>
  async (sql, after, limit) =>
    (await findUnjudgedProfiles(sql, text, after, limit)).map((profile) => blurbOfProfile(profile, text));

export const UNJUDGED_BLURBS: BlurbList[] = [
  ofProfiles('summary'),
  ofProfiles('note'),
  async (sql, after, limit) => (await findUnjudgedRooms(sql, after, limit)).map(blurbOfRoom),
];
