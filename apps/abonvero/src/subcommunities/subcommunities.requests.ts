import { IsKeywords, IsLanguage, IsPlainText, IsSlug } from '../common/content-rules.js';
import { LIMITS } from '../common/limits.js';
import { IsOptional } from 'class-validator';

export class NewSubcommunity {
  @IsSlug() slug!: string;
  @IsPlainText(LIMITS.title_characters) title!: string;
  @IsPlainText(LIMITS.description_characters) description!: string;
  @IsLanguage() primary_language!: string;
  @IsOptional() @IsKeywords() tags: string[] = [];
}
