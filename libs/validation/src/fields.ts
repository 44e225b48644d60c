import type { MetadataStorage as Transformers } from 'class-transformer/types/MetadataStorage.js';
import { TransformationType } from 'class-transformer';
import { getMetadataStorage, IS_OPTIONAL, type MetadataStorage, ValidationTypes } from 'class-validator';
import { createRequire } from 'node:module';

export type RequestClass<T extends object = object> = new () => T;
export type Check = ReturnType<MetadataStorage['getTargetValidationMetadatas']>[number];

export interface JsonSchema {
  [keyword: string]: unknown;
  type?: string;
  enum?: readonly unknown[];
  description?: string;
  items?: JsonSchema;
  properties?: Record<string, JsonSchema>;
  required?: string[];
}

/** What the decorators of one property say. */
export interface Field {
  checks: Check[];
  /** Of a nested object, only that it is one. */
  schema: JsonSchema;
  required: boolean;
  nullIsAbsent: boolean;
  nested?: RequestClass;
  transform(value: unknown, sent: object): unknown;
}

// `plainToInstance` drops a key named `constructor` and crashes on some values of it, so only the metadata is used.
const { defaultMetadataStorage: transformers } = createRequire(import.meta.url)(
  'class-transformer/cjs/storage.js',
) as { defaultMetadataStorage: Transformers };

// On each validation, class-validator would look through every class's rules for the inherited ones.
const storage = getMetadataStorage();
const findChecks = storage.getTargetValidationMetadatas.bind(storage);
const checksByClass = new WeakMap<object, Check[]>();
storage.getTargetValidationMetadatas = (type, schema, always, strict, groups) => {
  if (schema || always || strict || groups) return findChecks(type, schema, always, strict, groups);
  if (!checksByClass.has(type)) checksByClass.set(type, findChecks(type, '', false, false));
  return checksByClass.get(type) as Check[];
};

const DESCRIPTION = 'stoa:description';

/** Describes a field in OpenAPI and to MCP clients. */
export const Doc = (description: string): PropertyDecorator => Reflect.metadata(DESCRIPTION, description);

/** The schema of each of class-validator's own decorators. Any other is enforced, and not described. */
const STANDARD: Record<string, (constraint: never) => JsonSchema> = {
  equals: (value: unknown) => ({ type: typeof value, enum: [value] }),
  isBoolean: () => ({ type: 'boolean' }),
  isIn: (choices: string[]) => ({ type: 'string', enum: choices }),
  isInt: () => ({ type: 'integer' }),
  isObject: () => ({ type: 'object' }),
  isString: () => ({ type: 'string' }),
  matches: ({ source }: RegExp) => ({ type: 'string', pattern: source }),
  max: (maximum: number) => ({ maximum }),
  min: (minimum: number) => ({ minimum }),
};

function schemaFor(checks: Check[]): JsonSchema {
  const parts = checks.map(
    ({ name = '', constraints, context }) =>
      (context as { schema?: JsonSchema } | undefined)?.schema ?? STANDARD[name]?.(constraints?.[0] as never),
  );
  return Object.assign({}, ...parts) as JsonSchema;
}

function describeField(type: RequestClass, key: string, all: Check[]): Field {
  const checks = all.filter((check) => check.type === ValidationTypes.CUSTOM_VALIDATION);
  const skips = (value: unknown): boolean =>
    all
      .filter((check) => check.type === ValidationTypes.CONDITIONAL_VALIDATION)
      .some(({ constraints: [applies] }) => !applies({ [key]: value }, value));
  const nullIsAbsent = all.some(({ name }) => name === IS_OPTIONAL);
  const ofEntries = checks.filter(({ each }) => each);
  const description = Reflect.getMetadata(DESCRIPTION, type.prototype as object, key) as string | undefined;
  const direction = TransformationType.PLAIN_TO_CLASS;
  const transforms = transformers.findTransformMetadatas(type, key, direction);
  return {
    checks,
    schema: {
      ...schemaFor(checks.filter(({ each }) => !each)),
      ...(ofEntries.length > 0 && { items: schemaFor(ofEntries) }),
      ...(!nullIsAbsent && skips(null) && { nullable: true }),
      ...(description && { description }),
    },
    required: !skips(undefined),
    nullIsAbsent,
    nested: transformers.findTypeMetadata(type, key)?.typeFunction() as RequestClass | undefined,
    transform: (sent, obj) =>
      transforms.reduce(
        (value, { transformFn }): unknown => transformFn({ value, key, obj, type: direction, options: {} }),
        sent,
      ),
  };
}

const described = new WeakMap<object, Map<string, Field>>();

/** A request class's fields, inherited ones first. Any other class has none. */
export function fieldsOf(type: RequestClass): ReadonlyMap<string, Field> {
  let fields = described.get(type);
  if (fields) return fields;
  const parent = Object.getPrototypeOf(type) as RequestClass;
  fields = new Map(parent.prototype ? fieldsOf(parent) : []);
  const byName = storage.groupByPropertyName(storage.getTargetValidationMetadatas(type, '', false, false));
  for (const [name, checks] of Object.entries(byName)) fields.set(name, describeField(type, name, checks));
  described.set(type, fields);
  return fields;
}

/** The JSON Schema of a request class. `nest` gives that of a class within it, by default in place. */
export function schemaOf(type: RequestClass, nest?: (inner: RequestClass) => JsonSchema): JsonSchema {
  const fields = [...fieldsOf(type)];
  const required = fields.filter(([, field]) => field.required).map(([name]) => name);
  const whole = ({ schema, nested }: Field): JsonSchema => {
    if (!nested) return schema;
    const inner = nest ? nest(nested) : schemaOf(nested);
    return schema.type === 'array' ? { ...schema, items: inner } : { ...schema, ...inner };
  };
  return {
    type: 'object',
    properties: Object.fromEntries(fields.map(([name, field]) => [name, whole(field)])),
    ...(required.length > 0 && { required }),
    additionalProperties: false,
  };
}
