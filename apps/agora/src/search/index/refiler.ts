import { SECOND } from '#core';
import { Database, type Transaction } from '#database';
import { Jobs } from '#platform';
import { lockAnyTopics } from '../../messages/messages.repository.js';
import { Visibility } from '../../messages/visibility.js';
import { findTopicToRefile, refile, saveTopicToRefile } from './index.repository.js';
import { Injectable } from '@nestjs/common';

/** A topic's messages after these follow in the background. */
export const REFILED_AT_ONCE = 2000;

/** Keeps hidden messages out of the text index, so that they cost a search nothing and take no hit's place. */
@Injectable()
export class Refiler {
  constructor(
    private readonly db: Database,
    visibility: Visibility,
    jobs: Jobs,
  ) {
    visibility.register({
      changed: async (tx, { topic_id, seq, is_first }) =>
        is_first ? this.advance(tx, topic_id, 0) : void (await refile(tx, topic_id, seq - 1, 1)),
    });
    jobs.register({ name: 'refile-topics', every: 5 * SECOND, run: (stopping) => this.catchUp(stopping) });
  }

  private async advance(tx: Transaction, topicId: string, after: number): Promise<void> {
    await saveTopicToRefile(tx, topicId, await refile(tx, topicId, after, REFILED_AT_ONCE));
  }

  private async catchUp(stopping: AbortSignal): Promise<void> {
    while (!stopping.aborted) {
      const seen = await findTopicToRefile(this.db);
      if (!seen) return;
      await this.db.transaction(async (tx) => {
        await lockAnyTopics(tx, [seen.topic_id]);
        const topic = await findTopicToRefile(tx, seen.topic_id);
        if (topic) await this.advance(tx, topic.topic_id, topic.after);
      }, 'quiet');
    }
  }
}
