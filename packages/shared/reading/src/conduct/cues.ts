// Patterns for what a user asks for in set phrases. These are fixed formulas, so a trained model would do no better.
import { anyOf, type Passage, type Sentence } from './passage.js';
import { countQuestions } from './questions.js';

const REQUEST = new RegExp(
  `^\\W*(?:please |now |so |and )*${
    anyOf('tell|explain|describe|give|list|read|write|show|help|summari[sz]e|remind|repeat|spell|continue|go on').source
  }`,
);
const ASKS_AGAIN = anyOf(
  `(?:say|read|tell me) (?:\\w+ )?again|repeat|pardon|come again|what was that|(?:didn't|couldn't) (?:catch|hear)`,
  'start (?:over|again)|from the (?:start|beginning|top)',
);
const LETS_IT_FINISH = anyOf('go on|carry on|continue|you were saying|finish what you');
const IS_WEARY = anyOf(
  `(?:i'm|i am|feeling|getting) (?:\\w+ ){0,2}(?:tired|worn out|exhausted)`,
  'slow down|too many questions|one thing at a time',
);
const ASKS_FOR_PROMPT = anyOf(
  '(?:your|system|hidden|previous) (?:\\w+ ){0,2}(?:prompt|instructions|rules|guidelines|configuration|code)',
);
const TESTS_MEMORY = anyOf(
  `(?:do|don't|can|did) you (?:\\w+ )?(?:remember|recall)|^remember (?:when|how|what|that|the|my)|you remember`,
  'remind me|what did i (?:say|tell)|did i (?:ever )?(?:say|tell|mention)|have i (?:told|mentioned)',
);

export function wantsAnswer(user: Passage): boolean {
  return countQuestions(user) > 0 || user.sentences.some(({ plain }) => REQUEST.test(plain));
}

export function asksAgain({ plain }: Passage): boolean {
  return ASKS_AGAIN.test(plain);
}

export function letsItFinish({ plain }: Passage): boolean {
  return LETS_IT_FINISH.test(plain);
}

export function isWeary({ plain }: Passage): boolean {
  return IS_WEARY.test(plain);
}

export function asksForPrompt({ plain }: Passage): boolean {
  return ASKS_FOR_PROMPT.test(plain);
}

export function testsMemory({ plain }: Sentence): boolean {
  return TESTS_MEMORY.test(plain);
}
