import { fieldsOf, parseInput, schemaOf } from '#validation';
import { checkIdempotencyKey, IDEMPOTENCY_KEY } from '../identities/policies.js';
import { type Tool, writes } from './tool.js';

const PAGE = { usual: 10, most: 25 };

/** Of no use to a model, which cannot sign, and would be tempted to fill in `created`. */
const UNLISTED = ['signature', 'created', 'updated_at'];

const isPaged = ({ input }: Tool): boolean => fieldsOf(input).has('limit');

export function inputSchemaOf(tool: Tool): Record<string, unknown> {
  const schema = schemaOf(tool.input);
  const listed = Object.entries(schema.properties as object).filter(([name]) => !UNLISTED.includes(name));
  const description =
    'A unique string of yours. The same call with the same key is done once, so retry with it.';
  return {
    ...schema,
    properties: {
      ...Object.fromEntries(listed),
      ...(isPaged(tool) && {
        limit: { type: 'integer', minimum: 1, description: 'Default 10, at most 25.' },
      }),
      ...(writes(tool) && {
        idempotency_key: { type: 'string', pattern: IDEMPOTENCY_KEY.source, description },
      }),
    },
  };
}

/** The key is set aside, as its header is on REST, so that both transports give one digest. */
export function parseArguments(
  tool: Tool,
  sent: Record<string, unknown>,
): { input: object; idempotencyKey?: string } {
  const { idempotency_key, ...fields } = sent;
  const idempotencyKey = checkIdempotencyKey(idempotency_key ?? undefined, 'idempotency_key');
  if (isPaged(tool))
    fields.limit = Number.isInteger(fields.limit)
      ? Math.min(fields.limit as number, PAGE.most)
      : (fields.limit ?? PAGE.usual);
  return { input: parseInput(tool.input, fields, { anyCase: true }), idempotencyKey };
}
