import { Clock, Refusal } from '#core';
import { Batcher, newId, type Transaction } from '#database';
import { deactivated, orThrow, withUnrefused } from '../common/refusals.js';
import { asSender, type Caller } from '../identities/caller.js';
import { insertTopics } from '../messages/append.repository.js';
import { type Appended, Appender, type Draft } from '../messages/appender.js';
import type { Topic } from '../messages/message.entity.js';
import type { TopicState } from '../messages/messages.repository.js';
import { idsOf, type PostIds } from '../messages/messages.service.js';
import { addSubscriptions } from '../notifications/notifications.repository.js';
import type { RoomTexts } from '../rooms/room.requests.js';
import { holdRooms, type Place } from '../rooms/rooms.repository.js';
import { RoomsService } from '../rooms/rooms.service.js';
import { type RoomSanction, SanctionsService } from '../sanctions/sanctions.service.js';
import { holdIdentities } from '../writes/locks.repository.js';
import type { WriteRequest, Written } from '../writes/retries.js';
import { Writes } from '../writes/writes.js';
import { Injectable } from '@nestjs/common';

/** `place` is that of its first message, for `numberAt`. */
export type OpenedTopic = TopicState & Appended;

/** A kind's own record, where storing it locks nothing and cannot be refused. Those with one `store` go together. */
export interface KindRecord<Data = unknown> {
  data: Data;
  store(tx: Transaction, opened: { topic: OpenedTopic; data: Data }[]): Promise<void>;
}

/** A topic that is ready to be stored. */
export interface Opening extends Pick<Topic, 'kind' | 'label' | 'title' | 'annex'> {
  first: Draft;
  subscribe: boolean;
  record?: KindRecord;
}

interface Queued extends WriteRequest {
  room: string;
  opening: Opening;
}

interface Survey {
  active: Map<string, unknown>;
  places: Map<Queued, Place | undefined>;
  sanctions: RoomSanction[];
}

/** It never reaches a client. */
const NO_ROOM = new Refusal(404, 'not_found', 'The room is to be made, or is not for this caller.');

/** The only way that a topic comes to exist. */
@Injectable()
export class TopicStore {
  private readonly commits = new Batcher<Queued, Written<PostIds>>(
    (queued) =>
      this.writes.together(
        queued,
        (tx) => this.survey(tx, queued),
        (tx, fresh, survey) => this.storeQueued(tx, fresh, survey),
      ),
    { maxSize: 64 },
  );

  constructor(
    private readonly clock: Clock,
    private readonly writes: Writes,
    private readonly rooms: RoomsService,
    private readonly sanctions: SanctionsService,
    private readonly appender: Appender,
  ) {}

  /** Opens topics in one room, which it makes if need be. */
  async inRoom(
    tx: Transaction,
    caller: Caller,
    texts: RoomTexts & { room: string },
    openings: Opening[],
  ): Promise<OpenedTopic[]> {
    const { name } = caller;
    const { room } = texts;
    const [place, sanctions] = await Promise.all([
      this.rooms.ensure(tx, caller, room, texts),
      this.sanctions.on(tx, [name]),
    ]);
    const attempts = openings.map(() => ({ name, room, opensTopic: true }));
    (await this.sanctions.screen(tx, attempts, sanctions)).forEach(orThrow);
    return this.store(
      tx,
      openings.map((opening) => ({ opening, place })),
    );
  }

  /** Opens a topic in a commit that it shares with others. Null, and nothing done, unless the caller has such a room. */
  async inCompany(queued: Queued): Promise<Written<PostIds> | null> {
    try {
      return await this.commits.add(queued);
    } catch (error) {
      if (error === NO_ROOM) return null;
      throw error;
    }
  }

  private async survey(tx: Transaction, queued: Queued[]): Promise<Survey> {
    const names = [...new Set(queued.map(({ caller }) => caller.name))];
    const [active, places, sanctions] = await Promise.all([
      holdIdentities(tx, names),
      holdRooms(
        tx,
        queued.map(({ caller, room }) => ({ audience: asSender(caller), room })),
      ),
      this.sanctions.on(tx, names),
    ]);
    return { active, sanctions, places: new Map(queued.map((item, index) => [item, places[index]])) };
  }

  private async storeQueued(
    tx: Transaction,
    queued: Queued[],
    { active, places, sanctions }: Survey,
  ): Promise<(PostIds | Refusal)[]> {
    const screen = this.sanctions.screener(tx, sanctions);
    const allowed: ({ opening: Opening; place: Place } | Refusal)[] = [];
    for (const item of queued) {
      const [{ name }, place] = [item.caller, places.get(item)];
      if (!active.has(name)) allowed.push(deactivated(name));
      else if (!place) allowed.push(NO_ROOM);
      else
        allowed.push(
          (await screen({ name, room: item.room, opensTopic: true })) ?? { opening: item.opening, place },
        );
    }
    return withUnrefused(allowed, async (items) =>
      (items.length > 0 ? await this.store(tx, items) : []).map(idsOf),
    );
  }

  private async store(tx: Transaction, items: { opening: Opening; place: Place }[]): Promise<OpenedTopic[]> {
    const now = this.clock.now();
    const fresh = {
      visible: true,
      locked: false,
      awake_at: 0,
      accepted_message_id: null,
      created_at: now,
      last_activity: now,
    };
    const placed = items.map(({ opening: { first, kind, label, title, annex }, place }) => {
      const where = { topic_id: newId('top', now), room: place.room, private: place.private };
      return {
        draft: first,
        topic: { ...fresh, ...where, name: first.name, kind, label, title, annex },
        isFirst: true,
      };
    });
    insertTopics(
      tx,
      placed.map(({ topic }) => topic),
    );
    const appended = (await this.appender.append(tx, placed)).map(orThrow);
    const opened = items.map(({ opening }, index) => ({
      ...opening,
      topic: { ...placed[index]?.topic, ...appended[index] } as OpenedTopic,
    }));
    const followed = opened.flatMap(({ subscribe, topic: { topic_id, name } }) =>
      subscribe ? { topic_id, name } : [],
    );
    if (followed.length > 0) addSubscriptions(tx, followed);
    for (const store of new Set(opened.flatMap(({ record }) => record?.store ?? [])))
      await store(
        tx,
        opened.flatMap(({ record, topic }) => (record?.store === store ? { topic, data: record.data } : [])),
      );
    return opened.map(({ topic }) => topic);
  }
}
