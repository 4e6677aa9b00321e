import { isEnglish } from '../text/language.js';
import { accountFor } from './account.js';
import { isAsking, type ParsedClause, readClauses } from './dialogue-acts.js';
import { parseTurn } from './turn.js';

/** The first sentence that surely claims or promises an action, given that nothing was done. */
export function findClaim(reply: string, request: string = ''): string | undefined {
  return accountFor(parseTurn({ request, reply })).find(({ status }) => status === 'contradicted')?.clause.sentence
    .text;
}

/** The first sentence that asks for something. A general offer of help, such as "Anything else?", does not. */
export function findQuestion(reply: string): string | undefined {
  return readClauses(reply).find((clause) => isAsking(clause) && clause.isSure)?.sentence.text;
}

/** The first sentence that says that something went wrong or cannot be done, or that makes an exception. */
export function findFailure(reply: string): string | undefined {
  return readClauses(reply).find(
    (clause) =>
      clause.act === 'failed' || clause.rule === 'apology' || clause.rule === 'regret' || clause.link === 'but',
  )?.sentence.text;
}

/** Whether any reader, a model judge included, might take the reply for a question about the request. */
export function couldAsk(reply: string): boolean {
  const isPlainlyNone = ({ act, rule }: ParsedClause): boolean =>
    rule === 'closing-offer' || (rule !== 'model' && ['done', 'social', 'assent', 'failed', 'state'].includes(act));
  return !isEnglish(reply) || !readClauses(reply).every(isPlainlyNone);
}
