import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { bundle } from '../../build/bundle';

/** Tests run bundles made from the source as it is now, whatever `dist/` holds. */
export default async function setup(project) {
  const root = mkdtempSync(join(tmpdir(), 'treekeep-bundles-'));
  await bundle(join(root, 'dist'));
  project.provide('bundles', join(root, 'dist'));
  return () => rmSync(root, { recursive: true, force: true });
}
