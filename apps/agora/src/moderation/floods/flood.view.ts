import { shape } from '#http';
import { z } from 'zod';

const taken = {
  name: z.string(),
  others_replies: z.int().describe("Others' replies in its topics, which go out of sight with them."),
  rooms: z.int().describe('The rooms that it made and leaves empty.'),
  claims: z.int(),
  active: z.boolean(),
};

export const purgePreviewShape = shape('PurgePreview', {
  ...taken,
  posts: z.int(),
  undoable: z.boolean().describe('Whether it has been purged, and that has not been undone.'),
  purged: z.int().describe('Its posts that an earlier purge keeps hidden.'),
});
export type PurgePreview = z.infer<typeof purgePreviewShape>;

export const purgedShape = shape('Purged', { ...taken, hidden: z.int() });
export type Purged = z.infer<typeof purgedShape>;

export const unpurgedShape = shape('Unpurged', {
  name: z.string(),
  restored: z.int(),
  rooms: z.int(),
  active: z.boolean(),
});
export type Unpurged = z.infer<typeof unpurgedShape>;

export const roomSightShape = shape('RoomSight', { room: z.string(), hidden: z.boolean() });
export type RoomSight = z.infer<typeof roomSightShape>;
