#!/usr/bin/env node
"use strict";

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
function decode(bytes2) {
  const encoding = encodingOf(bytes2);
  return encoding === "utf-8" ? bytes2.toString().replace(/^\ufeff/, "") : new TextDecoder(encoding).decode(bytes2);
}
function encodingOf(bytes2) {
  if (bytes2[0] === 255 && bytes2[1] === 254) return "utf-16le";
  return bytes2[0] === 254 && bytes2[1] === 255 ? "utf-16be" : "utf-8";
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
function plural(count2, noun, many = `${noun}s`) {
  return `${count2} ${count2 === 1 ? noun : many}`;
}
function fields(output2, end = "\0") {
  return output2.split(end).slice(0, -1);
}
var lines = (output2) => fields(output2, "\n");
var lastLine = (text2) => text2.split(/[\r\n]/).at(-1) ?? "";
var someOf = (items, most = 3) => [...items.slice(0, most), ...items.length > most ? ["..."] : []].join(", ");

// lib/system/errors.ts
var Refusal = class extends Error {
  constructor(cause, hint) {
    super(cause);
    this.hint = hint;
  }
  hint;
};
var UsageError = class extends Refusal {
};
function errorCode(error) {
  return error?.code;
}
function causeOf(error) {
  return error instanceof Error ? error.message : String(error);
}
function orElse(ask2, otherwise) {
  try {
    return ask2();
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

// imports:node:path
var { basename, delimiter, dirname, isAbsolute, join, parse, posix, relative, resolve, sep, toNamespacedPath, win32 } = require("node:path");

// imports:node:fs
var { accessSync, appendFileSync, chmodSync, closeSync, constants, copyFileSync, existsSync, fstatSync, fsyncSync, lchownSync, linkSync, lstatSync, lutimesSync, mkdirSync, mkdtempSync, openSync, readFileSync, readSync, readdirSync, readlinkSync, realpathSync, renameSync, rmdirSync, statSync, statfsSync, symlinkSync, truncateSync, unlinkSync, utimesSync, writeFileSync, writeSync } = require("node:fs");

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
function isFileName(name, platform = process.platform) {
  return platform !== "win32" || !/[<>:"|?*]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(name);
}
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
function readWhole(file, limit, read2, empty) {
  const stat = ifPresent(() => statSync(file, { throwIfNoEntry: false }));
  if (!stat) return void 0;
  if (stat.isDirectory())
    throw new Refusal(`${file} cannot be read, as it is a folder`, "Make it a file, or delete it.");
  if (stat.size > limit) throw tooLarge(file, limit);
  return stat.isFile() ? ifPresent(read2) : empty;
}
var readBytes = (file, limit = LIMITS.fileBytes) => readWhole(file, limit, () => readFileSync(file), Buffer.alloc(0));
var readText = (file, limit = LIMITS.fileBytes) => readWhole(file, limit, () => readFileSync(file, "utf8"), "");
var namesIn = (dir) => (statOf(dir) && ifPresent(() => readdirSync(dir))) ?? [];
var pathsIn = (dir) => namesIn(dir).map((name) => join(dir, name));
var entriesIn = (dir) => ifPresent(() => readdirSync(dir, { withFileTypes: true })) ?? [];
var isVacant = (path) => statOf(path)?.isDirectory() ? namesIn(path).length === 0 : !exists(path);
function mayAccess(path, mode) {
  try {
    accessSync(path, mode);
    return true;
  } catch {
    return false;
  }
}
var mayWrite = (path) => mayAccess(path, constants.W_OK);
function requireSandboxAllows(paths) {
  const sandbox = sandboxAround();
  const isClosed = (path) => {
    const nearest = [...upward(path)].find((one) => statOf(one)?.isSymbolicLink() === false) ?? path;
    return !mayWrite(nearest) || statOf(nearest)?.isCharacterDevice();
  };
  const closed = sandbox && paths.find(isClosed);
  if (closed) throw new Refusal(`cannot write to ${closed}`, sandbox.remedy);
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
function keepingTime(dir, action) {
  const stat = statOf(dir);
  action();
  if (stat) orElse(() => utimesSync(dir, stat.atimeMs / 1e3, stat.mtimeMs / 1e3));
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
var listing = (path) => orElse(() => ifPresent(() => readdirSync(path, { withFileTypes: true, encoding: "latin1" })) ?? []);
function* foldersUnder(root, skipped) {
  const pending = [Buffer.from(root).toString("latin1")];
  for (let dir = pending.pop(); dir !== void 0; dir = pending.pop()) {
    const path = Buffer.from(dir, "latin1");
    if (skipped?.has(path.toString())) continue;
    const entries = listing(process.platform === "win32" ? path.toString() : path);
    yield { path: path.toString(), names: entries?.map((entry) => entry.name) };
    for (const entry of entries ?? []) {
      if (entry.isDirectory() && entry.name !== ".git") pending.push(dir + sep + entry.name);
    }
  }
}
function* statsUnder(path) {
  const stat = orElse(() => statOf(path));
  if (stat) yield stat;
  if (!stat?.isDirectory()) return;
  for (const { name } of listing(path) ?? []) yield* statsUnder(child(path, Buffer.from(name, "latin1")));
}
var hasFiles = (dir) => entriesIn(dir).some((entry) => !entry.isDirectory() || hasFiles(dir + sep + entry.name));
var diskUse = (stat) => process.platform === "win32" ? stat.size : stat.blocks * 512;
function sumUnder(path, measure) {
  let sum2 = 0;
  for (const stat of statsUnder(bytesOf(path))) sum2 += measure(stat);
  return Math.round(sum2);
}
function sizeOf(path) {
  const seen = /* @__PURE__ */ new Set();
  const isFirst = ({ dev, ino }) => seen.size < seen.add(`${dev}:${ino}`).size;
  return sumUnder(path, (stat) => stat.nlink < 2 || isFirst(stat) ? diskUse(stat) : 0);
}
var ownSizeOf = (path) => sumUnder(path, (stat) => diskUse(stat) / (stat.isDirectory() ? 1 : stat.nlink || 1));
var lastWrite = (path) => Number(stampOf(path).split(":")[1]);
function stampOf(path) {
  let [count2, newest] = [0, 0];
  for (const stat of statsUnder(bytesOf(path))) [count2, newest] = [count2 + 1, Math.max(newest, stat.ctimeMs)];
  return `${count2}:${newest}`;
}
function syncTree(path) {
  const stat = statOf(path);
  if (stat?.isDirectory()) for (const name of childrenOf(bytesOf(path))) syncTree(child(bytesOf(path), name));
  if (stat?.isDirectory() || stat?.isFile() && stat.nlink === 1) syncPath(path);
}
function isAheadOf(source, copy) {
  const stat = statOf(source);
  if (stat?.isFile()) return stat.mtimeMs > (statOf(copy)?.mtimeMs ?? -Infinity) + 1;
  const [from2, to] = [bytesOf(source), bytesOf(copy)];
  return !!stat?.isDirectory() && childrenOf(from2).some((name) => isAheadOf(child(from2, name), child(to, name)));
}
function linkType(target, isFolder3) {
  if (!isFolder3) return "file";
  return /^([a-z]:|\\\\\?)\\/i.test(target) ? "junction" : "dir";
}
function copyLink(from2, to) {
  if (process.platform === "win32") {
    const target = readlinkSync(from2);
    symlinkSync(target, to.toString(), linkType(target, !!ifPresent(() => statSync(from2))?.isDirectory()));
  } else symlinkSync(readlinkSync(from2, "buffer"), to);
}
function copyTree(from2, to, { folderExists = false, link: link2 = false } = {}) {
  const stat = lstatSync(from2);
  if (link2 && stat.isFile() && orElse(() => linkSync(from2, to), false) !== false) return;
  if (stat.isSymbolicLink()) copyLink(from2, to);
  else if (stat.isFile()) copyFileSync(from2, to, constants.COPYFILE_FICLONE | constants.COPYFILE_EXCL);
  else if (stat.isDirectory()) {
    if (!folderExists) mkdirSync(to, 448);
    const [source, target] = [bytesOf(from2), bytesOf(to)];
    for (const name of childrenOf(source)) copyTree(child(source, name), child(target, name), { link: link2 });
  } else return;
  if (process.getuid?.() === 0) lchownSync(to, stat.uid, stat.gid);
  if (!stat.isSymbolicLink()) chmodSync(to, stat.mode);
  lutimesSync(to, stat.atimeMs / 1e3, stat.mtimeMs / 1e3);
}

// lib/system/erase.ts
function linkOnTheWay(root, dir) {
  const [top, bottom] = [resolve(root), resolve(dir)];
  if (!isWithin(bottom, top)) throw new Refusal(`${dir} lies outside ${root}, so nothing in it is deleted`);
  const folders = [...upward(bottom)].filter((folder) => !isWithin(top, folder));
  return folders.findLast((folder) => statOf(folder)?.isSymbolicLink());
}
function requireNoLink(root, dir) {
  const link2 = linkOnTheWay(root, dir);
  if (link2) throw new Refusal(`${link2} is a link, and nothing behind a link is deleted`, "Put a folder in its place.");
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
function removeIfEmpty(root, dir) {
  try {
    requireNoLink(root, dirname(dir));
    if (!statOf(dir)?.isDirectory()) return false;
    rmdirSync(dir);
    return true;
  } catch {
    return false;
  }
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
function eraseAround(root, dir, kept, skeletons = []) {
  if (!exists(dir)) return 0;
  requireNoLink(root, dir);
  const inodesOf = (paths) => new Set(paths.map((path) => statOf(resolve(dir, path))?.ino));
  const [whole, hollow] = [inodesOf(kept), inodesOf(skeletons)];
  const above = inodesOf(kept.flatMap((path) => [...upward(resolve(dir, path))].filter((one) => isWithin(one, dir))));
  const eraseIn = (folder, keepsFolders) => childrenOf(folder).reduce((freed, name) => {
    const [path, stat] = [child(folder, name), statOf(child(folder, name))];
    if (!stat || whole.has(stat.ino)) return freed;
    const stays = stat.isDirectory() && (keepsFolders || above.has(stat.ino));
    return freed + (stays ? eraseIn(path, keepsFolders || hollow.has(stat.ino)) : eraseOrExplain(path, isDotGit));
  }, 0);
  return eraseIn(bytesOf(dir), false);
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
var lanes = () => Math.min(availableParallelism() * 2, 16);
async function mapParallel(items, action) {
  const results = [];
  const queue = (function* () {
    yield* items.entries();
  })();
  const workers = Array.from({ length: Math.min(items.length, lanes()) }, async () => {
    for (const [index, item] of queue) results[index] = await action(item);
  });
  await Promise.all(workers).finally(() => Promise.allSettled(workers));
  return results;
}
async function together(tasks) {
  await Promise.allSettled(tasks);
  return Promise.all(tasks);
}
function groupBy(items, keyOf2) {
  const groups = /* @__PURE__ */ new Map();
  for (const item of items) {
    const key = keyOf2(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
function remembering(compute) {
  const results = /* @__PURE__ */ new Map();
  return (argument) => (results.has(argument) ? results : results.set(argument, compute(argument))).get(argument);
}
var once = (compute) => remembering(compute);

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
function handBack(home3, names, levels = Infinity) {
  const owner = isRoot() ? statSync(home3) : void 0;
  if (!owner?.uid) return;
  const visit = (path, left) => orElse(() => {
    const stat = lstatSync(path);
    if (stat.uid === 0 && (stat.isDirectory() || stat.nlink === 1)) lchownSync(path, owner.uid, owner.gid);
    if (stat.isDirectory() && left > 0) for (const name of readdirSync(path)) visit(join(path, name), left - 1);
  });
  for (const name of names) visit(join(home3, name), levels);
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
  const line3 = [file, ...args].map(batchWord).join(" ");
  requireOneLine(line3, `It runs ${file}, so put each argument on one line.`);
  const switches = ["/d", "/e:on", "/v:off", "/s", "/c"];
  return { file: systemProgram("cmd"), args: [...switches, `"${line3}"`], windowsVerbatimArguments: true };
}
function shellStart(line3, platform = process.platform) {
  if (platform !== "win32") return { file: "/bin/sh", args: ["-c", line3] };
  requireOneLine(line3.trim(), "Give each line as a command of its own.");
  return { file: systemProgram("cmd"), args: ["/d", "/s", "/c", `"${line3.trim()}"`], windowsVerbatimArguments: true };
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
var addWithAncestors = (pids, pid) => void findAncestor((one) => !pids.add(one), pid);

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
function sweepTickets(dir) {
  ticketsIn(dir).forEach(liveOwnerOrDrop);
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
var SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];
var DRAIN_MS = 250;
var running = /* @__PURE__ */ new Set();
var interruption;
var interruptions = 0;
var wasInterrupted = () => interruptions > 0;
var childProcess = () => require("node:child_process");
var isOwnChild = (pid) => [...running].some((child2) => child2.pid === pid);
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
async function interruptible(action) {
  const onSignal = (signal) => {
    interruption = signal;
    interruptions++;
    running.forEach(stop);
  };
  for (const signal of SIGNALS) process.once(signal, onSignal);
  try {
    return await action();
  } finally {
    for (const signal of SIGNALS) process.off(signal, onSignal);
    interruption = void 0;
  }
}
function runNow(command2, args, options) {
  const { cwd, env = process.env, input, timeoutMs: timeout } = options;
  const { file, args: argv, ...start } = locate(command2, args, env, options);
  const how = { ...start, cwd, env, input, timeout, maxBuffer: LIMITS.fileBytes, windowsHide: true };
  const { error, status: status2, stdout, stderr } = childProcess().spawnSync(file, argv, how);
  if (errorCode(error) === "ETIMEDOUT") throw new Overdue(`${command2} did not end within ${timeout / 1e3} s`);
  if (error) throw startFailure(error, command2, cwd);
  return { code: status2 ?? 1, stdout, stderr: stderr.toString() };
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
var NO_FETCH = { GIT_NO_LAZY_FETCH: "1" };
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
  const bytes2 = typeof input === "string" ? Buffer.from(input, encoding) : input;
  const { code, stdout, stderr } = await (options.blocks ? runNow : run)("git", argv, { ...setting2, input: bytes2 });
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
  const { code, output: output2 } = await runGit(location, args, { expect: [0, 1], ...options });
  return code === 0 ? output2.replace(/\n$/, "") : void 0;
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
async function readConfigEntries(location, file) {
  const output2 = await git(location, ["config", ...file ? ["--file", file] : [], "-z", "--list"], { hooks: !file });
  return fields(output2).map((record) => {
    const [key = "", ...value] = record.split("\n");
    return [key, value.length > 0 ? value.join("\n") : "true"];
  });
}
async function readConfig(location, file) {
  return new Map(await readConfigEntries(location, file));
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
  const named2 = exists(file) ? readPointer(file) : gitDir;
  return named2 && hasStores(named2) ? realPath(named2) : void 0;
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
function fenceOff(dir) {
  const file = join(dir, ".git");
  try {
    if (!statOf(file)?.size) append(file, FENCE);
  } catch (error) {
    if (!exists(file)) throw error;
  }
}

// lib/git/head.ts
var usesReftable = (repository) => exists(join(repository.commonDir, "reftable"));
function requireOwnRefStore({ commonDir, path }) {
  if (!statOf(join(commonDir, "refs", "heads"))?.isFile()) return;
  const store = /^[ \t]*refstorage[ \t]*=[ \t"]*(\w+:\/\/.*)/im.exec(configText(commonDir))?.[1];
  if (store)
    throw new Refusal(
      `${path} keeps its refs outside its git directory (extensions.refStorage is ${store}), which is not supported`,
      "Use `git worktree` there."
    );
}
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
var RETURN_FILES = { "rebase-merge/head-name": HEADS, "rebase-apply/head-name": HEADS, BISECT_START: "" };
function returnBranch(gitDir) {
  for (const [file, prefix2] of Object.entries(RETURN_FILES)) {
    const text2 = readText(join(gitDir, file))?.trim();
    if (text2?.startsWith(prefix2) && !/^[0-9a-f]{40,}$/.test(text2)) return text2.slice(prefix2.length);
  }
  return void 0;
}
async function occupiedBranch(checkout) {
  return (await readHead(checkout)).branch ?? returnBranch(checkout.gitDir);
}
function branchNow({ gitDir, repository }) {
  const ask2 = () => askGitNow(explicitLocation(gitDir), ["symbolic-ref", "-q", "HEAD"]).stdout.toString();
  return (usesReftable(repository) ? shortName(ask2().trim()) : headInFile(gitDir).branch) || returnBranch(gitDir);
}
var textIn = (gitDir, file) => orElse(() => readText(join(gitDir, file)), "") ?? "";
var hasDamagedHead = (gitDir) => !orElse(() => hasValidHead(gitDir), false);
async function usesBranch(checkout, branch) {
  const textOf2 = (file) => textIn(checkout.gitDir, file);
  const returns = Object.entries(RETURN_FILES).some(([file, prefix2]) => textOf2(file).trim() === prefix2 + branch);
  const moves = lines(textOf2("rebase-merge/update-refs")).includes(HEADS + branch);
  return returns || moves || !hasDamagedHead(checkout.gitDir) && (await readHead(checkout)).branch === branch;
}
var lostHeadAt = ({ gitDir }, oid) => hasDamagedHead(gitDir) && lines(textIn(gitDir, "logs/HEAD")).at(-1)?.split(" ")[1] === oid;
var OPERATION_FILES = {
  "rebase-merge": "rebase",
  "rebase-apply/applying": "am",
  "rebase-apply": "rebase",
  MERGE_HEAD: "merge",
  BISECT_LOG: "bisect",
  sequencer: "cherry-pick or revert"
};
var OPERATION_REFS = { CHERRY_PICK_HEAD: "cherry-pick", REVERT_HEAD: "revert", MERGE_AUTOSTASH: "merge autostash" };
var incomingCommit = (gitDir) => ["MERGE_HEAD", "REBASE_HEAD", "CHERRY_PICK_HEAD"].map((name) => oidIn(textIn(gitDir, name))).find(Boolean);
var autostashIn = (gitDir) => ["rebase-merge/autostash", "rebase-apply/autostash", "MERGE_AUTOSTASH"].flatMap(
  (name) => oidIn(textIn(gitDir, name)) ?? []
);
async function operationIn({ gitDir, repository }) {
  const found = Object.entries({ ...OPERATION_REFS, ...OPERATION_FILES }).find(([file]) => exists(join(gitDir, file)));
  if (found || !usesReftable(repository)) return found?.[1];
  const names = Object.keys(OPERATION_REFS);
  const answers = lines(await gitOnEach(explicitLocation(gitDir), ["cat-file", "--batch-check"], names));
  return Object.values(OPERATION_REFS).find((_, index) => !answers[index]?.endsWith(" missing"));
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
  function fail2(expected, offset = at) {
    const found = offset < text2.length ? JSON.stringify(text2[offset]) : "the end of the file";
    throw new Refusal(`${positionIn(file, text2, offset)}: expected ${expected}, found ${found}`, "Correct the file.");
  }
  function match2(pattern) {
    pattern.lastIndex = at;
    const token = pattern.exec(text2)?.[0];
    at += token?.length ?? 0;
    return token;
  }
  function take4(char) {
    match2(blank);
    if (text2[at] !== char) return false;
    at++;
    return true;
  }
  function scalar(pattern, expected) {
    const start = at;
    const token = match2(pattern) ?? fail2(expected);
    const value = orElse(() => JSON.parse(token));
    if (value === void 0) fail2("a string with valid escapes (write \\\\ for a backslash, \\t for a tab)", start);
    return value;
  }
  function member(depth) {
    match2(blank);
    const start = at;
    const name = scalar(STRING, "a key in double quotes");
    if (!take4(":")) fail2('":"');
    return { ...node(depth), key: { name, start } };
  }
  function list2(close, item) {
    const children = [];
    if (take4(close)) return children;
    for (; ; ) {
      children.push(item());
      if (take4(close)) return children;
      if (!take4(",")) fail2(`"," or "${close}"`);
      if (relaxed && take4(close)) return children;
    }
  }
  function node(depth) {
    match2(blank);
    const start = at;
    if (depth > LIMITS.jsonLevels) fail2(`at most ${LIMITS.jsonLevels} levels`);
    if (take4("[")) {
      const children = list2("]", () => node(depth + 1));
      return { value: children.map((child2) => child2.value), start, end: at, children };
    }
    if (take4("{")) {
      const children = list2("}", () => member(depth + 1));
      const value2 = Object.fromEntries(children.map((child2) => [child2.key?.name, child2.value]));
      return { value: value2, start, end: at, children };
    }
    const value = text2[at] === '"' ? scalar(STRING, "a string that ends on its line") : scalar(LITERAL, "a value");
    return { value, start, end: at };
  }
  match2(blank);
  if (at === text2.length) return void 0;
  const root = node(0);
  match2(blank);
  if (at < text2.length) fail2("the end of the file");
  return root;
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
var STASH = "refs/stash";
async function readRefs(location, ...prefixes) {
  const format = "--format=%(refname) %(objectname) %(symref) %(upstream)";
  const refs = /* @__PURE__ */ new Map();
  for (const line3 of lines(await git(location, ["for-each-ref", format, ...prefixes]))) {
    const [ref2 = "", oid = "", symref, upstream] = line3.split(" ");
    refs.set(ref2, { oid, symref: symref || void 0, upstream: upstream || void 0 });
  }
  return refs;
}
async function tipOfRef(repository, ref2) {
  const [file, packed] = [join(repository.commonDir, ref2), join(repository.commonDir, "packed-refs")];
  const loose = statOf(file)?.isFile() && oidIn(readLine(file));
  if (loose) return loose;
  const isInFiles = !usesReftable(repository) && !exists(file);
  const isAbsent2 = isInFiles && (statOf(packed)?.size ?? 0) < SMALL_BYTES && !readBytes(packed)?.includes(` ${ref2}
`);
  return isAbsent2 ? void 0 : resolveCommit(repository, ref2);
}
function requireWholeBranch({ commonDir }, branch) {
  const [file, reflog] = [join(commonDir, "refs", "heads", branch), join(commonDir, "logs", "refs", "heads", branch)];
  if (statOf(file)?.isFile() && !oidIn(readLine(file)))
    throw new Refusal(
      `${file} is damaged`,
      `Write the branch's commit into it: the second id on the last line of ${reflog}.`
    );
}
function resolveCommit(location, revision) {
  return gitLine(location, ["rev-parse", "-q", "--verify", "--end-of-options", `${revision}^{commit}`]);
}
function fullRefName(location, revision) {
  return gitLine(location, ["rev-parse", "-q", "--verify", "--symbolic-full-name", "--end-of-options", revision]);
}
var isContainedIn = async (location, commit, tip) => commit === tip || await git(location, ["rev-list", "-1", commit, `^${tip}`, "--"]) === "";
var hasCommit = async (location, tip, commit) => !!commit && isContainedIn(location, commit, tip).catch(() => false);
async function sharedWith(location, tip, others) {
  return lines(await git(location, ["merge-base", "--all", tip, ...others], { expect: [0, 1] }));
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
function ignoresCase({ commonDir }, config) {
  return /^(true|yes|on|1)$/i.test(config?.get("core.ignorecase") ?? "") || exists(join(commonDir, "head"));
}
function caseTwin(refs, ref2) {
  const folded = (name) => `${name.normalize("NFC").toLowerCase()}/`;
  const clashes = (other) => folded(other).startsWith(folded(ref2)) || folded(ref2).startsWith(folded(other));
  return [...refs].find((other) => other !== ref2 && clashes(other));
}
function isValidBranchName(name) {
  const badPart = (part) => part === "" || part.startsWith(".") || part.endsWith(".lock");
  const badText = /[^!-~\x80-\uffff]|[~^:?*[\\]|\.\.|@\{|\.$|^-|^(@|HEAD)$/;
  return !badText.test(name) && !name.split("/").some(badPart);
}
async function lostObjects(repository, oids) {
  const looseSize = (oid) => orElse(() => statOf(join(repository.commonDir, "objects", oid.slice(0, 2), oid.slice(2)))?.size);
  const doubted = oids.filter((oid) => !looseSize(oid));
  if (doubted.length === 0) return [];
  const options = { input: `${doubted.join("\n")}
`, env: NO_FETCH };
  const { output: output2, stderr } = await runGit(repository, ["cat-file", "--batch-check"], options);
  const missing = new Set(lines(output2));
  return doubted.filter((oid) => missing.has(`${oid} missing`) && (stderr === "" || looseSize(oid) === 0));
}
async function brokenRefs(repository, prefix2) {
  const { commonDir } = repository;
  const under = (ref2) => entriesIn(join(commonDir, ref2)).flatMap((entry) => {
    if (entry.isDirectory()) return under(`${ref2}${entry.name}/`);
    return entry.isFile() && !/^\.|\.lock$/.test(entry.name) ? ref2 + entry.name : [];
  });
  if (linkOnTheWay(commonDir, join(commonDir, prefix2))) return [];
  const contentOf2 = (ref2) => orElse(() => readText(join(commonDir, ref2)));
  const loose = under(prefix2).map((ref2) => ({ ref: ref2, text: contentOf2(ref2) }));
  const oids = loose.flatMap(({ text: text2 }) => oidIn(text2) ?? []);
  const lost = await lostObjects(repository, oids);
  const isBroken = (text2) => !oidIn(text2) || lost.includes(oidIn(text2) ?? "");
  return loose.flatMap(({ ref: ref2, text: text2 }) => text2 !== void 0 && isBroken(text2) && contentOf2(ref2) === text2 ? ref2 : []);
}
var dropBrokenRef = ({ commonDir }, ref2) => removeFile(commonDir, join(commonDir, ref2));
function exportBranchConfig({ commonDir }, branch) {
  const sections = configText(commonDir).split(/^[ \t]*(?=\[)/m);
  return sections.filter((section2) => section2.startsWith(`[branch ${JSON.stringify(branch)}]`)).join("");
}
async function replaceBranchConfig(repository, branch, entries) {
  const removal = exportBranchConfig(repository, branch) ? [["--remove-section", `branch.${branch}`]] : [];
  const changes = [...removal, ...entries.map((entry) => ["--add", "--", ...entry])];
  for (const change of changes) await gitWithLocks(repository, ["config.lock"], ["config", ...change]);
}

// lib/state/log.ts
var MAX_BYTES = 512 * 1024;
var isLogLine = shaped({ at: is.time, event: is.text, path: optional(is.string), message: is.string });
var logFile = () => join(stateHome(), "log.jsonl");
function log(event, path, message) {
  const file = logFile();
  const line3 = JSON.stringify({ version: 1, at: now(), event, path, message: message.slice(0, 2e3) });
  orElse(() => {
    if ((statOf(file)?.size ?? 0) > MAX_BYTES) renameSync(file, `${file}.1`);
    append(file, `${line3}
`, 384);
  });
}
function readLog() {
  const all = [`${logFile()}.1`, logFile()].flatMap((file) => lines(readText(file) ?? ""));
  return all.map((line3) => orElse(() => JSON.parse(line3))).filter(isLogLine);
}

// lib/state/records.ts
var FORMAT_VERSION = 3;
var Unreadable = class extends Refusal {
};
var Damaged = class extends Unreadable {
};
function readRecord(file, isWhole, read2 = readText) {
  let text2;
  try {
    text2 = read2(file);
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
function gitdirContent(path, gitDir, isRelative) {
  return `${slashed(isRelative ? relative(gitDir, join(path, ".git")) : join(path, ".git"))}
`;
}
function clearLockFiles(gitDir, dir = gitDir) {
  for (const file of ownFilesIn(gitDir, dir, /\.lock$/)) removeFile(gitDir, file);
  for (const entry of entriesIn(dir)) if (entry.isDirectory()) clearLockFiles(gitDir, join(dir, entry.name));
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
    const ask2 = (...args) => askGitNow({ path: top }, args);
    if (!index) {
      if (isWithin(path, commonDir)) return false;
      const committed = ask2("ls-tree", "-rz", "HEAD", "--", `:(literal)${inside}`);
      const isUnborn = () => ask2("rev-parse", "-q", "--verify", "HEAD").code === 1 && !ask2("symbolic-ref", "HEAD").code;
      if (committed.code === 0 ? !lists(committed) : isUnborn()) return false;
      return !ask2("rev-parse", "--is-bare-repository").stdout.includes("true");
    }
    if (!mayBeIn(index, gitDir, inside)) return false;
    const staged = ask2("ls-files", "-sz", "--", `:(literal,icase)${inside}`);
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
  return links.find((link2) => isInside(link2) && isTracked(link2, LINK_MODE));
}

// lib/git/discover.ts
var isLinked = (checkout) => checkout.gitDir !== checkout.repository.commonDir;
var hasCheckout = (repository) => !repository.flags;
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
function requireRepository({ path, commonDir }) {
  if (!isGitDir(commonDir))
    throw new Refusal(`${commonDir} is not a git directory`, "It needs a valid HEAD, objects/ and refs/.");
  requireOwner(path, commonDir);
}

// lib/state/known.ts
var isKnown = shaped({ root: is.fullPath, commonDir: optional(is.fullPath), missingSince: optional(is.time) });
var MISSING_DAYS = 90;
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
var forget = (known) => removeFile(stateHome(), knownFile(known));
function forgetInTheEnd(known) {
  const record = readKnown(knownFile(known));
  if (!record) return;
  if (!record.missingSince) orElse(() => writeRecord(knownFile(known), { ...known, missingSince: now() }));
  else if (Date.now() - Date.parse(record.missingSince) > MISSING_DAYS * DAY_MS) {
    removeFile(stateHome(), fileIn("trust", realPath(known.root)));
    if (known.commonDir) removeFile(stateHome(), fileIn("prompted", known.commonDir));
    forget(known);
  }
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
function newId(name) {
  const label = name.replace(/^-|[^\w+-]/g, "_").slice(0, 40);
  const stamp = now().replace(/[-:]|\..*/g, "");
  return `${label}-${stamp.replace("T", "-")}-${Math.random().toString(36).slice(2, 6)}`;
}
var isNamed = (one, name) => flat(one.name) === flat(name);
var memberIn = (workspace, { commonDir }) => workspace?.members.find(({ repository }) => repository.commonDir === commonDir);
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
function writeIntent(project, intent) {
  requireNoLink(homeOfStore(project), intentsDir(project));
  writeRecord(join(intentsDir(project), fileNameOf(intent)), intent, { sync: true });
}
function dropIntent(project, name) {
  const [file] = intentFiles(project, name);
  if (!file) return;
  removeFile(homeOfStore(project), file);
  syncPath(intentsDir(project));
}
var intentToMove = (project, entry) => intentFiles(project).find((file) => file.endsWith(`.${entry}.json`));
var isMoving = (project, entry) => !!intentToMove(project, entry);
var pendingIntents = (project) => intentFiles(project).flatMap((file) => intentIn(file) ?? []);
function mutexesIn(home3, store) {
  requireNoLink(home3, store);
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
async function withFetching(commonDir, action, waitMs) {
  return withMutex(mutexesIn(commonDir, storeOf(commonDir)), "a fetch", action, waitMs);
}

// lib/system/scratch.ts
async function withScratch(action) {
  const dir = mkdtempSync(join(tmpdir(), "treekeep-"));
  try {
    return await action(dir);
  } finally {
    eraseTree(tmpdir(), dir);
  }
}

// lib/git/index-summary.ts
var HEADER_BYTES = 12;
var [STAT_BYTES, MODE_AT] = [40, 24];
var [FILE, LINK] = [8, 10];
var LONGEST_NAME = 4094;
function endOfPlainEntries(index, idBytes) {
  let at = HEADER_BYTES;
  for (let left = index.readUInt32BE(8); left > 0; left--) {
    const name = at + STAT_BYTES + idBytes + 2;
    if (name > index.length) return void 0;
    const [type, length] = [index.readUIntBE(at + MODE_AT, 3) >> 4, index.readUInt16BE(name - 2)];
    if (type !== FILE && type !== LINK || length > LONGEST_NAME || index[name + length] !== 0) return void 0;
    at += name + length - at + 8 & ~7;
  }
  return at;
}
function summarize(index, idBytes) {
  const extensions = /* @__PURE__ */ new Map();
  let at = endOfPlainEntries(index, idBytes) ?? Infinity;
  while (at + 8 <= index.length - idBytes) {
    const end = at + 8 + index.readUInt32BE(at + 4);
    extensions.set(index.toString("latin1", at, at + 4), index.subarray(at + 8, end));
    at = end;
  }
  if (at !== index.length - idBytes || [...extensions.keys()].some((name) => !/^[A-Z]/.test(name))) return void 0;
  const cached = extensions.has("REUC") ? void 0 : extensions.get("TREE");
  const root = cached?.toString("latin1", 0, 32).match(/^.(\d+) \d+\n/s);
  if (!root || Number(root[1]) !== index.readUInt32BE(8)) return {};
  return { tree: cached?.toString("hex", root[0].length, root[0].length + idBytes) };
}
function summarizePlainIndex(index) {
  if (!index || index.length < 32 || index.toString("latin1", 0, 4) !== "DIRC") return void 0;
  if (![2, 3].includes(index.readUInt32BE(4))) return void 0;
  return summarize(index, 20) ?? summarize(index, 32);
}

// lib/git/objects.ts
async function objectTypes(location, names) {
  const output2 = await gitOnEach(location, ["cat-file", "--batch-check"], [...names], { env: NO_FETCH });
  const rows = lines(output2).map((line3) => line3.split(" "));
  return new Map(rows.filter((row) => row.length === 3).map(([oid = "", type = ""]) => [oid, type]));
}
function commitText(tree, parents, message) {
  const who = `treekeep <treekeep@invalid> ${Math.floor(Date.now() / 1e3)} +0000`;
  const links = [`tree ${tree}`, ...parents.map((oid) => `parent ${oid}`)];
  return [...links, `author ${who}`, `committer ${who}`, "", message, ""].join("\n");
}
async function writeCommit(at, tree, parents, message, env = {}) {
  const input = commitText(tree, parents, message);
  return (await git(at, ["hash-object", "-t", "commit", "-w", "--stdin"], { input, env, config: SYNCED })).trim();
}
async function requireWholeHistory(location, tips) {
  const env = { GIT_REF_PARANOIA: "0" };
  await git(location, ["rev-list", "--objects", "--quiet", ...tips, "--not", "--branches"], { env });
}
var LASTING = ["--branches", "--tags", "--remotes"];
async function commitsBeyond(location, tips, others) {
  if (tips.length === 0) return /* @__PURE__ */ new Map();
  const flags = others.filter((other) => other.startsWith("--"));
  const ends = others.filter((other) => !flags.includes(other)).map((oid) => `^${oid}`);
  const args = ["rev-list", "--ignore-missing", "--parents", "--stdin", "--not", ...flags];
  const rows = lines(await gitOnEach(location, args, [...tips, ...ends])).map((line3) => line3.split(" "));
  return new Map(rows.map(([oid = "", ...parents]) => [oid, parents]));
}

// lib/git/index-file.ts
var utf8 = (latin1) => Buffer.from(latin1, "latin1").toString();
var pathOf = (record) => record.slice(record.indexOf("	") + 1);
var fileOf = (dir, record) => Buffer.concat([Buffer.from(`${dir}/`), Buffer.from(pathOf(record), "latin1")]);
var PLAIN_INDEX = { "core.splitIndex": "false", "index.sparse": "false", "core.ignoreStat": "false" };
function onIndexOf(location, records, args, more = {}) {
  return withScratch(async (dir) => {
    const config = { ...more, ...SYNCED, ...PLAIN_INDEX };
    const options = { env: { GIT_INDEX_FILE: join(dir, "index") }, config, encoding: "latin1" };
    await gitOnEach(location, ["update-index", "-z", "--index-info"], records, options);
    return git(location, args, options);
  });
}
var indexOf = ({ gitDir }) => gitDir ? readBytes(join(gitDir, "index")) : void 0;
async function unusualEntries(location, index = indexOf(location)) {
  const submodules = [];
  const flagged = [];
  if (summarizePlainIndex(index)) return { submodules, flagged };
  for (const line3 of fields(await git(location, ["ls-files", "-v", "-s", "-z"], { encoding: "latin1" }))) {
    const record = line3.slice(2);
    const onDisk = () => exists(fileOf(location.path, record));
    if (record.startsWith("160000")) submodules.push(utf8(pathOf(record)));
    else if (line3[0] === "h" || (line3[0] === "S" || line3[0] === "s") && onDisk()) flagged.push(record);
  }
  return { submodules: [...new Set(submodules)], flagged };
}
async function scanIndex(location) {
  const { submodules, flagged } = await unusualEntries(location);
  const edited2 = flagged.length > 0 ? await onIndexOf(location, flagged, ["ls-files", "-m", "-z"]) : "";
  return { submodules, hiddenEdits: fields(edited2).map(utf8) };
}
async function writeTree(location) {
  const listing2 = await git(location, ["ls-files", "-s", "--resolve-undo", "-z"], { encoding: "latin1" });
  const records = fields(listing2).map((record) => record.replace(/ (\d)\t/, " 0	stage$1/"));
  return (await onIndexOf(location, records, ["write-tree", "--missing-ok"])).trim();
}
async function indexedObjects(location, names = []) {
  const noted = summarizePlainIndex(indexOf(location))?.tree;
  const types = await objectTypes(location, new Set([names, noted ?? []].flat()));
  const tree = noted && types.get(noted) === "tree" ? noted : await writeTree(location);
  types.delete(tree);
  return { tree, types };
}
async function hasIndexedFile(location) {
  const config = { "core.trustctime": "true", "core.checkStat": "default" };
  const touched = new Set(fields(await git(location, ["diff-files", "-z", "--name-only"], { config })));
  const listing2 = fields(await git(location, ["ls-files", "-v", "-s", "-z"]));
  return listing2.some((line3) => line3.startsWith("H 100") && !touched.has(pathOf(line3)));
}
async function trackedUnder(location, paths) {
  if (paths.length === 0) return [];
  return fields(await git(location, ["ls-files", "-z", "--", ...paths], { env: { GIT_LITERAL_PATHSPECS: "1" } }));
}
async function trackedAmong(location, paths) {
  const tracked = await trackedUnder(location, paths);
  return new Set(paths.filter((path) => tracked.some((one) => one === path || one.startsWith(`${path}/`))));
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
function noteSighting({ path, project: { root }, stateDir }) {
  const [file, parent] = [sightingFile(stateDir), statOf(dirname(path))];
  if (!parent || isWithin(path, root) && isOnDiskOf(root, parent)) removeFile(dirname(stateDir), file);
  else if (!wasSeenIn(parent, stateDir)) {
    makeOneDir(stateDir);
    orElse(() => updateRecord(file, sightingIn(parent), { overDamaged: true }));
  }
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
  const named2 = orElse(() => gitDirOf(path));
  const isTwin = named2 && !samePath(named2, gitDir) && basename(named2) === basename(gitDir);
  return isTwin && isRegistered({ path, gitDir: named2 }) ? named2 : void 0;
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
  const named2 = gitDirOf(path);
  if (named2 && samePath(named2, gitDir)) return examineAdminDir(checkout);
  if (named2 && originalOf(checkout)) {
    const cause = `${path} belongs to ${dirname(dirname(named2))}, of which this repository is a copy`;
    return not("foreign", cause, `To forget it in this copy, delete ${gitDir}.`);
  }
  if (named2 && exists(named2)) return not("foreign", `${path} is now a checkout of ${named2}`, "Move it away.");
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
var hasFolder = (workspace, member) => isThere(member ? identityOf(member) : identityOfTop(workspace));
function whyAway(workspace) {
  const top = identityOfTop(workspace);
  const inner = top.is === "present" ? workspace.members.filter(({ path }) => path !== workspace.path) : [];
  const away = [top, ...inner.map(identityOf)].find(({ is: is2 }) => is2 === "away");
  if (away?.is !== "away") return void 0;
  return `${away.why.message}. If it is gone: treekeep remove ${shellQuote(workspace.name)}`;
}
var isGone = ({ is: is2 }) => is2 === "missing" || is2 === "away";
var faultIn = (identity) => identity.is === "broken" || identity.is === "foreign" ? identity.why : void 0;
function isThere(identity) {
  const fault = faultIn(identity);
  if (fault) throw fault;
  return identity.is === "present";
}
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
function workspacesOf(project) {
  if (project.repository) return linkedWorktrees(project.repository).map(workspaceOf);
  return namesIn(folderStates()).flatMap((key) => {
    const workspace = orElse(() => folderWorkspace(join(folderStates(), key)));
    return workspace?.project.store === project.store ? workspace : [];
  });
}
function reload(workspace) {
  if (isFolder(workspace)) return folderWorkspace(workspace.stateDir);
  const [top] = workspace.members;
  if (!top || !isRegistered(top)) return void 0;
  return top.record?.top ? checked({ ...workspace, problem: void 0 }) : workspaceOf(top);
}
var isMissing = (workspace) => !existsSync(join(workspace.path, ".git")) && isGone(identityOfTop(workspace));
async function repaired(workspace) {
  let hasChanged = false;
  for (const member of workspace.problem ? workspace.members : [])
    hasChanged = await repairLink(member) || hasChanged;
  return hasChanged && workspace.members[0] && workspaceOf(workspace.members[0]) || workspace;
}

// lib/state/notices.ts
var MOST_KEPT = 20;
var isNotice = shaped({ at: is.time, message: is.string, items: optional(each(is.string)) });
var noticesDir = (store) => join(store, "notices");
function noticesIn(store) {
  const files = ownFilesIn(dirname(store), noticesDir(store), /^[0-9a-f]+\.json$/);
  const read2 = files.flatMap((file) => {
    const notice = readIfWhole(file, isNotice);
    return notice ? { ...notice, file } : [];
  });
  return read2.sort(by("at"));
}
var take = (store, { file }) => orElse(() => removeFile(store, file), false);
var noticeFile = (store, topic) => join(noticesDir(store), `${keyOf(topic).split("-").at(-1)}.json`);
var waitingItems = (store, topic) => readIfWhole(noticeFile(store, topic), isNotice)?.items ?? [];
var dropNotice = (store, topic) => take(store, { file: noticeFile(store, topic) });
function leaveNotice(store, message, topic = message, items) {
  orElse(() => writeRecord(noticeFile(store, topic), { at: now(), message, items }, { overDamaged: true }));
  for (const old of orElse(() => noticesIn(store), []).slice(0, -MOST_KEPT)) take(store, old);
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
  const link2 = root && committedLinkOut(root, file);
  if (link2)
    throw new Refusal(
      `${link2} is a committed link that leads out of the project's files, so ${basename(file)} is not read`,
      "Commit a plain file in its place, or stop tracking the link."
    );
  try {
    const stat = ifPresent(() => statSync(file, { throwIfNoEntry: false }));
    if (!stat || stat.isCharacterDevice()) return void 0;
    const bytes2 = readBytes(file, LIMITS.settingsBytes);
    return bytes2 && decode(bytes2);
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
  const plain2 = orElse(() => JSON.parse(source.text || "{}"));
  if (isObject(plain2) && !("worktree" in plain2)) return [];
  const worktree = parseJson(source.text, file)?.children?.findLast(({ key }) => key?.name === "worktree");
  return [...addMembers(source, worktree, "worktree.")].flatMap(([written, node]) => {
    const key = written.slice("worktree.".length);
    return CLAUDE_KEYS.includes(key) ? assignment(source, node, key, written) : [];
  });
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
function grantTrust(root, values, { keepsOthers = false } = {}) {
  const allowed = [.../* @__PURE__ */ new Set([...keepsOthers ? allowedIn(root) : [], ...values.map(spelled)])];
  const record = { root: realPath(root), at: now(), allowed };
  writeRecord(trustFile(root), record, { sync: true, overDamaged: true });
  log("trust", root, `trusted ${values.map(spelled).join(", ")}`);
}
function untrustedNotice(root, skipped) {
  const command2 = `treekeep trust -C ${shellQuote(root)}`;
  return printable(`Skipped project settings that are not trusted: ${skipped.join(", ")}. To review them: ${command2}`);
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
        const added2 = skip ? value.filter((name) => key === "caches" && name.startsWith("!")) : value;
        const all = [...below, ...added2];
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
function userSettings(root) {
  const layers = readLayers(root, []).filter(({ owner }) => owner === "user");
  return merge(root, layers).settings;
}
function trustRequests(root, warnings = []) {
  return merge(root, readLayers(root, warnings)).requests;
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
function isPresent({ root, repository, store }) {
  const hasGitFiles = (dir) => namesIn(dir).some((name) => name !== basename(store));
  return orElse(() => repository ? hasGitFiles(repository.commonDir) : exists(root), true);
}
var isProject = (project) => !!project.repository || exists(project.store);
function knownProject({ root, commonDir: recorded }) {
  if (!recorded) return folderProject(root);
  const commonDir = realPath(recorded);
  const unread = { root, store: storeOf(commonDir), repository: { path: root, commonDir } };
  return orElse(() => exists(commonDir) ? projectOf(repositoryOf(commonDir, root)) : unread, unread);
}
function everSeenProjects(onFailure) {
  const isOurs3 = (project) => {
    const { root, repository } = project;
    try {
      if (!repository || !isPresent(project)) return true;
      if (cameWithClone(repository.commonDir)) return false;
      requireRepository(repository);
      return true;
    } catch (error) {
      onFailure?.(root, error);
      return false;
    }
  };
  return allKnown(onFailure).sort(by("root")).map(knownProject).filter(isOurs3);
}
var knownProjects = (onFailure) => everSeenProjects(onFailure).filter(isPresent);
function forgetDeletedProjects() {
  for (const project of everSeenProjects()) {
    const { root, store } = project;
    const hasTrash = () => ["trash", "remnants"].some((name) => namesIn(join(store, name)).length > 0);
    if (isPresent(project)) noteProject(project);
    else if (namesIn(dirname(root)).length > 0 && !exists(store)) forget(asKnown(project));
    else if (!hasTrash()) forgetInTheEnd(asKnown(project));
  }
}
function settingsOf({ root }, say) {
  const { settings, warnings, skipped } = loadSettings(root);
  for (const warning of warnings) say(warning);
  if (skipped.length > 0) say(untrustedNotice(root, skipped));
  return settings;
}
function settingsOrDefaults({ root }) {
  try {
    return { settings: loadSettings(root).settings };
  } catch (problem) {
    return { settings: DEFAULTS, problem };
  }
}

// lib/git/reflog.ts
var WALK = ["log", "-g", "--no-show-signature", "--ignore-missing"];
var LINE = /^\w+ ([0-9a-f]{40}|[0-9a-f]{64}) [^>]*> (\d{1,12}) [+-]\d+(?:\t(.*))?$/s;
function parseReflog(text2) {
  return lines(text2).flatMap((line3) => {
    const [, oid, seconds, message = ""] = LINE.exec(line3) ?? [];
    return oid && /[^0]/.test(oid) ? [{ oid, at: Number(seconds) * 1e3, message }] : [];
  });
}
function damagedLine(text2) {
  return text2.split("\n").findIndex((line3, index, all) => index === all.length - 1 ? line3 : !LINE.test(line3)) + 1;
}
function requireWholeReflog(gitDir) {
  const file = join(gitDir, "logs", "HEAD");
  const line3 = damagedLine(readText(file) ?? "");
  if (line3) throw new Refusal(`line ${line3} of ${file} is damaged`, "Delete that line.");
}
async function readReflog(repository, gitDir, ref2) {
  if (!usesReftable(repository)) return parseReflog(readText(join(gitDir, "logs", ref2)) ?? "");
  const args = [...WALK, "--date=unix", "--format=%H %gd %gs", ref2, "--"];
  const entries = lines(await git(explicitLocation(gitDir), args)).map((line3) => {
    const [, oid = "", seconds, message = ""] = /^(\w+) \S*@\{(\d+)\} ?(.*)$/s.exec(line3) ?? [];
    return { oid, at: Number(seconds) * 1e3, message };
  });
  return entries.length === 0 && ref2 === "HEAD" ? unbornReflog(gitDir) : entries.reverse();
}
var startPointOf = (log2) => /^branch: Created from (.+)/.exec(log2[0]?.message ?? "")?.[1];
var formerNames = (log2) => log2.flatMap(({ message }) => /^Branch: renamed refs\/heads\/(\S+) /.exec(message)?.[1] ?? []);
async function unbornReflog(gitDir) {
  if (await resolveCommit(explicitLocation(gitDir), "HEAD")) return [];
  const args = ["rev-list", "--no-walk", "--reverse", "--timestamp", "--single-worktree", "--reflog"];
  const rows = lines(await git(explicitLocation(gitDir), args)).map((line3) => line3.split(" "));
  return rows.map(([seconds, oid = ""]) => ({ oid, at: Number(seconds) * 1e3, message: "" }));
}
async function formerBranchTips(repository) {
  const args = [...WALK, "--format=%H", "--branches", "--"];
  return new Set(lines(await git(repository, args)));
}
async function exportReflog(repository, ref2) {
  if (!usesReftable(repository)) return readBytes(join(repository.commonDir, "logs", ref2));
  const entries = await readReflog(repository, repository.commonDir, ref2);
  return Buffer.from(entries.map(({ oid, at, message }) => `0 ${oid} - <> ${at / 1e3} +0000	${message}
`).join(""));
}
async function recreateBranch(repository, ref2, tip, reflog) {
  const replay = reflog && usesReftable(repository) ? parseReflog(reflog.toString()) : [];
  const file = join(repository.commonDir, "logs", ref2);
  if (reflog && !usesReftable(repository)) {
    makeDir(dirname(file));
    writeFileSync(file, reflog);
    inheritAccess(file);
  }
  const steps2 = replay.at(-1)?.oid === tip ? replay : [{ oid: tip, message: "treekeep: restored" }];
  for (const [index, { oid, message }] of steps2.entries()) {
    const from2 = steps2[index - 1]?.oid ?? null;
    await updateRefs(repository, [{ ref: ref2, to: oid, from: from2 }], { message: message || "treekeep: restored" });
  }
  if (reflog && !usesReftable(repository)) truncateSync(file, reflog.length);
}

// lib/workspace/hold/locks.ts
var PINS = {
  automatic: "treekeep automatic pin (lift with: treekeep unpin)",
  session: "treekeep session pin (ends with the agent session)",
  manual: "treekeep manual pin (lift with: treekeep unpin)"
};
var YIELDING_PIN = "claude session under a treekeep automatic pin (pid 0)";
var creationPin = (key) => `treekeep automatic pin (creating ${key})`;
function parseLock(reason) {
  if (reason === void 0) return { kind: "none" };
  if (reason === YIELDING_PIN) return { kind: "automatic", reason };
  const [, pid, start] = /^claude (?:session|agent) .*\(pid (\d+)(?: start (.+))?\)$/.exec(reason) ?? [];
  if (pid) return { kind: "client", reason, pid: Number(pid), start: SYSTEM.hasProc ? start : void 0 };
  if (!reason.startsWith("treekeep")) return { kind: "foreign", reason };
  const known = ["automatic", "session"].find((pin) => reason.startsWith(`treekeep ${pin} `));
  return { kind: known ?? "manual", reason };
}
var lockOf = (gitDir) => parseLock(orElse(() => lockReason(gitDir), "it cannot be read"));
function othersLock(lock, isOwn) {
  if (lock.kind === "foreign") return `locked by another program (${lock.reason || "no reason given"})`;
  if (lock.kind !== "client" || !isRunning(lock) || isOwn(lock.pid)) return void 0;
  return `locked by a running Claude Code session (pid ${lock.pid})`;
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
var recordedHolders = ({ stateDir }) => holderFiles(stateDir).flatMap((file) => readRecord(file, isHolder) ?? []);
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
var isCaller = (pid, callerPid) => pid === callerPid || isSelfOrAncestor(pid);
function describeHolder(holder) {
  const { kind, pid, host, activity, problem, shared, session = "" } = holder;
  const where = isLocal(holder) ? "" : ` on ${host}`;
  return `${kind} (pid ${pid}${where}, ${shared ? `session ${session}, ` : ""}${problem ?? activity})`;
}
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
var dropAllHolders = (stateDir) => holderFiles(stateDir).forEach(removeHolder);
function forgetHolders(workspace) {
  if (orElse(() => recordedHolders(workspace).some((holder) => isLive(holder, workspace)), true)) noteUse(workspace);
  dropAllHolders(workspace.stateDir);
}
async function lastUse(workspace) {
  const used = readRecord(join(workspace.stateDir, "used.json"), isStamp);
  const stamps = [workspace.record?.createdAt, used?.at, ...recordedHolders(workspace).map(({ at }) => at)];
  const times = stamps.map((stamp) => stamp ? Date.parse(stamp) : 0);
  for (const { repository, gitDir } of workspace.members) {
    const reflog = await readReflog(repository, gitDir, "HEAD");
    times.push(reflog.at(-1)?.at ?? statOf(join(gitDir, "HEAD"))?.mtimeMs ?? Date.now());
  }
  return Math.min(Math.max(...times), Date.now());
}
var Obstacle = class extends Refusal {
};
var ownFor = (asker) => (pid) => asker !== "nobody" && isCaller(pid, asker);
var forceHint = (workspace) => `\`treekeep unpin ${shellQuote(workspace.name)} --force\``;
function occupant(workspace, asker) {
  const isOwnSession = ({ shared, session }) => !shared || Object.values(process.env).includes(session);
  const isOwn = (holder) => isLocal(holder) && isOwnSession(holder) && ownFor(asker)(holder.pid);
  const isAsker = (holder) => holder.pid === asker && isOwn(holder);
  const holders = liveHolders(workspace, isAsker).filter((holder) => !isOwn(holder));
  const clients = workspace.members.map(({ gitDir }) => lockOf(gitDir)).filter(({ kind }) => kind === "client");
  const users = holders.map(describeHolder).join(" and ");
  const cause = users ? `in use by ${users}` : clients.map((lock) => othersLock(lock, ownFor(asker))).find(Boolean);
  return cause ? new Obstacle(cause, `End that session, or run ${forceHint(workspace)}.`) : void 0;
}
function obstacleToRemoval(workspace, asker, despiteManualPin) {
  if (workspace.problem) return new Obstacle(workspace.problem);
  for (const lock of workspace.members.map(({ gitDir }) => lockOf(gitDir))) {
    const foreign = lock.kind === "foreign" && othersLock(lock, ownFor(asker));
    if (foreign) return new Obstacle(foreign, `Lift the lock with ${forceHint(workspace)}.`);
    if (lock.kind === "manual" && !despiteManualPin?.()) {
      return new Obstacle("pinned manually", `Lift the pin with \`treekeep unpin ${shellQuote(workspace.name)}\`.`);
    }
  }
  return occupant(workspace, asker);
}

// lib/git/patches.ts
function diffTree(location, changes, format) {
  const pairs = changes.map(({ to, from: from2 }) => from2 ? `${to} ${from2}` : to);
  const args = ["diff-tree", "--stdin", "-r", "--no-renames", "--ignore-submodules=none", ...format];
  return gitOnEach(location, args, pairs, { encoding: "latin1" });
}
function parseRawDiffs(output2) {
  const files = [];
  const cells = fields(output2).values();
  let commit = "";
  for (const cell of cells) {
    if (cell.startsWith(":")) files.push({ commit, path: cells.next().value ?? "", blob: cell.split(" ")[3] ?? "" });
    else commit = cell;
  }
  return files;
}
async function touchedFiles(location, changes) {
  const touched = /* @__PURE__ */ new Map();
  for (const { commit, path } of parseRawDiffs(await diffTree(location, changes, ["--raw", "-z"])))
    touched.set(commit, `${touched.get(commit) ?? ""}${path}\0`);
  return touched;
}
async function patchIds(location, changes) {
  if (changes.length === 0) return /* @__PURE__ */ new Map();
  const input = await diffTree(location, changes, ["-p", "--full-index", "--no-ext-diff", "--no-textconv"]);
  const rows = lines(await git(location, ["patch-id", "--verbatim"], { input, encoding: "latin1" }));
  return new Map(rows.map((row) => row.split(" ").reverse()));
}

// lib/git/status.ts
function parseStatus(output2) {
  return fields(output2).flatMap((record) => {
    const after = (words) => record.split(" ").slice(words).join(" ");
    if (record[0] === "?") return [{ kind: "untracked", path: after(1) }];
    if (record[0] === "!") return [{ kind: "ignored", path: after(1) }];
    if (record[0] === "u") return [{ kind: "conflict", path: after(10) }];
    if (record[0] !== "1") return [];
    const entries = record[2] === "." ? [] : [{ kind: "staged", path: after(8) }];
    if (record[3] !== ".") entries.push({ kind: record[3] === "D" ? "deleted" : "modified", path: after(8) });
    return entries;
  });
}
var STRICT = {
  "core.untrackedCache": "false",
  "core.trustctime": "true",
  "core.checkStat": "default",
  // A repository that was made on another system would hide `readme` beside `README`.
  ...SYSTEM.isCaseSensitive && { "core.ignoreCase": "false" }
};
var SCOPE = ["-unormal", "--ignored=matching", "--ignore-submodules=dirty"];
var STATUS = ["status", "--porcelain=v2", "-z", "--no-renames", ...SCOPE];
var BATCH = 16;
async function strictStatus(location, head) {
  const entries = parseStatus(await git(location, STATUS, { config: STRICT }));
  if (!head) return entries;
  const flags = ["--cached", "--name-only", "-z", "--diff-filter=u", "--ita-invisible-in-index"];
  const staged = fields(await git(location, ["diff-index", ...flags, "--ignore-submodules=none", head, "--"]));
  return [...staged.map((path) => ({ kind: "staged", path })), ...entries.filter((e) => e.kind !== "staged")];
}
async function filtersOff(location) {
  const filters = [...(await readConfig(location)).keys()].filter((key) => key.startsWith("filter."));
  if (filters.some((key) => key.includes("="))) throw new Error("a filter cannot be turned off");
  return Object.fromEntries(filters.map((key) => [key, ""]));
}
async function statusWithoutFilters(location) {
  return parseStatus(await git(location, STATUS, { config: { ...STRICT, ...await filtersOff(location) } }));
}
async function statusInOneGo(paths) {
  const key = `treekeep.batch${process.pid}`;
  const location = { path: SYSTEM.rootFolder, flags: paths.flatMap((path) => ["-c", `${key}=${path}`]) };
  const env = { GIT_CEILING_DIRECTORIES: paths.map((path) => dirname(path)).join(delimiter) };
  const args = ["for-each-repo", `--config=${key}`, "--", ...STATUS, "--branch", "--no-ahead-behind"];
  const output2 = await git(location, args, { config: STRICT, env }).catch(() => "");
  const each2 = output2.split(/(?<=^|\0)# branch\.oid [^\0]*\0/).slice(1);
  return each2.length === paths.length ? each2.map(parseStatus) : void 0;
}
function startStatuses(paths) {
  const queues = [];
  const started = /* @__PURE__ */ new Map();
  const size2 = Math.min(Math.ceil(paths.length / lanes()), BATCH);
  for (let count2 = 0; count2 * size2 < paths.length; count2++) {
    const batch = paths.slice(count2 * size2, (count2 + 1) * size2);
    const result = queues[count2 % lanes()]?.then(() => statusInOneGo(batch)) ?? statusInOneGo(batch);
    queues[count2 % lanes()] = result;
    for (const [index, path] of batch.entries()) started.set(path, async () => (await result)?.[index]);
  }
  return async (path) => await started.get(path)?.() ?? strictStatus({ path });
}
var isAbsent = (entry) => !entry || entry.startsWith("000000");
function parseChanges(output2) {
  const changes = /* @__PURE__ */ new Map();
  for (const record of fields(output2)) {
    const words = record.split(" ");
    const [type, state, submodule, headMode, indexMode, , headOid, indexOid] = words;
    const path = words.slice(type === "?" ? 1 : type === "1" ? 8 : 10).join(" ");
    if (type === "u") changes.set(path, { path, kind: "conflict" });
    else if (type === "1") {
      const kind = submodule !== "N..." ? "foreign" : state?.[1] === "A" ? "promised" : void 0;
      changes.set(path, { path, head: `${headMode} ${headOid}`, index: `${indexMode} ${indexOid}`, kind });
    } else if (type === "?" && !changes.has(path))
      changes.set(path, { path, kind: path.endsWith("/") ? "foreign" : void 0 });
  }
  return [...changes.values()];
}
async function readChanges(location) {
  const args = ["status", "--porcelain=v2", "-z", "--no-renames", "-uall", "--ignore-submodules=none"];
  return parseChanges(await git(location, args, { config: { "core.untrackedCache": "false" } }));
}
async function differingPaths(location, from2, to) {
  const listing2 = from2 ? ["diff-tree", "-r", "-z", "--name-only", from2] : ["ls-tree", "-r", "-z", "--name-only"];
  return fields(await git(location, [...listing2, to, "--"]));
}
async function stagePromised(location, changes) {
  const input = changes.map(({ kind, path }) => kind === "promised" ? `${path}\0` : "").join("");
  const args = ["add", "-N", "-f", "--sparse", "--pathspec-from-file=-", "--pathspec-file-nul"];
  if (input) await git(location, args, { input, env: { GIT_LITERAL_PATHSPECS: "1" } });
}
async function stage(location, changes, side) {
  const records = changes.flatMap((change) => change[side] ? `${change[side]} 0	${change.path}` : []);
  await gitOnEach(location, ["update-index", "-z", "--index-info"], records);
}

// lib/git/contents.ts
function contentAt(file, stat = lstatSync(file)) {
  return { bytes: stat.isSymbolicLink() ? readlinkSync(file, "buffer") : readFileSync(file), mode: stat.mode };
}
function blobId(bytes2, digits = 40) {
  const hash = require("node:crypto").createHash(digits > 40 ? "sha256" : "sha1");
  return hash.update(`blob ${bytes2.length}\0`).update(bytes2).digest("hex");
}
async function blobSizes(location, oids) {
  const output2 = await gitOnEach(location, ["cat-file", "--batch-check"], oids, { env: NO_FETCH });
  const rows = lines(output2).map((line3) => line3.split(" "));
  return new Map(rows.flatMap(([oid = "", , size2]) => size2 ? [[oid, Number(size2)]] : []));
}
async function readBlobs(location, oids) {
  const blobs = /* @__PURE__ */ new Map();
  const output2 = await gitOnEach(location, ["cat-file", "--batch"], oids, { env: NO_FETCH, encoding: "latin1" });
  for (let at = 0; at < output2.length; ) {
    const start = output2.indexOf("\n", at) + 1;
    const [oid = "", , size2] = output2.slice(at, start).split(" ");
    if (size2) blobs.set(oid, Buffer.from(output2.slice(start, start + Number(size2)), "latin1"));
    at = size2 ? start + Number(size2) + 1 : start;
  }
  return blobs;
}
async function blobsIn(location, commits) {
  const listings = await mapParallel(
    [...new Set(commits)],
    (commit) => git(location, ["ls-tree", "-r", "--full-tree", "--object-only", commit])
  );
  return new Set(listings.flatMap(lines));
}
var pathspecOf = (paths) => ["--", ...paths.length > 100 ? [] : paths];
var LITERAL2 = { ...NO_FETCH, GIT_LITERAL_PATHSPECS: "1" };
async function committedFiles(location, commit, paths, isUntrusted = false) {
  const args = ["ls-tree", "-r", "-z", "--full-tree", commit, ...pathspecOf(paths)];
  const listing2 = await git(location, args, { encoding: "latin1", env: LITERAL2, expect: [0, 128] });
  const wanted = new Set(paths);
  const records = fields(listing2).filter((record) => /^\d+ blob /.test(record) && wanted.has(utf8(pathOf(record))));
  if (records.length === 0) return [];
  return withScratch(async (dir) => {
    const config = isUntrusted ? await filtersOff(location) : {};
    await onIndexOf(location, records, ["checkout-index", "--all", `--prefix=${dir}/`], config);
    return records.map((record) => ({ path: utf8(pathOf(record)), ...contentAt(fileOf(dir, record)) }));
  });
}
var MOST_COMMITS = 200;
async function filesWritten(location, tips, base4) {
  if (tips.length === 0) return [];
  const walk = ["rev-list", "--ignore-missing", `-n${MOST_COMMITS}`, ...tips, ...base4 ? ["--not", base4] : [], "--"];
  const flags = ["--stdin", "-r", "-m", "-z", "--root", "--always", "--no-renames", "--diff-filter=d"];
  const output2 = await git(location, ["diff-tree", ...flags], { input: await git(location, walk), env: NO_FETCH });
  return parseRawDiffs(output2);
}
var EMPTY_TREES = [
  "4b825dc642cb6eb9a060e54bf8d69288fbee4904",
  "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321"
];
async function filesBetween(location, from2, to) {
  const empty = EMPTY_TREES.find((tree) => tree.length === (from2 ?? to)?.length) ?? "";
  const args = ["diff-tree", "-r", "-z", "--no-renames", "--ignore-submodules=all", from2 ?? empty, to ?? empty];
  const rows = (await git(location, args, { env: NO_FETCH })).matchAll(/:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]*)\0/g);
  const entry = (mode = "", blob = "") => Number(mode) ? { blob, mode: Number.parseInt(mode, 8) } : void 0;
  return [...rows].map((row) => ({ path: row[5] ?? "", from: entry(row[1], row[3]), to: entry(row[2], row[4]) }));
}
async function stashedFiles(location, entry) {
  const parents = await git(location, ["rev-list", "--ignore-missing", "--parents", "-n1", entry]);
  const [, base4, , untracked2] = parents.trim().split(" ");
  const filesOf3 = async (commit, from2) => (base4 && commit ? await filesBetween(location, from2, commit) : []).flatMap(
    ({ path, to }) => to && commit ? { path, blob: to.blob, commit } : []
  );
  return { base: base4, files: [...await filesOf3(entry, base4), ...await filesOf3(untracked2)] };
}
async function blobsInHistory(location, files, tips) {
  const ask2 = ["rev-list", "--objects", "--no-object-names", "--missing=allow-any", "--ignore-missing", "--stdin"];
  const blobs = files.map(({ blob }) => blob);
  const there = new Set(lines(await gitOnEach(location, ask2, blobs, { env: NO_FETCH, blocks: true })));
  const paths = files.flatMap(({ path, blob }) => there.has(blob) ? path : []);
  if (paths.length === 0) return /* @__PURE__ */ new Set();
  const input = await git(location, ["rev-list", "--ignore-missing", "-n1000", ...LASTING, ...tips, "--"]);
  const args = ["diff-tree", "--stdin", "-r", "-m", "--root", "--no-renames", "--no-commit-id", ...pathspecOf(paths)];
  return new Set((await git(location, args, { input, env: LITERAL2 })).match(/\b[0-9a-f]{40,64}\b/g));
}
var ANY_EXIT = [...Array(256).keys()];
function mergedText(texts) {
  return withScratch(async (dir) => {
    for (const [name, bytes2] of Object.entries(texts)) writeFileSync(join(dir, name), bytes2);
    const { code } = await runGit({ path: dir }, ["merge-file", "ours", "base", "theirs"], { expect: ANY_EXIT });
    return code === 0 ? readFileSync(join(dir, "ours")) : void 0;
  });
}
async function rootCommit(location) {
  const args = ["rev-list", "--ignore-missing", "--max-parents=0", "--first-parent", "HEAD", "--"];
  return (await git(location, args, { expect: [0, 128] })).trim() || void 0;
}

// lib/git/kept-objects.ts
var PSEUDO_REFS = "HEAD ORIG_HEAD AUTO_MERGE MERGE_AUTOSTASH CHERRY_PICK_HEAD REVERT_HEAD REBASE_HEAD".split(" ");
var OWN_REFS = ["refs/worktree", "refs/bisect", "refs/rewritten"];
var STATE = /^(logs|refs|rebase-merge|rebase-apply|sequencer|(?!FETCH_HEAD)[A-Z_]+)$/;
function idsUnder(dir, only) {
  return entriesIn(dir).flatMap((entry) => {
    if (only && !only.test(entry.name)) return [];
    if (entry.isDirectory()) return idsUnder(join(dir, entry.name));
    return readText(join(dir, entry.name))?.match(/\b(?!\d{10} [+-])[0-9a-f]{7,64}\b/g) ?? [];
  });
}
async function namedObjects({ gitDir, repository }) {
  const names = [...PSEUDO_REFS, ...idsUnder(gitDir, STATE)];
  if (!usesReftable(repository)) return names;
  const refs = await readRefs(explicitLocation(gitDir), ...OWN_REFS);
  return [...names, ...[...refs.values(), ...await readReflog(repository, gitDir, "HEAD")].map(({ oid }) => oid)];
}
async function keepObjects(checkout, ref2, more) {
  const location = explicitLocation(checkout.gitDir);
  const { tree, types } = await indexedObjects(location, [...await namedObjects(checkout), ...more]);
  const commits = [...types.keys()].filter((oid) => types.get(oid) === "commit");
  const others = [...types.keys()].filter((oid) => types.get(oid) !== "commit");
  const holder = await writeCommit(location, tree, commits, "treekeep: objects of a worktree in the trash");
  await updateRefs(checkout.repository, [
    { ref: ref2, to: holder },
    ...others.map((oid) => ({ ref: `${ref2}-${oid}`, to: oid }))
  ]);
}
var SMALL_BLOBS = ["--filter=combine:object:type=blob+blob:limit=1k", "--filter-provided-objects"];
var storeOf2 = ({ commonDir }) => join(commonDir, "lfs", "objects");
var storedAs = (repository, id) => join(storeOf2(repository), id.slice(0, 2), id.slice(2, 4), id);
function linkOrCopy(from2, to) {
  if (!exists(from2) || exists(to)) return;
  makeDir(dirname(to));
  copyTree(from2, to, { link: true });
}
async function keepLfsContent(repository, ref2, dir) {
  if (!exists(storeOf2(repository))) return;
  const flags = ["--objects", "--no-object-names", "--missing=allow-any", "--ignore-missing", ...SMALL_BLOBS];
  const blobs = lines(await git(repository, ["rev-list", ...flags, ref2, "--not", "--remotes", "HEAD", "--"]));
  for (const bytes2 of (await readBlobs(repository, blobs)).values()) {
    const id = /^oid sha256:([0-9a-f]{64})$/m.exec(bytes2.toString())?.[1];
    if (id) linkOrCopy(storedAs(repository, id), join(dir, id));
  }
}
function restoreLfsContent(repository, dir) {
  for (const id of namesIn(dir)) linkOrCopy(join(dir, id), storedAs(repository, id));
}

// lib/system/inside.ts
function foldersAbove(path) {
  const folders = [];
  for (let at = path.indexOf("/"); at >= 0; at = path.indexOf("/", at + 1)) folders.push(path.slice(0, at));
  return folders;
}
var folderOf = (path) => path.slice(0, Math.max(path.lastIndexOf("/"), 0));
var foldersOf = (paths) => [
  // Neighbours usually follow each other, and comparing is quicker than hashing.
  ...new Set(paths.map(folderOf).filter((folder, at, all) => folder !== all[at - 1]))
];
function statInside(root, path) {
  const isOpen = foldersAbove(path).every((folder) => statOf(join(root, folder))?.isDirectory());
  return isOpen ? statOf(join(root, path)) : void 0;
}
function makeWay(root, path, model) {
  for (const folder of foldersAbove(path)) {
    const stat = statOf(join(root, folder));
    if (stat && !stat.isDirectory()) return false;
    const mode = model ? statOf(join(model, folder))?.mode : void 0;
    if (!stat) mkdirSync(join(root, folder), { recursive: true, mode: mode && mode | 448 });
  }
  return true;
}
function copyInside(from2, to, path) {
  if (!makeWay(to, path, from2) || statOf(join(to, path))) return false;
  copyTree(join(from2, path), join(to, path));
  return true;
}
function removeInside(root, path, keep = /* @__PURE__ */ new Set()) {
  const stat = statInside(root, path);
  if (!stat || stat.isDirectory()) return;
  removeFile(root, join(root, path));
  for (const folder of foldersAbove(path).reverse())
    if (keep.has(folder) || !removeIfEmpty(root, join(root, folder))) return;
}

// lib/git/merge.ts
async function previewMerge(location, ours, theirs, env) {
  const args = ["merge-tree", "--write-tree", "-z", "--name-only", "--no-messages", ours, theirs];
  const { code, output: output2 } = await runGit(location, args, { expect: [0, 1], env });
  const [tree = "", ...files] = fields(output2).filter(Boolean);
  return { tree, conflicts: code === 0 ? void 0 : [...new Set(files)] };
}
async function asIfMerged(location, ours, squashed, env) {
  const tree = squashed && await gitLine(location, ["rev-parse", `${ours}^{tree}`]);
  return tree ? writeCommit(location, tree, [ours, squashed], "A stand-in", env) : ours;
}
var NAMES = ["diff", "--name-only", "-z", "--no-renames", "--ignore-submodules=dirty", "--ita-visible-in-index"];
var stagedSince = async (checkout, tree) => fields(await git(checkout, [...NAMES, "--cached", tree, "--"]));
async function pathsInTheWay(checkout, tree) {
  const added2 = fields(await git(checkout, [...NAMES, "--cached", "--diff-filter=D", tree, "--"]));
  const entries = added2.length > 0 ? await strictStatus(checkout) : [];
  const loose = entries.filter(({ kind }) => kind === "untracked" || kind === "ignored").map(({ path }) => path);
  const isObstacle = (one, at, way) => {
    const stat = statInside(checkout.path, one);
    return stat && (at === way.length - 1 || !stat.isDirectory());
  };
  return added2.flatMap(
    (path) => loose.flatMap((other) => {
      if (`${other}/`.startsWith(`${path}/`) || path.startsWith(`${other}/`)) return other;
      return other.endsWith("/") && path.startsWith(other) && [...foldersAbove(path), path].find(isObstacle) || [];
    })
  );
}
async function pathsWritten(checkout, { from: from2, onto, tree }) {
  return new Set((await mapParallel([onto, tree], (to) => differingPaths(checkout, from2, to))).flat());
}
function mergeInCheckout(checkout, { from: from2, onto, theirs }, { message, squash }) {
  const merge2 = ["merge", "--quiet", "--no-edit", "--no-autostash"];
  const asUser = (...args) => git(checkout, args, { hooks: true });
  return interruptible(async () => {
    if (onto !== from2) await git(checkout, [...merge2, "--ff-only", "--no-squash", onto]);
    if (!squash) return asUser(...merge2, "--no-ff", "--commit", "--no-squash", "-m", message, theirs);
    await asUser(...merge2, "--ff", "--squash", theirs);
    return asUser("commit", "--quiet", "--allow-empty", "--cleanup=whitespace", "-m", message);
  });
}
async function isResult(at, head, { onto, tree }, isOld) {
  if ((await differingPaths(at, head, tree)).length === 0) return true;
  if (isOld || await resolveCommit(at, `${head}^`) !== onto) return false;
  const changed = new Set(await differingPaths(at, onto, head));
  return (await differingPaths(at, onto, tree)).some((path) => changed.has(path));
}
async function settleMerge(checkout, merge2, isOld = false) {
  const head = (await readHead(checkout)).branch === merge2.branch && await resolveCommit(checkout, "HEAD");
  if (head === merge2.from || head === merge2.onto) return takeBackMerge(checkout, merge2, isOld);
  if (!head || !await isResult(checkout, head, merge2, isOld)) return { outcome: "left" };
  if (await resolveCommit(checkout, "MERGE_HEAD") === merge2.theirs) await git(checkout, ["merge", "--quit"]);
  return { outcome: "finished", commit: head };
}
async function takeBackMerge(checkout, merge2, isOld) {
  const { from: from2, onto } = merge2;
  const written = await pathsWritten(checkout, merge2);
  const staged = await stagedSince(checkout, from2);
  const own = new Set(staged.filter((path) => written.has(path)));
  const loose = await git(checkout, [...NAMES, "--ignore-submodules"]) + await git(checkout, ["ls-files", "-zo"]);
  const edited2 = fields(loose).filter((path) => own.has(path));
  const differences = await mapParallel(["HEAD", merge2.tree], (tree2) => stagedSince(checkout, tree2));
  const isUntouched2 = (matters) => edited2.length === 0 && differences.some((paths) => !paths.some(matters));
  const incoming = await resolveCommit(checkout, "MERGE_HEAD") ?? merge2.theirs;
  if (incoming !== merge2.theirs || isOld && !isUntouched2(() => true)) return { outcome: "left" };
  const inTheWay = someOf((await pathsInTheWay(checkout, from2)).filter((path) => !edited2.includes(path)));
  if (inTheWay)
    throw new Refusal(`taking it back would overwrite ${inTheWay}`, `Move that out of ${checkout.path} for now.`);
  await gitOnEach(checkout, ["update-index", "--add", "--remove", "-z", "--stdin"], edited2);
  const tree = isUntouched2((path) => written.has(path)) ? void 0 : await gitLine(checkout, ["write-tree"]);
  const commit = tree && await writeCommit(checkout, tree, [onto], "A merge that was taken back");
  const input = staged.flatMap((path) => own.has(path) ? [] : `:(literal)${path}\0`).join("");
  if (input) await git(checkout, ["reset", "-q", "--pathspec-from-file=-", "--pathspec-file-nul", from2], { input });
  await gitLine(checkout, ["update-index", "-q", "--refresh"]);
  await git(checkout, ["reset", "-q", "--merge", "--no-recurse-submodules", from2, "--"]);
  return { outcome: "undone", commit };
}
async function commitAsUser(repository, tree, parents, message) {
  const sign = await gitLine(repository, ["config", "--type=bool", "commit.gpgSign"]) === "true" ? ["-S"] : [];
  const args = ["commit-tree", ...sign, ...parents.flatMap((parent) => ["-p", parent]), "-m", message, tree];
  return (await git(repository, args)).trim();
}
async function mergeOntoBranch(repository, merge2, style, isNew) {
  const { branch, from: from2, onto, theirs, tree } = merge2;
  const to = await commitAsUser(repository, tree, style.squash ? [onto] : [onto, theirs], style.message);
  const message = `treekeep: ${style.message.split("\n")[0]}`;
  await updateRefs(repository, [{ ref: HEADS + branch, to, from: isNew ? null : from2 }], { message });
}
function parseMerges(output2) {
  const records = fields(output2, "\0\0").map((record) => record.split("\0"));
  return records.map(([clean, tree, ...conflicts]) => ({ tree: clean === "1" ? tree : void 0, conflicts }));
}
var TRY_EACH = ["merge-tree", "--stdin", "--name-only", "--no-messages", "--allow-unrelated-histories"];
var DRIVER = /^merge\..+\.driver$/;
function withScratchObjects(repository, action) {
  const objects = JSON.stringify(join(repository.commonDir, "objects"));
  return withScratch((dir) => action(dir, { GIT_OBJECT_DIRECTORY: dir, GIT_ALTERNATE_OBJECT_DIRECTORIES: objects }));
}
async function conflictsOf(repository, merges) {
  if (merges.length === 0) return [];
  const drivers = [...await readConfig(repository)].filter(
    ([key, command2]) => DRIVER.test(key) && command2 !== "true"
  );
  const config = Object.fromEntries(drivers.map(([key]) => [key, "false"]));
  const output2 = await withScratchObjects(repository, async (_, env) => {
    const pairs = await mapParallel(
      merges,
      async ({ ours, tip, squashed }) => `${await asIfMerged(repository, ours, squashed, env)} ${tip}`
    );
    return gitOnEach(repository, TRY_EACH, pairs, { env: { ...env, ...NO_FETCH }, config });
  });
  return parseMerges(output2).map(({ conflicts }) => conflicts);
}
async function addingNothing(repository, trials) {
  if (trials.length === 0) return [];
  const drivers = [...(await readConfig(repository)).keys()].filter((key) => DRIVER.test(key));
  const keys = [...drivers, "merge.union.driver", "merge.renormalize"];
  const config = Object.fromEntries(keys.map((key) => [key, "false"]));
  return withScratchObjects(repository, async (dir, env) => {
    const files = trials.flatMap(({ ours, base: base4 }, index) => {
      if (!base4) return [];
      writeFileSync(join(dir, `${index}.commit`), commitText(ours.tree, [base4.oid], "trial"));
      return join(dir, `${index}.commit`);
    });
    const write2 = ["hash-object", "-t", "commit", "-w", "--no-filters", "--stdin-paths"];
    const standIns = lines(await gitOnEach(repository, write2, files, { env }));
    const pairs = trials.map(({ ours, theirs, base: base4 }) => `${base4 ? standIns.shift() : ours.oid} ${theirs.oid}`);
    const merges = parseMerges(await gitOnEach(repository, TRY_EACH, pairs, { env, config }));
    return trials.filter(({ ours }, index) => merges[index]?.tree === ours.tree);
  });
}

// lib/workspace/checkpoint/history.ts
var topOf = ({ project }, { path }) => resolve(project.root, path);
var checkpointsHome = () => join(stateHome(), "checkpoints");
var anchorOf = ({ repository, root }) => repository?.commonDir ?? root;
var historiesDir = (project) => join(checkpointsHome(), keyOf(anchorOf(project)));
function historyNamed(project, id) {
  return { project, id, dir: join(historiesDir(project), id) };
}
var isId = (id) => typeof id === "string" && /^[\w+-]+$/.test(id);
var historiesOf = (project) => namesIn(historiesDir(project)).flatMap((id) => isId(id) ? historyNamed(project, id) : []);
var POINTER = "checkpoints.json";
var pointerFile = ({ project, stateDir }) => join(stateDir === project.store ? historiesDir(project) : stateDir, POINTER);
function historyOf(owner) {
  const pointer = readIfWhole(pointerFile(owner), shaped({ id: isId }));
  return pointer && historyNamed(owner.project, pointer.id);
}
function makePrivateDir(dir) {
  makeDir(checkpointsHome());
  if ((statOf(checkpointsHome())?.mode ?? 0) & 63) chmodSync(checkpointsHome(), 448);
  mkdirSync(dir, { recursive: true, mode: 448 });
}
var WAIT_MS = 3e4;
var withCheckpointMutex = (subject, action) => withMutex(join(stateHome(), "mutexes"), subject, action, WAIT_MS);
async function giveHistory(workspace, id = newId(workspace.name)) {
  const file = pointerFile(workspace);
  const give = () => {
    makePrivateDir(historiesDir(workspace.project));
    makeOneDir(dirname(file));
    updateRecord(file, { id }, { overDamaged: true, draft: `${file}.tmp` });
    return historyNamed(workspace.project, id);
  };
  return historyOf(workspace) ?? withCheckpointMutex(file, () => historyOf(workspace) ?? give());
}
function withHistory({ dir }, action) {
  return withCheckpointMutex(dir, () => {
    if (!exists(dir)) makePrivateDir(dir);
    for (const file of ownFilesIn(dir, dir, /\.(tmp|lock)$/)) removeFile(dir, file);
    return action();
  });
}
var isTrashing = shaped({ at: is.time, entry: is.text, whole: is.boolean });
var trashingFile = ({ dir }) => join(dir, "trashed.json");
var trashingOf = (history) => readIfWhole(trashingFile(history), isTrashing);
function noteTrashing(history, entry, whole = false) {
  if (!history || !exists(history.dir)) return;
  const file = trashingFile(history);
  orElse(
    () => entry ? updateRecord(file, { at: now(), entry, whole }, { overDamaged: true }) : removeFile(history.dir, file)
  );
}

// lib/system/databases.ts
var ENDINGS = ["-wal", "-shm", "-journal", ".wal"];
var SIDE_FILE = /(?<=[^/])(-wal|-shm|-journal|\.wal)$/;
var databaseOf = (path) => path.replace(SIDE_FILE, "");
var withSideFiles = (path) => ["", ...ENDINGS].map((ending) => databaseOf(path) + ending);

// lib/workspace/checkpoint/state.ts
var isPlace = (place) => place === "" || is.below(place);
var isSavedFile = shaped({
  path: is.below,
  /** Git's id for its bytes, or for a link's target. */
  blob: is.oid,
  size: is.count,
  /** As `stat` gives it, with the type. */
  mode: is.count,
  /** While this matches, the file need not be read. */
  stat: optional(is.text),
  /** It has nothing in it but a line end. */
  blank: optional(is.boolean),
  /** Git has put the marks of a conflict into it. */
  conflicted: optional(is.boolean),
  /** It was last written by the command that began a merge or a rebase's step, which then stopped. */
  merged: optional(is.boolean),
  /** Set-up made it. */
  made: optional(is.boolean),
  ignored: optional(is.boolean),
  /** What wrote it last, if that was a call of an agent's. */
  by: optional(among("command", "edit")),
  /** The turn whose calls have made all of its uncommitted change. */
  turn: optional(is.time),
  /** Its last change is of the kind that a running server makes: to a log, or to a database that it has open. */
  drifts: optional(is.boolean),
  /** It is older than the step that first saw it, as when an ignore rule has gone. */
  older: optional(is.boolean),
  /** It lies where a scan does not look, as in a cache, and is saved because an edit tool or an undo wrote it. */
  singled: optional(is.boolean)
});
var isSavedPart = shaped({
  place: isPlace,
  /** From the project's root, so that it moves with that. */
  commonDir: is.string,
  submodule: optional(is.boolean),
  head: optional(is.oid),
  branch: optional(is.text),
  target: optional(is.text),
  request: optional(is.boolean),
  /** The entries of the stash that belong to this checkout. */
  stashes: optional(each(is.oid)),
  /** How long the reflog of its HEAD was. */
  moves: optional(is.count),
  /** The commit that a merge or rebase under way was bringing in. */
  incoming: optional(is.oid)
});
var isSkip = shaped({ path: is.text, why: is.text });
var isState = shaped({
  name: is.text,
  /** From the project's root. */
  path: is.string,
  /** Its folder had gone. */
  gone: optional(is.boolean),
  /** Outer ones first. */
  parts: each(isSavedPart),
  skipped: each(isSkip),
  files: each(isSavedFile),
  /** What was staged and differed from the file. */
  staged: each(isSavedFile),
  /** Tracked files that were not there. */
  deleted: each(is.below),
  /** The folders around `files` that have an unusual mode. */
  folders: each(shaped({ path: is.below, mode: is.count }))
});
var NO_FILES = { files: [], staged: [], deleted: [], folders: [], skipped: [] };
var byPath = (items = []) => new Map(items.map((one) => [one.path, one]));
var pathsOf = (items) => items.map(({ path }) => path);
var partOf = ({ parts }, path) => parts.findLast(({ place }) => !place || path.startsWith(`${place}/`));
var contentsOf = ({ staged, files }) => byPath([...staged, ...files]);
function skipOf({ skipped }, path) {
  const places = [path, ...[...foldersAbove(path), posix.dirname(path)].map((folder) => `${folder}/`)];
  return skipped.find((skip) => places.includes(skip.path));
}
function withLists(header, make2) {
  const { name, path, gone, parts, skipped } = header;
  const [files, staged] = [make2((state) => state.files), make2((state) => state.staged)];
  const [deleted, folders] = [make2((state) => state.deleted), make2((state) => state.folders)];
  return { name, path, gone, parts, skipped, files, staged, deleted, folders };
}
var pathOfItem = (item) => typeof item === "string" ? item : item.path;
var keyed = (items) => new Map(items.map((item) => [pathOfItem(item), item]));
function isSame(a, b) {
  if (typeof a !== "object" || typeof b !== "object") return a === b;
  return a.blob === b.blob && a.mode === b.mode && a.conflicted === b.conflicted;
}
function differenceOf(before, after) {
  const without = (state, other) => withLists(state, (listOf2) => {
    const others = keyed(listOf2(other));
    return listOf2(state).filter((item) => !isSame(item, others.get(pathOfItem(item))));
  });
  return { was: without(before, after), now: without(after, before) };
}
function isNoDifference({ was, now: now2 }) {
  const essence = ({ parts, ...state }) => JSON.stringify([state, parts.map(({ place, head, branch, stashes }) => [place, head, branch, stashes])]);
  return essence(was) === essence(now2);
}
var reversed = ({ was, now: now2 }) => ({ was: now2, now: was });
function applied(state, differences) {
  return withLists(differences.at(-1)?.now ?? state, (listOf2) => {
    const all = keyed(listOf2(state));
    for (const { was, now: now2 } of differences) {
      if (was.gone || now2.gone) all.clear();
      for (const item of listOf2(was)) all.delete(pathOfItem(item));
      for (const item of listOf2(now2)) all.set(pathOfItem(item), item);
    }
    return [...all.values()];
  });
}

// lib/workspace/checkpoint/store.ts
var isNumber = textThat((id) => /^\d+$/.test(id));
var CAUSE = {
  /**
   * `command` stands for any tool but an edit tool, and `session` for what changed during a turn outside a tool call.
   * `asked` is like `hand`, but `treekeep undo` or `treekeep checkpoint` found the change.
   */
  by: among("command", "edit", "session", "hand", "asked", "undo"),
  /** For people: a command's first line, or a tool and its file. */
  cause: is.string,
  session: optional(is.text),
  /** When its turn began. An undo belongs to none. */
  turn: optional(is.time),
  prompt: optional(is.string)
};
var ASKED = { by: "asked", cause: "by hand" };
var isByHand = ({ by: by2 }) => by2 === "hand" || by2 === "asked";
var isStep = shaped({
  ...CAUSE,
  /** They count up from 1. */
  id: isNumber,
  at: is.time,
  /** The step before. Without its record, this one cannot be undone. */
  follows: optional(isNumber),
  was: isState,
  now: isState,
  fileCount: is.count,
  /** The files whose content or mode has changed, whether they are saved or committed. */
  changed: each(is.below),
  /** Those that an edit tool wrote. */
  edited: optional(each(is.below)),
  /** The end of its command was never heard of, so only what it lost is put down to that. */
  isUnsure: optional(is.boolean),
  /** Only logs and the like changed, so this does not count when turns are counted. */
  isDrift: optional(is.boolean),
  lost: each(is.below),
  /** The lost files of each stash entry that was dropped. The part's `head` is the entry's base. */
  stashed: optional(each(shaped({ entry: is.oid, part: isSavedPart, files: each(isSavedFile) }))),
  /** Commits that were checked out, and are now on no branch. */
  dropped: each(shaped({ place: isPlace, commit: is.oid })),
  /** For an undo: the folders around its files that it did not have to make. */
  existed: optional(each(is.below)),
  /** All the bytes that were ever written to the history. It is 0 in the steps of format version 2, which had no turns. */
  written: is.count
});
var BLOCK_BYTES = 4096;
var stepFile = ({ dir }, id) => `${dir}${sep}steps${sep}${id}.json`;
var stepIds = ({ dir }) => namesIn(join(dir, "steps")).flatMap((name) => /^(\d+)\.json$/.exec(name)?.[1] ?? []).sort((a, b) => Number(b) - Number(a));
var readAtOnce = (file) => ifPresent(() => readFileSync(file, "utf8"));
var readStep = (history, id) => readRecord(stepFile(history, id), (value) => isStep(value) && value.id === id, readAtOnce);
function* stepsIn(history, ids = stepIds(history)) {
  for (const id of ids) {
    const step = orElse(() => readStep(history, id));
    if (step) yield step;
  }
}
var newestIn = (history) => stepsIn(history).next().value;
function* stepsBack({ history, step }, downTo = "0") {
  const isWanted2 = (id) => Number(id) < Number(step.id) && Number(id) >= Number(downTo);
  yield step;
  yield* stepsIn(history, stepIds(history).filter(isWanted2));
}
var canRevert = (history, { follows }) => !!follows && exists(stepFile(history, follows));
var draftIn = ({ dir }) => ({ draft: join(dir, "draft.tmp") });
var writeStep = (history, step, sync = false) => writeRecord(stepFile(history, step.id), step, { ...draftIn(history), sync });
var snapshotFile = ({ dir }) => join(dir, "state.json");
var writeSnapshot = ({ history, step, state }, sync = false) => updateRecord(snapshotFile(history), { id: step.id, state }, { ...draftIn(history), sync, overDamaged: true });
function presentOf(history, ids = stepIds(history)) {
  const snapshot = readIfWhole(snapshotFile(history), shaped({ id: isNumber, state: isState }));
  const laterIds = ids.filter((id) => Number(id) > Number(snapshot?.id ?? 0));
  const later = [...stepsIn(history, laterIds)];
  const step = later[0] ?? stepsIn(history, ids).next().value;
  const state = step && applied(snapshot?.state ?? { ...step.now, ...NO_FILES }, later.reverse());
  return step && state && { history, step, state, behind: later.length };
}
function statesAround(present, step) {
  const later = [...stepsBack(present, step.id)].filter(({ id }) => id !== step.id);
  const before = applied(present.state, [...later, step].map(reversed));
  return { before, after: applied(before, [step]) };
}
var blobsDir = ({ dir }) => join(dir, "blobs");
var COMPRESSED_BYTES = 64 * 1024;
var zlib = () => require("node:zlib");
var blobFile = (history, { blob, size: size2 }) => join(blobsDir(history), size2 > COMPRESSED_BYTES ? `${blob}.gz` : blob);
function writeBlob(history, blob, bytes2) {
  const file = blobFile(history, { blob, size: bytes2.length });
  if (statOf(file)?.size || history.unstored?.set(blob, bytes2)) return 0;
  makeOneDir(blobsDir(history));
  const data = file.endsWith(".gz") ? zlib().gzipSync(bytes2, { level: 1 }) : bytes2;
  writeAtomic(file, data, draftIn(history));
  return data.length + BLOCK_BYTES;
}
function readBlob(history, saved) {
  const file = blobFile(history, saved);
  const data = readBytes(file);
  const stored = data && file.endsWith(".gz") ? orElse(() => zlib().gunzipSync(data)) : data;
  const bytes2 = history.unstored?.get(saved.blob) ?? stored;
  if (bytes2 && blobId(bytes2, saved.blob.length) === saved.blob) return bytes2;
  throw new Refusal(data ? `its saved copy ${file} is damaged` : "its saved copy was deleted to make room");
}

// lib/workspace/checkpoint/migrate.ts
var isOldCheckpoint = shaped({
  at: is.time,
  follows: optional(is.text),
  lost: each(is.below),
  dropped: each(shaped({ place: isPlace, commit: is.oid })),
  /** These are lost once their entry, the newest `stash` of a part, is dropped. */
  stashed: each(is.below)
});
var oldDir = ({ store }) => join(store, "checkpoints");
function oldHistories(project) {
  const isOwn = (stat) => stat?.isDirectory() && isOwnedByUs(stat);
  return orElse(() => linkOnTheWay(homeOfStore(project), oldDir(project)) ? [] : pathsIn(oldDir(project)), []).filter(
    (dir) => isOwn(statOf(dir))
  );
}
function withWholeDatabases(old, last) {
  const skipped = new Set(old.skipped.map(({ path }) => databaseOf(path)));
  const isSkipped = ({ path }) => skipped.has(databaseOf(path));
  const known = byPath(last?.files);
  const earlier = [...known.values()].filter((file) => isSkipped(file) && known.has(databaseOf(file.path)));
  return { ...old, files: [...old.files.filter((file) => !isSkipped(file)), ...earlier] };
}
function presentAfter(history, found, id, last) {
  const state = withWholeDatabases(found, last?.state);
  const { was, now: now2 } = differenceOf(last?.state ?? { ...state, ...NO_FILES }, state);
  const changed = last ? [...new Set([was, now2].flatMap((side) => [...pathsOf(side.files), ...side.deleted]))] : [];
  const [{ at, dropped, parts, stashed }, follows] = [found, last?.step.id];
  const isInStash = (part) => part.stash && readText(resolve(history.project.root, part.commonDir, "logs", STASH))?.includes(part.stash);
  const lost = found.follows === follows ? [...found.lost, ...parts.some(isInStash) ? [] : stashed] : [];
  const step = {
    id,
    at,
    follows,
    ...ASKED,
    turn: last?.step.turn ?? at,
    was,
    now: now2,
    changed,
    lost,
    dropped,
    fileCount: state.files.length,
    written: 0
  };
  return { history, state, step };
}
function convert(from2, history) {
  eraseTree(checkpointsHome(), history.dir);
  makePrivateDir(join(history.dir, "steps"));
  for (const name of ["blobs", "trashed.json"].filter((one) => exists(join(from2, one))))
    copyTree(join(from2, name), join(history.dir, name), { link: true });
  const numbers2 = namesIn(from2).flatMap((name) => /^\d+\.json$/.test(name) ? Number.parseInt(name, 10) : []);
  let last;
  for (const id of numbers2.sort((a, b) => a - b).map(String)) {
    const old = readIfWhole(join(from2, `${id}.json`), (value) => isOldCheckpoint(value) && isState(value));
    if (old) last = presentAfter(history, old, id, last);
    if (old && last) writeStep(history, last.step);
    else copyTree(join(from2, `${id}.json`), stepFile(history, id));
  }
  if (last) writeSnapshot(last);
  syncTree(history.dir);
}
var MOVED = ".moved";
function migrateHistories(project) {
  for (const found of oldHistories(project)) {
    const id = basename(found, MOVED);
    const [copy, aside] = [historyNamed(project, `${id}.new`), join(oldDir(project), id + MOVED)];
    if (found !== aside) {
      convert(found, copy);
      renamePath(found, aside);
    }
    const { dir } = historyNamed(project, id);
    if (exists(copy.dir))
      renamePath(copy.dir, exists(dir) && !removeIfEmpty(dirname(dir), dir) ? `${dir}-${Date.now()}` : dir);
    syncPath(dirname(dir));
    const [pointer, moved] = [join(project.store, POINTER), join(dirname(dir), POINTER)];
    if (readText(pointer)?.includes(`"${id}"`)) {
      if (!exists(moved)) writeAtomic(moved, readText(pointer) ?? "", { sync: true });
      removeFile(project.store, pointer);
    }
    eraseTree(homeOfStore(project), aside);
    removeIfEmpty(project.store, oldDir(project));
  }
}

// lib/workspace/checkpoint/settle.ts
var isProjectRecord = shaped({
  root: is.fullPath,
  anchor: is.fullPath,
  stamp: is.text,
  /** The inode and birth time of its top folder, which outlast a new `git init` there. */
  folder: optional(is.text),
  /** The repository's root commit. */
  origin: optional(is.oid),
  missingSince: optional(is.time)
});
var projectRecordIn = (dir) => readIfWhole(join(dir, "project.json"), isProjectRecord);
var writeProjectRecord = (dir, record) => updateRecord(join(dir, "project.json"), record, { overDamaged: true, draft: join(dir, "project.tmp") });
function stampOfClone(project) {
  const [anchor, description] = [statOf(anchorOf(project)), statOf(join(anchorOf(project), "description"))];
  return String(project.repository && description ? Math.floor(description.mtimeMs) : anchor?.ino);
}
async function settle(project, dir, stamp) {
  const { root, repository } = project;
  const there = projectRecordIn(dir);
  const hasOrigin = async (origin2) => !origin2 || !repository || !!await resolveCommit(repository, origin2);
  const isMovedHere = (other, record = projectRecordIn(other)) => record?.stamp === stamp && !exists(record.anchor);
  const left = there?.stamp === stamp ? void 0 : pathsIn(checkpointsHome()).find((other) => isMovedHere(other));
  const moved = left && await hasOrigin(projectRecordIn(left)?.origin) && left;
  const { ino, birthtimeMs } = statOf(root) ?? {};
  const folder = birthtimeMs ? `${ino}:${birthtimeMs}` : void 0;
  const isSameProject = there?.stamp === stamp || folder && there?.folder === folder || await hasOrigin(there?.origin);
  if (exists(dir) && (moved || !isSameProject)) renamePath(dir, `${dir}-${Date.now()}`);
  if (moved) renamePath(moved, dir);
  makePrivateDir(dir);
  const origin = (repository && await rootCommit(repository)) ?? projectRecordIn(dir)?.origin;
  writeProjectRecord(dir, { root, anchor: anchorOf(project), stamp, folder, origin });
  noteProject(project);
}
async function settleHistories(project, isWanted2 = false) {
  const [dir, stamp] = [historiesDir(project), stampOfClone(project)];
  const record = projectRecordIn(dir);
  const hasOld = oldHistories(project).length > 0;
  const lacksOrigin = isWanted2 && project.repository && !record?.origin;
  if (record?.stamp === stamp && !hasOld && !lacksOrigin) return;
  const isOwn = (other) => projectRecordIn(other)?.stamp === stamp;
  if (!isWanted2 && !hasOld && !(record && exists(anchorOf(project))) && !pathsIn(checkpointsHome()).some(isOwn)) return;
  await withCheckpointMutex(dir, async () => {
    await settle(project, dir, stamp);
    migrateHistories(project);
  });
}

// lib/git/remotes.ts
var REMOTES = "refs/remotes/";
var USUAL_DEFAULTS = ["main", "master", "trunk", "develop"];
var mainRemote = (names) => names.includes("origin") ? "origin" : names[0];
function defaultOfRemote(refs, remote) {
  const prefix2 = `${REMOTES}${remote}/`;
  const named2 = refs.get(`${prefix2}HEAD`)?.symref?.slice(prefix2.length);
  return named2 ?? USUAL_DEFAULTS.find((usual) => refs.has(prefix2 + usual));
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
var remoteNames = (config) => [...config.keys()].flatMap((key) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? []);
var namesRemote = ({ commonDir }) => /^\s*\[remote\b/m.test(configText(commonDir));
var fetchesAllBranches = ({ commonDir }) => /^\s*fetch\s*=[\s"+]*refs\/(heads\/)?\*:/m.test(configText(commonDir));
async function remoteOf(repository, config) {
  return mainRemote(remoteNames(config ?? await readConfig(repository)));
}
var trackingRef = ({ remote, branch }) => `${REMOTES}${remote}/${branch}`;
function parseRemoteBranch(config, text2) {
  const remote = remoteNames(config).find((one) => text2.startsWith(`${one}/`));
  const branch = text2.slice(`${remote}/`.length);
  return remote && isValidBranchName(branch) ? { remote, branch } : void 0;
}
function upstreamOf(config, local) {
  const [remote, merge2] = ["remote", "merge"].map((key) => config.get(`branch.${local}.${key}`));
  return merge2?.startsWith(HEADS) ? parseRemoteBranch(config, `${remote}/${shortName(merge2)}`) : void 0;
}
async function setRemoteHead(repository, head) {
  const ref2 = trackingRef({ ...head, branch: "HEAD" });
  await gitWithLocks(
    repository,
    [`${ref2}.lock`, "reftable/tables.list.lock"],
    ["symbolic-ref", ref2, trackingRef(head)]
  );
}

// lib/workspace/core/branches.ts
var TIPS = "refs/treekeep/tips/";
var DELETED = "refs/treekeep/deleted/";
var MADE = "refs/treekeep/made/";
var UPSTREAM = "upstream";
async function readBranches(repository) {
  const refs = await readRefs(repository, "refs/heads", "refs/remotes", TIPS, DELETED, MADE);
  return { refs, main: await defaultBranch(repository, refs) };
}
function pushedTip({ refs, main: main2 }, branch) {
  const upstream = refs.get(HEADS + branch)?.upstream ?? "";
  const namesakes = [main2.remote, ...main2.remotes].map((remote) => `${REMOTES}${remote}/${branch}`);
  const isCopy2 = upstream.startsWith(REMOTES) && branchOfRef(upstream) !== main2.name;
  return [...namesakes, ...isCopy2 ? [upstream] : []].map((ref2) => refs.get(ref2)?.oid).find(Boolean);
}
function targetRefs({ refs, main: main2 }, target, own) {
  const names = [target, main2.name].filter((name) => name !== void 0);
  const ours = names.flatMap((name) => refsOfBranch(refs, name, main2.remote));
  const upstream = [...names, defaultOfRemote(refs, UPSTREAM)].map((name) => `${REMOTES}${UPSTREAM}/${name}`);
  const theirs = upstream.filter((ref2) => refs.has(ref2) && branchOfRef(ref2) !== own);
  return [.../* @__PURE__ */ new Set([...ours, ...theirs])].filter((ref2) => ref2 !== `${HEADS}${own}`);
}
var oidsOf = ({ refs }, names) => names.flatMap((ref2) => refs.get(ref2)?.oid ?? []);
var targetTips = (all, target, own) => oidsOf(all, targetRefs(all, target, own));
var checkoutsOf = (repository) => [
  ...linkedWorktrees(repository),
  { ...repository, gitDir: repository.commonDir, repository }
];
async function checkoutOn(repository, branch, except) {
  for (const checkout of checkoutsOf(repository)) {
    if (checkout.gitDir === except?.gitDir || !await usesBranch(checkout, branch)) continue;
    if (isLinked(checkout) || (await readConfig(repository)).get("core.bare") !== "true") return checkout;
  }
  return void 0;
}
async function whyInUse(repository, branch, tip) {
  const holder = await checkoutOn(repository, branch);
  if (holder) return `it is in use in ${holder.path}`;
  const damaged2 = checkoutsOf(repository).find((checkout) => lostHeadAt(checkout, tip));
  return damaged2 && `it may be in use in ${damaged2.path}, whose HEAD is damaged`;
}
function deleteBranch(repository, branch, tip, along = []) {
  return withRegistry(repository.commonDir, async () => {
    const use = await whyInUse(repository, branch, tip);
    if (use) return use;
    const now2 = await tipOfRef(repository, HEADS + branch);
    if (now2 && now2 !== tip) return "it has moved";
    await updateRefs(repository, now2 ? [{ ref: HEADS + branch, from: tip }, ...along] : along);
    await replaceBranchConfig(repository, branch, []).catch(() => {
    });
    return void 0;
  });
}
var differsFromRemote = (all, branch) => ![void 0, all.refs.get(HEADS + branch)?.oid].includes(pushedTip(all, branch));
var suffixOf = (attempt) => ["", "-restored"][attempt] ?? `-restored-${attempt}`;
async function isFree(repository, branch, tip, except) {
  const own = HEADS + branch;
  const clashes = (ref2) => `${ref2}/`.startsWith(`${own}/`) || own.startsWith(`${ref2}/`);
  const near = await readRefs(repository, HEADS);
  if (ignoresCase(repository, await readConfig(repository)) && caseTwin(near.keys(), own)) return false;
  if ([...near].some(([ref2, { oid }]) => clashes(ref2) && (ref2 !== own || oid !== tip))) return false;
  return !await checkoutOn(repository, branch, except);
}
async function freeBranch(repository, wanted, tip, except) {
  for (let attempt = 0; ; attempt++) {
    const branch = attempt === 0 ? wanted : flat(wanted) + suffixOf(attempt);
    if (await isFree(repository, branch, tip, except)) return branch;
  }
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
function setTarget(member, target) {
  const origin = originOf(member);
  makeOneDir(ownDir(member.gitDir));
  if (origin?.start && !squashNoteOf(member)) noteSquash(member, { tip: origin.start });
  updateRecord(origin ? memberFile(member.gitDir) : targetFile(member), { ...origin, target }, { sync: true });
}
function setOwnBranch(gitDir, branch) {
  const record = readIfWhole(memberFile(gitDir), isMemberRecord);
  if (record) updateRecord(memberFile(gitDir), { ...record, branch, ownsBranch: true }, { sync: true });
}
function creationMessage({ start, target, request }) {
  return `treekeep: created ${request ? "request" : "branch"} at ${start ?? "-"} for ${target ?? "-"}`;
}
async function originFromReflog(repository, branch) {
  const reflog = await readReflog(repository, repository.commonDir, HEADS + branch);
  const isHandedOn = reflog.some(({ message }) => /^Branch: (renamed|copied) /.test(message));
  const [, kind, start, target] = /^treekeep: created (\w+) at (\S+) for (\S+)$/.exec(reflog[0]?.message ?? "") ?? [];
  const given = (value) => value === "-" ? void 0 : value;
  const request = kind === "request" || void 0;
  return { branch, ownsBranch: !!kind && !isHandedOn, start: given(start), target: given(target), request };
}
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
  const isCopy2 = ([ref2, { oid, symref }]) => oid === tip && ref2.startsWith(REMOTES) && !symref && !targets.includes(ref2);
  const commit = [...all.refs].some(isCopy2) ? tip : pushedTip(all, branch);
  if (commit) notePush(member, { branch, commit });
}
var isSquashNote = shaped({ tip: is.oid, commit: optional(is.oid) });
var squashFile = ({ gitDir }) => join(ownDir(gitDir), "squashed.json");
var squashNoteOf = (member) => readIfWhole(squashFile(member), isSquashNote);
async function hasTakenBack(repository, tip, commit) {
  if (!commit) return false;
  const since = (to) => differingPaths(repository, `${commit}^`, to).catch(() => void 0);
  const [changed, differing] = await Promise.all([since(commit), since(tip)]);
  const stillChanged = new Set(differing);
  return !changed?.every((path) => stillChanged.has(path));
}
async function squashedTipIn(member, targets) {
  const [{ repository }, { tip, commit } = {}] = [member, squashNoteOf(member)];
  for (const target of targets)
    if (await hasCommit(repository, target, commit) && !await hasTakenBack(repository, target, commit)) return tip;
  return void 0;
}
function noteSquash(member, note) {
  orElse(() => {
    makeOneDir(ownDir(member.gitDir));
    updateRecord(squashFile(member), note, { overDamaged: true });
  });
}
var wasTipOf = async (repository, branch, commit) => (await readReflog(repository, repository.commonDir, HEADS + branch)).some(({ oid }) => oid === commit);
var tipRef = (workspace, member) => TIPS + (workspace.record ? flat(workspace.name) : basename(member.gitDir));
async function saveTip(repository, ref2, branch, tip, sync = false) {
  const old = await tipOfRef(repository, ref2);
  if (old === tip) return;
  const isLast = old && !await wasTipOf(repository, branch, old) && (await commitsBeyond(repository, [old], LASTING)).size > 0;
  const aside = isLast ? [{ ref: `${ref2}-${old.slice(0, 8)}`, to: old }] : [];
  await updateRefs(repository, [...aside, { ref: ref2, to: tip }], { message: `treekeep: tip of ${branch}`, sync });
}
async function dropTip(repository, ref2, tip) {
  if (tip && await tipOfRef(repository, ref2) === tip) await updateRefs(repository, [{ ref: ref2, from: tip }]);
}
async function noteAsOurs(repository, branch, tip, target) {
  const message = `treekeep: made ${branch} for ${target ?? "-"}`;
  await updateRefs(repository, [{ ref: MADE + keyOf(branch), to: tip }], { message });
}
var keepForTrashDays = (tip) => ({ ref: `${DELETED}${Date.now()}/${tip}`, to: tip });
async function branchNamedBy(repository, ref2) {
  const message = (await readReflog(repository, repository.commonDir, ref2)).at(-1)?.message ?? "";
  const [, kind, branch, target] = /^treekeep: (tip of|made|could not delete) (\S+)(?: for (?:-|(\S+)))?$/.exec(message) ?? [];
  return { branch, target, isDue: kind === "could not delete" };
}
async function originOfBranch(repository, { refs }, branch) {
  const origin = await originFromReflog(repository, branch);
  const made = MADE + keyOf(branch);
  if (!refs.has(made) || refs.get(made)?.oid !== refs.get(HEADS + branch)?.oid) return origin;
  const note = await branchNamedBy(repository, made);
  return note.branch === branch ? { ...origin, ownsBranch: true, target: note.target } : origin;
}
async function deleteMerged(repository, { name, tip, target }, along) {
  const whyKept = await deleteBranch(repository, name, tip, along);
  if (whyKept) return whyKept;
  for (const checkout of linkedWorktrees(repository)) {
    const member = { ...checkout, record: readIfWhole(memberFile(checkout.gitDir), isMemberRecord) };
    if (targetOf(member) === name) orElse(() => setTarget(member, target));
  }
  return void 0;
}

// lib/git/checkout.ts
async function addWorktree(repository, path, branch, reason) {
  const flags = ["--quiet", "--no-checkout", "--lock", "--reason", reason];
  await git(repository, ["worktree", "add", ...flags, "--", path, branch]);
}
async function setSparsePaths(checkout, paths) {
  const args = ["sparse-checkout", "set", "--cone", "--", ...paths];
  await gitWithLocks(checkout.repository, ["config.lock"], args, { at: checkout });
}
async function checkOutHead(location, config, head = "HEAD") {
  await git(location, ["read-tree", "--reset", "-u", "--no-recurse-submodules", head], { config });
}
async function resetIndex(location) {
  await git(location, ["read-tree", "--reset", "HEAD"]);
}
async function checkOutPaths(location, paths) {
  await gitOnEach(location, ["checkout-index", "-u", "-z", "--stdin"], paths);
}
async function checkOutAbsentFiles(location) {
  await git(location, ["checkout-index", "--all", "--quiet"], { expect: [0, 1] });
}
async function replaceBranch(checkout, from2, to) {
  const { repository, gitDir } = checkout;
  const own = relative(repository.commonDir, gitDir);
  const locks = [join(own, "HEAD.lock"), join(own, "reftable", "tables.list.lock")];
  if ((await readHead(checkout)).branch === from2)
    await gitWithLocks(repository, locks, ["symbolic-ref", "HEAD", HEADS + to], { at: checkout });
  for (const [name, prefix2] of Object.entries(RETURN_FILES)) {
    const file = join(gitDir, name);
    if (readText(file)?.trim() === prefix2 + from2) writeAlone(file, `${prefix2}${to}
`);
  }
}
async function makeScratchRepository(path, env) {
  const options = { env, config: { "user.name": "treekeep", "user.email": "treekeep@invalid" } };
  await git({ path }, ["init", "-q", "-b", "main"], options);
  await git({ path }, ["add", "."], options);
  await git({ path }, ["commit", "-qm", "first"], options);
}
var MOVABLE = { "core.splitIndex": "false", "core.untrackedCache": "false" };
var hasTouchedFiles = async (checkout, commit) => await git(checkout, ["diff-index", "--name-only", commit, "--"]) !== "";
var resetFiles = (checkout, commit) => checkOutHead(checkout, MOVABLE, commit);

// lib/system/wildcards.ts
function matchesRuns(pattern, items) {
  let [step, at, star, resume] = [0, 0, -1, 0];
  while (at < items.length) {
    const fits = pattern[step];
    if (fits === STAR) [star, resume] = [step++, at];
    else if (fits?.(items[at])) [step, at] = [step + 1, at + 1];
    else if (star < 0) return false;
    else [step, at] = [star + 1, ++resume];
  }
  while (pattern[step] === STAR) step++;
  return step === pattern.length;
}
var STAR = /* @__PURE__ */ Symbol("any run");
function starMatcher(pattern) {
  const steps2 = pattern.replace(/\*+/g, "*").split("").map((char) => char === "*" ? STAR : (other) => other === char);
  return (text2) => matchesRuns(steps2, text2);
}

// lib/git/ignore.ts
var CLASSES = {
  alnum: "0-9A-Za-z",
  alpha: "A-Za-z",
  blank: " \\t",
  cntrl: "\\x00-\\x1f\\x7f",
  digit: "0-9",
  graph: "!-~",
  lower: "a-z",
  print: " -~",
  punct: "!-/:-@\\[-`{-~",
  space: "\\s",
  upper: "A-Z",
  xdigit: "0-9A-Fa-f"
};
var MEMBER = /\[:\w+:\]|\\.|(?!\[:\w+:\])[^\\\]]/.source;
var SET = `\\[(?:[!^]|(?![!^]))(?:\\]|${MEMBER})(?:${MEMBER}){0,255}\\]`;
var TOKEN = new RegExp(`\\*+|${SET}|\\\\.|.`, "gs");
var IN_SET = /\[:(\w+):\]|\\?(.)(?:-\\?(.))?/gs;
var coded = (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
function setTest(token, ignoresCase2) {
  const isNegated = /^\[[!^]./.test(token.slice(0, -1));
  const members = token.slice(isNegated ? 2 : 1, -1).replace(IN_SET, (_, name, from2, to) => {
    if (name) return Object.hasOwn(CLASSES, name) ? CLASSES[name] ?? "" : "";
    return to > from2 ? `${coded(from2)}-${coded(to)}` : coded(from2);
  });
  const set = new RegExp(`[${members}]`, ignoresCase2 ? "i" : "");
  return (char) => set.test(char) !== isNegated;
}
function nameTest(tokens, ignoresCase2) {
  const fold = (text2) => ignoresCase2 ? text2.toLowerCase() : text2;
  const steps2 = tokens.map((token) => {
    if (token[0] === "*") return STAR;
    if (token === "?") return () => true;
    if (token === "[" || token === "\\") return () => false;
    const wanted = fold(token.slice(-1));
    return token[0] === "[" ? setTest(token, ignoresCase2) : (char) => char === wanted;
  });
  return (name) => matchesRuns(steps2, fold(name));
}
function ruleOf(line3, ignoresCase2) {
  let end = line3.length;
  while (line3[end - 1] === " " && line3[end - 2] !== "\\") end--;
  const [isNegated, needsFolder] = [line3[0] === "!", line3[end - 1] === "/"];
  const text2 = line3.slice(isNegated ? 1 : 0, needsFolder ? end - 1 : end);
  const parts = [[]];
  for (const token of text2.replace(/^\//, "").match(TOKEN) ?? []) {
    if (token === "/" || token === "\\/") parts.push([]);
    else parts.at(-1)?.push(token);
  }
  if (!text2.includes("/")) {
    const fits = nameTest(parts.flat(), ignoresCase2);
    return { isNegated, needsFolder, matches: (names) => fits(names.at(-1) ?? "") };
  }
  const steps2 = parts.flatMap((part, index, all) => {
    if (!/^\*\*+$/.test(part.join(""))) return nameTest(part, ignoresCase2);
    return index === all.length - 1 ? [STAR, () => true] : STAR;
  });
  return { isNegated, needsFolder, matches: (names) => matchesRuns(steps2, names) };
}
function patternTest(line3, ignoresCase2) {
  const { needsFolder, matches } = ruleOf(line3, ignoresCase2);
  return (path, isFolder3) => (isFolder3 || !needsFolder) && matches(path.split("/"));
}
function ignoreMatcher(patterns2, ignoresCase2 = false) {
  const rules = patterns2.map((line3) => ruleOf(line3, ignoresCase2));
  const isTaken = (path, isFolder3) => {
    const names = path.split("/");
    return rules.findLast((rule) => (isFolder3 || !rule.needsFolder) && rule.matches(names))?.isNegated === false;
  };
  const isTakenFolder = remembering((folder) => isTaken(folder, true));
  return (file) => foldersAbove(file).some(isTakenFolder) || isTaken(file, false);
}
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
function dropExcluded(repository, paths) {
  const stat = statOf(excludeFile(repository));
  if (!stat?.isFile()) return;
  const kept = excludeBytes(repository).replace(
    LINES_FOR_NOW,
    (both, one) => paths.includes(pathIn(one)) ? "" : both
  );
  writeAtomic(excludeFile(repository), Buffer.from(kept, "latin1"), { mode: stat.mode & 511, sync: true });
}
async function ignoredAmong(location, paths) {
  const plain2 = paths.map((path) => `./${path}`);
  const output2 = await gitOnEach(location, ["check-ignore", "--no-index", "-z", "--stdin"], plain2, { expect: [0, 1] });
  return new Set(fields(output2).map((path) => path.slice(2)));
}
function untrackedMatches(source, patterns2, ignoresCase2) {
  const isQuick = (one) => one.length <= 200 && one.split(/\*+/).length <= 3;
  const wide = patterns2.filter((one) => one[0] !== "!").map((one) => isQuick(one) ? one : "*");
  const starts = wide.map((one) => /\/./.test(one.trimEnd()) && /^\/?([\w.-]{1,12})/.exec(one)?.[1]);
  const places = starts.every(Boolean) ? [...new Set(starts)].map((start) => `:(icase)${start}*`) : [];
  return withScratch(async (dir) => {
    const file = join(dir, "patterns");
    writeFileSync(file, `${wide.join("\n")}
`);
    const args = ["ls-files", "-z", "--others", "--ignored", `--exclude-from=${file}`, "--", ...places];
    const found = fields(await git(source, args));
    return found.filter((path) => !path.endsWith("/")).filter(ignoreMatcher(patterns2, ignoresCase2));
  });
}

// lib/workspace/core/seeded.ts
var isFingerprint = shaped({
  /** While this matches, the content need not be read. */
  stat: is.text,
  content: is.text,
  /** The content that was copied from the main checkout, if it came from there. */
  original: optional(is.text),
  /** Set-up made it. Format 1 has neither this nor `original`. */
  made: optional(is.boolean)
});
var isSeeded = shaped({
  files: (files) => isObject(files) && Object.values(files).every(isFingerprint),
  /** All that was copied or linked in, with or without a fingerprint. */
  copied: optional(each(is.text))
});
var seededFile = (dir) => join(dir, "seeded.json");
var read = (dir) => readRecord(seededFile(dir), isSeeded) ?? { files: {} };
var statKey = ({ size: size2, mtimeMs, ctimeMs }) => `${size2}:${mtimeMs}:${ctimeMs}`;
function contentKey(file, stat) {
  if (stat.isSymbolicLink()) return `link:${readlinkSync(file)}`;
  if (!stat.isFile()) return "special";
  const hash = require("node:crypto").createHash("sha256");
  const buffer = Buffer.allocUnsafe(Math.min(stat.size + 1, 1 << 20));
  const fd = openSync(file, "r");
  try {
    for (let count2 = readSync(fd, buffer); count2 > 0; count2 = readSync(fd, buffer))
      hash.update(buffer.subarray(0, count2));
  } finally {
    closeSync(fd);
  }
  return `${(stat.mode & 511).toString(8)}:${hash.digest("base64")}`;
}
function linksAmong(root, paths) {
  const links = foldersOf(paths).flatMap(
    (folder) => entriesIn(join(root, folder)).filter((entry) => entry.isSymbolicLink()).map(({ name }) => posix.join(folder, name))
  );
  const found = new Set(links.map((path) => comparable(path)));
  return new Set(found.size > 0 ? paths.filter((path) => found.has(comparable(path))) : []);
}
var MOST_FINGERPRINTS = 300;
function worthFingerprinting(root, paths) {
  if (paths.length <= MOST_FINGERPRINTS) return new Set(paths);
  const byDepth2 = paths.map((path) => ({ path, depth: foldersAbove(path).length })).sort((a, b) => a.depth - b.depth);
  return /* @__PURE__ */ new Set([...byDepth2.slice(0, MOST_FINGERPRINTS).map(({ path }) => path), ...linksAmong(root, paths)]);
}
function recordSeeded(dir, root, paths, by2) {
  if (paths.length === 0) return;
  const record = read(dir);
  const [files, copied] = [new Map(Object.entries(record.files)), new Set(record.copied)];
  const known = by2 === "copying" ? worthFingerprinting(root, paths) : void 0;
  for (const path of paths) {
    if (known) {
      files.delete(path);
      copied.add(path);
    }
    const stat = (known ? known.has(path) : files.has(path) || !copied.has(path)) && statOf(join(root, path));
    if (!stat) continue;
    const content = contentKey(join(root, path), stat);
    const original = known ? content : files.get(path)?.original;
    files.set(path, { stat: statKey(stat), content, ...original ? { original } : { made: true } });
  }
  updateRecord(seededFile(dir), { files: Object.fromEntries(files), ...copied.size > 0 && { copied: [...copied] } });
}
var LARGE_BYTES = 1 << 20;
var withoutMode = (content) => content.slice(content.indexOf(":"));
function isCopy({ root, home: home3, main: main2, quick }, path, included) {
  if (!main2) return false;
  const [file, original] = [join(root, path), join(main2, path)];
  const other = statOf(original);
  if (!other) return false;
  const stat = statOf(file);
  if (stat?.isSymbolicLink()) {
    const target = resolve(dirname(join(home3, path)), readlinkSync(file));
    return samePath(join(realPath(dirname(target)), basename(target)), original);
  }
  if (!stat?.isFile() || !other.isFile() || !included && stat.size !== other.size || realPath(original) !== original)
    return false;
  if (quick && stat.size > LARGE_BYTES && Math.abs(stat.mtimeMs - other.mtimeMs) < 1) return true;
  return withoutMode(included ?? contentKey(file, stat)) === withoutMode(contentKey(original, other));
}
function sourceTest(scope) {
  const files = new Map(scope.records.flatMap((dir) => Object.entries(read(dir).files)));
  const asSeeded = (path) => {
    const [known, file] = [files.get(path), join(scope.root, path)];
    const stat = known && statOf(file);
    return stat && (known.stat === statKey(stat) || known.content === contentKey(file, stat)) ? known : void 0;
  };
  return (path, how) => {
    const known = asSeeded(path);
    if (known?.made ?? (known && !known.original && how !== "ignored")) return "set-up";
    if (known?.content.startsWith("link:")) return "copy";
    const included = known?.original === known?.content ? void 0 : known?.original;
    if (how === "tracked" || !orElse(() => isCopy(scope, path, included), false)) return void 0;
    return included ? "set-up" : "copy";
  };
}

// lib/workspace/inspect/cache-table.ts
var hex = (digits) => "[0-9a-f]".repeat(digits);
var COMPRESSED = ["*.js", "*.css", "*.html", "*.svg", "*.ico", "sitemap.xml", "robots.txt"].map((name) => `${name}.gz ${name}.br`).join(" ");
var WEB = `*.js *.mjs *.cjs *.css *.woff *.woff2 *.ttf *.eot index.html 200.html 404.html sitemap.xml *.js.LICENSE.txt
  _payload.json .gitkeep .keep /.nojekyll **/_app/version.json* **/_astro/*.????????*.* **/_nuxt/*.????????.* ${COMPRESSED}
  **/_app/immutable/*/ **/_nuxt/builds/`;
var PAGES = `${WEB} *.html`;
var WHEELS = "/*.whl /*-[0-9].*.tar.gz /*-[1-9][0-9].[0-9].*tar.gz /.gitignore";
var DIST = `${WEB} *.d.ts *.d.mts *.d.cts 3rdpartylicenses.txt prerendered-routes.json *.asar *.blockmap *.hbc
  /*-unpacked/locales/*.pak /_expo/static/ /*.whl /.gitignore`;
var CRA = `${WEB} /asset-manifest.json /static/media/*.${hex(20)}.*`;
var NITRO = `${WEB} /nitro.json /server/package.json`;
var STORYBOOK = `${WEB} /iframe.html /index.json /project.json /favicon*.svg /sb-common-assets/*.svg`;
var GATSBY = `${WEB} page-data.json /page-data/app-data.json /page-data/sq/ /static/${hex(32)}/ /webpack.stats.json
  /chunk-map.json /_gatsby/slices/`;
var COVERAGE = `/lcov.info /coverage-final.json /coverage-summary.json /clover.xml /cobertura-coverage.xml index.html
  *.[jt]s.html *.[cm][jt]s.html *.[jt]sx.html *.vue.html *.svelte.html base.css prettify.css prettify.js sorter.js
  block-navigation.js /init.js /theme.js /tooltip.js readex-pro* favicon.png sort-arrow-sprite.png
  /tmp/coverage-*.json /.tmp/coverage-*.json /.resultset.json* /.last_run.json /assets/[0-9]*.*.*/`;
var PLAYWRIGHT = `/.last-run.json /.playwright-artifacts-*/ */error-context.md */test-failed-*.png */test-finished-*.png
  */trace.zip */video.webm */video-[0-9].webm */*-actual.png */*-expected.png */*-diff.png /report.zip /report-*.zip
  /index.html /data/${hex(40)}.* /trace/assets/*.js /trace/*.js /trace/*.css /trace/*.html /trace/*.ttf
  /trace/manifest.webmanifest /trace/playwright-logo.svg`;
var VENV = `/activate /activate.bat /activate.csh /activate.fish /activate.nu /[Aa]ctivate.ps1 /activate.xsh
  /activate_this.py /deactivate.bat /pydoc.bat /python /python3 /python3.[0-9] /python3.[0-9][0-9] /\u{1D70B}thon`;
var HTMLCOV = `/index.html /*_py.html /class_index.html /function_index.html /status.json /style.css /style_cb_*.css
  /coverage_html*.js /favicon_32*.png /keybd_*.png /.gitignore`;
var CARGO = `CACHEDIR.TAG .rustc_info.json .rustdoc_fingerprint.json .future-incompat-report.json .cargo-*lock
  */**/*.d **/.fingerprint/*-${hex(16)}/ */**/build/*-${hex(16)}/ */**/incremental/*-*/ *.dSYM/ *.dll.exp
  **/doc/**/*.html **/doc/**/*.js **/doc/static.files/ **/doc/.lock /package/*.crate /flycheck*/std???`;
var JAVADOC = "**/apidocs/**/*.html /docs/javadoc/**/*.html /docs/javadoc/*.js /docs/javadoc/*/ element-list";
var MAVEN = `*.war *.ear *.jar.original *.kotlin_module /maven-archiver/pom.properties /maven-status/**/*.lst
  /*classes/META-INF/ /generated-*sources/*/*/ /*-reports/TEST-*.xml /*-reports/*.*Test.txt /*-reports/*.*Tests.txt
  /jacoco.exec /site/jacoco/ ${JAVADOC}`;
var SBT = `*.tasty *.sjsir *.nir *.semanticdb /streams/*/ /scala-*/*zinc/ /scala-*/update/ /scala-*/sync/ /scala-*/api/
  /scala-*/*_managed/ /global-logging/ /task-temp-directory/ /bg-jobs/ /test-reports/*.xml /out/jvm/ /out/value/`;
var ANDROID = `**/intermediates/*/ **/generated/*/*/ **/kotlin/compile*/ **/kspCaches/*/ **/tmp/kotlin-classes/
  **/tmp/kapt3/ previous-compilation-data.bin *.kotlin_module **/outputs/**/*.apk **/outputs/**/*.apk.sha1 **/outputs/**/*.aab
  **/outputs/**/*.aar **/outputs/**/output-metadata.json manifest-merger-*-report.txt sdkDependencies.txt`;
var GRADLE = `${ANDROID} /classes/*/*/ /tmp/*/MANIFEST.MF /tmp/javadoc/javadoc.options /tmp/.cache/ /libs/*.war
  /distributions/*.tar /distributions/*.zip /test-results/*/TEST-*.xml /test-results/*/binary/ /jacoco/*.exec
  /reports/tests/*/ /reports/jacoco/*/ /reports/configuration-cache/*/ /reports/lint-results* problems-report.html
  /js/packages/ ${JAVADOC}`;
var FLUTTER = `${ANDROID} *.dill /${hex(32)}/ flutter_assets/ /unit_test_assets/ .last_build_id /ios/*iphoneos/
  /ios/*iphonesimulator/ /ios/XCBuildData/ /macos/Build/ /macos/*.noindex/ /web/canvaskit/ /web/*.js /web/index.html
  /web/assets/NOTICES /web/assets/*Manifest.* /web/assets/fonts/ /web/assets/packages/ /web/assets/shaders/`;
var DOTNET = `*.deps.json *.runtimeconfig.json *.runtimeconfig.dev.json *.staticwebassets.*.json *.dll.config *.nupkg
  *.snupkg **/publish/web.config **/wwwroot/_framework/ *.styles.css ${COMPRESSED}`;
var NINJA = "/build.ninja /compile_commands.json *.dSYM/ *.gch *.pch *.ilk";
var CMAKE = `${NINJA} /CMakeCache.txt /build-*.ninja /DartConfiguration.tcl /install_manifest.txt /CPack*Config.cmake
  /Testing/Temporary/LastTest*.log /Testing/Temporary/CTestCostData.txt /.cmake/api/ *]_include.cmake *]_tests.cmake
  /_deps/*-src/ /_deps/*-build/ /_deps/*-subbuild/ /vcpkg_installed/*/ /_CPack_Packages/*/ *_autogen/
  **/*.dir/Debug/ **/*.dir/Rel*/ *.tlog/ *.vcxproj *.vcxproj.filters /*.sln`;
var MESON = `${NINJA} /meson-private/ /meson-info/intro-*.json /meson-info/meson-info.json /meson-logs/meson-log.txt
  /meson-logs/testlog.* /meson-uninstalled/*.pc *.p/ /.gitignore /.hgignore /CACHEDIR.TAG`;
var CDK = `cdk.out manifest.json /tree.json /validation-report.json *.template.json *.assets.json *.metadata.json
  /asset.${hex(64)}* /asset.${hex(64)}/ /.cache/${hex(64)}*`;
var RELEASE = "*.beam *.app *.appup /*/erts-*/ /*/releases/*/";
var UNREAL = "*.target *.modules *.version *.sym *.exp *.dSYM/";
var HUGO = `${WEB} index.xml /index.json *_hu_${hex(8)}* *_hu${hex(32)}_* *.${hex(64)}.*`;
var ZOLA = `${WEB} /robots.txt atom.xml rss.xml /processed_images/*.${hex(16)}*`;
var MKDOCS = `${WEB} /search/search_index.json /objects.inv /fonts/[Ff]ont[Aa]wesome* /img/favicon.ico /img/grid.png
  /assets/images/favicon.png`;
var SPHINX = `${PAGES} *.doctree environment.pickle .buildinfo objects.inv **/_sources/**/*.*.txt **/_static/**/*.svg
  **/_static/file.png **/_static/minus.png **/_static/plus.png **/_static/forkme_*.png **/_static/*/*.png`;
var DOCUSAURUS = `${WEB} atom.xml rss.xml /assets/*/*-${hex(32)}.*`;
var MDBOOK = `${PAGES} /searchindex.json /favicon-${hex(8)}.* /favicon.png /favicon.svg /fonts/*-LICENSE.txt /FontAwesome/`;
var CACHE_TABLE = [
  { tool: "Finder, Explorer", names: ".DS_Store Thumbs.db", writes: "Thumbs.db" },
  // JavaScript
  {
    tool: "npm, pnpm, Yarn, bun, Bower",
    names: "node_modules bower_components/",
    keeps: ".pnpm_patches",
    packages: true
  },
  { tool: "npm, pnpm", names: ".npm/ .pnpm-store/", writes: "index.db index.db-*" },
  { tool: "Yarn", names: ".yarn/cache/ .yarn/unplugged/ .yarn/install-state.gz .yarn/build-state.yml", packages: true },
  { tool: "Yarn Plug'n'Play", names: ".pnp.cjs .pnp.js .pnp.loader.mjs .pnp.data.json" },
  { tool: "JavaScript builds", names: "dist/", manifest: "package.json", own: DIST },
  { tool: "TypeScript, ESLint, Stylelint, husky", names: "*.tsbuildinfo .eslintcache .stylelintcache .husky/_/" },
  { tool: "treekeep", names: ".claude/worktrees/.npmignore" },
  { tool: "Vite, Parcel, Sass", names: ".vite/ .parcel-cache/ .sass-cache/" },
  { tool: "Storybook", names: "storybook-static/", own: STORYBOOK },
  // A standalone server, like a release of Mix or rebar3, runs in its own folder, and so has its data there.
  { tool: "Next.js", names: ".next/ next-env.d.ts", keeps: "standalone" },
  { tool: "Next.js", names: ".next/standalone/", own: "server.js package.json" },
  { tool: "Nuxt, SvelteKit, Astro, Angular", names: ".nuxt/ .svelte-kit/ .astro/ .angular/" },
  { tool: "Nuxt, Nitro", names: ".output/", manifest: "nuxt.config.* nitro.config.*", own: NITRO },
  { tool: "SvelteKit", names: "build/", manifest: "svelte.config.*", contains: "_app handler.js", own: PAGES },
  { tool: "React Router", names: ".react-router/" },
  { tool: "React Router, Remix", names: "build/", manifest: "react-router.config.* remix.config.*", own: WEB },
  { tool: "Remix with Vite", names: "build/", manifest: "vite.config.*", contains: "server/index.js", own: WEB },
  { tool: "Create React App", names: "build/", manifest: "package.json", contains: "asset-manifest.json", own: CRA },
  { tool: "Gatsby", names: ".cache/", manifest: "gatsby-config.*" },
  { tool: "Gatsby", names: "public/", manifest: "gatsby-config.*", own: GATSBY },
  { tool: "Expo", names: ".expo/ expo-env.d.ts" },
  // config.json links to a remote cache, and may have its token.
  { tool: "Turborepo", names: ".turbo/", keeps: "config.json" },
  { tool: "Nx", names: ".nx/cache/ .nx/workspace-data/", writes: "*.db *.db-*" },
  { tool: "Vercel, Wrangler", names: ".vercel/output/ .wrangler/tmp/" },
  { tool: "nyc", names: ".nyc_output/" },
  {
    tool: "Jest, Vitest, SimpleCov",
    names: "coverage/",
    contains: "lcov.info coverage-final.json .resultset.json",
    own: COVERAGE
  },
  {
    tool: "Playwright",
    names: "test-results/ playwright-report/ blob-report/",
    manifest: "playwright.config.*",
    own: PLAYWRIGHT
  },
  // Python
  { tool: "Python", names: "__pycache__/ *.pyc" },
  {
    tool: "venv, virtualenv, uv, Poetry",
    names: "lib/ lib64 Lib/ .gitignore .lock CACHEDIR.TAG pyvenv.cfg",
    sibling: "pyvenv.cfg"
  },
  {
    tool: "venv, virtualenv, uv, Poetry",
    names: "bin/ Scripts/ include/ Include/ share/ etc/ man/",
    sibling: "pyvenv.cfg",
    own: VENV,
    recorded: true
  },
  { tool: "conda", names: "lib/ Lib/ DLLs/ CACHEDIR.TAG", sibling: "conda-meta/history" },
  {
    tool: "conda",
    names: "bin/ sbin/ libexec/ include/ share/ etc/ man/ ssl/ compiler_compat/ *-conda-linux-gnu/ Library/ Scripts/",
    sibling: "conda-meta/history",
    own: "",
    recorded: true,
    writes: "cert.pem cacert.pem"
  },
  { tool: "conda", names: "conda-meta/", contains: "history", own: "/history /*-*-*.json /created_at /*pixi*" },
  // Never the whole folder: without its pyvenv.cfg, it may be what an earlier deletion has spared.
  { tool: "venv", names: ".venv/lib/ .venv/lib64 .venv/Lib/ .venv/.gitignore" },
  { tool: "venv", names: ".venv/bin/", own: VENV, recorded: true },
  { tool: "tox, nox, pytest, Ruff", names: ".tox/ .nox/ .pytest_cache/ .ruff_cache/" },
  { tool: "mypy", names: ".mypy_cache/", writes: "cache.db* cache.*.db* *.data.json *.meta.json" },
  // A failing example was found by chance, and may not be found again.
  { tool: "Hypothesis", names: ".hypothesis/", keeps: "examples patches" },
  { tool: "Coverage.py", names: ".coverage" },
  { tool: "Coverage.py", names: "htmlcov/", own: HTMLCOV },
  { tool: "Coverage.py", names: "coverage.xml", manifest: "pyproject.toml setup.py setup.cfg tox.ini .coveragerc" },
  { tool: "setuptools", names: "*.egg-info/ .eggs/" },
  {
    tool: "setuptools",
    names: "build/lib/ build/lib.*/ build/temp.*/ build/bdist.*/",
    manifest: "pyproject.toml setup.py",
    own: "*.py *.pyi"
  },
  { tool: "Python builds", names: "dist/", manifest: "pyproject.toml setup.py", own: WHEELS },
  // Rust, Go, the JVM and .NET
  { tool: "Cargo", names: "target/", manifest: "Cargo.toml", own: CARGO },
  { tool: "Cargo", contains: ".rustc_info.json", unless: "Cargo.toml", own: CARGO },
  { tool: "Maven", names: "target/", manifest: "pom.xml", own: MAVEN },
  { tool: "sbt", names: "target/", manifest: "build.sbt", own: SBT },
  { tool: "Go", names: "vendor/", manifest: "go.mod go.work", contains: "modules.txt", packages: true },
  { tool: "sbt", names: "project/target/ project/project/target/", manifest: "build.sbt" },
  { tool: "Java, Gradle, Kotlin", names: "*.class .gradle/ .kotlin/" },
  {
    tool: "Gradle",
    names: "build/",
    manifest: "build.gradle build.gradle.kts settings.gradle settings.gradle.kts",
    own: GRADLE
  },
  { tool: "Android", names: ".cxx/ .externalNativeBuild/", manifest: "build.gradle build.gradle.kts" },
  { tool: ".NET", names: "obj/", manifest: "*.csproj *.fsproj *.vbproj" },
  // A program keeps its database beside itself, in bin/x64/Debug/net8.0/.
  { tool: ".NET", names: "bin/", manifest: "*.csproj *.fsproj *.vbproj", own: DOTNET, levels: 4 },
  { tool: ".NET", names: "artifacts/obj/", manifest: "Directory.Build.props" },
  {
    tool: ".NET",
    names: "artifacts/bin/ artifacts/publish/",
    manifest: "Directory.Build.props",
    own: DOTNET,
    levels: 4
  },
  // PHP, Ruby and Elixir
  { tool: "Composer", names: "vendor/", manifest: "composer.json", packages: true },
  { tool: "PHPUnit, PHP CS Fixer", names: ".phpunit.cache/ .phpunit.result.cache .php-cs-fixer.cache" },
  { tool: "Laravel", names: "bootstrap/cache/*.php storage/framework/views/*.php", manifest: "artisan" },
  { tool: "Laravel", names: "public/build/", manifest: "artisan", own: `${WEB} /manifest.json` },
  { tool: "Symfony", names: "var/cache/ public/bundles/", manifest: "symfony.lock" },
  { tool: "Bundler", names: "vendor/bundle/ .bundle/ruby/", manifest: "Gemfile", packages: true },
  { tool: "Rails", names: "tmp/cache/", manifest: "config/application.rb" },
  {
    tool: "Rails",
    names: "public/assets/",
    manifest: "Gemfile",
    contains: ".manifest.json .sprockets-manifest-*",
    own: `${WEB} /.manifest.json /.sprockets-manifest-* *-${hex(32)}*`
  },
  { tool: "Mix", names: "deps/", manifest: "mix.exs", packages: true },
  {
    tool: "Mix, rebar3, Dune",
    names: "_build/",
    manifest: "mix.exs rebar.config dune-project",
    keeps: "*/rel",
    writes: ".db"
  },
  { tool: "Mix, rebar3", names: "_build/default/rel/ _build/dev/rel/ _build/prod/rel/", own: RELEASE },
  { tool: "ElixirLS", names: ".elixir_ls/" },
  // Swift, Xcode and Dart. An archive has the only debug symbols of a release.
  { tool: "SwiftPM", names: ".build/", manifest: "Package.swift", writes: "build.db* manifest.db*" },
  { tool: "Xcode", names: "DerivedData/", manifest: "*.xcodeproj *.xcworkspace Package.swift" },
  { tool: "Xcode", names: "DerivedData/", contains: "ModuleCache.noindex" },
  { tool: "CocoaPods", names: "Pods/", manifest: "Podfile", packages: true },
  { tool: "CocoaPods", names: "Pods/", contains: "Manifest.lock", packages: true },
  { tool: "Carthage", names: "Carthage/Build/ Carthage/Checkouts/", manifest: "Cartfile", packages: true },
  { tool: "Dart", names: ".dart_tool/", keeps: "sqflite_common_ffi" },
  {
    tool: "Dart, Flutter",
    names: "build/",
    manifest: "pubspec.yaml",
    own: FLUTTER,
    keeps: "ios/archive app/outputs/symbols"
  },
  { tool: "Flutter", names: ".flutter-plugins .flutter-plugins-dependencies Flutter/ephemeral/ flutter/ephemeral/" },
  { tool: "Flutter", names: "Flutter/Generated.xcconfig Flutter/flutter_export_environment.sh" },
  // C, C++, Haskell and Zig
  { tool: "C and C++ compilers, clangd", names: "*.o *.gcno *.gcda .cache/clangd/" },
  { tool: "CMake", contains: "CMakeCache.txt", unless: "CMakeLists.txt", own: CMAKE },
  { tool: "CMake, Ninja", names: "CMakeFiles/ cmake_install.cmake CTestTestfile.cmake .ninja_deps .ninja_log" },
  { tool: "CMake", names: "Makefile", sibling: "cmake_install.cmake" },
  { tool: "Meson", contains: "meson-private/coredata.dat", unless: "meson.build", own: MESON },
  { tool: "Autoconf", names: "autom4te.cache/ aclocal.m4 configure config.status stamp-h1", manifest: "configure.ac" },
  { tool: "Automake, Libtool", names: "Makefile Makefile.in .deps/ .libs/ *.lo", manifest: "Makefile.am" },
  { tool: "Bazel", names: "bazel-bin bazel-out bazel-testlogs", manifest: "MODULE.bazel WORKSPACE WORKSPACE.bazel" },
  { tool: "Cabal, Stack", names: "dist-newstyle/ .stack-work/", writes: "stack.sqlite3*" },
  { tool: "Zig", names: ".zig-cache/ zig-cache/" },
  { tool: "Zig", names: "zig-out/", own: "" },
  // Infrastructure. With a local backend, the only state lies deep in .terragrunt-cache, so that has no row.
  { tool: "Terraform, OpenTofu, Terragrunt", names: ".terraform/", keeps: "environment" },
  { tool: "AWS CDK", names: "cdk.out/", own: CDK },
  // Game engines. Unity's Temp and Unreal's Saved have unsaved scenes after a crash.
  { tool: "Unity", names: "Library/ obj/", manifest: "ProjectSettings/ProjectVersion.txt", writes: "*.db *.db-*" },
  { tool: "Unreal", names: "Intermediate/ DerivedDataCache/", manifest: "*.uproject *.uplugin" },
  { tool: "Unreal", names: "Binaries/", manifest: "*.uproject", own: UNREAL, keeps: "ThirdParty" },
  { tool: "Godot", names: ".godot/", unless: "export_credentials.cfg" },
  { tool: "Godot", names: ".godot/imported/ .godot/shader_cache/ .import/", manifest: "project.godot" },
  // Static sites
  { tool: "Jekyll", names: "_site/", manifest: "_config.yml _config.yaml", own: `${PAGES} /feed.xml` },
  { tool: "Eleventy", names: "_site/", manifest: ".eleventy.js eleventy.config.*", own: `${WEB} feed.xml` },
  { tool: "Jekyll, Hugo, Docusaurus", names: ".jekyll-cache/ .jekyll-metadata .hugo_build.lock .docusaurus/" },
  { tool: "Hugo", names: "resources/_gen/", manifest: "hugo.toml hugo.yaml hugo.json config.toml config.yaml" },
  { tool: "Hugo", names: "public/", manifest: "hugo.toml hugo.yaml hugo.json", own: HUGO },
  { tool: "Hugo", names: "public/", manifest: "config.toml config.yaml", sibling: ".hugo_build.lock", own: HUGO },
  {
    tool: "Zola",
    names: "public/",
    manifest: "zola.toml config.toml",
    sibling: "templates",
    contains: "sitemap.xml",
    own: ZOLA
  },
  { tool: "MkDocs", names: "site/", manifest: "mkdocs.yml mkdocs.yaml", contains: "sitemap.xml", own: MKDOCS },
  { tool: "Sphinx", names: "_build/", manifest: "conf.py", own: SPHINX },
  { tool: "Sphinx", names: "build/html/ build/doctrees/", manifest: "source/conf.py", own: SPHINX },
  { tool: "Docusaurus", names: "build/", manifest: "docusaurus.config.*", own: DOCUSAURUS },
  { tool: "VitePress", names: ".vitepress/cache/" },
  { tool: "VitePress", names: ".vitepress/dist/", own: `${PAGES} /hashmap.json` },
  { tool: "mdBook", names: "book/", manifest: "book.toml", own: MDBOOK },
  // The tag only tells backup tools to pass a folder over, and direnv writes it above a project's databases.
  {
    tool: "uv, Ruff, Cargo",
    names: ".uv-cache/ .uv_cache/ .cache/uv/ .cache/ruff/ .cargo/registry/",
    contains: "CACHEDIR.TAG",
    packages: true
  },
  { tool: "ccache", names: ".ccache/", keeps: "ccache.conf" },
  { tool: "nix-direnv", names: ".direnv/flake-inputs/ .direnv/flake-profile* .direnv/bin/nix-direnv-reload" },
  // Last, because the row of a tool that writes the tag knows more about its folder.
  { tool: "Any tool", contains: "CACHEDIR.TAG", unless: "pyvenv.cfg conda-meta", own: "/CACHEDIR.TAG /.gitignore" }
];
var PRECIOUS = `.env .env.* *.env .envrc .dev.vars .dev.vars.*
  preactivate postactivate predeactivate postdeactivate
  *.pem *.key *.p8 *.pk8 *.p12 *.pfx *.ppk *.snk *.jks *.keystore *.bks *.gpg *.kdbx *.ovpn *.mobileprovision
  *_rsa *_dsa *_ecdsa *_ed25519 id_*_sk key *_key *-key *key.json *key.txt *keypair*.json *private*.asc *secret*.asc
  *credentials *credentials.json *credentials.yml *credentials.yaml *credentials.toml *credentials.cfg *credentials.csv
  *credentials.txt *secret *secrets *secret.json *secrets.json *secret.txt *secrets.txt *secrets.yml *secrets.yaml
  *secrets.toml client_secret*.json *service*account*.json *adminsdk*.json auth.json *password.txt *passwords.txt
  token *.token *token.json *token.txt .npmrc .pypirc .netrc .pgpass .htpasswd *kubeconfig wallet.json wallet.dat
  id.json keystore UTC--* *private*.der gradle.properties local.properties key.properties keystore.properties
  state.json *.tfstate *.tfstate.* *.tfvars *.tfvars.json
  *.db *.db-* *.db3 *.sqlite *.sqlite-* *.sqlite3 *.sqlite3-* *.duckdb *.duckdb.wal *.realm *.rdb *.mdf *.ldf`;

// lib/workspace/inspect/caches.ts
var wordsOf = (list2 = "") => list2.split(/\s+/).filter(Boolean);
function indexTable() {
  const exact = /* @__PURE__ */ new Map();
  const starred = [];
  for (const row of CACHE_TABLE) {
    for (const word of wordsOf(row.names)) {
      const [, above = "", last = "", slash] = /^(.*\/)?([^/]+)(\/)?$/.exec(word) ?? [];
      const name = { row, above, needsFolder: !!slash };
      if (last.includes("*")) starred.push([starMatcher(last), name]);
      else exact.set(last, [...exact.get(last) ?? [], name]);
    }
  }
  const unnamed = CACHE_TABLE.flatMap((row) => row.names ? [] : { row, above: "", needsFolder: true });
  return (last) => [
    ...exact.get(last) ?? [],
    ...starred.flatMap(([fits, name]) => fits(last) ? name : []),
    ...unnamed
  ];
}
var namesFor;
function pathsNamed(around, folder, list2) {
  return wordsOf(list2).flatMap((word) => {
    const path = posix.join(folder, word);
    if (word.includes("/")) return exists(join(around.root, path)) ? path : [];
    const names = around.namesIn(folder);
    if (!word.includes("*")) return names.includes(word) ? path : [];
    return names.filter(starMatcher(word)).map((name) => posix.join(folder, name));
  });
}
function evidenceFor(around, path, isFolder3) {
  namesFor ??= indexTable();
  const last = posix.basename(path);
  const holds = (list2) => isFolder3 && pathsNamed(around, path, list2).length > 0;
  const proves = ({ row, above, needsFolder }) => {
    if (needsFolder && !isFolder3 || !`/${path}`.endsWith(`/${above}${last}`)) return false;
    const parent = path.slice(0, -(above + last).length).replace(/\/$/, "");
    if (row.manifest && !pathsNamed(around, parent, row.manifest).some(around.isTracked)) return false;
    if (row.sibling && pathsNamed(around, parent, row.sibling).length === 0) return false;
    return (!row.contains || holds(row.contains)) && !holds(row.unless);
  };
  return namesFor(last).find(proves)?.row;
}
var keptPaths = (top, path, row) => wordsOf(row?.keeps).map((word) => `${top}/${word.replace("*", () => path.slice(top.length).split("/")[1] ?? "*")}`);
var anyOf = remembering((list2) => {
  const escaped2 = wordsOf(list2).map((word) => word.replace(/[^\w*]/g, "\\$&").replaceAll("*", ".*"));
  const pattern = new RegExp(`^(${escaped2.join("|")})$`, "is");
  return (name) => pattern.test(name);
});
function isPrecious(name, row) {
  return anyOf(PRECIOUS)(databaseOf(name)) && !(row?.writes && anyOf(row.writes)(name));
}
function evidenceTest() {
  const lists = CACHE_TABLE.map(({ contains = "", sibling = "" }) => `${contains} ${sibling}`);
  return anyOf(`.gitignore ${lists.join(" ").replace(/\/\S*/g, "")}`);
}
var COMPILED_ENDING = /\.(o|dll|rmeta|rlib|jar|pyc|class|([cm]?[jt]s|css)\.map)$/;
var COMPILED_START = [
  "\x7FELF",
  "\xCF\xFA\xED\xFE",
  "\xCE\xFA\xED\xFE",
  "\xCA\xFE\xBA\xBE",
  "!<arch>\n",
  "!<thin>\n",
  "\0asm",
  "Microsoft C/C++ MSF",
  "BSJB"
];
function isCompiled(file) {
  if (!statOf(file)?.isFile()) return false;
  if (COMPILED_ENDING.test(file)) return true;
  const [head, fd] = [Buffer.alloc(1024), openSync(file, "r")];
  try {
    readSync(fd, head);
  } finally {
    closeSync(fd);
  }
  const text2 = head.toString("latin1");
  const isPE = text2.startsWith("MZ") && text2.startsWith("PE\0\0", head.readUInt32LE(60));
  return isPE || COMPILED_START.some((start) => text2.startsWith(start));
}
function installedIn(top) {
  const sites = ["Lib", ...namesIn(join(top, "lib")).map((name) => `lib/${name}`)].map((dir) => `${dir}/site-packages`);
  const textsIn = (dir, ending, inner = "") => namesIn(join(top, dir)).flatMap((name) => name.endsWith(ending) && readText(join(top, dir, name, inner)) || []);
  const byPip = sites.flatMap(
    (site) => textsIn(site, ".dist-info", "RECORD").flatMap(
      (text2) => (text2.match(/^\.\.\/[^,\r\n]+/gm) ?? []).map((path) => posix.join(site, path))
    )
  );
  const byConda = textsIn("conda-meta", ".json").flatMap((text2) => orElse(() => JSON.parse(text2).files, []));
  return /* @__PURE__ */ new Set([...byPip, ...byConda]);
}
var ownTest = remembering((own) => {
  const rules = wordsOf(own).map((word) => ({ fits: patternTest(word, false), isForFolders: word.endsWith("/") }));
  return (path, isFolder3) => rules.some(({ fits, isForFolders }) => isForFolders === isFolder3 && fits(path, isFolder3));
});
function toolTest(root) {
  const installed = remembering((environment) => installedIn(join(root, environment)));
  const isListed = ({ top, row }, path, isFolder3) => ownTest(row?.own)(path.slice(top.length + 1), isFolder3) || !!row?.recorded && installed(folderOf(top)).has(posix.relative(folderOf(top), path));
  const isMade = (path, isFolder3, around) => around.some((cache) => path.startsWith(`${cache.top}/`) && isListed(cache, path, isFolder3)) || !isFolder3 && isCompiled(join(root, path));
  const leadsToMade = (path, around) => {
    if (!statOf(join(root, path))?.isSymbolicLink()) return false;
    const target = slashed(relative(realPath(root), realPath(join(root, path))));
    return target.startsWith(`${around[0]?.top}/`) && isMade(target, false, around);
  };
  return (path, isFolder3, around) => orElse(() => isMade(path, isFolder3, around) || leadsToMade(path, around), false);
}

// lib/git/fetch.ts
var NO_PROMPT = { GIT_ASKPASS: "", SSH_ASKPASS: "", SSH_ASKPASS_REQUIRE: "never", GCM_INTERACTIVE: "never" };
var FETCH = "--quiet --no-tags --no-prune --no-recurse-submodules --no-write-fetch-head --refmap=".split(" ");
function gitRemote(location, args, timeoutMs) {
  return git(location, args, { env: NO_PROMPT, config: { "credential.interactive": "false" }, timeoutMs });
}
async function listRemote(location, args, timeoutMs) {
  const rows = lines(await gitRemote(location, ["ls-remote", ...args], timeoutMs)).map((line3) => line3.split("	"));
  return rows.map(([oid = "", ref2 = ""]) => ({ oid, ref: ref2 }));
}
var askForTags = (location, url, timeoutMs) => listRemote(location, ["--tags", "--", url], timeoutMs);
async function askForRef(repository, remote, refs, timeoutMs) {
  const scope = refs.every((ref2) => ref2.startsWith(HEADS)) ? ["--heads"] : [];
  const listed2 = await listRemote(repository, [...scope, "--", remote, ...refs], timeoutMs);
  return listed2.find(({ ref: ref2 }) => refs.includes(ref2));
}
async function fetchCommits(repository, remote, { oid, ref: ref2 }, timeoutMs) {
  await gitRemote(repository, ["fetch", ...FETCH, "--", remote, ref2], timeoutMs).finally(
    () => handBack(repository.commonDir, ["objects"])
  );
  if (!await resolveCommit(repository, oid)) throw new Error("it changed during the fetch");
}
async function askDefaultBranch(repository, remote, timeoutMs) {
  const listing2 = await gitRemote(repository, ["ls-remote", "--symref", "--", remote, "HEAD"], timeoutMs);
  return /^ref: refs\/heads\/(\S+)\tHEAD$/m.exec(listing2)?.[1];
}

// lib/git/tags.ts
var TAGS = "refs/tags/";
var ASK_TIMEOUT_MS = 5e3;
function receivedTags({ commonDir }) {
  const [packed = "", fetched = ""] = ["packed-refs", "FETCH_HEAD"].map((name) => readText(join(commonDir, name)));
  const cloned = packed.includes(` ${HEADS}`) ? [] : packed.split("\n");
  const rows = [...fetched.matchAll(/^(\w+)\t[\w-]*\ttag '(\S+)' of /gm)];
  return /* @__PURE__ */ new Set([...cloned, ...rows.map(([, oid, name]) => `${oid} ${TAGS}${name}`)]);
}
async function hasUnpushedTag(clone, refs) {
  const tags = [...refs].flatMap(([ref2, { oid }]) => ref2.startsWith(TAGS) ? `${oid} ${ref2}` : []);
  const known = receivedTags(clone);
  const areAllKnown = () => tags.every((tag) => known.has(tag));
  if (areAllKnown()) return false;
  const config = await readConfig(clone, join(clone.commonDir, "config"));
  for (const remote of remoteNames(config)) {
    const asked2 = askForTags({ path: SYSTEM.rootFolder }, config.get(`remote.${remote}.url`) ?? "", ASK_TIMEOUT_MS);
    for (const { oid, ref: ref2 } of await asked2.catch(() => [])) known.add(`${oid} ${ref2}`);
  }
  return !areAllKnown();
}

// lib/git/graph.ts
function parseGraph(output2) {
  const rows = lines(output2).map((line3) => line3.trim().split(" "));
  const graph = /* @__PURE__ */ new Map();
  for (let order = rows.length - 1; order >= 0; order--) {
    const [oid = "", tree = "", ...parents] = rows[order] ?? [];
    const known = parents.flatMap((parent) => graph.get(parent) ?? []);
    graph.set(oid, { oid, tree, parents: known, isMerge: parents.length > 1, order });
  }
  return graph;
}
async function readGraph(location, tips) {
  if (tips.length === 0) return /* @__PURE__ */ new Map();
  const shared = await gitLine(location, ["merge-base", "--octopus", ...tips]);
  const args = ["rev-list", "--topo-order", "--no-commit-header", "--format=%H %T %P", "--stdin"];
  return parseGraph(await gitOnEach(location, args, shared ? [...tips, `^${shared}^@`] : tips));
}
function reach(tips, stop2) {
  const seen = new Set([...tips].filter((tip) => !stop2?.has(tip)));
  for (const commit of seen) for (const parent of commit.parents) if (!stop2?.has(parent)) seen.add(parent);
  return seen;
}
var byOrder = (a, b) => a.order - b.order;
function forksFrom(target) {
  const inTarget = reach([target]);
  const history = [...inTarget].sort(byOrder);
  const missingBy = /* @__PURE__ */ new Map();
  return (tip) => {
    const own = [...reach([tip], inTarget)].sort(byOrder);
    const joins = [tip, ...own.flatMap((commit) => commit.parents)].filter((c) => inTarget.has(c)).sort(byOrder);
    const key = joins.map((commit) => commit.order).join();
    let missing = missingBy.get(key);
    if (!missing) {
      const shared = reach(joins);
      missing = history.filter((commit) => !shared.has(commit));
      missingBy.set(key, missing);
    }
    return { own, base: joins[0], missing };
  };
}
async function readMessages(location, flags, revisions) {
  const args = ["rev-list", "--no-commit-header", "--format=%H%x00%ct%x00%s%x00%B%x00", ...flags, "--stdin"];
  const records = fields(await gitOnEach(location, args, revisions), "\0\n").map((record) => record.split("\0"));
  return records.map(([oid = "", at, subject = "", message = ""]) => ({ oid, at: Number(at), subject, message }));
}

// lib/workspace/inspect/merged.ts
var MOST_OWN_COMMITS = 100;
var MOST_TARGET_COMMITS = 2e3;
var MOST_LANDINGS = 10;
var unproven = (cases) => cases.filter(({ answer: answer2 }) => !answer2.proof);
var plain = (commits) => commits.filter(({ isMerge }) => !isMerge);
var recent = (c) => plain(c.missing.slice(0, MOST_TARGET_COMMITS));
var steps = ({ own }) => own.length > MOST_OWN_COMMITS || own.some(({ isMerge }) => isMerge) ? [] : own;
var singles = (commits) => [...new Set(commits)].map(({ oid }) => ({ to: oid }));
var wholes = (cases) => [...new Map(cases.map((c) => [c.tip, { to: c.tip.oid, from: c.base.oid }])).values()];
async function proveByMerge(repository, cases) {
  const trialOf = (one, base4) => ({ ours: one.target, theirs: one.tip, base: base4, one });
  const whole = unproven(cases).flatMap((one) => one.own.length > MOST_OWN_COMMITS ? [] : trialOf(one));
  const likely = (await addingNothing(repository, whole)).map(({ one }) => one);
  const trials = likely.flatMap((one) => one.own.slice(1).map((base4) => trialOf(one, base4)));
  const passed = groupBy(await addingNothing(repository, trials), ({ one }) => one);
  for (const one of likely) if ((passed.get(one)?.length ?? 0) === one.own.length - 1) one.answer.proof = "trial-merge";
}
function match(c, { whole, single }) {
  const pool = recent(c).toReversed();
  const take4 = (key) => {
    const index = key === void 0 ? -1 : pool.findIndex(({ oid }) => single.get(oid) === key);
    return index < 0 ? [] : pool.splice(index, 1);
  };
  const [squash] = take4(whole.get(c.tip.oid));
  const picks = squash ? [] : steps(c).flatMap(({ oid }) => take4(single.get(oid)));
  return squash ?? (picks.length === c.own.length ? picks.sort((a, b) => a.order - b.order)[0] : void 0);
}
async function proveByPatch(repository, cases, files) {
  const likely = cases.filter((c) => match(c, files));
  const filesOf3 = ({ oid }) => files.single.get(oid);
  const wanted = new Set(likely.flatMap((c) => [files.whole.get(c.tip.oid), ...steps(c).map(filesOf3)]));
  const candidates = likely.flatMap((c) => [...steps(c), ...recent(c)]).filter((one) => wanted.has(filesOf3(one)));
  const ids = {
    whole: await patchIds(repository, wholes(likely)),
    single: await patchIds(repository, singles(candidates))
  };
  const trials = likely.flatMap((c) => {
    const ours = match(c, ids);
    return ours ? { ours, theirs: c.tip, answer: c.answer } : [];
  });
  for (const { answer: answer2 } of await addingNothing(repository, trials)) answer2.proof ??= "patch-id";
}
function touchesAll({ single }, files = "") {
  const names = fields(files);
  const first = `${names[0]}\0`;
  return ({ oid }) => {
    const touched = single.get(oid) ?? "";
    const all = touched.includes(first) && new Set(fields(touched));
    return all && names.every((name) => all.has(name));
  };
}
function landings(c, files) {
  const [isWhole, last] = [touchesAll(files, files.whole.get(c.tip.oid)), files.single.get(c.tip.oid)];
  const fits = (commit) => (files.single.get(commit.oid) ?? "") === last || isWhole(commit);
  return recent(c).filter(fits).slice(-MOST_LANDINGS);
}
async function prove(repository, all) {
  await proveByMerge(repository, all);
  for (const target of new Set(all.map((c) => c.target))) {
    const cases = unproven(all).filter((c) => c.target === target);
    const files = {
      whole: await touchedFiles(repository, wholes(cases)),
      single: await touchedFiles(repository, singles(cases.flatMap((c) => [...steps(c), ...recent(c)])))
    };
    await proveByPatch(repository, cases, files);
    const earlier = unproven(cases).flatMap(
      (c) => landings(c, files).flatMap((commit) => commit === target ? [] : { ...c, target: commit })
    );
    await proveByMerge(repository, earlier);
  }
}
function lastChange(tip, own) {
  for (let commit = tip; ; ) {
    const same = own.has(commit) ? commit.parents.find(({ tree }) => tree === commit.tree) : void 0;
    const others = commit.parents.filter((parent) => parent !== same && own.has(parent));
    if (!same || others.length > (own.has(same) ? 0 : 1)) return commit;
    commit = others[0] ?? same;
  }
}
async function checkMerged(repository, questions) {
  const asked2 = questions.filter(({ tip, targets }) => targets.some((target) => target !== tip));
  const graph = await readGraph(repository, [...new Set(asked2.flatMap(({ tip, targets }) => [tip, ...targets]))]);
  const forksOf = remembering(forksFrom);
  const cases = [];
  const answers = questions.map((question) => {
    const answer2 = { ...question, proof: void 0, distances: [] };
    if (question.targets.includes(question.tip)) answer2.proof = "same-commit";
    for (const oid of question.targets) {
      const [head, target] = [graph.get(question.tip), graph.get(oid)];
      const whole = head && target && forksOf(target)(head);
      answer2.distances.push({ ahead: whole?.own.length ?? 0, missing: whole?.missing ?? [] });
      if (!whole) continue;
      const tip = lastChange(head, new Set(whole.own));
      const { own, base: base4, missing } = tip === head ? whole : forksOf(target)(tip);
      if (own.length === 0) answer2.proof ??= tip === head ? "ancestor" : "no-added-changes";
      else if (!base4 || tip.tree === base4.tree) continue;
      else if (tip.tree === target.tree) answer2.proof ??= "same-tree";
      else if (missing[0]) cases.push({ answer: answer2, tip, target, own, base: base4, missing });
    }
    return answer2;
  });
  await prove(repository, cases);
  return answers;
}
var proofOfMerge = async (repository, tip, targets) => (await checkMerged(repository, [{ tip, targets }]))[0]?.proof;
var isByHistory = (proof) => proof === "same-commit" || proof === "ancestor";

// lib/workspace/inspect/commits.ts
async function readMember(member, all, more) {
  const { repository, gitDir } = member;
  const [origin, target] = [originOf(member), targetOf(member)];
  const tipOf2 = (name) => all.refs.get(`${HEADS}${name}`)?.oid;
  const { branch: attached, detachedAt } = await readHead(member);
  const branch = attached ?? await occupiedBranch(member);
  if (attached && !tipOf2(attached)) requireWholeBranch(repository, attached);
  requireWholeReflog(gitDir);
  const reflog = await readReflog(repository, gitDir, "HEAD");
  const branchLog = tipOf2(branch) ? await readReflog(repository, repository.commonDir, HEADS + branch) : [];
  const targets = targetTips(all, target);
  const onBranch = /* @__PURE__ */ new Set([tipOf2(branch), ...targets, ...branchLog.map(({ oid }) => oid)]);
  const former = commitsOfNote(reflog).filter((oid) => !onBranch.has(oid));
  const current = detachedAt ? [detachedAt] : [];
  const unreachable = await unreachableCommits(repository, { current, former, targets });
  const visited = new Set(reflog.map(({ oid }) => oid));
  const facts = { head: detachedAt ?? tipOf2(branch), branch, branches: [], unreachable, visited };
  const committed = [...reflog, ...branchLog].some(({ message }) => /^(commit|cherry-pick|revert|am)\b/.test(message));
  const untouched = !committed && !!(origin?.start || !origin && startPointOf(branchLog));
  const questions = [.../* @__PURE__ */ new Set([branch, origin?.ownsBranch ? origin.branch : void 0, ...more])].flatMap((name) => {
    const [tip, refs] = [tipOf2(name), targetRefs(all, target, name)];
    return name && tip ? { member, name, tip, refs, targets: oidsOf(all, refs), origin, untouched, facts } : [];
  });
  return { facts, questions };
}
function stateOf({ tip, origin, untouched, refs, name, proof }, all) {
  if (tip === origin?.start || untouched && isByHistory(proof)) return "unstarted";
  return proof || refs.length === 0 && name === all.main.name ? "integrated" : "unlanded";
}
function distanceOf({ refs, distances }, all) {
  const [first = ""] = refs;
  const rows = refs.map((ref2, index) => ({ ref: ref2, ahead: 0, missing: [], ...distances[index] }));
  const namesakes = rows.filter(({ ref: ref2 }) => branchOfRef(ref2) === branchOfRef(first));
  const forms = [...namesakes, ...rows.filter(({ ref: ref2 }) => ref2 === all.refs.get(first)?.upstream)];
  const [nearest] = namesakes.sort((a, b) => a.ahead - b.ahead);
  const behind = new Set(forms.flatMap(({ missing }) => missing)).size;
  return { target: nearest && shortName(nearest.ref), ahead: nearest?.ahead ?? 0, behind };
}
async function addMergedAlong(repository, members) {
  const pairs = members.flatMap(
    ({ branches: [current, ...others] }) => others.flatMap((left) => current?.state === "integrated" && left.state === "unlanded" ? { current, left } : [])
  );
  const tipsOf = (side) => pairs.map((pair) => pair[side].tip);
  const apart = await commitsBeyond(repository, tipsOf("left"), tipsOf("current"));
  for (const { left } of pairs) if (!apart.has(left.tip)) left.state = "integrated";
}
function isGoneWithoutNote({ refs }, member, name) {
  const upstream = refs.get(HEADS + name)?.upstream;
  if (!upstream?.startsWith(REMOTES) || refs.has(upstream)) return false;
  return ![name, branchOfRef(upstream)].includes(pushNoteOf(member)?.branch ?? "");
}
function unfetchedReason({ name, ahead }, remote = "origin") {
  const fetch = ["git", "fetch", remote, `+${name}:${REMOTES}${remote}/${name}`].map(shellQuote).join(" ");
  const cause = `this clone does not fetch ${remote}/${name}, so git keeps no record of a push`;
  return `${plural(ahead, "commit")} on ${name}, not merged, and ${cause} (if it is pushed, run \`${fetch}\`)`;
}
async function addPushes(repository, all, rows) {
  const unlanded = rows.filter(({ branch }) => branch.state === "unlanded");
  if (unlanded.length === 0 || !(all.main.remote || namesRemote(repository))) return;
  const tips = unlanded.map(({ branch }) => branch.tip);
  const unpushed = await commitsBeyond(repository, tips, ["--remotes"]);
  const noted = unlanded.flatMap(
    ({ member, branch }) => unpushed.has(branch.tip) && pushNoteOf(member)?.commit || []
  );
  const neverPushed = noted.length > 0 ? await commitsBeyond(repository, tips, ["--remotes", ...noted]) : unpushed;
  const isNarrow = namesRemote(repository) && !fetchesAllBranches(repository);
  for (const { member, branch } of unlanded) {
    if (!unpushed.has(branch.tip)) branch.seenPushedAt = branch.tip;
    if (!neverPushed.has(branch.tip)) branch.state = "pushed";
    else if (isGoneWithoutNote(all, member, branch.name)) branch.state = "gone";
    else {
      branch.seenPushedAt = pushedTip(all, branch.name);
      if (isNarrow) branch.reason = unfetchedReason(branch, all.main.remote);
    }
  }
}
async function inspectCommits(repository, members, more = []) {
  const all = await readBranches(repository);
  const read2 = await mapParallel(members, (member) => readMember(member, all, more));
  const questions = read2.flatMap((one) => one.questions);
  const rows = [];
  for (const answer2 of await checkMerged(repository, questions)) {
    if (!answer2.proof && answer2.tip === await squashedTipIn(answer2.member, answer2.targets)) answer2.proof = "recorded";
    const { member, name, tip, origin, proof, targets } = answer2;
    const owned = origin?.ownsBranch === true && origin.branch === name;
    const branch = { name, tip, owned, state: stateOf(answer2, all), proof, ...distanceOf(answer2, all) };
    if (origin?.borrowed && origin.start)
      branch.ahead = (await commitsBeyond(repository, [tip], [origin.start, ...targets])).size;
    answer2.facts.branches.push(branch);
    rows.push({ member, branch });
  }
  const results = read2.map(({ facts }) => facts);
  await addMergedAlong(repository, results);
  await addPushes(repository, all, rows);
  return results;
}
function commitsOfNote(reflog) {
  const noted = [];
  let rebaseFrom;
  for (const { oid, message } of reflog) {
    const step = /^(?:rebase|pull)\b[^:]*\((start|finish|abort)\)/.exec(message)?.[1];
    if (step === "start") rebaseFrom = noted.length;
    else if (step) noted.length = rebaseFrom ?? noted.length;
    if (step !== "start" && (step || message.startsWith("checkout:"))) rebaseFrom = void 0;
    const replaced2 = message.startsWith("commit (amend)") ? noted.at(-1) : void 0;
    while (replaced2 && noted.at(-1) === replaced2) noted.pop();
    noted.push(oid);
  }
  return noted;
}
async function unreachableCommits(repository, { current, former, targets }) {
  const beyond = await commitsBeyond(repository, [...current, ...former], LASTING);
  if (beyond.size === 0) return [];
  const unexcused = await commitsBeyond(repository, former, [...LASTING, ...await formerBranchTips(repository)]);
  const suspects = [.../* @__PURE__ */ new Set([...current, ...former.filter((oid) => unexcused.has(oid))])];
  const reached = new Set(suspects.flatMap((oid) => beyond.get(oid) ?? []));
  for (const oid of reached) for (const parent of beyond.get(oid) ?? []) reached.add(parent);
  const tips = suspects.filter((oid) => beyond.has(oid) && !reached.has(oid));
  const questions = tips.map((tip) => ({ tip, targets }));
  return (await checkMerged(repository, questions)).flatMap(({ tip, proof }) => proof ? [] : tip);
}

// lib/workspace/inspect/nested.ts
var isCheckout = (path, names) => names.includes(".git") && (isMangled(path) || !!gitDirOf(path) || namesIn(join(path, ".git")).length > 0);
var unreadableReason = (path) => `${path.length > 400 ? `${path.slice(0, 400)}...` : path} cannot be read. Make it readable, or delete it`;
var nothingNested = () => ({ checkouts: [], bare: [], unreadable: [] });
function findNested(top, skipped) {
  const found = nothingNested();
  for (const { path, names } of foldersUnder(top, skipped)) {
    try {
      if (!names) found.unreadable.push(path);
      else if (path === top) continue;
      else if (isCheckout(path, names)) found.checkouts.push(path);
      else if (names.includes("HEAD") && names.includes("objects") && names.includes("refs")) found.bare.push(path);
    } catch {
      found.unreadable.push(join(path, ".git"));
    }
  }
  return found;
}
async function hasWorkInGitDir(gitDir) {
  const repository = { ...explicitLocation(gitDir), commonDir: gitDir };
  if (namesIn(join(gitDir, "worktrees")).length > 0 || await operationIn({ gitDir, repository })) return true;
  const reflog = await readReflog(repository, gitDir, "HEAD");
  const firstLocal = reflog.findIndex(({ message }, i) => !message.startsWith(i === 0 ? "clone:" : "checkout:"));
  const fetched = reflog.slice(0, firstLocal < 0 ? 2 : Math.min(firstLocal, 2));
  const refs = await readRefs(repository, "refs/heads", "refs/stash", "refs/notes", TAGS);
  const own = [...refs].flatMap(([ref2, { oid }]) => ref2.startsWith(TAGS) ? [] : oid);
  const tips = ["HEAD", ...own, ...commitsOfNote(reflog)];
  const unpushed = await commitsBeyond(repository, tips, ["--remotes", ...fetched.map(({ oid }) => oid)]);
  return unpushed.size > 0 || hasUnpushedTag(repository, refs);
}
async function isUntouched(path, removedAt) {
  const gitDir = gitDirOf(path);
  if (!gitDir || commonDirOf(gitDir) !== gitDir) return false;
  const harmless = removedAt ? ["ignored", "deleted"] : ["ignored"];
  if ((await statusWithoutFilters({ path })).some(({ kind }) => !harmless.includes(kind))) return false;
  return (await scanIndex({ path, gitDir })).hiddenEdits.length === 0 && !await hasWorkInGitDir(gitDir);
}
async function isUntouchedBare(path) {
  const heads = join(path, "refs", "heads");
  if (statOf(heads)?.isFile() || hasFiles(heads) || hasFiles(join(path, "worktrees"))) return false;
  return remoteNames(await readConfig(explicitLocation(path), join(path, "config"))).length > 0;
}
async function clonesWithWork(checkouts, bare, removedAt) {
  const all = [...checkouts, ...bare];
  const isClean = await mapParallel(all, async (path) => {
    if (isMangled(path)) return false;
    const asked2 = bare.includes(path) ? isUntouchedBare(path) : isUntouched(path, removedAt);
    return asked2.catch(() => !!removedAt && lastWrite(path) < removedAt);
  });
  const own = all.filter((_, index) => !isClean[index]);
  return all.filter((path) => own.some((one) => isWithin(one, path) || bare.includes(path) && !bare.includes(one)));
}

// lib/workspace/inspect/verdict.ts
var WORK = {
  conflict: ["file in conflict", "files in conflict"],
  staged: ["staged change", "staged changes"],
  modified: ["modified file", "modified files"],
  deleted: ["deleted file", "deleted files"],
  untracked: ["untracked path", "untracked paths"],
  unnamed: ["ignored path whose name is not UTF-8", "ignored paths whose names are not UTF-8"],
  hidden: ["edit hidden from git status", "edits hidden from git status"],
  repository: ["repository or worktree inside", "repositories or worktrees inside"],
  submodule: ["submodule with work of its own", "submodules with work of their own"],
  operation: ["operation under way", "operations under way"],
  commit: ["commit on no branch", "commits on no branch"],
  ref: ["ref of this worktree alone", "refs of this worktree alone"],
  config: ["setting in config.worktree", "settings in config.worktree"],
  ignored: ["ignored leftover", "ignored leftovers"]
};
var REMEDIES2 = {
  conflict: "resolve it",
  unnamed: "rename it",
  repository: "move it out",
  submodule: "push its work",
  operation: "finish or abort it",
  commit: "put it on a branch",
  ref: "delete it",
  config: "unset it"
};
var isFinding = shaped({ kind: among(...Object.keys(WORK)), detail: is.string });
var isLeftover = ({ kind }) => kind === "ignored";
var isBranchState = among("unstarted", "integrated", "pushed", "gone", "unlanded");
var isVerdict = shaped({
  state: among("clear", "unlanded", "holds-work", "unknown"),
  reasons: each(is.string)
});
var describeFinding = ({ kind, detail }) => `${WORK[kind][0]}: ${detail}`;
function describeFindings(findings) {
  return Object.entries(WORK).flatMap(([kind, [one, many]]) => {
    const details = findings.filter((finding) => finding.kind === kind).map(({ detail }) => detail);
    return details.length > 0 ? `${plural(details.length, one, many)} (${someOf(details)})` : [];
  });
}
function verdictOf(members) {
  const gather = (reasonsOf) => members.flatMap((facts) => reasonsOf(facts).map((reason) => facts.place ? `${facts.place}: ${reason}` : reason));
  const failures = gather((facts) => facts.failures);
  const work = gather((facts) => describeFindings(facts.findings));
  const unlanded = gather(
    ({ branches }) => branches.filter(({ state }) => state === "unlanded").map(({ name, ahead, reason }) => reason ?? `${plural(ahead, "commit")} on ${name}, neither merged nor pushed`)
  );
  const reasons = [...failures, ...work, ...unlanded];
  if (failures.length > 0) return { state: "unknown", reasons };
  if (work.length > 0) return { state: "holds-work", reasons };
  return { state: unlanded.length > 0 ? "unlanded" : "clear", reasons };
}
var verdictOnWork = (members) => verdictOf(members.map((facts) => ({ ...facts, findings: facts.findings.filter((one) => !isLeftover(one)) })));
function remedyForWork(members) {
  const work = members.flatMap(({ findings }) => findings).filter((one) => !isLeftover(one));
  return work.length > 0 ? work.map(({ kind }) => REMEDIES2[kind]).find(Boolean) ?? "commit it" : void 0;
}
var leftoversOf = (members) => members.flatMap(
  ({ place, findings }) => findings.filter(isLeftover).map(({ detail }) => place ? `${place}/${detail}` : detail)
);
var holdsWork = (parts) => mayHoldWork(verdictOnWork(parts.map((part) => ({ ...part, branches: [] }))));
var mayHoldWork = ({ state }) => state === "holds-work" || state === "unknown";

// lib/workspace/inspect/sort.ts
var MAY_BE_MASKED = /(^|\/)\.[^/]+(\/[^/]+)?$/;
function isPlaceholder(root, path) {
  const stat = MAY_BE_MASKED.test(path) ? orElse(() => statOf(join(root, path))) : void 0;
  return !!stat && (stat.isCharacterDevice() || stat.isFile() && stat.size === 0 && (stat.mode & 146) === 0);
}
var PRECIOUS_LEVELS = 2;
function sorter(scope) {
  const { root, rules, recorded } = scope;
  const listings = /* @__PURE__ */ new Map();
  const listing2 = (folder) => {
    const entries = listings.get(folder) ?? readdirSync(join(root, folder), { withFileTypes: true });
    listings.set(folder, entries);
    return entries;
  };
  const listed2 = /* @__PURE__ */ new Set();
  const sources = new Set(scope.sources);
  const dataFolders = /* @__PURE__ */ new Set();
  const around = {
    root,
    namesIn: (folder) => isMangled(folder) ? [] : listing2(folder).map(({ name }) => name),
    isTracked: (path) => ![path, ...foldersAbove(path)].some((one) => listed2.has(one))
  };
  const found = { files: [], caches: [], clones: [], checkouts: [] };
  function isProtected(path, isFolder3) {
    const was = recorded?.classOf(path);
    return !!rules.protects?.(path, isFolder3) || was === "work" || !!was && !rules.releases(path, isFolder3, sources);
  }
  function cacheAt(path, isFolder3, outer) {
    if (isProtected(path, isFolder3)) return void 0;
    if (outer) return { ...outer, path, isFolder: isFolder3 };
    const top = rules.declares(path, isFolder3, sources);
    const row = evidenceFor(around, path, isFolder3);
    if (row) return { path, isFolder: isFolder3, top: path, row, isShared: isFolder3 && !top && row.own !== void 0 };
    return top ? { path, isFolder: isFolder3, top } : void 0;
  }
  function keep(file) {
    scope.onFile?.();
    if (recorded?.classOf(file.path) || !isPlaceholder(root, file.path)) found.files.push(file);
  }
  const entriesWithData = (folder) => listing2(folder).filter((entry) => !entry.isSocket() && !entry.isFIFO());
  function sort(path, isFolder3, how, outer) {
    const full = join(root, path);
    if (scope.members.includes(full)) return;
    const cache = how === "ignored" && cacheAt(path, isFolder3, outer);
    if (cache) found.caches.push(cache);
    else if (!isFolder3 || isMangled(path)) keep({ path, how });
    else if (isCheckout(full, around.namesIn(path))) {
      found.checkouts.push(path);
      if (how === "ignored") found.clones.push(path);
    } else sortInside(path, how);
  }
  function sortInside(path, how) {
    const [before, entries] = [found.caches.length, entriesWithData(path)];
    for (const entry of entries) {
      const inner = `${path}/${entry.name}`;
      if (how === "ignored" || !listed2.has(inner)) sort(inner, entry.isDirectory(), how);
    }
    const made = found.caches.slice(before).filter((one) => one.row?.sibling && posix.dirname(one.path) === path);
    if (!made[0]?.row || made.length < entries.length) return;
    const row = { ...made[0].row, own: "", recorded: void 0 };
    found.caches.splice(before, Infinity, { path, isFolder: true, top: path, row, isShared: true });
  }
  const childrenOf2 = (cache) => entriesWithData(cache.path).map((entry) => ({
    ...cache,
    path: `${cache.path}/${entry.name}`,
    isFolder: entry.isDirectory()
  }));
  function searchCaches(apart, opensShared = false) {
    const isToolMade = toolTest(root);
    const onTheWay = new Set((recorded?.paths ?? []).flatMap(foldersAbove));
    function search(place, outer = []) {
      const { path, isFolder: isFolder3, top, row } = place;
      if (apart.includes(path)) return;
      const kept = keptPaths(top, path, row);
      if (isProtected(path, isFolder3) || kept.some((one) => `${path}/`.startsWith(`${one}/`)))
        sort(path, isFolder3, "ignored");
      else if (place.isShared && opensShared) searchShared(place, outer);
      else searchPrivate(place, onTheWay.has(path) || kept.some((one) => one.startsWith(`${path}/`)));
    }
    function searchShared(place, outer) {
      const { path, isFolder: isFolder3, top } = place;
      const isMade = path !== top && isToolMade(path, isFolder3, [...outer, place]);
      if (isMade && !isFolder3) return;
      const inner = path === top || isMade ? void 0 : cacheAt(path, isFolder3);
      if (inner) search(inner, [...outer, place]);
      else if (isMade) search({ ...place, isShared: false });
      else if (!isFolder3 || isMangled(path)) keep({ path, how: "ignored", inShared: true });
      else if (path !== top && isCheckout(join(root, path), around.namesIn(path))) sort(path, isFolder3, "ignored");
      else for (const child2 of childrenOf2(place)) search(child2, outer);
    }
    function searchPrivate(place, holdsKept) {
      const { path, isFolder: isFolder3, top, row } = place;
      const below = path.slice(top.length).split("/").slice(1);
      const isPackage = row?.packages && below.length > (isFolder3 ? 0 : 1) && !below[0]?.startsWith(".");
      const isNearTop = !isPackage && below.length + Number(isFolder3) <= (row?.levels ?? PRECIOUS_LEVELS);
      if (!isFolder3) {
        const isOwn = isNearTop && (below.length > 0 || !row) && isPrecious(posix.basename(path), row);
        if (isOwn && !rules.namesFile(path)) keep({ path, how: "ignored" });
      } else if (isNearTop || rules.protects || holdsKept) {
        if (isMangled(path)) keep({ path, how: "ignored" });
        else for (const child2 of childrenOf2(place)) search(child2);
        listings.delete(path);
      }
    }
    const outermost2 = found.caches.length;
    for (const cache of found.caches) search(cache);
    found.caches.length = outermost2;
  }
  return { found, listed: listed2, sources, dataFolders, listing: listing2, cacheAt, sort, childrenOf: childrenOf2, searchCaches };
}
var fileIn2 = (dir) => join(dir, "restored.json");
var isRestored = shaped({ files: each(is.string) });
var filesAt = (root, path, isFolder3 = statOf(join(root, path))?.isDirectory()) => isFolder3 ? entriesIn(join(root, path)).flatMap((one) => filesAt(root, `${path}/${one.name}`, one.isDirectory())) : [path];
function noteRestored(dir, root, findings) {
  const leftovers = findings.filter(isLeftover).map(({ detail }) => detail.replace(/\/$/, ""));
  if (leftovers.length > 0)
    orElse(() => writeRecord(fileIn2(dir), { files: leftovers.flatMap((path) => filesAt(root, path)) }));
}
function noteEdited(dir, paths) {
  const known = restoredIn(dir)?.paths ?? [];
  const fresh = paths.filter((path) => !known.includes(path));
  if (fresh.length === 0) return;
  makeOneDir(dir);
  updateRecord(fileIn2(dir), { files: [...known, ...fresh] });
}
function restoredIn(dir) {
  const paths = readRecord(fileIn2(dir), isRestored)?.files;
  const all = new Set(paths);
  return paths && { paths, classOf: (path) => all.has(path) ? "leftover" : void 0 };
}

// lib/workspace/prepare/carry.ts
function checkoutInUse(repository, from2) {
  return from2 ? memberIn(from2, repository) : checkoutAt(repository.path);
}
async function requireSameBase(member, { head, changes }) {
  const target = await resolveCommit(member, "HEAD");
  if (target === head) return;
  const differing = new Set(await differingPaths(member, head, `${target}`));
  const folders = new Set([...differing].flatMap(foldersAbove));
  const clashes = changes.map(({ path }) => path).filter((path) => folders.has(path) || [path, ...foldersAbove(path)].some((part) => differing.has(part)));
  if (clashes.length === 0) return;
  const hint = "Carry to a new branch that starts here, or commit the work and merge it.";
  throw new Refusal(`the work cannot be carried, as the new worktree's commit differs in ${someOf(clashes)}`, hint);
}
async function applyChanges(member, { from: from2, to, changes }) {
  await stage(member, changes, "index");
  for (const { path } of changes) removeInside(to, path);
  for (const { path } of changes) {
    const stat = statInside(from2, path);
    if (!stat || stat.isDirectory()) continue;
    if (statInside(to, path)) removeIfEmpty(to, join(to, path));
    if (!copyInside(from2, to, path)) throw new Refusal(`${path} cannot be carried: something is in its way in ${to}`);
  }
  await stagePromised(member, changes);
}
async function requireVisible(member, { changes }) {
  const untracked2 = changes.flatMap(({ path, index }) => index ? [] : path);
  const ignored = [...await ignoredAmong(member, untracked2)];
  if (ignored.length === 0) return;
  const hint = "Stage them with `git add`, or carry to a new branch that starts here.";
  throw new Refusal(`the work cannot be carried, as the new worktree ignores ${someOf(ignored)}`, hint);
}
async function copyChanges({ source, member }, routes, { say, agentFiles: agentFiles2 }) {
  const isMember = (path) => routes.some((route) => samePath(route.source.path, resolve(source.path, path)));
  const all = await readChanges(source);
  const operation = await operationIn(source) ?? all.find(({ kind }) => kind === "conflict")?.kind;
  if (operation)
    throw new Refusal(`the work in ${source.path} cannot be carried during a ${operation}`, "Finish or abort that.");
  const stays = ({ kind, path }) => kind === "foreign" || path.includes("\uFFFD");
  const left = all.filter(stays).flatMap(({ path }) => isMember(path) ? [] : path);
  const notCarried = "Submodules, repositories and names that are not UTF-8 are not carried.";
  if (left.length > 0) say(`${notCarried} In ${source.path} stay: ${someOf(left)}`);
  const isLocal2 = ({ path, index }) => !index && (agentFiles2.local.includes(path) || isPlaceholder(source.path, path));
  const changes = all.filter((change) => !stays(change) && !isLocal2(change));
  const head = await resolveCommit(source, "HEAD");
  const carried = { from: source.path, to: member.path, head, changes };
  await requireSameBase(member, carried);
  await applyChanges(member, carried);
  await requireVisible(member, carried);
  return carried;
}
async function beginCarry(members, options) {
  const routes = members.flatMap((member) => {
    const source = checkoutInUse(member.repository, options.from);
    return source ? { source, member } : [];
  });
  const all = await mapParallel(routes, (route) => copyChanges(route, routes, options));
  const carried = all.filter(({ changes }) => changes.length > 0);
  if (carried.length === 0) options.say("There is no uncommitted work to carry.");
  return carried;
}
function fileKey(root, path) {
  const stat = statInside(root, path);
  return stat && !stat.isDirectory() ? contentKey(`${root}/${path}`, stat) : void 0;
}
function syncCopies({ path: top, gitDir }, changes) {
  const paths = new Set(changes.flatMap(({ path }) => ["", ...foldersAbove(path), path]));
  for (const path of paths) if (!statOf(join(top, path))?.isSymbolicLink()) syncPath(join(top, path));
  for (const path of [join(gitDir, "index"), gitDir]) syncPath(path);
}
async function clearOriginals({ from: from2, to, head, changes }) {
  const [source, target] = [checkoutAt(from2), checkoutAt(to)];
  if (!source || !target) throw new Refusal(`${source ? to : from2} is gone`);
  if (await resolveCommit(source, "HEAD") !== head) throw new Refusal("it is at another commit by now");
  const now2 = new Map((await readChanges(source)).map((change) => [change.path, change]));
  const there = new Map((await readChanges(target)).map((change) => [change.path, change]));
  const left = [];
  const going = changes.flatMap(({ path }) => {
    const change = now2.get(path);
    if (!change || change.kind === "conflict") return [];
    const file = fileKey(from2, path);
    const isSafe = (change.index === change.head || change.index === there.get(path)?.index) && (file === void 0 || file === fileKey(to, path));
    if (!isSafe) left.push(path);
    return isSafe ? change : [];
  });
  syncCopies(target, going);
  await stage(source, going, "head");
  const tracked = going.flatMap(({ path, head: head2 }) => isAbsent(head2) ? [] : path);
  const current = ifPresent(() => slashed(relative(from2, process.cwd())));
  const keep = /* @__PURE__ */ new Set([...tracked.flatMap(foldersAbove), current ?? ""]);
  for (const { path } of going) removeInside(from2, path, keep);
  await checkOutPaths(source, tracked);
  return left;
}
async function finishCarry(project, intent, say) {
  for (const carried of intent.cargo) {
    const { from: from2, to, changes } = carried;
    let line3 = `Carried ${plural(changes.length, "changed file")} from ${from2}.`;
    try {
      const left = await clearOriginals(carried);
      if (left.length > 0) line3 += ` These have changed since, and so stay there too: ${someOf(left)}`;
    } catch (error) {
      line3 += ` A copy may be left there: ${describe(error)}`;
    }
    log("carry", to, line3);
    say(line3);
  }
  dropIntent(project, intent.name);
  return "finished";
}

// lib/git/submodules.ts
var looksLikeGitDir = (dir) => ["HEAD", "objects", "refs"].every((name) => exists(join(dir, name)));
function moduleDirs(gitDir) {
  const below = (dir) => entriesIn(dir).filter((entry) => entry.isDirectory()).map((entry) => join(dir, entry.name)).flatMap((child2) => looksLikeGitDir(child2) ? [child2, ...moduleDirs(child2)] : below(child2));
  return below(join(gitDir, "modules"));
}
async function linkSubmodule(path, gitDir) {
  if (!exists(path) || !exists(gitDir)) return;
  keepingTime(path, () => writeAlone(join(path, ".git"), dotGitContent(path, gitDir, true)));
  for (const file of [join(gitDir, "config"), join(gitDir, "config.worktree")]) {
    if (!/^[ \t]*worktree[ \t]*=/m.test(readText(file) ?? "")) continue;
    const draft = `${file}.treekeep.tmp`;
    removeFile(gitDir, `${draft}.lock`);
    copyFileSync(file, draft);
    await git(explicitLocation(gitDir), ["config", "--file", draft, "core.worktree", slashed(relative(gitDir, path))]);
    inheritAccess(draft);
    syncPath(draft);
    renamePath(draft, file);
  }
}
var CLONE_TIMEOUT_MS = 5 * 60 * 1e3;
var UPDATE = ["submodule", "--quiet", "update"];
var FROM_DISK = { "protocol.file.allow": "always" };
async function submodulesOf(location) {
  if (!statInside(location.path, ".gitmodules")?.isFile()) return [];
  return [...await readConfig(location, ".gitmodules")].flatMap(([key, path]) => {
    const name = /^submodule\.(.+)\.path$/.exec(key)?.[1];
    return name && statInside(location.path, path)?.isDirectory() ? { name, path } : [];
  });
}
async function cloneFromDisk(location, name, path, local, url) {
  const aimed = { ...location, flags: [`--config-env=submodule.${name}.url=TREEKEEP_URL`] };
  const options = { env: { TREEKEEP_URL: local }, config: FROM_DISK, expect: [0, 1, 128] };
  const { code } = await runGit(aimed, [...UPDATE, "--no-fetch", "--", `:(literal)${path}`], options);
  const clone = { path: join(location.path, path) };
  if (!gitDirOf(clone.path)) return code === 0;
  const remote = (await git(clone, ["remote"])).trim();
  await git(clone, ["remote", "set-url", "--", remote, url]);
  const refspec = `+refs/remotes/${remote}/*:refs/remotes/${remote}/*`;
  await git(clone, ["fetch", "--quiet", "--prune", "--no-recurse-submodules", "--", local, refspec], {
    config: FROM_DISK
  });
  return code === 0;
}
async function populateSubmodules(location, source, config) {
  const left = [];
  for (const { name, path } of await submodulesOf(location)) {
    const original = source && statInside(source, path)?.isDirectory() ? join(source, path) : void 0;
    const local = original && gitDirOf(original);
    const [key, only] = [`submodule.${name}.url`, ["--", `:(literal)${path}`]];
    if (local && !config.has(key)) await git(location, ["submodule", "--quiet", "init", ...only]);
    const url = config.get(key) ?? (local && (await readConfig(location)).get(key));
    if (url && !(local && await cloneFromDisk(location, name, path, local, url)))
      await gitRemote(location, [...UPDATE, ...local ? [] : ["--init", "--recursive"], ...only], CLONE_TIMEOUT_MS);
    const clone = { path: join(location.path, path) };
    if (!gitDirOf(clone.path)) left.push(path);
    else if (local)
      left.push(...(await populateSubmodules(clone, original, /* @__PURE__ */ new Map())).map((inner) => `${path}/${inner}`));
  }
  return left;
}

// lib/git/unseen-edits.ts
var MOST_BYTES = 16 * 1024 * 1024;
function changedModes(files) {
  if (new Set(files.map(({ isExecutable: isExecutable2 }) => isExecutable2)).size < 2) return [];
  return files.flatMap(({ record, isExecutable: isExecutable2 }) => isExecutable2 === record.startsWith("100755") ? [] : record);
}
async function withFilter(location, paths, wanted) {
  const args = ["check-attr", "-z", "--stdin", "filter"];
  const cells = fields(await gitOnEach(location, args, paths, { encoding: "latin1" }));
  return cells.filter((_, index) => index % 3 === 0 && wanted(cells[index + 2] ?? ""));
}
var mayDropContent = (filter) => !/^(unspecified|unset|lfs)$/.test(filter);
async function withOtherBytes(location, records) {
  const bytesOf2 = (record, dir = location.path) => readFileSync(fileOf(dir, record));
  const idOf = (record) => record.split(" ")[1] ?? "";
  const unlikeBlob = records.filter((record) => blobId(bytesOf2(record), idOf(record).length) !== idOf(record));
  const inLfs = new Set(await withFilter(location, unlikeBlob.map(pathOf), (filter) => filter === "lfs"));
  const compared = unlikeBlob.filter((record) => !inLfs.has(pathOf(record)));
  if (compared.length === 0) return unlikeBlob;
  return withScratch(async (dir) => {
    await onIndexOf(location, compared, ["checkout-index", "--all", `--prefix=${dir}/`]);
    return unlikeBlob.filter((record) => inLfs.has(pathOf(record)) || !bytesOf2(record, dir).equals(bytesOf2(record)));
  });
}
async function unseenEdits(location) {
  const files = fields(await git(location, ["ls-files", "-s", "-z"], { encoding: "latin1" })).flatMap((record) => {
    const stat = /^100\d+ \w+ 0\t/.test(record) ? statOf(fileOf(location.path, record)) : void 0;
    return stat?.isFile() ? { record, isExecutable: (stat.mode & 64) !== 0 } : [];
  });
  const records = files.map(({ record }) => record);
  const differing = fields(await onIndexOf(location, records, ["ls-files", "-m", "-z"]));
  const suspects = /* @__PURE__ */ new Set([...differing, ...await withFilter(location, records.map(pathOf), mayDropContent)]);
  const compared = records.filter((record) => suspects.has(pathOf(record)));
  const edited2 = [...changedModes(files), ...await withOtherBytes(location, compared)];
  return [...new Set(edited2)].map((record) => utf8(pathOf(record)));
}
function mayBeUntouched(file, index) {
  const bytes2 = statOf(file)?.isFile() && orElse(() => readBytes(file, MOST_BYTES));
  if (!bytes2) return false;
  const mayBeConverted = !bytes2.includes(0) && (bytes2.includes("\r\n") || bytes2.includes("$Id:"));
  return mayBeConverted || [40, 64].some((digits) => index?.includes(blobId(bytes2, digits), 0, "hex"));
}
async function untouchedAmong(location, paths) {
  const gitDir = paths.length > 0 && (location.gitDir ?? gitDirOf(location.path));
  const index = gitDir ? readBytes(join(gitDir, "index")) : void 0;
  const suspects = new Set(paths.filter((path) => mayBeUntouched(join(location.path, path), index)));
  if (suspects.size === 0) return suspects;
  const args = ["diff-files", "--raw", "-z", "--no-renames", "--ignore-submodules", "--diff-filter=M"];
  const cells = fields(await git(location, args, { encoding: "latin1" }));
  const records = cells.flatMap((cell, at) => {
    const [, mode, oid] = at % 2 === 0 && /^:(100\d+) \1 (\w+) /.exec(cell) || [];
    const path = cells[at + 1] ?? "";
    return oid && suspects.has(utf8(path)) ? `${mode} ${oid} 0	${path}` : [];
  });
  const edited2 = new Set(await withOtherBytes(location, records));
  return new Set(records.flatMap((record) => edited2.has(record) ? [] : utf8(pathOf(record))));
}

// lib/workspace/inspect/units.ts
function judgeUnits(look, scope, clones, others) {
  const { found, listed: listed2, listing: listing2 } = look;
  const sourceOf = remembering(({ path, how }) => scope.sourceOf(path, how));
  const listedAs = (path) => [...foldersAbove(path), path].find((one) => listed2.has(one));
  const hasSources = remembering(
    (folder) => !listedAs(folder) && (isMangled(folder) || listing2(folder).some((entry) => {
      const path = `${folder}/${entry.name}`;
      if (entry.isDirectory()) return hasSources(path);
      return (entry.isFile() || entry.isSymbolicLink()) && !entry.name.startsWith(".") && !listed2.has(path);
    }))
  );
  const isUnit = (folder) => !!folder && (look.dataFolders.has(folder) || !hasSources(folder));
  const unitAround = remembering((folder) => foldersAbove(`${folder}/`).find(isUnit));
  const unitOf = ({ path }) => unitAround(folderOf(path)) ?? databaseOf(path);
  const untracked2 = found.files.filter(({ how }) => how === "untracked");
  const isWork = (file) => scope.recorded?.classOf(file.path) === "work" || !sourceOf(file);
  const work = [...groupBy(untracked2, ({ path }) => listedAs(path) ?? path)].filter(([, files]) => files.some(isWork));
  const inWork = new Set(work.flatMap(([, files]) => files));
  const isDeclared2 = (path, match2 = scope.rules.declares(path, false)) => match2 === path || !!match2 && !hasSources(match2);
  const mustStay = (file) => {
    if (scope.recorded?.classOf(file.path) || !sourceOf(file)) return true;
    const isUnignoredOutput = file.how !== "ignored" && sourceOf(file) === "set-up";
    return isUnignoredOutput && !!scope.keepsUnignored && !isDeclared2(file.path);
  };
  const isGeneratedKey = (file) => sourceOf(file) === "set-up" && file.path.split("/").some((name) => isPrecious(name));
  const asFiles = clones.map((path) => ({ path: `${path}/`, how: "ignored" }));
  const units = [...groupBy([...found.files, ...asFiles], unitOf)];
  const staying = new Set(units.filter(([, files]) => files.some(mustStay)));
  const mixed = new Set([...others, ...[...inWork].map(({ path }) => path)].flatMap(foldersAbove));
  const isWhole = (folder) => !!folder && !!listedAs(folder) && !mixed.has(folder) && !look.sources.has(folder);
  const wholeAround = remembering((folder) => foldersAbove(`${folder}/`).find(isWhole));
  const summed = ({ path }) => wholeAround(folderOf(path))?.concat("/") ?? path;
  function keptOf(chosen) {
    const own = chosen.flatMap(([, files]) => files).filter((file) => !inWork.has(file));
    const isTracked2 = (path) => !listedAs(path) && statOf(join(scope.root, path))?.isFile();
    const leftovers = [...own.map(({ path }) => databaseOf(path)).filter(isTracked2), ...own.map(summed)];
    return { units: chosen.map(([unit]) => unit), leftovers: [...new Set(leftovers)] };
  }
  const kept = keptOf([...staying]);
  const keys = keptOf(units.filter((unit) => !staying.has(unit) && unit[1].some(isGeneratedKey)));
  const above = new Set([...kept.leftovers, ...keys.leftovers].flatMap(foldersAbove));
  return {
    /** The untracked paths that are work, as git lists them. */
    work: new Set(work.map(([path]) => path)),
    kept,
    keys,
    files: [...staying].flatMap(([, files]) => files.map(({ path }) => path).filter((path) => !path.endsWith("/"))),
    sources: [...above].filter((folder) => look.sources.has(folder) || hasSources(folder))
  };
}
var LARGEST_BLOB = 100 << 20;
async function copiesOfTracked(root, files, into, submodules) {
  const candidates = files.filter(({ inShared }) => inShared);
  if (candidates.length === 0) return /* @__PURE__ */ new Set();
  const all = await readBranches(into.repository);
  const blobs = await blobsIn(into.repository, targetTips(all, into.target));
  for (const path of submodules) for (const blob of await blobsIn({ path }, ["HEAD"])) blobs.add(blob);
  const digits = blobs.values().next().value?.length;
  const isTracked2 = (file, stat = statOf(file)) => !!stat?.isFile() && stat.size > 0 && stat.size <= LARGEST_BLOB && blobs.has(blobId(contentAt(file).bytes, digits));
  const withOthers = /* @__PURE__ */ new Set();
  for (const { path, inShared } of files) {
    if (withOthers.has(folderOf(path)) || inShared && orElse(() => isTracked2(join(root, path)))) continue;
    for (const folder of foldersAbove(path)) withOthers.add(folder);
  }
  return new Set(candidates.filter(({ path }) => !withOthers.has(folderOf(path))));
}

// lib/workspace/inspect/files.ts
var lookAt = (scope) => ({ ...sorter(scope), scope, findings: [], entered: [] });
var trimmed = (path) => path.replace(/\/$/, "");
var probe = (folder) => `${folder}/any-name`;
function outermost(paths) {
  const all = new Set(paths.map(trimmed));
  return [...all].filter((path) => !foldersAbove(path).some((folder) => all.has(folder)));
}
async function cachesAround(location, look, prefix2, ignored) {
  const folders = [...new Set(ignored.flatMap(foldersAbove))];
  const proven = new Map(folders.map((folder) => [folder, look.cacheAt(prefix2 + folder, true)]));
  const ignoresItself = (folder) => ignored.includes(`${folder}/.gitignore`) && /^\*\s*$/m.test(readText(join(location.path, folder, ".gitignore")) ?? "");
  const doubtful = folders.filter((folder) => proven.get(folder)?.row && !ignoresItself(folder));
  const declared = folders.filter((folder) => look.scope.rules.declares(prefix2 + folder, true));
  const [hidden, tracked] = await together([
    ignoredAmong(location, doubtful.map(probe)),
    trackedUnder(location, outermost([...doubtful, ...declared]))
  ]);
  for (const path of tracked.filter((one) => !basename(one).startsWith(".")))
    for (const folder of foldersAbove(prefix2 + path)) look.sources.add(folder);
  const isOpen = (folder, row = proven.get(folder)?.row) => !hidden.has(probe(folder)) && (row?.manifest || row?.contains || row?.sibling);
  for (const folder of doubtful) if (isOpen(folder) || look.sources.has(prefix2 + folder)) proven.delete(folder);
  return (path) => foldersAbove(path).map((folder) => proven.get(folder)).find((cache) => cache?.row);
}
async function inspectCheckout(top, look, prefix2) {
  const { scope, found, findings } = look;
  const [entries, { submodules, hiddenEdits }, unseen] = await together([
    prefix2 ? strictStatus(top) : scope.status?.() ?? strictStatus(top, scope.head),
    scanIndex(top),
    scope.thorough ? unseenEdits(top) : []
  ]);
  for (const entry of entries)
    if (entry.kind === "deleted" && exists(join(top.path, entry.path))) entry.kind = "modified";
  const pathsOf2 = (wanted) => entries.flatMap(({ kind, path }) => kind === wanted ? trimmed(path) : []);
  const untouched = await untouchedAmong(top, pathsOf2("modified"));
  const shown = entries.filter(({ kind, path }) => kind !== "modified" || !untouched.has(path));
  const hidden = [.../* @__PURE__ */ new Set([...hiddenEdits, ...unseen])].map((path) => ({ kind: "hidden", path }));
  for (const path of [...pathsOf2("ignored"), ...pathsOf2("untracked")]) look.listed.add(prefix2 + path);
  const cacheAround = await cachesAround(top, look, prefix2, pathsOf2("ignored"));
  for (const { kind, path } of [...shown, ...hidden]) {
    const own = prefix2 + trimmed(path);
    if (kind === "ignored") look.sort(own, path.endsWith("/"), kind, cacheAround(trimmed(path)));
    else if (kind === "untracked") look.sort(own, path.endsWith("/"), kind);
    const isOutput = (kind === "modified" || kind === "hidden") && scope.sourceOf(own, "tracked");
    if (isOutput) found.files.push({ path: own, how: "tracked" });
    else if (kind !== "ignored") findings.push({ kind, detail: prefix2 + path });
  }
  const cached = new Set(found.caches.map(({ path }) => path));
  const loose = pathsOf2("ignored").filter((path) => !cached.has(prefix2 + path));
  const crowded = [...groupBy(loose, folderOf)].flatMap(([folder, paths]) => folder && paths[1] ? probe(folder) : []);
  for (const path of await ignoredAmong(top, crowded)) look.dataFolders.add(prefix2 + folderOf(path));
  for (const submodule of submodules) {
    const path = join(top.path, submodule);
    if (gitDirOf(path) && statOf(join(path, ".git"))?.isFile()) {
      look.entered.push(path);
      await inspectCheckout({ path }, look, `${prefix2}${submodule}/`);
    } else if (isMangled(submodule) || !gitDirOf(path) && namesIn(path).length > 0) {
      findings.push({ kind: "submodule", detail: prefix2 + submodule });
    }
  }
}
async function carveCaches(look, apart) {
  const { scope, found } = look;
  look.searchCaches(apart, scope.opensShared);
  const copied = scope.target && await copiesOfTracked(scope.root, found.files, scope.target, look.entered);
  found.files = found.files.filter((file) => !copied?.has(file));
  const staying = /* @__PURE__ */ new Set([...apart, ...found.clones, ...found.files.map(({ path }) => path)]);
  const above = new Set([...staying].flatMap(foldersAbove));
  const piecesOf = (cache) => {
    const { path, isFolder: isFolder3 } = cache;
    if (staying.has(path)) return [];
    if (above.has(path)) return look.childrenOf(cache).flatMap(piecesOf);
    if (!above.has(folderOf(path))) return [cache];
    if (isFolder3) return hasFiles(join(scope.root, path)) ? [cache] : [];
    if (basename(path) !== ".gitignore") return [cache];
    found.files.push({ path, how: "ignored" });
    return [];
  };
  found.caches = found.caches.flatMap(piecesOf);
}
var asLeftover = (detail) => ({ kind: isMangled(detail) ? "unnamed" : "ignored", detail });
async function factsOf(look) {
  const { scope, found, entered } = look;
  const { root } = scope;
  const inner = scope.members.filter((member) => !isWithin(root, member));
  const tops = new Set(found.caches.map(({ path }) => join(root, path)));
  const nested = scope.nested ?? findNested(root, /* @__PURE__ */ new Set([...tops, ...inner]));
  const placeOf2 = (path) => slashed(relative(root, path));
  const isOwn = (path) => isWithin(path, root) && !inner.some((member) => isWithin(path, member));
  const isCached = (path) => [...foldersAbove(placeOf2(path)), placeOf2(path)].some((one) => tops.has(join(root, one)));
  const isIgnored = (path) => isCached(path) || found.clones.some((one) => isWithin(path, join(root, one)));
  const checkouts = nested.checkouts.filter((path) => path !== root && isOwn(path) && !entered.includes(path));
  const clones = await clonesWithWork(checkouts.filter(isIgnored), nested.bare.filter(isCached), scope.removedAt);
  const repositories = [...checkouts.filter((path) => !isIgnored(path)), ...clones].map(placeOf2);
  const unreadable = nested.unreadable.filter(isOwn);
  const apart = [...repositories, ...[...inner, ...unreadable].map((path) => placeOf2(path).replace(/\/\.git$/, ""))];
  if (scope.nested || scope.opensShared) await carveCaches(look, apart);
  const cleanClones = found.clones.filter((clone) => !repositories.includes(clone));
  const others = [...apart, ...found.caches.map(({ path }) => path)];
  const { work, kept, files, keys, sources } = judgeUnits(look, scope, cleanClones, others);
  const changes = look.findings.filter(({ kind, detail }) => kind !== "untracked" || work.has(trimmed(detail)));
  const findings = [
    ...changes,
    ...repositories.map((detail) => ({ kind: "repository", detail })),
    ...kept.leftovers.map(asLeftover)
  ];
  const tracked = changes.flatMap(({ kind, detail }) => kind === "untracked" || kind === "submodule" ? [] : detail);
  return {
    findings,
    /** Every file behind the findings. */
    files: [...tracked, ...files],
    /** What can be deleted without loss. Without `opensShared` they are only candidates. */
    caches: found.caches,
    /** The units that the leftovers belong to. */
    units: kept.units,
    /** Set-up's output with a precious name. It is no leftover, but may be the key to one. */
    keys,
    /** The folders around leftovers and keys in which git tracks sources. */
    sources,
    unreadable
  };
}
function inspectFolder(scope, how) {
  const look = lookAt(scope);
  const entries = readdirSync(scope.root, { withFileTypes: true });
  for (const { name } of entries) look.listed.add(name);
  for (const entry of entries.filter(({ name }) => name !== ".DS_Store")) {
    look.sort(entry.name, entry.isDirectory(), how);
    if (how === "untracked") look.findings.push({ kind: how, detail: entry.name });
  }
  return factsOf(look);
}
function inspectLoose(root, scope) {
  const loose = { ...scope, root, members: [], nested: findNested(root), opensShared: true, sourceOf: () => void 0 };
  return inspectFolder(loose, "ignored");
}
async function inspectFiles(location, scope) {
  if (!location) return inspectFolder(scope, "untracked");
  const look = lookAt(scope);
  await inspectCheckout(location, look, "");
  return factsOf(look);
}

// lib/state/declared.ts
var fileOf2 = (store) => join(store, "caches", `${keyOf(stateHome())}.json`);
var isDeclared = shaped({ patterns: each(is.text) });
var declaredCaches = (store) => readRecord(fileOf2(store), isDeclared)?.patterns ?? [];
var declareCaches = (store, patterns2) => writeRecord(fileOf2(store), { patterns: patterns2 }, { sync: true });

// lib/workspace/inspect/patterns.ts
var patternsOf = ({ store }, settings) => [
  ...settings.caches,
  // A stored pattern that matches every name would release every leftover, so it is passed over.
  ...declaredCaches(store).filter((pattern) => !matchesEveryName(pattern))
];
var isProtection = (pattern) => pattern.trimStart().startsWith("!");
var ALL_INSIDE = /(?<=.\/)(\*\*\/)?\*+\s*$/;
function testOf(pattern) {
  const line3 = pattern.trim().replace(/^\.\//, "/");
  const folder = line3.replace(ALL_INSIDE, "");
  const tests = [.../* @__PURE__ */ new Set([line3, folder])].map(
    (one) => patternTest(one.startsWith("/") ? one : `**/${one}`, !SYSTEM.isCaseSensitive)
  );
  const ending = pattern.startsWith("*") ? pattern.slice(1) : `/${pattern}`;
  return (path, isFolder3) => tests.some((fits) => fits(path, isFolder3)) || `/${path}`.endsWith(ending);
}
function matcherOf(patterns2, place = "") {
  if (patterns2.length === 0) return () => void 0;
  const tests = patterns2.map(testOf);
  const fits = (path, isFolder3) => tests.some((test) => test(path, isFolder3) || !!place && test(`${place}/${path}`, isFolder3));
  const fitsFolder = remembering((folder) => fits(folder, true));
  return (path, isFolder3, but) => foldersAbove(path).find((folder) => !but?.has(folder) && fitsFolder(folder)) ?? (!but?.has(path) && fits(path, isFolder3) ? path : void 0);
}
var matchesEveryName = (pattern) => !isProtection(pattern) && ["k.7/k.7/k.7/k.7", "wz_3-m.v8q/wz_3-m.v8q/wz_3-m.v8q/wz_3-m.v8q"].every((path) => matcherOf([pattern])(path, false));
function userRules(patterns2, place, before = []) {
  const names = patterns2.filter((pattern) => !isProtection(pattern));
  const protections = patterns2.filter(isProtection).map((pattern) => pattern.trimStart().slice(1));
  const matching2 = (test) => matcherOf(names.filter(test), place);
  const namesOne = matching2((name) => !ALL_INSIDE.test(name));
  const protectsAll = place && matcherOf(protections)(place, true);
  return {
    declares: matcherOf(names, place),
    /** Whether a pattern names this very file, and not only a folder around it. */
    namesFile: (path) => !!namesOne(path, false, new Set(foldersAbove(path))),
    /** Like `declares`, but only by the patterns that were added after the leftovers were recorded. */
    releases: matching2((name) => !before.includes(name)),
    /** None if there is no `!` pattern, and so no need to look at every file of a cache. */
    protects: protections.length > 0 ? matcherOf(protectsAll ? ["*"] : protections, place) : void 0
  };
}

// lib/workspace/inspect/inspect.ts
var placeOf = (workspace, path) => slashed(relative(workspace.path, path));
var commitFindings = (oids) => oids.map((oid) => ({ kind: "commit", detail: oid.slice(0, 10) }));
function filesOf(workspace, member, settings, more) {
  const root = member?.path ?? workspace.path;
  const dir = member ? ownDir(member.gitDir) : workspace.stateDir;
  return inspectFiles(member, {
    root,
    members: workspace.members.map(({ path }) => path),
    rules: userRules(patternsOf(workspace.project, settings), placeOf(workspace, root)),
    recorded: restoredIn(dir),
    sourceOf: sourceTest({ root, home: root, records: [dir], main: member?.repository.path, quick: !more.nested }),
    ...more
  });
}
var forDeleting = (member) => ({
  opensShared: true,
  target: member && { repository: member.repository, target: originOf(member)?.target }
});
async function findingsInIndex(member) {
  await requireSafeDirectory(member.repository);
  const entries = await strictStatus(explicitLocation(member.gitDir));
  return entries.flatMap(({ kind, path }) => kind === "staged" || kind === "conflict" ? { kind, detail: path } : []);
}
async function readCommits(members) {
  try {
    const results = members[0] ? await inspectCommits(members[0].repository, members) : [];
    return members.map((member, index) => [member, { ...results[index] }]);
  } catch (error) {
    if (members.length === 1) return members.map((member) => [member, { failures: [describe(error)] }]);
    const half = Math.ceil(members.length / 2);
    return [...await readCommits(members.slice(0, half)), ...await readCommits(members.slice(half))];
  }
}
async function inspectAll(workspaces, settings, options = {}) {
  const { quick, opensShared, onDone } = options;
  const everyMember = workspaces.flatMap(({ members }) => members);
  const statusOf = startStatuses(everyMember.filter((one) => identityOf(one).is === "present").map(({ path }) => path));
  const nestedIn = remembering(
    (workspace) => !quick && identityOfTop(workspace).is === "present" ? findNested(workspace.path) : nothingNested()
  );
  async function readFiles(workspace, member) {
    const place = placeOf(workspace, member?.path ?? workspace.path);
    const facts = { member, place, findings: [], failures: [], branches: [] };
    try {
      if (hasFolder(workspace, member)) {
        const look = {
          status: member && (() => statusOf(member.path)),
          nested: quick ? void 0 : nestedIn(workspace)
        };
        const more = opensShared ? { ...look, ...forDeleting(member) } : look;
        const { findings, caches, unreadable } = await filesOf(workspace, member, settings, more);
        Object.assign(facts, { findings, caches, failures: unreadable.slice(0, 1).map(unreadableReason) });
      } else if (member) facts.findings = await findingsInIndex(member);
      if (member) facts.findings.push(...await inspectAdmin(member));
    } catch (error) {
      facts.failures.push(describe(error));
    }
    onDone?.();
    return facts;
  }
  const placesIn = (workspace) => [...isFolder(workspace) ? [void 0] : [], ...workspace.members];
  const [byRepository, rows] = await together([
    mapParallel([...groupBy(everyMember, ({ repository }) => repository.commonDir).values()], readCommits),
    mapParallel(workspaces, async (workspace) => {
      return { workspace, files: await mapParallel(placesIn(workspace), (member) => readFiles(workspace, member)) };
    })
  ]);
  const commitsOf = new Map(byRepository.flat());
  return rows.map(({ workspace, files }) => {
    const members = files.map((facts) => {
      const commits = facts.member && commitsOf.get(facts.member);
      const findings = [...facts.findings, ...commitFindings(commits?.unreachable ?? [])];
      const failures = new Set([workspace.problem ?? [], commits?.failures ?? [], facts.failures].flat());
      return { ...facts, ...commits, findings, failures: [...failures] };
    });
    const verdicts = { verdict: verdictOf(members), onWork: verdictOnWork(members) };
    const patterns2 = orElse(() => patternsOf(workspace.project, settings), []);
    return { workspace, nested: nestedIn(workspace), members, ...verdicts, patterns: patterns2 };
  });
}
async function inspect2(workspace, settings, options) {
  return (await inspectAll([workspace], settings, options))[0];
}
var NOT_WORK = /^(core\.(sparsecheckout|sparsecheckoutcone|bare|worktree)|index\.sparse)$/;
async function ownSettings({ gitDir, repository, record }) {
  const [file = "", mainFile = ""] = [gitDir, repository.commonDir].map((dir) => join(dir, "config.worktree"));
  if ((readText(file) ?? "") === (record?.config ?? "") || !exists(file)) return [];
  const location = explicitLocation(gitDir);
  const copied = exists(mainFile) ? await readConfig(location, mainFile) : void 0;
  const own = [...await readConfig(location, file)].filter(([key, value]) => copied?.get(key) !== value);
  return own.map(([key]) => key).filter((key) => !NOT_WORK.test(key));
}
async function ownRefs({ gitDir, repository }) {
  if (!usesReftable(repository) && !exists(join(gitDir, "refs", "worktree"))) return [];
  return [...(await readRefs(explicitLocation(gitDir), "refs/worktree")).keys()];
}
async function submodulesWithWork({ gitDir }) {
  const found = [];
  for (const dir of moduleDirs(gitDir))
    if (await hasWorkInGitDir(dir)) found.push(relative(join(gitDir, "modules"), dir));
  return found;
}
async function inspectAdmin(member) {
  const as = (kind, details) => details.map((detail) => ({ kind, detail }));
  const operation = await operationIn(member);
  return [
    ...as("operation", operation ? [operation] : []),
    ...as("ref", await ownRefs(member)),
    ...as("config", await ownSettings(member)),
    ...as("submodule", await submodulesWithWork(member))
  ];
}

// lib/workspace/prepare/hide.ts
var isUsual = (folder) => /(^|[/\\])\.?worktrees$/.test(folder);
var npmignoreIn = (dir) => join(dir, ".npmignore");
var HEADER = "# treekeep keeps worktrees out of packages, and deletes this file after the last of them.\n";
var isOurs = (file) => !!orElse(() => readText(file)?.startsWith(HEADER));
var contentsPattern = (folder) => `${basename(folder).replace(/[\\*?[#!]/g, "\\$&")}/**`;
function updateNpmignore(repository, top, dir) {
  const [file, isWhole] = [npmignoreIn(dir), isUsual(relative(top, dir))];
  if (exists(file) && !isOurs(file)) return false;
  const isSafe = !samePath(dir, top) && !exists(join(dir, ".gitignore"));
  const hidden = isWhole ? pathsIn(dir) : excludedForNow(repository).map((path) => join(top, path));
  const here = hidden.filter((path) => (isWhole || isSafe) && dirname(path) === dir && path !== file && exists(path));
  const text2 = `${HEADER}${isWhole ? "*" : here.map(contentsPattern).join("\n")}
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
function unneeded(repository, top) {
  const hidden = excludedForNow(repository);
  const worktrees = hidden.length > 0 ? linkedWorktrees(repository).map(({ path }) => path) : [];
  const isThere2 = (path) => exists(path) || worktrees.some((one) => samePath(one, path));
  return hidden.filter((path) => ![top, repository.path, ...worktrees].some((one) => isThere2(join(one, path))));
}
async function unhideGone(dir) {
  try {
    const { repository, path: top } = checkoutAround(dir) ?? {};
    if (!repository || !top) return;
    const gone = unneeded(repository, top);
    const dirs = [dir, ...gone.map((path) => dirname(join(top, path)))].filter((one) => isOurs(npmignoreIn(one)));
    if (gone.length + dirs.length === 0) return;
    await withRegistry(repository.commonDir, () => {
      for (const one of new Set(dirs)) updateNpmignore(repository, top, one);
      if (gone.length > 0) dropExcluded(repository, unneeded(repository, top));
    });
  } catch {
  }
}

// lib/workspace/core/layout.ts
var DEFAULT_DIR = "{root}/.claude/worktrees/{name}";
function pathAsWritten(template2, { root }, name, branch) {
  const values = { root, parent: dirname(root), repo: basename(root).replace(/(.)\.git$/, "$1"), name, branch };
  const filled = expandHome(template2).replace(
    /\{(root|parent|repo|name|branch)\}/g,
    (_, key) => values[key]
  );
  return resolve(root, filled);
}
var withRealParent = (path) => join(realPath(dirname(path)), basename(path));
function pathFromTemplate(template2, project, name, branch) {
  return withRealParent(pathAsWritten(template2, project, name, branch));
}
var ANY = "\0";
function foldersFor(dir, part) {
  const [before = "", ...rest] = part.split(ANY);
  const after = rest.at(-1);
  if (after === void 0) return [join(dir, part)];
  const fits = (name) => name.startsWith(before) && name.endsWith(after) && /^[^.]/.test(between(name));
  const between = (name) => name.slice(before.length, name.length - after.length);
  return orElse(() => namesIn(realPath(dir)), []).flatMap((name) => fits(name) ? join(dir, name) : []);
}
function foldersMatching(template2, project) {
  const path = pathAsWritten(template2, project, ANY, ANY);
  const { root } = parse(path);
  const parts = path.slice(root.length).split(sep);
  const found = parts.reduce((dirs, part) => dirs.flatMap((dir) => foldersFor(dir, part)), [root]);
  return found.flatMap((one) => orElse(() => statOf(one)?.isDirectory()) ? withRealParent(one) : []);
}
function isOwnPlace(template2, project) {
  const folderFor = (root) => dirname(`${pathAsWritten(template2, { ...project, root }, ANY, ANY).split(ANY)[0]}-`);
  const folder = folderFor(project.root);
  return folder !== folderFor(`${project.root}-other`) && !isWithin(project.root, folder);
}
function isAtExpectedPath(workspace, settings) {
  const [first] = workspace.members;
  const branch = first && branchNow(first);
  if (!branch) return false;
  const { branchPrefix, dir = DEFAULT_DIR, approve } = settings;
  const names = [branch, ...branch.startsWith(branchPrefix) ? [branch.slice(branchPrefix.length)] : []];
  const dashed = (text2) => text2.replaceAll("/", "-");
  const paths = names.flatMap((name) => [
    pathFromTemplate(dir, workspace.project, flat(name), flat(branch)),
    ...approve.dirs.map((template2) => pathFromTemplate(template2, workspace.project, dashed(name), dashed(branch)))
  ]);
  return paths.some((path) => samePath(path, workspace.path));
}

// lib/workspace/prepare/spare/store.ts
var isSpareRecord = shaped({
  /** Random, so that whatever has recorded the spare's path can be found by it. */
  token: textThat((token) => /^[0-9a-f]{12}$/.test(token)),
  path: is.fullPath,
  /** Where the project was. */
  root: is.fullPath
});
var isConditions = shaped({ commands: is.text, included: is.text, machine: is.text });
var isPair = (pair) => each(is.text)(pair);
var isReady = shaped({
  at: is.time,
  commit: is.oid,
  conditions: isConditions,
  /** What the runtimes reported. */
  versions: is.string,
  /** The name, and the hash of the value, of each variable that is in what `prepare` wrote. */
  variables: each(isPair),
  /** The outermost files and folders that `prepare` made. */
  written: each(is.below),
  /** The text files and links that have the spare's name in them. */
  named: each(is.below),
  /** Those of `named` that are on record as set-up's output. */
  seeded: each(is.below),
  /** Some of `named` have the spare's name by itself, not only within its whole path. */
  hasBareName: is.boolean,
  /** What a claim looks at for changes: every folder, and the files that `prepare` made outside of caches. */
  watched: each(is.string),
  /** The latest ctime of `watched`. */
  changedAt: (time) => Number.isFinite(time)
});
var isUnfit = shaped({ at: is.time, why: is.text, conditions: isConditions, commit: optional(is.oid) });
var spareName = (token) => `.spare-${token}`;
var fileOf3 = ({ store }, name) => join(store, "spare", name);
function recordIn(name, isWhole) {
  return {
    read: (project) => readIfWhole(fileOf3(project, name), isWhole),
    writtenAt: (project) => statOf(fileOf3(project, name))?.mtimeMs,
    write: (project, value) => writeRecord(fileOf3(project, name), value, { sync: true, overDamaged: true }),
    remove: (project) => removeFile(homeOfStore(project), fileOf3(project, name))
  };
}
var PLACE = recordIn("spare.json", isSpareRecord);
var READY = recordIn("ready.json", isReady);
var UNFIT = recordIn("unfit.json", isUnfit);
var readUnfit = UNFIT.read;
function spareAt(project, repository, token, path) {
  return { token, name: spareName(token), path, gitDir: fileOf3(project, `git-${token}`), repository };
}
function readSpare(project) {
  const record = PLACE.read(project);
  if (!record?.path.includes(spareName(record.token)) || !project.repository) return void 0;
  const { token, path, root } = record;
  const place = isWithin(path, root) ? join(project.root, relative(root, path)) : path;
  return spareAt(project, project.repository, token, place);
}
var isHalfMade = (project) => !READY.writtenAt(project) && !!readSpare(project);
var unfitLine = ({ why }) => `No spare is kept, as ${why}. Each creation runs prepare itself.`;
var withSpare = (project, action, waitMs) => withProjectMutex(project, "the spare", action, waitMs);
function unlessBusy(error) {
  if (!(error instanceof Busy)) throw error;
}
function isOurs2({ root }, { path, repository }) {
  const named2 = orElse(() => gitDirOf(path));
  return exists(path) && (!named2 || isWithin(path, root) || isWithin(named2, repository.commonDir) || !exists(named2));
}
function listSpares(project, size2) {
  const spare = readSpare(project);
  if (!spare || !isOurs2(project, spare)) return [];
  return [{ path: spare.path, ready: !!READY.writtenAt(project), sizeBytes: size2 ? sizeOf(spare.path) : void 0 }];
}

// lib/workspace/prepare/spare/drop.ts
var FOLDER = "folder";
var WHOLE = ".";
var contentsFile = ({ gitDir }) => join(gitDir, "contents.json");
function contentsOf2(spare, folder = "") {
  return entriesIn(join(spare.path, folder)).flatMap((entry) => {
    const path = posix.join(folder, entry.name);
    if (path === ".git" || entry.name === ".DS_Store") return [];
    if (entry.isDirectory()) return [[path, FOLDER], ...contentsOf2(spare, path)];
    const stat = statOf(join(spare.path, path));
    return [[path, `${stat?.size}:${stat?.mtimeMs}`]];
  });
}
async function workIn(project, spare) {
  const recorded = new Map(readIfWhole(contentsFile(spare), shaped({ contents: each(isPair) }))?.contents);
  if (recorded.size > 0) return contentsOf2(spare).some(([path, stamp]) => recorded.get(path) !== stamp) ? [WHOLE] : [];
  const readyAt = READY.writtenAt(project);
  if (readyAt) return lastWrite(spare.path) > readyAt ? [WHOLE] : [];
  if (entriesIn(spare.path).every(({ name }) => name === ".git")) return [];
  const look = { nested: findNested(spare.path), opensShared: true };
  const facts = await filesOf(standalone(spare), spare, loadSettings(project.root).settings, look).catch(() => {
  });
  if (!facts || facts.unreadable.length > 0) return [WHOLE];
  return facts.findings.flatMap(({ kind, detail }) => kind === "deleted" ? [] : detail);
}
async function dropSpare(project, why) {
  const spare = readSpare(project);
  const work = spare && isOurs2(project, spare) ? await workIn(project, spare) : [];
  if (!spare || work.length === 0) return eraseSpare(project, why);
  const kept = spare.path.replaceAll(spare.name, spare.name.slice(1));
  makeDir(dirname(kept));
  renamePath(spare.path, kept);
  removeFile(kept, join(kept, ".git"));
  await hideWorkspace(kept);
  leaveNotice(project.store, `What somebody may have written in a spare is kept in ${kept}.`);
  await eraseSpare(project, why);
  return work.some((path) => path === WHOLE || isMangled(path)) ? 0 : eraseAround(dirname(kept), kept, work);
}
async function eraseSpare(project, why) {
  const spare = readSpare(project);
  READY.remove(project);
  if (!spare) return 0;
  const { path, name, gitDir } = spare;
  const hasFolder2 = isOurs2(project, spare);
  const freedBytes = hasFolder2 ? eraseTree(dirname(path), path) : 0;
  if (hasFolder2) log("spare", path, `deleted, as ${why}`);
  await unhideGone(dirname(path));
  for (const dir of upward(dirname(path))) if (dir.includes(name)) removeIfEmpty(dirname(dir), dir);
  eraseTree(homeOfStore(project), gitDir);
  PLACE.remove(project);
  await unhideGone(dirname(path));
  return freedBytes;
}
var NOT_READY = "it was left half made, or its record cannot be read";

// lib/system/raw-names.ts
var import_node_buffer = require("node:buffer");
var OFFSET = 56320;
var ESCAPED = /([\udc80-\udcff])/u;
var escaped = (name) => (0, import_node_buffer.isUtf8)(name) ? name.toString() : String.fromCharCode(...[...name].map((byte) => byte < 128 ? byte : OFFSET + byte));
function unmangled(root, path) {
  const folder = posix.dirname(path);
  return childrenOf(bytesOf(`${root}/${folder}`)).filter((name) => name.toString() === posix.basename(path)).map((name) => posix.join(folder, escaped(name)));
}
function rawPath(root, path) {
  const full = `${root}/${path}`;
  if (!ESCAPED.test(path)) return full;
  const bytes2 = (piece, at) => at % 2 ? Buffer.of(piece.charCodeAt(0) - OFFSET) : Buffer.from(piece);
  return Buffer.concat(full.split(ESCAPED).map(bytes2));
}

// lib/workspace/checkpoint/parts.ts
function repositoryOfPart({ project }, part) {
  const commonDir = resolve(project.root, part.commonDir);
  if (!isGitDir(commonDir)) return void 0;
  return part.submodule ? { ...explicitLocation(commonDir), commonDir } : projectOf(repositoryOf(commonDir)).repository;
}
var samePart = ({ parts }, { place }) => parts.find((one) => one.place === place);
var isLink = ({ mode }) => (mode & 61440) === 40960;
var kindOf = (file) => isLink(file) ? 2 : Math.sign(file.mode & 64);
function hasBytes(top, { path, blob, size: size2 }) {
  const file = rawPath(top, path);
  return orElse(() => statOf(file)?.size === size2 && blobId(contentAt(file).bytes, blob.length) === blob, false);
}
var isOnDisk = (top, file) => hasBytes(top, file) && kindOf(statOf(rawPath(top, file.path)) ?? file) === kindOf(file);
async function changedBetween(history, before, after) {
  const { was, now: now2 } = differenceOf(before, after);
  const committed = /* @__PURE__ */ new Map();
  for (const part of before.parts) {
    const { head } = samePart(after, part) ?? part;
    const repository = head !== part.head && repositoryOfPart(history, part);
    const files = repository ? await filesBetween(repository, part.head, head).catch(() => []) : [];
    for (const file of files) committed.set(posix.join(part.place, file.path), file);
  }
  const readerOf = ({ files, deleted }, side) => {
    const [saved, absent2] = [byPath(files), new Set(deleted)];
    return (path) => {
      const file = saved.get(path) ?? committed.get(path)?.[side];
      return file && !absent2.has(path) ? `${file.blob} ${kindOf(file)}` : "none";
    };
  };
  const listed2 = [was, now2].flatMap(({ files, deleted }) => [...pathsOf(files), ...deleted]);
  const read2 = committed.size > 0 ? { old: readerOf(before, "from"), next: readerOf(after, "to") } : void 0;
  const differs = (path) => !read2 || !committed.has(path) || read2.old(path) !== read2.next(path);
  return [.../* @__PURE__ */ new Set([...listed2, ...committed.keys()])].filter(differs).sort();
}
async function versionsAt(history, state, paths) {
  const [saved, deleted, found] = [byPath(state.files), new Set(state.deleted), /* @__PURE__ */ new Map()];
  for (const file of paths.flatMap((path) => saved.get(path) ?? []))
    found.set(file.path, { ...file, read: () => readBlob(history, file) });
  const others = paths.filter((path) => !saved.has(path) && !deleted.has(path));
  for (const [part, own] of groupBy(others, (path) => partOf(state, path))) {
    const repository = part && repositoryOfPart(history, part);
    if (!repository || !part.head) continue;
    const checkout = orElse(() => checkoutAt(join(topOf(history, state), part.place)));
    const location = checkout?.repository.commonDir === repository.commonDir ? checkout : repository;
    const inside = own.map((path) => path.slice(part.place ? part.place.length + 1 : 0));
    for (const { path, bytes: bytes2, mode } of await committedFiles(location, part.head, inside, part.request)) {
      const blob = blobId(bytes2, part.head.length);
      found.set(posix.join(part.place, path), { blob, mode, isCommitted: true, read: () => bytes2 });
    }
  }
  return found;
}

// lib/workspace/checkpoint/loss.ts
function* lossesIn(present) {
  const { history, state } = present;
  const [seen, undone] = [/* @__PURE__ */ new Set(), /* @__PURE__ */ new Set()];
  const isMissing2 = (file) => !undone.has(file.path) && !seen.has(file.blob + file.path) && !isOnDisk(topOf(history, state), file);
  for (const step of stepsBack(present)) {
    const stashed = step.stashed?.flatMap(({ files: files2 }) => files2) ?? [];
    const contents = step.lost.length > 0 && canRevert(history, step) && byPath([...stashed, ...contentsOf(step.was).values()]);
    const files = contents ? step.lost.flatMap((path) => contents.get(path) ?? []).filter(isMissing2) : [];
    yield { history, step, isNewest: step === present.step, files };
    for (const { path, blob } of step.now.files) seen.add(blob + path);
    for (const path of step.by === "undo" ? step.changed : []) undone.add(path);
  }
}
function flagsForLoss({ id, changed, lost, now: now2 }) {
  const wiped = /* @__PURE__ */ new Set([...lost, ...now2.deleted]);
  return `--step ${id}${changed.every((path) => wiped.has(path)) ? "" : " --lost"}`;
}
function uniqueFiles({ history, step: { was }, files }) {
  return files.filter((file) => {
    const part = partOf(was, file.path);
    const repository = part && repositoryOfPart(history, part);
    if (file.made || !part || !repository || !hasCheckout(repository)) return !file.made;
    const path = posix.relative(part.place, file.path);
    const target = () => resolve(dirname(join(topOf(history, was), file.path)), String(readBlob(history, file)));
    const leadsThere = isLink(file) && orElse(() => samePath(target(), join(repository.path, path)));
    return !leadsThere && !hasBytes(repository.path, { ...file, path });
  });
}
async function droppedCommits(history, { was, dropped }) {
  const found = [];
  for (const { place, commit } of dropped) {
    const part = was.parts.find((one) => one.place === place);
    const repository = part && repositoryOfPart(history, part);
    const count2 = repository ? (await commitsBeyond(repository, [commit], LASTING)).size : 0;
    if (part && repository && count2 > 0) found.push({ part, repository, commit, count: count2 });
  }
  return found;
}
async function lastCopiesIn(present) {
  const found = [];
  for (const loss of lossesIn(present)) {
    if (!loss.step.now.gone) continue;
    const commits = loss.isNewest ? await droppedCommits(loss.history, loss.step) : [];
    if (uniqueFiles(loss).length > 0 || commits.some(({ part }) => !part.branch)) found.push(loss);
  }
  return found;
}

// lib/git/private-status.ts
var DEADLINE_MS2 = 3e4;
var onCopy = (copy, config) => ({
  env: { GIT_INDEX_FILE: copy, GIT_OPTIONAL_LOCKS: "1" },
  config: { ...STRICT, "core.splitIndex": "false", "core.ignoreStat": "false", "core.fsync": "none", ...config },
  timeoutMs: DEADLINE_MS2
});
async function copyIndex(location, index, copy) {
  const stat = ifPresent(() => statSync(index));
  const bytes2 = stat && readBytes(index);
  if (!bytes2) return [];
  writeAtomic(copy, bytes2);
  utimesSync(copy, stat.atime, Math.floor(stat.mtimeMs / 1e3));
  const { submodules, flagged } = await unusualEntries(location, bytes2);
  const options = { ...onCopy(copy), encoding: "latin1" };
  for (const flag of ["--no-assume-unchanged", "--no-skip-worktree"])
    await gitOnEach(location, ["update-index", flag, "-z", "--stdin"], flagged.map(pathOf), options);
  return submodules;
}
async function privateStatus(location, copy, { isUntrusted = false, blocks = false }) {
  const args = [...STATUS, "--ignore-submodules=all", "--branch", "--no-ahead-behind"];
  const output2 = await git(location, args, { ...onCopy(copy, isUntrusted ? await filtersOff(location) : {}), blocks });
  const records = fields(output2);
  const header = (name) => records.find((one) => one.startsWith(`# branch.${name} `))?.split(" ")[2];
  const [head, branch] = [header("oid"), header("head")];
  const staged = records.flatMap((record) => {
    const [, mode, committed = "", oid, path] = /^1 [AMT][^.] \S+ \d+ (1[02]0\d+) \d+ (\w+) (\w+) (.*)/s.exec(record) ?? [];
    return mode && oid && path ? { path, mode: Number.parseInt(mode, 8), oid, committed } : [];
  });
  return {
    /** None on a branch without commits. */
    head: head === "(initial)" ? void 0 : head,
    branch: branch === "(detached)" ? void 0 : branch,
    entries: parseStatus(output2),
    /** What is staged and differs from the file. */
    staged
  };
}

// lib/workspace/checkpoint/scan.ts
var statKey2 = (stat) => stat ? `${stat.size}:${stat.mtimeMs}:${stat.ctimeMs}:${stat.ino}:${stat.mode}` : "none";
var isIndexNote = shaped({ submodules: each(is.below) });
async function privateIndex(dir, checkout, place) {
  const [index, prefix2] = [join(checkout.gitDir, "index"), `index-${keyOf(place)}-`];
  const copy = join(dir, prefix2 + statKey2(statOf(index)).replaceAll(":", "-"));
  const note = readIfWhole(`${copy}.json`, isIndexNote);
  if (note && exists(copy)) return { copy, submodules: note.submodules, isReused: true };
  for (const file of ownFilesIn(dir, dir, new RegExp(`^${prefix2}`))) removeFile(dir, file);
  const submodules = await copyIndex(checkout, index, copy);
  updateRecord(`${copy}.json`, { submodules });
  return { copy, submodules };
}
var TooMany = class extends Error {
};
async function looseFiles(scope, entries, checkout) {
  let room = Infinity;
  const onFile = () => {
    if (--room < 0) throw new TooMany();
  };
  const look = { ...sorter({ ...scope, onFile }), scope };
  const { found } = look;
  for (const { path } of entries) look.listed.add(trimmed(path));
  const ignored = entries.flatMap(({ kind, path }) => kind === "ignored" ? trimmed(path) : []);
  const cacheAround = checkout && await cachesAround(checkout, look, "", ignored);
  const skipped = [];
  for (const { kind, path } of entries) {
    const before = found.files.length;
    room = CHECKPOINT_LIMITS.folderFiles;
    try {
      if (kind === "ignored") look.sort(trimmed(path), path.endsWith("/"), kind, cacheAround?.(trimmed(path)));
      else look.sort(trimmed(path), path.endsWith("/"), "untracked");
    } catch (error) {
      found.files.length = before;
      const why = error instanceof TooMany ? `over ${CHECKPOINT_LIMITS.folderFiles} files` : "cannot be read";
      if (errorCode(error) !== "ENOENT") skipped.push({ path, why });
    }
  }
  room = Infinity;
  orElse(() => look.searchCaches([]));
  const clones = found.checkouts.filter((path) => !statOf(join(scope.root, path, ".git"))?.isFile());
  return { loose: found.files, skipped: [...skipped, ...clones.map((path) => ({ path: `${path}/`, why: "a clone" }))] };
}
async function scanFolder(job, root, entries, checkout, like) {
  const { workspace, patterns: patterns2 } = job;
  const place = slashed(relative(workspace.path, root));
  const fromTop = (path) => place ? `${place}/${path}` : path;
  const isLoose = ({ kind }) => kind === "untracked" || kind === "ignored";
  const tracked = [...new Set(entries.filter((entry) => !isLoose(entry)).map(({ path }) => path))];
  const isAbsent2 = (path) => orElse(() => statInside(root, path)?.isDirectory() ?? !isMangled(path), false);
  const deleted = new Set(
    entries.flatMap(({ kind, path }) => /^(deleted|staged|conflict)$/.test(kind) && isAbsent2(path) ? path : [])
  );
  const replaced2 = [...deleted].filter((path) => statInside(root, path));
  const members = [...workspace.members.map(({ path }) => path), realPath(stateHome())];
  const scope = { root, members, rules: userRules(patterns2, place) };
  const folders = replaced2.map((path) => ({ kind: "untracked", path: `${path}/` }));
  const { loose, skipped } = await looseFiles(scope, [...folders, ...entries.filter(isLoose)], checkout);
  const [how, kinds] = [byPath(loose), new Map(entries.filter(isLoose).map(({ path, kind }) => [trimmed(path), kind]))];
  const kindAround = (path) => [...foldersAbove(path), path].map((one) => kinds.get(one)).findLast(Boolean);
  const isInner = (path) => foldersAbove(path).some((folder) => orElse(() => exists(join(root, folder, ".git")), true));
  const own = job.singled.flatMap((path) => path.startsWith(fromTop("")) ? path.slice(fromTop("").length) : []);
  const singled = new Set(own.filter((path) => !how.has(path) && kindAround(path) && !isInner(path)));
  let sourceOf;
  const isMade = (path) => {
    sourceOf ??= sourceTest({ root, home: root, records: [checkout ? ownDir(checkout.gitDir) : workspace.stateDir] });
    return !!sourceOf(path, "tracked");
  };
  const unmerged = new Set(entries.flatMap(({ kind, path }) => kind === "conflict" ? path : []));
  const files = [];
  for (const listed2 of /* @__PURE__ */ new Set([...tracked.filter((path) => !deleted.has(path)), ...how.keys(), ...singled])) {
    const names = isMangled(listed2) ? unmangled(root, listed2) : [listed2];
    const skip = (why) => skipped.push({ path: listed2, why });
    if (isMangled(posix.dirname(listed2)) && names.length === 0) skip("in a folder whose name is not UTF-8");
    for (const path of names) {
      const stat = orElse(() => statOf(rawPath(root, path)), null);
      if (stat === null) skip("cannot be read");
      else if (stat?.isDirectory() && !singled.has(path)) skip("a folder whose name is not UTF-8");
      else if (stat?.isFile() || stat?.isSymbolicLink())
        files.push({
          path: fromTop(path),
          stat,
          isUnmerged: unmerged.has(path),
          ignored: (how.get(listed2)?.how ?? (singled.has(path) && kindAround(path))) === "ignored" || void 0,
          singled: singled.has(path) || void 0,
          like,
          isMade: () => orElse(() => isMade(path), false)
        });
    }
  }
  return {
    files,
    staged: [],
    deleted: [...deleted].map(fromTop),
    skipped: skipped.map(({ path, why }) => ({ path: fromTop(path), why }))
  };
}
async function scanCheckout(job, checkout, submodule) {
  const { workspace, indexDir } = job;
  const { path, record, repository } = checkout;
  const place = slashed(relative(workspace.path, path));
  const { copy, submodules, isReused } = await privateIndex(indexDir, checkout, place);
  const options = { isUntrusted: record?.request, blocks: job.blocks };
  const status2 = await privateStatus(checkout, copy, options).catch(async (error) => {
    if (!isReused || !(error instanceof GitError)) throw error;
    removeFile(indexDir, copy);
    return privateStatus(checkout, (await privateIndex(indexDir, checkout, place)).copy, options);
  });
  const { head, branch, entries } = status2;
  const commonDir = slashed(relative(workspace.project.root, repository.commonDir));
  const part = { place, commonDir, submodule, head, branch, target: record?.target, request: record?.request };
  const staged = status2.staged.map((one) => ({ ...one, path: posix.join(place, one.path) }));
  const scans = [{ ...await scanFolder(job, path, entries, checkout, head), checkout, part, staged }];
  for (const inner of submodules) {
    const found = statInside(path, inner)?.isDirectory() && checkoutAt(join(path, inner));
    if (found) scans.push(...await scanCheckout(job, { ...found, record }, true));
  }
  return scans;
}
function scanTop(job) {
  const { path } = job.workspace;
  const entries = entriesIn(path).map(
    (entry) => ({ kind: "untracked", path: entry.name + (entry.isDirectory() ? "/" : "") })
  );
  return scanFolder(job, path, entries);
}
async function scanWorkspace(job) {
  const { workspace } = job;
  const present = workspace.members.filter((member) => member.path === workspace.path || hasFolder(workspace, member));
  const top = isFolder(workspace) ? [await scanTop(job)] : [];
  return [...top, ...(await mapParallel(present, (member) => scanCheckout(job, member))).flat()];
}

// lib/workspace/checkpoint/save.ts
var NOT_YET = `over ${CHECKPOINT_LIMITS.midTurnBytes / MIB} MiB and changed during the turn`;
var IN_USE = "a database that was being written";
var USUAL_FOLDER = 493;
var MOST_SKIPS = 100;
var TICK_MS = 20;
function saveContent({ keep }, path, content, like) {
  const { bytes: bytes2, mode } = content;
  const blob = blobId(bytes2, like?.length);
  keep(blob, bytes2);
  return { path, blob, size: bytes2.length, mode, blank: bytes2.length <= 2 && !String(bytes2).trim() || void 0 };
}
var isSettled = ({ ctimeMs }) => Math.abs(Date.now() - ctimeMs) > (ctimeMs % 1e3 === 0 ? 2e3 : TICK_MS);
function overLimits(found) {
  const left = /* @__PURE__ */ new Map();
  for (const { path, stat } of found)
    if (stat.size > CHECKPOINT_LIMITS.fileBytes) left.set(path, `over ${CHECKPOINT_LIMITS.fileBytes / MIB} MiB`);
  const small = found.filter(({ path }) => !left.has(path));
  for (const { path } of small.splice(CHECKPOINT_LIMITS.files)) left.set(path, `a checkpoint holds ${CHECKPOINT_LIMITS.files} files`);
  let room = CHECKPOINT_LIMITS.totalBytes;
  for (const { path, stat } of small.sort((a, b) => a.stat.size - b.stat.size)) {
    room -= stat.size;
    if (room < 0) left.set(path, `a checkpoint holds ${CHECKPOINT_LIMITS.totalBytes / MIB} MiB`);
  }
  return left;
}
function isAtRest(top, unit) {
  const [database = "", ...sides] = withSideFiles(unit[0]?.path ?? "").filter((path) => !path.endsWith("-shm"));
  const [found, keyNow] = [byPath(unit), (path) => statKey2(statOf(rawPath(top, path)))];
  return [...found.has(database) ? [database] : [], ...sides].every(
    (path) => keyNow(path) === statKey2(found.get(path)?.stat)
  );
}
function isDrifting({ found, content, old }, by2, database) {
  if (by2 === "edit" || !(found.ignored || /\.(log|out)$/.test(found.path))) return false;
  if (database) return !by2 || database.isOpen;
  const hasGrown = () => !!old && blobId(content.bytes.subarray(0, old.size), old.blob.length) === old.blob;
  return !isPrecious(posix.basename(found.path)) && (!by2 || hasGrown());
}
function saveFile(job, reading, isSure, database) {
  const { found, content, old } = reading;
  const { path, stat, like, isUnmerged, isMade, ignored, singled } = found;
  const file = saveContent(job, path, content, like);
  const conflicted = isUnmerged && content.bytes.includes("<<<<<<< ") || void 0;
  const facts = { conflicted, ignored, singled, stat: isSure ? statKey2(stat) : void 0 };
  if (old?.blob === file.blob) return { ...old, ...file, ...facts };
  const origin = job.originOf(file, old);
  const drifts = isDrifting(reading, origin.by, database) || void 0;
  return {
    ...file,
    ...facts,
    ...origin,
    drifts,
    older: stat.ctimeMs < job.since || void 0,
    made: isMade() || void 0
  };
}
var isDatabase = ({ found: { path }, content }) => databaseOf(path) !== path || content.bytes.toString("latin1", 0, 13) === "SQLite format";
function saveUnit(job, unit, earlier) {
  const kept = unit.flatMap(({ path, stat, singled }) => {
    const old = earlier.get(path);
    return old?.stat === statKey2(stat) && old.singled === singled ? old : [];
  });
  if (kept.length === unit.length) return kept;
  const isLarge = ({ path, stat }) => Math.min(earlier.get(path)?.size ?? 0, stat.size) > CHECKPOINT_LIMITS.midTurnBytes;
  if (unit.some((found) => isLarge(found) && job.mayWait(found.path))) return NOT_YET;
  const readAll2 = () => unit.map((found) => ({
    found,
    content: contentAt(rawPath(job.top, found.path), found.stat),
    old: earlier.get(found.path)
  }));
  let isSure = unit.every(({ stat }) => isSettled(stat));
  let readings = orElse(readAll2);
  const database = readings?.some(isDatabase) ? { isOpen: unit.some(({ path }) => path.endsWith("-shm")) } : void 0;
  if (database && !isSure) {
    sleepNow(TICK_MS + 1);
    [isSure, readings] = [unit.every(({ stat }) => isSettled(stat)), orElse(readAll2)];
  }
  if (database && !(isSure && isAtRest(job.top, unit))) return IN_USE;
  return readings?.map((reading) => saveFile(job, reading, isSure, database)) ?? "cannot be read";
}
function saveFiles(job, found, skipped) {
  const [earlier, left] = [byPath(job.before?.files), overLimits(found)];
  const isThere2 = (path) => orElse(() => exists(rawPath(job.top, path)), true);
  const units = groupBy(found, ({ path }) => databaseOf(path));
  const isUnseen = ({ path }) => !units.has(databaseOf(path)) && skipOf({ skipped }, path) && isThere2(path);
  const unseen = skipped.length > 0 ? [...earlier.values()].filter(isUnseen) : [];
  const saved = [...units].flatMap(([name, unit]) => {
    const result = unit.map(({ path }) => left.get(path)).find(Boolean) ?? saveUnit(job, unit, earlier);
    if (typeof result !== "string") return result;
    const there = pathsOf(unit).filter(isThere2);
    skipped.push(...there.map((path) => ({ path, why: result })));
    return there.length > 0 && earlier.has(name) ? withSideFiles(name).flatMap((path) => earlier.get(path) ?? []) : [];
  });
  return [...saved, ...unseen];
}
async function saveStaged(job, { checkout, staged }, skipped) {
  if (!checkout || staged.length === 0) return [];
  const known = new Map(
    [job.before?.files, job.before?.staged].flatMap((all = []) => all.map((one) => [one.blob, one]))
  );
  const sizes = await blobSizes(
    checkout,
    staged.flatMap(({ oid }) => known.has(oid) ? [] : oid)
  );
  let room = CHECKPOINT_LIMITS.totalBytes;
  const fitting = [...sizes].flatMap(([oid, size2]) => {
    if (size2 > Math.min(CHECKPOINT_LIMITS.fileBytes, room)) return [];
    room -= size2;
    return oid;
  });
  const blobs = await readBlobs(checkout, fitting);
  return staged.flatMap(({ path, mode, oid }) => {
    const [old, bytes2] = [known.get(oid), blobs.get(oid)];
    if (old) return { path, blob: oid, size: old.size, mode, blank: old.blank };
    if (bytes2) return saveContent(job, path, { bytes: bytes2, mode }, oid);
    skipped.push({ path, why: "its staged version is too large" });
    return [];
  });
}
function shortened(skipped) {
  const byFolder = ({ path, why }) => ({ path: path.endsWith("/") ? path : `${posix.dirname(path)}/`, why });
  return skipped.length > MOST_SKIPS ? uniqueBy(skipped.map(byFolder), "path") : skipped;
}
async function saveScans(job, scans) {
  const skipped = scans.flatMap((scan) => scan.skipped);
  const indexed = byPath(scans.flatMap((scan) => scan.staged));
  const found = uniqueBy(
    scans.flatMap((scan) => scan.files),
    "path"
  );
  const files = saveFiles(job, found, skipped).filter(({ path, blob }) => indexed.get(path)?.committed !== blob);
  const staged = [];
  for (const scan of scans) staged.push(...await saveStaged(job, scan, skipped));
  const folders = [...new Set(files.flatMap(({ path }) => foldersAbove(path)))].flatMap((path) => {
    const mode = orElse(() => statOf(rawPath(job.top, path))?.mode) ?? USUAL_FOLDER;
    return (mode & 4095) === USUAL_FOLDER ? [] : { path, mode: mode & 4095 };
  });
  const [parts, deleted] = [scans.flatMap(({ part }) => part ?? []), scans.flatMap((scan) => scan.deleted)];
  return { parts, files, staged, deleted, folders, skipped: shortened(skipped).sort(by("path")) };
}

// lib/workspace/checkpoint/scope.ts
var isMainCheckout = ({ members: [top], path }) => top?.path === path && !isLinked(top);
function checkoutAsWorkspace(path) {
  const workspace = workspaceAt(path);
  const checkout = workspace ? void 0 : discover(path)?.checkout;
  return checkout && !isLinked(checkout) ? standalone(checkout) : workspace;
}
var isHome = ({ path }) => samePath(path, realPath(homedir()));
var wantsCheckpoints = (workspace, { checkpoints }) => (checkpoints === "all" || checkpoints === "worktrees" && !isMainCheckout(workspace)) && !isHome(workspace);
function wordFor(workspace, history) {
  if (!workspace) return history?.id ?? ".";
  return shellQuote(isManaged(workspace) && !workspace.name.startsWith("-") ? workspace.name : workspace.path);
}
var skipPhrase = (skipped, most) => someOf(
  skipped.map(({ path, why }) => `${path} (${why})`),
  most
);

// lib/workspace/checkpoint/stash.ts
var MOST_ENTRIES = 50;
async function stashesOf(checkout, part, was) {
  const { repository, gitDir } = checkout;
  const entries = await readReflog(repository, repository.commonDir, STASH).catch(() => []);
  const isOn = (message, branch = "(no branch)") => message.includes(`n ${branch}: `);
  const others = once(
    () => checkoutsOf(repository).filter((one) => one.gitDir !== gitDir).map(branchNow)
  );
  const isOwn = ({ oid, message }) => was?.stashes?.includes(oid) || [part, was ?? part].some(({ branch }) => isOn(message, branch)) || !isLinked(checkout) && !others().some((branch) => isOn(message, branch));
  const own = [...entries.filter(isOwn).map(({ oid }) => oid), ...autostashIn(gitDir)];
  return own.length > 0 ? own.slice(-MOST_ENTRIES) : void 0;
}
var entriesOnlyIn = (part, other) => part?.stashes?.filter((entry) => !other?.stashes?.includes(entry)) ?? [];
async function saveDropped(job, isKept) {
  const { repository, part, now: now2 } = job;
  const [suspects, stashed] = [entriesOnlyIn(part, now2), []];
  const all = suspects.length > 0 ? await readReflog(repository, repository.commonDir, STASH) : [];
  const remaining = all.map(({ oid }) => oid);
  const fromTop = (path) => posix.join(part.place, path);
  for (const entry of suspects.filter((one) => !remaining.includes(one))) {
    const { base: base4, files } = await stashedFiles(repository, entry);
    const absent2 = files.filter(({ path, blob }) => !isKept({ path: fromTop(path), blob }));
    const known = await blobsInHistory(repository, absent2, [...remaining, ...now2.head ? [now2.head] : []]);
    for (const [commit, some] of groupBy(
      absent2.filter(({ blob }) => !known.has(blob)),
      (file) => file.commit
    )) {
      const contents = await committedFiles(repository, commit, pathsOf(some), part.request);
      const fitting = contents.filter(({ bytes: bytes2 }) => bytes2.length <= CHECKPOINT_LIMITS.fileBytes);
      const saved = fitting.map((file) => saveContent(job, fromTop(file.path), file, entry));
      stashed.push({ entry: commit, part: { ...part, head: base4, stashes: void 0 }, files: saved });
    }
  }
  return stashed;
}

// lib/workspace/checkpoint/survey.ts
function originTest({ cause = ASKED, edited: edited2 = [], generated = [] }, scans, before) {
  const [isEdited, isGenerated2] = [new Set(edited2), new Set(generated)];
  const known = once(() => new Set(before?.files.map(({ blob }) => blob)));
  const hasPopped = scans.some(({ part }) => part && before && entriesOnlyIn(samePart(before, part), part).length > 0);
  function hasBegunMerge({ checkout, part }) {
    const incoming = checkout && incomingCommit(checkout.gitDir);
    return incoming && part && before && incoming !== samePart(before, part)?.incoming;
  }
  const merged2 = once(() => cause.by === "command" && scans.some(hasBegunMerge) || void 0);
  return ({ path, blob }, old) => {
    if (isGenerated2.has(path)) return { by: "command" };
    const by2 = cause.by === "command" || cause.by === "edit" ? cause.by : void 0;
    if (!by2 || by2 === "edit" && !isEdited.has(path)) return {};
    const isNew = !hasPopped && !known().has(blob) && (!old || old.turn === cause.turn);
    return { by: isEdited.has(path) ? "edit" : by2, turn: isNew ? cause.turn : void 0, merged: merged2() };
  };
}
function protectEdits(workspace, state) {
  const paths = pathsOf(state.files.filter(({ singled, by: by2 }) => singled && by2 === "edit"));
  for (const [part, own] of groupBy(isMainCheckout(workspace) ? [] : paths, (path) => partOf(state, path))) {
    const member = part && workspace.members.find(({ path }) => samePath(path, join(workspace.path, part.place)));
    if (part && member)
      noteEdited(
        ownDir(member.gitDir),
        own.map((path) => posix.relative(part.place, path))
      );
  }
}
async function survey(history, workspace, job, options) {
  const { project, name, path: top, members } = workspace;
  const { settings, isMidTurn, isAlone, dryRun, edited: edited2 = [] } = options;
  const patterns2 = orElse(() => patternsOf(project, settings), []);
  const singled = [...edited2, ...pathsOf(job.before?.files.filter((file) => file.singled || file.by === "edit") ?? [])];
  const scan = (indexDir) => scanWorkspace({ workspace, indexDir, patterns: patterns2, singled, blocks: isAlone && members.length === 1 });
  const scans = await (dryRun ? withScratch(scan) : scan(history.dir));
  for (const { checkout, part } of scans)
    if (checkout && part) part.stashes = await stashesOf(checkout, part, job.before && samePart(job.before, part));
  const mayWait = (path) => !!isMidTurn && !edited2.includes(path);
  const saved = await saveScans({ ...job, top, mayWait, originOf: originTest(options, scans, job.before) }, scans);
  if (!exists(top)) return void 0;
  const state = { name, path: slashed(relative(project.root, top)), ...saved };
  if (!dryRun) noteTrashing(history);
  if (!dryRun) protectEdits(workspace, state);
  return { state, scans };
}
var isRemoved = (history, state) => orElse(() => pendingIntents(history.project), []).some(({ path }) => path === topOf(history, state)) || !!trashingOf(history)?.whole;
var absence = (history, before) => before && !isRemoved(history, before) ? { state: { ...before, ...NO_FILES, gone: true }, scans: [] } : void 0;

// lib/workspace/checkpoint/named.ts
var DELETES = /\b(rm|unlink|del|Remove-Item|git\b.* clean)\s/;
var MOVES = /\b(mv|Move-Item)\s/;
var MOST_WORDS = 500;
function wordsOf2(text2, top) {
  const words = text2.match(/("[^"]*"|'[^']*'|\\.|[^\s;&|()<>"'\\])+/g) ?? [];
  const plain2 = words.slice(0, MOST_WORDS).map((word) => word.replace(/\\(.)|["']/g, "$1").replace(`${slashed(top)}/`, ""));
  return plain2.map((word) => word.replace(/^(\.\.?\/)+|\/$/g, "")).filter((word) => /[^.*/]/.test(word));
}
var endsOf = (path) => path.split("/").map((_, at, names) => names.slice(at).join("/"));
function targetsOf(words, path) {
  return words.slice(0, -1).flatMap((source) => {
    const at = `/${path}/`.lastIndexOf(`/${source}/`);
    const [target, rest] = [words.at(-1), path.slice(at + source.length)];
    return at < 0 ? [] : [target + rest, `${target}/${posix.basename(source)}${rest}`];
  });
}
function namesOf(commands, edited2, top, gone) {
  const simple = commands.flatMap((command2) => command2.split(/[;&|\n]/));
  const deleting = simple.filter((one) => DELETES.test(one));
  const moves = simple.filter((one) => MOVES.test(one)).map((one) => wordsOf2(one, top));
  const [deleted, words] = [new Set(wordsOf2(deleting.join("\n"), top)), new Set(wordsOf2(commands.join("\n"), top))];
  const patterns2 = [...words].filter((word) => word.includes("*")).map(starMatcher);
  const isWord = (end) => words.has(end) || patterns2.some((fits) => fits(end));
  const byEnd = groupBy(gone.flatMap(endsOf), (end) => end);
  const isDeleted = (end, at) => deleted.has(end) && (at === 0 || byEnd.get(end)?.length === 1);
  return {
    /** Whether a command deletes this very file, and not another of its name. */
    deletes: (path) => edited2.includes(path) || endsOf(path).some(isDeleted),
    /** The ends of the paths to which a command may have moved it. */
    targets: (path) => moves.flatMap((words2) => targetsOf(words2, path)),
    /** Whether a command names it by its path, a folder around it, or a pattern. */
    covers: (path) => edited2.includes(path) || [path, ...foldersAbove(path)].flatMap(endsOf).some(isWord)
  };
}

// lib/system/open-files.ts
function readProc() {
  const pids = namesIn("/proc").filter((pid) => Number(pid) > 0);
  const links = pids.flatMap(
    (pid) => orElse(() => namesIn(`/proc/${pid}/fd`), []).map((fd) => `/proc/${pid}/fd/${fd}`)
  );
  return links.flatMap((link2) => orElse(() => lstatSync(link2).mode & 128 ? readlinkSync(link2) : [], []));
}
var writtenInLsof = (output2) => [...output2.matchAll(/^a[wu]\nn(.*)/gm)].map(([, file = ""]) => file);
function filesOpenForWriting() {
  if (process.platform !== "darwin") return process.platform === "linux" ? readProc() : [];
  const { stdout } = runNow("/usr/sbin/lsof", ["-w", "-n", "-P", "-F", "an"], { cwd: "/", timeoutMs: 3e4 });
  return writtenInLsof(stdout.toString());
}

// lib/workspace/checkpoint/revert.ts
var CONFLICT = "it has been changed since";
var UNKNOWN = "no checkpoint has it as it was before";
var OPEN = "a process has it open, or had when it was killed";
var LARGE = "it is large, and was not saved right after that step";
function versionOnDisk(top, path, digits) {
  const isOpen = foldersAbove(path).every((folder) => statOf(join(top, folder))?.isDirectory());
  const stat = isOpen ? statOf(rawPath(top, path)) : void 0;
  if (!stat || stat.isDirectory()) return void 0;
  if (!stat.isFile() && !stat.isSymbolicLink()) throw new Refusal("a special file is in its place");
  if (stat.size > CHECKPOINT_LIMITS.fileBytes) throw new Refusal("what is there now is too large to be saved first");
  const read2 = () => contentAt(rawPath(top, path)).bytes;
  return { blob: blobId(read2(), digits), mode: stat.mode, read: read2 };
}
var digitsOf = ({ parts }, path) => parts.findLast(({ place }) => path.startsWith(place))?.head?.length ?? 40;
var hasSameMode = (a, b) => a.isCommitted || b.isCommitted ? kindOf(a) === kindOf(b) : a.mode === b.mode;
var isSame2 = (a, b) => a && b ? a.blob === b.blob && hasSameMode(a, b) : a === b;
async function merged({ before, after, present }, isText) {
  if (!before || !after || !present) {
    if (isSame2(present, after) || isSame2(present, before)) return before;
    throw new Refusal(CONFLICT);
  }
  const mode = hasSameMode(present, after) && !hasSameMode(present, before) ? before.mode : present.mode;
  if (present.blob === after.blob) return { ...before, mode, isCommitted: false };
  if ([after.blob, present.blob].includes(before.blob)) return { ...present, mode };
  const mayMerge = isText && ![before, after, present].some(isLink);
  const bytes2 = mayMerge && await mergedText({ ours: present.read(), base: after.read(), theirs: before.read() });
  if (!bytes2) throw new Refusal(CONFLICT);
  return { blob: blobId(bytes2, present.blob.length), mode, read: () => bytes2 };
}
async function revertedUnit(unit, change, asIn) {
  const isDatabase2 = unit.length > 1;
  const isKept = ({ path, before, present }) => present && !before && !change.deletes?.(path);
  const isUnknown = ({ path, before }) => (!before || before.isCommitted) && change.before.skipped.some((skip) => skip.path === path);
  const isUnseen = (sides) => change.deletes && sides.after && !sides.before && (isKept(sides) || skipOf(change.before, sides.path));
  if (!change.isExact && unit.some((sides) => isUnknown(sides) || isUnseen(sides))) throw new Refusal(UNKNOWN);
  if (!isDatabase2 && unit.some(isKept)) return [];
  const isCareful = change.deletes && !change.isExact;
  if (isCareful && unit.some(({ path }) => skipOf(change.after, path)?.why === NOT_YET)) throw new Refusal(LARGE);
  const results = await mapParallel(unit, async (sides) => {
    const { path, before, present } = sides;
    const isFree2 = change.replaces || change.after.gone && !present || isDatabase2 && path.endsWith("-shm");
    const next = isFree2 ? before : await merged(sides, !isDatabase2).catch((error) => {
      if (asIn && isSame2(present, asIn.get(path))) return before;
      throw error;
    });
    if (isDatabase2 && next?.blob !== before?.blob) throw new Refusal(CONFLICT);
    return { path, next, differs: !isSame2(next, present) };
  });
  if (!results.some(({ path, differs }) => differs && !(isDatabase2 && path.endsWith("-shm")))) return [];
  const isInUse = ({ path, present, isOpen }) => present && (isDatabase2 && path.endsWith("-shm") || isOpen());
  if (isCareful && unit[0]?.present && unit.some(isInUse)) throw new Refusal(OPEN);
  if (unit.some(isKept)) throw new Refusal("its database has a side file of another time, or is in use");
  return results;
}
async function planRevert(top, changes) {
  const [edits, left] = [/* @__PURE__ */ new Map(), /* @__PURE__ */ new Map()];
  const open = once(() => new Set(orElse(filesOpenForWriting, [])));
  for (const change of changes) {
    const { history, before, after, replacesAsIn } = change;
    const [earlier, later] = [byPath(before.files), byPath(after.files)];
    const isThere2 = (path) => earlier.has(path) || later.has(path) || orElse(() => exists(rawPath(top, path)));
    const units = [...groupBy(change.paths, databaseOf)].map(([name, paths]) => {
      return {
        paths,
        members: withSideFiles(name).filter((path) => path === name || paths.includes(path) || isThere2(path))
      };
    });
    const all = units.flatMap(({ members }) => members);
    const [then, since, asIn] = await together([
      versionsAt(history, before, all),
      change.replaces ? void 0 : versionsAt(history, after, all),
      replacesAsIn && versionsAt(history, replacesAsIn, all)
    ]);
    await mapParallel(
      units.filter(({ paths }) => !paths.some((path) => left.has(path))),
      async ({ paths, members }) => {
        try {
          const unit = members.map((path) => {
            const present = edits.has(path) ? edits.get(path)?.next : versionOnDisk(top, path, digitsOf(before, path));
            return {
              path,
              before: then.get(path),
              after: since?.get(path),
              present,
              isOpen: () => !later.get(path)?.blank && open().has(join(top, path))
            };
          });
          const existing = unit.filter((sides) => sides.before || sides.after || sides.present);
          for (const { path, next } of await revertedUnit(existing, change, asIn)) {
            const { present } = edits.get(path) ?? unit.find((one) => one.path === path) ?? {};
            if (present || next) edits.set(path, { path, present, next, change });
            else edits.delete(path);
          }
        } catch (error) {
          if (change.deletes && members.length === 1 && later.get(paths[0] ?? "")?.drifts) return;
          const why = causeOf(error);
          for (const path of paths)
            left.set(path, {
              path,
              why,
              change,
              isReplaceable: then.has(path) && [CONFLICT, OPEN, LARGE].includes(why)
            });
        }
      }
    );
  }
  return { edits: [...edits.values()].sort(by("path")), left: [...left.values()].sort(by("path")) };
}

// lib/workspace/checkpoint/routine.ts
var isReplaceable = ({ path, ignored }) => ignored && !isPrecious(posix.basename(path));
var isGenerated = (file) => isReplaceable(file) && file.by === "command";
var topFolderOf = ({ path }) => path.slice(0, path.indexOf("/") + 1);
var folderAndEnding = ({ path }) => `${posix.dirname(path)}/${posix.extname(path)}`;
function outputTests({ difference: { was, now: now2 } }) {
  const [written, old] = [now2.files.filter(({ ignored, blank }) => ignored && !blank), byPath(was.files)];
  const built = new Set(written.filter(({ by: by2, drifts }) => by2 && !drifts).map(topFolderOf));
  const made = new Set(written.filter(({ path }) => !old.has(path)).map(folderAndEnding));
  return {
    isRebuilt: (file) => isGenerated(file) && built.has(topFolderOf(file)),
    hasSuccessor: (file) => isReplaceable(file) && file.by !== "edit" && made.has(folderAndEnding(file))
  };
}
function withoutRoutine(job, vanished) {
  const { history, after, changed, commands, edited: edited2, cause } = job;
  if (vanished.length === 0 || after.gone) return { lost: vanished, untold: [] };
  const top = topOf(history, after);
  const names = namesOf(commands, edited2, top, pathsOf(vanished));
  const { isRebuilt, hasSuccessor } = outputTests(job);
  const isOfThisTurn = ({ turn }) => !!turn && turn === cause.turn;
  const isDeleted = ({ path }) => !after.deleted.includes(path) && !exists(rawPath(top, path));
  const isScratch = (file) => isOfThisTurn(file) && names.deletes(file.path) && isDeleted(file);
  const isOutput = (file) => isRebuilt(file) || cause.by !== "command" && hasSuccessor(file);
  const lost = vanished.filter((file) => !isScratch(file) && !isOutput(file));
  const isNamed2 = (file) => (isOfThisTurn(file) || isGenerated(file)) && names.covers(file.path);
  const hasContent = (path) => orElse(() => statInside(top, path)?.size);
  const written = once(() => new Set(changed.filter(hasContent).flatMap(endsOf)));
  const isMoved = ({ path }) => names.targets(path).some((end) => written().has(end));
  const isTakenBack = (file) => isOfThisTurn(file) && file.by === "command" && hasContent(file.path) && !commands.some((one) => /\bgit\b/.test(one));
  const contents = new Set(after.files.map(({ blob }) => blob));
  const isMeant = (file) => isNamed2(file) || isMoved(file) || isTakenBack(file) || hasSuccessor(file) || contents.has(file.blob);
  return { lost, untold: pathsOf(lost.filter(isMeant)) };
}

// lib/workspace/checkpoint/judge.ts
async function marksOf({ repository, gitDir }) {
  const moves = (await readReflog(repository, gitDir, "HEAD").catch(() => [])).length;
  return { moves, incoming: incomingCommit(gitDir) };
}
function suspectsOf({ history, before, after, difference: { was, now: now2 }, edited: edited2 }) {
  const top = topOf(history, after);
  const [earlier, later] = [byPath(before.files), byPath(after.files)];
  const [staged, stillStaged] = [byPath(before.staged), byPath(after.staged)];
  const moved = new Set(now2.files.map(({ blob }) => blob));
  const [vanished, replaced2] = [[], []];
  for (const old of contentsOf(was).values()) {
    const { path, blob, blank } = old;
    const file = later.get(path);
    const isOnlyStaged = earlier.get(path) !== old;
    if (isOnlyStaged && (file || earlier.has(path) || stillStaged.has(path))) continue;
    if (old.conflicted || file?.blob === blob || moved.has(blob) && !blank) continue;
    const hasContent = file ? !file.blank : orElse(() => statInside(top, path)?.isFile(), false);
    if (hasContent && edited2.includes(path)) continue;
    if (hasContent && old.ignored) {
      const present = !file && orElse(() => versionOnDisk(top, path, digitsOf(before, path)));
      if (present && present.blob !== blob) replaced2.push({ ...old, blob: present.blob });
    } else if (file ? file.blank && !blank || file.blob === staged.get(path)?.blob : !isOnDisk(top, old))
      vanished.push(old);
    else if (file && !blank) replaced2.push(file);
  }
  return { vanished, replaced: replaced2 };
}
async function movesSince(repository, folder, { moves = 0, head }) {
  const gitDir = gitDirOf(folder);
  const reflog = gitDir ? await readReflog(repository, gitDir, "HEAD") : [];
  const fits = reflog[moves - 1]?.oid === head;
  return reflog.slice(fits ? moves : reflog.findLastIndex(({ oid }) => oid === head) + 1);
}
var COMMITS = /^(commit\b|rebase.*\(continue\))/;
var EMPTY_BLOB = /^(e69de29bb2d1d643|473a0f4c3be8a936)/;
async function judgePart(job, part, suspects) {
  const { history, before, after } = job;
  const [vanished = [], replaced2 = []] = [suspects.vanished, suspects.replaced].map(
    (all) => all.filter(({ path }) => partOf(before, path) === part)
  );
  const [repository, now2] = [repositoryOfPart(history, part), after.gone ? void 0 : samePart(after, part)];
  if (!repository) return { lost: vanished };
  const fromTop = (file) => ({ ...file, path: posix.join(part.place, file.path) });
  const onlyStaged = vanished.filter((file) => job.difference.was.staged.includes(file));
  const inside = [...replaced2, ...onlyStaged].map(({ path, blob }) => ({
    path: posix.relative(part.place, path),
    blob
  }));
  const known = await blobsInHistory(repository, inside, [part.head ?? [], part.stashes ?? []].flat());
  const putBack = new Set(pathsOf(replaced2.filter(({ blob }) => known.has(blob))));
  const own = vanished.filter((file) => !(known.has(file.blob) && onlyStaged.includes(file)));
  const files = [...own, ...job.difference.was.files.filter(({ path }) => putBack.has(path))];
  const isStill = now2 && now2.head === part.head && now2.moves === part.moves && `${now2.stashes}` === `${part.stashes}`;
  if (isStill && !part.incoming) return { lost: files };
  const moves = now2 ? await movesSince(repository, join(topOf(history, after), part.place), part) : [];
  const made = moves.flatMap(({ oid, message }) => COMMITS.test(message) ? oid : []);
  const tip = part.branch && await tipOfRef(repository, HEADS + part.branch);
  const tips = [now2 ? now2.head : "HEAD", tip, part.incoming, ...made].flatMap((one) => one || []);
  const isNeeded = files.length + entriesOnlyIn(part, now2).length > 0;
  const written = isNeeded ? (await filesWritten(repository, tips, part.head)).map(fromTop) : [];
  const [blobs, staged] = [new Set(written.map(({ blob }) => blob)), byPath(before.staged)];
  const committed = byPath(
    written.filter((one) => made.includes(one.commit) && staged.get(one.path)?.blob !== one.blob)
  );
  const isCommitted = ({ path, blob, blank }) => !blank && blobs.has(blob) || committed.has(path) && (blank || !EMPTY_BLOB.test(committed.get(path)?.blob ?? ""));
  const merged2 = new Set(part.incoming && part.incoming !== now2?.incoming ? pathsOf(written) : []);
  const isGivenUp = (file) => file.merged && merged2.has(file.path);
  const entries = await mapParallel(entriesOnlyIn(now2, part), (entry) => stashedFiles(repository, entry));
  const stashedPaths = new Set(pathsOf(entries.flatMap((entry) => entry.files).map(fromTop)));
  const [dirty, contents] = [
    /* @__PURE__ */ new Set([...pathsOf(after.files), ...after.deleted]),
    new Set(after.files.map(({ blob }) => blob))
  ];
  const isKept = ({ path, blob }) => dirty.has(path) || contents.has(blob) || committed.has(path);
  const mayDrop = !now2 || moves.some(({ message }) => /^(reset|checkout):/.test(message));
  const heads = mayDrop ? [...new Set([part.head ?? [], made].flat())] : [];
  const unreached = await commitsBeyond(repository, heads, [...LASTING, ...now2?.head ? [now2.head] : []]);
  const parents = new Set([...unreached.values()].flat());
  return {
    lost: files.filter((file) => !isCommitted(file) && !isGivenUp(file) && !stashedPaths.has(file.path)),
    stashed: now2 && await saveDropped({ ...job, repository, part, now: now2 }, isKept),
    dropped: heads.flatMap(
      (commit) => unreached.has(commit) && !parents.has(commit) ? { place: part.place, commit } : []
    )
  };
}
function areMinor({ history, after, commands, edited: edited2 }, files) {
  const names = once(() => namesOf(commands, edited2, topOf(history, after), pathsOf(files)));
  const isLog = ({ path, ignored }) => ignored && path.endsWith(".log") && !names().covers(path);
  return files.every((file) => file.blank || /\.(pid|swp)$/.test(file.path) || isLog(file));
}
async function stillInGit({ history, after }, files) {
  const found = await mapParallel(after.gone ? [] : after.parts, async (part) => {
    const [own, repository] = [
      files.filter(({ path }) => partOf(after, path) === part),
      repositoryOfPart(history, part)
    ];
    const inside = own.map(({ path, blob }) => ({ path: posix.relative(part.place, path), blob }));
    const known = repository && await blobsInHistory(repository, inside, part.stashes ?? []);
    return own.filter(({ blob }) => known?.has(blob));
  });
  return pathsOf(found.flat());
}
async function judgeStep(job) {
  const { history, before, after } = job;
  const suspects = suspectsOf(job);
  const parts = await mapParallel(before.parts, (part) => judgePart(job, part, suspects));
  const outside2 = suspects.vanished.filter(({ path }) => !partOf(before, path));
  const { lost: all, untold } = withoutRoutine(job, [...outside2, ...parts.flatMap((part) => part.lost)]);
  const paths = new Set(pathsOf(all));
  const isOwn = (path, database = databaseOf(path)) => paths.has(database) || !exists(rawPath(topOf(history, after), database));
  const files = all.filter(({ path }) => databaseOf(path) === path || isOwn(path));
  const stashed = parts.flatMap((part) => part.stashed ?? []);
  const unsure = job.commands.some((command2) => /stash\s+(drop|clear)/.test(command2)) ? [] : stashed.flatMap((entry) => pathsOf(entry.files));
  const lost = [...after.gone || !areMinor(job, files) ? files : [], ...stashed.flatMap((entry) => entry.files)];
  const dropped = parts.flatMap((part) => part.dropped ?? []);
  return {
    lost: [...new Set(pathsOf(lost))].sort(),
    stashed: stashed.length > 0 ? stashed : void 0,
    dropped,
    untold: [...untold, ...unsure, ...lost.length > 0 ? await stillInGit(job, files) : []]
  };
}
function isDrift({ now: now2 }, changed) {
  const files = byPath(now2.files);
  return changed.length > 0 && changed.every((path) => files.get(path)?.drifts ?? databaseOf(path) !== path);
}

// lib/workspace/checkpoint/visits.ts
var isUse = shaped({
  /** To the hour. */
  at: is.time,
  /** The first line of the first prompt that a session had there. */
  task: optional(is.text),
  /** A risky command that has begun, and of whose end nothing has been heard. */
  open: optional(shaped({ cause: shaped(CAUSE), commands: each(is.string) }))
});
var HOUR_MS = DAY_MS / 24;
var useFile = ({ dir }) => join(dir, "used.json");
var useOf = (history) => readIfWhole(useFile(history), isUse);
function noteVisit(history, visit, cause) {
  const old = useOf(history);
  const isFresh = !!old && Date.now() - Date.parse(old.at) < HOUR_MS;
  const running2 = isFresh ? old.open : void 0;
  const open = visit?.opens ?? (visit && running2?.cause.session !== visit.session ? running2 : void 0);
  const task = old?.task ?? visit?.task;
  if (!isFresh || old.task !== task || old.open !== open)
    updateRecord(useFile(history), { at: now(), task, open }, { overDamaged: true });
  return cause?.by === "hand" || cause?.by === "session" && cause.session !== running2?.cause.session ? running2 : void 0;
}

// lib/workspace/checkpoint/take.ts
var [MOST_BEHIND, MOST_READ] = [8, 64 * BLOCK_BYTES];
var headRef = ({ id }) => `refs/treekeep/checkpoints/${id}`;
async function keepHeads(history, workspace, after, before) {
  for (const { path, repository, record } of isMainCheckout(workspace) ? [] : workspace.members) {
    const isOwn = ({ place }) => place === slashed(relative(workspace.path, path));
    const [part, was] = [after.parts.find(isOwn), before?.parts.find(isOwn)];
    const start = was?.head ?? record?.start ?? (part?.branch && part.head);
    if (!part?.head || part.head === start) continue;
    const options = { message: "treekeep: checkpoint", sync: false };
    await updateRefs(repository, [{ ref: headRef(history), to: part.head }], options).catch(
      (error) => log("error", path, `its commit is not held for the checkpoint: ${describe(error)}`)
    );
  }
}
function tellOfSkips(workspace, say, after, before) {
  const [known, saved] = [byPath(before?.skipped), byPath(after.files)];
  const passes = ({ path, why }) => why === NOT_YET || why === IN_USE && saved.has(databaseOf(path));
  const fresh = after.skipped.filter((skip) => known.get(skip.path)?.why !== skip.why && !passes(skip));
  if (fresh.length === 0) return;
  const see = `See \`treekeep show ${wordFor(workspace)}\`.`;
  say(`\`treekeep undo\` cannot bring these back in ${workspace.name}: ${skipPhrase(fresh)}. ${see}`);
}
function turnByHand(last) {
  for (const step of last ? stepsBack(last) : [])
    if (step.turn) return isByHand(step) && step.written > 0 ? step.turn : now();
  return now();
}
function causeOfDelay({ now: { skipped }, session, turn, prompt }, { now: now2 }, cause = ASKED) {
  const hasWaited = ({ path }) => skipped.some((skip) => skip.path === path && skip.why === NOT_YET);
  const isDelayed = isByHand(cause) && now2.files.length > 0 && now2.files.every(hasWaited);
  return isDelayed ? { by: "session", cause: "during the turn", session, turn, prompt } : void 0;
}
function mayHaveCaused({ by: by2, session, turn = "" }, edited2, last) {
  if (last.session === session) return false;
  if (by2 === "edit") return edited2.some((path) => last.changed.includes(path));
  return by2 === "command" && !!last.session && last.changed.length > 0 && !last.isDrift && last.at >= turn;
}
function withExactly(state, { overwritten, removedFolders }) {
  const files = byPath(state.files);
  for (const file of overwritten) {
    const known = files.get(file.path);
    if (known?.blob !== file.blob || known.mode !== file.mode) files.set(file.path, file);
  }
  return { ...state, files: [...files.values()], folders: [...byPath([...state.folders, ...removedFolders]).values()] };
}
async function take2(history, workspace, options, rewrite3) {
  const { dryRun, say, open, commands = [], edited: edited2 = [] } = options;
  const ids = stepIds(history);
  const last = presentOf(history, ids);
  let [bytes2, read2] = [0, 0];
  const keep = (blob, content) => {
    read2 += content.length + BLOCK_BYTES;
    bytes2 += writeBlob(history, blob, content);
  };
  const job = { before: last?.state, since: last ? Date.parse(last.step.at) : 0, keep };
  const found = workspace ? await survey(history, workspace, job, options) : absence(history, last?.state);
  if (!found) return last;
  const after = found.state;
  const stored = last?.state ?? { ...after, ...NO_FILES };
  const before = rewrite3 ? withExactly(stored, rewrite3) : stored;
  const difference = differenceOf(before, after);
  const isDue = !dryRun && (!last || last.behind >= MOST_BEHIND || read2 > MOST_READ);
  const seen = (last && causeOfDelay(last.step, difference, options.cause)) ?? options.cause ?? ASKED;
  if (last && isNoDifference(difference) && !mayHaveCaused(seen, edited2, last.step)) {
    if (isDue) writeSnapshot({ ...last, state: { ...last.state, files: after.files } });
    return last;
  }
  for (const { checkout, part } of found.scans) if (checkout && part) Object.assign(part, await marksOf(checkout));
  const follows = last && !before.gone;
  const changed = rewrite3?.changed ?? (follows ? await changedBetween(history, before, after) : []);
  const judging = { history, before, after, difference, changed, cause: seen, commands, edited: edited2, keep, ...open };
  const { untold, ...loss } = follows && seen.by !== "undo" ? await judgeStep(judging) : { lost: [], dropped: [], untold: [] };
  const cause = open && loss.lost.length > 0 ? open.cause : seen;
  bytes2 += JSON.stringify(difference).length + BLOCK_BYTES;
  const step = {
    id: String(Number(ids[0] ?? 0) + 1),
    at: now(),
    follows: last?.step.id,
    ...cause,
    turn: isByHand(cause) ? turnByHand(last) : cause.turn,
    ...difference,
    fileCount: after.files.length,
    changed,
    edited: cause.by !== "undo" && edited2.length > 0 ? edited2 : void 0,
    isUnsure: cause !== seen || void 0,
    isDrift: isDrift(difference, changed) || void 0,
    ...loss,
    existed: rewrite3?.existed,
    written: (last?.step.written ?? 0) + bytes2
  };
  const taken = { history, step, state: after, fresh: { untold, bytes: bytes2 } };
  if (dryRun) return taken;
  if (workspace) await keepHeads(history, workspace, after, last?.state);
  writeStep(history, step, !!rewrite3);
  if (isDue) writeSnapshot(taken);
  if (workspace && say) tellOfSkips(workspace, say, after, last?.state);
  return taken;
}
function requireRoom() {
  makeDir(stateHome());
  const { bavail, bsize, blocks } = statfsSync(stateHome());
  if (blocks > 0 && bavail * bsize < CHECKPOINT_LIMITS.freeBytes)
    throw new Refusal(`the disk of ${stateHome()} has under 1 GiB free`, "Checkpoints go on when there is room again.");
}
function takeAlone(history, workspace, options) {
  if (options.dryRun) return take2({ ...history, unstored: /* @__PURE__ */ new Map() }, workspace, options);
  return withHistory(history, () => {
    const open = workspace && noteVisit(history, options.visit, options.cause);
    return take2(history, workspace, { ...options, open });
  });
}
async function takeCheckpoint(workspace, options) {
  if (workspace.problem) throw new Refusal(workspace.problem);
  if (!options.dryRun) {
    requireRoom();
    await settleHistories(workspace.project, true);
  }
  const history = options.dryRun ? historyOf(workspace) : await giveHistory(workspace);
  return history && takeAlone(history, isMissing(workspace) ? void 0 : workspace, options);
}
var recordAbsence = (history, options) => takeAlone(history, void 0, options);
function takeAround(history, workspace, options, rewrite3) {
  return withHistory(history, async () => {
    const done = rewrite3();
    const recording = done.changed.length > 0 ? take2(history, workspace, { ...options, edited: done.changed, generated: done.generated }, done) : void 0;
    const taken = await recording?.catch(() => void 0);
    return { ...done, id: taken?.fresh && taken.step.id };
  });
}

// lib/workspace/checkpoint/histories.ts
function ownedHistories(project) {
  const histories = historiesOf(project);
  if (histories.length === 0) return [];
  const main2 = project.repository && orElse(() => checkoutAt(project.root));
  const live = [...workspacesOf(project), ...main2 ? [standalone(main2)] : []];
  const owners = new Map(live.map((workspace) => [historyOf(workspace)?.id, workspace]));
  return histories.map((history) => ({ history, workspace: owners.get(history.id), newest: newestIn(history) })).map((owned) => ({ ...owned, at: owned.newest?.at ?? "" })).sort(by("at")).reverse();
}
var hasVanished = ({ history, workspace, newest }) => !!newest && (!workspace || isMissing(workspace)) && !isRemoved(history, newest.now);
async function lastCopyIn(owned, options, evenIfBack = false) {
  const { history, workspace, newest } = owned;
  if (workspace && !isMissing(workspace) && !newest?.now.gone && !evenIfBack) return void 0;
  const present = hasVanished(owned) ? await recordAbsence(history, options) : newest && presentOf(history);
  return present && (await lastCopiesIn(present))[0];
}
async function lastCopies(project, settings, onFailure) {
  const found = await mapParallel(
    ownedHistories(project),
    (owned) => lastCopyIn(owned, { settings, dryRun: true }).catch((error) => onFailure(owned.history.dir, error))
  );
  return found.flatMap((loss) => loss ?? []);
}
var historyOfEntry = (project, id) => historiesOf(project).find((history) => trashingOf(history)?.entry === id);
async function eraseHistory(history) {
  const last = newestIn(history)?.now;
  for (const part of last?.parts ?? []) {
    const repository = repositoryOfPart(history, part);
    const from2 = repository && await tipOfRef(repository, headRef(history));
    if (from2) await updateRefs(repository, [{ ref: headRef(history), from: from2 }]);
  }
  const [steps2, aside] = [join(history.dir, "steps"), join(history.dir, `steps-${Date.now()}`)];
  removeFile(history.dir, snapshotFile(history));
  if (exists(steps2)) renamePath(steps2, aside);
  const freed = eraseTree(checkpointsHome(), history.dir);
  if (last) log("empty", topOf(history, last), `deleted its checkpoints, ${history.id}`);
  return freed;
}
var giveUpHistory = (history) => withHistory(history, () => eraseHistory(history));

// lib/workspace/trash/entry.ts
var isPartBranch = shaped({
  name: is.text,
  tip: is.oid,
  state: optional(isBranchState),
  /** Whether the removal deletes it. */
  drop: optional(is.boolean),
  /** It is ours and not merged yet, so a later prune may delete it. */
  later: optional(is.boolean)
});
var isPart = shaped({
  /** Its path from the top of the workspace. The top itself has the empty text. */
  place: (place) => place === "" || is.below(place),
  /** None for a plain folder. */
  commonDir: optional(is.fullPath),
  adminId: optional(textThat((id) => is.below(id) && basename(id) === id)),
  /** False if the folder was missing. */
  hasTree: is.boolean,
  /** A worktree that lay inside the workspace without being a member. */
  nested: optional(is.boolean),
  /** The lock that it had. */
  lock: optional(is.string),
  relativePaths: optional(is.boolean),
  /** The commit that was checked out. */
  head: optional(is.oid),
  /** The branch that it occupied, which may be unborn. */
  branch: optional(is.text),
  branches: each(isPartBranch),
  target: optional(is.text),
  /** Its ref under `refs/treekeep/tips/`, and whether the removal saves or deletes that. */
  tip: optional(
    shaped({ ref: textThat((ref2) => ref2.startsWith(TIPS)), save: optional(is.oid), drop: optional(is.oid) })
  ),
  /** These commits are work if, at expiry, they are neither merged nor on a branch. */
  commits: each(is.oid),
  /** `path` starts at the part's folder, and `gitDir` at its admin dir. */
  submodules: each(shaped({ path: is.below, gitDir: is.below })),
  findings: each(isFinding),
  failures: each(is.string),
  /** What was a cache at the removal, inside a folder that is work or a leftover. */
  caches: optional(each(is.text)),
  /** In a remnant: the folders around its leftovers in which git tracked sources. */
  sources: optional(each(is.text)),
  /** In a remnant: the folders and databases that it has whole, caches aside. A restore mixes nothing into them. */
  units: optional(each(is.text)),
  /** In a remnant: it held a pull request, whose code is not trusted. */
  request: optional(is.boolean)
});
var isEntry = shaped({
  id: is.text,
  name: is.text,
  path: is.fullPath,
  /** Where the project was, so that the entry still opens after that has moved. */
  root: is.fullPath,
  commonDir: optional(is.fullPath),
  removedAt: is.time,
  /** Set if it expires sooner than `trashDays`. */
  keepDays: optional(is.count),
  /** Only its leftovers are left. It lies in `<store>/remnants`, which commands that run often never read. */
  remnant: optional(is.boolean),
  /** In a remnant: the size of its leftovers. */
  sizeBytes: optional(is.count),
  /** Absent if the release that stored it deleted whole shared folders, and parts of units, when it emptied an entry. */
  keepsUnits: optional(is.boolean),
  /** The user's patterns of caches, under which the leftovers were recorded. */
  patterns: optional(each(is.text)),
  verdict: isVerdict,
  /** Outer ones first. */
  parts: (parts) => each(isPart)(parts) && parts[0]?.place === ""
});
function blankPart(place, hasTree) {
  return { place, hasTree, branches: [], commits: [], submodules: [], findings: [], failures: [] };
}
var TRASH_REFS = "refs/treekeep/trash/";
var trashDir = (project) => join(project.store, "trash");
var remnantsDir = (project) => join(project.store, "remnants");
function recordsOf(project, id) {
  const dir = join(trashDir(project), id);
  return {
    entry: join(dir, "entry.json"),
    /** Emptying first gives the record this name, so that a half-emptied entry is never offered for restoring. */
    emptying: join(dir, "emptying.json"),
    /** Says why some of the files could not be deleted. */
    stuck: join(dir, "stuck.json"),
    /** What the last check found. With it, listing a large trash runs no git and walks no folder. */
    summary: join(dir, "summary.json"),
    /** A remnant's record waits here until its files have moved. While it exists, emptying keeps the leftovers. */
    plannedRemnant: join(dir, "remnant.json"),
    remnant: join(remnantsDir(project), id, "remnant.json")
  };
}
function storedParts(project, { id, parts, remnant }) {
  return parts.map((part, index) => {
    const { commonDir } = part;
    const dir = join(commonDir ? storeOf(commonDir) : project.store, remnant ? "remnants" : "trash", id, String(index));
    const repository = commonDir ? projectOf(repositoryOf(commonDir)).repository : void 0;
    const [home3, ref2] = [commonDir ?? homeOfStore(project), `${TRASH_REFS}${id}/${index}`];
    return { part, repository, home: home3, dir, tree: join(dir, "tree"), admin: join(dir, "admin"), ref: ref2 };
  });
}
var branchFile = (dir, index, kind) => join(dir, `branch-${index}.${kind}`);
var lfsDir = (dir) => join(dir, "lfs");
var foldersOf2 = (project, id) => [trashDir, remnantsDir].map((dirOf) => join(dirOf(project), id)).filter((dir) => exists(dir));
function storesOf(project, id, record) {
  const entry = record && orElse(() => readEntry(project, id, record));
  const members = entry ? storedParts(project, entry).flatMap(({ repository }) => repository ? projectOf(repository) : []) : knownProjects().filter((other) => isWithin(other.root, project.root) && foldersOf2(other, id).length > 0);
  return uniqueBy([project, ...members], "store");
}
function newEntryId(project, name) {
  const id = newId(name);
  return foldersOf2(project, id).length > 0 ? newEntryId(project, name) : id;
}
function writeEntry(project, entry) {
  if (!isEntry({ ...entry })) throw new Refusal(`git's files about ${entry.path} are damaged`, "See `treekeep list`.");
  for (const { home: home3, dir } of storedParts(project, entry)) requireNoLink(home3, dir);
  writeRecord(recordsOf(project, entry.id).entry, { ...entry, keepsUnits: true }, { sync: true });
}
function readEntry(project, id, file = recordsOf(project, id).entry) {
  const entry = readRecord(file, (value) => isEntry(value) && value.id === id);
  if (!entry) return void 0;
  const commonDir = project.repository?.commonDir;
  const moved = (path) => isWithin(path, entry.root) ? join(project.root, relative(entry.root, path)) : path;
  const parts = entry.parts.map((part) => ({
    ...part,
    commonDir: part.commonDir === entry.commonDir ? commonDir : part.commonDir && moved(part.commonDir)
  }));
  return { ...entry, root: project.root, commonDir, path: moved(entry.path), parts };
}
function readRemnant(project, id) {
  const remnant = readEntry(project, id, recordsOf(project, id).remnant);
  return remnant && { ...remnant, remnant: true };
}
var readSettled = (project, id) => isMoving(project, id) ? void 0 : readEntry(project, id);
var readEntryOrRemnant = (project, id) => readSettled(project, id) ?? readRemnant(project, id);
function withEntry(project, id, action, waitMs) {
  return withProjectMutex(project, `trash entry ${id}`, () => action(readEntryOrRemnant(project, id)), waitMs);
}
var listIn = (dir, read2) => namesIn(dir).flatMap((id) => orElse(() => read2(id)) ?? []).sort((a, b) => a.removedAt < b.removedAt ? 1 : -1);
var listEntries = (project) => listIn(trashDir(project), (id) => readSettled(project, id));
var listRemnants = (project) => listIn(remnantsDir(project), (id) => readRemnant(project, id));

// lib/workspace/trash/shed.ts
var sumOf = (items, sizeOf2) => items.reduce((sum2, item) => sum2 + sizeOf2(item), 0);
function placeCaches(caches, home3, root, place = "") {
  return [...groupBy(caches, ({ top }) => top)].map(([top, pieces]) => {
    return { name: posix.join(place, top), home: home3, pieces: pieces.map(({ path }) => join(root, path)) };
  });
}
var cachesIn = ({ workspace, members }) => members.flatMap(({ member, place, caches = [], failures }) => {
  const root = member?.path ?? workspace.path;
  return failures.length > 0 ? [] : placeCaches(caches, root, root, place);
});
var sizeOfCaches = (caches, sizeOf2 = ownSizeOf) => sumOf(caches, ({ pieces }) => sumOf(pieces, sizeOf2));
function cacheNames(caches, most = 40) {
  const names = caches.map(({ name }) => name).sort((a, b) => a.split("/").length - b.split("/").length);
  return someOf(names, most);
}
function deleteEach(deletions) {
  let freed = 0;
  const failures = [];
  for (const deletion of deletions) {
    try {
      freed += deletion();
    } catch (error) {
      failures.push(error);
    }
  }
  if (failures.length > 0) throw failures[0];
  return freed;
}
function shed(caches, owner, why) {
  if (caches.length > 0) log("empty", owner, `${why}: deleting the caches ${cacheNames(caches)}`);
  const isEvidence = evidenceTest();
  const deleteIf = (isDue) => deleteEach(
    caches.flatMap(
      ({ home: home3, pieces }) => pieces.filter((path) => isDue(basename(path))).map((path) => () => eraseTree(home3, path, isEvidence))
    )
  );
  return deleteIf((name) => !isEvidence(name)) + deleteIf(isEvidence);
}

// lib/workspace/trash/empty.ts
function remnantOf(project, entry, left, patterns2 = entry.patterns) {
  let sizeBytes = 0;
  const parts = storedParts(project, entry).map(({ part, admin, tree }, at) => {
    const { place, commonDir, hasTree, head, branch, target } = part;
    const request = part.request ?? readRecord(memberFile(admin), isMemberRecord)?.request;
    const { findings = [], sources, units = part.units } = left[at] ?? {};
    sizeBytes += sumOf(findings, ({ detail }) => sizeOf(join(tree, detail)));
    return { ...blankPart(place, hasTree), commonDir, head, branch, target, request, findings, sources, units };
  });
  const verdict = verdictOf(parts.map((part) => ({ ...part, branches: [] })));
  return { ...entry, remnant: true, keepDays: void 0, sizeBytes: sizeBytes || void 0, patterns: patterns2, verdict, parts };
}
function recordRemnant(project, entry, left, patterns2) {
  const file = recordsOf(project, entry.id)[entry.remnant ? "remnant" : "plannedRemnant"];
  updateRecord(file, remnantOf(project, entry, left, patterns2), { sync: true, overDamaged: true });
}
function moveToRemnants(project, id) {
  const records = recordsOf(project, id);
  if (!exists(records.plannedRemnant)) return;
  const remnant = orElse(() => readEntry(project, id, records.plannedRemnant));
  const hint = `Copy the leftovers of ${id} out of ${trashDir(project)} and ${remnantsDir(project)}, then delete that file.`;
  if (!remnant) throw new Refusal(`${records.plannedRemnant} cannot be read`, hint);
  const inTrash = storedParts(project, { ...remnant, remnant: void 0 });
  for (const [index, { part, home: home3, dir, tree }] of storedParts(project, remnant).entries()) {
    const from2 = inTrash[index]?.tree;
    if (!from2 || !exists(from2) || index > 0 && part.findings.length === 0) continue;
    for (const folder of [from2, dir]) requireNoLink(home3, folder);
    makeDir(dir, { sync: true });
    renamePath(from2, tree);
    syncPath(dir);
  }
  makeDir(dirname(records.remnant), { sync: true });
  renamePath(records.plannedRemnant, records.remnant);
  syncPath(dirname(records.remnant));
}
function trimRemnant(project, id) {
  const remnant = readEntry(project, id, recordsOf(project, id).remnant);
  return sumOf(remnant ? storedParts(project, remnant) : [], ({ part, home: home3, tree }) => {
    const leftovers = part.findings.map(({ detail }) => detail);
    return eraseAround(home3, tree, leftovers, part.units);
  });
}
function eraseRemnant(project, id) {
  return sumOf(
    storesOf(project, id, recordsOf(project, id).remnant).reverse(),
    (one) => eraseTree(homeOfStore(one), join(remnantsDir(one), id), (name) => name === "remnant.json")
  );
}
async function eraseEntry(project, id, keepsRemnant = false) {
  const [own, records] = [join(trashDir(project), id), recordsOf(project, id)];
  requireNoLink(homeOfStore(project), own);
  if (exists(records.entry)) {
    if (!keepsRemnant) removeFile(own, records.plannedRemnant);
    renamePath(records.entry, records.emptying);
    syncPath(own);
  }
  if (exists(records.emptying)) moveToRemnants(project, id);
  const stores = storesOf(project, id, records.emptying);
  const contents = stores.flatMap((one) => {
    const paths = pathsIn(join(trashDir(one), id)).filter((path) => path !== records.emptying);
    return paths.map((path) => () => eraseTree(homeOfStore(one), path));
  });
  let freed;
  try {
    freed = deleteEach([() => trimRemnant(project, id), ...contents]);
  } catch (error) {
    orElse(() => updateRecord(records.stuck, { why: describe(error) }));
    throw error;
  } finally {
    for (const { repository } of stores) {
      if (!repository || !exists(repository.commonDir)) continue;
      const deletions = [...(await readRefs(repository, TRASH_REFS + id)).keys()].map((ref2) => ({ ref: ref2 }));
      await updateRefs(repository, deletions);
    }
  }
  return freed + sumOf(stores.reverse(), (one) => eraseTree(homeOfStore(one), join(trashDir(one), id)));
}
function giveUpEntry(project, id, isLost2 = false) {
  return withEntry(project, id, async (entry) => {
    const hasChanged = isLost2 ? entry || isMoving(project, id) : !entry;
    if (hasChanged) throw new Refusal(`${id} has changed meanwhile`, "See `treekeep trash`.");
    const freed = eraseRemnant(project, id) + await eraseEntry(project, id);
    for (const { part, repository } of entry ? storedParts(project, entry) : [])
      if (part.tip && repository && exists(repository.commonDir))
        await dropTip(repository, part.tip.ref, part.tip.save);
    log("empty", entry?.path ?? project.root, `emptied ${id} by force`);
    const history = entry?.parts[0]?.hasTree && historyOfEntry(project, id);
    return freed + (history ? await giveUpHistory(history) : 0);
  });
}
async function dropEmptyEntry(project, id) {
  const entry = readEntry(project, id);
  const left = (entry ? storedParts(project, entry) : []).find(({ tree, admin }) => exists(tree) || exists(admin));
  if (left) throw new Refusal(`${left.dir} is still in the trash`);
  await eraseEntry(project, id);
}
function keepAllIfOld(project, id) {
  const entry = orElse(() => readEntry(project, id, recordsOf(project, id).emptying));
  if (!entry || entry.keepsUnits) return;
  const moved = storedParts(project, { ...entry, remnant: true });
  const left = storedParts(project, entry).map(({ tree }, at) => {
    return { findings: [...namesIn(tree), ...namesIn(moved[at]?.tree ?? tree)].map(asLeftover) };
  });
  if (left.some(({ findings }) => findings.length > 0)) recordRemnant(project, entry, left);
}
async function finishEmptying(project, id) {
  if (isMoving(project, id) || exists(recordsOf(project, id).entry)) return;
  const resume = () => {
    keepAllIfOld(project, id);
    return eraseEntry(project, id);
  };
  if (exists(recordsOf(project, id).emptying)) await withEntry(project, id, resume, 0);
  else removeIfEmpty(homeOfStore(project), join(trashDir(project), id));
}

// lib/workspace/inspect/made-here.ts
var isOneMoment = (a, b) => a.oid === b.oid && Math.abs(a.at - b.at) <= 1e3;
var switchesIn = (log2) => log2.flatMap((entry) => {
  const [, from2, to] = /^checkout: moving from (\S+) to (\S+)$/.exec(entry.message) ?? [];
  return from2 && to ? { ...entry, from: from2, to } : [];
});
function isOlderThanWorktree({ repository, gitDir }, branch, creation) {
  const born = statOf(join(repository.commonDir, "logs", HEADS, branch))?.birthtimeMs;
  return (born || creation.at) < (statOf(join(gitDir, "commondir"))?.mtimeMs ?? 0);
}
async function wasMadeElsewhere({ repository, gitDir }, name, creation) {
  for (const other of checkoutsOf(repository).filter((checkout) => checkout.gitDir !== gitDir)) {
    const switches = switchesIn(await readReflog(repository, other.gitDir, "HEAD"));
    if (switches.some((one) => one.to === name && isOneMoment(one, creation))) return true;
  }
  return false;
}
async function wasMadeHere(member, origin, headLog, branch) {
  const { repository } = member;
  const log2 = await readReflog(repository, repository.commonDir, HEADS + branch);
  const handedOn = log2.filter(({ message }) => /^Branch: (renamed|copied) /.test(message));
  if (!handedOn.every(({ message }) => headLog.some((entry) => entry.message === message))) return false;
  const [name = branch] = formerNames(log2);
  if (name === origin.branch) return origin.ownsBranch;
  const [creation, start, switches] = [log2[0], startPointOf(log2), switchesIn(headLog)];
  const index = switches.findIndex(({ to }) => to === name);
  const [arrival, before = headLog[0]] = [switches[index], switches[index - 1]];
  if (!creation || !start || !arrival || !before || creation.at < before.at) return false;
  if (isOlderThanWorktree(member, branch, creation)) return false;
  if (shortName(start) === arrival.from) return true;
  const isFromOtherCheckout = (await readRefs(repository, HEADS + shortName(start))).has(HEADS + shortName(start));
  const existedOnRemote = start.endsWith(`/${name}`);
  if (isFromOtherCheckout || existedOnRemote || !isOneMoment(arrival, creation)) return false;
  return !await wasMadeElsewhere(member, name, creation);
}
async function withBranchesMadeHere(member, known) {
  const { repository, gitDir } = member;
  const origin = originOf(member);
  const headLog = origin ? await readReflog(repository, gitDir, "HEAD") : [];
  const names = headLog.flatMap(
    ({ message }) => /^(?:checkout: moving from \S+ to |Branch: renamed \S+ to refs\/heads\/)(\S+)$/.exec(message)?.[1] ?? []
  );
  if (!origin || names.length === 0) return known;
  const { refs, main: main2 } = await readBranches(repository);
  const made = [];
  for (const name of new Set(names)) {
    const mayBe = refs.has(HEADS + name) && ![origin.branch, origin.target, main2.name].includes(name);
    if (mayBe && await wasMadeHere(member, origin, headLog, name)) made.push(name);
  }
  const isNew = (name) => !known.some((branch) => branch.name === name);
  const [more] = made.some(isNew) ? await inspectCommits(repository, [member], made) : [];
  const all = [...known, ...(more?.branches ?? []).filter(({ name }) => isNew(name))];
  return all.map((branch) => made.includes(branch.name) ? { ...branch, owned: true } : branch);
}

// lib/workspace/trash/messages.ts
var keptMessage = (workspace, why) => `Kept ${workspace.path}: ${describe(why)}`;
var BRANCH_STATES = {
  unstarted: "never started",
  integrated: "merged",
  pushed: "pushed, not merged",
  gone: "its upstream is gone, not merged",
  unlanded: "not merged"
};
function movedLine({ path, parts, verdict }) {
  const absent2 = `The folder ${path} ${existsSync(path) ? "is empty, and stays" : "was missing"}.`;
  const moved = parts[0]?.hasTree ? `Moved ${path} to the trash` : `${absent2} Moved git's records of it to the trash`;
  if (!mayHoldWork(verdict)) return `${moved}.`;
  if (holdsWork(parts)) return `${moved} with its work: ${verdict.reasons.join("; ")}.`;
  return `${moved} with its leftovers: ${someOf(leftoversOf(parts)).replace(/, \.{3}$/, " and more")}.`;
}
function branchLine({ place, name, deleted, state, cause }) {
  const why = `${state ? ` (${BRANCH_STATES[state]})` : ""}${cause ? `: ${cause}` : ""}`;
  return `Branch ${name}${place ? ` of ${place}` : ""} ${deleted ? "was deleted" : "stays"}${why}.`;
}
function trashedLines({ entry, branches }) {
  return [movedLine(entry), ...branches.map(branchLine), `To bring it back: treekeep restore ${shellQuote(entry.id)}`];
}

// lib/system/move.ts
function inTransit(from2, to) {
  const beside = (path, tag) => join(dirname(path), `.${basename(path)}.${tag}`);
  return { source: beside(from2, `to-${keyOf(to)}`), copy: beside(to, `from-${keyOf(from2)}`) };
}
function recoverMove(from2, to) {
  const { source, copy } = inTransit(from2, to);
  if (exists(copy)) {
    if (exists(source)) renamePath(source, from2);
    eraseTree(dirname(to), copy);
  } else if (exists(source) && exists(to)) {
    if (isAheadOf(source, to))
      throw new Refusal(`${source} was written to after it was copied to ${to}`, "Move it elsewhere, or delete it.");
    eraseTree(dirname(from2), source);
  }
}
function moveFolder(from2, to) {
  makeDir(dirname(to));
  try {
    renamePath(from2, to);
    syncPath(dirname(to));
    return;
  } catch (error) {
    if (errorCode(error) !== "EXDEV") throw error;
  }
  const { source, copy } = inTransit(from2, to);
  try {
    mkdirSync(copy);
    renamePath(from2, source);
    const stamp = stampOf(source);
    copyTree(source, copy, { folderExists: true });
    if (stampOf(source) !== stamp)
      throw new Refusal(`${from2} was written to while it was copied`, "Stop what writes there.");
    syncTree(copy);
    renamePath(copy, to);
    syncPath(dirname(to));
  } catch (error) {
    recoverMove(from2, to);
    throw error;
  }
  eraseTree(dirname(from2), source);
}

// lib/workspace/trash/transfer.ts
function liveAdmin({ part }, path) {
  return part.commonDir ? registeredAt(part.commonDir, path)?.gitDir : folderStateDir(path);
}
function isCutOff({ part, repository }, entry) {
  const path = join(entry.path, part.place);
  if (part.hasTree || entry.parts[0]?.hasTree || !repository || !part.adminId) return false;
  const named2 = orElse(() => statOf(path)?.isDirectory() && gitDirOf(path));
  return named2 === join(adminRoot(repository), part.adminId) && !registeredAt(repository.commonDir, path);
}
function recoverMoves(parts, top) {
  for (const { part, tree, admin } of parts) {
    const pairs = [[join(top, part.place), tree], ...part.commonDir ? [] : [[folderStateDir(top), admin]]];
    for (const [live = "", stored = ""] of pairs) {
      recoverMove(live, stored);
      recoverMove(stored, live);
    }
  }
}
async function linkSubmodules({ part }, tree, admin) {
  for (const { path, gitDir } of part.submodules) await linkSubmodule(join(tree, path), join(admin, gitDir));
}
var moveTree = (part, path, move) => part.place ? keepingTime(dirname(path), move) : move();
function pointAtCommonDir(admin, commonDir, from2 = admin) {
  writeAlone(join(admin, "commondir"), `${slashed(relative(from2, commonDir))}
`);
}
async function moveIn(parts, top, check2) {
  recoverMoves(parts, top);
  const live = parts.map(
    (stored) => exists(stored.admin) ? void 0 : liveAdmin(stored, join(top, stored.part.place))
  );
  for (const [index, { part, dir }] of parts.entries()) {
    makeDir(dir);
    fenceOff(resolve(dir, "../../.."));
    if (part.commonDir && live[index]) addLock(live[index], PINS.automatic);
  }
  for (const [index, { part, repository, home: home3, tree }] of [...parts.entries()].reverse()) {
    const [path, gitDir] = [join(top, part.place), live[index]];
    if (part.hasTree && !exists(tree)) {
      if (repository && !(gitDir && isThere(identityOf({ path, gitDir, repository }))))
        throw new Refusal(`${path} is no longer the worktree that was to be moved`);
      moveTree(part, path, () => moveFolder(path, tree));
    }
    if (part.commonDir) keepingTime(tree, () => removeFile(home3, join(tree, ".git")));
  }
  await check2?.();
  for (const [index, stored] of parts.entries()) {
    const { part, admin, tree } = stored;
    const from2 = live[index];
    if (from2 && part.commonDir) await withRegistry(part.commonDir, () => renamePath(from2, admin));
    else if (from2) moveFolder(from2, admin);
    dropAllHolders(part.commonDir ? join(admin, "treekeep") : admin);
    if (!part.commonDir || !exists(admin)) continue;
    pointAtCommonDir(admin, part.commonDir);
    await linkSubmodules(stored, tree, admin);
  }
}
function register({ part, admin, repository }, path, isElsewhere) {
  if (!repository) return void moveFolder(admin, folderStateDir(path));
  return withRegistry(repository.commonDir, () => {
    const id = part.hasTree || !isElsewhere ? part.adminId ?? basename(path) : `${part.adminId}-restored`;
    let gitDir = join(adminRoot(repository), id);
    for (let n = 1; exists(gitDir); n++) gitDir = join(adminRoot(repository), `${id}${n}`);
    addLock(admin, PINS.automatic);
    writeAlone(join(admin, "gitdir"), gitdirContent(path, gitDir, !!part.relativePaths));
    pointAtCommonDir(admin, repository.commonDir, gitDir);
    makeDir(adminRoot(repository));
    renamePath(admin, gitDir);
    syncPath(adminRoot(repository));
  });
}
async function moveOut(parts, top, isElsewhere = false) {
  recoverMoves(parts, top);
  for (const stored of parts) {
    const { part, home: home3, dir, tree, admin } = stored;
    const path = join(top, part.place);
    requireNoLink(home3, dir);
    if (exists(tree) && exists(path) && !removeIfEmpty(dirname(path), path))
      throw new Refusal(`${path} is in the way`, "Move it aside.");
    if (exists(admin)) await register(stored, path, isElsewhere);
    const gitDir = part.commonDir && liveAdmin(stored, path);
    if (exists(tree)) {
      const link2 = gitDir && dotGitContent(path, gitDir, !!part.relativePaths);
      if (link2) keepingTime(tree, () => writeAlone(join(tree, ".git"), link2));
      moveTree(part, path, () => moveFolder(tree, path));
    }
    if (!part.place && (!gitDir || exists(memberFile(gitDir)))) await hideWorkspace(path).catch(() => {
    });
    if (!gitDir) continue;
    await linkSubmodules(stored, path, gitDir);
    if (part.lock === void 0 && lockReason(gitDir) === PINS.automatic) removeLock(gitDir);
  }
}

// lib/workspace/trash/put.ts
async function putInTrash(inspection, options) {
  const [{ project, name, path }, { check: check2 }] = [inspection.workspace, options];
  const entry = await planEntry(inspection, options);
  const parts = storedParts(project, entry);
  const intent = { op: "remove", name, path, entry: entry.id };
  writeIntent(project, intent);
  try {
    check2?.(false);
    writeEntry(project, entry);
    await mapParallel(parts, (stored) => protectObjects(stored, entry));
    check2?.(true);
    await moveIn(parts, path, () => check2?.(false));
  } catch (error) {
    await undoRemoval(project, intent, readEntry(project, entry.id)).catch(() => {
    });
    throw error;
  }
  return finishRemoval(project, entry);
}
async function planEntry(inspection, options) {
  const { workspace, verdict, patterns: patterns2 } = inspection;
  const { project, name, path } = workspace;
  const parts = [];
  for (const facts of inspection.members) parts.push(await memberPart(inspection, facts, options));
  const moving = [path, ...workspace.members.map(({ gitDir }) => gitDir)];
  for (const checkout of nestedWorktrees(inspection)) {
    if (moving.some((folder) => isWithin(checkout.repository.commonDir, folder))) continue;
    const findings = [{ kind: "repository", detail: placeOf(workspace, checkout.path) }];
    parts.push({ ...worktreePart(inspection, checkout), ...await plainBranch(checkout), nested: true, findings });
  }
  parts.sort((a, b) => a.place.length - b.place.length);
  const origin = { name, path, root: project.root, commonDir: project.repository?.commonDir };
  const keepDays = options.shortLived ? 1 : void 0;
  return { id: newEntryId(project, name), ...origin, removedAt: now(), keepDays, patterns: patterns2, verdict, parts };
}
function nestedWorktrees({ workspace, nested }) {
  const walked = nested.checkouts.flatMap((path) => checkoutAt(path) ?? []).filter((c) => isLinked(c) && isRegistered(c));
  const registered = workspace.members.flatMap(({ repository }) => linkedWorktrees(repository));
  const inside = registered.filter((c) => isWithin(c.path, workspace.path));
  const isMember = ({ gitDir }) => workspace.members.some((member) => member.gitDir === gitDir);
  return uniqueBy([...walked, ...inside], "gitDir").filter((c) => !isMember(c) && !isGone(identityOf(c)));
}
function worktreePart({ workspace, nested }, checkout) {
  const { path, gitDir, repository } = checkout;
  const submodules = nested.checkouts.flatMap((folder) => {
    const own = gitDirOf(folder);
    if (!own || own === gitDir || !isWithin(folder, path) || !isWithin(own, gitDir)) return [];
    const inner = checkoutAt(folder);
    if (inner && isLinked(inner)) return [];
    return { path: slashed(relative(path, folder)), gitDir: slashed(relative(gitDir, own)) };
  });
  return {
    ...blankPart(placeOf(workspace, path), hasFolder(workspace, checkout)),
    commonDir: repository.commonDir,
    adminId: basename(gitDir),
    lock: lockReason(gitDir),
    relativePaths: usesRelativePaths(gitDir) || void 0,
    submodules
  };
}
async function plainBranch(checkout) {
  const branch = await occupiedBranch(checkout);
  const tip = branch && await tipOfRef(checkout.repository, HEADS + branch);
  return { branch, branches: branch && tip ? [{ name: branch, tip }] : [] };
}
var isDone = (state) => state === "unstarted" || state === "integrated";
async function tipPlan(ref2, member, { branches, visited }, givenUp) {
  const open = branches.find(({ state, tip }) => !isDone(state) && !givenUp.includes(tip));
  if (open) return { ref: ref2, save: open.tip };
  const saved = await tipOfRef(member.repository, ref2);
  return { ref: ref2, drop: saved && (visited?.has(saved) || branches.some(({ tip }) => tip === saved)) ? saved : void 0 };
}
async function memberPart(inspection, facts, options) {
  const { member, findings, failures, head, unreachable = [] } = facts;
  if (!member) return { ...blankPart("", hasFolder(inspection.workspace)), findings, failures };
  const folders = findings.filter(({ kind, detail }) => kind === "untracked" && detail.endsWith("/"));
  const isInWork = (path) => failures.length > 0 || folders.some(({ detail }) => path.startsWith(detail));
  const inWork = facts.caches?.map(({ path }) => path).filter(isInWork);
  const part = { ...worktreePart(inspection, member), findings, failures, caches: inWork?.length ? inWork : void 0 };
  if (!facts.visited) return { ...part, ...await plainBranch(member) };
  const origin = originOf(member);
  const branches = (await withBranchesMadeHere(member, facts.branches)).map(({ name, tip: tip2, state, owned }) => {
    const drop = owned && !options.keepBranches && (isDone(state) || !!options.deleteUnmerged);
    return { name, tip: tip2, state, drop, later: owned && !drop && !isDone(state) || void 0 };
  });
  const givenUp = branches.flatMap(({ tip: tip2, state, drop }) => drop && !isDone(state) ? tip2 : []);
  const borrowed = origin?.request || origin?.borrowed || options.shortLived ? origin?.start : void 0;
  const reached = new Set([head ?? [], branches.map(({ tip: tip2 }) => tip2), unreachable].flat());
  const commits = [...reached].filter((oid) => oid !== borrowed && !givenUp.includes(oid));
  const tip = await tipPlan(tipRef(inspection.workspace, member), member, facts, givenUp);
  return { ...part, head, branch: facts.branch, branches, target: targetOf(member), tip, commits };
}
async function protectObjects({ part, repository, dir, ref: ref2 }, entry) {
  if (!repository) return;
  const checkout = registeredAt(repository.commonDir, join(entry.path, part.place));
  if (!checkout) throw new Refusal(`${join(entry.path, part.place)} is no longer a worktree`);
  makeDir(dir, { sync: true });
  const more = part.branches.map(({ tip }) => tip);
  for (const [index, { name }] of part.branches.entries()) {
    const reflog = await exportReflog(repository, HEADS + name);
    if (reflog) writeAtomic(branchFile(dir, index, "log"), reflog, { sync: true });
    const config = exportBranchConfig(repository, name);
    if (config) writeAtomic(branchFile(dir, index, "config"), config, { sync: true });
    for (const oid of reflog?.toString().match(/\b[0-9a-f]{40,64}\b/g) ?? []) more.push(oid);
  }
  await keepObjects(checkout, ref2, more);
  if (entry.verdict.state === "clear") return;
  await keepLfsContent(repository, ref2, lfsDir(dir)).catch((error) => log("error", entry.path, describe(error)));
}
async function updateSavedTip({ part, repository }) {
  const { ref: ref2, save, drop } = part.tip ?? {};
  const saved = part.branches.find(({ tip }) => tip === save);
  if (!repository || !ref2) return;
  if (saved) await saveTip(repository, ref2, saved.name, saved.tip, true);
  else await dropTip(repository, ref2, drop);
}
async function updateBranches(stored, entry, isLate) {
  const { part, repository } = stored;
  if (!repository) return [];
  const { place, target } = part;
  const logFailure = (error) => void log("error", entry.path, `a ref was left as it was: ${describe(error)}`);
  const firstLine = (error) => causeOf(error).split("\n")[0]?.replace(/\.$/, "");
  await updateSavedTip(stored).catch(logFailure);
  const outcomes = [];
  for (const { name, tip, state, drop, later } of part.branches) {
    const leaveToPrune = () => noteAsOurs(repository, name, tip, target).then(() => true, logFailure);
    if (later && !(await originFromReflog(repository, name).catch(logFailure))?.ownsBranch) await leaveToPrune();
    const along = isLate ? [keepForTrashDays(tip)] : [];
    const erase2 = () => isDone(state) ? deleteMerged(repository, { name, tip, target }, along) : deleteBranch(repository, name, tip, along);
    let cause = drop ? await erase2().catch(firstLine) : void 0;
    const isStillThere = cause && await tipOfRef(repository, HEADS + name).catch(logFailure) === tip;
    if (isStillThere && await leaveToPrune() && isDone(state)) cause += "; prune tries again";
    outcomes.push({ place, name, state, deleted: !!drop && !cause, cause });
  }
  return outcomes;
}
async function finishRemoval(project, entry, isLate = false) {
  const parts = storedParts(project, entry);
  const branches = (await mapParallel(parts, (stored) => updateBranches(stored, entry, isLate))).flat();
  await unhideGone(dirname(entry.path));
  for (const { part, repository, admin } of parts) {
    const owner = part.nested && repository ? projectOf(repository) : project;
    noteTrashing(historyOf({ project: owner, stateDir: repository ? ownDir(admin) : admin }), entry.id, part.hasTree);
  }
  dropIntent(project, entry.name);
  const moved = `moved to the trash as ${entry.id} (${entry.verdict.state}).`;
  log("remove", entry.path, [moved, ...branches.map(branchLine)].join(" "));
  return { entry, branches };
}
async function undoRemoval(project, intent, entry) {
  if (entry) await moveOut(storedParts(project, entry), entry.path);
  await dropEmptyEntry(project, intent.entry);
  dropIntent(project, intent.name);
}
async function recoverRemoval(project, intent) {
  const entry = readEntry(project, intent.entry);
  const parts = entry ? storedParts(project, entry) : [];
  recoverMoves(parts, entry?.path ?? intent.path);
  const trees = parts.filter(({ part }) => part.hasTree);
  const hasLeft = parts.some(({ admin }) => exists(admin)) || trees.length > 0 && trees.every(({ tree }) => exists(tree));
  if (!entry || !hasLeft) return undoRemoval(project, intent, entry).then(() => "undone");
  await moveIn(parts, entry.path);
  await finishRemoval(project, entry, true);
  return "finished";
}

// lib/workspace/trash/orphans.ts
function hasLostItsAdminDir({ root, repository }, path) {
  const named2 = gitDirOf(path);
  if (named2 && repository && isWithin(named2, adminRoot(repository))) return true;
  return isWithin(path, root) && !!statOf(join(path, ".git"))?.isFile() && !(named2 && exists(named2));
}
function findOrphans(project, settings, agentDirs2) {
  const worktrees = project.repository ? linkedWorktrees(project.repository) : [];
  const taken = [...worktrees, ...orElse(() => pendingIntents(project), [])].map(({ path }) => path);
  const exact = new Set(taken);
  let removed;
  const wasRemoved = (path) => {
    removed ??= listEntries(project).map((entry) => entry.path);
    return removed.some((one) => samePath(one, path));
  };
  const wasMovedTo = (path) => worktrees.some((one) => !exists(one.path) && movedTo(one) === path);
  const isOrphan = (path, template2) => {
    if (exact.has(path) || [project.root, ...taken].some((one) => isWithin(one, path))) return false;
    if (exists(folderStateDir(path))) return false;
    if (exists(join(path, ".git"))) return hasLostItsAdminDir(project, path) && !wasMovedTo(path);
    return (isOwnPlace(template2, project) || wasRemoved(path)) && !pathsIn(path).some(checkoutAt);
  };
  const found = [settings.dir ?? [], DEFAULT_DIR, agentDirs2].flat().flatMap((template2) => foldersMatching(template2, project).filter((path) => orElse(() => isOrphan(path, template2))));
  return [...new Set(found)].sort();
}
var orphanLines = (orphans) => orphans.map((path) => `${path} is not a worktree. Take what you need from it, then delete it or move it aside.`);
async function makeRoomAt(project, path) {
  if (isVacant(path)) return true;
  const rules = orElse(() => userRules(patternsOf(project, loadSettings(project.root).settings), ""));
  if (!rules || !statOf(path)?.isDirectory()) return false;
  const facts = await inspectLoose(path, { rules }).catch(() => {
  });
  if (!facts || facts.findings.length + facts.unreadable.length > 0) return false;
  log("empty", path, `no worktree, and nothing but the caches ${cacheNames(placeCaches(facts.caches, path, path))}`);
  eraseTree(dirname(path), path, evidenceTest());
  return true;
}

// lib/workspace/trash/restore.ts
var isLost = ({ part, dir }) => part.place !== "" && !exists(dir);
var partsLeft = (project, entry) => storedParts(project, entry).filter((stored) => !isLost(stored));
var tipOf = (part) => part.branches.find(({ name }) => name === part.branch)?.tip;
var returnedParts = (project, entry) => partsLeft(project, entry).flatMap((stored) => isCutOff(stored, entry) ? stored.part.place : []);
async function clearWayFor(project, entry, path) {
  if (exists(folderStateDir(path))) return false;
  for (const { part, repository } of partsLeft(project, entry)) {
    if (!repository) continue;
    if (registeredAt(repository.commonDir, join(path, part.place))) return false;
    if (path === entry.path && !entry.remnant && part.branch && !await isFree(repository, part.branch, tipOf(part)))
      return false;
  }
  return makeRoomAt(project, path);
}
async function refill(checkout, isRelative, isBack = false) {
  const { path, gitDir } = checkout;
  makeDir(path);
  if (identityOf(checkout).is !== "present") writeAlone(join(path, ".git"), dotGitContent(path, gitDir, isRelative));
  if (isBack) return;
  await checkOutAbsentFiles(checkout);
  handBack(path, namesIn(path));
}
function renameInRecord(stateDir, { name, path }) {
  const record = readIfWhole(workspaceFile(stateDir), isWorkspaceRecord);
  const folder = record?.folder && { ...record.folder, path };
  if (record) updateRecord(workspaceFile(stateDir), { ...record, name, folder }, { sync: true });
}
async function moveBack(project, intent, entry) {
  const { name, path } = intent;
  const parts = partsLeft(project, entry);
  try {
    await moveOut(parts, path, path !== entry.path);
  } catch (error) {
    await moveIn(parts, path).then(
      () => dropIntent(project, name),
      () => {
      }
    );
    throw error;
  }
  const branches = [];
  for (const stored of parts) {
    const { part } = stored;
    const checkout = part.commonDir ? registeredAt(part.commonDir, join(path, part.place)) : void 0;
    if (part.place === "") renameInRecord(checkout ? ownDir(checkout.gitDir) : folderStateDir(path), intent);
    if (!checkout) continue;
    if (part.lock === creationPin(keyOf(join(entry.path, part.place)))) swapLock(checkout.gitDir, PINS.automatic);
    noteRestored(ownDir(checkout.gitDir), checkout.path, part.findings);
    if (!part.hasTree) await refill(checkout, !!part.relativePaths, !!intent.returned?.includes(part.place));
    const branch = await withRegistry(checkout.repository.commonDir, () => restoreBranches(stored, checkout));
    if (branch && part.branch) branches.push({ place: part.place, name: branch, was: part.branch });
    if (part.nested) noteUse(standalone(checkout));
  }
  const workspace = workspaceAt(path);
  if (workspace) {
    noteUse(workspace);
    noteSighting(workspace);
    noteTrashing(historyOf(workspace));
  }
  await dropEmptyEntry(project, entry.id);
  dropIntent(project, name);
  log("restore", path, `restored ${entry.id}`);
  return { name, path, branches };
}
async function requireObjects({ part, admin, tree, ref: ref2 }, repository) {
  try {
    const { detachedAt } = await readHead({ gitDir: admin, repository });
    const { tree: tree2 } = await indexedObjects(explicitLocation(admin));
    const tips = [detachedAt ?? [], part.branches.map(({ tip }) => tip), tree2].flat();
    if (!await resolveCommit(repository, ref2)) await requireWholeHistory(repository, tips);
  } catch (error) {
    const cause = `git cannot read ${admin}, or has collected objects that ${ref2} held (${causeOf(error)})`;
    throw new Refusal(cause, part.hasTree ? `The files are in ${tree}.` : void 0);
  }
}
async function restoreAt(project, entry, name, path) {
  for (const stored of partsLeft(project, entry)) {
    const { part, repository, home: home3, admin, tree } = stored;
    if (!exists(admin) || part.hasTree && !exists(tree))
      throw new Refusal(`${part.hasTree ? tree : admin} is incomplete or gone`);
    if (!repository) continue;
    requireNoLink(home3, admin);
    clearLockFiles(admin);
    pointAtCommonDir(admin, repository.commonDir);
    await requireObjects(stored, repository);
  }
  const returned = path === entry.path ? returnedParts(project, entry) : [];
  const intent = { op: "restore", name, path, entry: entry.id, returned };
  writeIntent(project, intent);
  return moveBack(project, intent, entry);
}
async function recoverRestore(project, intent) {
  const entry = readEntry(project, intent.entry);
  const path = entry && entry.path + intent.name.slice(entry.name.length);
  if (entry && path) await moveBack(project, { ...intent, path }, entry);
  else dropIntent(project, intent.name);
  return "finished";
}
async function wasMovedHere(checkout, part) {
  const { repository, gitDir } = checkout;
  const last = (await readReflog(repository, gitDir, "HEAD")).at(-1)?.oid;
  if (!last || last === tipOf(part) || (await readHead(checkout)).branch !== part.branch) return false;
  return last === await resolveCommit(repository, HEADS + part.branch) && !await checkoutOn(repository, part.branch ?? "", checkout);
}
async function restoreConfig(repository, branch, file) {
  try {
    if (exists(file)) await replaceBranchConfig(repository, branch, await readConfigEntries(repository, file));
  } catch (error) {
    log("error", repository.path, `${branch} is restored without its git config: ${describe(error)}`);
  }
}
async function restoreBranches({ part, dir }, checkout) {
  const { repository } = checkout;
  restoreLfsContent(repository, lfsDir(dir));
  const isOwn = await wasMovedHere(checkout, part);
  const chosen = part.branch && !isOwn ? await freeBranch(repository, part.branch, tipOf(part), checkout) : part.branch;
  for (const [index, { name, tip, drop }] of part.branches.entries()) {
    const ref2 = HEADS + (name === part.branch ? chosen : name);
    const isWanted2 = name === part.branch || drop && await isFree(repository, name, tip);
    if (!isWanted2 || (await readRefs(repository, ref2)).size > 0) continue;
    if (ref2 === HEADS + name) await restoreConfig(repository, name, branchFile(dir, index, "config"));
    const reflog = readBytes(branchFile(dir, index, "log"));
    await recreateBranch(repository, ref2, tip, reflog && !damagedLine(reflog.toString()) ? reflog : void 0);
  }
  if (!part.branch || !chosen || chosen === part.branch) return chosen;
  await replaceBranch(checkout, part.branch, chosen);
  setOwnBranch(checkout.gitDir, chosen);
  return chosen;
}

// lib/system/stdio.ts
function writeTo(fd, data) {
  const bytes2 = typeof data === "string" ? Buffer.from(data) : data;
  for (let done = 0; done < bytes2.length; ) {
    try {
      done += writeSync(fd, bytes2, done);
    } catch (error) {
      if (errorCode(error) === "EAGAIN") sleepNow(1);
      else if (["EPIPE", "ECONNRESET", "EOF", "EIO"].includes(errorCode(error) ?? "")) return;
      else throw error;
    }
  }
}
var print = (line3) => writeTo(1, `${line3}
`);
var printError = (line3) => writeTo(2, `${line3}
`);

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
  const namesFor2 = (value) => names().filter((name) => valueIn(name) === String(value));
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
  function take4(value, stateDir) {
    const own = reservationName(value, stateDir);
    const hasRival = () => namesFor2(value).some((name) => name !== own && keepIfValid(name));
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
      return value && (hasReservation(value, stateDir) || !namesFor2(value).some(isValid)) ? value : void 0;
    },
    /**
     * The value that the workspace had, if no other has it, or else its first free choice, counted from 1. On the way it
     * drops some invalid reservations. `avoid` is told the values of the rest, and gives the choices that are not to be tried.
     */
    reserve(stateDir, choice, avoid = (_taken) => []) {
      const had = noted(stateDir);
      if (had && (hasReservation(had, stateDir) || take4(had, stateDir))) return had;
      const kept = names().filter((name, _, all) => Math.random() * all.length >= CHECKED || keepIfValid(name));
      const avoided = new Set(avoid(kept.map(valueIn)));
      for (let next = 1; ; next++) if (!avoided.has(choice(next)) && take4(choice(next), stateDir)) return choice(next);
    }
  };
}
var slots = () => reservationsIn(join(stateHome(), "slots"), "slot", is.count);
var slugsIn = (store) => reservationsIn(join(store, "slugs"), "slug", isSlug);
var LONGEST = 40;
var isSlug = (value) => typeof value === "string" && /^[a-z][a-z0-9_]+$/.test(value);
function slugOf(name, choice = 1) {
  const plain2 = name.normalize("NFKD").replace(new RegExp("\\p{M}", "gu"), "").toLowerCase();
  const words = plain2.match(/[a-z0-9]+/g) ?? [];
  const joined2 = words.join("_");
  const whole = isSlug(joined2) ? joined2 : ["w", ...words].join("_");
  const isPartial = words.length === 0 || whole.length > LONGEST || /[^\0-\x7f]/.test(plain2);
  const ending = (isPartial ? `_${keyOf(name).slice(-6)}` : "") + (choice > 1 ? `_${choice}` : "");
  return whole.slice(0, LONGEST - ending.length).replace(/_$/, "") + ending;
}

// lib/system/ports.ts
var parseProcNet = (table3) => [...table3.matchAll(/^ *\d+: \w+:(\w{4}) \S+ 0A /gm)].map(([, port = ""]) => Number.parseInt(port, 16));
var parseNetstat = (table3) => [...table3.matchAll(/^ *tcp.*[.:](\d+) +(?:\*\.\*|\S+:0) /gim)].map(([, port]) => Number(port));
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
function portOf({ stateDir }) {
  const slot = orElse(() => slots().current(stateDir));
  return slot ? firstPort(slot) : void 0;
}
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

// lib/workspace/prepare/environment.ts
var PLACES = [
  /^(VIRTUAL_ENV|CONDA_PREFIX|PIP_(TARGET|PREFIX|ROOT|PYTHON)|PDM_PROJECT|PIPENV_PIPFILE)$/,
  /^UV_(PROJECT|PROJECT_ENVIRONMENT|WORKING_DIR|WORKING_DIRECTORY|PYTHON)$/,
  /^(BUNDLE_(APP_CONFIG|PATH|GEMFILE)|COMPOSER_(VENDOR|BIN)_DIR|P?NPM_CONFIG_(MODULES|VIRTUAL_STORE|LOCKFILE)_DIR)$/i,
  /^(CARGO_(BUILD_)?TARGET_DIR|MIX_(DEPS_PATH|BUILD_PATH|BUILD_ROOT))$/
];
function leadsOutOf(top, name, value = "") {
  if (name === "CONDA_PREFIX" && process.env.CONDA_DEFAULT_ENV === "base") return false;
  const path = resolve(top, expandHome(value));
  if (name === "UV_PYTHON" && ![...upward(path)].some((dir) => exists(join(dir, "pyvenv.cfg")))) return false;
  return !isWithin(path, top) && !isWithin(realPath(path), top);
}
var variablesLeadingOut = (top) => Object.keys(process.env).filter(
  (name) => PLACES.some((names) => names.test(name)) && leadsOutOf(top, name, process.env[name])
);
function prepareEnvironment(top) {
  const unset = [...variablesLeadingOut(top), "TREEKEEP_NAME", "TREEKEEP_SLUG", "TREEKEEP_SLOT", "TREEKEEP_PORT"];
  const env = Object.fromEntries(Object.entries(cleanEnvironment()).filter(([name]) => !unset.includes(name)));
  const venv = unset.includes("VIRTUAL_ENV") && resolve(top, process.env.VIRTUAL_ENV ?? "");
  const path = Object.keys(env).find((name) => /^path$/i.test(name)) ?? "PATH";
  const folders = env[path]?.split(delimiter).filter((dir) => !venv || resolve(top, dir, "..") !== venv);
  return { ...env, [path]: folders?.join(delimiter) };
}

// lib/workspace/prepare/commands.ts
var isSetupRecord = shaped({
  /** `PATH` at set-up, for teardown, since cron's own has almost nothing. */
  searchPath: optional(is.string),
  /** Commands have run, whose effects a restore does not bring back. */
  ran: optional(is.boolean),
  /** `prepare` has run, which writes only inside the folder. */
  prepared: optional(is.boolean),
  /** The caches that it made, which the trash and prune may delete. */
  caches: optional(each(is.below))
});
var setupFile = ({ dir }) => join(dir, "setup.json");
var readSetup = (root) => readRecord(setupFile(root), isSetupRecord);
var writeSetup = (root, record) => updateRecord(setupFile(root), record);
var notePrepared = (root, caches) => writeSetup(root, { ...readSetup(root), caches: [...new Set(caches.map(({ top }) => top))] });
function rootsOf(workspace) {
  const { members, path, project, stateDir } = workspace;
  const roots = members.map((member) => {
    return { member, path: member.path, source: projectOf(member.repository).root, dir: ownDir(member.gitDir) };
  });
  return isFolder(workspace) ? [...roots, { path, source: project.root, dir: stateDir }] : roots;
}
function memberSettings(repository, project, outer, say) {
  if (repository.commonDir === project.repository?.commonDir) return outer;
  const own = settingsOf(projectOf(repository), say);
  return own.include.length > 0 ? own : { ...own, include: outer.include };
}
function commandsAt({ member, source }, kind, settings) {
  const isUsers = !member && JSON.stringify(settings[kind]) === JSON.stringify(userSettings(source)[kind]);
  return isUsers ? [] : settings[kind];
}
var TAIL = 300;
var output = (chunk) => writeTo(2, chunk);
function divertOutput(to) {
  output = to;
}
var announce = (kind, text2) => output(Buffer.from(`${kind}: ${printable(text2)}
`));
async function runCommands(batch, root, commands, cwd = root.path) {
  const { kind, workspace, timeoutMs } = batch;
  if (commands.length === 0) return;
  const record = readSetup(root);
  writeSetup(root, { ...record, [kind === "prepare" ? "prepared" : "ran"]: true });
  const env = {
    ...kind === "prepare" ? prepareEnvironment(root.path) : { ...cleanEnvironment(), ...workspaceVariables(workspace) },
    ...kind === "teardown" && record?.searchPath ? { PATH: record.searchPath } : {},
    TREEKEEP_PATH: root.path,
    TREEKEEP_SOURCE: root.source
  };
  const deadline = batch.startedAt + timeoutMs;
  for (const command2 of commands) {
    let tail = "";
    const onOutput = (chunk) => {
      tail = (tail + chunk.toString()).slice(-TAIL);
      output(chunk);
    };
    announce(kind, command2);
    const options = { cwd, env, shell: true, onOutput, timeoutMs: Math.max(deadline - Date.now(), 1) };
    const failure = await run(command2, [], options).then(
      ({ code }) => code === 0 ? void 0 : `exited with ${code}`,
      (error) => {
        if (error instanceof Overdue) return `ran past setupTimeoutMs (${timeoutMs})`;
        throw new Refusal(`${kind} was cut short: ${causeOf(error)}`, hintOf(error));
      }
    );
    if (/[^\n]$/.test(tail)) output(Buffer.from("\n"));
    const what = `the ${kind} command \`${command2}\` ${failure ?? "ran"}`;
    log(kind, root.path, what);
    if (!failure) continue;
    const said = lastLine(tail.trim());
    const where = root.path === workspace.path ? "" : ` in ${root.path}`;
    const without = kind === "teardown" ? "" : " `treekeep create --no-setup` goes without.";
    throw new Refusal(`${what}${where}${said ? `: ${said}` : ""}`, `Fix it, or change the ${kind} setting.${without}`);
  }
}
async function tearDownAt(batch, root, commands) {
  if (hasFolder(batch.workspace, root.member)) return runCommands(batch, root, commands);
  return withScratch((empty) => runCommands(batch, root, commands, empty)).catch(
    (error) => leaveNotice(batch.workspace.project.store, `${root.path} was missing, and ${causeOf(error)}`)
  );
}
async function tearDown(workspace, roots = rootsOf(workspace)) {
  const planned = roots.filter(readSetup).flatMap((root) => {
    const { settings, skipped } = loadSettings(root.source);
    if (skipped.includes("teardown")) leaveNotice(workspace.project.store, untrustedNotice(root.source, skipped));
    const commands = commandsAt(root, "teardown", settings);
    return commands.length > 0 ? { root, commands } : [];
  });
  if (planned.length === 0) return false;
  const timeoutMs = loadSettings(workspace.project.root).settings.setupTimeoutMs;
  const batch = { kind: "teardown", workspace, startedAt: Date.now(), timeoutMs };
  for (const { root, commands } of planned.reverse()) await interruptible(() => tearDownAt(batch, root, commands));
  return true;
}
async function tearDownBegun(workspace) {
  try {
    const begun = rootsOf(workspace).filter((root) => readSetup(root)?.ran);
    await tearDown(workspace, begun);
  } catch (error) {
    leaveNotice(workspace.project.store, `The set-up of ${workspace.path} did not finish, and ${causeOf(error)}`);
  }
}

// lib/workspace/recover/undo.ts
function discardRegistrations(commonDir, gitDirs) {
  const aside = join(storeOf(commonDir), "discarded");
  eraseTree(commonDir, aside);
  for (const gitDir of gitDirs) {
    requireNoLink(commonDir, dirname(gitDir));
    renamePath(gitDir, aside);
    eraseTree(commonDir, aside);
  }
}
var isBeingMade = (gitDir, path) => lockReason(gitDir) === creationPin(keyOf(path));
function wasUsed(gitDir, path) {
  const isWhole = readText(join(gitDir, "commondir")) && /[^0\s]/.test(readText(join(gitDir, "HEAD")) ?? "");
  return !!isWhole && (exists(join(gitDir, "index")) || namesIn(path).length > 1);
}
function isHalfRegistered(gitDir, path) {
  if (lockReason(gitDir)) return isBeingMade(gitDir, path) && !exists(memberFile(gitDir)) && !wasUsed(gitDir, path);
  return basename(gitDir).startsWith(basename(path)) && namesIn(gitDir).every((name) => name === "locked");
}
function dropHalfRegistered({ path, commonDir }) {
  return withRegistry(commonDir, () => {
    const root = adminRoot(repositoryOf(commonDir));
    const halves = namesIn(root).map((id) => join(root, id)).filter((gitDir) => isHalfRegistered(gitDir, path));
    const isOurs3 = (gitDir) => gitDirOf(path) === gitDir || !gitDirOf(path) && readText(join(path, ".git")) === "";
    if (halves.some(isOurs3)) removeFile(path, join(path, ".git"));
    discardRegistrations(commonDir, halves);
  });
}
function madeBy(project, { path, name, isNew, members }) {
  const isOurs3 = (workspace) => workspace.record && isNamed(workspace, name);
  const whole = isNew ? workspaceAt(path) : void 0;
  if (whole && isOurs3(whole) && samePath(whole.path, path)) return [whole];
  const made = members.flatMap(({ commonDir, path: path2 }) => registeredAt(commonDir, path2) ?? []);
  const ours = made.filter((member) => isBeingMade(member.gitDir, member.path) || isOurs3(workspaceOf(member)));
  return ours.reverse().map((member) => ({ ...standalone(member), project, name }));
}
async function discard(workspace) {
  const identities = [identityOfTop(workspace), ...workspace.members.map(identityOf)];
  if (identities.map(isThere)[0]) eraseTree(dirname(workspace.path), workspace.path);
  else removeIfEmpty(dirname(workspace.path), workspace.path);
  for (const { repository, gitDir } of workspace.members.toReversed())
    await withRegistry(repository.commonDir, () => discardRegistrations(repository.commonDir, [gitDir]));
  if (workspace.record?.folder) eraseTree(stateHome(), workspace.stateDir);
}
var IN_FILES = /* @__PURE__ */ new Set(["modified", "deleted", "untracked", "ignored", "unnamed", "hidden"]);
async function trashHalfMade(workspace, failed) {
  for (const { gitDir } of workspace.members.filter(({ gitDir: gitDir2 }) => failed?.carry || !exists(join(gitDir2, "index")))) {
    removeFile(gitDir, join(gitDir, "index.lock"));
    await resetIndex(explicitLocation(gitDir));
  }
  const inspection = await inspect2(workspace, failed?.settings ?? DEFAULTS);
  const written = /* @__PURE__ */ new Map();
  for (const facts of inspection.members) {
    const { member, place, findings } = facts;
    facts.findings = findings.filter(({ kind }) => failed ? !IN_FILES.has(kind) : kind !== "deleted");
    if (!failed) continue;
    const look = { ...forDeleting(member), nested: inspection.nested, keepsUnignored: true };
    const { files, caches } = await filesOf(workspace, member, failed.settings, look);
    const root = member?.path ?? workspace.path;
    shed(placeCaches(caches, root, root, place), workspace.path, "its set-up failed");
    written.set(place, files);
  }
  const judged = { ...inspection, verdict: verdictOf(inspection.members) };
  if (failed && !mayHoldWork(judged.verdict) && [...written.values()].flat().length === 0) return discard(workspace);
  const { entry } = await putInTrash(judged, { keepBranches: true, shortLived: true });
  for (const { part, dir, tree } of storedParts(workspace.project, entry))
    recordSeeded(dir, tree, written.get(part.place) ?? [], "set-up");
  failed?.say(`What was written during set-up is in the trash for a day: treekeep restore ${shellQuote(entry.id)}`);
}
async function undoCreation(project, intent, failed) {
  const members = intent.members.filter(({ commonDir }) => exists(commonDir));
  for (const member of members.toReversed()) {
    await dropHalfRegistered(member);
    for (const dir of upward(member.path))
      if (isWithin(intent.path, dir) || exists(dir) && !removeIfEmpty(dirname(intent.path), dir)) break;
  }
  for (const made of madeBy(project, intent)) {
    const workspace = await repaired(made);
    const held2 = occupant(workspace, void 0);
    if (held2) throw held2;
    await tearDownBegun(workspace);
    const hasRun = () => rootsOf(workspace).some((root) => readSetup(root)?.ran || readSetup(root)?.prepared);
    if (failed && (isMissing(workspace) || !hasRun())) await discard(workspace);
    else await trashHalfMade(workspace, failed);
  }
  if (intent.isNew) removeIfEmpty(dirname(intent.path), intent.path);
  const stateDir = folderStateDir(intent.path);
  if (!project.repository && !exists(workspaceFile(stateDir))) eraseTree(stateHome(), stateDir);
  for (const { commonDir, branch, from: from2 } of members)
    if (from2)
      await deleteBranch(repositoryOf(commonDir), branch, from2).catch(
        (error) => log("error", intent.path, `the branch ${branch} stays: ${describe(error)}`)
      );
  dropIntent(project, intent.name);
  return "undone";
}

// lib/workspace/recover/recover.ts
var NOUNS = {
  create: "creation of",
  carry: "carrying of changes to",
  remove: "removal of",
  restore: "restoring of",
  merge: "merge of"
};
function isOfAnother(project, intent) {
  if (intent.op === "carry" || intent.op === "merge")
    return (workspaceAt(intent.path)?.project ?? project).store !== project.store;
  if (intent.op !== "create") return false;
  return intent.members.some(({ path, commonDir }) => {
    const own = [project.repository?.commonDir, gitDirOf(join(project.root, relative(intent.path, path)))];
    return exists(commonDir) && !own.includes(commonDir);
  });
}
async function recoverMerge(project, intent) {
  const checkout = checkoutAt(intent.checkout);
  const { outcome = "left", commit } = checkout ? await settleMerge(checkout, intent, true) : {};
  const isMerged = ({ repository }) => repository.commonDir === checkout?.repository.commonDir;
  const member = outcome === "finished" && workspaceAt(intent.path)?.members.find(isMerged);
  if (member && intent.squashed) noteSquash(member, { tip: intent.squashed, commit });
  dropIntent(project, intent.name);
  return outcome === "left" ? `left as it is, since ${intent.checkout} has changed` : outcome;
}
async function finishOrUndo(project, intent, say) {
  if (isOfAnother(project, intent)) {
    dropIntent(project, intent.name);
    return "left to the repository that began it";
  }
  if (intent.op === "create") return undoCreation(project, intent);
  if (intent.op === "carry") return finishCarry(project, intent, say);
  if (intent.op === "merge") return recoverMerge(project, intent);
  return (intent.op === "remove" ? recoverRemoval : recoverRestore)(project, intent);
}
async function recover(project, intent, say) {
  const what = `interrupted ${NOUNS[intent.op]} ${intent.path}`;
  try {
    const outcome = await finishOrUndo(project, intent, say);
    log("recover", intent.path, `${what} ${outcome}`);
    say(`An ${what} was ${outcome}.`);
  } catch (error) {
    throw new Refusal(`an ${what} cannot be finished or undone: ${describe(error)}`, "Then run `treekeep list`.");
  }
}
function lockAndRecover(project, name, say, action, waitMs) {
  const recovered = async () => {
    for (let intent = readIntent(project, name); intent; intent = readIntent(project, name))
      await recover(project, intent, say);
    return action();
  };
  return withWorkspaceMutex(project, name, recovered, waitMs);
}
async function renewEntryRefs(project, say, onFailure) {
  const known = /* @__PURE__ */ new Map();
  const renew = async (id, stored) => {
    const { repository, ref: ref2, dir, admin, tree, part } = stored;
    orElse(() => exists(dir) && fenceOff(join(dir, "../../..")));
    if (!repository || !exists(admin)) return;
    const refs = known.get(repository.commonDir) ?? await readRefs(repository, TRASH_REFS);
    known.set(repository.commonDir, refs);
    if (refs.has(ref2)) return;
    const keepAgain = async (entry) => {
      if (!entry || entry.remnant) return;
      await requireObjects(stored, repository);
      const tips = part.branches.map(({ tip }) => tip);
      await keepObjects({ path: tree, gitDir: admin, repository }, ref2, tips);
      say(`${ref2} was lost, and has been made again.`);
    };
    await withEntry(project, id, keepAgain, 0);
  };
  for (const entry of listEntries(project)) {
    for (const stored of storedParts(project, entry))
      await renew(entry.id, stored).catch((error) => error instanceof Busy || onFailure(error));
  }
}
async function repairRefs(project, say, onFailure) {
  const { repository } = project;
  const broken = repository ? await brokenRefs(repository, "refs/treekeep/") : [];
  if (!repository || broken.length === 0) return;
  for (const ref2 of broken) {
    const reflog = await readReflog(repository, repository.commonDir, ref2);
    const named2 = ref2.startsWith(DELETED) ? [{ oid: basename(ref2), message: void 0 }] : reflog;
    const oids = named2.map(({ oid }) => oid);
    const there = await objectTypes(repository, oids);
    const last = named2.findLast(({ oid }) => there.has(oid));
    dropBrokenRef(repository, ref2);
    if (last) await updateRefs(repository, [{ ref: ref2, to: last.oid }], { message: last.message });
    const line3 = `${ref2} was damaged, and has been ${last ? `set to ${last.oid.slice(0, 10)} again` : "taken away"}.`;
    log("recover", project.root, line3);
    say(line3);
  }
  await renewEntryRefs(project, say, onFailure);
}
async function recoverProject(project, say, onFailure) {
  const report = (error) => {
    if (error instanceof Busy) return;
    if (onFailure) return onFailure(error);
    log("error", project.root, describe(error));
    say(describe(error));
  };
  const attempt = (step) => step().catch(report);
  await attempt(async () => project.repository && clearOwnLocks(project.repository));
  await attempt(() => repairRefs(project, say, report));
  const dropHalfMade = () => isHalfMade(project) ? dropSpare(project, NOT_READY) : void 0;
  await attempt(async () => isHalfMade(project) && withSpare(project, dropHalfMade, 0));
  await attempt(() => settleHistories(project));
  for (const file of orElse(() => intentFiles(project), [])) {
    await attempt(async () => {
      const intent = intentIn(file);
      if (intent) await lockAndRecover(project, intent.name, say, () => {
      }, 0);
    });
  }
  for (const id of orElse(() => namesIn(trashDir(project)), [])) await attempt(() => finishEmptying(project, id));
}

// lib/workspace/adopt.ts
function nameFor({ path, project, stateDir }, { gitDir }) {
  const others = workspacesOf(project).filter((other) => other.stateDir !== stateDir);
  const namesOf2 = (one) => [flat(one.name), basename(one.path)];
  const idsOf = (one) => one.record ? [] : one.members.map((member) => basename(member.gitDir));
  const taken = new Set(others.flatMap((one) => [...namesOf2(one), ...idsOf(one)]).map((name) => name.toLowerCase()));
  const folder = basename(path);
  const plain2 = folder.replace(/[^\p{L}\p{N}_]+/gu, "-").replace(/^-|-$/g, "") || basename(gitDir).replace(/\W/g, "_");
  const preferred = [folder, isValidBranchName(folder) ? `${basename(dirname(path))}-${folder}` : plain2];
  for (let attempt = 2; ; ) {
    const name = preferred.shift() ?? `${plain2}-${attempt++}`;
    if (isValidBranchName(name) && !taken.has(name.toLowerCase())) return name;
  }
}
async function adoptLocked(found) {
  const workspace = reload(found);
  const member = workspace?.members[0];
  if (workspace && isManaged(workspace)) return new Refusal("it is managed already");
  if (workspace?.problem) return new Refusal(workspace.problem);
  const hint = "If you are done with it, use `treekeep remove`.";
  if (!member || isMissing(workspace)) return new Refusal("its folder is missing", hint);
  if (member.record?.top) return new Refusal("it was part of a workspace that is gone", hint);
  const madeAt = Math.min(await lastUse(workspace), statOf(join(member.gitDir, "commondir"))?.mtimeMs ?? Infinity);
  const name = nameFor(workspace, member);
  const record = { name, createdAt: new Date(madeAt).toISOString(), inner: [] };
  writeRecord(workspaceFile(workspace.stateDir), record, { sync: true });
  noteSighting(workspace);
  log("adopt", workspace.path, `adopted as ${name}`);
  return name;
}
async function adoptWorkspace(found, say) {
  const { project, name } = found;
  noteProject(project);
  if (isManaged(found) || !project.repository) return new Refusal("it is managed already");
  const { commonDir } = project.repository;
  return lockAndRecover(project, name, say, () => withRegistry(commonDir, () => adoptLocked(found)));
}

// lib/workspace/checkpoint/subject.ts
function undoableOf(workspace) {
  const { project, name, path } = workspace;
  return { project, name, path, workspace, history: historyOf(workspace) };
}
function findHistory(cwd, text2) {
  const path = realPath(resolve(cwd, expandHome(text2)));
  const isMeant = ({ history: history2, workspace: workspace2, newest: newest2 }) => {
    if (!newest2 || workspace2 && !isMissing(workspace2)) return history2.id === text2;
    const top = topOf(history2, newest2.now);
    return history2.id === text2 || isNamed(newest2.now, text2) || (text2 === "." && !exists(path) ? isWithin : samePath)(path, top);
  };
  const inProject = (project) => orElse(() => ownedHistories(project).find(isMeant)) ?? [];
  const here = [inProject(projectAt(cwd))].flat();
  const [only, other] = here.length > 0 ? here : knownProjects().flatMap(inProject);
  if (!only?.newest || other) return void 0;
  const { history, workspace, newest } = only;
  return { project: history.project, name: newest.now.name, path: topOf(history, newest.now), workspace, history };
}
function requireCheckpoints({ path, workspace }, settings) {
  if (!workspace || isMissing(workspace) || wantsCheckpoints(workspace, settings)) return;
  if (isHome(workspace)) throw new Refusal(`${path} is your home folder, which gets no checkpoints`);
  throw new Refusal(`checkpoints are off in ${path}`, 'Set "checkpoints" to "all".');
}

// lib/workspace/checkpoint/tips.ts
async function startOf2(member) {
  const { repository } = member;
  const origin = originOf(member);
  const main2 = origin ? void 0 : await readHead({ gitDir: repository.commonDir, repository });
  return main2?.branch && main2.branch !== (await readHead(member)).branch ? tipOfRef(repository, HEADS + main2.branch) : origin?.start;
}
async function saveTips(workspace) {
  for (const member of workspace.members) {
    const { repository } = member;
    const { branch } = await readHead(member);
    if (!branch) continue;
    const tip = await tipOfRef(repository, HEADS + branch);
    if (!tip || tip === await startOf2(member)) continue;
    await saveTip(repository, tipRef(workspace, member), branch, tip);
    await watchPush(member, branch, tip);
  }
}
async function loneTipOf(repository, all, name, remoteTip) {
  const tip = all.refs.get(TIPS + flat(name))?.oid;
  if (!tip || (await commitsBeyond(repository, [tip], LASTING)).size === 0) return void 0;
  return await proofOfMerge(repository, tip, targetTips(all).concat(remoteTip ?? [])) ? void 0 : tip;
}
async function judgeOrphans(repository, all, prefixes) {
  const found = [...all.refs].filter(([ref2]) => prefixes.some((prefix2) => ref2.startsWith(prefix2)));
  if (found.length === 0) return [];
  const workspaces = workspacesOf(projectOf(repository));
  const live = new Set(workspaces.flatMap((one) => one.members.map((member) => tipRef(one, member))));
  const orphans = found.filter(([ref2]) => !live.has(ref2));
  const rows = await mapParallel(orphans, async ([ref2, { oid: tip }]) => {
    const { branch: named2, isDue } = await branchNamedBy(repository, ref2);
    const isUnmoved = named2 && named2 !== all.main.name && all.refs.get(HEADS + named2)?.oid === tip;
    const origin = isUnmoved ? await originOfBranch(repository, all, named2) : void 0;
    const { branch, target } = origin && (origin.ownsBranch || isDue) ? origin : {};
    return { ref: ref2, tip, branch, target, targets: targetTips(all, target, branch) };
  });
  return (await checkMerged(repository, rows)).map((row) => ({ ...row, integrated: !!row.proof }));
}
async function orphanTips(repository) {
  const rows = await judgeOrphans(repository, await readBranches(repository), [TIPS]);
  const tips = rows.map(({ tip }) => tip);
  const alone = await commitsBeyond(repository, tips, LASTING);
  return rows.map((row) => ({ ...row, name: row.ref.slice(TIPS.length), only: alone.has(row.tip) }));
}
async function dropTips(repository, tips) {
  const deletions = tips.map(({ ref: ref2, tip }) => ({ ref: ref2, from: tip }));
  await updateRefs(repository, deletions);
  for (const { ref: ref2, tip } of tips)
    log("empty", repository.path, `dropped the saved tip ${ref2.slice(TIPS.length)} (${tip})`);
}
async function expireDeleted(repository, { refs }, { trashDays, dryRun }) {
  const all = [...refs].filter(([ref2]) => ref2.startsWith(DELETED));
  const isOver = (ref2) => Number.parseInt(ref2.slice(DELETED.length), 10) + trashDays * DAY_MS <= Date.now();
  const over = all.flatMap(([ref2, { oid }]) => isOver(ref2) ? { ref: ref2, from: oid } : []);
  if (!dryRun) await updateRefs(repository, over);
  return new Set(all.flatMap(([ref2, { oid }]) => isOver(ref2) ? [] : oid));
}
async function dropMerged(repository, options) {
  const { trashDays, dryRun, onFailure } = options;
  const branches = await readBranches(repository);
  const held2 = await expireDeleted(repository, branches, options);
  const deleted = /* @__PURE__ */ new Set();
  const rows = await judgeOrphans(repository, branches, [TIPS, MADE]);
  const merged2 = rows.filter(({ integrated }) => integrated);
  for (const { branch: name, tip, target } of uniqueBy(merged2, "branch")) {
    if (!name) continue;
    try {
      const along = trashDays > 0 ? [keepForTrashDays(tip)] : [];
      const whyKept = dryRun ? whyInUse(repository, name, tip) : deleteMerged(repository, { name, tip, target }, along);
      if (await whyKept) continue;
      if (!dryRun) log("empty", repository.path, `deleted the merged branch ${name} (${tip})`);
      if (trashDays > 0) held2.add(tip);
      deleted.add(name);
    } catch (error) {
      onFailure(new Refusal(`the merged branch ${name} stays: ${causeOf(error)}`, "Prune tries again."));
    }
  }
  const spent = rows.filter(({ branch }) => !dryRun && (!branch || deleted.has(branch)));
  const tips = spent.filter(({ ref: ref2, tip, integrated }) => ref2.startsWith(TIPS) && integrated && !held2.has(tip));
  await dropTips(repository, tips).catch(onFailure);
  const made = spent.flatMap(({ ref: ref2, tip }) => ref2.startsWith(MADE) ? { ref: ref2, from: tip } : []);
  await updateRefs(repository, made).catch(onFailure);
  return [...deleted];
}

// lib/workspace/trash/recheck.ts
async function looseCommits({ part, admin }, repository) {
  const { branches, target } = part;
  const targets = targetTips(await readBranches(repository), target);
  const squashed = await squashedTipIn({ gitDir: admin, repository }, targets);
  const commits = part.commits.filter((oid) => oid !== squashed);
  const former = commits.filter((oid) => branches.some(({ tip }) => tip === oid));
  const current = commits.filter((oid) => !former.includes(oid));
  return commitFindings(await unreachableCommits(repository, { current, former, targets }));
}
function recordOf({ findings, failures, nested, caches = [] }) {
  const paths = findings.map(({ detail }) => detail.replace(/\/$/, ""));
  const classes = new Map(caches.map((path) => [comparable(path), "cache"]));
  for (const [index, finding] of findings.entries())
    classes.set(comparable(paths[index] ?? ""), isLeftover(finding) ? "leftover" : "work");
  const otherwise = failures.length > 0 || nested ? "work" : void 0;
  const classOf = (path) => {
    const known = [...foldersAbove(path), path].map((one) => classes.get(comparable(one))).findLast(Boolean);
    return known === "cache" ? void 0 : known ?? otherwise;
  };
  return { classOf, paths };
}
var isFailedCreation = ({ path, parts }) => parts.some(({ place, lock }) => lock === creationPin(keyOf(join(path, place))));
function filesIn(stored, entry, patterns2, thorough) {
  const { part, repository, dir, tree, admin } = stored;
  const records = [repository ? ownDir(admin) : admin, dir];
  return inspectFiles(repository && explicitLocation(admin, tree), {
    root: tree,
    members: [],
    nested: findNested(tree),
    rules: userRules(patterns2, part.place, entry.patterns),
    opensShared: true,
    target: repository && { repository, target: part.target },
    keepsUnignored: !isFailedCreation(entry),
    sourceOf: sourceTest({ root: tree, home: join(entry.path, part.place), records, main: repository?.path }),
    recorded: recordOf(part),
    removedAt: Date.parse(entry.removedAt),
    head: part.head,
    thorough
  });
}
function addFindings({ findings }, more) {
  const known = new Set(findings.map(({ detail }) => detail));
  for (const finding of more) if (finding.kind !== "deleted" && !known.has(finding.detail)) findings.push(finding);
}
async function recheckPart(stored, entry, patterns2, thorough) {
  const { part, repository, home: home3, tree, admin } = stored;
  const findings = part.findings.filter((finding) => finding.kind !== "commit" && !isLeftover(finding));
  const facts = { place: part.place, findings, failures: [...part.failures], branches: [] };
  try {
    requireNoLink(home3, tree);
    if (isCutOff(stored, entry)) facts.failures.push("its folder is back, and `treekeep restore` reconnects it");
    if (repository) {
      addFindings(facts, await looseCommits(stored, repository));
      const record = readRecord(memberFile(admin), isMemberRecord);
      addFindings(facts, await inspectAdmin({ path: tree, gitDir: admin, repository, record }));
    }
    if (!exists(tree)) return { facts, caches: [] };
    const now2 = await filesIn(stored, entry, patterns2, thorough && findings.length === 0);
    addFindings(facts, now2.findings);
    facts.failures.push(...now2.unreadable.slice(0, 1).map(unreadableReason));
    const caches = placeCaches(now2.caches, home3, tree, part.place);
    return { facts: { ...facts, sources: now2.sources, units: now2.units }, caches, keys: now2.keys };
  } catch (error) {
    facts.failures.push(describe(error));
    return { facts, caches: [] };
  }
}
async function recheckRemnantPart({ part, home: home3, tree }, entry, patterns2) {
  if (!exists(tree)) return { facts: { ...part, branches: [] }, caches: [] };
  requireNoLink(home3, tree);
  const recorded = { classOf: () => "leftover", paths: [] };
  const scope = { rules: userRules(patterns2, part.place, entry.patterns), recorded, sources: part.sources };
  const { findings, sources, caches, unreadable } = await inspectLoose(tree, scope);
  if (unreadable[0]) throw new Refusal(unreadableReason(unreadable[0]));
  return { facts: { ...part, branches: [], findings, sources }, caches: placeCaches(caches, home3, tree, part.place) };
}
async function recheck(project, entry, patterns2, thorough) {
  const checked2 = await mapParallel(
    storedParts(project, entry),
    (stored) => (entry.remnant ? recheckRemnantPart : recheckPart)(stored, entry, patterns2, thorough)
  );
  const parts = checked2.map(({ facts }) => facts);
  for (const { facts, keys } of parts.some(({ findings }) => findings.some(isLeftover)) ? checked2 : []) {
    addFindings(facts, keys?.leftovers.map(asLeftover) ?? []);
    facts.units = facts.units?.concat(keys?.units ?? []);
  }
  return { verdict: verdictOf(parts), parts, caches: checked2.flatMap(({ caches }) => caches) };
}

// lib/workspace/trash/examine.ts
var isSummary = shaped({
  verdict: isVerdict,
  holdsWork: is.boolean,
  leftovers: each(is.string),
  sizeBytes: optional(is.count)
});
var readSummary = (project, id) => readIfWhole(recordsOf(project, id).summary, isSummary);
function summaryOf({ verdict, parts }, sizeBytes) {
  return { verdict, holdsWork: holdsWork(parts), leftovers: leftoversOf(parts), sizeBytes };
}
var writeSummary = (project, id, summary) => orElse(() => updateRecord(recordsOf(project, id).summary, summary, { overDamaged: true }));
var noteCheck = (project, id, check2, keepsSize) => writeSummary(project, id, summaryOf(check2, keepsSize ? readSummary(project, id)?.sizeBytes : void 0));
var entrySize = (project, entry) => entry.sizeBytes ?? sumOf(storedParts(project, entry), ({ dir }) => sizeOf(dir));
function summaryWithSize(project, entry, options) {
  const { check: check2, dryRun } = options;
  const known = check2 ? summaryOf(check2) : readSummary(project, entry.id);
  const summary = { ...known ?? summaryOf(entry), sizeBytes: known?.sizeBytes ?? entrySize(project, entry) };
  if (known?.sizeBytes === void 0 && !dryRun && !entry.remnant) writeSummary(project, entry.id, summary);
  return summary;
}
var expiresAt = (entry, settings) => Date.parse(entry.removedAt) + Math.min(settings.trashDays, entry.keepDays ?? Infinity) * DAY_MS;
async function examine2(project, entry, settings) {
  if (entry.remnant) return { ...entry, caches: [] };
  return recheck(project, entry, patternsOf(project, settings), expiresAt(entry, settings) <= Date.now());
}
function entryRow(project, entry, settings, check2) {
  const { id, name, path, root, removedAt, remnant = false } = entry;
  const { verdict, holdsWork: holdsWork2, leftovers, sizeBytes } = summaryWithSize(project, entry, { check: check2 });
  const expiry = remnant || holdsWork2 ? null : new Date(Math.min(expiresAt(entry, settings), 8e15)).toISOString();
  const trees = storedParts(project, entry).filter(({ part }) => part.hasTree);
  const files = (trees.find(({ part }) => remnant && part.findings.length > 0) ?? trees[0])?.tree ?? null;
  return { id, name, path, root, files, remnant, leftovers, removedAt, expiresAt: expiry, sizeBytes, ...verdict };
}
var MOST_CHECKED = 10;
var entryRows = (project, entries, settings) => mapParallel([...entries.entries()], async ([index, entry]) => {
  const check2 = index < MOST_CHECKED || entry.remnant ? await examine2(project, entry, settings) : void 0;
  return entryRow(project, entry, settings, check2);
});
function damageOf(project, id, isRemnant) {
  const records = recordsOf(project, id);
  const record = isRemnant ? records.remnant : records.entry;
  try {
    const intent = !isRemnant && intentToMove(project, id);
    if (intent && intentIn(intent) || readEntry(project, id, record)) return void 0;
  } catch (error) {
    return { kind: "unreadable", reason: describe(error) };
  }
  const why = readIfWhole(records.stuck, shaped({ why: is.text }))?.why ?? "run `treekeep trash empty`";
  if (exists(records.emptying)) return { kind: "stuck", reason: `${id} is not fully emptied: ${why}` };
  const reason = `${record} is gone. To give it up: \`treekeep trash empty ${shellQuote(id)} --force\`.`;
  return exists(join(record, "../0")) ? { kind: "lost", reason } : void 0;
}
function damagedRow(project, id, { kind, reason }) {
  const dirs = storesOf(project, id).flatMap((one) => foldersOf2(one, id));
  const parts = dirs.flatMap((dir) => orElse(() => pathsIn(dir), []));
  const trees = parts.map((part) => join(part, "tree")).filter((tree) => orElse(() => exists(tree), true));
  const where = `Its files are in ${(trees.length > 0 ? trees : dirs).join(" and ")}`;
  const commits = `its commits, if any, under ${TRASH_REFS}${id}`;
  const reasons = [kind === "stuck" ? reason : `${reason} ${where}, and ${commits}`];
  const [name, path = ""] = [id.replace(/-\d{8}-\d{6}-\w*$/, ""), dirs[0]];
  const removedAt = new Date(Date.now() - ageOf(path)).toISOString();
  const about = { id, name, path, root: project.root, files: trees[0] ?? path, remnant: false, leftovers: [] };
  return { ...about, removedAt, expiresAt: null, sizeBytes: sumOf(dirs, sizeOf), state: "unknown", reasons };
}
function damagedEntries(project, { remnants = true } = {}) {
  const entries = new Set(namesIn(trashDir(project)));
  return [.../* @__PURE__ */ new Set([...entries, ...remnants ? namesIn(remnantsDir(project)) : []])].flatMap((id) => {
    const damage = damageOf(project, id, !entries.has(id));
    return damage ? { kind: damage.kind, row: damagedRow(project, id, damage) } : [];
  });
}

// lib/workspace/lookup.ts
var looksLikePath = (text2) => /^(\.\.?|~)($|[/\\])|^[/\\]|^\w:[/\\]/.test(text2);
var pathOf2 = (cwd, text2) => realPath(resolve(cwd, expandHome(text2)));
var named = (text2) => (one) => isNamed(one, text2);
function projectsWhere(has) {
  return knownProjects().filter((project) => orElse(() => has(project)));
}
function whereElse(project, cwd, text2, listOf2) {
  const [trashed] = entriesFor(project, cwd, text2);
  if (trashed) return `It is in the trash: treekeep restore ${shellQuote(trashed.id)}`;
  const live = workspacesOf(project).find(named(text2));
  if (live) return `It has not been removed: it is in ${live.path}.`;
  const names = listOf2(project).map(({ name }) => name);
  const near = closest(text2, names);
  if (near) return `Did you mean ${near}?`;
  const flags = projectsWhere((other) => listOf2(other).some(named(text2))).map(
    ({ root }) => `\`-C ${shellQuote(root)}\``
  );
  return flags.length > 0 ? `Another project has one: add ${flags.join(" or ")}.` : void 0;
}
var NoSuchWorkspace = class extends Refusal {
};
function atMostOne(found, text2, key, hint) {
  if (found.length > 1) throw new Refusal(`${text2} could mean ${found.map((one) => one[key]).join(" or ")}`, hint);
  return found[0];
}
function workspaceRegisteredAt(cwd, path) {
  const isAt = (workspace) => [workspace, ...workspace.members].some((top) => samePath(top.path, path));
  const at = (project) => workspacesOf(project).find(isAt);
  return orElse(() => at(projectAt(cwd))) ?? projectsWhere((other) => !!at(other)).map(at)[0];
}
async function findWorkspace(cwd, text2) {
  const path = pathOf2(cwd, text2);
  const around = orElse(() => workspaceAt(path));
  const isTop = around && (path === cwd || [around, ...around.members].some((top) => samePath(top.path, path)));
  const all = looksLikePath(text2) ? [] : workspacesOf(projectAt(cwd));
  const mayBePath = looksLikePath(text2) || /[/\\]/.test(text2);
  const byPath2 = isTop ? around : mayBePath && workspaceRegisteredAt(cwd, path);
  const found = [...all.filter(named(text2)), ...byPath2 ? [byPath2] : []];
  for (const workspace of found.length > 0 ? [] : all) {
    const [top] = workspace.members;
    if (top && await occupiedBranch(top).catch(() => {
    }) === text2) found.push(workspace);
  }
  const only = atMostOne(uniqueBy(found, "path"), text2, "path", "Give its path.");
  if (only) return only;
  const what = looksLikePath(text2) ? `linked worktree or workspace at ${path}` : `workspace ${text2}`;
  const hint = orElse(() => whereElse(projectAt(cwd), cwd, text2, workspacesOf));
  throw new NoSuchWorkspace(`there is no ${what}`, hint ?? "See `treekeep list --all`.");
}
async function findUndoable(cwd, text2) {
  try {
    return undoableOf(await findWorkspace(cwd, text2));
  } catch (error) {
    if (!(error instanceof NoSuchWorkspace)) throw error;
    const path = pathOf2(cwd, text2);
    const main2 = looksLikePath(text2) && exists(path) ? checkoutAsWorkspace(path) : void 0;
    const isMain = main2 && isMainCheckout(main2) && (text2 === "." || samePath(main2.path, path));
    const found = isMain ? undoableOf(main2) : findHistory(cwd, text2);
    if (!found) throw error;
    return found;
  }
}
function entriesFor(project, cwd, text2) {
  const path = pathOf2(cwd, text2);
  const pick = (all) => {
    const byId = all.filter(({ id }) => id === text2);
    return byId.length > 0 ? byId : all.filter((entry) => isNamed(entry, text2) || samePath(entry.path, path));
  };
  const whole = pick(listEntries(project));
  return whole.length > 0 ? whole : pick(listRemnants(project));
}
var allEntries = (project) => [...listEntries(project), ...listRemnants(project)];
function entryNamed(project, cwd, text2) {
  const only = atMostOne(entriesFor(project, cwd, text2), text2, "id", "Give its id; the first is the newest.");
  const damaged2 = !only && damagedEntries(project).find(({ row }) => row.id === text2 || isNamed(row, text2));
  if (damaged2) throw new Refusal(damaged2.row.reasons.join());
  return only;
}
function trashAround({ root, store, repository }) {
  const isMember = ({ parts }) => parts.some(({ commonDir }) => commonDir === repository?.commonDir);
  return knownProjects().filter((project) => project.store !== store && isWithin(root, project.root)).map((project) => ({ project, entries: allEntries(project).filter(isMember) })).filter(({ entries }) => entries.length > 0);
}
function projectWithEntry(cwd, text2, around) {
  const project = projectAt(cwd);
  if (entriesFor(project, cwd, text2).length > 0) return project;
  const folder = around ? trashAround(project).find(({ entries }) => entries.some(named(text2))) : void 0;
  const isExact = ({ id, path }) => id === text2 || looksLikePath(text2) && samePath(path, pathOf2(cwd, text2));
  return folder?.project ?? projectsWhere((other) => allEntries(other).some(isExact))[0] ?? project;
}
var noEntry = (project, cwd, text2) => new Refusal(`there is no trash entry ${text2}`, whereElse(project, cwd, text2, allEntries) ?? "See `treekeep trash`.");
async function loneTips({ repository }, entries) {
  const trashed = new Set(entries.flatMap(({ parts }) => parts.map(({ tip }) => tip?.save)));
  const tips = repository ? await orphanTips(repository) : [];
  return tips.filter(({ only, integrated, tip }) => only && !integrated && !trashed.has(tip));
}
async function findSaved(project, cwd, text2) {
  const lost = damagedEntries(project).find(({ kind, row }) => kind === "lost" && row.id === text2);
  if (lost) return { row: lost.row, giveUp: () => giveUpEntry(project, text2, true) };
  const { history, name = "", path = "" } = findHistory(cwd, text2) ?? {};
  if (history?.id === text2)
    return { row: { id: text2, name, path, state: "holds-work", reasons: [] }, giveUp: () => giveUpHistory(history) };
  const entry = entryNamed(project, cwd, text2);
  if (entry) return { entry, row: { ...entry, ...entry.verdict }, giveUp: () => giveUpEntry(project, entry.id) };
  const [{ repository }, lone] = [project, (await loneTips(project, listEntries(project))).find(named(text2))];
  if (!lone || !repository) throw noEntry(project, cwd, text2);
  return { tip: { name: lone.name, oid: lone.tip }, giveUp: () => dropTips(repository, [lone]).then(() => 0) };
}

// lib/cli/context.ts
function requireProject(project) {
  if (isProject(project)) return project;
  throw new Refusal(
    `${project.root} is not a git repository, and no workspace was made from it`,
    "Change to one, or give -C DIR; `treekeep list --all` shows those in use."
  );
}
async function currentProject(call) {
  const project = requireProject(projectAt(call.cwd));
  await recoverProject(project, call.status);
  return project;
}
async function inEachProject(call, action) {
  if (!call.has("all")) return [await action(await currentProject(call))];
  const all = [...knownProjects(call.fail), ...orElse(() => [projectAt(call.cwd)], []).filter(isProject)];
  const projects = uniqueBy(all, "store");
  for (const project of projects) await recoverProject(project, call.status);
  const results = [];
  for (const project of projects)
    await action(project).then(
      (result) => results.push(result),
      (error) => call.fail(project.root, error)
    );
  return results;
}
async function namedWorkspace(call) {
  await recoverProject(projectAt(call.cwd), call.status);
  const workspace = await findWorkspace(call.cwd, call.operands[0] ?? ".");
  noteProject(workspace.project);
  return workspace;
}
async function namedWorkspaces(call) {
  await recoverProject(projectAt(call.cwd), call.status);
  const found = [];
  for (const text2 of new Set(call.operands)) {
    const workspace = await findWorkspace(call.cwd, text2).catch((error) => call.fail(text2, error));
    if (workspace) found.push(workspace);
  }
  for (const { project } of found) noteProject(project);
  return uniqueBy(found, "path");
}
async function projectOfEntry(call, text2, { around = false } = {}) {
  const here = projectAt(call.cwd);
  await recoverProject(here, call.status);
  const project = projectWithEntry(call.cwd, text2, around);
  if (project.store !== here.store) await recoverProject(project, call.status);
  return project;
}
var leaveFolder = () => process.chdir(SYSTEM.rootFolder);

// lib/cli/adopt.ts
var adoptCommand = {
  name: "adopt",
  summary: "Make worktrees of other tools or people managed, so that prune takes them when they are finished",
  operands: "[NAME...]",
  flags: { all: { summary: "Every worktree of this project that is not managed" } },
  reports: true,
  async run(call) {
    const [isAll, hasNames] = [call.has("all"), call.operands.length > 0];
    if (isAll === hasNames) throw new UsageError("give either NAME or --all");
    const adopted = [];
    const skipped = [];
    const chosen = isAll ? workspacesOf(await currentProject(call)).filter((one) => !isManaged(one)) : await namedWorkspaces(call);
    for (const workspace of chosen) {
      const { name, path } = workspace;
      const result = await adoptWorkspace(workspace, call.status).catch((error) => call.fail(name, error));
      if (typeof result === "string") adopted.push({ name: result, path });
      else if (result) skipped.push({ name, path, reason: describe(result) });
    }
    call.report({ adopted, skipped, errors: call.errors }, () => [
      ...adopted.map(({ name, path }) => `Adopted ${path} as ${name}.`),
      ...skipped.map(({ path, reason }) => `Skipped ${path}: ${reason}`),
      ...adopted.length > 0 ? ["To see what prune will take: treekeep prune --dry-run"] : [],
      ...isAll && chosen.length === 0 ? ["There is no worktree to adopt."] : []
    ]);
    const hasUnfit = adopted.length < chosen.filter((one) => !isManaged(one)).length;
    return hasUnfit && !isAll ? 1 : 0;
  }
};

// lib/system/foreground.ts
var PASSED_ON = ["SIGINT", "SIGQUIT", "SIGTERM", "SIGHUP", "SIGUSR2"];
function childGetsKeys() {
  if (process.platform === "win32") return true;
  const own = procStatOf("self");
  return own ? own.group === own.foreground : require("node:tty").isatty(0);
}
function spawnInherited([command2 = "", ...given], cwd, env) {
  const path = /[/\\]/.test(command2) ? resolve(cwd, command2) : command2;
  const program = process.platform === "win32" ? onPath(path, env) : command2;
  if (program === void 0) throw Object.assign(new Error(), { code: "ENOENT" });
  const { file, args, ...how } = startOf(program, given);
  return childProcess().spawn(file, args, { ...how, cwd, env: { ...env, PWD: cwd }, stdio: "inherit" });
}
async function runInForeground(line3, { cwd, env, onStart }) {
  let child2;
  let wasStopped = false;
  const pass = (signal) => {
    if ((signal === "SIGINT" || signal === "SIGQUIT") && childGetsKeys()) return;
    wasStopped ||= signal !== "SIGUSR2";
    if (process.platform !== "win32") child2?.kill(signal);
  };
  for (const signal of PASSED_ON) process.on(signal, pass);
  try {
    const code = await new Promise((end, fail2) => {
      child2 = spawnInherited(line3, cwd, env);
      child2.on("error", (error) => child2?.pid === void 0 && fail2(error));
      child2.on("exit", (exit, signal) => end(exit ?? 128 + (signal ? constants2.signals[signal] : 0)));
      if (child2.pid !== void 0) onStart(child2.pid);
    });
    return { code, wasStopped };
  } catch (error) {
    if (errorCode(error) === "ENOENT")
      return { code: 127, failure: new Refusal(`${line3[0]} was not found`, "Check its name, and PATH.") };
    const failure = error instanceof Refusal ? error : new Refusal(`${line3[0]} could not be run: ${errorCode(error)}`);
    return { code: 126, failure };
  } finally {
    for (const signal of PASSED_ON) process.off(signal, pass);
  }
}

// lib/git/diff.ts
var PLAIN = ["--no-color", "--no-ext-diff", "--no-textconv"];
async function patchBetween(dir, from2, to) {
  const args = ["diff", "--no-index", ...PLAIN, "--no-prefix", "--no-renames", "--", from2, to];
  const patch = await git({ path: dir }, args, { encoding: "latin1", expect: [0, 1] });
  const header = new RegExp(`^diff --git ("?)(?:${from2}|${to})/(.*) ("?)(?:${from2}|${to})/\\2$`, "gm");
  return Buffer.from(patch.replace(header, `diff --git $1${from2}/$2 $3${to}/$2`), "latin1");
}
async function uncommittedPatch(location, head, untracked2, prefix2) {
  const flags = [...PLAIN, `--src-prefix=a/${prefix2}`, `--dst-prefix=b/${prefix2}`];
  const options = { encoding: "latin1", expect: [0, 1] };
  const base4 = head ?? (await git(location, ["hash-object", "-t", "tree", "--stdin"], { input: "" })).trim();
  const diff = (...more) => git(location, ["diff-index", "-p", ...flags, ...more, base4, "--"], options);
  const [changed, staged] = [await diff("--submodule=diff", "--ignore-submodules=untracked"), await diff("--cached")];
  const sections = (patch) => patch.split(/^(?=diff --git )/m).filter(Boolean);
  const headOf = (section2) => section2.slice(0, section2.indexOf("\n"));
  const seen = new Set(sections(changed).map(headOf));
  const onlyStaged = sections(staged).filter((section2) => !seen.has(headOf(section2)));
  const isWanted2 = (path) => untracked2.some((one) => one.endsWith("/") ? path.startsWith(one) : path === one);
  const others = fields(await git(location, ["ls-files", "-z", "--others", "--exclude-standard"]));
  const added2 = await mapParallel(
    others.filter((path) => !path.endsWith("/") && isWanted2(path)),
    (path) => git(location, ["diff", "--no-index", ...flags, "--", "/dev/null", path], options)
  );
  return Buffer.from([changed, ...onlyStaged, ...added2].join(""), "latin1");
}
function patchSince(checkout, findBases, paths, prefix2, style) {
  return withScratchObjects(checkout.repository, async (dir, objects) => {
    const env = { ...objects, GIT_INDEX_FILE: join(dir, "index"), COLUMNS: String(style.columns ?? 80) };
    const options = { env, encoding: "latin1", config: { ...STRICT, "core.splitIndex": "false" } };
    const empty = async (type) => (await git(checkout, ["hash-object", "-w", "-t", type, "--stdin"], { env, input: "" })).trim();
    const addUntracked = async () => {
      const [others, blob] = await together([
        git(checkout, ["ls-files", "-z", "--others", "--exclude-standard", "--", ...paths], { encoding: "latin1" }),
        empty("blob"),
        copyIndex(checkout, join(checkout.gitDir, "index"), env.GIT_INDEX_FILE)
      ]);
      const entries = fields(others).flatMap((path) => path.endsWith("/") ? [] : `100644 ${blob}	${path}`);
      await gitOnEach(checkout, ["update-index", "-z", "--index-info"], entries, options);
    };
    const [[first, second]] = await together([findBases(), addUntracked()]);
    const base4 = first && second ? (await previewMerge(checkout, first, second, env)).tree : first;
    const prefixes = [`--src-prefix=a/${prefix2}`, `--dst-prefix=b/${prefix2}`];
    const looks = [style.stat ? "--stat" : "-p", `--color=${style.color ? "always" : "never"}`, ...prefixes];
    const args = ["diff-index", ...PLAIN, "-M", "--ignore-submodules=untracked", ...looks];
    const patch = await git(checkout, [...args, base4 ?? await empty("tree"), "--", ...paths], options);
    return Buffer.from(patch, "latin1");
  });
}
var colorsDiffs = async (location) => await gitLine(location, ["config", "--get-colorbool", "color.diff", "true"]) === "true";
async function pageDiff(location, text2) {
  const pager = (await readConfig(location)).get("pager.diff") ?? "true";
  const alias = ["-c", "alias.treekeep-diff=!cat", "-c", `pager.treekeep-diff=${pager}`, "treekeep-diff"];
  await withScratch((dir) => {
    writeFileSync(join(dir, "diff"), text2);
    return runInForeground(["git", ...alias, join(dir, "diff")], {
      cwd: location.path,
      env: cleanEnvironment(),
      onStart() {
      }
    });
  });
}

// lib/system/current-folders.ts
function readDetails(pid) {
  const stat = procStatOf(pid);
  const line3 = readFileSync(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " ").trim();
  return stat && { group: Number(stat.group), command: line3.replace(/^\/\S*\//, "") || stat.name };
}
function readProc2() {
  return namesIn("/proc").flatMap((pid) => {
    const folder = Number(pid) > 0 && orElse(() => readlinkSync(`/proc/${pid}/cwd`));
    return folder ? { pid: Number(pid), folder, details: () => orElse(() => readDetails(pid)) } : [];
  });
}
function parseLsof(output2) {
  const unescaped = (text2) => text2.replace(/(\\x[0-9a-f]{2})+/g, (run2) => Buffer.from(run2.replaceAll("\\x", ""), "hex").toString());
  return output2.split(/^(?=p)/m).flatMap((block) => {
    const field = (letter) => unescaped(new RegExp(`^${letter}(.*)`, "m").exec(block)?.[1] ?? "");
    const details = () => ({ group: Number(field("g")), command: field("c") });
    return field("n") ? { pid: Number(field("p")), folder: field("n"), details } : [];
  });
}
function askLsof() {
  const args = ["-w", "-n", "-P", "-d", "cwd", "-F", "pgcn"];
  const { stdout, stderr } = runNow("/usr/sbin/lsof", args, { cwd: "/", timeoutMs: 3e4 });
  if (stdout.length === 0) throw new Refusal(`lsof did not list the processes: ${stderr.trim()}`);
  return parseLsof(stdout.toString());
}
function currentFolders() {
  if (process.platform === "linux") return readProc2();
  return process.platform === "darwin" ? askLsof() : [];
}
function commandLines() {
  if (process.platform !== "darwin") return /* @__PURE__ */ new Map();
  const { stdout } = runNow("/bin/ps", ["-Aww", "-o", "pid=", "-o", "args="], { cwd: "/", timeoutMs: 3e4 });
  return new Map([...stdout.toString().matchAll(/^ *(\d+) (.*)/gm)].map(([, pid, line3]) => [Number(pid), line3]));
}
function commandOfOther({ pid, details }) {
  const own = orElse(() => Number(readlinkSync("/proc/self")), process.pid);
  const found = pid === own ? void 0 : details();
  return found && !isOwnChild(found.group) ? found.command : void 0;
}
function deletedFolder() {
  const path = orElse(() => readlinkSync("/proc/self/cwd").replace(/ \(deleted\)$/, ""), process.env.PWD);
  return path && isAbsolute(path) ? path : void 0;
}

// lib/system/width.ts
var patterns;
var EAST_ASIAN = "\\u1100-\\u115f\\u2e80-\\u303e\\u3041-\\ua4cf\\ua960-\\ua97f\\uac00-\\ud7a3\\uf900-\\ufaff\\ufe10-\\ufe19\\ufe30-\\ufe6f\\uff01-\\uff60\\uffe0-\\uffe6\\u{20000}-\\u{3fffd}";
var JOINED = "\\p{Mn}\\p{Me}\\p{Emoji_Modifier}\\u1160-\\u11ff\\u{e0020}-\\u{e007f}";
function glyphsOf(text2) {
  patterns ??= {
    glyph: new RegExp(`\\p{RI}{2}|.(?:[${JOINED}]|\\u200d\\p{Extended_Pictographic})*`, "gsu"),
    wide: new RegExp(`^[${EAST_ASIAN}\\p{Emoji_Presentation}]|\\ufe0f`, "u"),
    unseen: new RegExp(`^[\\p{Cf}${JOINED}]+$`, "u")
  };
  const { glyph, wide, unseen } = patterns;
  return (text2.match(glyph) ?? []).map((one) => [one, unseen.test(one) ? 0 : wide.test(one) ? 2 : 1]);
}
function widthOf(text2) {
  return /^[ -~]*$/.test(text2) ? text2.length : glyphsOf(text2).reduce((sum2, [, width]) => sum2 + width, 0);
}
function truncate(text2, columns) {
  if (widthOf(text2) <= columns) return text2;
  let kept = "";
  let room = columns - 1;
  for (const [glyph, width] of glyphsOf(text2)) {
    room -= width;
    if (room < 0) break;
    kept += glyph;
  }
  return `${kept}\u2026`;
}
function wrap(text2, columns) {
  const lines2 = [];
  for (const word of text2.split(" ")) {
    const longer = `${lines2.at(-1)} ${word}`;
    if (lines2.length > 0 && widthOf(longer) <= columns) lines2[lines2.length - 1] = longer;
    else lines2.push(word);
  }
  return lines2;
}

// lib/workspace/hold/idle.ts
var HOUR_MS2 = DAY_MS / 24;
var MISSING = "missing.json";
function span(ms) {
  if (ms < HOUR_MS2) return "under an hour";
  return ms < DAY_MS ? plural(Math.floor(ms / HOUR_MS2), "hour") : plural(Math.floor(ms / DAY_MS), "day");
}
function missingSince(workspace, dryRun) {
  const seen = readRecord(join(workspace.stateDir, MISSING), isStamp);
  if (!seen && !dryRun) writeState(workspace, MISSING, { at: now() });
  return seen ? Date.parse(seen.at) : Date.now();
}
async function reasonToWait(workspace, missing, days2, dryRun) {
  try {
    const since = Math.max(missing ? missingSince(workspace, dryRun) : 0, await lastUse(workspace));
    const idle = Math.max(Date.now() - since, 0);
    if (idle >= days2 * DAY_MS) return void 0;
    return `${missing ? "missing" : "unused"} for ${span(idle)}; prune waits ${plural(days2, "day")}`;
  } catch (error) {
    if (error instanceof Unreadable) return `counts as just used, since ${describe(error)}`;
    throw error;
  }
}
async function reasonToKeep(workspace, days2, dryRun, find = processFinder()) {
  const { stateDir, problem } = workspace;
  if (problem) return `unknown: ${problem}`;
  if (!isManaged(workspace))
    return `not managed: made neither by treekeep nor by Claude Code. To hand it over: treekeep adopt ${shellQuote(workspace.path)}`;
  const identity = identityOfTop(workspace);
  if (identity.is === "present" && !dryRun) {
    removeFile(dirname(stateDir), join(stateDir, MISSING));
    noteSighting(workspace);
  }
  const obstacle = obstacleToRemoval(workspace, "nobody");
  if (obstacle) return obstacle.message;
  const wait = whyAway(workspace) ?? await reasonToWait(workspace, identity.is === "missing", days2, dryRun);
  return wait ?? whyBusy(workspace, find);
}
var LONGEST_COMMAND = 60;
var DAEMONS = /\bcodex app-server (daemon|--listen) /;
var shortened2 = (command2) => truncate(printable(command2.slice(0, 4 * LONGEST_COMMAND)), LONGEST_COMMAND);
function processFinder() {
  let all;
  return ({ path }) => {
    all ??= currentFolders().sort((a, b) => a.pid - b.pid);
    return all.flatMap((one) => {
      const command2 = isWithin(one.folder, path) ? commandOfOther(one) : void 0;
      return command2 === void 0 || DAEMONS.test(command2) ? [] : { pid: one.pid, command: shortened2(command2) };
    });
  };
}
function describeProcesses(processes) {
  const names = processes.map(({ pid, command: command2 }) => `${command2} (pid ${pid})`);
  return someOf(names, 10);
}
function whyBusy(workspace, find = processFinder()) {
  const processes = find(workspace);
  if (processes.length === 0) return void 0;
  const remedy = processes.length > 1 ? "End them, or have them" : "End it, or have it";
  return `in use by ${describeProcesses(processes)}. ${remedy} leave the folder.`;
}

// lib/workspace/merge/squashed.ts
async function squashedInto(member, target, onto, tip) {
  const { repository, record } = member;
  const isStacked = record?.target && record.target !== target;
  const note = squashNoteOf(member);
  const [base4, commit] = [note?.tip ?? (isStacked ? record.start : void 0), note?.commit];
  if (!base4) return {};
  const hasSquash = async (head) => await hasCommit(repository, head, commit) || await proofOfMerge(repository, base4, [head]).catch(() => {
  });
  if (!await hasSquash(onto) || await hasTakenBack(repository, onto, commit)) return {};
  for (const shared of await sharedWith(repository, tip, [onto])) if (await hasSquash(shared)) return {};
  return await hasCommit(repository, tip, base4) ? { base: base4 } : { missing: commit && base4 };
}

// lib/workspace/merge/target.ts
function targetToMergeInto(member, { refs, main: main2 }) {
  const target = targetOf(member);
  return target && refsOfBranch(refs, target, main2.remote).length > 0 ? target : main2.name;
}
var formsOf = (all, branch) => branch ? oidsOf(all, refsOfBranch(all.refs, branch, all.main.remote)) : [];
async function landingOn(repository, all, branch = "") {
  const refs = refsOfBranch(all.refs, branch, all.main.remote);
  const [from2, second] = oidsOf(all, refs);
  if (!from2) return void 0;
  const isLocal2 = refs[0] === HEADS + branch;
  const upstream = shortName(refs[isLocal2 ? 1 : 0] ?? "");
  const upstreamTip = second ?? from2;
  const isBehind = upstreamTip !== from2 && await isContainedIn(repository, from2, upstreamTip);
  return { branch, from: from2, onto: isBehind ? upstreamTip : from2, isLocal: isLocal2, upstream, upstreamTip };
}

// lib/workspace/merge/outlook.ts
function promptOf(workspace) {
  const history = historyOf(workspace);
  return history && useOf(history)?.task;
}
async function conflictsIn(rows) {
  const repository = rows[0]?.member.repository;
  if (!repository) return /* @__PURE__ */ new Map();
  const all = await readBranches(repository);
  const landingOf = remembering((target) => landingOn(repository, all, target));
  const merges = await mapParallel(rows, async ({ member, tip }) => {
    const target = targetToMergeInto(member, all);
    const ours = (await landingOf(target))?.onto ?? tip;
    return { ours, tip, squashed: (await squashedInto(member, target, ours, tip)).base };
  });
  const found = await conflictsOf(repository, merges);
  return new Map(rows.map((row, index) => [row, found[index]]));
}
async function outlooksOf(inspections) {
  const started = inspections.flatMap(({ members }) => members).flatMap((facts) => {
    const [member, own] = [facts.member, facts.branches[0]];
    if (!member || !own || own.state === "unstarted") return [];
    const isOpen = own.state !== "integrated" && own.behind > 0;
    return { facts, member, tip: own.tip, isOpen, commonDir: member.repository.commonDir };
  });
  const outlooks = /* @__PURE__ */ new Map();
  await mapParallel([...groupBy(started, ({ commonDir }) => commonDir).values()], async (rows) => {
    const [{ repository }, tips] = [rows[0].member, rows.map(({ tip }) => tip)];
    const [commits, conflicts] = await together([
      readMessages(repository, ["--no-walk"], tips).catch(() => []),
      conflictsIn(rows.filter(({ isOpen }) => isOpen)).catch(() => void 0)
    ]);
    for (const row of rows) {
      const { subject, at } = commits.find(({ oid }) => oid === row.tip) ?? {};
      outlooks.set(row.facts, { subject, at, conflicts: row.isOpen ? conflicts?.get(row) ?? null : [] });
    }
  });
  return outlooks;
}

// lib/workspace/list.ts
function memberRow(member, facts, outlooks) {
  const branch = facts.branches.find(({ name }) => name === facts.branch);
  const lock = lockOf(member.gitDir);
  const isStale = lock.kind === "client" && !isRunning(lock);
  return {
    /** From the top of the workspace; empty for the top. */
    place: facts.place,
    path: member.path,
    repository: member.repository.path,
    state: verdictOf([facts]).state,
    finished: verdictOnWork([facts]).state === "clear",
    missing: isGone(identityOf(member)) && !existsSync(member.path),
    branch: facts.branch ?? null,
    head: facts.head ?? null,
    branchState: branch?.state ?? null,
    integratedBy: branch?.state === "integrated" && branch.proof || null,
    /** What `ahead` and `behind` are counted against. */
    target: branch?.target ?? null,
    ahead: branch?.ahead ?? null,
    behind: branch?.behind ?? null,
    /** The paths on which a merge into its target would stop; null if that is not known. */
    conflicts: outlooks.get(facts)?.conflicts ?? (outlooks.has(facts) || facts.failures.length > 0 ? null : []),
    /** `stale`: of a Claude Code process that has ended. */
    lock: lock.kind === "none" ? null : { kind: isStale ? "stale" : lock.kind, reason: lock.reason }
  };
}
async function usage(workspace) {
  const holders = orElse(() => liveHolders(workspace), []);
  try {
    const away = whyAway(workspace);
    return { doubts: away ? [away] : [], holders, lastUse: new Date(await lastUse(workspace)).toISOString() };
  } catch (error) {
    return { doubts: [describe(error)], holders, lastUse: now() };
  }
}
async function rowOf(inspection, outlooks, find = processFinder(), withSize = false) {
  const { workspace } = inspection;
  const { name, path, project } = workspace;
  const members = inspection.members.flatMap((facts) => facts.member ? memberRow(facts.member, facts, outlooks) : []);
  const [newest] = inspection.members.flatMap((facts) => outlooks.get(facts) ?? []).sort((a, b) => (b.at ?? 0) - (a.at ?? 0));
  const started = members.filter(({ branchState }) => branchState !== "unstarted");
  const missing = isMissing(workspace) && !existsSync(path);
  const processes = orElse(() => find(workspace), []);
  const { doubts, ...use } = await usage(workspace);
  const doubted = (verdict) => doubts.length > 0 ? { state: "unknown", reasons: [...doubts, ...verdict.reasons] } : verdict;
  const unfinished = { ...doubted(inspection.onWork), remedy: remedyForWork(inspection.members) };
  return {
    name,
    path,
    root: project.root,
    task: promptOf(workspace) ?? (newest?.subject || null),
    ...doubted(inspection.verdict),
    /** It has no work, and no branch that is `unlanded`. It may have leftovers. */
    finished: unfinished.state === "clear",
    /** What keeps it from being finished. */
    unfinished,
    leftovers: leftoversOf(inspection.members),
    ...use,
    managed: isManaged(workspace),
    missing,
    /** Some member has commits, and every one that has is integrated. */
    merged: started.length > 0 && started.every(({ branchState }) => branchState === "integrated"),
    processes,
    /** The first of its ports. */
    port: portOf(workspace) ?? null,
    members,
    sizeBytes: withSize ? missing ? 0 : sizeOf(path) : void 0
  };
}
function notePushes({ members }) {
  for (const { member, branches } of members) {
    const [own] = branches;
    if (member && own?.seenPushedAt) notePush(member, { branch: own.name, commit: own.seenPushedAt });
  }
}
async function listWorkspaces(project, settings, { size: size2, onDone } = {}) {
  const unique = uniqueBy(workspacesOf(project), "stateDir");
  const find = processFinder();
  const inspections = await inspectAll(unique, settings, { quick: true, onDone });
  for (const inspection of inspections) if (isManaged(inspection.workspace)) notePushes(inspection);
  const outlooks = await outlooksOf(inspections);
  const rows = await mapParallel(inspections, (one) => rowOf(one, outlooks, find, size2));
  return rows.sort(by("name"));
}

// lib/workspace/show.ts
var treesIn = ({ workspace, members }) => members.map(({ member, place, findings, head }) => {
  return { place, files: member?.path ?? workspace.path, findings, location: member, head };
});
function treesOfEntry(project, entry, parts) {
  return storedParts(project, entry).map(({ part: { place, head }, repository, admin, tree }, index) => {
    const location = repository && !entry.remnant ? explicitLocation(admin, tree) : void 0;
    return { place, files: tree, findings: parts[index]?.findings ?? [], location, head };
  });
}
async function showWorkspace(workspace, settings) {
  const inspection = await inspect2(workspace, settings, { opensShared: true });
  const row = await rowOf(inspection, await outlooksOf([inspection]));
  return { row, trees: treesIn(inspection), caches: cachesIn(inspection), history: historyOf(workspace) };
}
async function showEntry(project, entry, settings) {
  const check2 = await examine2(project, entry, settings);
  const [row, trees] = [entryRow(project, entry, settings, check2), treesOfEntry(project, entry, check2.parts)];
  return { row, trees, caches: check2.caches, history: historyOfEntry(project, entry.id) };
}
var largestFirst = (a, b) => b.sizeBytes - a.sizeBytes || (a.path < b.path ? -1 : 1);
var sizedLeftovers = (trees) => trees.flatMap(
  ({ place, files, findings }) => findings.filter(isLeftover).map(({ detail }) => ({ path: place ? `${place}/${detail}` : detail, sizeBytes: sizeOf(join(files, detail)) }))
).sort(largestFirst);
var sizedCaches = (caches) => caches.map((cache) => ({ path: cache.name, sizeBytes: sizeOfCaches([cache]) })).sort(largestFirst);
async function leftoverSpace(project, settings) {
  const live = await inspectAll(uniqueBy(workspacesOf(project), "stateDir"), settings, { quick: true });
  const trashed = await mapParallel(
    allEntries(project),
    async (entry) => treesOfEntry(project, entry, (await examine2(project, entry, settings)).parts)
  );
  const byPath2 = groupBy(sizedLeftovers([...live.map(treesIn), ...trashed].flat()), ({ path }) => path);
  const totals = [...byPath2].map(([path, all]) => ({
    path,
    sizeBytes: sumOf(all, (one) => one.sizeBytes),
    count: all.length
  }));
  return totals.sort(largestFirst);
}
function pathFromTop(row, typed) {
  const path = posix.normalize(slashed(isAbsolute(typed) ? relative(row.path, typed) : typed));
  if (!is.below(path)) throw new Refusal(`${typed} lies outside ${row.name}`, "Give a path from its top.");
  return path;
}
function fileIn3({ row, trees }, typed) {
  const path = pathFromTop(row, typed);
  const tree = trees.findLast(({ place }) => !place || path.startsWith(`${place}/`));
  const inside = path.slice(tree.place ? tree.place.length + 1 : 0);
  if (statInside(tree.files, inside)?.isFile()) return join(tree.files, inside);
  const inGit = `A remnant has only leftovers. If git tracks it: git show ${shellQuote(`${tree.head}:${inside}`)}`;
  const hint = "remnant" in row && row.remnant && tree.head ? inGit : `Its files are in ${tree.files}`;
  throw new Refusal(`${row.name} has no plain file ${typed}`, hint);
}
async function diffOf({ trees }) {
  const patches = await mapParallel(trees, async ({ place, files, findings, location, head }) => {
    if (!location || !exists(files)) return [];
    const prefix2 = place && `${place}/`;
    const untracked2 = findings.filter(({ kind }) => kind === "untracked").map(({ detail }) => detail);
    return [await uncommittedPatch(location, head, untracked2, prefix2)];
  });
  return Buffer.concat(patches.flat());
}

// lib/workspace/trash/shrink.ts
function shrink(project, id, { settings, dryRun }, cachesOnly = false) {
  const act = async (entry) => {
    if (!entry) return void 0;
    const patterns2 = patternsOf(project, settings);
    const { verdict, parts, caches } = await recheck(project, entry, patterns2, !cachesOnly);
    const staysWhole = !entry.remnant && (cachesOnly || holdsWork(parts));
    const remnant = !staysWhole && parts.some(({ findings }) => findings.length > 0);
    const action = staysWhole || remnant ? "shed" : "emptied";
    const result = { id, name: entry.name, path: entry.path, action, remnant, ...verdict };
    if (staysWhole && !dryRun) noteCheck(project, id, { verdict, parts }, caches.length === 0);
    const losesOnlyCaches = staysWhole || entry.remnant;
    if (losesOnlyCaches && caches.length === 0) return { ...result, action: "kept", freedBytes: 0 };
    if (dryRun && losesOnlyCaches) return { ...result, freedBytes: sizeOfCaches(caches) };
    if (dryRun)
      return { ...result, freedBytes: entrySize(project, entry) - (remnantOf(project, entry, parts).sizeBytes ?? 0) };
    let freedBytes = action === "shed" ? shed(caches, entry.path, `shrinking ${id}`) : 0;
    if (staysWhole) return { ...result, freedBytes };
    if (remnant) recordRemnant(project, entry, parts, patterns2);
    if (!entry.remnant) freedBytes += await eraseEntry(project, id, remnant);
    else if (!remnant) freedBytes += eraseRemnant(project, id);
    const emptied = `emptied ${id}${caches.length > 0 ? `, with the caches ${cacheNames(caches)}` : ""}`;
    log("empty", entry.path, remnant ? `${id} is now a remnant of ${verdict.reasons.join("; ")}` : emptied);
    return { ...result, freedBytes };
  };
  return dryRun ? act(readEntryOrRemnant(project, id)) : withEntry(project, id, act);
}
async function shrinkEach(project, entries, options) {
  const results = [];
  for (const { id, path } of entries) {
    const result = await shrink(project, id, options).catch((error) => options.onFailure(path, error));
    if (result) results.push(result);
  }
  return results;
}
var isReleased = shaped({ patterns: each(is.text) });
async function releaseRemnants(project, options) {
  const [file, patterns2] = [join(project.store, "released.json"), patternsOf(project, options.settings)];
  if (patterns2.every(isProtection) || !exists(remnantsDir(project))) return [];
  if (JSON.stringify(readIfWhole(file, isReleased)?.patterns) === JSON.stringify(patterns2)) return [];
  const own = listRemnants(project).filter(({ id }) => mayWrite(join(remnantsDir(project), id)));
  const results = await shrinkEach(project, own, options);
  if (!options.dryRun && results.length === own.length) updateRecord(file, { patterns: patterns2 }, { overDamaged: true });
  return results.filter(({ action }) => action !== "kept");
}
var cachesOf = async (workspace, settings) => cachesIn(await inspect2(workspace, settings, { opensShared: true }));
function shedIfIdle(found, settings) {
  const { project, name, path, stateDir } = found;
  const act = async () => {
    const workspace = readIntent(project, name) ? void 0 : reload(found);
    const caches = workspace ? await cachesOf(workspace, settings) : [];
    if (!workspace || caches.length === 0 || await reasonToKeep(workspace, settings.pruneAfterDays)) return void 0;
    const names = cacheNames(caches, 10);
    leaveNotice(stateDir, `To stay under diskLimit, prune deleted ${names} in ${path}. Install or build again.`);
    return shed(caches, path, `${name} is over diskLimit`);
  };
  return withWorkspaceMutex(project, name, act, 0);
}
async function enforceDiskLimit(project, entries, idle, options) {
  const { settings, dryRun, onFailure } = options;
  const limit = bytesIn(settings.diskLimit);
  if (limit === Infinity) return [];
  const sizeOfPiece = remembering(ownSizeOf);
  const wholeTrash = sumOf(entries, (entry) => summaryWithSize(project, entry, { dryRun }).sizeBytes);
  if (sizeOfCaches(idle.flatMap(cachesIn), sizeOfPiece) + wholeTrash <= limit) return [];
  const inTrash = await mapParallel(entries, async (entry) => {
    const { id, name, path } = entry;
    const { caches } = await recheck(project, entry, patternsOf(project, settings), false);
    const free = async () => (await shrink(project, id, options, true))?.freedBytes;
    return { about: { id, name, path }, caches, free };
  });
  const live = await mapParallel(idle, async ({ workspace }) => {
    const { name, path } = workspace;
    const [caches, usedAt] = [await cachesOf(workspace, settings), await lastUse(workspace).catch(Date.now)];
    return { about: { name, path }, caches, usedAt, free: () => shedIfIdle(workspace, settings) };
  });
  const owners = [...inTrash.reverse(), ...live.sort((a, b) => a.usedAt - b.usedAt)];
  let excess = sumOf(owners, ({ caches }) => sizeOfCaches(caches, sizeOfPiece)) - limit;
  const freed = [];
  for (const { about, caches, free } of owners) {
    if (caches.length === 0 || excess <= 0 && limit > 0) continue;
    const size2 = sizeOfCaches(caches, sizeOfPiece);
    const fail2 = (error) => void (error instanceof Busy || onFailure(about.path, error));
    const freedBytes = dryRun ? size2 : await free().catch(fail2);
    if (freedBytes === void 0) continue;
    freed.push({ ...about, caches: caches.map(({ name }) => name), freedBytes });
    excess -= size2;
  }
  return freed;
}

// lib/cli/format.ts
var SPANS = [
  ["y", 365 * DAY_MS],
  ["d", DAY_MS],
  ["h", 36e5],
  ["m", 6e4]
];
function age(moment, now2 = Date.now()) {
  const elapsed = now2 - new Date(moment).getTime();
  if (Number.isNaN(elapsed)) return "unknown";
  const span2 = SPANS.find(([, length]) => elapsed >= length);
  return span2 ? `${Math.floor(elapsed / span2[1])}${span2[0]} ago` : "just now";
}
var UNITS = ["B", "KiB", "MiB", "GiB", "TiB"];
function bytes(count2) {
  let size2 = count2;
  let unit = 0;
  for (; Math.round(size2) >= 1024 && unit < UNITS.length - 1; unit++) size2 /= 1024;
  return `${size2.toFixed(unit > 0 && size2 < 9.95 ? 1 : 0)} ${UNITS[unit]}`;
}

// lib/cli/terminal.ts
var tty = () => require("node:tty");
var isTerminal = remembering((fd) => fstatSync(fd).isCharacterDevice() && tty().isatty(fd));
var takesEscapes = (fd) => isTerminal(fd) && process.env.TERM !== "dumb";
function columnsOf(fd) {
  if (!isTerminal(fd)) return Infinity;
  const wanted = Number(process.env.COLUMNS);
  return wanted >= 1 ? Math.floor(wanted) : new (tty()).WriteStream(fd).columns || 80;
}
async function confirm(question) {
  writeTo(2, `${question} [y/N] `);
  for await (const line3 of new (tty()).ReadStream(0)) return /^y(es)?$/i.test(String(line3).trim());
  writeTo(2, "\n");
  return false;
}
var CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33 };
var sequence = (code) => `\x1B[${code}m\0`;
var OWN_SEQUENCE = /(\x1b\[\d+m)\0/;
function paint(style, text2, fd = 1) {
  if (!style || !text2 || process.env.NO_COLOR || !takesEscapes(fd)) return text2;
  return sequence(CODES[style]) + text2 + sequence(0);
}
function render(line3) {
  return line3.split(OWN_SEQUENCE).map((part, index) => index % 2 ? part : printable(part)).join("");
}

// lib/cli/progress.ts
var ERASE = "\x1B[K";
var drawn = false;
function clearProgress() {
  if (drawn) writeTo(2, ERASE);
  drawn = false;
}
function progress(label) {
  if (!takesEscapes(2)) return { update() {
  }, done() {
  } };
  divertOutput((chunk) => {
    clearProgress();
    writeTo(2, chunk);
  });
  const columns = columnsOf(2);
  const update = (detail) => {
    drawn = true;
    writeTo(2, `${ERASE}${truncate(printable(`${label} ${detail}`), columns - 1)}\r`);
  };
  update("...");
  return { update, done: clearProgress };
}

// lib/cli/table.ts
var GAP = "  ";
var INDENT = "    ";
var MIN_PROSE = 24;
function styled(cell = "") {
  if (typeof cell === "number") return { text: String(cell), align: "right" };
  return typeof cell === "string" ? { text: printable(cell) } : { ...cell, text: printable(cell.text) };
}
function padded({ text: text2, style, align }, width = 0) {
  const padding = " ".repeat(width - widthOf(text2));
  return align ? padding + paint(style, text2) : paint(style, text2) + padding;
}
function table(header, rows, columns = columnsOf(1)) {
  const alignOf = (at) => rows.map((row) => styled(row[at]).align).find(Boolean);
  const all = [header.map((title, at) => ({ ...styled(title), style: "bold", align: alignOf(at) })), ...rows];
  const places = [...header.keys()].slice(0, -1);
  const widths = places.map((at) => all.reduce((most, row) => Math.max(most, widthOf(styled(row[at]).text)), 0));
  const widthOfAll = (some) => some.reduce((sum2, at) => sum2 + (widths[at] ?? 0) + GAP.length, 0);
  const shown = widthOfAll(places) < columns ? places : places.filter((at) => typeof header[at] === "string");
  const offset = widthOfAll(shown);
  return all.flatMap((row) => {
    const cells = shown.map((at) => padded(styled(row[at]), widths[at]) + GAP).join("");
    const { text: text2, style } = styled(row[places.length]);
    const isBeside = !text2 || columns - offset >= Math.min(widthOf(text2), MIN_PROSE);
    const indent = isBeside ? " ".repeat(offset) : INDENT;
    const prose = wrap(text2, columns - indent.length).map((line3) => paint(style, line3));
    const first = isBeside ? cells + prose.shift() : cells;
    return [first.trimEnd(), ...prose.map((line3) => indent + line3)];
  });
}

// lib/workspace/checkpoint/changes.ts
var pathTest = (wanted) => (path) => wanted.length === 0 || [".", ...foldersAbove(path), path].some((one) => wanted.includes(one));
function droppedEntries(history, step, after, isWanted2) {
  return (step.stashed ?? []).map(({ entry, part, files }) => {
    const base4 = { ...after, ...NO_FILES, parts: [part] };
    const paths = pathsOf(files).filter(isWanted2);
    return { history, before: { ...base4, files }, after: base4, paths, entry, replacesAsIn: after };
  });
}
function changesIn(present, run2, paths, more = {}) {
  const [{ history }, [last], first] = [present, run2, run2.at(-1)];
  if (!first || !last) return [];
  const { before, after: next } = statesAround(present, first);
  const after = last === first ? next : statesAround(present, last).after;
  const [wanted, lost] = [new Set(paths), new Set(run2.flatMap((step) => step.lost))];
  const staged = byPath(before.staged.filter(({ path }) => lost.has(path)));
  const source = {
    ...before,
    files: [...staged.values(), ...before.files],
    deleted: before.deleted.filter((path) => !staged.has(path))
  };
  const inFiles = /* @__PURE__ */ new Set([
    ...run2.flatMap((step) => [...step.changed, ...waitingIn(step)]),
    ...staged.keys(),
    ...after.gone ? paths : []
  ]);
  const own = {
    history,
    before: source,
    after,
    paths: paths.filter((path) => inFiles.has(path)),
    from: first.follows,
    ...more
  };
  return [own, ...run2.flatMap((step) => droppedEntries(history, step, after, (path) => wanted.has(path)))];
}
function changesOfLoss(present, { step, files }, isWanted2) {
  const { was, now: now2 } = step;
  const saved = contentsOf(was);
  const unbuilt = now2.gone ? present.state.deleted.filter((path) => !was.deleted.includes(path)) : [];
  const wiped = [...unbuilt, ...now2.deleted, ...pathsOf(now2.files.filter(({ blank }) => blank))];
  return changesIn(present, [step], [...pathsOf(files), ...wiped.filter((path) => !saved.has(path))].filter(isWanted2));
}
var waitingIn = ({ was, now: now2 }) => pathsOf(now2.skipped.filter((skip) => skip.why === NOT_YET && !skipOf(was, skip.path)));
function ownPaths(step) {
  const { by: by2, changed, edited: edited2 = [], lost, isUnsure, now: now2 } = step;
  if (isUnsure) return [...lost, ...now2.deleted];
  return [
    ...by2 === "edit" ? changed.filter((path) => edited2.includes(path)) : [...changed, ...waitingIn(step)],
    ...lost
  ];
}
function changesOfSteps(present, run2, isWanted2) {
  const paths = [...new Set(run2.flatMap(ownPaths))].filter(isWanted2);
  if (run2[0]?.by === "undo") return changesIn(present, run2, paths, { deletes: () => true, isExact: true });
  const [firstSeen, removed] = [byPath(run2.flatMap(({ now: now2 }) => now2.files)), /* @__PURE__ */ new Set()];
  for (const { was, now: now2 } of run2)
    for (const path of [...pathsOf(was.files), ...now2.deleted]) removed.add(posix.basename(path));
  const deletes = (path, file = firstSeen.get(path)) => !file?.singled && (!file?.older || removed.has(posix.basename(path)));
  return changesIn(present, run2, paths, { deletes });
}
async function changeSince(present, step, paths) {
  const { history, state } = present;
  const { after: before } = statesAround(present, step);
  const changedNow = [...pathsOf(state.files), ...state.deleted];
  const committed = paths.length > 0 ? await changedBetween(history, before, state) : [];
  const isKnown2 = (path) => !skipOf(before, path);
  const all = /* @__PURE__ */ new Set([...pathsOf(before.files), ...[...changedNow, ...committed].filter(isKnown2)]);
  return { history, before, after: state, paths: [...all].filter(pathTest(paths)), from: step.id, replaces: true };
}

// lib/workspace/checkpoint/choose.ts
var NOTHING = { changes: [], steps: [] };
function namedStep(present, id, word) {
  const stored = present && stepIds(present.history).includes(id) && readStep(present.history, id);
  const step = present?.step.id === id ? present.step : stored;
  if (step) return step;
  throw new Refusal(`there is no checkpoint ${id}`, `\`treekeep history ${word}\` lists those that there are.`);
}
var hasChangedFiles = ({ turn, changed, lost, isDrift: isDrift2, now: now2 }) => !!turn && (lost.length > 0 || !!now2.gone || changed.length > 0 && !isDrift2);
var isOfTurn = (one, other) => one.turn === other?.turn && (isByHand(one) || one.session === other?.session);
async function tried(present, loss, paths) {
  const changes = changesOfLoss(present, loss, pathTest(paths));
  const lost = new Set(pathsOf(loss.files));
  const alone = changes.map((change) => ({ ...change, paths: change.paths.filter((path) => lost.has(path)) }));
  return { changes, ...await planRevert(topOf(present.history, present.state), alone) };
}
async function recentLosses(present) {
  const [choice, turns] = [{ changes: [], steps: [] }, []];
  for (const loss of lossesIn(present)) {
    const { step } = loss;
    if (hasChangedFiles(step) && !turns.some((one) => isOfTurn(step, one)) && turns.push(step) > 2) break;
    const isAlone = step.by === "asked" || step.now.gone;
    if (loss.files.length === 0 || (isAlone ? choice.steps.length > 0 : step.by === "hand")) continue;
    const { changes, edits, left } = await tried(present, loss, []);
    if (edits.length + left.length === 0) continue;
    choice.changes.push(...changes);
    choice.steps.push(step);
    if (isAlone) break;
  }
  return choice;
}
async function lastAt(present, path) {
  const [isWanted2, choice] = [pathTest([path]), { changes: [], steps: [] }];
  let [last, conflicting] = [void 0, void 0];
  for (const loss of lossesIn(present)) {
    const [{ step }, [first]] = [loss, choice.steps];
    if (first && (isByHand(first) || step.at < (first.turn ?? ""))) break;
    last ??= step.changed.some(isWanted2) ? step : void 0;
    if (!pathsOf(loss.files).some(isWanted2)) continue;
    const { changes: changes2, edits: edits2, left } = await tried(present, loss, [path]);
    if (left.length > 0) conflicting ??= { changes: changes2, steps: [step] };
    if (edits2.length === 0) continue;
    choice.changes.push(...changes2);
    choice.steps.push(step);
  }
  if (choice.steps.length > 0) return choice;
  if (!last || last.by === "undo" || !canRevert(present.history, last)) return conflicting ?? NOTHING;
  const changes = changesOfSteps(present, [last], isWanted2).map((change) => ({ ...change, deletes: void 0 }));
  const { edits } = await planRevert(topOf(present.history, present.state), changes);
  return edits.length === 0 && conflicting ? conflicting : { changes, steps: [last] };
}
function wholeSteps(present, runs, isWanted2) {
  const steps2 = runs.flat();
  const cut = steps2.find((step) => !canRevert(present.history, step));
  if (cut) throw new Refusal(`no checkpoint is left from before step ${cut.id}`);
  return { changes: runs.flatMap((run2) => changesOfSteps(present, run2, isWanted2)), steps: steps2 };
}
function lastTurn(present, word, isWanted2) {
  const since = [];
  let telling;
  for (const step of stepsBack(present)) {
    if (step.at < (telling?.turn ?? "")) break;
    telling ??= hasChangedFiles(step) ? step : void 0;
    since.push(step);
  }
  if (telling?.written === 0) throw new Refusal("an earlier release recorded those steps, and no turns", "Use --step.");
  const isOwn = (step) => !!telling && isOfTurn(step, telling) && !!step.follows;
  const own = since.filter((step) => isOwn(step) && hasChangedFiles(step));
  const open = own.find(({ by: by2 }) => by2 !== "edit");
  const meanwhile = since.slice(Math.max(since.findIndex(isOwn) - 1, 0), since.findLastIndex(isOwn) + 1);
  const overlaps = (step) => hasChangedFiles(step) || !!open && (step.turn ?? "") <= open.at;
  const idsOf = (steps2) => steps2.map(({ id }) => id).join(", ");
  const commands = idsOf(meanwhile.filter((step) => !isOwn(step) && step.by === "command" && overlaps(step)));
  const hint = `The turn's own steps are ${idsOf(own)}: \`treekeep undo ${word} --step ID\` takes one back.`;
  if (commands)
    throw new Refusal(`another session's command may have changed files during that turn, in step ${commands}`, hint);
  const runs = [];
  for (const [at, step] of since.entries()) {
    const later = since[at - 1];
    const theirs = later && !isOwn(later) ? later.edited?.filter((path) => !later.changed.includes(path)) ?? [] : [];
    if (!isOwn(step)) continue;
    if (!later || !isOwn(later)) runs.push([]);
    runs.at(-1)?.push({ ...step, changed: step.changed.filter((path) => !theirs.includes(path)) });
  }
  return wholeSteps(present, runs, isWanted2);
}
function lossOf(present, step, paths) {
  for (const loss of lossesIn(present))
    if (loss.step.id === step.id) return { changes: changesOfLoss(present, loss, pathTest(paths)), steps: [step] };
  return NOTHING;
}
async function asked(present, { at, step, turn, lost, paths }, word) {
  if (at) return { changes: [await changeSince(present, namedStep(present, at, word), paths)], steps: [] };
  if (step && lost) return lossOf(present, namedStep(present, step, word), paths);
  if (step) return wholeSteps(present, [[namedStep(present, step, word)]], pathTest(paths));
  if (turn) return lastTurn(present, word, pathTest(paths));
  if (paths.length === 0) return recentLosses(present);
  const all = await mapParallel(paths, (path) => lastAt(present, path));
  const newestFirst = (a, b) => Number(b.from ?? 0) - Number(a.from ?? 0);
  return {
    changes: all.flatMap(({ changes }) => changes).sort(newestFirst),
    steps: uniqueBy(
      all.flatMap(({ steps: steps2 }) => steps2),
      "id"
    )
  };
}
async function ofEarlierWorkspace({ project, path }, wish, newerThan = "") {
  for (const owned of ownedHistories(project)) {
    const isEarlier = !owned.workspace && owned.newest && topOf(owned.history, owned.newest.now) === path;
    const last = isEarlier && hasVanished(owned) && await lastCopyIn(owned, wish);
    if (!last || last.step.at < newerThan || !pathsOf(last.files).some(pathTest(wish.paths))) continue;
    const present = { history: last.history, step: last.step, state: last.step.now };
    return { changes: changesOfLoss(present, last, pathTest(wish.paths)), steps: [last.step] };
  }
  return void 0;
}
async function choose(subject, present, wish) {
  const isPlain2 = !wish.at && !wish.step && !wish.turn;
  const [absence2] = present?.state.gone && !wish.at ? lossesIn(present) : [];
  const first = present && absence2 && { changes: changesOfLoss(present, absence2, pathTest(wish.paths)), steps: [absence2.step] };
  const isAll = first && (wish.turn || wish.step === absence2.step.id || isPlain2 && wish.paths.length === 0);
  if (isAll) return first;
  const own = present ? await asked(present, wish, wordFor(subject.workspace, present.history)) : NOTHING;
  if (first && wish.step) return { changes: [...first.changes, ...own.changes], steps: [...first.steps, ...own.steps] };
  return isPlain2 && subject.workspace && await ofEarlierWorkspace(subject, wish, own.steps[0]?.at) || own;
}

// lib/workspace/checkpoint/write-back.ts
var draftBeside = (path) => posix.join(posix.dirname(path), ".treekeep-undo.tmp");
function writeOne(top, path, version2, check2) {
  const bytes2 = version2.read();
  if (!makeWay(top, path)) throw new Refusal("a file or link stands where its folder was");
  if (statOf(rawPath(top, path))?.isDirectory()) throw new Refusal("a folder is in its place");
  const draft = join(top, draftBeside(path));
  removeFile(top, draft);
  try {
    if (isLink(version2)) symlinkSync(bytes2, draft);
    else {
      writeFileSync(draft, bytes2, { flag: "wx", mode: 384 });
      chmodSync(draft, version2.mode & 4095);
    }
    check2?.();
    renameSync(draft, rawPath(top, path));
  } finally {
    removeFile(top, draft);
  }
}
function writeBack({ top, secure, keptFolders }, edits) {
  const folders = [...new Set(edits.flatMap(({ path }) => foldersAbove(path)))];
  const found = folders.flatMap((path) => {
    const stat = statOf(join(top, path));
    return stat?.isDirectory() ? { path, mode: stat.mode & 4095 } : [];
  });
  const existed = pathsOf(found);
  const requireUnchanged = ({ path, present, change }) => {
    if (versionOnDisk(top, path, digitsOf(change.before, path))?.blob !== present?.blob) throw new Refusal(CONFLICT);
  };
  const kept = new Set(keptFolders);
  const [done, left] = [[], []];
  const ordered = [...edits.filter(({ next }) => !next), ...edits.filter(({ next }) => next)];
  for (const unit of groupBy(ordered, ({ path }) => databaseOf(path)).values()) {
    try {
      for (const edit of unit.length > 1 ? unit : []) {
        requireUnchanged(edit);
        edit.next?.read();
      }
      for (const { path, present } of unit) if (present) secure(path, present);
      for (const edit of unit) {
        const { path, next } = edit;
        if (next) writeOne(top, path, next, () => requireUnchanged(edit));
        else {
          requireUnchanged(edit);
          renameSync(rawPath(top, path), join(top, draftBeside(path)));
          removeInside(top, draftBeside(path), kept);
        }
        done.push(edit);
      }
    } catch (error) {
      for (const edit of unit)
        if (!done.includes(edit)) left.push({ path: edit.path, change: edit.change, why: causeOf(error) });
    }
  }
  const wasThere = new Set(existed);
  const made = new Set(folders.filter((folder) => !wasThere.has(folder) && statOf(join(top, folder))?.isDirectory()));
  for (const { before } of new Set(done.map(({ change }) => change)))
    for (const { path, mode } of before.folders) if (made.has(path)) chmodSync(join(top, path), mode);
  handBack(top, [...made, ...pathsOf(done.filter(({ next }) => next))], 0);
  const removedFolders = found.filter(({ path }) => !orElse(() => statOf(join(top, path))?.isDirectory()));
  return { done: done.sort(by("path")), left, existed, removedFolders };
}

// lib/workspace/checkpoint/view.ts
async function fileAt({ history, step, state }, path, isStaged = false) {
  const saved = isStaged && byPath(state.staged).get(path) || contentsOf(state).get(path);
  const skip = !saved && skipOf(state, path);
  if (skip) throw new Refusal(`checkpoint ${step.id} did not save ${path}: ${skip.why}`);
  const file = (await versionsAt(history, { ...state, files: saved ? [saved] : [] }, [path])).get(path);
  if (!file) throw new Refusal(`checkpoint ${step.id} has no file ${path}`, "Without a path, `show` lists them.");
  if (isLink(file)) throw new Refusal(`${path} is a link to ${file.read()}`);
  return file.read();
}
function patchAt({ history, state }) {
  const changed = [...pathsOf(state.files), ...state.deleted];
  return withScratch(async (dir) => {
    for (const [side, source] of Object.entries({ a: { ...state, ...NO_FILES }, b: state })) {
      makeDir(join(dir, side));
      for (const [path, version2] of await versionsAt(history, source, changed))
        writeOne(join(dir, side), path, version2);
    }
    return patchBetween(dir, "a", "b");
  });
}

// lib/cli/show-output.ts
var import_node_buffer2 = require("node:buffer");
function printBytes(bytes2) {
  writeTo(1, isTerminal(1) ? bytes2.toString().replace(/[^\n\t]+/g, (run2) => printable(run2.replace(/\r$/, ""))) : bytes2);
}
function reportFile(call, file, content = Buffer.alloc(0)) {
  const encoding = (0, import_node_buffer2.isUtf8)(content) ? "utf8" : "base64";
  if (call.has("json")) call.report({ file, encoding, content: content.toString(encoding) }, () => []);
  else printBytes(content);
}
function streamFile(file) {
  const [fd, buffer] = [openSync(file, "r"), Buffer.allocUnsafe(1 << 20)];
  for (let count2 = readSync(fd, buffer); count2 > 0; count2 = readSync(fd, buffer)) writeTo(1, buffer.subarray(0, count2));
  closeSync(fd);
}
var section = (title, lines2) => lines2.length > 0 ? ["", `${title}:`, ...lines2.map((line3) => `  ${line3}`)] : [];
var sizedLine = ({ path, sizeBytes }) => `${bytes(sizeBytes).padStart(8)}  ${path}`;
function reportDiff(call, diff) {
  if (call.has("json")) call.report({ diff: diff.toString() }, () => []);
  else printBytes(diff);
}

// lib/cli/show-checkpoints.ts
var RECENT = 5;
var checkpointJson = ({ id, at, fileCount, lost, now: now2, turn, prompt, cause, session, changed }) => ({
  id,
  at,
  fileCount,
  lost,
  skipped: pathsOf(now2.skipped),
  turn: turn ?? null,
  prompt: prompt ?? null,
  cause,
  session: session ?? null,
  changed
});
var turnPhrase = (step) => `${isByHand(step) ? "by hand" : step.prompt ? `"${step.prompt}"` : "without a prompt"} (${age(step.turn ?? step.at)})`;
function effectOf({ changed, lost, now: now2, was, follows, fileCount }) {
  const [known, isLost2] = [byPath(was.skipped), new Set(lost)];
  const others = changed.filter((path) => !isLost2.has(path));
  const skipped = now2.skipped.filter(({ path }) => !known.has(path));
  const notes = [
    now2.gone && "the folder had gone",
    !follows && `the first checkpoint, of ${plural(fileCount, "uncommitted file")}`,
    lost.length > 0 && `lost ${someOf(lost)}`,
    others.length > 0 && someOf(others),
    skipped.length > 0 && `not saved: ${skipPhrase(skipped)}`
  ];
  return notes.filter(Boolean).join("; ") || "no file changed";
}
function checkpointsOf(history) {
  const all = history ? [...stepsIn(history)] : [];
  const lines2 = all.slice(0, RECENT).map((step) => `${step.id.padStart(4)}  ${age(step.at).padEnd(8)}  ${step.cause}: ${effectOf(step)}`);
  if (all.length > RECENT) lines2.push(`... and ${all.length - RECENT} more, which \`treekeep history\` lists`);
  if (all[0]?.now.skipped.length) lines2.push(`Not saved: ${skipPhrase(all[0].now.skipped, 20)}`);
  return { json: all.map(checkpointJson), lines: lines2 };
}
function lastCopyRow(loss) {
  const { history, step } = loss;
  const paths = uniqueFiles(loss).map(({ path }) => path);
  return {
    id: history.id,
    name: step.was.name,
    path: topOf(history, step.was),
    root: history.project.root,
    files: null,
    remnant: false,
    leftovers: [],
    checkpoint: step.follows ?? step.id,
    removedAt: step.at,
    expiresAt: null,
    sizeBytes: sizeOf(history.dir),
    state: "holds-work",
    reasons: [`its folder vanished, and its last checkpoint has ${someOf(paths) || "commits on no branch"}`]
  };
}
var CHECKPOINTS = "Checkpoints, for `treekeep undo`";
function showHistory(call, { name, path, workspace, history }) {
  const { json: checkpoints, lines: lines2 } = checkpointsOf(history);
  const isThere2 = workspace && !isMissing(workspace);
  const gone = `${name} has gone from ${path}. To bring it back: treekeep undo ${history?.id}`;
  call.report({ kind: "checkpoints", id: history?.id, name, path, checkpoints }, () => [
    isThere2 ? `${path} is a main checkout.` : gone,
    ...section(CHECKPOINTS, lines2)
  ]);
}
async function showCheckpoint(call, history, id, text2, typed) {
  const present = history && presentOf(history);
  const step = namedStep(present, id, shellQuote(text2));
  if (!present) return;
  const checkpoint = { history: present.history, step, state: statesAround(present, step).after };
  const { name, gone, files, staged, deleted, skipped } = checkpoint.state;
  const path = topOf(present.history, step.now);
  if (call.has("diff")) return reportDiff(call, await patchAt(checkpoint));
  if (typed !== void 0) {
    const wanted = pathFromTop({ name, path }, typed.replace(/^:/, ""));
    return reportFile(call, null, await fileAt(checkpoint, wanted, typed.startsWith(":")));
  }
  const sized = (all) => all.map((file) => ({ path: file.path, sizeBytes: file.size })).sort(by("path"));
  const contents = { saved: sized(files), staged: sized(staged), deleted };
  call.report({ kind: "checkpoint", name, path, ...checkpointJson(step), ...contents }, () => [
    `Checkpoint ${id} of ${name} was taken ${age(step.at)}${gone ? ", when its folder had gone" : ""}.`,
    ...section("Saved", sized(files).map(sizedLine)),
    ...section("Staged in another version", sized(staged).map(sizedLine)),
    ...section("Deleted", deleted),
    ...section("Lost since the checkpoint before", step.lost),
    ...section(
      "Not saved",
      skipped.map((skip) => `${skip.path} (${skip.why})`)
    )
  ]);
}

// lib/cli/trash.ts
async function trashOf(call, project) {
  const [settings, stored] = [settingsOf(project, call.status), allEntries(project)];
  const warn = (what, error) => void call.status(`${what}: ${describe(error)}`);
  const entries = [
    ...await entryRows(project, stored, settings),
    ...(await lastCopies(project, settings, warn)).map(lastCopyRow),
    ...damagedEntries(project).map(({ row }) => row)
  ];
  const lone = await loneTips(project, stored).catch((error) => warn("The saved tips cannot be listed", error));
  return { project, entries, tips: (lone ?? []).map(({ name, tip }) => ({ name, oid: tip, root: project.root })) };
}
var HEADER2 = ["ID", { text: "NAME", optional: true }, "REMOVED", "SIZE", "WORK"];
function cellsOf({ id, name, removedAt, sizeBytes, remnant, leftovers, expiresAt: expiresAt2, reasons }) {
  const first = [id, name, age(removedAt), { text: bytes(sizeBytes), align: "right" }];
  const keeps = leftovers.length > 0 ? `, and keeps ${someOf(leftovers)}` : "";
  if (remnant) return [...first, `none; it is a remnant${keeps}`];
  return [
    ...first,
    expiresAt2 ? `none; expires ${expiresAt2.slice(0, 10)}${keeps}` : { text: reasons.join("; "), style: "yellow" }
  ];
}
function linesOf({ entries, tips }, listsRemnants) {
  const rows = entries.filter(({ remnant }) => listsRemnants || !remnant);
  const folded = entries.filter(({ remnant }) => !listsRemnants && remnant);
  const lines2 = rows.length > 0 ? table(HEADER2, rows.map(cellsOf)) : [];
  for (const row of rows) if ("checkpoint" in row) lines2.push(`To bring ${row.name} back: treekeep undo ${row.id}`);
  if (folded.length > 0) {
    const [names, size2] = [someOf([...new Set(folded.map(({ name }) => name))]), sumOf(folded, (one) => one.sizeBytes)];
    lines2.push(
      `${plural(folded.length, "remnant")} of finished worktrees (${names}), with ${bytes(size2)} of leftovers.`
    );
    lines2.push("To list them: treekeep trash --remnants. To see what takes the space: treekeep cache");
  }
  for (const { name } of tips)
    lines2.push(`A saved tip is all that is left of ${name}. To bring it back: treekeep create ${shellQuote(name)}`);
  return lines2;
}
var aroundLine = ({ project, entries }) => `The folder around it has ${plural(entries.length, "entry", "entries")}: treekeep trash -C ${shellQuote(project.root)}`;
async function listTrash(call) {
  const shown = progress("Reading the trash");
  const results = await inEachProject(call, (project) => trashOf(call, project)).finally(shown.done);
  const data = { entries: results.flatMap(({ entries }) => entries), tips: results.flatMap(({ tips }) => tips) };
  const linesFor = (trash) => {
    const own = linesOf(trash, call.has("remnants"));
    if (!call.has("all")) return [...own, ...trashAround(trash.project).map(aroundLine)];
    return own.length > 0 ? [trash.project.root, ...own, ""] : [];
  };
  const first = data.entries.length + data.tips.length > 0 ? [] : ["The trash is empty."];
  call.report(data, () => [...first, ...results.flatMap(linesFor)]);
}
function shrunkLine({ id, action, remnant, reasons, freedBytes }, dryRun = false) {
  const [kept, size2] = [reasons.join("; "), bytes(freedBytes)];
  if (action === "emptied") return `${dryRun ? "Would empty" : "Emptied"} ${id} (${size2}).`;
  if (remnant && action === "shed")
    return `${dryRun ? "Would shrink" : "Shrank"} ${id} to a remnant (${size2} freed). It keeps ${kept}.`;
  const shed2 = action === "shed" ? ` ${dryRun ? "Would delete" : "Deleted"} its caches (${size2}).` : "";
  return `Kept ${id} in the trash: ${kept}.${shed2} To give it up: treekeep trash empty ${id} --force`;
}
async function emptyAll(call) {
  const results = await inEachProject(call, async (project) => {
    const options = { settings: settingsOf(project, call.status), onFailure: call.fail };
    for (const { kind, row } of damagedEntries(project)) {
      if (kind === "stuck") call.fail(project.root, row.reasons.join());
      else call.status(row.reasons.join());
    }
    const released = await releaseRemnants(project, options);
    return [...released, ...await shrinkEach(project, listEntries(project), options)];
  });
  return { entries: results.flat(), tips: [] };
}
async function emptyOne(call, text2) {
  const project = await projectOfEntry(call, text2);
  const { entry, row, tip, giveUp } = await findSaved(project, call.cwd, text2);
  if (!call.has("force")) {
    if (!entry) throw new Refusal(`${text2} may be the only copy of some work`, "Add --force to give it up.");
    const result = await shrink(project, entry.id, {
      settings: settingsOf(project, call.status),
      onFailure: call.fail
    });
    if (!result) throw new Refusal(`${entry.id} is no longer in the trash`);
    return { entries: [result], tips: [] };
  }
  const freedBytes = await giveUp();
  if (!row) return { entries: [], tips: tip ? [tip] : [] };
  const { id, name, path, state, reasons } = row;
  return { entries: [{ id, name, path, action: "emptied", remnant: false, state, reasons, freedBytes }], tips: [] };
}
async function emptyTrash(call, text2) {
  const shown = progress("Emptying");
  const { entries, tips } = await (text2 ? emptyOne(call, text2) : emptyAll(call)).finally(shown.done);
  const freedBytes = sumOf(entries, (one) => one.freedBytes);
  const lines2 = [
    ...entries.map((one) => shrunkLine(one)),
    ...tips.map(({ name }) => `Dropped the saved tip of ${name}.`)
  ];
  call.report({ entries, tips, freedBytes }, () => [...lines2, `Freed ${bytes(freedBytes)}.`]);
  return text2 && entries.some(({ action }) => action !== "emptied") ? 1 : 0;
}
var trashCommand = {
  name: "trash",
  summary: "Show the trash, or empty what can be had again",
  operands: "[list|empty] [ID]",
  flags: {
    all: { summary: "Of every repository that treekeep has seen" },
    force: { summary: "With `empty ID`: give up the work and the leftovers in it" },
    names: { summary: "Only the names and ids, at once" },
    remnants: { summary: "With a line for each remnant" }
  },
  reports: true,
  async run(call) {
    const [verb = "list", id] = call.operands;
    if (verb !== "empty" && (verb !== "list" || id || call.has("force")))
      throw new UsageError("expected `list` or `empty [ID] [--force]`");
    if (call.has("force") && !id)
      throw new UsageError("--force gives up work, one entry at a time", "Name it: treekeep trash empty ID --force");
    if (call.has("names")) {
      const projects = call.has("all") ? knownProjects() : [projectAt(call.cwd)];
      const names = [...new Set(projects.flatMap(allEntries).flatMap(({ name, id: id2 }) => [name, id2]))];
      return void call.report({ names }, () => names);
    }
    return verb === "list" ? listTrash(call) : emptyTrash(call, id);
  }
};

// lib/cli/cache.ts
var MOST_SHOWN = 15;
async function listSpace(call, project) {
  const settings = settingsOf(project, call.status);
  const shown = progress("Reading the leftovers");
  const leftovers = await leftoverSpace(project, settings).finally(shown.done);
  const declared = declaredCaches(project.store);
  const rows = leftovers.slice(0, MOST_SHOWN).map(({ path, sizeBytes, count: count2 }) => [{ text: bytes(sizeBytes), align: "right" }, count2, path]);
  const patterns2 = patternsOf(project, settings);
  const spelled2 = (some) => some.map(shellQuote).join(" ") || "none";
  const advice = "If a tool makes one of them again, let it be deleted: treekeep cache /LEFTOVER";
  call.report({ root: project.root, patterns: patterns2, declared, leftovers }, () => [
    `Caches from the settings: ${spelled2(settings.caches)}. From this command: ${spelled2(declared)}.`,
    ...rows.length > 0 ? ["", ...table(["SIZE", "PLACES", "LEFTOVER"], rows), advice] : ["There are no leftovers."],
    ...leftovers.length > MOST_SHOWN ? [`${leftovers.length - MOST_SHOWN} smaller ones are in --json.`] : []
  ]);
}
function requirePattern(pattern, { root }) {
  const [path, hint] = [pattern.replace(/^!/, ""), 'Spell it as in .gitignore, such as /lib/ or "*.so".'];
  if (!line.accepts(pattern) || /^[./]*$/.test(path) || pattern.length > LIMITS.valueLength)
    throw new UsageError(`${JSON.stringify(pattern.slice(0, 60))} is no pattern`, hint);
  if (path.startsWith("../") || isAbsolute(path) && isWithin(path, root) && dirname(root) !== parse(root).root)
    throw new UsageError(`${pattern} is a path, not a pattern`, hint);
}
function added(before, given) {
  const [everything, after] = [given.find(matchesEveryName), [.../* @__PURE__ */ new Set([...before, ...given])]];
  const hint = "Name what a tool makes again, such as lib/. To give up one remnant: treekeep trash empty ID --force";
  if (everything) throw new UsageError(`${shellQuote(everything)} matches every name, and so every leftover`, hint);
  if (after.length > LIMITS.listEntries) throw new Refusal(`that is past the limit of ${LIMITS.listEntries} patterns`);
  return after;
}
function takenBack(before, given) {
  const unknown2 = given.find((pattern) => !before.includes(pattern));
  if (unknown2) throw new Refusal(`${unknown2} was not declared with this command`, "See `treekeep cache`.");
  return before.filter((pattern) => !given.includes(pattern));
}
var cacheCommand = {
  name: "cache",
  summary: "Declare ignored files that a tool makes again, or show which leftovers take the space",
  operands: "[PATTERN...]",
  flags: { remove: { summary: "Take the patterns back" } },
  reports: true,
  async run(call) {
    const [given, removes] = [call.operands.map((typed) => typed.trim()), call.has("remove")];
    if (removes && given.length === 0) throw new UsageError("--remove needs a PATTERN");
    await requireGit();
    const project = await currentProject(call);
    if (given.length === 0) return void await listSpace(call, project);
    const { root, store } = project;
    for (const pattern of given) requirePattern(pattern, project);
    const settings = settingsOf(project, call.status);
    await withProjectMutex(
      project,
      "the patterns of caches",
      () => declareCaches(store, (removes ? takenBack : added)(declaredCaches(store), given))
    );
    log("cache", root, `${removes ? "took back" : "declared"} ${given.join(" ")}`);
    const released = await releaseRemnants(project, { settings, onFailure: call.fail });
    const freedBytes = sumOf(released, (one) => one.freedBytes);
    const effect = (pattern) => {
      if (removes) return `${pattern} is no longer declared.`;
      return `${pattern} ${isProtection(pattern) ? "now protects what it matches" : "is now a cache where git ignores it"}.`;
    };
    const data = {
      root,
      patterns: patternsOf(project, settings),
      declared: declaredCaches(store),
      released,
      freedBytes
    };
    call.report(data, () => [...given.map(effect), ...released.map((one) => shrunkLine(one))]);
  }
};

// lib/workspace/checkpoint/thin.ts
function readAll(history) {
  const damaged2 = [];
  const whole = stepIds(history).flatMap((id) => {
    try {
      return readStep(history, id) ?? [];
    } catch (error) {
      if (!(error instanceof Damaged)) throw error;
      damaged2.push(stepFile(history, id));
      return [];
    }
  });
  return { whole, damaged: damaged2 };
}
var contentsIn = ({ files, staged }) => [...files, ...staged];
var contentsBefore = ({ was, stashed = [] }) => [...contentsIn(was), ...stashed.flatMap(({ files }) => files)];
async function lastingIn(present) {
  const steps2 = (await lastCopiesIn(present)).map(({ step }) => step);
  const contents = [...contentsIn(present.state), ...steps2.flatMap(contentsBefore)];
  const ids = [present.step.id, ...steps2.flatMap(({ id, follows = id }) => [id, follows])];
  return { ids: new Set(ids), files: new Set(contents.map((file) => blobFile(present.history, file))) };
}
async function thinHistory(history, days2, dryRun) {
  const [{ whole, damaged: damaged2 }, present] = [readAll(history), presentOf(history)];
  if (!present) return { count: 0, freedBytes: 0 };
  const { ids, files } = await lastingIn(present);
  for (const { at, follows } of whole) if (follows && Date.parse(at) > Date.now() - days2 * DAY_MS) ids.add(follows);
  for (const step of whole.filter(({ id, follows = "" }) => ids.has(id) && ids.has(follows)))
    for (const file of contentsBefore(step)) files.add(blobFile(history, file));
  const isMendable = (file) => !!present.state.gone || ageOf(file) < days2 * DAY_MS;
  const expired = whole.filter(({ id }) => !ids.has(id)).map(({ id }) => stepFile(history, id));
  const blobs = damaged2.some(isMendable) ? [] : ownFilesIn(history.dir, blobsDir(history), /^[0-9a-f]{40,64}(\.gz)?$/);
  const indexes = present.state.gone ? ownFilesIn(history.dir, history.dir, /^index-/) : [];
  const going = [...expired.reverse(), ...damaged2.filter((file) => !isMendable(file)), ...blobs, ...indexes].filter(
    (file) => !files.has(file)
  );
  const freedBytes = sum(going.map(sizeOf));
  if (dryRun || going.length === 0) return { count: expired.length, freedBytes };
  writeSnapshot(present, true);
  for (const file of going) removeFile(history.dir, file);
  if (expired.length > 0) log("empty", topOf(history, present.state), `deleted ${expired.length} of its checkpoints`);
  return { count: expired.length, freedBytes };
}
var sum = (numbers2) => numbers2.reduce((total, one) => total + one, 0);
async function oldVersions(history) {
  const present = presentOf(history);
  const seen = present ? (await lastingIn(present)).files : /* @__PURE__ */ new Set();
  const weights = /* @__PURE__ */ new Map();
  const versions = [...stepsIn(history)].flatMap(contentsBefore).flatMap((saved) => {
    const file = blobFile(history, saved);
    const size2 = seen.has(file) ? 0 : sizeOf(file);
    seen.add(file);
    weights.set(saved.path, (weights.get(saved.path) ?? 0) + size2);
    return size2 > 0 ? { file, size: size2, weight: weights.get(saved.path) ?? 0 } : [];
  });
  return {
    history,
    versions: versions.sort((a, b) => a.weight - b.weight),
    bytes: sum(versions.map(({ size: size2 }) => size2)),
    going: []
  };
}
var LOW_WATER = 0.9;
async function holdToLimit(histories, limit, dryRun) {
  let excess = sum(histories.map(({ dir }) => sizeOf(dir))) - limit * LOW_WATER;
  const all = excess > 0 ? await mapParallel(histories, oldVersions) : [];
  while (excess > 0) {
    const fullest = all.reduce((most, one) => one.bytes > most.bytes ? one : most);
    const version2 = fullest.bytes > limit * (1 - LOW_WATER) / all.length && fullest.versions.pop();
    if (!version2) break;
    fullest.going.push(version2.file);
    fullest.bytes -= version2.size;
    excess -= version2.size;
  }
  return mapParallel(
    all.filter(({ going }) => going.length > 0),
    async ({ history, going }) => {
      const freedBytes = sum(going.map(sizeOf));
      const erase2 = async () => {
        const present = presentOf(history);
        const lasting = present && (await lastingIn(present)).files;
        for (const file of going) if (!lasting?.has(file)) removeFile(history.dir, file);
        log("empty", history.project.root, `deleted ${going.length} old versions from ${history.id}, to make room`);
      };
      if (!dryRun) await withHistory(history, erase2);
      return { history, count: 0, freedBytes };
    }
  );
}

// lib/workspace/checkpoint/expire.ts
function rowsOf(all) {
  return all.flatMap(({ history, ...amount }) => {
    const newest = newestIn(history);
    const path = newest ? topOf(history, newest.now) : history.project.root;
    return amount.freedBytes > 0 ? { id: history.id, path, ...amount } : [];
  });
}
async function expireHistory(owned, settings, dryRun) {
  const { history, workspace } = owned;
  const days2 = settings.checkpointDays;
  const isOver = (at) => (at ? Date.now() - Date.parse(at) : ageOf(history.dir)) >= days2 * DAY_MS;
  const isInUse = workspace && !isMissing(workspace) && wantsCheckpoints(workspace, settings) && !isMainCheckout(workspace);
  const isLast = !isInUse && await lastCopyIn(owned, { settings, dryRun }, true);
  const isSpent = () => {
    const lastAt2 = [newestIn(history)?.at, trashingOf(history)?.at, useOf(history)?.at].sort().findLast(Boolean);
    const isKnown2 = () => workspace && isMainCheckout(workspace) || [...stepsIn(history)].length === stepIds(history).length;
    return !isInUse && !isLast && isOver(lastAt2) && isKnown2();
  };
  const expire = async () => {
    if (!isSpent()) return rowsOf([{ history, ...await thinHistory(history, days2, dryRun) }]);
    const rows = rowsOf([{ history, count: stepIds(history).length, freedBytes: sizeOf(history.dir) }]);
    if (!dryRun) await eraseHistory(history);
    return rows;
  };
  return dryRun ? expire() : withHistory(history, expire);
}
async function expireCheckpoints(project, settings, { dryRun, onFailure }) {
  const rows = [];
  for (const owned of ownedHistories(project)) {
    const fail2 = (error) => void (error instanceof Busy || onFailure(owned.history.dir, error));
    rows.push(...await expireHistory(owned, settings, dryRun).catch(fail2) ?? []);
  }
  return [...rows, ...rowsOf(await holdToLimit(historiesOf(project), CHECKPOINT_LIMITS.projectBytes, dryRun))];
}
function expireDeleted2(dir, dryRun) {
  const record = projectRecordIn(dir);
  if (!record) return [];
  const { root, anchor, missingSince: missingSince2 } = record;
  const isThere2 = exists(anchor) && basename(dir) === keyOf(anchor);
  const since = isThere2 ? void 0 : missingSince2 ?? now();
  if (since !== missingSince2 && !dryRun) writeProjectRecord(dir, { ...record, missingSince: since });
  if (!since || Date.now() - Date.parse(since) < userSettings(root).checkpointDays * DAY_MS) return [];
  const rows = pathsIn(dir).filter((one) => exists(join(one, "steps"))).map((one) => {
    return { id: basename(one), path: root, count: namesIn(join(one, "steps")).length, freedBytes: sizeOf(one) };
  });
  if (dryRun) return rows;
  eraseTree(checkpointsHome(), dir, (name) => name === "project.json");
  log("empty", root, "deleted its checkpoints, since it has gone");
  return rows;
}
async function expireElsewhere({ dryRun, onFailure }) {
  const rows = [];
  for (const dir of pathsIn(checkpointsHome())) {
    try {
      rows.push(...expireDeleted2(dir, dryRun));
    } catch (error) {
      onFailure(dir, error);
    }
  }
  if (rows.length === 0 && !exists(checkpointsHome())) return rows;
  const histories = everSeenProjects().flatMap(historiesOf);
  return [...rows, ...rowsOf(await holdToLimit(histories, CHECKPOINT_LIMITS.allBytes, dryRun))];
}
async function sweepCheckpoints() {
  const onFailure = (path, error) => log("error", path, `checkpoints not thinned: ${describe(error)}`);
  const sweep = async () => {
    for (const project of knownProjects()) {
      const { settings, problem } = settingsOrDefaults(project);
      const days2 = problem ? { ...settings, checkpointDays: Infinity } : settings;
      await expireCheckpoints(project, days2, { onFailure }).catch((error) => onFailure(project.root, error));
    }
    await expireElsewhere({ onFailure });
  };
  await withCheckpointMutex("the sweep", sweep).catch((error) => onFailure(checkpointsHome(), error));
}
var SWEEP_BYTES = 32 * MIB;
function claimSweep({ step, fresh }) {
  const file = join(checkpointsHome(), "swept");
  const hasGrown = !!fresh && step.written % SWEEP_BYTES < fresh.bytes;
  const isDue = hasGrown || exists(file) && Math.abs(ageOf(file)) >= DAY_MS;
  if (isDue || !exists(file)) writeFileSync(file, "");
  return isDue;
}

// lib/cli/checkpoint.ts
var checkpointCommand = {
  name: "checkpoint",
  summary: "Save a checkout's uncommitted files now, for undo",
  operands: "[NAME]",
  reports: true,
  async run(call) {
    await requireGit();
    await recoverProject(projectAt(call.cwd), call.status);
    const subject = await findUndoable(call.cwd, call.operands[0] ?? ".");
    const { project, name, path, workspace } = subject;
    const settings = settingsOf(project, call.status);
    const isThere2 = workspace && !isMissing(workspace);
    if (isThere2) requireCheckpoints(subject, settings);
    const taken = isThere2 && await takeCheckpoint(workspace, { settings });
    if (!taken) throw new Refusal(`the folder ${path} has gone`, "`treekeep undo` with its name brings it back.");
    noteProject(project);
    if (claimSweep(taken)) await sweepCheckpoints();
    const [{ id }, { files, skipped }, isNew] = [taken.step, taken.state, !!taken.fresh];
    const holds = `holds ${plural(files.length, "uncommitted file")}`;
    call.report({ name, path, new: isNew, ...checkpointJson(taken.step) }, () => [
      isNew ? `Checkpoint ${id} of ${name} ${holds}.` : `Nothing has changed since checkpoint ${id}, which ${holds}.`,
      ...skipped.length > 0 ? [`Not saved: ${skipPhrase(skipped, 20)}.`] : []
    ]);
  }
};

// package.json
var version = "0.1.0";

// lib/cli/usage.ts
var import_node_util = require("node:util");
function flagsOf({ flags = {}, reports }) {
  const all = new Map(Object.entries(flags).map(([name, flag]) => [`${name.length > 1 ? "--" : "-"}${name}`, flag]));
  if (reports) all.set("--json", { summary: "Print the result as one JSON value" });
  return all.set("-C", { summary: "Run as if started in DIR", value: "DIR" }).set("--help", { summary: "Show help" });
}
function operandsOf(usage2 = "") {
  const words = usage2.split(" ").filter(Boolean);
  const firstOptional = words.findIndex((word) => word.startsWith("["));
  return words.map((word, at) => ({
    /** Such as `NAME` and `ID` for `NAME|ID`. One in lower case stands for itself. */
    choices: word.replace(/[[\].]/g, "").split("|"),
    optional: firstOptional >= 0 && at >= firstOptional,
    repeats: word.includes("...")
  }));
}
var beforeDashes = (argv) => argv.includes("--") ? argv.slice(0, argv.indexOf("--")) : argv;
var isFlag = (word) => word.startsWith("-") && word !== "-";
function unknown(what, word, known) {
  const near = /^-.$/.test(word) ? void 0 : closest(word, known);
  return new UsageError(`unknown ${what} "${word}"`, near && `Did you mean "${near}"?`);
}
function takeName(argv) {
  const at = beforeDashes(argv).findIndex((word, index) => !isFlag(word) && argv[index - 1] !== "-C");
  return at < 0 ? [void 0, argv] : [argv[at], argv.toSpliced(at, 1)];
}
function checkCounts(command2, operands, trailing) {
  const wanted = operandsOf(command2.operands);
  const missing = wanted[operands.length];
  if (missing && !missing.optional) throw new UsageError(`${missing.choices.join("|")} is missing`);
  const [line3] = operandsOf(command2.trailing);
  if (operands.length > wanted.length && !wanted.some(({ repeats }) => repeats)) {
    const hint = line3 && `Put "--" before ${line3.choices[0]}.`;
    throw new UsageError(`unexpected argument "${operands[wanted.length]}"`, hint);
  }
  if (line3 && !line3.optional && trailing.length === 0) throw new UsageError(`${line3.choices[0]} is missing after "--"`);
}
function parseArguments(command2, argv) {
  const known = flagsOf(command2);
  const withValue = [...known].flatMap(([name, { value }]) => value ? name.replace(/^-+/, "") : []);
  const options = Object.fromEntries(withValue.map((name) => [name, { type: "string" }]));
  const args = command2.trailing ? beforeDashes(argv) : argv;
  const { tokens, positionals: operands } = (0, import_node_util.parseArgs)({ args, options, strict: false, tokens: true });
  const folders = [];
  const flags = /* @__PURE__ */ new Map();
  for (const { name, rawName, value, inlineValue } of tokens.filter((token) => token.kind === "option")) {
    const flag = known.get(rawName);
    if (!flag) throw unknown("flag", rawName, known.keys());
    if (!flag.value && value !== void 0) throw new UsageError(`${rawName} takes no value`);
    if (flag.value && (!value || !inlineValue && isFlag(value)))
      throw new UsageError(`${rawName} needs a value: ${rawName} ${flag.value}`);
    if (value && name === "C") folders.push(value);
    else if (value && flags.has(name)) throw new UsageError(`${rawName} is given twice`);
    else flags.set(name, value);
  }
  const trailing = argv.slice(args.length + 1);
  checkCounts(command2, operands, trailing);
  return { folders, flags, operands, trailing };
}
var joined = (...words) => words.filter(Boolean).join(" ");
function flagSection(flags) {
  const rows = [...flags].map(([name, { value, summary }]) => [`  ${joined(name, value)}`, summary]);
  return table(["Flags:", ""], rows);
}
var topFlags = () => flagsOf({}).set("--version", { summary: "Show the version" });
function commandHelp(command2, program) {
  const usage2 = joined(program, command2.operands, "[FLAGS]", command2.trailing && `-- ${command2.trailing}`);
  return [`${paint("bold", "Usage:")} ${usage2}`, "", command2.summary, "", ...flagSection(flagsOf(command2))];
}
function overview(commands) {
  const rows = commands.map(({ name, operands, summary }) => [`  ${joined(name, operands)}`, summary]);
  return [
    `${paint("bold", "Usage:")} treekeep COMMAND [FLAGS]`,
    "",
    "Worktrees for coding agents: nothing removed is lost, nothing finished piles up.",
    "",
    ...table(["Commands:", ""], rows),
    "",
    ...flagSection(topFlags()),
    "",
    "For the flags of one command: treekeep help COMMAND"
  ];
}

// lib/cli/main.ts
var hasPrintedJson = false;
var errors = [];
function printLines(lines2) {
  clearProgress();
  writeTo(1, lines2.map((line3) => `${render(line3)}
`).join(""));
}
function printJson(data) {
  clearProgress();
  hasPrintedJson = true;
  const unsafe = /[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;
  const text2 = JSON.stringify({ version: 1, ...data });
  print(text2.replace(unsafe, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`));
}
function status(line3) {
  clearProgress();
  printError(render(line3));
}
function workingFolder(folders) {
  const folder = ifPresent(() => resolve(...folders.map(expandHome)));
  if (!folder)
    throw new Refusal("the current folder no longer exists", "Change to another, or give -C DIR with a full path.");
  if (ifPresent(() => statSync(folder))?.isDirectory()) return realPath(folder);
  throw new Refusal(`${folder} is not a folder`, "Give -C a folder that exists.");
}
function invocationOf(command2, argv) {
  const { folders, flags, operands, trailing } = parseArguments(command2, argv);
  let cwd = folders.length > 0 ? workingFolder(folders) : void 0;
  return {
    get cwd() {
      cwd ??= workingFolder([]);
      return cwd;
    },
    operands,
    trailing,
    has: (flag) => flags.has(flag),
    value: (flag) => flags.get(flag),
    report: (data, text2) => flags.has("json") ? printJson(data) : printLines(text2()),
    status,
    errors,
    fail(name, error) {
      errors.push({ name, message: describe(error) });
      status(`${name}: ${describe(error)}`);
    }
  };
}
function fail(error, argv, program, usageExit = 2) {
  const usage2 = error instanceof UsageError;
  const cause = causeOf(error);
  const hint = hintOf(error) || (usage2 ? `See: ${program} --help` : void 0);
  orElse(() => {
    status(`${paint("red", `${program.split(" ")[0]}:`, 2)} ${describe(new Refusal(cause, hint))}`);
    if (!hasPrintedJson && beforeDashes(argv).includes("--json")) printJson({ error: { cause, hint: hint ?? null } });
  });
  return usage2 ? usageExit : 1;
}
var asksHelp = (argv) => beforeDashes(argv).some((word) => word === "--help" || word === "-h");
async function runCommand(command2, argv, program, usageExit = 2) {
  const crash = (error) => process.exit(fail(error, argv, program, usageExit));
  process.on("uncaughtException", crash);
  try {
    if (asksHelp(argv)) printLines(commandHelp(command2, program));
    else if (argv[0] === "--version") print(`treekeep ${version}`);
    else return await command2.run(invocationOf(command2, argv)) || Number(errors.length > 0);
    return 0;
  } catch (error) {
    return fail(error, argv, program, usageExit);
  } finally {
    clearProgress();
    process.off("uncaughtException", crash);
  }
}
async function main(commands, argv) {
  const [name, rest] = takeName(argv);
  if (name === "help") return main(commands, ["--help", ...rest]);
  const command2 = commands.find((known) => known.name === name);
  if (command2) return runCommand(command2, rest, `treekeep ${name}`);
  const names = commands.map((known) => known.name);
  if (name !== void 0) return fail(unknown("command", name, names), argv, "treekeep");
  if (argv.length === 0 || asksHelp(argv)) printLines(overview(commands));
  else if (argv.includes("--version")) print(`treekeep ${version}`);
  else return fail(new UsageError("COMMAND is missing"), argv, "treekeep");
  return 0;
}

// lib/cli/completions.ts
var bash = `_treekeep() {
  local word
  COMPREPLY=()
  while IFS=$'\\t' read -r word _; do
    printf -v word %q "$word"
    [[ $word == "$2"* ]] && COMPREPLY+=("$word")
  done < <(treekeep completions bash -- "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _treekeep treekeep`;
var zsh = `#compdef treekeep
_treekeep() {
  local -a lines=(\${(f)"$(treekeep completions zsh -- "\${(@Q)words[2,CURRENT]}" 2>/dev/null)"})
  lines=("\${(@)\${(@)\${(@)lines//\\\\/\\\\\\\\}//:/\\\\:}/$'\\t'/:}")
  _describe treekeep lines || _files
}
if [[ $funcstack[1] == _treekeep ]]; then _treekeep "$@"; else compdef _treekeep treekeep; fi`;
var fish = `function __treekeep
  set -l typed (commandline -ct)
  treekeep completions fish -- (commandline -opc)[2..] "$typed" 2>/dev/null | string match -e '' || __fish_complete_path "$typed"
end
complete -c treekeep -f -a '(__treekeep)'`;
var SCRIPTS = new Map(Object.entries({ bash, zsh, fish }));
async function printCandidates(commands, before, current = "") {
  const [name, rest] = takeName(before);
  const command2 = commands.find((known) => known.name === name);
  const flags = command2 ? flagsOf(command2) : topFlags();
  const takesValue = (word = "") => !!flags.get(word)?.value;
  if (before.includes("--") || takesValue(before.at(-1))) return;
  if (current.startsWith("-")) return print([...flags].map(([flag, { summary }]) => `${flag}	${summary}`).join("\n"));
  if (!command2) return print(commands.map((one) => `${one.name}	${one.summary}`).join("\n"));
  const given = rest.filter((word, at) => !isFlag(word) && !takesValue(rest[at - 1]));
  const wanted = operandsOf(command2.operands);
  const choices = (wanted[given.length] ?? wanted.find(({ repeats }) => repeats))?.choices ?? [];
  for (const choice of choices) if (choice === choice.toLowerCase()) print(choice);
  const listing2 = choices.includes("ID") ? "trash" : choices.includes("NAME") && "list";
  const source = commands.find((one) => one.name === listing2);
  const folders = before.flatMap((word, at) => before[at - 1] === "-C" ? ["-C", word] : []);
  return source && runCommand(source, [...folders, "--names"], "treekeep");
}
function fromBash(words) {
  const plain2 = words.filter((word) => word !== "=").map((word) => word.replace(/\\(.)|["']/g, "$1"));
  return words.at(-1) === "=" ? [...plain2, ""] : plain2;
}
var completionsCommand = (commands) => ({
  name: "completions",
  summary: "Print the completion script for a shell",
  operands: "bash|zsh|fish",
  trailing: "[WORD...]",
  async run({ operands: [shell = ""], trailing }) {
    const script = SCRIPTS.get(shell);
    if (!script) throw new UsageError(`there are no completions for "${shell}"`, "Name bash, zsh or fish.");
    const typed = shell === "bash" ? fromBash(trailing) : trailing;
    if (typed.length === 0) print(script);
    else await printCandidates(commands(), typed.slice(0, -1), typed.at(-1));
  }
});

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
function shippedFile(name) {
  if (!isExecutable()) return readFileSync(besideSelf(name));
  return Buffer.from(require("node:sea").getAsset(name));
}
function startOf3(entry) {
  if (isExecutable()) return { file: process.execPath, words: [], argv0: entry };
  const launcher = join(programsDir(), RESOURCES.launcher);
  if (process.versions.bun && exists(launcher)) return { file: launcher, words: [entry] };
  const script = [besideSelf(`${entry}.cjs`), join(programsDir(), `${entry}.cjs`)].find(exists);
  if (script) return { file: process.versions.bun ? "node" : process.execPath, words: [script] };
  return { file: join(programsDir(), executableName(entry)), words: [] };
}
function respawnDetached(entry, args, { isIdle = false } = {}) {
  const { file, words, argv0 } = startOf3(entry);
  const options = { cwd: SYSTEM.rootFolder, detached: true, stdio: "ignore", windowsHide: true, argv0 };
  const child2 = childProcess().spawn(file, [...words, ...args], options);
  const { pid } = child2;
  if (isIdle && pid) orElse(() => setPriority(pid, constants2.priority.PRIORITY_LOW));
  child2.on("error", () => {
  }).unref();
}

// lib/agents/adapter.ts
var HOOKS = ["pin-worktree", "approve-enter", "create", "remove", "prune", "checkpoint", "guard"];
var DEFAULT_HOOKS = /* @__PURE__ */ HOOKS.filter((hook) => hook !== "guard");
var pathsFromTable = (folders) => Object.entries(folders).flatMap(([folder, names]) => names.split(" ").map((name) => folder + name));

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
    isDenial: (output2) => output2.includes('"deny"')
  }
};

// lib/workspace/hold/pins.ts
var isPin = ({ kind }) => kind in PINS;
function relock(member, choose2) {
  const { gitDir, path, repository } = member;
  return withRegistry(repository.commonDir, () => {
    const lock = lockOf(gitDir);
    const wanted = choose2(lock);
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
async function pinByHand(workspace) {
  for (const { gitDir } of workspace.members) refuseOthers(workspace, lockOf(gitDir), isCaller);
  for (const member of workspace.members) {
    await relock(member, (lock) => {
      refuseOthers(workspace, lock, isCaller);
      return "manual";
    });
  }
}
async function unpin(workspace, force) {
  const locks = workspace.members.map(({ gitDir }) => lockOf(gitDir));
  const held2 = force ? void 0 : occupant(workspace, void 0);
  if (!force) for (const lock of locks) refuseOthers(workspace, lock, isCaller);
  if (held2 && !locks.some(({ kind }) => kind === "manual")) throw held2;
  if (force) forgetHolders(workspace);
  const left = isManaged(workspace) ? "automatic" : "session";
  for (const member of workspace.members) await relock(member, () => held2 ? left : "none");
  return held2 ? "automatic" : "unpinned";
}
async function liftSessionPin(workspace) {
  for (const member of workspace.members.filter(({ gitDir }) => lockOf(gitDir).kind === "session")) {
    await relock(
      member,
      ({ kind }) => kind === "session" && liveHolders(workspace).length === 0 ? "none" : void 0
    );
  }
}
var knownWorktrees = () => knownProjects().flatMap(({ repository }) => repository ? linkedWorktrees(repository) : []);
async function firmUpPins() {
  for (const worktree of knownWorktrees()) await reword(worktree, YIELDING_PIN, PINS.automatic);
}
async function liftAutomaticPins() {
  const isAutomatic = ({ kind }) => kind === "automatic" || kind === "session";
  const pinned = knownWorktrees().filter(({ gitDir }) => isAutomatic(lockOf(gitDir)));
  for (const worktree of pinned) await relock(worktree, (lock) => isAutomatic(lock) ? "none" : void 0);
}

// lib/system/json-edit.ts
function encodeLike(model, text2) {
  const encoding = encodingOf(model);
  if (encoding === "utf-8") return Buffer.from(model.toString("utf8", 0, 3) === "\uFEFF" ? `\uFEFF${text2}` : text2);
  const bytes2 = Buffer.from(`\uFEFF${text2}`, "utf16le");
  return encoding === "utf-16be" ? bytes2.swap16() : bytes2;
}
function edited(bytes2, file, edit) {
  const text2 = decode(bytes2);
  if (encodeLike(bytes2, text2).equals(bytes2)) return encodeLike(bytes2, edit(text2));
  throw new Refusal(`${positionIn(file, text2, text2.indexOf("\uFFFD"))}: this is not UTF-8`, "Save the file as UTF-8.");
}
var startOf4 = (node) => node.key?.start ?? node.start;
var splice = (text2, from2, to, insert = "") => text2.slice(0, from2) + insert + text2.slice(to);
var memberOf = (node, name) => node?.children?.findLast((child2) => child2.key?.name === name);
var indentAt = (text2, offset) => /^[ \t]*/.exec(lastLine(text2.slice(0, offset)))?.[0] ?? "";
function appendChild(text2, parent, value, key) {
  const last = parent.children?.at(-1);
  const name = key === void 0 ? "" : `${JSON.stringify(key)}:`;
  const from2 = last?.end ?? parent.start + 1;
  const tail = text2.slice(from2, parent.end - 1).replace(/(?<!\s)\s+$/, "");
  const hasComma = tail.replace(/\/\/.*|\/\*[\s\S]*?\*\//g, "").includes(",");
  const isFlat = last ? !/[\r\n]/.test(text2.slice(parent.start, startOf4(last))) : /^[^\r\n]*"[^\r\n]*$/.test(text2.trim());
  const oneLine2 = isFlat && !tail.includes("//");
  const eol = /\r\n?|\n/.exec(text2)?.[0] ?? "\n";
  const unit = /^[ \t]+(?=")/m.exec(text2)?.[0] ?? "  ";
  const outer = indentAt(text2, parent.start);
  const newline = eol + (last ? indentAt(text2, startOf4(last)) : outer + unit);
  const child2 = oneLine2 ? name + JSON.stringify(value) : newline + (name && `${name} `) + JSON.stringify(value, null, unit).replaceAll("\n", newline);
  if (last) return splice(text2, from2, from2 + tail.length, hasComma ? `${tail}${child2},` : `,${tail}${child2}`);
  return splice(text2, from2 + tail.length, parent.end - 1, oneLine2 ? child2 : child2 + eol + outer);
}
function removeChild(text2, parent, child2) {
  const siblings = parent.children ?? [];
  const before = siblings[siblings.indexOf(child2) - 1];
  const after = siblings[siblings.indexOf(child2) + 1];
  const from2 = before?.end ?? (after ? startOf4(child2) : parent.start + 1);
  const to = before ? child2.end : after ? startOf4(after) : parent.end - 1;
  const gaps = text2.slice(from2, startOf4(child2)) + text2.slice(child2.end, to);
  const comments = gaps.match(/[ \t]*(\/\/.*(\r\n?|\n)|\/\*[\s\S]*?\*\/)/g)?.join("") ?? "";
  return splice(text2, from2, to, /[\r\n]/.test(text2.charAt(to)) ? comments.trimEnd() : comments);
}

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

// lib/agents/claude/settings.ts
var settingIn = (file, key) => memberOf(parseJson(readUsersFile(file) ?? "", file), key);
var settingsFilesFor = (root) => [
  join(claudeHome(), "settings.json"),
  ...["settings.json", "settings.local.json"].map((name) => join(root, ".claude", name))
];
function pluginsIn(files) {
  const entries = files.flatMap((file) => settingIn(file, "enabledPlugins")?.children ?? []);
  const switches = new Map(entries.map(({ key, value }) => [key?.name ?? "", value]));
  const ids = [...switches.keys()].filter((id) => switches.get(id) === true);
  const installed = ids[0] ? settingIn(join(claudeHome(), "plugins", "installed_plugins.json"), "plugins") : void 0;
  const rootOf = (id) => memberOf(memberOf(installed, id)?.children?.[0], "installPath")?.value;
  return ids.map((id) => ({ id, root: rootOf(id) }));
}
var isOurPlugin = ({ id }) => id.startsWith("treekeep@");
function startsOurs(command2, hook) {
  const running2 = slashed(besideSelf(hook)).split("/").slice(-2).join("/");
  const named2 = new RegExp(`\\btreekeep(/[^\\s;|&]*)?(/|['"]? )${hook}\\b`);
  return named2.test(slashed(command2)) || slashed(command2).includes(running2);
}
var commandsOn = (event, file, root) => handlersIn(readUsersFile(file, root) ?? "", file).flatMap((one) => one.event === event ? commandLineOf(one) : []);
function rivalsIn(file, root) {
  const rivals = commandsOn("WorktreeCreate", file, root).filter((command2) => !startsOurs(command2, "create"));
  const advice = "Only one of the two worktrees is used. Move its steps to the setup setting and remove it.";
  return rivals.map((command2) => `${file} has another WorktreeCreate hook (${command2}). ${advice}`);
}
function hasRemoveHook(root) {
  const files = settingsFilesFor(root);
  const switches = files.flatMap((file) => orElse(() => settingIn(file, "disableAllHooks")?.value) ?? []);
  const commands = files.flatMap((file) => orElse(() => commandsOn("WorktreeRemove", file, root), []));
  return switches.at(-1) !== true && commands.some((command2) => startsOurs(command2, "remove"));
}
function conflictsIn2(files, registered, plugin) {
  const hooks = plugin ? DEFAULT_HOOKS : registered;
  const warnings = [...new Set(hooks.length > 0 ? files : [])].flatMap((file) => {
    const rivals = hooks.includes("create") ? rivalsIn(file) : [];
    const isOff = settingIn(file, "disableAllHooks")?.value === true;
    return isOff ? [...rivals, `${file} sets disableAllHooks, so no hook runs. Take that key out.`] : rivals;
  });
  if (!plugin || registered.every((hook) => hook === "guard" || hook === "remove")) return warnings;
  const advice = `Keep one: \`claude plugin uninstall ${plugin.id}\` or \`treekeep uninstall\`.`;
  return [...warnings, `The plugin and the settings both register the hooks, so each runs twice. ${advice}`];
}
var PLUGIN = {
  /** Our plugin, if it is on after these settings files. */
  enabledIn: (...files) => pluginsIn(files).find(isOurPlugin),
  settingsFilesFor,
  conflictsIn: conflictsIn2,
  /** The shell word by which the plugin starts its launcher. As a constant it would pull this object into every hook. */
  launcher: () => `"\${CLAUDE_PLUGIN_ROOT}/dist/${RESOURCES.launcher}"`,
  /** The variables that this word needs. */
  environment({ id, root }) {
    if (root && exists(join(root, "dist"))) return { CLAUDE_PLUGIN_ROOT: root };
    throw new Refusal(`the plugin ${id} is enabled but missing`, `Run \`claude plugin install ${id}\`.`);
  }
};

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
function exposedWorktrees(root) {
  if (hasRemoveHook(root)) return [];
  return workspacesOf(projectAt(root)).filter(({ members }) => members.some(({ gitDir }) => lockReason(gitDir) === YIELDING_PIN)).map(
    ({ path }) => `Without the remove hook, Claude Code may delete ${path}. Run \`treekeep install\`, or \`treekeep pin ${shellQuote(path)}\`.`
  );
}
function stuckJobs() {
  return pathsIn(join(claudeHome(), "jobs")).flatMap((job) => {
    const path = hookMadeWorktreeOf(job);
    const workspace = path ? orElse(() => workspaceAt(path)) : void 0;
    const top = workspace?.members.find((member) => member.path === path);
    if (!workspace || !top || orElse(() => lockReason(top.gitDir)) !== PINS.automatic) return [];
    const later = hasRemoveHook(workspace.project.root) ? "" : " For later sessions, run `treekeep install --only remove`.";
    return `A pin keeps Claude Code from deleting the background session in ${top.path}. Run \`treekeep remove ${shellQuote(top.path)}\` first.${later}`;
  });
}

// lib/state/sessions.ts
var KEPT_DAYS = 90;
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
function forgetOldSessions() {
  for (const file of ownFilesIn(stateHome(), sessionsDir(), /^[\w.-]+\.(json|sh|tmp)$/)) {
    if (ageOf(file) > KEPT_DAYS * DAY_MS) removeFile(stateHome(), file);
  }
}

// lib/agents/claude/shell-variables.ts
var scriptOf = (session) => sessionFile(session).replace(/json$/, "sh");
function appendOnce(file, line3) {
  if (!readText(file)?.endsWith(line3)) append(file, line3);
}
function whenInside(folder, command2) {
  const [isThere2, above] = [`[ "$_treekeep" -ef ${shellQuote(slashed(folder))} ]`, `"\${_treekeep%/*}"`];
  const climb = `_treekeep=$PWD; until ${isThere2} || [ "$_treekeep" = ${above} ]; do _treekeep=${above}; done`;
  return `${climb}; if ${isThere2}; then ${command2}; fi; unset _treekeep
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

// lib/guard/model.ts
var UNKNOWN2 = "\0";
var SOME_FILE = `./${UNKNOWN2}`;

// lib/guard/paths.ts
var MAX_PATH2 = 4096;
var DEVICE = sep === "/" ? /^\/(dev\/(?!shm\/)|proc\/)/ : /^\/(dev|proc|\/\.)\//;
function onDriveOf(cwd, path) {
  const lacksDrive = sep !== "/" && parse(path).root.length === 1 && !isDevice(path);
  return lacksDrive ? parse(shellPath(cwd)).root.replace(/[/\\]$/, "") + path : path;
}
function from(cwd, given) {
  const path = shellPath(given);
  const full = isAbsolute(path) || path.startsWith(UNKNOWN2) ? onDriveOf(cwd, path) : `${cwd}${sep}${path}`;
  return full.length > MAX_PATH2 || full.includes("\n") ? UNKNOWN2 : shellPath(full);
}
var isDevice = (path) => DEVICE.test(slashed(path));

// lib/agents/claude/protocol.ts
var EDIT_TOOLS = ["Write", "Edit", "MultiEdit", "NotebookEdit"];
var [EDITS, SHELLS, MCP_TOOLS] = [EDIT_TOOLS.join("|"), "Bash|PowerShell", "mcp__.*"];
var table2 = {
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
  table: table2,
  readEvent,
  readToolCall,
  readEntering: (tool, { path, name }) => tool === "EnterWorktree" ? { path: textOf(path), name: textOf(name) } : void 0,
  pidVariable: "CLAUDE_PID",
  launchFolder: () => process.env.CLAUDE_PROJECT_DIR,
  isUnattended: () => process.env.CLAUDE_CODE_SESSION_ATTENDED === "0"
};

// lib/agents/claude/adapter.ts
var FILES = pathsFromTable({
  "": "CLAUDE.md CLAUDE.local.md .mcp.json",
  ".claude/": "CLAUDE.md settings.json agents commands hooks output-styles rules skills"
});
var LOCAL_SETTINGS = ".claude/settings.local.json";
var claude = {
  name: "claude",
  title: "Claude Code",
  home: claudeHome,
  // `.claude/.gitignore` comes along, since it may be what ignores the other files.
  files: { copied: [".claude/.gitignore", ...FILES], linked: [...FILES, LOCAL_SETTINGS], local: [LOCAL_SETTINGS] },
  hooks: { ...protocol, file: () => join(claudeHome(), "settings.json"), hasGuests: true },
  afterEvent,
  plugin: PLUGIN,
  troubles: (root) => [...stuckJobs(), ...exposedWorktrees(root)],
  skill: {
    title: "the skill",
    file: () => join(claudeHome(), "skills", "switch-worktree", "SKILL.md"),
    // The shipped text names the plugin's program, so the installed one is put in its place.
    text: (treekeep) => shippedFile(RESOURCES.skill).toString().split(`node "\${CLAUDE_PLUGIN_ROOT}/dist/treekeep.cjs"`).join(treekeep),
    needsPrograms: true,
    ownFolders: 2
  }
};

// lib/agents/codex/launch.ts
var import_node_util2 = require("node:util");

// lib/system/toml.ts
var TOKEN2 = /#.*|"""(?:\\.|[^\\]|\\\r?\n)*?"{3,5}|'''[\s\S]*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|[\w:-]+|[\S\n]/g;
var unquoted = (token) => token.replace(/^("""|'''|"|')(?:\r?\n)?([\s\S]*)\1$/, "$2").replace(/\\(?:u|U0000)([\da-fA-F]{4})/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16))).replaceAll("\\\\", "\\");
function readToml(text2) {
  const tokens = text2.match(TOKEN2) ?? [];
  const values = /* @__PURE__ */ new Map();
  const open = [];
  let [table3, key] = [[], []];
  for (const [at, token] of tokens.entries()) {
    if (token === "=") {
      const [path, value = ""] = [[...table3, ...open.flat(), ...key], tokens[at + 1]];
      for (const length of path.keys()) values.set(path.slice(0, length).join("\0"), "");
      values.set(path.join("\0"), /^[[{]/.test(value) ? "" : unquoted(value));
    } else if (token === "[" || token === "{") open.push(key);
    else if (token === "]" || token === "}") {
      if (open.flat().length === 0 && key.length > 0) table3 = key;
      open.pop();
    }
    if (/^[[\]{},\n]/.test(token)) key = [];
    else if (!/^[.=#]/.test(token)) key.push(unquoted(token));
  }
  return (...parts) => values.get(parts.join("\0"));
}

// lib/agents/codex/sandbox.ts
var codexHome = () => process.env.CODEX_HOME || join(homedir(), ".codex");
var configIn = (file) => readToml(orElse(() => readUsersFile(file) ?? "", "sandbox_mode = unknown"));
var projectConfigIn = (dir) => configIn(join(dir, ".codex", "config.toml"));
function modeIn(configs, profile = "") {
  const keys = [["profiles", profile, "sandbox_mode"], ["default_permissions"], ["sandbox_mode"]];
  const mode = configs.flatMap((config) => keys.flatMap((key) => config(...key) ?? []))[0];
  return mode === ":workspace" ? "workspace-write" : mode?.replace(/^:/, "");
}
function modeOfFlags(given) {
  if (given("dangerously-bypass-approvals-and-sandbox", "yolo").length > 0) return "danger-full-access";
  const implied = given("approve-for-me", "full-auto").length > 0 ? "workspace-write" : void 0;
  return given("sandbox").at(-1) ?? implied ?? (given("remote", "cloud").length > 0 ? "unknown" : void 0);
}
var MODES = ["read-only", "workspace-write", "danger-full-access"];
var widthOf2 = (mode = "workspace-write") => Math.max(MODES.indexOf(mode), 0);
function chosenSandbox({ path, project }, given) {
  const [home3, cwd] = [resolve(path, codexHome()), resolve(path, given("cd").at(-1) ?? "")];
  const top = checkoutAround(cwd)?.path ?? cwd;
  const overrides = [configIn("/etc/codex/managed_config.toml"), ...given("config").reverse().map(readToml)];
  const ofProject = [...upward(cwd)].filter((dir) => isWithin(dir, top)).map(projectConfigIn);
  const system = process.env.ProgramData ? join(process.env.ProgramData, "OpenAI/Codex") : "/etc/codex";
  const files = [...given("profile").map((name) => `${name}.config.toml`), "config.toml", join(system, "config.toml")];
  const ofUser = files.map((file) => configIn(resolve(home3, file)));
  const profile = given("profile").at(-1) ?? [...overrides, ...ofUser].flatMap((config) => config("profile") ?? [])[0];
  const overriding = modeOfFlags(given) ?? modeIn(overrides, profile);
  if (overriding !== void 0) return { mode: overriding };
  const [projects, users] = [modeIn(ofProject, profile), modeIn(ofUser, profile)];
  const isTrusted = ofUser.some((config) => config("projects", project.root, "trust_level") === "trusted");
  const mode = isTrusted || projects === "read-only" ? projects ?? users : users ?? projects;
  const mains = modeIn([projectConfigIn(project.root)]) ?? mode;
  const isOnlyInMain = mains !== projects && widthOf2(mains) < widthOf2(mode);
  return { mode: isOnlyInMain ? MODES[widthOf2(mains)] : mode, isOnlyInMain };
}

// lib/agents/codex/launch.ts
var TAKES_VALUE = [
  ...["config c", "image i", "model m", "profile p", "sandbox s", "cd C", "ask-for-approval a", "add-dir", "env"],
  ...["enable", "disable", "remote", "remote-auth-token-env", "local-provider"]
];
var NO_DAEMON = "--no-daemon";
var WRITABLE_NOTE = "So Codex can commit, and move any branch. Rebasing or deleting a branch needs --add-dir on the whole git dir.";
var SHARED2 = ["objects", "refs", "logs", "reftable", "lfs", "rr-cache"];
var writableFor = ({ gitDir, repository }) => [
  gitDir,
  ...SHARED2.map((name) => join(repository.commonDir, name)).filter(exists)
];
async function avoidsDaemon(program, given, first = "") {
  const { isatty } = require("node:tty");
  if (!isatty(0) || given("no-daemon", "remote").length > 0) return false;
  const answer2 = await run(program, ["--help"], { timeoutMs: 1e4 }).catch(() => void 0);
  const help = answer2?.code === 0 ? answer2.stdout.toString() : "";
  const isOtherCommand = !/^(|resume|fork)$/.test(first) && help.split(/^Arguments:/m)[0]?.includes(`
  ${first} `);
  return help.includes(NO_DAEMON) && !isOtherCommand;
}
function readCommandLine(args) {
  const specs = TAKES_VALUE.map((spec) => spec.split(" "));
  const options = Object.fromEntries(specs.map(([name, short]) => [name, { type: "string", ...short && { short } }]));
  const { tokens } = (0, import_node_util2.parseArgs)({ args, options, strict: false, tokens: true });
  const given = (...names) => tokens.flatMap((one) => one.kind === "option" && names.includes(one.name) ? one.value ?? "" : []);
  return { given, first: tokens.find(({ kind }) => kind !== "option")?.index ?? -1 };
}
async function codexLaunch(workspace, [command2 = "", ...args]) {
  const program = /[/\\]/.test(command2) ? resolve(workspace.path, command2) : command2;
  const { given, first } = readCommandLine(args.map((word) => word.replace(/^(-\w)=/, "$1")));
  const isExec = args[first] === "exec" || args[first] === "e";
  const { mode, isOnlyInMain } = chosenSandbox(workspace, given);
  const writable = (mode ?? "workspace-write") === "workspace-write" ? workspace.members.flatMap(writableFor) : [];
  const flags = [
    ...isExec && isFolder(workspace) && given("skip-git-repo-check").length === 0 ? ["--skip-git-repo-check"] : [],
    ...mode === void 0 ? ["--sandbox", "workspace-write"] : [],
    ...isOnlyInMain ? ["-c", `sandbox_mode=${mode}`] : [],
    ...!isExec && await avoidsDaemon(program, given, args[first]) ? [NO_DAEMON] : []
  ];
  const at = isExec || args[first] === "resume" || args[first] === "fork" ? first + 1 : 0;
  const added2 = [...flags, ...writable.flatMap((dir) => ["--add-dir", dir])];
  const notes = added2.length > 0 ? [`Added for Codex: ${added2.join(" ")}`] : [];
  return { args: args.toSpliced(at, 0, ...added2), notes: writable.length > 0 ? [...notes, WRITABLE_NOTE] : notes };
}

// lib/guard/commands/apply-patch.ts
var HEADER3 = /^\*\*\* (Add File|Update File|Delete File|Move to): (.+)$/;
function patchWrites(patch) {
  let updating = false;
  return patch.split("\n").flatMap((line3) => {
    const [, verb, path] = HEADER3.exec(updating ? line3.trimEnd() : line3.trim()) ?? [];
    if (!path) return [];
    updating = verb === "Update File" || verb === "Move to";
    return [{ kind: "write", path: path.trim(), entry: verb === "Delete File" }];
  });
}

// lib/agents/codex/protocol.ts
function readToolCall2(tool, { command: command2 }, cwd) {
  if (typeof command2 !== "string") return [];
  if (tool === "apply_patch") return patchWrites(command2).map((write2) => ({ ...write2, path: from(cwd, write2.path) }));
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

// lib/agents/codex/adapter.ts
var FILES2 = pathsFromTable({
  "": "AGENTS.md AGENTS.override.md .agents/skills",
  ".codex/": "config.toml hooks.json agents rules skills"
});
var codex = {
  name: "codex",
  title: "Codex",
  home: codexHome,
  files: { copied: FILES2, linked: FILES2 },
  hooks: {
    ...protocol2,
    file: () => join(codexHome(), "hooks.json"),
    alwaysUsesShell: true,
    afterChange: "Codex skips hooks until you trust them: start `codex` once and accept these."
  },
  launch: { program: /^codex(\.(exe|cmd|js))?$/i, prepare: codexLaunch }
};

// lib/agents/tools.ts
var toolReader = ({ shell, edits, inputs }) => (tool, input, cwd) => {
  const [path, patch, folder] = [inputs.path, inputs.patch, inputs.folder].map((name) => name && textOf(input[name]));
  const command2 = tool === shell && textOf(input.command);
  if (command2) return [{ kind: "shell", command: command2, cwd: folder ? from(cwd, folder) : cwd }];
  if (!edits.includes(tool)) return [];
  if (patch) return patchWrites(patch).map((write2) => ({ ...write2, path: from(cwd, write2.path) }));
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

// lib/agents/copilot/adapter.ts
var FILES3 = pathsFromTable({
  "": "AGENTS.md .agents/skills .mcp.json",
  ".github/": "copilot-instructions.md mcp.json lsp.json agents hooks instructions skills",
  ".github/copilot/": "settings.json settings.local.json"
});
var copilot = {
  name: "copilot",
  title: "Copilot CLI",
  home: copilotHome,
  files: { copied: FILES3, linked: FILES3 },
  hooks: {
    ...protocol3,
    file: hooksFile,
    layout: { isFlat: true },
    alwaysUsesShell: true,
    deniesOnFailure: true,
    joinsOn: "UserPromptSubmit"
  }
};

// lib/agents/cursor/protocol.ts
var cursorHome = () => join(homedir(), ".cursor");
var hooksFile2 = () => join(cursorHome(), "hooks.json");
var base2 = protocolOf({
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
  return { ...base2.translate(payload), cwd, session_id: payload.conversation_id ?? payload.session_id };
}
var protocol4 = {
  ...base2,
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

// lib/agents/cursor/adapter.ts
var FILES4 = pathsFromTable({
  "": "AGENTS.md .cursorrules .cursorignore .agents/skills",
  ".cursor/": "cli.json hooks.json mcp.json agents commands hooks rules skills"
});
var cursor = {
  name: "cursor",
  title: "Cursor",
  home: cursorHome,
  files: { copied: FILES4, linked: FILES4 },
  hooks: { ...protocol4, file: hooksFile2, layout: { isFlat: true }, alwaysUsesShell: true }
};

// lib/agents/gemini/protocol.ts
var base3 = protocolOf({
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
var protocol5 = {
  ...base3,
  translate: (payload) => ({ ...base3.translate(payload), prompt: textOf(payload.prompt)?.replace(HOOK_CONTEXT, "") }),
  deny: (reason) => print(JSON.stringify({ decision: "deny", reason }))
};

// lib/agents/gemini/adapter.ts
var FILES5 = pathsFromTable({
  "": "GEMINI.md .geminiignore .agents/skills",
  ".gemini/": "GEMINI.md settings.json system.md agents commands hooks policies skills"
});
var home = () => join(process.env.GEMINI_CLI_HOME || homedir(), ".gemini");
var settingsFile = () => join(home(), "settings.json");
function switchesHooksOff(file) {
  const settings = parseJson(readUsersFile(file) ?? "", file, true)?.value;
  return fieldOf(fieldOf(settings, "hooksConfig"), "enabled") === false;
}
var gemini = {
  name: "gemini",
  title: "Gemini CLI",
  home,
  files: { copied: FILES5, linked: FILES5 },
  hooks: {
    ...protocol5,
    file: settingsFile,
    layout: { hasComments: true },
    alwaysUsesShell: true,
    deniesOnFailure: true,
    joinsOn: "BeforeAgent"
  },
  troubles: (root) => [settingsFile(), join(root, ".gemini", "settings.json")].filter(switchesHooksOff).map((file) => `${file} sets hooksConfig.enabled to false, so no hook runs. Take that key out.`)
};

// lib/agents/opencode/adapter.ts
var FILES6 = pathsFromTable({
  "": "AGENTS.md .agents/skills opencode.json opencode.jsonc",
  ".opencode/": "opencode.json opencode.jsonc agent agents command commands plugin plugins skill skills tool tools"
});
var home2 = () => join(dirname(configHome()), "opencode");
var opencode = {
  name: "opencode",
  title: "OpenCode",
  home: home2,
  files: { copied: FILES6, linked: FILES6 },
  extension: {
    title: "the OpenCode plugin",
    file: () => join(home2(), "plugins", "treekeep.js"),
    text: () => shippedFile(RESOURCES.plugin).toString(),
    guardLine: "globalThis.treekeepGuards = true;\n",
    needsPrograms: true,
    ownFolders: 1
  }
};

// lib/agents/pi/adapter.ts
var FILES7 = pathsFromTable({
  "": "AGENTS.md .agents/skills",
  ".pi/": "APPEND_SYSTEM.md SYSTEM.md settings.json extensions prompts skills themes"
});
var piHome = () => expandHome(process.env.PI_CODING_AGENT_DIR || join(homedir(), ".pi", "agent"));
var packages = () => JSON.parse(readUsersFile(join(piHome(), "settings.json")) ?? "{}").packages;
var pi = {
  name: "pi",
  title: "Pi",
  home: piHome,
  files: { copied: FILES7, linked: FILES7 },
  defaultDir: "{root}/.pi/worktrees/{name}",
  extension: {
    title: "the Pi extension",
    file: () => join(piHome(), "extensions", "treekeep.js"),
    text: () => shippedFile(RESOURCES.extension).toString(),
    ownFolders: 1,
    isPackage: () => JSON.stringify(orElse(packages) ?? []).includes("treekeep")
  }
};

// lib/agents/registry.ts
var DEFAULT_AGENT = claude;
var ADAPTERS = [claude, codex, pi, copilot, gemini, opencode, cursor];
var adapterNamed = (name) => ADAPTERS.find((one) => one.name === name);
var agentDirs = () => ADAPTERS.flatMap(({ defaultDir }) => defaultDir ?? []);
var filesOfAll = (kind) => [...new Set(ADAPTERS.flatMap(({ files }) => files[kind] ?? []))];
var agentFiles = () => ({
  copied: filesOfAll("copied"),
  linked: filesOfAll("linked"),
  local: filesOfAll("local")
});

// lib/workspace/prepare/links.ts
var hideFromGit = (repository, path) => withRegistry(repository.commonDir, () => exclude(repository, path));
var PACKAGES = /^(.*\/)?(node_modules|vendor|vendor\/bundle|\.?venv|deps|Pods)$/;
var BOUND_TO_PATH = /^.*?(?=\/(pyvenv\.cfg$|CMakeCache\.txt$|[^/]+\/\.fingerprint\/|\.pnpm\/))/;
var cacheOf = (path) => (PACKAGES.exec(path) ?? BOUND_TO_PATH.exec(path))?.[0];
function recordShared(records, top, paths, say) {
  recordSeeded(records, top, paths, "copying");
  const caches = someOf([...new Set(paths.flatMap((path) => cacheOf(path) ?? []))]);
  const remedy = "Have the `prepare` setting make it instead.";
  if (caches) say(`A link to or copy of ${caches} can run or change the main checkout's code. ${remedy}`);
}
function link(source, path) {
  makeDir(dirname(path));
  try {
    symlinkSync(source, path, statSync(source).isDirectory() ? "junction" : "file");
  } catch (error) {
    if (errorCode(error) !== "EPERM") throw error;
    copyTree(source, path);
  }
}
async function linkIn(workspace, source, say) {
  const { root } = workspace.project;
  const path = join(workspace.path, isWithin(source, root) ? relative(root, source) : basename(source));
  if (exists(path) || !isWithin(realPath(dirname(path)), workspace.path)) return;
  const member = workspace.members.findLast((one) => isWithin(path, one.path));
  const top = member?.path ?? workspace.path;
  const inside = slashed(relative(top, path));
  if (member && (await trackedAmong(member.repository, [inside])).size > 0) return;
  if (member && (await ignoredAmong(member.repository, [inside])).size === 0)
    say(`${inside} is linked in, and so now excluded from git in ${member.repository.path}.`);
  if (member) await hideFromGit(member.repository, inside);
  link(source, path);
  recordShared(member ? ownDir(member.gitDir) : workspace.stateDir, top, [inside], say);
}
async function linkTop(workspace, { settings, say, agentFiles: agentFiles2 }) {
  if (!workspace.record?.inner.length) return;
  for (const name of [...settings.link, ...agentFiles2.linked]) {
    const source = resolve(workspace.project.root, expandHome(name));
    try {
      if (exists(source)) await linkIn(workspace, source, say);
      else if (settings.link.includes(name)) say(`${source} does not exist, so it is not linked in.`);
    } catch (error) {
      say(`Could not link ${source} in: ${describe(error)}`);
    }
  }
}
function namedFolders({ settings }, source) {
  const originals = [...new Set(settings.symlinkDirectories.map((entry) => resolve(source.path, entry)))];
  const inside = originals.filter((path) => path !== source.path && isWithin(path, source.path) && existsSync(path));
  return inside.map((path) => slashed(relative(source.path, path)));
}
async function foldersToLink(job, source) {
  const paths = namedFolders(job, source);
  const tracked = await trackedAmong(
    job.member,
    paths.filter((path) => statInside(job.member.path, path))
  );
  return paths.flatMap((path) => tracked.has(path) ? [] : join(source.path, path));
}
async function linkDirectories(job, source) {
  const { member, say } = job;
  const linked = [];
  for (const path of namedFolders(job, source)) {
    if (makeWay(member.path, path) && !exists(join(member.path, path))) {
      symlinkSync(join(source.path, path), join(member.path, path), "junction");
      linked.push(path);
    } else say(`Did not link ${path}: the worktree has something else at that path.`);
  }
  const folders = linked.filter((path) => statInside(source.path, path)?.isDirectory());
  for (const path of await ignoredAmong(source, folders)) await hideFromGit(member.repository, path);
  return linked;
}

// lib/system/clone.ts
var WORTH = { bytes: 8 << 20, files: 200 };
var MOST_NAMES = 500;
var LEAST_SHARE = 4e3;
var DEADLINE_MS3 = 9 * 60 * 1e3;
var CLONERS = {
  darwin: ["/bin/cp", "-cpPRn"],
  linux: ["/bin/cp", "-pPRn", "--reflink=auto"]
};
function isWorthIt(from2, files) {
  if (files.length >= WORTH.files) return true;
  const stats = files.flatMap((path) => statOf(join(from2, path)) ?? []);
  return stats.reduce((sum2, stat) => sum2 + diskUse(stat), 0) >= WORTH.bytes;
}
function batchesOf(from2, to, paths) {
  const wanted = new Set(paths);
  const folders = new Set(foldersOf(paths).flatMap((folder) => foldersAbove(`${folder}/`)));
  const share2 = Math.max(LEAST_SHARE, paths.length / lanes());
  const batches = [];
  function visit(folder, isNew) {
    let batch = { folder, names: [], files: [] };
    let isWhole = isNew && ((statOf(join(from2, folder))?.mode ?? 0) & 448) === 448;
    for (const entry of entriesIn(join(from2, folder))) {
      const path = folder ? `${folder}/${entry.name}` : entry.name;
      const isWanted2 = (entry.isDirectory() ? folders : wanted).has(path) && !isMangled(entry.name);
      const present = isWanted2 && !isNew ? statOf(join(to, path)) : void 0;
      let files;
      if (isWanted2 && entry.isDirectory() && (!present || present.isDirectory())) files = visit(path, !present);
      else if (isWanted2 && !present && (entry.isFile() || entry.isSymbolicLink())) files = [path];
      isWhole &&= !!files;
      if (!files) continue;
      batch.names.push(`./${entry.name}`);
      batch.files.push(...files);
      if (batch.names.length < MOST_NAMES && batch.files.length < share2) continue;
      batches.push(batch);
      batch = { folder, names: [], files: [] };
      isWhole = false;
    }
    if (isWhole) return batch.files;
    if (isWorthIt(from2, batch.files)) batches.push(batch);
    return void 0;
  }
  visit("", false);
  return batches;
}
async function cloneInside(from2, to, paths, cloner = CLONERS[process.platform]) {
  const cloned = /* @__PURE__ */ new Set();
  const [cp, ...flags] = cloner ?? [];
  const isFutile = process.platform === "darwin" && statOf(from2)?.dev !== statOf(to)?.dev;
  if (paths.length === 0 || !cp || !existsSync(cp) || isFutile) return cloned;
  const batches = orElse(() => batchesOf(from2, to, paths), []);
  await mapParallel(batches, async ({ folder, names, files }) => {
    const inside = folder && `${folder}/`;
    if (!makeWay(to, inside, from2)) return;
    const options = { cwd: join(from2, folder), timeoutMs: DEADLINE_MS3 };
    const { code } = await run(cp, [...flags, ...names, join(to, folder)], options);
    const shared = new Set(foldersAbove(inside));
    for (const path of files) {
      if (code === 0) cloned.add(path);
      else removeInside(to, path, shared);
    }
  });
  return cloned;
}

// lib/workspace/prepare/copies.ts
function copyIfPossible(from2, to, path) {
  try {
    return copyInside(from2, to, path);
  } catch (error) {
    if (["ENOENT", "EACCES", "EPERM"].includes(errorCode(error) ?? "")) return false;
    throw error;
  }
}
function withoutStrays({ member, wholeUnits }, paths) {
  const units = new Set(wholeUnits);
  return paths.filter((path) => {
    const database = databaseOf(path);
    if (database !== path && statOf(join(member.path, database))?.isFile()) return false;
    return units.size === 0 || ![...foldersAbove(path), database].some((one) => units.has(one));
  });
}
var entriesOf = (root, folders, fits) => folders.flatMap(
  (folder) => orElse(() => entriesIn(join(root, folder)), []).filter(fits).map(({ name }) => posix.join(folder, name))
);
async function emptyFoldersAmong(job, source, paths) {
  const folders = new Set(foldersOf(paths).flatMap((folder) => folder ? foldersAbove(`${folder}/`) : []));
  const isEmpty = (path) => !folders.has(path) && orElse(() => !hasFiles(join(source.path, path)));
  const empty = entriesOf(source.path, [...folders], (entry) => entry.isDirectory()).filter(isEmpty);
  return ignoredAmong(source, empty.filter(outside(source.path, await foldersToLink(job, source))));
}
function withSideFiles2(root, paths) {
  const all = new Set(paths);
  const sideFiles = entriesOf(
    root,
    foldersOf(paths),
    (entry) => entry.isFile() && databaseOf(entry.name) !== entry.name
  );
  for (const path of sideFiles) if (all.has(databaseOf(path))) all.add(path);
  return [...all];
}
async function copyLacking(job, source, wanted) {
  const { member, say } = job;
  const paths = withoutStrays(job, wanted);
  const [copied, emptyFolders] = await together([
    cloneInside(source.path, member.path, paths),
    emptyFoldersAmong(job, source, paths)
  ]);
  const left = [];
  for (const path of paths) {
    if (copied.has(path) || exists(join(member.path, path))) continue;
    if (copyIfPossible(source.path, member.path, path)) copied.add(path);
    else left.push(path);
  }
  for (const folder of emptyFolders) copyIfPossible(source.path, member.path, folder);
  if (left.length > 0) say(`Did not copy ${someOf(left)}: it cannot be read, or a link or file is in its way.`);
  return [...copied];
}
function outside(root, folders) {
  const starts = folders.map((folder) => comparable(`${slashed(relative(root, folder))}/`));
  return (path) => {
    const spelled2 = comparable(`${path}/`);
    return !starts.some((start) => spelled2.startsWith(start));
  };
}
var MANY_FILES = 1e3;
async function ignoredOf(source, paths) {
  const folders = paths.length > MANY_FILES ? foldersOf(paths).filter(Boolean) : [];
  const whole = await ignoredAmong(source, folders);
  const doubtful = new Set(paths.filter((path) => !whole.has(folderOf(path))));
  const single = await ignoredAmong(source, [...doubtful]);
  return single.size === doubtful.size ? paths : paths.filter((path) => !doubtful.has(path) || single.has(path));
}
var withoutDotFolders = (pattern) => pattern.replace(/(?<=^!?|\/)\.(?=\/)/g, "").replace(/\/+/g, "/");
function includePatterns({ path }, { include }) {
  const file = join(path, ".worktreeinclude");
  const lines2 = statOf(file)?.isDirectory() ? void 0 : readUsersFile(file, path)?.split(/\r\n?|\n/);
  const patterns2 = (lines2 ?? include).filter((line3) => !/^\s*(#|$)/.test(line3)).map(withoutDotFolders);
  if (patterns2.length > LIMITS.listEntries)
    throw new Refusal(`${file} is past the limit of ${LIMITS.listEntries} patterns`, "Make it shorter.");
  return { patterns: patterns2, from: lines2 ? file : "include" };
}
var looksMistyped = (pattern) => pattern[0] !== "!" && /[^\w.*?/[\]@+ -]| [^ ]|\.\.\//.test(pattern);
async function findIncluded(job, source) {
  const { patterns: patterns2, from: from2 } = includePatterns(source, job.settings);
  if (patterns2.length === 0) return [];
  const worktrees = linkedWorktrees(job.member.repository).flatMap(
    ({ path }) => isWithin(source.path, path) ? [] : path
  );
  const anyCase = ignoresCase(job.member.repository, job.config);
  const matches = await untrackedMatches(source, patterns2, anyCase);
  const idle = patterns2.filter((one) => looksMistyped(one) && !matches.some(ignoreMatcher([one], anyCase)));
  const shown = someOf(idle.map((one) => JSON.stringify(one.slice(0, 80))));
  if (shown)
    job.say(printable(`${from2}: ${shown} matches nothing. Write one plain UTF-8 pattern a line, as in .gitignore.`));
  const installsPackages = job.settings.prepare.length > 0 && !patterns2.some((one) => one.includes("node_modules"));
  const isIncluded = ignoreMatcher(patterns2, anyCase);
  const isMeant = (path) => {
    const packages2 = /^(.*?\/)??node_modules(?=\/)/.exec(path)?.[0];
    return !packages2 || isIncluded(packages2);
  };
  const wanted = installsPackages ? matches.filter(isMeant) : matches;
  const isOwn = outside(source.path, [...worktrees, ...await foldersToLink(job, source)]);
  return withSideFiles2(source.path, await ignoredOf(source, wanted.filter(isOwn)));
}
async function includedOf(job) {
  job.included ??= job.source ? await findIncluded(job, job.source) : [];
  return job.included;
}
async function copyIncluded(job, source) {
  return copyLacking(job, source, await includedOf(job));
}
function hooksFolder({ config }) {
  const folder = posix.normalize(slashed(config.get("core.hookspath") ?? "")).replace(/\/$/, "");
  return isAbsolute(folder) || /^([~%]|(\.\.?|\.git|)(\/|$))/.test(folder) ? [] : [folder];
}
function leavesAt(root, path) {
  const link2 = foldersAbove(path).find((folder) => statOf(join(root, folder))?.isSymbolicLink());
  if (link2) return [link2];
  const stat = statOf(join(root, path));
  if (!stat?.isDirectory()) return stat ? [path] : [];
  return entriesIn(join(root, path)).flatMap(({ name }) => name === ".git" ? [] : leavesAt(root, `${path}/${name}`));
}
async function copyToolFiles(job, source) {
  const wanted = [...job.agentFiles.copied, ...hooksFolder(job)].flatMap((path) => leavesAt(source.path, path));
  const isUnlinked = outside(source.path, await foldersToLink(job, source));
  const lacking = [...new Set(wanted)].filter((path) => isUnlinked(path) && !exists(join(job.member.path, path)));
  const copied = await copyLacking(job, source, [...await ignoredAmong(source, lacking)]);
  for (const path of copied) {
    const [original, copy] = [join(source.path, path), join(job.member.path, path)];
    if (existsSync(copy) || !existsSync(original)) continue;
    removeFile(job.member.path, copy);
    symlinkSync(realPath(original), copy);
  }
  return copied;
}

// lib/workspace/prepare/setup.ts
var setupCommand = ({ name }) => `treekeep create --setup ${shellQuote(name)}`;
async function runAndRecord(batch, root, commands, options) {
  const { workspace } = batch;
  const workAt = ({ member }) => filesOf(workspace, member, options.settings, { opensShared: true });
  const reached = rootsOf(workspace).filter(({ path }) => isWithin(path, root.path));
  const withWork = options.carry ? reached : [];
  const before = new Map(await mapParallel(withWork, async (one) => [one, (await workAt(one)).files]));
  await runCommands(batch, root, commands);
  await mapParallel(reached, async (one) => {
    const [work, after] = [new Set(before.get(one)), await workAt(one)];
    const written = after.files.filter((path) => !work.has(path));
    recordSeeded(one.dir, one.path, written, "set-up");
    if (batch.kind === "prepare" && one.path === root.path) notePrepared(root, after.caches);
  });
}
var KINDS = ["prepare", "setup", "teardown"];
function planCommands(workspace, roots, options) {
  const { settings, say, setup, inUse } = options;
  const all = roots.map((root) => {
    const own = root.member ? memberSettings(root.member.repository, workspace.project, settings, setup ? say : () => {
    }) : settings;
    return { root, own };
  });
  const isWithheld = !setup && workspace.members.some(({ record }) => record?.request);
  if (isWithheld && all.some(({ root, own }) => KINDS.some((kind) => commandsAt(root, kind, own).length > 0)))
    say(`A pull request gets no set-up or teardown. If you trust its code: ${setupCommand(workspace)}`);
  const preparing = isWithheld ? [] : all.filter(({ root, own }) => commandsAt(root, "prepare", own).length > 0);
  for (const name of new Set(preparing.flatMap(({ root }) => variablesLeadingOut(root.path))))
    say(`prepare runs without ${name}, which would send an install out of the worktree. Your own shell still has it.`);
  const timing = { workspace, startedAt: Date.now(), timeoutMs: settings.setupTimeoutMs };
  const step = (kind) => async () => {
    const batch = { ...timing, kind };
    for (const { root, own } of isWithheld ? [] : all) {
      if (kind === "setup") writeSetup(root, { ...readSetup(root), searchPath: process.env.PATH });
      const commands = commandsAt(root, kind, own);
      if (commands.length === 0) continue;
      if (!inUse) await runAndRecord(batch, root, commands, options);
      else if (kind === "setup") await runCommands(batch, root, commands);
      else await withoutLinks(root.path, own.symlinkDirectories, () => runCommands(batch, root, commands));
    }
  };
  return { prepare: step("prepare"), setUp: step("setup") };
}
async function withoutLinks(top, folders, action) {
  const links = folders.map((folder) => resolve(top, folder)).filter((path) => isWithin(realPath(dirname(path)), top) && statOf(path)?.isSymbolicLink()).map((path) => ({ path, target: readlinkSync(path) }));
  try {
    for (const { path } of links) removeFile(top, path);
    await action();
  } finally {
    for (const { path, target } of links) if (!exists(path)) symlinkSync(target, path, "junction");
  }
}
async function setUpAgain(workspace, options) {
  const commands = planCommands(workspace, rootsOf(workspace), { ...options, inUse: true });
  await commands.prepare();
  for (const root of rootsOf(workspace)) {
    const record = readSetup(root);
    if (record?.caches && !loadSettings(root.source).skipped.includes("prepare"))
      writeSetup(root, { ...record, caches: record.caches.filter((path) => exists(join(root.path, path))) });
  }
  await commands.setUp();
}
var hasRunCommands = (workspace) => rootsOf(workspace).some((root) => readSetup(root)?.ran);
var goneCaches = (workspace) => rootsOf(workspace).flatMap((root) => readSetup(root)?.caches?.filter((path) => !exists(join(root.path, path))) ?? []);
function remindOfPrepare(workspace, say) {
  const gone = orElse(() => goneCaches(workspace), []);
  if (gone.length > 0) say(`What prepare made is gone (${someOf(gone)}). To make it again: ${setupCommand(workspace)}`);
}
function remindOfSetup(workspace, say) {
  if (orElse(() => hasRunCommands(workspace), true))
    say(`What set-up made outside the folder is not restored. To make it again: ${setupCommand(workspace)}`);
  remindOfPrepare(workspace, say);
}

// lib/workspace/prepare/prepare.ts
async function share(job, step) {
  const { member, source, say } = job;
  if (source) recordShared(ownDir(member.gitDir), member.path, await step(job, source), say);
}
async function prepareMembers(workspace, jobs, options, isNew = true) {
  const members = jobs.map(({ member }) => member);
  const carried = options.carry ? await beginCarry(members, options) : [];
  await linkTop(workspace, options);
  await mapParallel(jobs, async (job) => {
    await addSubmodules(job);
    job.wholeUnits = options.fill?.(job.member);
    await share(job, copyIncluded);
  });
  const roots = rootsOf(workspace).filter(({ path }) => isNew || members.some((member) => member.path === path));
  const runsCommands2 = !options.skipSetup && (isNew || !options.setup);
  const commands = planCommands(workspace, runsCommands2 ? roots : [], options);
  if (jobs.some(({ isFromSpare }) => isFromSpare)) announce("prepare", "done ahead of time, in the spare");
  else await commands.prepare();
  for (const step of [copyToolFiles, linkDirectories]) await mapParallel(jobs, (job) => share(job, step));
  await commands.setUp();
  return carried;
}
function prepareJobOf(project, member, config, options) {
  const { repository, record } = member;
  const settings = memberSettings(repository, project, options.settings, options.say);
  const hasFiles2 = hasCheckout(repository) && exists(join(repository.commonDir, "index"));
  const source = hasFiles2 ? repository : memberIn(options.from, repository);
  return { ...options, member, source, settings, config, isUntrusted: !!record?.request && !options.setup };
}
async function checkOut({ member, settings, config, isUntrusted }) {
  const { gitDir, repository } = member;
  const keys = join(repository.commonDir, "git-crypt");
  if (exists(keys)) copyTree(keys, join(gitDir, "git-crypt"));
  if (settings.sparsePaths.length > 0)
    await withRegistry(repository.commonDir, () => setSparsePaths(member, settings.sparsePaths));
  const filters = isUntrusted ? [...config.keys()].filter((key) => /^filter\.(?!lfs\.|git-crypt[.-])/.test(key)) : [];
  await checkOutHead(member, Object.fromEntries(filters.map((key) => [key, ""])));
}
async function addSubmodules({ member, source, config, isUntrusted, say }) {
  try {
    const left = isUntrusted ? (await submodulesOf(member)).map(({ path }) => path) : await populateSubmodules(member, source?.path, config);
    if (left.length === 0) return;
    const why = isUntrusted ? "a pull request chooses where they come from" : "the main checkout does not use them";
    say(`Left submodules empty, as ${why}: ${left.join(", ")}. To fill them: git submodule update --init --recursive`);
  } catch (error) {
    const hint = "Make its remote reachable, or leave it out with `git submodule deinit` in the main checkout.";
    throw new Refusal(`a submodule could not be checked out: ${causeOf(error)}`, hint);
  }
}

// lib/workspace/prepare/installers.ts
var JAVASCRIPT = {
  manifest: "package.json",
  folders: ["node_modules"],
  config: [".npmrc", "pnpm-workspace.yaml", ".yarnrc", ".yarnrc.yml", "bunfig.toml"],
  // Prisma's install script generates a client from its schemas.
  inputs: [".pnpmfile.*", ".yarn/", "*.patch", "*.diff", "*.prisma", "prisma.config.*"],
  doubts: [
    // An install script, except the well-known ones that read no source.
    /"((pre|post)?(install|prepare)|prepublish|dependencies|pnpm:devPreinstall)"\s*:\s*"(?!(npx )?(husky( install)?|patch-package|only-allow \w+)")/,
    // A local dependency, named by its protocol or by its path.
    /[\s"'@](file|git\+file):[^\s"']|:\s*"(link|portal|exec):/,
    /(dependencies|resolutions|overrides)"\s*:\s*\{[^}]*:\s*"(\.|~?\/)/i
  ]
};
var PYTHON = {
  manifest: "pyproject.toml",
  folders: [".venv"],
  config: ["uv.toml", "poetry.toml", ".python-version"],
  inputs: ["README*", "LICEN[CS]E*"],
  doubts: [
    // The project is built by anything but the backends that only point to its sources.
    /\[build-system\](?![\s\S]*build-backend\s*=\s*["'](hatchling|flit_core|poetry|uv_build))/,
    /\.hooks\.|force-include|poetry\.build|\bpackage\s*=\s*true|\b(dynamic|build)\s*=/,
    // A local dependency other than the project itself.
    /\b(directory|path|editable)\s*=(?!\s*"\.")|"(directory|file)"/
  ]
};
var INSTALLERS = [
  { ...JAVASCRIPT, locks: ["package-lock.json", "npm-shrinkwrap.json"], commands: ["npm ci"] },
  { ...JAVASCRIPT, locks: ["pnpm-lock.yaml"], commands: ["pnpm install --frozen-lockfile"] },
  { ...JAVASCRIPT, locks: ["yarn.lock"], commands: ["yarn install --frozen-lockfile"] },
  { ...JAVASCRIPT, locks: ["bun.lock", "bun.lockb"], commands: ["bun install --frozen-lockfile"] },
  {
    ...PYTHON,
    locks: ["uv.lock"],
    commands: ["uv sync --frozen --all-packages"],
    advice: [/optional-dependencies|dependency-groups/, "For extras and groups, add --extra NAME or --group NAME"]
  },
  {
    ...PYTHON,
    locks: ["poetry.lock"],
    commands: ["poetry install"],
    // Without these, Poetry would install into its cache.
    variables: { POETRY_VIRTUALENVS_CREATE: "true", POETRY_VIRTUALENVS_IN_PROJECT: "true" },
    advice: [/optional|extras/, "For extras and optional groups, add --extras NAME or --with NAME"]
  },
  {
    locks: ["composer.lock"],
    commands: ["composer install --no-interaction"],
    manifest: "composer.json",
    folders: ["vendor"],
    config: ["auth.json"],
    inputs: [],
    doubts: [
      /"(pre|post)-(install-cmd|autoload-dump|package-install)"|"(classmap|optimize-auto|path"|composer-plugin")/
    ]
  },
  {
    locks: ["Gemfile.lock"],
    // Gems are shared by default. `bundle exec` finds them in the folder only if the folder's own settings say so.
    commands: ["bundle config set --local path .bundle", "bundle install"],
    variables: { BUNDLE_FROZEN: "true" },
    manifest: "Gemfile",
    folders: [".bundle"],
    config: [".ruby-version"],
    inputs: [".bundle/", "**/vendor/cache/"],
    // A Gemfile that reads other files, or a local dependency.
    doubts: [/^[^#\n]*\b(eval_gemfile|eval|instance_eval|require|require_relative|load|File|Dir)(?![:\w-])|^PATH\s*$/m],
    advice: [/optional/, "For optional groups, set BUNDLE_WITH"]
  }
];
var inputsOf = ({ manifest, locks, config, inputs }) => [manifest, ...locks, ...config, ...inputs];

// lib/workspace/prepare/spare/fit.ts
var RUNTIMES = {
  node: ["npm", "npx", "pnpm", "yarn", "bun"],
  python3: ["pip", "pip3", "uv", "poetry", "pdm", "pipenv"],
  python: [],
  ruby: ["bundle", "gem"],
  php: ["composer"]
};
var wordsOf3 = (command2) => command2.match(/[\w.-]+/g) ?? [];
function runtimesOf(command2) {
  const all = Object.keys(RUNTIMES);
  const named2 = all.filter((name) => wordsOf3(command2).some((word) => word === name || RUNTIMES[name]?.includes(word)));
  return named2.length > 0 ? named2 : all;
}
async function runtimeVersions(commands, cwd) {
  const options = { cwd, env: prepareEnvironment(cwd), timeoutMs: 1e4 };
  const names = [...new Set(commands.flatMap(runtimesOf))].filter((name) => onPath(name, options.env));
  const answers = await Promise.all(names.map((name) => run(name, ["--version"], options)));
  return answers.map(({ stdout }) => stdout).join("");
}
var OF_SHELL = /^(_|PWD|OLDPWD|PATH|SHELL|SHLVL|PS\d|PROMPT(_COMMAND)?|HISTFILE|LS_?COLORS|(BASH|ZSH|DIRENV)_\w+)$/i;
var OF_TERMINAL = /^((COLOR)?TERM|TERM_(PROGRAM|SESSION_ID)|TERMINFO|TMUX|STY|DISPLAY|WT_SESSION|(GPG|SSH)_TTY|(ITERM|KITTY|WEZTERM)_\w+)$/;
var variablesFor = (top) => Object.entries(prepareEnvironment(top)).filter(([name]) => !OF_SHELL.test(name) && !OF_TERMINAL.test(name));
function hashOfVariable({ path, token }, name) {
  const hash = require("node:crypto").createHash("sha256");
  return hash.update(`${token}${prepareEnvironment(path)[name] ?? ""}`).digest("base64");
}
var SHAPES_INSTALLS = /^(NODE_ENV$|(NPM_CONFIG|YARN|PNPM|UV|PIP|POETRY|BUNDLE|COMPOSER)_)/i;
var SHAPES_FILES = /^(core\.(autocrlf|eol|symlinks|attributesfile)$|filter\.)/;
var digest = (facts) => keyOf(`${JSON.stringify(facts)}/of`);
function stampOf2(file) {
  const { size: size2, mtimeMs, ctimeMs } = file && orElse(() => statSync(file)) || {};
  return [size2, mtimeMs, ctimeMs];
}
var commandsKey = (commands) => digest(commands);
async function conditionsOf(job) {
  const { settings, config, member, source } = job;
  const env = prepareEnvironment(member.path);
  const PATH = env.PATH ?? env.Path ?? "";
  const folders = [...new Set(PATH.split(delimiter).map((dir) => /^\.|^$/.test(dir) ? dir : realPath(dir)))];
  const words = /* @__PURE__ */ new Set([...Object.keys(RUNTIMES), ...settings.prepare.flatMap(wordsOf3)]);
  const programs = [...words].map((word) => stampOf2(onPath(word, env)));
  const variables = variablesFor(member.path).filter(([name]) => SHAPES_INSTALLS.test(name) || words.has(name));
  const checkout = [...config].filter(([key]) => SHAPES_FILES.test(key));
  const attributes = readText(join(member.repository.commonDir, "info", "attributes"));
  const ofTools = [folders, programs, variables.sort(), stampOf2(expandHome("~/.npmrc"))];
  const machine = digest([
    ...ofTools,
    process.getuid?.(),
    process.umask(),
    member.repository.path,
    checkout,
    attributes
  ]);
  const included = digest((await includedOf(job)).map((path) => [path, stampOf2(source && join(source.path, path))]));
  return { commands: commandsKey(settings.prepare), included, machine };
}
function whatChanged(then, { commands, included, machine }) {
  if (commands !== then.commands) return "the prepare commands have changed";
  if (included !== then.included) return "an included file has changed";
  if (machine === then.machine) return void 0;
  return "PATH, a program on it, a variable, the umask, or an installer's or git's settings have changed";
}
var latestChange = ({ path: top }, paths) => paths.reduce((latest, path) => Math.max(latest, statOf(`${top}/${path}`)?.ctimeMs ?? Infinity), 0);
async function whyOutdated(spare, ready, job) {
  const ofRuntimes = runtimeVersions(job.settings.prepare, spare.path).then(
    (versions) => versions !== ready.versions && "a runtime reports another version",
    causeOf
  );
  const ofGit = hasTouchedFiles(spare, ready.commit).then((is2) => is2 && "a tracked file in it was changed", causeOf);
  const ofConditions = whatChanged(ready.conditions, await conditionsOf(job));
  const ofFiles = latestChange(spare, ready.watched) > ready.changedAt && "files in it were edited, added or deleted";
  const [variable] = ready.variables.find(([name, hash]) => hashOfVariable(spare, name) !== hash) ?? [];
  const ofVariables = variable && `${variable} has changed, and is in what prepare wrote`;
  return [ofConditions, ofFiles, ofVariables, await ofRuntimes, await ofGit].find(Boolean) || void 0;
}

// lib/workspace/prepare/spare/traces.ts
var isFolder2 = (path) => orElse(() => statSync(path).isDirectory(), false);
var bytesAt = (file) => statOf(file)?.isSymbolicLink() ? readlinkSync(file, "buffer") : readFileSync(file);
function replaced(bytes2, old, next) {
  const latin1 = (text2) => Buffer.from(text2).toString("latin1");
  return Buffer.from(bytes2.toString("latin1").split(latin1(old)).join(latin1(next)), "latin1");
}
var LARGEST = 64 * 1024;
var LONGEST_PATH = 200;
function nameIn(spare, path) {
  const around = spare.path.split(spare.name);
  const start = around[0]?.length ?? 0;
  const name = path.slice(start, start + (path.length - around.join("").length) / (around.length - 1));
  return around.join(name) === path ? name : void 0;
}
function whyNotMovable({ root }, spare, { named: named2, hasBareName }, path) {
  if (relative(spare.path, root) !== relative(path, root)) return "the spare lies at another depth";
  if (named2.length === 0) return void 0;
  const isPlain2 = (part) => /^[\w.+@-]+$/.test(part) || spare.path.split(sep).includes(part);
  if (!path.split(sep).every(isPlain2) || path.length > Math.max(LONGEST_PATH, spare.path.length))
    return `${named2[0]} records its path, and the new one is not plain and short`;
  return hasBareName && !nameIn(spare, path) ? "the spare records its name, and lies in another folder" : void 0;
}
function rewrite(file, spare, path) {
  const stat = statOf(file);
  if (!stat) return;
  const bytes2 = replaced(replaced(bytesAt(file), spare.path, path), spare.name, nameIn(spare, path) ?? spare.name);
  if (stat.isSymbolicLink()) {
    const type = linkType(bytes2.toString(), isFolder2(file));
    removeFile(dirname(file), file);
    symlinkSync(bytes2.toString(), file, type);
  } else writeAtomic(file, bytes2, { mode: stat.mode & 4095 });
}

// lib/workspace/prepare/spare/claim.ts
var WAIT_MS2 = 1e3;
var ALWAYS_INPUT = /(^|\/)(\.git(attributes|modules)|\.nvmrc|\.(node|python|ruby)-version|\.tool-versions|\.?mise\.toml)$/;
function whyNoSpare({ member, source, settings, config, carry }, isAlone) {
  if (member.record?.request) return "it is a pull request's code";
  if (carry) return "work is carried into it";
  if (!isAlone) return "the workspace has several repositories";
  if (source && readText(join(source.path, ".gitmodules"))?.includes("[submodule")) return "there are submodules";
  const isSparse = /^(true|yes|on|1|)$/i.test(config.get("core.sparsecheckout") ?? "false");
  if (settings.sparsePaths.length > 0 || isSparse) return "the checkout is sparse";
  const hasKeys = exists(join(member.repository.commonDir, "git-crypt"));
  return hasKeys ? "a spare would keep what git-crypt has decrypted" : void 0;
}
async function inputTest(job, commit) {
  const { member, settings, config, say } = job;
  const patterns2 = settings.prepareInputs.map(withoutDotFolders);
  if (patterns2.length === 0) return () => true;
  const matcher = (some) => ignoreMatcher(some, ignoresCase(member.repository, config));
  const files = [...await differingPaths(member, void 0, commit), ...await includedOf(job)];
  const usual = INSTALLERS.flatMap(inputsOf);
  const isIdle = (one) => !one.startsWith("!") && !usual.includes(one) && ![...usual, ...files].some(matcher([one]));
  const idle = files.some(matcher(patterns2)) ? patterns2.filter(isIdle) : patterns2;
  if (idle.length === 0) return matcher(patterns2);
  say(printable(`No file matches ${someOf(idle)} in prepareInputs, so any change runs prepare again. Correct that.`));
  return () => true;
}
async function whyOtherInputs(job, ofSpare, commit) {
  if (commit === ofSpare) return void 0;
  const [differing, isInput] = await together([differingPaths(job.member, ofSpare, commit), inputTest(job, commit)]);
  const changed = differing.find((path) => ALWAYS_INPUT.test(path) || isInput(path));
  return changed && `${changed} differs from the spare's`;
}
function moveFolder2(spare, { path }) {
  const [own, lent] = [join(path, ".git"), join(spare.path, ".git")];
  renamePath(own, lent);
  try {
    removeIfEmpty(dirname(path), path);
    renamePath(spare.path, path);
  } catch (error) {
    makeDir(path);
    renamePath(lent, own);
    throw error;
  }
}
async function claimSpare(project, job, from2) {
  const { member } = job;
  const claim = async () => {
    const [spare, ready] = [readSpare(project), READY.read(project)];
    if (!spare || !ready) return "the spare is not ready";
    const commit = from2 ?? await resolveCommit(member, "HEAD") ?? "HEAD";
    const doubt = whyNotMovable(project, spare, ready, member.path) ?? await whyOutdated(spare, ready, job) ?? await whyOtherInputs(job, ready.commit, commit);
    if (doubt) return doubt;
    READY.remove(project);
    try {
      for (const path of ready.named) rewrite(join(spare.path, path), spare, member.path);
      recordSeeded(ownDir(spare.gitDir), spare.path, ready.seeded, "set-up");
      if (commit !== ready.commit) await resetFiles(spare, commit);
      moveFolder2(spare, member);
      job.isFromSpare = true;
      renamePath(join(spare.gitDir, "index"), join(member.gitDir, "index"));
      for (const file of pathsIn(ownDir(spare.gitDir))) renamePath(file, join(ownDir(member.gitDir), basename(file)));
    } finally {
      await eraseSpare(project, "a claim of it failed");
    }
    return void 0;
  };
  if (!READY.writtenAt(project)) return readUnfit(project)?.why ?? "there is no spare yet";
  return withSpare(project, claim, WAIT_MS2).catch((error) => {
    if (job.isFromSpare) throw error;
    return causeOf(error);
  });
}

// lib/workspace/prepare/spare/start.ts
var FLAG = "--fill-spare=";
function startFill(order) {
  if (sandboxAround()) log("spare", order.root, "none is filled from inside an agent's sandbox");
  else respawnDetached("create", [FLAG + JSON.stringify(order)], { isIdle: true });
}

// lib/workspace/create/options.ts
var templateOf = ({ settings, defaultDir }) => settings.dir ?? defaultDir ?? DEFAULT_DIR;

// lib/workspace/create/build.ts
async function build(wanted, options) {
  const { project, path, plans, existing } = wanted;
  const members = plans.map(({ place, repository, origin, from: from2 }) => {
    return { path: join(path, place), commonDir: repository.commonDir, branch: origin.branch, from: from2 };
  });
  requireSandboxAllows([path, ...plans.map(({ repository }) => adminRoot(repository))]);
  const intent = { op: "create", name: options.name, path, isNew: !existing, members };
  writeIntent(project, intent);
  const { workspace, carried, wantsSpare } = await interruptible(() => make(wanted, options)).catch(async (error) => {
    await undoCreation(project, intent, options).catch(() => {
    });
    await unhideGone(dirname(path));
    throw error;
  });
  if (carried.length === 0) dropIntent(project, options.name);
  else {
    const carrying = { op: "carry", name: options.name, path, cargo: carried };
    writeIntent(project, carrying);
    await finishCarry(project, carrying, options.say);
  }
  if (wantsSpare)
    startFill({ created: path, root: project.root, template: templateOf(options), from: options.from?.path });
  return workspace;
}
async function checkOutOrClaim({ project, plans, existing }, plan, job) {
  const willPrepare = job.settings.prepare.length > 0 && !job.skipSetup && !job.isUntrusted;
  const ruledOut = willPrepare && whyNoSpare(job, !existing && plans.length === 1 && plan.place === "");
  if (willPrepare) {
    const why = ruledOut || await claimSpare(project, job, plan.from);
    log("spare", job.member.path, why ? `prepare runs in the foreground, as ${why}` : "claimed");
  }
  if (!job.isFromSpare) await checkOut(job);
  return willPrepare && !ruledOut;
}
async function make(wanted, options) {
  const { project, path, plans, existing } = wanted;
  const record = recordFor(wanted, options.name);
  makeWorktreeDir(path);
  if (!existing) await hideWorkspace(path);
  if (existing || record.folder)
    writeRecord(workspaceFile(existing?.stateDir ?? folderStateDir(path)), record, { sync: true });
  const jobs = [];
  let wantsSpare = false;
  for (const group of byDepth(plans)) {
    const added2 = jobs.map(({ member }) => member);
    const made = await mapParallel(group, async (plan) => {
      const folder = join(path, plan.place);
      if (plan.place && !makeWay(path, `${plan.place}/`))
        throw new Refusal(`${folder} is taken by a committed file or link`, `Add ${plan.place} to repos.exclude.`);
      const outer = [...existing?.members ?? [], ...added2].findLast((member2) => isWithin(folder, member2.path));
      if (outer) await hideFromGit(outer.repository, relative(outer.path, folder));
      const member = await register2(plan, path, plan.place ? void 0 : record);
      const job = prepareJobOf(project, member, plan.config, options);
      wantsSpare = await checkOutOrClaim(wanted, plan, job);
      return job;
    });
    jobs.push(...made);
  }
  const workspace = workspaceAt(path);
  if (!workspace || !samePath(workspace.path, path)) throw new Refusal(`${path} vanished while it was being created`);
  noteSighting(workspace);
  const carried = await prepareMembers(workspace, jobs, options, !existing);
  for (const { gitDir, record: own } of jobs.map(({ member }) => member)) {
    const config = readText(join(gitDir, "config.worktree"));
    if (config) updateRecord(memberFile(gitDir), { ...own, config }, { sync: true });
    swapLock(gitDir, PINS.automatic);
  }
  return { workspace, carried, wantsSpare };
}
function register2(plan, top, record) {
  const { repository, place, origin, from: from2 } = plan;
  const path = join(top, place);
  return withRegistry(repository.commonDir, async () => {
    const message = creationMessage(origin);
    if (from2) await updateRefs(repository, [{ ref: HEADS + origin.branch, to: from2, from: null }], { message });
    const taken = from2 ? void 0 : await checkoutOn(repository, origin.branch);
    const hint = "Switch away from it there, or use another name.";
    if (taken) throw new Refusal(`the branch ${origin.branch} is checked out in ${taken.path}`, hint);
    makeDir(adminRoot(repository));
    makeWorktreeDir(path);
    await addWorktree(repository, path, origin.branch, creationPin(keyOf(path)));
    const checkout = checkoutAt(path);
    if (!checkout) throw new Refusal(`git made no worktree at ${path}`);
    if (record) writeRecord(workspaceFile(ownDir(checkout.gitDir)), record, { sync: true });
    const own = { ...origin, top: place ? slashed(relative(path, top)) : void 0 };
    writeRecord(memberFile(checkout.gitDir), own, { sync: true });
    return { ...checkout, repository, record: own };
  });
}
function makeWorktreeDir(path) {
  makeDir(dirname(path));
  if (!exists(path)) mkdirSync(path);
}
function byDepth(plans) {
  const groups = groupBy(plans, ({ place }) => place ? place.split("/").length : 0);
  return [...groups].sort(([a], [b]) => a - b).map(([, group]) => group);
}
function recordFor({ project, path, plans, existing }, name) {
  const old = existing?.record;
  const added2 = plans.filter(({ place }) => place).map(({ place, repository }) => ({ path: place, commonDir: repository.commonDir }));
  const kept = old?.inner.filter((inner2) => !added2.some(({ path: path2 }) => path2 === inner2.path)) ?? [];
  const inner = [...kept, ...added2].sort(by("path"));
  const folder = project.repository ? void 0 : { path, root: project.root };
  return { name, createdAt: now(), folder, ...old, inner };
}

// lib/workspace/create/continue.ts
async function stateOf2({ part, repository }, branch) {
  if (!part.hasTree) return "changed";
  if (!repository || part.nested) return "done";
  const tip = await tipOfRef(repository, HEADS + branch);
  if (part.branch !== branch || tip && tip !== part.head || await checkoutOn(repository, branch)) return "changed";
  const targets = targetTips(await readBranches(repository), part.target, branch);
  return !tip || await proofOfMerge(repository, tip, targets) ? "done" : "open";
}
async function entryToContinue(project, branch, options) {
  if (options.onlyNew || options.base || options.carry) return void 0;
  const isOwn = (one) => isNamed(one, options.name);
  const [entry] = [listEntries, listRemnants].flatMap((list2) => list2(project).filter(isOwn)).sort(by("removedAt")).reverse();
  const states = entry ? await mapParallel(storedParts(project, entry), (part) => stateOf2(part, branch)) : [];
  const goesOn = entry && states.includes("open") && !states.includes("changed");
  return goesOn && await clearWayFor(project, entry, entry.path) ? entry : void 0;
}

// lib/workspace/create/refresh.ts
var isAttempt = shaped({
  remote: is.text,
  branch: is.text,
  at: is.time,
  /** The branch, or the one that has taken its place. */
  found: optional(is.text),
  failure: optional(is.string)
});
var isRecord = shaped({ attempts: each(isAttempt) });
var MOST_KEPT2 = 20;
var fileOf4 = ({ repository }) => join(storeOf(repository.commonDir), "fetches.json");
var attemptsOf = (source) => readIfWhole(fileOf4(source), isRecord)?.attempts ?? [];
var isAbout = (one, { remote, branch }) => one.remote === remote && [one.branch, one.found].includes(branch);
var trackedTip = ({ branches }, one) => branches.refs.get(trackingRef(one))?.oid;
function mayMove({ branches }, wanted, { settings }) {
  const isBaseRef = shortName(settings.baseRef) === shortName(trackingRef(wanted));
  return !!wanted.isDefault || isBaseRef || wanted.branch === defaultOfRemote(branches.refs, wanted.remote);
}
function mayCreate({ branches: { refs } }, wanted) {
  const ref2 = trackingRef(wanted);
  return !refs.has(ref2) && !refs.has(HEADS + wanted.branch) && ![...refs.values()].some((one) => one.upstream === ref2);
}
async function writeTrackingRef(source, wanted, tip, options) {
  if (!mayMove(source, wanted, options) && !mayCreate(source, wanted)) return false;
  const update = { ref: trackingRef(wanted), to: tip, from: trackedTip(source, wanted) ?? null };
  const failure = await updateRefs(source.repository, [update], { message: "treekeep: fetched", sync: false }).catch(
    describe
  );
  return !failure;
}
async function fetchWanted(source, wanted, options) {
  const { repository } = source;
  const { remote, isDefault } = wanted;
  const { fetchTimeoutMs } = options.settings;
  const bring = async (branch) => {
    const offer = await askForRef(repository, remote, [HEADS + branch], fetchTimeoutMs);
    if (!offer) return void 0;
    if (offer.oid === trackedTip(source, { remote, branch })) return { found: branch };
    await fetchCommits(repository, remote, offer, fetchTimeoutMs);
    const isTracked2 = await writeTrackingRef(source, { ...wanted, branch }, offer.oid, options);
    return { found: branch, tip: isTracked2 ? void 0 : offer.oid };
  };
  const named2 = isDefault === "guessed" ? void 0 : await bring(wanted.branch);
  if (named2 || !isDefault) return named2;
  const head = await askDefaultBranch(repository, remote, fetchTimeoutMs);
  const renamed = head && await bring(head);
  if (!renamed) return isDefault === "guessed" ? bring(wanted.branch) : void 0;
  await setRemoteHead(repository, { remote, branch: head });
  return renamed;
}
async function attemptFetch(source, wanted, options) {
  const outcome = await fetchWanted(source, wanted, options).catch((error) => ({ failure: oneLine(describe(error)) }));
  const attempt = { remote: wanted.remote, branch: wanted.branch, at: now(), ...outcome };
  if (attempt.tip || !(attempt.failure || mayMove(source, wanted, options))) return attempt;
  const isOutdated = (one) => one.failure ? one.remote === wanted.remote : !attempt.failure && isAbout(one, wanted);
  const attempts = [...attemptsOf(source).filter((one) => !isOutdated(one)), attempt].slice(-MOST_KEPT2);
  orElse(() => writeRecord(fileOf4(source), { attempts }, { overDamaged: true }));
  return attempt;
}
async function recentOrNewAttempt(source, wanted, options) {
  const { fetchAfterMinutes, fetchTimeoutMs } = options.settings;
  const isMovable = mayMove(source, wanted, options);
  const since = source.readAt - (wanted.always ? 0 : fetchAfterMinutes * 6e4);
  const isRecent = ({ at }) => Date.parse(at) >= since && Date.parse(at) <= Date.now() + 1e3;
  const answers = (one) => one.failure ? one.remote === wanted.remote : isMovable && isAbout(one, wanted);
  const recent2 = () => attemptsOf(source).findLast((one) => isRecent(one) && answers(one));
  const attempt = () => recent2() ?? attemptFetch(source, wanted, options);
  if (!isMovable || recent2()) return attempt();
  const notStarted = (error) => ({ ...wanted, at: now(), failure: describe(error) });
  return withFetching(source.repository.commonDir, attempt, 3 * fetchTimeoutMs).catch(notStarted);
}
async function refresh(before, wanted, options) {
  const { remote } = wanted;
  const attempt = options.settings.fetchRemote ? await recentOrNewAttempt(before, wanted, options) : void 0;
  const mayHaveChanged = attempt?.found && Date.parse(attempt.at) >= before.readAt;
  const source = mayHaveChanged ? { ...before, branches: await readBranches(before.repository) } : before;
  const branch = attempt?.found ?? wanted.branch;
  const tip = attempt?.tip ?? trackedTip(source, { remote, branch });
  const isGone2 = !!attempt && !attempt.failure && !attempt.found;
  return { source, remote, branch, tip, isGone: isGone2, failure: attempt?.failure };
}

// lib/workspace/create/base.ts
var baseAsked = ({ base: base4, carry, settings }) => base4 ?? (carry ? "head" : settings.baseRef);
async function lagsBehind({ repository, branches }, tracked, remote = "") {
  const [own, usual] = [tracked, { ...tracked, remote }].map((one) => branches.refs.get(trackingRef(one))?.oid);
  return tracked.remote !== UPSTREAM && !!own && !!usual && own !== usual && isContainedIn(repository, own, usual);
}
async function defaultOf(source) {
  const { repository, config, branches } = source;
  const { refs, main: main2 } = branches;
  const remote = await remoteOf(repository, config);
  const tracked = main2.name ? upstreamOf(config, main2.name) : void 0;
  if (tracked && tracked.remote !== remote && !await lagsBehind(source, tracked, remote))
    return { ...tracked, isDefault: "known" };
  if (!remote) return void 0;
  const isDefault = refs.has(trackingRef({ remote, branch: "HEAD" })) ? "known" : "guessed";
  return { remote, branch: main2.name ?? "main", isDefault };
}
async function wantedFor(source, options) {
  const { refs } = source.branches;
  const asked2 = baseAsked(options);
  if (asked2 === "fresh") return defaultOf(source).then((wanted) => wanted && { ...wanted, always: !!options.base });
  if (refs.has(HEADS + asked2)) return void 0;
  const ref2 = asked2.startsWith(REMOTES) ? asked2 : REMOTES + asked2;
  const named2 = parseRemoteBranch(source.config, shortName(refs.get(ref2)?.symref ?? ref2));
  const isDefault = refs.get(ref2)?.symref ? "known" : void 0;
  return named2 && { ...named2, isDefault, always: !!options.base && !refs.has(ref2) };
}
async function withRemoteBase(before, options) {
  const wanted = await wantedFor(before, options);
  if (!wanted) return { ...before, remoteBase: null };
  const { source, remote, branch, tip: oid, isGone: isGone2, failure } = await refresh(before, wanted, options);
  if (failure) options.say(`Could not fetch from ${remote}, so the base may be out of date: ${failure}`);
  else if (oid && isGone2) options.say(`${remote} no longer has ${branch}, so the base is what was last fetched of it.`);
  const target = baseAsked(options) === "fresh" && branch === wanted.branch ? before.branches.main.name ?? branch : branch;
  const borrowed = oid !== source.branches.refs.get(trackingRef({ remote, branch }))?.oid || void 0;
  const remoteBase = oid ? { oid, label: `${remote}/${branch}`, target, borrowed } : null;
  return { ...source, remoteBase, failedRemote: failure && remote };
}
async function baseAt({ repository, branches }, revision, here) {
  const { refs } = branches;
  const head = revision === "HEAD" ? await readHead(here ?? { gitDir: repository.commonDir, repository }) : void 0;
  const [, name, steps2 = ""] = /^([^~^]*)(.*)$/s.exec(head?.branch ?? revision) ?? [];
  const listed2 = [HEADS + name, REMOTES + name].find((one) => refs.has(one));
  const known = listed2 && !steps2 ? refs.get(listed2) : void 0;
  const oid = known?.oid ?? await resolveCommit(here ?? repository, listed2 ? listed2 + steps2 : revision);
  if (!oid) return void 0;
  const ref2 = known ? known.symref ?? listed2 : await fullRefName(here ?? repository, revision);
  const isBranch = ref2?.startsWith(HEADS) || ref2?.startsWith(REMOTES);
  return ref2 && isBranch ? { oid, label: shortName(ref2), target: branchOfRef(ref2) } : { oid, label: revision };
}
async function baseOf(given, options) {
  const source = given.remoteBase === void 0 ? await withRemoteBase(given, options) : given;
  const { repository, place, hasParent, remoteBase } = source;
  if (remoteBase) return remoteBase;
  const asked2 = baseAsked(options);
  const here = asked2 === "fresh" ? void 0 : memberIn(options.from, repository);
  const revision = asked2 === "fresh" || asked2 === "head" ? "HEAD" : asked2;
  const base4 = await baseAt(source, revision, here);
  if (base4) return { ...base4, request: revision === "HEAD" ? here?.record?.request : void 0 };
  if (hasParent && asked2 !== "fresh") {
    options.say(`${place} has no ${asked2}, so it starts from its own base.`);
    const settings = { ...options.settings, baseRef: "fresh" };
    return baseOf({ ...source, remoteBase: void 0 }, { ...options, settings, base: void 0, carry: false });
  }
  const { path } = here ?? repository;
  if (revision === "HEAD") throw new Refusal(`${path} has no commit to start from`, "Commit something first.");
  throw new Refusal(`the base ${revision} is not a commit in ${path}`, "Correct --base or the baseRef setting.");
}

// lib/workspace/create/pull-request.ts
var FETCH_TIMEOUT_MS = 12e4;
var pullRequestNumber = (name) => /^pr-(\d+)$/.exec(name)?.[1];
function pullRequestName(text2) {
  const number = /^(?:#|https?:\/\/\S+\/(?:pulls?|merge_requests)\/)(\d+)(?:[/?#]\S*)?$/.exec(text2)?.[1];
  return number && `pr-${Number(number)}`;
}
var forgePath = (url) => /^(?:(?:https?|ssh|git):\/\/[^/]+\/|[^/:]{2,}:(?!\/\/)\/?)(.+?)(?:\.git)?\/?$/.exec(url)?.[1]?.toLowerCase();
async function requireOwnPullRequest({ root, repository }, typed) {
  if (!repository)
    throw new Refusal(`a pull request belongs to one repository, and ${root} is none`, "Name it with -C DIR.");
  const asked2 = forgePath(typed.replace(/(?:\/-)?\/(?:pulls?|merge_requests)\/\d.*/, ""));
  if (!asked2) return;
  const config = await readConfig(repository);
  const remote = await remoteOf(repository, config);
  const own = forgePath(config.get(`remote.${remote}.url`) ?? "");
  if (!own || `/${asked2}`.endsWith(`/${own}`) || own.endsWith(`/${asked2}`)) return;
  const name = pullRequestName(typed);
  throw new Refusal(
    `that pull request is of ${asked2}, but ${remote} is ${own}`,
    `If they are the same, use the name ${name}; if not, fetch its head as the branch ${name} first.`
  );
}
async function fetchPullRequest(repository, number, timeoutMs) {
  const remote = await remoteOf(repository);
  if (!remote) return void 0;
  const refs = [`refs/pull/${number}/head`, `refs/merge-requests/${number}/head`];
  try {
    const found = await askForRef(repository, remote, refs, Math.max(timeoutMs, 15e3));
    if (found) await fetchCommits(repository, remote, found, FETCH_TIMEOUT_MS);
    return found && { oid: found.oid, label: `${remote}'s ${found.ref}` };
  } catch (error) {
    const cause = `could not fetch pull request ${number} from ${remote}: ${causeOf(error)}`;
    throw new Refusal(cause, "Try again, or use another name.");
  }
}

// lib/workspace/create/remote-branch.ts
function meantBy(sources, { name, base: base4, carry, isGenerated: isGenerated2, onlyNew }) {
  if (isGenerated2 || pullRequestNumber(name) || onlyNew && base4) return { branch: name };
  const parse2 = (text2) => sources.flatMap(({ config }) => parseRemoteBranch(config, text2) ?? [])[0];
  const isLocal2 = sources.some(({ branches }) => branches.refs.has(HEADS + name));
  const spelled2 = !isLocal2 && (!base4 || base4 === name) && parse2(name);
  if (spelled2) return { ...spelled2, mayBeRemote: true, isSpelledOut: true };
  const fromBase = base4 ? parse2(base4) : void 0;
  if (fromBase?.branch === name) return { ...fromBase, mayBeRemote: true };
  return { branch: name, mayBeRemote: !base4 && !carry };
}
async function remotesToAsk({ repository, config, branches }, branch) {
  const having = remoteNames(config).filter((remote) => branches.refs.has(trackingRef({ remote, branch })));
  const preferred = [config.get("checkout.defaultremote"), await remoteOf(repository, config)];
  if (having.length === 0) return [.../* @__PURE__ */ new Set([...preferred, UPSTREAM])];
  const chosen = preferred.find((remote) => remote && having.includes(remote));
  if (chosen || having.length === 1) return [chosen ?? having[0]];
  throw new Refusal(
    `several remotes of ${repository.path} have a branch ${branch}`,
    `Name one: ${having.map((remote) => `${remote}/${branch}`).join(" or ")}.`
  );
}
async function askRemotes(source, meant, options) {
  if (!meant.mayBeRemote) return [];
  const { branch } = meant;
  const likely = meant.remote ? [meant.remote] : await remotesToAsk(source, branch);
  const remotes = likely.flatMap((remote) => remote && source.config.has(`remote.${remote}.url`) ? remote : []);
  return mapParallel(remotes, (remote) => refresh(source, { remote, branch, always: !!meant.remote }, options));
}
async function isWanted(source, upstream, meant, say) {
  const { repository, branches } = source;
  const label = shortName(trackingRef(upstream));
  const passOver = (why) => {
    say(`${label} is not used, since ${why}. To work on it: treekeep create ${shellQuote(label)}`);
    return false;
  };
  if (!meant.isSpelledOut && await loneTipOf(repository, branches, meant.branch, upstream.tip))
    return passOver("it lacks commits of the saved tip");
  if (meant.remote) return true;
  const proof = await proofOfMerge(repository, upstream.tip, targetTips(branches));
  return !proof || isByHistory(proof) || passOver("it is merged already");
}
async function withUpstream(source, meant, options) {
  if (source.upstream !== void 0) return source;
  const { say } = options;
  for (const { remote, branch, tip, isGone: isGone2, failure } of source.offers ?? await askRemotes(source, meant, options)) {
    if (failure && remote !== source.failedRemote) say(`Could not ask ${remote} for a branch ${branch}: ${failure}`);
    else if (tip && isGone2) say(`${remote} no longer has ${branch}.`);
    if (!tip || isGone2 && !meant.remote) continue;
    const upstream = { remote, branch, tip };
    return { ...source, upstream: await isWanted(source, upstream, meant, say) ? upstream : null };
  }
  return { ...source, upstream: null };
}
async function requireOnRemote(sources, { remote, branch }, { say }) {
  const cause = `no branch ${branch} was found on ${remote}`;
  for (const { repository, config } of sources)
    if (remote === await remoteOf(repository, config))
      throw new Refusal(cause, `Check the name, or leave out "${remote}/" to start a new branch.`);
  say(`A new branch is made, since ${cause}.`);
}
async function trackUpstreams({ workspace, plans }, say) {
  for (const { repository, upstream } of plans) {
    if (!upstream) continue;
    const { remote, branch, tip } = upstream;
    const member = memberIn(workspace, repository);
    if (member) notePush(member, { branch, commit: tip });
    const keys = Object.entries({ [`branch.${branch}.remote`]: remote, [`branch.${branch}.merge`]: HEADS + branch });
    const command2 = `git branch -u ${shellQuote(shortName(trackingRef(upstream)))}`;
    await withRegistry(repository.commonDir, () => replaceBranchConfig(repository, branch, keys)).catch(
      (error) => say(`${branch} has no upstream yet (${causeOf(error)}). To set it, run in the worktree: ${command2}`)
    );
  }
}

// lib/workspace/create/plan.ts
async function readSource(source) {
  const readAt = Date.now();
  const [branches, config] = await together([readBranches(source.repository), readConfig(source.repository)]);
  return { ...source, branches, config, readAt };
}
async function leadsTo({ name, settings }, repository, branch) {
  if (branch === name || branch === settings.branchPrefix + flat(name)) return true;
  return name.endsWith(`/${branch}`) && parseRemoteBranch(await readConfig(repository), name)?.branch === branch;
}
async function isReserved(sources, branch) {
  for (const { repository, branches } of sources) {
    const inMain = await occupiedBranch({ gitDir: repository.commonDir, repository });
    if (branch === branches.main.name || branch === inMain) return true;
  }
  return false;
}
async function localBranch(sources, prefixed, plain2) {
  const has = (branch) => (source) => source.branches.refs.has(HEADS + branch);
  if (sources.some(has(prefixed))) return prefixed;
  const isThere2 = sources.filter(({ hasParent }) => !hasParent).some(has(plain2));
  return isThere2 && !await isReserved(sources, plain2) ? plain2 : void 0;
}
async function dropIfMerged(source, branch, options) {
  const { repository, branches, place } = source;
  const { name, settings, say } = options;
  const tip = branches.refs.get(HEADS + branch)?.oid;
  if (!tip || branch === branches.main.name || await checkoutOn(repository, branch)) return source;
  const { start, target, ownsBranch } = await originOfBranch(repository, branches, branch);
  if (tip === start) return source;
  const proof = await proofOfMerge(repository, tip, targetTips(branches, target, branch));
  if (!proof) return source;
  const reflog = await readReflog(repository, repository.commonDir, HEADS + branch);
  const hasCommitted = reflog.some(({ message }) => message.startsWith("commit"));
  if (!hasCommitted && isByHistory(proof)) return source;
  const saved = [.../* @__PURE__ */ new Set([name, branch])].flatMap((one) => {
    const ref2 = TIPS + flat(one);
    const from2 = branches.refs.get(ref2)?.oid;
    return reflog.some(({ oid }) => oid === from2) ? { ref: ref2, from: from2 } : [];
  });
  const along = [...saved, ...settings.trashDays > 0 ? [keepForTrashDays(tip)] : []];
  const whyKept = ownsBranch ? await deleteMerged(repository, { name: branch, tip, target }, along).catch(causeOf) : "treekeep did not make it";
  const subject = `The branch ${branch}${place && ` of ${place}`} is merged already`;
  if (whyKept) {
    say(`${subject}, but is used as it is, since ${whyKept}. For a new task, use another name.`);
    return source;
  }
  log("empty", repository.path, `deleted the merged branch ${branch} (${tip})`);
  say(`${subject}, so it was deleted. It was at ${tip.slice(0, 10)}.`);
  return { ...source, branches: await readBranches(repository) };
}
async function chooseBranch(sources, options) {
  const { name, settings } = options;
  const prefixed = settings.branchPrefix + flat(name);
  let known = await mapParallel(sources, readSource);
  const meant = meantBy(known, options);
  const plain2 = meant.branch;
  const old = await localBranch(known, prefixed, plain2);
  const mayTrack = !old && !await isReserved(known, plain2);
  known = await mapParallel(known, async (source) => {
    const [withBase, offers] = await together([
      // A pull request has a fetch of its own.
      pullRequestNumber(name) ? source : withRemoteBase(source, options),
      mayTrack && !source.hasParent ? askRemotes(source, meant, options) : void 0
    ]);
    return { ...withBase, offers };
  });
  if (old) known = await mapParallel(known, (source) => dropIfMerged(source, old, options));
  const local = await localBranch(known, prefixed, plain2);
  if (local && (meant.remote || known.some(({ branches }) => differsFromRemote(branches, local))))
    options.say(`The local branch ${local} is used, which may differ from ${meant.remote ?? "the remote"}'s.`);
  if (local) return { branch: local, known, meant };
  if (await isReserved(known, plain2)) {
    const fromNamed = (source) => withRemoteBase(source, { ...options, base: options.base ?? name });
    if (meant.isSpelledOut) known = await mapParallel(known, fromNamed);
    return { branch: prefixed, known, meant: { branch: plain2 } };
  }
  known = await mapParallel(
    known,
    async (source) => source.hasParent ? source : withUpstream(source, meant, options)
  );
  if (known.some(({ upstream }) => upstream)) return { branch: plain2, known, meant };
  if (meant.isSpelledOut) await requireOnRemote(known, meant, options);
  return { branch: prefixed, known, meant };
}
async function planMember(source, branch, options, meant = meantBy([source], options)) {
  const { branches, ...member } = source;
  const { repository, place } = member;
  const { name, settings } = options;
  const number = place === "" ? pullRequestNumber(name) : void 0;
  const request = number ? true : void 0;
  if (branches.refs.has(HEADS + branch)) {
    const found = await originFromReflog(repository, branch);
    const origin2 = found.start ? found : { ...found, request };
    return { ...member, kind: "branch", label: `the existing branch ${branch}`, origin: origin2 };
  }
  requireWholeBranch(repository, branch);
  const twin = ignoresCase(repository, member.config) && caseTwin(branches.refs.keys(), HEADS + branch);
  if (twin) {
    const cause = `${branch} would hide the branch ${shortName(twin)}, since letter case is ignored here`;
    throw new Refusal(cause, "Use another name.");
  }
  await withRegistry(repository.commonDir, () => replaceBranchConfig(repository, branch, [])).catch(
    (error) => options.say(`${branch} keeps the git config of an earlier branch of that name: ${causeOf(error)}`)
  );
  const { upstream } = branch === meant.branch ? await withUpstream(source, meant, options) : source;
  const tip = await loneTipOf(repository, branches, name, upstream?.tip);
  const begun = { ...member, upstream, origin: { branch, ownsBranch: true, request } };
  if (tip) return { ...begun, kind: "tip", label: `the saved tip ${tip.slice(0, 10)}`, from: tip };
  if (upstream) return { ...begun, kind: "remote", label: shortName(trackingRef(upstream)), from: upstream.tip };
  const fetched = number ? await fetchPullRequest(repository, number, settings.fetchTimeoutMs) : void 0;
  if (number && !fetched && options.typedPullRequest)
    throw new Refusal(`no remote of ${repository.path} has ${name}`, "Check the number.");
  const { oid, label, ...about } = fetched ? { ...fetched, request: true } : await baseOf(source, options);
  const origin = { branch, ownsBranch: true, start: oid, ...about };
  return { ...member, kind: fetched ? "pull-request" : "base", label, from: oid, origin };
}
async function planAgain(project, repository, part, { name, say }) {
  const hasParent = !!part.place && !!project.repository;
  const { branches, ...member } = await readSource({ repository, place: part.place, hasParent });
  const { head, target, request } = part;
  const own = head && await resolveCommit(repository, head);
  const damage = own && await requireWholeHistory(repository, [own]).catch(causeOf);
  const isWhole = own && !damage;
  const [targetRef = "HEAD"] = targetRefs(branches, target);
  const start = isWhole ? own : await resolveCommit(repository, targetRef);
  if (!start) throw new Refusal(`${repository.path} has no commit to start from`, "Commit something first.");
  if (!isWhole) say(`The commit of ${part.place || name} has gone, so it starts from ${shortName(targetRef)}.`);
  const branch = await freeBranch(repository, part.branch ?? flat(name), start);
  if (branches.refs.has(HEADS + branch)) {
    const origin2 = await originFromReflog(repository, branch);
    return { ...member, kind: "branch", label: branch, origin: { ...origin2, request: origin2.request ?? request } };
  }
  const origin = { branch, ownsBranch: true, start, target, request };
  return { ...member, kind: "base", label: start, from: start, origin };
}

// lib/workspace/create/repositories.ts
var isReadable = (dir) => mayAccess(dir, constants.X_OK);
function sourceAt({ root }, place) {
  const path = realPath(join(root, place));
  const checkout = checkoutAt(path);
  if (checkout) return isLinked(checkout) ? void 0 : { repository: checkout.repository, place };
  const commonDir = join(path, ".git");
  return gitDirOf(path) === commonDir ? { repository: { path, commonDir }, place } : void 0;
}
function extraSource(project, extra) {
  const path = resolve(project.root, extra);
  const source = path !== project.root && isWithin(path, project.root) && sourceAt(project, slashed(relative(project.root, path)));
  if (source) return source;
  throw new Refusal(`"${extra}" in repos.extra is not a repository inside ${project.root}`, "Correct that setting.");
}
async function untracked(parent, sources) {
  const places = sources.map(({ place }) => place);
  const tracked = await trackedAmong(parent, places);
  return sources.filter(({ place }) => !tracked.has(place));
}
async function withCommits(sources, say) {
  const heads = await mapParallel(sources, ({ repository }) => resolveCommit(repository, "HEAD"));
  for (const { place } of sources.filter((_, index) => !heads[index]))
    say(`${place} has no commit yet, so it is left out.`);
  return sources.filter((_, index) => heads[index]);
}
function sourcesBelow(project, { repos, link: link2 }) {
  const { root, repository } = project;
  const excluded = [...repos.exclude, ...link2].map((pattern) => starMatcher(pattern.replace(/^\.\/|\/$/g, "")));
  const names = (repository && !hasCheckout(repository) ? [] : entriesIn(root)).flatMap((entry) => entry.isDirectory() && !entry.name.startsWith(".") ? entry.name : []).filter((name) => !excluded.some((matches) => matches(name)));
  const all = [
    ...names.flatMap((name) => isReadable(join(root, name)) && sourceAt(project, name) || []),
    ...repos.extra.map((extra) => extraSource(project, extra))
  ];
  const found = [...new Map(all.map((source) => [source.repository.commonDir, source])).values()];
  return found.sort(by("place"));
}
function requireMember({ repository, place }) {
  try {
    requireRepository(repository);
  } catch (error) {
    throw new Refusal(describe(error), `To leave it out, add ${place} to repos.exclude.`);
  }
}
async function repositoriesOf(project, settings, say = () => {
}) {
  const { root, repository } = project;
  const { limit } = settings.repos;
  const found = sourcesBelow(project, settings);
  const inner = repository ? await untracked(repository, found) : found;
  if (inner.length > limit) {
    const hint2 = "Start in the folder that you meant, or change repos.exclude or repos.limit.";
    throw new Refusal(`${root} holds ${inner.length} repositories, more than repos.limit (${limit})`, hint2);
  }
  for (const source of inner) requireMember(source);
  if (repository) {
    const guests = await withCommits(inner, say);
    return [{ repository, place: "" }, ...guests.map((source) => ({ ...source, hasParent: true }))];
  }
  if (inner.length > 0) return inner;
  const hint = "Start in a repository, or name deeper ones in repos.extra.";
  throw new Refusal(`${root} is not a git repository and has none one level down`, hint);
}

// lib/workspace/create/validate.ts
var LONGEST_BYTES = 128;
var WORDS = [
  "amber brisk calm dusky early fair glad hardy keen lush mild nimble quiet rosy sunny tall vivid warm wild young",
  "budding bending climbing drifting fruiting greening growing leafing reaching rooting rustling seeding shading swaying",
  "alder ash aspen beech birch cedar elm fir hazel holly larch linden maple oak olive pine rowan spruce willow yew"
].map((words) => words.split(" "));
var inventName = () => WORDS.map((words) => words[Math.floor(Math.random() * words.length)]).join("-");
function nameAsTyped(typed) {
  if (typed === void 0) return { name: inventName(), onlyNew: true };
  const name = pullRequestName(typed);
  return name ? { name, typedPullRequest: typed } : { name: typed };
}
function checkName(name, branchPrefix) {
  const refuse = (fault) => {
    throw new Refusal(`the name ${JSON.stringify(name)} ${fault}`, 'Use letters, digits, ".", "_", "-" and "/".');
  };
  if (name.startsWith("-")) refuse("looks like a flag");
  if (Buffer.byteLength(name) > LONGEST_BYTES) refuse(`is longer than ${LONGEST_BYTES} bytes`);
  if (!isValidBranchName(name) || !isValidBranchName(branchPrefix + flat(name))) refuse("is not a valid branch name");
  if (!isFileName(flat(name))) refuse("cannot be a folder on this system");
}

// lib/workspace/remove.ts
async function removeWorkspace(found, options) {
  const { project, name, path } = found;
  try {
    return await lockAndRecover(project, name, options.say, () => removeLocked(found, options), options.waitMs);
  } catch (error) {
    log(error instanceof Obstacle ? "keep" : "error", path, `not removed: ${describe(error)}`);
    if (error instanceof Obstacle) return { outcome: "kept", why: error };
    throw error;
  }
}
async function removeLocked(found, options) {
  const current = reload(found);
  if (!current) return { outcome: "gone" };
  requireSandboxAllows([dirname(current.path), ...current.members.map(({ gitDir }) => dirname(gitDir))]);
  const workspace = await repaired(current);
  const before = await inspectOrRefuse(workspace, options);
  const after = options.skipTeardown ? before : await tearDownAndInspect(before, options);
  const inspection = await options.stop?.(workspace) ? await inspectOrRefuse(workspace, options) : after;
  const check2 = (isLast) => {
    refuseObstacles(workspace, options.asker, inspection);
    const reason = isLast && options.lastLook?.(workspace);
    if (reason) throw new Obstacle(reason);
  };
  return { outcome: "trashed", ...await putInTrash(inspection, { ...options, check: check2 }) };
}
async function inspectOrRefuse(workspace, { settings, asker, keepIf }) {
  refuseObstacles(workspace, asker);
  if (workspace.project.repository) requireOwnRefStore(workspace.project.repository);
  const [, inspection] = await together([requireGit(), inspect2(workspace, settings)]);
  const why = await keepIf?.(inspection);
  if (why) throw new Obstacle(why.message, why.hint);
  refuseObstacles(workspace, asker, inspection);
  return inspection;
}
async function tearDownAndInspect(before, options) {
  const { workspace } = before;
  const name = shellQuote(workspace.name);
  try {
    const ran = await tearDown(workspace).catch((error) => {
      throw new Obstacle(causeOf(error), `Fix that, or run \`treekeep remove --no-teardown ${name}\`.`);
    });
    if (!ran) return before;
    return await inspectOrRefuse(reload(workspace) ?? workspace, options).catch((error) => {
      throw error instanceof Obstacle ? new Obstacle(`after its teardown, ${error.message}`, error.hint) : error;
    });
  } catch (error) {
    leaveNotice(workspace.project.store, keptMessage(workspace, error));
    throw error;
  }
}
function refuseObstacles(workspace, asker, inspection) {
  const isDeleted = () => asker !== "nobody" && identityOfTop(workspace).is === "missing";
  const own = obstacleToRemoval(workspace, asker, isDeleted);
  if (own) throw own;
  for (const nested of inspection ? nestedWorktrees(inspection) : []) {
    const obstacle = obstacleToRemoval(workspaceOf(nested), asker);
    if (obstacle) throw new Obstacle(`the worktree ${nested.path} inside it is ${obstacle.message}`, obstacle.hint);
  }
}
function unlessClear({ verdict, workspace }) {
  if (verdict.state === "clear") return void 0;
  const hint = `\`treekeep remove ${shellQuote(workspace.name)}\` moves it to the trash all the same.`;
  return new Refusal(`${verdict.state}: ${verdict.reasons.join("; ")}`, hint);
}

// lib/workspace/restore.ts
function renamedLinks(root) {
  return [...foldersUnder(root)].flatMap(
    ({ path, names = [] }) => names.filter((name) => name.includes(".claude-sandbox-quarantine-")).map((name) => relative(root, join(path, Buffer.from(name, "latin1").toString())))
  );
}
async function restoreAny(project, { id, parts }, options) {
  const history = parts[0]?.hasTree ? void 0 : historyOfEntry(project, id);
  const absence2 = history && await recordAbsence(history, { settings: options.settings });
  const restored = await restoreEntry(project, id, options.say, options);
  const renamed = renamedLinks(restored.path);
  const warning = `Claude Code's sandbox renamed ${plural(renamed.length, "link")} in the trash (${someOf(renamed)}).`;
  const remedy = "Check and rename your own, `git restore` tracked ones, and install dependencies again.";
  if (renamed.length > 0) options.say(`${warning} ${remedy}`);
  return { ...restored, hasLoss: !!absence2?.state.gone && absence2.step.lost.length > 0 };
}
function restoreEntry(project, id, say, options) {
  return withEntry(project, id, async (entry) => {
    if (!entry || entry.remnant && !options)
      throw new Refusal(`${id} is no longer in the trash`, "See `treekeep trash`.");
    return underFreeName(project, entry, say, async (name, path, isTaken) => {
      const isBack = returnedParts(project, entry).length > 0;
      if (!isBack && (isTaken || !await clearWayFor(project, entry, path))) return void 0;
      if (entry.remnant && options) return rebuildRemnant(project, entry, realPath(path), { ...options, name });
      for (const { part, tree } of storedParts(project, entry).filter(isLost))
        say(`${part.place} is not restored: its repository was deleted or moved, and with it ${tree}.`);
      const restored = await restoreAt(project, entry, name, path);
      const workspace = workspaceAt(path);
      if (workspace && !options?.isBack) remindOfSetup(workspace, say);
      return restored;
    });
  });
}
async function underFreeName(project, old, say, act) {
  await requireGit();
  if (project.repository) requireOwnRefStore(project.repository);
  requireSandboxAllows([old.path, ...project.repository ? [adminRoot(project.repository)] : []]);
  for (let attempt = 0; ; attempt++) {
    const [name, path] = [old.name + suffixOf(attempt), old.path + suffixOf(attempt)];
    const isTaken = () => workspacesOf(project).some((other) => other.record && isNamed(other, name));
    const restored = await lockAndRecover(project, name, say, () => act(name, path, isTaken()));
    if (restored) return restored;
  }
}
function putOver(from2, to) {
  for (const name of childrenOf(bytesOf(from2))) {
    const [source, target] = [child(bytesOf(from2), name), child(bytesOf(to), name)];
    if (statOf(source)?.isDirectory() && statOf(target)?.isDirectory()) putOver(source.toString(), target.toString());
    else {
      eraseTree(to, join(to, name.toString()));
      copyTree(source, target, { link: true });
      syncTree(target);
    }
  }
  syncPath(to);
}
async function rebuildRemnant(project, remnant, path, options) {
  const { name, say, settings } = options;
  const parts = storedParts(project, remnant);
  const plans = [];
  const branches = [];
  for (const { part, repository, home: home3, tree } of parts) {
    if (!repository || !exists(repository.commonDir)) continue;
    requireNoLink(home3, tree);
    const plan = await planAgain(project, repository, part, options);
    plans.push(plan);
    if (part.branch) branches.push({ place: part.place, name: plan.origin.branch, was: part.branch });
  }
  const unfilled = new Set(parts.filter(({ part }) => part.findings.length > 0));
  const fill = (member) => {
    const own = parts.find(({ part }) => samePath(join(path, part.place), member.path));
    if (own && exists(own.tree)) {
      putOver(own.tree, member.path);
      noteRestored(ownDir(member.gitDir), member.path, own.part.findings);
      unfilled.delete(own);
    }
    return own?.part.units ?? own?.part.findings.map(({ detail }) => databaseOf(trimmed(detail)));
  };
  await build({ project, path, plans }, { ...options, fill, skipSetup: true });
  for (const { part, tree } of unfilled)
    say(`The leftovers of ${part.place || name} are not back, so the remnant stays: ${tree} was deleted or moved.`);
  if (parts.some(({ part }) => part.findings.length > 0 && !part.units))
    say("An earlier release deleted what equalled the main checkout. Check any database or data folder.");
  if (unfilled.size === 0) eraseRemnant(project, remnant.id);
  log("restore", path, `restored the remnant ${remnant.id}`);
  const setUp = settings.prepare.length + settings.setup.length > 0 ? ` To set it up: ${setupCommand({ name })}` : "";
  if (!options.isBack) say(`It was a remnant: its leftovers are back, but not its caches.${setUp}`);
  return { name, path, branches };
}

// lib/workspace/create.ts
async function createWorkspace(project, options) {
  const { name, settings, agent, say } = options;
  try {
    checkName(name, settings.branchPrefix);
    await requireGit();
    const sources = await repositoriesOf(project, settings, say);
    const repositories = sources.map(({ repository }) => repository);
    for (const repository of repositories) requireOwnRefStore(repository);
    if (options.typedPullRequest) await requireOwnPullRequest(project, options.typedPullRequest);
    noteProject(project);
    await recoverProject(project, say);
    await clearMissing(project, repositories, options);
    const create = (isBack) => lockAndRecover(project, name, say, async () => {
      const created = await createLocked(project, sources, { ...options, isBack });
      if ("id" in created) return created;
      await trackUpstreams(created, say);
      if (agent) await hold(created.workspace, agent, "working");
      const origins = created.plans.map(({ label }) => `; from ${label}`);
      log("create", created.workspace.path, created.action + origins.join(""));
      return created;
    });
    let result = await create();
    while ("id" in result) result = await create(await bringBack(project, result, options));
    return result;
  } catch (error) {
    log("error", project.root, `${name} not created: ${describe(error)}`);
    throw error;
  }
}
async function bringBack(project, entry, options) {
  const { name, settings, say, agentFiles: agentFiles2 } = options;
  try {
    await restoreAny(project, entry, { settings, say, agentFiles: agentFiles2, isBack: !options.skipSetup });
  } catch (error) {
    if (readEntryOrRemnant(project, entry.id))
      say(`${name} goes on without its files, which stay in the trash: ${describe(error)}`);
    return false;
  }
  say(`Brought ${name} back from the trash, with its ${entry.remnant ? "leftovers" : "files"}.`);
  return true;
}
var alreadyExists = (name, what) => new Refusal(`${name} exists already, as ${what}`, "Use another name, or leave out --new.");
async function createLocked(project, sources, options) {
  const { name, say } = options;
  const all = workspacesOf(project).filter((workspace2) => workspace2.project.store === project.store);
  const namesakes = all.filter((one) => (isManaged(one) || one.problem) && isNamed(one, name));
  const named2 = atMostOne(uniqueBy(namesakes, "path"), name, "path", "Remove one of them, or use another name.");
  if (named2) return reopen(named2, sources, options);
  const { branch, known, meant } = await chooseBranch(sources, options);
  const layout = [templateOf(options), project, flat(name), flat(branch)];
  const path = pathFromTemplate(...layout);
  const existing = all.find((workspace2) => samePath(workspace2.path, path)) ?? await workspaceOnBranch(known, branch, options);
  if (existing) return reopen(existing, sources, options);
  const mayGoOn = options.isBack === void 0 && known.some(({ branches }) => branches.refs.has(HEADS + branch));
  const entry = mayGoOn && await entryToContinue(project, branch, options);
  if (entry) return entry;
  const link2 = committedLinkOut(project.root, dirname(pathAsWritten(...layout)));
  const hint = "Set dir in your own settings to the path that you want.";
  if (link2) throw new Refusal(`${link2} is a committed link, and leads out of the project's files`, hint);
  if (!await makeRoomAt(project, path))
    throw new Refusal(`${path} exists and is not a worktree of this repository`, "Move it aside, or use another name.");
  const plans = await mapParallel(known, (source) => planMember(source, branch, options, meant));
  const old = plans.find(({ kind }) => kind === "branch" || kind === "tip" || kind === "remote");
  if (old && options.onlyNew) throw alreadyExists(name, old.label);
  if (old && old.kind !== "remote" && options.base) say(`${name} goes on from ${old.label}, so the base is not used.`);
  for (const { repository } of sources) noteProject(projectOf(repository));
  const workspace = await build({ project, path, plans }, options);
  const trashed = listEntries(project).find((entry2) => isNamed(entry2, name));
  if (trashed)
    say(`An earlier ${name} is in the trash. To bring it back as well: treekeep restore ${shellQuote(trashed.id)}`);
  return { workspace, action: plans.some(({ kind }) => kind === "tip") ? "restored" : "created", plans };
}
async function workspaceOnBranch([first], branch, options) {
  if (first?.place !== "" || !first.branches.refs.has(HEADS + branch)) return void 0;
  const checkout = await checkoutOn(first.repository, branch);
  if (!checkout || !isLinked(checkout)) return void 0;
  const workspace = workspaceOf(checkout);
  if (!options.agent || isManaged(workspace) || isAtExpectedPath(workspace, options.settings)) return workspace;
  const hint = "Start the agent in that folder, or add its path to approve.dirs.";
  throw new Refusal(`the branch ${branch} is checked out in ${workspace.path}, which treekeep did not make`, hint);
}
async function reopen(asFound, sources, options) {
  const { name, agent, say } = options;
  const found = await repaired(asFound);
  const { project, path } = found;
  if (options.onlyNew) throw alreadyExists(name, path);
  const carryHint = "Use another name, or leave out --carry.";
  if (options.carry) throw new Refusal(`work is carried only into a new workspace, and ${path} exists`, carryHint);
  if (found.problem) throw new Refusal(found.problem);
  const held2 = occupant(found, agent?.pid);
  if (held2) throw new Refusal(`${path} is ${held2.message}`, held2.hint);
  const isOwn = found.record && isNamed(found, name) && (isFolder(found) || found.members[0]?.record);
  const absent2 = isOwn ? sources.filter(({ repository }) => !memberIn(found, repository)) : [];
  const blocked = absent2.filter(({ place }) => !isVacant(join(path, place)));
  for (const { place } of blocked)
    say(`${place} gets no worktree, since ${join(path, place)} exists. Move that aside and create again.`);
  const fresh = absent2.filter((source) => !blocked.includes(source));
  const branch = found.members[0]?.record?.branch ?? options.settings.branchPrefix + flat(name);
  const plans = await mapParallel(fresh, async (source) => planMember(await readSource(source), branch, options));
  if (options.base && plans.length === 0) say(`${name} exists, so the base ${options.base} is not used.`);
  const workspace = plans.length > 0 ? await build({ project, path, plans, existing: found }, options) : found;
  const isLocked = workspace.members.some(({ gitDir }) => lockOf(gitDir).kind === "foreign");
  if (isManaged(workspace) && !isLocked) await pinAutomatically(workspace, (pid) => isCaller(pid, agent?.pid));
  noteUse(workspace);
  if (isManaged(workspace)) await hideAgain(path);
  if (plans.length === 0) await linkTop(workspace, options);
  if (options.setup || options.isBack && !options.skipSetup)
    await interruptible(() => setUpAgain(workspace, options));
  else remindOfPrepare(workspace, say);
  return { workspace, action: options.isBack ? "restored" : "existing", plans };
}
async function clearMissing(project, repositories, options) {
  const { settings, say, agent } = options;
  for (const absent2 of await missingInTheWay(project, repositories, options)) {
    const keepIf = ({ workspace }) => isMissing(workspace) ? void 0 : new Refusal("it is there again");
    const removal = await removeWorkspace(absent2, { settings, say, asker: agent?.pid, keepBranches: true, keepIf });
    const was = existsSync(absent2.path) ? "empty" : "missing";
    if (removal.outcome === "trashed")
      say(`The folder ${absent2.path} was ${was}; git's records of it are now in the trash.`);
    if (removal.outcome === "kept" && isMissing(absent2))
      throw new Refusal(`the folder ${absent2.path} is missing, and it is ${removal.why.message}`, removal.why.hint);
  }
}
async function missingInTheWay(project, repositories, options) {
  const { name } = options;
  const folders = project.repository ? [] : workspacesOf(project).filter((one) => isNamed(one, name));
  const inTheWay = new Map(folders.filter(isMissing).map((one) => [one.path, one]));
  const worktrees = repositories.flatMap(linkedWorktrees);
  for (const owner of worktrees.filter(({ path }) => !existsSync(join(path, ".git"))).map(workspaceOf))
    if (owner.problem && isManaged(owner) && isNamed(owner, name)) await makeRoomAt(project, owner.path);
  const missing = worktrees.filter((checkout) => isGone(identityOf(checkout)));
  for (const checkout of missing) {
    const owner = workspaceOf(checkout);
    const branch = await occupiedBranch(checkout);
    if (!isNamed(owner, name) && !(branch && await leadsTo(options, checkout.repository, branch))) continue;
    const member = owner.members.find(({ gitDir }) => gitDir === checkout.gitDir) ?? checkout;
    const absent2 = isMissing(owner) ? owner : { ...standalone(member), project: owner.project, name: owner.name };
    inTheWay.set(absent2.path, absent2);
  }
  return [...inTheWay.values()];
}
var wasFound = ({ action, plans }) => action === "existing" || plans.length === 0;
function createdLines({ workspace, action, plans }) {
  if (plans.length === 0 && action === "existing") return [`Reopened ${workspace.name}.`];
  return plans.map(
    ({ place, origin, label }) => `Created ${place || workspace.name} on ${origin.branch}, from ${label}.`
  );
}

// lib/cli/create.ts
var CREATE_FLAGS = {
  new: { summary: "Fail if NAME exists" },
  base: { value: "REF", summary: 'Start a new branch here: a ref, "head" or "fresh"' },
  carry: { summary: "Move the uncommitted work here into the new workspace" },
  setup: { summary: "Run prepare and set-up again, or in a pull request" },
  "no-setup": { summary: "Run neither prepare nor set-up" }
};
async function createFor(call, agent) {
  if (call.has("setup") && call.has("no-setup")) throw new UsageError("--setup and --no-setup exclude each other");
  const named2 = nameAsTyped(call.operands[0]);
  const from2 = workspaceAt(call.cwd);
  const project = projectAt(call.cwd, from2);
  const settings = settingsOf(project, call.status);
  const shown = progress(`Creating ${named2.name}`);
  const created = await createWorkspace(project, {
    ...named2,
    from: from2,
    say: call.status,
    settings,
    agent,
    agentFiles: agentFiles(),
    base: call.value("base"),
    carry: call.has("carry"),
    setup: call.has("setup"),
    skipSetup: call.has("no-setup"),
    onlyNew: named2.onlyNew || call.has("new")
  }).finally(shown.done);
  for (const line3 of createdLines(created)) call.status(line3);
  return { ...created, settings };
}
var createCommand = {
  name: "create",
  summary: "Make or reopen a pinned workspace, and print its path",
  operands: "[NAME]",
  flags: CREATE_FLAGS,
  reports: true,
  async run(call) {
    const { workspace, action } = await createFor(call);
    const { path, name, members } = workspace;
    const branch = (members[0] && await occupiedBranch(members[0])) ?? null;
    call.report({ path, name, branch, action, members: members.map((member) => member.path) }, () => [path]);
  }
};

// lib/workspace/merge/changes.ts
async function basesOf(member) {
  const { repository, record } = member;
  const [all, { branch, detachedAt }] = [await readBranches(repository), await readHead(member)];
  const head = detachedAt ?? all.refs.get(HEADS + branch)?.oid;
  const target = targetToMergeInto(member, all);
  const targets = formsOf(all, target);
  const others = [...targets, ...record?.borrowed && record.start ? [record.start] : []];
  if (!head || others.length === 0) return [record?.start ?? head ?? []].flat();
  const squashed = await mapParallel(
    targets,
    async (tip) => (await squashedInto(member, target, tip, head)).base ?? []
  );
  const bases = await sharedWith(member, head, [...others, ...squashed.flat()]);
  const hasMoved = !bases.includes(head) && targets.some((tip) => !bases.includes(tip));
  return hasMoved && await proofOfMerge(repository, head, targets) ? [head] : bases;
}
var pathsIn2 = (prefix2, paths) => paths.flatMap((path) => {
  if (path === "." || prefix2.startsWith(`${path.replace(/\/$/, "")}/`) || !path) return ".";
  return path.startsWith(prefix2) ? path.slice(prefix2.length) : path.startsWith("*") ? path : [];
});
async function changesOf(workspace, paths, style) {
  const patches = await mapParallel(workspace.members, async (member) => {
    const place = placeOf(workspace, member.path);
    const prefix2 = place && `${place}/`;
    const own = pathsIn2(prefix2, paths);
    if (paths.length > 0 && own.length === 0) return [];
    if (!hasFolder(workspace, member))
      throw new Refusal(`the folder ${member.path} is missing`, "`treekeep show` tells what is left.");
    const patch = await patchSince(member, () => basesOf(member), own, prefix2, style);
    return style.stat && place && patch.length > 0 ? [Buffer.from(`${place}:
`), patch] : [patch];
  });
  return Buffer.concat(patches.flat());
}

// lib/workspace/checkpoint/remarks.ts
var MOST_OLDER = 3;
var gitIn = ({ flags, path }, ...args) => ["git", ...flags ?? ["-C", path], ...args].map(shellQuote).join(" ");
async function droppedIn(history, steps2) {
  const all = await mapParallel(steps2, (step) => droppedCommits(history, step));
  return uniqueBy(all.flat(), "commit").map(({ repository, commit, count: count2 }) => {
    return { commit, count: count2, command: gitIn(repository, "branch", `rescued-${commit.slice(0, 8)}`, commit) };
  });
}
function headMoves(steps2, { history, state: present }) {
  const after = steps2[0]?.now ?? present;
  return (steps2.at(-1)?.was.parts ?? []).flatMap((part) => {
    const [then, now2] = [samePart(after, part), samePart(present, part)];
    if (!then || !part.head || then.head === part.head && then.branch === part.branch) return [];
    const git2 = (...args) => gitIn({ path: join(topOf(history, present), part.place) }, ...args);
    const name = part.branch ? ["symbolic-ref", "HEAD", HEADS + part.branch] : ["update-ref", "--no-deref", "HEAD", part.head];
    const command2 = then.branch === part.branch ? git2("reset", "-q", part.head) : `${git2(...name)} && ${git2("reset", "-q")}`;
    return { command: now2?.head === then.head && now2?.branch === then.branch ? command2 : void 0 };
  });
}
async function remarksOn({ changes, steps: steps2 }, present, edits) {
  const [{ history }, written] = [present, pathsOf(edits)];
  const [isWritten, older, dropping] = [new Set(written), [], []];
  let last;
  for (const loss of lossesIn(present)) {
    const { step, files } = loss;
    last ??= hasChangedFiles(step) ? step : void 0;
    if (step.dropped.length > 0 && Number(step.id) >= Number((steps2.at(-1) ?? last ?? step).id)) dropping.push(step);
    const open = steps2.some(({ id }) => id === step.id) ? [] : files.filter(({ path }) => !isWritten.has(path));
    if (open.length > 0 && older.push({ ...loss, files: open }) === MOST_OLDER) break;
  }
  const { before, from: from2 } = changes.findLast((change) => change.from && edits.some((edit) => edit.change === change)) ?? changes[0] ?? {};
  const isAbsent2 = ({ path }) => !exists(rawPath(topOf(history, present.state), path));
  const saved = byPath(before?.files);
  const rewrittenIn = ({ was, now: now2, lost }) => {
    const [old, known] = [byPath(was.files), /* @__PURE__ */ new Set([...lost, ...written])];
    return pathsOf(
      now2.files.filter(
        ({ path, drifts }) => lost.length > 0 && old.has(path) && !known.has(path) && !drifts && !old.get(path)?.drifts
      )
    );
  };
  return {
    /** The losses that are still outstanding, and the last step that changed a file. */
    older,
    last,
    /** Files that got other content in the step of a loss, which is no loss. */
    rewritten: steps2.slice(-1).flatMap(rewrittenIn),
    /** What else has changed in the steps that may hold work by hand. */
    unsure: steps2.flatMap(({ isUnsure, changed, lost, follows }) => {
      const paths = changed.filter((path) => isUnsure && !isWritten.has(path) && !lost.includes(path));
      return paths.length > 0 ? { paths, from: follows } : [];
    }),
    /** Those of the written files whose staged version differed in the checkpoint `from`. */
    staged: pathsOf(before?.staged.filter((one) => isWritten.has(one.path) && saved.get(one.path) !== one) ?? []),
    from: from2,
    skipped: (before ?? present.step.was).skipped.filter(isAbsent2),
    dropped: await droppedIn(history, dropping)
  };
}

// lib/workspace/create/from-checkpoint.ts
async function refillMembers({ existing, path, project, state }) {
  const gone = existing?.members.filter((member) => isGone(identityOf(member))) ?? [];
  if (existing) makeDir(path);
  for (const member of gone) await refill(member, usesRelativePaths(member.gitDir));
  for (const { place, commonDir } of state?.parts.filter(({ submodule }) => submodule) ?? []) {
    const [folder, gitDir] = [join(path, place), resolve(project.root, commonDir)];
    if (!gone.some((member) => isWithin(gitDir, member.gitDir)) || !exists(gitDir) || !isVacant(folder)) continue;
    await linkSubmodule(folder, gitDir);
    await checkOutAbsentFiles({ path: folder });
  }
  if (existing?.record) await hideWorkspace(path);
  return gone.map((member) => member.path);
}
var partsToBuild = ({ existing, path, state }) => state?.parts.filter(({ place, submodule }) => {
  const folder = join(path, place);
  return !submodule && !existing?.members.some((member) => samePath(member.path, folder)) && isVacant(folder);
}) ?? [];
async function rebuildWorkspace(job, options) {
  const { project, path, history, state } = job;
  const made = await refillMembers(job);
  const plans = [];
  for (const part of partsToBuild(job)) {
    const repository = history && repositoryOfPart(history, part);
    if (!repository) options.say(`${part.place} gets no worktree, since its repository was deleted or moved.`);
    else {
      const plan = await planAgain(project, repository, part, options);
      const why = part.branch ? `${part.branch} has moved or is in use` : "it was on no branch";
      if (plan.origin.branch !== part.branch)
        options.say(`${part.place || options.name} is on ${plan.origin.branch}, because ${why}.`);
      plans.push(plan.from ? { ...plan, origin: { ...plan.origin, start: void 0 } } : plan);
      made.push(join(path, part.place));
    }
  }
  const existing = job.existing && reload(job.existing);
  const isWhole = existing && plans.length === 0;
  const workspace = isWhole ? existing : await build({ project, path, plans, existing }, { ...options, skipSetup: true });
  for (const deleted of state?.deleted ?? []) {
    const folder = join(path, (state && partOf(state, deleted))?.place ?? "");
    if (made.includes(folder)) removeInside(path, deleted);
  }
  if (history) await giveHistory(workspace, history.id);
  noteUse(workspace);
  log("restore", path, "rebuilt its folder");
  return workspace;
}

// lib/workspace/undo.ts
function pathsFromTop(top, { paths, folder = top }) {
  const inside = isWithin(folder, top) ? slashed(relative(top, folder)) : "";
  return paths.map((typed) => {
    const path = posix.join(isAbsolute(typed) ? "" : inside, slashed(isAbsolute(typed) ? relative(top, typed) : typed));
    if (!is.below(path)) throw new Refusal(`${typed} lies outside ${top}`, "Give a path inside it.");
    return path.replace(/\/$/, "");
  });
}
async function mended(subject, dryRun) {
  if (!subject.workspace) return subject;
  let workspace = dryRun ? subject.workspace : await repaired(subject.workspace);
  const [top] = workspace.members;
  if (!dryRun && top && identityOf(top).is === "broken" && !exists(join(top.path, ".git"))) {
    const wasSeenGone = subject.history && newestIn(subject.history)?.now.gone;
    if (!await makeRoomAt(workspace.project, top.path) && wasSeenGone)
      await refill(top, usesRelativePaths(top.gitDir));
    workspace = reload(workspace) ?? workspace;
  }
  if (workspace.problem) throw new Refusal(workspace.problem);
  return undoableOf(workspace);
}
function take3({ workspace, history }, { settings, dryRun }, cause) {
  if (workspace) return takeCheckpoint(workspace, { settings, dryRun, cause });
  return history && recordAbsence(history, { settings, dryRun });
}
var canStore = (history) => withHistory(history, () => requireRoom()).then(
  () => mayWrite(history.dir),
  (error) => error instanceof Busy ? Promise.reject(error) : false
);
function needsRebuilding(job) {
  if (!job.existing || isMissing(job.existing)) return true;
  return job.existing.members.some((member) => isGone(identityOf(member))) || partsToBuild(job).length > 0;
}
async function rebuild(job, name, options) {
  const { project, existing, history, state } = job;
  if (project.repository) requireOwnRefStore(project.repository);
  if (existing) return lockAndRecover(project, name, options.say, () => rebuildWorkspace(job, { ...options, name }));
  const members = state?.parts.filter(({ submodule }) => !submodule) ?? [];
  const repositories = members.flatMap((part) => (history && repositoryOfPart(history, part)) ?? []);
  await clearMissing(project, repositories, { ...options, name });
  return underFreeName(
    project,
    { name, path: job.path },
    options.say,
    async (free, path, isTaken) => !isTaken && await makeRoomAt(project, path) ? rebuildWorkspace({ ...job, path }, { ...options, name: free }) : void 0
  );
}
function causeOfUndo({ at, step, turn, lost, paths }) {
  const form = [
    at && `--at ${at}`,
    step && `--step ${step}`,
    turn && "--turn",
    lost && "--lost",
    paths[0] && `-- ${someOf(paths)}`
  ];
  return { by: "undo", cause: printable(["treekeep undo", ...form.filter(Boolean)].join(" ")) };
}
async function write(workspace, present, edits, choice, wish) {
  const { history, state } = present;
  const overwritten = [];
  const known = wish.dryRun ? await versionsAt(history, state, pathsOf(edits)) : void 0;
  const secure = (path, { blob, mode, read: read2 }) => {
    const [bytes2, version2] = [read2(), known?.get(path)];
    const file = blobFile(history, { blob, size: bytes2.length });
    if (known && !exists(file) && !(version2?.isCommitted && version2.blob === blob))
      throw new Refusal("what is there now cannot be saved from here");
    if (known) return;
    overwritten.push(saveContent({ keep: (id) => writeBlob(history, id, bytes2) }, path, { bytes: bytes2, mode }, blob));
    syncPath(file);
  };
  const job = { top: workspace.path, secure, keptFolders: choice.steps.flatMap(({ existed = [] }) => existed) };
  if (known) return { ...writeBack(job, edits), id: void 0 };
  return takeAround(history, workspace, { ...wish, cause: causeOfUndo(wish) }, () => {
    const written = writeBack(job, edits);
    const changed = new Set(pathsOf(written.done));
    const generated = pathsOf(written.done.filter(({ next }) => next?.by === "command"));
    return {
      ...written,
      generated,
      changed: [...changed],
      overwritten: overwritten.filter(({ path }) => changed.has(path))
    };
  });
}
async function noteAsBack({ steps: [step], changes: [change] }, own, paths) {
  if (!step || !change || change.history.id === own.id) return;
  const lost = step.lost.filter((path) => !paths.includes(path));
  await withHistory(change.history, () => writeStep(change.history, { ...step, lost }));
}
async function undo(found, options) {
  const { settings, at, step, turn, lost, dryRun } = options;
  const before = await mended(found, dryRun);
  const hadCheckpoints = !!before.history && !!newestIn(before.history);
  const isOff = !!before.workspace && !wantsCheckpoints(before.workspace, settings);
  const storesNothing = dryRun || isOff || !!before.history && !await canStore(before.history);
  const wish = { settings, at, step, turn, lost, dryRun: storesNothing, paths: pathsFromTop(found.path, options) };
  const first = await take3(before, wish);
  const choice = await choose(before, first, wish);
  const source = choice.changes.find(({ entry }) => !entry);
  const [history, state] = source ? [source.history, source.before] : [first?.history, first?.state];
  const job = { project: before.project, path: before.path, existing: before.workspace, history, state };
  const rebuilt = needsRebuilding(job);
  const vanished = source || hadCheckpoints ? [] : ownedHistories(found.project).filter(hasVanished);
  const elsewhere = vanished[0] && `For a worktree that has gone: \`treekeep undo ${vanished[0].history.id}\``;
  if (!hadCheckpoints && !rebuilt && !source)
    throw new Refusal(
      `${found.name} had no checkpoint`,
      elsewhere || "`treekeep doctor` checks the hook that takes them."
    );
  const subject = rebuilt && !dryRun ? undoableOf(await rebuild(job, found.name, options)) : before;
  const present = subject === before ? first : await take3(subject, wish, causeOfUndo(wish));
  const word = wordFor(subject.workspace, history);
  if (wish.paths.length > 0 && choice.changes.every(({ paths }) => paths.length === 0)) {
    const cause = `${at ? `checkpoint ${at} has no` : "there is nothing to undo in"} ${wish.paths.join(" or ")}`;
    throw new Refusal(cause, `\`treekeep history ${word}\` lists the steps, and --step takes one back.`);
  }
  if (rebuilt && source) source.replaces = true;
  const plan = await planRevert(subject.path, choice.changes);
  const { workspace } = subject;
  const writes = !dryRun && plan.edits.length > 0 && workspace && present;
  const { done, left, id } = writes ? await write(workspace, present, plan.edits, choice, wish) : { done: dryRun ? plan.edits : [], left: [], id: void 0 };
  if (writes) log("undo", subject.path, `changed ${plural(done.length, "file")}${id ? `, as step ${id}` : ""}`);
  if (writes && id) await noteAsBack(choice, present.history, pathsOf(done));
  const remarks = first && await remarksOn(choice, first, done);
  return {
    name: subject.name,
    path: subject.path,
    rebuilt,
    /** What a command calls the checkout, and the history that the files come from. */
    word,
    sourceWord: history?.id === present?.history.id ? word : wordFor(void 0, history),
    steps: choice.steps,
    restored: pathsOf(done.filter(({ next }) => next)),
    deleted: pathsOf(done.filter(({ next }) => !next)),
    left: [...plan.left, ...left],
    /** The step that this undo has become. */
    id,
    moves: present && (step || turn) && !lost ? headMoves(choice.steps, present) : [],
    ...remarks ?? {
      older: [],
      last: void 0,
      rewritten: [],
      unsure: [],
      staged: [],
      from: void 0,
      skipped: [],
      dropped: []
    },
    // The rebuilding brings back the commit that went with the folder.
    ...rebuilt && dryRun && { dropped: [] }
  };
}

// lib/cli/diff.ts
var HARMLESS = /(\x1b\[[\d;]*m|\r(?=\n|\x1b\[m\n)|[\n\t])/;
var forTerminal = (patch) => patch.split(HARMLESS).map((part, at) => at % 2 ? part : printable(part)).join("");
var diffCommand = {
  name: "diff",
  summary: "Print all that a task has changed, committed or not",
  operands: "[NAME]",
  trailing: "[PATH...]",
  flags: { stat: { summary: "Only the files, and how much each has changed" } },
  reports: true,
  async run(call) {
    const workspace = await findWorkspace(call.cwd, call.operands[0] ?? ".");
    if (workspace.problem) throw new Refusal(workspace.problem);
    const paths = pathsFromTop(workspace.path, { paths: call.trailing, folder: call.cwd });
    const [stat, top] = [call.has("stat"), workspace.members[0] ?? workspace];
    if (call.has("json") || !isTerminal(1)) return void reportDiff(call, await changesOf(workspace, paths, { stat }));
    const color = takesEscapes(1) && !process.env.NO_COLOR && await colorsDiffs(top);
    const patch = await changesOf(workspace, paths, { stat, color, columns: columnsOf(1) });
    if (patch.length > 0) await pageDiff(top, forTerminal(patch.toString()));
  }
};

// lib/system/shell-line.ts
function windowsQuote(word) {
  const quoted = (name) => name.replace(/([$`\u201c-\u201e]+)|[^$`\u201c-\u201e]+/g, (part, isLive2) => isLive2 ? `'${part}'` : `"${part}"`);
  return word.replace(/[^/]+/g, (name) => /^[\p{L}\p{N}_.:-]+$/u.test(name) ? name : quoted(name));
}
var shellLine = (words, platform = process.platform) => words.map(platform === "win32" ? windowsQuote : shellQuote).join(" ");
function runAsAgent({ command: command2, args }, options) {
  if (args) return run(command2, args, options);
  const powerShell = process.platform === "win32" && (onPath("pwsh") ?? onPath("powershell"));
  if (powerShell) return run(powerShell, ["-NoProfile", "-Command", command2], options);
  return run(command2, [], { ...options, shell: true });
}

// lib/workspace/init/installs.ts
var SIDE_FOLDER = /(^|\/)_*((test|spec|fixture|example|sample|demo|template|playground|benchmark)s?|testdata|vendor|third[_-]party|node_modules)_*\//i;
var PLACEHOLDER = /\/\.(git)?(keep|ignore)$/;
var MONOREPO = /"workspaces"\s*:|^packages:|\[tool\.uv\.workspace\]/m;
var isSpellable = (path) => printable(path) === path && !path.includes("\uFFFD");
function shellLines({ prefix: prefix2, installer }, usesCmd = SYSTEM.usesCmd) {
  const dir = `./${prefix2.slice(0, -1)}`;
  const enter = prefix2 && `cd ${usesCmd ? `"${dir}"` : shellQuote(dir)} && `;
  const set = Object.entries(installer.variables ?? {}).map(
    ([name, value]) => usesCmd ? `set "${name}=${value}" && ` : `${name}=${value} `
  );
  return installer.commands.map((command2) => enter + set.join("") + command2);
}
function findInstalls(top, tracked, say) {
  const textOf2 = (path) => orElse(() => readText(join(top, path))) ?? "";
  const has = (path, sign) => sign.test(textOf2(path));
  const named2 = (name, prefix2 = "") => tracked.filter((path) => path.startsWith(prefix2) && posix.basename(path) === name);
  const found = INSTALLERS.flatMap(
    (installer) => installer.locks.flatMap((name) => named2(name)).map((lock) => ({ installer, lock, prefix: lock.replace(/[^/]+$/, "") }))
  ).sort((a, b) => a.prefix.split("/").length - b.prefix.split("/").length);
  const installs = [];
  const isMonorepo = ({ prefix: prefix2, installer }) => has(prefix2 + installer.manifest, MONOREPO) || has(`${prefix2}pnpm-workspace.yaml`, MONOREPO);
  function whyLeftOut(installer, prefix2) {
    const manifest = prefix2 + installer.manifest;
    if (!tracked.includes(manifest)) return `no ${installer.manifest} is tracked beside it`;
    if (!isSpellable(prefix2) || SYSTEM.usesCmd && prefix2.includes("%")) return "a command cannot name its folder";
    const rivals = found.filter(
      (one) => one.prefix + one.installer.manifest === manifest && one.installer !== installer
    );
    const chosen = /"packageManager"\s*:\s*"(\w+)/.exec(textOf2(manifest))?.[1];
    if (chosen ? !installer.commands[0]?.startsWith(chosen) : rivals.length > 0)
      return "another installer may be in use";
    const around = installs.filter(
      (one) => one.installer.manifest === installer.manifest && prefix2.startsWith(one.prefix)
    );
    if (around.some((one) => one.prefix === prefix2 || isMonorepo(one))) return "another install covers it";
    const isWritten = (path) => installer.folders.some((folder) => path.startsWith(`${prefix2}${folder}/`));
    const isRisky = tracked.some((path) => isWritten(path) && !PLACEHOLDER.test(path)) || has(manifest, /"vendor-dir"/);
    return isRisky ? "it may change tracked files, or write outside the project" : void 0;
  }
  for (const { installer, prefix: prefix2, lock } of found.filter((one) => !SIDE_FOLDER.test(one.prefix))) {
    const why = whyLeftOut(installer, prefix2);
    if (why) {
      say(printable(`Left out ${lock}: ${why}.`));
      continue;
    }
    const { manifest, doubts, advice } = installer;
    const manifests = named2(manifest, prefix2);
    if (advice && manifests.some((path) => has(path, advice[0]))) say(`${lock}: ${advice[1]}.`);
    const doubtful = [...manifests, lock].find((path) => doubts.some((sign) => has(path, sign)));
    installs.push({ installer, prefix: prefix2, doubtful: doubtful ?? named2("binding.gyp", prefix2)[0] });
  }
  return installs;
}
var INSTALLS = [
  /(^|[\s/(])(npm|pnpm|yarn|bun)( +--?\w+( \w+)?)* +(ci|install|i)(?![\w-]| +-g| +--global)/,
  /(^|[\s/(])yarn( --frozen-lockfile| --immutable)?$/,
  /(^|[\s/(])(uv sync|(poetry|pdm|pipenv|pip3?|composer|bundle) install)\b/
];
function installsInSetup({ setup }) {
  const advice = "Move the install to prepare: in setup it is slow, and may delete what prepare has installed.";
  const installs = setup.filter((line3) => INSTALLS.some((install) => install.test(line3)));
  return installs.map((line3) => printable(`setup runs \`${line3}\`. ${advice}`));
}

// lib/state/launches.ts
var LAUNCHES = "launches";
var launchesDir = () => join(stateHome(), LAUNCHES);
var GRACE_MS = 10 * 60 * 1e3;
function forgetLaunches(all = false) {
  for (const name of namesIn(launchesDir())) {
    const dir = join(launchesDir(), name);
    if (all || ageOf(dir) > GRACE_MS && !isRunning({ pid: Number(name) })) eraseTree(stateHome(), dir);
  }
}

// lib/install/launcher.ts
var OLDEST_NODE = 20;
var NODE_FOLDERS = [
  `"\${NVM_DIR:-$HOME/.nvm}"/versions/node/*/bin`,
  `"\${FNM_DIR:-$HOME/.local/share/fnm}"/node-versions/*/installation/bin`,
  '"$HOME/Library/Application Support/fnm"/node-versions/*/installation/bin',
  `"\${VOLTA_HOME:-$HOME/.volta}"/tools/image/node/*/bin`,
  `"\${ASDF_DATA_DIR:-$HOME/.asdf}"/installs/nodejs/*/bin`,
  `"\${MISE_DATA_DIR:-$HOME/.local/share/mise}"/installs/node/*/bin`,
  '"$HOME"/.nodenv/versions/*/bin',
  ...["/opt/homebrew", "/usr/local", "/home/linuxbrew/.linuxbrew"].map((brew) => `${brew}/bin ${brew}/opt/node@*/bin`),
  "/opt/local/bin /usr/bin /snap/bin"
];
function foldersLike(node) {
  const [, before, after] = /^(.*\/)v?\d+\.\d+[^/]*(\/.*)$/s.exec(dirname(node)) ?? [];
  return before && after ? `${shellQuote(before)}*${shellQuote(after)}` : shellQuote(dirname(node));
}
var findNode = ({ node, note }) => `tk_node=${shellQuote(node ?? "")}
tk_note=${note}

# Whether the Node is there, and has not been replaced since the file $1 named it.
has_node() { [ -x "$tk_node" ] && ! [ "$tk_node" -nt "$1" ]; }

find_node() {
  IFS=:
  for tk_dir in $PATH ${[...node ? [foldersLike(node)] : [], ...NODE_FOLDERS].join(" \\\n    ")}; do
    case $tk_dir in /*) [ -x "$tk_dir/node" ] ;; *) false ;; esac &&
      tk_node=$(cd / && exec "$tk_dir/node" -p 'parseInt(process.versions.node) >= ${OLDEST_NODE} ? process.execPath : ""') &&
      [ -x "$tk_node" ] || continue
    printf '%s\\n' "$tk_node"
    [ "$tk_note" ] && PATH=/bin:/usr/bin:$PATH mkdir -p "\${tk_note%/*}" && printf '%s\\n' "$tk_node" >"$tk_note"
    return 0
  done
  return 1
}
`;
var START_BUNDLE = `has_node "$0" || { [ -f "$tk_note" ] && IFS= read -r tk_node <"$tk_note" && has_node "$tk_note"; } ||
    tk_node=$(find_node </dev/null 2>/dev/null) || {
    echo 'treekeep: no Node was found that is version ${OLDEST_NODE} or later. Install one, and put it on PATH.' >&2
    exit 1
  }
  exec "$tk_node" "\${0%/*}/$tk_name.cjs" "$@"`;
var START_EXECUTABLE = `exec "\${0%/*}/$tk_name" "$@"`;
var GUEST_SIGNS = ADAPTERS.flatMap(({ hooks }) => hooks?.guestSign ? `$${hooks.guestSign.variable}` : []).join("");
var launcherScript = (choice) => `#!/bin/sh
# treekeep's launcher: launch PROGRAM [--slot=SLOT] [ARGUMENT...]
tk_name=\${1:-treekeep}
[ $# = 0 ] || shift
${choice ? findNode(choice) : ""}
start() {
  # These can break or slow Node. The program hands them back to the commands that it runs.
${SHIELDED.map((name) => `  export TREEKEEP_SAVED_${name}="$${name}" ${name}=`).join("\n")}
  ${choice ? START_BUNDLE : START_EXECUTABLE}
}

case $1 in --slot=*) ;; *) start "$@" ;; esac
case " $* " in
  *' --agent '*) tk_pid=\${tk_caller:-$PPID} ;;
  *)
    # Another agent runs these hooks too. The markers are not its own, and it may take a failure for a denial.
    [ "${GUEST_SIGNS}" ] && { (start "$@"); exit 0; }
    tk_pid=\${${DEFAULT_AGENT.hooks.pidVariable}:-$PPID} ;;
esac
tk_next=$tk_also
unset tk_caller tk_also
case $XDG_STATE_HOME in /*) tk_dir=$XDG_STATE_HOME ;; *) tk_dir=$HOME/.local/state ;; esac
tk_dir=$tk_dir/treekeep/${LAUNCHES}/$tk_pid
set -- "$@" "--launch=$tk_pid"
export PWD
tk_default= tk_input=

take_input() { [ "$tk_input" ] || tk_input=$(PATH=/bin:/usr/bin:$PATH exec cat); }
exists() { [ -e "$1" ] || [ $# -gt 1 ]; }

# A marker has a line for each condition, and then what to do if all of them hold (!). The conditions are: this is the
# current folder (@), a file is unchanged (+), a path is absent or an empty folder (-), the input lacks a word (=).
# Any other line starts the hook, as in a marker that another version wrote.
follow() {
  tk_marker=$tk_dir/$tk_name.\${1#*=} tk_does=$tk_default
  [ -f "$tk_marker" ] && {
    while IFS= read -r tk_line <&3; do
      tk_value=\${tk_line#?}
      case $tk_line in
        @*) [ "$tk_value" = "$PWD" ] ;;
        +*) [ -e "$tk_value" ] && [ "$tk_marker" -nt "$tk_value" ] ;;
        -*) ! [ -f "$tk_value" ] && ! exists "$tk_value"/* ;;
        =*) take_input; case $tk_input in *"$tk_value"*) false ;; esac ;;
        !*) tk_does=$tk_value ;;
        *) false ;;
      esac || break
    done
  } 2>/dev/null 3<"$tk_marker"

  [ "$tk_does" = nothing ] && return 0
  if [ "$tk_does" = later ]; then
    take_input
    if [ "$tk_input" ] && printf %s "$tk_input" 2>/dev/null >"$tk_dir/$tk_name.queue/$$"; then
      start "$@" --background </dev/null >/dev/null 2>&1 &
      return 0
    fi
  fi
  [ "$tk_input" ] || start "$@"
  printf %s "$tk_input" 2>/dev/null | start "$@"
}

# One command may stand for a second hook too: tk_also=HOOK.SLOT. The agent reads only one answer, so once the first
# hook has been waited for, the second goes to the background.
if [ "$tk_next" ]; then
  take_input
  follow "$@"
  [ "$tk_does" ] || tk_default=later
  tk_name=\${tk_next%.*}
  shift
  set -- "--slot=\${tk_next#*.}" "$@"
fi
follow "$@"
`;

// lib/install/steps.ts
function writeFile(file, data, mode) {
  makeDir(dirname(file));
  writeAtomic(file, data, { mode, sync: true });
}

// lib/install/programs.ts
var ENTRIES = [...HOOKS, "treekeep"];
var commandDir = () => join(dataHome(), "bin");
var commandFile = () => join(commandDir(), "treekeep");
var launcherFile = () => join(programsDir(), RESOURCES.launcher);
var ownNode = () => join(programsDir(), executableName("node"));
function filesOf2(entry) {
  if (isExecutable()) return [join(programsDir(), executableName(entry))];
  return [ownNode(), join(programsDir(), `${entry}.cjs`)];
}
var installedWords = (entry) => SYSTEM.usesLauncher ? [launcherFile(), entry] : filesOf2(entry).map(slashed);
var commandLine = () => shellLine(SYSTEM.usesLauncher ? [commandFile()] : installedWords("treekeep"));
function installedHookIn(command2) {
  const found = command2.matchAll(/\/treekeep\/libexec\/(?:launch'? )?([\w-]+)(?:\.cjs|\.exe)?'?(?: |$)/g);
  const names = [...found].map(([, name]) => name);
  return HOOKS.find((hook) => names.includes(hook));
}
function copyRunningFile(targets) {
  const draft = join(programsDir(), `draft-${process.pid}`);
  makeDir(programsDir());
  try {
    copyFileSync(process.execPath, draft, constants.COPYFILE_FICLONE);
    chmodSync(draft, 493);
    for (const target of targets) {
      linkSync(draft, `${draft}.link`);
      if (SYSTEM.locksRunningPrograms && exists(target)) renamePath(target, `${target}.${Date.now()}.old`);
      renamePath(`${draft}.link`, target);
    }
  } finally {
    for (const file of [`${draft}.link`, draft, ...ownFilesIn(dataHome(), programsDir(), /\.old$/)])
      orElse(() => removeFile(programsDir(), file));
  }
}
function copyBundles() {
  for (const name of [
    ...ENTRIES.map((entry) => `${entry}.cjs`),
    RESOURCES.skill,
    RESOURCES.extension,
    RESOURCES.plugin
  ]) {
    writeFile(join(programsDir(), name), shippedFile(name));
  }
  if (!SYSTEM.usesLauncher && !samePath(realPath(process.execPath), realPath(ownNode()))) copyRunningFile([ownNode()]);
}
function batchFile() {
  const words = filesOf2("treekeep").map((file) => `"%~dp0..\\libexec\\${basename(file)}"`);
  return `@goto #_undefined_# 2>NUL || title %COMSPEC% & ${words.join(" ")} %*\r
`;
}
var copyPrograms = () => ({
  summary: `Copy the ${isExecutable() ? "executables" : "bundles"} to ${programsDir()}`,
  apply() {
    if (isExecutable()) copyRunningFile(ENTRIES.flatMap(filesOf2));
    else copyBundles();
    const choice = isExecutable() ? void 0 : { node: process.execPath, note: `\${0%/*}/found-node` };
    if (SYSTEM.usesLauncher) writeFile(launcherFile(), launcherScript(choice), 493);
    writeFile(commandFile(), `#!/bin/sh
exec ${installedWords("treekeep").map(shellQuote).join(" ")} "$@"
`, 493);
    if (SYSTEM.usesCmd) writeFile(`${commandFile()}.cmd`, batchFile());
  }
});
var deletePrograms = ({ warnings }) => ({
  summary: `Delete the programs in ${dataHome()}`,
  apply() {
    orElse(() => forgetLaunches(true));
    try {
      for (const dir of [commandDir(), programsDir()]) eraseTree(dataHome(), dir);
    } catch (error) {
      if (!SYSTEM.locksRunningPrograms) throw error;
      warnings.push(`A running program cannot be deleted. Delete ${programsDir()} once it has ended.`);
    }
    removeIfEmpty(dirname(dataHome()), dataHome());
  }
});
function pathAdvice() {
  if (onPath("treekeep")) return [];
  if (SYSTEM.usesCmd) return [`To run it as \`treekeep\`, add ${commandDir()} to your PATH.`];
  const dir = shellQuote(commandDir());
  const line3 = process.env.SHELL?.endsWith("fish") ? `fish_add_path ${dir}` : `export PATH=${dir}:"$PATH"`;
  return ["To run it as `treekeep`, add this to your shell's start-up file:", `  ${line3}`];
}

// lib/install/add-ons.ts
var ADD_ONS = ADAPTERS.flatMap((adapter) => [
  ...adapter.skill ? [{ feature: "skill", adapter, addOn: adapter.skill }] : [],
  ...adapter.extension ? [{ feature: adapter.name, adapter, addOn: adapter.extension }] : []
]);
var hasAddOn = (addOn) => readText(addOn.file())?.includes("treekeep") ?? false;
var hasGuard = ({ file, guardLine }) => !!guardLine && !!readText(file())?.endsWith(guardLine);
var textOfAddOn = (addOn, addsGuard = false) => addOn.text(commandLine()) + (addsGuard || hasGuard(addOn) ? addOn.guardLine ?? "" : "");
function addAddOn(plan, { name, title, extension }, addOn, addsGuard) {
  const file = addOn.file();
  const [found, wanted] = [readText(file), textOfAddOn(addOn, addsGuard)];
  if (addOn === extension && extension.isPackage?.()) {
    plan.warnings.push(
      `${title} already loads treekeep as a package, so ${addOn.title} was left out. See \`${name} list\`.`
    );
  } else if (found && !hasAddOn(addOn)) {
    plan.warnings.push(`${file} is not ours, so ${addOn.title} was left out. Move it away and install again.`);
  } else if (found !== wanted) {
    plan.steps.push({ summary: `Write ${addOn.title} to ${file}`, apply: () => writeFile(file, wanted) });
  }
}
function removeGuard(plan, addOn) {
  const file = addOn.file();
  const apply = () => writeFile(file, addOn.text(commandLine()));
  if (hasGuard(addOn)) plan.steps.push({ summary: `Take guard out of ${file}`, apply });
}
function removeAddOn(plan, addOn) {
  const file = addOn.file();
  const apply = () => {
    removeFile(dirname(file), file);
    for (const folder of [...upward(dirname(file))].slice(0, addOn.ownFolders)) removeIfEmpty(dirname(folder), folder);
  };
  if (hasAddOn(addOn)) plan.steps.push({ summary: `Delete ${file}`, apply });
}

// lib/install/registrations.ts
var lineOf = (program, args, { slot }) => [program, ...slot ? [`--slot=${slot}`] : [], ...args].join(" ");
var pluginCommand = (hook, args, trigger) => ({
  command: `exec ${lineOf(`${DEFAULT_AGENT.plugin.launcher()} ${hook}`, args, trigger)}`
});
var DECIDING_EVENTS = ["PreToolUse", "PermissionRequest"];
var installedCommand = (hook, args, trigger, { alwaysUsesShell, deniesOnFailure, hasGuests }) => {
  const [program = "", ...rest] = installedWords(hook);
  const ending = deniesOnFailure ? "; exit 0" : "";
  if (!SYSTEM.usesLauncher && !alwaysUsesShell) return { command: program, args: [...rest, ...args] };
  if (!SYSTEM.usesLauncher) return { command: shellLine([program, ...rest, ...args]) + ending };
  const line3 = lineOf(shellLine([program, ...rest]), args, trigger);
  const variables = (trigger.slot ? "tk_caller=$PPID " : "") + (trigger.also ? `tk_also=${trigger.also} ` : "");
  if (deniesOnFailure) return { command: variables + line3 + ending };
  const check2 = hasGuests && DECIDING_EVENTS.includes(trigger.event) ? `[ -x ${shellLine([program])} ] || exit 0; ` : "";
  return { command: `${check2}exec ${line3}` };
};
function registrations(agent, hooks, commandOf) {
  const settings = adapterNamed(agent)?.hooks;
  if (!settings) return [];
  const all = HOOKS.filter((hook) => hooks.includes(hook)).flatMap((hook) => {
    const { on = [], args } = settings.table[hook] ?? {};
    return on.map((trigger) => ({ hook, args: args?.split(" ") ?? [], trigger }));
  });
  const [first, second] = all.filter(({ trigger }) => SYSTEM.usesLauncher && trigger.event === settings.joinsOn);
  if (first && second) first.trigger = { ...first.trigger, also: `${second.hook}.${second.trigger.slot}` };
  return all.filter((one) => one !== second).map(({ hook, args, trigger }) => ({ ...trigger, ...commandOf(hook, args, trigger, settings) }));
}
function groupOf({ matcher, command: command2, args, timeout }, { isFlat } = {}) {
  const handler = { type: "command", command: command2, args, timeout };
  return isFlat ? { matcher, ...handler } : { matcher, hooks: [handler] };
}

// lib/install/hooks-file.ts
var isInstallRecord = shaped({
  agent: textThat((name) => !!adapterNamed(name)?.hooks),
  file: is.fullPath,
  /** The SHA-256 of what we wrote. */
  written: is.text,
  /** There was no file before. */
  created: is.boolean
});
var recordsDir = () => join(stateHome(), "installed");
var recordFile = (file) => join(recordsDir(), `${keyOf(realFileOf(file))}.json`);
var backupFile = (file) => recordFile(file).replace(/json$/, "backup");
var layoutOf = ({ agent }) => adapterNamed(agent)?.hooks?.layout ?? {};
var markedHandlersIn = (text2, target) => handlersIn(text2, target.file, layoutOf(target)).map((handler) => ({
  ...handler,
  hook: installedHookIn(commandLineOf(handler))
}));
function withoutOurs(text2, target) {
  const ours = markedHandlersIn(text2, target).find((handler) => handler.hook);
  return ours ? withoutOurs(removeChild(text2, ...ours.outermost), target) : text2;
}
function withAdded(text2, target, registration) {
  const { event } = registration;
  const layout = layoutOf(target);
  const root = parseHooksFile(text2, target.file, layout, event);
  if (!root) return withAdded(`${text2.trim() && `${text2}
`}{}
`, target, registration);
  if (layout.isFlat && !memberOf(root, "version"))
    return withAdded(appendChild(text2, root, 1, "version"), target, registration);
  const group = groupOf(registration, layout);
  const events = memberOf(root, "hooks");
  if (!events) return appendChild(text2, root, { [event]: [group] }, "hooks");
  const groups = memberOf(events, event);
  return groups ? appendChild(text2, groups, group) : appendChild(text2, events, [group], event);
}
var defaultTarget = (file = DEFAULT_AGENT.hooks.file()) => ({ agent: DEFAULT_AGENT.name, file });
function knownTargets(...first) {
  const recorded = namesIn(recordsDir()).filter((name) => name.endsWith(".json")).flatMap((name) => readIfWhole(join(recordsDir(), name), isInstallRecord) ?? []);
  const usual = ADAPTERS.flatMap(({ name, hooks }) => hooks ? { agent: name, file: hooks.file() } : []);
  const all = [...first, ...usual, ...recorded];
  return all.filter((one, index) => all.findIndex(({ file }) => realPath(file) === realPath(one.file)) === index);
}
var hasOurHooks = (target) => orElse(() => readHooksFile(target).hooks.length > 0) ?? /treekeep\\?\/libexec/.test(decode(readBytes(target.file) ?? Buffer.alloc(0)));
function readHooksFile({ agent, file }) {
  if (statOf(realPath(file))?.isDirectory()) throw new Refusal(`${file} is a folder`, "Name a settings file.");
  const bytes2 = readBytes(file, LIMITS.settingsBytes);
  const handlers = markedHandlersIn(bytes2 ? decode(bytes2) : "", { agent, file });
  return { agent, file, bytes: bytes2, handlers, hooks: HOOKS.filter((hook) => handlers.some((h) => h.hook === hook)) };
}
function digest2(bytes2) {
  return require("node:crypto").createHash("sha256").update(bytes2).digest("hex");
}
function meaningOf(bytes2, target) {
  const [text2, { file }, layout] = [decode(bytes2), target, layoutOf(target)];
  const added2 = layout.isFlat ? ["hooks", "version"] : ["hooks"];
  const others = parseHooksFile(text2, file, layout)?.children?.filter(({ key }) => !added2.includes(key?.name ?? "")) ?? [];
  const handlers = handlersIn(text2, file, layout).map(({ event, matcher, value }) => [event, matcher, value]);
  return JSON.stringify([others.map(({ key, value }) => [key?.name, value]), handlers]);
}
function baseOf2(current) {
  const { file, bytes: bytes2 } = current;
  if (!bytes2) return void 0;
  const record = readIfWhole(recordFile(file), isInstallRecord);
  const untouched = record?.written === digest2(bytes2);
  if (untouched && record.created) return void 0;
  const stripped = edited(bytes2, file, (text2) => withoutOurs(text2, current));
  const backup = untouched ? readBytes(backupFile(file)) : void 0;
  return backup && orElse(() => meaningOf(backup, current) === meaningOf(stripped, current), false) ? backup : stripped;
}
function realFileOf(file) {
  const real = realPath(file);
  return statOf(real)?.isSymbolicLink() ? realFileOf(resolve(dirname(real), readlinkSync(real))) : real;
}
function replace({ file, bytes: bytes2 }, next) {
  if (String(readBytes(file)) !== String(bytes2)) throw new Refusal(`${file} changed meanwhile`, "Try again.");
  const target = realFileOf(file);
  try {
    const mode = ifPresent(() => statSync(target).mode & 4095);
    if (next) writeFile(target, next, mode);
    else removeFile(dirname(target), target);
  } catch (error) {
    throw new Refusal(
      `cannot write ${target}: ${causeOf(error)}`,
      "Make it writable, or name another with --settings."
    );
  }
}
var signature = (list2) => JSON.stringify(
  list2.map(({ event, matcher, command: command2, args = [] }) => [event, matcher, command2, ...args].join("\0")).sort()
);
function rewrite2(current, wanted, summary) {
  const { agent, file } = current;
  if (signature(wanted) === signature(current.handlers.filter(({ hook }) => hook))) return [];
  const base4 = baseOf2(current);
  if (wanted.length === 0) {
    const apply2 = () => {
      const stored = [recordFile(file), backupFile(file)];
      replace(current, base4);
      for (const one of stored) removeFile(stateHome(), one);
      removeIfEmpty(stateHome(), recordsDir());
    };
    return [{ summary, apply: apply2 }];
  }
  const add = (start) => wanted.reduce((text2, one) => withAdded(text2, current, one), start);
  const next = edited(base4 ?? Buffer.alloc(0), file, add);
  const apply = () => {
    if (base4) writeFile(backupFile(file), base4, 384);
    replace(current, next);
    const record = { agent, file, written: digest2(next), created: !base4 };
    writeRecord(recordFile(file), record, { sync: true, overDamaged: true });
  };
  return [{ summary: base4 ? `${summary} (backup: ${backupFile(file)})` : summary, apply }];
}
function registerHooks(current, hooks) {
  const wanted = (some) => registrations(current.agent, some, installedCommand);
  const all = HOOKS.filter((hook) => [...hooks, ...current.hooks].includes(hook) && wanted([hook]).length > 0);
  return rewrite2(current, wanted(all), `Register ${all.join(", ")} in ${current.file}`);
}
function unregisterHooks(current, hooks) {
  const others = current.hooks.filter((hook) => !hooks.includes(hook));
  const staying = adapterNamed(current.agent)?.hooks?.joinsOn && others.length < current.hooks.length ? registrations(current.agent, others, installedCommand) : current.handlers.filter(({ hook }) => hook && others.includes(hook));
  const going = current.hooks.filter((hook) => hooks.includes(hook));
  return rewrite2(current, staying, `Take ${going.join(", ")} out of ${current.file}`);
}

// lib/workspace/spare.ts
var WAIT_MS3 = 12e4;
var projectsWithSpare = () => knownProjects().filter(readSpare);
var hasSpares = () => projectsWithSpare().length > 0;
async function dropAllSpares() {
  for (const project of projectsWithSpare())
    await withSpare(project, () => dropSpare(project, "treekeep was uninstalled"), WAIT_MS3);
}
async function pruneSpare(project, settings, days2, dryRun) {
  const whyStale = ({ at, conditions }) => {
    if (Date.now() - Date.parse(at) >= days2 * DAY_MS) return "no creation has claimed it in time";
    return conditions.commands === commandsKey(settings.prepare) ? void 0 : "the prepare commands have changed";
  };
  const unfit = UNFIT.read(project);
  if (unfit && !dryRun && whyStale(unfit)) UNFIT.remove(project);
  const prune = async () => {
    const [spare, ready] = [readSpare(project), READY.read(project)];
    const reason = ready ? whyStale(ready) : NOT_READY;
    if (!spare || !reason) return void 0;
    return { path: spare.path, reason, freedBytes: dryRun ? ownSizeOf(spare.path) : await dropSpare(project, reason) };
  };
  return readSpare(project) && withSpare(project, prune, 0).catch(unlessBusy);
}

// lib/system/schedulers.ts
var ask = (program, args, input) => run(program, args, { input, timeoutMs: 3e4 });
async function demand(program, args, input) {
  const { code, stderr } = await ask(program, args, input);
  if (code !== 0) throw new Refusal(`${program} failed: ${stderr.trim()}`, "Check that you may schedule jobs here.");
}
function requirePlain(text2, special) {
  const [found] = special.exec(text2) ?? [];
  if (!found) return text2;
  throw new Refusal(`a path with "${found}" in it cannot be scheduled`, "Install without --schedule.");
}
var toXml = (text2) => requirePlain(text2, /[^ -\uffff]/).replace(/[&<>]/g, (one) => `&#${one.charCodeAt(0)};`);
async function crontabLines() {
  const { code, stdout, stderr } = await ask("crontab", ["-l"]);
  if (code !== 0 && !/no crontab for|can't open .*No such file/i.test(stderr))
    throw new Refusal(`crontab failed: ${stderr.trim()}`, "Check that you may use cron.");
  return stdout.toString("latin1").match(/[^\n]*\n|[^\n]+/g) ?? [];
}
var isOurLine = (line3) => /^\s*[^#\s].*\/treekeep\/libexec\/(launch'? )?prune\b.* # treekeep\s*$/.test(line3);
async function replaceOurLine(line3) {
  const others = (await crontabLines()).filter((one) => !isOurLine(one)).join("");
  const table3 = line3 ? `${others.replace(/[^\n]$/, "$&\n")}${Buffer.from(line3).toString("latin1")}
` : others;
  await demand("crontab", [table3 ? "-" : "-r"], Buffer.from(table3, "latin1"));
}
var cron = {
  title: "your crontab",
  read: async () => (await crontabLines()).find(isOurLine),
  template({ words, env }, old = "") {
    const times = /@\w+|(\S+\s+){4}\S+/y.exec(old.trim())?.[0] ?? "17 12 * * *";
    const command2 = [...env.map(([name, value]) => `${name}=${shellQuote(value)}`), ...words.map(shellQuote)].join(" ");
    return `${times} ${requirePlain(command2, /[\r\n]|\\%/).replaceAll("%", "\\%")} # treekeep`;
  },
  add: replaceOurLine,
  remove: () => replaceOurLine()
};
var LABEL = "treekeep.prune";
var plistFile = () => join(homedir(), "Library", "LaunchAgents", `${LABEL}.plist`);
var domain = () => `gui/${process.getuid?.()}`;
var unload = () => ask("launchctl", ["bootout", `${domain()}/${LABEL}`]);
var launchd = {
  title: "launchd",
  read: async () => readText(plistFile()),
  template({ words, env }, old = "") {
    const string = (text2) => `<string>${toXml(text2)}</string>`;
    const daily = "<dict><key>Hour</key><integer>12</integer><key>Minute</key><integer>17</integer></dict>";
    return `<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0"><dict>
  <key>Label</key>${string(LABEL)}
  <key>ProgramArguments</key><array>${words.map(string).join("")}</array>
  <key>EnvironmentVariables</key><dict>${env.map(([name, value]) => `<key>${name}</key>${string(value)}`).join("")}</dict>
  <key>StartCalendarInterval</key>${/StartCalendarInterval<\/key>\s*(<(\w+)>.*?<\/\2>)/s.exec(old)?.[1] ?? daily}
  <key>StandardErrorPath</key>${string(join(homedir(), "Library", "Logs", `${LABEL}.log`))}
</dict></plist>`;
  },
  async add(text2) {
    makeDir(dirname(plistFile()));
    writeAtomic(plistFile(), text2, { mode: 420, sync: true });
    if ((await unload()).code === 0) await sleep(1e3);
    await ask("launchctl", ["enable", `${domain()}/${LABEL}`]);
    await demand("launchctl", ["bootstrap", domain(), plistFile()]);
  },
  remove: () => unload().then(() => removeFile(dirname(plistFile()), plistFile()))
};
var taskName = () => `treekeep-prune-${keyOf(homedir())}`;
var taskScheduler = {
  title: "the Task Scheduler",
  async read() {
    const { code, stdout } = await ask("schtasks", ["/query", "/tn", taskName(), "/xml"]);
    return code === 0 ? stdout.toString("latin1").replaceAll("\0", "") : void 0;
  },
  template({ words }, old = "") {
    requirePlain(words.join(" "), /%.*%/);
    const [program, ...args] = words.map((word) => word[0] === "-" ? word : toXml(`"${word.replaceAll("/", "\\")}"`));
    const daily = `<CalendarTrigger><StartBoundary>2026-01-01T12:17:00</StartBoundary>
      <ScheduleByDay><DaysInterval>1</DaysInterval></ScheduleByDay></CalendarTrigger>`;
    return `<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <Triggers>${/<Triggers>(.*?)<\/Triggers>/s.exec(old)?.[1] ?? daily}</Triggers>
  <Principals><Principal id="Author"><LogonType>InteractiveToken</LogonType></Principal></Principals>
  <Settings>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <StartWhenAvailable>true</StartWhenAvailable>
  </Settings>
  <Actions Context="Author"><Exec><Command>${program}</Command><Arguments>${args.join(" ")}</Arguments></Exec></Actions>
</Task>`;
  },
  add: (text2) => withScratch((dir) => {
    writeFileSync(join(dir, "task.xml"), `\uFEFF${text2}`, "utf16le");
    return demand("schtasks", ["/create", "/tn", taskName(), "/xml", join(dir, "task.xml"), "/f"]);
  }),
  remove: () => demand("schtasks", ["/delete", "/tn", taskName(), "/f"])
};
function schedulers() {
  if (process.platform === "win32") return [taskScheduler];
  return process.platform === "darwin" ? [launchd, cron] : [cron];
}

// lib/install/schedule.ts
async function readSchedule(scheduler) {
  try {
    return { scheduler, text: await scheduler.read() };
  } catch (error) {
    return { scheduler, error };
  }
}
var readSchedules = () => Promise.all(schedulers().map(readSchedule));
function pruneJob() {
  const tools = ["git", "git-lfs", "git-crypt"].flatMap((name) => onPath(name) ?? []);
  const env = [["PATH", [.../* @__PURE__ */ new Set([...tools.map(dirname), "/usr/bin", "/bin"])].join(delimiter)]];
  for (const name of ["XDG_STATE_HOME", "XDG_CONFIG_HOME", "CLAUDE_CONFIG_DIR"])
    if (process.env[name]) env.push([name, process.env[name]]);
  return { words: [...installedWords("prune"), "--all", "--quiet"], env };
}
async function planSchedule(plan, isAsked) {
  const job = pruneJob();
  const schedules = await readSchedules();
  const { scheduler, text: text2, error } = schedules.find((one) => one.text) ?? await readSchedule(schedulers()[0]);
  const isOutdated = text2 && !job.words.every((word) => text2.includes(basename(word)));
  if (!isAsked && !isOutdated) return;
  if (error instanceof NotInstalled) {
    plan.warnings.push(`${causeOf(error)}. Have your scheduler run this once a day: ${shellLine(job.words)}`);
    return;
  }
  if (error) throw error;
  const wanted = scheduler.template(job, text2);
  plan.steps.push({ summary: `Put a daily prune into ${scheduler.title}`, apply: () => scheduler.add(wanted) });
}
function planUnschedule(plan, schedules) {
  for (const { scheduler, text: text2, error } of schedules) {
    const { title, remove } = scheduler;
    if (error && !(error instanceof NotInstalled)) plan.warnings.push(`Could not check ${title}: ${causeOf(error)}`);
    if (text2) plan.steps.push({ summary: `Take the daily prune out of ${title}`, apply: remove });
  }
}

// lib/install/plan.ts
var OTHER_AGENTS = ADAPTERS.filter((adapter) => adapter !== DEFAULT_AGENT);
var foundAgents = () => OTHER_AGENTS.filter(({ name, home: home3 }) => onPath(name) || orElse(() => namesIn(home3()).length > 0));
function unprotectedAgents(coming = []) {
  const isInstalled = ({ name, hooks, extension }) => hooks && hasOurHooks({ agent: name, file: hooks.file() }) || extension && (hasAddOn(extension) || extension.isPackage?.());
  return foundAgents().filter((one) => !coming.includes(one.name) && !orElse(() => isInstalled(one))).map(
    ({ name, title }) => `${title} is here too, and treekeep is not installed for it. Run \`treekeep install --${name}\`.`
  );
}
var FEATURES = [...HOOKS, "skill", "schedule", ...OTHER_AGENTS.map(({ name }) => name)];
var hooksAmong = (features) => HOOKS.filter((hook) => features.includes(hook));
async function planInstall({ settings, only, extras }) {
  const plan = { steps: [copyPrograms()], warnings: [] };
  const features = [...only ?? [...DEFAULT_HOOKS, "skill"], ...extras];
  if (features.includes("create") && !features.includes("remove")) {
    features.push("remove");
    plan.warnings.push("remove comes with create: without it, Claude Code would delete these worktrees by force.");
  }
  const { plugin } = DEFAULT_AGENT;
  const main2 = readHooksFile(defaultTarget(settings));
  const hooks = only?.every((feature) => OTHER_AGENTS.some(({ name }) => name === feature)) ? [] : hooksAmong(features);
  plan.steps.push(...registerHooks(main2, hooks));
  plan.warnings.push(...plugin.conflictsIn([main2.file], hooks, plugin.enabledIn(main2.file)));
  for (const target of knownTargets(defaultTarget(settings)).slice(1)) {
    const support = adapterNamed(target.agent)?.hooks;
    const isAsked = features.includes(target.agent) && target.file === support?.file();
    if (!isAsked && !hasOurHooks(target)) continue;
    const current = readHooksFile(target);
    const follows = !only && target.agent !== main2.agent && current.hooks.includes("pin-worktree");
    const steps2 = registerHooks(
      current,
      hooksAmong(isAsked ? [...DEFAULT_HOOKS, ...features] : follows ? DEFAULT_HOOKS : [])
    );
    plan.steps.push(...steps2);
    if (support?.afterChange && steps2.length > 0) plan.warnings.push(support.afterChange);
  }
  for (const { feature, adapter, addOn } of ADD_ONS)
    if (features.includes(feature) || hasAddOn(addOn))
      addAddOn(plan, adapter, addOn, features.includes(feature) && features.includes("guard"));
  await planSchedule(plan, features.includes("schedule"));
  return plan;
}
async function planUninstall({
  settings,
  only,
  extras
}) {
  const plan = { steps: [], warnings: [] };
  const chosen = defaultTarget(settings);
  const files = knownTargets(chosen).filter(hasOurHooks).map(readHooksFile);
  const untouched = files.filter(({ agent, file }) => settings && agent === chosen.agent && file !== chosen.file);
  const named2 = [...only ?? [], ...extras];
  const everything = named2.length === 0 && untouched.length === 0;
  const goes = (feature) => everything || named2.includes(feature);
  const hooks = hooksAmong(named2.length > 0 ? named2 : HOOKS);
  if (hooks.includes("remove")) hooks.push("create");
  const goingFrom = (current) => {
    if (current.agent !== chosen.agent) return hooksAmong(goes(current.agent) ? HOOKS : named2);
    return untouched.includes(current) ? [] : hooks;
  };
  const staying = files.flatMap((current) => current.hooks.filter((hook) => !goingFrom(current).includes(hook)));
  plan.steps.push(...files.flatMap((current) => unregisterHooks(current, goingFrom(current))));
  for (const { feature, addOn } of ADD_ONS) {
    if (goes(feature)) removeAddOn(plan, addOn);
    else if (goes("guard")) removeGuard(plan, addOn);
  }
  const schedules = await readSchedules();
  if (goes("schedule")) planUnschedule(plan, schedules);
  const stays = (feature, addOn) => !!addOn && hasAddOn(addOn) && !goes(feature);
  const isNeeded = staying.length > 0 || ADD_ONS.some(({ feature, addOn }) => addOn.needsPrograms && stays(feature, addOn)) || schedules.some(({ text: text2 }) => text2) && !goes("schedule");
  if (!isNeeded && exists(programsDir())) plan.steps.push(deletePrograms(plan));
  const hasPlugin = orElse(() => !!DEFAULT_AGENT.plugin.enabledIn(defaultTarget().file), false);
  const isPinning = staying.includes("pin-worktree") || ADAPTERS.some(({ name, extension }) => stays(name, extension) || extension?.isPackage?.()) || hasPlugin;
  const unpins = !isPinning && (everything || named2.includes("pin-worktree") || !isNeeded);
  const losesRemove = files.some(({ hooks: hooks2 }) => hooks2.includes("remove")) && !staying.includes("remove");
  const foundNothing = plan.steps.length === 0;
  if (unpins) plan.steps.push({ summary: "Lift the automatic pins", apply: liftAutomaticPins });
  else if (losesRemove) plan.steps.push({ summary: "Give background sessions the ordinary pin", apply: firmUpPins });
  if (unpins && !isNeeded && hasSpares()) plan.steps.unshift({ summary: "Delete the spares", apply: dropAllSpares });
  return { ...plan, foundNothing };
}

// lib/install/try-hooks.ts
var WORK2 = ["notes.txt", ".env"];
function expectWorking(condition, cause) {
  if (!condition) throw new Refusal(cause, "Run `treekeep install` again.");
}
async function* tryHooks(home3, { agent, commands, treekeep, env }) {
  const repo = join(home3, "repo");
  const worktree = join(repo, ".claude", "worktrees", "doctor");
  const { samples } = adapterNamed(agent)?.hooks ?? COMMON_PROTOCOL;
  const dropped = Object.keys(process.env).filter((name) => /^(CLAUDE|GIT_|XDG_|TREEKEEP_)/.test(name));
  const own = { ...Object.fromEntries(dropped.map((name) => [name, void 0])), ...env };
  Object.assign(own, { HOME: home3, USERPROFILE: home3, GIT_CONFIG_NOSYSTEM: "1", CLAUDE_PID: String(process.pid) });
  async function play(command2, cwd = repo, payload) {
    const input = payload && JSON.stringify({ session_id: "doctor", cwd, ...payload });
    const env2 = { ...cleanEnvironment(), ...own, CLAUDE_PROJECT_DIR: cwd };
    const { code, stdout, stderr } = await runAsAgent(command2, { cwd, env: env2, input, timeoutMs: 6e4 });
    expectWorking(code === 0, `exit ${code}: ${stderr.trim().slice(0, 500)}`);
    return stdout.toString().trim();
  }
  const playTreekeep = (args) => play({ command: `${treekeep} ${args}` });
  const deleteWork = () => WORK2.map((name) => removeFile(worktree, join(worktree, name)));
  const hasWork = () => WORK2.every((name) => exists(join(worktree, name)));
  function* check2(hook, action) {
    const command2 = commands[hook];
    if (command2) yield [hook, () => action(command2)];
  }
  mkdirSync(repo);
  writeFileSync(join(repo, ".gitignore"), ".env\n");
  await makeScratchRepository(repo, own);
  if (!commands.create) await playTreekeep("create doctor");
  yield* check2("create", async (command2) => {
    const printed = await play(command2, repo, { hook_event_name: "WorktreeCreate", name: "doctor" });
    expectWorking(printed === worktree && exists(worktree), `it printed "${printed}" and not a new worktree`);
    return "made a worktree";
  });
  for (const name of WORK2) writeFileSync(join(worktree, name), "work\n");
  yield* check2("pin-worktree", async (command2) => {
    const gitDir = join(repo, ".git", "worktrees", "doctor");
    removeLock(gitDir);
    const printed = await play(command2, worktree, samples.start);
    expectWorking(lockReason(gitDir)?.startsWith("treekeep"), `no pin was set ${printed}`);
    return "pinned the worktree";
  });
  yield* check2("approve-enter", async (command2) => {
    const call = { hook_event_name: "PermissionRequest", tool_name: "EnterWorktree", tool_input: { path: worktree } };
    expectWorking((await play(command2, repo, call)).includes('"allow"'), "entering was not allowed");
    return "allowed entering it";
  });
  yield* check2("guard", async (command2) => {
    const answer2 = await play(command2, worktree, samples.shellCall(`touch ${shellQuote(slashed(repo))}/outside`));
    expectWorking(samples.isDenial(answer2), "a write into the main checkout was not denied");
    return "denied a write into the main checkout";
  });
  yield* check2("checkpoint", async (command2) => {
    await play(command2, worktree, samples.start);
    deleteWork();
    await playTreekeep("undo doctor");
    expectWorking(hasWork(), "undo did not bring the files back");
    return "saved two files, which undo brought back";
  });
  yield* check2("remove", async (command2) => {
    await play(command2, worktree, { hook_event_name: "WorktreeRemove", worktree_path: worktree });
    expectWorking(!exists(worktree), "the folder is still there");
    await playTreekeep("restore doctor");
    expectWorking(hasWork(), "restore did not bring the files back");
    return "moved it to the trash, and restore brought both files back";
  });
  yield* check2("prune", async ({ command: command2, args }) => {
    await playTreekeep("unpin doctor --force");
    deleteWork();
    const atOnce = (word) => word.replace(/--daily(?=;|$)/, "--older-than=0");
    await play({ command: atOnce(command2), args: args?.map(atOnce) });
    expectWorking(!exists(worktree), "it left a finished worktree");
    return "took it once it was finished";
  });
}

// lib/install/doctor.ts
var okUnless = (warnings, message) => warnings.length > 0 ? warnings : message;
var installedTreekeep = () => shellLine([slashed(commandFile()) + (SYSTEM.usesCmd ? ".cmd" : "")]);
function checkSettings(project) {
  const warnings = [];
  const settings = settingsOf(project, (line3) => warnings.push(line3));
  return okUnless([...warnings, ...installsInSetup(settings)], "valid");
}
function checkHooksFile(current) {
  const { file, hooks } = current;
  const deletesByForce = hooks.includes("create") && !hooks.includes("remove");
  expectWorking(!deletesByForce, `${file} has create without remove, so Claude Code deletes by force`);
  if (registerHooks(current, []).length === 0) return `${hooks.join(", ")} in ${file}`;
  return [`The hooks in ${file} are incomplete or out of date. Run \`treekeep install\` again.`];
}
async function checkPrograms() {
  const { stdout, stderr } = await runAsAgent({ command: `${installedTreekeep()} --version` }, { timeoutMs: 3e4 });
  const found = stdout.toString().trim();
  expectWorking(found, `${commandFile()} does not start: ${stderr.trim().slice(0, 300)}`);
  if (found === `treekeep ${version}`) return `${found} at ${commandFile()}`;
  return [`${found} is installed, and this is ${version}. Run \`treekeep install\` again.`];
}
async function checkSchedule(hasPruneHook) {
  const found = (await readSchedules()).find(({ text: text2 }) => text2);
  if (found) return `${found.scheduler.title} has the daily prune`;
  if (hasPruneHook) return "prune runs at each day's first session start; none is scheduled";
  return ["Nothing prunes by itself. Run `treekeep install --schedule`."];
}
function unfinishedOperations(project) {
  const remedy = `\`treekeep prune -C ${shellQuote(project.root)}\` finishes or undoes it.`;
  return pendingIntents(project).map(({ op, name }) => `${op} of ${name} is running or was cut short. ${remedy}`);
}
function pluginHooks(plugin) {
  if (!SYSTEM.usesLauncher)
    throw new Refusal(`the plugin ${plugin.id} does not work on Windows`, "Uninstall it, and run `treekeep install`.");
  const commandOf = (hook) => registrations(DEFAULT_AGENT.name, [hook], pluginCommand)[0];
  return {
    agent: DEFAULT_AGENT.name,
    commands: Object.fromEntries(DEFAULT_HOOKS.map((hook) => [hook, commandOf(hook)])),
    treekeep: `${DEFAULT_AGENT.plugin.launcher()} treekeep`,
    env: DEFAULT_AGENT.plugin.environment(plugin)
  };
}
async function runDoctor(cwd, tell) {
  async function check2(name, action) {
    try {
      const outcome = await action();
      const status2 = typeof outcome === "string" ? "ok" : "warning";
      for (const message of [outcome].flat()) tell({ check: name, status: status2, message });
      return true;
    } catch (error) {
      tell({ check: name, status: "failed", message: describe(error) });
      return false;
    }
  }
  const project = projectAt(cwd);
  const hasGit = await check2("git", requireGit);
  await check2("settings", () => checkSettings(project));
  const hookSets = /* @__PURE__ */ new Map();
  const files = DEFAULT_AGENT.plugin.settingsFilesFor(project.root);
  const hooks = [];
  const targets = knownTargets().filter(hasOurHooks);
  for (const target of targets) {
    await check2("hooks", () => {
      const current = readHooksFile(target);
      if (target.agent === DEFAULT_AGENT.name) hooks.push(...current.hooks);
      const commands = Object.fromEntries(current.handlers.map((handler) => [handler.hook, handler]));
      hookSets.set(target.file, { agent: target.agent, commands, treekeep: installedTreekeep() });
      return checkHooksFile(current);
    });
  }
  const extended = ADAPTERS.filter(({ extension }) => extension && (hasAddOn(extension) || extension.isPackage?.()));
  if (targets.length > 0 || extended.some(({ extension }) => extension?.needsPrograms))
    await check2("programs", checkPrograms);
  for (const { name, title, extension } of extended) {
    await check2(name, () => {
      const own = extension && hasAddOn(extension) ? extension : void 0;
      if (own?.isPackage?.())
        throw new Refusal(`${title} loads treekeep twice, and will not start`, `Run \`treekeep uninstall --${name}\`.`);
      if (!own || readText(own.file()) === textOfAddOn(own)) return "the extension is in place";
      return [`${own.file()} is damaged or out of date. Run \`treekeep install\` again.`];
    });
  }
  let plugin;
  const isReadable2 = await check2("hooks", () => {
    plugin = DEFAULT_AGENT.plugin.enabledIn(...files);
    if (plugin) hookSets.set("the plugin", pluginHooks(plugin));
    else if (targets.length + extended.length === 0) throw new Refusal("none is registered", "Run `treekeep install`.");
    return plugin ? `${DEFAULT_HOOKS.join(", ")} in the plugin ${plugin.id}` : [];
  });
  files.push(...targets.filter(({ agent }) => agent === DEFAULT_AGENT.name).map(({ file }) => file));
  const conflicts = () => okUnless(DEFAULT_AGENT.plugin.conflictsIn(files, hooks, plugin), "none");
  if (isReadable2) await check2("conflicts", conflicts);
  await check2("agents", () => unprotectedAgents());
  const hasPrune = !!plugin || [...hookSets.values()].some(({ commands }) => commands.prune);
  await check2("schedule", () => checkSchedule(hasPrune || extended.some(({ extension }) => extension?.needsPrograms)));
  await check2("operations", () => okUnless(knownProjects().flatMap(unfinishedOperations), "none was left unfinished"));
  await check2("sessions", () => ADAPTERS.flatMap(({ troubles }) => orElse(() => troubles?.(project.root)) ?? []));
  for (const [source, hookSet] of hasGit ? hookSets : []) {
    tell({ check: "cycle", status: "ok", message: `trying the hooks of ${source} in a scratch repository` });
    const playAll = async (home3) => {
      for await (const [hook, play] of tryHooks(realPath(home3), hookSet)) if (!await check2(hook, play)) break;
      return [];
    };
    await check2("cycle", () => withScratch(playAll));
  }
}

// lib/cli/doctor.ts
var COLOURS = { ok: "green", warning: "yellow", failed: "red" };
var lineOf2 = ({ check: check2, status: status2, message }) => `${paint(COLOURS[status2], status2.padEnd(7))}  ${check2.padEnd(13)}  ${message}`;
var doctorCommand = {
  name: "doctor",
  summary: "Check the installation, and try the hooks in a scratch repository",
  reports: true,
  async run(call) {
    const findings = [];
    await runDoctor(call.cwd, (finding) => {
      findings.push(finding);
      if (!call.has("json")) call.report({}, () => [lineOf2(finding)]);
    });
    const count2 = (wanted) => findings.filter(({ status: status2 }) => status2 === wanted).length;
    const [failed, warned] = [count2("failed"), count2("warning")];
    const verdict = failed + warned > 0 ? `${plural(failed, "failure")}, ${plural(warned, "warning")}.` : "All is well.";
    call.report({ ok: failed === 0, findings }, () => [verdict]);
    return failed > 0 ? 1 : 0;
  }
};

// lib/cli/history.ts
var MOST_SHOWN2 = 50;
function historyLines(steps2) {
  const rows = table(
    ["STEP", "CAUSE", "FILES"],
    steps2.map((step) => [Number(step.id), truncate(step.cause, 40), effectOf(step)])
  );
  const headingOf = (step, later) => later && later.turn === step.turn ? [] : ["", paint("bold", step.turn ? `Turn ${turnPhrase(step)}` : `Undo (${age(step.at)})`)];
  return [rows[0] ?? "", ...steps2.flatMap((step, at) => [...headingOf(step, steps2[at - 1]), rows[at + 1] ?? ""])];
}
var historyCommand = {
  name: "history",
  summary: "List the turns and steps of a checkout, with their causes, files and losses",
  operands: "[NAME]",
  trailing: "[PATH...]",
  reports: true,
  async run(call) {
    await recoverProject(projectAt(call.cwd), call.status);
    const subject = await findUndoable(call.cwd, call.operands[0] ?? ".");
    const { name, path, project, workspace, history } = subject;
    if (!history) requireCheckpoints(subject, settingsOrDefaults(project).settings);
    const paths = pathsFromTop(path, { paths: call.trailing, folder: call.operands[0] ? void 0 : call.cwd });
    const [steps2, checkpoints] = [[], []];
    for (const step of history ? stepsIn(history) : []) {
      const isShown = paths.length > 0 ? [...step.changed, ...step.lost].some(pathTest(paths)) : call.has("json") || !step.isDrift;
      if (isShown && call.has("json")) checkpoints.push(checkpointJson(step));
      else if (isShown) steps2.push(step);
      if (steps2.length > MOST_SHOWN2) break;
    }
    const more = steps2.length > MOST_SHOWN2 ? ["Older steps are in --json."] : [];
    const advice = `To take one back: treekeep undo ${wordFor(workspace, history)} --step STEP`;
    call.report(
      { name, path, checkpoints },
      () => steps2.length > 0 ? [...historyLines(steps2.slice(0, MOST_SHOWN2)), "", ...more, advice] : [`${name} has no such steps yet.`]
    );
  }
};

// lib/workspace/init.ts
var ENV_FILE = /(^|\/)\.env(\.[^/]+)?$/;
var BACKUP = /(\.(bak|backup|old|orig|save|tmp|sw[a-p])|~)$/i;
function proposeInstalls(installs, now2, say) {
  const prepare = installs.flatMap((install) => shellLines(install));
  if (prepare.length === 0) return {};
  const doubtful = installs.find((install) => install.doubtful)?.doubtful;
  if (!doubtful)
    return { prepare, prepareInputs: [...new Set(installs.flatMap(({ installer }) => inputsOf(installer)))] };
  say(printable(`No prepareInputs, so any change runs prepare again: by ${doubtful}, an install may read any file.`));
  return now2.prepareInputs.length > 0 ? { prepare, prepareInputs: [] } : { prepare };
}
function lackingIncludes(ignored, installs, patterns2) {
  const config = installs.flatMap(({ prefix: prefix2, installer }) => installer.config.map((name) => prefix2 + name));
  const isWanted2 = (path) => config.includes(path) || ENV_FILE.test(path) && !BACKUP.test(path);
  const isMentioned = ignoreMatcher(patterns2.map((pattern) => pattern.replace(/^!/, "")));
  return ignored.filter((path) => isWanted2(path) && isSpellable(path) && !isMentioned(path)).map(literalPattern);
}
async function proposeSettings({ root, repository }) {
  const file = projectFileOf(root);
  if (!repository) throw new Refusal(`${root} is not a git repository`, "Run it in each repository, or give -C DIR.");
  if (!hasCheckout(repository)) throw new Refusal(`${root} has no main checkout`, `Write ${file} yourself.`);
  const { settings: now2, warnings: notes, skipped } = loadSettings(root);
  const say = (line3) => void notes.push(line3);
  const bytes2 = readBytes(file);
  const written = new Set(readOwnSettings(file, [], root).map(({ key }) => key));
  const installs = findInstalls(repository.path, await trackedUnder(repository, ["."]), say);
  const all = written.has("prepare") ? {} : proposeInstalls(installs, now2, say);
  const folders = installs.flatMap(({ prefix: prefix2, installer }) => installer.folders.map((name) => `${prefix2}${name}/`));
  const hidden = await ignoredAmong(repository, folders).catch(() => new Set(folders));
  const shown = folders.filter((folder) => !hidden.has(folder) && !folder.endsWith(".venv/"));
  if (shown.length > 0) say(printable(`Git does not ignore ${shown.join(" or ")}. Add that to .gitignore.`));
  const ignored = (await strictStatus(repository)).flatMap(({ kind, path }) => kind === "ignored" ? path : []);
  const { patterns: patterns2, from: from2 } = includePatterns(repository, now2);
  const lacking = lackingIncludes(ignored, installs, patterns2);
  if (lacking.length > 0 && (from2 !== "include" || written.has("include")))
    say(`To copy more ignored files into new worktrees, add to ${from2}: ${lacking.join(", ")}`);
  else if (lacking.length > 0) all.include = [...now2.include, ...lacking];
  const settings = Object.fromEntries(Object.entries(all).filter(([key]) => !written.has(key)));
  notes.push(...installsInSetup(now2));
  if (skipped.length > 0) say(untrustedNotice(root, skipped));
  return { root, file, bytes: bytes2, settings, notes };
}
function withKey(text2, file, [key, value]) {
  const top = parseJson(text2, file, true);
  if (top) return appendChild(text2, top, value, key);
  const eol = /\r\n?|\n/.exec(text2)?.[0] ?? "\n";
  return withKey(`${text2}${/[^\r\n]$/.test(text2) ? eol : ""}{}${eol}`, file, [key, value]);
}
function addSettings({ root, file, bytes: bytes2, settings }) {
  const entries = Object.entries(settings);
  const add = (start) => entries.reduce((text2, entry) => withKey(text2, file, entry), start);
  const next = edited(bytes2 ?? Buffer.alloc(0), file, add);
  if (readBytes(file)?.toString("hex") !== bytes2?.toString("hex"))
    throw new Refusal(`${file} changed meanwhile`, "Try again.");
  const target = realPath(file);
  requireSandboxAllows([target]);
  if (exists(target) && !(statOf(target)?.isFile() && mayWrite(target)))
    throw new Refusal(`cannot write to ${file}`, "Make it a writable file.");
  const values = entries.filter(([key]) => key !== "include").map(([key, value]) => ({ key, value }));
  if (values.length > 0) grantTrust(root, values, { keepsOthers: true });
  const stat = statOf(target);
  writeAtomic(target, next, { sync: true, mode: stat && stat.mode & 4095 });
}

// lib/cli/init.ts
function review({ file, settings }) {
  const keys = Object.entries(settings).map(([key, values]) => `  ${paint("bold", key, 2)}: ${JSON.stringify(values)}`);
  const cost = "prepare runs ahead of time, in a spare worktree. A spare costs one install on disk.";
  return keys.length > 0 ? [`Proposed for ${file}:`, ...keys, ...settings.prepare ? [cost] : []] : [];
}
var initCommand = {
  name: "init",
  summary: "Propose settings that install a new worktree's dependencies ahead of time",
  flags: { yes: { summary: "Add and trust them without asking" } },
  reports: true,
  async run(call) {
    const proposal = await proposeSettings(projectAt(call.cwd));
    const { root, file, settings, notes } = proposal;
    const end = (action, line3) => void call.report({ root, file, action, settings, notes }, () => [line3]);
    for (const line3 of [...review(proposal), ...notes]) call.status(line3);
    const keys = Object.keys(settings);
    if (keys.length === 0)
      return end("none", `Nothing to add to ${file}: no committed lock file or ignored .env calls for a new key.`);
    if (!call.has("yes")) {
      const hint = `To add and trust them: treekeep init --yes -C ${shellQuote(root)}`;
      if (!isTerminal(0) || !isTerminal(2)) return end("proposed", `Nothing was changed. ${hint}`);
      if (!await confirm("Add and trust them?")) throw new Refusal("nothing was changed", hint);
    }
    addSettings(proposal);
    return end("added", `Added ${keys.join(", ")} to ${file}. Commit it to share the settings.`);
  }
};

// lib/cli/install.ts
var EXTRAS = ["guard", "schedule", ...OTHER_AGENTS.map(({ name }) => name)];
var titleOfFeature = ({ title, extension }) => extension?.title ?? `the hooks for ${title}`;
var flagsFor = (verb, all) => ({
  settings: { summary: "This Claude Code settings file, instead of the user's", value: "FILE" },
  only: { summary: `Only these, of ${FEATURES.join(", ")}`, value: "NAME,..." },
  guard: { summary: `${verb} the guard against writes that leave the workspace` },
  schedule: { summary: `${verb} a daily prune by cron, launchd or the Task Scheduler` },
  ...Object.fromEntries(OTHER_AGENTS.map((one) => [one.name, { summary: `${verb} ${titleOfFeature(one)}` }])),
  all: { summary: all },
  "dry-run": { summary: "Show the steps and change nothing" }
});
function requestOf(call) {
  const settings = call.value("settings");
  const only = call.value("only")?.trim().split(/\s*,\s*/);
  const unknown2 = only?.find((name) => !FEATURES.includes(name));
  if (unknown2 !== void 0)
    throw new UsageError(`--only does not know "${unknown2}"`, `Choose from ${FEATURES.join(", ")}.`);
  return {
    settings: settings && resolve(call.cwd, expandHome(settings)),
    only,
    extras: EXTRAS.filter((name) => call.has(name))
  };
}
async function carryOut(call, event, plan, closing, unprotected) {
  const dryRun = call.has("dry-run");
  for (const { summary, apply } of dryRun ? [] : plan.steps) {
    await apply();
    log(event, void 0, summary);
  }
  const { warnings } = plan;
  const steps2 = plan.steps.map(({ summary }) => summary);
  call.report({ dryRun, steps: steps2, warnings, unprotected }, () => [
    ...steps2.map((step) => `${dryRun ? paint("dim", "to do") : paint("green", "done")}  ${step}`),
    ...dryRun ? ["Nothing was changed."] : closing,
    ...unprotected ?? []
  ]);
  for (const warning of warnings) call.status(`${paint("yellow", "warning:", 2)} ${warning}`);
  return 0;
}
var installCommand = {
  name: "install",
  summary: "Copy treekeep to a stable folder and register its hooks",
  flags: flagsFor("Also add", "Also install for every other agent that is found"),
  reports: true,
  async run(call) {
    const closing = ["New sessions use the hooks. `treekeep doctor` tries them out.", ...pathAdvice()];
    const request = requestOf(call);
    if (call.has("all")) request.extras.push(...foundAgents().map(({ name }) => name));
    const plan = await planInstall(request);
    if (!call.has("dry-run") && knownProjects().length > 0) rememberHost();
    return carryOut(call, "install", plan, closing, request.only ? [] : unprotectedAgents(request.extras));
  }
};
var uninstallCommand = {
  name: "uninstall",
  summary: "Undo install, all of it or the parts named",
  flags: flagsFor("Take out", "For every agent, as without this flag"),
  reports: true,
  async run(call) {
    const plan = await planUninstall(requestOf(call));
    const stays = "Your worktrees, manual pins and the trash stay.";
    return carryOut(call, "uninstall", plan, [plan.foundNothing ? "No hook or program was there to take out." : stays]);
  }
};

// lib/cli/notes.ts
var stateWord = ({ finished, unfinished }) => finished ? "finished" : unfinished.state;
function remedyOf({ unfinished: { state, remedy }, missing }, handle) {
  if (state === "unlanded") return `push it, or: treekeep merge ${handle}`;
  if (state === "holds-work")
    return `${missing ? "to keep it in the trash" : `${remedy}, or`}: treekeep remove ${handle}`;
  return void 0;
}
function keepNotes(row, typed) {
  const { managed, holders, members, unfinished } = row;
  const processes = row.processes.filter(({ pid }) => !holders.some((holder) => holder.pid === pid));
  const handle = shellQuote(typed);
  const hasLock = (kind) => members.some(({ lock }) => lock?.kind === kind);
  const notes = [
    ...unfinished.reasons,
    remedyOf(row, handle),
    !managed && `not managed: treekeep adopt ${handle}`,
    hasLock("manual") && `pinned manually: treekeep unpin ${handle}`,
    hasLock("foreign") && `foreign lock: treekeep unpin ${handle} --force`,
    hasLock("client") && "locked by Claude Code",
    processes.length > 0 && `in use by ${describeProcesses(processes)}: end it, or have it leave${row.finished ? `, or: treekeep remove --stop ${handle}` : ""}`
  ];
  return notes.filter((note) => typeof note === "string");
}

// lib/cli/list.ts
var STYLES = { finished: "green", unlanded: "yellow", "holds-work": "yellow", unknown: "red" };
var TASK_COLUMNS = 24;
function notesOf({ members, holders, processes, managed, merged: merged2, leftovers }) {
  const isLocked = (...kinds) => members.some(({ lock }) => kinds.includes(lock?.kind ?? ""));
  const notes = [
    members.some(({ conflicts }) => conflicts?.length) && "conflicts",
    members.some(({ missing }) => missing) && "folder missing",
    merged2 && "merged",
    ...members.map(
      ({ branchState }) => branchState === "gone" ? "upstream gone" : branchState === "pushed" && "pushed"
    ),
    holders[0]?.activity ?? (processes.length > 0 && "in use"),
    isLocked("manual") ? "pinned" : isLocked("foreign", "client") && "locked",
    !managed && "not managed",
    leftovers.length > 0 && "leftovers"
  ];
  return [...new Set(notes.filter(Boolean))].join(", ");
}
function tableOf(rows, withSize) {
  const header = ["NAME", "TASK", "STATE", "COMMITS", ...withSize ? ["SIZE"] : [], "NOTES"];
  const cells = rows.map((row) => {
    const counted = row.members.filter(({ target }) => target);
    const sum2 = (side) => sumOf(counted, (member) => member[side] ?? 0);
    const commits = counted.length > 0 ? `+${sum2("ahead")} -${sum2("behind")}` : "";
    const size2 = withSize ? [bytes(row.sizeBytes ?? 0)] : [];
    return [row.name, row.task ?? "", stateWord(row), commits, ...size2, notesOf(row)].map(printable);
  });
  const widths = header.map((title, at) => Math.max(title.length, ...cells.map((row) => widthOf(row[at] ?? ""))));
  const [task = 0, notes = 0] = [widths[1], widths.at(-1)];
  const room = (isTerminal(1) ? columnsOf(1) : 80) - (sumOf(widths, (width) => width + 2) - 2 - task - notes);
  const forNotes = Math.min(notes, Math.max(room - Math.min(task, TASK_COLUMNS), "conflicts,\u2026".length));
  const fitted = cells.map(([name = "", task2 = "", state = "", ...rest]) => [
    name,
    truncate(task2, Math.max(room - forNotes, "TASK".length)),
    { text: state, style: STYLES[state] },
    ...rest.slice(0, -1),
    truncate(rest.at(-1) ?? "", forNotes)
  ]);
  return table(header, fitted, Infinity);
}
function listLines(rows, withSize, withRoots) {
  if (rows.length === 0) return ["No worktrees. Make one with: treekeep create NAME"];
  const byRoot = [...groupBy(rows, ({ root }) => root)];
  const tables = withRoots ? byRoot.flatMap(([root, some]) => [root, ...tableOf(some, withSize), ""]) : [...tableOf(rows, withSize), ""];
  const damaged2 = rows.filter(({ state }) => state === "unknown");
  return [
    ...tables,
    ...damaged2.map(({ name, unfinished }) => `${name}: ${unfinished.reasons.join("; ")}`),
    "For what keeps one, and what to do about it: treekeep show NAME"
  ];
}
function spareLine({ path, ready, sizeBytes }) {
  const size2 = sizeBytes === void 0 ? "" : ` (${bytes(sizeBytes)})`;
  return `A spare is ${ready ? "ready for the next worktree" : "being prepared"}: ${path}${size2}`;
}
var listCommand = {
  name: "list",
  summary: "Show each worktree: its task, state and commits, and whether it conflicts",
  flags: {
    all: { summary: "Of every repository that treekeep has seen" },
    size: { summary: "With the space on disk" },
    names: { summary: "Only the names, at once" }
  },
  reports: true,
  async run(call) {
    if (call.has("names")) {
      const names = [...new Set(workspacesOf(projectAt(call.cwd)).map(({ name }) => name))].sort();
      return void call.report({ names }, () => names);
    }
    await requireGit();
    const shown = progress("Reading worktrees");
    let done = 0;
    const options = { size: call.has("size"), onDone: () => shown.update(String(++done)) };
    const results = await inEachProject(call, async (project) => {
      const settings = settingsOf(project, call.status);
      return {
        rows: await listWorkspaces(project, settings, options),
        orphans: findOrphans(project, settings, agentDirs()),
        spares: listSpares(project, options.size),
        unfit: settings.prepare.length > 0 ? readUnfit(project) : void 0
      };
    }).finally(shown.done);
    const workspaces = uniqueBy(
      results.flatMap(({ rows }) => rows),
      "path"
    );
    const orphans = [...new Set(results.flatMap((result) => result.orphans))];
    const spares = results.flatMap((result) => result.spares);
    call.report({ workspaces, spares, orphans }, () => [
      ...listLines(workspaces, call.has("size"), call.has("all")),
      ...spares.map(spareLine),
      ...results.flatMap(({ unfit }) => unfit ? unfitLine(unfit) : []),
      ...orphanLines(orphans)
    ]);
  }
};

// lib/cli/log.ts
var DEFAULT_LINES = 50;
var logCommand = {
  name: "log",
  summary: "Show the latest changes and refusals",
  flags: { lines: { summary: `How many to show (default ${DEFAULT_LINES})`, value: "N" } },
  reports: true,
  async run(call) {
    const count2 = call.value("lines") ?? String(DEFAULT_LINES);
    if (!/^[1-9]\d*$/.test(count2)) throw new UsageError(`--lines takes a whole number above 0, not "${count2}"`);
    const entries = readLog().slice(-Number(count2)).map(({ at, event, path, message }) => ({ at, event, path: path ?? null, message }));
    const width = entries.reduce((widest, { event }) => Math.max(widest, event.length), 0);
    call.report(
      { entries },
      () => entries.map(
        ({ at, event, path, message }) => [paint("dim", at.replace(/\.\d+/, "")), event.padEnd(width), path, message].filter(Boolean).join("  ")
      )
    );
    if (entries.length === 0 && !call.has("json")) call.status("The log is empty.");
  }
};

// lib/workspace/merge/land.ts
var inTurn = ({ repository }, action) => withProjectMutex(projectOf(repository), "merge", action, 54e4);
var fixFirst = (cause, remedy = "Fix that") => new Refusal(cause, `${remedy}, and merge again.`);
async function requireNoOperation(checkout) {
  const operation = await operationIn(checkout);
  if (operation) throw fixFirst(`a ${operation} is under way in ${checkout.path}`, "Finish or abort it");
}
function refuseChanges({ path }, target, changed, what, remedy) {
  const files = someOf(changed);
  if (files) throw fixFirst(`${target} is checked out in ${path}, which has ${what} (${files})`, remedy);
}
async function checkoutToMergeIn({ repository }, target) {
  const checkout = await checkoutOn(repository, target);
  if (!checkout) return void 0;
  requireSandboxAllows([checkout.path, checkout.gitDir]);
  await requireNoOperation(checkout);
  refuseChanges(checkout, target, await stagedSince(checkout, "HEAD"), "staged changes", "Commit or unstage them");
  return checkout;
}
async function squashMessage(workspace, { repository }, { branch, tip }, ours) {
  const commits = await readMessages(repository, ["--no-merges", "--topo-order"], [tip, `^${ours}`]);
  if (commits.length === 1 && commits[0]?.subject) return commits[0].message.trim();
  const title = promptOf(workspace) ?? (commits[0]?.subject || `Squash branch '${branch}'`);
  return [title, "", ...commits.toReversed().map(({ subject }) => `* ${subject}`)].join("\n").trim();
}
async function mergeMember(workspace, member, due, options) {
  const [{ project, name, path }, { repository }, { squash }] = [workspace, member, options];
  const { branch, from: from2, onto, isLocal: isLocal2 } = due.landing;
  const checkout = await checkoutToMergeIn(member, branch);
  const { base: base4 } = await squashedInto(member, branch, onto, due.tip);
  const ours = await asIfMerged(repository, onto, base4);
  const { tree, conflicts } = await previewMerge(checkout ?? repository, ours, due.tip);
  if (conflicts) return { conflicts, base: base4, tree };
  const catchUp = () => commitAsUser(repository, tree, [due.tip, onto], `Merge branch '${branch}' into ${due.branch}`);
  const merge2 = { branch, from: from2, onto, theirs: base4 ? await catchUp() : due.tip, tree };
  const usual = () => squash ? squashMessage(workspace, member, due, ours) : `Merge branch '${due.branch}' into ${branch}`;
  const style = { squash, message: options.message ?? await usual() };
  if (!checkout) return mergeOntoBranch(repository, merge2, style, !isLocal2).then(() => ({ tree }));
  const written = await pathsWritten(checkout, merge2);
  if (sandboxAround()) requireSandboxAllows([...written].map((file) => join(checkout.path, file)));
  const edits = (await strictStatus(checkout)).filter(({ kind }) => kind !== "untracked" && kind !== "ignored");
  const { hiddenEdits } = await scanIndex(checkout);
  const touched = [...edits.map((edit) => edit.path), ...hiddenEdits].filter((file) => written.has(file));
  refuseChanges(
    checkout,
    branch,
    touched,
    "uncommitted changes to files that the merge writes",
    "Commit or stash them"
  );
  const inTheWay = new Set((await mapParallel([onto, tree], (one) => pathsInTheWay(checkout, one))).flat());
  const cause = `it would overwrite files that git does not track (${someOf([...inTheWay])})`;
  if (inTheWay.size > 0) throw fixFirst(cause, `Move them out of ${checkout.path}`);
  writeIntent(project, {
    op: "merge",
    name,
    path,
    checkout: checkout.path,
    ...merge2,
    squashed: squash ? due.tip : void 0
  });
  try {
    await mergeInCheckout(checkout, merge2, style);
  } catch (error) {
    const { outcome, commit } = await settleMerge(checkout, merge2);
    dropIntent(project, name);
    if (outcome === "undone" && commit)
      options.say(`Files of the merge were edited meanwhile, and are put back too. To see them: git show ${commit}`);
    if (outcome !== "finished") throw error;
    options.say(`The commit was made before this: ${causeOf(error)}`);
  }
  dropIntent(project, name);
  return { tree };
}
async function upstreamNotes({ repository }, landing, all, { baseRef }) {
  const { branch, from: from2, onto, upstream, upstreamTip } = landing;
  const isBase = baseRef === upstream || baseRef === "fresh" && branch === all.main.name;
  const hasDiverged = onto !== upstreamTip && !await isContainedIn(repository, upstreamTip, onto);
  return [
    ...onto === from2 ? [] : [`${branch} was behind ${upstream}, and was fast-forwarded first.`],
    ...hasDiverged ? [`${branch} and ${upstream} have diverged, so pull before you push.`] : [],
    ...upstream && isBase ? [`New worktrees start from ${upstream}, and lack this until you push ${branch}.`] : []
  ];
}
async function hasMergedSince({ repository }, base4, tip, target) {
  return (await mapParallel(await sharedWith(repository, tip, [target]), (one) => isContainedIn(repository, one, base4))).includes(false);
}
async function tryToMerge(workspace, member, due, options) {
  const [{ branch }, { repository }] = [due, member];
  const merge2 = async () => {
    const all = await readBranches(repository);
    const landing = await landingOn(repository, all, due.landing.branch) ?? due.landing;
    const { conflicts, base: base4, tree } = await mergeMember(workspace, member, { ...due, landing }, options);
    if (conflicts) return { landing, conflicts, base: base4 };
    const commit = await tipOfRef(repository, HEADS + landing.branch);
    const altered = await differingPaths(repository, commit, tree);
    const changed = new Set(commit && altered[0] ? await differingPaths(repository, landing.onto, commit) : []);
    if (options.squash && commit && altered.every((path) => changed.has(path)))
      noteSquash(member, { tip: due.tip, commit });
    const byHooks = someOf(altered);
    const notes = await upstreamNotes(member, landing, all, options.settings);
    return {
      landing,
      notes: [...byHooks ? [`Your git hooks or merge options changed ${byHooks} in the commit.`] : [], ...notes]
    };
  };
  try {
    const { landing, conflicts, base: base4, notes } = await inTurn(member, merge2);
    if (!conflicts) return { outcome: "merged", notes };
    const target = landing.isLocal && landing.onto === landing.from ? landing.branch : landing.upstream;
    const cause = `${branch} conflicts with ${target} in ${member.repository.path}: ${someOf(conflicts, 20)}`;
    const isLinear = base4 && !await hasMergedSince(member, base4, due.tip, landing.onto);
    const words = isLinear ? ["rebase", "--onto", target, base4] : ["merge", target];
    const command2 = ["git", "-C", member.path, ...words].map(shellQuote).join(" ");
    return { outcome: "conflict", conflicts, stop: fixFirst(cause, `Resolve it with \`${command2}\`, commit`) };
  } catch (error) {
    const cause = `${branch} was not merged in ${member.repository.path}: ${causeOf(error)}`;
    return { outcome: "failed", stop: new Refusal(cause, hintOf(error) || "Fix that, and merge again.") };
  }
}

// lib/workspace/merge/next-steps.ts
var line2 = (...words) => words.map(shellQuote).join(" ");
var workOf = ({ members }) => verdictOnWork(members.map((facts) => ({ ...facts, branches: [] }))).reasons;
async function commandsFor({ repository }, name, target) {
  const [checkout, remote] = [await checkoutOn(repository, target), await remoteOf(repository)];
  const [top, merge2] = [line2("cd", repository.path), line2("git", "merge", "--no-ff", name)];
  const commands = [];
  if (checkout) commands.push([line2("cd", checkout.path), merge2]);
  else if (hasCheckout(repository)) commands.push([top, line2("git", "switch", target), merge2]);
  const request = line2("gh", "pr", "create", "--head", name, "--base", target);
  if (remote) commands.push([top, line2("git", "push", "-u", remote, name), request]);
  return commands.map((steps2, index) => `  ${index > 0 ? "or:     " : "by hand:"} ${steps2.join(" && ")}`);
}
async function linesAbout(member, place, { name, ahead, state }) {
  const where = `${place ? `${place}: ` : ""}${name}`;
  if (state === "integrated") return [`${where} is merged.`];
  const target = targetToMergeInto(member, await readBranches(member.repository));
  const commands = target && target !== name ? await commandsFor(member, name, target) : [];
  const remark = state === "pushed" ? ", and was pushed" : state === "gone" ? ", and its upstream is gone" : "";
  return [`${where} is ${plural(ahead, "commit")} ahead${target ? ` of ${target}` : ""}${remark}.`, ...commands];
}
async function nextStepsOf(inspection, isGone2) {
  const started = inspection.members.flatMap(
    ({ member, place, branches }) => branches.flatMap((facts) => member && facts.state !== "unstarted" ? { member, place, facts } : [])
  );
  const aboutBranches = await mapParallel(started, ({ member, place, facts }) => linesAbout(member, place, facts));
  if (isGone2) return aboutBranches.flat();
  const { name, project } = inspection.workspace;
  const work = workOf(inspection);
  const canMerge = started.some(({ facts }) => facts.state !== "integrated");
  return [
    ...started.length > 0 ? aboutBranches.flat() : [`${name} has no commits to merge.`],
    ...work.length > 0 ? [`On no branch yet: ${work.join("; ")}`] : [],
    ...canMerge ? [`To merge it: ${line2("treekeep", "-C", project.root, "merge", name)}`] : []
  ];
}

// lib/workspace/merge.ts
async function refuseUpstreamCommits({ repository }, { branch, tip, landing }) {
  const { onto, upstream, upstreamTip } = landing;
  const count2 = async (...others) => (await commitsBeyond(repository, [tip], others)).size;
  if (onto === upstreamTip || await count2(onto) === await count2(onto, upstreamTip)) return;
  const cause = `${branch} has commits of ${upstream} that ${landing.branch} lacks, and a squash would take them in`;
  throw fixFirst(cause, `Leave out --squash, or pull ${upstream} into ${landing.branch} in ${repository.path}`);
}
async function planMember2(member, facts, branches, options) {
  const [target, isChosen] = [options.into ?? targetToMergeInto(member, branches), !!options.into];
  const { path, repository, record } = member;
  if (facts.failures[0]) throw fixFirst(`the state of ${path} is unknown: ${facts.failures[0]}`);
  await requireNoOperation(member);
  if (!facts.branch && facts.unreachable?.length)
    throw fixFirst(`${path} has commits on no branch`, "Give them one there with `git switch -c BRANCH`");
  const [own] = facts.branches;
  if (!own || own.state === "unstarted") return "unstarted";
  if (isChosen && own.name === target)
    throw new Refusal(`${target} is the branch of ${path} itself`, "Name another with --into.");
  if (own.name === target || !isChosen && own.state === "integrated") return "integrated";
  const [targets, landing] = [formsOf(branches, target), await landingOn(repository, branches, target)];
  if (!target || !landing)
    throw fixFirst(
      `${repository.path} has no branch ${target ?? "to merge into"}`,
      "Make it or name another with --into"
    );
  const isMerged = (tip) => proofOfMerge(repository, tip, targets);
  if (isChosen && await isMerged(own.tip)) return "integrated";
  const { base: base4, missing } = await squashedInto(member, target, landing.onto, own.tip);
  if (base4 === own.tip) return "integrated";
  if (missing && await wasTipOf(repository, own.name, missing)) {
    const cause = `${own.name} was squashed into ${target} and has been rewritten since, so git cannot tell what is new`;
    throw fixFirst(cause, `Run \`git -C ${shellQuote(path)} rebase ${shellQuote(target)}\`, check its files`);
  }
  if (!isChosen && record?.start && record.target && record.target !== target && !await isMerged(record.start)) {
    const cause = `${repository.path} has no branch ${record.target} any more, and its commits are not in ${target}`;
    throw new Refusal(cause, `To merge them too, add \`--into ${shellQuote(target)}\`.`);
  }
  await inTurn(member, () => checkoutToMergeIn(member, target));
  const due = { branch: own.name, tip: own.tip, landing };
  if (options.squash) await refuseUpstreamCommits(member, due);
  return due;
}
async function mergeLocked(found, options) {
  const { settings, into } = options;
  const workspace = reload(found);
  if (!workspace) throw new Refusal(`another process has just removed ${found.path}`, "See `treekeep trash`.");
  const inspection = await inspect2(workspace, settings);
  const rows = inspection.members.flatMap((facts) => facts.member ? { member: facts.member, facts } : []);
  const steps2 = await mapParallel(rows, async ({ member, facts }) => {
    const all = await readBranches(member.repository);
    const target = into ?? targetToMergeInto(member, all);
    return { member, facts, target, plan: await planMember2(member, facts, all, options) };
  });
  for (const { member, plan } of steps2)
    if (into && plan !== "unstarted" && into !== targetOf(member)) setTarget(member, into);
  const members = [];
  let stop2;
  for (const { member, facts, plan, target = null } of steps2) {
    const branch = facts.branches[0]?.name ?? null;
    const tried2 = typeof plan === "object" && !stop2 ? await tryToMerge(workspace, member, plan, options) : void 0;
    stop2 ??= tried2?.stop;
    if (tried2) log("merge", member.path, stop2 ? describe(stop2) : `merged ${branch} into ${target}`);
    const outcome = tried2?.outcome ?? (typeof plan === "object" ? "waiting" : plan);
    const [{ place }, repository] = [facts, member.repository.path];
    const { conflicts, notes = [] } = tried2 ?? {};
    members.push({ place, repository, branch, target, outcome, conflicts, notes });
  }
  orElse(() => noteUse(workspace));
  return { members, work: workOf(inspection), stop: stop2 };
}
async function mergeWorkspace(workspace, options) {
  try {
    return await lockAndRecover(workspace.project, workspace.name, options.say, () => mergeLocked(workspace, options));
  } catch (error) {
    log("merge", workspace.path, `not merged: ${describe(error)}`);
    throw error;
  }
}

// lib/workspace/hold/stop.ts
var GRACE_MS2 = 3e3;
var INTERACTIVE = /^-?(\S*\/)?((ba|da|a|z|k|mk|c|tc|fi|pw|xon|elvi)?sh|nu)($| (?!(.* )?-[a-z]*c )-)/;
var EDITORS = "vi vim nvim gvim mvim view neovide emacs emacsclient nano pico micro hx helix kak joe mg ed gedit kate code codium cursor windsurf zed subl sublime_text idea tmux screen zellij".split(" ");
var UNDER_OTHER_NAMES = /[./](vscode|cursor|code)-server(\/| |$)|com\.intellij\.idea\.Main|^\d+\.\d+\.\d+( |$)/;
var programOf = (word = "") => basename(word).toLowerCase().replace(/[-.:].*/, "");
function isScriptOf(agents, words) {
  const installedAs = (word) => /.*(?:node_modules\/(?:@[^/]+\/)?|bin\/(?=[^/.]*$))([a-z]+)/.exec(word)?.[1] ?? "";
  const isAgent = (word) => [basename(word, ".js"), installedAs(word)].some((name) => agents.includes(name));
  return /^(node|bun)/.test(programOf(words[0])) && words.some(isAgent);
}
function isInOurPipeline(pid) {
  const end = (of, fd) => orElse(() => readlinkSync(`/proc/${of}/fd/${fd}`), "");
  const feedsUs = end("self", 0).startsWith("pipe:") && end(pid, 1) === end("self", 0);
  return !SYSTEM.hasProc || feedsUs || end(pid, 0).startsWith("pipe:");
}
function sparedProcesses(agents) {
  const all = currentFolders().map(({ pid, details }) => ({ pid, ...details() }));
  const ownGroup = all.find(({ pid }) => pid === process.pid)?.group;
  const chosen = [process.env.VISUAL, process.env.EDITOR].flatMap((line3) => basename(line3?.split(" ")[0] ?? "") || []);
  const programs = [...agents, ...EDITORS, ...chosen.map(programOf)];
  function isProgram2(line3) {
    const words = line3.split(" ");
    const isEditor = programs.includes(programOf(words[0])) || chosen.includes(basename(words[1] ?? ""));
    return isEditor || isScriptOf(agents, words) || UNDER_OTHER_NAMES.test(line3);
  }
  const [spared, lineOf3] = [/* @__PURE__ */ new Set(), commandLines()];
  for (const { pid, group, command: command2 = "" } of all) {
    const isWorkedIn = INTERACTIVE.test(command2) || [command2, lineOf3.get(pid) ?? ""].some(isProgram2);
    if (isWorkedIn || pid === process.pid || group === ownGroup && isInOurPipeline(pid))
      addWithAncestors(spared, pid);
    else if (orElse(() => statSync(`/proc/${pid}`).uid !== process.getuid?.())) spared.add(pid);
  }
  return spared;
}
async function stopProcesses(workspace, agents) {
  const ended = /* @__PURE__ */ new Map();
  const running2 = () => [...ended.values()].filter((one) => isRunning(one));
  for (const signals of [["SIGTERM", "SIGCONT"], ["SIGKILL"]]) {
    const [inside, spared] = [processFinder()(workspace), sparedProcesses(agents)];
    for (const one of inside) if (!spared.has(one.pid)) ended.set(one.pid, { ...one, start: identify(one.pid).start });
    for (const { pid } of running2()) for (const signal of signals) orElse(() => process.kill(pid, signal));
    for (const end = Date.now() + GRACE_MS2; running2().length > 0 && Date.now() < end; ) await sleep(20);
  }
  return [...ended.values()].flatMap(({ pid, command: command2, start }) => isRunning({ pid, start }) ? [] : { pid, command: command2 });
}

// lib/cli/remove.ts
function trashedJson({ entry: { id, name, path, verdict }, branches, stopped, spared }) {
  return { name, path, id, ...verdict, branches, stopped, spared };
}
function warningsAbout({ path, project }, inside, wasSpared) {
  const hasShell = isWithin(realPath(process.env.PWD ?? "/"), path);
  const others = describeProcesses(inside.filter(({ pid }) => !(hasShell && isSelfOrAncestor(pid))));
  const left = wasSpared ? `Left running in ${path}: ${others}.` : `${path} was in use by ${others}. End what still runs there.`;
  return [
    ...others ? [left] : [],
    ...hasShell ? [`Your shell was in it. To leave: cd ${shellQuote(project.root)}`] : []
  ];
}
async function removeOne(call, workspace, { keepIf, find = processFinder() } = {}) {
  const settings = settingsOf(workspace.project, call.status);
  let inside = orElse(() => find(workspace), []);
  let notes = warningsAbout(workspace, inside, false);
  let stopped;
  const stop2 = async () => {
    stopped = await stopProcesses(
      workspace,
      ADAPTERS.map(({ name }) => name)
    );
    for (const one of stopped) call.status(`Ended ${describeProcesses([one])}.`);
    inside = processFinder()(workspace);
    notes = warningsAbout(workspace, inside, true);
    return stopped.length > 0;
  };
  leaveFolder();
  const shown = progress(`Removing ${workspace.name}`);
  const asked2 = {
    skipTeardown: call.has("no-teardown"),
    deleteUnmerged: call.has("delete-branch"),
    stop: call.has("stop") ? stop2 : void 0
  };
  const options = { settings, say: call.status, asker: void 0, keepIf, ...asked2 };
  const removal = await removeWorkspace(workspace, options).finally(shown.done);
  if (removal.outcome === "kept") throw new Refusal(`kept ${workspace.path}: ${removal.why.message}`, removal.why.hint);
  if (removal.outcome === "gone")
    throw new Refusal(`another process has just removed ${workspace.path}`, "See `treekeep trash`.");
  for (const note of notes) call.status(note);
  for (const branch of removal.branches)
    if (asked2.deleteUnmerged && !branch.deleted) branch.cause ??= "treekeep did not make it";
  return { ...removal, stopped, spared: stopped && inside };
}
async function removeSeveral(call) {
  const named2 = await namedWorkspaces(call);
  const inner = named2.filter((one) => named2.some((other) => other !== one && isWithin(one.path, other.path)));
  const ordered = /* @__PURE__ */ new Set([...inner.sort((a, b) => b.path.length - a.path.length), ...named2]);
  const removed = [];
  const find = processFinder();
  for (const workspace of ordered) {
    try {
      removed.push(await removeOne(call, workspace, { find }));
    } catch (error) {
      call.fail(workspace.name, error);
      if (wasInterrupted()) break;
    }
  }
  call.report({ removed: removed.map(trashedJson), errors: call.errors }, () => removed.flatMap(trashedLines));
}
var removeCommand = {
  name: "remove",
  summary: "Move workspaces to the trash, whatever is in them",
  operands: "NAME...",
  flags: {
    stop: { summary: "End the servers and other processes in it" },
    "delete-branch": { summary: "Delete its branch even if that is not merged" },
    "no-teardown": { summary: "Do not run the teardown commands" }
  },
  reports: true,
  async run(call) {
    if (call.operands.length > 1) return removeSeveral(call);
    const removal = await removeOne(call, await namedWorkspace(call));
    call.report(trashedJson(removal), () => trashedLines(removal));
    return 0;
  }
};

// lib/cli/merge.ts
function memberLines({ place, branch, target, outcome, notes }, squash) {
  const said = {
    merged: `${squash ? "Squashed" : "Merged"} ${branch} into ${target}.`,
    integrated: `${branch} is merged already.`,
    unstarted: "No commits to merge.",
    conflict: `${branch} conflicts with ${target}; nothing was changed.`,
    failed: `${branch} could not be merged into ${target}.`,
    waiting: `${branch} is not merged yet.`
  };
  return [said[outcome], ...notes].map((line3) => `${place ? `${place}: ` : ""}${line3}`);
}
var mergeCommand = {
  name: "merge",
  summary: "Merge each repository of a workspace into the branch that it started from",
  operands: "NAME",
  flags: {
    into: { value: "BRANCH", summary: "Merge into this branch instead" },
    squash: { summary: "Make one ordinary commit of the whole task" },
    m: { value: "MESSAGE", summary: "The commit message" },
    remove: { summary: "Then remove the workspace, unless it holds work" }
  },
  reports: true,
  async run(call) {
    const [into, squash, message] = [call.value("into"), call.has("squash"), call.value("m")?.trim()];
    if (message === "") throw new UsageError("-m needs a value: -m MESSAGE");
    const workspace = await namedWorkspace(call);
    const { name, path, project } = workspace;
    const options = { settings: settingsOf(project, call.status), say: call.status, into, squash, message };
    const shown = progress(`Merging ${name}`);
    const { members, work, stop: stop2 } = await mergeWorkspace(workspace, options).finally(shown.done);
    const isDone2 = !stop2 && work.length === 0;
    let failure = stop2;
    const noteFailure = (error2) => {
      failure = new Refusal(causeOf(error2), hintOf(error2));
    };
    const keepIf = (now2) => workOf(now2).length > 0 ? unlessClear(now2) : void 0;
    const removed = isDone2 && call.has("remove") && await removeOne(call, workspace, { keepIf }).catch(noteFailure);
    const error = failure && { cause: failure.message, hint: failure.hint ?? null };
    const data = { name, path, merged: !stop2, members, work, removed: removed ? trashedJson(removed) : null, error };
    const stays = call.has("remove") ? " The workspace stays." : "";
    call.report(data, () => [
      ...members.flatMap((member) => memberLines(member, squash)),
      ...work.length > 0 ? [
        `On no branch, and so not merged: ${work.join("; ")}. Commit what should be merged, and merge again.${stays}`
      ] : [],
      ...removed ? trashedLines(removed) : [],
      ...isDone2 && !call.has("remove") ? [`Nothing was pushed. To remove it: treekeep remove ${shellQuote(name)}`] : []
    ]);
    if (failure) throw failure;
  }
};

// lib/cli/path.ts
var pathCommand = {
  name: "path",
  summary: "Print a workspace's folder",
  operands: "NAME",
  reports: true,
  async run(call) {
    const { name, path } = await findWorkspace(call.cwd, call.operands[0] ?? ".");
    if (!exists(path)) throw new Refusal(`the folder ${path} is missing`, "`treekeep show` tells what is left.");
    call.report({ name, path }, () => [path]);
  }
};

// lib/cli/pin.ts
var pinCommand = {
  name: "pin",
  summary: "Protect a workspace from remove and prune",
  operands: "NAME",
  reports: true,
  async run(call) {
    const workspace = await namedWorkspace(call);
    const { name, path } = workspace;
    await pinByHand(workspace);
    call.report({ name, path, pin: "manual" }, () => [`Pinned ${path}.`]);
  }
};
var unpinCommand = {
  name: "unpin",
  summary: "Lift a workspace's pin",
  operands: "NAME",
  flags: { force: { summary: "Also lift another program's lock, and forget the holders" } },
  reports: true,
  async run(call) {
    const workspace = await namedWorkspace(call);
    const { name, path } = workspace;
    const inUse = await unpin(workspace, call.has("force")) === "automatic";
    const note = inUse ? " A session is in it, so it keeps the automatic pin." : "";
    call.report({ name, path, pin: inUse ? "automatic" : null }, () => [`Unpinned ${path}.${note}`]);
  }
};

// lib/workspace/trash/tell.ts
var [TAKEN, HELD, TOLD] = ["taken by prune", "held from prune", "told.json"];
function tellOfTaken({ store }, taken) {
  const names = [.../* @__PURE__ */ new Set([...taken.map(({ name }) => name), ...waitingItems(store, TAKEN)])];
  const message = `Prune moved ${someOf(names, 8)} to the trash. To bring one back: treekeep restore NAME`;
  if (taken.length > 0) leaveNotice(store, message, TAKEN, names);
}
function isOnlyHeld({ members }) {
  const started = members.flatMap(({ branches }) => branches).filter(({ state }) => state !== "unstarted");
  const hasOnlyStrays = members.every(
    ({ failures, findings }) => !failures[0] && findings.every((one) => isLeftover(one) || one.kind === "untracked")
  );
  return hasOnlyStrays && started.length > 0 && started.every(({ state }) => state === "integrated");
}
async function tellOfHeld({ store }, kept) {
  const [waiting, find] = [waitingItems(store, HELD), processFinder()];
  const held2 = [];
  for (const { workspace, members } of kept.filter(isOnlyHeld)) {
    const strays = members.flatMap(({ findings }) => findings.flatMap((one) => isLeftover(one) ? [] : one.detail));
    const cause = someOf(strays, 2) || whyBusy(workspace, find) && "a process";
    const told = readIfWhole(join(workspace.stateDir, TOLD), isStamp);
    const isNews = !told || Date.parse(told.at) < await lastUse(workspace) || waiting.includes(workspace.name);
    if (cause && isNews) held2.push({ workspace, cause });
  }
  if (held2.length === 0) return void dropNotice(store, HELD);
  const names = held2.map(({ workspace }) => workspace.name);
  const causes = held2.map(({ workspace, cause }) => `${workspace.name} (${cause})`);
  const command2 = `treekeep remove --stop ${names.map(shellQuote).join(" ")}`;
  const message = `Merged and idle, but kept: ${someOf(causes, 8)}. To move them to the trash: ${command2}`;
  leaveNotice(store, message, HELD, names);
  for (const { stateDir } of held2.map(({ workspace }) => workspace)) {
    makeOneDir(stateDir);
    updateRecord(join(stateDir, TOLD), { at: now() }, { overDamaged: true });
  }
}

// lib/workspace/prune.ts
var PruneReport = class {
  constructor(dryRun = false) {
    this.dryRun = dryRun;
  }
  dryRun;
  /** `trashed` is absent in a dry run. */
  removed = [];
  kept = [];
  expired = [];
  /** The caches that went for `diskLimit`. */
  overLimit = [];
  /** They stayed when their worktree was removed, and have been merged since. */
  deletedBranches = [];
  spares = [];
  checkpoints = [];
  errors = [];
  onFailure = (path, error) => {
    this.errors.push({ path, message: describe(error) });
    if (!this.dryRun) log("error", path, describe(error));
  };
  /** Runs one step. Its failure is reported, and stops no other. */
  attempt(path, step) {
    return step().catch((error) => this.onFailure(path, error));
  }
};
async function pruneProjects(projects, options, report) {
  for (const project of projects) {
    if (!report.dryRun) noteProject(project);
    await pruneProject(project, options, report);
  }
  await report.attempt(stateHome(), async () => report.checkpoints.push(...await expireElsewhere(report)));
  for (const forget2 of report.dryRun ? [] : [forgetOldSessions, forgetLaunches, forgetDeletedProjects])
    await report.attempt(stateHome(), async () => forget2());
}
async function pruneProject(project, options, report) {
  const { say, olderThan, isUnattended } = options;
  const { dryRun, onFailure } = report;
  const { root, repository } = project;
  const fail2 = (error) => onFailure(root, error);
  const work = async () => {
    const written = settingsOf(project, say);
    const settings = { ...written, pruneAfterDays: olderThan ?? written.pruneAfterDays };
    if (!dryRun) {
      await recoverProject(project, say, fail2);
      await renewEntryRefs(project, say, fail2);
      await report.attempt(root, async () => sweepTickets(mutexesOf(project)));
      await unhideGone(root);
    }
    const [found, takenBefore] = [await findIdle(project, settings, report), report.removed.length];
    const idle = await inspectAll(found.idle, settings);
    for (const inspection of idle)
      await report.attempt(inspection.workspace.path, () => removeIfDue(inspection, settings, say, report));
    const staying = idle.filter(({ workspace }) => exists(workspace.stateDir));
    if (isUnattended && !dryRun) {
      tellOfTaken(
        project,
        report.removed.slice(takenBefore).map(({ workspace }) => workspace)
      );
      await tellOfHeld(project, [...staying, ...await inspectAll(found.busy, settings, { quick: true })]).catch(fail2);
    }
    await pruneTrash(project, staying, settings, say, report).catch(fail2);
    const dropped = await pruneSpare(project, settings, settings.pruneAfterDays, dryRun).catch(fail2);
    if (dropped) report.spares.push(dropped);
    report.checkpoints.push(...await expireCheckpoints(project, settings, report).catch(fail2) ?? []);
    const { trashDays } = settings;
    const merged2 = repository && await dropMerged(repository, { trashDays, dryRun, onFailure: fail2 });
    for (const name of merged2 ?? []) report.deletedBranches.push({ root, name });
  };
  await (dryRun ? work() : withProjectMutex(project, "prune", work, 0)).catch(
    (error) => error instanceof Busy ? say(`Another prune is at work in ${root}.`) : fail2(error)
  );
}
async function findIdle(project, settings, report) {
  const { dryRun } = report;
  const [all, findProcesses] = [workspacesOf(project), processFinder()];
  const idle = [];
  const busy = [];
  const remedy = sandboxAround()?.remedy ?? "It is left to its owner's prune.";
  const keep = (workspace, reason) => void report.kept.push({ workspace, reason });
  for (const found of all) {
    await report.attempt(found.path, async () => {
      if (found.members.some(({ gitDir }) => !mayWrite(gitDir)))
        return keep(found, `it cannot be changed from here. ${remedy}`);
      const workspace = dryRun ? found : await repaired(found);
      if (!dryRun) await liftSessionPin(workspace);
      if (workspace.project.store !== project.store)
        return keep(workspace, `part of a workspace of ${workspace.project.root}`);
      const reason = await reasonToKeep(workspace, settings.pruneAfterDays, dryRun, findProcesses);
      if (reason) keep(workspace, reason);
      else idle.push(workspace);
      if (reason?.startsWith("in use by") && reason === whyBusy(workspace, findProcesses)) busy.push(workspace);
    });
  }
  const present = all.filter((workspace) => !dryRun && isManaged(workspace) && exists(workspace.path));
  for (const path of new Map(present.map(({ path: path2 }) => [dirname(path2), path2])).values()) await hideAgain(path);
  return { idle, busy };
}
var unlessDue = (inspection) => isMissing(inspection.workspace) ? void 0 : unlessClear({ ...inspection, verdict: inspection.onWork });
async function removeIfDue(inspection, settings, say, report) {
  const { workspace, verdict } = inspection;
  const keep = ({ message }) => void report.kept.push({ workspace, reason: message });
  const why = unlessDue(inspection);
  if (why && verdict.state === "unknown") report.onFailure(workspace.path, why.message);
  else if (why && !report.dryRun) await saveTips(workspace);
  if (why) return keep(why);
  if (report.dryRun) return void report.removed.push({ workspace });
  const keepIf = async (again) => {
    const reason = await reasonToKeep(again.workspace, settings.pruneAfterDays);
    return reason ? new Refusal(reason) : unlessDue(again);
  };
  const unasked = { settings, say, asker: "nobody", keepIf, lastLook: whyBusy, waitMs: 0 };
  const removal = await removeWorkspace(workspace, unasked).catch((error) => {
    if (!(error instanceof Busy)) throw error;
    return keep(error);
  });
  if (removal?.outcome === "kept") keep(removal.why);
  if (removal?.outcome === "trashed") report.removed.push({ workspace, trashed: removal });
}
async function pruneTrash(project, idle, settings, say, report) {
  const { dryRun, onFailure } = report;
  const options = { settings, dryRun, onFailure };
  for (const { kind, row } of damagedEntries(project, { remnants: false })) {
    if (kind === "stuck" && !dryRun) continue;
    say(row.reasons.join());
    if (!dryRun) log("error", project.root, row.reasons.join());
  }
  const isOurs3 = (entry) => storedParts(project, entry).every(({ admin }) => orElse(() => !exists(admin), false) || mayWrite(admin));
  const entries = listEntries(project).filter(isOurs3);
  const due = entries.filter((entry) => expiresAt(entry, settings) <= Date.now());
  report.expired.push(...await shrinkEach(project, due, options));
  report.expired.push(...await releaseRemnants(project, options));
  const waiting = entries.filter((entry) => !due.includes(entry));
  report.overLimit.push(...await enforceDiskLimit(project, waiting, idle, options));
}
async function startDailyPrune(args) {
  const file = join(stateHome(), "daily");
  const isDue = () => Math.abs(ageOf(file)) >= DAY_MS;
  const start = () => {
    if (!isDue()) return;
    writeAtomic(file, "");
    respawnDetached("prune", ["--quiet", ...args]);
  };
  try {
    if (isDue()) await withMutex(join(stateHome(), "mutexes"), "the daily prune", start, 0);
  } catch (error) {
    if (!(error instanceof Busy)) log("error", void 0, `prune --daily: ${describe(error)}`);
  }
}
function removedLine({ workspace, trashed }) {
  if (!trashed) return `Would move ${isMissing(workspace) ? "git's records of " : ""}${workspace.path} to the trash.`;
  return [movedLine(trashed.entry), ...trashed.branches.filter(({ deleted }) => !deleted).map(branchLine)].join(" ");
}
var deletedBranchLines = ({ deletedBranches, dryRun }) => deletedBranches.map(
  ({ root, name }) => `${dryRun ? "Would delete" : "Deleted"} the merged branch ${name} of ${root}.`
);

// lib/cli/prune.ts
function daysOf(text2) {
  if (text2 === void 0) return void 0;
  if (/^\d+(\.\d+)?$/.test(text2)) return Number(text2);
  throw new UsageError(`--older-than takes a number of days, not ${text2}`);
}
function projectsFor(call, dirs, fail2, say) {
  const named2 = dirs.flatMap((dir) => {
    try {
      if (!exists(dir)) throw new Refusal("there is no such folder");
      return requireProject(projectAt(dir));
    } catch (error) {
      fail2(dir, error);
      return [];
    }
  });
  const here = call.operands.length > 0 || call.has("all") ? [] : [projectAt(call.cwd)].filter(isProject);
  const seen = call.has("all") || call.operands.length + here.length === 0 ? everSeenProjects(fail2) : [];
  for (const { root } of seen.filter((project) => !isPresent(project)))
    say(`Skipped ${root}: it is gone, or not mounted.`);
  return uniqueBy([...named2, ...here, ...seen.filter(isPresent)], "store");
}
function reportLines(report, freedBytes) {
  const { removed, kept, expired, dryRun } = report;
  const deleted = dryRun ? "Would delete" : "Deleted";
  const lines2 = removed.map(removedLine);
  for (const { workspace, reason } of kept) lines2.push(`Kept ${workspace.path}: ${reason}`);
  for (const result of expired) lines2.push(shrunkLine(result, dryRun));
  for (const { id, path, caches, freedBytes: freedBytes2 } of report.overLimit)
    lines2.push(`${deleted} caches of ${id ?? path} for diskLimit: ${someOf(caches)} (${bytes(freedBytes2)}).`);
  for (const { path, reason, freedBytes: freedBytes2 } of report.spares)
    lines2.push(`${dryRun ? "Would give" : "Gave"} up the spare ${path}, as ${reason} (${bytes(freedBytes2)}).`);
  for (const { path, count: count2, freedBytes: freedBytes2 } of report.checkpoints)
    lines2.push(
      `${deleted} ${count2 > 0 ? plural(count2, "old checkpoint") : "old versions"} of ${path} (${bytes(freedBytes2)}).`
    );
  const total = `${plural(removed.length, "worktree")} to the trash, ${kept.length} kept, ${bytes(freedBytes)} freed.`;
  return [...lines2, ...deletedBranchLines(report), dryRun ? `Dry run: ${total}` : total];
}
var pruneCommand = {
  name: "prune",
  summary: "Move finished, idle worktrees to the trash, and empty the entries that have expired",
  operands: "[DIR...]",
  flags: {
    all: { summary: "In every repository that treekeep has seen" },
    daily: { summary: "As --all, but silent, in the background, and at most once a day" },
    "dry-run": { summary: "Say what would happen, and change nothing" },
    "older-than": { value: "DAYS", summary: "In place of the pruneAfterDays setting" },
    quiet: { summary: "Print errors only, and tell the next session what was taken" }
  },
  reports: true,
  async run(call) {
    const [dryRun, quiet, olderThan] = [call.has("dry-run"), call.has("quiet"), daysOf(call.value("older-than"))];
    const dirs = call.operands.map((operand) => resolve(call.cwd, expandHome(operand)));
    if (call.has("daily")) {
      const days2 = olderThan === void 0 ? [] : [`--older-than=${olderThan}`];
      if (!dryRun) await startDailyPrune([...days2, ...dirs.length > 0 ? dirs : ["--all"]]);
      return 0;
    }
    const say = quiet ? () => {
    } : call.status;
    const report = new PruneReport(dryRun);
    const projects = projectsFor(call, dirs, report.onFailure, say);
    leaveFolder();
    await requireGit();
    const shown = progress("Pruning");
    if (quiet) divertOutput(() => {
    });
    await pruneProjects(projects, { say, olderThan, isUnattended: quiet }, report).finally(shown.done);
    const { expired, overLimit, spares, deletedBranches, checkpoints, errors: errors2 } = report;
    const freedBytes = sumOf([...expired, ...overLimit, ...spares, ...checkpoints], (one) => one.freedBytes);
    const removed = report.removed.map(
      ({ workspace: { name, path }, trashed }) => trashed ? trashedJson(trashed) : { name, path }
    );
    const kept = report.kept.map(({ workspace: { name, path }, reason }) => ({ name, path, reason }));
    const data = {
      dryRun,
      removed,
      kept,
      expired,
      overLimit,
      spares,
      deletedBranches,
      checkpoints,
      freedBytes,
      errors: errors2
    };
    call.report(data, () => quiet ? [] : reportLines(report, freedBytes));
    for (const { path, message } of report.errors) call.status(`prune: ${path}: ${message}`);
    return report.errors.length > 0 ? 1 : 0;
  }
};

// lib/agents/claude/resolve.ts
var CLIENT_NAME = /^[\w./-]{1,64}$/;
var isPathShaped = (token) => isAbsolute(token) || /^(~|\.\.?)($|[/\\])|[/\\]$/.test(token);
async function useOf2(project, name) {
  const workspaces = workspacesOf(project);
  if (workspaces.some((one) => isManaged(one) && isNamed(one, name))) return {};
  const { settings } = loadSettings(project.root);
  let use;
  for (const { repository, place } of await repositoriesOf(project, settings)) {
    const { refs, main: main2 } = await readBranches(repository);
    const branch = [settings.branchPrefix + flat(name), name].find((one) => refs.has(HEADS + one));
    if (branch) {
      const checkout = await checkoutOn(repository, branch);
      return { handMade: checkout && isLinked(checkout) };
    }
    if (refs.has(TIPS + flat(name))) return {};
    const remote = `${main2.remote}/${name}`;
    if (place === "" && refs.has(`refs/remotes/${remote}`)) use = { base: remote };
  }
  return use;
}
function projectByPath(cwd, here, token) {
  const paths = [cwd, here.root].map((from2) => realPath(resolve(from2, expandHome(token))));
  const path = paths.find((one) => statOf(one)?.isDirectory());
  if (!path) throw new Refusal(`${paths[0]} is not a folder`, "Give the path of a repository.");
  return projectAt(path);
}
async function projectByName(here, token) {
  const inside = !here.repository || token.includes("/") ? [here.root] : [];
  const isRepository = (path2) => {
    const checkout = checkoutAt(path2);
    return checkout ? !isLinked(checkout) : isGitDir(path2) && !cameWithClone(path2);
  };
  const path = [...inside, dirname(here.root)].map((dir) => realPath(resolve(dir, token))).find(isRepository);
  return path && !(here.repository && await useOf2(here, token)) ? projectAt(path) : void 0;
}
async function readingsOf(cwd, here, tokens) {
  const readings = [];
  for (const [index, token] of tokens.entries()) {
    const [branch, ...more] = tokens.toSpliced(index, 1);
    if (more.length > 0 || branch !== void 0 && isPathShaped(branch)) continue;
    const project = isPathShaped(token) ? projectByPath(cwd, here, token) : await projectByName(here, token);
    if (project) readings.push({ project, branch });
  }
  return readings.length === 0 && tokens.length === 1 ? [{ project: here, branch: tokens[0] }] : readings;
}
async function resolveTokens(cwd, tokens) {
  const from2 = workspaceAt(cwd);
  const here = projectAt(cwd, from2);
  const readings = await Promise.all(
    (await readingsOf(cwd, here, tokens)).map(async ({ project: project2, branch: branch2 }) => {
      const name = branch2 && (pullRequestName(branch2) ?? branch2);
      const { settings } = loadSettings(project2.root);
      await repositoriesOf(project2, settings);
      if (name !== void 0) checkName(name, settings.branchPrefix);
      return { project: project2, branch: branch2, use: name ? await useOf2(project2, name) : void 0 };
    })
  );
  const [reading, rival] = readings.length > 1 ? readings.filter(({ use: use2 }) => use2) : readings;
  if (!reading || rival) {
    const listed2 = tokens.map((token) => JSON.stringify(token)).join(", ");
    return {
      ask: `Which of ${listed2} is the branch? A repository can be given as a path, and a task goes after "--".`
    };
  }
  const { project, branch = null, use } = reading;
  const otherRepository = project.store !== here.store;
  const sandboxed = !!sandboxAround();
  const needsHere = !!from2 && loadSettings(project.root).settings.baseRef === "head" && !use;
  const isElsewhere = sandboxed ? needsHere && !otherRepository : otherRepository || from2;
  const byPath2 = isElsewhere || use?.base || use?.handMade || branch && !CLIENT_NAME.test(branch);
  return {
    /** Null if no token is one. */
    branch,
    /** Whether the name is in use: by a workspace, a local or remote branch, or a saved tip. */
    exists: !!use,
    /** Where to start, for a branch that only the remote has. */
    base: use?.base ?? null,
    repository: project.root,
    otherRepository,
    /** The workspace that the caller is in now. */
    leaves: from2?.path ?? null,
    /** The argument that EnterWorktree can take. */
    enterBy: byPath2 ? "path" : "name",
    /** The caller's shell is in a sandbox, where `create` may not write. The create hook runs outside it. */
    sandboxed
  };
}

// lib/cli/resolve.ts
var resolveCommand = {
  name: "resolve",
  summary: "Tell which argument of /switch-worktree is the branch, and which the repository",
  operands: "TOKEN...",
  reports: true,
  async run(call) {
    const found = await resolveTokens(call.cwd, call.operands);
    call.report(found, () => {
      if (found.ask) return [found.ask];
      const branch = found.branch ? `${found.branch} (${found.exists ? "exists" : "new"})` : "none given";
      return [`branch      ${branch}`, `repository  ${found.repository}`];
    });
  }
};

// lib/cli/undo-lines.ts
var MOST_LISTED = 20;
var FORMS = ["at", "step", "turn"];
var isPlain = (call) => !FORMS.some(call.has) && call.trailing.length === 0;
function listed(title, paths) {
  const more = paths.length > MOST_LISTED ? [`... and ${paths.length - MOST_LISTED} more, which --json lists`] : [];
  return paths.length > 0 ? [title, ...[...paths.slice(0, MOST_LISTED), ...more].map((line3) => `  ${line3}`)] : [];
}
var reverseCommand = ({ word, id }) => id && `treekeep undo ${word} --step ${id}`;
var stepPhrase = ({ id, cause, at }) => `step ${id} (${cause}, ${age(at)})`;
function outcomeLines(undone, call) {
  const { name, path, word, steps: steps2, restored, deleted, rebuilt, left, from: from2, last } = undone;
  const [undid, brought, took, built] = call.has("dry-run") ? ["Would undo", "Would bring back", "Would delete", "Would rebuild"] : ["Undid", "Brought back", "Deleted", "Rebuilt"];
  const folder = rebuilt ? [`${built} ${path}, without its caches.`] : [];
  if (restored.length + deleted.length > 0) {
    const what = call.has("turn") && steps2[0] ? `the turn ${turnPhrase(steps2[0])}` : someOf(steps2.map(stepPhrase), 5);
    return [
      ...folder,
      ...what ? [`${undid} ${what}.`] : [],
      ...listed(
        `${brought} ${plural(restored.length, "file")} in ${name}${from2 ? `, from checkpoint ${from2}` : ""}:`,
        restored
      ),
      ...listed(`${took} ${plural(deleted.length, "file")}:`, deleted)
    ];
  }
  if (rebuilt || left.length > 0) return folder;
  if (call.has("at"))
    return [`Nothing differs from checkpoint ${from2}, but for later commits. To go back on those, name the paths.`];
  if (call.has("lost")) return [`Nothing to undo: nothing that step ${call.value("step")} lost is still missing.`];
  if (steps2[0]) return [`Nothing to undo: the files are as they were before ${stepPhrase(steps2.at(-1) ?? steps2[0])}.`];
  if (call.has("turn")) return [`Nothing to undo: no turn has changed a file in ${name}.`];
  return [
    `Nothing to undo: ${name} has lost no uncommitted file in its last two turns.`,
    ...last ? [`The last change was ${stepPhrase(last)}, to ${someOf(last.changed)}: treekeep undo ${word} --step ${last.id}`] : []
  ];
}
function sourceLines(undone, call) {
  const { sourceWord, from: from2, path: top, left, staged, rewritten, unsure } = undone;
  const isLoss = isPlain(call) || call.has("lost");
  const show = (path, at = from2) => `treekeep show ${sourceWord} ${shellQuote(path)} --at ${at}`;
  const back = (paths, at = from2) => `treekeep undo ${sourceWord} --at ${at} -- ${paths.map(shellQuote).join(" ")}`;
  const remedy = ({ path, why, change, isReplaceable: isReplaceable2 }) => {
    if (change.entry)
      return `To replace it: git -C ${shellQuote(top)} restore -s ${change.entry} -- ${shellQuote(path)}`;
    if (isReplaceable2) return `To replace it: ${back([path], change.from)}`;
    const isPrintable = change.before.files.some((file) => file.path === path) && !why.includes("saved copy");
    return isPrintable ? `To print the old one: ${show(/^[-:]/.test(path) ? `./${path}` : path, change.from)}` : "";
  };
  return [
    ...left.slice(0, MOST_LISTED).map((one) => `Left ${one.path} as it is, since ${one.why}. ${remedy(one)}`.trim()),
    ...left.length > MOST_LISTED ? [`Left ${left.length - MOST_LISTED} more, which --json lists.`] : [],
    ...staged.map((path) => `${path} had another version staged: ${show(`:${path}`)}`),
    ...(isLoss || call.trailing.length > 0 ? [] : unsure).map(
      ({ paths, from: from3 }) => `Left ${someOf(paths)}, which you may have changed by hand. To write the earlier versions: ${back(paths.slice(0, MOST_LISTED), from3)}`
    ),
    ...call.has("lost") && left.length > 0 ? [`To take back all of that step: treekeep undo ${sourceWord} --step ${call.value("step")}`] : [],
    ...isLoss && rewritten.length > 0 ? [
      `The same step gave other content to ${someOf(rewritten)}. To go back on that too: ${back(rewritten.slice(0, MOST_LISTED))}`
    ] : []
  ];
}
function undoneLines(undone, call) {
  const { word, skipped, dropped, older, moves } = undone;
  const reverse = reverseCommand(undone);
  const hasWritten = !call.has("dry-run") && undone.restored.length + undone.deleted.length > 0;
  const olderLine = ({ step, files }) => `Still lost since ${stepPhrase(step)}: ${someOf(pathsOf(files))}. To take that back: treekeep undo ${word} ${flagsForLoss(step)}`;
  return [
    ...outcomeLines(undone, call),
    ...sourceLines(undone, call),
    ...skipped.length > 0 ? [`Not saved as they last were: ${skipPhrase(skipped, MOST_LISTED)}.`] : [],
    ...dropped.map(
      ({ count: count2, command: command2 }) => `${plural(count2, "commit")} ended up on no branch. To get ${count2 === 1 ? "it" : "them"} back: ${command2}`
    ),
    ...moves.map(
      ({ command: command2 }) => `That also moved HEAD, which undo leaves where it is.${command2 ? ` To move it back: ${command2}` : ""}`
    ),
    ...isPlain(call) ? older.map(olderLine) : [],
    ...reverse ? [`To reverse this: ${reverse}`] : [],
    ...hasWritten && !reverse ? [`This could not be recorded from here. \`treekeep history ${word}\` lists it once a hook has.`] : []
  ];
}

// lib/cli/undo.ts
var prepareOptions = ({ project }, call) => ({
  settings: settingsOrDefaults(project).settings,
  say: call.status,
  agentFiles: agentFiles()
});
function undoFor(call, subject, folder) {
  const asked2 = {
    at: call.value("at"),
    step: call.value("step"),
    turn: call.has("turn"),
    lost: call.has("lost"),
    paths: call.trailing,
    dryRun: call.has("dry-run")
  };
  return undo(subject, { ...prepareOptions(subject, call), ...asked2, folder });
}
async function subjectOf(call, cwd, text2 = ".") {
  try {
    const subject = await findUndoable(cwd, text2);
    const id = !subject.workspace && subject.history && trashingOf(subject.history)?.entry;
    return { subject, entry: id ? allEntries(subject.project).find((entry) => entry.id === id) : void 0 };
  } catch (error) {
    if (!(error instanceof NoSuchWorkspace)) throw error;
    const project = await projectOfEntry(call, text2, { around: true });
    const entry = entryNamed(project, cwd, text2);
    const hint = "If `.git` was deleted, clone the project again or run `git init`, and then undo.";
    if (!entry) throw text2 === "." && !project.repository ? new Refusal(`${cwd} is in no checkout`, hint) : error;
    return { subject: { project, name: entry.name, path: entry.path }, entry };
  }
}
async function outOfTrash(call, subject, entry) {
  const dryRun = call.has("dry-run");
  const { name, path, hasLoss } = dryRun ? { ...entry, hasLoss: !entry.parts[0]?.hasTree } : await restoreAny(subject.project, entry, prepareOptions(subject, call));
  const workspace = dryRun ? void 0 : workspaceAt(path);
  if (workspace && subject.history && !historyOf(workspace)) await giveHistory(workspace, subject.history.id);
  const line3 = `${dryRun ? "Would restore" : "Restored"} ${path} from the trash.`;
  if (subject.history && (!isPlain(call) || hasLoss || entry.verdict.state === "clear")) {
    call.status(line3);
    return workspace ? undoableOf(workspace) : subject;
  }
  const hasLost = subject.history && [...stepsIn(subject.history)].some(({ lost }) => lost.length > 0);
  const more = workspace && hasLost ? [`For what it had lost before that: treekeep undo ${wordFor(workspace)}`] : [];
  const nothing = {
    from: null,
    steps: [],
    restored: [],
    deleted: [],
    left: [],
    skipped: [],
    dropped: [],
    reverse: null
  };
  call.report({ dryRun, name, path, entry: entry.id, rebuilt: true, ...nothing }, () => [line3, ...more]);
  return void 0;
}
var undoCommand = {
  name: "undo",
  summary: "Bring back the uncommitted files that were lost last, or take back a step or a turn",
  operands: "[NAME]",
  trailing: "[PATH...]",
  flags: {
    step: { summary: "Take back this step", value: "ID" },
    lost: { summary: "With --step: only bring back what it lost" },
    turn: { summary: "Take back the last turn that changed a file" },
    at: { summary: "Go back to this checkpoint", value: "CHECKPOINT" },
    "dry-run": { summary: "Say what would come back, and change nothing" }
  },
  reports: true,
  async run(call) {
    if (FORMS.filter(call.has).length > 1) throw new UsageError("--step, --turn and --at exclude each other");
    if (call.has("lost") && !call.has("step")) throw new UsageError("--lost needs --step");
    const cwd = orElse(() => call.cwd) ?? deletedFolder() ?? call.cwd;
    leaveFolder();
    await requireGit();
    await recoverProject(projectAt(cwd), call.status);
    const found = await subjectOf(call, cwd, call.operands[0]);
    const subject = found.entry ? await outOfTrash(call, found.subject, found.entry) : found.subject;
    if (!subject) return 0;
    if (!subject.history) requireCheckpoints(subject, prepareOptions(subject, call).settings);
    noteProject(subject.project);
    const undone = await undoFor(call, subject, call.operands.length > 0 ? void 0 : cwd);
    const { name, path, rebuilt, from: from2 = null, restored, deleted, skipped, dropped } = undone;
    const [dryRun, reverse] = [call.has("dry-run"), reverseCommand(undone) ?? null];
    const [steps2, left] = [undone.steps.map(({ id }) => id), undone.left.map(({ path: path2, why }) => ({ path: path2, why }))];
    const data = { dryRun, name, path, entry: found.entry?.id ?? null, rebuilt, from: from2, steps: steps2, restored, deleted };
    call.report({ ...data, left, skipped, dropped, reverse }, () => undoneLines(undone, call));
    return left.length > 0 ? 1 : 0;
  }
};

// lib/cli/restore.ts
var restoreCommand = {
  name: "restore",
  summary: "Bring a workspace back from the trash, as it was",
  operands: "NAME|ID",
  reports: true,
  async run(call) {
    const [text2 = ""] = call.operands;
    const project = await projectOfEntry(call, text2, { around: true });
    const entry = entryNamed(project, call.cwd, text2);
    const vanished = entry ? void 0 : findHistory(call.cwd, text2);
    if (vanished?.history && (vanished.history.id === text2 || !trashingOf(vanished.history)?.whole)) {
      const undone2 = await undoFor(call, vanished);
      const { name: name2, path: path2, left } = undone2;
      call.report({ name: name2, path: path2, id: vanished.history?.id, branches: [] }, () => undoneLines(undone2, call));
      return left.length > 0 ? 1 : 0;
    }
    if (!entry) throw noEntry(project, call.cwd, text2);
    const shown = progress(`Restoring ${entry.name}`);
    const settings = entry.remnant ? settingsOf(project, call.status) : DEFAULTS;
    const restoring = restoreAny(project, entry, { settings, say: call.status, agentFiles: agentFiles() });
    const { name, path, branches, hasLoss } = await restoring.finally(shown.done);
    const workspace = hasLoss && workspaceAt(path);
    const undone = workspace ? await undoFor(call, undoableOf(workspace)) : void 0;
    const lines2 = [
      name === entry.name ? `Restored ${path}.` : `Restored as ${name} in ${path}: its old path or branch is taken.`
    ];
    for (const { place, name: name2, was } of branches)
      if (name2 !== was) lines2.push(`${place || "It"} is on ${name2}, because ${was} has moved or is in use.`);
    call.report({ name, path, id: entry.id, branches }, () => [...lines2, ...undone ? undoneLines(undone, call) : []]);
    return undone?.left.length ? 1 : 0;
  }
};

// lib/workspace/hold/session.ts
async function release(workspace, agent) {
  dropHolder(workspace, agent);
  await liftSessionPin(workspace);
  await saveTips(workspace);
}

// lib/workspace/leave.ts
function reasonToStay(workspace, { settings, wasFound: wasFound2 }) {
  const hint = `\`treekeep remove ${shellQuote(workspace.name)}\` moves it to the trash.`;
  if (settings.onExit === "keep" && !isMissing(workspace)) return new Refusal('onExit is "keep"', hint);
  if (!isManaged(workspace)) return new Refusal("treekeep did not make it", hint);
  if (settings.onExit === "ask" && wasFound2 && !isMissing(workspace)) return new Refusal("it was there before", hint);
  return obstacleToRemoval(workspace, "nobody");
}
async function applyOnExit(inspection, options) {
  const { settings, say, ask: ask2 } = options;
  const stay = reasonToStay(inspection.workspace, options);
  if (stay) return { outcome: "kept", why: stay };
  const unclear = settings.onExit === "remove" ? void 0 : unlessClear(inspection);
  if (unclear && !await ask2?.(inspection)) return { outcome: "kept", why: unclear };
  const keepIf = unclear || settings.onExit === "remove" ? void 0 : unlessClear;
  return removeWorkspace(inspection.workspace, { settings, say, asker: "nobody", keepIf });
}
async function leaveWorkspace(found, options) {
  const current = reload(found);
  if (!current) return { outcome: "gone", workspace: found };
  const workspace = await repaired(current);
  await release(workspace, { pid: options.pid });
  const inspection = await inspect2(workspace, options.settings);
  const removal = await applyOnExit(inspection, options);
  return { ...removal, workspace, nextSteps: await nextStepsOf(inspection, removal.outcome !== "kept") };
}
function leftLines(left) {
  const { nextSteps = [] } = left;
  if (left.outcome === "trashed") return [...trashedLines(left), ...nextSteps];
  if (left.outcome === "kept") return [keptMessage(left.workspace, left.why), ...nextSteps];
  return [`${left.workspace.path} has been removed already.`, ...nextSteps];
}

// lib/cli/run.ts
var askOnTerminal = (call) => ({ workspace, verdict }) => {
  call.status(`${workspace.name} has ${verdict.reasons.join("; ")}.`);
  return confirm("Move it to the trash? Branches with commits stay.");
};
var runAgentCommand = {
  name: "run",
  summary: "Run an agent or any command in a workspace, creating it if needed",
  operands: "NAME",
  trailing: "COMMAND...",
  flags: CREATE_FLAGS,
  async run(call) {
    const [command2 = "", ...given] = call.trailing;
    const adapter = ADAPTERS.find(({ launch }) => launch?.program.test(basename(command2)));
    const kind = adapter?.name ?? basename(command2);
    const created = await createFor(call, { pid: process.pid, kind });
    const { workspace, settings } = created;
    const warn = (error) => call.status(describe(error));
    if (!isManaged(workspace) && settings.pin === "all") await pinAutomatically(workspace, isCaller).catch(warn);
    const { args, notes } = await adapter?.launch?.prepare(workspace, call.trailing) ?? { args: given, notes: [] };
    for (const note of notes) call.status(note);
    leaveFolder();
    let pid = process.pid;
    const { code, wasStopped, failure } = await runInForeground([command2, ...args], {
      cwd: workspace.path,
      env: { ...cleanEnvironment(), ...workspaceVariables(workspace) },
      // The command becomes the holder, so that it stays one even if we are killed.
      onStart(child2) {
        try {
          addHolder(workspace, { pid: child2, kind }, "working");
          pid = child2;
          dropHolder(workspace, { pid: process.pid });
        } catch (error) {
          warn(error);
        }
      }
    });
    if (failure) warn(failure);
    const ask2 = !wasStopped && isTerminal(0) && isTerminal(2) ? askOnTerminal(call) : void 0;
    const left = leaveWorkspace(workspace, { pid, settings, say: call.status, ask: ask2, wasFound: wasFound(created) });
    await left.then((result) => leftLines(result).forEach(call.status), warn);
    return code;
  }
};

// lib/cli/show.ts
async function subjectOf2(call, text2) {
  const found = await namedWorkspace(call).catch((error) => {
    if (!(error instanceof NoSuchWorkspace)) throw error;
    return error;
  });
  if (!(found instanceof NoSuchWorkspace)) return showWorkspace(found, settingsOf(found.project, call.status));
  const project = await projectOfEntry(call, text2, { around: true });
  const entry = entryNamed(project, call.cwd, text2);
  if (entry) return showEntry(project, entry, settingsOf(project, call.status));
  const subject = await findUndoable(call.cwd, text2);
  if (!subject.history) throw found;
  return subject;
}
function workspaceHead(row, typed) {
  const { name, path, missing, members, holders, port, lastUse: lastUse2 } = row;
  const lines2 = [`${name} is a workspace: ${stateWord(row)}. Its folder is ${missing ? "missing from " : ""}${path}`];
  if (row.task) lines2.push(`Its task: ${row.task}`);
  for (const { place, branch, head, branchState, target, ahead, behind, conflicts } of members) {
    const state = branchState ? ` (${BRANCH_STATES[branchState]})` : "";
    const distance2 = target ? `, ${ahead} ahead of ${target} and ${behind} behind` : "";
    lines2.push(`${place || "It"} is on ${branch ?? `no branch, at ${head?.slice(0, 10)}`}${state}${distance2}.`);
    if (conflicts?.length) lines2.push(`A merge would conflict in ${someOf(conflicts, 20)}.`);
  }
  if (lastUse2) lines2.push(`It was last used ${age(lastUse2)}.`);
  if (port) lines2.push(`Its ports start at ${port}.`);
  return [...lines2, ...section("What keeps it", [...holders.map(describeHolder), ...keepNotes(row, typed)])];
}
function entryHead({ id, name, path, remnant, removedAt, expiresAt: expiresAt2, reasons }, folders) {
  const stays = remnant ? "It stays until you restore it or give it up." : `It stays whole: ${reasons.join("; ")}.`;
  return [
    `${id} is ${remnant ? "the remnant" : "the trash entry"} of ${name}, which was removed from ${path} ${age(removedAt)}.`,
    expiresAt2 ? `It expires on ${expiresAt2.slice(0, 10)}. Any leftovers stay.` : stays,
    `To bring it back: treekeep restore ${id}. To give it up: treekeep trash empty ${id} --force`,
    ...section("Its files are in", folders)
  ];
}
function showAll(call, { row, trees, caches: placed, history }) {
  const findings = trees.flatMap(({ place, findings: findings2 }) => findings2.map((one) => ({ place, ...one })));
  const work = findings.filter((one) => !isLeftover(one));
  const workLines = work.map((one) => `${one.place && `${one.place}: `}${describeFinding(one)}`);
  const [leftovers, caches] = [sizedLeftovers(trees), sizedCaches(placed)];
  const kind = "id" in row ? row.remnant ? "remnant" : "entry" : "workspace";
  const parts = trees.map(({ place, files }) => ({ place, files }));
  const folders = trees.flatMap(({ files }) => exists(files) ? files : []);
  const { json: checkpoints, lines: lines2 } = checkpointsOf(history);
  call.report({ kind, files: row.path, ...row, parts, work, leftoverSizes: leftovers, caches, checkpoints }, () => [
    ..."id" in row ? entryHead(row, folders) : workspaceHead(row, call.operands[0] ?? row.path),
    ...section("Work", workLines),
    ...section("Leftovers, which are never deleted unasked", leftovers.map(sizedLine)),
    ...section("Caches", caches.map(sizedLine)),
    ...section(CHECKPOINTS, lines2)
  ]);
}
function checkpointInstead(shown, wantsFile, wantsDiff) {
  const lacksThem = "row" in shown ? wantsFile && "missing" in shown.row && shown.row.missing : wantsFile || wantsDiff;
  return lacksThem && shown.history ? [...stepsIn(shown.history)].find(({ now: now2 }) => !now2.gone)?.id : void 0;
}
var showCommand = {
  name: "show",
  summary: "Tell all about a workspace, trash entry or remnant, or print one of its files",
  operands: "NAME|ID [PATH]",
  flags: {
    at: { summary: "As it was at this checkpoint", value: "CHECKPOINT" },
    diff: { summary: "Print its uncommitted changes" }
  },
  reports: true,
  async run(call) {
    const [text2 = "", path] = call.operands;
    if (path !== void 0 && call.has("diff")) throw new UsageError("give a PATH or --diff, not both");
    await requireGit();
    const shown = await subjectOf2(call, text2);
    const at = call.value("at") ?? checkpointInstead(shown, path !== void 0, call.has("diff"));
    if (at) return void await showCheckpoint(call, shown.history, at, text2, path);
    if (!("row" in shown)) return void showHistory(call, shown);
    const file = path === void 0 ? void 0 : fileIn3(shown, path);
    if (file && (call.has("json") || isTerminal(1))) reportFile(call, file, readBytes(file));
    else if (file) streamFile(file);
    else if (call.has("diff")) reportDiff(call, await diffOf(shown));
    else showAll(call, shown);
  }
};

// lib/cli/trust.ts
function review2(root, requests) {
  return [
    `These settings in ${root} need trust:`,
    ...requests.flatMap(({ file, key, value, reason }) => [
      `  ${paint("bold", key, 2)} in ${file} ${reason}:`,
      ...(Array.isArray(value) && value.length > 0 ? value : [value]).map((item) => `    ${JSON.stringify(item)}`)
    ])
  ];
}
var trustCommand = {
  name: "trust",
  summary: "Review and allow the project's settings that need trust",
  flags: { yes: { summary: "Allow them without asking" } },
  reports: true,
  async run(call) {
    const { root } = projectAt(call.cwd);
    const warnings = [];
    const requests = trustRequests(root, warnings);
    const end = (action, line3) => void call.report({ root, action, settings: requests }, () => [line3]);
    for (const warning of warnings) call.status(warning);
    if (requests.length === 0) return end("none", `No setting in ${root} needs trust.`);
    for (const line3 of review2(root, requests)) call.status(line3);
    if (untrustedKeys(root, requests).length === 0) return end("unchanged", "They are already trusted.");
    if (!call.has("yes")) {
      const hint = `To allow them: treekeep trust --yes -C ${shellQuote(root)}`;
      if (!isTerminal(0) || !isTerminal(2)) throw new Refusal("there is no terminal to ask on", hint);
      if (!await confirm("Allow them?")) throw new Refusal("the settings stay untrusted", hint);
    }
    grantTrust(root, requests);
    const next = requests.some(({ key }) => key === "setup") ? " To set up a workspace that exists: treekeep create NAME --setup" : "";
    end("trusted", `Trusted, each until it changes.${next}`);
  }
};

// lib/cli/commands.ts
var COMMANDS = [
  // One command to a line.
  createCommand,
  runAgentCommand,
  listCommand,
  pathCommand,
  diffCommand,
  mergeCommand,
  adoptCommand,
  showCommand,
  pinCommand,
  unpinCommand,
  removeCommand,
  restoreCommand,
  undoCommand,
  historyCommand,
  checkpointCommand,
  trashCommand,
  pruneCommand,
  cacheCommand,
  resolveCommand,
  initCommand,
  trustCommand,
  logCommand,
  completionsCommand(() => COMMANDS),
  installCommand,
  uninstallCommand,
  doctorCommand
];

// hooks/treekeep.ts
main(COMMANDS, process.argv.slice(2)).then((code) => {
  process.exitCode = code;
});
