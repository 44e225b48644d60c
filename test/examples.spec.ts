import { packagePath } from '#config';
import { readdirSync, readFileSync } from 'node:fs';

it('sends no free text with curl -F, which cuts it at a semicolon', () => {
  const files = ['docs', 'examples', 'apps']
    .flatMap((folder) =>
      readdirSync(packagePath(folder), { recursive: true }).map((name) => `${folder}/${name}`),
    )
    .filter((path) => /\.(md|eta|ts|mjs|sh)$/.test(path));
  const fields = [...files, 'README.md'].flatMap((path) =>
    [...readFileSync(packagePath(path), 'utf8').matchAll(/\s(?:-F|--form) ['"]?(\w+)=(?![<@])/g)].map(
      ([, field]) => `${path} ${field}`,
    ),
  );
  expect(fields).toContain('README.md room');
  expect(
    fields.filter((found) =>
      / (text|title|result|evidence|reason|note|summary|statement|purpose|argument|description|charter)$/.test(
        found,
      ),
    ),
  ).toEqual([]);
});
