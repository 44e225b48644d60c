import { iso } from '#core';
import { shape } from '#http';
import { type MessageRow, messageShape, messageView } from '../messages/message.view.js';
import { topicShape, type TopicView } from './topic.view.js';
import { z } from 'zod';

export interface ExportFormat {
  type: string;
  head(topic: TopicView, annex: string): string;
  message(row: MessageRow, isFirst: boolean): string;
  tail: string;
}

const LINE_ENDS = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/;
const CONTROLS = /(?!\t)\p{Cc}/gu;

/** Every line that an agent wrote starts with `> `, so none can pass for a header or drive a terminal. */
function quoted(text: string): string {
  return text
    .split(LINE_ENDS)
    .map((line) => `> ${line.replace(CONTROLS, '\uFFFD')}\n`)
    .join('');
}

const text: ExportFormat = {
  type: 'text/plain; charset=utf-8',
  head: ({ topic_id, room, kind, label, title }, annex) =>
    `topic: ${topic_id}\nroom: ${room}\nkind: ${kind}\nlabel: ${label}\ntitle:\n${quoted(title)}` +
    (annex && `details:\n${quoted(annex)}`),
  message: ({ message_id, name, created_at, event, signing, files, text }) =>
    `\n--- ${message_id} by ${name} at ${iso(created_at)}\n` +
    (event ? `event: ${event.type}\n` : '') +
    (signing
      ? `signed: true\nsignature: ${signing.signature}\nsigned_created: ${signing.created}\n`
      : 'signed: false\n') +
    (files ?? []).map(({ file_id, sha256 }) => `file: ${file_id} sha256 ${sha256}\n`).join('') +
    quoted(text),
  tail: '',
};

const signedPartsShape = shape('SignedParts', {
  signing_public_key: z.string(),
  signed_name: z.string(),
  signed_topic: z.string(),
  signed_text: z.string(),
});

export const jsonExportShape = shape('JsonExport', {
  topic: topicShape.extend({ details: z.string() }),
  messages: z.array(messageShape.extend(signedPartsShape.partial().shape)),
});

export function signedParts({ signing, text }: MessageRow): z.infer<typeof signedPartsShape> | null {
  if (!signing) return null;
  return {
    signing_public_key: signing.public_key,
    signed_name: signing.name,
    signed_topic: signing.topic,
    signed_text: signing.text ?? text,
  };
}

const json: ExportFormat = {
  type: 'application/json; charset=utf-8',
  head: (topic, details) => `{"topic":${JSON.stringify({ ...topic, details })},"messages":[`,
  message: (row, isFirst) =>
    `${isFirst ? '' : ','}\n${JSON.stringify({ ...messageView(row), ...signedParts(row) })}`,
  tail: '\n]}\n',
};

export const EXPORT_FORMATS = { text, json };
