import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type BuildOptions, build } from 'esbuild';
import { launcherScript } from '../lib/install/launcher';
import { ENTRIES } from '../lib/install/programs';
import { RESOURCES } from '../lib/system/self';
import { onlyWhatRuns } from './hook-parts';
import { oneImportEach } from './node-imports';

const COMMON: BuildOptions = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  // A lazy import must become `require`: the ES module loader is slow to start, and absent in the executable.
  supported: { 'dynamic-import': false },
  metafile: true,
  logLevel: 'warning',
};

/** Gives an ES module `require` and its own path. Pi may define `__filename` itself, so ours has another name. */
const AS_IN_SCRIPT = `import { createRequire as __createRequire } from 'node:module';
import { fileURLToPath as __fileURLToPath } from 'node:url';
const require = __createRequire(import.meta.url);
const __ownFile = __fileURLToPath(import.meta.url);`;

/** Writes everything that is shipped into `outdir`, and returns the source files that went into it. */
export async function bundle(outdir: string): Promise<string[]> {
  const results = await Promise.all([
    ...ENTRIES.map((name) =>
      build({
        ...COMMON,
        plugins: [onlyWhatRuns(name), oneImportEach],
        entryPoints: [`hooks/${name}.ts`],
        outdir,
        outExtension: { '.js': '.cjs' },
        format: 'cjs',
        banner: { js: '#!/usr/bin/env node' },
      }),
    ),
    ...[RESOURCES.extension, RESOURCES.plugin].map((file) =>
      build({
        ...COMMON,
        plugins: file === RESOURCES.plugin ? [onlyWhatRuns(file)] : [],
        entryPoints: [`hooks/${file.replace(/js$/, 'ts')}`],
        outfile: join(outdir, file),
        format: 'esm',
        external: ['@earendil-works/*'],
        banner: { js: AS_IN_SCRIPT },
        define: { __filename: '__ownFile' },
      }),
    ),
  ]);
  copyFileSync('skills/switch-worktree/SKILL.md', join(outdir, RESOURCES.skill));
  // This is the plugin's launcher. `install` writes one of its own.
  const launcher = launcherScript({ note: `\${CLAUDE_PLUGIN_DATA:+$CLAUDE_PLUGIN_DATA/found-node}` });
  writeFileSync(join(outdir, RESOURCES.launcher), launcher, { mode: 0o755 });
  const inputs = results.flatMap(({ metafile }) => Object.keys(metafile?.inputs ?? {}));
  return inputs.filter((input) => !input.startsWith('imports:'));
}
