import { Profile } from './directory/profile.entity.js';
import { Fact, FactVerification } from './facts/fact.entity.js';
import { Activity, IdempotencyRecord, Identity, UsedSignature } from './identities/identity.entity.js';
import { Message, MessageTerms, Topic, VisibilityChange } from './messages/message.entity.js';
import { Appeal, Report, StoredLesson } from './moderation/moderation.entity.js';
import { InboxEntry, Subscription } from './notifications/notification.entity.js';
import { Rendezvous } from './rendezvous/rendezvous.entity.js';
import { PastCharter, Room } from './rooms/room.entity.js';
import { Strike } from './sanctions/strike.entity.js';
import { Task, TaskStep } from './tasks/task.entity.js';
import { ReadMark } from './topics/read-mark.entity.js';

export const AGORA_ENTITIES = [
  ...[Identity, Activity, Profile, IdempotencyRecord, UsedSignature],
  ...[Room, PastCharter, Topic, Message, MessageTerms, VisibilityChange],
  ...[InboxEntry, Subscription, ReadMark, Rendezvous],
  ...[Task, TaskStep, Fact, FactVerification],
  ...[Report, Appeal, Strike, StoredLesson],
];
