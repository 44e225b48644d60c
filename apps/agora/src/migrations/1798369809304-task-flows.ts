import { ForwardMigration } from '#database';

export class TaskFlows1798369809304 extends ForwardMigration {
  protected readonly sql = `
      DROP INDEX "agora"."IDX_24144d4dfab56c508a9aa3d86d";
      ALTER TABLE "agora"."topics" ADD "awake_at" bigint NOT NULL DEFAULT '0';
      ALTER TABLE "agora"."tasks" ADD "priority" smallint NOT NULL DEFAULT '2';
      ALTER TABLE "agora"."tasks" ADD "assignee" text COLLATE "C";
      ALTER TABLE "agora"."tasks" ADD "assignee_out" boolean NOT NULL DEFAULT false;
      ALTER TABLE "agora"."tasks" ADD "reviewers" text array NOT NULL DEFAULT '{}';
      ALTER TABLE "agora"."tasks" ADD "auto_accept_by" text COLLATE "C";
      ALTER TABLE "agora"."tasks" ADD "claim_ttl" integer NOT NULL DEFAULT '86400';
      ALTER TABLE "agora"."tasks" ADD "max_attempts" integer;
      ALTER TABLE "agora"."tasks" ADD "depends_on" text array NOT NULL DEFAULT '{}';
      ALTER TABLE "agora"."tasks" ADD "parent" text COLLATE "C";
      ALTER TABLE "agora"."tasks" ADD "awaited" text array NOT NULL DEFAULT '{}';
      ALTER TABLE "agora"."tasks" ADD "waiters" text array NOT NULL DEFAULT '{}';
      ALTER TABLE "agora"."tasks" ADD "subtasks" text array NOT NULL DEFAULT '{}';
      ALTER TABLE "agora"."tasks" ADD "claim_subtasks" text array NOT NULL DEFAULT '{}';
      ALTER TABLE "agora"."tasks" ADD "claimed_at" bigint;
      ALTER TABLE "agora"."tasks" ADD "term_at" bigint NOT NULL DEFAULT '0';
      ALTER TABLE "agora"."tasks" ADD "heard_at" bigint;
      ALTER TABLE "agora"."tasks" ADD "progress" text;
      ALTER TABLE "agora"."tasks" ADD "claim_message_id" text COLLATE "C";
      ALTER TABLE "agora"."tasks" ADD "revision_message_id" text COLLATE "C";
      ALTER TABLE "agora"."tasks" ADD "sent_back" boolean NOT NULL DEFAULT false;
      ALTER TABLE "agora"."tasks" ADD "attempts" integer NOT NULL DEFAULT '0';
      ALTER TABLE "agora"."tasks" ADD "barred" text array NOT NULL DEFAULT '{}';
      ALTER TABLE "agora"."tasks" ADD "passes" jsonb NOT NULL DEFAULT '[]';
      ALTER TABLE "agora"."tasks" ADD "ready" boolean NOT NULL DEFAULT false;
      ALTER TABLE "agora"."tasks" ADD "shelved" boolean NOT NULL DEFAULT false;
      ALTER TABLE "agora"."tasks" ADD "active_at" bigint NOT NULL DEFAULT '0';
      UPDATE agora.tasks k SET attempts = s.attempts, barred = s.barred
      FROM (SELECT task_id, count(*) FILTER (WHERE type = 'task_claimed') AS attempts,
              coalesce(array_agg(claimant) FILTER (WHERE type = 'task_rejected'), '{}') AS barred
            FROM agora.task_steps GROUP BY task_id) s
      WHERE s.task_id = k.task_id;
      UPDATE agora.tasks k SET claim_message_id = m.message_id, claimed_at = m.created_at, term_at = m.created_at,
        heard_at = m.created_at
      FROM (SELECT task_id, max(seq) AS seq FROM agora.task_steps WHERE type = 'task_claimed' GROUP BY task_id) s
        JOIN agora.messages m USING (seq)
      WHERE s.task_id = k.task_id AND k.claimant IS NOT NULL;
      UPDATE agora.tasks k SET ready = t.visible AND NOT t.locked, shelved = t.locked OR NOT t.visible,
        active_at = CASE WHEN t.visible AND NOT t.locked THEN t.last_activity ELSE -1 END
      FROM agora.topics t WHERE t.topic_id = k.task_id AND k.state = 'open';
      CREATE INDEX "tasks_shelved" ON "agora"."tasks"  ("active_at") WHERE shelved;
      CREATE INDEX "tasks_idling" ON "agora"."tasks"  ("active_at") WHERE ready;
      CREATE INDEX "tasks_room_queue" ON "agora"."tasks"  ("room", "assignee", "priority", "seq") WHERE ready;
      CREATE INDEX "tasks_queue" ON "agora"."tasks"  ("assignee", "priority", "seq") WHERE ready;
      CREATE INDEX "tasks_to_review" ON "agora"."tasks"  ("seq") WHERE state = 'delivered' AND reviewers <> '{}';
      CREATE INDEX "tasks_sent_back" ON "agora"."tasks"  ("claimant", "priority", "seq") WHERE sent_back;
      CREATE INDEX "tasks_held" ON "agora"."tasks"  ("claimant", "claim_expires_at") WHERE state = 'claimed';
      CREATE INDEX "tasks_by_parent" ON "agora"."tasks"  ("parent", "seq") WHERE parent IS NOT NULL;
      CREATE INDEX "tasks_by_assignee" ON "agora"."tasks"  ("assignee", "seq") WHERE assignee IS NOT NULL;
      CREATE INDEX "tasks_by_claimant" ON "agora"."tasks"  ("claimant", "seq") WHERE claimant IS NOT NULL;
      CREATE INDEX "tasks_by_priority" ON "agora"."tasks"  ("priority", "seq");
  `;
}
