// The one rule for tools that the guard has no row for: `TOOL VERB` changes the folder that it runs in.
import { dirname, join } from 'node:path';
import { upward } from '../../system/paths';
import { type Effect, UNKNOWN } from '../model';
import { entryAt, from, resolvePath } from '../paths';
import { asPattern, expandWildcards } from '../shell/expand';
import { lookUp, type Shell } from '../shell/state';
import { type Arguments, isIn, readArguments, rowOf } from './options';

/** The manifest that marks a project, and the folder beside it that gets its packages. */
const MANAGERS: Record<string, [manifest?: string, folder?: string]> = {
  'npm pnpm yarn bun deno': ['package.json', 'node_modules'],
  'uv poetry pdm pipenv': ['pyproject.toml', '.venv'],
  composer: ['composer.json', 'vendor'],
  bundle: ['Gemfile', 'vendor/bundle'],
  mix: ['mix.exs', 'deps'],
  pod: ['Podfile', 'Pods'],
  'dart flutter': ['pubspec.yaml', '.dart_tool'],
  'terraform tofu': ['.terraform', '.terraform'],
  'go cargo dotnet swift': [],
};

/** The packages of a JavaScript monorepo, which are installed together with its root. */
function packagesOf(shell: Shell, root: string): string[] {
  const text = (name: string) => shell.run.facts.text(join(root, name));
  const listed = /"workspaces"[^[]*\[([^\]]*)/.exec(text('package.json'))?.[1]?.match(/[^\s",]+/g);
  const patterns = listed ?? text('pnpm-workspace.yaml').match(/(?<=^ *- ['"]?)[^\s'"]+/gm) ?? [];
  return patterns.flatMap((pattern) => expandWildcards(shell, join(root, asPattern(pattern))));
}

/** The folders that `tool` fills when it installs in `start`. */
function dependencyFolders(shell: Shell, tool: string, verb: string, start: string): string[] {
  if (isIn(tool, 'go cargo')) return verb === 'vendor' ? [from(start, 'vendor')] : [];
  const [manifest, folder] = rowOf(MANAGERS, tool) ?? [];
  if (!manifest || !folder) return [];
  const { facts } = shell.run;
  const { real } = resolvePath(facts, from(shell.cwd, start));
  const top = dirname(facts.checkoutAt(real)?.path ?? real);
  const projects = [...upward(real)].filter((dir) => dir.length > top.length && facts.entry(join(dir, manifest)));
  const [nearest = real] = projects;
  const monorepos = folder === 'node_modules' ? projects.map((root) => [root, ...packagesOf(shell, root)]) : [];
  return (monorepos.findLast((all) => all.includes(nearest)) ?? [nearest]).map((dir) => join(dir, folder));
}

const VERBS = 'install uninstall add remove update upgrade require init fmt format';
/** Other tools read with these, or act on something remote. */
const MANAGER_VERBS =
  'i ci clean-install rm un up get dedupe prune rebuild reinstall sync lock fix tidy vendor restore dump-autoload';
/** A manager's verb may follow one of these. */
const GROUPS = 'mod work pub pip deps package audit';
/** These leave the installed packages alone. */
const SOURCE_VERBS = 'init fmt format lock tidy';

/** Their first operand is text or a file, or they act on the machine or on a service. */
const NOT_IN_FOLDER = `grep egrep fgrep zgrep ugrep rg ag ack fd locate cat bat less more head tail wc ls tree stat file
  du diff jq yq man info tldr help whereis whatis apropos pgrep pkill brew port apt apt-get aptitude dnf yum apk zypper
  snap flatpak nix winget choco scoop pipx gem conda mamba micromamba opam cabal stack rustup ghcup nvm fnm volta asdf
  mise pytest jest vitest mocha rspec phpunit cloc tokei scc sg ast-grep pyenv rbenv sdk playwright cypress docker
  podman kubectl oc helm aws gcloud az gh glab`.split(/\s+/);

const FOLDER_FLAGS = 'C prefix dir cwd directory project working-dir chdir';
const VALUED = `${FOLDER_FLAGS} manifest-path config filter F location`;
const OWN_VALUED = { npm: 'w workspace', composer: 'd', 'dart flutter': 'o output', 'gh glab': 'R repo' };
const HARMLESS = 'h help dry-run dryrun check check-formatted verify-no-changes diff g global system user';

/** Go's tools spell long options with one dash, and `cargo fmt -- --check` hands one on. */
function optionsOf(args: string[], valued: string): Arguments {
  const words = args.filter((arg) => arg !== '--' && arg[0] !== '+');
  const spelledOut = words.map((arg) => arg.replace(/^-(?=[a-z]{3})/, '--'));
  return readArguments(spelledOut, valued);
}

/** A package manager's operands from its verb on, as in `mix deps.get` and `yarn workspace NAME add`. */
function fromVerb(tool: string, { operands, has }: Arguments): string[] {
  if (operands.length === 0) return isIn(tool, 'yarn bundle') && !has('v') ? ['install'] : [];
  const words = operands.flatMap((word) => (word.startsWith('deps.') ? word.split('.') : word));
  return words.slice(words[0] === 'workspace' ? 2 : Number(isIn(words[0], GROUPS)));
}

function isHarmless(tool: string, verb: string, { has, value }: Arguments): boolean {
  const isGlobal = (isIn(tool, 'go cargo') && verb.endsWith('install')) || value('location') === 'global';
  const printsOnly = value('o output') === 'none' || value('write') === 'false' || (has('n') && tool !== 'composer');
  return isGlobal || printsOnly || has(HARMLESS);
}

const installIn = (path: string): Effect => ({ kind: 'write', path, guessed: true, installs: true });

/** pip installs into its environment, wherever it runs. */
function pipEffects(program: string, args: Arguments, shell: Shell): Effect[] {
  if (!isIn(args.operands[0], 'install uninstall') || args.has(HARMLESS)) return [];
  const path = dirname(program) !== '.' ? dirname(dirname(program)) : lookUp(shell, 'VIRTUAL_ENV')?.[0];
  return path ? [installIn(path)] : [];
}

export function verbEffects(tool: string, program: string, argv: string[], shell: Shell): Effect[] {
  if (/^python[\d.]*$/.test(tool) && argv[0] === '-m' && /^(pip|uv|poetry|pdm|pipenv)$/.test(argv[1] ?? ''))
    return verbEffects(argv[1] ?? '', program, argv.slice(2), shell);
  const args = optionsOf(argv, `${VALUED} ${rowOf(OWN_VALUED, tool) ?? ''}`);
  if (/^pip[\d.]*$/.test(tool)) return pipEffects(program, args, shell);
  if (isIn(tool, 'gh glab') && /^(?:[pm]r checkout|co)\b/.test(args.operands.join(' ')) && !args.has('h'))
    return [{ kind: 'git', path: '.' }];
  const isManager = !!rowOf(MANAGERS, tool);
  const [verb = '', ...objects] = isManager ? fromVerb(tool, args) : args.operands;
  if (!isIn(verb, isManager ? `${VERBS} ${MANAGER_VERBS}` : VERBS) || isHarmless(tool, verb, args)) return [];
  // A word after a flag may be that flag's value, such as a template to read.
  const isOperand = (word: string) => !/^-[^=]*$/.test(argv[argv.indexOf(word) - 1] ?? '');
  // An unknown program may only be given a file of that name.
  const mayBeNoVerb = () =>
    NOT_IN_FOLDER.includes(tool) || !isOperand(verb) || entryAt(shell.run.facts, from(shell.cwd, verb));
  if (!isManager && mayBeNoVerb()) return [];

  const manifest = args.value('manifest-path');
  const folder = manifest
    ? dirname(manifest)
    : args.value(FOLDER_FLAGS) || (tool === 'composer' && args.value('d')) || '.';
  const named = isIn(verb, 'init fmt format') ? objects.filter(isOperand) : [];
  const paths = named.length > 0 ? named.filter((path) => path !== '-').map((path) => from(folder, path)) : [folder];
  const installs = isIn(verb, SOURCE_VERBS) ? isIn(tool, 'terraform tofu') && verb === 'init' : true;
  const filled =
    installs && !folder.includes(UNKNOWN) && !args.has('package-lock-only lockfile-only no-install no-sync');
  return [
    ...paths.map((path): Effect => ({ kind: 'write', path, guessed: !isManager })),
    ...(filled ? dependencyFolders(shell, tool, verb, folder) : []).map(installIn),
  ];
}
