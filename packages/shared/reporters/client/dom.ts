import type { Fact, Tone } from '../src/content/facts.js';
import { visible } from '../src/content/printable.js';

export type Child = Node | string | number | false | null | undefined | readonly Child[];
type Attributes = Record<string, string | number | boolean | undefined | (() => void)>;

/** Strings only ever become text nodes and attribute values: the page parses no markup of its own making. */
function fill<Made extends Element>(element: Made, attributes: Attributes, children: readonly Child[]): Made {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name.replace(/^on/, ''), value);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? '' : String(value));
  }
  append(element, children);
  return element;
}

function append(parent: Element, child: Child): void {
  if (child instanceof Node) parent.append(child);
  else if (Array.isArray(child)) for (const each of child) append(parent, each);
  else if (child || child === 0) parent.append(visible(String(child)));
}

export function replace(parent: Element, ...children: Child[]): void {
  parent.replaceChildren();
  append(parent, children);
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag: keyof SVGElementTagNameMap, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/** Its content is made when it is first opened. */
export function disclosure(summary: Child, content: () => Child, attributes: Attributes = {}): HTMLDetailsElement {
  const details = html('details', attributes, html('summary', {}, summary));
  const fillOnce = (): void => void (details.childElementCount === 1 && append(details, content()));
  if (details.open) fillOnce();
  details.addEventListener('toggle', fillOnce);
  return details;
}

/** Adds a page of items to `list` at a time, and returns the button that adds the next. */
export function paged<Item>(
  list: Element,
  items: readonly Item[],
  size: number,
  show: (item: Item) => Element,
  atLeast: number = 0,
): HTMLElement {
  let shown = 0;
  const button = html('button', { class: 'more', type: 'button' });
  const addPage = (count: number): Element[] => {
    const page = items.slice(shown, shown + count).map(show);
    append(list, page);
    shown += page.length;
    button.hidden = shown === items.length;
    replace(button, `Show more (${items.length - shown} left)`);
    return page;
  };
  button.addEventListener('click', () =>
    addPage(size * 4)[0]
      ?.querySelector<HTMLElement>('summary, a')
      ?.focus(),
  );
  addPage(Math.max(size, atLeast));
  return button;
}

/** A link, or plain content if there is no `href`. */
export function linked(href: string | undefined, content: Child): Child {
  return href === undefined ? content : html('a', { href }, content);
}

export function badge(text: string, tone: Tone): HTMLElement {
  return html('span', { class: `badge ${tone}` }, text);
}

export function factList(facts: readonly Fact[]): HTMLElement {
  return html(
    'dl',
    { class: 'facts' },
    facts.map(({ label, text }) => [html('dt', {}, label), html('dd', {}, text)]),
  );
}

export function section(id: string, title: string, ...children: Child[]): HTMLElement {
  return html('section', { id, 'aria-label': title }, html('h2', {}, title), children);
}

/** A container for wide content that scrolls on its own, including by keyboard. */
export function scrolling(label: string, content: Child): HTMLElement {
  return html('div', { class: 'scrolling', role: 'group', 'aria-label': label, tabindex: 0 }, content);
}
