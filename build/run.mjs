// Runs a task of build/tasks.ts. Plain JavaScript, because on a fresh clone nothing is installed yet.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';

const manifest = (dir) => JSON.parse(readFileSync(`${dir}/package.json`, 'utf8'));

function isInstalled([name, wanted]) {
  const dir = `node_modules/${name}`;
  return existsSync(`${dir}/package.json`) && (wanted.startsWith('^') || manifest(dir).version === wanted);
}

if (!Object.entries(manifest('.').devDependencies).every(isInstalled)) {
  const { status } = spawnSync('npm ci --include=dev --no-audit --no-fund', { shell: true, stdio: 'inherit' });
  if (status !== 0) process.exit(1);
}

if (process.argv[2] !== 'packages') {
  const require = createRequire(import.meta.url);
  const outfile = resolve(`.tmp/tasks-${process.pid}.cjs`);
  const entryPoints = ['build/tasks.ts'];
  require('esbuild').buildSync({ entryPoints, outfile, bundle: true, platform: 'node', packages: 'external' });
  process.on('exit', () => rmSync(outfile));
  require(outfile);
}
