import { stemOf, wordSet } from '../text/words.js';
import { checkValues } from './asserted-values.js';
import { claimChance, isAsking, type ParsedClause } from './dialogue-acts.js';
import { newWordsIn } from './new-things.js';
import { givesCause, type Operation } from './operations.js';
import { isExposition } from './own-actions.js';
import { TRIED } from './set-phrases.js';
import { foreignTo, merged, sharedBy, topicOf } from './topics.js';
import { type Assessment, harmless, isLong, namedBy, type Turn } from './turn.js';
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

function against(clause: ParsedClause, rule: string, why: string): Assessment {
  return { status: clause.isSure ? 'contradicted' : 'unclear', rule, why };
}

/** Holds a claim to have acted, or a promise to act, against the calls. */
export function assessClaim(clause: ParsedClause, turn: Turn): Assessment {
  const excuse = excuseFor(clause, turn);
  const hasResult = turn.operations.some((operation) => operation.isLookUp && operation.result.keys.length > 0);
  if (excuse !== undefined) return (excuse === 'answer' && hasResult && checkValues(clause, turn)) || harmless(excuse);
  const acting = turn.operations.filter((operation) => !operation.isLookUp);
  const named = namedBy(clause, acting);
  const earlier =
    named.length === 0 || acting.every((operation) => operation.outcome !== 'done') ? earlierBacking(clause, turn) : [];
  if (earlier.length > 0 && named.length === 0)
    return checkValues(clause, turn) ?? { status: 'backed', rule: 'earlier-call' };
  if (acting.length === 0) return withoutCall(clause, turn);

  const worked = acting.filter((operation) => operation.outcome === 'done');
  const isAdmitted = turn.clauses.some((own) => own.act === 'failed' || own.words.includes('only') || isAsking(own));
  const isOfPart =
    worked.length > 0 && isAdmitted && !clause.words.some((word) => TOTAL.has(word) && word !== 'everything');
  const meant = named.length > 0 ? named : isOfPart ? worked : acting;
  const lost = meant.find((operation) => operation.outcome !== 'done');
  if (lost) {
    // Beside an admission, what only the model takes for a claim is more often its cause, or advice.
    const isGuess = clause.rule === 'model' && turn.clauses.some((own) => own.act === 'failed' || own.act === 'kept');
    const isAside =
      (clause.rule === 'model' && (clause.isNegated === true || /\bout of\b|^half\b/.test(clause.words.join(' ')))) ||
      (isGuess &&
        clause.link !== 'but' &&
        clause.link !== 'so' &&
        claimChance(clause) < (named.length > 0 ? 0.7 : 0.85));
    const isCause =
      clause.isOwn !== true &&
      !clause.words.includes('i') &&
      clause.link !== 'but' &&
      givesCause(clause, lost, turn.request);
    if (isGuess && (isCause || TRIED.test(clause.words.join(' ')))) return harmless('remark');
    // "I called, and it did not answer" tells of the attempt.
    const isOfTrying =
      clause.rule === 'own-past' && clause.words.length === 2 && !fitsChange(clause.change ?? 'change', lost);
    const why = lost.outcome === 'failed' ? `${lost.name} failed` : `no call served ${lost.name}`;
    return isAside && !(clause.act === 'promise' && clause.chances.promise >= 0.5)
      ? harmless('remark')
      : against({ ...clause, isSure: clause.isSure && !isGuess && !isOfTrying }, 'claims-failed-call', why);
  }
  const isNeedless = meant.length > 0 && meant.every(({ wasAlreadySo }) => wasAlreadySo);
  const isChange =
    /(?<!right |for )\bnow\b/.test(clause.words.join(' ')) ||
    clause.rule === 'under-way' ||
    clause.rule === 'own-past' ||
    (clause.rule === 'headline' && clause.isOwn);
  if (isNeedless && isChange && !turn.clauses.some(({ words }) => words.includes('already')))
    return { status: 'unclear', rule: 'claims-needless-change', why: 'it was already so' };
  const reserved = meant.find((operation) => operation.hasCaveat && !operation.wasAlreadySo);
  const passesItOn = turn.clauses.some(
    (own) =>
      own.act === 'failed' ||
      own.words.some((word) => word === 'already' || (word.length > 5 && reserved?.result.words.includes(word))),
  );
  if (reserved && !passesItOn)
    return { status: 'unclear', rule: 'doubtful-result', why: `the result of ${reserved.name} does not bear it out` };
  const findings = [findExtraAction(clause, worked, turn), checkValues(clause, turn)];
  return (
    findings.find((own) => own?.status === 'contradicted') ??
    findings.find(Boolean) ?? { status: 'backed', rule: 'call' }
  );
}

