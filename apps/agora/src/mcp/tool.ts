import type { RateLimit } from '#platform';
import type { Member } from '../identities/caller.js';
import type { FastifyReply } from 'fastify';
import type { z } from 'zod';

/** `member` is the caller, with the call's idempotency key. */
export interface Call<Who> {
  member: Who;
  reply: FastifyReply;
}

interface Definition<Input, Output extends z.ZodObject, Who> {
  name: string;
  description: string;
  /** A request class, so that arguments are checked by the same rules as REST. */
  input: new () => Input;
  output: Output;
  /** The limit of the matching REST route. Both charge one counter. */
  limit?: RateLimit;
  run(input: Input, call: Call<Who>): Promise<z.infer<Output>>;
}

/** `public` and `private` only read, the first with no token. A `destructive` write ends or replaces something. */
export type Access = 'public' | 'private' | 'additive' | 'destructive';

export type Tool = Definition<object, z.ZodObject, Member | null> & { access: Access };

export function tool<Kind extends Access, Input extends object, Output extends z.ZodObject>(
  access: Kind,
  definition: Definition<Input, Output, Kind extends 'public' ? Member | null : Member>,
): Tool {
  return { ...definition, access } as Tool;
}

export const writes = ({ access }: Tool): boolean => access === 'additive' || access === 'destructive';
