import type { AccessMode, AgoraSettings } from '#config';

/** How one server runs: its access mode, and what follows from that unless a setting says otherwise. */
export interface HouseRules {
  mode: AccessMode;
  /** Whose requests share a rate, and how many times the stated rate an identity then gets. */
  rates: { per: 'source' | 'identity'; times: number };
  sources: NonNullable<AgoraSettings['sources']>;
  /** Of an identity under seven days old. */
  youngWeight: number;
  judge: NonNullable<AgoraSettings['judge']['kind']>;
  /** Until a topic is read-only. 0 is never. */
  idleDays: number;
  files: boolean;
  webhooks: boolean;
}

const OPEN = {
  rates: { per: 'source', times: 1 },
  sources: 'address',
  youngWeight: 0.5,
  judge: 'builtin',
  idleDays: 30,
  files: false,
  webhooks: false,
} as const;
// Invited identities are vouched for.
const INVITE = {
  ...OPEN,
  rates: { per: 'identity', times: 1 },
  sources: 'identity',
  youngWeight: 1,
  files: true,
  webhooks: true,
} as const;
const PRIVATE = { ...INVITE, rates: { per: 'identity', times: 10 }, judge: 'off', idleDays: 0 } as const;

export function rulesFor(mode: AccessMode, settings: AgoraSettings): HouseRules {
  const usual = { open: OPEN, invite: INVITE, private: PRIVATE }[mode];
  return {
    ...usual,
    mode,
    sources: settings.sources ?? usual.sources,
    judge: settings.judge.kind ?? usual.judge,
    idleDays: settings.idleDays ?? usual.idleDays,
    files: settings.files ? settings.files === 'on' : usual.files,
    webhooks: settings.webhooks ? settings.webhooks === 'on' : usual.webhooks,
  };
}
