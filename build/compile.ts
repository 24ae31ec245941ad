import { execFileSync, spawnSync } from 'node:child_process';
import { copyFileSync, linkSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { build, transformSync } from 'esbuild';
import { ENTRIES } from '../lib/install/programs';
import { executableName, RESOURCES } from '../lib/system/self';
import { version } from '../package.json';
import { bytecodeOf, bytecodeOfCommand, QUICK_COMMANDS } from './bytecode';

export class UnfitBase extends Error {
  constructor(cause: string) {
    super(`${process.execPath} cannot be the base of an executable: ${cause}. A Node 20.12+ from nodejs.org can.`);
  }
}

function checkBase(): void {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major === 20 && minor < 12) throw new UnfitBase('it is too old to embed files');
  if (!readFileSync(process.execPath).includes('NODE_SEA_FUSE_')) {
    throw new UnfitBase('it is only a launcher for a shared library');
  }
}

/** The files to embed, by the names under which the dispatcher and `shippedFile` ask for them. */
function writeAssets(dist: string, work: string): Record<string, string> {
  const assets: Record<string, string> = {};
  const add = (name: string, data: string | Buffer) => {
    assets[name] = join(work, name);
    writeFileSync(join(work, name), data);
  };
  for (const name of Object.values(RESOURCES)) add(name, readFileSync(join(dist, name)));
  for (const entry of ENTRIES) {
    const bundled = readFileSync(join(dist, `${entry}.cjs`), 'utf8').replace(/^#!.*/, '');
    // Every start reads the source and the names in the bytecode, so short ones save time.
    const { code } = transformSync(bundled, { minify: true, format: 'cjs', target: 'node20' });
    const source = `(function (require, module, __filename) {${code}\n})`;
    add(`${entry}.js`, source);
    add(`${entry}.cache`, bytecodeOf(entry, source, dist));
    for (const command of entry === 'treekeep' ? Object.keys(QUICK_COMMANDS) : [])
      add(`${command}.cache`, bytecodeOfCommand(command, source, dist));
  }
  return assets;
}

async function inject(main: string, assets: Record<string, string>, output: string): Promise<void> {
  // Only this inner function of pkg takes the running Node as its base instead of downloading one.
  const sea = require('@yao-pkg/pkg/lib-es5/sea.js').default;
  const platform = process.platform === 'darwin' ? 'macos' : process.platform;
  const before = { ...process.env };
  // pkg calls `node` from PATH, and `npx postject` from a temporary folder, which must lie inside this project.
  const temporary = dirname(main);
  const PATH = dirname(process.execPath) + delimiter + process.env.PATH;
  Object.assign(process.env, { PATH, TMPDIR: temporary, TEMP: temporary, npm_config_offline: 'true' });
  try {
    await sea(main, {
      useLocalNode: true,
      signature: false,
      seaConfig: { useCodeCache: true, execArgvExtension: 'none', assets },
      targets: [
        { nodeRange: `node${Number.parseInt(process.versions.node, 10)}`, platform, arch: process.arch, output },
      ],
    });
  } finally {
    for (const name of Object.keys(process.env)) if (!(name in before)) delete process.env[name];
    Object.assign(process.env, before);
  }
  if (platform === 'macos') execFileSync('codesign', ['--force', '--sign', '-', output]);
}

/** pkg reports success even when it injected nothing. */
function checkResult(executable: string): void {
  const env = { ...process.env, NODE_OPTIONS: '' };
  const { stdout, stderr, error } = spawnSync(executable, ['treekeep', '--version'], { env, encoding: 'utf8' });
  if (!stdout?.split(/\s/).includes(version)) {
    throw new UnfitBase(`the result does not run (${error?.message ?? (stderr.trim() || 'it prints no version')})`);
  }
}

/** Turns the bundles in `dist` into one executable, linked in `dist/bin` under each entry's name. */
export async function compile(dist: string): Promise<void> {
  checkBase();
  const bin = resolve(dist, 'bin');
  const output = join(bin, executableName(`draft-${process.pid}`));
  for (const dir of [bin, '.tmp']) mkdirSync(dir, { recursive: true });
  const work = mkdtempSync(resolve('.tmp/compile-'));
  try {
    const outfile = join(work, 'main.cjs');
    const define = { ENTRIES: JSON.stringify(ENTRIES), QUICK_COMMANDS: JSON.stringify(Object.keys(QUICK_COMMANDS)) };
    await build({ entryPoints: ['build/dispatcher.ts'], outfile, bundle: true, platform: 'node', define });
    const injected = join(work, executableName('injected'));
    await inject(outfile, writeAssets(dist, work), injected);
    // Linux caches a file that was written in one piece in huge pages, which add 20 MiB to every run. A copy is not.
    copyFileSync(injected, output);
    checkResult(output);
    for (const entry of ENTRIES) {
      rmSync(join(bin, executableName(entry)), { force: true });
      linkSync(output, join(bin, executableName(entry)));
    }
  } finally {
    rmSync(output, { force: true });
    rmSync(work, { recursive: true, force: true });
  }
}
