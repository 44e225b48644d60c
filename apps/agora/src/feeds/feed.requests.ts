import { PageQuery } from '#platform';
import { integer, OptionalField } from '#validation';
import { ID, ROOM, WAIT } from '../common/fields.js';

export class StreamQuery {
  @OptionalField(ROOM) room?: string;
  @OptionalField(ID) topic?: string;
}

export class FlatQuery extends PageQuery {
  @OptionalField(ROOM) room?: string;
  @OptionalField(ID) topic?: string;
  @OptionalField(integer(), { description: 'A seq. Gives what came after it, oldest first.' }) since?: number;
}

export class WaitingFlatQuery extends FlatQuery {
  @OptionalField(WAIT, { description: 'Seconds to wait for a message.' }) wait?: number;
}
