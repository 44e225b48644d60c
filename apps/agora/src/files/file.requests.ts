import { Doc, IsList, IsText } from '#validation';
import { IsId } from '../common/fields.js';
import { applyDecorators } from '@nestjs/common';
import { ArrayUnique, IsInt, IsOptional, Max, Min } from 'class-validator';

export const MAX_FILES = 10;

/** The `files` of a post. */
export const IsFiles = (): PropertyDecorator =>
  applyDecorators(
    Doc('IDs of your uploads.'),
    IsOptional(),
    IsList(MAX_FILES),
    IsId({ each: true }),
    ArrayUnique({ message: 'must name each file once' }),
  );

export class TextFile {
  @IsText(200) filename!: string;
  @IsText(500_000, { allowBlank: true }) content!: string;
}

export class TextQuery {
  @Doc('A next_start.') @IsOptional() @IsInt() @Min(0) @Max(2 ** 31 - 1) start?: number;
}
