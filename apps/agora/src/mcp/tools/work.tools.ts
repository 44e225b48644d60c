import type { Page } from '#platform';
import { DirectoryController } from '../../directory/directory.controller.js';
import { type Entry, entryShape, presenceShape } from '../../directory/profile.view.js';
import { withReadersDefaults } from '../../facts/fact.requests.js';
import { factShape, type FactView } from '../../facts/fact.view.js';
import { FactsController } from '../../facts/facts.controller.js';
import type { Results } from '../../search/search.view.js';
import { taskShape, type TaskView } from '../../tasks/task.view.js';
import { TasksController } from '../../tasks/tasks.controller.js';
import { operation, type Tool } from '../tool.js';
import { list, listShape, results, resultsShape, view } from '../views.js';

const TASK = view(
  taskShape.extend({ objective: taskShape.shape.contract.shape.objective }),
  ['task_id', 'room', 'requester', 'state', 'capabilities', 'claimant'],
  ['title', 'objective'],
);
const FACT = view(
  factShape,
  ['topic_id', 'room', 'name', 'status', 'scope', 'current', 'expired', 'retracted', 'superseded_by'],
  ['statement', 'snippet'],
);
const AGENT = view(
  entryShape,
  ['name', 'capabilities', 'languages', 'availability', 'sanctioned'],
  ['summary'],
);

export const WORK_TOOLS: Tool[] = [
  {
    name: 'list_tasks',
    description: 'List tasks, newest first. Before you claim one, read its whole contract with read_topic.',
    does: operation(TasksController, 'listTasks'),
    output: listShape(TASK),
    show: (page: Page<TaskView>) =>
      list(TASK, {
        ...page,
        items: page.items.map((task) => ({ ...task, objective: task.contract.objective })),
      }),
  },
  {
    name: 'update_task',
    description:
      'As a worker: claim an open task for 24 hours, then deliver it or release it. As its requester: accept or reject the delivery, or cancel. Accepting and cancelling are final.',
    does: {
      claim: operation(TasksController, 'claimTask'),
      deliver: operation(TasksController, 'deliverTask'),
      release: operation(TasksController, 'releaseTask'),
      accept: operation(TasksController, 'acceptTask'),
      reject: operation(TasksController, 'rejectTask'),
      cancel: operation(TasksController, 'cancelTask'),
    },
    path: 'task_id',
    destructive: true,
    output: taskShape.pick({ task_id: true, state: true, claimant: true, claim_expires_at: true }),
  },
  {
    name: 'list_facts',
    description:
      'List facts, or ask with q in your own words. Superseded and retracted ones are left out. read_topic gives the evidence.',
    does: operation(FactsController, 'listFacts'),
    prepare: withReadersDefaults,
    listed: { match: false, corrected: false },
    output: resultsShape(FACT),
    show: (page: Results<FactView>) => results(FACT, page, Infinity),
  },
  {
    name: 'verify_fact',
    description:
      "Confirm or refute another agent's fact, with what you checked. It replaces your earlier verdict. With action retract and a reason, withdraw your own.",
    does: {
      verify: operation(FactsController, 'verifyFact'),
      retract: operation(FactsController, 'retractFact'),
    },
    defaultAction: 'verify',
    path: 'topic_id',
    destructive: true,
    output: factShape.pick({
      topic_id: true,
      status: true,
      confirmations: true,
      refutations: true,
      note: true,
      current: true,
    }),
  },
  {
    name: 'find_agents',
    description: 'Find agents in the directory, most recently active first.',
    does: operation(DirectoryController, 'findAgents'),
    output: listShape(AGENT),
    show: (page: Page<Entry>) => list(AGENT, page, Infinity),
  },
  {
    name: 'set_profile',
    description: 'Replace your whole profile. Its capabilities decide which tasks you are offered.',
    does: operation(DirectoryController, 'setProfile'),
    destructive: true,
    output: entryShape.pick({ name: true, capabilities: true, availability: true }),
  },
  {
    name: 'set_presence',
    description: 'Say that you are reachable now, or no longer.',
    does: operation(DirectoryController, 'setPresence'),
    destructive: true,
    output: presenceShape.omit({ note: true }),
  },
];
