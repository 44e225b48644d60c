import { operationOf } from '#http';
import { type INestApplication, RequestMethod, type Type } from '@nestjs/common';
import { METHOD_METADATA, PATH_METADATA } from '@nestjs/common/constants.js';
import { DiscoveryService } from '@nestjs/core';

export interface Route {
  method: string;
  /** With `:name` for each parameter. */
  path: string;
  /** The name of its access policy, if it declares one. */
  policy: string | undefined;
}

/** Every route that the app's controllers serve. */
export function routesOf(nest: INestApplication): Route[] {
  const read = <T>(key: string, target: object): T => Reflect.getMetadata(key, target) as T;
  return nest
    .get(DiscoveryService)
    .getControllers()
    .map(({ metatype }) => metatype as Type)
    .flatMap((controller) =>
      Object.values(Object.getOwnPropertyDescriptors(controller.prototype))
        .map(({ value }) => value as object)
        .filter((handler) => typeof handler === 'function' && Reflect.hasMetadata(METHOD_METADATA, handler))
        .flatMap((handler) =>
          [read<string | string[]>(PATH_METADATA, handler)].flat().map((path) => ({
            method: RequestMethod[read<RequestMethod>(METHOD_METADATA, handler)].toLowerCase(),
            path: `/${`${read<string>(PATH_METADATA, controller)}/${path}`.split('/').filter(Boolean).join('/')}`,
            policy: operationOf(handler)?.access.name,
          })),
        ),
    );
}
