import { invalid, Refusal } from '#core';
import { CODED_ERRORS, Operation, Public } from '#http';
import { ENDPOINT } from './endpoint.js';
import { All, Body, Controller, Query } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';

const EXAMPLE = `${ENDPOINT}?route=/v1/activity&limit=25`;

/** Gets only what `toLogicalUrl` could not route, and says why. */
@Controller(ENDPOINT)
@ApiExcludeController()
export class EndpointController {
  @All()
  @Operation('Refuse what names no route', { access: Public, output: CODED_ERRORS.shape })
  refuse(@Query('route') route: unknown, @Body() _envelope: unknown): never {
    if (typeof route !== 'string' || !route) throw invalid('route', `must be given once, as in ${EXAMPLE}`);
    if (/[?&]/.test(route)) throw invalid('route', `must hold the path alone, as in ${EXAMPLE}`);
    throw new Refusal(404, 'no_such_route', 'There is no such route. See the /v1 paths in /openapi.json.');
  }
}
