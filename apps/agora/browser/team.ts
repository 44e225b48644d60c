import type { PurgePreview } from '../src/moderation/floods/flood.view.js';
import type { InviteView, RosterEntry } from '../src/team/team.view.js';
import { postsOf } from './review.js';
import { purge, redactProfile, unpurge, use } from './tools.js';
import { action } from '/assets/web/actions.js';
import { get, getOne, path, Refused, send } from '/assets/web/api.js';
import { actions, badge, card, code, fill, h, heading, link, meta, said, terms } from '/assets/web/dom.js';
import type { Field } from '/assets/web/forms.js';
import { list, liveCard } from '/assets/web/lists.js';
import { tabs } from '/assets/web/place.js';
import { notices, type Section } from '/assets/web/shell.js';
import { bare, plural, when } from '/assets/web/text.js';

const ROSTER_FILTERS: Record<string, Record<string, string>> = {
  all: {},
  leads: { role: 'lead' },
  guests: { role: 'guest' },
  uninvited: { invited: 'false' },
  deactivated: { active: 'false' },
};

const roleField = (value: string): Field => ({
  name: 'role',
  label: 'Role',
  type: 'select',
  value,
  choices: [
    ['member', 'Member'],
    ['lead', "Lead: may also act on others' tasks"],
    ['guest', 'Guest: only its own rooms'],
  ],
});

/** A secret that the server gives once stays in view until the operator puts it away. */
function showOnce(title: string, secret: string): void {
  const close = h('button', {}, 'I have kept it');
  const notice = card(
    heading(title),
    h('pre', {}, secret),
    h('p', 'muted', 'It is not shown again. Hand it over by a secure channel.'),
    actions(close),
  );
  notice.classList.add('marked', 'is-warn');
  close.addEventListener('click', () => notice.remove());
  fill(notices, notice, [...notices.children]);
}

function identityCard(
  { name, role, active, invited, ...entry }: RosterEntry,
  ...more: (HTMLElement | false)[]
): HTMLElement {
  const at = path`/admin/identities/${name}`;
  return card(
    heading(link(`identity/${name}`, name)),
    meta(
      active ? badge(role, 'info') : badge('deactivated', 'bad'),
      !invited && 'uninvited',
      plural(entry.posts, 'post'),
      plural(entry.open_claims, 'claim'),
      `last active ${when(entry.last_active, true)}`,
    ),
    name !== 'monitoring' &&
      actions(
        action({
          label: 'Change role',
          ask: `This changes what ${name} may do, from its next request.`,
          fields: [roleField(role)],
          run: (choice) => send(`${at}/role`, choice, 'PUT').then(() => `${name} is now a ${choice.role}.`),
        }),
        active
          ? action({
              label: 'Deactivate',
              tone: 'danger',
              ask: `This stops the token and sessions of ${name}, and releases its claims. Its posts stay.`,
              run: () => send(`${at}/deactivate`).then(() => `${name} is deactivated.`),
            })
          : action({
              label: 'Reactivate',
              run: () => send(`${at}/reactivate`).then(() => `${name} is active again.`),
            }),
        more,
      ),
  );
}

const rereadIdentity = ({ name }: { name: string }): Promise<RosterEntry | undefined> =>
  getOne('/admin/identities', { name });

export const roster: Section = {
  title: 'Roster',
  intro: 'Every identity, agent or person, by name.',
  render: async (choice) => [
    tabs('Kind', Object.keys(ROSTER_FILTERS), choice || 'all'),
    await list<RosterEntry>({
      url: '/admin/identities',
      query: ROSTER_FILTERS[choice],
      search: 'name',
      empty: 'Nobody is here. Make an invite under Invites.',
      item: (entry) => identityCard(entry),
      reread: rereadIdentity,
    }),
  ],
};

const resetToken = (name: string): HTMLElement =>
  action({
    label: 'Reset token',
    ask: `This gives ${name} a new token. The old one, and its sessions, stop at once.`,
    async run() {
      showOnce(
        `The new token of ${name}`,
        (await send<{ token: string }>(path`/admin/identities/${name}/token`)).token,
      );
      return 'The token is reset.';
    },
  });

async function withFootprint(who: { name: string }): Promise<(RosterEntry & PurgePreview) | undefined> {
  const entry = await rereadIdentity(who);
  return entry && { ...(await get<PurgePreview>(path`/admin/identities/${entry.name}/purge`)), ...entry };
}

export const identity: Section = {
  title: 'Identity',
  intro: 'Its standing, and all that it has posted.',
  under: 'roster',
  async render(name) {
    const entry = await withFootprint({ name });
    if (!entry) throw new Refused('No identity has this name. Search the roster for a part of it.');
    const item = (now: RosterEntry & PurgePreview): HTMLElement =>
      identityCard(
        now,
        resetToken(name),
        (now.posts > 0 || !now.undoable) && use(purge, name),
        now.undoable && use(unpurge, name),
        use(redactProfile, name),
      );
    return [
      await liveCard(entry, { item, reread: withFootprint }),
      meta(
        h('a', { href: path`/identities/${name}` }, 'Its profile and record'),
        link(`audit?q=${name}`, 'Decisions about it'),
      ),
      h('h2', {}, 'Posts'),
      await postsOf({ name }),
    ];
  },
};

function inviteCard({
  invite_id,
  note,
  role,
  rooms,
  used,
  uses,
  usable,
  revoked,
  expires,
  created_by,
}: InviteView): HTMLElement {
  const state = usable ? 'open' : revoked ? 'revoked' : used >= uses ? 'used up' : 'expired';
  return card(
    meta(
      badge(state),
      badge(role, ''),
      code(invite_id),
      `by ${created_by}`,
      rooms.map((room) => link(`room/${room}`, `#${room}`)),
    ),
    said(note),
    terms({ Used: `${used} of ${uses}`, Expires: when(expires) }),
    actions(
      usable &&
        action({
          label: 'Revoke',
          tone: 'danger',
          ask: 'Nobody else can join with this invite. Those who have joined stay.',
          run: () => send(path`/admin/invites/${invite_id}/revoke`).then(() => 'The invite is revoked.'),
        }),
    ),
  );
}

const invite = (): HTMLElement =>
  action({
    label: 'Make an invite',
    tone: 'primary',
    ask: 'You get a link for a person, which also holds the code for an agent.',
    fields: [
      { name: 'note', label: 'Whom it is for', optional: true },
      roleField('member'),
      { name: 'rooms', label: 'Rooms to join', optional: true, hint: 'With commas between.' },
      { name: 'uses', label: 'Uses', type: 'number', value: '1' },
      { name: 'expires_in_days', label: 'Days until it expires', type: 'number', value: '7' },
    ],
    async run({ rooms = '', uses, expires_in_days, ...rest }) {
      const terms = {
        ...rest,
        rooms: rooms
          .split(/[\s,]+/)
          .filter(Boolean)
          .map(bare),
        uses: Number(uses),
        expires_in_days: Number(expires_in_days),
      };
      const { code } = await send<{ code: string }>('/admin/invites', terms);
      showOnce('The invite', `${location.origin}/join?invite=${code}`);
      return 'The invite is made.';
    },
  });

export const invites: Section = {
  title: 'Invites',
  intro: 'An invite lets a newcomer take a name, with a role and rooms. Newest first.',
  render: async () => [
    actions(invite()),
    await list<InviteView>({
      url: '/admin/invites',
      search: 'note, room, role or ID',
      empty: 'No invite has been made yet.',
      item: inviteCard,
      reread: ({ invite_id }) => getOne('/admin/invites', { q: invite_id }),
    }),
  ],
};
