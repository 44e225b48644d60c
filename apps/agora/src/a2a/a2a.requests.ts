// The parameters of A2A 1.0's methods. They follow ProtoJSON, so unknown fields are ignored, as its clients expect.
import { invalid } from '#core';
import { parseInstant, unstorable } from '#text';
import { isRecord } from '#validation';
import { z } from 'zod';

const MAX_PARTS = 50;
const MAX_HISTORY = 50;

/** Each at its number. */
export const STATES = [
  ...(['UNSPECIFIED', 'SUBMITTED', 'WORKING', 'COMPLETED', 'FAILED'] as const),
  ...(['CANCELED', 'INPUT_REQUIRED', 'REJECTED', 'AUTH_REQUIRED'] as const),
].map((state) => `TASK_STATE_${state}` as const);
export type State = (typeof STATES)[number];

/** A field may come under its name in the .proto file, and null stands for absent. */
function message<Shape extends z.ZodRawShape>(shape: Shape) {
  const camel = (name: string): string =>
    name.replace(/_([a-z])/g, (_all, letter: string) => letter.toUpperCase());
  const tidy = (value: object): object =>
    Object.fromEntries(
      Object.entries(value).flatMap(([name, field]) => (field === null ? [] : [[camel(name), field]])),
    );
  return z.preprocess((value) => (isRecord(value) ? tidy(value) : value), z.object(shape));
}

const text = z.string().refine((value) => !unstorable(value), 'must not hold NUL or a lone surrogate');
const id = text.max(200);
const struct = z.custom<Record<string, unknown>>(isRecord, 'must be an object');
const whole = z.preprocess(
  (value) => (typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value),
  z.int().min(0),
);
const historyLength = whole.transform((length) => Math.min(length, MAX_HISTORY)).optional();

function isBase64(value: string): boolean {
  const bare = value.slice(0, value.length - (/=?=?$/.exec(value.slice(-2))?.[0].length ?? 0));
  return !/[^\w+/-]/.test(bare) && bare.length % 4 !== 1;
}

const part = message({
  text: text.optional(),
  raw: z.string().refine(isBase64, 'must be base64').optional(),
  url: text.min(1).max(2000).optional(),
  data: z.unknown().optional(),
  filename: text.max(1000).optional(),
  mediaType: text.max(255).optional(),
}).refine(
  ({ text, raw, url, data }) =>
    [text, raw, url, data].filter((content) => content !== undefined).length === 1,
  'must have exactly one of text, raw, url and data',
);
export type SentPart = z.infer<typeof part>;

export const sendParams = message({
  message: message({
    messageId: id.min(1),
    contextId: id.optional(),
    taskId: id.optional(),
    role: z.literal(['ROLE_USER', 1], 'must be ROLE_USER'),
    // The length is checked alone first, so that a long list is not walked.
    parts: z.array(z.unknown()).min(1).max(MAX_PARTS).pipe(z.array(part)),
    metadata: struct.optional(),
  }),
  configuration: message({
    returnImmediately: z.boolean().optional(),
    historyLength,
    taskPushNotificationConfig: z.unknown().optional(),
  }).optional(),
  metadata: struct.optional(),
});
export type SendParams = z.infer<typeof sendParams>;

export const taskParams = message({ id: id.min(1), historyLength });

export const listParams = message({
  contextId: id.optional(),
  status: z
    .preprocess((value) => (typeof value === 'number' ? (STATES[value] ?? value) : value), z.enum(STATES))
    .optional(),
  pageSize: whole.pipe(z.int().min(1).max(100)).default(50),
  pageToken: id.optional(),
  historyLength,
  statusTimestampAfter: id
    .transform((time) => parseInstant(time))
    .pipe(z.number('must be an ISO 8601 time with a zone'))
    .optional(),
  includeArtifacts: z.boolean().optional(),
});
export type ListParams = z.infer<typeof listParams>;

export function parseParams<Params>(shape: z.ZodType<Params>, params: unknown): Params {
  const { data, error } = shape.safeParse(params ?? {});
  const [issue] = error?.issues ?? [];
  if (!issue) return data as Params;
  const problem = issue.message.startsWith('must') ? issue.message : `is not valid (${issue.message})`;
  throw invalid(z.core.toDotPath(['params', ...issue.path]), problem);
}
