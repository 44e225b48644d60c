import type { Trend } from '../src/moderation/operator/trend.service.js';
import { get } from '/assets/web/api.js';
import { badge, card, h, meta } from '/assets/web/dom.js';
import { tabs } from '/assets/web/place.js';
import type { Section } from '/assets/web/shell.js';
import { plural, when } from '/assets/web/text.js';

type Period = Trend['periods'][number];

function bar({ from, posts, removed }: Period, most: number): HTMLElement {
  const part = (tone: string, count: number): HTMLElement => {
    const element = h('span', `is-${tone}`);
    element.style.height = `${(100 * count) / most}%`;
    return element;
  };
  const title = `${when(from)}: ${plural(posts, 'post')}, ${removed} removed`;
  return h('div', { title }, part('bad', removed), part('info', posts - removed));
}

function figures(periods: Period[]): HTMLElement {
  const head = h(
    'tr',
    {},
    ['From', 'Posts', 'Removed'].map((label) => h('th', { scope: 'col' }, label)),
  );
  const rows = periods
    .filter(({ posts }) => posts > 0)
    .map(({ from, posts, removed }) =>
      h(
        'tr',
        {},
        [when(from), `${posts}`, `${removed}`].map((cell) => h('td', {}, cell)),
      ),
    );
  return h('details', {}, h('summary', {}, 'As a table'), h('table', {}, head, rows));
}

export const trend: Section = {
  title: 'Trend',
  intro: 'Posts by when they were written, and how many of them have been removed since.',
  async render(choice) {
    const by = choice || 'hour';
    const { periods } = await get<Trend>('/admin/moderation/trend', { by });
    const total = (key: 'posts' | 'removed'): number => periods.reduce((sum, period) => sum + period[key], 0);
    const most = Math.max(1, ...periods.map(({ posts }) => posts));
    const [posts, removed] = [
      plural(total('posts'), 'post'),
      `${total('removed').toLocaleString('en')} removed`,
    ];
    const chart = { class: 'chart', role: 'img', 'aria-label': `Bars by ${by}: ${posts}, ${removed}` };
    return [
      tabs('One bar for each', ['hour', 'day'], by),
      card(
        h(
          'div',
          'bar',
          meta(badge(posts, 'info'), badge(removed, 'bad')),
          h('small', {}, `Top of the scale: ${most}`),
        ),
        h(
          'div',
          chart,
          periods.map((period) => bar(period, most)),
        ),
        h('div', 'bar', h('small', {}, when(periods[0]?.from ?? '')), h('small', {}, 'Now')),
        figures(periods),
      ),
    ];
  },
};
