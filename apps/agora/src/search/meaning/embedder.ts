import { type EmbeddingsSettings, Settings } from '#config';
import { Log, MINUTE, SECOND, SetupError } from '#core';
import { Database, isUnavailable } from '#database';
import { Jobs, Metrics } from '#platform';
import { firstCharacters } from '#text';
import { EventLog } from '../../events/event-log.js';
import { findCursor } from '../../events/events.repository.js';
import { MONITORING } from '../../identities/caller.js';
import { countAfter, findIndexable } from '../index/index.repository.js';
import { embed, EmbeddingFailure } from './embeddings-client.js';
import { passageOf } from './meaning.js';
import {
  cursorOf,
  ensureVectorIndex,
  findStoredKind,
  forgetVectors,
  installPgvector,
  saveVectors,
} from './vectors.repository.js';
import { Injectable, type OnModuleInit } from '@nestjs/common';

const BATCH = 16;
/** A text that the endpoint refuses is tried at half its length, down to this. */
const SHORTEST = 100;

export const REMEDY =
  'AGORA_EMBEDDINGS_URL needs pgvector 0.8 or later in the database. Install it on the server (the pgvector/pgvector ' +
  'image has it), have a superuser run CREATE EXTENSION vector or ALTER EXTENSION vector UPDATE there, or unset AGORA_EMBEDDINGS_URL.';

export const isTooOld = (version: string): boolean => /^0\.[0-7]\./.test(version);

class ModelChanged extends Error {}

/** Gives every message a vector, by following the event log. */
@Injectable()
export class Embedder implements OnModuleInit {
  private readonly settings?: EmbeddingsSettings;
  private failing = false;

  constructor(
    private readonly db: Database,
    private readonly events: EventLog,
    private readonly log: Log,
    { agora: { embeddings } }: Settings,
    jobs: Jobs,
    metrics: Metrics,
  ) {
    if (!embeddings) return;
    this.settings = embeddings;
    jobs.register({
      name: 'embed-messages',
      every: 2 * SECOND,
      run: (stopping) => this.catchUp(embeddings, stopping),
    });
    metrics.gauge({
      name: 'stoa_embeddings_backlog',
      help: 'Messages that have yet to get a vector.',
      read: async () => countAfter(db, await findCursor(db, cursorOf(embeddings.model))),
    });
  }

  async onModuleInit(): Promise<void> {
    if (!this.settings) return;
    const version = await installPgvector(this.db).catch((error: Error) => {
      throw isUnavailable(error) ? error : new SetupError(`${REMEDY} The database said: ${error.message}.`);
    });
    if (isTooOld(version)) throw new SetupError(`${REMEDY} It has ${version}.`);
    const stored = await findStoredKind(this.db);
    if (!stored) return;
    // Before serving, since the build that follows a restore would hold up redactions and searches.
    if (stored.model === this.settings.model) await ensureVectorIndex(this.db, stored.dimensions, this.log);
    else await this.db.transaction(forgetVectors, 'quiet');
  }

  /** An outage is not the job's failure, which would put off the next try for longer. The backlog shows it. */
  private async catchUp(settings: EmbeddingsSettings, stopping: AbortSignal): Promise<void> {
    try {
      const handle = (events: { seq: number }[]): Promise<void> =>
        this.store(
          settings,
          events.map(({ seq }) => seq),
          stopping,
        );
      await this.events.catchUp(
        { name: cursorOf(settings.model), types: ['message.created'], batch: BATCH, handle },
        stopping,
      );
      this.failing = false;
    } catch (err) {
      if (err instanceof ModelChanged) return this.db.transaction(forgetVectors, 'quiet');
      if (!(err instanceof EmbeddingFailure)) throw err;
      if (!this.failing && !stopping.aborted)
        this.log.warn({ err }, 'messages are waiting for their vectors');
      this.failing = true;
    }
  }

  private async store(settings: EmbeddingsSettings, seqs: number[], stopping: AbortSignal): Promise<void> {
    const messages = (await findIndexable(this.db, seqs)).filter(({ room }) => room !== MONITORING);
    if (messages.length === 0) return;
    const embeddings = await this.embedEach(settings, messages.map(passageOf), stopping);
    const vectors = messages.flatMap(({ seq, private: isPrivate }, at) => {
      const embedding = embeddings[at];
      return embedding ? [{ seq, private: isPrivate, embedding }] : [];
    });
    const dimensions = vectors[0]?.embedding.length;
    if (!dimensions) return;
    // Some servers answer with the model that they have loaded, whatever the name.
    const stored = await findStoredKind(this.db);
    if (stored && stored.dimensions !== dimensions) throw new ModelChanged();
    if (!stored) await ensureVectorIndex(this.db, dimensions, this.log);
    await saveVectors(this.db, settings.model, vectors);
  }

  /** One text that the endpoint will not take must not hold up the rest. It gets null. */
  private async embedEach(
    settings: EmbeddingsSettings,
    texts: string[],
    stopping: AbortSignal,
  ): Promise<(number[] | null)[]> {
    const ask = (input: string[]): Promise<number[][]> =>
      embed(settings, input, AbortSignal.any([stopping, AbortSignal.timeout(2 * MINUTE)]));
    try {
      return await ask(texts);
    } catch (error) {
      if (!(error instanceof EmbeddingFailure && error.refused)) throw error;
    }
    // If it refuses this as well, the fault is its own.
    await ask(['test']);
    const [only = ''] = texts;
    if (texts.length === 1 && only.length <= SHORTEST)
      return ask(texts).catch((error: EmbeddingFailure) => (error.refused ? [null] : Promise.reject(error)));
    const smaller = texts.length > 1 ? texts : [firstCharacters(only, [...only].length >> 1)];
    const vectors: (number[] | null)[] = [];
    for (const text of smaller) vectors.push(...(await this.embedEach(settings, [text], stopping)));
    return vectors;
  }
}
