// What an agent's sandbox does to the files around it.
import { join, relative } from 'node:path';
import { orElse } from '../../system/errors';
import { statOf } from '../../system/files';
import { foldersUnder } from '../../system/tree';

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

/**
 * Claude Code's sandbox renames each link that appears under `.git` during a session, and so those of a new trash entry.
 * A sandboxed command can write there too, so only the user may give them their names back.
 */
export function renamedLinks(root: string): string[] {
  return [...foldersUnder(root)].flatMap(({ path, names = [] }) =>
    names
      .filter((name) => name.includes('.claude-sandbox-quarantine-'))
      .map((name) => relative(root, join(path, Buffer.from(name, 'latin1').toString()))),
  );
}
