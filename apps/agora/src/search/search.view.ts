import { shape } from '#http';
import { parseQuestion, searchLexemes, snippetOf, STOP_LEXEMES } from '#text';
import { z } from 'zod';
import { TOPIC_KINDS } from '../messages/message.entity.js';
import { messageShape, messageView } from '../messages/message.view.js';
import { topicShape } from '../topics/topic.view.js';
import type { RankedPage } from './ranking/ranked-pages.js';
import type { HitRow } from './search.repository.js';

export const hitShape = shape('SearchHit', {
  ...messageShape.shape,
  title: z.string(),
  statement: z.string().optional().describe('Of a fact, whose title may be only its start.'),
  kind: z.enum(TOPIC_KINDS),
  snippet: z.string().describe('At most 300 characters around the best match.'),
  status: z.string().optional().describe('Of the fact that it is in.'),
  current: z.boolean().optional().describe('Whether that fact is neither superseded, retracted nor expired.'),
});
export type Hit = z.infer<typeof hitShape>;

export type Results<Item> = RankedPage<Item> & { related?: Item[] };

const degraded = z
  .literal(true)
  .optional()
  .describe('Ranked by words alone, since the embeddings endpoint failed.');

export const similarShape = shape('SimilarTopics', {
  items: z.array(topicShape),
  next_cursor: z.string().nullable(),
  degraded,
});

export const resultsOf = (name: string, item: z.ZodType): z.ZodType =>
  shape(name, {
    items: z.array(item),
    next_cursor: z.string().nullable(),
    related: z
      .array(item)
      .optional()
      .describe('When match=all finds nothing: up to five hits of match=best.'),
    degraded,
  });

export type Weights = ReadonlyMap<string, number>;

/** What a snippet looks for, where no ranking says more. */
export function weightsOf(q: string, match: 'all' | 'best'): Weights {
  const lexemes = match === 'all' ? searchLexemes(q) : parseQuestion(q).terms.map(({ lexeme }) => lexeme);
  return new Map(lexemes.map((lexeme) => [lexeme, STOP_LEXEMES.has(lexeme) ? 0.1 : 1]));
}

export function hitView(row: HitRow, weights: Weights): Hit {
  const { text, annex, title, kind } = row;
  const fields = row.is_first ? [text, annex, title] : [text];
  return Object.assign(messageView(row), {
    title,
    statement: row.statement ?? undefined,
    kind,
    snippet: snippetOf(fields, weights),
  });
}
