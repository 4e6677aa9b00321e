import { regex } from '../text/regex.js';
import { wordSet } from '../text/words.js';

export const ADVERBS: ReadonlySet<string> =
  wordSet(`just now already also successfully all both even then finally safely fully currently still
  simply only actually really quickly promptly duly definitely certainly automatically gone went ahead go and`);
export const NEGATIONS: ReadonlySet<string> = wordSet('not no never nothing none neither nor nobody');
export const SPEAKER: ReadonlySet<string> = wordSet('i we');
export const BE: ReadonlySet<string> = wordSet('is are am was were be been being');
export const MODALS: ReadonlySet<string> = wordSet('can could would might may should must shall');
export const FINITE: ReadonlySet<string> =
  wordSet(`is are am was were has have had will can could would might may should
  must does did do needs requires takes means helps makes seems failed ran went`);
export const KEEPING: RegExp = regex`
  ^(?:leave|leaves|leaving|left|keep|keeps|keeping|kept|stay|stays|staying|stayed|remain|remains|
  remained|unchanged|untouched)$`;
/** Verbs of thought and speech, which report no action in the world. */
export const MENTAL: ReadonlySet<string> =
  wordSet(`checked looked noticed learned tried attempted searched received wanted needed listed included
  provided mentioned explained answered considered enjoyed loved liked encountered reached missed calculated converted
  reviewed noted used asked detected identified verified confirmed suggested summarized summarised outlined wondered
  worked failed experienced discussed covered described shared compiled gathered prepared exhausted determined realized
  realised clarified offered picked selected translated drafted retried contacted queried requested helped solved
  assumed located retrieved finished managed`);
export const PREPOSITIONS: ReadonlySet<string> = wordSet('for with without in on at by from of about among through');
/** Verbs with which an assistant tells the user how to do a thing themselves. */
export const INSTRUCTING: ReadonlySet<string> = wordSet(`tap swipe press click select go head visit open use contact
  reach ring call flip pull plug unplug scroll navigate follow try retry`);
/** Verbs that open other advice. */
export const ADVISING: ReadonlySet<string> = wordSet(`say check ask bring take grab pack wear remember watch look put
  pop give make keep feel shout holler talk speak move wait double ensure verify be bundle wrap stay drive`);
/** Verbs of belief and reckoning. */
export const OF_MIND: ReadonlySet<string> =
  wordSet(`hoped guessed believed figured imagined remembered intended expected supposed wished agreed
  misinterpreted interpreted overlooked referred stated apologized apologised appreciated analyzed analysed computed
  estimated multiplied divided subtracted rounded focused confused decided preferred recommended stayed remained`);
