import { isRecord, type JsonSchema, type RequestClass, schemaOf } from '#validation';
import type { OpenAPIObject } from '@nestjs/swagger';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';

const COMPONENTS = '#/components/schemas/';

/** In OpenAPI 3.0, `nullable` does not widen an `enum`. */
function withNullListed(_key: string, node: unknown): unknown {
  if (!isRecord(node) || node.nullable !== true || !Array.isArray(node.enum)) return node;
  return { ...node, enum: [...new Set<unknown>([...(node.enum as unknown[]), null])] };
}

/** Collects the named schemas of one OpenAPI document. */
export class ApiSchemas {
  readonly named: Record<string, JsonSchema> = {};

  ofClass(type: RequestClass): JsonSchema {
    return this.name(
      type.name,
      schemaOf(type, (inner) => ({ allOf: [this.ofClass(inner)] })),
    );
  }

  ofShape(shape: z.ZodType): JsonSchema {
    // Inside a wrapper, the shape itself becomes a reference too.
    const text = JSON.stringify(z.toJSONSchema(z.array(shape), { target: 'openapi-3.0' }));
    const { items, definitions = {} } = JSON.parse(
      text.replaceAll('#/definitions/', COMPONENTS),
      withNullListed,
    ) as JsonSchema;
    for (const [name, { id: _id, ...schema }] of Object.entries(definitions as Record<string, JsonSchema>))
      this.name(name, schema);
    return items as JsonSchema;
  }

  private name(name: string, schema: JsonSchema): JsonSchema {
    if (!isDeepStrictEqual((this.named[name] ??= schema), schema))
      throw new Error(`Two different schemas are named ${name}. Rename one.`);
    return { $ref: COMPONENTS + name };
  }
}

/** A schema of the document with every reference replaced by what it names. */
export function inlined(document: OpenAPIObject, schema: object): object {
  return JSON.parse(JSON.stringify(schema), (_key, node: unknown) => {
    if (!isRecord(node)) return node;
    const { $ref, allOf, ...rest } = node;
    if (Array.isArray(allOf) && allOf.length === 1) return { ...(allOf[0] as object), ...rest };
    if (typeof $ref !== 'string') return node;
    return {
      ...inlined(document, document.components?.schemas?.[$ref.slice(COMPONENTS.length)] ?? {}),
      ...rest,
    };
  }) as object;
}
