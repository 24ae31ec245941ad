#!/usr/bin/env node
"use strict";

// package.json
var version = "0.1.0";

// imports:node:path
var { basename, delimiter, dirname, isAbsolute, join, parse, posix, relative, resolve, sep, toNamespacedPath, win32 } = require("node:path");

// imports:node:fs
var { accessSync, appendFileSync, chmodSync, closeSync, constants, copyFileSync, existsSync, fstatSync, fsyncSync, lchownSync, linkSync, lstatSync, lutimesSync, mkdirSync, mkdtempSync, openSync, readFileSync, readSync, readdirSync, readlinkSync, realpathSync, renameSync, rmdirSync, statSync, statfsSync, symlinkSync, truncateSync, unlinkSync, utimesSync, writeFileSync, writeSync } = require("node:fs");

// lib/system/sandbox.ts
var SANDBOXES = [
  {
    variables: ["SANDBOX_RUNTIME"],
    // The sandbox protects .git/worktrees even where `allowWrite` names it.
    remedy: `Claude Code's sandbox forbids that write. Run the command outside it, or name it in the setting sandbox.excludedCommands, as in "treekeep create *", and run it by that name, alone on its line.`
  },
  {
    variables: ["CODEX_SANDBOX", "CODEX_SANDBOX_NETWORK_DISABLED"],
    remedy: "Codex's sandbox forbids that write. Run the command outside it, or put the folder in the setting sandbox_workspace_write.writable_roots."
  }
];
var DENIED = /\b(EROFS|EPERM|EXDEV)\b|Read-only file system|Operation not permitted|resource busy/;
var sandboxAround = () => SANDBOXES.find(({ variables }) => variables.some((name) => process.env[name]));
function sandboxRemedy(cause) {
  const remedy = DENIED.test(cause) ? sandboxAround()?.remedy : void 0;
  return remedy && !cause.includes(remedy) ? remedy : void 0;
}

