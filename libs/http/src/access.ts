import { createParamDecorator, Injectable, type Type } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';

declare module 'fastify' {
  interface FastifyRequest {
    principal: unknown;
  }
}

/** Decides who may use a route. It throws a Refusal, or gives what `@Principal()` then injects. */
export interface AccessPolicy<Who = unknown> {
  admit(request: FastifyRequest, reply: FastifyReply): Who | Promise<Who>;
}

/** A policy's class, which must be a provider. `docs` says in OpenAPI what it asks for. */
export type Policy = Type<AccessPolicy> & { docs?: (MethodDecorator & ClassDecorator)[] };

export const Principal = createParamDecorator(
  (_data: unknown, context) => context.switchToHttp().getRequest<FastifyRequest>().principal,
);

@Injectable()
export class Public implements AccessPolicy<null> {
  admit(): null {
    return null;
  }
}
