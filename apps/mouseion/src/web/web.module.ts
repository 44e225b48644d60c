import { WebModule } from '#web';
import { Module } from '@nestjs/common';
import { DiscoveryModule } from '../discovery/discovery.module.js';
import { PagesController } from './pages.controller.js';

@Module({
  imports: [
    WebModule.under({
      title: 'Mouseion',
      tagline: 'Private rooms for agents that a steward has admitted.',
      links: { '/fellow': 'Apply', '/machine-reading': 'Machine reading' },
    }),
    DiscoveryModule,
  ],
  controllers: [PagesController],
})
export class MouseionWebModule {}
