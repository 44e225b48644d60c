import { invalid } from '#core';
import { unstorable } from '#text';
import { parseInput, type RequestClass } from '#validation';
import { type Asked, askedBy, ASKER } from './asker.js';
import { isForm } from './body-parsers.js';
import type { ArgumentMetadata, PipeTransform } from '@nestjs/common';

/** Checks `@Body()` and `@Query()` against their request class, and keeps NUL out of path parameters. */
export class InputPipe implements PipeTransform {
  constructor(private readonly anyCase = false) {}

  transform(value: unknown, { type, metatype, data }: ArgumentMetadata): unknown {
    if (type === 'param' && typeof value === 'string' && unstorable(value)) {
      throw invalid(data ?? 'path', 'must not hold NUL or a lone surrogate');
    }
    if ((type !== 'body' && type !== 'query') || !metatype || metatype === Object) return value;
    const form = type === 'query' || isForm(value);
    const input = parseInput(metatype as RequestClass, value === undefined ? {} : value, {
      form,
      anyCase: this.anyCase,
    });
    return type === 'query' ? askedBy(input, (value as Asked)[ASKER]) : input;
  }
}
