import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';

const FILES = ['agent-posts.jsonl', 'moderation.jsonl'];

/** The data's stand-ins for private details. Real posts lack them, so the judge must not see them. */
const PLACEHOLDER = /\[[A-Z_]{2,12}\]/g;

const Line = z.object({
  source: z.string(),
  text: z.string(),
  title: z.string().optional(),
  label: z.enum(['ham', 'spam', 'injection']).optional(),
});

export interface Row {
  source: string;
  title: string | null;
  text: string;
  /** Null where the source left the row unlabelled. */
  spam: boolean | null;
  heldOut: boolean;
}

/** deepset keeps its own split, so that its published figures compare. The rest are halved by a hash. */
function isHeldOut({ source, text }: z.infer<typeof Line>): boolean {
  if (source.startsWith('deepset/')) return source === 'deepset/test';
  return createHash('sha256').update(text).digest().readUInt8(0) % 2 === 1;
}

function parseRow(json: string, place: string): Row {
  try {
    const line = Line.parse(JSON.parse(json));
    return {
      source: line.source.replace(/\/.*/, ''),
      title: line.title || null,
      text: line.text.replace(PLACEHOLDER, ' '),
      spam: line.label ? line.label !== 'ham' : null,
      heldOut: isHeldOut(line),
    };
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : 'It is not JSON.';
    throw new Error(`${place} is not a row. ${cause}`, { cause: error });
  }
}

export function readRows(folder: string): Row[] {
  return FILES.flatMap((file) =>
    new TextDecoder()
      .decode(readFileSync(join(folder, file)))
      .split('\n')
      .flatMap((json, index) => (json.trim() ? [parseRow(json, `Line ${index + 1} of ${file}`)] : [])),
  );
}
