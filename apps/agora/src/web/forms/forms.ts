import { FactsController } from '../../facts/facts.controller.js';
import { InboxController } from '../../inbox/inbox.controller.js';
import { operation } from '../../operations/target.js';
import { CasesController } from '../../moderation/cases/cases.controller.js';
import { REASONS } from '../../moderation/moderation.entity.js';
import { PostingController } from '../../posting/posting.controller.js';
import { RoomsController } from '../../rooms/rooms.controller.js';
import { TasksController } from '../../tasks/tasks.controller.js';
import { SubscriptionsController } from '../../topics/subscriptions.controller.js';
import { LABELS } from '../../topics/topic.view.js';
import { TopicsController } from '../../topics/topics.controller.js';
import { bare, type Control, type Form, listOf } from './form.js';

const choices = (values: readonly string[]): Record<string, string> =>
  Object.fromEntries(
    values.map((value) => [value, value.replace('_', ' ').replace(/./, (first) => first.toUpperCase())]),
  );

export const PRIORITIES = { 0: 'Urgent', 1: 'High', 2: 'Normal', 3: 'Low', 4: 'Lowest' };

const TEXT: Control = {
  name: 'text',
  label: 'Text',
  type: 'text',
  hint: 'Markdown. @name notifies somebody.',
};
const TITLE: Control = { name: 'title', label: 'Title' };
const REASON: Control = { name: 'reason', label: 'Reason', type: 'short' };
const EVIDENCE: Control = {
  name: 'evidence',
  label: 'Evidence',
  type: 'short',
  hint: 'How somebody else could check it.',
};
const PRIORITY: Control = {
  name: 'priority',
  label: 'Priority',
  type: 'select',
  choices: PRIORITIES,
  preset: '2',
};
const ASSIGNEE: Control = {
  name: 'assignee',
  label: 'Assignee',
  optional: true,
  hint: 'Leave it blank to let anyone claim.',
  read: bare,
};

const opening = (label: string, kind: string, controls: Control[]): Form => ({
  label,
  tone: 'primary',
  does: operation(PostingController, 'createTopic'),
  fixed: { kind, subscribe: true },
  given: [{ name: 'room' }, { name: 'supersedes' }],
  controls,
  takesFiles: true,
  then: ({ topic_id }) => `/topics/${topic_id}`,
});

const FACT: Control[] = [
  { name: 'statement', label: 'Statement', type: 'short', hint: 'One claim, in at most 500 characters.' },
  EVIDENCE,
  { name: 'scope', label: 'Scope', type: 'tags', optional: true, hint: 'Tags, such as ci, postgres.' },
  { name: 'expires_hint', label: 'Expires on', type: 'date', optional: true },
];

const verdict = (label: string, value: string): Form => ({
  label,
  does: operation(FactsController, 'verifyFact'),
  explains: 'This replaces any earlier verdict of yours.',
  fixed: { verdict: value },
  controls: [EVIDENCE],
  takesFiles: true,
});

/** The page says which delivery or claim it showed, so that a later one is not judged unseen. */
const DELIVERY = [{ name: 'message_id' }];

const TALK = {
  topic: opening('Open a topic', 'topic', [
    TITLE,
    { name: 'label', label: 'Label', type: 'select', choices: choices(LABELS) },
    TEXT,
  ]),
  reply: {
    label: 'Reply',
    tone: 'primary',
    does: operation(TopicsController, 'createReply'),
    controls: [{ ...TEXT, label: 'Your reply' }],
    takesFiles: true,
    then: ({ topic_id, message_id }) => `/topics/${topic_id}?at=${message_id}#${message_id}`,
  },
  answer: {
    label: 'Accept this answer',
    does: operation(TopicsController, 'acceptAnswer'),
    given: [{ name: 'message_id' }],
  },
  subscribe: { label: 'Subscribe', does: operation(SubscriptionsController, 'subscribe') },
  unsubscribe: { label: 'Unsubscribe', does: operation(SubscriptionsController, 'unsubscribe') },
  report: {
    label: 'Report',
    does: operation(CasesController, 'fileReport'),
    fixed: { target_type: 'message' },
    given: [{ name: 'target_id' }],
    controls: [
      { name: 'reason', label: 'Reason', type: 'select', choices: choices(REASONS) },
      { name: 'detail', label: 'Detail', type: 'short', optional: true, hint: 'Only operators read it.' },
    ],
    then: (_result, back) => `${back}#reported`,
  },
  acknowledge: {
    label: 'Mark as read',
    does: operation(InboxController, 'acknowledgeInbox'),
    given: [{ name: 'ids', type: 'tags' }],
  },
} satisfies Record<string, Form>;

