// Builds the page from nodes alone. Users' text only ever becomes a text node or an attribute's value.
import { printable } from './format.js';

const SVG = 'http://www.w3.org/2000/svg';

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    // The content security policy forbids style attributes, but not this.
    if (name === 'style') Object.assign(node.style, value);
    else node.setAttribute(name, value);
  }
  node.append(...children.flat().filter(Boolean).map(child => (typeof child === 'string' ? printable(child) : child)));
  return node;
}

export const element = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const shape = (tag, attributes = {}, ...children) => fill(document.createElementNS(SVG, tag), attributes, children);

export const quiet = (...text) => element('p', { class: 'quiet' }, ...text);

export const addressOf = path => `#${encodeURIComponent(path)}`;

export const pathLink = (path, label = path) => element('a', { class: 'path', href: addressOf(path) }, label);

export const tag = name => element('span', { class: 'tag' }, name === 'GC' ? name : name.toLowerCase().replaceAll('_', ' '));

export const bar = share =>
  element('span', { class: 'bar' }, element('span', { style: { width: `${Math.min(1, Math.max(0, share)) * 100}%` } }));

/** A heading that starts with ">" is for a column of numbers. */
export function table(headings, rows, ifEmpty) {
  if (rows.length === 0) return quiet(ifEmpty);
  const cell = name => (content, column) => element(name, headings[column].startsWith('>') ? { class: 'number' } : {}, content);
  return element('table', {},
    element('thead', {}, element('tr', {}, headings.map(heading => heading.replace('>', '')).map(cell('th')))),
    element('tbody', {}, rows.map(row => element('tr', {}, row.map(cell('td'))))));
}

/** Replaces a part of the page, leaving alone what has not changed and keeping the keyboard's place. */
export function show(id, ...children) {
  const part = document.getElementById(id);
  const next = fill(part.cloneNode(false), {}, children);
  if (next.isEqualNode(part)) return;
  const focused = part.contains(document.activeElement) && document.activeElement.getAttribute('href');
  part.replaceChildren(...next.childNodes);
  if (focused) {
    const links = [...part.querySelectorAll('a')];
    (links.find(link => link.getAttribute('href') === focused) ?? links[0])?.focus();
  }
}
