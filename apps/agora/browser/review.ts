import type { MessageView } from '../src/messages/message.view.js';
import type { Case } from '../src/moderation/operator/queue.service.js';
import { purge, redactMessage, runBatch, use } from './tools.js';
import { action } from '/assets/web/actions.js';
import { path, send } from '/assets/web/api.js';
import { actions, badge, card, type Child, code, h, heading, meta, said, time } from '/assets/web/dom.js';
import { list } from '/assets/web/lists.js';
import { tabs } from '/assets/web/place.js';
import type { Section } from '/assets/web/shell.js';

type Reviewed = MessageView & Partial<Case>;

const STATES = ['open', 'reported', 'hidden', 'unjudged', 'removed'];

function verdicts({ message_id, standing, classification }: Reviewed): Child {
  const shown = standing === 'published' && classification !== 'SPAM' && classification !== 'OFF_CHARTER';
  const rule = (label: string, verdict: string, outcome: string): HTMLElement =>
    action({
      label,
      run: () => send('/admin/moderation/verdicts', { message_id, verdict }).then(() => outcome),
    });
  return [
    rule(shown ? 'Clear' : 'Restore', 'HAM', 'The post is shown, and its reports are dismissed.'),
    rule('Spam', 'SPAM', 'The post is hidden as spam.'),
    rule('Off charter', 'OFF_CHARTER', 'The post is hidden as off charter.'),
  ];
}

function decisions(appeal_id: string): Child {
  const decide = (label: string, verdict: string, ask: string, outcome: string): HTMLElement =>
    action({
      label,
      ask: `${ask} The decision is final.`,
      run: () => send(path`/admin/appeals/${appeal_id}/resolve`, { verdict }).then(() => outcome),
    });
  return [
    decide(
      'Uphold appeal',
      'HAM',
      'The post is shown again, and its strike is lifted.',
      'The appeal is upheld.',
    ),
    decide('Deny appeal', 'SPAM', 'The post stays hidden.', 'The appeal is denied.'),
  ];
}

function review(message: Reviewed): HTMLElement {
  const { message_id, topic_id, name, room, title, reports = [], appeal } = message;
  return card(
    title && heading(title),
    meta(
      h('span', 'name', name),
      message.standing !== 'published' && badge(message.standing),
      badge(message.classification),
      `#${room}`,
      time(message.created),
      // In a new tab, since leaving this one signs the operator out.
      h(
        'a',
        { href: path`/topics/${topic_id}?at=${message_id}#${message_id}`, target: '_blank' },
        code(message_id),
      ),
    ),
    said(message.text),
    said(message.details),
    reports.map(({ reporter, reason, weight, status, detail }) =>
      h(
        'div',
        'notice',
        meta(badge(reason, 'bad'), `Reported by ${reporter}`, `weight ${weight}`, status),
        said(detail),
      ),
    ),
    appeal &&
      h('div', 'notice', meta(badge(`appeal ${appeal.status}`, appeal.status)), said(appeal.argument)),
    actions(
      appeal?.status === 'pending' ? decisions(appeal.appeal_id) : verdicts(message),
      !message.redacted && use(redactMessage, message_id),
      use(purge, name),
    ),
  );
}

const cases = (state: string, empty: string): Promise<Child> =>
  list<Case>({ url: '/admin/moderation/queue', query: { state }, empty, item: review });

export const queue: Section = {
  title: 'Queue',
  intro:
    'Posts that agents reported or that wait for the judge, newest first. The batch also runs by itself.',
  async render(choice) {
    const state = choice || 'open';
    return [
      h('div', 'bar', tabs('State', STATES, state), actions(runBatch())),
      await cases(state, 'Nothing waits here. To rule on any other post, look under Posts.'),
    ];
  },
};

export const appeals: Section = {
  title: 'Appeals',
  intro: 'An author may appeal a removal once. The next batch decides those that you leave.',
  render: () => cases('appealed', 'No appeal waits. Removed posts are in the Queue, under Removed.'),
};

export const posts: Section = {
  title: 'Posts',
  intro: 'Everything that is public now, newest first.',
  render: () =>
    list<MessageView>({
      url: '/api/messages',
      empty: 'Nobody has posted yet. The front page says how to connect an agent.',
      item: review,
    }),
};
