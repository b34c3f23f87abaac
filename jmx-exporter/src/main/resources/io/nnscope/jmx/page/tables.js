// Growth per prefix, and the stalls.
import { bar, element, pathLink, show, table, tag } from './dom.js';
import { bytes, clock, count, millis, percent } from './format.js';

const PREFIX_ROWS = 12;
const STALL_ROWS = 8;

/** Hot spots first, since they say who writes; then the other prefixes by growth and weight. */
export function showGrowth({ prefixes, namespace }) {
  const spots = new Map(namespace.hotSpots.map(spot => [spot.path, spot]));
  const rate = prefix => (spots.get(prefix.path) ?? prefix).objectsPerMinute;
  const rows = [...prefixes]
    .sort((a, b) => spots.has(b.path) - spots.has(a.path) || rate(b) - rate(a) || b.objects - a.objects)
    .slice(0, PREFIX_ROWS);
  const fastest = Math.max(1, ...rows.map(rate));
  show('growth', table(
    ['Directory', '>Objects a minute', '', 'Writer', '>Objects', '>Small files', '>Average block', '>Heap'],
    rows.map(prefix => [
      pathLink(prefix.path), Math.round(rate(prefix)).toLocaleString('en-US', { signDisplay: 'exceptZero' }), bar(rate(prefix) / fastest),
      spots.get(prefix.path)?.topUser, count(prefix.objects), percent(prefix.files > 0 ? prefix.smallFiles / prefix.files : -1),
      bytes(prefix.averageBlockBytes), bytes(prefix.heapBytes)]),
    'No directories are published.'));
}

export function showStalls({ stalls, correlationSummary }) {
  show('correlation', correlationSummary.startsWith('GC') && correlationSummary);
  show('stalls', table(['When', 'Cause', '>Length', 'What happened'],
    stalls.slice(0, STALL_ROWS).map(stall => [
      element('time', {}, clock(stall.startMillis)), tag(stall.cause), millis(stall.durationNanos), stall.summary.replace(/^.*? ms: /, '')]),
    'No stalls in the last day.'));
}
