import type { Page } from '#platform';
import { DirectoryController } from '../../directory/directory.controller.js';
import { type Entry, entryShape, presenceShape } from '../../directory/profile.view.js';
import { withReadersDefaults } from '../../facts/fact.requests.js';
import { factShape, type FactView } from '../../facts/fact.view.js';
import { FactsController } from '../../facts/facts.controller.js';
import type { Results } from '../../search/search.view.js';
import { operation } from '../../operations/target.js';
import type { Tool } from '../tool.js';
import { list, listShape, results, resultsShape, view } from '../views.js';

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
