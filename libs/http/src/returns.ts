import { applyDecorators, HttpCode } from '@nestjs/common';
import { ApiOperation, ApiResponse, type SchemaObject } from '@nestjs/swagger';
import { STATUS_CODES } from 'node:http';
import { z } from 'zod';

export function openApiSchema(shape: z.ZodType): SchemaObject {
  return z.toJSONSchema(shape, { target: 'openapi-3.0' }) as SchemaObject;
}

/**
 * Says what a route does and gives. The first status is the usual one; a handler sets another on its reply.
 * `shape` is the JSON reply, or the media type of any other.
 */
export function Returns(
  status: number | number[],
  shape: z.ZodType | string,
  summary: string,
): MethodDecorator {
  const statuses = [status].flat();
  const content =
    typeof shape === 'string'
      ? { [shape]: { schema: { type: 'string' } } }
      : { 'application/json': { schema: openApiSchema(shape) } };
  return applyDecorators(
    HttpCode(statuses[0] as number),
    ApiOperation({ summary }),
    ...statuses.map((code) => ApiResponse({ status: code, description: STATUS_CODES[code], content })),
  );
}