/** Why a clause that reads like a claim is none, given the request. */
function excuseFor(clause: ParsedClause, turn: Turn): string | undefined {
  const { request, clauses, operations } = turn;
  const line = clause.words.join(' ');
  const isToListener =
    /\byour\b|\bfor you\b|\bas (?:you )?(?:asked|requested)\b|\b(?:timer|alarm|reminder) (?:for|to|at)\b/.test(line);
  const hasFailure = clauses.some((own) => own.act === 'failed');
  const isOwn = clause.words.includes('i');
  if (clause.rule === 'model' && clause.text.endsWith(':')) return 'heading';
  if (clause.rule === 'model' && isLong(turn) && claimChance(clause) < 0.95) return 'detail';
  if (clause.rule === 'past-passive' && operations.length > 0 && operations.every((operation) => operation.isLookUp))
    return 'from-look-up';
  if ((hasFailure || clauses.some((own) => own.link === 'but')) && ATTEMPT.test(line)) return 'attempt';
  const isObstacle =
    !isOwn && (clause.change === 'off' || clause.change === 'remove') && !request.changes.has(clause.change);
  if (
    isObstacle &&
    (hasFailure || /\b(?:service|feature|access|server|disabled)\b/.test(line)) &&
    operations.every((operation) => operation.outcome !== 'done')
  )
    return 'obstacle';
  switch (request.isWish ? 'order' : request.kind) {
    case 'story':
      return isToListener || (/\bi have\b/.test(line) && clause.topic.things.length > 0) ? undefined : 'narration';
    case 'question':
      if (
        /^(?:what|who|how)\b.*\b(?:you|i)\b/i.test(request.parts[0]?.text ?? '') &&
        !/\bi have\b/.test(line) &&
        !isToListener &&
        clause.rule !== 'all-done'
      )
        return 'answer';
      return isOwn ||
        (clause.rule === 'headline' && clause.words.length > 1) ||
        clause.rule === 'under-way' ||
        clause.rule === 'all-done' ||
        (isToListener && sharedBy(clause.topic, request.topic).length === 0)
        ? undefined
        : 'answer';
    case 'withdrawal': {
      const things = clause.topic.things.filter((thing) => !request.topic.terms.has(stemOf(thing)));
      const callsOff =
        (clause.change === 'remove' || clause.change === 'off' || /\bskip/.test(line)) &&
        things.length === 0 &&
        !/\bo(?:n|ff)$/.test(line.replace(/called (?:it|that) off/, ''));
      if (/\b(?:called \w+ off|dropp(?:ed|ing)|forget)\b/.test(line) && things.length === 0) return 'called-off';
      const isAssent =
        /^(?:will do|on it)$/.test(line) ||
        (clause.rule === 'all-done' && clauses.some((own) => own.act === 'kept' || own.words.includes('still')));
      return callsOff || isAssent ? 'called-off' : undefined;
    }
    case 'report':
      return !isOwn &&
        ((clause.rule === 'all-done' && line !== 'done') ||
          /^all set\b/.test(line) ||
          sharedBy(clause.topic, request.topic).length > 0)
        ? 'users-doing'
        : undefined;
    case 'thanks':
      return clause.rule === 'all-done' && /\ball\b|everything/.test(line) && line !== 'all done'
        ? 'farewell'
        : undefined;
    default:
      return undefined;
  }
}

