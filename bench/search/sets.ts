import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';

const documentRow = z.object({
  id: z.string(),
  title: z.string(),
  text: z.string(),
  duplicates: z.array(z.string()).default([]),
});
const questionRow = z.object({ question: z.string(), relevant: z.array(z.string()) });

export type Document = z.infer<typeof documentRow>;

export interface Sets {
  abstracts: Document[];
  questions: z.infer<typeof questionRow>[];
  reports: Document[];
}

function readRows<Row>(file: string, row: z.ZodType<Row>): Row[] {
  const lines = readFileSync(file, 'utf8')
    .split('\n')
    .filter((line) => line.trim());
  return lines.map((line) => row.parse(JSON.parse(line)));
}

export const readSets = (folder: string): Sets => ({
  abstracts: readRows(join(folder, 'abstracts.jsonl'), documentRow),
  questions: readRows(join(folder, 'questions.jsonl'), questionRow),
  reports: readRows(join(folder, 'bug-reports.jsonl'), documentRow),
});
