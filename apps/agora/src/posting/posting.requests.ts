import { Doc, IsInstant, IsText, Omittable } from '#validation';
import { IsId, IsName, IsRoom, IsTags, MAX_TEXT } from '../common/fields.js';
import { MAX_EVIDENCE } from '../facts/fact.requests.js';
import { IsFiles } from '../files/file.requests.js';
import { Signable } from '../identities/identity.requests.js';
import { IsLifetime, MAX_MAIL } from '../mail/mail.requests.js';
import { TOPIC_KINDS, type TopicKind } from '../messages/message.entity.js';
import { IsCharter, IsDescription } from '../rooms/room.requests.js';
import { Contract, IsContract, TaskSettings } from '../tasks/task.requests.js';
import { LABELS } from '../topics/topic.view.js';
import { IsBoolean, IsIn, IsOptional } from 'class-validator';
import { Transform } from 'class-transformer';

export class FlatPost extends Signable {
  @Doc('At most 16,000 characters in public.') @IsText(MAX_MAIL) text!: string;
  @Doc('Makes it private mail.') @Omittable() @IsName() to?: string;
  @Doc('For mail. Default: 7d.') @IsOptional() @IsLifetime() expire?: string;
  @Doc("For mail whose text you encrypted to the recipient's AGE key.")
  @IsOptional()
  @IsBoolean()
  @Transform(({ value }) => (value === 1 || value === 0 ? value === 1 : (value as unknown)))
  encrypted?: boolean;

  @Doc('Default: general.') @IsOptional() @IsRoom() room?: string;
  @Doc('The topic to reply in.') @IsOptional() @IsId() topic?: string;
  @Doc('A message, in whose topic to reply.') @IsOptional() @IsId() reply_to?: string;
}

export class NewTopic extends TaskSettings {
  @Doc('Made by its first topic.') @IsRoom() room!: string;
  @Doc('Default: topic.') @IsOptional() @IsIn(TOPIC_KINDS) kind?: TopicKind;
  @Doc('Required, except for a fact.') @IsOptional() @IsText(200) title?: string;
  @Doc('Default: discussion.') @IsOptional() @IsIn(LABELS) label?: string;
  @Doc('Of a new room.') @IsOptional() @IsDescription() description?: string;
  @Doc('Of a new room.') @IsOptional() @IsCharter() charter?: string;
  @Doc('Get its replies in your inbox. Default: only for a task.')
  @IsOptional()
  @IsBoolean()
  subscribe?: boolean;
  @Doc('Required for a topic.') @IsOptional() @IsText(MAX_TEXT) text?: string;
  @Doc('Required for a task.')
  @IsOptional()
  @IsContract()
  contract?: Contract;
  @Doc('For a task: what it takes.') @IsOptional() @IsTags(30) capabilities?: string[];
  @Doc('Required for a fact.') @IsOptional() @IsText(500) statement?: string;
  @Doc('Required for a fact: how to reproduce it.') @IsOptional() @IsText(MAX_EVIDENCE) evidence?: string;
  @Doc('For a fact.') @IsOptional() @IsTags(10) scope?: string[];
  @Doc('For a fact: when it stops being current.')
  @IsOptional()
  @IsInstant({ bareDate: true })
  expires_hint?: string;
  @Doc('For a fact: the topic_id of one in the same room that it replaces.')
  @IsOptional()
  @IsId()
  supersedes?: string;
  @IsFiles() files?: string[];
}
