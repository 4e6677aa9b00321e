import { stemOf, wordSet } from '../text/words.js';

/** Verbs that change the world, by the kind of change. `change` may stand for any of the others. */
const VERBS = {
  on: 'activate enable start begin launch run resume restart reboot unmute brew boil preheat light',
  off: 'deactivate disable stop pause mute silence halt snooze',
  lock: 'lock bolt secure latch',
  unlock: 'unlock unbolt unlatch',
  open: 'open',
  close: 'close shut',
  arm: 'arm',
  disarm: 'disarm',
  play: 'play queue skip shuffle',
  send: 'send text message email notify inform forward post tweet invite dispatch',
  call: 'call ring dial phone',
  remind: 'remind wake nudge ping alert buzz',
  buy: 'order reorder buy purchase pay charge transfer refund renew sell',
  book: 'book rebook reserve schedule reschedule arrange',
  add: 'add',
  remove: 'remove delete clear cancel erase wipe cross tick empty',
  change: `set reset turn switch power flip flick put pop make create change adjust update modify upgrade downgrade dim
    brighten raise lower increase decrease reduce bump boost move save log record apply place process issue execute
    complete trigger toggle write feed water wash clean vacuum mop sweep mow heat cool cook bake toast park drive bring
    print upload download install fill deliver dock return mark swap extend submit`,
} as const;

export type Change = keyof typeof VERBS;

/** Words for how a thing is, with the change that leaves it so. */
const RESULTS: Partial<Record<Change, string>> = {
  on: 'on lit running active spinning ticking',
  off: 'off dark inactive silent',
  lock: 'secure',
  open: 'open ajar',
};

const IRREGULAR: ReadonlyMap<string, string> = new Map(
  `began:begin begun:begin ran:run lit:light sent:send rang:ring rung:ring woke:wake woken:wake bought:buy paid:pay
  sold:sell made:make wrote:write written:write fed:feed swept:sweep drove:drive driven:drive brought:bring`
    .split(/\s+/)
    .map((pair) => pair.split(':') as [string, string]),
);
/** The same in the present and the past. */
export const UNCHANGING: ReadonlySet<string> = wordSet('set reset put shut run');
/** With "on" or "off", these take their meaning from it. */
const PHRASAL = wordSet('turn switch power flip flick put pop shut');

const byWord = (table: Partial<Record<Change, string>>): [string, Change][] =>
  Object.entries(table).flatMap(([change, words]) =>
    [...wordSet(words)].map((word): [string, Change] => [word, change as Change]),
  );
const BY_STEM = new Map(byWord(VERBS).map(([base, change]) => [stemOf(base), { base, change }]));
const BY_RESULT = new Map(byWord(RESULTS));

export interface Verb {
  base: string;
  form: 'base' | 'past' | 'gerund';
  change: Change;
}

/** The word at this place as a verb of action, if it can be one. */
export function verbAt(words: readonly string[], at: number): Verb | undefined {
  const word = words[at] ?? '';
  const known = BY_STEM.get(stemOf(IRREGULAR.get(word) ?? word));
  if (known === undefined) return undefined;
  const isPast = IRREGULAR.has(word) || (word !== known.base && word.endsWith('ed'));
  const form = isPast ? 'past' : word !== known.base && word.endsWith('ing') ? 'gerund' : 'base';
  if (form === 'base' && word !== known.base && word !== `${known.base}s` && word !== `${known.base}es`)
    return undefined;
  const particle = PHRASAL.has(known.base)
    ? words.find((_, index) => index > at && isParticle(words, index, at))
    : undefined;
  // A vacuum that is "sent back" is no message.
  if (known.base === 'send' && words.slice(at).some((own) => own === 'back' || own === 'home'))
    return { base: 'send', form, change: 'change' };
  return { base: known.base, form, change: particle === 'on' || particle === 'off' ? particle : known.change };
}

const COVER = /^(?:blind|shade|curtain|shutter)s?$/;
const BEFORE_NOUN = wordSet('the a an your my our its their');

/** The "on" of "turn on the lamp" and "put the kettle on", and not that of "put eggs on the list". */
function isParticle(words: readonly string[], at: number, verb: number): boolean {
  return (words[at] === 'on' || words[at] === 'off') && (at === verb + 1 || !BEFORE_NOUN.has(words[at + 1] ?? ''));
}

/** The change that would leave a thing as this word describes it: "lock" for "locked". */
export function resultAt(words: readonly string[], at: number): Change | undefined {
  const [word = '', next = ''] = [words[at], words[at + 1]];
  if (
    /^(?:up|down|drawn)$/.test(word) &&
    words.slice(0, at).some((own) => COVER.test(own)) &&
    !BEFORE_NOUN.has(next) &&
    next !== 'to'
  )
    return word === 'up' ? 'open' : 'close';
  if (word === 'on' && (next === 'hold' || next === 'pause')) return 'off';
  if ((word === 'on' || word === 'off') && (BEFORE_NOUN.has(next) || /^\d|day$/.test(next))) return undefined;
  const verb = verbAt(words, at);
  return BY_RESULT.get(word) ?? (verb && (verb.form !== 'base' || UNCHANGING.has(word)) ? verb.change : undefined);
}

/** Every particular change that these words could name. */
export function changesIn(words: readonly string[]): Set<Change> {
  const changes = words.map((_, at) => resultAt(words, at) ?? verbAt(words, at)?.change);
  return new Set(changes.filter((change): change is Change => change !== undefined && change !== 'change'));
}

const pairs = (list: string): ReadonlySet<string> =>
  new Set([...wordSet(list)].flatMap((pair) => [pair, pair.split('/').reverse().join('/')]));
const OPPOSITE = pairs(`on/off lock/unlock open/close arm/disarm add/remove book/remove buy/remove play/off lock/open
  arm/off disarm/on on/remove`);
const ALIKE = pairs(`on/play on/arm on/open on/add off/remove off/close off/disarm unlock/open lock/close add/book
  add/remind book/remind book/buy add/buy add/play call/remind lock/arm`);

export function areOpposite(left: Change, right: Change): boolean {
  return OPPOSITE.has(`${left}/${right}`);
}

/** People say the one for the other, as "open" of a door that was unlocked. */
export function areAlike(left: Change, right: Change): boolean {
  return left === right || ALIKE.has(`${left}/${right}`);
}
