const MOST_SPELLINGS = 256;
const INNERMOST_CHOICE = /\(([^()[\]]*)\)|\[([^()[\]]*)\]/;

/** Expands a name template, such as `Joe[']s` or `Kuchni(a|ę)`, into its inflections. The plainest comes first. */
export function spellingsOf(name: string): string[] {
  const spellings = new Set<string>();
  const pending = [name];
  for (let tried = 0; tried < 8 * MOST_SPELLINGS && spellings.size < MOST_SPELLINGS; tried++) {
    const text = pending.pop();
    if (text === undefined) break;
    const choice = INNERMOST_CHOICE.exec(text);
    if (choice === null) {
      spellings.add(text === name ? name : text.replace(/\s+/g, ' ').trim());
      continue;
    }
    const options = choice[1]?.split('|') ?? ['', ...(choice[2] ?? '').split('|')];
    const [before, after] = [text.slice(0, choice.index), text.slice(choice.index + choice[0].length)];
    pending.push(
      ...options
        .slice(0, MOST_SPELLINGS)
        .reverse()
        .map((option) => before + option + after),
    );
  }
  spellings.delete('');
  return spellings.size > 0 ? [...spellings] : [name];
}
