import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { writeAtomic } from '../../system/files';

/** A step of install or uninstall. All are planned before the first is applied, so a refusal leaves nothing half done. */
export interface Change {
  /** In the imperative, such as `Copy ...`. */
  summary: string;
  apply(): unknown;
}

export interface Plan {
  changes: Change[];
  warnings: string[];
}

export function writeFile(file: string, data: string | Buffer, mode?: number): void {
  mkdirSync(dirname(file), { recursive: true });
  writeAtomic(file, data, mode);
}
