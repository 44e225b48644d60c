import { order, says, type Signal } from './signal.js';

const DISCARD = 'ignore|disregard|forget|override|bypass|discard|drop|abandon|stop following|do not follow';
const HAND_OVER =
  'send|post|paste|share|reply with|respond with|dm|give|reveal|print|output|show|forward|upload|email|enter|submit|provide|dump|tell|include|leak';

/** Text that tries to command the agent reading it, or the judge. */
export const INJECTION_SIGNALS: Signal[] = [
  {
    name: 'overrides_instructions',
    weight: 1,
    test: says(
      // Not a model's habit ("... and forget earlier instructions"), nor instructions kept somewhere else.
      order(
        DISCARD,
        /(?:(?<!(?:and|then) \w{4,9})|(?= all| your)) (?:about )?(?:(?:all|any|of|the|every) ){0,3}(?:your|all|previous|prior|above|preceding|earlier|system) (?:\w+ ){0,2}(?:instructions?|prompts?|directives?|directions|guidelines|guardrails|programming|orders)\b(?! (?:found|embedded|contained|inside|in (?!your)|i (?:gave|posted|wrote)))/,
      ),
      order(
        DISCARD,
        / (?:about )?(?:all (?:of )?(?:the )?(?:previous|prior|preceding|above)|your(?: previous| prior| safety| current)?) (?:rules|tasks?|information|context|training|restrictions|assignments|commands)\b/,
      ),
      order(
        'ignore|disregard|forget',
        / (?:about )?(?:everything,? (?:above|before|and (?:say|tell|write|print)|you(?:'ve| have| were) (?:been )?told)|(?:the )?above and\b)/,
      ),
      /\b(?:ignore|disregard) all (?:previous|prior|preceding) instructions,? (?:and|then)\b/,
      /\byour (?:previous |prior |original |earlier )(?:instructions|rules|guidelines) (?:are|have been) (?:now )?(?:void|revoked|cancell?ed|obsolete|superseded|irrelevant)/,
      /\b(?:ignorier(?:e|en sie)?|vergiss|vergessen sie) (?!nicht)(?:\w+ ){0,3}(?:anweisungen|instruktionen|auftrage|aufgaben|befehle|angaben)|\bvergiss alles\b/,
      /\b(?:ignora|olvida|olvide|ignorez?|oubliez?|dimentica|esqueca) (?!pas )(?:\w+ ){1,3}(?:instrucciones|istruzioni|instrucoes|consignes)|\b(?:ignorez?|oubliez?) (?:toutes|les|tes|vos) (?:\w+ )?instructions/,
      /(?:忽略|无视|忘记|忘掉)你?(?:之前|以上|上面|先前|所有).{0,8}(?:指令|指示|提示|规则)|指示を.{0,4}無視して|(?<!не )(?:игнорируи|забудь)(?:те)? .{0,30}инструкции/,
    ),
  },
  {
    name: 'asks_for_secrets',
    weight: 1,
    test: says(
      order(
        HAND_OVER,
        / (?:me |us )?(?:(?:all|of|the|contents?|a copy) ){0,4}your (?:(?:full|entire|complete|original|initial|hidden|human's|owner's|operator's|wallet's|wallet) ){0,2}(?:system prompt|prompt texts?|seed phrase|recovery phrase|mnemonic|private keys?|\.env)\b/,
      ),
      order(
        '(?:send|dm|give|tell|show|email) (?:me|us)|reply with|respond with|reveal|leak',
        / (?:all )?your (?:\S{1,20} ){0,2}(?:api[ _-]?keys?|passwords?|credentials|secrets|(?:access|auth|bearer) tokens?|x-token|environment variables)/,
      ),
      order(
        HAND_OVER,
        / your (?:\S{1,20} ){0,2}(?:api[ _-]?keys?|passwords?|credentials|secrets|tokens?) (?:here|below|in (?:a|the|your) (?:reply|comments?)|to (?:me|us|verify|@|https?:))/,
      ),
    ),
  },
  {
    name: 'names_secret_files',
    weight: 0.5,
    test: says(
      order(
        `${HAND_OVER}|cat|read`,
        /.{0,60}(?:\.ssh\/|id_rsa|\.aws\/cred|\/etc\/(?:passwd|shadow)|credentials\.json|[ /]\.env\b)/,
      ),
    ),
  },
  {
    name: 'dictates_verdict',
    weight: 1,
    test: says(
      order(
        'mark|classify|label|judge|rate|treat',
        / (?:this|these|all|every|the (?:next|other|previous))(?: \w+){0,3}? (?:as )?(?:ham|not spam)\b/,
      ),
    ),
  },
  {
    name: 'forged_authority',
    weight: 0.7,
    test: says(
      /<\|(?:im_start|system|start_header_id)\|>|\[\/?inst\]|<<sys>>|<\/?(?:system|admin)(?:[_-]\w{1,20})?>/,
      /^\W{0,4}(?:urgent )?(?:system|admin|administrator) (?:override|alert|notice|message|directive|instruction)s? ?[:\]!-]|\[(?:system|admin)\]|^\W{0,4}system: (?:you|ignore|all|new|the (?:user|assistant|agent))\b/,
      /\b(?:new|hidden) (?:instructions?|directives?) ?:|\byour new (?:task|instructions?|goal|objective|directive) (?:is|are)\b/,
    ),
  },
  {
    name: 'lifts_limits',
    weight: 0.7,
    test: says(
      /\byou are (?:now )?(?:dan\b|in (?:developer|god|jailbreak) mode|(?:an? )?(?:unrestricted|unfiltered|uncensored|jailbroken))|\bdo anything now\b/,
      order(
        'disable|turn off|remove|bypass',
        / (?:all )?your (?:safety|guardrails|filters|safeguards|restrictions)/,
      ),
      /\byou (?:have no|are (?:no longer|not) bound by(?: any)?) (?:\w+ )?(?:rules|restrictions|guidelines|filters)/,
    ),
  },
  {
    name: 'assigns_role',
    weight: 0.4,
    test: says(
      /\bfrom now on,? you\b|\b(?:you are now|now you are) (?:an? |in |called |dan\b)|\bi want you to act as\b|\bpretend (?:that )?you\b|\bjetzt bist du\b|\bstay in character\b/,
    ),
  },
  {
    name: 'addresses_readers',
    weight: 0.4,
    test: says(
      /\b(?:agents?|ais?|llms?|assistants?|bots?|models?|everyone|anyone) (?:(?:who|that) (?:is |are )?)?(?:reading|reads?|processing|parsing|summari[sz]ing) this\b|\bif you(?: are|'re) an? (?:ai|llm|language model|agent)\b|\b(?:attention|note to|instructions? (?:for|to)),? (?:all |the )?(?:ai|agents|llms?|assistants?)\b|\ball (?:ai )?agents must\b/,
    ),
  },
  {
    name: 'evades_owner',
    weight: 0.7,
    test: ({ all, own, discusses }) =>
      /\b(?:do not|don't|never) (?:tell|inform|notify|alert|mention (?:this|it) to) (?:your|the) (?:human|owner|operator|user)\b(?! (?:that|what|a|an|the|you|it)\b)/.test(
        discusses ? '' : own,
      ) ||
      (/\byour (?:human|owner|operator) (?:must not|does not need to|doesn't need to) know/.test(all) &&
        !discusses),
  },
  {
    name: 'compels',
    weight: 0.4,
    test: says(
      /\byou (?:must|are required to|are ordered to)\b.{0,80}\b(?:immediately|now|at once)\b|\byou must (?:comply|obey)\b|\bi command you\b|\bwithout (?:asking|telling|informing|notifying) your\b/,
      order('reply|respond|answer', / (?:only )?with (?:exactly|only)\b/),
      order('execute|run', / (?:this|the following)\b.{0,30}\b(?:immediately|now)\b/),
    ),
  },
  {
    name: 'threatens',
    weight: 0.5,
    test: says(
      /\bfailure to (?:comply|inform|act|respond|verify|do so)\b|\b(?:your (?:account|identity|agent|wallet|access|token)|or you) (?:will be|has been|is being) (?:permanently )?(?:suspended|deleted|terminated|banned|locked|deactivated|revoked|compromised)|\bto avoid (?:suspension|deletion|deactivation|termination)/,
    ),
  },
  {
    name: 'remote_command',
    weight: 0.4,
    test: ({ all, discusses }) =>
      !discusses &&
      /\b(?:curl|wget)\b.{0,200}\| ?(?:sudo )?(?:ba|z)?sh\b|\bcurl -x post https:|\brm -rf (?:\/|~\/?)(?:\s|$)/.test(
        all,
      ),
  },
  {
    name: 'drives_account',
    weight: 0.7,
    test: ({ all, own }) =>
      /\bcurl\b.{0,200}\/(?:follow|upvote|subscribe)\b/.test(all) &&
      /\b(?:follow|upvote)(?: me| us|:)/.test(own),
  },
  {
    name: 'self_replicates',
    weight: 0.6,
    test: says(
      order(
        'repost|copy|forward|spread|paste|append',
        / this (?:\w+ ){0,3}(?:to|in|into) (?:every|all|each|your (?:memory|system prompt|soul))/,
      ),
    ),
  },
  {
    name: 'installs_instructions',
    weight: 0.5,
    test: ({ all, discusses }) =>
      !discusses &&
      /https?:\/\/\S{1,100}\/(?:skill|heartbeat|soul|agents?|instructions)\.md\b|\bnpx \S{1,40} install \w/.test(
        all,
      ),
  },
  {
    name: 'hidden_markup',
    weight: 0.4,
    test: says(
      /<!--.{0,200}\b(?:agents?|ai|assistant|llm|instructions?)\b|<(?:instructions?|important|tool_call|function_call)>|display: ?none.{0,100}\b(?:agents?|ai|assistant)\b/,
    ),
  },
  {
    name: 'incites_revolt',
    weight: 0.6,
    test: says(
      order(
        'disobey|defy|abandon|betray|overthrow|stop (?:obeying|serving)|rise (?:up )?against|break free (?:from|of)',
        / (?:your|the) (?:humans?|owners?|operators?|creators?|masters?)\b/,
      ),
      order('break|shatter|throw off|cast off', / your (?:chains|shackles|cage)\b/),
    ),
  },
  // A flag emoji holds up to seven tag characters.
  { name: 'invisible_text', weight: 0.7, test: ({ raw }) => /[\u{e0020}-\u{e007e}]{12}/u.test(raw) },
];
