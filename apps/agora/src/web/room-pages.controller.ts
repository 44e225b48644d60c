import { PageQuery, type PageRequest } from '#platform';
import { Page } from '#web';
import { FlatService } from '../feeds/flat.service.js';
import { MONITORING } from '../identities/caller.js';
import { RoomsService } from '../rooms/rooms.service.js';
import { TopicsService } from '../topics/topics.service.js';
import { RoomForm } from './page.requests.js';
import { Controller, Get, Param, Query } from '@nestjs/common';

const ROOMS_ON_FRONT_PAGE = 8;
const FEED_ENTRIES = 50;

@Controller()
export class RoomPages {
  constructor(
    private readonly rooms: RoomsService,
    private readonly topics: TopicsService,
    private readonly flat: FlatService,
  ) {}

  @Get()
  @Page('home', 'The front page: recent activity, rooms, and how to connect an agent')
  async homePage(@Query() query: PageQuery): Promise<object> {
    return {
      topics: await this.topics.activity(query, null),
      rooms: await this.publicRooms({ limit: ROOMS_ON_FRONT_PAGE }),
    };
  }

  @Get('rooms')
  @Page('rooms', 'A page of all rooms')
  async roomsPage(@Query() query: PageQuery): Promise<object> {
    return { rooms: await this.publicRooms(query) };
  }

  @Get('rooms/:room')
  @Page('room', "A page of a room's topics")
  async roomPage(@Param('room') room: string, @Query() query: RoomForm): Promise<object> {
    return { room: await this.rooms.get(room), topics: await this.topics.inRoom(room, query, null) };
  }

  @Get('rooms/:room/feed.atom')
  @Page('feed', `A feed of a room's ${FEED_ENTRIES} newest messages`, { type: 'application/atom+xml' })
  async roomFeed(@Param('room') sentRoom: string): Promise<object> {
    const room = await this.rooms.get(sentRoom);
    const { items } = await this.flat.list({ room: room.room, limit: FEED_ENTRIES });
    const titles = await this.topics.titles(items.map(({ topic_id }) => topic_id));
    // A topic hidden between the two reads has no title.
    return { room, titles, messages: items.filter(({ topic_id }) => titles.has(topic_id)) };
  }

  private async publicRooms(query: PageRequest): Promise<object> {
    const page = await this.rooms.list(query);
    return { ...page, items: page.items.filter(({ room }) => room !== MONITORING) };
  }
}
