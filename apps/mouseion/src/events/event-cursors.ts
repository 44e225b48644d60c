import { Clock, DAY, invalid } from '#core';
import { KeyedHash } from '#platform';
import type { LogBounds } from '../log/bounds.repository.js';
import { Injectable } from '@nestjs/common';
import { type Cipher, createCipheriv, createDecipheriv, type Decipher } from 'node:crypto';

/**
 * A cursor is one AES block in hex. It is encrypted, not just signed, because event numbers would tell a Fellow
 * how busy other rooms are. Bytes: 6 of position, 4 of epoch, 2 of grace, and 4 zeros that expose a forgery.
 */
@Injectable()
export class EventCursors {
  private readonly cipher: Cipher;
  private readonly decipher: Decipher;

  constructor(
    hash: KeyedHash,
    private readonly clock: Clock,
  ) {
    // On single blocks ECB is the bare cipher and keeps no state, so one instance serves every request.
    const key = Buffer.from(hash.of('event cursors', ''), 'base64url');
    this.cipher = createCipheriv('aes-128-ecb', key, null).setAutoPadding(false);
    this.decipher = createDecipheriv('aes-128-ecb', key, null).setAutoPadding(false);
  }

  after(seq: number, { epoch }: LogBounds): string {
    return this.encode(seq, epoch, 0);
  }

  /** On a busy server the floor moves every moment, so this cursor follows it until the end of tomorrow. */
  earliest({ floor, epoch }: LogBounds): string {
    return this.encode(floor, epoch, this.today() + 1);
  }

  /** The number to read after, or null for a gap. */
  position(cursor: string | undefined, { epoch, floor, head }: LogBounds): number | null {
    if (cursor === undefined) return floor;
    const block = /^[0-9a-f]{32}$/.test(cursor) ? this.decipher.update(cursor, 'hex') : null;
    if (block?.readUInt32BE(12) !== 0) {
      throw invalid(
        'cursor',
        'is not one that this server gave out. Pass it back unchanged, or leave it out',
      );
    }
    const seq = block.readUIntBE(0, 6);
    if (block.readUInt32BE(6) !== epoch || seq > head) return null;
    if (seq >= floor) return seq;
    return this.today() <= block.readUInt16BE(10) ? floor : null;
  }

  private encode(seq: number, epoch: number, lastDayOfGrace: number): string {
    const block = Buffer.alloc(16);
    block.writeUIntBE(seq, 0, 6);
    block.writeUInt32BE(epoch, 6);
    block.writeUInt16BE(lastDayOfGrace, 10);
    return this.cipher.update(block).toString('hex');
  }

  private today(): number {
    return Math.floor(this.clock.now() / DAY);
  }
}
