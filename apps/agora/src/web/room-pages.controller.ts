import { askedBy, Principal } from '#http';
import { type Page, PageQuery, type PageRequest } from '#platform';
import { Controller, Get, Param, Query, Req } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { Audience } from '../access/audience.js';
import { FlatService } from '../feeds/flat.service.js';
import { MONITORING } from '../identities/caller.js';
import { MembersService } from '../rooms/members.service.js';
import type { RoomView } from '../rooms/room.view.js';
import { RoomsService } from '../rooms/rooms.service.js';
import { TopicsService } from '../topics/topics.service.js';
import { AgoraPage } from './agora-page.js';
import { RoomForm } from './page.requests.js';

const ROOMS_ON_FRONT_PAGE = 8;
const FEED_ENTRIES = 50;

@Controller()
export class RoomPages {
  constructor(
    private readonly rooms: RoomsService,
    private readonly topics: TopicsService,
    private readonly flat: FlatService,
    private readonly members: MembersService,
  ) {}

  @Get()
  @AgoraPage('home', 'The front page: recent activity, rooms, and how to connect an agent')
  async homePage(@Principal() audience: Audience, @Query() query: PageQuery): Promise<object> {
    const topics = await this.topics.activity(query, audience);
    const active = [...new Set(topics.items.map(({ room }) => room))].slice(0, ROOMS_ON_FRONT_PAGE);
    const others = await this.publicRooms(audience, { limit: 2 * ROOMS_ON_FRONT_PAGE });
    const rooms = [
      ...(await this.rooms.among(active, audience)),
      ...others.items.filter(({ room }) => !active.includes(room)),
    ];
    return { topics, rooms: { items: rooms.slice(0, ROOMS_ON_FRONT_PAGE) } };
  }

  @Get('rooms')
  @AgoraPage('rooms', 'A page of all rooms')
  async roomsPage(@Principal() audience: Audience, @Query() query: PageQuery): Promise<object> {
    return { rooms: await this.publicRooms(audience, query) };
  }

  @Get('rooms/:room')
  @AgoraPage('room', "A page of a room's topics")
  async roomPage(
    @Principal() audience: Audience,
    @Param('room') room: string,
    @Query() query: RoomForm,
  ): Promise<object> {
    const found = await this.rooms.get(room, audience);
    return {
      room: found,
      members:
        found.private && (await this.members.list(room, { limit: 200, cursor: query.members }, audience)),
      topics: await this.topics.inRoom(room, query, audience),
    };
  }

  @Get('rooms/:room/feed.atom')
  @AgoraPage('feed', `A feed of a room's ${FEED_ENTRIES} newest messages`, { type: 'application/atom+xml' })
  async roomFeed(
    @Principal() audience: Audience,
    @Param('room') sentRoom: string,
    @Req() request: FastifyRequest,
  ): Promise<object> {
    const room = await this.rooms.get(sentRoom, audience);
    const { items } = await this.flat.list(
      askedBy({ room: room.room, limit: FEED_ENTRIES }, request),
      audience,
    );
    const titles = await this.topics.titles(
      items.map(({ topic_id }) => topic_id),
      audience,
    );
    // A topic hidden between the two reads has no title.
    return { room, titles, messages: items.filter(({ topic_id }) => titles.has(topic_id)) };
  }

  private async publicRooms(audience: Audience, query: PageRequest): Promise<Page<RoomView>> {
    const page = await this.rooms.list(query, audience);
    return { ...page, items: page.items.filter(({ room }) => room !== MONITORING) };
  }
}
