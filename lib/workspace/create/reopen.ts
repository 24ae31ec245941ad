// A workspace that exists is handed out again, with the members that it lacks.
import { join } from 'node:path';
import { readConfig } from '../../git/config';
import { Refusal } from '../../system/errors';
import { exists, namesIn, statOf } from '../../system/files';
import { mapParallel, together } from '../../system/parallel';
import { interruptible } from '../../system/spawn';
import { repaired } from '../core/locate';
import { flat, isManaged, type Workspace } from '../core/model';
import type { Created, CreateOptions } from '../create';
import { isCaller, markUsed } from '../hold/holders';
import { lockOf } from '../hold/locks';
import { pinAutomatically } from '../hold/pins';
import { readBranches } from '../inspect/targets';
import { occupant } from '../obstacles';
import { linkTop } from '../prepare/links';
import { setUp } from '../prepare/setup';
import { rootsOf } from '../setup/stations';
import { build } from './build';
import { type KnownSource, planMember } from './plan';
import type { SourceRepository } from './repositories';

export const alreadyExists = (name: string, what: string) =>
  new Refusal(`${name} exists already, as ${what}`, 'Use another name, or leave out --new.');

export const withBranches = (sources: SourceRepository[]): Promise<KnownSource[]> =>
  mapParallel(sources, async (source) => {
    const [branches, config] = await together([readBranches(source.repository), readConfig(source.repository)]);
    return { ...source, branches, config };
  });

export const isVacant = (path: string) => (statOf(path)?.isDirectory() ? namesIn(path).length === 0 : !exists(path));

export async function reopen(
  asFound: Workspace,
  sources: SourceRepository[],
  options: CreateOptions,
): Promise<Created> {
  const { name, agent } = options;
  const found = await repaired(asFound);
  if (options.onlyNew) throw alreadyExists(name, found.path);
  if (options.carry)
    throw new Refusal(
      `work is carried only into a new workspace, and ${found.path} exists`,
      'Use another name, or leave out --carry.',
    );
  if (found.problem) throw new Refusal(found.problem);
  const held = occupant(found, agent?.pid);
  if (held) throw new Refusal(`${found.path} is ${held.message}`, held.hint);
  const has = ({ repository }: SourceRepository) =>
    found.members.some((member) => member.repository.commonDir === repository.commonDir);
  const isOwn = found.record && flat(found.name) === flat(name);
  const absent = isOwn ? sources.filter((source) => !has(source)) : [];
  const blocked = absent.filter(({ place }) => !isVacant(join(found.path, place)));
  for (const { place } of blocked)
    options.say(
      `${place} gets no worktree, since ${join(found.path, place)} exists. Move that aside and create again.`,
    );
  const fresh = await withBranches(absent.filter((source) => !blocked.includes(source)));
  const branch = found.members[0]?.record?.branch ?? options.settings.branchPrefix + flat(name);
  const plans = await mapParallel(fresh, (source) => planMember(source, branch, options));
  if (options.base && plans.length === 0) options.say(`${name} exists, so the base ${options.base} is not used.`);
  const workspace = plans.length > 0 ? await build(found.project, options, found.path, plans, found) : found;
  const isLocked = workspace.members.some(({ gitDir }) => lockOf(gitDir).kind === 'foreign');
  // Any other worktree is pinned by the session that comes to hold it, and only for that long.
  if (isManaged(workspace) && !isLocked) await pinAutomatically(workspace, (pid) => isCaller(pid, agent?.pid));
  markUsed(workspace);
  if (plans.length === 0) await linkTop(workspace, options);
  if (options.setup) await interruptible(() => setUp(workspace, rootsOf(workspace), { ...options, inUse: true }));
  return { workspace, action: 'existing', plans };
}
