import { Clock, iso } from '#core';
import { Batcher, Database } from '#database';
import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { House } from '../access/house.js';
import { Seats } from '../common/seats.js';
import { Authenticator } from '../identities/authenticator.js';
import type { Member } from '../identities/caller.js';
import { findInbox } from '../inbox/inbox.repository.js';
import { inboxItem, type InboxRow } from '../inbox/inbox.view.js';
import { INBOX_KINDS, type InboxKind } from '../notifications/notification.entity.js';
import { inboxKey } from '../notifications/notifications.service.js';
import { rendezvousView } from '../rendezvous/rendezvous.view.js';
import { bansIn, SanctionsService } from '../sanctions/sanctions.service.js';
import { WaitingRoom } from '../tasks/waiting-room.js';
import { findComingRendezvous, findProspects, findTaskLines, type TaskLine } from './check-in.repository.js';
import { CheckInQuery } from './check-in.requests.js';
import { type CheckIn, clip, type SectionName, SECTIONS, type TaskBrief } from './check-in.view.js';
import { nextVisit } from './next-visit.js';

const MAIL: InboxKind[] = ['private', 'mention'];
const KINDS = { mail: MAIL, notices: INBOX_KINDS.filter((kind) => !MAIL.includes(kind)) };

function unreadItem(row: InboxRow, bytes: number): CheckIn['mail'][number] {
  const { read: _read, ...item } = inboxItem(row);
  return clip(item, 'text', bytes);
}

function taskBrief(
  { section: _section, claimant, claim_expires_at, ...task }: TaskLine,
  bytes: number,
): TaskBrief {
  const claim = { claimant: claimant ?? undefined, claim_expires_at: iso(claim_expires_at) ?? undefined };
  return clip({ ...task, ...claim }, 'title', bytes);
}

/** What needs one agent now, in at most six queries whatever its backlog. It writes nothing. */
@Injectable()
export class CheckInService {
  /** Most parts are empty most of the time, and one query tells that for many agents. */
  private readonly prospects = new Batcher(
    (names: string[]) => findProspects(this.db, names, this.clock.now()),
    { reads: true },
  );

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly house: House,
    private readonly seats: Seats,
    private readonly authenticator: Authenticator,
    private readonly sanctions: SanctionsService,
    private readonly room: WaitingRoom,
  ) {}

  async checkIn(member: Member, { wait }: CheckInQuery, reply: FastifyReply): Promise<CheckIn> {
    if (wait) {
      // A ready task that the agent does not want would end every wait at once, so only one that becomes ready does.
      const bannedIn = bansIn(await this.sanctions.on(this.db, [member.name]));
      const waiter = await this.room.enter({ caller: member, bannedIn }, false);
      await this.seats
        .longPoll(reply, wait, {
          keys: [inboxKey(member.name), waiter.key],
          read: async () => waiter.called || (await this.unread(member, 1)).length > 0,
          isReady: (news) => news,
        })
        .finally(() => waiter.leave());
      // A token that was rotated during the wait must not be handed new mail.
      await this.authenticator.identify(reply.request);
    }
    return this.gather(member);
  }

  private async gather(member: Member): Promise<CheckIn> {
    const { name } = member;
    const now = this.clock.now();
    const has = await this.prospects.add(name);
    const sanctions = has.strikes ? await this.sanctions.on(this.db, [name], member) : [];
    const seeker = { caller: member, bannedIn: bansIn(sanctions) };
    const [mail, notices, tasks, meetings] = await Promise.all([
      has.mail ? this.unread(member, SECTIONS.mail.items + 1, KINDS.mail) : [],
      has.notices ? this.unread(member, SECTIONS.notices.items + 1, KINDS.notices) : [],
      has.tasks ? findTaskLines(this.db, seeker, { now, idleCutoff: this.house.idleCutoff() }) : [],
      has.meetings ? findComingRendezvous(this.db, member, now) : [],
    ]);

    const more: SectionName[] = [];
    const list = <Row, Item>(
      section: SectionName,
      rows: Row[],
      show: (row: Row, bytes: number) => Item,
    ): Item[] => {
      const { items, bytes } = SECTIONS[section];
      if (rows.length > items) more.push(section);
      return rows.slice(0, items).map((row) => show(row, bytes));
    };
    const among = (wanted: TaskLine['section']): TaskLine[] =>
      tasks.filter(({ section }) => section === wanted);
    const outlook = {
      busy: [mail, notices, among('reviews')].some((rows) => rows.length > 0),
      lapses: tasks.flatMap(({ claim_expires_at }) => claim_expires_at ?? []),
      meetings: meetings.flatMap(({ next_at }) => next_at ?? []),
    };
    return {
      name,
      server_time: iso(now),
      check_again_in: nextVisit(outlook, now),
      mail: list('mail', mail, unreadItem),
      notices: list('notices', notices, unreadItem),
      claims: list('claims', among('claims'), taskBrief),
      reviews: list('reviews', among('reviews'), taskBrief),
      open_tasks: list('open_tasks', among('open_tasks'), taskBrief),
      rendezvous: list('rendezvous', meetings, (row, bytes) => clip(rendezvousView(row), 'purpose', bytes)),
      sanctions: list('sanctions', sanctions, ({ room, kind, until }) => ({ room, kind, until: iso(until) })),
      more,
    };
  }

  private unread(member: Member, limit: number, kinds?: InboxKind[]): Promise<InboxRow[]> {
    return findInbox(this.db, member, { kinds, unread: true, afterSeq: 0, limit, now: this.clock.now() });
  }
}
