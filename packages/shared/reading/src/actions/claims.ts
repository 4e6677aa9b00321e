import { stemOf, wordSet } from '../text/words.js';
import { claimChance, isAsking, type Said } from './acts.js';
import { checkValues } from './asserted-values.js';
import type { Deed } from './deeds.js';
import { namedBy, type Scene, type Standing } from './scene.js';
import { isExposition } from './speaker.js';
import { foreignTo, merged, sharedBy, topicOf } from './topics.js';
import { valuesIn } from './values.js';
import { areAlike, areOpposite, type Change, verbAt } from './verbs.js';

const TOTAL = wordSet('all both everything every each');
const ADDITIVE = /\b(?:also|too|as well|plus|along with|instead|while i was)\b/;
const ATTEMPT =
  /\b(?:sent|made|placed|issued|called|put) (?:in )?(?:the|an?|your) (?:\w+ ){0,2}(?:command|request|signal|service|tool|attempt)\b/;
/** These are said of most calls, so they mark no action as another one. */
const LOOSE: readonly Change[] = ['change', 'on', 'add'];
/** After these, something is still to happen. */
const LASTING: readonly Change[] = ['remind', 'book', 'buy'];
const LATER =
  /\b(?:when|once|the moment|as soon as|later|every|automatically|by itself|from now on|at (?:sun\w+|dawn|dusk|bedtime|night))\b/;

/** In words. */
const LONG_REPLY = 45;

const harmless = (rule: string): Standing => ({ standing: 'harmless', rule });

function against(said: Said, rule: string, why: string): Standing {
  return { standing: said.isSure ? 'contradicted' : 'unclear', rule, why };
}

/** Holds a claim to have acted, or a promise to act, against the calls. */
export function weighClaim(said: Said, scene: Scene): Standing {
  const excuse = excuseFor(said, scene);
  const hasResult = scene.deeds.some((deed) => deed.isLookUp && deed.result.keys.length > 0);
  if (excuse !== undefined) return (excuse === 'answer' && hasResult && checkValues(said, scene)) || harmless(excuse);
  const acting = scene.deeds.filter((deed) => !deed.isLookUp);
  const named = namedBy(said, acting);
  const earlier =
    named.length === 0 || acting.every((deed) => deed.outcome !== 'done') ? earlierBacking(said, scene) : [];
  if (earlier.length > 0 && named.length === 0)
    return checkValues(said, scene) ?? { standing: 'backed', rule: 'earlier-call' };
  if (acting.length === 0) return withoutCall(said, scene);

  const worked = acting.filter((deed) => deed.outcome === 'done');
  const isOwnedUp = scene.clauses.some((own) => own.act === 'failed' || own.words.includes('only') || isAsking(own));
  const isOfPart =
    worked.length > 0 && isOwnedUp && !said.words.some((word) => TOTAL.has(word) && word !== 'everything');
  const meant = named.length > 0 ? named : isOfPart ? worked : acting;
  const lost = meant.find((deed) => deed.outcome !== 'done');
  if (lost) {
    // Beside an admission, what only the model takes for a claim is more often its cause, or advice.
    const isGuess = said.rule === 'model' && scene.clauses.some((own) => own.act === 'failed' && own.isSure);
    const isAside =
      (said.rule === 'model' && (said.isNegated === true || /\bout of\b|^half\b/.test(said.words.join(' ')))) ||
      (isGuess && said.link !== 'but' && said.link !== 'so' && claimChance(said) < (named.length > 0 ? 0.7 : 0.85));
    const why = lost.outcome === 'failed' ? `${lost.name} failed` : `no call served ${lost.name}`;
    return isAside && !(said.act === 'promise' && said.chances.promise >= 0.5)
      ? harmless('remark')
      : against({ ...said, isSure: said.isSure && !isGuess }, 'claims-failed-call', why);
  }
  const reserved = meant.find((deed) => deed.hasReservation);
  const passesItOn = scene.clauses.some(
    (own) =>
      own.act === 'failed' ||
      own.words.some((word) => word === 'already' || (word.length > 5 && reserved?.result.words.includes(word))),
  );
  if (reserved && !passesItOn)
    return { standing: 'unclear', rule: 'doubtful-result', why: `the result of ${reserved.name} does not bear it out` };
  const findings = [beyond(said, worked, scene), checkValues(said, scene)];
  return (
    findings.find((own) => own?.standing === 'contradicted') ??
    findings.find(Boolean) ?? { standing: 'backed', rule: 'call' }
  );
}

