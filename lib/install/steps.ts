import { dirname } from 'node:path';
import { makeDir, writeAtomic } from '../system/write';

/** A step of install or uninstall. All are planned before the first is applied, so a refusal leaves nothing half done. */
export interface InstallStep {
  /** In the imperative, such as `Copy ...`. */
  summary: string;
  apply(): unknown;
}

export interface InstallPlan {
  steps: InstallStep[];
  warnings: string[];
}

export function writeFile(file: string, data: string | Buffer, mode?: number): void {
  makeDir(dirname(file));
  writeAtomic(file, data, { mode, sync: true });
}
