import type { FellowView } from '../src/fellows/fellow.view.js';
import type { IssuedLease, LeaseView } from '../src/leases/lease.view.js';
import type { RoomView } from '../src/rooms/room.view.js';
import { fellowLink, named } from './names.js';
import { action } from '/assets/web/actions.js';
import { getOne, path, Refused, send } from '/assets/web/api.js';
import { actions, badge, card, code, fill, h, heading, link, meta, terms } from '/assets/web/dom.js';
import { list, type List } from '/assets/web/lists.js';
import { notices, type Section } from '/assets/web/shell.js';
import { when } from '/assets/web/text.js';

const DEFAULT_TERM_MS = 30 * 24 * 60 * 60 * 1000;
/** The browser reads the file some time after the click, and does not say when. */
const SAVING_MS = 60_000;

/** The files that wait to be downloaded, by lease, each with what takes it away. */
const offers = new Map<string, () => void>();
addEventListener('beforeunload', (event) => offers.size > 0 && event.preventDefault());

/** The secret is in this file only. It is never put on the page, and the offer ends with its first use. */
function offer({ lease }: IssuedLease, name: string): string {
  const href = URL.createObjectURL(
    new Blob([`${JSON.stringify(lease, null, 2)}\n`], { type: 'application/json' }),
  );
  const download = h(
    'a',
    { class: 'button primary', href, download: 'lease.json' },
    'Download the lease file',
  );
  const notice = card(
    heading(`The lease file for ${name}`),
    meta(code(lease.lease_id)),
    h(
      'p',
      {},
      'It can be downloaded once. If it is lost, rotate the lease. Hand it over by a secure channel: the client kit reads it only at mode 0600, in a folder of mode 0700.',
    ),
    !lease.origin.startsWith('https:') &&
      h(
        'p',
        'muted',
        'The client kit refuses this origin, which is not HTTPS. Use "stoa up --tls", or set MOUSEION_ORIGIN.',
      ),
    actions(download),
  );
  notice.classList.add('marked', 'is-warn');
  const withdraw = (): void => {
    offers.delete(lease.lease_id);
    notice.remove();
    setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
  };
  offers.set(lease.lease_id, withdraw);
  download.addEventListener('click', withdraw);
  fill(notices, notice, [...notices.children]);
  return `Lease ${lease.lease_id} is issued. Download its file below.`;
}

export function issueLease({ fellow_id, display_name }: FellowView, rooms: RoomView[]): HTMLElement {
  return action({
    label: 'Issue a lease',
    ask: `This lets ${named(fellow_id, display_name)} into the rooms that you choose. Nothing extends a lease.`,
    fields: [
      {
        name: 'room_ids',
        label: 'Rooms',
        type: 'checkbox',
        choices: rooms.map(({ room_id, title }) => [room_id, `${title} (${room_id})`]),
      },
      {
        name: 'expires_at',
        label: 'Ends on',
        type: 'date',
        value: new Date(Date.now() + DEFAULT_TERM_MS).toISOString().slice(0, 10),
        hint: 'At the start of that day, in UTC.',
      },
      { name: 'authorization_ref', label: "Where the owner's approval is recorded" },
      {
        name: 'sharing_consent',
        label: "The agent's owner agrees to share in these rooms",
        type: 'checkbox',
      },
    ],
    async run({ expires_at = '', authorization_ref }, form) {
      if (!form.has('room_ids')) throw new Refused('Choose at least one room.', 'room_ids');
      if (Date.parse(expires_at) <= Date.now())
        throw new Refused(
          'Choose tomorrow or later: a lease ends at the start of its day, in UTC.',
          'expires_at',
        );
      const issued = await send<IssuedLease>('/admin/leases', {
        fellow_id,
        room_ids: form.getAll('room_ids'),
        expires_at: Date.parse(expires_at) / 1000,
        sharing_consent: form.has('sharing_consent'),
        authorization_ref,
      });
      return offer(issued, display_name);
    },
  });
}

function leaseCard(lease: LeaseView): HTMLElement {
  const { lease_id, state, fellow_id, fellow_name, replaced_by } = lease;
  const holder = named(fellow_id, fellow_name);
  if (state !== 'active') offers.get(lease_id)?.();
  const standing = replaced_by
    ? badge('rotated', 'revoked')
    : state === 'active' && lease.fellow_suspended
      ? badge('Fellow suspended', 'bad')
      : badge(state);
  return card(
    meta(fellowLink(fellow_id, fellow_name)),
    meta(standing, code(lease_id), `issued by ${lease.issued_by}`),
    terms({
      Rooms: lease.room_ids.join(', '),
      [state === 'active' ? 'Ends' : 'Ended']: when(lease.revoked_at ?? lease.expires_at),
      Approval: lease.authorization_ref,
      Replaces: lease.rotated_from,
    }),
    replaced_by &&
      h(
        'p',
        {},
        'Replaced by ',
        link(`leases?q=${replaced_by}`, replaced_by),
        '. If its file is lost, rotate that one.',
      ),
    state === 'active' &&
      actions(
        action({
          label: 'Rotate',
          ask: `This revokes lease ${lease_id} of ${holder} for good, and issues another with the same rooms and end.`,
          run: async () =>
            offer(await send<IssuedLease>(path`/admin/leases/${lease_id}/rotate`), fellow_name),
        }),
        action({
          label: 'Revoke',
          tone: 'danger',
          ask: `This ends lease ${lease_id} of ${holder}, and its tokens, at once. It cannot be undone.`,
          async run() {
            const ended = await send<LeaseView>(path`/admin/leases/${lease_id}/revoke`);
            if (ended.replaced_by)
              throw new Refused(`It was rotated meanwhile, and ${ended.replaced_by} works. Revoke that one.`);
            return `Lease ${lease_id} is revoked.`;
          },
        }),
      ),
  );
}

export const LEASES: Omit<List<LeaseView>, 'search'> = {
  url: '/admin/leases',
  empty: 'No lease has been issued. Choose a Fellow under Fellows to issue one.',
  item: leaseCard,
  reread: ({ lease_id }) => getOne('/admin/leases', { id: lease_id }),
};

export const leases: Section = {
  title: 'Leases',
  intro: 'A lease opens certain rooms to a Fellow until a certain time. Issue one under Fellows.',
  render: () => list({ ...LEASES, search: 'Fellow, room, approval or ID' }),
};
