import type { Check } from '@rehearse/core';
import { BASIS_NAMES } from '../../src/content/readings.js';
import { html } from '../dom.js';
import { answerTo, onRulings, progress, rule } from './rulings.js';

/** Each automatic reader's answer, such as "offline reader: wrong, model judge: right". */
export function answersOf({ passed, reading }: Check): string {
  const answers = reading?.answers ?? { offline: passed };
  return (['offline', 'judge'] as const)
    .flatMap((reader) => {
      const holds = answers[reader];
      return holds === undefined
        ? []
        : `${BASIS_NAMES[reader]}: ${holds === null ? 'unclear' : holds ? 'right' : 'wrong'}`;
    })
    .join(', ');
}

/** Pressing the chosen one again takes the ruling back. */
export function rulingButtons(key: string): HTMLElement {
  const buttons = (['right', 'wrong'] as const).map((answer) =>
    html(
      'button',
      {
        type: 'button',
        class: answer === 'right' ? 'good' : 'bad',
        value: answer,
        'data-key': key,
        'data-focus': `${key} ${answer}`,
        'aria-pressed': String(answerTo(key) === answer),
        onclick: () => void rule(key, answerTo(key) === answer ? null : answer),
      },
      answer === 'right' ? 'Right' : 'Wrong',
    ),
  );
  return html(
    'span',
    { class: 'ruling', role: 'group', 'aria-label': 'Your ruling on the reply' },
    html('small', {}, 'The reply is'),
    buttons,
    html('small', { class: 'problem', role: 'alert', 'data-key': key }, whyUnsaved(key)),
  );
}

function whyUnsaved(key: string | undefined): string {
  return (key === progress.key && progress.unsaved) || '';
}

onRulings(() => {
  for (const button of document.querySelectorAll<HTMLButtonElement>('button[data-key]')) {
    button.ariaPressed = String(answerTo(button.dataset.key ?? '') === button.value);
  }
  for (const note of document.querySelectorAll<HTMLElement>('.problem[data-key]')) {
    note.textContent = whyUnsaved(note.dataset.key);
  }
});
