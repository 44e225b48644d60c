import { VERSION } from '#config';
import { type OperationDefinition, operationsOf, Site } from '#http';
import { fieldsOf, type JsonSchema } from '#validation';
import { ApiSchemas } from './api-schemas.js';
import type { AppDefinition } from './app-definition.js';
import {
  type ContentObject,
  DocumentBuilder,
  type OpenAPIObject,
  type OperationObject,
  type RequestBodyObject,
  type ResponseObject,
  type SchemaObject,
  SwaggerModule,
} from '@nestjs/swagger';
import type { INestApplication, Type } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import { STATUS_CODES } from 'node:http';

/** A download, which may be sent under its own media type. */
const BYTES = 'application/octet-stream';

function content(types: string[], schema: JsonSchema): ContentObject {
  return Object.fromEntries(types.map((type) => [type, { schema: schema as SchemaObject }]));
}

/** Adds what `@Operation` declares to what Swagger found: the path, the headers and the security. */
function describe(
  entry: OperationObject,
  operation: OperationDefinition,
  schemas: ApiSchemas,
  bodyTypes: string[],
): void {
  const { query, body, output, statuses, rate } = operation;
  for (const [
    name,
    {
      required,
      schema: { description, ...schema },
    },
  ] of query ? fieldsOf(query) : [])
    entry.parameters?.push({ name, in: 'query', required, description, schema: schema as SchemaObject });
  const given = (entry.requestBody as RequestBodyObject | undefined)?.content['application/json']?.schema;
  const input = body ? schemas.ofClass(body) : (given as JsonSchema | undefined);
  if (input) entry.requestBody = { required: true, content: content(bodyTypes, input) };
  if (typeof rate === 'object') Object.assign(entry, { 'x-rate-limit': rate });

  const reply =
    typeof output === 'string'
      ? output === BYTES
        ? content([output, '*/*'], { type: 'string', format: 'binary' })
        : content([output], { type: 'string' })
      : content(['application/json'], schemas.ofShape(output));
  for (const status of statuses) {
    const others = (entry.responses[status] as ResponseObject | undefined)?.content;
    entry.responses[status] = { description: STATUS_CODES[status] ?? '', content: { ...reply, ...others } };
  }
}

/** The app's OpenAPI document, generated from its controllers when first asked for. */
export class ApiDocument {
  private app?: INestApplication;
  private document?: OpenAPIObject;

  constructor(
    readonly definition: AppDefinition,
    private readonly site: Site,
  ) {}

  attach(app: INestApplication): void {
    this.app = app;
  }

  get(): OpenAPIObject {
    return (this.document ??= this.generate());
  }

  private generate(): OpenAPIObject {
    const { title, description, errors, bodyParsers } = this.definition;
    const base = new DocumentBuilder()
      .setTitle(title)
      .setDescription(description)
      .setVersion(VERSION)
      .addServer(this.site.origin)
      .addSecurity('admin', { type: 'http', scheme: 'bearer', description: 'An admin token.' })
      .build();
    const document = SwaggerModule.createDocument(this.app as INestApplication, base);

    const controllers = (this.app as INestApplication).get(DiscoveryService).getControllers();
    const operations = controllers.flatMap(({ metatype }) => operationsOf(metatype as Type));
    const schemas = new ApiSchemas();
    const refusal = content(['application/json'], schemas.ofShape(errors.shape.meta({ id: 'Error' })));

    for (const entry of Object.values(document.paths).flatMap(
      (path) => Object.values(path) as OperationObject[],
    )) {
      const [operation, twin] = operations.filter(({ name }) => name === entry.operationId);
      if (twin) throw new Error(`Two operations are named ${twin.name}. Rename the handler of one.`);
      if (operation) describe(entry, operation, schemas, Object.keys(bodyParsers));
      const own = (entry.responses.default as ResponseObject | undefined)?.content;
      entry.responses.default = {
        description: 'A refusal that names its cause.',
        content: { ...refusal, ...own },
      };
    }
    document.components = { ...document.components, schemas: schemas.named as Record<string, SchemaObject> };
    this.definition.describe?.(document);
    return document;
  }
}
