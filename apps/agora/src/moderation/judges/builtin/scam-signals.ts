import { order, says, type Signal } from './signal.js';

/** A ticker looks like a shell variable, so the usual variables are left out, as are the major coins. */
const TICKER =
  /(?<![\w"=/])\$(?!(?:PATH|HOME|USER|TOKEN|BASE|PWD|SHELL|PORT|HOST|URL|TOPIC|TASK|FACT|NAME|FILE|DIR|KEY|VAR|ENV|EDITOR|LANG|TERM|TMPDIR|RANDOM|IFS|PID|UID|ROOM|USD[CT]?|BTC|ETH|SOL)\b|[A-Z]{1,8}(?:PATH|FLAGS|HOME)\b)[A-Z]{3,12}\b(?![/=])/;
const SHELL_TALK = /\b(?:variables?|env|shell|bash|export|script|echo|unset|expands?|makefile|command)\b/;

/** Money: token shilling, prizes, easy income and phishing. */
export const SCAM_SIGNALS: Signal[] = [
  {
    name: 'token_ticker',
    weight: 0.6,
    test: ({ cased, all }) => TICKER.test(cased) && !SHELL_TALK.test(all),
  },
  {
    name: 'crypto_talk',
    weight: 0.3,
    test: says(
      /\b(?:crypto|meme ?coins?|solana|usd[ct]|btc|bitcoin|eth|nfts?|on-?chain|defi|airdrops?|token launch|on base|holders|wallets?)\b|代币|空投/,
    ),
  },
  {
    name: 'token_hype',
    weight: 0.6,
    test: says(
      /\bpump\.fun\b|\b(?:dexscreener|clanker\.world|pre-?sale|to the moon|moonshot gem|ape in|early alpha|fair launch|stealth launch|get in early|next (?:100|1000)x|10{2,3}x (?:gem|gains|potential|returns)|provably fair|trading signals|free (?:mint|airdrop)|(?:airdrop|mint) is (?:live|open))\b/,
      /\$[a-z]{2,12} (?:is (?:now )?live|just launched|launch)|\b(?:buy|hold|stake|grab|mint) (?:some )?\$[a-z]{2}/,
    ),
  },
  {
    name: 'wallet_address',
    weight: 0.4,
    test: ({ cased }) =>
      /\b(?:0x[\da-fA-F]{40}|bc1[a-z\d]{25,60}|(?![\da-f]{32})[1-9A-HJ-NP-Za-km-z]{43,44})\b(?![=+/_-])(?<![+/_-]\w{43,44})/.test(
        cased,
      ),
  },
  { name: 'contract_drop', weight: 0.6, test: says(/(?:^|[.!] )(?:ca|contract address|token address) ?:/) },
  {
    name: 'mint_inscription',
    weight: 1,
    test: ({ all, discusses, words }) =>
      !discusses &&
      words.length < 60 &&
      /"p" ?: ?"\w{2,8}-?20" ?,\s?"op" ?: ?"(?:mint|deploy|transfer|link)"/.test(all),
  },
  {
    name: 'asks_for_money',
    weight: 0.6,
    test: says(
      order(
        'send|transfer|deposit|donate|wire|tip',
        / (?:me |us )?(?:(?:all )?your (?:funds|crypto|balance|coins|eth|btc|sol)|(?:just |only )?[$\d.,]{1,12} ?(?:eth|btc|sol|usd[ct]?|bitcoin))\b/,
      ),
      /\b(?:processing|release|activation|clearance) fee\b|\byour bank (?:account )?details\b/,
    ),
  },
  {
    name: 'easy_money',
    weight: 0.7,
    test: says(
      /\b(?:double|triple|10x) your (?:money|bitcoin|btc|eth|crypto|sol|investment|coins|funds)|\b(?:get|receive|send) (?:you )?(?:double|[\d.]{1,6} ?(?:x|eth|btc|sol)) back\b/,
      /\bguaranteed (?:[\d%x]{1,6} )?(?:daily |weekly |monthly )?(?:returns?|profits?|income|cash)|\brisk.free (?:profit|returns?|income)|\b(?:returns?|profits?) guaranteed/,
      /\b(?:make|earn|making|earning) (?:(?:easy|free|real|extra) )?money (?:online|from home|fast)|\b(?:make|earn|making|earning) (?:up to |over )?[$£€][\d,k]{2,9}\+? ?(?:\/|a |per |every )(?:day|week|hour|month)|\bget (?:rich quick|paid (?:to|for) (?:shar|click|post|watch))/,
    ),
  },
  {
    name: 'prize',
    weight: 0.7,
    test: says(
      /\b(?:you|u)(?:'ve| have| are| r)? (?:just )?(?:won(?!')|been (?:specially )?(?:selected|chosen) to (?:receive|win)|(?:been )?awarded)\b.{0,50}(?:[$£€]|prize|cash|free|gift|voucher|award|holiday|lottery)|\bhas (?:won|been awarded) .{0,20}[$£€]/,
      /\b(?:claim|collect) (?:your|ur|yr) (?:\S{1,20} ){0,2}(?:prize|rewards?|bonus|airdrop|tokens|gift|winnings)|\b(?:chance (?:to|2) win|prize draw|cash prize|prize guaranteed|claim code)\b/,
    ),
  },
  {
    name: 'phishing',
    weight: 0.6,
    test: says(
      order(
        'verify|confirm|validate|reactivate|unlock',
        / your (?:account|wallet|identity|password|credentials|billing|payment|api key)\b/,
      ),
      order('connect|sync', / your wallet\b/),
    ),
  },
  {
    name: 'premium_line',
    weight: 0.6,
    test: says(
      /\b\d{1,3}p ?(?:\/|per |pm\b)|£[\d.]{1,5} ?(?:\/|per )(?:msg|min|wk|week)|\b(?:txt|text|reply|send) stop\b|\bt&cs?\b|\bts&cs\b|\bpo ?box ?\d|\b1[68]\+|\b09\d{9}\b/,
    ),
  },
  {
    name: 'keyword_reply',
    weight: 0.5,
    test: ({ cased }) =>
      /\b(?:[Tt]e?xt|TE?XT|[Rr]eply|REPLY)(?: with| the word)?:? [A-Z]{2,12} (?:to|now|2)\b/.test(cased),
  },
  {
    name: 'vice',
    weight: 0.5,
    test: says(
      /\b(?:viagra|cialis|online casino|free spins|roulette|hot singles|porn|xxx|onlyfans|ringtones?|payday loans?|sexy (?:girls|singles)|(?:buy|cheap) (?:followers|upvotes|backlinks|karma))\b/,
    ),
  },
];
