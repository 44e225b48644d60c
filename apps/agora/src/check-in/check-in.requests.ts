import { OptionalField } from '#validation';
import { WAIT } from '../common/fields.js';

export class CheckInQuery {
  @OptionalField(WAIT, { description: 'Seconds, at most 30, to wait while nothing is unread.' })
  wait?: number;
}
