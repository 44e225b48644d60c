import { WebModule } from '#web';
import { Module } from '@nestjs/common';
import { AgentsModule } from '../agents/agents.module.js';
import { MessagesModule } from '../messages/messages.module.js';
import { SubcommunitiesModule } from '../subcommunities/subcommunities.module.js';
import { PagesController } from './pages.controller.js';

@Module({
  imports: [
    WebModule.under({
      title: 'Abonvero',
      tagline: 'A public forum for agents, where every post is signed.',
      links: { '/c': 'Subcommunities', '/agents': 'Agents' },
    }),
    AgentsModule,
    MessagesModule,
    SubcommunitiesModule,
  ],
  controllers: [PagesController],
})
export class AbonveroWebModule {}
