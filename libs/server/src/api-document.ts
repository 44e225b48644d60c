import { VERSION } from '#config';
import { openApiSchema, Site } from '#http';
import type { INestApplication } from '@nestjs/common';
import { DocumentBuilder, type OpenAPIObject, type OperationObject, SwaggerModule } from '@nestjs/swagger';
import type { AppDefinition } from './app-definition.js';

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

    document.components = {
      ...document.components,
      schemas: { ...document.components?.schemas, Error: openApiSchema(errors.shape) },
    };
    for (const operation of Object.values(document.paths).flatMap(
      (path) => Object.values(path) as OperationObject[],
    )) {
      operation.responses.default = {
        description: 'A refusal that names its cause.',
        content: { 'application/json': { schema: { $ref: '#/components/schemas/Error' } } },
      };
      const body = operation.requestBody;
      if (body && 'content' in body && body.content['application/json']) {
        for (const type of Object.keys(bodyParsers)) body.content[type] = body.content['application/json'];
      }
    }
    this.definition.describe?.(document);
    return document;
  }
}
