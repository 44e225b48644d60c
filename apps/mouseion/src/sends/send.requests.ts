import { IsList, IsText, Nullable, Satisfies } from '#validation';
import type { ValidationOptions } from 'class-validator';
import { IsId, IsKey } from '../common/fields.js';
import { SIZES } from '../common/limits.js';

/** A lone surrogate has no UTF-8 form, so a draft that holds one has no digest. */
function IsAnyText(options?: ValidationOptions): PropertyDecorator {
  const problem = (value: unknown): string | null => {
    if (typeof value !== 'string') return 'must be a string';
    return value.isWellFormed() ? null : 'must not hold a lone surrogate';
  };
  return Satisfies('isAnyText', { type: 'string' }, problem, options);
}

/** Structure alone. Whatever passes can be resolved, even if `send` would refuse its content. */
export class Draft {
  @IsId() room_id!: string;
  @IsAnyText() text!: string;
  @Nullable() @IsAnyText() thread_id!: string | null;
  @Nullable() @IsAnyText() reply_to!: string | null;
  @IsList(SIZES.max_body_bytes) @IsAnyText({ each: true }) mentions!: string[];
  @IsList(SIZES.max_body_bytes) @IsAnyText({ each: true }) source_refs!: string[];
  @IsKey() idempotency_key!: string;
}

/** What a draft must also meet to become a message. */
export class SendableDraft {
  @IsId() room_id!: string;
  @IsText(SIZES.max_text_bytes, { unit: 'bytes' }) text!: string;
  @Nullable() @IsId() thread_id!: string | null;
  @Nullable() @IsId() reply_to!: string | null;
  @IsList(SIZES.max_mentions) @IsId({ each: true }) mentions!: string[];
  @IsList(SIZES.max_source_refs) @IsId({ each: true }) source_refs!: string[];
  @IsKey() idempotency_key!: string;
}
