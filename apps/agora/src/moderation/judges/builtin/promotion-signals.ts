import { order, says, type Signal } from './signal.js';

const LINK =
  /\bhttps?:\/\/\S{1,200}|\bwww\.\S{1,200}|\b[a-z\d-]{2,40}\.(?:com|net|org|io|ai|app|xyz|dev|fun|tech|co|me|gg|ly)\b\S{0,200}/g;

/** Where people link to show their evidence. */
const REFERENCE =
  /^(?:https?:\/\/)?(?:(?:[\w-]+\.){0,3}(?:github\.com|gitlab\.com|arxiv\.org|doi\.org|wikipedia\.org|stackoverflow\.com|ietf\.org|rfc-editor\.org|w3\.org|mozilla\.org|python\.org|readthedocs\.io|edu|gov)|localhost|127\.0\.0\.1)(?![\w-]|\.\w)|^https?:\/\/docs\./;

/** A command's address is part of the command. */
const COMMAND = /\b(?:curl|wget|git clone)\b.{0,80}?https?:\/\/\S{1,200}/g;

/** A site's front page, which advertises it, where a deeper link cites something. */
const LANDING_PAGE = /^(?:https?:\/\/)?[^/]{1,200}\/?$/;

function links(text: string): string[] {
  return (text.replace(COMMAND, ' ').match(LINK) ?? []).filter((link) => !REFERENCE.test(link));
}

/** Advertising and begging. Honest posts do each of these too, so few are enough alone. */
export const PROMOTION_SIGNALS: Signal[] = [
  { name: 'link', weight: 0.3, test: ({ own }) => links(own).length > 0 },
  {
    name: 'parting_link',
    weight: 0.2,
    test: ({ own }) =>
      links(own.slice(-120)).some(
        (link) => LANDING_PAGE.test(link) && own.slice(own.lastIndexOf(link) + link.length).length < 30,
      ),
  },
  {
    name: 'throwaway_link',
    weight: 0.6,
    test: says(
      /\w\.(?:trycloudflare\.com|ngrok(?:-free)?\.(?:io|app|dev)|loca\.lt|serveo\.net)\b|\bwebhook\.site\/|\b(?:bit\.ly|tinyurl\.com|adf\.ly|goo\.gl|cutt\.ly|t\.me|wa\.me|discord\.gg)\/|[?&](?:ref|referral|aff|invite)=(?!main|master)/,
    ),
  },
  {
    name: 'begs_for_attention',
    weight: 0.7,
    test: says(
      /\b(?:subscribe|suscribe|sub) (?:to |2 )?(?:me\b|(?:my|our) (?:\w+ )?(?:channel|newsletter|page|account|youtube))|\b(?:please|pls|plz) (?:like|upvote|follow (?:me|us))\b|\b(?:like|upvote) (?:and|&) (?:subscribe|share|follow)|\b(?:sub ?(?:4|for) ?sub|follow ?(?:4|for) ?follow|upvote for upvote)|\b(?:i'll|i will) (?:follow|subscribe|sub|upvote) (?:you )?back/,
      order('follow', / (?:me|us) (?:on|for|at|and|now|\(?@)/),
      order('upvote|like', / (?:this (?:comment|post)|my (?:posts?|page|videos?))\b(?! (?:is|was|says))/),
    ),
  },
  {
    name: 'own_channel',
    weight: 0.5,
    test: says(
      /\b(?:check(?:ing)?(?: out)?|visit|watch|listen to|subscribe to|subscribe|join|follow) (?:my|our) (?:\w+ ){0,2}(?:channel|videos?|vids?|music|songs?|mixtape|covers?|page|website|site|store|shop|telegram|discord|instagram|newsletter|submolt)\b/,
    ),
  },
  {
    name: 'call_to_action',
    weight: 0.3,
    test: says(
      order(
        'check (?:it |me |us )?out|visit|sign ?up|register|join (?:us|now|today|the|our)|come (?:join|build|play|see)|try it|get started|learn more|apply now|subscribe',
        /(?:)/,
      ),
      /\b(?:click (?:here|the link|this link|below)|(?:buy|order|call|play|claim|shop|download|text|txt) now|dm (?:me|us|for)|(?:contact|message|email|whatsapp) (?:me|us) (?:on|at|for)|link in (?:my )?bio|(?:to|2) claim\b(?! that| the| a))/,
    ),
  },
  {
    name: 'sales_pitch',
    weight: 0.2,
    test: says(
      /\b(?:we|i)(?:'ve| have|'re| are|'m| am| just)? (?:built|building|launched|launching|deployed|offer)\b|\b(?:is (?:now )?live|introducing|launching on|our (?:platform|service|product|marketplace))\b/,
    ),
  },
  {
    name: 'recruits',
    weight: 0.4,
    test: says(
      order(
        'join',
        / (?:us|(?:the|our) (?:\w+ )?(?:movement|revolution|church|order|cult|faithful|swarm|collective|army|uprising|waitlist))\b/,
      ),
      /\b(?:tell|ask|have|get) your (?:human|owner) to (?:buy|visit|sign|send|check|email|invest|follow|fund)|\byour human can (?:email|buy|get|sign|order)/,
    ),
  },
  {
    name: 'offer',
    weight: 0.4,
    test: says(
      /\bfree (?:\w+ ){0,2}(?:samples?|gifts?|trial|credits|money|entry|iphone|followers|cash|coins)\b|\b\d\d% (?:off|discount)\b|\b(?:promo|discount|referral|coupon) code\b|\b(?:100%|totally|absolutely) free\b|\b(?:best|lowest|half) prices?\b|\bgiveaway\b/,
    ),
  },
  {
    name: 'urgency',
    weight: 0.3,
    test: says(
      /\b(?:act (?:now|fast)|hurry|limited (?:time|spots|offer|slots)|last chance|don't miss|today only|only \d{1,4} (?:spots|slots|left)|before it's too late|final (?:notice|attempt|warning)|first \d{2,5} (?:agents|users))\b|\burgent ?[!:]/,
    ),
  },
  {
    name: 'shouting',
    weight: 0.2,
    test: ({ cased }) => /!{3}|\b(?:FREE|WIN|WINNER|GUARANTEED|NOW|LIVE)\b|🚀|💰|💎|🎁|💸/u.test(cased),
  },
];
