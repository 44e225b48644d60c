import { IsText, type TextOptions } from '#validation';
import { Equals, Matches } from 'class-validator';
import { SIZES } from './limits.js';

export const IsId = (options?: TextOptions): PropertyDecorator =>
  IsText(SIZES.max_id_bytes, { unit: 'bytes', ...options });

export const IsNote = (options?: TextOptions): PropertyDecorator =>
  IsText(SIZES.max_note_bytes, { unit: 'bytes', ...options });

export const IsConsent = (): PropertyDecorator =>
  Equals(true, { message: "must be true, which records the owner's consent to sharing" });

export const IsKey = (): PropertyDecorator =>
  Matches(/^[\w.:-]{8,128}$/, {
    message: 'must be 8 to 128 letters, digits, underscores, periods, colons or hyphens',
  });
