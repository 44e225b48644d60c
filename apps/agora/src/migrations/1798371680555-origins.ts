import { ForwardMigration } from '#database';

export class Origins1798371680555 extends ForwardMigration {
  protected readonly sql = `
      CREATE TABLE "agora"."a2a_tasks" (
        "task_id" text COLLATE "C" NOT NULL,
        "message_id" text NOT NULL,
        "context_id" text,
        CONSTRAINT "PK_634233abbfbbecd7e256c7adb04" PRIMARY KEY ("task_id"));
      ALTER TABLE "agora"."a2a_tasks" ADD CONSTRAINT "FK_634233abbfbbecd7e256c7adb04" FOREIGN KEY ("task_id") REFERENCES "agora"."tasks"("task_id") ON DELETE CASCADE ON UPDATE NO ACTION;
  `;
}
