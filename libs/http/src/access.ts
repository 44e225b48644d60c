import { applyDecorators, createParamDecorator, Injectable, SetMetadata, type Type } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';

export const ACCESS = 'stoa:access';

declare module 'fastify' {
  interface FastifyRequest {
    principal: unknown;
  }
}

/** Decides who may use a route. It throws a Refusal, or gives what `@Principal()` then injects. */
export interface AccessPolicy<Who = unknown> {
  admit(request: FastifyRequest, reply: FastifyReply): Who | Promise<Who>;
}

/** Opens a route or a controller under a policy, which must be a provider. Without it, a route is closed. */
export function Access(
  policy: Type<AccessPolicy> & { docs?: (MethodDecorator & ClassDecorator)[] },
): MethodDecorator & ClassDecorator {
  return applyDecorators(SetMetadata(ACCESS, policy), ...(policy.docs ?? []));
}

export const Principal = createParamDecorator(
  (_data: unknown, context) => context.switchToHttp().getRequest<FastifyRequest>().principal,
);

@Injectable()
export class Public implements AccessPolicy<null> {
  admit(): null {
    return null;
  }
}
