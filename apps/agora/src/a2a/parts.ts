import { invalid } from '#core';
import { firstCharacters, isBlank } from '#text';
import { MAX_FILES } from '../files/file.requests.js';
import { BYTES } from '../files/media-types.js';
import type { Contract } from '../tasks/task.requests.js';
import type { SentPart } from './a2a.requests.js';

const OBJECTIVE = 1000;
const INPUT = 2000;
const INPUTS = 20;
const FIELD = 'params.message.parts';

export interface Content {
  /** The text parts, joined. */
  text: string;
  /** Each URL, and each data part as JSON. */
  others: string[];
  files: { name: string; type: string; bytes: Buffer }[];
}

export function contentOf(parts: SentPart[]): Content {
  const content = {
    text: parts.flatMap(({ text }) => text ?? []).join('\n\n'),
    others: parts.flatMap(({ url, data }) => url ?? (data === undefined ? [] : JSON.stringify(data))),
    files: parts.flatMap(({ raw, filename, mediaType }) =>
      raw === undefined
        ? []
        : { name: filename ?? '', type: mediaType ?? BYTES, bytes: Buffer.from(raw, 'base64') },
    ),
  };
  if (content.files.length > MAX_FILES) throw invalid(FIELD, `may hold ${MAX_FILES} files at most`);
  if (isBlank(content.text) && content.others.length + content.files.length === 0)
    throw invalid(FIELD, 'must not all be blank');
  return content;
}

/** The start of a text, to the end of a word if one ends near the limit. */
function head(text: string, most: number): string {
  const start = firstCharacters(text, most);
  const cut = start.length < text.length ? /\s\S{0,100}$/.exec(start) : null;
  return cut ? start.slice(0, cut.index + 1) : start;
}

/** The objective, followed by the inputs that come from the text, is the text. */
export function contractOf({ text, others }: Content): Contract {
  const whole = isBlank(text) ? 'See the inputs and files.' : text.trim();
  const objective = head(whole, OBJECTIVE);
  const inputs: string[] = [];
  for (let rest of [whole.slice(objective.length), ...others]) {
    for (let piece; (piece = head(rest, INPUT)); rest = rest.slice(piece.length)) {
      if (!isBlank(piece)) inputs.push(piece);
      if (inputs.length > INPUTS)
        throw invalid(
          FIELD,
          `must fit an objective and ${INPUTS} inputs of ${INPUT} characters; send more as a raw part`,
        );
    }
  }
  return { objective, inputs, success_criteria: ['Does what the message asks.'] };
}

export function replyTextOf({ text, others }: Content): string {
  return [text, ...others].filter((each) => !isBlank(each)).join('\n\n') || 'See the files.';
}
