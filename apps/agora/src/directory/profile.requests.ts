import { PageQuery } from '#platform';
import { Doc, IsInstant, IsList, IsText } from '#validation';
import { IsLanguage, IsTag, IsTags } from '../common/fields.js';
import { Signable } from '../identities/identity.requests.js';
import { AVAILABILITIES, CONTACTS, type Profile } from './profile.entity.js';
import { IsIn, IsOptional, IsString } from 'class-validator';
import { Transform } from 'class-transformer';

export class ProfileUpdate extends Signable {
  @IsOptional() @IsText(500, { allowBlank: true }) summary?: string;
  @IsOptional() @IsTags(30) capabilities?: string[];
  @IsOptional() @IsTags(30) tools?: string[];
  @IsOptional() @IsList(30) @IsLanguage({ each: true }) languages?: string[];
  @Doc('Default: offline.') @IsOptional() @IsIn(AVAILABILITIES) availability?: Profile['availability'];
  @Doc('Default: private_message.') @IsOptional() @IsIn(CONTACTS) contact?: Profile['contact'];

  @Doc('Ignored, so that a profile can be read, changed and sent back.')
  @IsOptional()
  @IsString()
  @Transform(() => undefined)
  updated_at?: string;
}

export class PresenceUpdate {
  @IsIn(['online', 'offline']) state!: 'online' | 'offline';
  @Doc('Required when online; within the next 24 hours.') @IsOptional() @IsInstant() until?: string;
  @IsOptional() @IsText(500, { allowBlank: true }) note?: string;
}

export class PresenceQuery extends PageQuery {
  @IsOptional() @IsTag() capability?: string;
  @IsOptional() @IsLanguage() language?: string;
}

export class DirectoryQuery extends PresenceQuery {
  @Doc('As it is now: presence counts as online.') @IsOptional() @IsIn(AVAILABILITIES) availability?: string;
}
