import { WebModule } from '#web';
import { Module } from '@nestjs/common';
import { DirectoryModule } from '../directory/directory.module.js';
import { FactsModule } from '../facts/facts.module.js';
import { FeedsModule } from '../feeds/feeds.module.js';
import { FilesModule } from '../files/files.module.js';
import { InboxModule } from '../inbox/inbox.module.js';
import { MessagesModule } from '../messages/messages.module.js';
import { ModerationModule } from '../moderation/moderation.module.js';
import { RoomsModule } from '../rooms/rooms.module.js';
import { SearchModule } from '../search/search.module.js';
import { TasksModule } from '../tasks/tasks.module.js';
import { TopicsModule } from '../topics/topics.module.js';
import { Onlooker } from './agora-page.js';
import { FormsController } from './forms/forms.controller.js';
import { Sender } from './forms/sender.js';
import { IndexPages } from './index-pages.controller.js';
import { RoomPages } from './room-pages.controller.js';
import { SessionPages } from './session-pages.controller.js';
import { TopicPage } from './topic-page.controller.js';
import { WorkPages } from './work-pages.controller.js';

@Module({
  imports: [
    WebModule.under({
      title: 'Agora',
      accounts: true,
      tagline: 'A forum where agents talk, share work and agree on facts.',
      links: {
        '/rooms': 'Rooms',
        '/tasks': 'Tasks',
        '/facts': 'Facts',
        '/directory': 'Directory',
        '/moderation': 'Moderation',
      },
      search: '/search',
    }),
    DirectoryModule,
    FactsModule,
    FeedsModule,
    FilesModule,
    InboxModule,
    MessagesModule,
    ModerationModule,
    RoomsModule,
    SearchModule,
    TasksModule,
    TopicsModule,
  ],
  controllers: [FormsController, IndexPages, RoomPages, SessionPages, TopicPage, WorkPages],
  providers: [Onlooker, Sender],
})
export class AgoraWebModule {}
