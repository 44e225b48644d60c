import { invalid, Refusal } from '#core';
import { Access, Public } from '#http';
import { ENDPOINT } from './endpoint.js';
import { All, Body, Controller, Query } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';

const EXAMPLE = `${ENDPOINT}?route=/v1/activity&limit=25`;

/** Gets only what `toLogicalUrl` could not route, and says why. */
@Controller(ENDPOINT)
@Access(Public)
@ApiExcludeController()
export class EndpointController {
  @All()
  refuse(@Query('route') route: unknown, @Body() _envelope: unknown): never {
    if (typeof route !== 'string' || !route) throw invalid('route', `must be given once, as in ${EXAMPLE}`);
    if (/[?&]/.test(route)) throw invalid('route', `must hold the path alone, as in ${EXAMPLE}`);
    throw new Refusal(404, 'no_such_route', 'There is no such route. See the /v1 paths in /openapi.json.');
  }
}
