// Whether `git clean` takes a folder. The guard starts no git, so this reads the ignore rules itself.
import { homedir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { patternTest } from '../../git/ignore';
import type { Clean } from '../../guard/model';
import { configHome } from '../../system/environment';
import { orElse } from '../../system/errors';
import { readText } from '../../system/files';
import { foldersAbove } from '../../system/inside';
import { expandHome, isWithin, slashed } from '../../system/paths';

const textIn = (file: string) => orElse(() => readText(file)) ?? '';
const patternsIn = (file: string) => textIn(file).match(/^[^#\r\n].*/gm) ?? [];

function userIgnoreFile(commonDir: string): string {
  const home = join(dirname(configHome()), 'git');
  const configs = [join(commonDir, 'config'), join(homedir(), '.gitconfig'), join(home, 'config')];
  const named = /^[ \t]*excludesfile[ \t]*=[ \t]*"?([^"\r\n]+)/im.exec(configs.map(textIn).join('\n'))?.[1];
  return named ? expandHome(named.trim()) : join(home, 'ignore');
}

function isIgnored({ checkout, takes, patterns }: Clean, folder: string): boolean {
  const path = slashed(relative(checkout.path, folder));
  const { commonDir } = checkout;
  const files = [
    ...[userIgnoreFile(commonDir), join(commonDir, 'info', 'exclude')].map((file) => ({ base: '', file })),
    ...['', ...foldersAbove(path).map((dir) => `${dir}/`)].map((base) => ({
      base,
      file: join(checkout.path, base, '.gitignore'),
    })),
  ];
  // The last rule that matches decides.
  const rules = [
    ...(takes === 'all' ? [] : files).flatMap(({ base, file }) => patternsIn(file).map((line) => ({ base, line }))),
    ...patterns.map((line) => ({ base: '', line })),
  ];
  return [...foldersAbove(path), path].some((dir) => {
    const rule = rules.findLast(
      ({ base, line }) => dir.startsWith(base) && patternTest(line, false)(dir.slice(base.length), true),
    );
    return !!rule && rule.line[0] !== '!';
  });
}

export function isCleaned(clean: Clean, folder: string): boolean {
  if (!isWithin(dirname(folder), clean.checkout.path) || clean.spared.some((path) => isWithin(folder, path)))
    return false;
  return isIgnored(clean, folder) === (clean.takes === 'ignored');
}
