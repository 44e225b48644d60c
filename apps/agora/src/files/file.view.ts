import { shape } from '#http';
import { z } from 'zod';

export const fileShape = shape('File', {
  file_id: z.string(),
  name: z.string(),
  size: z.int().describe('Bytes.'),
  media_type: z.string(),
  sha256: z.string(),
  deleted: z.literal(true).optional().describe('Its bytes are gone.'),
});
export type FileView = z.infer<typeof fileShape>;

export const fileTextShape = shape('FileText', {
  ...fileShape.shape,
  text: z.string(),
  next_start: z.int().nullable().describe('Where the text goes on, in bytes.'),
});
export type FileText = z.infer<typeof fileTextShape>;

export const filesShape = z.array(fileShape);

export function fileView(file: Omit<FileView, 'deleted'> & { deleted?: boolean }): FileView {
  const { file_id, name, size, media_type, sha256, deleted } = file;
  return { file_id, name, size, media_type, sha256, ...(deleted && { deleted }) };
}