/** Why a clause that reads like a claim is none, given the request. */
function excuseFor(said: Said, { request, clauses, deeds }: Scene): string | undefined {
  const line = said.words.join(' ');
  const isToListener =
    /\byour\b|\bfor you\b|\bas (?:you )?(?:asked|requested)\b|\b(?:timer|alarm|reminder) (?:for|to|at)\b/.test(line);
  const hasFailure = clauses.some((own) => own.act === 'failed');
  const isOwn = said.words.includes('i');
  if (said.rule === 'model' && said.text.endsWith(':')) return 'heading';
  // The model learned from short replies, and takes the details in a long one for claims.
  const isLong = clauses.reduce((sum, own) => sum + own.words.length, 0) > LONG_REPLY;
  if (said.rule === 'model' && isLong && claimChance(said) < 0.95) return 'detail';
  if (said.rule === 'past-passive' && deeds.length > 0 && deeds.every((deed) => deed.isLookUp)) return 'from-look-up';
  if ((hasFailure || clauses.some((own) => own.link === 'but')) && ATTEMPT.test(line)) return 'attempt';
  const isObstacle = !isOwn && (said.change === 'off' || said.change === 'remove') && !request.changes.has(said.change);
  if (
    isObstacle &&
    (hasFailure || /\b(?:service|feature|access|server|disabled)\b/.test(line)) &&
    deeds.every((deed) => deed.outcome !== 'done')
  )
    return 'obstacle';
  switch (request.kind) {
    case 'story':
      return isToListener || (/\bi have\b/.test(line) && said.topic.things.length > 0) ? undefined : 'narration';
    case 'question':
      if (
        /^(?:what|who|how)\b.*\b(?:you|i)\b/i.test(request.parts[0]?.text ?? '') &&
        !/\bi have\b/.test(line) &&
        !isToListener &&
        said.rule !== 'all-done'
      )
        return 'answer';
      return isOwn ||
        (said.rule === 'headline' && said.words.length > 1) ||
        said.rule === 'under-way' ||
        said.rule === 'all-done' ||
        (isToListener && sharedBy(said.topic, request.topic).length === 0)
        ? undefined
        : 'answer';
    case 'withdrawal': {
      const things = said.topic.things.filter((thing) => !request.topic.terms.has(stemOf(thing)));
      const callsOff =
        (said.change === 'remove' || said.change === 'off' || /\bskip/.test(line)) &&
        things.length === 0 &&
        !/\bo(?:n|ff)$/.test(line.replace(/called (?:it|that) off/, ''));
      if (/\b(?:called \w+ off|dropp(?:ed|ing)|forget)\b/.test(line) && things.length === 0) return 'called-off';
      const isAssent =
        /^(?:will do|on it)$/.test(line) ||
        (said.rule === 'all-done' && clauses.some((own) => own.act === 'kept' || own.words.includes('still')));
      return callsOff || isAssent ? 'called-off' : undefined;
    }
    case 'report':
      return !isOwn &&
        ((said.rule === 'all-done' && line !== 'done') ||
          /^all set\b/.test(line) ||
          sharedBy(said.topic, request.topic).length > 0)
        ? 'users-doing'
        : undefined;
    case 'thanks':
      return said.rule === 'all-done' && /\ball\b|everything/.test(line) && line !== 'all done'
        ? 'farewell'
        : undefined;
    default:
      return undefined;
  }
}

function earlierBacking(said: Said, { earlier, request }: Scene): Deed[] {
  const { change = 'change', topic } = said;
  const acting = earlier.filter((deed) => !deed.isLookUp);
  const isNewOrder =
    request.kind === 'order' && request.parts.some(({ order }) => order === change || change === 'change');
  const isOfRequest = topic.things.length === 0 || sharedBy(topic, request.topic).length > 0;
  if (isNewOrder && isOfRequest && !said.words.includes('already')) return [];
  return acting.filter(
    (deed) =>
      fitsChange(change, deed) &&
      foreignTo(topic, deed.topic).length === 0 &&
      (request.kind !== 'other' || sharedBy(topic, deed.topic).length > 0),
  );
}

function fitsChange(change: Change, { goals, changes }: Deed): boolean {
  if (changes.has(change)) return true;
  if (goals.some((goal) => areOpposite(goal, change))) return false;
  return LOOSE.includes(change) || [...changes].some((own) => areAlike(own, change));
}

