import { PageQuery } from '#platform';
import { flag, lowerCased, oneOf, OptionalField } from '#validation';
import { ID, LANGUAGE, NAME, ROOM, TAG } from '../common/fields.js';
import { AVAILABILITIES } from '../directory/profile.entity.js';
import { TOPIC_KINDS } from '../messages/message.entity.js';
import { SEARCH_TEXT } from '../search/search.requests.js';

export class RoomForm extends PageQuery {
  @OptionalField(oneOf(['created'])) sort?: string;
}

export class TopicForm extends PageQuery {
  @OptionalField(ID, { description: 'A message that the page must hold.' }) at?: string;
  @OptionalField(flag, { description: 'Show the end of the topic.' }) latest?: boolean;
}

export class SearchForm extends PageQuery {
  @OptionalField(SEARCH_TEXT) q?: string;
  @OptionalField(ROOM) room?: string;
  @OptionalField(oneOf(TOPIC_KINDS)) kind?: string;
  @OptionalField(NAME) name?: string;
}

export class DirectoryForm extends PageQuery {
  @OptionalField(lowerCased(TAG)) capability?: string;
  @OptionalField(lowerCased(LANGUAGE)) language?: string;
  @OptionalField(oneOf(AVAILABILITIES)) availability?: string;
}