// lib/system/text.ts
function decode(bytes) {
  const encoding = encodingOf(bytes);
  return encoding === "utf-8" ? bytes.toString().replace(/^\ufeff/, "") : new TextDecoder(encoding).decode(bytes);
}
function encodingOf(bytes) {
  if (bytes[0] === 255 && bytes[1] === 254) return "utf-16le";
  return bytes[0] === 254 && bytes[1] === 255 ? "utf-16be" : "utf-8";
}
function printable(text2) {
  return text2.replace(/[^ -~\xa0-\u2029\u202f-\u2065\u206a-\uffff]/g, (char) => {
    const code = char.charCodeAt(0).toString(16);
    return code.length > 2 ? `\\u${code}` : `\\x${code.padStart(2, "0")}`;
  });
}
var oneLine = (text2) => text2.replace(/\s+/g, (blank) => /[\r\n]/.test(blank) ? " " : blank);
function shellQuote(word) {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
function fields(output, end = "\0") {
  return output.split(end).slice(0, -1);
}
var lines = (output) => fields(output, "\n");

// lib/system/errors.ts
var Refusal = class extends Error {
  constructor(cause, hint) {
    super(cause);
    this.hint = hint;
  }
  hint;
};
function errorCode(error) {
  return error?.code;
}
function causeOf(error) {
  return error instanceof Error ? error.message : String(error);
}
function orElse(ask, otherwise) {
  try {
    return ask();
  } catch {
    return otherwise;
  }
}
function hintOf(error) {
  const sandboxed = sandboxRemedy(causeOf(error));
  if (sandboxed) return sandboxed;
  if (error instanceof Refusal) return error.hint;
  return errorCode(error) === "EACCES" ? "Check who owns that path and its folder, and their permissions." : void 0;
}
function describe(error) {
  const [cause, hint] = [oneLine(causeOf(error)), hintOf(error)];
  return printable(hint ? `${cause.replace(/\.$/, "")}. ${hint}` : cause);
}

// lib/system/limits.ts
var MIB = 1024 * 1024;
var LIMITS = {
  payloadBytes: 64 * MIB,
  /** Settings, files of hooks and `.worktreeinclude`. */
  settingsBytes: 4 * MIB,
  /** `.git`, `gitdir`, `commondir`, `HEAD` and loose refs. */
  pointerBytes: MIB,
  /** Any other file that is read whole. */
  fileBytes: 256 * MIB,
  jsonLevels: 200,
  listEntries: 1e4,
  valueLength: 65536
};
var CHECKPOINT_LIMITS = {
  fileBytes: 10 * MIB,
  /** A larger file is saved again only at the start and the end of a turn. */
  midTurnBytes: MIB,
  /** In one untracked or ignored folder. */
  folderFiles: 2e3,
  /** In one checkpoint. */
  files: 1e4,
  totalBytes: 100 * MIB,
  projectBytes: 500 * MIB,
  /** For all projects together. */
  allBytes: 2048 * MIB,
  /** With less room on the disk, nothing is written. */
  freeBytes: 1024 * MIB
};
var tooLarge = (what, limit) => new Refusal(`${what} is larger than the limit of ${limit / MIB} MiB`, "Make it smaller.");

// imports:node:os
var { availableParallelism, constants: constants2, devNull, homedir, hostname, setPriority, tmpdir } = require("node:os");

// lib/system/paths.ts
function realPath(path) {
  const full = resolve(path);
  const parent = dirname(full);
  return orElse(() => realpathSync.native(full)) ?? (parent === full ? full : join(realPath(parent), basename(full)));
}
function comparable(path, platform = process.platform) {
  if (platform === "darwin") return path.normalize("NFC").toLowerCase();
  if (platform !== "win32") return path;
  return path.replaceAll("/", "\\").replace(/^\\\\\?\\UNC\\/, "\\\\").replace(/^\\\\\?\\/, "").toLowerCase();
}
var isMangled = (path) => path.includes("\uFFFD");
var samePath = (a, b) => comparable(a) === comparable(b);
function isWithin(path, dir) {
  return samePath(path, dir) || comparable(path).startsWith(comparable(dir.endsWith(sep) ? dir : dir + sep));
}
function* upward(path) {
  for (let dir = path; ; dir = dirname(dir)) {
    yield dir;
    if (dirname(dir) === dir) return;
  }
}
function expandHome(path) {
  return /^~($|[/\\])/.test(path) ? join(homedir(), path.slice(1)) : path;
}
var slashed = (path) => sep === "/" ? path : path.replaceAll(sep, "/");
function keyOf(text2) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(comparable(text2))) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  const label = basename(comparable(text2)).replace(/[^\w-]/g, "_");
  return `${label.slice(0, 40)}-${hash.toString(16)}`;
}
function programFiles(name, env, platform = process.platform) {
  if (platform !== "win32") {
    const dirs2 = (env.PATH ?? "/usr/bin:/bin").split(":").filter(posix.isAbsolute);
    return posix.isAbsolute(name) ? [name] : dirs2.map((dir) => `${dir}/${name}`);
  }
  const [key = ""] = Object.keys(env).filter((one) => /^path$/i.test(one)).sort();
  const isFull = (path) => /^([a-z]:|[/\\])[/\\]/i.test(path);
  const dirs = (env[key]?.match(/"[^"]*"|[^;]+/g) ?? []).map((dir) => dir.replaceAll('"', "")).filter(isFull);
  const endings = /\.(exe|com|cmd|bat)$/i.test(name) ? [""] : [".com", ".exe", ".bat", ".cmd"];
  const stems = isFull(name) ? [name] : dirs.map((dir) => win32.join(dir, name));
  return stems.flatMap((stem) => endings.map((ending) => stem + ending));
}
function isProgram(file) {
  if (process.platform === "win32") return lstatSync(file, { throwIfNoEntry: false })?.isDirectory() === false;
  return !!statSync(file, { throwIfNoEntry: false })?.isFile() && mayAccess(file, constants.X_OK);
}
var onPath = (name, env = process.env) => programFiles(name, env).find((file) => orElse(() => isProgram(file)));

// lib/system/time.ts
var DAY_MS = 24 * 60 * 60 * 1e3;
var sleep = (ms) => new Promise((resolve2) => setTimeout(resolve2, ms));
var sleepNow = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
var now = () => (/* @__PURE__ */ new Date()).toISOString();

// lib/system/files.ts
function ifPresent(action) {
  try {
    return action();
  } catch (error) {
    if (errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR") return void 0;
    throw error;
  }
}
function statOf(path) {
  return ifPresent(() => lstatSync(path, { throwIfNoEntry: false }));
}
var exists = (path) => statOf(path) !== void 0;
var ageOf = (path) => Date.now() - (statOf(path)?.mtimeMs ?? 0);
function readWhole(file, limit, read, empty) {
  const stat = ifPresent(() => statSync(file, { throwIfNoEntry: false }));
  if (!stat) return void 0;
  if (stat.isDirectory())
    throw new Refusal(`${file} cannot be read, as it is a folder`, "Make it a file, or delete it.");
  if (stat.size > limit) throw tooLarge(file, limit);
  return stat.isFile() ? ifPresent(read) : empty;
}
var readBytes = (file, limit = LIMITS.fileBytes) => readWhole(file, limit, () => readFileSync(file), Buffer.alloc(0));
var readText = (file, limit = LIMITS.fileBytes) => readWhole(file, limit, () => readFileSync(file, "utf8"), "");
var namesIn = (dir) => (statOf(dir) && ifPresent(() => readdirSync(dir))) ?? [];
var pathsIn = (dir) => namesIn(dir).map((name) => join(dir, name));
var entriesIn = (dir) => ifPresent(() => readdirSync(dir, { withFileTypes: true })) ?? [];
function mayAccess(path, mode) {
  try {
    accessSync(path, mode);
    return true;
  } catch {
    return false;
  }
}
function isTemporary(error, platform = process.platform) {
  return platform === "win32" && ["EPERM", "EACCES", "EBUSY"].includes(errorCode(error) ?? "");
}
function renamePath(from2, to, pauseMs = 8) {
  try {
    renameSync(from2, to);
  } catch (error) {
    if (!isTemporary(error) || pauseMs > 1024) throw error;
    sleepNow(pauseMs);
    renamePath(from2, to, pauseMs * 2);
  }
}
function syncPath(path) {
  let fd;
  try {
    fd = openSync(path, process.platform === "win32" ? "r+" : "r");
    fsyncSync(fd);
  } catch (error) {
    if (["EIO", "ENOSPC", "EDQUOT"].includes(errorCode(error) ?? "")) throw error;
  } finally {
    if (fd !== void 0) closeSync(fd);
  }
}

// lib/system/platform.ts
var [isWindows, isLinux] = [process.platform === "win32", process.platform === "linux"];
var SYSTEM = {
  /** A current folder that is never removed or moved. */
  rootFolder: parse(process.execPath).root,
  /** Programs are started by `.cmd` files, and PATH is not set in a shell's start-up file. */
  usesCmd: isWindows,
  /** Hooks are registered through an `sh` script. Windows may have no `sh`, and one would keep the worktree in use. */
  usesLauncher: !isWindows,
  /** A running program's file can be renamed, but not replaced. */
  locksRunningPrograms: isWindows,
  hasShortPathLimit: isWindows,
  isCaseSensitive: isLinux,
  /** Every program reads a process's start time from /proc, and so spells it alike. */
  hasProc: isLinux
};

// lib/system/tree.ts
var SEPARATOR = Buffer.from(sep);
var bytesOf = (path) => typeof path === "string" ? Buffer.from(toNamespacedPath(path)) : path;
var child = (dir, name) => Buffer.concat([dir, SEPARATOR, name]);
var childrenOf = (dir) => ifPresent(() => readdirSync(dir, "buffer")) ?? [];
var diskUse = (stat) => process.platform === "win32" ? stat.size : stat.blocks * 512;

// lib/system/erase.ts
function linkOnTheWay(root, dir) {
  const [top, bottom] = [resolve(root), resolve(dir)];
  if (!isWithin(bottom, top)) throw new Refusal(`${dir} lies outside ${root}, so nothing in it is deleted`);
  const folders = [...upward(bottom)].filter((folder) => !isWithin(top, folder));
  return folders.findLast((folder) => statOf(folder)?.isSymbolicLink());
}
function requireNoLink(root, dir) {
  const link = linkOnTheWay(root, dir);
  if (link) throw new Refusal(`${link} is a link, and nothing behind a link is deleted`, "Put a folder in its place.");
}
function removeFile(root, file) {
  if (!exists(file)) return false;
  requireNoLink(root, dirname(file));
  const unlink = () => {
    unlinkSync(file);
    return true;
  };
  return ifPresent(unlink) ?? false;
}
function ownFilesIn(root, dir, names) {
  if (!exists(dir) || linkOnTheWay(root, dir)) return [];
  return entriesIn(dir).flatMap((entry) => entry.isFile() && names.test(entry.name) ? join(dir, entry.name) : []);
}
var isDotGit = (name) => name === ".git";
function erase(path, isLast, device) {
  const stat = statOf(path);
  if (!stat) return 0;
  if (!stat.isDirectory()) {
    unlinkSync(path);
    return stat.nlink > 1 ? 0 : diskUse(stat);
  }
  let isMounted = device !== void 0 && stat.dev !== device;
  try {
    rmdirSync(path);
    return diskUse(stat);
  } catch (error) {
    isMounted ||= errorCode(error) === "EBUSY" && process.platform === "linux";
  }
  if (isMounted) throw new Refusal(`${path} is a mount point`, "Unmount it first.");
  if ((stat.mode & 448) !== 448) chmodSync(path, stat.mode | 448);
  let freed = diskUse(stat);
  const failures = [];
  const children = childrenOf(path).map((name) => ({ name, waits: isLast(name.toString()) }));
  for (const { name, waits } of children.sort((a, b) => Number(a.waits) - Number(b.waits))) {
    try {
      if (!waits || failures.length === 0) freed += erase(child(path, name), isLast, stat.dev);
    } catch (error) {
      failures.push(error);
    }
  }
  if (failures.length > 0) throw failures.find((error) => error instanceof Refusal) ?? failures[0];
  rmdirSync(path);
  return freed;
}
function eraseTree(root, path, isMarker) {
  if (!exists(path)) return 0;
  requireNoLink(root, dirname(path));
  return eraseOrExplain(bytesOf(path), (name) => isDotGit(name) || !!isMarker?.(name));
}
function eraseOrExplain(path, isLast) {
  try {
    return erase(path, isLast);
  } catch (error) {
    const prefix2 = { EACCES: "sudo ", EPERM: "sudo ", ENAMETOOLONG: "" }[errorCode(error) ?? ""];
    if (prefix2 === void 0) throw error;
    const why = prefix2 ? "they belong to another user or are in use" : "their paths are too long";
    const hint = SYSTEM.usesCmd ? "Close the programs that use them, and delete the folder." : `Delete them with \`${prefix2}rm -rf ${shellQuote(String(path))}\`.`;
    throw new Refusal(`files in ${path} cannot be deleted, as ${why}`, hint);
  }
}

// lib/system/ownership.ts
var SHARED = 1040;
var isOwnedByUs = ({ uid }) => uid === (process.geteuid?.() ?? uid);
var isRoot = () => process.geteuid?.() === 0;
function inheritAccess(path, keepsMode = false) {
  orElse(() => {
    const folder = statSync(dirname(path));
    if (isRoot() && folder.uid !== 0) lchownSync(path, folder.uid, folder.gid);
    if (keepsMode || (folder.mode & SHARED) !== SHARED) return;
    const stat = lstatSync(path);
    chmodSync(path, stat.mode | (stat.isDirectory() ? 56 : 48));
  });
}
function handBack(home, names, levels = Infinity) {
  const owner = isRoot() ? statSync(home) : void 0;
  if (!owner?.uid) return;
  const visit = (path, left) => orElse(() => {
    const stat = lstatSync(path);
    if (stat.uid === 0 && (stat.isDirectory() || stat.nlink === 1)) lchownSync(path, owner.uid, owner.gid);
    if (stat.isDirectory() && left > 0) for (const name of readdirSync(path)) visit(join(path, name), left - 1);
  });
  for (const name of names) visit(join(home, name), levels);
}

// lib/system/write.ts
function makeOneDir(dir) {
  if (exists(dir)) return false;
  try {
    mkdirSync(dir);
  } catch (error) {
    if (errorCode(error) === "EEXIST") return false;
    throw error;
  }
  inheritAccess(dir);
  return true;
}
function makeDir(dir, { sync } = {}) {
  if (exists(dir)) return;
  if (dirname(dir) !== dir) makeDir(dirname(dir), { sync });
  if (makeOneDir(dir) && sync) syncPath(dirname(dir));
}
function writeThrough(draft, data, { mode, sync }, publish) {
  const dropDraft = () => removeFile(dirname(draft), draft);
  dropDraft();
  try {
    writeFileSync(draft, data, { mode, flag: "wx" });
    if (mode !== void 0) chmodSync(draft, mode);
    inheritAccess(draft, mode !== void 0);
    if (sync) syncPath(draft);
    publish();
  } finally {
    dropDraft();
  }
  if (sync) syncPath(dirname(draft));
}
var draftOf = (file) => `${file}.${process.pid}.tmp`;
function writeAtomic(file, data, options = {}) {
  const { draft = draftOf(file) } = options;
  writeThrough(draft, data, options, () => renamePath(draft, file));
}
var writeAlone = (file, data) => writeAtomic(file, data, { sync: true, draft: `${file}.treekeep.tmp` });
function writeNew(file, text2) {
  if (exists(file)) return;
  writeThrough(draftOf(file), text2, {}, () => {
    try {
      linkSync(draftOf(file), file);
    } catch {
      if (!exists(file)) renamePath(draftOf(file), file);
    }
  });
}
function append(file, text2, mode) {
  const isNew = !exists(file);
  makeDir(dirname(file));
  appendFileSync(file, text2, { mode });
  if (isNew) inheritAccess(file, mode !== void 0);
}

// lib/git/git-dir.ts
var MAX_PATH = 32768;
function readLine(file) {
  const text2 = readText(file, LIMITS.pointerBytes);
  let end = text2?.length ?? 0;
  while (text2?.[end - 1] === "\n" || text2?.[end - 1] === "\r") end--;
  return text2?.slice(0, end);
}
function readPointer(file, prefix2 = "") {
  const text2 = readLine(file);
  const isPath = text2?.startsWith(prefix2) && text2 !== prefix2 && text2.length < MAX_PATH && !text2.includes("\0");
  return text2 && isPath ? resolve(dirname(file), text2.slice(prefix2.length)) : void 0;
}
var oidIn = (text2 = "") => /^(?:[0-9a-f]{64}|[0-9a-f]{40})(?=\s|$)/.exec(text2)?.[0];
function hasValidHead(gitDir) {
  const file = join(gitDir, "HEAD");
  const stat = statOf(file);
  if (stat?.isSymbolicLink()) return readlinkSync(file).startsWith("refs/");
  const text2 = stat?.isFile() && stat.size <= LIMITS.pointerBytes && ifPresent(() => readFileSync(file, "utf8"));
  return !!text2 && (/^ref:\s*refs\//.test(text2) || !!oidIn(text2));
}
var hasStores = (dir) => ["objects", "refs"].every((name) => mayAccess(join(dir, name), constants.X_OK));
var isGitDir = (dir) => hasValidHead(dir) && hasStores(dir);
function commonDirOf(gitDir) {
  if (!hasValidHead(gitDir)) return void 0;
  const file = join(gitDir, "commondir");
  const named = exists(file) ? readPointer(file) : gitDir;
  return named && hasStores(named) ? realPath(named) : void 0;
}
function gitDirOf(dir) {
  const dotGit = join(dir, ".git");
  const stat = ifPresent(() => statSync(dotGit, { throwIfNoEntry: false }));
  if (stat?.isDirectory()) return exists(join(dotGit, "HEAD")) ? realPath(dotGit) : void 0;
  const target = stat?.isFile() ? readPointer(dotGit, "gitdir: ") : void 0;
  return target && realPath(target);
}
var FENCE = "gitdir: this folder was removed by treekeep. Leave it with cd, or bring it back with treekeep restore\n";
var isFenced = (dir) => !!orElse(() => readText(join(dir, ".git"))?.startsWith(FENCE));

// lib/git/admin.ts
var adminRoot = (repository) => join(repository.commonDir, "worktrees");
function registeredPath(gitDir) {
  const dotGit = orElse(() => readPointer(join(gitDir, "gitdir")));
  if (dotGit && basename(dotGit) === ".git") return join(realPath(dirname(dirname(dotGit))), basename(dirname(dotGit)));
  return orElse(() => exists(join(gitDir, "HEAD")), true) ? gitDir : void 0;
}
function linkedWorktrees(repository) {
  return namesIn(adminRoot(repository)).flatMap((id) => {
    const gitDir = join(adminRoot(repository), id);
    const path = registeredPath(gitDir);
    return path ? [{ path, gitDir, repository }] : [];
  });
}
var isRegistered = (checkout) => samePath(registeredPath(checkout.gitDir) ?? "", checkout.path);
var usesRelativePaths = (gitDir) => !isAbsolute(readText(join(gitDir, "gitdir")) ?? "/");
function dotGitContent(path, gitDir, isRelative) {
  return `gitdir: ${slashed(isRelative ? relative(path, gitDir) : gitDir)}
`;
}
var lockReason = (gitDir) => readText(join(gitDir, "locked"))?.trim();
var addLock = (gitDir, reason) => writeNew(join(gitDir, "locked"), `${reason}
`);
var swapLock = (gitDir, reason) => writeAtomic(join(gitDir, "locked"), `${reason}
`);
var removeLock = (gitDir) => removeFile(gitDir, join(gitDir, "locked"));
var namedBy = (dir) => orElse(() => gitDirOf(dir), "") ?? "";
function movedTo({ path, gitDir, repository }) {
  const siblings = namesIn(dirname(path)).filter((name) => name[0] !== "." || name === basename(path));
  const near = siblings.map((name) => join(dirname(path), name)).find((dir) => samePath(namedBy(dir), gitDir));
  if (near) return realPath(near);
  const inside = path.split(sep).map((_, index, names) => join(repository.path, ...names.slice(index)));
  return inside.find((dir) => basename(namedBy(dir)) === basename(gitDir) && !exists(namedBy(dir)));
}

// lib/system/environment.ts
var SHIELDED = ["NODE_OPTIONS", "NODE_EXTRA_CA_CERTS"];
function userEnvironment() {
  const env = { ...process.env };
  for (const name of SHIELDED) {
    const saved = env[`TREEKEEP_SAVED_${name}`];
    delete env[`TREEKEEP_SAVED_${name}`];
    if (saved) env[name] = saved;
    else if (!env[name]) delete env[name];
  }
  return env;
}
function xdg(variable, fallback) {
  const value = process.env[variable];
  return join(value && isAbsolute(value) ? value : join(homedir(), fallback), "treekeep");
}
var configHome = () => xdg("XDG_CONFIG_HOME", ".config");
var stateHome = () => xdg("XDG_STATE_HOME", ".local/state");
var dataHome = () => xdg("XDG_DATA_HOME", ".local/share");
var claudeHome = () => process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude");

// lib/system/lists.ts
function uniqueBy(items, key) {
  return [...new Map(items.map((item) => [item[key], item])).values()];
}
var by = (key) => (a, b) => a[key] < b[key] ? -1 : 1;
function remembering(compute) {
  const results = /* @__PURE__ */ new Map();
  return (argument) => (results.has(argument) ? results : results.set(argument, compute(argument))).get(argument);
}
var once = (compute) => remembering(compute);

// lib/system/host.ts
var FIRST_PID_NAMESPACE = "4026531836";
var contentOf = (file) => orElse(() => readFileSync(file, "utf8").trim(), "");
var machineId = once(() => contentOf("/etc/machine-id") || contentOf("/proc/sys/kernel/random/boot_id"));
var nameFile = () => join(stateHome(), "hosts", keyOf(`machine${machineId()}`));
function rememberHost() {
  const file = nameFile();
  orElse(() => {
    makeDir(dirname(file));
    writeNew(file, `${hostname()}
`);
  });
}
var namespaceOf = (pid) => orElse(() => readlinkSync(`/proc/${pid}/ns/pid`).replace(/\D/g, ""));
function withNamespace(name) {
  const namespace = namespaceOf("self") ?? FIRST_PID_NAMESPACE;
  return namespace === FIRST_PID_NAMESPACE ? name : `${name}+${namespace}`;
}
var thisHost = once(() => withNamespace(contentOf(nameFile()) || hostname()));
var namesOfThisHost = () => [thisHost(), withNamespace(hostname())];
var isThisHost = (name) => name === thisHost() || name === namesOfThisHost()[1];
function isEndedSandbox(key) {
  const namespace = /_(\d+)-\w+$/.exec(key)?.[1];
  if (namespaceOf("self") !== FIRST_PID_NAMESPACE) return false;
  if (!namesOfThisHost().some((name) => keyOf(`${name}+${namespace}`) === key)) return false;
  return !readdirSync("/proc").some((pid) => namespaceOf(pid) === namespace);
}

// lib/system/programs.ts
var systemProgram = (name) => win32.join(process.env.SystemRoot ?? "C:\\Windows", "System32", `${name}.exe`);
function requireOneLine(text2, hint) {
  if (/[\r\n]/.test(text2)) throw new Refusal("cmd.exe cannot take a line break", hint);
}
function batchWord(word) {
  if (/^[\w./:@+-]+$/.test(word)) return word;
  const quoted = word.replace(/(\\*)("|$)/g, "$1$1$2$2");
  return `"${quoted.replaceAll("%", "%%cd:~,%")}"`;
}
function startOf(file, args, platform = process.platform) {
  if (platform !== "win32" || !/\.(cmd|bat)$/i.test(file)) return { file, args };
  const line2 = [file, ...args].map(batchWord).join(" ");
  requireOneLine(line2, `It runs ${file}, so put each argument on one line.`);
  const switches = ["/d", "/e:on", "/v:off", "/s", "/c"];
  return { file: systemProgram("cmd"), args: [...switches, `"${line2}"`], windowsVerbatimArguments: true };
}
function shellStart(line2, platform = process.platform) {
  if (platform !== "win32") return { file: "/bin/sh", args: ["-c", line2] };
  requireOneLine(line2.trim(), "Give each line as a command of its own.");
  return { file: systemProgram("cmd"), args: ["/d", "/s", "/c", `"${line2.trim()}"`], windowsVerbatimArguments: true };
}

// lib/system/process.ts
function parseProcStat(stat) {
  const close = stat.lastIndexOf(")");
  const [state, parent, group, , , foreground, ...rest] = stat.slice(close + 2).split(" ");
  const name = stat.slice(stat.indexOf("(") + 1, close);
  return { name, parent: Number(parent), group, foreground, start: rest[13] ?? "", zombie: state === "Z" };
}
var procStatOf = (pid) => orElse(() => parseProcStat(readFileSync(`/proc/${pid}/stat`, "utf8")));
function parseProcessRow(row) {
  const [, parent, state, start, name] = /^(\d+) +(\S+) +(\d+|(?:\S+ +){4}\d{4}) +(.*)$/.exec(row.trim()) ?? [];
  if (!start || !name) return void 0;
  const zombie = state?.[0] === "Z";
  return { name: name.replace(/^.*\/|\.exe$/gi, ""), parent: Number(parent), start: start.replace(/ +/g, " "), zombie };
}
var WINDOWS_ROWS = `Get-CimInstance Win32_Process | Where-Object CreationDate | ForEach-Object {
  $_.ProcessId, $_.ParentProcessId, 'R', $_.CreationDate.ToFileTimeUtc(), $_.Name -join ' ' }`;
function askSystem() {
  const [command2, ...args] = process.platform === "win32" ? [systemProgram("WindowsPowerShell/v1.0/powershell"), "-NoProfile", "-NonInteractive", "-Command", WINDOWS_ROWS] : ["/bin/ps", "-A", ...["pid", "ppid", "state", "lstart", "comm"].flatMap((field) => ["-o", `${field}=`])];
  const { execFileSync } = require("node:child_process");
  const inherited = Object.entries(process.env).filter(([name]) => !/^PSModulePath$/i.test(name));
  const env = { ...Object.fromEntries(inherited), LC_ALL: "C", TZ: "UTC" };
  const options = { cwd: SYSTEM.rootFolder, env, timeout: 1e4 };
  const rows = execFileSync(command2, args, { ...options, encoding: "utf8", stdio: "pipe", windowsHide: true });
  return new Map([...rows.matchAll(/^ *(\d+) (.*)/gm)].map(([, pid, row = ""]) => [Number(pid), parseProcessRow(row)]));
}
var ANSWER_MS = 2e3;
var answer = { at: 0 };
function inspect(pid) {
  if (SYSTEM.hasProc) return procStatOf(pid);
  if (Date.now() - answer.at > ANSWER_MS) answer = { all: orElse(askSystem), at: Date.now() };
  return answer.all?.get(pid);
}
function identify(pid) {
  return { host: thisHost(), pid, start: SYSTEM.hasProc ? procStatOf(pid)?.start : void 0 };
}
var ownId = once(() => identify(process.pid));
var startInMs = (start) => /^\d+$/.test(start) ? Number(start) / 1e4 + Date.UTC(1601, 0) : Date.parse(`${start} UTC`);
var aliveAt = (time) => time + 6e4;
var OWN_START = Math.ceil(Date.now() - process.uptime() * 1e3) + 2e3;
function isRunning({ pid, start }, startedBy = Infinity) {
  if (!Number.isInteger(pid) || pid <= 0) return false;
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (errorCode(error) !== "EPERM") return false;
  }
  const latest = SYSTEM.hasProc ? Infinity : startedBy;
  if (!SYSTEM.hasProc && !start && latest > Date.now()) return true;
  const info = inspect(pid);
  if (!info || info.zombie) return !info;
  return start ? start === info.start : !(startInMs(info.start) > latest && startInMs(info.start) <= Date.now());
}
var isYounger = (parent, child2) => Number(parent?.start) > Number(child2?.start);
function findAncestor(fits, parent = process.ppid) {
  const seen = /* @__PURE__ */ new Set();
  let child2;
  for (let pid = parent; pid > 0 && !seen.has(pid); pid = child2?.parent ?? 0) {
    seen.add(pid);
    const info = inspect(pid);
    if (isYounger(info, child2)) break;
    if (fits(pid, info?.name ?? "")) return pid;
    child2 = info;
  }
  return void 0;
}
var isSelfOrAncestor = (pid) => pid === process.pid || !!findAncestor((one) => one === pid);
var GO_BETWEEN = /^-?(sh|bash|dash|ash|zsh|ksh|fish|env|timeout|launch|cmd|powershell|pwsh)$/i;
var callerPid = () => findAncestor((_, name) => !GO_BETWEEN.test(name)) ?? process.ppid;

// lib/system/mutex.ts
var UNSURE_TICKET_MS = 60 * 60 * 1e3;
var held = /* @__PURE__ */ new Set();
var serial = 0;
var TICKET = /^[\w-]+@[\w-]+@\d+@[^@]*@\d+$/;
var ticketsIn = (dir) => ownFilesIn(dirname(dir), dir, TICKET);
var dropTicket = (file) => removeFile(dirname(dirname(file)), file);
var Busy = class extends Refusal {
};
function takeTicket({ dir, key, files }, pid, start = "") {
  const number = pid === process.pid ? OWN_START * 1e3 + serial++ % 1e3 : serial++;
  const file = join(dir, [key, keyOf(thisHost()), pid, encodeURIComponent(start), number].join("@"));
  closeSync(openSync(file, "w"));
  files.add(file);
  return file;
}
function liveOwnerOrDrop(file) {
  const [, host, pid, start, number] = basename(file).split("@");
  const isLocal2 = namesOfThisHost().some((name) => keyOf(name) === host);
  const startedBy = Number(number) > 1e15 ? Number(number) / 1e3 : void 0;
  const owner = { pid: Number(pid), start: orElse(() => decodeURIComponent(start ?? ""), "") };
  const isEnded = !isLocal2 && statOf(file)?.uid === process.getuid?.() && isEndedSandbox(host ?? "");
  const isSure = isLocal2 && (start || startedBy && !SYSTEM.hasProc);
  if ((isLocal2 ? isRunning(owner, startedBy) : !isEnded) && (isSure || ageOf(file) < UNSURE_TICKET_MS))
    return { pid, file, isLocal: isLocal2 };
  dropTicket(file);
  return void 0;
}
function otherOwner({ dir, key, files }) {
  for (const file of ticketsIn(dir)) {
    const owner = basename(file).startsWith(`${key}@`) && !files.has(file) && liveOwnerOrDrop(file);
    if (owner) return owner;
  }
  return void 0;
}
function withdraw(mutex) {
  mutex.files.forEach(dropTicket);
  mutex.files.clear();
}
async function withMutex(dir, subject, action, waitMs = 12e4) {
  const mutex = { dir, key: keyOf(subject), files: /* @__PURE__ */ new Set() };
  const deadline = Date.now() + waitMs;
  requireNoLink(dirname(dir), dir);
  makeDir(dir);
  for (let round = 1; ; round++) {
    let owner = otherOwner(mutex);
    if (owner === void 0) {
      takeTicket(mutex, process.pid, ownId().start);
      owner = otherOwner(mutex);
      if (owner === void 0) break;
      withdraw(mutex);
    } else if (Date.now() >= deadline) {
      const where = owner.isLocal ? "" : " of another host or container";
      const remedy = owner.isLocal ? "" : `; if it has, delete ${owner.file}`;
      throw new Busy(`process ${owner.pid}${where} is busy with ${subject}`, `Try again when it has ended${remedy}.`);
    }
    await sleep(1 + Math.random() * Math.min(round * 4, 100));
  }
  held.add(mutex);
  try {
    return await action();
  } finally {
    held.delete(mutex);
    withdraw(mutex);
  }
}
function shareMutexes(pid) {
  const start = held.size > 0 ? identify(pid).start : void 0;
  const tickets = [...held].map((mutex) => takeTicket(mutex, pid, start));
  return () => tickets.forEach(dropTicket);
}

// lib/system/spawn.ts
var NotInstalled = class extends Refusal {
};
var Overdue = class extends Refusal {
};
var DRAIN_MS = 250;
var running = /* @__PURE__ */ new Set();
var interruption;
var childProcess = () => require("node:child_process");
function stop(child2) {
  const { pid } = child2;
  if (pid === void 0) return;
  const taskkill = () => childProcess().spawnSync(systemProgram("taskkill"), ["/pid", `${pid}`, "/t", "/f"], { windowsHide: true });
  const signal = (name) => orElse(() => process.platform === "win32" ? taskkill() : process.kill(-pid, name));
  signal("SIGTERM");
  const force = setTimeout(signal, 1e3, "SIGKILL");
  child2.once("close", () => {
    clearTimeout(force);
    signal("SIGKILL");
  });
}
function notFound(command2, cwd) {
  if (cwd && !exists(cwd)) return new Refusal(`the folder ${cwd} does not exist`);
  return new NotInstalled(`${command2} was not found on PATH`, `Install ${command2}.`);
}
var startFailure = (error, command2, cwd) => errorCode(error) === "ENOENT" ? notFound(command2, cwd) : error;
function locate(command2, args, env, { shell, exeOnly, cwd }) {
  if (shell) return shellStart([command2, ...args].join(" "));
  const file = onPath(exeOnly && process.platform === "win32" ? `${command2}.exe` : command2, env);
  if (!file) throw notFound(command2, cwd);
  return startOf(file, args);
}
function runNow(command2, args, options) {
  const { cwd, env = process.env, input, timeoutMs: timeout } = options;
  const { file, args: argv, ...start } = locate(command2, args, env, options);
  const how = { ...start, cwd, env, input, timeout, maxBuffer: LIMITS.fileBytes, windowsHide: true };
  const { error, status, stdout, stderr } = childProcess().spawnSync(file, argv, how);
  if (errorCode(error) === "ETIMEDOUT") throw new Overdue(`${command2} did not end within ${timeout / 1e3} s`);
  if (error) throw startFailure(error, command2, cwd);
  return { code: status ?? 1, stdout, stderr: stderr.toString() };
}
function run(command2, args, options) {
  const { cwd, env = userEnvironment(), input, timeoutMs, onOutput } = options;
  return new Promise((resolve2, reject) => {
    if (interruption) return reject(new Refusal(`interrupted by ${interruption}`));
    const { file, args: argv, ...start } = locate(command2, args, env, options);
    const child2 = childProcess().spawn(file, argv, {
      ...start,
      cwd,
      env,
      detached: process.platform !== "win32",
      windowsHide: true,
      stdio: [input === void 0 ? "ignore" : "pipe", "pipe", "pipe"]
    });
    child2.on("error", (error) => reject(startFailure(error, command2, cwd)));
    if (child2.pid === void 0) return;
    const stdout = [];
    const stderr = [];
    let late = false;
    let unshare = () => {
    };
    let timer = setTimeout(() => {
      late = true;
      stop(child2);
    }, timeoutMs);
    running.add(child2);
    child2.stdout?.on("data", onOutput ?? ((chunk) => stdout.push(chunk)));
    child2.stderr?.on("data", onOutput ?? ((chunk) => stderr.push(chunk)));
    child2.stdin?.on("error", () => {
    }).end(input);
    child2.on("exit", () => {
      clearTimeout(timer);
      timer = setTimeout(setImmediate, DRAIN_MS, () => [child2.stdout?.destroy(), child2.stderr?.destroy()]);
    });
    child2.on("close", (code, signal) => {
      clearTimeout(timer);
      running.delete(child2);
      unshare();
      if (late) reject(new Overdue(`${command2} did not end within ${timeoutMs / 1e3} s`));
      else if (interruption) reject(new Refusal(`interrupted by ${interruption}`));
      else if (code === null) reject(new Refusal(`${command2} was ended by ${signal}`));
      else resolve2({ code, stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr).toString() });
    });
    const { pid } = child2;
    unshare = orElse(() => shareMutexes(pid), unshare);
  });
}

// lib/git/run.ts
var GitError = class extends Refusal {
};
var OLDEST = [2, 39];
var DEADLINE_MS = 9 * 60 * 1e3;
var LEAKED = new RegExp(
  "^GIT_(ALTERNATE_OBJECT_DIRECTORIES|COMMON_DIR|CONFIG|DIR|DIFF_OPTS|GRAFT_FILE|IMPLICIT_WORK_TREE|INDEX_FILE|INTERNAL_SUPER_PREFIX|NAMESPACE|NO_REPLACE_OBJECTS|OBJECT_DIRECTORY|PREFIX|QUARANTINE_PATH|REFLOG_ACTION|REFERENCE_BACKEND|REPLACE_REF_BASE|SHALLOW_FILE|WORK_TREE|\\w+_PATHSPECS)$"
);
var HOOK_EVENTS = ["reference-transaction", "post-index-change", "post-checkout", "post-merge", "post-rewrite"];
var QUIET = {
  "core.hooksPath": devNull,
  ...Object.fromEntries(HOOK_EVENTS.map((event) => [`hook.${event}.enabled`, "false"])),
  "core.fsmonitor": "false",
  "gc.auto": "0",
  "maintenance.auto": "false",
  // Even plumbing heeds these two, and would print what we cannot read.
  "i18n.logOutputEncoding": "UTF-8",
  "diff.suppressBlankEmpty": "false",
  // `git diff` fails if the user's file is missing.
  "diff.orderFile": "/dev/null"
};
var REMEDIES = [
  [
    /index file (corrupt|smaller than expected)|unknown index entry format/,
    "Delete the worktree's index and run `git reset` there: the files stay, but nothing is staged."
  ],
  [/index file open failed: Permission denied/, "Make that file readable."],
  [/failed to read .*commondir/, "`treekeep list` names the command that fixes it."],
  [/bad object|invalid object|is corrupt/, "`git fsck` tells what is damaged, and `git reflog` where a branch was."]
];
var SYNCED = { "core.fsync": "loose-object,reference", "core.fsyncMethod": "fsync" };
function explicitLocation(gitDir, path = gitDir) {
  return { path, gitDir, flags: [`--git-dir=${gitDir}`, `--work-tree=${path}`] };
}
function cleanEnvironment() {
  return Object.fromEntries(Object.entries(userEnvironment()).filter(([name]) => !LEAKED.test(name)));
}
function invocation(location, args, { timeoutMs = DEADLINE_MS, hooks, ...options }) {
  const config = Object.entries({ ...hooks ? {} : QUIET, ...options.config });
  const fixed = { LC_ALL: "C", GIT_OPTIONAL_LOCKS: "0", GIT_CEILING_DIRECTORIES: dirname(location.path) };
  const env = { ...cleanEnvironment(), GIT_TERMINAL_PROMPT: "0", ...hooks ? {} : fixed, ...options.env };
  if (SYSTEM.hasShortPathLimit) config.push(["core.longpaths", "true"]);
  const flags = [...config.flatMap(([key, value]) => ["-c", `${key}=${value}`]), ...location.flags ?? []];
  return { argv: [...flags, ...args], cwd: location.path, env, timeoutMs, exeOnly: true };
}
function askGitNow(location, args) {
  const { argv, ...options } = invocation(location, args, { timeoutMs: 3e4 });
  return runNow("git", argv, options);
}
async function runGit(location, args, options = {}) {
  const { input, expect = [0], encoding = "utf8" } = options;
  const { argv, ...setting2 } = invocation(location, args, options);
  const bytes = typeof input === "string" ? Buffer.from(input, encoding) : input;
  const { code, stdout, stderr } = await (options.blocks ? runNow : run)("git", argv, { ...setting2, input: bytes });
  if (expect.includes(code)) return { code, output: stdout.toString(encoding), stderr };
  await requireGit();
  throw new GitError(
    `git ${args[0]} failed in ${location.path}: ${stderr.trim().slice(-1e3) || `exit ${code}`}`,
    REMEDIES.find(([words]) => words.test(stderr))?.[1]
  );
}
async function git(location, args, options) {
  return (await runGit(location, args, options)).output;
}
async function gitOnEach(location, args, items, options) {
  const end = args.includes("-z") && args[0] !== "diff-tree" ? "\0" : "\n";
  return items.length === 0 ? "" : git(location, args, { ...options, input: items.join(end) + end });
}
async function gitLine(location, args, options) {
  const { code, output } = await runGit(location, args, { expect: [0, 1], ...options });
  return code === 0 ? output.replace(/\n$/, "") : void 0;
}
async function requireSafeDirectory(repository) {
  await git(repository, ["rev-parse", "--git-dir"]);
}
var requireGit = /* @__PURE__ */ once(async () => {
  const options = { cwd: dirname(process.execPath), timeoutMs: 3e4, exeOnly: true };
  const { stdout } = await run("git", ["--version"], options);
  const [version2 = "of unknown version", major, minor] = /(\d+)\.(\d+)\S*/.exec(stdout.toString()) ?? [];
  if (Number(major) > OLDEST[0] || Number(major) === OLDEST[0] && Number(minor) >= OLDEST[1]) return version2;
  throw new Refusal(`git ${version2} is too old`, `Install git ${OLDEST.join(".")} or later.`);
});

// lib/git/config.ts
var configText = (gitDir) => readText(join(gitDir, "config")) ?? "";

// lib/git/provenance.ts
var RefusedByGit = class extends Refusal {
};
var requireAccepted = remembering((dir) => {
  const { code, stderr } = askGitNow({ path: dir }, ["rev-parse", "--git-dir"]);
  if (code === 0) return;
  if (!stderr.includes("safe.directory")) throw new RefusedByGit(`git refuses ${dir}: ${stderr.trim()}`);
  const allow = `git config --global --add safe.directory ${shellQuote(dir)}`;
  throw new RefusedByGit(
    `${dir} belongs to another user, so git refuses it`,
    `Run as its owner, or allow it: ${allow}`
  );
});
function requireOwner(top, gitDir) {
  const stats = [top, join(top, ".git"), gitDir].flatMap((path) => statOf(path) ?? []);
  if (!stats.every(isOwnedByUs)) requireAccepted(top);
}
function mayBeIn(index, gitDir, path) {
  const isSpelledOut = (index[7] === 2 || index[7] === 3) && !namesIn(gitDir).some((name) => /^sharedindex/.test(name));
  return !isSpelledOut || /[^ -~]/.test(path) || index.toString("latin1").toLowerCase().includes(path.toLowerCase());
}
function isTracked(path, mode = "") {
  const lists = ({ stdout }) => fields(stdout.toString()).some((record) => record.startsWith(mode));
  for (const top of upward(dirname(path))) {
    const gitDir = orElse(() => gitDirOf(top));
    const commonDir = gitDir && commonDirOf(gitDir);
    const isDamaged = () => statOf(join(top, ".git"))?.isFile() || exists(join(top, ".git", "objects"));
    if (!commonDir && orElse(isDamaged, false) && !isFenced(top)) return true;
    if (!gitDir || !commonDir) continue;
    const isPassed = (other) => isWithin(path, other.path) && !isWithin(top, other.path);
    if (linkedWorktrees({ path: top, commonDir }).some(isPassed)) return true;
    const inside = slashed(relative(top, path));
    if (inside.startsWith(".git/")) return false;
    const index = readBytes(join(gitDir, "index"));
    const ask = (...args) => askGitNow({ path: top }, args);
    if (!index) {
      if (isWithin(path, commonDir)) return false;
      const committed = ask("ls-tree", "-rz", "HEAD", "--", `:(literal)${inside}`);
      const isUnborn = () => ask("rev-parse", "-q", "--verify", "HEAD").code === 1 && !ask("symbolic-ref", "HEAD").code;
      if (committed.code === 0 ? !lists(committed) : isUnborn()) return false;
      return !ask("rev-parse", "--is-bare-repository").stdout.includes("true");
    }
    if (!mayBeIn(index, gitDir, inside)) return false;
    const staged = ask("ls-files", "-sz", "--", `:(literal,icase)${inside}`);
    return staged.code !== 0 || lists(staged);
  }
  return false;
}
var IN_TRASH = /(^|\/)treekeep\/(trash|remnants)\/[^/]+\/\d+\/tree\//;
function cameWithClone(gitDir) {
  const names = gitDir.split(sep);
  if (names.at(-1) === ".git" || names.at(-3) === ".git" && names.at(-2) === "worktrees") return false;
  const inside = names.slice(names.lastIndexOf(".git") + 1).join("/");
  return IN_TRASH.test(inside) || isTracked(join(gitDir, "HEAD"));
}
var MAX_LINKS = 40;
var LINK_MODE = "120000";
function committedLinkOut(root, path) {
  const links = [];
  let [reached, ahead] = [root, relative(root, path).split(sep)];
  for (let name = ahead.shift(); name !== void 0 && links.length < MAX_LINKS; name = ahead.shift()) {
    const next = join(reached, name);
    if (!orElse(() => statOf(next))?.isSymbolicLink()) reached = next;
    else {
      const target = readlinkSync(next);
      links.push(next);
      reached = parse(target).root || reached;
      ahead = [...target.slice(parse(target).root.length).split(sep === "/" ? sep : /[/\\]/), ...ahead];
    }
  }
  const isInside = (one) => isWithin(one, root) && !/(^|[/\\])\.git([/\\]|$)/i.test(relative(root, one));
  if (links.length === 0 || isInside(reached) && links.length < MAX_LINKS) return void 0;
  return links.find((link) => isInside(link) && isTracked(link, LINK_MODE));
}

// lib/git/discover.ts
var isLinked = (checkout) => checkout.gitDir !== checkout.repository.commonDir;
function repositoryOf(commonDir, known) {
  const owns = (dir) => dir !== void 0 && samePath(gitDirOf(dir) ?? "", commonDir);
  if (basename(commonDir) === ".git" && known === void 0) return { path: dirname(commonDir), commonDir };
  const configured = () => {
    const value = /^[ \t]*worktree[ \t]*=(.*)/m.exec(configText(commonDir))?.[1];
    return value && realPath(resolve(commonDir, value.trim().replace(/^"|"$/g, "")));
  };
  const path = [known, dirname(commonDir)].find(owns) ?? [configured()].find(owns);
  return path ? { path, commonDir } : { path: commonDir, commonDir, flags: [`--git-dir=${commonDir}`] };
}
function checkoutAt(dir) {
  const gitDir = gitDirOf(dir);
  const commonDir = gitDir && commonDirOf(gitDir);
  if (!gitDir || !commonDir || [gitDir, commonDir].some(cameWithClone)) return void 0;
  return { path: dir, gitDir, repository: commonDir === gitDir ? { path: dir, commonDir } : repositoryOf(commonDir) };
}
function checkoutAround(path) {
  for (const dir of upward(realPath(path))) {
    const checkout = orElse(() => checkoutAt(dir));
    if (checkout) return checkout;
  }
  return void 0;
}
function* searched(start) {
  const { GIT_CEILING_DIRECTORIES: ceilings = "", GIT_DISCOVERY_ACROSS_FILESYSTEM: across = "" } = process.env;
  const tops = ceilings.split(delimiter).filter(isAbsolute).map(realPath);
  let device;
  for (const dir of upward(start)) {
    if (dir !== start && tops.some((top) => samePath(top, dir))) return;
    const stat = statOf(dir);
    device ??= stat?.dev;
    if (stat && stat.dev !== device && !/^(1|true|yes|on)$/i.test(across)) return;
    yield dir;
  }
}
function discover(path) {
  for (const dir of searched(realPath(path))) {
    const checkout = orElse(() => checkoutAt(dir));
    if (checkout) {
      requireOwner(dir, checkout.gitDir);
      return { repository: checkout.repository, checkout };
    }
    if (isGitDir(dir) && !cameWithClone(dir)) {
      requireAccepted(dir);
      return { repository: repositoryOf(dir) };
    }
  }
  return void 0;
}

// lib/system/json.ts
var STRING = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"/y;
var LITERAL = /true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
function positionIn(file, text2, offset) {
  const before = text2.slice(0, offset).split(/\r\n?|\n/);
  return `${file}:${before.length}:${(before.at(-1)?.length ?? 0) + 1}`;
}
function parseJson(text2, file, relaxed = false) {
  const blank = relaxed ? /(?:\s+|\/\/.*|\/\*[\s\S]*?\*\/)*/y : /[ \t\r\n]*/y;
  let at = 0;
  function fail(expected, offset = at) {
    const found = offset < text2.length ? JSON.stringify(text2[offset]) : "the end of the file";
    throw new Refusal(`${positionIn(file, text2, offset)}: expected ${expected}, found ${found}`, "Correct the file.");
  }
  function match(pattern) {
    pattern.lastIndex = at;
    const token = pattern.exec(text2)?.[0];
    at += token?.length ?? 0;
    return token;
  }
  function take2(char) {
    match(blank);
    if (text2[at] !== char) return false;
    at++;
    return true;
  }
  function scalar(pattern, expected) {
    const start = at;
    const token = match(pattern) ?? fail(expected);
    const value = orElse(() => JSON.parse(token));
    if (value === void 0) fail("a string with valid escapes (write \\\\ for a backslash, \\t for a tab)", start);
    return value;
  }
  function member(depth) {
    match(blank);
    const start = at;
    const name = scalar(STRING, "a key in double quotes");
    if (!take2(":")) fail('":"');
    return { ...node(depth), key: { name, start } };
  }
  function list2(close, item) {
    const children = [];
    if (take2(close)) return children;
    for (; ; ) {
      children.push(item());
      if (take2(close)) return children;
      if (!take2(",")) fail(`"," or "${close}"`);
      if (relaxed && take2(close)) return children;
    }
  }
  function node(depth) {
    match(blank);
    const start = at;
    if (depth > LIMITS.jsonLevels) fail(`at most ${LIMITS.jsonLevels} levels`);
    if (take2("[")) {
      const children = list2("]", () => node(depth + 1));
      return { value: children.map((child2) => child2.value), start, end: at, children };
    }
    if (take2("{")) {
      const children = list2("}", () => member(depth + 1));
      const value2 = Object.fromEntries(children.map((child2) => [child2.key?.name, child2.value]));
      return { value: value2, start, end: at, children };
    }
    const value = text2[at] === '"' ? scalar(STRING, "a string that ends on its line") : scalar(LITERAL, "a value");
    return { value, start, end: at };
  }
  match(blank);
  if (at === text2.length) return void 0;
  const root = node(0);
  match(blank);
  if (at < text2.length) fail("the end of the file");
  return root;
}

// lib/state/launches.ts
var LAUNCHES = "launches";
var launchesDir = () => join(stateHome(), LAUNCHES);
function optionValue(name) {
  const at = process.argv.findIndex((word) => word.split("=")[0] === `--${name}`);
  return at < 0 ? void 0 : process.argv[at]?.slice(name.length + 3) || (process.argv[at + 1] ?? "");
}
function launchOf() {
  const [pid = "", slot] = [optionValue("launch"), optionValue("slot")];
  if (!SYSTEM.usesLauncher || !slot || !/^\d+$/.test(pid)) return void 0;
  const [folder, isBackground] = [process.env.PWD ?? "", process.argv.includes("--background")];
  return { pid: Number(pid), dir: join(launchesDir(), pid), slot, folder, isBackground };
}
var isLaunchedIn = ({ folder }, cwd) => isAbsolute(folder) && realPath(folder) === realPath(cwd);
var GRACE_MS = 10 * 60 * 1e3;
function forgetLaunches(all = false) {
  for (const name of namesIn(launchesDir())) {
    const dir = join(launchesDir(), name);
    if (all || ageOf(dir) > GRACE_MS && !isRunning({ pid: Number(name) })) eraseTree(stateHome(), dir);
  }
}
function makeLaunchDir({ dir }) {
  if (exists(dir)) return;
  makeDir(launchesDir());
  orElse(forgetLaunches);
  mkdirSync(dir, { mode: 448, recursive: true });
}
var queueOf = ({ dir }, hook) => join(dir, `${hook}.queue`);
function setMarker(launch, name, marker) {
  if (!launch || launch.isBackground) return;
  const { does, onlyHere, unless = [], words = [] } = marker;
  const watch = (path) => orElse(() => statOf(path)?.isDirectory() === false) ? `+${path}` : `-${path}`;
  const here = onlyHere ? [`@${launch.folder}`] : [];
  const lines2 = [...here, ...unless.map(watch), ...words.map((word) => `=${word}`), `!${does}`];
  if (lines2.some((line2) => line2.includes("\n"))) return;
  orElse(() => {
    makeLaunchDir(launch);
    if (does === "later") makeOneDir(queueOf(launch, name.replace(/\..*/, "")));
    writeAtomic(join(launch.dir, name), lines2.map((line2) => `${line2}
`).join(""));
  });
}
var hasMarker = (launch, name) => !!launch && exists(join(launch.dir, name));
function dropMarkers(launch, names) {
  if (launch) for (const file of ownFilesIn(stateHome(), launch.dir, names)) orElse(() => removeFile(launch.dir, file));
}
var WRITING_MS = 2e3;
var WAIT_MS = 45e3;
function queued(launch, hook) {
  const events = ownFilesIn(stateHome(), queueOf(launch, hook), /^\d+$/).map((file) => {
    const payload = orElse(() => JSON.parse(readText(file) ?? ""));
    return { file, at: statOf(file)?.mtimeMs ?? 0, payload: isObject(payload) ? [payload] : [] };
  });
  const isSettled = ({ at, payload }) => payload.length > 0 || Math.abs(Date.now() - at) > WRITING_MS;
  return events.filter(isSettled).sort((a, b) => a.at - b.at);
}
async function withQueue(launch, hook, action) {
  if (!launch || !exists(queueOf(launch, hook))) return action([]);
  let hasBegun = false;
  const run2 = async () => {
    const events = queued(launch, hook);
    hasBegun = true;
    try {
      return await action(events.flatMap(({ payload }) => payload));
    } finally {
      for (const { file } of events) removeFile(launch.dir, file);
    }
  };
  return withMutex(join(launch.dir, "mutexes"), hook, run2, WAIT_MS).catch((error) => {
    if (hasBegun) throw error;
    return action([]);
  });
}

// lib/system/shape.ts
var text = (value) => typeof value === "string" && value !== "" && !value.includes("\0");
function textThat(test) {
  return (value) => text(value) && test(value);
}
var GOES_UP = sep === "/" ? /(^|\/)\.\.(\/|$)/ : /(^|[/\\])\.\.([/\\]|$)/;
var is = {
  text,
  string: (value) => typeof value === "string",
  boolean: (value) => typeof value === "boolean",
  count: (value) => Number.isSafeInteger(value) && value >= 0,
  time: textThat((time) => /^\d{4}-\d\d-\d\dT/.test(time) && Date.parse(time) >= 0),
  oid: textThat((oid) => /^([0-9a-f]{40}|[0-9a-f]{64})$/.test(oid)),
  fullPath: textThat(isAbsolute),
  /** A relative path that stays inside the folder that it is given from. */
  below: textThat((path) => !isAbsolute(path) && !GOES_UP.test(path))
};
function optional(check2) {
  return (value) => value === void 0 || check2(value);
}
function each(check2) {
  return (value) => Array.isArray(value) && value.every(check2);
}
function among(...choices) {
  return (value) => choices.includes(value);
}
function shaped(checks) {
  return (value) => {
    if (!isObject(value)) return false;
    for (const name in checks) if (!checks[name]?.(value[name])) return false;
    return true;
  };
}

// lib/state/log.ts
var MAX_BYTES = 512 * 1024;
var isLogLine = shaped({ at: is.time, event: is.text, path: optional(is.string), message: is.string });
var logFile = () => join(stateHome(), "log.jsonl");
function log(event, path, message) {
  const file = logFile();
  const line2 = JSON.stringify({ version: 1, at: now(), event, path, message: message.slice(0, 2e3) });
  orElse(() => {
    if ((statOf(file)?.size ?? 0) > MAX_BYTES) renameSync(file, `${file}.1`);
    append(file, `${line2}
`, 384);
  });
}

// lib/system/stdio.ts
var INPUT_DEADLINE_MS = 5e3;
function writeTo(fd, data) {
  const bytes = typeof data === "string" ? Buffer.from(data) : data;
  for (let done = 0; done < bytes.length; ) {
    try {
      done += writeSync(fd, bytes, done);
    } catch (error) {
      if (errorCode(error) === "EAGAIN") sleepNow(1);
      else if (["EPIPE", "ECONNRESET", "EOF", "EIO"].includes(errorCode(error) ?? "")) return;
      else throw error;
    }
  }
}
var print = (line2) => writeTo(1, `${line2}
`);
var printError = (line2) => writeTo(2, `${line2}
`);
function readChunk() {
  const buffer = Buffer.allocUnsafe(65536);
  try {
    return buffer.subarray(0, readSync(0, buffer));
  } catch (error) {
    if (errorCode(error) === "EAGAIN") return void 0;
    if (errorCode(error) === "EOF") return Buffer.alloc(0);
    throw error;
  }
}
function readJsonInput({ hasDeadline = true } = {}) {
  if (hasDeadline && !fstatSync(0).isFile()) process.stdin.pause();
  const deadline = Date.now() + INPUT_DEADLINE_MS;
  const chunks = [];
  const parse2 = () => orElse(() => JSON.parse(Buffer.concat(chunks).toString().trim()));
  let total = 0;
  for (let chunk = readChunk(); chunk?.length !== 0; chunk = readChunk()) {
    if (chunk) {
      chunks.push(Buffer.from(chunk));
      total += chunk.length;
      if (total > LIMITS.payloadBytes) throw tooLarge("standard input", LIMITS.payloadBytes);
      const value2 = chunk.toString("latin1").trimEnd().endsWith("}") && parse2();
      if (value2) return value2;
    } else if (Date.now() < deadline) sleepNow(1);
    else throw new Refusal("no whole JSON value came on standard input within 5 s");
  }
  const value = parse2();
  if (value !== void 0) return value;
  const cause = `standard input is ${total > 0 ? "not valid JSON" : "empty"}`;
  throw new Refusal(cause, "This program is a hook: it expects an agent's JSON payload.");
}

// lib/system/spellings.ts
var DRIVE = /^(?:\/(?:mnt\/|(?:proc\/)?cygdrive\/)?([a-z])|(?:[/\\]{2}[?.][/\\])?([a-z]):)(?:[/\\]|$)/i;
var SHARE = /^[/\\]{2}(?:[?.][/\\]UNC[/\\])?(?=[^/\\])/i;
function nativePath(path, platform = process.platform) {
  if (platform !== "win32") return path;
  const [root, shells, own] = DRIVE.exec(path) ?? SHARE.exec(path) ?? [];
  if (!root) return path;
  const drive = shells ?? own;
  return (drive ? `${drive.toUpperCase()}:\\` : "\\\\") + path.slice(root.length).replaceAll("/", "\\");
}
function shellPath(path, platform = process.platform, temp = tmpdir) {
  const isTemp = platform === "win32" && /^\/tmp([/\\]|$)/.test(path);
  return nativePath(isTemp ? temp() + path.slice("/tmp".length) : path, platform);
}

// lib/guard/model.ts
var UNKNOWN = "\0";
var SOME_FILE = `./${UNKNOWN}`;

// lib/guard/paths.ts
var MAX_PATH2 = 4096;
var DEVICE = sep === "/" ? /^\/(dev\/(?!shm\/)|proc\/)/ : /^\/(dev|proc|\/\.)\//;
function onDriveOf(cwd, path) {
  const lacksDrive = sep !== "/" && parse(path).root.length === 1 && !isDevice(path);
  return lacksDrive ? parse(shellPath(cwd)).root.replace(/[/\\]$/, "") + path : path;
}
function from(cwd, given) {
  const path = shellPath(given);
  const full = isAbsolute(path) || path.startsWith(UNKNOWN) ? onDriveOf(cwd, path) : `${cwd}${sep}${path}`;
  return full.length > MAX_PATH2 || full.includes("\n") ? UNKNOWN : shellPath(full);
}
var isDevice = (path) => DEVICE.test(slashed(path));

// lib/agents/protocol.ts
var textOf = (value) => typeof value === "string" && value ? value : void 0;
var fieldOf = (value, key) => isObject(value) ? value[key] : void 0;
function required(payload, key) {
  const value = textOf(payload[key]);
  if (!value || value.includes("\0")) throw new Refusal(`the hook's input has no usable "${key}"`);
  return value;
}
function requiredPath(payload, key) {
  const path = nativePath(required(payload, key));
  if (!isAbsolute(path)) throw new Refusal(`"${key}" in the hook's input is not an absolute path`);
  return path;
}
var messageOf = (lines2) => lines2.map((line2) => `treekeep: ${printable(line2)}`).join("\n") || void 0;
var PIN_EVENTS = [
  { event: "SessionStart", slot: "move" },
  { event: "UserPromptSubmit", slot: "prompt" },
  { event: "Stop", slot: "stop" }
];
var CHECKPOINT_EVENTS = [
  { event: "SessionStart", slot: "start" },
  { event: "UserPromptSubmit", slot: "mark" },
  { event: "Stop", slot: "mark" }
];
function eventKindOf({ hook_event_name: event, source, reason }) {
  if (event === "UserPromptSubmit") return "prompt";
  if (event === "SessionEnd") return reason === "clear" ? void 0 : "end";
  if (event !== "SessionStart" && event !== void 0) return "stop";
  if (source === "resume" || source === "clear") return source;
  return source === "compact" ? "stop" : "start";
}
var COMMON_PROTOCOL = {
  table: {},
  translate: (payload) => payload,
  readEvent: (payload) => ({ kind: eventKindOf(payload), cwd: requiredPath(payload, "cwd") }),
  readToolCall: () => [],
  answer(systemMessage, hookSpecificOutput) {
    if (systemMessage || hookSpecificOutput) print(JSON.stringify({ systemMessage, hookSpecificOutput }));
  },
  deny(permissionDecisionReason) {
    const hookSpecificOutput = { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason };
    print(JSON.stringify({ hookSpecificOutput }));
  },
  samples: {
    start: { hook_event_name: "SessionStart", source: "startup" },
    shellCall: (command2) => ({ hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command: command2 } }),
    isDenial: (output) => output.includes('"deny"')
  }
};

// lib/agents/claude/protocol.ts
var EDIT_TOOLS = ["Write", "Edit", "MultiEdit", "NotebookEdit"];
var [EDITS, SHELLS, MCP_TOOLS] = [EDIT_TOOLS.join("|"), "Bash|PowerShell", "mcp__.*"];
var table = {
  "pin-worktree": {
    on: [
      ...PIN_EVENTS,
      { event: "PostToolUse", matcher: "EnterWorktree|ExitWorktree", slot: "move" },
      // Without a timeout of its own this event gets under two seconds.
      { event: "SessionEnd", timeout: 10, slot: "move" }
    ]
  },
  // It hears of every tool, since any question to the user means that the session is waiting.
  "approve-enter": { on: [{ event: "PermissionRequest", slot: "ask" }] },
  create: { on: [{ event: "WorktreeCreate" }] },
  remove: {
    on: [
      { event: "WorktreeRemove" },
      { event: "SubagentStop", slot: "subagent" },
      { event: "Stop", slot: "stop" },
      { event: "PreToolUse", matcher: "SendMessage", slot: "message" }
    ],
    args: "--defer"
  },
  prune: { on: [{ event: "SessionStart" }], args: "--daily" },
  checkpoint: {
    on: [
      ...CHECKPOINT_EVENTS,
      { event: "PreToolUse", matcher: EDITS, slot: "edit" },
      { event: "PreToolUse", matcher: SHELLS, slot: "command" },
      { event: "PostToolUse", matcher: `${EDITS}|${SHELLS}|EnterWorktree`, slot: "mark" },
      { event: "PostToolUseFailure", matcher: SHELLS, slot: "mark" },
      // Claude Code reads a matcher either as a list of names or as a pattern, so these stand apart.
      { event: "PreToolUse", matcher: MCP_TOOLS, slot: "edit" },
      { event: "PostToolUse", matcher: MCP_TOOLS, slot: "mark" }
    ]
  },
  guard: {
    on: [
      { event: "PreToolUse", matcher: `${EDITS}|${SHELLS}|EnterWorktree`, slot: "tool" },
      { event: "PreToolUse", matcher: "Read|Grep|Glob", slot: "read" }
    ]
  }
};
function readEvent(payload) {
  const { hook_event_name: event, tool_name: tool, agent_id: subagent } = payload;
  const entered = tool === "EnterWorktree" && textOf(fieldOf(payload.tool_response, "worktreePath"));
  const hasMoved = event === "PostToolUse" && !subagent && (tool === "EnterWorktree" || tool === "ExitWorktree");
  return { kind: hasMoved ? "move" : eventKindOf(payload), cwd: entered || requiredPath(payload, "cwd") };
}
function readToolCall(tool, input, cwd) {
  const on = (kind, path) => typeof path === "string" ? [{ kind, path: from(cwd, expandHome(path)) }] : [];
  if (EDIT_TOOLS.includes(tool)) return on("write", input.file_path ?? input.notebook_path);
  if (tool === "Read" || tool === "Grep") return on("read", input.file_path ?? input.path ?? cwd);
  if (tool === "Glob") return on("read", from(String(input.path ?? cwd), String(input.pattern ?? "")));
  if (tool === "Bash" && typeof input.command === "string") return [{ kind: "shell", command: input.command, cwd }];
  return tool === "PowerShell" ? [{ kind: "powershell" }] : [];
}
var protocol = {
  ...COMMON_PROTOCOL,
  table,
  readEvent,
  readToolCall,
  readEntering: (tool, { path, name }) => tool === "EnterWorktree" ? { path: textOf(path), name: textOf(name) } : void 0,
  pidVariable: "CLAUDE_PID",
  launchFolder: () => process.env.CLAUDE_PROJECT_DIR,
  isUnattended: () => process.env.CLAUDE_CODE_SESSION_ATTENDED === "0"
};

// lib/guard/commands/apply-patch.ts
var HEADER = /^\*\*\* (Add File|Update File|Delete File|Move to): (.+)$/;
function patchWrites(patch) {
  let updating = false;
  return patch.split("\n").flatMap((line2) => {
    const [, verb, path] = HEADER.exec(updating ? line2.trimEnd() : line2.trim()) ?? [];
    if (!path) return [];
    updating = verb === "Update File" || verb === "Move to";
    return [{ kind: "write", path: path.trim(), entry: verb === "Delete File" }];
  });
}

// lib/agents/codex/protocol.ts
function readToolCall2(tool, { command: command2 }, cwd) {
  if (typeof command2 !== "string") return [];
  if (tool === "apply_patch") return patchWrites(command2).map((write) => ({ ...write, path: from(cwd, write.path) }));
  return tool === "Bash" ? [{ kind: "shell", command: command2, cwd }] : [];
}
var protocol2 = {
  ...COMMON_PROTOCOL,
  readToolCall: readToolCall2,
  sharesProcess: true,
  // Codex sets no variable for the session's root, but starts its hooks there.
  launchFolder: (startFolder) => startFolder,
  // Codex's trust in a hook ends when its command changes, so each change here makes users accept the hooks again.
  table: {
    // The end of a session gets one second unless it asks, and three at most.
    "pin-worktree": { on: [...PIN_EVENTS, { event: "SessionEnd", timeout: 3, slot: "move" }], args: "--agent codex" },
    checkpoint: {
      on: [...CHECKPOINT_EVENTS, { event: "PreToolUse", slot: "command" }, { event: "PostToolUse", slot: "mark" }],
      args: "--agent codex"
    },
    guard: { on: [{ event: "PreToolUse", slot: "tool" }], args: "--agent codex" }
  }
};

// lib/state/records.ts
var FORMAT_VERSION = 3;
var Unreadable = class extends Refusal {
};
var Damaged = class extends Unreadable {
};
function readRecord(file, isWhole, read = readText) {
  let text2;
  try {
    text2 = read(file);
  } catch (error) {
    throw new Unreadable(causeOf(error), hintOf(error));
  }
  if (text2 === void 0) return void 0;
  const record = orElse(() => JSON.parse(text2));
  const version2 = isObject(record) ? record.version : void 0;
  if (typeof version2 === "number" && version2 > FORMAT_VERSION)
    throw new Unreadable(`${file} is from a newer treekeep`, "Upgrade treekeep.");
  if (!among(1, 2, FORMAT_VERSION)(version2) || !isWhole(record))
    throw new Damaged(`${file} is damaged`, "Repair or delete that file.");
  return record;
}
var readIfWhole = (file, isWhole) => orElse(() => readRecord(file, isWhole));
function updateRecord(file, record, options = {}) {
  try {
    readRecord(file, isObject);
  } catch (error) {
    if (!(options.overDamaged && error instanceof Damaged)) throw error;
  }
  writeAtomic(file, `${JSON.stringify(Object.assign({ version: 0 }, record, { version: FORMAT_VERSION }))}
`, options);
}
function writeRecord(file, record, options) {
  makeDir(dirname(file), options);
  updateRecord(file, record, options);
}
var isStamp = shaped({ at: is.time });

// lib/state/sessions.ts
var isSession = shaped({
  /** The workspace that the session is isolated in. One that it only stepped into with `cd` is not. */
  workspace: (path) => path === null || is.fullPath(path),
  /** The workspaces that it holds. The end of a session is reported from elsewhere, so they are listed here. */
  held: each(is.fullPath),
  /** Resumed, and not yet seen to return to `workspace`. */
  resumed: optional(is.boolean)
});
var sessionsDir = () => join(stateHome(), "sessions");
var sessionFile = (...ids) => join(sessionsDir(), `${ids.map((id) => id.replace(/[^\w-]/g, "_").slice(0, 100)).join(".")}.json`);
var readSession = (id) => readRecord(sessionFile(id), isSession);
var writeSession = (id, record) => writeRecord(sessionFile(id), record, { overDamaged: true });
var forgetSession = (id) => removeFile(stateHome(), sessionFile(id));

// lib/git/objects.ts
var LASTING = ["--branches", "--tags", "--remotes"];
async function commitsBeyond(location, tips, others) {
  if (tips.length === 0) return /* @__PURE__ */ new Map();
  const flags = others.filter((other) => other.startsWith("--"));
  const ends = others.filter((other) => !flags.includes(other)).map((oid) => `^${oid}`);
  const args = ["rev-list", "--ignore-missing", "--parents", "--stdin", "--not", ...flags];
  const rows = lines(await gitOnEach(location, args, [...tips, ...ends])).map((line2) => line2.split(" "));
  return new Map(rows.map(([oid = "", ...parents]) => [oid, parents]));
}

// lib/git/index-file.ts
var pathOf = (record) => record.slice(record.indexOf("	") + 1);
async function hasIndexedFile(location) {
  const config = { "core.trustctime": "true", "core.checkStat": "default" };
  const touched = new Set(fields(await git(location, ["diff-files", "-z", "--name-only"], { config })));
  const listing = fields(await git(location, ["ls-files", "-v", "-s", "-z"]));
  return listing.some((line2) => line2.startsWith("H 100") && !touched.has(pathOf(line2)));
}

// lib/state/known.ts
var isKnown = shaped({ root: is.fullPath, commonDir: optional(is.fullPath), missingSince: optional(is.time) });
var fileIn = (dir, subject) => join(stateHome(), dir, `${keyOf(subject)}.json`);
var knownFile = ({ root, commonDir }) => fileIn("known", commonDir ?? root);
function readKnown(file, onFailure) {
  try {
    return readRecord(file, isKnown);
  } catch (error) {
    onFailure?.(file, error);
    return void 0;
  }
}
var knownRoot = (commonDir) => readKnown(fileIn("known", commonDir))?.root;
function remember(known) {
  const old = readKnown(knownFile(known));
  if (old?.root !== known.root || old.missingSince) writeRecord(knownFile(known), known, { overDamaged: true });
}
function allKnown(onFailure) {
  const dir = join(stateHome(), "known");
  return namesIn(dir).flatMap((name) => name.endsWith(".json") && readKnown(join(dir, name), onFailure) || []);
}
var isPrompted = shaped({ commonDir: is.fullPath });
var wasPrompted = (commonDir) => readIfWhole(fileIn("prompted", commonDir), isPrompted)?.commonDir === commonDir;
function notePrompt(commonDir) {
  if (!wasPrompted(commonDir)) writeRecord(fileIn("prompted", commonDir), { commonDir }, { overDamaged: true });
}

// lib/workspace/core/model.ts
var isWorkspaceRecord = shaped({
  name: is.text,
  createdAt: is.time,
  /** Set if the top is a plain folder, whose record is not stored with a repository. */
  folder: optional(shaped({ path: is.fullPath, root: is.fullPath })),
  /** The members below the top. */
  inner: each(shaped({ path: is.below, commonDir: is.fullPath }))
});
var isMemberRecord = shaped({
  branch: is.text,
  ownsBranch: is.boolean,
  /** The commit that the branch started from, and the branch that it is to be merged into. */
  start: optional(is.oid),
  target: optional(is.text),
  /** It holds a pull request, whose code is not trusted. */
  request: optional(is.boolean),
  /** `start` was fetched into no ref. It is a remote's commit, and so no work of this member. */
  borrowed: optional(is.boolean),
  /** For an inner member, the way up to the top of its workspace. */
  top: optional(is.text),
  /** `config.worktree` as created. */
  config: optional(is.string)
});
var storeOf = (commonDir) => join(commonDir, "treekeep");
var homeOfStore = ({ repository }) => repository?.commonDir ?? stateHome();
var ownDir = (gitDir) => join(gitDir, "treekeep");
var memberFile = (gitDir) => join(ownDir(gitDir), "member.json");
var workspaceFile = (stateDir) => join(stateDir, "workspace.json");
var folderStates = () => join(stateHome(), "workspaces");
var folderStateDir = (path) => join(folderStates(), keyOf(path));
var flat = (name) => name.replaceAll("/", "+");
var claudeBaseFile = (gitDir) => join(gitDir, "CLAUDE_BASE");
var isFolder = (workspace) => workspace.record?.folder !== void 0;
var isClientMade = ({ members: [top] }) => !!top && existsSync(claudeBaseFile(top.gitDir));
var isManaged = (workspace) => !!workspace.record || isClientMade(workspace);
function projectOf(found) {
  const { commonDir } = found;
  const repository = found.path === commonDir ? repositoryOf(commonDir, knownRoot(commonDir)) : found;
  return { root: repository.path, store: storeOf(commonDir), repository };
}
function folderProject(root) {
  return { root, store: join(stateHome(), "folders", keyOf(root)) };
}

// lib/workspace/core/sightings.ts
var isSighting = shaped({
  host: is.text,
  /** The inode and birth time of the folder around it. The number of a device may change with each boot. */
  parent: is.text
});
var sightingFile = (stateDir) => join(stateDir, "seen.json");
var sightingIn = ({ ino, birthtimeMs }) => ({ host: thisHost(), parent: `${ino}:${birthtimeMs}` });
function wasSeenIn(parent, stateDir) {
  const then = readIfWhole(sightingFile(stateDir), isSighting);
  return isThisHost(then?.host) && sightingIn(parent).parent === then?.parent;
}
var isOnDiskOf = (root, parent) => parent.dev === statOf(root)?.dev;
function whyMaybeAway(path, root, stateDir) {
  const parent = statOf(dirname(path));
  if (!parent) return "missing along with the folder around it: its disk may be away";
  if (exists(sightingFile(stateDir))) {
    const elsewhere = "missing here: it was last seen by another machine or container, or its disk may be away";
    return wasSeenIn(parent, stateDir) ? void 0 : elsewhere;
  }
  const isInSight = isOnDiskOf(root, parent) && (isWithin(path, root) || namesIn(dirname(path)).length > 0);
  return isInSight ? void 0 : "missing, and its disk may be away";
}

// lib/workspace/core/identity.ts
function not(is2, cause, hint) {
  return { is: is2, why: new Refusal(cause, hint) };
}
var EMPTY = not("away", "its folder is empty: its disk may be away");
function absent(path, root, stateDir) {
  const doubt = whyMaybeAway(path, root, stateDir);
  return doubt ? not("away", doubt) : { is: "missing" };
}
function originalOf({ path, gitDir }) {
  const named = orElse(() => gitDirOf(path));
  const isTwin = named && !samePath(named, gitDir) && basename(named) === basename(gitDir);
  return isTwin && isRegistered({ path, gitDir: named }) ? named : void 0;
}
function rivalFor({ path, gitDir, repository }) {
  if (isWithin(path, repository.path)) return void 0;
  const others = [checkoutAround(dirname(path))?.repository, ...allKnown()].flatMap((one) => one?.commonDir ?? []);
  const registers = (commonDir) => isRegistered({ path, gitDir: join(commonDir, "worktrees", basename(gitDir)) });
  return others.find((commonDir) => !samePath(realPath(commonDir), repository.commonDir) && registers(commonDir));
}
function remedyFor({ path, repository }, moved) {
  if (linkedWorktrees(repository).some(originalOf))
    return `Its files are in ${moved ?? path}. A repair by git in this copy would take the original's worktrees from it.`;
  const repair = ["git", "-C", repository.path, "worktree", "repair", ...moved ? [moved] : []].map(shellQuote);
  return `If the files in ${moved ?? path} are this worktree's, run \`${repair.join(" ")}\`. If not, move them away.`;
}
var damaged = (file, content) => not("broken", `${file} is damaged`, `It should hold ${content}.`);
function examineAdminDir({ path, gitDir, repository }) {
  const commonDir = commonDirOf(gitDir);
  if (!commonDir && !hasValidHead(gitDir)) return damaged(join(gitDir, "HEAD"), '"ref: refs/heads/BRANCH"');
  if (!samePath(commonDir ?? "", repository.commonDir)) return damaged(join(gitDir, "commondir"), '"../.."');
  requireOwner(path, gitDir);
  return { is: "present" };
}
function examine(checkout) {
  const { path, gitDir, repository } = checkout;
  if (path === gitDir) {
    readLine(join(gitDir, "gitdir"));
    return damaged(join(gitDir, "gitdir"), "the path of the worktree's .git");
  }
  if (isMangled(path)) return not("broken", "at a path that is not UTF-8", "Rename it with `git worktree move`.");
  const stat = statOf(path);
  if (!stat?.isDirectory()) {
    const moved = movedTo(checkout);
    if (moved) return not("broken", `now at ${moved}`, remedyFor(checkout, moved));
    if (!stat) return absent(path, repository.path, ownDir(gitDir));
    if (!existsSync(path)) return not("away", "replaced by a link that leads nowhere: its disk may be away");
    return not("foreign", `${path} has been replaced by a file or link`, "Move that away.");
  }
  const named = gitDirOf(path);
  if (named && samePath(named, gitDir)) return examineAdminDir(checkout);
  if (named && originalOf(checkout)) {
    const cause = `${path} belongs to ${dirname(dirname(named))}, of which this repository is a copy`;
    return not("foreign", cause, `To forget it in this copy, delete ${gitDir}.`);
  }
  if (named && exists(named)) return not("foreign", `${path} is now a checkout of ${named}`, "Move it away.");
  if (namesIn(path).length === 0) return EMPTY;
  const rival = rivalFor(checkout);
  if (rival) {
    const hint = "One repository is a copy of the other: run `git worktree repair` in the original only.";
    return not("foreign", `${path} has no valid .git, and ${rival} registers it too`, hint);
  }
  const dotGit = join(path, ".git");
  return not("broken", `${dotGit} is ${exists(dotGit) ? "damaged" : "gone"}`, remedyFor(checkout));
}
function identityOf(checkout) {
  try {
    return examine(checkout);
  } catch (error) {
    return not(
      error instanceof RefusedByGit ? "foreign" : "broken",
      causeOf(error),
      hintOf(error) ?? remedyFor(checkout)
    );
  }
}
var BIRTH_SLACK_MS = 100;
function isAsMade({ path, stateDir }, { birthtimeMs }) {
  return !exists(join(path, ".git")) && birthtimeMs <= (statOf(workspaceFile(stateDir))?.mtimeMs ?? 0) + BIRTH_SLACK_MS;
}
function identityOfTop(workspace) {
  const { path, project, stateDir, members } = workspace;
  if (members[0] && !isFolder(workspace)) return identityOf(members[0]);
  try {
    const stat = statOf(path);
    if (!stat) return absent(path, project.root, stateDir);
    if (stat.isDirectory() && namesIn(path).length === 0) return EMPTY;
    const isShown = members.some((member) => identityOf(member).is === "present") || isAsMade(workspace, stat);
    if (stat.isDirectory() && isShown) return { is: "present" };
    if (!stat.isDirectory() || exists(join(path, ".git")))
      return not("foreign", `${path} has been replaced`, "Move what is there away.");
    const hint = `If it is this workspace, run \`touch ${shellQuote(workspaceFile(stateDir))}\`. If not, move it away.`;
    return not("foreign", `${path} is newer than its record, so it may have been replaced`, hint);
  } catch (error) {
    return not("broken", causeOf(error), hintOf(error));
  }
}
var isGone = ({ is: is2 }) => is2 === "missing" || is2 === "away";
var faultIn = (identity) => identity.is === "broken" || identity.is === "foreign" ? identity.why : void 0;
async function repairLink(checkout) {
  const { path, gitDir, repository } = checkout;
  const dotGit = join(path, ".git");
  if (identityOf(checkout).is !== "broken" || path === gitDir) return false;
  if (orElse(() => exists(dotGit) || !statOf(path)?.isDirectory(), true)) return false;
  const isShown = async () => {
    await requireSafeDirectory(repository);
    return hasIndexedFile(explicitLocation(gitDir, path));
  };
  if (!await isShown().catch(() => false)) return false;
  writeAtomic(dotGit, dotGitContent(path, gitDir, usesRelativePaths(gitDir)));
  log("repair", path, "wrote its lost .git file again");
  return true;
}

// lib/workspace/core/locate.ts
function registeredAt(commonDir, path) {
  const checkout = orElse(() => checkoutAt(path));
  if (checkout?.repository.commonDir === commonDir && isLinked(checkout) && isRegistered(checkout)) return checkout;
  return linkedWorktrees(repositoryOf(commonDir)).find((worktree) => samePath(worktree.path, path));
}
var withRecord = (checkout) => ({
  ...checkout,
  record: readRecord(memberFile(checkout.gitDir), isMemberRecord)
});
function innerMembers(path, record) {
  const found = record?.inner.flatMap((inner) => registeredAt(inner.commonDir, join(path, inner.path)) ?? []);
  return found?.map(withRecord) ?? [];
}
function checked(workspace) {
  const top = isFolder(workspace) ? [identityOfTop(workspace)] : [];
  const fault = [...top, ...workspace.members.map(identityOf)].map(faultIn).find(Boolean);
  return fault ? { ...workspace, problem: describe(fault) } : workspace;
}
function folderWorkspace(stateDir) {
  const record = readRecord(workspaceFile(stateDir), isWorkspaceRecord);
  if (!record?.folder) return void 0;
  const { path, root } = record.folder;
  const members = innerMembers(path, record);
  return checked({ name: record.name, path, project: folderProject(root), stateDir, record, members });
}
function standalone(member) {
  const { path, gitDir, repository } = member;
  return { name: basename(path), path, project: projectOf(repository), stateDir: ownDir(gitDir), members: [member] };
}
function ownerOf(member, top) {
  const above = () => checkoutAround(resolve(member.repository.path, ".."))?.repository.commonDir;
  const parent = () => {
    const commonDir = checkoutAt(top)?.repository.commonDir ?? above();
    const checkout = commonDir && registeredAt(commonDir, top);
    return checkout ? workspaceOf(checkout) : void 0;
  };
  const owner = folderWorkspace(folderStateDir(top)) ?? parent();
  return owner?.members.some(({ gitDir }) => gitDir === member.gitDir) ? owner : void 0;
}
function workspaceOf(checkout) {
  try {
    const member = withRecord(checkout);
    const alone = standalone(member);
    if (member.record?.top) return ownerOf(member, resolve(member.path, member.record.top)) ?? checked(alone);
    const record = readRecord(workspaceFile(alone.stateDir), isWorkspaceRecord);
    if (!record) return checked(alone);
    const inner = record.inner.length === 0 || identityOf(member).is === "foreign" ? [] : innerMembers(member.path, record);
    return checked({ ...alone, name: record.name, record, members: [member, ...inner] });
  } catch (error) {
    const alone = standalone(checkout);
    const record = readIfWhole(workspaceFile(alone.stateDir), isWorkspaceRecord);
    return { ...alone, name: record?.name ?? alone.name, problem: describe(error) };
  }
}
function workspaceAt(path) {
  const real = realPath(path);
  const found = discover(real);
  const top = found?.checkout;
  const below = (dir) => !top || !isWithin(top.path, dir);
  if (exists(folderStates())) {
    for (const dir of upward(real)) {
      const folder = below(dir) ? folderWorkspace(folderStateDir(dir)) : void 0;
      if (folder) return folder;
    }
  }
  const around = found && below(real) ? linkedWorktrees(found.repository) : [];
  const passed = around.filter((worktree) => isWithin(real, worktree.path) && below(worktree.path));
  const innermost = passed.sort((a, b) => b.path.length - a.path.length)[0];
  const checkout = innermost ?? (top && isLinked(top) && isRegistered(top) ? top : void 0);
  return checkout && workspaceOf(checkout);
}
var isMissing = (workspace) => !existsSync(join(workspace.path, ".git")) && isGone(identityOfTop(workspace));
async function repaired(workspace) {
  let hasChanged = false;
  for (const member of workspace.problem ? workspace.members : [])
    hasChanged = await repairLink(member) || hasChanged;
  return hasChanged && workspace.members[0] && workspaceOf(workspace.members[0]) || workspace;
}

// lib/agents/tools.ts
var toolReader = ({ shell, edits, inputs }) => (tool, input, cwd) => {
  const [path, patch, folder] = [inputs.path, inputs.patch, inputs.folder].map((name) => name && textOf(input[name]));
  const command2 = tool === shell && textOf(input.command);
  if (command2) return [{ kind: "shell", command: command2, cwd: folder ? from(cwd, folder) : cwd }];
  if (!edits.includes(tool)) return [];
  if (patch) return patchWrites(patch).map((write) => ({ ...write, path: from(cwd, write.path) }));
  return path ? [{ kind: "write", path: from(cwd, expandHome(path)) }] : [];
};

// lib/agents/dialect.ts
function readEvent2(payload) {
  const { kind, cwd } = COMMON_PROTOCOL.readEvent(payload);
  const before = kind === "prompt" && orElse(() => readSession(String(payload.session_id)));
  return { kind: before && before.workspace !== (workspaceAt(cwd)?.path ?? null) ? "move" : kind, cwd };
}
function protocolOf({ args, events, tools, mcpTools, lacksPid }) {
  const { shell } = tools;
  const edits = tools.edits.join("|");
  const on = (...triggers) => triggers.flatMap(
    ({ event, matcher, slot }) => events[event] === null ? [] : { event: events[event] ?? event, matcher, slot: lacksPid ? void 0 : slot }
  );
  const toolEvents = [
    { event: "PreToolUse", matcher: `${edits}|${mcpTools}`, slot: "edit" },
    { event: "PreToolUse", matcher: shell, slot: "command" },
    { event: "PostToolUse", matcher: `${edits}|${shell}|${mcpTools}`, slot: "mark" },
    { event: "PostToolUseFailure", matcher: shell, slot: "mark" }
  ];
  return {
    ...COMMON_PROTOCOL,
    table: {
      "pin-worktree": { on: on(...PIN_EVENTS, { event: "SessionEnd", slot: "move" }), args },
      prune: { on: on({ event: "SessionStart" }), args: "--daily" },
      checkpoint: { on: on(...CHECKPOINT_EVENTS, ...toolEvents), args },
      guard: { on: on({ event: "PreToolUse", matcher: `${edits}|${shell}`, slot: "tool" }), args }
    },
    translate(payload) {
      const common = Object.keys(events).find((name) => events[name] === payload.hook_event_name);
      return common ? { ...payload, hook_event_name: common } : payload;
    },
    readEvent: readEvent2,
    readToolCall: toolReader(tools),
    // These agents set it too.
    launchFolder: () => process.env.CLAUDE_PROJECT_DIR,
    samples: {
      ...COMMON_PROTOCOL.samples,
      shellCall: (command2) => ({ ...COMMON_PROTOCOL.samples.shellCall(command2), tool_name: shell })
    }
  };
}

// lib/system/suggest.ts
function distance(a, b, limit) {
  if (!a || !b) return a.length + b.length;
  if (a[0] === b[0]) return distance(a.slice(1), b.slice(1), limit);
  if (limit === 0) return Infinity;
  const after = (inA, inB) => distance(a.slice(inA), b.slice(inB), limit - 1);
  const isSwap = a[0] === b[1] && a[1] === b[0];
  return 1 + Math.min(after(1, 0), after(0, 1), after(1, 1), isSwap ? after(2, 2) : Infinity);
}
function closest(word, candidates) {
  const typed = word.toLowerCase();
  const limit = Math.min(3, Math.max(1, Math.floor(typed.length / 3)));
  let best;
  let least = limit + 1;
  for (const candidate of candidates) {
    const known = candidate.toLowerCase();
    let cost = distance(typed, known, limit);
    if (typed.length > 2 && known.startsWith(typed)) cost = Math.min(cost, limit + 0.5);
    if (cost < least && cost < known.length) [best, least] = [candidate, cost];
  }
  return best;
}

// lib/state/settings-kinds.ts
var onOff = {
  expected: "true or false",
  schema: { type: "boolean" },
  accepts: (value) => typeof value === "boolean"
};
function numbers(expected, type, minimum, maximum) {
  const isOfType = type === "integer" ? Number.isInteger : Number.isFinite;
  const isInRange = (value) => isOfType(value) && value >= minimum && value <= (maximum ?? value);
  return {
    expected,
    schema: { type, minimum, maximum },
    accepts: (value) => typeof value === "number" && isInRange(value)
  };
}
var MAX_COUNT = 2 ** 31 - 1;
var days = numbers("a number of days, 0 or more", "number", 0);
var minutes = numbers("a number of minutes, 0 or more", "number", 0);
var count = numbers(`a whole number from 1 to ${MAX_COUNT}`, "integer", 1, MAX_COUNT);
function oneOf(...choices) {
  return {
    expected: `one of ${choices.map((choice) => `"${choice}"`).join(", ")}`,
    schema: { enum: choices },
    accepts: (value) => choices.includes(value)
  };
}
function matching(expected, pattern) {
  return {
    expected,
    schema: { type: "string", pattern },
    accepts: (value) => typeof value === "string" && new RegExp(pattern).test(value)
  };
}
function listOf(item) {
  return {
    expected: "a list in square brackets",
    schema: { type: "array", items: item.schema },
    accepts: (value) => Array.isArray(value) && value.every(item.accepts),
    item
  };
}
var CONTROL = "\\x00-\\x1f\\x7f";
var line = matching("a string of one line, not empty (write \\\\ for a backslash)", `^[^${CONTROL}]+$`);
var size = matching(
  'a size in a string, such as "10GB" or "500MB", or "0" or "none"',
  "^ *(0|[Nn][Oo][Nn][Ee]|\\d+(\\.\\d+)? *([KkMmGgTt][Ii]?[Bb]?|[Bb])) *$"
);
function bytesIn(text2) {
  const [, count2, unit = "", binary] = /^ *([\d.]+) *([kmgt]?)(i?)/.exec(text2.toLowerCase()) ?? [];
  return count2 ? Number(count2) * (binary ? 1024 : 1e3) ** ["", "k", "m", "g", "t"].indexOf(unit) : Infinity;
}
var command = matching("a shell command in a string", "^[^\\x00]+$");
var ref = matching('"fresh", "head" or a git ref', `^[^- ${CONTROL}][^${CONTROL}]*$`);
var prefix = matching(
  "the start of a valid branch name",
  `^(?![-./])(?!.*(\\.\\.|//|/\\.|\\.lock/|@\\{))[^ ~^:?*\\[\\\\${CONTROL}]*$`
);
var template = matching(
  "a path with {name} or {branch}, and besides those only {root}, {parent} or {repo}",
  `^(?=.*\\{(name|branch)\\})([^{}${CONTROL}]|\\{(root|parent|repo|name|branch)\\})+$`
);

// lib/state/settings-table.ts
var OUTSIDE = "points outside the project";
var GIT_FOLDER = /^(\.git[. ]*(:.*)?|git~\d+)$/i;
function pathRisk(path, root) {
  if (path.split(/[/\\]/).includes("..")) return OUTSIDE;
  const full = resolve(root, expandHome(path));
  if (!isWithin(full, root)) return OUTSIDE;
  if (samePath(full, root)) return "points at the whole project";
  const parts = relative(root, full).split(/[/\\]/);
  if (parts.some((part) => GIT_FOLDER.test(part))) return "points into .git";
  let reached = root;
  for (const part of parts) {
    reached = join(reached, part);
    const stat = orElse(() => statOf(reached));
    if (!stat) break;
    if (stat.isSymbolicLink()) return "follows a symbolic link";
  }
  return void 0;
}
var leavesProject = (paths, _below, root) => paths.map((path) => pathRisk(path, root)).find(Boolean);
var pointsOutside = (dir = "", below, root) => {
  if (dir === below) return void 0;
  const known = { "{root}": root, "{parent}": dirname(root), "{repo}": basename(root) };
  const path = dir.replace(/\{\w+\}/g, (word) => known[word] ?? word);
  const open = /\{(name|branch)\}.*[/\\]./.test(dir) ? "may point outside the project" : void 0;
  return pathRisk(path, root) ?? open;
};
var addsEntry = (reason) => (entries, below) => entries.some((entry) => !below.includes(entry)) ? reason : void 0;
var differ = (list2, below) => JSON.stringify(list2) !== JSON.stringify(below);
var hasOtherEntries = (reason) => (entries, below) => entries.length > 0 && differ(entries, below) ? reason : void 0;
var runsCommands = hasOtherEntries("runs commands");
var changesTeardown = (commands, below) => runsCommands(commands, below) ?? (differ(commands, below) ? "drops your own commands" : void 0);
var addsCache = (names, below) => {
  const isNew = (name) => !name.startsWith("!") && (!below.includes(name) || below.includes(`!${name}`));
  return names.some(isNew) ? "deletes more" : void 0;
};
var deletesSooner = (value, below) => value < below ? "deletes sooner" : void 0;
var loosensGuard = (value, below) => value === false && below !== false ? "loosens the guard" : void 0;
function setting(kind, initial, risk) {
  return { kind, initial, risk };
}
var list = (risk) => setting(listOf(line), [], risk);
var TABLE = {
  dir: setting(template, void 0, pointsOutside),
  branchPrefix: setting(prefix, "worktree-"),
  baseRef: setting(ref, "fresh"),
  fetchRemote: setting(onOff, true, (isOn, below) => isOn && !below ? "contacts the remote" : void 0),
  fetchAfterMinutes: setting(minutes, 1),
  fetchTimeoutMs: setting(count, 5e3),
  include: list(),
  symlinkDirectories: list(leavesProject),
  sparsePaths: list(),
  prepare: setting(listOf(command), [], runsCommands),
  prepareInputs: list(hasOtherEntries("decides when commands run")),
  setup: setting(listOf(command), [], runsCommands),
  teardown: setting(listOf(command), [], changesTeardown),
  setupTimeoutMs: setting(count, 54e4),
  onExit: setting(
    oneOf("ask", "keep", "remove"),
    "ask",
    (value, below) => value !== below && (value === "remove" || below === "keep") ? "removes more" : void 0
  ),
  pin: setting(
    oneOf("all", "managed"),
    "all",
    (value, below) => value === "managed" && below === "all" ? "pins fewer worktrees" : void 0
  ),
  pruneAfterDays: setting(days, 7, deletesSooner),
  trashDays: setting(days, 7, deletesSooner),
  diskLimit: setting(size, "10GB", (limit, below) => deletesSooner(bytesIn(limit), bytesIn(below))),
  caches: list(addsCache),
  checkpoints: setting(
    oneOf("worktrees", "all", "off"),
    "all",
    (value, below) => value === below ? void 0 : "changes what is checkpointed"
  ),
  checkpointDays: setting(days, 7, deletesSooner),
  approve: {
    dirs: setting(listOf(template), ["{parent}/{repo}.{branch}"], addsEntry("approves more")),
    roots: list(addsEntry("approves more"))
  },
  repos: { exclude: list(), extra: list(leavesProject), limit: setting(count, 200) },
  link: list(leavesProject),
  guard: {
    enabled: setting(onOff, true, loosensGuard),
    blockFileEscapes: setting(onOff, true, loosensGuard),
    blockGitRedirects: setting(onOff, true, loosensGuard),
    blockSymlinkEscapes: setting(onOff, true, loosensGuard),
    blockReadEscapes: setting(onOff, false, loosensGuard),
    blockUnparsableCommands: setting(onOff, false, loosensGuard),
    blockPowershell: setting(onOff, void 0, loosensGuard),
    confine: setting(onOff, void 0, loosensGuard),
    allow: list(addsEntry("loosens the guard"))
  },
  skipOverrides: list(addsEntry("loosens the guard"))
};
var isSetting = (entry) => "kind" in entry;
function flatten(group, path = "") {
  return Object.entries(group).flatMap(
    ([name, entry]) => isSetting(entry) ? [[path + name, entry]] : flatten(entry, `${path}${name}.`)
  );
}
var SETTINGS = new Map(flatten(TABLE));
function settingsFrom(values) {
  const nest = (group, path) => Object.fromEntries(
    Object.entries(group).map(([name, entry]) => [
      name,
      isSetting(entry) ? values.get(path + name) ?? entry.initial : nest(entry, `${path}${name}.`)
    ])
  );
  return nest(TABLE, "");
}

// lib/state/settings-file.ts
var GROUPS = Object.keys(TABLE).filter((key) => !SETTINGS.has(key));
var CLAUDE_KEYS = ["baseRef", "symlinkDirectories", "sparsePaths"];
var MOST_WARNINGS = 20;
function readUsersFile(file, root) {
  const link = root && committedLinkOut(root, file);
  if (link)
    throw new Refusal(
      `${link} is a committed link that leads out of the project's files, so ${basename(file)} is not read`,
      "Commit a plain file in its place, or stop tracking the link."
    );
  try {
    const stat = ifPresent(() => statSync(file, { throwIfNoEntry: false }));
    if (!stat || stat.isCharacterDevice()) return void 0;
    const bytes = readBytes(file, LIMITS.settingsBytes);
    return bytes && decode(bytes);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(`${file} cannot be read (${causeOf(error)})`, "Make it a readable file, or delete it.");
  }
}
var positionOf = ({ file, text: text2 }, node) => positionIn(file, text2, node.key?.start ?? node.start);
var mistake = (source, node, cause) => new Refusal(`${positionOf(source, node)}: ${cause}`, "Correct the file.");
function check(source, node, subject, kind) {
  const { value } = node;
  const [limit, unit] = Array.isArray(value) ? [LIMITS.listEntries, "entries"] : [LIMITS.valueLength, "characters"];
  if ((Array.isArray(value) || typeof value === "string") && value.length > limit)
    throw mistake(source, node, `${subject} is past the limit of ${limit} ${unit}`);
  if (kind.item && Array.isArray(value))
    for (const child2 of node.children ?? []) check(source, child2, `each entry of ${subject}`, kind.item);
  else if (!kind.accepts(value)) {
    const written = oneLine(source.text.slice(node.start, node.end)).slice(0, 60);
    throw mistake(source, node, `${subject} must be ${kind.expected}, not ${written}`);
  } else if (String(value).includes("\uFFFD")) throw mistake(source, node, `${subject} has bytes that are not UTF-8`);
}
function addMembers(source, node, path = "", members = /* @__PURE__ */ new Map()) {
  if (node && !isObject(node.value))
    throw mistake(source, node, `${path ? `"${node.key?.name}"` : "the settings"} must be an object in braces`);
  for (const child2 of node?.children ?? []) {
    const key = path + child2.key?.name;
    if (members.has(key)) throw mistake(source, child2, `"${key}" is given twice`);
    members.set(key, child2);
  }
  return members;
}
function assignment(source, node, key, written = key) {
  const setting2 = SETTINGS.get(key);
  if (!setting2) return [];
  check(source, node, `"${written}"`, setting2.kind);
  return [{ key, value: node.value, setting: setting2 }];
}
function unknownKey(key) {
  const keys = [...SETTINGS.keys(), ...GROUPS];
  const near = closest(key, keys) ?? keys.find((known) => known.endsWith(`.${key}`));
  return `unknown key "${key}" is ignored.${near ? ` Did you mean "${near}"?` : ""}`;
}
function readOwnSettings(file, warnings, root) {
  const source = { file, text: readUsersFile(file, root) ?? "" };
  const members = addMembers(source, parseJson(source.text, file, true));
  for (const group of GROUPS) addMembers(source, members.get(group), `${group}.`, members);
  return [...members].flatMap(([key, node]) => {
    const isKnown2 = SETTINGS.has(key) || GROUPS.includes(key) || key === "$schema";
    if (!isKnown2 && warnings.length < MOST_WARNINGS)
      warnings.push(printable(`${positionOf(source, node)}: ${unknownKey(key)}`));
    return assignment(source, node, key);
  });
}
function readClaudeSettings(file, root) {
  const source = { file, text: readUsersFile(file, root) ?? "" };
  const plain = orElse(() => JSON.parse(source.text || "{}"));
  if (isObject(plain) && !("worktree" in plain)) return [];
  const worktree = parseJson(source.text, file)?.children?.findLast(({ key }) => key?.name === "worktree");
  return [...addMembers(source, worktree, "worktree.")].flatMap(([written, node]) => {
    const key = written.slice("worktree.".length);
    return CLAUDE_KEYS.includes(key) ? assignment(source, node, key, written) : [];
  });
}

// lib/system/json-edit.ts
var memberOf = (node, name) => node?.children?.findLast((child2) => child2.key?.name === name);

// lib/agents/handlers.ts
var commandLineOf = ({ command: command2, args = [] }) => [command2, ...args].join(" ");
function parseHooksFile(text2, file, layout, event = "") {
  const expect = (node, what, kind) => {
    if (!node || (kind === "an array" ? Array.isArray(node.value) : isObject(node.value))) return;
    throw new Refusal(`${positionIn(file, text2, node.start)}: ${what} must be ${kind}`, "Correct the file.");
  };
  const root = parseJson(text2, file, layout.hasComments);
  expect(root, "the whole", "an object");
  const events = memberOf(root, "hooks");
  expect(events, '"hooks"', "an object");
  expect(memberOf(events, event), `"${event}"`, "an array");
  return root;
}
var ifShared = (...nesting) => nesting[0].children?.length === 1 ? void 0 : nesting;
function handlersIn(text2, file, layout = {}) {
  const root = parseHooksFile(text2, file, layout);
  const events = memberOf(root, "hooks");
  if (!root || !events) return [];
  return (events.children ?? []).flatMap(
    (event) => (event.children ?? []).flatMap((group) => {
      const list2 = layout.isFlat ? void 0 : memberOf(group, "hooks");
      return (layout.isFlat ? [group] : list2?.children ?? []).map((node) => ({
        event: event.key?.name ?? "",
        matcher: memberOf(group, "matcher")?.value,
        timeout: memberOf(node, "timeout")?.value,
        command: String((memberOf(node, "command") ?? memberOf(node, "type"))?.value),
        args: memberOf(node, "args")?.children?.map(({ value }) => String(value)),
        value: node.value,
        outermost: (list2 && ifShared(list2, node)) ?? ifShared(event, group) ?? ifShared(events, event) ?? [root, events]
      }));
    })
  );
}
function registersOwn(file, hook) {
  const starts = new RegExp(`[ /]${hook}\\S* (--slot=\\w+ )?--agent `);
  const handlers = orElse(() => handlersIn(readUsersFile(file) ?? "", file, { isFlat: true }), []);
  return handlers.some(({ command: command2 }) => starts.test(command2));
}

// lib/agents/copilot/protocol.ts
var copilotHome = () => process.env.COPILOT_HOME || join(homedir(), ".copilot");
var hooksFile = () => join(copilotHome(), "hooks", "treekeep.json");
var base = protocolOf({
  args: "--agent copilot",
  events: {},
  tools: { shell: "Bash", edits: ["Write", "Edit"], inputs: { path: "path", patch: "patch" } },
  mcpTools: ".+-.+"
});
function translate(payload) {
  const { hook_event_name: event, parent_agent_id: parent, tool_name: tool, tool_input: input } = payload;
  return {
    ...payload,
    // A subagent has a session of its own, whose prompt and stop neither begin nor end the user's turn.
    hook_event_name: parent && !tool ? `Subagent${event}` : event,
    session_id: parent ?? payload.session_id,
    tool_input: typeof input === "string" ? { patch: input } : input
  };
}
var protocol3 = {
  ...base,
  translate,
  readEvent(payload) {
    const { kind, cwd } = base.readEvent(payload);
    return { kind: kind === "start" || kind === "resume" ? "move" : kind, cwd };
  },
  guestSign: { variable: "COPILOT_PROJECT_DIR" },
  isRegistered: (hook) => registersOwn(hooksFile(), hook),
  answer(message, more) {
    if (message) print(JSON.stringify({ type: "progress", message }));
    if (more) print(JSON.stringify({ additionalContext: fieldOf(more, "additionalContext") }));
  }
};

// lib/agents/gemini/protocol.ts
var base2 = protocolOf({
  args: "--agent gemini",
  events: {
    UserPromptSubmit: "BeforeAgent",
    PreToolUse: "BeforeTool",
    PostToolUse: "AfterTool",
    PostToolUseFailure: null,
    Stop: "AfterAgent"
  },
  tools: {
    shell: "run_shell_command",
    edits: ["write_file", "replace"],
    inputs: { path: "file_path", folder: "dir_path" }
  },
  mcpTools: "mcp_.*"
});
var HOOK_CONTEXT = /^<hook_context>.*?<\/hook_context>/s;
var protocol4 = {
  ...base2,
  translate: (payload) => ({ ...base2.translate(payload), prompt: textOf(payload.prompt)?.replace(HOOK_CONTEXT, "") }),
  deny: (reason) => print(JSON.stringify({ decision: "deny", reason }))
};

// lib/agents/cursor/protocol.ts
var cursorHome = () => join(homedir(), ".cursor");
var hooksFile2 = () => join(cursorHome(), "hooks.json");
var base3 = protocolOf({
  args: "--agent cursor",
  events: {
    SessionStart: "sessionStart",
    UserPromptSubmit: "beforeSubmitPrompt",
    PreToolUse: "preToolUse",
    PostToolUse: "postToolUse",
    PostToolUseFailure: "postToolUseFailure",
    Stop: "stop",
    SessionEnd: "sessionEnd"
  },
  tools: { shell: "Shell", edits: ["Write", "Delete"], inputs: { path: "file_path", folder: "working_directory" } },
  mcpTools: "MCP:.*",
  lacksPid: true
});
function translate2(payload) {
  const root = textOf([payload.workspace_roots].flat()[0])?.replace(/^\/(?=\w:)/, "");
  const cwd = textOf(payload.cwd) ?? root ?? resolve(SYSTEM.rootFolder);
  return { ...base3.translate(payload), cwd, session_id: payload.conversation_id ?? payload.session_id };
}
var protocol5 = {
  ...base3,
  translate: translate2,
  sharesProcess: true,
  guestSign: { variable: "CURSOR_VERSION", field: "cursor_version" },
  isRegistered: (hook) => registersOwn(hooksFile2(), hook),
  heardOn: ["SessionStart", "PostToolUse"],
  // Cursor shows the user only a denial, so the model is asked to pass a message on.
  answer(message, more) {
    const lines2 = [message && `Tell the user: ${message}`, fieldOf(more, "additionalContext")].filter(Boolean);
    if (lines2.length > 0) print(JSON.stringify({ continue: true, additional_context: lines2.join("\n") }));
  },
  deny: (reason) => print(JSON.stringify({ permission: "deny", user_message: reason, agent_message: reason }))
};

// lib/state/notices.ts
var MOST_SHOWN = 8;
var MOST_KEPT = 20;
var isNotice = shaped({ at: is.time, message: is.string, items: optional(each(is.string)) });
var noticesDir = (store) => join(store, "notices");
function noticesIn(store) {
  const files = ownFilesIn(dirname(store), noticesDir(store), /^[0-9a-f]+\.json$/);
  const read = files.flatMap((file) => {
    const notice = readIfWhole(file, isNotice);
    return notice ? { ...notice, file } : [];
  });
  return read.sort(by("at"));
}
var take = (store, { file }) => orElse(() => removeFile(store, file), false);
var noticeFile = (store, topic) => join(noticesDir(store), `${keyOf(topic).split("-").at(-1)}.json`);
function leaveNotice(store, message, topic = message, items) {
  orElse(() => writeRecord(noticeFile(store, topic), { at: now(), message, items }, { overDamaged: true }));
  for (const old of orElse(() => noticesIn(store), []).slice(0, -MOST_KEPT)) take(store, old);
}
function takeNotices(store, stateDir) {
  const takeFrom = (dir) => noticesIn(dir).flatMap((notice) => take(dir, notice) ? notice.message : []);
  const messages = [store, stateDir ?? []].flat().flatMap(takeFrom);
  const older = messages.length - MOST_SHOWN;
  const count2 = messages.length === MOST_KEPT ? `At least ${older}` : older;
  return older > 0 ? [`${count2} older notices are in \`treekeep log\`.`, ...messages.slice(older)] : messages;
}

// lib/state/trust.ts
var isTrustRecord = shaped({ root: is.fullPath, at: is.time, allowed: each(is.text) });
var trustFile = (root) => join(stateHome(), "trust", `${keyOf(realPath(root))}.json`);
var spelled = ({ key, value }) => `${key}=${JSON.stringify(value)}`;
function allowedIn(root) {
  const record = readIfWhole(trustFile(root), isTrustRecord);
  return record && samePath(record.root, realPath(root)) ? record.allowed : [];
}
function untrustedKeys(root, requests) {
  const allowed = requests.length > 0 ? allowedIn(root) : [];
  return [...new Set(requests.filter((request) => !allowed.includes(spelled(request))).map(({ key }) => key))];
}

// lib/state/settings.ts
var DEFAULTS = settingsFrom(/* @__PURE__ */ new Map());
var projectFileOf = (root) => join(root, ".treekeep.json");
var ownFiles = (root) => [join(configHome(), "config.json"), projectFileOf(root)];
function readLayers(root, warnings) {
  const [userFile, projectFile] = ownFiles(root);
  const userClaude = join(claudeHome(), "settings.json");
  const projectClaude = join(root, ".claude", "settings.json");
  const layer = (file, owner, client) => {
    const within = owner === "project" ? root : void 0;
    const assignments = client ? readClaudeSettings(file, within) : readOwnSettings(file, warnings, within);
    return { file, owner, client, assignments };
  };
  return [
    layer(userClaude, "user", true),
    // In the home folder the two are one file.
    ...projectClaude === userClaude ? [] : [layer(projectClaude, "project", true)],
    // A repository can commit this one too, whatever its name says.
    layer(join(root, ".claude", "settings.local.json"), "project", true),
    layer(userFile, "user", false),
    layer(projectFile, "project", false)
  ];
}
function merge(root, layers, untrusted = []) {
  const values = /* @__PURE__ */ new Map();
  let requests = [];
  for (const { file, owner, client, assignments } of layers) {
    for (const { key, value, setting: setting2 } of assignments) {
      const below = values.get(key) ?? setting2.initial;
      const reason = owner === "project" ? setting2.risk?.(value, below, root) : void 0;
      const skip = reason !== void 0 && untrusted.includes(key);
      if (reason) requests.push({ file: slashed(relative(root, file)), key, value, reason });
      if (Array.isArray(value) && (client || key === "caches")) {
        const added = skip ? value.filter((name) => key === "caches" && name.startsWith("!")) : value;
        const all = [...below, ...added];
        values.set(key, client ? [...new Set(all)] : all);
      } else if (!skip) {
        values.set(key, value);
        if (!reason) requests = requests.filter((request) => request.key !== key);
      }
    }
  }
  return { settings: settingsFrom(values), requests };
}
function loadSettings(root) {
  const warnings = [];
  const layers = readLayers(root, warnings);
  const { settings, requests } = merge(root, layers);
  const skipped = untrustedKeys(root, requests);
  return { settings: skipped.length > 0 ? merge(root, layers, skipped).settings : settings, warnings, skipped };
}

// lib/workspace/core/project.ts
function folderWithStoreAround(path) {
  const isAround = (dir) => isWithin(path, realPath(dir));
  if (!isAround(stateHome())) return void 0;
  const folders = allKnown().flatMap(({ root, commonDir }) => commonDir ? [] : folderProject(root));
  return folders.find(({ store }) => isAround(store));
}
function projectAt(path, workspace = workspaceAt(path)) {
  if (workspace) return workspace.project;
  const trashed = folderWithStoreAround(realPath(path));
  if (trashed) return trashed;
  const repository = discover(path)?.repository;
  return repository ? projectOf(repository) : folderProject(realPath(path));
}
var asKnown = ({ root, repository }) => ({ root, commonDir: repository?.commonDir });
function noteProject(project) {
  orElse(() => remember(asKnown(project)));
  rememberHost();
}
function settingsOrDefaults({ root }) {
  try {
    return { settings: loadSettings(root).settings };
  } catch (problem) {
    return { settings: DEFAULTS, problem };
  }
}
function asNotice({ store }) {
  return (line2) => leaveNotice(store, line2);
}

// lib/workspace/hold/locks.ts
var PINS = {
  automatic: "treekeep automatic pin (lift with: treekeep unpin)",
  session: "treekeep session pin (ends with the agent session)",
  manual: "treekeep manual pin (lift with: treekeep unpin)"
};
var YIELDING_PIN = "claude session under a treekeep automatic pin (pid 0)";
function parseLock(reason) {
  if (reason === void 0) return { kind: "none" };
  if (reason === YIELDING_PIN) return { kind: "automatic", reason };
  const [, pid, start] = /^claude (?:session|agent) .*\(pid (\d+)(?: start (.+))?\)$/.exec(reason) ?? [];
  if (pid) return { kind: "client", reason, pid: Number(pid), start: SYSTEM.hasProc ? start : void 0 };
  if (!reason.startsWith("treekeep")) return { kind: "foreign", reason };
  const known = ["automatic", "session"].find((pin2) => reason.startsWith(`treekeep ${pin2} `));
  return { kind: known ?? "manual", reason };
}
var lockOf = (gitDir) => parseLock(orElse(() => lockReason(gitDir), "it cannot be read"));
function othersLock(lock, isOwn) {
  if (lock.kind === "foreign") return `locked by another program (${lock.reason || "no reason given"})`;
  if (lock.kind !== "client" || !isRunning(lock) || isOwn(lock.pid)) return void 0;
  return `locked by a running Claude Code session (pid ${lock.pid})`;
}

// lib/workspace/core/intent.ts
var COMMON = { name: is.text, path: is.fullPath };
var isCreateIntent = shaped({
  ...COMMON,
  op: among("create"),
  /** False when members are added to a workspace that exists. */
  isNew: is.boolean,
  /** `from` is set where the branch is created too. */
  members: each(shaped({ path: is.fullPath, commonDir: is.fullPath, branch: is.text, from: optional(is.oid) }))
});
var isMoveIntent = shaped({
  ...COMMON,
  op: among("remove", "restore"),
  entry: is.text,
  /** The places of the parts whose folders were taken for missing, and are back. */
  returned: optional(each(is.string))
});
var maybeText = optional(is.text);
var isChange = shaped({ path: is.below, head: maybeText, index: maybeText, kind: maybeText });
var isCarried = shaped({ from: is.fullPath, to: is.fullPath, head: optional(is.oid), changes: each(isChange) });
var isCarryIntent = shaped({ ...COMMON, op: among("carry"), cargo: each(isCarried) });
var isMergeIntent = shaped({
  ...COMMON,
  op: among("merge"),
  /** For a squash, the task's tip. */
  squashed: optional(is.oid),
  checkout: is.fullPath,
  branch: is.text,
  from: is.oid,
  onto: is.oid,
  theirs: is.oid,
  tree: is.oid
});
var intentsDir = (project) => join(project.store, "intents");
function intentFiles(project, name) {
  const prefix2 = name === void 0 ? "" : `${keyOf(flat(name))}.`;
  return namesIn(intentsDir(project)).filter((file) => file.startsWith(prefix2) && file.endsWith(".json")).sort((a, b) => b.length - a.length).map((file) => join(intentsDir(project), file));
}
var fileNameOf = (intent) => `${keyOf(flat(intent.name))}${"entry" in intent ? `.${intent.entry}` : ""}.json`;
function intentIn(file) {
  const isIntent = (value) => [isCreateIntent, isCarryIntent, isMoveIntent, isMergeIntent].some((fits) => fits(value));
  return readRecord(file, (value) => isIntent(value) && fileNameOf(value) === basename(file));
}
function readIntent(project, name) {
  const [file] = intentFiles(project, name);
  return file ? intentIn(file) : void 0;
}
function mutexesIn(home, store) {
  requireNoLink(home, store);
  return join(store, "mutexes");
}
var mutexesOf = (project) => mutexesIn(homeOfStore(project), project.store);
async function withProjectMutex(project, subject, action, waitMs) {
  return withMutex(mutexesOf(project), subject, action, waitMs);
}
function withWorkspaceMutex(project, name, action, waitMs = 54e4) {
  return withProjectMutex(project, `workspace ${flat(name)}`, action, waitMs);
}
async function withRegistry(commonDir, action, waitMs) {
  return withMutex(mutexesIn(commonDir, storeOf(commonDir)), "the list of worktrees", action, waitMs);
}

// lib/git/head.ts
var usesReftable = (repository) => exists(join(repository.commonDir, "reftable"));
var HEADS = "refs/heads/";
var shortName = (ref2) => ref2.replace(/^refs\/(heads|remotes|tags)\//, "");
function headInFile(gitDir) {
  const text2 = orElse(() => readLine(join(gitDir, "HEAD")), "") ?? "";
  return text2.startsWith("ref:") ? { branch: shortName(text2.slice(4).trim()) } : { detachedAt: oidIn(text2) };
}
async function readHead({ gitDir, repository }) {
  if (!usesReftable(repository)) return headInFile(gitDir);
  const location = explicitLocation(gitDir);
  const ref2 = await gitLine(location, ["symbolic-ref", "-q", "HEAD"]);
  if (ref2) return { branch: shortName(ref2) };
  return { detachedAt: await gitLine(location, ["rev-parse", "-q", "--verify", "HEAD"]) };
}

// lib/git/ref-locks.ts
var LOCK_WAIT_MS = 5e3;
var WINDOW_MS = 3 * LOCK_WAIT_MS;
var REMOTE_MS = 10 * 60 * 1e3;
var WRITTEN = ["refs", "logs", "packed-refs", "reftable", "objects"];
var serial2 = 0;
var notesDir = (repository) => join(repository.commonDir, "treekeep", "ref-updates");
async function deleteNoteAndLocks(repository, file, locks) {
  const began = statOf(file)?.mtimeMs ?? Number.NaN;
  for (const lock of locks.map((name) => join(repository.commonDir, name))) {
    const made = statOf(lock)?.mtimeMs ?? Number.NaN;
    if (!(made >= began && made <= began + WINDOW_MS) || linkOnTheWay(repository.commonDir, dirname(lock))) continue;
    await sleep(Math.max(Math.min(made - Date.now(), 0) + LOCK_WAIT_MS, 0));
    if (statOf(lock)?.mtimeMs === made) removeFile(repository.commonDir, lock);
  }
  removeFile(repository.commonDir, file);
}
var isNote = shaped({
  version: is.count,
  host: is.text,
  pid: is.count,
  start: optional(is.text),
  /** From the common dir. */
  locks: each(textThat((name) => is.below(name) && /\.lock$|^packed-refs\.new$/.test(name)))
});
async function clearOwnLocks(repository) {
  for (const file of ownFilesIn(repository.commonDir, notesDir(repository), /^[\d-]+\.json$/)) {
    const stored = orElse(() => JSON.parse(readText(file) ?? ""));
    if (stored?.version > 1) continue;
    const note = isNote(stored) ? stored : void 0;
    const isOld = ageOf(file) > REMOTE_MS;
    const hasEnded = note && isThisHost(note.host) ? !isRunning(note, aliveAt(Number(basename(file).split("-")[1]))) : isOld;
    if (hasEnded) await deleteNoteAndLocks(repository, file, note?.locks ?? []);
  }
}
async function gitWithLocks(repository, locks, args, options) {
  await clearOwnLocks(repository);
  const file = join(notesDir(repository), `${process.pid}-${Date.now()}-${serial2++}.json`);
  orElse(() => {
    requireNoLink(repository.commonDir, notesDir(repository));
    makeDir(notesDir(repository));
    writeFileSync(file, JSON.stringify({ version: 1, ...ownId(), locks }));
  });
  try {
    await git(options?.at ?? repository, args, options);
  } catch (error) {
    await deleteNoteAndLocks(repository, file, error instanceof GitError ? [] : locks);
    throw error;
  } finally {
    handBack(repository.commonDir, locks.includes("config.lock") ? ["config"] : WRITTEN);
  }
  removeFile(repository.commonDir, file);
}

// lib/git/refs.ts
var SMALL_BYTES = 4 * 1024 * 1024;
async function readRefs(location, ...prefixes) {
  const format = "--format=%(refname) %(objectname) %(symref) %(upstream)";
  const refs = /* @__PURE__ */ new Map();
  for (const line2 of lines(await git(location, ["for-each-ref", format, ...prefixes]))) {
    const [ref2 = "", oid = "", symref, upstream] = line2.split(" ");
    refs.set(ref2, { oid, symref: symref || void 0, upstream: upstream || void 0 });
  }
  return refs;
}
async function tipOfRef(repository, ref2) {
  const [file, packed] = [join(repository.commonDir, ref2), join(repository.commonDir, "packed-refs")];
  const loose = statOf(file)?.isFile() && oidIn(readLine(file));
  if (loose) return loose;
  const isInFiles = !usesReftable(repository) && !exists(file);
  const isAbsent = isInFiles && (statOf(packed)?.size ?? 0) < SMALL_BYTES && !readBytes(packed)?.includes(` ${ref2}
`);
  return isAbsent ? void 0 : resolveCommit(repository, ref2);
}
function resolveCommit(location, revision) {
  return gitLine(location, ["rev-parse", "-q", "--verify", "--end-of-options", `${revision}^{commit}`]);
}
async function updateRefs(repository, updates, { message = "", sync = true } = {}) {
  if (updates.length === 0) return;
  const commands = updates.map(({ ref: ref2, to, from: from2 }) => {
    if (to === void 0) return `delete ${ref2}\0${from2 ?? ""}\0`;
    return from2 === null ? `create ${ref2}\0${to}\0` : `update ${ref2}\0${to}\0${from2 ?? ""}\0`;
  });
  const waits = ["core.filesRefLockTimeout", "core.packedRefsTimeout", "reftable.lockTimeout"];
  const config = { ...Object.fromEntries(waits.map((key) => [key, String(LOCK_WAIT_MS)])), ...sync && SYNCED };
  const reflog = message ? ["--create-reflog", "-m", message] : [];
  const packed = updates.some(({ to }) => to === void 0) ? ["packed-refs.new", "packed-refs.lock"] : [];
  const locks = [...updates.map(({ ref: ref2 }) => `${ref2}.lock`), ...packed, "reftable/tables.list.lock"];
  const args = ["update-ref", "--no-deref", ...reflog, "-z", "--stdin"];
  await gitWithLocks(repository, locks, args, { input: commands.join(""), config });
}

// lib/git/reflog.ts
var WALK = ["log", "-g", "--no-show-signature", "--ignore-missing"];
var LINE = /^\w+ ([0-9a-f]{40}|[0-9a-f]{64}) [^>]*> (\d{1,12}) [+-]\d+(?:\t(.*))?$/s;
function parseReflog(text2) {
  return lines(text2).flatMap((line2) => {
    const [, oid, seconds, message = ""] = LINE.exec(line2) ?? [];
    return oid && /[^0]/.test(oid) ? [{ oid, at: Number(seconds) * 1e3, message }] : [];
  });
}
async function readReflog(repository, gitDir, ref2) {
  if (!usesReftable(repository)) return parseReflog(readText(join(gitDir, "logs", ref2)) ?? "");
  const args = [...WALK, "--date=unix", "--format=%H %gd %gs", ref2, "--"];
  const entries = lines(await git(explicitLocation(gitDir), args)).map((line2) => {
    const [, oid = "", seconds, message = ""] = /^(\w+) \S*@\{(\d+)\} ?(.*)$/s.exec(line2) ?? [];
    return { oid, at: Number(seconds) * 1e3, message };
  });
  return entries.length === 0 && ref2 === "HEAD" ? unbornReflog(gitDir) : entries.reverse();
}
async function unbornReflog(gitDir) {
  if (await resolveCommit(explicitLocation(gitDir), "HEAD")) return [];
  const args = ["rev-list", "--no-walk", "--reverse", "--timestamp", "--single-worktree", "--reflog"];
  const rows = lines(await git(explicitLocation(gitDir), args)).map((line2) => line2.split(" "));
  return rows.map(([seconds, oid = ""]) => ({ oid, at: Number(seconds) * 1e3, message: "" }));
}

// lib/workspace/hold/holders.ts
var REMOVAL_WAIT_MS = 2e4;
var holderFile = (stateDir, { pid, shared, session = "" }) => join(stateDir, `holder-${keyOf(thisHost())}${shared ? `.${keyOf(session)}` : ""}-${pid}.json`);
var removeHolder = (file) => removeFile(dirname(dirname(file)), file);
var holderFiles = (stateDir) => namesIn(stateDir).flatMap((name) => /^holder-.*-\d+\.json$/.test(name) ? join(stateDir, name) : []);
var isHolder = shaped({
  host: is.text,
  pid: is.count,
  start: optional(is.string),
  kind: is.string,
  session: optional(is.string),
  shared: optional(is.boolean),
  activity: among("working", "waiting"),
  at: is.time,
  /** Why its record cannot be read. */
  problem: optional(is.string)
});
function holderIn(file) {
  try {
    return readRecord(file, isHolder);
  } catch (error) {
    const [, host = "", pid] = /^holder-([^.]*).*-(\d+)\.json$/.exec(basename(file)) ?? [];
    const at = new Date(Date.now() - ageOf(file)).toISOString();
    const known = { host: host === keyOf(thisHost()) ? thisHost() : host, pid: Number(pid), at };
    return { ...known, kind: "unknown", activity: "working", problem: causeOf(error) };
  }
}
var isLocal = (holder) => isThisHost(holder.host);
function isLive(holder, workspace) {
  const at = Date.parse(holder.at);
  if (isLocal(holder)) return isRunning(holder, aliveAt(at));
  return Date.now() - at < loadSettings(workspace.project.root).settings.pruneAfterDays * DAY_MS;
}
var liveHolders = (workspace, except) => holderFiles(workspace.stateDir).flatMap((file) => holderIn(file) ?? []).filter((holder) => !except?.(holder) && isLive(holder, workspace));
var holderOf = ({ stateDir }, agent) => readRecord(holderFile(stateDir, agent), isHolder);
function writeState(workspace, file, record) {
  makeOneDir(workspace.stateDir);
  updateRecord(join(workspace.stateDir, file), record);
}
function noteUse(workspace) {
  try {
    writeState(workspace, "used.json", { at: now() });
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
  }
}
function addHolder(workspace, agent, activity) {
  const id = identify(agent.pid);
  const before = holderOf(workspace, agent);
  const holder = { ...id, ...agent, activity, at: now() };
  writeState(workspace, holderFile("", agent), holder);
  if (before && before.start === id.start && (id.start || before.session === agent.session)) return false;
  for (const file of holderFiles(workspace.stateDir)) {
    const old = readIfWhole(file, isHolder);
    if (old && file !== holderFile(workspace.stateDir, agent) && isLocal(old) && !isRunning(old)) removeHolder(file);
  }
  return true;
}
async function hold(workspace, agent, activity) {
  const isNew = ifPresent(() => addHolder(workspace, agent, activity));
  if (isNew === false) return false;
  const { project, name, path } = workspace;
  if (readIntent(project, name)?.op === "remove") await withWorkspaceMutex(project, name, () => {
  }, REMOVAL_WAIT_MS);
  if (holderOf(workspace, agent)) return true;
  throw new Refusal(`${path} has just been moved to the trash`, `Bring it back with \`treekeep restore ${name}\`.`);
}
function dropHolder(workspace, agent) {
  const file = holderFile(workspace.stateDir, agent);
  if (!readIfWhole(file, isHolder)) return;
  noteUse(workspace);
  removeHolder(file);
}

// lib/workspace/hold/pins.ts
var isPin = ({ kind }) => kind in PINS;
var isPinned = (workspace) => workspace.members.every(({ gitDir }) => isPin(lockOf(gitDir)));
function relock(member, choose) {
  const { gitDir, path, repository } = member;
  return withRegistry(repository.commonDir, () => {
    const lock = lockOf(gitDir);
    const wanted = choose(lock);
    if (wanted === void 0 || wanted === lock.kind) return;
    if (wanted === "none") removeLock(gitDir);
    else (lock.kind === "none" ? addLock : swapLock)(gitDir, PINS[wanted]);
    if (lockOf(gitDir).kind !== wanted)
      throw new Refusal("another program changed the lock at the same moment", "Try again.");
    if (wanted === "manual") for (const written of [join(gitDir, "locked"), gitDir]) syncPath(written);
    log(wanted === "none" ? "unpin" : "pin", path, `lock: ${lock.kind} -> ${wanted}`);
  });
}
function refuseOthers(workspace, lock, isOwn) {
  const cause = othersLock(lock, isOwn);
  if (cause)
    throw new Refusal(cause, `If that lock is stale: \`treekeep unpin ${shellQuote(workspace.name)} --force\`.`);
}
async function pinAutomatically(workspace, isOwn) {
  for (const member of workspace.members) {
    await relock(member, (lock) => {
      if (isPin(lock)) return void 0;
      refuseOthers(workspace, lock, isOwn);
      return isManaged(workspace) || lock.kind === "client" ? "automatic" : "session";
    });
  }
}
async function reword({ gitDir, repository }, from2, to) {
  const isDue = () => orElse(() => lockReason(gitDir)) === from2;
  if (isDue()) await withRegistry(repository.commonDir, () => isDue() && swapLock(gitDir, to));
}
async function letClientRemove({ members, path }, isLet) {
  const [from2, to] = isLet ? [PINS.automatic, YIELDING_PIN] : [YIELDING_PIN, PINS.automatic];
  const top = members.find((member) => member.path === path);
  if (top) await reword(top, from2, to);
}
async function liftSessionPin(workspace) {
  for (const member of workspace.members.filter(({ gitDir }) => lockOf(gitDir).kind === "session")) {
    await relock(
      member,
      ({ kind }) => kind === "session" && liveHolders(workspace).length === 0 ? "none" : void 0
    );
  }
}

// lib/system/self.ts
var RESOURCES = {
  skill: "switch-worktree.md",
  extension: "pi.js",
  plugin: "opencode.js",
  launcher: "launch"
};
var isExecutable = () => __filename === process.execPath;
var executableName = (entry) => process.platform === "win32" ? `${entry}.exe` : entry;
var besideSelf = (name) => join(dirname(__filename), name);
var programsDir = () => join(dataHome(), "libexec");
function startOf2(entry) {
  if (isExecutable()) return { file: process.execPath, words: [], argv0: entry };
  const launcher = join(programsDir(), RESOURCES.launcher);
  if (process.versions.bun && exists(launcher)) return { file: launcher, words: [entry] };
  const script = [besideSelf(`${entry}.cjs`), join(programsDir(), `${entry}.cjs`)].find(exists);
  if (script) return { file: process.versions.bun ? "node" : process.execPath, words: [script] };
  return { file: join(programsDir(), executableName(entry)), words: [] };
}
function respawnDetached(entry, args, { isIdle = false } = {}) {
  const { file, words, argv0 } = startOf2(entry);
  const options = { cwd: SYSTEM.rootFolder, detached: true, stdio: "ignore", windowsHide: true, argv0 };
  const child2 = childProcess().spawn(file, [...words, ...args], options);
  const { pid } = child2;
  if (isIdle && pid) orElse(() => setPriority(pid, constants2.priority.PRIORITY_LOW));
  child2.on("error", () => {
  }).unref();
}

// lib/agents/claude/settings.ts
var settingIn = (file, key) => memberOf(parseJson(readUsersFile(file) ?? "", file), key);
var settingsFilesFor = (root) => [
  join(claudeHome(), "settings.json"),
  ...["settings.json", "settings.local.json"].map((name) => join(root, ".claude", name))
];
function startsOurs(command2, hook) {
  const running2 = slashed(besideSelf(hook)).split("/").slice(-2).join("/");
  const named = new RegExp(`\\btreekeep(/[^\\s;|&]*)?(/|['"]? )${hook}\\b`);
  return named.test(slashed(command2)) || slashed(command2).includes(running2);
}
var commandsOn = (event, file, root) => handlersIn(readUsersFile(file, root) ?? "", file).flatMap((one) => one.event === event ? commandLineOf(one) : []);
function hasRemoveHook(root) {
  const files = settingsFilesFor(root);
  const switches = files.flatMap((file) => orElse(() => settingIn(file, "disableAllHooks")?.value) ?? []);
  const commands = files.flatMap((file) => orElse(() => commandsOn("WorktreeRemove", file, root), []));
  return switches.at(-1) !== true && commands.some((command2) => startsOurs(command2, "remove"));
}

// lib/agents/claude/background.ts
var currentJob = () => process.env.CLAUDE_JOB_DIR;
function hookMadeWorktreeOf(job) {
  const state = orElse(() => JSON.parse(readText(join(job, "state.json")) ?? ""));
  const path = fieldOf(state, "worktreeHookBased") === true && textOf(fieldOf(state, "worktreePath"));
  return path ? realPath(path) : void 0;
}
async function followJob(here, left) {
  const job = currentJob();
  if (!job) return;
  const former = left && workspaceAt(left);
  if (former) await letClientRemove(former, false);
  if (here?.record && samePath(hookMadeWorktreeOf(job) ?? "", here.path))
    await letClientRemove(here, hasRemoveHook(here.project.root));
}

// lib/state/reservations.ts
var CHECKED = 8;
var isReservation = shaped({ stateDir: is.fullPath });
var reservationName = (value, stateDir) => `${value}@${keyOf(stateDir)}.json`;
var valueIn = (name) => name.slice(0, name.indexOf("@"));
function reservationsIn(dir, field, isValue) {
  const noteFile2 = (stateDir) => join(stateDir, `${field}.json`);
  const isNote2 = shaped({ [field]: isValue });
  const noted = (stateDir) => readRecord(noteFile2(stateDir), isNote2)?.[field];
  const names = () => namesIn(dir).filter((name) => /^\w+@.*\.json$/.test(name));
  const namesFor = (value) => names().filter((name) => valueIn(name) === String(value));
  const hasReservation = (value, stateDir) => exists(join(dir, reservationName(value, stateDir)));
  const drop = (name) => removeFile(dirname(dir), join(dir, name));
  function matchesNote(name) {
    const owner = readRecord(join(dir, name), isReservation)?.stateDir;
    return !!owner && noted(owner)?.toString() === valueIn(name);
  }
  const isValid = (name) => orElse(() => matchesNote(name), true);
  function keepIfValid(name) {
    if (isValid(name)) return true;
    drop(name);
    return false;
  }
  function take2(value, stateDir) {
    const own = reservationName(value, stateDir);
    const hasRival = () => namesFor(value).some((name) => name !== own && keepIfValid(name));
    if (hasRival()) return false;
    updateRecord(noteFile2(stateDir), { [field]: value });
    writeRecord(join(dir, own), { stateDir }, { overDamaged: true });
    if (!hasRival()) return true;
    drop(own);
    return false;
  }
  return {
    /** The value that the workspace has, or had and would get back. It changes nothing. */
    current(stateDir) {
      const value = noted(stateDir);
      return value && (hasReservation(value, stateDir) || !namesFor(value).some(isValid)) ? value : void 0;
    },
    /**
     * The value that the workspace had, if no other has it, or else its first free choice, counted from 1. On the way it
     * drops some invalid reservations. `avoid` is told the values of the rest, and gives the choices that are not to be tried.
     */
    reserve(stateDir, choice, avoid = (_taken) => []) {
      const had = noted(stateDir);
      if (had && (hasReservation(had, stateDir) || take2(had, stateDir))) return had;
      const kept = names().filter((name, _, all) => Math.random() * all.length >= CHECKED || keepIfValid(name));
      const avoided = new Set(avoid(kept.map(valueIn)));
      for (let next = 1; ; next++) if (!avoided.has(choice(next)) && take2(choice(next), stateDir)) return choice(next);
    }
  };
}
var slots = () => reservationsIn(join(stateHome(), "slots"), "slot", is.count);
var slugsIn = (store) => reservationsIn(join(store, "slugs"), "slug", isSlug);
var LONGEST = 40;
var isSlug = (value) => typeof value === "string" && /^[a-z][a-z0-9_]+$/.test(value);
function slugOf(name, choice = 1) {
  const plain = name.normalize("NFKD").replace(new RegExp("\\p{M}", "gu"), "").toLowerCase();
  const words = plain.match(/[a-z0-9]+/g) ?? [];
  const joined = words.join("_");
  const whole = isSlug(joined) ? joined : ["w", ...words].join("_");
  const isPartial = words.length === 0 || whole.length > LONGEST || /[^\0-\x7f]/.test(plain);
  const ending = (isPartial ? `_${keyOf(name).slice(-6)}` : "") + (choice > 1 ? `_${choice}` : "");
  return whole.slice(0, LONGEST - ending.length).replace(/_$/, "") + ending;
}

// lib/system/ports.ts
var parseProcNet = (table2) => [...table2.matchAll(/^ *\d+: \w+:(\w{4}) \S+ 0A /gm)].map(([, port = ""]) => Number.parseInt(port, 16));
var parseNetstat = (table2) => [...table2.matchAll(/^ *tcp.*[.:](\d+) +(?:\*\.\*|\S+:0) /gim)].map(([, port]) => Number(port));
function askNetstat() {
  const program = process.platform === "win32" ? systemProgram("netstat") : "/usr/sbin/netstat";
  return parseNetstat(runNow(program, ["-an"], { timeoutMs: 5e3 }).stdout.toString());
}
function listeningPorts() {
  if (process.platform !== "linux") return new Set(orElse(askNetstat, []));
  const inTable = (name) => orElse(() => parseProcNet(readFileSync(`/proc/net/${name}`, "latin1")), []);
  return new Set(["tcp", "tcp6"].flatMap(inTable));
}

// lib/workspace/core/variables.ts
var PORT_BASE = 2e4;
var PORTS_EACH = 10;
var firstPort = (slot) => PORT_BASE + slot * PORTS_EACH;
var slotsListenedOn = () => [...listeningPorts()].map((port) => Math.floor((port - PORT_BASE) / PORTS_EACH));
function workspaceVariables({ name, path, project, stateDir }) {
  makeOneDir(stateDir);
  const inUse = (taken) => [...taken.map(Number), ...slotsListenedOn()];
  const slot = slots().reserve(stateDir, (number) => number, inUse);
  return {
    TREEKEEP_NAME: name,
    TREEKEEP_SLUG: slugsIn(project.store).reserve(stateDir, (choice) => slugOf(name, choice)),
    TREEKEEP_PATH: path,
    TREEKEEP_SOURCE: project.root,
    TREEKEEP_SLOT: String(slot),
    TREEKEEP_PORT: String(firstPort(slot))
  };
}

// lib/agents/claude/shell-variables.ts
var scriptOf = (session) => sessionFile(session).replace(/json$/, "sh");
function appendOnce(file, line2) {
  if (!readText(file)?.endsWith(line2)) append(file, line2);
}
function whenInside(folder, command2) {
  const [isThere, above] = [`[ "$_treekeep" -ef ${shellQuote(slashed(folder))} ]`, `"\${_treekeep%/*}"`];
  const climb = `_treekeep=$PWD; until ${isThere} || [ "$_treekeep" = ${above} ]; do _treekeep=${above}; done`;
  return `${climb}; if ${isThere}; then ${command2}; fi; unset _treekeep
`;
}
function shareVariables(session, workspace, say) {
  const script = shellQuote(slashed(scriptOf(session)));
  const { CLAUDE_ENV_FILE: clientScript } = process.env;
  try {
    if (clientScript) appendOnce(shellPath(clientScript), `
if [ -f ${script} ]; then . ${script}; fi
`);
    if (!workspace) return;
    const values = Object.entries(workspaceVariables(workspace)).map(([key, value]) => `${key}=${shellQuote(value)}`);
    appendOnce(scriptOf(session), whenInside(workspace.path, `export ${values.join(" ")}`));
  } catch (error) {
    say(`Could not give the shell its TREEKEEP_ variables: ${describe(error)}`);
  }
}
var forgetVariables = (session) => removeFile(stateHome(), scriptOf(session));

// lib/agents/claude/after-event.ts
var afterEvent = async (payload, { kind, agent, here, hasMoved }, say) => {
  const left = kind === "move" && payload.tool_name === "ExitWorktree" ? payload.tool_response : void 0;
  await followJob(here, textOf(fieldOf(left, "worktreePath")));
  if (kind === "end") forgetVariables(agent.session);
  else if (kind !== "stop" && (kind !== "prompt" || hasMoved)) shareVariables(agent.session, here, say);
  const { CLAUDE_CODE_SESSION_ATTENDED: attended, CLAUDE_PROJECT_DIR: launch } = process.env;
  const launched = kind === "prompt" && attended === "1" && launch && discover(launch);
  if (launched) notePrompt(launched.repository.commonDir);
  const needsTitle = payload.hook_event_name === "SessionStart" && !textOf(payload.session_title);
  return needsTitle && here && isFolder(here) ? { hookEventName: "SessionStart", sessionTitle: here.name } : void 0;
};

// lib/agents/hook-parts.ts
var DEFAULT_NAME = "claude";
var PROTOCOLS = /* @__PURE__ */ new Map([["claude", protocol], ["codex", protocol2], ["copilot", protocol3], ["gemini", protocol4], ["cursor", protocol5]]);
var AFTER_EVENT = /* @__PURE__ */ new Map([["claude", afterEvent]]);

// lib/agents/hook.ts
function knowsEvent({ name }, { hook_event_name: named }) {
  return !named || !!PROTOCOLS.get(DEFAULT_NAME)?.table[name]?.on.some(({ event }) => event === named);
}
function guestOf(input = {}) {
  return [...PROTOCOLS].find(
    ([, { guestSign: sign }]) => sign?.field ? input[sign.field] : sign && process.env[sign.variable]
  )?.[0];
}
function reportUnknownAgent(hook, kind, cwd) {
  const known = [...PROTOCOLS.keys()].join(", ");
  const problem = printable(`--agent "${kind}" is unknown, so its tool calls are not guarded. Name one of ${known}.`);
  log("error", cwd, `${hook.name}: ${problem}`);
  printError(`treekeep: ${problem}`);
  return problem;
}
async function runHook(hook) {
  const named = optionValue("agent");
  let protocol6 = PROTOCOLS.get(named ?? DEFAULT_NAME) ?? COMMON_PROTOCOL;
  let payload;
  const fail = (error) => {
    log("error", textOf(payload?.cwd), `${hook.name}: ${describe(error)}`);
    process.exit(hook.onError(describe(error), { protocol: protocol6, payload, error }));
  };
  process.on("uncaughtException", fail);
  try {
    if (process.argv[2] === "--help")
      return print(`${hook.name}: ${hook.summary}
It reads an agent's JSON payload on standard input.`);
    if (process.argv[2] === "--version") return print(`treekeep ${version}`);
    const startFolder = orElse(() => process.cwd());
    process.chdir(SYSTEM.rootFolder);
    const launch = launchOf();
    const late = JSON.parse(optionValue("late") ?? "null");
    const input = late?.payload ?? (launch?.isBackground ? void 0 : readJsonInput({ hasDeadline: !launch }));
    if (input !== void 0 && !isObject(input)) throw new Refusal("the hook's input is not a JSON object");
    const guest = named === void 0 ? guestOf(input) : void 0;
    const kind = late?.kind ?? named ?? guest ?? DEFAULT_NAME;
    protocol6 = PROTOCOLS.get(kind) ?? COMMON_PROTOCOL;
    if (guest && (!protocol6.table[hook.name] || protocol6.isRegistered?.(hook.name))) process.exit(0);
    payload = input && protocol6.translate(input);
    if (payload && !knowsEvent(hook, payload)) process.exit(0);
    const launchFolder = protocol6.launchFolder?.(startFolder);
    const isHeard = !launch?.isBackground && (protocol6.heardOn?.includes(String(payload?.hook_event_name)) ?? true);
    const problem = PROTOCOLS.has(kind) ? void 0 : reportUnknownAgent(hook, kind, textOf(input?.cwd));
    const given = Number(process.env[protocol6.pidVariable ?? ""]);
    const declaredPid = isRunning({ pid: given }) ? given : void 0;
    const agent = (of = payload) => {
      const pid = late?.pid ?? declaredPid ?? launch?.pid ?? callerPid();
      return { pid, kind, session: textOf(of?.session_id) ?? `process-${pid}`, shared: protocol6.sharesProcess };
    };
    if (payload && !late) hook.begin?.(payload, { protocol: protocol6, agent });
    const code = await withQueue(hook.isQueued ? launch : void 0, hook.name, (queued2) => {
      const earlier = queued2.map(protocol6.translate).filter((one) => knowsEvent(hook, one));
      payload ??= earlier.pop();
      const caller = { protocol: protocol6, launchFolder, problem, launch, isHeard, earlier, declaredPid, agent };
      return payload && hook.run(payload, caller);
    });
    process.exit(code ?? 0);
  } catch (error) {
    fail(error);
  }
}

// lib/git/remotes.ts
var REMOTES = "refs/remotes/";
var USUAL_DEFAULTS = ["main", "master", "trunk", "develop"];
var mainRemote = (names) => names.includes("origin") ? "origin" : names[0];
function defaultOfRemote(refs, remote) {
  const prefix2 = `${REMOTES}${remote}/`;
  const named = refs.get(`${prefix2}HEAD`)?.symref?.slice(prefix2.length);
  return named ?? USUAL_DEFAULTS.find((usual) => refs.has(prefix2 + usual));
}
async function defaultBranch(repository, refs) {
  const remotes = [...new Set([...refs.keys()].flatMap((ref2) => /^refs\/remotes\/([^/]+)\//.exec(ref2)?.[1] ?? []))];
  const remote = mainRemote(remotes);
  const name = defaultOfRemote(refs, remote) ?? USUAL_DEFAULTS.find((usual) => refs.has(HEADS + usual)) ?? (await readHead({ gitDir: repository.commonDir, repository })).branch;
  return { name, remote, remotes };
}
function refsOfBranch(refs, name, remote) {
  const candidates = [HEADS + name, refs.get(HEADS + name)?.upstream, `refs/remotes/${remote}/${name}`];
  return [...new Set(candidates)].filter((ref2) => ref2 !== void 0 && refs.has(ref2));
}
var branchOfRef = (ref2) => ref2.startsWith("refs/remotes/") ? shortName(ref2).replace(/^[^/]+\//, "") : shortName(ref2);
var namesRemote = ({ commonDir }) => /^\s*\[remote\b/m.test(configText(commonDir));

// lib/workspace/core/branches.ts
var TIPS = "refs/treekeep/tips/";
var DELETED = "refs/treekeep/deleted/";
var MADE = "refs/treekeep/made/";
var UPSTREAM = "upstream";
async function readBranches(repository) {
  const refs = await readRefs(repository, "refs/heads", "refs/remotes", TIPS, DELETED, MADE);
  return { refs, main: await defaultBranch(repository, refs) };
}
function pushedTip({ refs, main }, branch) {
  const upstream = refs.get(HEADS + branch)?.upstream ?? "";
  const namesakes = [main.remote, ...main.remotes].map((remote) => `${REMOTES}${remote}/${branch}`);
  const isCopy = upstream.startsWith(REMOTES) && branchOfRef(upstream) !== main.name;
  return [...namesakes, ...isCopy ? [upstream] : []].map((ref2) => refs.get(ref2)?.oid).find(Boolean);
}
function targetRefs({ refs, main }, target, own) {
  const names = [target, main.name].filter((name) => name !== void 0);
  const ours = names.flatMap((name) => refsOfBranch(refs, name, main.remote));
  const upstream = [...names, defaultOfRemote(refs, UPSTREAM)].map((name) => `${REMOTES}${UPSTREAM}/${name}`);
  const theirs = upstream.filter((ref2) => refs.has(ref2) && branchOfRef(ref2) !== own);
  return [.../* @__PURE__ */ new Set([...ours, ...theirs])].filter((ref2) => ref2 !== `${HEADS}${own}`);
}

// lib/workspace/core/origin.ts
function originOf(member) {
  const base4 = member.record ? void 0 : readText(claudeBaseFile(member.gitDir));
  if (base4 === void 0) return member.record;
  return { branch: `worktree-${basename(member.path)}`, ownsBranch: true, start: /^[0-9a-f]{40,}/.exec(base4)?.[0] };
}
var targetFile = ({ gitDir }) => join(ownDir(gitDir), "target.json");
var isTargetRecord = shaped({ target: optional(is.text) });
var targetOf = (member) => (member.record ?? readIfWhole(targetFile(member), isTargetRecord))?.target;
var isPushNote = shaped({ branch: is.text, commit: is.oid });
var noteFile = ({ gitDir }) => join(ownDir(gitDir), "pushed.json");
var pushNoteOf = (member) => readIfWhole(noteFile(member), isPushNote);
function notePush(member, note) {
  const old = pushNoteOf(member);
  if (old?.commit === note.commit && old.branch === note.branch) return;
  orElse(() => {
    makeOneDir(ownDir(member.gitDir));
    updateRecord(noteFile(member), note, { overDamaged: true });
  });
}
async function watchPush(member, branch, tip) {
  if (pushNoteOf(member)?.commit === tip || !namesRemote(member.repository)) return;
  const all = await readBranches(member.repository);
  const targets = targetRefs(all, targetOf(member));
  const isCopy = ([ref2, { oid, symref }]) => oid === tip && ref2.startsWith(REMOTES) && !symref && !targets.includes(ref2);
  const commit = [...all.refs].some(isCopy) ? tip : pushedTip(all, branch);
  if (commit) notePush(member, { branch, commit });
}
var isSquashNote = shaped({ tip: is.oid, commit: optional(is.oid) });
var wasTipOf = async (repository, branch, commit) => (await readReflog(repository, repository.commonDir, HEADS + branch)).some(({ oid }) => oid === commit);
var tipRef = (workspace, member) => TIPS + (workspace.record ? flat(workspace.name) : basename(member.gitDir));
async function saveTip(repository, ref2, branch, tip, sync = false) {
  const old = await tipOfRef(repository, ref2);
  if (old === tip) return;
  const isLast = old && !await wasTipOf(repository, branch, old) && (await commitsBeyond(repository, [old], LASTING)).size > 0;
  const aside = isLast ? [{ ref: `${ref2}-${old.slice(0, 8)}`, to: old }] : [];
  await updateRefs(repository, [...aside, { ref: ref2, to: tip }], { message: `treekeep: tip of ${branch}`, sync });
}

// lib/workspace/checkpoint/tips.ts
async function startOf3(member) {
  const { repository } = member;
  const origin = originOf(member);
  const main = origin ? void 0 : await readHead({ gitDir: repository.commonDir, repository });
  return main?.branch && main.branch !== (await readHead(member)).branch ? tipOfRef(repository, HEADS + main.branch) : origin?.start;
}
async function saveTips(workspace) {
  for (const member of workspace.members) {
    const { repository } = member;
    const { branch } = await readHead(member);
    if (!branch) continue;
    const tip = await tipOfRef(repository, HEADS + branch);
    if (!tip || tip === await startOf3(member)) continue;
    await saveTip(repository, tipRef(workspace, member), branch, tip);
    await watchPush(member, branch, tip);
  }
}

// lib/workspace/hold/session.ts
var EXPLAINED = "explained.json";
var EXPLANATION = "This worktree is now pinned. If Claude Code says at exit that it could not remove it, the pin is the reason. `treekeep remove` or `treekeep prune` takes it to the trash instead.";
function isolationAfter({ kind, here, agent }, before) {
  const current = here?.path ?? null;
  if (kind === "resume") return current ?? before?.workspace ?? null;
  if (kind === "clear") {
    const earlier = here && holderOf(here, agent)?.session;
    const record = earlier ? readSession(earlier) : void 0;
    return record ? record.workspace : current;
  }
  const followsFolder = kind === "start" || kind === "move" || kind === "end" || kind === "prompt" && before?.resumed;
  return followsFolder || !before ? current : before.workspace;
}
var hasClientLock = ({ members }) => members.some(({ gitDir }) => lockOf(gitDir).kind === "client");
function wantsPin(workspace, say) {
  if (isManaged(workspace) || hasClientLock(workspace)) return true;
  const { settings, problem } = settingsOrDefaults(workspace.project);
  if (problem) say(describe(problem));
  return !!problem || settings.pin === "all";
}
async function pin(workspace, event, say) {
  if (isPinned(workspace) || !wantsPin(workspace, say)) return;
  const byClient = isClientMade(workspace) || hasClientLock(workspace);
  await pinAutomatically(workspace, event.ownsLock);
  if (!byClient || exists(join(workspace.stateDir, EXPLAINED))) return;
  writeState(workspace, EXPLAINED, {});
  say(EXPLANATION);
}
async function attempt(what, path, say, step) {
  try {
    return await step();
  } catch (error) {
    const message = `Could not ${what}${path ? ` ${path}` : ""}: ${describe(error)}`;
    log("error", path, message);
    say(message);
    return void 0;
  }
}
async function occupy(workspace, event, say) {
  const { kind, agent } = event;
  const { path } = workspace;
  const activity = kind === "prompt" || kind === "move" ? "working" : "waiting";
  const isNew = await attempt("hold", path, say, () => hold(workspace, agent, activity));
  const arrives = isNew !== false || kind !== "prompt" && kind !== "stop";
  await attempt("pin", path, arrives ? say : () => {
  }, () => pin(workspace, event, say));
  if (kind === "prompt") return;
  await attempt("save the branch tip of", path, say, async () => {
    const { problem } = await repaired(workspace);
    if (problem && arrives) say(`${path} needs repair: ${problem}`);
    await saveTips(workspace);
  });
}
async function release(workspace, agent) {
  dropHolder(workspace, agent);
  await liftSessionPin(workspace);
  await saveTips(workspace);
}
async function track(event, say) {
  const { kind, agent, here } = event;
  const before = await attempt("read the session record", void 0, say, () => ({
    record: readSession(agent.session)
  }));
  const isolated = isolationAfter(event, before?.record);
  const wanted = new Set([isolated ?? [], here?.path ?? []].flat());
  const held2 = [];
  for (const path of /* @__PURE__ */ new Set([...wanted, ...before?.record?.held ?? []])) {
    const workspace = path === here?.path ? here : workspaceAt(path);
    if (workspace?.path !== path || isMissing(workspace)) continue;
    if (kind === "end" || !wanted.has(path)) await attempt("release", path, say, () => release(workspace, agent));
    else {
      await occupy(workspace, event, say);
      held2.push(path);
    }
  }
  const resumed = kind === "resume" && !here || void 0;
  const after = { workspace: isolated, held: held2, resumed };
  const summary = (record) => JSON.stringify([record?.workspace, record?.held, record?.resumed]);
  const hasMoved = summary(after) !== summary(before?.record);
  if (!before && kind !== "start" && kind !== "move") return hasMoved;
  await attempt("write the session record", void 0, say, () => {
    if (kind === "end" && !isolated) forgetSession(agent.session);
    else if (hasMoved) writeSession(agent.session, after);
  });
  return hasMoved;
}

// lib/git/ignore.ts
var MEMBER = /\[:\w+:\]|\\.|(?!\[:\w+:\])[^\\\]]/.source;
var SET = `\\[(?:[!^]|(?![!^]))(?:\\]|${MEMBER})(?:${MEMBER}){0,255}\\]`;
var TOKEN = new RegExp(`\\*+|${SET}|\\\\.|.`, "gs");
var literalPattern = (path) => `/${slashed(path).replace(/[\\*?[]| $/g, "\\$&")}`;
var excludeFile = ({ commonDir }) => join(commonDir, "info", "exclude");
var FOR_NOW = "# treekeep takes the next line out again: ";
var LINES_FOR_NOW = new RegExp(`^${FOR_NOW}/(.+)\\r?\\n/\\1\\r?\\n`, "gm");
var excludeBytes = (repository) => readBytes(excludeFile(repository))?.toString("latin1") ?? "";
var pathIn = (pattern = "") => Buffer.from(pattern.replace(/\\(.)/g, "$1"), "latin1").toString();
function exclude(repository, path, { forNow = false } = {}) {
  const file = excludeFile(repository);
  const pattern = literalPattern(path);
  const text2 = readText(file) ?? "";
  if (text2.split(/\r?\n/).includes(pattern)) return;
  const comment = forNow ? `${FOR_NOW}${pattern}
` : "";
  append(file, `${text2 === "" || text2.endsWith("\n") ? "" : "\n"}${comment}${pattern}
`);
}
var excludedForNow = (repository) => [...excludeBytes(repository).matchAll(LINES_FOR_NOW)].map(([, pattern]) => pathIn(pattern));

// lib/workspace/prepare/hide.ts
var isUsual = (folder) => /(^|[/\\])\.?worktrees$/.test(folder);
var npmignoreIn = (dir) => join(dir, ".npmignore");
var HEADER2 = "# treekeep keeps worktrees out of packages, and deletes this file after the last of them.\n";
var isOurs = (file) => !!orElse(() => readText(file)?.startsWith(HEADER2));
var contentsPattern = (folder) => `${basename(folder).replace(/[\\*?[#!]/g, "\\$&")}/**`;
function updateNpmignore(repository, top, dir) {
  const [file, isWhole] = [npmignoreIn(dir), isUsual(relative(top, dir))];
  if (exists(file) && !isOurs(file)) return false;
  const isSafe = !samePath(dir, top) && !exists(join(dir, ".gitignore"));
  const hidden = isWhole ? pathsIn(dir) : excludedForNow(repository).map((path) => join(top, path));
  const here = hidden.filter((path) => (isWhole || isSafe) && dirname(path) === dir && path !== file && exists(path));
  const text2 = `${HEADER2}${isWhole ? "*" : here.map(contentsPattern).join("\n")}
`;
  if (here.length === 0) removeFile(dir, file);
  else if (readText(file) !== text2) writeAlone(file, text2);
  return here.length > 0;
}
async function hideWorkspace(path, waitMs) {
  const dir = dirname(path);
  const { repository, path: top } = checkoutAround(dir) ?? {};
  if (!repository || !top) return;
  const forNow = !isUsual(relative(top, dir));
  const hide = () => {
    exclude(repository, relative(top, forNow ? path : dir), { forNow });
    if (orElse(() => updateNpmignore(repository, top, dir)) && forNow)
      exclude(repository, relative(top, npmignoreIn(dir)), { forNow });
  };
  await withRegistry(repository.commonDir, hide, waitMs);
}
var hideAgain = (path) => hideWorkspace(path, 0).catch(() => {
});

// lib/agents/pin-hook.ts
var isRoutine = (kind) => kind === "prompt" || kind === "stop";
var endedMarker = (session) => `pin-worktree.ended-${keyOf(session)}`;
function setMarkers(launch, { kind, agent, here }, cwd, notices) {
  if (!isRoutine(kind))
    dropMarkers(launch, new RegExp(`^${endedMarker(agent.session)}$|^(?!checkpoint\\.|.*\\.ended-)`));
  if (kind === "end") setMarker(launch, endedMarker(agent.session), { does: "nothing" });
  if (kind === "end" || !isLaunchedIn(launch, cwd)) return;
  const does = here || orElse(() => readSession(agent.session)?.workspace, true) ? "later" : "nothing";
  setMarker(launch, "pin-worktree.stop", { does, onlyHere: true });
  if (kind === "prompt") setMarker(launch, "pin-worktree.prompt", { does, onlyHere: true, unless: notices });
}
async function follow(payload, caller, isHeard) {
  const { protocol: protocol6, problem, launch } = caller;
  const { kind, cwd } = protocol6.readEvent(payload);
  if (!kind) return;
  const agent = caller.agent(payload);
  if (launch && isRoutine(kind) && (hasMarker(launch, endedMarker(agent.session)) || !isRunning(agent))) return;
  const here = workspaceAt(cwd);
  if (!here && kind !== "end" && !exists(cwd)) throw new Refusal(`the session's folder ${cwd} no longer exists`);
  const project = projectAt(cwd, here);
  if (project.repository || here) noteProject(project);
  const lines2 = problem ? [problem] : [];
  const say = (line2) => lines2.push(line2);
  const ownsLock = (pid) => pid === agent.pid || !caller.declaredPid && isSelfOrAncestor(pid);
  const event = { kind, agent, here, ownsLock };
  const hasMoved = await track(event, say);
  if (here && isManaged(here) && !isRoutine(kind) && kind !== "end") await hideAgain(here.path);
  const more = await AFTER_EVENT.get(agent.kind)?.(payload, { ...event, hasMoved }, say);
  if (!isHeard) return lines2.forEach(asNotice(project));
  const isAttended = ![...PROTOCOLS.values()].some((one) => one.isUnattended?.());
  if (isAttended && kind !== "end" && kind !== "stop") lines2.push(...takeNotices(project.store, here?.stateDir));
  if (launch) setMarkers(launch, event, cwd, isAttended ? [noticesDir(project.store)] : []);
  protocol6.answer(messageOf(lines2), more);
}
var pinHook = {
  name: "pin-worktree",
  summary: "locks the worktree that a session is in, so that nothing else deletes it",
  isQueued: true,
  // Clients kill the hooks of a session's end early, Claude Code those of a plugin after 1.5 s. So a hook that is still
  // at work after one second leaves the event to a detached copy of itself.
  begin(payload, { agent }) {
    if (eventKindOf(payload) !== "end" || payload.reason === "resume") return;
    const { hook_event_name, session_id, cwd } = payload;
    const late = JSON.stringify({ ...agent(), payload: { hook_event_name, session_id, cwd } });
    const handOver = () => {
      respawnDetached("pin-worktree", [...process.argv.slice(2), `--late=${late}`]);
      process.exit(0);
    };
    setTimeout(handOver, Math.max(1e3 - process.uptime() * 1e3, 0));
  },
  async run(payload, caller) {
    const others = uniqueBy(caller.earlier, "session_id").filter((one) => one.session_id !== payload.session_id);
    for (const other of others) await follow(other, caller, false).catch(() => {
    });
    await follow(payload, caller, caller.isHeard);
    return 0;
  },
  onError(line2, { protocol: protocol6, payload, error }) {
    if (error instanceof RefusedByGit && payload?.hook_event_name !== "SessionStart") return 0;
    protocol6.answer(messageOf([`Could not pin: ${line2}`]));
    return 0;
  }
};

// hooks/pin-worktree.ts
runHook(pinHook);
