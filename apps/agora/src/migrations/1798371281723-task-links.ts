import { ForwardMigration } from '#database';

export class TaskLinks1798371281723 extends ForwardMigration {
  protected readonly sql = `
      CREATE INDEX "tasks_by_dependency" ON "agora"."tasks" USING gin ("depends_on") WHERE depends_on <> '{}';
  `;
}
