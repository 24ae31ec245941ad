import { TestRunner } from 'vitest';

const [isLinux, isPosix] = [process.platform === 'linux', process.platform !== 'win32'];

/** What some systems lack. */
const CAPABILITIES = {
  /** File names that are not UTF-8. APFS refuses them, and Windows has UTF-16. */
  rawNames: isLinux,
  /** File names with `"`, `*`, `:`, a line break and the like. */
  oddNames: isPosix,
  /** File names that differ only in letter case. */
  letterCase: isLinux,
  modes: isPosix,
  /** Named pipes and /dev/zero in the file system. */
  specialFiles: isPosix,
  /** Signals that can be caught or stop a process, and children that outlive a killed parent. */
  signals: isPosix,
  /** treekeep starts scripts with `#!`, and has `sh` run set-up commands and the launcher. */
  sh: isPosix,
  /** A folder can be renamed or deleted while a process is in it. */
  busyFolders: isPosix,
  /** A shell spells paths as Node does. */
  posixPaths: isPosix,
  proc: isLinux,
  gnuTools: process.platform !== 'darwin',
};

const without = process.env.TREEKEEP_TEST_WITHOUT?.split(',') ?? [];

export function has(name) {
  if (!(name in CAPABILITIES)) throw new Error(`there is no capability "${name}"`);
  return CAPABILITIES[name] && !without.includes(name);
}

/** Skips the running test on a system that lacks one of these, and says which. */
export function needs(...names) {
  const lacking = names.filter((name) => !has(name));
  if (lacking.length > 0) TestRunner.getCurrentTest().context.skip(`needs ${lacking.join(', ')}`);
}
