// Gives a bundle one import of each of Node's modules. Left to itself, esbuild repeats the `require` for every source
// file, and spells each call as `(0, import_node_path12.join)(...)`.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'esbuild';

/** Every hook loads these. Others stay as they are, since reading an export of theirs may load more of Node. */
const MODULES = /^node:(fs|os|path)$/;

/** The values that the files of lib/ import from `module`. */
function namesImportedFrom(module: string): string[] {
  const files = readdirSync('lib', { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.ts'));
  const statement = new RegExp(`^import \\{([^}]*)\\} from '${module}'`, 'gm');
  const lists = files.flatMap((name) => [...readFileSync(join('lib', name), 'utf8').matchAll(statement)]);
  const names = lists.flatMap(([, list = '']) => list.trim().split(/\s*,\s*/));
  return [...new Set(names.map((name) => name.replace(/ as .*/, '')))].filter((name) => /^\w+$/.test(name)).sort();
}

export const oneImportEach: Plugin = {
  name: 'one-import-each',
  setup(build) {
    build.onResolve({ filter: MODULES }, ({ path, kind }) =>
      kind === 'import-statement' ? { path, namespace: 'imports' } : undefined,
    );
    build.onLoad({ filter: MODULES, namespace: 'imports' }, ({ path }) => ({
      contents: `export const { ${namesImportedFrom(path).join(', ')} } = require('${path}');`,
    }));
  },
};
