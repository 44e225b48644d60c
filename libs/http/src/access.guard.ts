import { Refusal } from '#core';
import { isRecord, unknownField } from '#validation';
import { ACCESS, type AccessPolicy } from './access.js';
import { type CanActivate, type ExecutionContext, Injectable, type Type } from '@nestjs/common';
import { ROUTE_ARGS_METADATA } from '@nestjs/common/constants.js';
import { RouteParamtypes } from '@nestjs/common/enums/route-paramtypes.enum.js';
import { ModuleRef, Reflector } from '@nestjs/core';
import type { FastifyReply, FastifyRequest } from 'fastify';

interface Route {
  policy: AccessPolicy;
  takesQuery: boolean;
  takesBody: boolean;
}

function refuseFields(input: unknown): void {
  const [name] = isRecord(input) ? Object.keys(input) : [];
  if (name !== undefined) throw unknownField(name, []);
}

/** Runs each route's access policy, and refuses input that the route would otherwise ignore. */
@Injectable()
export class AccessGuard implements CanActivate {
  private readonly routes = new Map<unknown, Route>();

  constructor(
    private readonly reflector: Reflector,
    private readonly modules: ModuleRef,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const route = this.routes.get(context.getHandler()) ?? this.describe(context);
    const [request, reply] = context.getArgs<[FastifyRequest, FastifyReply]>();
    request.principal = await route.policy.admit(request, reply);
    if (!route.takesQuery) refuseFields(request.query);
    if (!route.takesBody) refuseFields(request.body);
    return true;
  }

  private describe(context: ExecutionContext): Route {
    const handler = context.getHandler();
    const policy = this.reflector.getAllAndOverride<Type<AccessPolicy> | undefined>(ACCESS, [
      handler,
      context.getClass(),
    ]);
    if (!policy) throw new Refusal(403, 'closed_route', 'This route declares no access, so it is closed.');

    const parameters = Reflect.getMetadata(ROUTE_ARGS_METADATA, context.getClass(), handler.name) as object;
    const takes = (kind: RouteParamtypes): boolean =>
      Object.keys(parameters ?? {}).some((key) => key.startsWith(`${kind}:`));
    const route = {
      policy: this.modules.get(policy, { strict: false }),
      takesQuery: takes(RouteParamtypes.QUERY),
      takesBody: takes(RouteParamtypes.BODY),
    };
    this.routes.set(handler, route);
    return route;
  }
}
