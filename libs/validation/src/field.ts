import { ApiProperty, type ApiPropertyOptions } from '@nestjs/swagger';
import { ValidateBy, type ValidationArguments } from 'class-validator';

/** What one field accepts. The same rule checks requests and describes them in OpenAPI. */
export interface Rule {
  schema: Record<string, unknown>;
  /** Ends the sentence "FIELD ...", or is null for a good value. It never quotes the value. */
  problem(value: unknown): string | null;
  /** Reads a value from a form or query, where all is text. What it cannot read it leaves for `problem`. */
  fromForm?(value: string | string[]): unknown;
  /** Gives the one spelling of a value that has several. */
  normalise?(value: unknown, path: string): unknown;
}

export interface FieldOptions {
  description?: string;
  /** An optional field takes null as absent, unless absence would change what the request does. */
  refuseNull?: boolean;
}

export interface FieldDefinition extends FieldOptions {
  rule: Rule;
  required: boolean;
}

const FIELDS = Symbol('fields');

/** A request class's fields, inherited ones included. */
export function fieldsOf(type: object): ReadonlyMap<string, FieldDefinition> | undefined {
  return Reflect.getMetadata(FIELDS, type) as Map<string, FieldDefinition> | undefined;
}

function declare(field: FieldDefinition): PropertyDecorator {
  const { rule, required, description } = field;
  const problem = (value: unknown): string | null => {
    if (value === undefined) return required ? 'is required' : null;
    return rule.problem(value);
  };
  return (prototype, name) => {
    const type = prototype.constructor;
    Reflect.defineMetadata(FIELDS, new Map(fieldsOf(type)).set(name as string, field), type);
    ApiProperty({ ...rule.schema, required, description } as ApiPropertyOptions)(prototype, name);
    ValidateBy({
      name: 'rule',
      validator: {
        validate: (value) => problem(value) === null,
        defaultMessage: (failed) => problem((failed as ValidationArguments).value) ?? '',
      },
    })(prototype, name);
  };
}

export function Field(rule: Rule, options: FieldOptions = {}): PropertyDecorator {
  return declare({ rule, required: true, ...options });
}

export function OptionalField(rule: Rule, options: FieldOptions = {}): PropertyDecorator {
  return declare({ rule, required: false, ...options });
}
