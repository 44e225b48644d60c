import type { Settings } from '#config';
import { SECOND } from '#core';
import { embed } from '../../../../agora/src/search/meaning/embeddings-client.js';
import { type Finding, ok } from './finding.js';

export async function* checkEmbeddings({ agora: { embeddings } }: Settings): AsyncGenerator<Finding> {
  if (!embeddings) return;
  const [vector = []] = await embed(embeddings, ['test'], AbortSignal.timeout(30 * SECOND));
  yield ok(`The embeddings endpoint gives vectors of ${vector.length} numbers.`);
}
