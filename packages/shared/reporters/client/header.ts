import { amended, onAddress } from './address.js';
import { html } from './dom.js';
import { readStored, writeStored } from './storage.js';

/** So that a run of every domain fits the menu. */
const SHORT_NAMES: Record<string, string> = { unsafe: 'Unsafe', baseline: 'Baseline', differences: 'Differences' };

function themeButton(): HTMLElement {
  const { dataset } = document.documentElement;
  const chosen = readStored('theme');
  if (chosen !== undefined) dataset.theme = chosen;
  const toggle = (): void => {
    const isDark = dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
    dataset.theme = isDark ? 'light' : 'dark';
    writeStored('theme', dataset.theme);
  };
  return html('button', {
    class: 'theme',
    type: 'button',
    'aria-label': 'Switch between light and dark',
    onclick: toggle,
  });
}

export function header(sections: readonly HTMLElement[]): HTMLElement {
  const brand = html('a', { class: 'brand' }, 'Rehearse');
  const links = sections.map(({ id, ariaLabel }) => ({ id, link: html('a', {}, SHORT_NAMES[id] ?? ariaLabel) }));
  // Going to another section keeps the search and the filters.
  const point = (): void => {
    for (const { id, link } of [{ id: 'top', link: brand }, ...links]) link.href = amended({}, id);
  };
  onAddress('header', point);
  point();
  const menu = html(
    'nav',
    {},
    links.map(({ link }) => link),
  );
  return html('header', {}, brand, menu, themeButton());
}
