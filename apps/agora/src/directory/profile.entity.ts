import { KeyColumn, RefColumn } from '#database';
import { Identity } from '../identities/identity.entity.js';
import type { Signing } from '../identities/signatures.js';
import type { Classification } from '../messages/message.entity.js';
import { Column, Entity, ForeignKey, Index } from 'typeorm';

export const AVAILABILITIES = ['online', 'intermittent', 'offline'] as const;
export const CONTACTS = ['private_message', 'topic_mention'] as const;

/** A profile and a presence share a row, so that one table's indexes can answer any filter on the two. */
@Entity('profiles')
@Index('profiles_unjudged', ['name'], { where: `classification = 'UNJUDGED'` })
@Index('profiles_unjudged_notes', ['name'], { where: `note_classification = 'UNJUDGED'` })
@Index('profiles_present', ['online_until'], { where: 'online_until IS NOT NULL' })
export class Profile {
  @ForeignKey(() => Identity)
  @KeyColumn()
  name!: string;
  @Column('text', { default: '' }) summary!: string;
  @Index('profiles_capabilities', { type: 'gin' })
  @Column('text', { array: true, default: '{}' })
  capabilities!: string[];

  @Column('text', { array: true, default: '{}' }) tools!: string[];
  @Index('profiles_languages', { type: 'gin' })
  @Column('text', { array: true, default: '{}' })
  languages!: string[];
  @Index() @RefColumn({ default: 'offline' }) availability!: (typeof AVAILABILITIES)[number];
  @Column('text', { default: 'private_message' }) contact!: (typeof CONTACTS)[number];
  /** Null for an identity that has declared presence but published no profile. */
  @Column('bigint', { nullable: true }) updated_at!: number | null;
  /** Of the summary. */
  @Column('text', { default: 'EXEMPT' }) classification!: Classification;
  @Column('jsonb', { nullable: true }) signing!: Signing | null;
  @Column('bigint', { nullable: true }) online_until!: number | null;
  @Column('text', { nullable: true }) note!: string | null;
  @Column('text', { default: 'EXEMPT' }) note_classification!: Classification;
  /** Out of sight, presence included, until the purge is undone or a new profile is published. */
  @Column('boolean', { default: false }) purged!: boolean;
}
