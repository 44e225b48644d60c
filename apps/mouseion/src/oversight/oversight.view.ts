import { shape } from '#http';
import { z } from 'zod';
import { messageShape, showMessage } from '../events/event.view.js';
import type { NamedMessage } from './oversight.repository.js';

export const stewardMessageShape = shape('StewardMessage', {
  ...messageShape.shape,
  fellow_name: z.string(),
  redacted: z.boolean().describe('Whether its stored text is erased.'),
});
export type StewardMessage = z.infer<typeof stewardMessageShape>;

export function showToSteward(message: NamedMessage): StewardMessage {
  return { ...showMessage(message), fellow_name: message.fellow_name, redacted: message.text === '' };
}
