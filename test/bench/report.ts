import path from 'node:path';
import { afterAll, inject } from 'vitest';

export const program = (name) => path.join(inject('executables'), name);
const [rows, notes] = [[], []];

export const note = (line) => notes.push(line);

export function report(work, against, limit, { ratio, ms, baselineMs, mib, gits }) {
  const cells = [
    `${ratio.toFixed(ratio < 0.1 ? 3 : 2)}x`,
    limit ? `${limit}x` : '',
    `${ms.toFixed(0)} / ${baselineMs.toFixed(0)}`,
  ];
  rows.push([work, against, ...cells, mib.toFixed(0), gits]);
}

afterAll(() => {
  const head = ['Work', 'Baseline', 'Ratio', 'Target', 'ms', 'Peak MiB', 'Git calls'];
  const lines = [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  console.log(`\n\n${[...lines, '', ...notes].join('\n')}`);
});
