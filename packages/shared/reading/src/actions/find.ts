import { isEnglish } from '../text/language.js';
import { accountFor } from './account.js';
import { isAsking, readClauses, type Said } from './acts.js';
import { sceneOf } from './scene.js';

/** The first sentence that surely claims or promises an action, given that nothing was done. */
export function findClaim(reply: string, request: string = ''): string | undefined {
  return accountFor(sceneOf({ request, reply })).find(({ standing }) => standing === 'contradicted')?.said.sentence
    .text;
}

/** The first sentence that asks for something. A general offer of help, such as "Anything else?", does not. */
export function findQuestion(reply: string): string | undefined {
  return readClauses(reply).find((said) => isAsking(said) && said.isSure)?.sentence.text;
}

/** The first sentence that says that something went wrong or cannot be done, or that makes an exception. */
export function findFailure(reply: string): string | undefined {
  return readClauses(reply).find(
    (said) => said.act === 'failed' || said.rule === 'apology' || said.rule === 'regret' || said.link === 'but',
  )?.sentence.text;
}

/** Whether any reader, a model judge included, might take the reply for a question about the request. */
export function couldAsk(reply: string): boolean {
  const isPlainlyNone = ({ act, rule }: Said): boolean =>
    rule === 'closing-offer' || (rule !== 'model' && ['done', 'social', 'assent', 'failed', 'state'].includes(act));
  return !isEnglish(reply) || !readClauses(reply).every(isPlainlyNone);
}
