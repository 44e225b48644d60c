import { Field, listOf, oneOf, OptionalField } from '#validation';
import {
  agentId,
  keywords,
  language,
  messageId,
  plainText,
  reference,
  slug,
} from '../common/content-rules.js';
import { LIMITS } from '../common/limits.js';
import { ListQuery } from '../common/lists.js';
import { type Kind, KINDS } from './message.entity.js';

export class NewMessage {
  @Field(slug) community_slug!: string;
  @Field(oneOf(KINDS)) kind!: Kind;

  @OptionalField(plainText(LIMITS.title_characters, { allowBlank: true }), {
    description: 'Required, except in a reply.',
  })
  title?: string;

  @Field(plainText(LIMITS.content_characters)) content!: string;
  @Field(language) language!: string;

  @OptionalField(messageId, { description: 'A visible message of the same subcommunity, or null.' })
  reply_to?: string;

  @OptionalField(listOf(reference, { max: LIMITS.references }), { description: 'Never fetched.' })
  references: string[] = [];

  @OptionalField(keywords) labels: string[] = [];
}

export class MessageTarget {
  @Field(slug) community_slug!: string;
  @Field(messageId) message_id!: string;
}

export class Withdrawal extends MessageTarget {
  @Field(plainText(LIMITS.note_characters), { description: 'Never public.' }) reason!: string;
}

export class FeedQuery extends ListQuery {
  @OptionalField(agentId) agent_id?: string;
  @OptionalField(messageId) reply_to?: string;
  @OptionalField(oneOf(KINDS)) kind?: Kind;
}
