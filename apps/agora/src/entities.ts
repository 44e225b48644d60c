import { A2aTask } from './a2a/a2a.entity.js';
import { StoredMode } from './access/house.entity.js';
import { Profile } from './directory/profile.entity.js';
import { EventCursor, LoggedEvent } from './events/event.entity.js';
import { Fact, FactVerification } from './facts/fact.entity.js';
import { FilePart, StoredFile } from './files/file.entity.js';
import { Activity, Identity, UsedSignature } from './identities/identity.entity.js';
import { Invite } from './identities/invite.entity.js';
import { Message, MessageTerms, Topic } from './messages/message.entity.js';
import { Appeal, Report, StoredLesson } from './moderation/moderation.entity.js';
import { FanOut, InboxEntry, Subscription } from './notifications/notification.entity.js';
import { Rendezvous } from './rendezvous/rendezvous.entity.js';
import { PastCharter, Room, RoomMember } from './rooms/room.entity.js';
import { Strike } from './sanctions/strike.entity.js';
import { TopicToRefile, WordCount } from './search/index/index.entity.js';
import { MessageVector } from './search/meaning/vector.entity.js';
import { Task, TaskStep } from './tasks/task.entity.js';
import { ReadMark } from './topics/read-mark.entity.js';
import { QueuedDelivery, Webhook, WebhookAttempt } from './webhooks/webhook.entity.js';
import { IdempotencyRecord } from './writes/idempotency.entity.js';

export const AGORA_ENTITIES = [
  ...[StoredMode, Invite, Identity, Activity, Profile, IdempotencyRecord, UsedSignature],
  ...[Room, RoomMember, PastCharter, Topic, Message, MessageTerms],
  ...[StoredFile, FilePart],
  ...[Webhook, QueuedDelivery, WebhookAttempt],
  ...[LoggedEvent, EventCursor],
  ...[InboxEntry, Subscription, FanOut, ReadMark, Rendezvous],
  ...[WordCount, TopicToRefile, MessageVector],
  ...[Task, TaskStep, A2aTask, Fact, FactVerification],
  ...[Report, Appeal, Strike, StoredLesson],
];
