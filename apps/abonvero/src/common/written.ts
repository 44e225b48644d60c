import type { FastifyReply } from 'fastify';

/** What a write stored, or found stored by an earlier attempt. */
export interface Written<Value> {
  created: boolean;
  value: Value;
}

export function answer<Value>(reply: FastifyReply, { created, value }: Written<Value>): Value {
  void reply.status(created ? 201 : 200);
  return value;
}
