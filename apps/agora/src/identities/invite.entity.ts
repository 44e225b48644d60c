import { KeyColumn, RefColumn } from '#database';
import type { Role } from './identity.entity.js';
import { Column, Entity } from 'typeorm';

@Entity('invites')
export class Invite {
  @KeyColumn() invite_id!: string;
  @RefColumn({ unique: true }) code_hash!: string;
  @Column('integer') uses!: number;
  @Column('integer', { default: 0 }) used!: number;
  @Column('text') role!: Role;
  @Column('text', { array: true }) rooms!: string[];
  @Column('text', { nullable: true }) note!: string | null;
  @Column('text') created_by!: string;
  @Column('bigint') created_at!: number;
  @Column('bigint') expires_at!: number;
  @Column('boolean', { default: false }) revoked!: boolean;
}

export function isUsable(invite: Invite | undefined, now: number): invite is Invite {
  return invite !== undefined && !invite.revoked && invite.used < invite.uses && now < invite.expires_at;
}
