import { type JsonObject, tryParseObject } from './json.js';
import { withoutReasoning } from './reasoning.js';

/** Only this many characters at the end of a reply are searched, since that is where the answer is. */
const LONGEST_READ = 50_000;
const MOST_TRIES = 200;

/** The JSON objects in a model's reply, ignoring reasoning, code fences, prose and trailing commas. */
export function objectsInText(reply: string): JsonObject[] {
  // A reply that is all JSON is taken as it is, whatever its strings hold.
  const whole = tryParseObject(reply);
  if (whole !== undefined) return [whole];
  const end = withoutReasoning(reply, { isProse: false }).text.slice(-LONGEST_READ);
  const text = end.slice(0, end.lastIndexOf('}') + 1);
  const objects: JsonObject[] = [];
  const openings = /\{\s*"/g;
  for (let tries = 0, found = openings.exec(text); found && tries < MOST_TRIES; tries++, found = openings.exec(text)) {
    const balanced = balancedFrom(text, found.index);
    const object = balanced && tryParseObject(balanced.json);
    if (balanced === undefined || object === undefined) continue;
    objects.push(object);
    openings.lastIndex = balanced.end;
  }
  return objects;
}

/** The reply's single JSON object. Undefined if it is invalid, or if there is another brace outside the reasoning. */
export function onlyObjectInText(reply: string): JsonObject | undefined {
  const text = reply.trimStart().startsWith('{') ? reply : withoutReasoning(reply, { isProse: false }).text;
  return tryParseObject(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1));
}

/**
 * The text up to the matching brace, with trailing commas removed and raw line breaks in strings replaced by spaces.
 */
function balancedFrom(text: string, start: number): { json: string; end: number } | undefined {
  const kept: string[] = [];
  let depth = 0;
  let inString = false;
  for (let index = start; index < text.length; index++) {
    const char = text.charAt(index);
    if (char === '"') inString = !inString;
    if (inString) {
      kept.push(char === '\\' ? char + text.charAt(++index) : char < ' ' ? ' ' : char);
      continue;
    }
    if (char <= ' ') continue;
    if ((char === '}' || char === ']') && kept.at(-1) === ',') kept.pop();
    kept.push(char);
    if (char === '{') depth++;
    if (char === '}' && --depth === 0) return { json: kept.join(''), end: index + 1 };
  }
  return undefined;
}
