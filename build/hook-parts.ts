// Keeps out of a bundle what its program never runs.
import { join } from 'node:path';
import type { Plugin } from 'esbuild';
import { AFTER_EVENT, DEFAULT_NAME, PROTOCOLS } from '../lib/agents/hook-parts';

/** What lib/agents/hook-parts.ts exports, imported straight from the agents' folders. */
function hookPartsFor(program: string): string {
  // An agent that never starts this program needs no protocol of its own in it.
  const protocols = [...PROTOCOLS].map(([name, { table, guestSign }], at) => ({
    name,
    part: `protocol${at}`,
    // A guest starts every program that Claude Code's settings name, and must be recognised in each.
    more: program in table ? undefined : guestSign && { guestSign },
    from: program in table ? `./${name}/protocol` : './protocol',
    exported: program in table ? 'protocol' : 'COMMON_PROTOCOL',
  }));
  const afterEvents = [...AFTER_EVENT].flatMap(([name, afterEvent], at) =>
    afterEvent ? { name, part: `afterEvent${at}`, from: `./${name}/after-event`, exported: 'afterEvent' } : [],
  );
  const entryOf = ({ name, part, more }: { name: string; part: string; more?: object }) =>
    `['${name}', ${more ? `{ ...${part}, ...${JSON.stringify(more)} }` : part}]`;
  return [
    ...[...protocols, ...afterEvents].map(
      ({ part, from, exported }) => `import { ${exported} as ${part} } from '${from}';`,
    ),
    `export const DEFAULT_NAME = '${DEFAULT_NAME}';`,
    `export const PROTOCOLS = new Map([${protocols.map(entryOf)}]);`,
    `export const AFTER_EVENT = new Map([${afterEvents.map(entryOf)}]);`,
  ].join('\n');
}

export const onlyWhatRuns = (program: string): Plugin => ({
  name: 'only-what-runs',
  setup(build) {
    // A bundler cannot drop a field of an object, so whatever imports the registry gets all of every adapter.
    build.onLoad({ filter: /lib[/\\]agents[/\\]hook-parts\.ts$/ }, () => ({ contents: hookPartsFor(program) }));
    // No file of lib/ does anything by being imported, so one whose exports go unused is left out whole.
    build.onResolve({ filter: /^\.[./\w-]*\/[\w-]+$/ }, ({ path, resolveDir }) => ({
      path: join(resolveDir, `${path}.ts`),
      sideEffects: false,
    }));
  },
});
