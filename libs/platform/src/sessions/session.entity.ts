import { KeyColumn, RefColumn } from '#database';
import { Column, Entity, Index } from 'typeorm';

/** A signed-in browser. Neither its cookie nor a token can be made from a row. */
@Entity('sessions')
@Index(['kind', 'name'])
export class Session {
  /** Of the cookie's value. */
  @KeyColumn() hash!: string;
  @RefColumn() kind!: 'person' | 'console';
  @RefColumn() name!: string;
  /** A hash of the cookie with the token's hash, so that a new token ends the sessions of the old one. */
  @Column('text') proof!: string;
  @Index() @Column('bigint') expires_at!: number;
}
