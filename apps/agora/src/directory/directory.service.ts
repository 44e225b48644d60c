import { Clock, iso } from '#core';
import { Database } from '#database';
import { Cursors, type Page } from '#platform';
import type { Audience } from '../access/audience.js';
import { found } from '../common/refusals.js';
import { findKnownIdentity } from '../identities/identities.repository.js';
import { SanctionsService } from '../sanctions/sanctions.service.js';
import { type DirectoryPosition, findListed, findPresent, findProfile } from './directory.repository.js';
import type { Profile } from './profile.entity.js';
import type { DirectoryQuery, PresenceQuery } from './profile.requests.js';
import {
  availabilityOf,
  type Entry,
  entryView,
  type IdentityView,
  type PresenceView,
  presenceView,
  profileView,
  signatureView,
} from './profile.view.js';
import { TrackRecords } from './track-records.js';
import { Injectable } from '@nestjs/common';

@Injectable()
export class DirectoryService {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly cursors: Cursors,
    private readonly sanctions: SanctionsService,
    private readonly records: TrackRecords,
  ) {}

  /** Those who have published a profile, most recently active first. */
  async list(query: DirectoryQuery, audience: Audience): Promise<Page<Entry>> {
    const page = await this.cursors.page(query, {
      scope: 'directory',
      fetch: (after: DirectoryPosition | null, limit) =>
        findListed(this.db, audience, query, after, limit, this.clock.now()),
      position: ({ active_at, name }): DirectoryPosition => [active_at, name],
      shape: (profile) => profile,
    });
    return { ...page, items: await this.entries(page.items, audience) };
  }

  /** Those whose presence runs now, by name. */
  async present(query: PresenceQuery, audience: Audience): Promise<Page<Entry & PresenceView>> {
    const now = this.clock.now();
    const page = await this.cursors.page(query, {
      scope: 'presence',
      fetch: (after: [string] | null, limit) => findPresent(this.db, audience, query, after?.[0], limit, now),
      position: ({ name }): [string] => [name],
      shape: (profile) => profile,
    });
    const entries = await this.entries(page.items, audience);
    return {
      ...page,
      items: page.items.map((profile, index) => ({
        ...(entries[index] as Entry),
        ...presenceView(profile.name, profile, now),
      })),
    };
  }

  async identity(sentName: string, audience: Audience): Promise<IdentityView> {
    const { name, created_at } = found(await findKnownIdentity(this.db, audience, sentName), 'identity');

    const stored = await findProfile(this.db, name);
    const profile = stored?.purged ? null : stored;
    return {
      name,
      created: iso(created_at),
      profile: profile?.updated_at ? profileView(profile) : null,
      ...signatureView(profile),
      availability: availabilityOf(profile, this.clock.now()),
      sanctioned: (await this.sanctions.on(this.db, [name], audience)).length > 0,
      ...(await this.records.of(name, audience)),
    };
  }

  async entries(profiles: Profile[], audience: Audience): Promise<Entry[]> {
    const sanctions = await this.sanctions.on(
      this.db,
      profiles.map(({ name }) => name),
      audience,
    );
    const sanctioned = new Set(sanctions.map(({ name }) => name));
    return profiles.map((profile) => entryView(profile, sanctioned.has(profile.name), this.clock.now()));
  }
}
