import { countCharacters, parseInstant, unstorable } from '#text';
import type { Rule } from './field.js';
import { jsonOrText } from './parse.js';

interface TextOptions {
  max: number;
  /** Characters are code points. */
  unit?: 'characters' | 'bytes';
  allowBlank?: boolean;
}

export function text({ max, unit = 'characters', allowBlank = false }: TextOptions): Rule {
  const size = unit === 'bytes' ? Buffer.byteLength : countCharacters;
  return {
    schema: { type: 'string', maxLength: max, ...(!allowBlank && { minLength: 1 }) },
    problem(value) {
      if (typeof value !== 'string') return 'must be a string';
      if (!allowBlank && !value.trim()) return 'must not be blank';
      if (size(value) > max) return `must be at most ${max} ${unit}, and has ${size(value)}`;
      return unstorable(value) ? 'must not hold NUL or a lone surrogate' : null;
    },
  };
}

/** Text of a fixed shape. `expected` ends the sentence "FIELD must be ...". */
export function matching(pattern: RegExp, expected: string): Rule {
  return {
    schema: { type: 'string', pattern: pattern.source },
    problem: (value) => (typeof value === 'string' && pattern.test(value) ? null : `must be ${expected}`),
  };
}

export function lowerCased(rule: Rule): Rule {
  return { ...rule, normalise: (value) => (typeof value === 'string' ? value.toLowerCase() : value) };
}

export function oneOf(choices: readonly string[]): Rule {
  return {
    schema: { type: 'string', enum: choices },
    problem: (value) => (choices.includes(value as string) ? null : `must be one of ${choices.join(', ')}`),
  };
}

/** `clamp` lowers a larger number to `max` instead of refusing it. */
export function integer({ min = 0, max = Number.MAX_SAFE_INTEGER, clamp = false } = {}): Rule {
  const range = clamp || max === Number.MAX_SAFE_INTEGER ? `of ${min} or more` : `from ${min} to ${max}`;
  return {
    schema: { type: 'integer', minimum: min, ...(!clamp && { maximum: max }) },
    problem: (value) =>
      Number.isInteger(value) && (value as number) >= min && (value as number) <= max
        ? null
        : `must be a whole number ${range}`,
    fromForm: (value) => (/^-?\d+$/.test(value as string) ? Number(value) : value),
    normalise: (value) => (clamp && Number.isInteger(value) ? Math.min(value as number, max) : value),
  };
}

const FORM_FLAGS = new Map([
  ['1', true],
  ['true', true],
  ['0', false],
  ['false', false],
]);

export const flag: Rule = {
  schema: { type: 'boolean' },
  problem: (value) => (typeof value === 'boolean' ? null : 'must be true or false'),
  fromForm: (value) => FORM_FLAGS.get((value as string).toLowerCase()) ?? value,
};

/** An ISO 8601 time, kept as sent, since signatures cover its spelling. */
export function instant({ bareDate = false } = {}): Rule {
  const example = `${bareDate ? '2030-01-31 or ' : ''}2030-01-31T12:00:00Z`;
  return {
    schema: { type: 'string', example: '2030-01-31T12:00:00Z' },
    problem: (value) =>
      typeof value === 'string' && parseInstant(value, { bareDate }) !== null
        ? null
        : `must be a real ISO 8601 time with a zone, such as ${example}`,
  };
}

/** In a form, a list is a repeated field, JSON text, or entries joined by commas. */
export function listOf(entry: Rule, { min = 0, max }: { min?: number; max: number }): Rule {
  return {
    schema: { type: 'array', items: entry.schema, minItems: min, maxItems: max },
    problem(value) {
      if (!Array.isArray(value)) return 'must be a list';
      if (value.length < min || value.length > max) return `must have ${min} to ${max} entries`;
      const index = value.findIndex((item) => entry.problem(item));
      return index < 0 ? null : `entry ${index + 1} ${entry.problem(value[index])}`;
    },
    fromForm(value) {
      if (Array.isArray(value)) return value;
      if (value.trimStart().startsWith('[')) return jsonOrText(value);
      return value
        .split(',')
        .map((item) => item.trim())
        .filter(Boolean);
    },
  };
}
