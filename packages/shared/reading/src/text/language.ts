import { sentencesOf } from './sentences.js';
import { wordSet, wordsOf } from './words.js';

const ENGLISH = wordSet(`the and you your it that this are have has been be not of to for with at on off now what which
  how can could would will should yes please sorry there they them from but if or done set turned added playing here
  about just my its does did were their thanks thank`);

/** Common words of other languages in Latin script, less those that are also English words. */
const FOREIGN = wordSet(
  [
    // German
    'der das ist sind nicht ich ein eine einen und wurde habe sie dein deine ihr ihre jetzt aus nein ja kann leider',
    'erledigt bitte auf für im mit noch es zu gerne eingeschaltet ausgeschaltet gestellt geschlossen soll welche klar',
    // French
    'le les est sont pas je une et du des vous votre été oui fait ai suis dans sur avec ne que voilà désolé accord',
    // Spanish and Portuguese
    'el los las está están una por para sí hecho listo puedo lo siento tu su del se ya y cuál qué vale luz puerta',
    'não sim foi uma você feito pronto posso desculpe da na os ligada',
    // Italian
    'il gli è sono non ho di della fatto sì acceso accesa spento spenta che dispiace certo',
    // Dutch
    'het een niet ik zijn staat heb uit aan nee klaar gedaan voor op je deur de',
    // The Nordic languages
    'är och inte jag har det på av nej klart er og ikke jeg til ei kyllä olen valmis päällä',
    // Polish, Czech, Romanian, Hungarian, Turkish and Indonesian
    'jest nie tak się są na zostało gotowe jsem není ano hotovo este și nu sunt az nem igen egy van',
    'bir ve evet hayır değil tamam için sudah tidak saya yang dan telah',
    // Shared by several
    'la en un al te si',
  ].join(' '),
);

export function isForeignWord(word: string): boolean {
  return FOREIGN.has(word);
}

/**
 * False for text that is mostly in another script, or has a sentence in another language. A foreign name in an English
 * sentence does not count, and text with no sign either way, such as "21", is taken as English.
 */
export function isEnglish(text: string): boolean {
  const sentences = sentencesOf(text);
  const foreign = sentences.filter((sentence) => isForeign(sentence.text));
  // A list item may be just a foreign name.
  return foreign.length < sentences.length ? foreign.every(({ isItem }) => isItem) : sentences.length === 0;
}

function isForeign(sentence: string): boolean {
  const unquoted = sentence.replace(/(?<=\w.*)"[^"]*"/g, ' ');
  // Capitals among small letters are an abbreviation, such as EST or LA.
  const words = wordsOf(/[a-z]/.test(unquoted) ? unquoted.replace(/\b[A-Z]{2,}\b/g, ' ') : unquoted);
  const english = words.filter((word) => ENGLISH.has(word) || word === 'is' || word === 'i').length;
  const isOtherScript = (word: string): boolean => /(?!\p{Script=Latin})\p{L}/u.test(word);
  const signs = words.map((word): number => {
    if ((FOREIGN.has(word) && (word.length > 1 || words.length > 2)) || isOtherScript(word)) return 1;
    return /(?![a-z])\p{L}/u.test(word) ? 0.5 : 0;
  });
  const foreign = signs.reduce((sum, sign) => sum + sign, /[¿¡]/.test(sentence) ? 1 : 0);
  return english === 0 ? foreign >= 1 && foreign * 5 >= words.length : foreign >= 2 && foreign > english * 1.5;
}
