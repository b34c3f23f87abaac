// Figures as people read them. -1 stands for unknown.

const known = write => value => (value === -1 ? '–' : write(value));

export const count = known(value => Math.round(value).toLocaleString('en-US'));

export const percent = known(share => (share > 0 && share < 0.005 ? '<1%' : `${Math.round(share * 100)}%`));

export const millis = known(nanos => `${nanos > 0 && nanos < 1e7 ? (nanos / 1e6).toFixed(1) : count(nanos / 1e6)} ms`);

export const bytes = known(value => {
  const power = value < 1024 ? 0 : Math.floor(Math.log2(value) / 10);
  return power === 0 ? `${Math.round(value)} B` : `${(value / 1024 ** power).toFixed(1)} ${' KMGTPE'[power]}iB`;
});

export function span(seconds) {
  if (seconds < 120) return `${count(seconds)} s`;
  if (seconds < 2 * 3600) return `${count(seconds / 60)} min`;
  return seconds < 2 * 86400 ? `${count(seconds / 3600)} h` : `${count(seconds / 86400)} days`;
}

export const clock = epochMillis => new Date(epochMillis).toLocaleTimeString('en-GB');

/** Spells out line breaks, escapes and invisible characters, as the command line does. */
export const printable = text =>
  text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, character =>
    (character === '\n' ? '\\n' : `\\u${character.codePointAt(0).toString(16).padStart(4, '0')}`));
