// Fetches and refreshes. Every address is relative, so the page works behind a proxy's path prefix.
import { quiet, show } from './dom.js';
import { clock } from './format.js';
import { showHeadlines } from './headlines.js';
import { showFindings, showPlan } from './remedies.js';
import { showGrowth, showStalls } from './tables.js';
import { showTimeline } from './timeline.js';
import { showNoTreemap, showTreemap } from './treemap.js';

const REFRESH_MILLIS = 2000;
// The treemap is counted on demand, under the NameNode's read lock.
const TREEMAP_MILLIS = 30000;

let minutes = 10;
let treemapDue = 0;

async function get(route, parameters = {}) {
  const query = new URLSearchParams({ ...Object.fromEntries(new URLSearchParams(location.search)), ...parameters });
  const response = await fetch(`${route}?${query}`, { signal: AbortSignal.timeout(30000) });
  if (response.ok) return response.json();
  throw new Error(response.headers.get('Content-Type')?.startsWith('text/plain') ? (await response.text()).trim() : `HTTP ${response.status}`);
}

const currentPath = () => new URLSearchParams(`path=${location.hash.slice(1)}`).get('path') || '/';

async function refreshTreemap() {
  const path = currentPath();
  treemapDue = Date.now() + TREEMAP_MILLIS;
  show('make-plan', `Plan remedies for ${path}`);
  try {
    const directory = await get('describe', { path });
    if (path === currentPath()) showTreemap(directory);
  } catch (error) {
    treemapDue = Date.now() + 2 * REFRESH_MILLIS;
    if (path === currentPath()) showNoTreemap(path, error.message);
  }
}

async function refresh() {
  const freshness = document.getElementById('freshness');
  try {
    const [snapshot, timeline] = await Promise.all([get('snapshot'), get('timeline', { minutes })]);
    showHeadlines(snapshot);
    showGrowth(snapshot);
    showTimeline(timeline);
    showStalls(snapshot.gc);
    showFindings(snapshot.capacity.findings);
    show('freshness', `as of ${clock(snapshot.agent.snapshotMillis)}`);
    freshness.classList.remove('stale');
  } catch (error) {
    show('freshness', `The NameNode does not answer (${error.message}); these figures are old.`);
    freshness.classList.add('stale');
  }
}

async function keepRefreshing() {
  if (!document.hidden) {
    if (Date.now() >= treemapDue) refreshTreemap();
    await refresh();
  }
  setTimeout(keepRefreshing, REFRESH_MILLIS);
}

addEventListener('hashchange', () => {
  show('plan');
  document.getElementById('treemap').scrollIntoView({ block: 'nearest' });
  refreshTreemap();
});
addEventListener('resize', () => { treemapDue = 0; });

const ranges = document.querySelectorAll('#ranges button');
ranges.forEach(button => button.addEventListener('click', () => {
  minutes = button.dataset.minutes;
  ranges.forEach(other => other.setAttribute('aria-pressed', other === button));
  refresh();
}));

// Only on request, since a plan walks the whole subtree.
document.getElementById('make-plan').addEventListener('click', () => {
  show('plan', quiet('Examining …'));
  get('plan', { path: currentPath() }).then(showPlan, error => show('plan', quiet(error.message)));
});

keepRefreshing();