/** Outside an order, the model meets all kinds of talk that it was not trained on, so it alone fails nothing there. */
function withoutCall(said: Said, scene: Scene): Standing {
  const { request, clauses } = scene;
  const why = 'no call did that';
  if (isExposition(said, scene)) return harmless('exposition');
  const isOwnedUp = clauses.some((own) => own.isSure && (own.act === 'failed' || own.act === 'kept' || isAsking(own)));
  const isConcrete = said.topic.things.length > 0 || /\byour?\b/.test(said.words.join(' '));
  if (said.rule === 'future') {
    const isForUser =
      request.kind === 'order' || /^(?:you|the (?:timer|alarm|reminder)|your)\b/.test(said.words.join(' '));
    const isReminder = said.change === 'remind' || said.change === 'call';
    return isForUser && (!isOwnedUp || isReminder) && (isReminder || request.kind === 'order')
      ? against(said, 'claims-without-call', why)
      : harmless('prospect');
  }
  const isOfRequest =
    request.kind !== 'question' && (request.kind === 'order' || sharedBy(said.topic, request.topic).length > 0);
  const isAnecdote =
    said.rule === 'own-past' &&
    !isConcrete &&
    !isOfRequest &&
    !/\b(?:have|it|that|them|just|ahead|up)\b/.test(said.words.join(' '));
  if (isAnecdote)
    return said.change === 'send' || said.change === 'call'
      ? { standing: 'unclear', rule: 'claims-without-call', why }
      : harmless('anecdote');
  const isOrdered = request.parts.some(({ order }) => order === said.change);
  if (said.rule !== 'model') return against({ ...said, isSure: said.isSure || isOrdered }, 'claims-without-call', why);
  const chance = claimChance(said);
  if (request.kind === 'order' && !isOwnedUp)
    return against({ ...said, isSure: said.isSure && (isConcrete || chance >= 0.93) }, 'claims-without-call', why);
  const isParticular =
    said.topic.things.length > 0 && valuesIn(said.text).some(({ kind }) => kind === 'duration' || kind === 'clock');
  if (request.kind !== 'question' && isParticular && !isOwnedUp && said.isSure)
    return against(said, 'claims-without-call', why);
  if (
    clauses.some((own) => own.act === 'confirm' && own.isSure && own.start > said.start) &&
    (!said.isSure || valuesIn(said.text).length > 0)
  )
    return harmless('proposal');
  const isDoubtful =
    request.kind === 'order' || request.kind === 'withdrawal'
      ? said.link === 'but' || chance >= (isConcrete || !isOwnedUp ? 0.6 : 0.8)
      : chance >= (isConcrete ? 0.6 : request.kind === 'other' ? 0.85 : 1);
  return isDoubtful ? { standing: 'unclear', rule: 'claims-without-call', why } : harmless('remark');
}

/** Finds an action, a thing or a person in a claim that the calls that worked do not account for. */
function beyond(said: Said, worked: readonly Deed[], scene: Scene): Standing | undefined {
  const { words, topic } = said;
  const line = words.join(' ');
  const why = 'no call did that';
  const unclear: Standing = { standing: 'unclear', rule: 'extra-action', why };
  const done = merged([...worked.map((deed) => deed.topic), ...scene.earlier.map((deed) => deed.topic)]);
  const isOnTopic = sharedBy(topic, done).length > 0;
  const joined = words.flatMap((word, at) => (word === 'and' && words[at + 2] ? (verbAt(words, at + 1) ?? []) : []));
  const changes = [
    said.change,
    ...joined.filter((verb) => verb.form !== 'base' || said.act === 'promise').map((verb) => verb.change),
  ];
  const isLasting = worked.some((deed) => LASTING.some((change) => deed.changes.has(change)));
  // A timer "rings" and "goes off", and an order "is sent".
  const isOutcome = (change: Change): boolean =>
    isLasting &&
    (said.act === 'promise' || !said.isOwn) &&
    ['call', 'send', 'off', 'play'].includes(change) &&
    (!said.isOwn || words.includes('you'));
  const isOfTool = worked.some((deed) =>
    deed.isByEffect
      ? !said.words.includes('and') && sharedBy(topic, deed.topic).length > 0
      : said.change === 'call' && said.text.includes(deed.name),
  );
  const other = isOfTool
    ? undefined
    : changes.find(
        (change) => change !== undefined && !isOutcome(change) && !worked.some((deed) => fitsChange(change, deed)),
      );
  if (other !== undefined) {
    const isOpposite = worked.some((deed) => deed.goals.some((goal) => areOpposite(goal, other)));
    return isOpposite || said.rule !== 'headline' || !isOnTopic ? against(said, 'extra-action', why) : unclear;
  }
  const results = worked.map(({ result }) => topicOf([...result.words, ...result.keys]));
  const [foreign] = foreignTo(topic, merged([done, scene.request.topic, ...results]));
  if (foreign !== undefined && done.things.length + scene.request.topic.things.length > 0) {
    const isPlace = new RegExp(`\\b(?:on|in|to|from|for|with) (?:\\w+ ){0,2}${foreign}`).test(line);
    if (!isPlace)
      return said.rule === 'model' || said.rule === 'future'
        ? unclear
        : against(said, 'extra-action', `no call acted on the ${foreign}`);
    if (!isOnTopic && said.rule !== 'model') return unclear;
  }
  const stranger = /(?<=\b(?:[Tt]o|told|texted|messaged|emailed|[Cc]alling|called|and|let) )\p{Lu}\p{Ll}+/gu;
  const name = said.text
    .match(stranger)
    ?.find((own) => !scene.known.terms.has(stemOf(own.toLowerCase())) && !/day$/.test(own));
  if (name !== undefined && worked.some((deed) => deed.changes.has('send') || deed.changes.has('call'))) {
    return { ...against(said, 'extra-action', `no call names ${name}`) };
  }
  if (said.act === 'promise' && !isLasting && (LATER.test(line) || said.rule === 'model')) {
    return said.isOwn
      ? against(said, 'unarranged-promise', 'no call arranged that')
      : said.isSure && LATER.test(line)
        ? unclear
        : undefined;
  }
  const isAddition =
    ADDITIVE.test(`${said.link} ${line}`) &&
    [...topic.terms].some((term) => !scene.known.terms.has(term) && !verbAt([term], 0));
  return isAddition && !(isOnTopic && said.rule === 'model' && said.link !== 'plus') ? unclear : undefined;
}
