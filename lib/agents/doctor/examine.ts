import { requireGit } from '../../git/run';
import { loadSettings, untrustedNotice } from '../../state/settings';
import { Refusal } from '../../system/errors';
import { shellQuote } from '../../system/text';
import { pendingIntents } from '../../workspace/intent';
import { knownProjects, projectAt } from '../../workspace/project';
import { hasAddOn, isPiPackage } from '../install/add-ons';
import { conflictsIn } from '../install/conflicts';
import { DEFAULT_HOOKS } from '../install/events';
import { claudePlace, knownPlaces, mentionsUs, readHooksFile } from '../install/hooks-file';
import { playCycle, type Subject } from './cycle';
import { type Action, type Finding, type Outcome, okUnless, runCheck } from './finding';
import { checkHooksFile, checkPrograms, checkSchedule, pluginSubject, subjectOf } from './installation';

function checkSettings(cwd: string): Outcome {
  const { root } = projectAt(cwd);
  const { warnings, skipped } = loadSettings(root);
  return okUnless([...warnings, ...(skipped.length > 0 ? [untrustedNotice(root, skipped)] : [])], 'valid');
}

function checkOperations(): Outcome {
  const pending = knownProjects().flatMap((project) =>
    pendingIntents(project).map(
      ({ op, name }) =>
        `${op} of ${name} is running or was cut short. \`treekeep prune -C ${shellQuote(project.root)}\` settles it.`,
    ),
  );
  return okUnless(pending, 'none is half done');
}

function checkPi(): Outcome {
  if (hasAddOn('pi') && isPiPackage()) {
    throw new Refusal('Pi loads treekeep twice, and will not start', 'Run `treekeep uninstall --pi`.');
  }
  return 'the extension is in place';
}

/** Runs every check, and tells each finding as it comes. */
export async function examine(cwd: string, tell: (finding: Finding) => void): Promise<void> {
  const check = (name: string, action: Action) => runCheck(name, action, tell);
  const hasGit = await check('git', requireGit);
  await check('settings', () => checkSettings(cwd));

  const subjects = new Map<string, Subject>();
  const places = knownPlaces().filter(mentionsUs);
  for (const place of places) {
    await check('hooks', () => {
      const current = readHooksFile(place);
      const outcome = checkHooksFile(current);
      subjects.set(place.file, subjectOf(current));
      return outcome;
    });
  }
  if (places.length > 0) await check('programs', checkPrograms);
  const hasPi = hasAddOn('pi') || isPiPackage();
  if (hasPi) await check('pi', checkPi);
  await check('plugin', () => {
    const plugin = pluginSubject();
    if (!plugin && places.length === 0 && !hasPi) throw new Refusal('no hook is registered', 'Run `treekeep install`.');
    if (!plugin) return { warnings: [] };
    subjects.set('the plugin', plugin);
    return okUnless(
      mentionsUs(claudePlace()) ? [] : conflictsIn(readHooksFile(claudePlace()), DEFAULT_HOOKS),
      'enabled',
    );
  });
  await check('schedule', () => checkSchedule([...subjects.values()].some(({ commands }) => commands.prune)));
  await check('operations', checkOperations);

  for (const [source, subject] of hasGit ? subjects : []) {
    await check('cycle', async () => {
      tell({ check: 'cycle', status: 'ok', message: `trying the hooks of ${source} in a scratch repository` });
      await playCycle(subject, tell);
      return { warnings: [] };
    });
  }
}
