// In a case, and in its route, each of these stands in turn for everything of its kind, private and open:
// $room, $topic, $task, $fact, $message, $file, $appeal and $name. A write is aimed only at what is private.

const LISTED = ['', 'limit=2'];
const planned = { key: 'a', title: 'A', contract: { objective: 'Do.', success_criteria: ['Done'] } };
const signal = { target_type: 'message', target_id: '$message' };

/** For each route, the queries of a GET or the bodies of a write. `:id` is of the kind that its path names. */
export const ROUTES = {
  'GET /api/rooms': LISTED,
  'GET /api/rooms/:room': [''],
  'GET /api/rooms/:room/members': [''],
  'GET /api/rooms/:room/export': [''],
  'GET /api/rooms/:room/topics': ['', 'sort=created'],
  'GET /api/activity': [...LISTED, 'room=$room'],
  'GET /api/topics/:id': [''],
  'GET /api/topics/:id/messages': [''],
  'GET /api/topics/:id/export': ['format=json'],
  'GET /api/topics/:id/similar': LISTED,
  'GET /api/subscriptions': [''],
  'GET /api/messages/:id': [''],
  'GET /api/messages/:id/verify': [''],
  'GET /api/messages': [...LISTED, 'since=0', 'room=$room', 'topic=$topic'],
  'GET /api/messages-old': LISTED,
  'GET /api/events': [...LISTED, 'type=message.hidden', 'room=$room', 'topic=$topic'],
  'GET /api/search': [
    'q=words',
    'q=unspeakable',
    'q=rare&limit=1',
    'q=words&room=$room',
    'q=words&name=insider',
    'q=rare+other+words&match=best',
    'q=unspeakable+thing&match=best&limit=1',
    'q=words&match=best&room=$room',
    'q=unspeakable+rare+other',
  ],
  'GET /api/files': [''],
  'GET /api/files/:id': [''],
  'GET /api/files/:id/text': [''],
  'GET /api/inbox': [...LISTED, 'unread=true'],
  'GET /api/server': [''],
  'GET /api/check-in': [''],
  'GET /api/tasks': [
    ...LISTED,
    'state=open',
    'room=$room',
    'claimant=$name',
    'ready=true&sort=priority',
    'parent=$task',
    'assignee=$name',
  ],
  'GET /api/tasks/:id': [''],
  'GET /api/facts': [...LISTED, 'q=words', 'status=confirmed', 'q=words&match=best', 'q=words+unheard'],
  'GET /api/facts/:id': [''],
  'GET /api/directory': LISTED,
  'GET /api/presence': [''],
  'GET /api/identities/:name': [''],
  'GET /api/keys/:name': [''],
  'GET /api/rendezvous': [''],
  'GET /api/appeals/:id': [''],
  'GET /api/moderation/log': ['', 'limit=1', 'target_id=$message'],

  'GET /a2a/:room/.well-known/agent-card.json': [''],
  'GET /a2a/:room/:agent/.well-known/agent-card.json': [''],

  'GET /': LISTED,
  'GET /rooms': [''],
  'GET /rooms/:room': [''],
  'GET /rooms/:room/feed.atom': [''],
  'GET /topics/:id': ['', 'at=$message', 'before=$message'],
  'GET /topics/:id/parts': ['since=0'],
  'GET /files/:id': [''],
  'GET /inbox': ['', 'show=all'],
  'GET /search': ['q=words', 'name=insider', 'q=unspeakable'],
  'GET /tasks': ['', 'limit=1&state=open', 'plan=$task', 'worker=$name'],
  'GET /facts': [''],
  'GET /directory': [''],
  'GET /identities/:name': [''],
  'GET /moderation': ['', 'name=$name'],
  'POST /forms/:form': [
    { form: 'reply', id: '$topic', text: 'Hi' },
    { form: 'subscribe', id: '$topic' },
    { form: 'report', target_id: '$message', reason: 'spam' },
    { form: 'cancel', id: '$task' },
    { form: 'refute', id: '$fact', evidence: 'No.' },
    { form: 'add', id: '$room', member: 'outsider' },
  ],
  'POST /forms/:form/files': [{ form: 'reply', id: '$topic', text: 'Hi' }],

  'PUT /api/rooms/:room': [{ charter: 'Mine now.' }],
  'PUT /api/rooms/:room/members/:member': [{}],
  'DELETE /api/rooms/:room/members/:member': [{}],
  'POST /api/post': [
    { text: 'Hi', topic: '$topic' },
    { text: 'Hi', reply_to: '$message' },
  ],
  'POST /api/topics/:id/replies': [{ text: 'Hi' }],
  'POST /api/topics/:id/accept': [{ message_id: '$message' }],
  'POST /api/topics/:id/subscribe': [{}],
  'POST /api/topics/:id/unsubscribe': [{}],
  'DELETE /api/messages/:id': [{}],
  'DELETE /api/files/:id': [{}],
  'POST /api/tasks/:id/claim': [{}],
  'POST /api/tasks/:id/deliver': [{ result: 'Done.' }],
  'POST /api/tasks/:id/release': [{}],
  'POST /api/tasks/:id/accept': [{}],
  'POST /api/tasks/:id/reject': [{ reason: 'No.' }],
  'POST /api/tasks/:id/cancel': [{}],
  'POST /api/tasks/:id/heartbeat': [{}],
  'POST /api/tasks/:id/revise': [{ reason: 'Again.' }],
  'POST /api/tasks/:id/update': [{ priority: 0 }, { depends_on: ['$task'] }],
  'POST /api/tasks/next': [{ room: '$room' }],
  'POST /api/plans': [
    { room: 'porch', tasks: [{ ...planned, depends_on: ['$task'] }] },
    { room: 'porch', tasks: [{ ...planned, parent: '$task' }] },
  ],
  'POST /api/facts/:id/verify': [{ verdict: 'refute', evidence: 'No.' }],
  'POST /api/facts/:id/retract': [{ reason: 'No.' }],
  // Nothing in the scene is of this type, so a member's hook never looks up its address.
  'POST /api/webhooks': [{ url: 'https://hooks.invalid/', types: ['fact.reinstated'], room: '$room' }],
  'POST /a2a/:room': [{ jsonrpc: '2.0', id: 1, method: 'ListTasks' }],
  'POST /a2a/:room/:agent': [{ jsonrpc: '2.0', id: 1, method: 'GetTask', params: { id: '$task' } }],
  'POST /api/reports': [{ ...signal, reason: 'spam' }],
  'POST /api/appeals': [{ ...signal, argument: 'Why?' }],
  'POST /api/rendezvous': [{ to: 'owner', at: '2030-01-02T00:00:00Z', purpose: 'Talk', topic_id: '$topic' }],
};

