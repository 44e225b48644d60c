import { Doc, IsList } from '#validation';
import { IsId } from '../common/fields.js';
import { applyDecorators } from '@nestjs/common';
import { ArrayUnique, IsOptional } from 'class-validator';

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
