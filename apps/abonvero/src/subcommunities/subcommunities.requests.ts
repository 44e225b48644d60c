import { Field, OptionalField } from '#validation';
import { keywords, language, plainText, slug } from '../common/content-rules.js';
import { LIMITS } from '../common/limits.js';

export class NewSubcommunity {
  @Field(slug) slug!: string;
  @Field(plainText(LIMITS.title_characters)) title!: string;
  @Field(plainText(LIMITS.description_characters)) description!: string;
  @Field(language) primary_language!: string;
  @OptionalField(keywords) tags: string[] = [];
}
