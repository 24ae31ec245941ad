import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { bundle } from '../../build/bundle';
import { ENTRIES } from '../../lib/install/programs';
import { precompile } from './precompiled.cjs';

/** Tests run bundles made from the source as it is now, whatever `dist/` holds. */
export default async function setup(project) {
  const root = realpathSync.native(mkdtempSync(join(tmpdir(), 'treekeep-bundles-')));
  await bundle(join(root, 'dist'));
  for (const name of ENTRIES) precompile(join(root, 'dist', `${name}.cjs`));
  project.provide('bundles', join(root, 'dist'));
  return () => rmSync(root, { recursive: true, force: true });
}
