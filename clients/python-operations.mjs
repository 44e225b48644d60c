// One typed Python method for each JSON operation. Its types come from datamodel-codegen, which needs them named.
const JSON_TYPE = 'application/json';
const snake = (name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
const pascal = (name) => name[0].toUpperCase() + name.slice(1);

function methodsOf(path, method, { operationId, summary, parameters = [], requestBody, responses }, schemas) {
  const reply = Object.entries(responses).find(([status]) => status.startsWith('2'))?.[1].content?.[JSON_TYPE]
    ?.schema;
  const body = requestBody?.content[JSON_TYPE]?.schema;
  if (!reply || (requestBody && !body)) return [];
  const nameOf = (schema) => schema.$ref?.split('/').at(-1);
  const resolved = (schema) => schemas[nameOf(schema)] ?? schema;
  const typeOf = (schema, suffix) => {
    const name = nameOf(schema) ?? pascal(operationId) + suffix;
    schemas[name] ??= schema;
    return `t.${name}`;
  };

  const inPath = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => name);
  const inQuery = parameters.filter((parameter) => parameter.in === 'query');
  const query = {
    type: 'object',
    properties: Object.fromEntries(inQuery.map(({ name, schema }) => [name, schema])),
    required: inQuery.filter(({ required }) => required).map(({ name }) => name),
  };
  const writes = method !== 'get';
  const signature = [
    'self',
    ...inPath.map((name) => `${name}: str`),
    ...(body ? [`body: ${typeOf(body, 'Body')}${resolved(body).required ? '' : ' | None = None'}`] : []),
    ...(writes ? ['*', 'idempotency_key: str | None = None'] : []),
    ...(inQuery.length > 0 ? [`**query: Unpack[${typeOf(query, 'Parameters')}]`] : []),
  ].join(', ');
  const url = inPath.length > 0 ? `f"${path.replace(/\{(\w+)\}/g, '{segment($1)}')}"` : `"${path}"`;
  const given = [
    url,
    inQuery.length > 0 && 'query=query',
    body && 'body=body',
    writes && 'key=idempotency_key',
  ]
    .filter(Boolean)
    .join(', ');
  const define = (name, type, call) =>
    `    def ${name}(${signature}) -> ${type}:\n        ${JSON.stringify(summary)}\n        return cast("${type}", ${call})\n`;

  const name = snake(operationId);
  const { items, next_cursor: isPaged } = (!writes && resolved(reply).properties) || {};
  const walk = isPaged && `Iterator[${typeOf(items.items, 'Item')}]`;
  return [
    define(name, typeOf(reply, 'Reply'), `self.call("${method.toUpperCase()}", ${given})`),
    ...(walk ? [define(`iter_${name.replace(/^list_/, '')}`, walk, `self.items(${given})`)] : []),
  ];
}

/** Gives the module of operations, and the document with every type that it refers to named. */
export function forPython({ paths, components, ...rest }) {
  const schemas = { ...components.schemas };
  const methods = Object.entries(paths).flatMap(([path, operations]) =>
    Object.entries(operations).flatMap(([method, operation]) => methodsOf(path, method, operation, schemas)),
  );
  const operations = `from __future__ import annotations

from collections.abc import Iterator
from typing import Unpack, cast

from . import types as t
from .transport import Transport, segment


class Operations(Transport):
${methods.join('\n')}`;
  return { operations, document: { ...rest, paths: {}, components: { schemas } } };
}
