// A file of hooks belongs to the user. Our hooks are always added to the "base": the file as it is without them. The base
// is kept as a backup, so unless somebody has edited the file since, taking our hooks out gives it back byte for byte.
import { readlinkSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { HOOKS, type HookName } from '../agents/adapter';
import { commandLineOf, handlersIn, parseHooksFile, type RegisteredHandler } from '../agents/handlers';
import { ADAPTERS, adapterNamed, DEFAULT_AGENT } from '../agents/registry';
import { readIfWhole, writeRecord } from '../state/records';
import { stateHome } from '../system/environment';
import { removeFile, removeIfEmpty } from '../system/erase';
import { causeOf, orElse, Refusal } from '../system/errors';
import { ifPresent, namesIn, readBytes, statOf } from '../system/files';
import { appendChild, edited, memberOf, removeChild } from '../system/json-edit';
import { LIMITS } from '../system/limits';
import { keyOf, realPath } from '../system/paths';
import { type Checked, is, shaped, textThat } from '../system/shape';
import { decode } from '../system/text';
import { installedHookIn } from './programs';
import { groupOf, installedCommand, type Registration, registrations } from './registrations';
import { type InstallStep, writeFile } from './steps';

interface HooksTarget {
  /** An adapter's name. */
  agent: string;
  file: string;
}

export interface HooksFile extends HooksTarget {
  bytes: Buffer | undefined;
  handlers: Handler[];
  /** Our hooks that it registers. */
  hooks: HookName[];
}

const isInstallRecord = shaped({
  agent: textThat((name) => !!adapterNamed(name)?.hooks),
  file: is.fullPath,
  /** The SHA-256 of what we wrote. */
  written: is.text,
  /** There was no file before. */
  created: is.boolean,
});

const recordsDir = () => join(stateHome(), 'installed');
const recordFile = (file: string) => join(recordsDir(), `${keyOf(realFileOf(file))}.json`);
const backupFile = (file: string) => recordFile(file).replace(/json$/, 'backup');

/** `hook` is set if `install` wrote it. */
type Handler = RegisteredHandler & { hook?: HookName };

const layoutOf = ({ agent }: HooksTarget) => adapterNamed(agent)?.hooks?.layout ?? {};

const markedHandlersIn = (text: string, target: HooksTarget): Handler[] =>
  handlersIn(text, target.file, layoutOf(target)).map((handler) => ({
    ...handler,
    hook: installedHookIn(commandLineOf(handler)),
  }));

/** The text without our handlers, and without the groups and lists that held nothing else. */
function withoutOurs(text: string, target: HooksTarget): string {
  const ours = markedHandlersIn(text, target).find((handler) => handler.hook);
  return ours ? withoutOurs(removeChild(text, ...ours.outermost), target) : text;
}

function withAdded(text: string, target: HooksTarget, registration: Registration): string {
  const { event } = registration;
  const layout = layoutOf(target);
  const root = parseHooksFile(text, target.file, layout, event);
  // A file that has only comments keeps them.
  if (!root) return withAdded(`${text.trim() && `${text}\n`}{}\n`, target, registration);
  if (layout.isFlat && !memberOf(root, 'version'))
    return withAdded(appendChild(text, root, 1, 'version'), target, registration);
  const group = groupOf(registration, layout);
  const events = memberOf(root, 'hooks');
  if (!events) return appendChild(text, root, { [event]: [group] }, 'hooks');
  const groups = memberOf(events, event);
  return groups ? appendChild(text, groups, group) : appendChild(text, events, [group], event);
}

export const defaultTarget = (file = DEFAULT_AGENT.hooks.file()): HooksTarget => ({ agent: DEFAULT_AGENT.name, file });

/** Each agent's usual file and every other that was installed into, each once. */
export function knownTargets(...first: HooksTarget[]): HooksTarget[] {
  const recorded = namesIn(recordsDir())
    .filter((name) => name.endsWith('.json'))
    .flatMap((name) => readIfWhole(join(recordsDir(), name), isInstallRecord) ?? []);
  const usual = ADAPTERS.flatMap(({ name, hooks }) => (hooks ? { agent: name, file: hooks.file() } : []));
  const all = [...first, ...usual, ...recorded];
  return all.filter((one, index) => all.findIndex(({ file }) => realPath(file) === realPath(one.file)) === index);
}

/** A file that does not parse is searched as text, so that a broken file without our hooks does not stop the command. */
export const hasOurHooks = (target: HooksTarget): boolean =>
  orElse(() => readHooksFile(target).hooks.length > 0) ??
  /treekeep\\?\/libexec/.test(decode(readBytes(target.file) ?? Buffer.alloc(0)));

export function readHooksFile({ agent, file }: HooksTarget): HooksFile {
  if (statOf(realPath(file))?.isDirectory()) throw new Refusal(`${file} is a folder`, 'Name a settings file.');
  const bytes = readBytes(file, LIMITS.settingsBytes);
  const handlers = markedHandlersIn(bytes ? decode(bytes) : '', { agent, file });
  return { agent, file, bytes, handlers, hooks: HOOKS.filter((hook) => handlers.some((h) => h.hook === hook)) };
}

function digest(bytes: Buffer): string {
  return (require('node:crypto') as typeof import('node:crypto')).createHash('sha256').update(bytes).digest('hex');
}

/** Equal for texts that differ only in spacing, in lists of hooks that are empty, and in the members that we add. */
function meaningOf(bytes: Buffer, target: HooksTarget): string {
  const [text, { file }, layout] = [decode(bytes), target, layoutOf(target)];
  const added = layout.isFlat ? ['hooks', 'version'] : ['hooks'];
  const others =
    parseHooksFile(text, file, layout)?.children?.filter(({ key }) => !added.includes(key?.name ?? '')) ?? [];
  const handlers = handlersIn(text, file, layout).map(({ event, matcher, value }) => [event, matcher, value]);
  return JSON.stringify([others.map(({ key, value }) => [key?.name, value]), handlers]);
}

/** The file as it would be without us; undefined for no file. */
function baseOf(current: HooksFile): Buffer | undefined {
  const { file, bytes } = current;
  if (!bytes) return undefined;
  const record = readIfWhole(recordFile(file), isInstallRecord);
  const untouched = record?.written === digest(bytes);
  if (untouched && record.created) return undefined;
  const stripped = edited(bytes, file, (text) => withoutOurs(text, current));
  const backup = untouched ? readBytes(backupFile(file)) : undefined;
  // A backup that a power cut has emptied must not replace the user's settings.
  return backup && orElse(() => meaningOf(backup, current) === meaningOf(stripped, current), false) ? backup : stripped;
}

/** Where writing through `file` lands, even if the last link leads nowhere yet. */
function realFileOf(file: string): string {
  const real = realPath(file);
  return statOf(real)?.isSymbolicLink() ? realFileOf(resolve(dirname(real), readlinkSync(real))) : real;
}

function replace({ file, bytes }: HooksFile, next: Buffer | undefined): void {
  if (String(readBytes(file)) !== String(bytes)) throw new Refusal(`${file} changed meanwhile`, 'Try again.');
  const target = realFileOf(file);
  try {
    const mode = ifPresent(() => statSync(target).mode & 0o7777);
    if (next) writeFile(target, next, mode);
    else removeFile(dirname(target), target);
  } catch (error) {
    throw new Refusal(
      `cannot write ${target}: ${causeOf(error)}`,
      'Make it writable, or name another with --settings.',
    );
  }
}

const signature = (list: Registration[]) =>
  JSON.stringify(
    list.map(({ event, matcher, command, args = [] }) => [event, matcher, command, ...args].join('\0')).sort(),
  );

/** The step that makes `wanted` our only entries in the file, if they are not already. */
function rewrite(current: HooksFile, wanted: Registration[], summary: string): InstallStep[] {
  const { agent, file } = current;
  if (signature(wanted) === signature(current.handlers.filter(({ hook }) => hook))) return [];
  const base = baseOf(current);
  if (wanted.length === 0) {
    const apply = () => {
      const stored = [recordFile(file), backupFile(file)];
      replace(current, base);
      for (const one of stored) removeFile(stateHome(), one);
      removeIfEmpty(stateHome(), recordsDir());
    };
    return [{ summary, apply }];
  }
  const add = (start: string) => wanted.reduce((text, one) => withAdded(text, current, one), start);
  const next = edited(base ?? Buffer.alloc(0), file, add);
  const apply = () => {
    // Settings may hold keys, so the backup is private.
    if (base) writeFile(backupFile(file), base, 0o600);
    replace(current, next);
    const record: Checked<typeof isInstallRecord> = { agent, file, written: digest(next), created: !base };
    writeRecord(recordFile(file), record, { sync: true, overDamaged: true });
  };
  return [{ summary: base ? `${summary} (backup: ${backupFile(file)})` : summary, apply }];
}

/** Adds those of `hooks` that the agent has events for, and brings those that are there up to date. */
export function registerHooks(current: HooksFile, hooks: HookName[]): InstallStep[] {
  const wanted = (some: HookName[]) => registrations(current.agent, some, installedCommand);
  const all = HOOKS.filter((hook) => [...hooks, ...current.hooks].includes(hook) && wanted([hook]).length > 0);
  return rewrite(current, wanted(all), `Register ${all.join(', ')} in ${current.file}`);
}

export function unregisterHooks(current: HooksFile, hooks: HookName[]): InstallStep[] {
  const others = current.hooks.filter((hook) => !hooks.includes(hook));
  // A command that two hooks share must be written anew. Otherwise those that stay are left as they are.
  const staying =
    adapterNamed(current.agent)?.hooks?.joinsOn && others.length < current.hooks.length
      ? registrations(current.agent, others, installedCommand)
      : current.handlers.filter(({ hook }) => hook && others.includes(hook));
  const going = current.hooks.filter((hook) => hooks.includes(hook));
  return rewrite(current, staying, `Take ${going.join(', ')} out of ${current.file}`);
}
