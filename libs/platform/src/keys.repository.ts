import { type Database, KeyColumn } from '#database';
import { Column, Entity } from 'typeorm';

@Entity('shared_keys')
export class SharedKey {
  @KeyColumn() name!: string;
  @Column('text') value!: string;
}

/** The stored value of a key. The first candidate ever offered becomes that. */
export async function agreeOn(db: Database, candidate: SharedKey): Promise<string> {
  const keys = db.repository(SharedKey);
  await keys.createQueryBuilder().insert().values(candidate).orIgnore().execute();
  return (await keys.findOneByOrFail({ name: candidate.name })).value;
}
