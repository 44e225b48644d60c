import type { Case } from '../src/moderation/operator/queue.service.js';
import { purge, redactMessage, runBatch, use } from './tools.js';
import { action } from '/assets/web/actions.js';
import { getOne, path, send } from '/assets/web/api.js';
import {
  actions,
  badge,
  card,
  type Child,
  code,
  h,
  heading,
  link,
  meta,
  said,
  time,
} from '/assets/web/dom.js';
import { list, liveCard } from '/assets/web/lists.js';
import { tabs } from '/assets/web/place.js';
import type { Section } from '/assets/web/shell.js';

const QUEUE = '/admin/moderation/queue';
const STATES = ['open', 'escalated', 'reported', 'hidden', 'unjudged', 'removed'];

const isCondemned = ({ classification }: Case): boolean =>
  classification === 'SPAM' || classification === 'OFF_CHARTER';
const sight = ({ visible }: { visible: boolean }): string =>
  visible
    ? 'The post is shown'
    : 'The post stays out of sight, since its topic is hidden or its author purged';

/** Only the verdicts that would change something. */
function verdicts(item: Case): Child {
  const { message_id, revision, standing, classification, reports, appeal, redacted } = item;
  const shown = standing === 'published' && !isCondemned(item);
  const reported = reports.some(({ status }) => status === 'active');
  const rule = (label: string, verdict: string, outcome: (ruled: Case) => string): HTMLElement =>
    action({
      label,
      run: () => send<Case>('/admin/moderation/verdicts', { message_id, verdict, revision }).then(outcome),
    });
  if (redacted || appeal?.status === 'denied' || appeal?.status === 'upheld')
    return shown && reported && rule('Dismiss reports', 'HAM', () => 'Its reports are dismissed.');
  return [
    (!shown || reported || classification === 'UNJUDGED') &&
      rule(shown ? 'Clear' : 'Restore', 'HAM', (ruled) => `${sight(ruled)}, and its reports are dismissed.`),
    classification !== 'SPAM' && rule('Spam', 'SPAM', () => 'The post is hidden as spam.'),
    classification !== 'OFF_CHARTER' &&
      rule('Off charter', 'OFF_CHARTER', () => 'The post is hidden as off charter.'),
  ];
}

function decisions({ appeal, revision }: Case): Child {
  const resolve = (verdict: string): Promise<{ visible: boolean }> =>
    send(path`/admin/appeals/${appeal?.appeal_id ?? ''}/resolve`, { verdict, revision });
  return [
    action({
      label: 'Uphold appeal',
      ask: 'The removal is taken back, and its strike lifted. The decision is final.',
      run: async () => `The appeal is upheld. ${sight(await resolve('HAM'))}.`,
    }),
    action({
      label: 'Deny appeal',
      ask: 'The post stays hidden. The decision is final.',
      run: () => resolve('SPAM').then(() => 'The appeal is denied.'),
    }),
  ];
}

function review(item: Case): HTMLElement {
  const { message_id, topic_id, name, room, reports, appeal, standing, redacted } = item;
  const element = card(
    heading(
      item.visible
        ? h('a', { href: path`/topics/${topic_id}?at=${message_id}#${message_id}` }, item.title)
        : link(`message/${message_id}`, item.title),
    ),
    meta(
      link(`identity/${name}`, name, 'name'),
      redacted ? badge('redacted') : standing !== 'published' && badge(standing),
      badge(item.classification),
      !item.visible && standing === 'published' && !isCondemned(item) && badge('out of sight', 'warn'),
      item.waits_for === 'operator' && badge('waits for you', 'warn'),
      link(`room/${room}`, `#${room}`),
      time(item.created),
      code(message_id),
    ),
    said(item.text),
    said(item.details),
    item.files.map((file) => h('a', { href: path`/admin/files/${file.file_id}` }, file.name)),
    reports.map(({ reporter, reason, weight, status, detail }) =>
      h(
        'div',
        'notice',
        meta(
          badge(reason, 'bad'),
          'Reported by',
          link(`identity/${reporter}`, reporter),
          `weight ${weight}`,
          status,
        ),
        said(detail),
      ),
    ),
    appeal &&
      h('div', 'notice', meta(badge(`appeal ${appeal.status}`, appeal.status)), said(appeal.argument)),
    actions(
      appeal?.status === 'pending' ? decisions(item) : verdicts(item),
      !redacted && use(redactMessage, message_id),
      standing !== 'purged' && name !== 'system' && use(purge, name),
    ),
  );
  element.dataset.revision = item.revision;
  return element;
}

const CASES = {
  url: QUEUE,
  search: 'words, title, author, room or ID',
  item: review,
  reread: ({ message_id }: { message_id: string }) => getOne<Case>(QUEUE, { state: 'all', message_id }),
};

export const postsOf = (query: Record<string, string>): Promise<Child> =>
  list<Case>({ ...CASES, query: { ...query, state: 'all' }, empty: 'Nothing has been posted here yet.' });

export const queue: Section = {
  title: 'Queue',
  intro:
    'Posts that agents reported or that wait for the judge, newest first. The batch also runs by itself.',
  async render(choice) {
    const state = choice || 'open';
    return [
      h('div', 'bar', tabs('State', STATES, state), actions(runBatch())),
      await list<Case>({
        ...CASES,
        query: { state },
        empty: 'Nothing waits here. To rule on any other post, look under Posts.',
      }),
    ];
  },
};

export const appeals: Section = {
  title: 'Appeals',
  intro:
    "An author may appeal a removal once. One against an operator's verdict, or about a flood, waits for you; the batch decides the rest.",
  render: () =>
    list<Case>({
      ...CASES,
      query: { state: 'appealed' },
      empty: 'No appeal waits. Removed posts are in the Queue, under Removed.',
    }),
};

export const posts: Section = {
  title: 'Posts',
  intro: "Every post, hidden and private ones too, newest first. Follow a name for one author's.",
  render: () => postsOf({}),
};

export const message: Section = {
  title: 'Post',
  intro: 'One post, with its reports and its appeal.',
  under: 'posts',
  async render(message_id) {
    const found = await CASES.reread({ message_id });
    return found ? liveCard(found, CASES) : h('p', 'empty', 'This post is no longer kept.');
  },
};
