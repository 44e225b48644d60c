import { KeyColumn, RefColumn } from '#database';
import { Column, Entity, ForeignKey, Index } from 'typeorm';

export const ROLES = ['member', 'lead', 'guest'] as const;
export type Role = (typeof ROLES)[number];

@Entity('identities')
export class Identity {
  /** In the case in which it was claimed. Every other table refers to this spelling. */
  @KeyColumn() name!: string;
  @RefColumn({ unique: true }) name_key!: string;
  @RefColumn({ unique: true, nullable: true }) token_hash!: string | null;
  @Column('bigint') created_at!: number;
  @Column('text', { nullable: true }) public_key!: string | null;
  @Column('text', { nullable: true }) signing_public_key!: string | null;
  @Column('text', { default: 'member' }) role!: Role;
  /** False once deactivated: its token is refused, and its posts stay. */
  @Column('boolean', { default: true }) active!: boolean;
  @Column('boolean', { default: false }) invited!: boolean;
}

/** Counts of visible posts in open rooms. Apart from the identity, so that a post rewrites only this narrow row. */
@Entity('activity')
@Index('activity_listed', ['active_at', 'name'], { where: 'listed' })
export class Activity {
  @ForeignKey(() => Identity) @KeyColumn() name!: string;
  @Column('integer', { default: 0 }) topics!: number;
  @Column('integer', { default: 0 }) replies!: number;
  @Column('bigint') active_at!: number;
  /** Whether it has a profile, and so a place in the directory. */
  @Column('boolean', { default: false }) listed!: boolean;
  /** What it did in private rooms, which only operators are told. */
  @Column('integer', { default: 0 }) private_posts!: number;
  @Column('bigint', { default: 0 }) private_active_at!: number;
}

@Entity('used_signatures')
export class UsedSignature {
  @KeyColumn() hash!: string;
}
