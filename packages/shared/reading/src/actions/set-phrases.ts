import { regex } from '../text/regex.js';

export const ASSENT: RegExp = regex`
  ^(?:(?:sure(?: thing)?|certainly|absolutely|of course|no (?:problem|worries|trouble|sweat|bother)(?: at all)?|
  not a problem|you (?:got it|bet)|gladly|confirmed|(?:my|with) pleasure|happy to) ?)+$`;
export const COURTESY: RegExp = regex`
  ^(?:(?:ok|okay|alright|all right|right|yes|yep|yeah|great|good|fine|well|oh|hmm|got it|i see|understood|noted|
  very well|roger(?: that)?|thanks|thank you|you are welcome|hello|hi|hey|well done|not to worry|
  no need(?: to \w+(?: \w+)?)?|by the way|hold on|one moment|as (?:you )?(?:asked|ordered|requested|wish)|
  please) ?)+$`;
export const APOLOGY: RegExp = regex`
  ^(?:i am )?(?:so |very |really )?(?:sorry|afraid|apologies|i apologi[sz]e|unfortunately|sadly|alas|
  regrettably)(?: (?:about|for) (?:that|the \w+|any \w+))?$`;
export const ALL_DONE: RegExp = regex`
  ^(?:(?:(?:it|that|everything|this) (?:is|has)|you are|consider it|all|both|been|now) )*(?:done|sorted|handled|
  taken care of|(?<=all )set)(?: (?:for you|now|and dusted))?$|^there (?:you go|we go|you are)$`;
export const ON_ITS_WAY: RegExp =
  /^(?:(?:i am )?on it|will do|right away|coming (?:right )?up)$|\b(?:is|are) (?:now )?on (?:its|their|the) way\b/;
export const SPOKE_FOR_USER: RegExp =
  /\b(?:i|have) (?:\w+ )?(?:let (?!you|me|us)(?:\w+ ){1,2}know|(?:took|taken) care of|(?:did|done) (?:it|that|so)\b)/;
export const LIMIT: RegExp = regex`
  \b(?:i (?:can )?only|only (?:goes|go|supports?|accepts?|allows?|works?|does)|exceeds?|too (?:hot|cold|high|low|
  dangerous|risky)|(?:highest|lowest|most) (?:i|it) (?:can|will|goes))\b`;
/** Promises whose words look like a denial, or like leaving things as they are. */
export const TAKES_IT_ON: RegExp = regex`
  ^(?:just )?leave (?:it|that|this|the rest) (?:with|to) me$|^i (?:will|am going to) (?:keep (?:an eye|
  (?:on )?(?!\w*thing|listening)\w{2,}ing|you (?:posted|updated|informed))|
  make sure (?:that )?you (?:do not|never)|not let you)\b`;
export const TRIED: RegExp = /\b(?:tried|attempted|asked for|gave it a)\b/;
/** A level that is said to be new, or a countdown that is said to run. */
export const NEW_LEVEL: RegExp = /^the (?:\w+ ){1,2}is now at \d|^\w+ (?:second|minute|hour)s? on the clock$/;
