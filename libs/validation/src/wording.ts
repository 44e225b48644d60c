import { invalid, type Refusal } from '#core';
import { type Check, type Field, fieldsOf, type JsonSchema, type RequestClass } from './fields.js';
import { getMetadataStorage, type ValidationError } from 'class-validator';

function wholeNumber({ minimum, maximum = Number.MAX_SAFE_INTEGER }: JsonSchema): string {
  const [min, max] = [Number(minimum), Number(maximum)];
  return `must be a whole number ${max === Number.MAX_SAFE_INTEGER ? `of ${min} or more` : `from ${min} to ${max}`}`;
}

/** Our words for class-validator's own decorators. They say what would pass, and never quote the value. */
const STANDARD: Record<string, (schema: JsonSchema, field: Field) => string> = {
  isBoolean: () => 'must be true or false',
  isIn: (schema) => `must be one of ${schema.enum?.join(', ')}`,
  isInt: wholeNumber,
  isObject: (_schema, { nested }) => `must be an object${nested ? ' (in a form, valid JSON text)' : ''}`,
  max: wholeNumber,
  min: wholeNumber,
};

function problemWith(value: unknown, check: Check, field: Field, fault: ValidationError): string | undefined {
  const { name = '', message, constraints, each } = check;
  const validator = getMetadataStorage().getTargetValidatorConstraints(check.constraintCls)[0]?.instance;
  const about = { value, constraints, object: fault.target ?? {}, property: fault.property, targetName: '' };
  if (validator?.validate(value, about)) return undefined;
  if (typeof message === 'string') return message;
  if (check.context) return validator?.defaultMessage?.(about);
  const standard = STANDARD[name]?.((each && field.schema.items) || field.schema, field);
  return standard ?? fault.constraints?.[name]?.replace(`${fault.property} `, '');
}

/** The whole value is judged before its entries, whatever the order of the decorators. */
function problemOf(field: Field, fault: ValidationError): string | undefined {
  const value: unknown = fault.value;
  if (value === undefined) return 'is required';
  const first = (subject: unknown, each: boolean): string | undefined =>
    field.checks
      .map((check) => (Boolean(check.each) === each ? problemWith(subject, check, field, fault) : undefined))
      .find(Boolean);
  const whole = first(value, false);
  if (whole || !Array.isArray(value)) return whole;
  const index = value.findIndex((entry) => first(entry, true));
  return index < 0 ? undefined : `entry ${index + 1} ${first(value[index], true)}`;
}

/** Words class-validator's first fault, and names the field by its whole path. */
export function refusalFor(fault: ValidationError, prefix = ''): Refusal {
  const { target, property, constraints, children = [] } = fault;
  const path = Array.isArray(target) ? `${prefix}[${property}]` : `${prefix}${prefix && '.'}${property}`;
  if (!constraints || Object.keys(constraints).length === 0)
    return refusalFor(children[0] as ValidationError, path);
  const field = fieldsOf(target?.constructor as RequestClass).get(property);
  return invalid(path, (field && problemOf(field, fault)) ?? Object.values(constraints).join());
}
