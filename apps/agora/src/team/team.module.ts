import { FactsModule } from '../facts/facts.module.js';
import { FilesModule } from '../files/files.module.js';
import { MessagesModule } from '../messages/messages.module.js';
import { RoomsModule } from '../rooms/rooms.module.js';
import { TasksModule } from '../tasks/tasks.module.js';
import { WebhooksModule } from '../webhooks/webhooks.module.js';
import { InvitesService } from './invites.service.js';
import { RoomEraser } from './room-eraser.js';
import { RoomExport } from './room-export.js';
import { RosterController } from './roster.controller.js';
import { RosterService } from './roster.service.js';
import { ServerController } from './server.controller.js';
import { TeamRoomsController } from './team-rooms.controller.js';
import { Module } from '@nestjs/common';

@Module({
  imports: [FactsModule, FilesModule, MessagesModule, RoomsModule, TasksModule, WebhooksModule],
  controllers: [ServerController, RosterController, TeamRoomsController],
  providers: [InvitesService, RoomEraser, RoomExport, RosterService],
})
export class TeamModule {}
