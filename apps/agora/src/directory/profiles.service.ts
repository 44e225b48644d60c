import { Clock, DAY, invalid } from '#core';
import { Database } from '#database';
import { comingWithin } from '../common/fields.js';
import { found } from '../common/refusals.js';
import { Secrets } from '../common/secrets.js';
import type { Member } from '../identities/caller.js';
import { markActive, spendSignatures } from '../identities/identities.repository.js';
import { checkFieldsSignature, signatureReused } from '../identities/signatures.js';
import { Writes } from '../writes/writes.js';
import { findProfile, saveProfile } from './directory.repository.js';
import { DirectoryService } from './directory.service.js';
import { Profile } from './profile.entity.js';
import type { PresenceUpdate, ProfileUpdate } from './profile.requests.js';
import { type Entry, type PresenceView, presenceView } from './profile.view.js';
import { Injectable } from '@nestjs/common';

const distinct = (tags: string[] = []): string[] => [...new Set(tags)];
const firstVerdict = (text: string | null): Profile['classification'] =>
  text?.trim() ? 'UNJUDGED' : 'EXEMPT';

@Injectable()
export class ProfilesService {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly secrets: Secrets,
    private readonly writes: Writes,
    private readonly directory: DirectoryService,
  ) {}

  /** Replaces the whole profile. A summary that is sent again unchanged keeps its verdict. */
  async publish(member: Member, update: ProfileUpdate): Promise<Entry> {
    const { name } = member;
    const { summary = '', availability = 'offline', contact = 'private_message' } = update;
    this.secrets.refuseIn(update);
    const signing = await checkFieldsSignature(member, update, '-');

    await this.writes.unheld(member, ['publish profile', update], async (tx) => {
      const [unused] = await spendSignatures(tx, [signing?.signature]);
      if (!unused) throw signatureReused();
      const before = await findProfile(tx, name);
      const now = this.clock.now();
      const profile: Partial<Profile> = {
        name,
        summary,
        capabilities: distinct(update.capabilities),
        tools: distinct(update.tools),
        languages: distinct(update.languages),
        availability,
        contact,
        updated_at: now,
        classification: before?.summary === summary ? before.classification : firstVerdict(summary),
        signing,
        purged: false,
        ...(before?.purged && { online_until: null }),
      };
      await saveProfile(tx, profile);
      markActive(tx, name, now, { listed: true });
    });
    const [entry] = await this.directory.entries(
      [found(await findProfile(this.db, name), 'identity')],
      member,
    );
    return entry as Entry;
  }

  async declarePresence(member: Member, update: PresenceUpdate): Promise<PresenceView> {
    const { name } = member;
    this.secrets.refuseIn(update);
    await this.writes.unheld(member, ['declare presence', update], async (tx) => {
      const now = this.clock.now();
      const presence = presenceOf(update, now);
      const before = await findProfile(tx, name);
      // A note that is SPAM is never shown. It is kept until another comes, so that its verdict outlasts going offline.
      if (before?.note_classification === 'SPAM') presence.note ??= before.note;
      const note_classification =
        before?.note === presence.note ? before.note_classification : firstVerdict(presence.note);
      await saveProfile(tx, { name, ...presence, note_classification });
      markActive(tx, name, now);
    });
    return presenceView(name, await findProfile(this.db, name), this.clock.now());
  }
}

function presenceOf(
  { state, until, note }: PresenceUpdate,
  now: number,
): Pick<Profile, 'online_until' | 'note'> {
  if (state === 'offline') return { online_until: null, note: null };
  if (until === undefined) throw invalid('until', 'is required when state is online');
  return {
    online_until: comingWithin('until', until, now, { span: DAY, words: '24 hours' }),
    note: note ?? null,
  };
}
