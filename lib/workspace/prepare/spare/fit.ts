// Whether a spare is what a fresh `prepare` would give.
import { statSync } from 'node:fs';
import { delimiter, join, relative } from 'node:path';
import { orElse } from '../../../system/errors';
import { exists, readText, statOf } from '../../../system/files';
import { expandHome, keyOf, onPath, realPath, slashed } from '../../../system/paths';
import { foldersUnder } from '../../../system/tree';
import type { Project } from '../../core/model';
import type { PrepareJob } from '../job';
import type { Conditions, Ready, Spare } from './store';

export const HAS_SUBMODULES = 'the repository has submodules';

/** Why the repository or its settings rule out a spare. */
export function whyNoSpare({ member, source, settings, config }: PrepareJob): string | undefined {
  if (source && readText(join(source.path, '.gitmodules'))?.includes('[submodule')) return HAS_SUBMODULES;
  const isSparse = /^(true|yes|on|1|)$/i.test(config.get('core.sparsecheckout') ?? 'false');
  if (settings.sparsePaths.length > 0 || isSparse) return 'the checkout is sparse';
  const hasKeys = exists(join(member.repository.commonDir, 'git-crypt'));
  return hasKeys ? 'a spare would keep what git-crypt has decrypted' : undefined;
}

/** What installs build for, without naming it. */
const RUNTIMES = ['node', 'python3', 'python', 'ruby', 'php'];
const SHAPES_INSTALLS = /^(NODE_ENV$|VIRTUAL_ENV$|(NPM_CONFIG|YARN|PNPM|UV|PIP|POETRY|BUNDLE|COMPOSER)_)/i;
const SHAPES_FILES = /^(core\.(autocrlf|eol|symlinks|attributesfile)$|filter\.)/;

/** The label of a key would show the end of its text. */
const digest = (facts: unknown) => keyOf(`${JSON.stringify(facts)}/of`);

/** A link has that of what it leads to. */
function stampOf(file: string | undefined) {
  const { size, mtimeMs, ctimeMs } = (file && orElse(() => statSync(file))) || {};
  return [size, mtimeMs, ctimeMs];
}

export const commandsKey = (commands: string[]): string => digest(commands);

export const includedKey = ({ source }: PrepareJob, included: string[]): string =>
  digest(included.map((path) => [path, stampOf(source && join(source.path, path))]));

export function conditionsOf(job: PrepareJob, included: string[]): Conditions {
  const { settings, config, member } = job;
  const { PATH = '' } = process.env;
  // Some version managers give each shell a link of its own to the same folder.
  const folders = [...new Set(PATH.split(delimiter).map((dir) => (/^\.|^$/.test(dir) ? dir : realPath(dir))))];
  const words = new Set([...RUNTIMES, ...settings.prepare.flatMap((command) => command.match(/[\w.-]+/g) ?? [])]);
  const programs = [...words].map((word) => stampOf(onPath(word)));
  const variables = Object.entries(process.env).filter(([name]) => SHAPES_INSTALLS.test(name));
  const checkout = [...config].filter(([key]) => SHAPES_FILES.test(key));
  const attributes = readText(join(member.repository.commonDir, 'info', 'attributes'));
  const machine = digest([
    folders,
    programs,
    variables.sort(),
    stampOf(expandHome('~/.npmrc')),
    process.getuid?.(),
    member.repository.path,
    checkout,
    attributes,
  ]);
  return { commands: commandsKey(settings.prepare), included: includedKey(job, included), machine };
}

const CHANGES = {
  commands: 'the prepare commands have changed',
  included: 'an included file has changed',
  machine: "PATH, a program on it, or an installer's or git's settings have changed",
};

export function whatChanged(then: Conditions, now: Partial<Conditions>): string | undefined {
  const names = Object.keys(now) as (keyof Conditions)[];
  return names.filter((name) => then[name] !== now[name]).map((name) => CHANGES[name])[0];
}

const changeTime = (path: string) => statOf(path)?.ctimeMs ?? Infinity;

/** A folder's time tells of each file that comes, goes or is replaced, at a tenth of the cost of asking the files. */
export function surveyFolders({ path }: Spare): Pick<Ready, 'folders' | 'changedAt'> {
  const found = [...foldersUnder(path)].map((folder) => folder.path);
  const changedAt = found.reduce((latest, folder) => Math.max(latest, changeTime(folder)), 0);
  return { folders: found.map((folder) => slashed(relative(path, folder))), changedAt };
}

export function whyStale(spare: Spare, ready: Ready, now: Partial<Conditions>): string | undefined {
  const isTouched = () => ready.folders.some((folder) => changeTime(`${spare.path}/${folder}`) > ready.changedAt);
  return whatChanged(ready.conditions, now) ?? (isTouched() ? 'files in the spare were added or deleted' : undefined);
}

/** Relative paths that lead out of the folder hold only at the same depth. */
export const liesAlike = ({ root }: Project, spare: Spare, path: string): boolean =>
  relative(spare.path, root) === relative(path, root);
