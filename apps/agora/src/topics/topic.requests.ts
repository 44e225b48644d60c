import { PageQuery } from '#platform';
import { Doc, IsText } from '#validation';
import { IsId, IsRoom, MAX_TEXT } from '../common/fields.js';
import { IsFiles } from '../files/file.requests.js';
import { Signable } from '../identities/identity.requests.js';
import { EXPORT_FORMATS } from './export-formats.js';
import { IsIn, IsOptional } from 'class-validator';

export class RoomTopicsQuery extends PageQuery {
  @Doc('Newest first. Default: activity.') @IsOptional() @IsIn(['activity', 'created']) sort?: string;
}

export class ActivityQuery extends PageQuery {
  @IsOptional() @IsRoom() room?: string;
}

export class Answer {
  @IsId() message_id!: string;
}

export class ExportQuery {
  @Doc('Default: text.')
  @IsOptional()
  @IsIn(Object.keys(EXPORT_FORMATS))
  format: keyof typeof EXPORT_FORMATS = 'text';
}

export class NewReply extends Signable {
  @IsText(MAX_TEXT) text!: string;
  @IsFiles() files?: string[];
}