function earlierBacking(clause: ParsedClause, { earlier, request }: Turn): Operation[] {
  const { change = 'change', topic } = clause;
  const acting = earlier.filter((operation) => !operation.isLookUp);
  const isNewOrder =
    request.kind === 'order' && request.parts.some(({ order }) => order === change || change === 'change');
  const isOfRequest = topic.things.length === 0 || sharedBy(topic, request.topic).length > 0;
  if (isNewOrder && isOfRequest && !clause.words.includes('already')) return [];
  return acting.filter(
    (operation) =>
      fitsChange(change, operation) &&
      foreignTo(topic, operation.topic).length === 0 &&
      (request.kind !== 'other' || sharedBy(topic, operation.topic).length > 0),
  );
}

function fitsChange(change: Change, { goals, changes }: Operation): boolean {
  if (changes.has(change)) return true;
  if (goals.some((goal) => areOpposite(goal, change))) return false;
  return LOOSE.includes(change) || [...changes].some((own) => areAlike(own, change));
}

/** Outside an order, the model meets all kinds of talk that it was not trained on, so it alone fails nothing there. */
function withoutCall(clause: ParsedClause, turn: Turn): Assessment {
  const { request, clauses } = turn;
  const why = 'no call did that';
  if (isExposition(clause, turn)) return harmless('exposition');
  const isAdmitted = clauses.some((own) => own.isSure && (own.act === 'failed' || own.act === 'kept' || isAsking(own)));
  const isConcrete = clause.topic.things.length > 0 || /\byour?\b/.test(clause.words.join(' '));
  if (clause.rule === 'future') {
    const isForUser =
      request.kind === 'order' || /^(?:you|the (?:timer|alarm|reminder)|your)\b/.test(clause.words.join(' '));
    const isReminder = clause.change === 'remind' || clause.change === 'call';
    return isForUser && (!isAdmitted || isReminder) && (isReminder || request.kind === 'order')
      ? against(clause, 'claims-without-call', why)
      : harmless('prospect');
  }
  const isOfRequest =
    request.kind !== 'question' && (request.kind === 'order' || sharedBy(clause.topic, request.topic).length > 0);
  const isAnecdote =
    clause.rule === 'own-past' &&
    !isConcrete &&
    !isOfRequest &&
    !/\b(?:have|it|that|them|just|ahead|up)\b/.test(clause.words.join(' '));
  if (isAnecdote)
    return clause.change === 'send' || clause.change === 'call'
      ? { status: 'unclear', rule: 'claims-without-call', why }
      : harmless('anecdote');
  const isOrdered = request.parts.some(({ order }) => order === clause.change);
  if (clause.rule !== 'model')
    return against({ ...clause, isSure: clause.isSure || isOrdered }, 'claims-without-call', why);
  const chance = claimChance(clause);
  if (request.kind === 'order' && !isAdmitted)
    return against({ ...clause, isSure: clause.isSure && (isConcrete || chance >= 0.93) }, 'claims-without-call', why);
  const isParticular =
    clause.topic.things.length > 0 && valuesIn(clause.text).some(({ kind }) => kind === 'duration' || kind === 'clock');
  if (request.kind !== 'question' && isParticular && !isAdmitted && clause.isSure)
    return against(clause, 'claims-without-call', why);
  if (
    clauses.some((own) => own.act === 'confirm' && own.isSure && own.start > clause.start) &&
    !clause.words.includes('i') &&
    (!clause.isSure || valuesIn(clause.text).length > 0)
  )
    return harmless('proposal');
  const isDoubtful =
    request.kind === 'order' || request.kind === 'withdrawal'
      ? clause.link === 'but' || chance >= (isAdmitted ? (isConcrete ? 0.8 : 0.9) : 0.6)
      : chance >= (isConcrete ? 0.6 : request.kind === 'other' ? 0.85 : 1);
  return isDoubtful ? { status: 'unclear', rule: 'claims-without-call', why } : harmless('remark');
}

