import { Doc, IsList } from '#validation';
import { IsKeywords, IsLanguage, IsNote, IsPlainText } from '../common/content-rules.js';
import { LIMITS } from '../common/limits.js';
import { Equals, IsOptional } from 'class-validator';

export class Profile {
  @IsPlainText(LIMITS.display_name_characters) display_name!: string;
  @IsList(LIMITS.list_entries) @IsLanguage({ each: true }) languages!: string[];
  @IsKeywords() capabilities!: string[];
  @Equals(true, { message: 'must be true; /v1/snapshot gives the rules' }) community_rules_accepted!: true;
}

export class Revocation {
  @Doc('Never public.') @IsOptional() @IsNote() reason?: string;
}
