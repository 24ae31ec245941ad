// Where a path leads, worked out from facts alone.
import { dirname, isAbsolute, parse, sep } from 'node:path';
import { type MachineFacts, type PathKind, UNKNOWN } from './model';

const MAX_LINKS = 40;
/** The system refuses a longer path. */
const MAX_PATH = 4096;
const SEPARATOR = sep === '/' ? '/' : /[/\\]/;

export interface ResolvedPath {
  real: string;
  /** The links that were followed on the way, by their own real paths. */
  links: string[];
}

/** `path` as seen from `cwd`. It is not tidied, since `..` after a link goes up from the link's target. */
export function from(cwd: string, path: string): string {
  const full = isAbsolute(path) || path.startsWith(UNKNOWN) ? path : `${cwd}${sep}${path}`;
  return full.length > MAX_PATH ? UNKNOWN : full;
}

/** Follows links as the system does, dangling ones too. With `entry`, a final link is not followed. */
export function resolvePath(facts: Pick<MachineFacts, 'entry'>, path: string, entry = false): ResolvedPath {
  const links: string[] = [];
  if (path.startsWith(UNKNOWN)) return { real: UNKNOWN, links };
  const ahead: string[] = [];
  let real = '';
  const turnTo = (target: string) => {
    const { root } = parse(target);
    if (root) real = root;
    ahead.push(...target.slice(root.length).split(SEPARATOR).reverse());
  };
  turnTo(path);
  for (let name = ahead.pop(); name !== undefined; name = ahead.pop()) {
    if (name === '..') real = dirname(real);
    else if (name && name !== '.') {
      const next = real.endsWith(sep) ? real + name : real + sep + name;
      // What /dev/stdout and /proc/self point to differs from one process to the next.
      const opaque = (entry && ahead.length === 0) || next.includes(UNKNOWN) || isDevice(next);
      const found = opaque ? undefined : facts.entry(next);
      if (typeof found === 'object' && links.push(next) <= MAX_LINKS) turnTo(found.link);
      else real = next;
    }
  }
  return { real, links };
}

export const isDevice = (path: string): boolean => /^\/(dev\/(?!shm\/)|proc\/)/.test(path);

/** What is at `path` once links are followed. */
export function entryAt(facts: Pick<MachineFacts, 'entry'>, path: string): PathKind {
  return path.includes(UNKNOWN) ? undefined : facts.entry(resolvePath(facts, path).real);
}
