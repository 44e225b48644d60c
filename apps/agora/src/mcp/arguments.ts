import { invalid } from '#core';
import {
  type Field,
  fieldsOf,
  isRecord,
  jsonOrText,
  parseInput,
  type RequestClass,
  unknownField,
} from '#validation';
import { argumentsOf, inputSchemaOf, PAGE } from './listing.js';
import type { Arguments, Target } from '../operations/target.js';
import { actionsOf, inputOf, pathOf, type Tool } from './tool.js';

/** n8n adds the first five to every call, and Gemini CLI the last. */
const ADDED_BY_CLIENTS = ['toolCallId', 'tool', 'sessionId', 'chatInput', 'action', 'wait_for_previous'];
/** The `action` that n8n adds, which chooses nothing. */
const CHAT_ACTION = 'sendMessage';

const IS_OF_TYPE: Record<string, (value: unknown) => boolean> = {
  array: Array.isArray,
  boolean: (value) => typeof value === 'boolean',
  integer: Number.isInteger,
  object: isRecord,
};

export function isEmpty(value: unknown): boolean {
  return value === '' || value === null || (typeof value === 'object' && Object.values(value).every(isEmpty));
}

function asType(type: string | undefined, sent: unknown): unknown {
  const fits = IS_OF_TYPE[type ?? ''];
  if (!fits || typeof sent !== 'string') return sent;
  const value = jsonOrText(sent);
  return fits(value) ? value : sent;
}

/** Whether REST takes this empty value too, so that both give one digest. */
function isMeant(value: unknown, { schema }: Field): boolean {
  if (value === null) return schema.nullable === true;
  if (Array.isArray(value)) return value.length === 0 && schema.minItems === 0;
  return value === '' && schema.maxLength !== undefined && schema.minLength === undefined;
}

/** Models send JSON inside strings, and fill in optional arguments with empty values. */
function tidied(type: RequestClass, sent: Arguments): Arguments {
  const entries = Object.entries(sent).flatMap(([name, given]): [string, unknown][] => {
    const field = fieldsOf(type).get(name);
    if (!field) return [[name, given]];
    const value = asType(field.schema.type, given);
    if (!field.required && isEmpty(value) && !isMeant(value, field)) return [];
    const inner = (item: unknown): unknown =>
      field.nested && isRecord(item) ? tidied(field.nested, item) : item;
    return [[name, Array.isArray(value) ? value.map(inner) : inner(value)]];
  });
  return Object.fromEntries(entries);
}

const picked = (type: RequestClass, sent: Arguments): Arguments =>
  Object.fromEntries(Object.entries(sent).filter(([name]) => fieldsOf(type).has(name)));

/** Undefined when `action` names none of the tool's. */
export function targetFor(tool: Tool, { action }: Arguments): Target | undefined {
  const actions = actionsOf(tool);
  if (!actions) return tool.does as Target;
  const asked = (action !== CHAT_ACTION && action) || tool.defaultAction;
  return Object.entries(actions).find(
    ([name]) => typeof asked === 'string' && name === asked.toLowerCase(),
  )?.[1];
}

export interface Sorted {
  target: Target;
  /** The operation's path parameters, by the names of their arguments. */
  path: Arguments;
  /** The operation's fields, not yet validated. */
  input: Arguments;
  offset: number;
}

/** Sorts a call's arguments into what REST would have got, so that both transports give one digest. */
export function sortArguments(tool: Tool, sent: Arguments): Sorted {
  const known = Object.keys(argumentsOf(tool).properties);
  const stranger = Object.keys(sent).find(
    (name) => !known.includes(name) && !ADDED_BY_CLIENTS.includes(name),
  );
  if (stranger !== undefined) throw unknownField(stranger, Object.keys(inputSchemaOf(tool).properties ?? {}));
  const actions = Object.entries(actionsOf(tool) ?? {});
  const target = targetFor(tool, sent);
  if (!target) throw invalid('action', `must be one of ${actions.map(([name]) => name).join(', ')}`);
  const path = pathOf(tool, target);
  for (const name of [...(tool.needs ?? []), ...path])
    if (isEmpty(sent[name] ?? null)) throw invalid(name, 'is required');

  const fields = fieldsOf(inputOf(target));
  for (const [name, value] of Object.entries(sent)) {
    const owners = actions
      .filter(([, other]) => fieldsOf(inputOf(other)).has(name) || pathOf(tool, other).includes(name))
      .map(([action]) => action);
    if (owners.length > 0 && !fields.has(name) && !path.includes(name) && !isEmpty(value) && value !== false)
      throw invalid(
        name,
        `is for ${owners.join(' or ')}; leave it out to ${String(sent.action || tool.defaultAction)}`,
      );
  }
  const input = tidied(inputOf(target), picked(inputOf(target), sent));
  const own = tool.own && parseInput(tool.own, tidied(tool.own, picked(tool.own, sent)), { anyCase: true });
  if (fields.has('limit'))
    input.limit = Number.isInteger(input.limit)
      ? Math.min(input.limit as number, PAGE.most)
      : (input.limit ?? PAGE.usual);

  const offset = asType('integer', sent.offset || 0);
  if (!Number.isSafeInteger(offset) || (offset as number) < 0)
    throw invalid('offset', 'must be a whole number of 0 or more');
  return {
    target,
    path: Object.fromEntries(path.map((name) => [name, sent[name]])),
    input: tool.prepare?.(input, own as never) ?? input,
    offset: offset as number,
  };
}
