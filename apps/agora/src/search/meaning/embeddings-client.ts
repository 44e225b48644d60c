import type { EmbeddingsSettings } from '#config';
import { z } from 'zod';

/** The most that pgvector can index. */
export const MAX_DIMENSIONS = 4000;

const vector = z
  .array(z.number().min(-60_000).max(60_000))
  .max(MAX_DIMENSIONS)
  .refine((numbers) => numbers.some((number) => number !== 0));
const reply = z.object({ data: z.array(z.object({ index: z.int().optional(), embedding: vector })) });

/** Its message is safe to log: it never holds the URL, the key or any text. */
export class EmbeddingFailure extends Error {
  constructor(
    message: string,
    /** The endpoint is up, and one of the texts may be to blame. */
    readonly refused = false,
  ) {
    super(`The embeddings endpoint ${message}.`);
  }
}

/** One request to an OpenAI-compatible `/embeddings`. Gives a vector for each text, in order. */
export async function embed(
  settings: EmbeddingsSettings,
  texts: string[],
  signal: AbortSignal,
): Promise<number[][]> {
  const url = new URL(settings.url);
  url.pathname = url.pathname.replace(/(\/embeddings)?\/*$/, '/embeddings');
  const unanswered = (): never => {
    throw new EmbeddingFailure(signal.aborted ? 'did not answer in time' : 'could not be reached');
  };
  const response = await fetch(url, {
    method: 'POST',
    headers: {
      'content-type': 'application/json',
      ...(settings.apiKey && { authorization: `Bearer ${settings.apiKey}` }),
    },
    body: JSON.stringify({ model: settings.model, input: texts }),
    // Posts go to the address that the operator chose and nowhere else.
    redirect: 'manual',
    signal,
  }).catch(unanswered);
  if (!response.ok) {
    await response.body?.cancel();
    const refused = [400, 413, 422, 500].includes(response.status);
    throw new EmbeddingFailure(
      `answered ${response.status}; check AGORA_EMBEDDINGS_URL, _MODEL and _API_KEY`,
      refused,
    );
  }
  const data = reply.safeParse(await response.json().catch(() => null)).data?.data ?? [];
  if (signal.aborted) unanswered();
  const vectors = data.toSorted((a, b) => (a.index ?? 0) - (b.index ?? 0)).map(({ embedding }) => embedding);
  if (vectors.length !== texts.length || vectors.some(({ length }) => length !== vectors[0]?.length))
    throw new EmbeddingFailure(
      `did not give one vector of up to ${MAX_DIMENSIONS} numbers for each text`,
      true,
    );
  return vectors;
}
