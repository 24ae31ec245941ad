import { join } from 'node:path';
import { orElse } from '../../system/errors';
import { statOf } from '../../system/files';

/** A dot-file, or a file in a dot-folder. */
const MAY_BE_MASKED = /(^|\/)\.[^/]+(\/[^/]+)?$/;

/**
 * An agent's sandbox keeps its commands from making `.bashrc`, `.claude/hooks` and the like by mounting /dev/null there.
 * From outside, and for good if the agent is killed, each is an empty file that nobody may write.
 */
export function isPlaceholder(root: string, path: string): boolean {
  const stat = MAY_BE_MASKED.test(path) ? orElse(() => statOf(join(root, path))) : undefined;
  return !!stat && (stat.isCharacterDevice() || (stat.isFile() && stat.size === 0 && (stat.mode & 0o222) === 0));
}
