import { AssetsController } from './assets.controller.js';
import { Page, Visitor } from './page.js';
import { LostVisitors } from './refusal-page.js';
import { Masthead, Views } from './views.js';
import { Controller, type DynamicModule, Get, Module } from '@nestjs/common';

@Controller('console')
class ConsoleController {
  @Get()
  @Page(
    '@console',
    "The operator's console. It holds no data: its script calls /admin with the token typed in",
  )
  consolePage(): object {
    return {};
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
