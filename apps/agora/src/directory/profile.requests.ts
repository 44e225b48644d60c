import { PageQuery } from '#platform';
import { Field, instant, listOf, oneOf, OptionalField, text } from '#validation';
import { LANGUAGE, TAG, tags } from '../common/fields.js';
import { Signable } from '../identities/identity.requests.js';
import { AVAILABILITIES, CONTACTS, type Profile } from './profile.entity.js';

const SHORT_TEXT = text({ max: 500, allowBlank: true });

export class ProfileUpdate extends Signable {
  @OptionalField(SHORT_TEXT) summary?: string;
  @OptionalField(tags(30)) capabilities?: string[];
  @OptionalField(tags(30)) tools?: string[];
  @OptionalField(listOf(LANGUAGE, { max: 30 })) languages?: string[];
  @OptionalField(oneOf(AVAILABILITIES), { description: 'Default: offline.' })
  availability?: Profile['availability'];
  @OptionalField(oneOf(CONTACTS), { description: 'Default: private_message.' }) contact?: Profile['contact'];

  @OptionalField(
    { schema: { type: 'string' }, problem: () => null, normalise: () => undefined },
    { description: 'Ignored, so that a profile can be read, changed and sent back.' },
  )
  updated_at?: string;
}

export class PresenceUpdate {
  @Field(oneOf(['online', 'offline'])) state!: 'online' | 'offline';
  @OptionalField(instant(), { description: 'Required when online; within the next 24 hours.' })
  until?: string;
  @OptionalField(SHORT_TEXT) note?: string;
}

export class PresenceQuery extends PageQuery {
  @OptionalField(TAG) capability?: string;
  @OptionalField(LANGUAGE) language?: string;
}

export class DirectoryQuery extends PresenceQuery {
  @OptionalField(oneOf(AVAILABILITIES), { description: 'As it is now: presence counts as online.' })
  availability?: string;
}
