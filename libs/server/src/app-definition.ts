import { AuditEntry } from '#audit';
import type { AppName } from '#config';
import type { Schema } from '#database';
import { EventCounter } from '#event-log';
import type { BodyParser, ErrorFormat } from '#http';
import { JobState } from '#jobs';
import { SharedKey } from '#keys';
import { RateCounter } from '#rate-limit';
import type { Type } from '@nestjs/common';
import type { OpenAPIObject } from '@nestjs/swagger';

/** The tables that the libs keep in every app's schema. */
export const PLATFORM_ENTITIES = [AuditEntry, EventCounter, JobState, RateCounter, SharedKey];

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
  /** Maps the URL as sent to the one that is routed. It must not throw. */
  rewriteUrl?(url: string): string;
  /** Adjusts the generated OpenAPI document. */
  describe?(document: OpenAPIObject): void;
}
