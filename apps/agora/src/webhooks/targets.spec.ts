import { mayReach, targetProblem } from './targets.js';

it.each([
  ...[
    '0.0.0.0',
    '0.1.2.3',
    '10.0.0.1',
    '100.64.0.1',
    '127.0.0.1',
    '169.254.1.1',
    '172.16.0.1',
    '192.168.1.1',
  ],
  ...['192.0.0.8', '192.0.2.1', '198.18.0.1', '224.0.0.1', '240.0.0.1', '255.255.255.255'],
  ...['::', '::1', '::7f00:1', '::ffff:10.0.0.1', '64:ff9b::a00:1', '2002:a00:1::', '2001::1', '2001:db8::1'],
  ...['fc00::1', 'fe80::1', 'fec0::1', 'ff02::1', 'nonsense'],
])('%s is not public', (ip) => expect(mayReach(ip, 'https:', [])).toBe(false));

it.each(['11.0.0.1', '172.32.0.1', '2a00::1', '::ffff:11.0.0.1'])('%s is public, for HTTPS only', (ip) =>
  expect(['https:', 'http:'].map((protocol) => mayReach(ip, protocol, []))).toEqual([true, false]),
);

it.each([
  ['10.1.2.3', true],
  ['::ffff:10.1.2.3', true],
  ['10.2.0.1', false],
  ['fd00::5', true],
  ['fd00::6', false],
  ['11.0.0.1', false],
])('a list decides HTTP to %s', (ip, reached) =>
  expect(mayReach(ip, 'http:', ['10.1.0.0/16', 'fd00::5'])).toBe(reached),
);

it.each([
  ...[
    'https://127.1/',
    'https://2130706433/',
    'https://0x7f.0.0.1/',
    'https://017700000001/',
    'https://[::1]/',
  ],
  ...['https://[::ffff:7f00:1]/', 'https://LOCALHOST./', 'https://a.localhost/', 'https://１２７.０.０.１/'],
  ...['http://hooks.example/', 'ftp://hooks.example/', 'https://me:pw@hooks.example/', 'hooks.example'],
])('%s is refused at once', (url) => expect(targetProblem(url, [])).toMatch(/^must/));

it('leaves a name to be checked when it is connected to', () => {
  expect(targetProblem('https://hooks.example:8443/a?b', [])).toBeNull();
  expect(targetProblem('http://builder/', ['10.0.0.0/8'])).toBeNull();
});
