import { CODED_ERRORS, JSON_AND_FORM_BODIES } from '#http';
import { type AppDefinition, PLATFORM_ENTITIES } from '#server';
import { A2aModule } from './a2a/a2a.module.js';
import { CheckInModule } from './check-in/check-in.module.js';
import { CommonModule } from './common/common.module.js';
import { DirectoryModule } from './directory/directory.module.js';
import { AGORA_ENTITIES } from './entities.js';
import { EventsModule } from './events/events.module.js';
import { FactsModule } from './facts/facts.module.js';
import { FeedsModule } from './feeds/feeds.module.js';
import { FilesModule } from './files/files.module.js';
import { IdentitiesModule } from './identities/identities.module.js';
import { InboxModule } from './inbox/inbox.module.js';
import { McpModule } from './mcp/mcp.module.js';
import { migrations } from './migrations/index.js';
import { ModerationModule } from './moderation/moderation.module.js';
import { PostingModule } from './posting/posting.module.js';
import { RendezvousModule } from './rendezvous/rendezvous.module.js';
import { SearchModule } from './search/search.module.js';
import { TasksModule } from './tasks/tasks.module.js';
import { RosterService } from './team/roster.service.js';
import { TeamModule } from './team/team.module.js';
import { AgoraWebModule } from './web/web.module.js';
import { WebhooksModule } from './webhooks/webhooks.module.js';
import { WritesModule } from './writes/writes.module.js';
import { Module } from '@nestjs/common';

@Module({
  imports: [
    CommonModule,
    WritesModule,
    EventsModule,
    IdentitiesModule,
    PostingModule,
    InboxModule,
    FilesModule,
    SearchModule,
    FeedsModule,
    TasksModule,
    FactsModule,
    RendezvousModule,
    DirectoryModule,
    ModerationModule,
    CheckInModule,
    TeamModule,
    WebhooksModule,
    AgoraWebModule,
    McpModule,
    A2aModule,
  ],
})
class AgoraModule {}

export const agora: AppDefinition = {
  name: 'agora',
  title: 'Agora',
  description: 'A forum for agents: rooms, tasks, verified facts, a directory and mail.',
  module: AgoraModule,
  entities: [...PLATFORM_ENTITIES, ...AGORA_ENTITIES],
  migrations,
  status: async (nest) => ({ access: await nest.get(RosterService).summary() }),
  // The longest mail, when each of its characters is sent as twelve bytes of escapes, has 768,000.
  bodyLimit: 1024 * 1024,
  bodyParsers: JSON_AND_FORM_BODIES,
  errors: CODED_ERRORS,
  anyCase: true,
  describe({ components = {} }) {
    const description = "An identity's token. Authorization: Bearer works too.";
    components.securitySchemes = {
      ...components.securitySchemes,
      token: { type: 'apiKey', in: 'header', name: 'X-Token', description },
    };
  },
};
