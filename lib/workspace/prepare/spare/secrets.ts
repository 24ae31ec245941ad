// What of the included files must not stay in a spare, where `prepare` may have copied it.
import { join } from 'node:path';
import { readBytes, statOf } from '../../../system/files';

export interface Secrets {
  /** The credentials in included files, each with the path of its file. */
  values: Map<Buffer, string>;
  /** The included file that `file` is a copy of. */
  copied(file: string, size: number): string | undefined;
}

/** Beyond these an include is a folder of data, and each value costs a pass over all that `prepare` wrote. */
const MOST_FILES = 100;
const MOST_VALUES = 200;
const LARGEST = 64 * 1024;

const ASSIGNMENT =
  /(?:secret|token|passw|pwd|key|auth|credential)[\w-]{0,40}["']?[ \t]*[=:][ \t]*["']?([^\s"']{1,200})|:\/\/[^\s:@/]{0,100}:([^\s@/]{1,200})@/gi;

/** Words such as `postgres` and addresses such as localhost's stand in many packages too. */
const isTelling = (value: string) => value.length >= (/\d/.test(value) ? 12 : 16) && !/^\w+:\/\/[^@]*$|^\$/.test(value);

export function secretsAmong(root: string, included: string[]): Secrets {
  const isSmall = (path: string) => {
    const stat = statOf(join(root, path));
    return stat?.isFile() && stat.size > 0 && stat.size <= LARGEST;
  };
  const files = included
    .filter((path) => !/(^|\/)node_modules\//.test(path))
    .sort((a, b) => a.split('/').length - b.split('/').length)
    .slice(0, MOST_FILES)
    .filter(isSmall)
    .map((path) => ({ path, bytes: readBytes(join(root, path)) ?? Buffer.alloc(0) }));
  const values = files.flatMap(({ path, bytes }) =>
    [...bytes.toString('latin1').matchAll(ASSIGNMENT)]
      .map(([, value, password]) => value ?? password ?? '')
      .filter(isTelling)
      .map((value) => [Buffer.from(value, 'latin1'), path] as const),
  );
  return {
    values: new Map(values.slice(0, MOST_VALUES)),
    copied: (file, size) => files.find(({ bytes }) => bytes.length === size && readBytes(file)?.equals(bytes))?.path,
  };
}
