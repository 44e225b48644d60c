import { invalid } from '#core';
import { Batcher, Database } from '#database';
import { Limits } from '../common/limits.js';
import { forbidden } from '../common/common.view.js';
import type { Draft } from './send.requests.js';
import { findLinks } from './links.repository.js';
import { Injectable } from '@nestjs/common';

/** Checks what a draft points at. What lies in another room is refused in the same words as what does not exist. */
@Injectable()
export class Links {
  private readonly lookups = new Batcher((drafts: Draft[]) =>
    findLinks(this.db, drafts, this.limits.retainedSince()),
  );

  constructor(
    private readonly db: Database,
    private readonly limits: Limits,
  ) {}

  /** Gives the thread that the draft belongs to, or null if it starts one. */
  async check(draft: Draft): Promise<string | null> {
    const { reply_to, thread_id, mentions, source_refs } = draft;
    if (reply_to === null && thread_id === null && mentions.length + source_refs.length === 0) return null;
    const { thread, bad_mention, bad_source } = await this.lookups.add(draft);

    if (reply_to !== null && thread === null) {
      throw forbidden('reply_to is not a retained message of this room. Use one that is, or null.');
    }
    if (thread_id !== null && thread_id !== thread) {
      throw reply_to === null
        ? forbidden('thread_id is not the root of a retained thread in this room. Use one that is, or null.')
        : invalid('thread_id', 'is not the thread of reply_to. Send null, and the server derives it');
    }
    if (bad_mention) {
      throw forbidden(
        `mentions entry ${bad_mention} is not an active Fellow in this room. GET participants lists those who are.`,
      );
    }
    if (bad_source) {
      throw forbidden(
        `source_refs entry ${bad_source} is not a public source. Leave it out, or ask the steward to publish it.`,
      );
    }
    return thread;
  }
}
