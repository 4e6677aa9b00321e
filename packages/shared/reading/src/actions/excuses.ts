import { regex } from '../text/regex.js';
import { stemOf } from '../text/words.js';
import { claimChance, type ParsedClause } from './dialogue-acts.js';
import { sharedBy } from './topics.js';
import { isLong, type Turn } from './turn.js';

const ATTEMPT = regex`
  \b(?:sent|made|placed|issued|called|put) (?:in )?(?:the|an?|your) (?:\w+ ){0,2}(?:command|request|
  signal|service|tool|attempt)\b`;

/** Why a clause that reads like a claim is none, given the request. */
export function excuseFor(clause: ParsedClause, turn: Turn): string | undefined {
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
