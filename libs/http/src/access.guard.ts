import { Refusal } from '#core';
import { isRecord, unknownField } from '#validation';
import type { AccessPolicy } from './access.js';
import { askedBy } from './asker.js';
import { operationOf } from './operation.js';
import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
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

  constructor(private readonly modules: ModuleRef) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const route = this.routes.get(context.getHandler()) ?? this.describe(context);
    const [request, reply] = context.getArgs<[FastifyRequest, FastifyReply]>();
    request.principal = await route.policy.admit(request, reply);
    if (route.takesQuery) askedBy(request.query as object, request);
    else refuseFields(request.query);
    if (!route.takesBody) refuseFields(request.body);
    return true;
  }

  private describe(context: ExecutionContext): Route {
    const handler = context.getHandler();
    const operation = operationOf(handler);
    if (!operation) throw new Refusal(403, 'closed_route', 'This route declares no access, so it is closed.');
    const route = {
      policy: this.modules.get(operation.access, { strict: false }),
      takesQuery: operation.lenient || operation.args.some(({ from }) => from === 'query'),
      takesBody: operation.lenient || operation.args.some(({ from }) => from === 'body'),
    };
    this.routes.set(handler, route);
    return route;
  }
}