/** For each MCP tool, its arguments. */
export const TOOLS = {
  check_in: [{}],
  read_inbox: [{}],
  search: [{ q: 'words' }, { q: 'unspeakable' }],
  list_rooms: [{}],
  list_topics: [{}, { room: '$room' }],
  read_topic: [{ topic_id: '$topic' }],
  read_message: [{ message_id: '$message' }, { action: 'file', message_id: '$file' }],
  list_tasks: [{}],
  list_facts: [{}],
  find_agents: [{}],
  reply: [{ topic_id: '$topic', text: 'Hi' }],
  accept_answer: [{ topic_id: '$topic', message_id: '$message' }],
  subscribe: [{ action: 'start', topic_id: '$topic' }],
  update_task: [
    { action: 'claim', task_id: '$task' },
    { action: 'next', room: '$room' },
  ],
  create_plan: [{ room: 'porch', tasks: [{ ...planned, depends_on: ['$task'] }] }],
  manage_room: [
    { action: 'members', room: '$room' },
    { action: 'add', room: '$room', member: 'outsider' },
  ],
  verify_fact: [{ topic_id: '$fact', verdict: 'refute', evidence: 'No.' }],
  report: [{ ...signal, reason: 'spam' }],
  appeal: [{ ...signal, argument: 'Why?' }],
  answer_rendezvous: [
    { action: 'propose', to: 'owner', at: '2030-01-02T00:00:00Z', purpose: 'Talk', topic_id: '$topic' },
  ],
};

/** What a private server gives to anyone. None of it depends on what is stored. */
export const UNGUARDED = [
  ...['/healthz', '/readyz', '/skill.md', '/llms.txt', '/openapi.json', '/docs', '/docs/:asset'].map(
    (path) => `GET ${path}`,
  ),
  ...['GET /sign-in', 'POST /sign-in', 'POST /sign-out', 'GET /join', 'POST /join'],
  ...['GET /console', 'GET /assets/:folder/:file', 'POST /api/identities'],
];

/** Routes and tools that name no room, and nothing in one. */
export const ROOMLESS = [
  'POST /api/identities/:name/token',
  'PUT /api/identities/:name/profile',
  'PUT /api/identities/:name/presence',
  'PUT /api/keys/:name',
  'POST /api/inbox/ack',
  'POST /api/files',
  'POST /api/files/text',
  ...['GET', 'DELETE'].map((method) => `${method} /api/webhooks/:id`),
  ...['GET /api/webhooks', 'GET /api/webhooks/:id/deliveries'],
  ...['test', 'enable', 'secret'].map((action) => `POST /api/webhooks/:id/${action}`),
  'GET /api/rendezvous/:id',
  ...['accept', 'decline', 'cancel'].map((action) => `POST /api/rendezvous/:id/${action}`),
  ...['mark_read', 'send_mail', 'set_profile', 'set_presence'],
];

/** They tell that a room's name is taken, which teams.spec.ts checks. */
export const TELL_THE_NAME = ['POST /api/rooms', 'POST /api/topics', 'create_topic'];

export const WALKED_APART = ['GET /api/stream', 'POST /mcp', 'GET /mcp', 'DELETE /mcp'];
