import { Refusal } from '#core';
import { type BodyParser, decodeUtf8, MAX_NESTING, parseJson } from '#http';
import { unstorable } from '#text';
import { visit } from 'jsonc-parser';

function refuse(code: string, offset: number, problem: string): never {
  throw new Refusal(400, code, `At position ${offset}, the body ${problem}.`);
}

function checkText(text: string, offset: number): void {
  const fault = unstorable(text);
  if (fault) refuse('invalid_character', offset, `contains ${fault}. Remove it`);
}

/** Refuses what `JSON.parse` would hide, and what two implementations could read differently. */
function checkTokens(source: string): void {
  // One entry for each open object or array: the keys seen in it.
  const open: Set<string>[] = [];
  const enter = (offset: number): void => {
    if (open.push(new Set()) <= MAX_NESTING) return;
    refuse('too_deep', offset, `nests deeper than ${MAX_NESTING} levels. Flatten it`);
  };
  const leave = (): void => void open.pop();

  visit(
    source,
    {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: leave,
      onArrayEnd: leave,
      onObjectProperty(key, offset) {
        checkText(key, offset);
        const keys = open.at(-1) as Set<string>;
        if (keys.has(key)) refuse('duplicate_key', offset, 'repeats a key. Give each key once');
        keys.add(key);
      },
      onLiteralValue(value: unknown, offset, length) {
        if (typeof value === 'string') checkText(value, offset);
        if (typeof value !== 'number') return;
        if (Number.isSafeInteger(value) && /^-?\d+$/.test(source.slice(offset, offset + length))) return;
        refuse(
          'invalid_number',
          offset,
          'has a number that is not a plain integer. Use no fraction or exponent, and at most 2^53-1',
        );
      },
      onError: (_error, offset) =>
        refuse('malformed_body', offset, 'is not valid JSON. Check its quotes and commas'),
    },
    { disallowComments: true },
  );
}

export const parseStrictJson: BodyParser = (bytes, request) => {
  checkTokens(decodeUtf8(bytes));
  return parseJson(bytes, request);
};
