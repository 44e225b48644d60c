import { type Field, fieldsOf, type JsonSchema, type RequestClass } from '#validation';
import { actionsOf, inputOf, pathOf, targetsOf, type Tool } from './tool.js';
import { RequestMethod } from '@nestjs/common';
import { METHOD_METADATA } from '@nestjs/common/constants.js';
import { z } from 'zod';

/** Of no use to a model, which cannot sign, and would be tempted to fill in `created`. */
const UNLISTED = { signature: false, created: false, updated_at: false };

/** A model passes these on as it got them, so their format is of no interest. */
const HANDED_BACK = /^(id|ids|cursor|parent|depends_on|files)$|_id$/;

/** A maximum that no model would reach is not worth its bytes. */
const UNBOUNDED = 1_000_000;

export const PAGE = { usual: 10, most: 25 };

export function reads(tool: Tool): boolean {
  return targetsOf(tool).every(({ controller, name }) => {
    const handler = Reflect.get(controller.prototype as object, name) as object;
    return Reflect.getMetadata(METHOD_METADATA, handler) === RequestMethod.GET;
  });
}

/** In words, since some clients drop `pattern` and `maxLength` before the model sees a schema. */
function formatOf({ checks, schema }: Field): string | undefined {
  const { maxLength, example } = schema.items ?? schema;
  const message = checks.find(({ name }) => name === 'matches')?.message;
  if (typeof message === 'string') return message.replace('must be ', '');
  if (typeof example === 'string') return `Like ${example}`;
  return typeof maxLength === 'number' ? `Max ${maxLength} chars` : undefined;
}

function propertyOf(name: string, field: Field): JsonSchema {
  const { type, items, enum: choices, minimum, maximum, maxItems } = field.schema;
  const inner = field.nested && objectOf(field.nested);
  const format = HANDED_BACK.test(name) ? undefined : formatOf(field);
  return {
    type,
    enum: choices,
    ...(Number(maximum) < UNBOUNDED && { minimum, maximum }),
    maxItems,
    ...(items ? { items: inner ?? { type: items.type, enum: items.enum } } : inner),
    description:
      [name !== 'cursor' && field.schema.description, format].filter(Boolean).join(' ') || undefined,
  };
}

function objectOf(type: RequestClass): JsonSchema {
  const fields = [...fieldsOf(type)];
  return {
    type: 'object',
    properties: Object.fromEntries(fields.map(([name, field]) => [name, propertyOf(name, field)])),
    required: fields.filter(([, field]) => field.required).map(([name]) => name),
  };
}

/** Every argument that a tool takes: those of its operations, and those that REST has in a path or header. */
export function argumentsOf(tool: Tool): Required<Pick<JsonSchema, 'properties' | 'required'>> {
  const actions = actionsOf(tool);
  const inputs = targetsOf(tool).map((target) => {
    const { properties, required = [] } = objectOf(inputOf(target));
    return { properties, required: [...pathOf(tool, target), ...required] };
  });
  const properties: Record<string, JsonSchema> = {
    ...(tool.path && { [tool.path]: { type: 'string' } }),
    ...(tool.subpath && { [tool.subpath]: { type: 'string' } }),
    ...(actions && { action: { type: 'string', enum: Object.keys(actions) } }),
  };
  for (const input of inputs)
    for (const [name, schema] of Object.entries(input.properties ?? {}))
      if (!tool.without?.includes(name)) properties[name] ??= schema;
  if (tool.own) Object.assign(properties, objectOf(tool.own).properties);
  if (properties.limit) properties.limit = { type: 'integer', description: `Max ${PAGE.most}` };
  if (reads(tool)) properties.offset = { type: 'integer' };
  else properties.idempotency_key = { type: 'string' };

  const always = Object.keys(properties).filter((name) =>
    inputs.every(({ required }) => required.includes(name)),
  );
  return {
    properties,
    required: [...always, ...(actions && !tool.defaultAction ? ['action'] : []), ...(tool.needs ?? [])],
  };
}

export function inputSchemaOf(tool: Tool): JsonSchema {
  const { properties, required } = argumentsOf(tool);
  const changes: Record<string, object | boolean> = { ...UNLISTED, offset: false, ...tool.listed };
  const listed = Object.entries(properties).flatMap(([name, schema]) =>
    changes[name] === false ? [] : [[name, { ...schema, ...(changes[name] as object) }] as const],
  );
  return { type: 'object', properties: Object.fromEntries(listed), ...(required.length > 0 && { required }) };
}

/** Only which fields every result has. Whole schemas would more than double what a model reads before its first call. */
export function outputSchemaOf({ output }: Tool): JsonSchema {
  return { type: 'object', required: z.toJSONSchema(output, { io: 'input' }).required };
}
