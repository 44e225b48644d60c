import { countCharacters, isBlank, parseInstant, unstorable } from '#text';
import type { JsonSchema } from './fields.js';
import { Transform } from 'class-transformer';
import { ValidateBy, ValidateIf, type ValidationOptions } from 'class-validator';

/**
 * Makes a validator of our own. `problem` ends the sentence "FIELD ...", or is null for a good value, and never
 * quotes the value. `schema` says the same to OpenAPI.
 */
export function Satisfies(
  name: string,
  schema: JsonSchema,
  problem: (value: unknown) => string | null,
  options?: ValidationOptions,
): PropertyDecorator {
  const validator = {
    validate: (value: unknown) => problem(value) === null,
    defaultMessage: (failed?: { value: unknown }) => problem(failed?.value) ?? '',
  };
  return ValidateBy({ name, validator }, { ...options, context: { schema } });
}

export interface TextOptions extends ValidationOptions {
  /** Characters are code points. */
  unit?: 'characters' | 'bytes';
  allowBlank?: boolean;
  /** A further check of text that is otherwise good. */
  also?: (text: string) => string | null;
}

/** For text that reaches no request class, such as a path parameter. */
export function textProblem(value: unknown, max: number, options: TextOptions = {}): string | null {
  if (typeof value !== 'string') return 'must be a string';
  const { unit = 'characters', allowBlank, also } = options;
  const size = unit === 'bytes' ? Buffer.byteLength(value) : countCharacters(value);
  if (size > max) return `must be at most ${max} ${unit}, and has ${size}`;
  if (unstorable(value)) return 'must not hold NUL or a lone surrogate';
  if (!allowBlank && isBlank(value)) return 'must not be blank';
  return also?.(value) ?? null;
}

/** Text that can be stored as it is. */
export function IsText(max: number, options: TextOptions = {}): PropertyDecorator {
  const schema = { type: 'string', maxLength: max, ...(!options.allowBlank && { minLength: 1 }) };
  return Satisfies('isText', schema, (value) => textProblem(value, max, options), options);
}

/** An ISO 8601 time, kept as sent, since signatures cover its spelling. */
export function IsInstant({ bareDate = false } = {}): PropertyDecorator {
  const example = '2030-01-31T12:00:00Z';
  return Satisfies('isInstant', { type: 'string', example }, (value) =>
    typeof value === 'string' && parseInstant(value, { bareDate }) !== null
      ? null
      : `must be a real ISO 8601 time with a zone, such as ${bareDate ? '2030-01-31 or ' : ''}${example}`,
  );
}

/** Check the entries with another decorator and `{ each: true }`. */
export function IsList(max: number, { min = 0 } = {}): PropertyDecorator {
  return Satisfies('isList', { type: 'array', minItems: min, maxItems: max }, (value) => {
    if (!Array.isArray(value)) return 'must be a list';
    return value.length < min || value.length > max ? `must have ${min} to ${max} entries` : null;
  });
}

/** Must be present, and may be null. */
export const Nullable = (): PropertyDecorator => ValidateIf((_request, value) => value !== null);

/** As `@IsOptional()`, but null is refused: for a field whose absence changes what the request does. */
export const Omittable = (): PropertyDecorator => ValidateIf((_request, value) => value !== undefined);

/** Lowers a larger number instead of refusing it. */
export const CappedAt = (max: number): PropertyDecorator =>
  Transform(({ value }) => (Number.isInteger(value) ? Math.min(value as number, max) : (value as unknown)));

const onText = (change: (text: string) => string) => (): PropertyDecorator =>
  Transform(({ value }) => (typeof value === 'string' ? change(value) : (value as unknown)));

export const LowerCased = onText((text) => text.toLowerCase());

/** For keys and signatures, which a file or a shell hands over with a line end. */
export const Trimmed = onText((text) => text.trim());
