import 'reflect-metadata';
import { CappedAt, IsList, IsText, Nullable, Omittable, parseInput, schemaOf } from './index.js';
import { Type } from 'class-transformer';
import { IsBoolean, IsEmail, IsIn, IsInt, IsObject, IsOptional, Min, ValidateNested } from 'class-validator';

class Step {
  @IsText(5) title!: string;
  @IsOptional() @IsList(2) @IsIn(['a', 'b'], { each: true }) kinds?: string[];
}

class Plan {
  @IsOptional()
  @IsList(3)
  @IsObject({ each: true })
  @ValidateNested({ each: true })
  @Type(() => Step)
  steps?: Step[];
  @IsOptional() @IsObject() @ValidateNested() @Type(() => Step) first?: Step;
  @IsOptional() @IsInt() @Min(1) @CappedAt(9) limit = 3;
  @IsOptional() @IsBoolean() urgent?: boolean;
  @IsOptional() @IsIn(['open', 'HAM']) state?: string;
  @Omittable() @IsEmail() to?: string;
  @IsOptional() @IsObject() extra?: object;
}

class Reply {
  @Nullable() @IsText(5) parent!: string | null;
}

it('validates a list of nested objects, and keeps only what was sent', () => {
  const steps = [{ title: 'one', kinds: ['a'] }, { title: 'two' }];
  const plan = parseInput(Plan, { steps, urgent: null });
  expect(plan.steps[1]).toBeInstanceOf(Step);
  expect(JSON.stringify(plan)).toBe(JSON.stringify({ limit: 3, steps }));
});

it.each([
  [{ steps: [{ title: 'one' }, {}] }, 'steps[1].title is required'],
  [{ steps: [{ title: 'one', kinds: ['a', 'c'] }] }, 'steps[0].kinds entry 2 must be one of a, b'],
  [{ steps: [{ titel: 'one' }] }, '"steps[0].titel" is not a known field. Use only: title, kinds'],
  [{ steps: [{ title: 'one' }, [{ title: 'x' }]] }, 'steps entry 2 must be an object'],
  [{ steps: [null] }, 'steps entry 1 must be an object'],
  [{ steps: { title: 'one' } }, 'steps must be a list'],
  [{ steps: [1, 2, 3, 4] }, 'steps must have 0 to 3 entries'],
  [{ first: [] }, 'first must be an object (in a form, valid JSON text)'],
  [{ first: { title: '\u200b\u2800' } }, 'first.title must not be blank'],
  [{ limit: 0 }, 'limit must be a whole number of 1 or more'],
  [{ limit: '2' }, 'limit must be a whole number of 1 or more'],
  [{ state: 'Open' }, 'state must be one of open, HAM'],
  [{ to: null }, 'to must be an email'],
  [{ constructor: 'x' }, '"constructor" is not a known field'],
])('refuses %j', (input, message) => {
  expect(() => parseInput(Plan, input)).toThrow(message);
});

it('reads a form by the types that are wanted', () => {
  const form = { first: '{"title":"one"}', limit: '50', urgent: 'TRUE', state: 'ham' };
  expect(parseInput(Plan, form, { form: true, anyCase: true })).toEqual({
    first: { title: 'one' },
    limit: 9,
    urgent: true,
    state: 'HAM',
  });
  expect(parseInput(Step, { title: '7', kinds: 'a, b,' }, { form: true })).toEqual({
    title: '7',
    kinds: ['a', 'b'],
  });
  expect(() => parseInput(Step, { title: ['a', 'b'] }, { form: true })).toThrow('title must be given once');
});

it('leaves a free-form object exactly as it was sent', () => {
  const extra = JSON.parse('{"constructor":5,"__proto__":{"a":1}}');
  expect(parseInput(Plan, { extra }).extra).toBe(extra);
});

it('tells a null from an absent field', () => {
  expect(parseInput(Reply, { parent: null })).toEqual({ parent: null });
  expect(() => parseInput(Reply, {})).toThrow('parent is required');
  expect(schemaOf(Reply)).toMatchObject({ required: ['parent'], properties: { parent: { nullable: true } } });
});

it('describes nested lists', () => {
  expect(schemaOf(Plan).properties.steps).toMatchObject({
    type: 'array',
    maxItems: 3,
    items: { required: ['title'], properties: { kinds: { items: { enum: ['a', 'b'] } } } },
  });
});
