// What to change in the writers, and the plan for what they have already written.
import { element, pathLink, quiet, show, tag } from './dom.js';
import { bytes, count } from './format.js';

const heading = (kind, path) => element('h3', {}, tag(kind), ' ', pathLink(path));

export function showFindings(findings) {
  show('findings', findings.length === 0 ? quiet('No hot spot matches a known source of small files.') : findings.map(finding =>
    element('article', {}, heading(finding.pattern, finding.path), quiet(finding.evidence),
      element('p', {}, `${finding.fix} Saves about ${count(finding.objectsSavedPerDay)} objects a day.`))));
}

function remedyArticle(remedy) {
  const days = remedy.runwayDaysGained < 0 ? '' : `, or ${remedy.runwayDaysGained.toFixed(1)} days of runway`;
  const gain = remedy.objectsFreed > 0 && ` Frees ${count(remedy.objectsFreed)} objects and ${bytes(remedy.heapBytesFreed)} of heap${days}.`;
  return element('article', {}, heading(remedy.kind, remedy.path), element('p', {}, remedy.summary, gain), quiet(remedy.cautions.join(' ')),
    remedy.commands.length > 0 && element('pre', { tabindex: 0 }, remedy.commands.map(command => element('div', {}, command))));
}

export function showPlan(plan) {
  show('plan', plan.remedies.map(remedyArticle),
    element('article', {}, plan.remedies.length === 0 && quiet(`Nothing to remedy in ${plan.path}.`), plan.notes.map(note => quiet(note))));
}
