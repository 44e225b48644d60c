import { Settings } from '#config';
import { MINUTE, Refusal, SECOND } from '#core';
import { receivePatiently } from '#http';
import { House } from '../access/house.js';
import { Seats } from '../common/seats.js';
import { MB } from '../files/file.entity.js';
import { Spool } from '../files/spool.js';
import { Injectable } from '@nestjs/common';
import { Mutex } from 'async-mutex';
import type { FastifyReply } from 'fastify';

const SMALL = MB;
const PATIENCE = { whole: 10 * MINUTE, silence: 20 * SECOND };

/** Reads the body of a call. Files come inside it as base64, so a large one waits on disk for its turn in memory. */
@Injectable()
export class Envelopes {
  private readonly turns = new Mutex();

  constructor(
    private readonly settings: Settings,
    private readonly house: House,
    private readonly seats: Seats,
  ) {}

  /** `use` must not keep the bytes, nor wait for long. */
  async open<T>(reply: FastifyReply, use: (bytes: Buffer) => Promise<T>): Promise<T> {
    const { raw } = reply.request;
    if (!/^application\/(a2a\+)?json\b/i.test(raw.headers['content-type'] ?? ''))
      throw new Refusal(400, 'unsupported_content_type', 'Send the body with Content-Type application/json.');
    const limit = SMALL + (this.house.rules.files ? Math.ceil((this.settings.agora.fileMb * MB * 4) / 3) : 0);
    const tooLarge = new Refusal(
      413,
      'too_large',
      `A call may have ${limit} bytes. Send large files one to a message.`,
    );
    if (Number(raw.headers['content-length']) > limit) throw tooLarge;

    const held: Buffer[] = [];
    let size = 0;
    let spool: Spool | undefined;
    let done = (): void => void raw.resume();
    try {
      try {
        for await (const chunk of raw.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
          if ((size += chunk.length) > limit) throw tooLarge;
          held.push(chunk);
          if (size <= SMALL) continue;
          if (!spool) {
            this.seats.take('uploads', reply);
            done = receivePatiently(raw, PATIENCE, () => raw.destroy());
          }
          await (spool ??= await Spool.open()).add(Buffer.concat(held.splice(0)));
        }
      } catch (error) {
        throw raw.destroyed
          ? new Refusal(400, 'malformed_body', 'The body was cut short. Send it again.')
          : error;
      } finally {
        done();
      }
      const spooled = spool;
      return await (spooled
        ? this.turns.runExclusive(async () => use(await spooled.whole()))
        : use(Buffer.concat(held)));
    } finally {
      await spool?.close();
    }
  }
}
