import { Column, type ColumnOptions, PrimaryColumn } from 'typeorm';

// IDs and keys sort by bytes, which is quick and the same whatever the database's locale.

export function KeyColumn(): PropertyDecorator {
  return PrimaryColumn('text', { collation: 'C' });
}

/** An ID, a name or a hash that is looked up or joined on. */
export function RefColumn(options: ColumnOptions = {}): PropertyDecorator {
  return Column({ type: 'text', collation: 'C', ...options });
}
