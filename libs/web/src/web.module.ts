import { Admin } from '#platform';
import { Controller, type DynamicModule, Get, Module, Req } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { AssetsController } from './assets.controller.js';
import { Page, Visitor } from './page.js';
import { LostVisitors } from './refusal-page.js';
import { Masthead, Views } from './views.js';

@Controller('console')
class ConsoleController {
  constructor(private readonly admin: Admin) {}

  @Get()
  @Page('@console', "The operator's console. It holds no data: its script calls /admin")
  async consolePage(@Req() request: FastifyRequest): Promise<object> {
    return { signedIn: Boolean(await this.admin.signedIn(request)) };
  }
}

/** What the pages of every app share: the layout, the assets and the console's shell. */
@Module({})
export class WebModule {
  static under(masthead: Masthead): DynamicModule {
    return {
      module: WebModule,
      controllers: [AssetsController, ConsoleController],
      providers: [{ provide: Masthead, useValue: masthead }, LostVisitors, Views, Visitor],
      exports: [Views],
    };
  }
}
