// The top of the page: which NameNode this is, how long is left, what grows fastest, and the worst stall.
import { bar, element, pathLink, quiet, show, tag } from './dom.js';
import { clock, count, millis, percent, span } from './format.js';

const title = text => element('h2', {}, text);
const figure = (text, ...unit) => element('p', { class: 'figure' }, text, ' ', element('small', {}, ...unit));

function showIdentity(agent) {
  const state = agent.state === 'COUNTING' ? `counting, ${percent(agent.censusProgress)}` : agent.state.toLowerCase();
  const lag = agent.active ? '' : `, edits ${span(agent.editLagMillis / 1000)} old`;
  show('identity', `${agent.nameservice} · ${agent.role}${lag} · ${state}`);
  show('warnings', agent.warnings.map(warning => element('li', {}, warning)));
}

function showRunway(capacity) {
  const walls = [['name quota', capacity.quotas[0]], ['limit on children', capacity.widestDirectories[0]]]
    .filter(([, wall]) => wall && wall.used >= wall.headroom);
  const [headline, range] = capacity.runwaySummary.split(' (');
  show('runway', title('Until the heap is full'),
    figure(headline[0].toUpperCase() + headline.slice(1), range?.replace(')', '')),
    capacity.daysAtCurrentRate >= 0 && element('p', {}, `${span(capacity.daysAtCurrentRate * 86400)} at the last minute’s rate`),
    bar(capacity.ceilingShare),
    quiet(`${percent(capacity.ceilingShare)} of ${count(capacity.objectCeiling)} objects, at ${count(capacity.bytesPerObject)} B each`),
    walls.map(([kind, wall]) => quiet(pathLink(wall.path), ` is at ${percent(wall.used / wall.limit)} of its ${kind}`)));
}

function showHotSpot(spot) {
  const writer = spot && [spot.topUser, spot.topJob || spot.topClient].filter(Boolean).join(' · ');
  show('hot-spot', title('Growing fastest'), spot
    ? [figure(`+${count(spot.objectsPerMinute)}`, 'objects a minute'), element('p', {}, pathLink(spot.path)),
      quiet(writer && `${writer} · `, `${percent(spot.share)} of all growth`)]
    : figure('Nothing'));
}

function showWorstStall(stall) {
  show('worst-stall', title('Worst stall of the last day'), stall
    ? [figure(millis(stall.durationNanos), tag(stall.cause), ` at ${clock(stall.startMillis)}`), quiet(stall.summary.replace(/^.*? ms: /, ''))]
    : figure('None'));
}

export function showHeadlines(snapshot) {
  showIdentity(snapshot.agent);
  showRunway(snapshot.capacity);
  showHotSpot(snapshot.namespace.hotSpots[0]);
  showWorstStall(snapshot.gc.stalls[0]);
}
