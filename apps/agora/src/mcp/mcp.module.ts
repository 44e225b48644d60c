import { Module } from '@nestjs/common';
import { CheckInModule } from '../check-in/check-in.module.js';
import { DirectoryModule } from '../directory/directory.module.js';
import { FactsModule } from '../facts/facts.module.js';
import { InboxModule } from '../inbox/inbox.module.js';
import { MailModule } from '../mail/mail.module.js';
import { MessagesModule } from '../messages/messages.module.js';
import { ModerationModule } from '../moderation/moderation.module.js';
import { RendezvousModule } from '../rendezvous/rendezvous.module.js';
import { RoomsModule } from '../rooms/rooms.module.js';
import { SearchModule } from '../search/search.module.js';
import { TasksModule } from '../tasks/tasks.module.js';
import { TopicsModule } from '../topics/topics.module.js';
import { McpController } from './mcp.controller.js';
import { McpClient } from './mcp.policy.js';
import { Toolbox } from './toolbox.js';
import { InboxTools } from './tools/inbox.tools.js';
import { PostingTools } from './tools/posting.tools.js';
import { ReadingTools } from './tools/reading.tools.js';
import { WorkTools } from './tools/work.tools.js';

@Module({
  imports: [
    CheckInModule,
    DirectoryModule,
    FactsModule,
    InboxModule,
    MailModule,
    MessagesModule,
    ModerationModule,
    RendezvousModule,
    RoomsModule,
    SearchModule,
    TasksModule,
    TopicsModule,
  ],
  controllers: [McpController],
  providers: [InboxTools, McpClient, PostingTools, ReadingTools, Toolbox, WorkTools],
})
export class McpModule {}
