// One time axis: objects as a line, and report holds and GC pauses as stacked bars.
import { quiet, shape, show } from './dom.js';
import { clock, count, millis } from './format.js';

const HEIGHT = 190;
const MARGIN = { left: 84, right: 70, top: 10, bottom: 24 };
const MIN_BAR_PIXELS = 4;

/** Sums the points into as many columns as fit, so that no spike falls between pixels. */
function toColumns(points, columnMillis) {
  const columns = new Map();
  for (const point of points) {
    const start = point.startMillis - (point.startMillis % columnMillis);
    const { reports = 0, pauses = 0 } = columns.get(start) ?? {};
    columns.set(start, { start, objects: point.objects, reports: reports + point.reportHoldNanos, pauses: pauses + point.gcPauseNanos });
  }
  return [...columns.values()];
}

export function showTimeline(points) {
  if (points.length < 2) return show('timeline', quiet('Not enough data yet.'));
  const width = document.getElementById('timeline').clientWidth;
  const [plotWidth, plotHeight] = [width - MARGIN.left - MARGIN.right, HEIGHT - MARGIN.top - MARGIN.bottom];
  const step = points.every(point => point.startMillis % 60000 === 0) ? 60000 : 1000;
  const covered = points.at(-1).startMillis - points[0].startMillis;
  const columnMillis = step * Math.ceil((covered / step / plotWidth) * MIN_BAR_PIXELS);
  const columns = toColumns(points, columnMillis);
  const [first, last] = [columns[0].start, columns.at(-1).start + columnMillis];
  const fewest = Math.min(...columns.map(column => column.objects));
  const objectRange = Math.max(2, Math.max(...columns.map(column => column.objects)) - fewest);
  const longest = Math.max(1e6, ...columns.map(column => column.reports + column.pauses));
  const x = time => MARGIN.left + ((time - first) / (last - first)) * plotWidth;
  const y = share => MARGIN.top + (1 - share) * plotHeight;
  const barWidth = Math.max(1, (x(first + columnMillis) - x(first)) * 0.7);

  const grid = [0, 0.5, 1].flatMap(share => [
    shape('line', { x1: MARGIN.left, x2: width - MARGIN.right, y1: y(share), y2: y(share) }),
    shape('text', { x: MARGIN.left - 8, y: y(share) + 4, 'text-anchor': 'end' }, count(fewest + share * objectRange)),
    shape('text', { x: width - MARGIN.right + 8, y: y(share) + 4 }, millis(share * longest)),
    shape('text', { x: MARGIN.left + share * plotWidth, y: HEIGHT - 5, 'text-anchor': 'middle' }, clock(first + share * (last - first)))]);
  const bars = columns.flatMap(({ start, reports, pauses }) =>
    [['reports', reports, reports], ['pauses', pauses, reports + pauses]].filter(([, nanos]) => nanos > 0).map(([kind, nanos, top]) =>
      shape('rect', { class: kind, x: x(start), y: y(top / longest), width: barWidth, height: (nanos / longest) * plotHeight },
        shape('title', {}, `${clock(start)}: report hold ${millis(reports)}, GC pause ${millis(pauses)}`))));
  const line = columns.map(column => `${x(column.start) + barWidth / 2},${y((column.objects - fewest) / objectRange)}`).join(' ');
  return show('timeline', shape('svg', { role: 'img', 'aria-label': 'Objects, report holds and GC pauses over time' },
    grid, bars, shape('polyline', { points: line })));
}
