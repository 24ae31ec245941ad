import { onPath } from './paths';
import { run } from './spawn';

export const QUARANTINE = 'com.apple.quarantine';

/** Whether macOS has marked the file as a download, which Gatekeeper may refuse to run. */
export async function isQuarantined(file: string): Promise<boolean> {
  const xattr = process.platform === 'darwin' && onPath('xattr');
  return !!xattr && (await run(xattr, ['-p', QUARANTINE, file], { timeoutMs: 30_000 })).code === 0;
}
