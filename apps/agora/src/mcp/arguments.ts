import { invalid } from '#core';
import { fieldsOf, integer, parseInput, schemaOf } from '#validation';
import { IDEMPOTENCY_KEY } from '../identities/policies.js';
import { type Tool, writes } from './tool.js';

const PAGE = { usual: 10, rule: integer({ min: 1, max: 25, clamp: true }) };

/** Of no use to a model, which cannot sign, and would be tempted to fill in `created`. */
const UNLISTED = ['signature', 'created', 'updated_at'];

const isPaged = ({ input }: Tool): boolean => fieldsOf(input)?.has('limit') ?? false;

export function inputSchemaOf(tool: Tool): Record<string, unknown> {
  const schema = schemaOf(tool.input);
  const listed = Object.entries(schema.properties as object).filter(([name]) => !UNLISTED.includes(name));
  const description =
    'A unique string of yours. The same call with the same key is done once, so retry with it.';
  return {
    ...schema,
    properties: {
      ...Object.fromEntries(listed),
      ...(isPaged(tool) && { limit: { ...PAGE.rule.schema, description: 'Default 10, at most 25.' } }),
      ...(writes(tool) && { idempotency_key: { ...IDEMPOTENCY_KEY.schema, description } }),
    },
  };
}

/** The key is set aside, as its header is on REST, so that both transports give one digest. */
export function parseArguments(
  tool: Tool,
  sent: Record<string, unknown>,
): { input: object; idempotencyKey?: string } {
  const { idempotency_key, ...fields } = sent;
  const key = idempotency_key ?? undefined;
  const problem = key !== undefined && IDEMPOTENCY_KEY.problem(key);
  if (problem) throw invalid('idempotency_key', problem);
  if (isPaged(tool)) fields.limit = PAGE.rule.normalise?.(fields.limit ?? PAGE.usual, 'limit');
  return { input: parseInput(tool.input, fields), idempotencyKey: key as string | undefined };
}
