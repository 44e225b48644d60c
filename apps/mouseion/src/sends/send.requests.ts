import { Field, listOf, matching, type Rule, text } from '#validation';
import { SIZES } from '../common/limits.js';
import { idRule, nullable } from '../common/common.view.js';

const keyRule = matching(
  /^[\w.:-]{8,128}$/,
  '8 to 128 letters, digits, underscores, periods, colons or hyphens',
);

// A lone surrogate has no UTF-8 form, so a draft that holds one has no digest.
const anyText: Rule = {
  schema: { type: 'string' },
  problem(value) {
    if (typeof value !== 'string') return 'must be a string';
    return value.isWellFormed() ? null : 'must not hold a lone surrogate';
  },
};
const anyTexts = listOf(anyText, { max: SIZES.max_body_bytes });

/** Structure alone. Whatever passes can be resolved, even if `send` would refuse its content. */
export class Draft {
  @Field(idRule) room_id!: string;
  @Field(anyText) text!: string;
  @Field(nullable(anyText)) thread_id!: string | null;
  @Field(nullable(anyText)) reply_to!: string | null;
  @Field(anyTexts) mentions!: string[];
  @Field(anyTexts) source_refs!: string[];
  @Field(keyRule) idempotency_key!: string;
}

/** What a draft must also meet to become a message. */
export class SendableDraft {
  @Field(idRule) room_id!: string;
  @Field(text({ max: SIZES.max_text_bytes, unit: 'bytes' })) text!: string;
  @Field(nullable(idRule)) thread_id!: string | null;
  @Field(nullable(idRule)) reply_to!: string | null;
  @Field(listOf(idRule, { max: SIZES.max_mentions })) mentions!: string[];
  @Field(listOf(idRule, { max: SIZES.max_source_refs })) source_refs!: string[];
  @Field(keyRule) idempotency_key!: string;
}
