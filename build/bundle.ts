import { existsSync } from 'node:fs';
import { build } from 'esbuild';
import { ENTRIES } from './entries';

export async function bundle(outdir: string): Promise<void> {
  await build({
    entryPoints: ENTRIES.map((name) => `hooks/${name}.ts`).filter((file) => existsSync(file)),
    outdir,
    outExtension: { '.js': '.cjs' },
    bundle: true,
    platform: 'node',
    format: 'cjs',
    target: 'node20',
    // A lazy import must become `require`: the ES module loader is slow to start, and absent in the executable.
    supported: { 'dynamic-import': false },
    banner: { js: '#!/usr/bin/env node' },
    logLevel: 'warning',
  });
}