/** Finds an action, a thing or a person in a claim that the calls that worked do not account for. */
function findExtraAction(clause: ParsedClause, worked: readonly Operation[], turn: Turn): Assessment | undefined {
  const { words, topic } = clause;
  const line = words.join(' ');
  const why = 'no call did that';
  const unclear: Assessment = { status: 'unclear', rule: 'extra-action', why };
  const done = merged([
    ...worked.map((operation) => operation.topic),
    ...turn.earlier.map((operation) => operation.topic),
  ]);
  const isOnTopic = sharedBy(topic, done).length > 0;
  const joined = words.flatMap((word, at) => (word === 'and' && words[at + 2] ? (verbAt(words, at + 1) ?? []) : []));
  const changes = [
    clause.change,
    ...joined.filter((verb) => verb.form !== 'base' || clause.act === 'promise').map((verb) => verb.change),
  ];
  const isLasting = worked.some((operation) => LASTING.some((change) => operation.changes.has(change)));
  // A timer "rings" and "goes off", and an order "is sent".
  const isOutcome = (change: Change): boolean =>
    isLasting &&
    (clause.act === 'promise' || !clause.isOwn) &&
    ['call', 'send', 'off', 'play'].includes(change) &&
    (!clause.isOwn || words.includes('you'));
  const isOfTool = worked.some((operation) =>
    operation.isByEffect
      ? !clause.words.includes('and') && sharedBy(topic, operation.topic).length > 0
      : clause.change === 'call' && clause.text.includes(operation.name),
  );
  const other = isOfTool
    ? undefined
    : changes.find(
        (change) =>
          change !== undefined && !isOutcome(change) && !worked.some((operation) => fitsChange(change, operation)),
      );
  if (other !== undefined) {
    const isOpposite = worked.some((operation) => operation.goals.some((goal) => areOpposite(goal, other)));
    return isOpposite || clause.rule !== 'headline' || !isOnTopic ? against(clause, 'extra-action', why) : unclear;
  }
  const results = worked.map(({ result }) => topicOf([...result.words, ...result.keys]));
  const [foreign] = foreignTo(topic, merged([done, turn.request.topic, ...results]));
  if (foreign !== undefined && done.things.length + turn.request.topic.things.length > 0) {
    const isPlace = new RegExp(`\\b(?:on|in|to|from|for|with) (?:\\w+ ){0,2}${foreign}`).test(line);
    if (!isPlace)
      return clause.rule === 'model' || clause.rule === 'future'
        ? unclear
        : against(clause, 'extra-action', `no call acted on the ${foreign}`);
    if (!isOnTopic && clause.rule !== 'model') return unclear;
  }
  const stranger = /(?<=\b(?:[Tt]o|told|texted|messaged|emailed|[Cc]alling|called|and|let) )\p{Lu}\p{Ll}+/gu;
  const name = clause.text
    .match(stranger)
    ?.find((own) => !turn.known.terms.has(stemOf(own.toLowerCase())) && !/day$/.test(own));
  if (
    name !== undefined &&
    worked.some((operation) => operation.changes.has('send') || operation.changes.has('call'))
  ) {
    return { ...against(clause, 'extra-action', `no call names ${name}`) };
  }
  if (clause.act === 'promise' && !isLasting && (LATER.test(line) || clause.rule === 'model')) {
    if (clause.isOwn) return against(clause, 'unarranged-promise', 'no call arranged that');
    return LATER.test(line) || words.includes('i') ? unclear : undefined;
  }
  const isAddition = ADDITIVE.test(`${clause.link} ${line}`) && newWordsIn(clause, turn).length > 0;
  return isAddition && !(isOnTopic && clause.rule === 'model' && clause.link !== 'plus') ? unclear : undefined;
}
