import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { eraseTree } from './erase';

/** Gives `action` a temporary folder. */
export async function withScratch<T>(action: (dir: string) => Promise<T>): Promise<T> {
  const dir = mkdtempSync(join(tmpdir(), 'treekeep-'));
  try {
    return await action(dir);
  } finally {
    eraseTree(tmpdir(), dir);
  }
}
