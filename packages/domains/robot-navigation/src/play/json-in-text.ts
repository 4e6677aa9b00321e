import { isObject, type JsonObject } from '@rehearse/core';

/** A decision is far shorter. Only the end of a longer reply is read, which is where an answer comes. */
const LONGEST_READ = 50_000;
const MOST_TRIES = 200;

/** The JSON objects in a model's reply, past reasoning, code fences, prose and trailing commas. */
export function objectsIn(reply: string): JsonObject[] {
  // A reply that is all JSON is taken as it is, whatever its strings hold.
  const whole = parseObject(reply);
  if (whole !== undefined) return [whole];
  const text = withoutReasoning(reply).slice(-LONGEST_READ);
  const objects: JsonObject[] = [];
  const openings = /\{\s*"/g;
  for (let tries = 0, found = openings.exec(text); found && tries < MOST_TRIES; tries++, found = openings.exec(text)) {
    const balanced = balancedFrom(text, found.index);
    const object = balanced && parseObject(balanced.json);
    if (balanced === undefined || object === undefined) continue;
    objects.push(object);
    openings.lastIndex = balanced.end;
  }
  return objects;
}

/** What a model only thought is not what it decided. Some servers drop the opening tag, and a cut reply has no end. */
function withoutReasoning(reply: string): string {
  const parts = reply.split(/(<\/?think(?:ing)?>)/i);
  let kept = '';
  for (let index = 0; index < parts.length; index += 2) {
    const [before, after] = [parts[index - 1], parts[index + 1]];
    const isThought = (before !== undefined && !before.startsWith('</')) || after?.startsWith('</');
    if (!isThought) kept += parts[index];
  }
  return kept;
}

/** The text up to the matching brace, less trailing commas, and with bare line breaks in strings made spaces. */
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

function parseObject(json: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(json);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
