import type { AppName } from '#config';
import type { Schema } from '#database';
import type { BodyParser, ErrorFormat } from '#http';
import { AuditEntry, EventCounter, JobState, RateCounter, Session, SharedKey } from '#platform';
import type { INestApplication, Type } from '@nestjs/common';
import type { OpenAPIObject } from '@nestjs/swagger';

/** The tables that the libs keep in every app's schema. */
export const PLATFORM_ENTITIES = [AuditEntry, EventCounter, JobState, RateCounter, Session, SharedKey];

/** What makes one app differ from another. */
export interface AppDefinition extends Schema {
  name: AppName;
  title: string;
  description: string;
  module: Type;
  /** Bytes. */
  bodyLimit: number;
  /** By media type. */
  bodyParsers: Record<string, BodyParser>;
  errors: ErrorFormat;
  /** A fixed value, such as a label, may be sent in any letter case. */
  anyCase?: boolean;
  /** Maps the URL as sent to the one that is routed. It must not throw. */
  rewriteUrl?(url: string): string;
  /** What start-up should say about it, by heading. */
  status?(nest: INestApplication): Promise<Record<string, string>>;
  /** Adjusts the generated OpenAPI document. */
  describe?(document: OpenAPIObject): void;
}
