import { invalid, Refusal } from '#core';
import { fieldsOf, type Rule } from './field.js';
import { validateSync } from 'class-validator';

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

/** Checks input against a request class and gives an instance of it, or throws for the first fault. */
export function parseInput<T extends object>(
  type: new () => T,
  input: unknown,
  { form = false, prefix = '' } = {},
): T {
  if (!isRecord(input)) throw new Refusal(400, 'invalid_body', 'The body must be an object of named fields.');
  const fields = fieldsOf(type) ?? new Map<string, never>();
  const parsed = new type();

  for (const [name, sent] of Object.entries(input)) {
    const field = fields.get(name);
    if (!field) throw unknownField(name, fields.keys(), prefix);
    if (sent === null && !field.required && !field.refuseNull) continue;
    const { rule } = field;
    if (form && Array.isArray(sent) && rule.schema.type !== 'array')
      throw invalid(name, 'must be given once');
    const value = form && rule.fromForm ? rule.fromForm(sent as string | string[]) : sent;
    Reflect.set(parsed, name, rule.normalise ? rule.normalise(value, prefix + name) : value);
  }

  const [fault] = validateSync(parsed, { forbidUnknownValues: false });
  if (fault) throw invalid(prefix + fault.property, Object.values(fault.constraints ?? {}).join());
  return parsed;
}

/** The JSON Schema of a request class. */
export function schemaOf(type: object): Record<string, unknown> {
  const fields = [...(fieldsOf(type) ?? [])];
  const required = fields.filter(([, field]) => field.required).map(([name]) => name);
  return {
    type: 'object',
    properties: Object.fromEntries(
      fields.map(([name, { rule, description }]) => [
        name,
        { ...rule.schema, ...(description && { description }) },
      ]),
    ),
    ...(required.length > 0 && { required }),
    additionalProperties: false,
  };
}

export function jsonOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** An object with a request class of its own. A form gives it as JSON text. */
export function nested(type: new () => object): Rule {
  return {
    schema: schemaOf(type),
    problem: (value) => (value instanceof type ? null : 'must be an object (in a form, valid JSON text)'),
    fromForm: (value) => jsonOrText(value as string),
    normalise: (value, path) => (isRecord(value) ? parseInput(type, value, { prefix: `${path}.` }) : value),
  };
}
