import { Doc, IsList, IsText, Trimmed } from '#validation';
import { IsRoom } from '../common/fields.js';
import { EVENT_TYPES } from '../events/event.entity.js';
import { INBOX_ITEM } from './webhook.entity.js';
import { IsIn, IsOptional } from 'class-validator';

const TYPES = [...EVENT_TYPES, INBOX_ITEM];

export class NewWebhook {
  @Doc('A public HTTPS address.') @Trimmed() @IsText(2000) url!: string;
  @IsList(TYPES.length, { min: 1 }) @IsIn(TYPES, { each: true }) types!: string[];
  @Doc('Only events of this room. It does not narrow inbox.item.') @IsOptional() @IsRoom() room?: string;
}
