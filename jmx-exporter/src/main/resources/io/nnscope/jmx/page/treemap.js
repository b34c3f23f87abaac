// Heap by directory: one tile for each subdirectory, coloured by its share of small files.
import { addressOf, element, pathLink, quiet, show } from './dom.js';
import { bytes, count, percent, printable } from './format.js';

/** The worst aspect ratio of these areas side by side along a side. */
function worstRatio(areas, side) {
  const thickness = areas.reduce((sum, area) => sum + area, 0) / side;
  return Math.max(...areas.map(area => Math.max(area / thickness ** 2, thickness ** 2 / area)));
}

/** The squarified layout of Bruls, Huizing and van Wijk, for areas in falling order that fill the box. */
function squarify(areas, box) {
  if (areas.length === 0) return [];
  const wide = box.width >= box.height;
  const side = wide ? box.height : box.width;
  let length = 1;
  while (length < areas.length && worstRatio(areas.slice(0, length + 1), side) <= worstRatio(areas.slice(0, length), side)) length++;
  const row = areas.slice(0, length);
  const thickness = row.reduce((sum, area) => sum + area, 0) / side;
  let offset = 0;
  const tiles = row.map(area => {
    const start = offset;
    offset += area / thickness;
    return wide
      ? { left: box.left, top: box.top + start, width: thickness, height: offset - start }
      : { left: box.left + start, top: box.top, width: offset - start, height: thickness };
  });
  const rest = wide
    ? { ...box, left: box.left + thickness, width: box.width - thickness }
    : { ...box, top: box.top + thickness, height: box.height - thickness };
  return [...tiles, ...squarify(areas.slice(length), rest)];
}

function tile(part, place) {
  const smallShare = part.files > 0 ? part.smallFiles / part.files : 0;
  const name = part.path ? part.path.slice(part.path.lastIndexOf('/') + 1) : part.name;
  const facts = `${bytes(part.heapBytes)} · ${count(part.objects)} objects · ${percent(smallShare)} small`;
  const style = Object.fromEntries(Object.entries(place).map(([edge, pixels]) => [edge, `${pixels}px`]));
  style.background = `color-mix(in srgb, var(--all-small) ${smallShare * 100}%, var(--few-small))`;
  const attributes = { class: place.width < 45 || place.height < 28 ? 'tile tiny' : 'tile', title: `${printable(name)}: ${facts}`, style };
  return element(part.path ? 'a' : 'div', part.path ? { ...attributes, href: addressOf(part.path) } : attributes,
    element('span', { class: 'path' }, name), place.height >= 48 && element('small', {}, facts));
}

function showCrumbs(path) {
  const names = path.split('/').filter(Boolean);
  show('crumbs', pathLink('/'), names.map((name, i) => pathLink(`/${names.slice(0, i + 1).join('/')}`, name)));
}

export function showTreemap(directory) {
  const rest = { name: directory.subdirectories > directory.children.length ? '(the rest)' : '(its own files)' };
  for (const figure of ['heapBytes', 'objects', 'files', 'smallFiles']) {
    rest[figure] = directory.children.reduce((left, child) => left - child[figure], directory[figure]);
  }
  const parts = [...directory.children, ...(rest.objects > 1 || directory.children.length === 0 ? [rest] : [])]
    .filter(part => part.heapBytes > 0).sort((a, b) => b.heapBytes - a.heapBytes);
  const { clientWidth: width, clientHeight: height } = document.getElementById('treemap');
  const total = parts.reduce((sum, part) => sum + part.heapBytes, 0);
  const places = squarify(parts.map(part => (part.heapBytes / total) * width * height), { left: 0, top: 0, width, height });
  showCrumbs(directory.path);
  show('treemap', parts.map((part, i) => tile(part, places[i])));
}

export function showNoTreemap(path, reason) {
  showCrumbs(path);
  show('treemap', quiet(reason));
}
