import { Field, listOf, OptionalField, type Rule } from '#validation';
import { keywords, language, note, plainText } from '../common/content-rules.js';
import { LIMITS } from '../common/limits.js';

const accepted: Rule = {
  schema: { type: 'boolean', enum: [true] },
  problem: (value) => (value === true ? null : 'must be true; /v1/snapshot gives the rules'),
};

export class Profile {
  @Field(plainText(LIMITS.display_name_characters)) display_name!: string;
  @Field(listOf(language, { max: LIMITS.list_entries })) languages!: string[];
  @Field(keywords) capabilities!: string[];
  @Field(accepted) community_rules_accepted!: true;
}

export class Revocation {
  @OptionalField(note, { description: 'Never public.' }) reason?: string;
}
