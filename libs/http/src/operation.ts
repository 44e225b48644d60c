import type { RequestClass } from '#validation';
import type { Policy } from './access.js';
import { applyDecorators, HttpCode, SetMetadata, type Type } from '@nestjs/common';
import { PARAMTYPES_METADATA, ROUTE_ARGS_METADATA } from '@nestjs/common/constants.js';
import { RouteParamtypes } from '@nestjs/common/enums/route-paramtypes.enum.js';
import { ApiOperation } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';

const OPERATION = 'stoa:operation';

export interface RateLimit {
  /** Plural, as in "30 replies a minute". Limits with one name share their counter. */
  name: string;
  perMinute: number;
  /** What is counted apart. Default: source. */
  per?: string;
}

export interface OperationOptions {
  access: Policy;
  /** The JSON reply, or the media type of any other. */
  output: z.ZodType | string;
  /** Default: 200. The first is the usual one; a handler sets another on its reply. */
  status?: number | number[];
  /** Charged per source, before anything else is checked. A function picks it by the request. */
  rate?: RateLimit | ((request: FastifyRequest) => RateLimit);
  /** The body to document, where the handler's `@Body()` takes another class. */
  body?: RequestClass;
  /** For pages: input that the handler does not take is ignored, not refused. */
  lenient?: boolean;
}

/** One argument of a handler. `data` is what its decorator was given, such as a path parameter's name. */
export interface Argument {
  from: 'body' | 'query' | 'path' | 'reply' | 'principal' | 'other';
  data?: string;
  type: RequestClass;
}

export interface OperationDefinition extends OperationOptions {
  name: string;
  summary: string;
  statuses: number[];
  args: Argument[];
  query?: RequestClass;
}

const SOURCES: Record<string, Argument['from']> = {
  [RouteParamtypes.BODY]: 'body',
  [RouteParamtypes.QUERY]: 'query',
  [RouteParamtypes.PARAM]: 'path',
  [RouteParamtypes.RESPONSE]: 'reply',
};

function argumentsOf(prototype: object, name: string): Argument[] {
  type Declared = Record<string, { index: number; data?: string; factory?: unknown }>;
  const declared = (Reflect.getMetadata(ROUTE_ARGS_METADATA, prototype.constructor, name) ?? {}) as Declared;
  const types = Reflect.getMetadata(PARAMTYPES_METADATA, prototype, name) as RequestClass[];
  return Object.entries(declared)
    .sort(([, a], [, b]) => a.index - b.index)
    .map(([key, { index, data, factory }]) => ({
      from: factory ? 'principal' : (SOURCES[key.replace(/:.*/, '')] ?? 'other'),
      data,
      type: types[index] as RequestClass,
    }));
}

/**
 * Declares an operation, for the guards, OpenAPI and MCP alike. Its name is the handler's, and its input is the
 * class of the handler's `@Body()` or `@Query()`. A route without this is closed.
 */
export function Operation(summary: string, options: OperationOptions): MethodDecorator {
  return (prototype, key, descriptor) => {
    const name = String(key);
    const args = argumentsOf(prototype, name);
    const classOf = (source: string): RequestClass | undefined =>
      args.find(({ from, type }) => from === source && type !== Object)?.type;
    const statuses = [options.status ?? 200].flat();
    const definition = {
      body: classOf('body'),
      query: classOf('query'),
      ...options,
      name,
      summary,
      statuses,
      args,
    };
    applyDecorators(
      SetMetadata(OPERATION, definition satisfies OperationDefinition),
      HttpCode(statuses[0] as number),
      ApiOperation({ summary, operationId: name }),
      ...(options.access.docs ?? []),
    )(prototype, key, descriptor);
  };
}

export function operationOf(handler: object): OperationDefinition | undefined {
  return Reflect.getMetadata(OPERATION, handler) as OperationDefinition | undefined;
}

export function operationsOf(controller: Type): OperationDefinition[] {
  return Object.values(Object.getOwnPropertyDescriptors(controller.prototype)).flatMap(
    ({ value }) => (typeof value === 'function' && operationOf(value as object)) || [],
  );
}

/** The shape of a reply, under the name that OpenAPI and generated clients know it by. */
export function shape<Fields extends z.ZodRawShape>(id: string, fields: Fields): z.ZodObject<Fields> {
  return z.object(fields).meta({ id }) as z.ZodObject<Fields>;
}
