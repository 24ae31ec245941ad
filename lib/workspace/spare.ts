// Keeps a repository's spare up to date: fills it after a creation, and deletes it when it is stale or long unused.
import { log } from '../state/log';
import type { Settings } from '../state/settings';
import { describe, orElse } from '../system/errors';
import { DAY_MS } from '../system/time';
import { ownSizeOf } from '../system/tree';
import { pendingIntents, withProjectMutex, withWorkspaceMutex } from './core/intent';
import { workspaceAt } from './core/locate';
import type { Project } from './core/model';
import { knownProjects, projectAt, settingsOf } from './core/project';
import { baseOf } from './create/base';
import { readSource } from './create/plan';
import { prepareJobOf } from './prepare/prepare';
import { dropSpare, NOT_READY } from './prepare/spare/drop';
import { renewSpare } from './prepare/spare/fill';
import { commandsKey } from './prepare/spare/fit';
import type { FillOrder } from './prepare/spare/start';
import { planSpare, READY, type Ready, readSpare, UNFIT, unlessBusy, withSpare } from './prepare/spare/store';

/** Long enough for most fills. */
const WAIT_MS = 120_000;

/** The spare is made of the default base, whichever base the creation had. */
async function renew(project: Project, { template, created, from: caller }: FillOrder): Promise<void> {
  const { repository } = project;
  // The creation in the foreground has given all the warnings.
  const say = () => {};
  const settings = { ...settingsOf(project, say), fetchRemote: false };
  if (!repository || settings.prepare.length === 0) return;
  const source = await readSource({ repository, place: '' });
  const from = caller ? workspaceAt(caller) : undefined;
  const options = { settings, from, say, agentFiles: { copied: [], linked: [], local: [] } };
  const { oid: commit, request } = await baseOf(source, { ...options, name: '' });
  if (request) return;
  const spare = planSpare(project, repository, template);
  await renewSpare(project, spare, prepareJobOf(project, spare, source.config, options), commit, created);
}

/** A creation that got no spare is installing while somebody waits for it, and a second install would slow it down. */
async function waitForCreations(project: Project, done: string[] = []): Promise<void> {
  const next = orElse(() => pendingIntents(project), []).find(
    ({ op, name }) => op === 'create' && !done.includes(name),
  );
  if (!next) return;
  await withWorkspaceMutex(project, next.name, () => {}).catch(unlessBusy);
  return waitForCreations(project, [...done, next.name]);
}

/** Nobody is watching, so a failure goes to the log. */
export async function fillSpare(order: FillOrder): Promise<void> {
  try {
    const project = projectAt(order.root);
    // A second filler gives way to the first, but waits for a claim or a prune.
    const work = () => waitForCreations(project).then(() => withSpare(project, () => renew(project, order), WAIT_MS));
    await withProjectMutex(project, 'the filling of the spare', work, 0).catch(unlessBusy);
  } catch (error) {
    log('error', order.root, `no spare was filled: ${describe(error)}`);
  }
}

export type DroppedSpare = NonNullable<Awaited<ReturnType<typeof pruneSpare>>>;

const projectsWithSpare = (): Project[] => knownProjects().filter(readSpare);

export const hasSpares = (): boolean => projectsWithSpare().length > 0;

/** For `uninstall`, after which nothing would claim or prune them. */
export async function dropAllSpares(): Promise<void> {
  for (const project of projectsWithSpare())
    await withSpare(project, () => dropSpare(project, 'treekeep was uninstalled'), WAIT_MS);
}

/** Drops a spare that is old or was made by other commands. What else may outdate it is left to the next creation. */
export async function pruneSpare(project: Project, settings: Settings, days: number, dryRun?: boolean) {
  const whyStale = ({ at, conditions }: Pick<Ready, 'at' | 'conditions'>) => {
    if (Date.now() - Date.parse(at) >= days * DAY_MS) return 'no creation has claimed it in time';
    return conditions.commands === commandsKey(settings.prepare) ? undefined : 'the prepare commands have changed';
  };
  const unfit = UNFIT.read(project);
  if (unfit && !dryRun && whyStale(unfit)) UNFIT.remove(project);
  const prune = async () => {
    const [spare, ready] = [readSpare(project), READY.read(project)];
    const reason = ready ? whyStale(ready) : NOT_READY;
    if (!spare || !reason) return undefined;
    return { path: spare.path, reason, freedBytes: dryRun ? ownSizeOf(spare.path) : await dropSpare(project, reason) };
  };
  return readSpare(project) && withSpare(project, prune, 0).catch(unlessBusy);
}
