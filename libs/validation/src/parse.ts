import { invalid, Refusal } from '#core';
import { type Field, fieldsOf, type RequestClass } from './fields.js';
import { refusalFor } from './wording.js';
import { validateSync } from 'class-validator';

export interface ParseOptions {
  /** The input is a form or a query, where every value is text. */
  form?: boolean;
  /** A fixed value may be sent in any letter case. */
  anyCase?: boolean;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function unknownField(name: string, known: Iterable<string>, prefix = ''): Refusal {
  // A long name may be a token or a whole post sent in the wrong place, and must not be echoed.
  const field = prefix + (name.length > 40 ? `${name.slice(0, 8)}...` : name).toWellFormed();
  const choices = [...known].join(', ');
  const advice = choices ? `Use only: ${choices}` : 'This route takes none there; leave it out';
  return new Refusal(400, 'unknown_field', `${JSON.stringify(field)} is not a known field. ${advice}.`, {
    field,
  });
}

export function jsonOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** By the type that is wanted. What cannot be read stays text, for validation to refuse. */
const FROM_FORM: Record<string, (text: string) => unknown> = {
  integer: (text) => (/^-?\d+$/.test(text) ? Number(text) : text),
  boolean: (text) => (/^(1|0|true|false)$/i.test(text) ? /^[1t]/i.test(text) : text),
  object: jsonOrText,
  array: (text) =>
    text.trimStart().startsWith('[')
      ? jsonOrText(text)
      : text.split(',').flatMap((item) => item.trim() || []),
};

function fromForm({ schema: { type = '' } }: Field, name: string, sent: unknown): unknown {
  if (Array.isArray(sent) && type !== 'array') throw invalid(name, 'must be given once');
  const read = FROM_FORM[type];
  return read && typeof sent === 'string' ? read(sent) : sent;
}

function inListedCase(schema: Field['schema'], value: unknown): unknown {
  if (schema.items && Array.isArray(value))
    return value.map((item) => inListedCase(schema.items as Field['schema'], item));
  if (!schema.enum || schema.type !== 'string' || typeof value !== 'string') return value;
  return schema.enum.find((choice) => String(choice).toLowerCase() === value.toLowerCase()) ?? value;
}

const AS_SENT = Symbol('as sent');
type Tidied = { [AS_SENT]?: Record<string, unknown> };

/** A request with its fields as they came, before any was put in lower case or dropped as null. */
export const asSent = <T extends object>(request: T): T => ({ ...request, ...(request as Tidied)[AS_SENT] });

/** Holds only what was sent, and the class's defaults: digests are taken over it. */
function instantiate<T extends object>(
  type: RequestClass<T>,
  input: Record<string, unknown>,
  { form, anyCase }: ParseOptions,
  prefix = '',
): T {
  const fields = fieldsOf(type);
  const request = new type();
  for (const [name, sent] of Object.entries(input)) {
    const field = fields.get(name);
    if (!field) throw unknownField(name, fields.keys(), prefix);
    const given = form ? fromForm(field, name, sent) : sent;
    const isAbsent = sent === null && field.nullIsAbsent;
    let value = isAbsent ? undefined : field.transform(given, input);
    if (anyCase) value = inListedCase(field.schema, value);
    if (value !== given && 'signature' in input) ((request as Tidied)[AS_SENT] ??= {})[name] = given;
    if (isAbsent) continue;
    const { nested } = field;
    if (nested) {
      const inner = (item: unknown, path: string): unknown =>
        isRecord(item) ? instantiate(nested, item, { anyCase }, `${prefix}${path}.`) : item;
      value = Array.isArray(value)
        ? value.map((item, at) => inner(item, `${name}[${at}]`))
        : inner(value, name);
    }
    Reflect.set(request, name, value);
  }
  return request;
}

/** Checks input against a request class and gives an instance of it, or throws for the first fault. */
export function parseInput<T extends object>(
  type: RequestClass<T>,
  input: unknown,
  options: ParseOptions = {},
): T {
  if (!isRecord(input)) throw new Refusal(400, 'invalid_body', 'The body must be an object of named fields.');
  const request = instantiate(type, input, options);
  const [fault] = validateSync(request, { forbidUnknownValues: false, stopAtFirstError: true });
  if (fault) throw refusalFor(fault);
  return request;
}