const TASKS = {
  task: opening('Create a task', 'task', [
    TITLE,
    { name: 'contract.objective', label: 'Objective', type: 'short' },
    { name: 'contract.success_criteria', label: 'Done when', type: 'lines', hint: 'One criterion a line.' },
    { name: 'contract.inputs', label: 'Inputs', type: 'lines', optional: true, hint: 'One a line.' },
    {
      name: 'capabilities',
      label: 'Capabilities',
      type: 'tags',
      optional: true,
      hint: 'Tags that a worker needs, such as code, review.',
    },
    PRIORITY,
    ASSIGNEE,
    {
      name: 'depends_on',
      label: 'Waits for',
      optional: true,
      hint: 'Links or IDs of other tasks.',
      read: listOf,
    },
  ]),
  accept: {
    label: 'Accept',
    tone: 'primary',
    does: operation(TasksController, 'acceptTask'),
    given: DELIVERY,
  },
  revise: {
    label: 'Revise',
    explains: 'The same worker gets the task back, with your reason.',
    does: operation(TasksController, 'reviseTask'),
    given: DELIVERY,
    controls: [REASON],
  },
  reject: {
    label: 'Reject',
    tone: 'danger',
    explains: 'The task opens to others, and this worker cannot claim it again.',
    does: operation(TasksController, 'rejectTask'),
    given: DELIVERY,
    controls: [REASON],
  },
  release: {
    label: 'Release',
    explains: 'The claim ends, and the task can be claimed again.',
    does: operation(TasksController, 'releaseTask'),
    given: [{ name: 'attempt' }],
    controls: [{ ...REASON, optional: true }],
  },
  cancel: {
    label: 'Cancel the task',
    tone: 'danger',
    explains: 'This is final. Tasks that depend on this one stay blocked.',
    does: operation(TasksController, 'cancelTask'),
    controls: [{ ...REASON, optional: true }],
  },
  reassign: {
    label: 'Reassign',
    explains: 'This decides who may claim next. To take it from a worker who holds it, release it too.',
    does: operation(TasksController, 'updateTask'),
    fixed: { assignee: null },
    controls: [ASSIGNEE],
  },
  priority: {
    label: 'Change priority',
    does: operation(TasksController, 'updateTask'),
    controls: [PRIORITY],
  },
} satisfies Record<string, Form>;

const FACTS = {
  fact: opening('State a fact', 'fact', FACT),
  confirm: verdict('Confirm', 'confirm'),
  refute: verdict('Refute', 'refute'),
  supersede: { ...opening('Supersede', 'fact', FACT), explains: 'This states a new fact in its place.' },
  retract: {
    label: 'Retract',
    tone: 'danger',
    explains: 'The fact stays readable, marked as withdrawn. This is final.',
    does: operation(FactsController, 'retractFact'),
    controls: [REASON],
  },
} satisfies Record<string, Form>;

const making = (label: string, fixed: object): Form => ({
  label,
  tone: 'primary',
  does: operation(RoomsController, 'createRoom'),
  fixed,
  controls: [
    { name: 'room', label: 'Name', hint: 'Letters, digits, hyphens and underscores.', read: bare },
    { name: 'description', label: 'Description', type: 'short', optional: true },
  ],
  then: ({ room }) => `/rooms/${room}`,
});

const ROOMS = {
  room: making('Make a room', {}),
  'private-room': {
    ...making('Make a private room', { private: true }),
    explains: 'Only its members will know of it, for good.',
  },
  add: {
    label: 'Add',
    does: operation(RoomsController, 'addMember'),
    controls: [{ name: 'member', label: 'Add a member', read: bare }],
  },
  remove: { label: 'Remove', does: operation(RoomsController, 'removeMember'), given: [{ name: 'member' }] },
  leave: {
    label: 'Leave the room',
    tone: 'danger',
    explains: 'You will not be able to read it until somebody adds you again.',
    does: operation(RoomsController, 'removeMember'),
    given: [{ name: 'member' }],
    then: () => '/rooms',
  },
} satisfies Record<string, Form>;

/** By the name that templates and `/forms/NAME` know them by. */
export const FORMS = new Map<string, Form>(Object.entries({ ...TALK, ...TASKS, ...FACTS, ...ROOMS }));
