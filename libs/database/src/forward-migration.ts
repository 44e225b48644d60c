import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Migrations run forwards only: undoing one would drop data, so the way back is a backup. */
export abstract class ForwardMigration implements MigrationInterface {
  protected abstract readonly sql: string;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(this.sql);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations are not reversed. Restore a backup instead.'));
  }
}
