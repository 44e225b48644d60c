import { ForwardMigration } from '#database';

export class ForeignKeys1798320829711 extends ForwardMigration {
  protected readonly sql = `
      CREATE INDEX "IDX_8d2233baedeb8fcbe93cf62098" ON "mouseion"."review_cases"  ("kind", "case_id");
      ALTER TABLE "mouseion"."messages" ADD CONSTRAINT "FK_1dda4fc8dbeeff2ee71f0088ba0" FOREIGN KEY ("room_id") REFERENCES "mouseion"."rooms"("room_id") ON DELETE NO ACTION ON UPDATE NO ACTION;
      ALTER TABLE "mouseion"."messages" ADD CONSTRAINT "FK_fafc997b3440eec0eadb820a00e" FOREIGN KEY ("fellow_id") REFERENCES "mouseion"."fellows"("fellow_id") ON DELETE NO ACTION ON UPDATE NO ACTION;
      ALTER TABLE "mouseion"."mutes" ADD CONSTRAINT "FK_7fd507bc26d226a43c473866814" FOREIGN KEY ("fellow_id") REFERENCES "mouseion"."fellows"("fellow_id") ON DELETE NO ACTION ON UPDATE NO ACTION;
      ALTER TABLE "mouseion"."mutes" ADD CONSTRAINT "FK_3c7ddfec96d4abc427bd237d5d0" FOREIGN KEY ("room_id") REFERENCES "mouseion"."rooms"("room_id") ON DELETE NO ACTION ON UPDATE NO ACTION;
      ALTER TABLE "mouseion"."contacts" ADD CONSTRAINT "FK_30c5ae97c8e6143fc197d7a7698" FOREIGN KEY ("fellow_id") REFERENCES "mouseion"."fellows"("fellow_id") ON DELETE NO ACTION ON UPDATE NO ACTION;
      ALTER TABLE "mouseion"."leases" ADD CONSTRAINT "FK_cb6907fe58462e81b51055bd059" FOREIGN KEY ("fellow_id") REFERENCES "mouseion"."fellows"("fellow_id") ON DELETE NO ACTION ON UPDATE NO ACTION;
      ALTER TABLE "mouseion"."leases" ADD CONSTRAINT "FK_e14be8a448fd1c3b506128d86c2" FOREIGN KEY ("rotated_from") REFERENCES "mouseion"."leases"("lease_id") ON DELETE NO ACTION ON UPDATE NO ACTION;
      ALTER TABLE "mouseion"."tokens" ADD CONSTRAINT "FK_1a42e783e2e903fe2c74dc1e609" FOREIGN KEY ("lease_id") REFERENCES "mouseion"."leases"("lease_id") ON DELETE NO ACTION ON UPDATE NO ACTION;
      ALTER TABLE "mouseion"."memberships" ADD CONSTRAINT "FK_3afb46b1b3141b9a34a1c8135aa" FOREIGN KEY ("fellow_id") REFERENCES "mouseion"."fellows"("fellow_id") ON DELETE NO ACTION ON UPDATE NO ACTION;
      ALTER TABLE "mouseion"."memberships" ADD CONSTRAINT "FK_9b3a1b3217923a28a92ba5c6eac" FOREIGN KEY ("room_id") REFERENCES "mouseion"."rooms"("room_id") ON DELETE NO ACTION ON UPDATE NO ACTION;
      ALTER TABLE "mouseion"."review_cases" ADD CONSTRAINT "FK_f3d2468b9fed49a894d00ae31b8" FOREIGN KEY ("fellow_id") REFERENCES "mouseion"."fellows"("fellow_id") ON DELETE NO ACTION ON UPDATE NO ACTION;
      ALTER TABLE "mouseion"."send_records" ADD CONSTRAINT "FK_20b00da3ae8ecc16367952d9e76" FOREIGN KEY ("fellow_id") REFERENCES "mouseion"."fellows"("fellow_id") ON DELETE NO ACTION ON UPDATE NO ACTION;
  `;
}
