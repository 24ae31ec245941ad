// The executable's main script. It evaluates only the bundle that was called, from that bundle's code cache.
import { writeSync } from 'node:fs';
import { basename } from 'node:path';
import { getRawAsset } from 'node:sea';
import { Script } from 'node:vm';

/** Filled in by the build, so that no more than this file is loaded before the choice. */
declare const ENTRIES: string[];
declare const QUICK_COMMANDS: string[];

const asset = (name: string) => Buffer.from(getRawAsset(name) as ArrayBuffer);

// `execPath` would resolve a link and lose the name.
const called = basename(process.argv0).replace(/\.exe$/i, '');
const entry = ENTRIES.includes(called) ? called : (process.argv.splice(2, 1)[0] ?? '');

if (ENTRIES.includes(entry)) {
  const command = entry === 'treekeep' ? QUICK_COMMANDS.find((one) => one === process.argv[2]) : undefined;
  const cachedData = asset(`${command ?? entry}.cache`);
  const script = new Script(asset(`${entry}.js`).toString(), { filename: entry, cachedData });
  script.runInThisContext()(require, { exports: {} }, process.execPath);
} else {
  writeSync(2, `${called}: name this file, or give as its first argument, one of: ${ENTRIES.join(', ')}\n`);
  process.exitCode = 1;
}
