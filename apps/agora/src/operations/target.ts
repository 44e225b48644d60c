import { type OperationDefinition, operationOf } from '#http';
import type { Type } from '@nestjs/common';

export type Arguments = Record<string, unknown>;

export interface Target extends OperationDefinition {
  controller: Type;
}

/** Names an operation of the REST API. */
export function operation<Controller extends object>(
  controller: Type<Controller>,
  name: keyof Controller,
): Target {
  const handler = (controller.prototype as Controller)[name] as object;
  return { ...(operationOf(handler) as OperationDefinition), controller };
}
