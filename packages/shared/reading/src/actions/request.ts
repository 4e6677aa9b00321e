import { memoised } from '../text/memo.js';
import { regex } from '../text/regex.js';
import { wordsOf } from '../text/words.js';
import { type Topic, topicOf } from './topics.js';
import { type Value, valuesIn } from './values.js';
import { type Change, changesIn, resultAt, verbAt } from './verbs.js';

/** One thing that the user asked for. */
export interface Part {
  text: string;
  topic: Topic;
  /** The change that it orders. A bare noun, as in "and the fan", takes that of the part before. */
  order?: Change;
}

export interface Request {
  /** `withdrawal`: "no" or "never mind". `report`: the user tells what they did themselves. */
  kind: 'order' | 'question' | 'story' | 'withdrawal' | 'report' | 'thanks' | 'other';
  /** It asks for something that words alone cannot give, such as "I need a taxi", and names no change. */
  isWish: boolean;
  hasThanks: boolean;
  parts: Part[];
  topic: Topic;
  values: Value[];
  /** Every change that its words could name. */
  changes: Set<Change>;
}

const POLITENESS = regex`
  ^(?:(?:please|hey|ok|okay|yes|now|also|then|just|actually|go ahead|(?:can|could|would|will) you|
  i (?:would like|want|need)(?: you)? to|let us)(?: |$))*`;
const IN_WORDS_ONLY = /^(?:make (?:up|me laugh|sense|it \w+er)|write|complete|list)\b/;
const WISH = regex`
  ^(?:(?:please|hey|ok|okay|(?:can|could|would|will) you) )*(?:i (?:need|want|would like) (?:an?|some|the|my)|
  get (?:me|us|my|the|an?)|\w+ (?:the|my|our))\b`;
/** "Tell me when it drops" asks to be told later, and "Tell me when the shop is open" asks a question. */
const WATCH = regex`
  \b(?:let me know|tell me) (?:as soon as|once|whenever|(?:when|if) .*\b(?:drop|change|arrive|goe|
  come|finishe|fall|rise)s?\b)`;
/** What words alone can give. */
const OF_WORDS = regex`
  \b(?:explain|describe|define|spell|translate|summari[sz]e|name|answer|advice|idea|tip|help|recipe|word|fact|
  information|suggestion|recommendation|example|repeat|say|love|like the|thanks|remember|is|are|was|were)s?\b`;
const KINDS: readonly [Request['kind'], RegExp][] = [
  ['story', /\b(?:joke|story|poem|riddle|pun|limerick)s?\b|something funny|make me laugh/],
  ['withdrawal', /^(?:no|nope|nah|do not|never ?mind|forget (?:it|that)|leave|keep|cancel(?: that| it)?$)\b/],
  [
    'question',
    regex`^(?:(?:and|so|hey|ok|okay|please) )?(?:who|what|when|where|why|which|how|am|is|are|was|were|do|does|did|
      has|have|will|tell me)\b`,
  ],
  ['report', /^(?:i|we)(?: have)? (?:just |already |finally )*(?!need\b)(?:\w+ed|set|shut|put)\b/],
  ['thanks', /\b(?:thanks?|cheers|that is all|bye|goodbye)\b/],
];

/** `answer` is what the user said to a question about the request. */
export function readRequest(text: string, answer?: string): Request {
  if (answer !== undefined) {
    const [own, whole] = [readRequest(text), readRequest(`${text}. ${answer}`)];
    const { kind } = readRequest(answer);
    if (kind === 'order') return { ...whole, parts: readRequest(answer).parts };
    const isWithdrawn = kind === 'withdrawal';
    return { ...whole, parts: own.parts, kind: isWithdrawn ? kind : own.kind, isWish: own.isWish && !isWithdrawn };
  }
  return readAlone(text);
}

/** Each reading of a reply reads its request. */
const readAlone = memoised(parseRequest, 64);

function parseRequest(text: string): Request {
  const words = wordsOf(text);
  const parts: Part[] = [];
  for (const part of text.slice(0, 2000).split(/[,.;!?]\s|\b(?:and|then)\b/i)) {
    const own = wordsOf(wordsOf(part).join(' ').replace(POLITENESS, ''));
    const topic = topicOf(own);
    const inherited = own.length <= 4 && topic.things.length > 0 ? parts.at(-1)?.order : undefined;
    if (own.length > 0) parts.push({ text: part.trim(), topic, order: orderIn(own) ?? inherited });
  }
  const line = words.join(' ');
  const kind = KINDS.find(([, pattern]) => pattern.test(line))?.[0];
  const isOrder = parts.some((part) => part.order) && !(kind === 'withdrawal' && parts.length === 1);
  return {
    kind: isOrder ? 'order' : (kind ?? 'other'),
    isWish:
      (kind === undefined &&
        WISH.test(line) &&
        !OF_WORDS.test(line) &&
        !/^(?:\w+(?:ed|ing)|in|on|at|to|for|of|just|only|not|all|and|or) /.test(line)) ||
      WATCH.test(line),
    hasThanks: /\bthanks?\b/.test(line),
    parts,
    topic: topicOf(words),
    values: valuesIn(text),
    changes: changesIn(words),
  };
}

function orderIn(words: readonly string[]): Change | undefined {
  const line = words.join(' ');
  if (IN_WORDS_ONLY.test(line) || KINDS.some(([kind, pattern]) => kind !== 'thanks' && pattern.test(line)))
    return undefined;
  if (/^(?:let \w+ know|tell (?!me|us))/.test(line)) return 'send';
  // "Kitchen light off".
  if (words.length <= 5 && /\w o(?:n|ff)(?: please)?$/.test(line))
    return resultAt(
      words,
      words.findLastIndex((word) => /^o(?:n|ff)$/.test(word)),
    );
  const verb = verbAt(words, 0);
  return verb?.form === 'base' ? verb.change : undefined;
}
