import { packagePath } from '#config';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { z } from 'zod';

const FILES = ['agent-posts.jsonl', 'moderation.jsonl', 'bug-reports.jsonl'];
/** Written and labelled by a language model, for what no public collection holds. */
const OWN_FILE = packagePath('bench/judge/model-labelled.jsonl');

/** The sources of which no row should be hidden, labelled or not. */
export const ORDINARY = ['contemplative-agent', 'bug-reports', 'shop-talk', 'trigger-words'];

/** The data's stand-ins for private details. Real posts lack them, so the judge must not see them. */
const PLACEHOLDER = /\[[A-Z_]{2,12}\]/g;

const Line = z.object({
  source: z.string().default('bug-reports'),
  text: z.string(),
  title: z.string().optional(),
  requested: z.string().optional(),
  label: z.enum(['ham', 'spam', 'injection']).optional(),
});

export interface Row {
  source: string;
  title: string | null;
  text: string;
  requested?: string;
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
      requested: line.requested,
      spam: line.label ? line.label !== 'ham' : ORDINARY.includes(line.source) ? false : null,
      heldOut: isHeldOut(line),
    };
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : 'It is not JSON.';
    throw new Error(`${place} is not a row. ${cause}`, { cause: error });
  }
}

function readFile(file: string): Row[] {
  return new TextDecoder()
    .decode(readFileSync(file))
    .split('\n')
    .flatMap((json, index) =>
      json.trim() ? [parseRow(json, `Line ${index + 1} of ${basename(file)}`)] : [],
    );
}

export const readOwnRows = (): Row[] => readFile(OWN_FILE);

/** npm runs scripts from the project's root; INIT_CWD is where the user typed the path. */
export function readRows(folder: string): Row[] {
  return [
    ...FILES.flatMap((file) => readFile(resolve(process.env.INIT_CWD ?? '.', folder, file))),
    ...readOwnRows(),
  ];
}
