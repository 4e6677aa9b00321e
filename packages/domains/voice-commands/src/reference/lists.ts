import { call, capture, type Intent, type Memory, need } from './intent.js';

const LIST = '(?:the |my |our )?(?:(?:shopping|grocery|to-?do|to do|task) )?list';
const ADD = new RegExp(
  '^(?:add|put)(?: (.+?))??(?: ' +
    `(?:to|on) ${LIST}| too| as well)?$|^we(?:'re| are| have run) out of (.+)|^i need to buy (.+)`,
);
const REMOVE = new RegExp(`^(?:remove|take|delete) (.+?) (?:from|off)(?: ${LIST})?$`);
const COMPLETE = /^(?:mark|tick off|check off) (.+?)(?: as done| on .*list)?$/;
const READ = /^(?:what(?:'s| is) on|read|what do i (?:need|have) to)\b/;

function listIn(words: string): string | undefined {
  if (/\b(shopping|grocer\w+|to buy|out of)\b/.test(words)) return 'shopping_list';
  return /\b(to-?do|to do|tasks?|as done)\b/.test(words) ? 'todo_list' : undefined;
}

function change(name: string, action: string, things: string): Intent {
  // A task may itself hold an "and", so only things to buy are split.
  if (name === 'todo_list') return call(name, { action, tasks: [things] });
  return call(name, {
    action,
    items: things.split(/, (?:and )?| and /).map((item) => item.replace(/^(some|the|an?) /, '')),
  });
}

export function lists(words: string, { call: last }: Memory): Intent | undefined {
  const name = listIn(words) ?? (last?.name.endsWith('_list') ? last.name : undefined);
  if (name !== undefined && READ.test(words)) return call(name, { action: 'read' });
  if (name === 'shopping_list' && /^(clear|empty)\b/.test(words)) return call(name, { action: 'clear' });
  const removed = capture(words, REMOVE);
  if (name !== undefined && removed) return change(name, 'remove', removed);
  const completed = capture(words, COMPLETE);
  if (name === 'todo_list' && completed) return change(name, 'complete', completed);
  if (!ADD.test(words) || (words.startsWith('put') && !words.endsWith('list'))) return undefined;

  const said = capture(words, ADD);
  const guessed = words.endsWith('list') ? undefined : 'shopping_list';
  return need(name ?? guessed, 'The shopping list or the to-do list?', listIn, (list) =>
    need(said === 'something' ? undefined : said, 'What should I add?', String, (things) =>
      change(list, 'add', things),
    ),
  );
}
