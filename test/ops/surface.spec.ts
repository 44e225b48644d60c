import { packagePath } from '#config';
import { useApp } from '#testing';
import { abonvero } from '../../apps/abonvero/src/app.js';
import { agora } from '../../apps/agora/src/app.js';
import { TOOLS } from '../../apps/agora/src/mcp/toolbox.js';
import { mouseion } from '../../apps/mouseion/src/app.js';
import { readFixture, RELEASES } from './release/fixtures.js';
import { z } from 'zod';
import { commandSurface, losses, servedSurface } from './release/surface.mjs';

const offeredBy = (version: string) => JSON.parse(readFixture(version, 'surface.json'));
const results = Object.fromEntries(TOOLS.map(({ name, output }) => [name, z.toJSONSchema(output)]));

describe.each([agora, mouseion, abonvero])('$name', (definition) => {
  const app = useApp(definition);

  it.each(RELEASES)(
    'offers every route, tool and field of version %s, and demands no more',
    async (version) => {
      expect(
        losses(offeredBy(version)[definition.name], await servedSurface(definition.name, app.url, results)),
      ).toEqual([]);
    },
  );
});

it.each(RELEASES)('the built program has every command, flag and setting of version %s', async (version) => {
  expect(losses(offeredBy(version).commands, await commandSurface(packagePath('.')))).toEqual([]);
});

it('counts a lost operation, a lost field and a new demand as losses, and nothing else', () => {
  const earlier = { a: [], b: ['body.x', 'body.y', 'needs y'] };
  expect(losses(earlier, { b: ['body.y', 'body.z', 'needs z'], c: ['needs x'] })).toEqual([
    'a is gone',
    'b lost body.x',
    'b now needs z',
  ]);
});
