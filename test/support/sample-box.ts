import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { sandbox } from './sandbox';

/** A sandbox whose `treekeep` on PATH is sample-cli.ts. */
export function sampleBox() {
  const box = sandbox();
  const outfile = join(box.bin, 'treekeep');
  const entryPoints = [join(import.meta.dirname, 'sample-cli.ts')];
  buildSync({ entryPoints, outfile, bundle: true, platform: 'node', banner: { js: '#!/usr/bin/env node' } });
  chmodSync(outfile, 0o755);
  return { ...box, cli: (...args) => box.exec(process.execPath, [outfile, ...args]) };
}
