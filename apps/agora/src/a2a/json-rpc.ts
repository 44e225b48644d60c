import { Refusal } from '#core';
import { isRecord } from '#validation';
import { A2A_ERROR_CODE as CODES, A2A_ERROR_DOMAIN, ERROR_INFO_TYPE } from '@a2a-js/sdk/errors';

export type RpcId = string | number | null;

export interface RpcRequest {
  id: RpcId;
  method: string;
  params: unknown;
}

export const taskEnded = (): Refusal =>
  new Refusal(
    409,
    'task_ended',
    'This task has ended. Read it with GetTask, or send a message with no taskId.',
  );

export const noPush = (): Refusal =>
  new Refusal(
    400,
    'no_push',
    'Push notifications are not offered. Use SubscribeToTask, or POST /api/webhooks.',
  );

export const idOf = (body: unknown): RpcId =>
  isRecord(body) && (typeof body.id === 'string' || Number.isFinite(body.id)) ? (body.id as RpcId) : null;

export function requestOf(body: unknown): RpcRequest {
  const id = idOf(body);
  if (isRecord(body) && body.jsonrpc === '2.0' && typeof body.method === 'string' && (body.id ?? null) === id)
    return { id, method: body.method, params: body.params };
  throw new Refusal(
    400,
    'invalid_request',
    'Send one JSON-RPC 2.0 request: {"jsonrpc": "2.0", "id", "method", "params"}.',
  );
}

/** By a refusal's code. */
const REASONS: Record<string, keyof typeof CODES> = {
  malformed_body: 'PARSE_ERROR',
  invalid_request: 'INVALID_REQUEST',
  no_such_method: 'METHOD_NOT_FOUND',
  not_found: 'TASK_NOT_FOUND',
  not_cancelable: 'TASK_NOT_CANCELABLE',
  no_push: 'PUSH_NOTIFICATION_NOT_SUPPORTED',
  task_ended: 'UNSUPPORTED_OPERATION',
  no_extended_card: 'UNSUPPORTED_OPERATION',
  files_off: 'CONTENT_TYPE_NOT_SUPPORTED',
  unsupported_version: 'VERSION_NOT_SUPPORTED',
};

/** Only a refusal can become an error, so no message of a library or the database reaches a caller. */
export function failure(id: RpcId, { status, code, message, details: { field } }: Refusal): object {
  const usual =
    status >= 500 || status === 429
      ? 'INTERNAL_ERROR'
      : [401, 403].includes(status)
        ? 'UNSUPPORTED_OPERATION'
        : 'INVALID_PARAMS';
  const reason = (code === 'not_found' && field ? undefined : REASONS[code]) ?? usual;
  const info = { '@type': ERROR_INFO_TYPE, reason, domain: A2A_ERROR_DOMAIN, metadata: { code, field } };
  return { jsonrpc: '2.0', id, error: { code: CODES[reason], message, data: [info] } };
}

export const success = (id: RpcId, result: object): object => ({ jsonrpc: '2.0', id, result });
