import fs from 'node:fs';
import path from 'node:path';
import { expect, inject, test } from 'vitest';
import { bundle } from '../../build/bundle';
import { pluginHooks } from '../../build/plugin';
import { ADAPTERS } from '../../lib/agents/registry';
import { read, sandbox } from '../support/sandbox';

/** Highest first. Layers of one rank do not import each other. */
const RANKS = { hooks: 0, cli: 1, install: 2, agents: 3, workspace: 4, guard: 4, state: 5, git: 6, system: 7 };

/** The folders of lib/workspace, highest first. The operations stand above them all. */
const FOLDERS = ['init', 'create', 'merge', 'recover', 'trash', 'prepare', 'hold', 'checkpoint', 'inspect', 'core'];
const OPERATIONS = [
  'adopt',
  'create',
  'init',
  'leave',
  'list',
  'lookup',
  'merge',
  'prune',
  'remove',
  'restore',
  'show',
  'spare',
  'undo',
];

const layerOf = (file) => file.replace(/^lib\//, '').split('/')[0];
const manifest = JSON.parse(read('package.json'));

const sources = ['hooks', 'lib']
  .flatMap((dir) => fs.readdirSync(dir, { recursive: true }).map((name) => `${dir}/${name.replaceAll(path.sep, '/')}`))
  .filter((file) => file.endsWith('.ts'));

const imports = sources.flatMap((file) =>
  [...read(file).matchAll(/(?:\bfrom |^import |\bimport\(|\brequire\()'(\.[^']+)'/gm)].map(([, target]) => ({
    file,
    target: path.posix.join(path.dirname(file), target.endsWith('.json') ? target : `${target}.ts`),
  })),
);

const filesWith = (pattern) => sources.filter((file) => pattern.test(read(file).replace(/^\s*(\/\/|\/?\*).*/gm, '')));
const layersWith = (pattern) => [...new Set(filesWith(pattern).map(layerOf))];

test('imports run downward', () => {
  const upward = imports.filter(({ file, target }) => {
    const [from, to] = [layerOf(file), layerOf(target)];
    return target !== 'package.json' && from !== to && !(RANKS[from] < RANKS[to]);
  });
  expect(imports.length).toBeGreaterThan(100);
  expect(upward).toEqual([]);
});

test('lib/workspace has the operations at its top, and imports run down its folders', () => {
  expect(fs.readdirSync('lib/workspace').sort()).toEqual(
    [...FOLDERS, ...OPERATIONS.map((name) => `${name}.ts`)].sort(),
  );
  const rankOf = (file) => FOLDERS.indexOf(file.split('/')[2]);
  const inside = imports.filter(({ file, target }) => [file, target].every((one) => layerOf(one) === 'workspace'));
  expect(inside.length).toBeGreaterThan(100);
  expect(inside.filter(({ file, target }) => rankOf(target) < rankOf(file))).toEqual([]);
});

test('in lib/workspace and above, no import leads back to its own file, not even that of a type', () => {
  const circular = sources.filter((start) => {
    const reached = new Set([start]);
    for (const file of reached) for (const one of imports) if (one.file === file) reached.add(one.target);
    return imports.some(({ file, target }) => target === start && reached.has(file));
  });
  expect(circular.filter((file) => ['hooks', 'cli', 'install', 'agents', 'workspace'].includes(layerOf(file)))).toEqual(
    [],
  );
});

test('only lib/git starts git, and only lib/system asks which system this is', () => {
  expect(layersWith(/node:child_process/)).toEqual(['system']);
  expect(layersWith(/\b(run|runNow|spawn\w*)\(\s*'git'|\bsh\(.git /)).toEqual(['git']);
  expect(layersWith(/import \{[^}]*\b(git|runGit|gitLine|gitRemote|askGitNow)\b[^}]*\} from/)).toEqual(['git']);
  expect(layersWith(/(?<!\/)\bplatform\b/)).toEqual(['system']);
});

test.each(ADAPTERS)('nothing tests for the name $name, and its folder is reached through the registry', (adapter) => {
  const folder = `lib/agents/${adapter.name}/`;
  const isOutside = (file) => !file.startsWith(folder) && !file.startsWith('hooks/');
  const spelled = new RegExp(`(['"\`])(${adapter.name}|${adapter.title})\\1|/\\^?${adapter.name}\\$?/i?\\.`);
  expect(filesWith(spelled)).toEqual([`${folder}adapter.ts`]);
  const users = imports.filter(({ file, target }) => target.startsWith(folder) && isOutside(file));
  // That command is a part of Claude Code's skill.
  expect(users.map(({ file }) => file).filter((file) => file !== 'lib/cli/resolve.ts')).toEqual([
    'lib/agents/registry.ts',
  ]);
});

test('what is shipped is ours alone, and names no folder of this machine', async () => {
  const dist = path.join(sandbox().root, 'dist');
  const bundled = await bundle(dist);
  expect(manifest.dependencies ?? {}).toEqual({});
  expect(bundled).toContain('hooks/treekeep.ts');
  expect(bundled.filter((file) => !/^(hooks\/|lib\/|package\.json$)/.test(file))).toEqual([]);
  const local = (name) => [dist, path.resolve('lib')].some((dir) => read(dist, name).includes(dir));
  expect(fs.readdirSync(dist).filter(local)).toEqual([]);
});

test('no module of Node is imported whole, which the bundles would copy at every start', () => {
  const bundles = inject('bundles');
  const whole = (name) => name.endsWith('.cjs') && read(bundles, name).includes('__toESM(');
  expect(fs.readdirSync(bundles)).toContain('guard.cjs');
  expect(fs.readdirSync(bundles).filter(whole)).toEqual([]);
});

test('no script makes npm build the package when it comes from a git URL', () => {
  const building = ['build', 'prepare', 'prepack', 'preinstall', 'install', 'postinstall'];
  expect(building.filter((name) => name in manifest.scripts)).toEqual([]);
});

test("the plugin follows the table of events and the package's version", () => {
  expect(read('hooks/hooks.json'), 'Run `npm run bundle`.').toBe(pluginHooks());
  expect(JSON.parse(read('.claude-plugin/plugin.json')).version).toBe(manifest.version);
});
