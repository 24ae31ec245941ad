#!/usr/bin/env node
"use strict";

// imports:node:path
var { basename, delimiter, dirname, isAbsolute, join, parse, posix, relative, resolve, sep, toNamespacedPath, win32 } = require("node:path");

// imports:node:fs
var { accessSync, appendFileSync, chmodSync, closeSync, constants, copyFileSync, existsSync, fstatSync, fsyncSync, lchownSync, linkSync, lstatSync, lutimesSync, mkdirSync, mkdtempSync, openSync, readFileSync, readSync, readdirSync, readlinkSync, realpathSync, renameSync, rmdirSync, statSync, statfsSync, symlinkSync, truncateSync, unlinkSync, utimesSync, writeFileSync, writeSync } = require("node:fs");

// imports:node:os
var { availableParallelism, constants: constants2, devNull, homedir, hostname, setPriority, tmpdir } = require("node:os");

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
function plural(count2, noun, many = `${noun}s`) {
  return `${count2} ${count2 === 1 ? noun : many}`;
}
function fields(output, end = "\0") {
  return output.split(end).slice(0, -1);
}
var lines = (output) => fields(output, "\n");
var someOf = (items, most = 3) => [...items.slice(0, most), ...items.length > most ? ["..."] : []].join(", ");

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
var listing = (path) => orElse(() => ifPresent(() => readdirSync(path, { withFileTypes: true, encoding: "latin1" })) ?? []);
function* statsUnder(path) {
  const stat = orElse(() => statOf(path));
  if (stat) yield stat;
  if (!stat?.isDirectory()) return;
  for (const { name } of listing(path) ?? []) yield* statsUnder(child(path, Buffer.from(name, "latin1")));
}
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
function syncTree(path) {
  const stat = statOf(path);
  if (stat?.isDirectory()) for (const name of childrenOf(bytesOf(path))) syncTree(child(bytesOf(path), name));
  if (stat?.isDirectory() || stat?.isFile() && stat.nlink === 1) syncPath(path);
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
function copyTree(from2, to, { folderExists = false, link = false } = {}) {
  const stat = lstatSync(from2);
  if (link && stat.isFile() && orElse(() => linkSync(from2, to), false) !== false) return;
  if (stat.isSymbolicLink()) copyLink(from2, to);
  else if (stat.isFile()) copyFileSync(from2, to, constants.COPYFILE_FICLONE | constants.COPYFILE_EXCL);
  else if (stat.isDirectory()) {
    if (!folderExists) mkdirSync(to, 448);
    const [source, target] = [bytesOf(from2), bytesOf(to)];
    for (const name of childrenOf(source)) copyTree(child(source, name), child(target, name), { link });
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
  function take4(char) {
    match(blank);
    if (text2[at] !== char) return false;
    at++;
    return true;
  }
  function scalar(pattern, expected) {
    const start2 = at;
    const token = match(pattern) ?? fail(expected);
    const value = orElse(() => JSON.parse(token));
    if (value === void 0) fail("a string with valid escapes (write \\\\ for a backslash, \\t for a tab)", start2);
    return value;
  }
  function member(depth) {
    match(blank);
    const start2 = at;
    const name = scalar(STRING, "a key in double quotes");
    if (!take4(":")) fail('":"');
    return { ...node(depth), key: { name, start: start2 } };
  }
  function list2(close2, item) {
    const children = [];
    if (take4(close2)) return children;
    for (; ; ) {
      children.push(item());
      if (take4(close2)) return children;
      if (!take4(",")) fail(`"," or "${close2}"`);
      if (relaxed && take4(close2)) return children;
    }
  }
  function node(depth) {
    match(blank);
    const start2 = at;
    if (depth > LIMITS.jsonLevels) fail(`at most ${LIMITS.jsonLevels} levels`);
    if (take4("[")) {
      const children = list2("]", () => node(depth + 1));
      return { value: children.map((child2) => child2.value), start: start2, end: at, children };
    }
    if (take4("{")) {
      const children = list2("}", () => member(depth + 1));
      const value2 = Object.fromEntries(children.map((child2) => [child2.key?.name, child2.value]));
      return { value: value2, start: start2, end: at, children };
    }
    const value = text2[at] === '"' ? scalar(STRING, "a string that ends on its line") : scalar(LITERAL, "a value");
    return { value, start: start2, end: at };
  }
  match(blank);
  if (at === text2.length) return void 0;
  const root = node(0);
  match(blank);
  if (at < text2.length) fail("the end of the file");
  return root;
}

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
  const close2 = stat.lastIndexOf(")");
  const [state, parent, group, , , foreground, ...rest] = stat.slice(close2 + 2).split(" ");
  const name = stat.slice(stat.indexOf("(") + 1, close2);
  return { name, parent: Number(parent), group, foreground, start: rest[13] ?? "", zombie: state === "Z" };
}
var procStatOf = (pid) => orElse(() => parseProcStat(readFileSync(`/proc/${pid}/stat`, "utf8")));
function parseProcessRow(row) {
  const [, parent, state, start2, name] = /^(\d+) +(\S+) +(\d+|(?:\S+ +){4}\d{4}) +(.*)$/.exec(row.trim()) ?? [];
  if (!start2 || !name) return void 0;
  const zombie = state?.[0] === "Z";
  return { name: name.replace(/^.*\/|\.exe$/gi, ""), parent: Number(parent), start: start2.replace(/ +/g, " "), zombie };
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
var startInMs = (start2) => /^\d+$/.test(start2) ? Number(start2) / 1e4 + Date.UTC(1601, 0) : Date.parse(`${start2} UTC`);
var aliveAt = (time) => time + 6e4;
var OWN_START = Math.ceil(Date.now() - process.uptime() * 1e3) + 2e3;
function isRunning({ pid, start: start2 }, startedBy = Infinity) {
  if (!Number.isInteger(pid) || pid <= 0) return false;
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (errorCode(error) !== "EPERM") return false;
  }
  const latest = SYSTEM.hasProc ? Infinity : startedBy;
  if (!SYSTEM.hasProc && !start2 && latest > Date.now()) return true;
  const info = inspect(pid);
  if (!info || info.zombie) return !info;
  return start2 ? start2 === info.start : !(startInMs(info.start) > latest && startInMs(info.start) <= Date.now());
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
function takeTicket({ dir, key, files }, pid, start2 = "") {
  const number = pid === process.pid ? OWN_START * 1e3 + serial++ % 1e3 : serial++;
  const file = join(dir, [key, keyOf(thisHost()), pid, encodeURIComponent(start2), number].join("@"));
  closeSync(openSync(file, "w"));
  files.add(file);
  return file;
}
function liveOwnerOrDrop(file) {
  const [, host, pid, start2, number] = basename(file).split("@");
  const isLocal = namesOfThisHost().some((name) => keyOf(name) === host);
  const startedBy = Number(number) > 1e15 ? Number(number) / 1e3 : void 0;
  const owner = { pid: Number(pid), start: orElse(() => decodeURIComponent(start2 ?? ""), "") };
  const isEnded = !isLocal && statOf(file)?.uid === process.getuid?.() && isEndedSandbox(host ?? "");
  const isSure = isLocal && (start2 || startedBy && !SYSTEM.hasProc);
  if ((isLocal ? isRunning(owner, startedBy) : !isEnded) && (isSure || ageOf(file) < UNSURE_TICKET_MS))
    return { pid, file, isLocal };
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
  const start2 = held.size > 0 ? identify(pid).start : void 0;
  const tickets = [...held].map((mutex) => takeTicket(mutex, pid, start2));
  return () => tickets.forEach(dropTicket);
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
  const isSettled2 = ({ at, payload }) => payload.length > 0 || Math.abs(Date.now() - at) > WRITING_MS;
  return events.filter(isSettled2).sort((a, b) => a.at - b.at);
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
var lockReason = (gitDir) => readText(join(gitDir, "locked"))?.trim();
var namedBy = (dir) => orElse(() => gitDirOf(dir), "") ?? "";
function movedTo({ path, gitDir, repository }) {
  const siblings = namesIn(dirname(path)).filter((name) => name[0] !== "." || name === basename(path));
  const near = siblings.map((name) => join(dirname(path), name)).find((dir) => samePath(namedBy(dir), gitDir));
  if (near) return realPath(near);
  const inside = path.split(sep).map((_, index, names) => join(repository.path, ...names.slice(index)));
  return inside.find((dir) => basename(namedBy(dir)) === basename(gitDir) && !exists(namedBy(dir)));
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
  const { file, args: argv, ...start2 } = locate(command2, args, env, options);
  const how = { ...start2, cwd, env, input, timeout, maxBuffer: LIMITS.fileBytes, windowsHide: true };
  const { error, status, stdout, stderr } = childProcess().spawnSync(file, argv, how);
  if (errorCode(error) === "ETIMEDOUT") throw new Overdue(`${command2} did not end within ${timeout / 1e3} s`);
  if (error) throw startFailure(error, command2, cwd);
  return { code: status ?? 1, stdout, stderr: stderr.toString() };
}
function run(command2, args, options) {
  const { cwd, env = userEnvironment(), input, timeoutMs, onOutput } = options;
  return new Promise((resolve2, reject) => {
    if (interruption) return reject(new Refusal(`interrupted by ${interruption}`));
    const { file, args: argv, ...start2 } = locate(command2, args, env, options);
    const child2 = childProcess().spawn(file, argv, {
      ...start2,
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
var requireGit = /* @__PURE__ */ once(async () => {
  const options = { cwd: dirname(process.execPath), timeoutMs: 3e4, exeOnly: true };
  const { stdout } = await run("git", ["--version"], options);
  const [version2 = "of unknown version", major, minor] = /(\d+)\.(\d+)\S*/.exec(stdout.toString()) ?? [];
  if (Number(major) > OLDEST[0] || Number(major) === OLDEST[0] && Number(minor) >= OLDEST[1]) return version2;
  throw new Refusal(`git ${version2} is too old`, `Install git ${OLDEST.join(".")} or later.`);
});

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
  const plain2 = orElse(() => JSON.parse(source.text || "{}"));
  if (isObject(plain2) && !("worktree" in plain2)) return [];
  const worktree = parseJson(source.text, file)?.children?.findLast(({ key }) => key?.name === "worktree");
  return [...addMembers(source, worktree, "worktree.")].flatMap(([written, node]) => {
    const key = written.slice("worktree.".length);
    return CLAUDE_KEYS.includes(key) ? assignment(source, node, key, written) : [];
  });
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
var settingsFiles = (root) => [...ownFiles(root), trustFile(root)];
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
function userSettings(root) {
  const layers = readLayers(root, []).filter(({ owner }) => owner === "user");
  return merge(root, layers).settings;
}

// lib/git/config.ts
var configText = (gitDir) => readText(join(gitDir, "config")) ?? "";
async function readConfigEntries(location, file) {
  const output = await git(location, ["config", ...file ? ["--file", file] : [], "-z", "--list"], { hooks: !file });
  return fields(output).map((record) => {
    const [key = "", ...value] = record.split("\n");
    return [key, value.length > 0 ? value.join("\n") : "true"];
  });
}
async function readConfig(location, file) {
  return new Map(await readConfigEntries(location, file));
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
function* searched(start2) {
  const { GIT_CEILING_DIRECTORIES: ceilings = "", GIT_DISCOVERY_ACROSS_FILESYSTEM: across = "" } = process.env;
  const tops = ceilings.split(delimiter).filter(isAbsolute).map(realPath);
  let device;
  for (const dir of upward(start2)) {
    if (dir !== start2 && tops.some((top) => samePath(top, dir))) return;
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
function leaveNotice(store, message, topic = message, items) {
  orElse(() => writeRecord(noticeFile(store, topic), { at: now(), message, items }, { overDamaged: true }));
  for (const old of orElse(() => noticesIn(store), []).slice(0, -MOST_KEPT)) take(store, old);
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
  for (const line2 of fields(await git(location, ["ls-files", "-v", "-s", "-z"], { encoding: "latin1" }))) {
    const record = line2.slice(2);
    const onDisk = () => exists(fileOf(location.path, record));
    if (record.startsWith("160000")) submodules.push(utf8(pathOf(record)));
    else if (line2[0] === "h" || (line2[0] === "S" || line2[0] === "s") && onDisk()) flagged.push(record);
  }
  return { submodules: [...new Set(submodules)], flagged };
}
async function trackedUnder(location, paths) {
  if (paths.length === 0) return [];
  return fields(await git(location, ["ls-files", "-z", "--", ...paths], { env: { GIT_LITERAL_PATHSPECS: "1" } }));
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
var hasFolder = (workspace, member) => isThere(member ? identityOf(member) : identityOfTop(workspace));
var isGone = ({ is: is2 }) => is2 === "missing" || is2 === "away";
var faultIn = (identity) => identity.is === "broken" || identity.is === "foreign" ? identity.why : void 0;
function isThere(identity) {
  const fault = faultIn(identity);
  if (fault) throw fault;
  return identity.is === "present";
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
var isMissing = (workspace) => !existsSync(join(workspace.path, ".git")) && isGone(identityOfTop(workspace));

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
function knownProject({ root, commonDir: recorded }) {
  if (!recorded) return folderProject(root);
  const commonDir = realPath(recorded);
  const unread = { root, store: storeOf(commonDir), repository: { path: root, commonDir } };
  return orElse(() => exists(commonDir) ? projectOf(repositoryOf(commonDir, root)) : unread, unread);
}
function everSeenProjects(onFailure) {
  const isOurs = (project) => {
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
  return allKnown(onFailure).sort(by("root")).map(knownProject).filter(isOurs);
}
var knownProjects = (onFailure) => everSeenProjects(onFailure).filter(isPresent);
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
function aliasTarget(path) {
  if (process.platform !== "win32" || !/^.:\\$|~\d[^\\]*$/.test(path)) return void 0;
  const real = realPath(path);
  return samePath(real, path) ? void 0 : real;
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
  const parse3 = () => orElse(() => JSON.parse(Buffer.concat(chunks).toString().trim()));
  let total = 0;
  for (let chunk = readChunk(); chunk?.length !== 0; chunk = readChunk()) {
    if (chunk) {
      chunks.push(Buffer.from(chunk));
      total += chunk.length;
      if (total > LIMITS.payloadBytes) throw tooLarge("standard input", LIMITS.payloadBytes);
      const value2 = chunk.toString("latin1").trimEnd().endsWith("}") && parse3();
      if (value2) return value2;
    } else if (Date.now() < deadline) sleepNow(1);
    else throw new Refusal("no whole JSON value came on standard input within 5 s");
  }
  const value = parse3();
  if (value !== void 0) return value;
  const cause = `standard input is ${total > 0 ? "not valid JSON" : "empty"}`;
  throw new Refusal(cause, "This program is a hook: it expects an agent's JSON payload.");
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
    isDenial: (output) => output.includes('"deny"')
  }
};

// lib/agents/checkpoint/moment.ts
var RISKY_WORDS = [
  ...['"', " ", "/", ";", "&", "|", "(", "\\n", "\\t"].map((before) => `${before}rm `),
  ...[" -", "\\t"].map((after) => `rm${after}`),
  ...['"', "\\n", ";", ")"].map((after) => ` rm${after}`),
  ...[" -delete", "worktree remove", "--hard", " clean -", " checkout ", " restore ", " stash", " switch "]
];
var isRisky = (actions) => actions.some((one) => one.kind === "shell" && RISKY_WORDS.some((word) => JSON.stringify(one.command).includes(word)));
var PATIENCE_MS = 2e3;
var LONGEST_LINE = 200;
function firstLineOf(text2) {
  const line2 = /\S.*/.exec(text2.slice(0, 1e4))?.[0].trim() ?? "";
  return printable(line2.length > LONGEST_LINE ? `${[...line2].slice(0, LONGEST_LINE - 3).join("")}...` : line2);
}
var isTurn = shaped({ turn: is.time, prompt: optional(is.text) });
function turnOf({ kind, session, prompt = "" }) {
  const file = sessionFile(session, "turn");
  const current = kind === "prompt" ? void 0 : readIfWhole(file, isTurn);
  if (current || kind === "start") return { turn: current?.turn, prompt: current?.prompt };
  const begun = { turn: now(), prompt: firstLineOf(prompt) || void 0 };
  orElse(() => writeRecord(file, begun, { mode: 384, overDamaged: true }));
  return begun;
}
var ONLY_UNDOES = /^(\S*launch |'[^']*(' )?)?\S*treekeep'? undo\b([^;&|\n]|>&)*$/;
function deedsOf(moments, top) {
  const results = moments.filter(({ kind }) => kind === "after");
  const actions = results.flatMap((one) => one.actions);
  const commands = actions.flatMap((one) => one.kind === "shell" ? one.command : []);
  const written = actions.flatMap((one) => one.kind === "write" ? realPath(one.path) : []);
  const edited = written.filter((path) => isWithin(path, top)).map((path) => slashed(relative(top, path)));
  const isCommand = (moment) => !moment.actions.some(({ kind }) => kind === "write");
  const call = results.findLast(isCommand) ?? results.at(-1);
  const { session, turn, prompt } = call ?? moments.at(-1) ?? {};
  if (!call) {
    const isBetween = moments.some(({ kind }) => kind === "start" || kind === "prompt");
    const cause = isBetween ? { by: "hand", cause: "by hand" } : { by: "session", cause: "during the turn", session, turn, prompt };
    return { cause, commands, edited };
  }
  const command2 = call.actions.find((one) => one.kind === "shell")?.command;
  const text2 = firstLineOf(command2 ?? `${call.tool} ${isCommand(call) ? "" : someOf(edited)}`);
  if (results.length === 1 && ONLY_UNDOES.test(command2 ?? ""))
    return { cause: { by: "undo", cause: text2, session }, commands, edited };
  return { cause: { by: isCommand(call) ? "command" : "edit", cause: text2, session, turn, prompt }, commands, edited };
}
function visitOf(moments, top) {
  const last = moments.at(-1);
  const isOpening = last?.kind === "before" && isRisky(last.actions);
  const { cause, commands } = deedsOf(isOpening ? [{ ...last, kind: "after" }] : [], top);
  const first = moments.find(({ kind }) => kind !== "start");
  const task = first?.errand ? firstLineOf(first.errand) : first?.prompt;
  const opens = isOpening ? { cause, commands: commands.map((command2) => command2.slice(0, 4096)) } : void 0;
  return { session: last?.session ?? "", task, opens };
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
var WAIT_MS2 = 3e4;
var withCheckpointMutex = (subject, action) => withMutex(join(stateHome(), "mutexes"), subject, action, WAIT_MS2);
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

// lib/git/patches.ts
function parseRawDiffs(output) {
  const files = [];
  const cells = fields(output).values();
  let commit = "";
  for (const cell of cells) {
    if (cell.startsWith(":")) files.push({ commit, path: cells.next().value ?? "", blob: cell.split(" ")[3] ?? "" });
    else commit = cell;
  }
  return files;
}

// lib/git/status.ts
function parseStatus(output) {
  return fields(output).flatMap((record) => {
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
async function filtersOff(location) {
  const filters = [...(await readConfig(location)).keys()].filter((key) => key.startsWith("filter."));
  if (filters.some((key) => key.includes("="))) throw new Error("a filter cannot be turned off");
  return Object.fromEntries(filters.map((key) => [key, ""]));
}

// lib/git/contents.ts
function contentAt(file, stat = lstatSync(file)) {
  return { bytes: stat.isSymbolicLink() ? readlinkSync(file, "buffer") : readFileSync(file), mode: stat.mode };
}
function blobId(bytes, digits = 40) {
  const hash = require("node:crypto").createHash(digits > 40 ? "sha256" : "sha1");
  return hash.update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
}
async function blobSizes(location, oids) {
  const output = await gitOnEach(location, ["cat-file", "--batch-check"], oids, { env: NO_FETCH });
  const rows = lines(output).map((line2) => line2.split(" "));
  return new Map(rows.flatMap(([oid = "", , size2]) => size2 ? [[oid, Number(size2)]] : []));
}
async function readBlobs(location, oids) {
  const blobs = /* @__PURE__ */ new Map();
  const output = await gitOnEach(location, ["cat-file", "--batch"], oids, { env: NO_FETCH, encoding: "latin1" });
  for (let at = 0; at < output.length; ) {
    const start2 = output.indexOf("\n", at) + 1;
    const [oid = "", , size2] = output.slice(at, start2).split(" ");
    if (size2) blobs.set(oid, Buffer.from(output.slice(start2, start2 + Number(size2)), "latin1"));
    at = size2 ? start2 + Number(size2) + 1 : start2;
  }
  return blobs;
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
  const walk2 = ["rev-list", "--ignore-missing", `-n${MOST_COMMITS}`, ...tips, ...base4 ? ["--not", base4] : [], "--"];
  const flags = ["--stdin", "-r", "-m", "-z", "--root", "--always", "--no-renames", "--diff-filter=d"];
  const output = await git(location, ["diff-tree", ...flags], { input: await git(location, walk2), env: NO_FETCH });
  return parseRawDiffs(output);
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
  const [, base4, , untracked] = parents.trim().split(" ");
  const filesOf = async (commit, from2) => (base4 && commit ? await filesBetween(location, from2, commit) : []).flatMap(
    ({ path, to }) => to && commit ? { path, blob: to.blob, commit } : []
  );
  return { base: base4, files: [...await filesOf(entry, base4), ...await filesOf(untracked)] };
}
async function blobsInHistory(location, files, tips) {
  const ask = ["rev-list", "--objects", "--no-object-names", "--missing=allow-any", "--ignore-missing", "--stdin"];
  const blobs = files.map(({ blob }) => blob);
  const there = new Set(lines(await gitOnEach(location, ask, blobs, { env: NO_FETCH, blocks: true })));
  const paths = files.flatMap(({ path, blob }) => there.has(blob) ? path : []);
  if (paths.length === 0) return /* @__PURE__ */ new Set();
  const input = await git(location, ["rev-list", "--ignore-missing", "-n1000", ...LASTING, ...tips, "--"]);
  const args = ["diff-tree", "--stdin", "-r", "-m", "--root", "--no-renames", "--no-commit-id", ...pathspecOf(paths)];
  return new Set((await git(location, args, { input, env: LITERAL2 })).match(/\b[0-9a-f]{40,64}\b/g));
}
var ANY_EXIT = [...Array(256).keys()];
async function rootCommit(location) {
  const args = ["rev-list", "--ignore-missing", "--max-parents=0", "--first-parent", "HEAD", "--"];
  return (await git(location, args, { expect: [0, 128] })).trim() || void 0;
}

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
  const bytes = (piece, at) => at % 2 ? Buffer.of(piece.charCodeAt(0) - OFFSET) : Buffer.from(piece);
  return Buffer.concat(full.split(ESCAPED).map(bytes));
}

// lib/system/inside.ts
function foldersAbove(path) {
  const folders = [];
  for (let at = path.indexOf("/"); at >= 0; at = path.indexOf("/", at + 1)) folders.push(path.slice(0, at));
  return folders;
}
var folderOf = (path) => path.slice(0, Math.max(path.lastIndexOf("/"), 0));
function statInside(root, path) {
  const isOpen = foldersAbove(path).every((folder) => statOf(join(root, folder))?.isDirectory());
  return isOpen ? statOf(join(root, path)) : void 0;
}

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
function withLists(header, make) {
  const { name, path, gone, parts, skipped } = header;
  const [files, staged] = [make((state) => state.files), make((state) => state.staged)];
  const [deleted, folders] = [make((state) => state.deleted), make((state) => state.folders)];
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
  const isWanted = (id) => Number(id) < Number(step.id) && Number(id) >= Number(downTo);
  yield step;
  yield* stepsIn(history, stepIds(history).filter(isWanted));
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
var blobsDir = ({ dir }) => join(dir, "blobs");
var COMPRESSED_BYTES = 64 * 1024;
var zlib = () => require("node:zlib");
var blobFile = (history, { blob, size: size2 }) => join(blobsDir(history), size2 > COMPRESSED_BYTES ? `${blob}.gz` : blob);
function writeBlob(history, blob, bytes) {
  const file = blobFile(history, { blob, size: bytes.length });
  if (statOf(file)?.size || history.unstored?.set(blob, bytes)) return 0;
  makeOneDir(blobsDir(history));
  const data = file.endsWith(".gz") ? zlib().gzipSync(bytes, { level: 1 }) : bytes;
  writeAtomic(file, data, draftIn(history));
  return data.length + BLOCK_BYTES;
}
function readBlob(history, saved) {
  const file = blobFile(history, saved);
  const data = readBytes(file);
  const stored = data && file.endsWith(".gz") ? orElse(() => zlib().gunzipSync(data)) : data;
  const bytes = history.unstored?.get(saved.blob) ?? stored;
  if (bytes && blobId(bytes, saved.blob.length) === saved.blob) return bytes;
  throw new Refusal(data ? `its saved copy ${file} is damaged` : "its saved copy was deleted to make room");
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
  const listed = [was, now2].flatMap(({ files, deleted }) => [...pathsOf(files), ...deleted]);
  const read2 = committed.size > 0 ? { old: readerOf(before, "from"), next: readerOf(after, "to") } : void 0;
  const differs = (path) => !read2 || !committed.has(path) || read2.old(path) !== read2.next(path);
  return [.../* @__PURE__ */ new Set([...listed, ...committed.keys()])].filter(differs).sort();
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

// lib/agents/checkpoint/news.ts
var isNews = shaped({
  line: is.text,
  /** The project, the history, and the step that records the loss. */
  root: is.fullPath,
  history: is.text,
  checkpoint: is.text,
  /** The session and subagent whose command it was. */
  session: optional(is.text),
  to: optional(is.text)
});
function treekeepCommand() {
  if (onPath("treekeep")) return "treekeep";
  const [installed, launcher] = [join(dataHome(), "bin", "treekeep"), besideSelf(RESOURCES.launcher)];
  if (exists(installed)) return shellQuote(slashed(installed));
  return exists(launcher) ? `${shellQuote(slashed(launcher))} treekeep` : "treekeep";
}
function newsOf({ history, step, fresh }, { session, subagent }, workspace) {
  const untold = new Set(fresh?.untold);
  const lost = fresh ? step.lost.filter((path) => !untold.has(path)) : [];
  if (lost.length === 0) return [];
  const { name, gone } = step.now;
  const what = `${plural(lost.length, "uncommitted file")} (${someOf(lost)})`;
  const cause = gone ? `the folder of ${name} has gone, with ${what}` : `${name} has lost ${what}`;
  const command2 = `${treekeepCommand()} undo ${wordFor(workspace, history)} ${flagsForLoss(step)}`;
  const line2 = printable(`treekeep: ${cause}. If that was not meant, this brings it back: ${command2}`);
  return [{ line: line2, root: history.project.root, history: history.id, checkpoint: step.id, session, to: subagent }];
}
function isCurrent(news) {
  const present = presentOf(historyNamed(projectAt(news.root), news.history));
  for (const { step, files } of present ? lossesIn(present) : [])
    if (step.id === news.checkpoint) return files.length > 0;
  return false;
}
var currentLines = (all) => all.flatMap((news) => orElse(() => isCurrent(news), true) ? news.line : []);
var newsDir = ({ dir }) => join(dir, "checkpoint.news");
function keepNews(launch, news) {
  orElse(() => writeRecord(join(newsDir(launch), `${basename(news.history)}-${news.checkpoint}.json`), news));
}
function takeNews(launch, isFor) {
  return ownFilesIn(launch.dir, newsDir(launch), /./).flatMap((file) => {
    const news = readIfWhole(file, isNews);
    return (!news || isFor(news)) && removeFile(launch.dir, file) ? news ?? [] : [];
  });
}

// lib/git/head.ts
var usesReftable = (repository) => exists(join(repository.commonDir, "reftable"));
var HEADS = "refs/heads/";
var shortName = (ref2) => ref2.replace(/^refs\/(heads|remotes|tags)\//, "");
function headInFile(gitDir) {
  const text2 = orElse(() => readLine(join(gitDir, "HEAD")), "") ?? "";
  return text2.startsWith("ref:") ? { branch: shortName(text2.slice(4).trim()) } : { detachedAt: oidIn(text2) };
}
var RETURN_FILES = { "rebase-merge/head-name": HEADS, "rebase-apply/head-name": HEADS, BISECT_START: "" };
function returnBranch(gitDir) {
  for (const [file, prefix2] of Object.entries(RETURN_FILES)) {
    const text2 = readText(join(gitDir, file))?.trim();
    if (text2?.startsWith(prefix2) && !/^[0-9a-f]{40,}$/.test(text2)) return text2.slice(prefix2.length);
  }
  return void 0;
}
function branchNow({ gitDir, repository }) {
  const ask = () => askGitNow(explicitLocation(gitDir), ["symbolic-ref", "-q", "HEAD"]).stdout.toString();
  return (usesReftable(repository) ? shortName(ask().trim()) : headInFile(gitDir).branch) || returnBranch(gitDir);
}
var textIn = (gitDir, file) => orElse(() => readText(join(gitDir, file)), "") ?? "";
var incomingCommit = (gitDir) => ["MERGE_HEAD", "REBASE_HEAD", "CHERRY_PICK_HEAD"].map((name) => oidIn(textIn(gitDir, name))).find(Boolean);
var autostashIn = (gitDir) => ["rebase-merge/autostash", "rebase-apply/autostash", "MERGE_AUTOSTASH"].flatMap(
  (name) => oidIn(textIn(gitDir, name)) ?? []
);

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
var pendingIntents = (project) => intentFiles(project).flatMap((file) => intentIn(file) ?? []);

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
  const steps = pattern.replace(/\*+/g, "*").split("").map((char) => char === "*" ? STAR : (other) => other === char);
  return (text2) => matchesRuns(steps, text2);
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
function setTest(token, ignoresCase) {
  const isNegated = /^\[[!^]./.test(token.slice(0, -1));
  const members = token.slice(isNegated ? 2 : 1, -1).replace(IN_SET, (_, name, from2, to) => {
    if (name) return Object.hasOwn(CLASSES, name) ? CLASSES[name] ?? "" : "";
    return to > from2 ? `${coded(from2)}-${coded(to)}` : coded(from2);
  });
  const set = new RegExp(`[${members}]`, ignoresCase ? "i" : "");
  return (char) => set.test(char) !== isNegated;
}
function nameTest(tokens, ignoresCase) {
  const fold = (text2) => ignoresCase ? text2.toLowerCase() : text2;
  const steps = tokens.map((token) => {
    if (token[0] === "*") return STAR;
    if (token === "?") return () => true;
    if (token === "[" || token === "\\") return () => false;
    const wanted = fold(token.slice(-1));
    return token[0] === "[" ? setTest(token, ignoresCase) : (char) => char === wanted;
  });
  return (name) => matchesRuns(steps, fold(name));
}
function ruleOf(line2, ignoresCase) {
  let end = line2.length;
  while (line2[end - 1] === " " && line2[end - 2] !== "\\") end--;
  const [isNegated, needsFolder] = [line2[0] === "!", line2[end - 1] === "/"];
  const text2 = line2.slice(isNegated ? 1 : 0, needsFolder ? end - 1 : end);
  const parts = [[]];
  for (const token of text2.replace(/^\//, "").match(TOKEN) ?? []) {
    if (token === "/" || token === "\\/") parts.push([]);
    else parts.at(-1)?.push(token);
  }
  if (!text2.includes("/")) {
    const fits = nameTest(parts.flat(), ignoresCase);
    return { isNegated, needsFolder, matches: (names) => fits(names.at(-1) ?? "") };
  }
  const steps = parts.flatMap((part, index, all) => {
    if (!/^\*\*+$/.test(part.join(""))) return nameTest(part, ignoresCase);
    return index === all.length - 1 ? [STAR, () => true] : STAR;
  });
  return { isNegated, needsFolder, matches: (names) => matchesRuns(steps, names) };
}
function patternTest(line2, ignoresCase) {
  const { needsFolder, matches } = ruleOf(line2, ignoresCase);
  return (path, isFolder3) => (isFolder3 || !needsFolder) && matches(path.split("/"));
}
var FOR_NOW = "# treekeep takes the next line out again: ";
var LINES_FOR_NOW = new RegExp(`^${FOR_NOW}/(.+)\\r?\\n/\\1\\r?\\n`, "gm");
async function ignoredAmong(location, paths) {
  const plain2 = paths.map((path) => `./${path}`);
  const output = await gitOnEach(location, ["check-ignore", "--no-index", "-z", "--stdin"], plain2, { expect: [0, 1] });
  return new Set(fields(output).map((path) => path.slice(2)));
}

// lib/state/declared.ts
var fileOf2 = (store) => join(store, "caches", `${keyOf(stateHome())}.json`);
var isDeclared = shaped({ patterns: each(is.text) });
var declaredCaches = (store) => readRecord(fileOf2(store), isDeclared)?.patterns ?? [];

// lib/workspace/inspect/patterns.ts
var patternsOf = ({ store }, settings) => [
  ...settings.caches,
  // A stored pattern that matches every name would release every leftover, so it is passed over.
  ...declaredCaches(store).filter((pattern) => !matchesEveryName(pattern))
];
var isProtection = (pattern) => pattern.trimStart().startsWith("!");
var ALL_INSIDE = /(?<=.\/)(\*\*\/)?\*+\s*$/;
function testOf(pattern) {
  const line2 = pattern.trim().replace(/^\.\//, "/");
  const folder = line2.replace(ALL_INSIDE, "");
  const tests = [.../* @__PURE__ */ new Set([line2, folder])].map(
    (one) => patternTest(one.startsWith("/") ? one : `**/${one}`, !SYSTEM.isCaseSensitive)
  );
  const ending = pattern.startsWith("*") ? pattern.slice(1) : `/${pattern}`;
  return (path, isFolder3) => tests.some((fits) => fits(path, isFolder3)) || `/${path}`.endsWith(ending);
}
function matcherOf(patterns, place = "") {
  if (patterns.length === 0) return () => void 0;
  const tests = patterns.map(testOf);
  const fits = (path, isFolder3) => tests.some((test) => test(path, isFolder3) || !!place && test(`${place}/${path}`, isFolder3));
  const fitsFolder = remembering((folder) => fits(folder, true));
  return (path, isFolder3, but) => foldersAbove(path).find((folder) => !but?.has(folder) && fitsFolder(folder)) ?? (!but?.has(path) && fits(path, isFolder3) ? path : void 0);
}
var matchesEveryName = (pattern) => !isProtection(pattern) && ["k.7/k.7/k.7/k.7", "wz_3-m.v8q/wz_3-m.v8q/wz_3-m.v8q/wz_3-m.v8q"].every((path) => matcherOf([pattern])(path, false));
function userRules(patterns, place, before = []) {
  const names = patterns.filter((pattern) => !isProtection(pattern));
  const protections = patterns.filter(isProtection).map((pattern) => pattern.trimStart().slice(1));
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

// lib/system/databases.ts
var ENDINGS = ["-wal", "-shm", "-journal", ".wal"];
var SIDE_FILE = /(?<=[^/])(-wal|-shm|-journal|\.wal)$/;
var databaseOf = (path) => path.replace(SIDE_FILE, "");
var withSideFiles = (path) => ["", ...ENDINGS].map((ending) => databaseOf(path) + ending);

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
  return isPE || COMPILED_START.some((start2) => text2.startsWith(start2));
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

// lib/workspace/core/branches.ts
var checkoutsOf = (repository) => [
  ...linkedWorktrees(repository),
  { ...repository, gitDir: repository.commonDir, repository }
];

// lib/workspace/inspect/nested.ts
var isCheckout = (path, names) => names.includes(".git") && (isMangled(path) || !!gitDirOf(path) || namesIn(join(path, ".git")).length > 0);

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
  const listed = /* @__PURE__ */ new Set();
  const sources = new Set(scope.sources);
  const dataFolders = /* @__PURE__ */ new Set();
  const around = {
    root,
    namesIn: (folder) => isMangled(folder) ? [] : listing2(folder).map(({ name }) => name),
    isTracked: (path) => ![path, ...foldersAbove(path)].some((one) => listed.has(one))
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
      if (how === "ignored" || !listed.has(inner)) sort(inner, entry.isDirectory(), how);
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
  return { found, listed, sources, dataFolders, listing: listing2, cacheAt, sort, childrenOf: childrenOf2, searchCaches };
}
var fileIn2 = (dir) => join(dir, "restored.json");
var isRestored = shaped({ files: each(is.string) });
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

// lib/git/private-status.ts
var DEADLINE_MS2 = 3e4;
var onCopy = (copy, config) => ({
  env: { GIT_INDEX_FILE: copy, GIT_OPTIONAL_LOCKS: "1" },
  config: { ...STRICT, "core.splitIndex": "false", "core.ignoreStat": "false", "core.fsync": "none", ...config },
  timeoutMs: DEADLINE_MS2
});
async function copyIndex(location, index, copy) {
  const stat = ifPresent(() => statSync(index));
  const bytes = stat && readBytes(index);
  if (!bytes) return [];
  writeAtomic(copy, bytes);
  utimesSync(copy, stat.atime, Math.floor(stat.mtimeMs / 1e3));
  const { submodules, flagged } = await unusualEntries(location, bytes);
  const options = { ...onCopy(copy), encoding: "latin1" };
  for (const flag of ["--no-assume-unchanged", "--no-skip-worktree"])
    await gitOnEach(location, ["update-index", flag, "-z", "--stdin"], flagged.map(pathOf), options);
  return submodules;
}
async function privateStatus(location, copy, { isUntrusted = false, blocks = false }) {
  const args = [...STATUS, "--ignore-submodules=all", "--branch", "--no-ahead-behind"];
  const output = await git(location, args, { ...onCopy(copy, isUntrusted ? await filtersOff(location) : {}), blocks });
  const records = fields(output);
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
    entries: parseStatus(output),
    /** What is staged and differs from the file. */
    staged
  };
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
var LARGE_BYTES = 1 << 20;
var withoutMode = (content) => content.slice(content.indexOf(":"));
function isCopy({ root, home, main, quick }, path, included) {
  if (!main) return false;
  const [file, original] = [join(root, path), join(main, path)];
  const other = statOf(original);
  if (!other) return false;
  const stat = statOf(file);
  if (stat?.isSymbolicLink()) {
    const target = resolve(dirname(join(home, path)), readlinkSync(file));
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

// lib/workspace/inspect/files.ts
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
  const { workspace, patterns } = job;
  const place = slashed(relative(workspace.path, root));
  const fromTop = (path) => place ? `${place}/${path}` : path;
  const isLoose = ({ kind }) => kind === "untracked" || kind === "ignored";
  const tracked = [...new Set(entries.filter((entry) => !isLoose(entry)).map(({ path }) => path))];
  const isAbsent = (path) => orElse(() => statInside(root, path)?.isDirectory() ?? !isMangled(path), false);
  const deleted = new Set(
    entries.flatMap(({ kind, path }) => /^(deleted|staged|conflict)$/.test(kind) && isAbsent(path) ? path : [])
  );
  const replaced = [...deleted].filter((path) => statInside(root, path));
  const members = [...workspace.members.map(({ path }) => path), realPath(stateHome())];
  const scope = { root, members, rules: userRules(patterns, place) };
  const folders = replaced.map((path) => ({ kind: "untracked", path: `${path}/` }));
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
  for (const listed of /* @__PURE__ */ new Set([...tracked.filter((path) => !deleted.has(path)), ...how.keys(), ...singled])) {
    const names = isMangled(listed) ? unmangled(root, listed) : [listed];
    const skip = (why) => skipped.push({ path: listed, why });
    if (isMangled(posix.dirname(listed)) && names.length === 0) skip("in a folder whose name is not UTF-8");
    for (const path of names) {
      const stat = orElse(() => statOf(rawPath(root, path)), null);
      if (stat === null) skip("cannot be read");
      else if (stat?.isDirectory() && !singled.has(path)) skip("a folder whose name is not UTF-8");
      else if (stat?.isFile() || stat?.isSymbolicLink())
        files.push({
          path: fromTop(path),
          stat,
          isUnmerged: unmerged.has(path),
          ignored: (how.get(listed)?.how ?? (singled.has(path) && kindAround(path))) === "ignored" || void 0,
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
  const status = await privateStatus(checkout, copy, options).catch(async (error) => {
    if (!isReused || !(error instanceof GitError)) throw error;
    removeFile(indexDir, copy);
    return privateStatus(checkout, (await privateIndex(indexDir, checkout, place)).copy, options);
  });
  const { head, branch, entries } = status;
  const commonDir = slashed(relative(workspace.project.root, repository.commonDir));
  const part = { place, commonDir, submodule, head, branch, target: record?.target, request: record?.request };
  const staged = status.staged.map((one) => ({ ...one, path: posix.join(place, one.path) }));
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
  const { bytes, mode } = content;
  const blob = blobId(bytes, like?.length);
  keep(blob, bytes);
  return { path, blob, size: bytes.length, mode, blank: bytes.length <= 2 && !String(bytes).trim() || void 0 };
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
    const [old, bytes] = [known.get(oid), blobs.get(oid)];
    if (old) return { path, blob: oid, size: old.size, mode, blank: old.blank };
    if (bytes) return saveContent(job, path, { bytes, mode }, oid);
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
      const fitting = contents.filter(({ bytes }) => bytes.length <= CHECKPOINT_LIMITS.fileBytes);
      const saved = fitting.map((file) => saveContent(job, fromTop(file.path), file, entry));
      stashed.push({ entry: commit, part: { ...part, head: base4, stashes: void 0 }, files: saved });
    }
  }
  return stashed;
}

// lib/workspace/checkpoint/survey.ts
function originTest({ cause = ASKED, edited = [], generated = [] }, scans, before) {
  const [isEdited, isGenerated2] = [new Set(edited), new Set(generated)];
  const known = once(() => new Set(before?.files.map(({ blob }) => blob)));
  const hasPopped = scans.some(({ part }) => part && before && entriesOnlyIn(samePart(before, part), part).length > 0);
  function hasBegunMerge({ checkout, part }) {
    const incoming = checkout && incomingCommit(checkout.gitDir);
    return incoming && part && before && incoming !== samePart(before, part)?.incoming;
  }
  const merged = once(() => cause.by === "command" && scans.some(hasBegunMerge) || void 0);
  return ({ path, blob }, old) => {
    if (isGenerated2.has(path)) return { by: "command" };
    const by2 = cause.by === "command" || cause.by === "edit" ? cause.by : void 0;
    if (!by2 || by2 === "edit" && !isEdited.has(path)) return {};
    const isNew = !hasPopped && !known().has(blob) && (!old || old.turn === cause.turn);
    return { by: isEdited.has(path) ? "edit" : by2, turn: isNew ? cause.turn : void 0, merged: merged() };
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
  const { settings, isMidTurn, isAlone, dryRun, edited = [] } = options;
  const patterns = orElse(() => patternsOf(project, settings), []);
  const singled = [...edited, ...pathsOf(job.before?.files.filter((file) => file.singled || file.by === "edit") ?? [])];
  const scan = (indexDir) => scanWorkspace({ workspace, indexDir, patterns, singled, blocks: isAlone && members.length === 1 });
  const scans = await (dryRun ? withScratch(scan) : scan(history.dir));
  for (const { checkout, part } of scans)
    if (checkout && part) part.stashes = await stashesOf(checkout, part, job.before && samePart(job.before, part));
  const mayWait = (path) => !!isMidTurn && !edited.includes(path);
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
function namesOf(commands, edited, top, gone) {
  const simple = commands.flatMap((command2) => command2.split(/[;&|\n]/));
  const deleting = simple.filter((one) => DELETES.test(one));
  const moves = simple.filter((one) => MOVES.test(one)).map((one) => wordsOf2(one, top));
  const [deleted, words] = [new Set(wordsOf2(deleting.join("\n"), top)), new Set(wordsOf2(commands.join("\n"), top))];
  const patterns = [...words].filter((word) => word.includes("*")).map(starMatcher);
  const isWord = (end) => words.has(end) || patterns.some((fits) => fits(end));
  const byEnd = groupBy(gone.flatMap(endsOf), (end) => end);
  const isDeleted = (end, at) => deleted.has(end) && (at === 0 || byEnd.get(end)?.length === 1);
  return {
    /** Whether a command deletes this very file, and not another of its name. */
    deletes: (path) => edited.includes(path) || endsOf(path).some(isDeleted),
    /** The ends of the paths to which a command may have moved it. */
    targets: (path) => moves.flatMap((words2) => targetsOf(words2, path)),
    /** Whether a command names it by its path, a folder around it, or a pattern. */
    covers: (path) => edited.includes(path) || [path, ...foldersAbove(path)].flatMap(endsOf).some(isWord)
  };
}

// lib/workspace/checkpoint/revert.ts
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
  const { history, after, changed, commands, edited, cause } = job;
  if (vanished.length === 0 || after.gone) return { lost: vanished, untold: [] };
  const top = topOf(history, after);
  const names = namesOf(commands, edited, top, pathsOf(vanished));
  const { isRebuilt, hasSuccessor } = outputTests(job);
  const isOfThisTurn = ({ turn }) => !!turn && turn === cause.turn;
  const isDeleted = ({ path }) => !after.deleted.includes(path) && !exists(rawPath(top, path));
  const isScratch = (file) => isOfThisTurn(file) && names.deletes(file.path) && isDeleted(file);
  const isOutput = (file) => isRebuilt(file) || cause.by !== "command" && hasSuccessor(file);
  const lost = vanished.filter((file) => !isScratch(file) && !isOutput(file));
  const isNamed = (file) => (isOfThisTurn(file) || isGenerated(file)) && names.covers(file.path);
  const hasContent = (path) => orElse(() => statInside(top, path)?.size);
  const written = once(() => new Set(changed.filter(hasContent).flatMap(endsOf)));
  const isMoved = ({ path }) => names.targets(path).some((end) => written().has(end));
  const isTakenBack = (file) => isOfThisTurn(file) && file.by === "command" && hasContent(file.path) && !commands.some((one) => /\bgit\b/.test(one));
  const contents = new Set(after.files.map(({ blob }) => blob));
  const isMeant = (file) => isNamed(file) || isMoved(file) || isTakenBack(file) || hasSuccessor(file) || contents.has(file.blob);
  return { lost, untold: pathsOf(lost.filter(isMeant)) };
}

// lib/workspace/checkpoint/judge.ts
async function marksOf({ repository, gitDir }) {
  const moves = (await readReflog(repository, gitDir, "HEAD").catch(() => [])).length;
  return { moves, incoming: incomingCommit(gitDir) };
}
function suspectsOf({ history, before, after, difference: { was, now: now2 }, edited }) {
  const top = topOf(history, after);
  const [earlier, later] = [byPath(before.files), byPath(after.files)];
  const [staged, stillStaged] = [byPath(before.staged), byPath(after.staged)];
  const moved = new Set(now2.files.map(({ blob }) => blob));
  const [vanished, replaced] = [[], []];
  for (const old of contentsOf(was).values()) {
    const { path, blob, blank } = old;
    const file = later.get(path);
    const isOnlyStaged = earlier.get(path) !== old;
    if (isOnlyStaged && (file || earlier.has(path) || stillStaged.has(path))) continue;
    if (old.conflicted || file?.blob === blob || moved.has(blob) && !blank) continue;
    const hasContent = file ? !file.blank : orElse(() => statInside(top, path)?.isFile(), false);
    if (hasContent && edited.includes(path)) continue;
    if (hasContent && old.ignored) {
      const present = !file && orElse(() => versionOnDisk(top, path, digitsOf(before, path)));
      if (present && present.blob !== blob) replaced.push({ ...old, blob: present.blob });
    } else if (file ? file.blank && !blank || file.blob === staged.get(path)?.blob : !isOnDisk(top, old))
      vanished.push(old);
    else if (file && !blank) replaced.push(file);
  }
  return { vanished, replaced };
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
  const [vanished = [], replaced = []] = [suspects.vanished, suspects.replaced].map(
    (all) => all.filter(({ path }) => partOf(before, path) === part)
  );
  const [repository, now2] = [repositoryOfPart(history, part), after.gone ? void 0 : samePart(after, part)];
  if (!repository) return { lost: vanished };
  const fromTop = (file) => ({ ...file, path: posix.join(part.place, file.path) });
  const onlyStaged = vanished.filter((file) => job.difference.was.staged.includes(file));
  const inside = [...replaced, ...onlyStaged].map(({ path, blob }) => ({
    path: posix.relative(part.place, path),
    blob
  }));
  const known = await blobsInHistory(repository, inside, [part.head ?? [], part.stashes ?? []].flat());
  const putBack = new Set(pathsOf(replaced.filter(({ blob }) => known.has(blob))));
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
  const merged = new Set(part.incoming && part.incoming !== now2?.incoming ? pathsOf(written) : []);
  const isGivenUp = (file) => file.merged && merged.has(file.path);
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
function areMinor({ history, after, commands, edited }, files) {
  const names = once(() => namesOf(commands, edited, topOf(history, after), pathsOf(files)));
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
  const outside = suspects.vanished.filter(({ path }) => !partOf(before, path));
  const { lost: all, untold } = withoutRoutine(job, [...outside, ...parts.flatMap((part) => part.lost)]);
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
async function settleHistories(project, isWanted = false) {
  const [dir, stamp] = [historiesDir(project), stampOfClone(project)];
  const record = projectRecordIn(dir);
  const hasOld = oldHistories(project).length > 0;
  const lacksOrigin = isWanted && project.repository && !record?.origin;
  if (record?.stamp === stamp && !hasOld && !lacksOrigin) return;
  const isOwn = (other) => projectRecordIn(other)?.stamp === stamp;
  if (!isWanted && !hasOld && !(record && exists(anchorOf(project))) && !pathsIn(checkpointsHome()).some(isOwn)) return;
  await withCheckpointMutex(dir, async () => {
    await settle(project, dir, stamp);
    migrateHistories(project);
  });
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
    const start2 = was?.head ?? record?.start ?? (part?.branch && part.head);
    if (!part?.head || part.head === start2) continue;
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
function mayHaveCaused({ by: by2, session, turn = "" }, edited, last) {
  if (last.session === session) return false;
  if (by2 === "edit") return edited.some((path) => last.changed.includes(path));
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
async function take2(history, workspace, options, rewrite) {
  const { dryRun, say, open, commands = [], edited = [] } = options;
  const ids = stepIds(history);
  const last = presentOf(history, ids);
  let [bytes, read2] = [0, 0];
  const keep = (blob, content) => {
    read2 += content.length + BLOCK_BYTES;
    bytes += writeBlob(history, blob, content);
  };
  const job = { before: last?.state, since: last ? Date.parse(last.step.at) : 0, keep };
  const found = workspace ? await survey(history, workspace, job, options) : absence(history, last?.state);
  if (!found) return last;
  const after = found.state;
  const stored = last?.state ?? { ...after, ...NO_FILES };
  const before = rewrite ? withExactly(stored, rewrite) : stored;
  const difference = differenceOf(before, after);
  const isDue = !dryRun && (!last || last.behind >= MOST_BEHIND || read2 > MOST_READ);
  const seen = (last && causeOfDelay(last.step, difference, options.cause)) ?? options.cause ?? ASKED;
  if (last && isNoDifference(difference) && !mayHaveCaused(seen, edited, last.step)) {
    if (isDue) writeSnapshot({ ...last, state: { ...last.state, files: after.files } });
    return last;
  }
  for (const { checkout, part } of found.scans) if (checkout && part) Object.assign(part, await marksOf(checkout));
  const follows = last && !before.gone;
  const changed = rewrite?.changed ?? (follows ? await changedBetween(history, before, after) : []);
  const judging = { history, before, after, difference, changed, cause: seen, commands, edited, keep, ...open };
  const { untold, ...loss } = follows && seen.by !== "undo" ? await judgeStep(judging) : { lost: [], dropped: [], untold: [] };
  const cause = open && loss.lost.length > 0 ? open.cause : seen;
  bytes += JSON.stringify(difference).length + BLOCK_BYTES;
  const step = {
    id: String(Number(ids[0] ?? 0) + 1),
    at: now(),
    follows: last?.step.id,
    ...cause,
    turn: isByHand(cause) ? turnByHand(last) : cause.turn,
    ...difference,
    fileCount: after.files.length,
    changed,
    edited: cause.by !== "undo" && edited.length > 0 ? edited : void 0,
    isUnsure: cause !== seen || void 0,
    isDrift: isDrift(difference, changed) || void 0,
    ...loss,
    existed: rewrite?.existed,
    written: (last?.step.written ?? 0) + bytes
  };
  const taken = { history, step, state: after, fresh: { untold, bytes } };
  if (dryRun) return taken;
  if (workspace) await keepHeads(history, workspace, after, last?.state);
  writeStep(history, step, !!rewrite);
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

// lib/workspace/checkpoint/histories.ts
function ownedHistories(project) {
  const histories = historiesOf(project);
  if (histories.length === 0) return [];
  const main = project.repository && orElse(() => checkoutAt(project.root));
  const live = [...workspacesOf(project), ...main ? [standalone(main)] : []];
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
async function eraseHistory(history) {
  const last = newestIn(history)?.now;
  for (const part of last?.parts ?? []) {
    const repository = repositoryOfPart(history, part);
    const from2 = repository && await tipOfRef(repository, headRef(history));
    if (from2) await updateRefs(repository, [{ ref: headRef(history), from: from2 }]);
  }
  const [steps, aside] = [join(history.dir, "steps"), join(history.dir, `steps-${Date.now()}`)];
  removeFile(history.dir, snapshotFile(history));
  if (exists(steps)) renamePath(steps, aside);
  const freed = eraseTree(checkpointsHome(), history.dir);
  if (last) log("empty", topOf(history, last), `deleted its checkpoints, ${history.id}`);
  return freed;
}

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
  const steps = (await lastCopiesIn(present)).map(({ step }) => step);
  const contents = [...contentsIn(present.state), ...steps.flatMap(contentsBefore)];
  const ids = [present.step.id, ...steps.flatMap(({ id, follows = id }) => [id, follows])];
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
    const lastAt = [newestIn(history)?.at, trashingOf(history)?.at, useOf(history)?.at].sort().findLast(Boolean);
    const isKnown2 = () => workspace && isMainCheckout(workspace) || [...stepsIn(history)].length === stepIds(history).length;
    return !isInUse && !isLast && isOver(lastAt) && isKnown2();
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
    const fail = (error) => void (error instanceof Busy || onFailure(owned.history.dir, error));
    rows.push(...await expireHistory(owned, settings, dryRun).catch(fail) ?? []);
  }
  return [...rows, ...rowsOf(await holdToLimit(historiesOf(project), CHECKPOINT_LIMITS.projectBytes, dryRun))];
}
function expireDeleted(dir, dryRun) {
  const record = projectRecordIn(dir);
  if (!record) return [];
  const { root, anchor, missingSince } = record;
  const isThere2 = exists(anchor) && basename(dir) === keyOf(anchor);
  const since = isThere2 ? void 0 : missingSince ?? now();
  if (since !== missingSince && !dryRun) writeProjectRecord(dir, { ...record, missingSince: since });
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
      rows.push(...expireDeleted(dir, dryRun));
    } catch (error) {
      onFailure(dir, error);
    }
  }
  if (rows.length === 0 && !exists(checkpointsHome())) return rows;
  const histories = everSeenProjects().flatMap(historiesOf);
  return [...rows, ...rowsOf(await holdToLimit(histories, CHECKPOINT_LIMITS.allBytes, dryRun))];
}
var SWEEP_FLAG = "--sweep";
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

// lib/guard/model.ts
var UNKNOWN = "\0";
var SOME_FILE = `./${UNKNOWN}`;

// lib/guard/paths.ts
var MAX_LINKS2 = 40;
var MAX_PATH2 = 4096;
var SEPARATOR2 = sep === "/" ? "/" : /[/\\]/;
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
function resolvePath(facts, path, entry = false) {
  const links = [];
  if (path.startsWith(UNKNOWN)) return { real: UNKNOWN, links };
  const ahead = [];
  let real = "";
  const turnTo = (given) => {
    const target = onDriveOf(real, shellPath(given));
    const { root } = parse(target);
    ahead.push(...target.slice(root.length).split(SEPARATOR2).reverse());
    if (root) real = root.length === 1 ? sep : root;
    const drive = root[1] === ":" && facts.entry(root);
    if (typeof drive === "object" && links.push(root) <= MAX_LINKS2) turnTo(drive.link);
  };
  turnTo(path);
  for (let name = ahead.pop(); name !== void 0; name = ahead.pop()) {
    if (name === "..") real = dirname(real);
    else if (name && name !== ".") {
      const next = real.endsWith(sep) ? real + name : real + sep + name;
      const opaque = entry && ahead.length === 0 || next.includes(UNKNOWN) || isDevice(next);
      const found = opaque ? void 0 : facts.entry(next);
      if (typeof found === "object" && links.push(next) <= MAX_LINKS2) turnTo(found.link);
      else real = next;
    }
  }
  return { real, links };
}
var isDevice = (path) => DEVICE.test(slashed(path));
function entryAt(facts, path) {
  return path.includes(UNKNOWN) ? void 0 : facts.entry(resolvePath(facts, path).real);
}
var checkoutAround2 = (facts, path) => path.includes(UNKNOWN) ? void 0 : facts.checkoutAt(resolvePath(facts, path).real);

// lib/guard/shell/state.ts
var MAX_NESTING = 64;
var MAX_MATCHES = 64;
var TooMuchWork = class extends Error {
};
function spend(run2, work) {
  run2.allowance -= work;
  if (run2.allowance < 0) throw new TooMuchWork();
}
function deeper(level, step) {
  if (++level.depth > MAX_NESTING) throw new TooMuchWork();
  const result = step();
  level.depth--;
  return result;
}
function fork(shell, input = shell.input) {
  return { ...shell, input, variables: Object.create(shell.variables), functions: Object.create(shell.functions) };
}
function lookUp(shell, name) {
  if (name === "PWD") return [slashed(shell.cwd)];
  if (name === "*") return shell.variables["@"];
  if (name in shell.variables) return shell.variables[name];
  const value = /^[1-9]/.test(name) ? shell.variables["@"]?.[Number(name) - 1] : shell.run.facts.variable(name);
  return value === void 0 ? void 0 : [value];
}

// lib/guard/commands/find.ts
var TAKES_ALL = /^(?: -depth| -xdev| -mindepth 1| -type f)*$/;
var TAKES_FOLDERS = /^(?: -(?:depth|xdev|prune|type d|(?:mindepth|maxdepth|mtime|mmin|name) \S+|not)| !)*$/;
function foldersFound({ run: { facts }, cwd }, root, tests, deep) {
  const { real } = resolvePath(facts, from(cwd, root), true);
  if (!TAKES_FOLDERS.test(tests) || real.includes(UNKNOWN) || facts.entry(real) !== "folder") return [];
  const checkout = deep ? facts.checkoutAt(real) : void 0;
  const worktrees = checkout ? facts.checkoutsOf(checkout).map(({ path }) => path) : [];
  const nameTests = [...tests.matchAll(/(! |-not )?-name (\S+)/g)];
  const own = basename(root) === "." || /-mindepth [1-9]/.test(tests) ? [] : [real];
  const below = [...facts.names(real).map((name) => join(real, name)), ...worktrees.filter((path) => path !== real)];
  return [...own, ...below.filter((path) => isWithin(path, real))].filter((path) => nameTests.every(([, not2, name = ""]) => starMatcher(name)(basename(path)) === !not2)).slice(0, MAX_MATCHES).filter((path) => facts.entry(path) === "folder").map((path) => root + path.slice(real.length));
}
function readFind(shell, all) {
  const args = all.filter((arg, index) => index > 0 || !/^-[HLPE]$/.test(arg));
  const start2 = [...args, "-"].findIndex((arg) => /^[-(!]/.test(arg));
  const roots = start2 === 0 ? ["."] : args.slice(0, start2);
  const tests = ["", ...args.slice(start2)].join(" ").replace(/ -(delete|exec|ok).*| -print0?\b/gs, "");
  const deep = args.includes("rm") && !/-maxdepth [01]\b/.test(tests);
  const found = roots.flatMap((root) => [...foldersFound(shell, root, tests, deep), `${root}/${SOME_FILE}`]);
  const commands = [];
  for (let at = start2; at < args.length; at++) {
    if (args[at] === "-delete") commands.push(TAKES_ALL.test(tests) ? ["rm", "-r", ...roots] : ["rm", "{}"]);
    if (!/^-(exec|ok)(dir)?$/.test(args[at] ?? "")) continue;
    const argv = args[at]?.endsWith("dir") ? ["env", "-C", `${roots[0]}`] : [];
    const path = argv.length > 0 ? SOME_FILE : "{}";
    while (++at < args.length && args[at] !== ";" && args[at] !== "+") argv.push(`${args[at]}`.replaceAll("{}", path));
    commands.push(argv);
  }
  return { roots, found, commands };
}

// lib/guard/commands/options.ts
function readArguments(args, valued = "", inOrder = false) {
  const takes = valued.split(" ");
  const options = [];
  const operands = [];
  let ended = false;
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] ?? "";
    if (ended || arg[0] !== "-" || arg === "-") {
      operands.push(arg);
      ended ||= inOrder;
    } else if (arg === "--") ended = true;
    else if (arg[1] === "-") {
      const equals = arg.indexOf("=");
      const name = arg.slice(2, equals < 0 ? void 0 : equals);
      options.push([name, equals >= 0 ? arg.slice(equals + 1) : takes.includes(name) ? args[++index] ?? "" : ""]);
    } else {
      for (let at = 1; at < arg.length; at++) {
        const name = arg.charAt(at);
        const required2 = takes.includes(name);
        const last = required2 || takes.includes(`${name}?`);
        options.push([name, last ? arg.slice(at + 1) || (required2 ? args[++index] ?? "" : "") : ""]);
        if (last) break;
      }
    }
  }
  const values = (names) => {
    const wanted = names.split(" ");
    return options.filter(([name]) => wanted.includes(name)).map(([, value]) => value);
  };
  const has = (names) => values(names).length > 0;
  return { operands, values, has, value: (names) => values(names).at(-1) };
}
var isIn = (word, list2) => !!word && list2.includes(word) && list2.split(" ").includes(word);
function rowOf(table2, name) {
  for (const names in table2) if (isIn(name, names)) return table2[names];
  return void 0;
}

// lib/guard/commands/apply-patch.ts
var HEADER = /^\*\*\* (Add File|Update File|Delete File|Move to): (.+)$/;
function patchWrites(patch2) {
  let updating = false;
  return patch2.split("\n").flatMap((line2) => {
    const [, verb, path] = HEADER.exec(updating ? line2.trimEnd() : line2.trim()) ?? [];
    if (!path) return [];
    updating = verb === "Update File" || verb === "Move to";
    return [{ kind: "write", path: path.trim(), entry: verb === "Delete File" }];
  });
}

// lib/guard/commands/outputs.ts
var realOf = (shell, path) => resolvePath(shell.run.facts, from(shell.cwd, path)).real;
var isFolder2 = (shell, path) => entryAt(shell.run.facts, from(shell.cwd, path)) === "folder";
var filter = (shell, files) => files.length > 0 ? [UNKNOWN] : [shell.input.trimEnd()];
function mayMatch({ input }, pattern = "") {
  const isPlain = !/\[|\\\w|\w[?*{]/.test(pattern) && pattern.split("|").every((choice) => /\w/.test(choice));
  const words = isPlain && pattern.toLowerCase().match(/\w+/g) || [""];
  const lines2 = input.trimEnd().split("\n");
  return lines2.filter((line2) => [UNKNOWN, ...words].some((word) => line2.toLowerCase().includes(word)));
}
function temporaryName(args, shell) {
  const { operands, has, value } = readArguments(args, "p suffix");
  const [template2] = operands;
  if (template2 && !has("p t tmpdir")) return template2;
  return `${value("p tmpdir") || lookUp(shell, "TMPDIR")?.[0] || "/tmp"}/${template2 ?? "tmp.XXXXXXXXXX"}`;
}
var PRINTERS = {
  echo: (args) => [args.slice(/^-[neE]+$/.test(args[0] ?? "") ? 1 : 0).join(" ")],
  printf: ([format = "", ...args]) => /^%s(\\[n0])?$/.test(format) ? args : [UNKNOWN],
  pwd: (args, shell) => [slashed(args.includes("-P") ? realOf(shell, ".") : shell.cwd)],
  dirname: ([path = ""]) => [path[0] === UNKNOWN || path[0] === "-" ? UNKNOWN : dirname(path)],
  basename: ([path = "", suffix]) => [path[0] === "-" ? UNKNOWN : basename(path, suffix)],
  "realpath readlink cygpath": (args, shell) => args.some((arg) => arg.startsWith("--relative")) ? [UNKNOWN] : [slashed(realOf(shell, args.at(-1) ?? ""))],
  mktemp: (args, shell) => [temporaryName(args, shell)],
  "cat sort uniq head tail": (args, shell) => filter(shell, readArguments(args, "k t n").operands),
  ls(args, shell) {
    const { operands, has } = readArguments(args);
    return (operands.length > 0 ? operands : ["."]).flatMap((path) => {
      if (has("d") || !isFolder2(shell, path)) return path;
      const names = shell.run.facts.names(realOf(shell, path)).filter((name) => has("a A") || name[0] !== ".");
      return [...names.slice(0, MAX_MATCHES), SOME_FILE];
    });
  },
  "grep egrep rg"(args, shell) {
    const { operands, has } = readArguments(args, "e f g t m A B C glob type include exclude exclude-dir");
    const paths = operands.slice(has("e f files") ? 0 : 1);
    if (!has("l L files files-with-matches"))
      return has("o c") || paths[0] ? [UNKNOWN] : mayMatch(shell, args.every((arg) => /^([^-]|-[EFi]+$)/.test(arg)) ? operands[0] : "");
    return (paths.length > 0 ? paths : ["."]).map((path) => isFolder2(shell, path) ? `${path}/${SOME_FILE}` : path);
  },
  ": true false [ test mkdir": () => []
};
function outputOf(name, args, shell) {
  const lines2 = rowOf(PRINTERS, name)?.(args, shell) ?? [UNKNOWN];
  return lines2.map((line2) => `${line2}
`).join("");
}

// lib/guard/shell/syntax.ts
var literal = (text2, quoted = true) => ({ kind: "text", text: text2, quoted });
var textOf2 = (word = []) => word.map((part) => part.kind === "text" ? part.text : "").join("");

// lib/guard/shell/expand.ts
var SHIFT = 63232;
var COMMA = "\uF72C";
var BRACES = /\uf77b([^\uf77b\uf77d\uf72c]*\uf72c[^\uf77b\uf77d]*)\uf77d/;
var WILDCARD = /[\uf72a\uf73f]|\uf75b[^\uf75b\uf75d]*\uf75d/g;
var shifted = (by2) => (char) => String.fromCharCode(char.charCodeAt(0) + by2);
var asPattern = (text2) => text2.replace(/[*?[\]{},]/g, shifted(SHIFT));
var asText = (pattern) => pattern.replace(/[\uf72a-\uf77d]/g, shifted(-SHIFT));
function expandBraces(shell, field) {
  const done = [];
  const ahead = [field];
  for (let text2 = ahead.pop(); text2 !== void 0; text2 = ahead.pop()) {
    const choices = BRACES.exec(text2)?.[1]?.split(COMMA).reverse() ?? [];
    spend(shell.run, choices.length * text2.length);
    if (choices.length === 0) done.push(text2);
    for (const choice of choices) ahead.push(text2.replace(BRACES, () => choice));
  }
  return done;
}
function expandWildcards(shell, field) {
  if (field.search(WILDCARD) < 0 || from(shell.cwd, field).includes(UNKNOWN)) return [asText(field)];
  const { facts } = shell.run;
  let paths = [""];
  for (const [index, segment] of field.split(SEPARATOR2).entries()) {
    spend(shell.run, paths.length * (segment.length + 1));
    const fits = starMatcher(asText(segment.replace(WILDCARD, "*")));
    const pathsIn2 = (folder) => {
      if (segment.search(WILDCARD) < 0) return folder + asText(segment);
      const names = facts.names(resolvePath(facts, from(shell.cwd, folder)).real);
      return names.filter((name) => (name[0] !== "." || segment[0] === ".") && fits(name)).map((name) => folder + name);
    };
    paths = paths.flatMap((path) => pathsIn2(index === 0 ? "" : `${path}/`)).slice(0, MAX_MATCHES);
  }
  if (field.endsWith("/")) paths = paths.filter((path) => entryAt(facts, from(shell.cwd, path)) === "folder");
  return paths.length > 0 ? paths : [asText(field)];
}
function modified(values, modifier) {
  const [, operator, operand = ""] = /^(?::?([-=?]))?(.*)/s.exec(modifier) ?? [];
  if (!modifier || operator === "?") return values ?? [UNKNOWN];
  if (operator) return values?.[0] ? values : [operand];
  const value = values?.[0] ?? UNKNOWN;
  if (modifier === "%/*") return [value.replace(/\/[^/]*$/, "")];
  if (modifier === "%.*") return [value.replace(/\.[^.]*$/, "")];
  if (modifier === "##*/") return [value.replace(/.*\//s, "")];
  const start2 = /^#+([^*?[]+)$/.exec(modifier)?.[1];
  if (start2) return [value.startsWith(start2) ? value.slice(start2.length) : value];
  const ending = /^%+([^*?[]+)$/.exec(modifier)?.[1];
  return [!ending ? UNKNOWN : value.endsWith(ending) ? value.slice(0, -ending.length) : value];
}
function valuesOf(shell, part) {
  if (part.kind === "text") return [part.text];
  if (part.kind === "array") return expandWords(shell, part.items);
  if (part.kind !== "variable") {
    const output = walk(fork(shell), part.script).trimEnd();
    return [part.kind === "pipe" ? "/dev/fd/63" : output];
  }
  const values = modified(lookUp(shell, part.name), expandText(shell, part.modifier ?? []));
  spend(shell.run, values.join(" ").length);
  return values;
}
function withHome(shell, word) {
  const [first] = word;
  const match = first?.kind === "text" && !first.quoted && /^(\w+=|:-)?~([^/]*)(.*)$/s.exec(first.text);
  if (!match) return word;
  const [, before = "", user, after = ""] = match;
  const home = user ? void 0 : lookUp(shell, "HOME")?.[0];
  return [literal(before + (home ?? UNKNOWN)), literal(after, false), ...word.slice(1)];
}
function expandText(shell, word) {
  return withHome(shell, word).reduce((text2, part) => text2 + valuesOf(shell, part).join(" "), "");
}
function expandWord(shell, word) {
  const fields2 = [];
  let isOpen = false;
  for (const part of withHome(shell, word)) {
    const values = valuesOf(shell, part);
    const pieces = part.quoted || part.kind === "text" ? values : values.join(" ").split(/\s+/);
    for (const [index, piece] of pieces.entries()) {
      if (index > 0) isOpen = false;
      if (!piece && !part.quoted) continue;
      fields2.push((isOpen ? fields2.pop() : "") + (part.quoted ? piece : asPattern(piece)));
      isOpen = true;
    }
  }
  return fields2.flatMap((field) => expandBraces(shell, field)).flatMap((field) => expandWildcards(shell, field));
}
function expandWords(shell, words) {
  spend(shell.run, words.length);
  return words.flatMap((word) => expandWord(shell, word));
}

// lib/guard/commands/verbs.ts
var MANAGERS = {
  "npm pnpm yarn bun deno": ["package.json", "node_modules"],
  "uv poetry pdm pipenv": ["pyproject.toml", ".venv"],
  composer: ["composer.json", "vendor"],
  bundle: ["Gemfile", "vendor/bundle"],
  mix: ["mix.exs", "deps"],
  pod: ["Podfile", "Pods"],
  "dart flutter": ["pubspec.yaml", ".dart_tool"],
  "terraform tofu": [".terraform", ".terraform"],
  "go cargo dotnet swift": []
};
function packagesOf(shell, root) {
  const text2 = (name) => shell.run.facts.text(join(root, name));
  const listed = /"workspaces"[^[]*\[([^\]]*)/.exec(text2("package.json"))?.[1]?.match(/[^\s",]+/g);
  const patterns = listed ?? text2("pnpm-workspace.yaml").match(/(?<=^ *- ['"]?)[^\s'"]+/gm) ?? [];
  return patterns.flatMap((pattern) => expandWildcards(shell, join(root, asPattern(pattern))));
}
function dependencyFolders(shell, tool, verb, start2) {
  if (isIn(tool, "go cargo")) return verb === "vendor" ? [from(start2, "vendor")] : [];
  const [manifest, folder] = rowOf(MANAGERS, tool) ?? [];
  if (!manifest || !folder) return [];
  const { facts } = shell.run;
  const { real } = resolvePath(facts, from(shell.cwd, start2));
  const top = dirname(facts.checkoutAt(real)?.path ?? real);
  const projects = [...upward(real)].filter((dir) => dir.length > top.length && facts.entry(join(dir, manifest)));
  const [nearest = real] = projects;
  const monorepos = folder === "node_modules" ? projects.map((root) => [root, ...packagesOf(shell, root)]) : [];
  return (monorepos.findLast((all) => all.includes(nearest)) ?? [nearest]).map((dir) => join(dir, folder));
}
var VERBS = "install uninstall add remove update upgrade require init fmt format";
var MANAGER_VERBS = "i ci clean-install rm un up get dedupe prune rebuild reinstall sync lock fix tidy vendor restore dump-autoload";
var GROUPS2 = "mod work pub pip deps package audit";
var SOURCE_VERBS = "init fmt format lock tidy";
var NOT_IN_FOLDER = `grep egrep fgrep zgrep ugrep rg ag ack fd locate cat bat less more head tail wc ls tree stat file
  du diff jq yq man info tldr help whereis whatis apropos pgrep pkill brew port apt apt-get aptitude dnf yum apk zypper
  snap flatpak nix winget choco scoop pipx gem conda mamba micromamba opam cabal stack rustup ghcup nvm fnm volta asdf
  mise pytest jest vitest mocha rspec phpunit cloc tokei scc sg ast-grep pyenv rbenv sdk playwright cypress docker
  podman kubectl oc helm aws gcloud az gh glab`.split(/\s+/);
var FOLDER_FLAGS = "C prefix dir cwd directory project working-dir chdir";
var VALUED = `${FOLDER_FLAGS} manifest-path config filter F location`;
var OWN_VALUED = { npm: "w workspace", composer: "d", "dart flutter": "o output", "gh glab": "R repo" };
var HARMLESS = "h help dry-run dryrun check check-formatted verify-no-changes diff g global system user";
function optionsOf(args, valued) {
  const words = args.filter((arg) => arg !== "--" && arg[0] !== "+");
  const spelledOut = words.map((arg) => arg.replace(/^-(?=[a-z]{3})/, "--"));
  return readArguments(spelledOut, valued);
}
function fromVerb(tool, { operands, has }) {
  if (operands.length === 0) return isIn(tool, "yarn bundle") && !has("v") ? ["install"] : [];
  const words = operands.flatMap((word) => word.startsWith("deps.") ? word.split(".") : word);
  return words.slice(words[0] === "workspace" ? 2 : Number(isIn(words[0], GROUPS2)));
}
function isHarmless(tool, verb, { has, value }) {
  const isGlobal = isIn(tool, "go cargo") && verb.endsWith("install") || value("location") === "global";
  const printsOnly = value("o output") === "none" || value("write") === "false" || has("n") && tool !== "composer";
  return isGlobal || printsOnly || has(HARMLESS);
}
var installIn = (path) => ({ kind: "write", path, guessed: true, installs: true });
function pipEffects(program, args, shell) {
  if (!isIn(args.operands[0], "install uninstall") || args.has(HARMLESS)) return [];
  const path = dirname(program) !== "." ? dirname(dirname(program)) : lookUp(shell, "VIRTUAL_ENV")?.[0];
  return path ? [installIn(path)] : [];
}
function verbEffects(tool, program, argv, shell) {
  if (/^python[\d.]*$/.test(tool) && argv[0] === "-m" && /^(pip|uv|poetry|pdm|pipenv)$/.test(argv[1] ?? ""))
    return verbEffects(argv[1] ?? "", program, argv.slice(2), shell);
  const args = optionsOf(argv, `${VALUED} ${rowOf(OWN_VALUED, tool) ?? ""}`);
  if (/^pip[\d.]*$/.test(tool)) return pipEffects(program, args, shell);
  if (isIn(tool, "gh glab") && /^(?:[pm]r checkout|co)\b/.test(args.operands.join(" ")) && !args.has("h"))
    return [{ kind: "git", path: "." }];
  const isManager = !!rowOf(MANAGERS, tool);
  const [verb = "", ...objects] = isManager ? fromVerb(tool, args) : args.operands;
  if (!isIn(verb, isManager ? `${VERBS} ${MANAGER_VERBS}` : VERBS) || isHarmless(tool, verb, args)) return [];
  const isOperand = (word) => !/^-[^=]*$/.test(argv[argv.indexOf(word) - 1] ?? "");
  const mayBeNoVerb = () => NOT_IN_FOLDER.includes(tool) || !isOperand(verb) || entryAt(shell.run.facts, from(shell.cwd, verb));
  if (!isManager && mayBeNoVerb()) return [];
  const manifest = args.value("manifest-path");
  const folder = manifest ? dirname(manifest) : args.value(FOLDER_FLAGS) || tool === "composer" && args.value("d") || ".";
  const named = isIn(verb, "init fmt format") ? objects.filter(isOperand) : [];
  const paths = named.length > 0 ? named.filter((path) => path !== "-").map((path) => from(folder, path)) : [folder];
  const installs = isIn(verb, SOURCE_VERBS) ? isIn(tool, "terraform tofu") && verb === "init" : true;
  const filled = installs && !folder.includes(UNKNOWN) && !args.has("package-lock-only lockfile-only no-install no-sync");
  return [
    ...paths.map((path) => ({ kind: "write", path, guessed: !isManager })),
    ...(filled ? dependencyFolders(shell, tool, verb, folder) : []).map(installIn)
  ];
}

// lib/guard/commands/writers.ts
function writes(paths, how = {}) {
  return paths.flatMap((path) => path && path !== "-" ? [{ kind: "write", path, ...how }] : []);
}
var REMOVAL = { entry: true, tree: true, leaves: "nothing" };
function everyOperand(valued = "", how = {}) {
  return (args) => writes(readArguments(args, valued).operands, how);
}
function transfer(effects, valued = "t S") {
  return (argv, shell) => {
    const args = readArguments(argv, `${valued} target-directory suffix`);
    const { operands, has, value } = args;
    const folder = value("t target-directory") ?? (operands.length === 1 ? "." : void 0);
    const sources = folder ? operands : operands.slice(0, -1);
    const target = folder ?? operands.at(-1) ?? "";
    const replacesLink = has("n h no-dereference") && typeof shell.run.facts.entry(from(shell.cwd, target)) === "object";
    const isName = has("T no-target-directory") || replacesLink || !(target.endsWith("/") || isFolder2(shell, target));
    const into = folder || sources.length > 1 || !isName;
    return sources.flatMap((source) => effects(source, into ? `${target}/${basename(source)}` : target, args));
  };
}
var install = transfer((_, target) => writes([target], { entry: true }), "t S m o g mode owner group");
var rsync = (args) => {
  const { operands, has } = readArguments(args, "e f exclude include filter exclude-from files-from rsh chmod");
  if (has("n dry-run list-only") || operands.length < 2) return [];
  const local = (paths) => paths.filter((path) => isAbsolute(path) || !/^[^/:]+:/.test(path));
  const sources = has("remove-source-files") ? operands.slice(0, -1) : [];
  return writes(local([...operands.slice(-1), ...sources]));
};
var tar = ([first = "", ...rest]) => {
  const { has, value } = readArguments([first.replace(/^(?!-)/, "-"), ...rest], "f C T X file directory exclude");
  if (has("x extract get")) return has("O to-stdout") ? [] : writes([value("C directory") ?? "."]);
  return has("c r u create append update") ? writes([value("f file")]) : [];
};
var patch = (args) => {
  const { operands, has, value } = readArguments(args, "d i o p r F directory input output strip");
  const file = value("o output") ?? operands[0] ?? ".";
  return has("dry-run") || file === "-" ? [] : writes([from(value("d directory") ?? ".", file)]);
};
function inPlace(valued, program, inOrder = false) {
  return (args) => {
    const { operands, has } = readArguments(args.filter(Boolean), valued, inOrder);
    if (!has("i in-place")) return [];
    return writes(operands.slice(has(program) ? 0 : 1), { entry: !has("follow-symlinks") });
  };
}
function formatter(asked, subcommands = "") {
  return (args) => {
    const { operands, has } = readArguments(args, "config ignore-path ext plugin exclude line-length");
    if (asked ? !has(asked) : has("check check-only diff")) return [];
    if (!isIn(operands[0], subcommands)) return writes(operands);
    return writes(operands.length > 1 ? operands.slice(1) : ["."]);
  };
}
var treekeep = (args) => {
  const { operands, has } = readArguments(args, "C m into");
  const [verb, object] = operands;
  const reserved = (because) => [{ kind: "reserved", cause: `\`treekeep ${verb}\` ${because}` }];
  if (isIn(verb, "trust init")) return reserved("lets the project's settings run commands");
  if (verb === "unpin" || verb === "uninstall" && !has("dry-run")) return reserved("lifts pins");
  if (verb === "merge")
    return reserved("changes a branch outside this worktree").map((one) => ({ ...one, rule: "blockGitRedirects" }));
  if (verb === "cache" && object) return reserved("with a pattern decides which leftovers are deleted for good");
  return verb === "trash" && object === "empty" && has("force") ? reserved("with --force deletes work for good") : [];
};
var WRITERS = {
  "rm rmdir unlink"(args) {
    const { operands, has } = readArguments(args);
    return writes(operands, { ...REMOVAL, tree: has("r R recursive") });
  },
  "trash trash-put rimraf": everyOperand("", REMOVAL),
  "tee sponge shred": everyOperand("n s"),
  touch: everyOperand("d r t date reference"),
  truncate: everyOperand("s r size reference"),
  mkdir(args, shell) {
    const missing = readArguments(args, "m mode").operands.filter((path) => !isFolder2(shell, path));
    return writes(missing, { leaves: "folder" });
  },
  mktemp: (args, shell) => writes([temporaryName(args, shell)]),
  cp: transfer((_, target) => writes([target])),
  mv: transfer((source, target) => [...writes([source], REMOVAL), ...writes([target], { entry: true })]),
  install: (args, shell) => (args.includes("-d") ? everyOperand("m o g") : install)(args, shell),
  ln: transfer(
    (link, target, { has }) => writes([target], { entry: true, leaves: has("s symbolic") ? { link } : "file" })
  ),
  rsync,
  "chmod chown chgrp"(args) {
    const { operands, has } = readArguments(args);
    return writes(operands.slice(has("r w x reference") ? 0 : 1), { tree: has("R recursive"), entry: has("h") });
  },
  "sed gsed": inPlace("e f l i? expression file", "e f expression file"),
  "perl ruby": inPlace("e E i? I? M? m? F? r?", "e E", true),
  dd: (args) => writes(args.filter((arg) => arg.startsWith("of=")).map((arg) => arg.slice(3))),
  sort: (args) => writes([readArguments(args, "o k t T S output").value("o output")]),
  tar,
  patch,
  unzip(args) {
    const { has, value } = readArguments(args, "d P");
    return has("l t p c v Z") ? [] : writes([value("d") ?? "."]);
  },
  zip: (args) => writes(readArguments(args).operands.slice(0, 1)),
  "gzip gunzip bzip2 bunzip2 xz unxz"(args) {
    const { operands, has } = readArguments(args, "S T");
    return has("c l t stdout list test") ? [] : writes(operands, { entry: true });
  },
  curl(args) {
    const { has, value, values } = readArguments(args, "o c D H d X u A e F w b m x T output output-dir");
    const files = [...values("o output").filter((file) => file !== "-"), ...has("O remote-name") ? ["."] : []];
    return writes([...files.map((file) => from(value("output-dir") ?? ".", file)), ...values("c D")]);
  },
  wget(args) {
    const { has, value } = readArguments(args, "O P o T t U output-document directory-prefix");
    return has("spider") ? [] : writes([value("O output-document") ?? value("P directory-prefix") ?? "."]);
  },
  "prettier gofmt goimports shfmt": formatter("w write"),
  "eslint stylelint": formatter("fix"),
  biome: formatter("write fix", "check format lint"),
  "black isort rustfmt": formatter(),
  ruff: (args, shell) => formatter(args[0] === "format" ? void 0 : "fix", "check format")(args, shell),
  "clang-format": formatter("i"),
  "treekeep treekeep.cjs": treekeep,
  node: ([script = "", ...args], shell) => script.endsWith("treekeep.cjs") ? treekeep(args, shell) : [],
  apply_patch: ([text2], shell) => patchWrites(text2 ?? shell.input),
  "pwsh powershell": () => [{ kind: "powershell" }]
};
var READS_NOTHING = "echo printf : true false [ test dirname basename realpath readlink pwd sleep which type";
function effectsOf(name, program, args, shell) {
  if (name.includes(UNKNOWN)) return [{ kind: "unreadable", because: "its program is only known when it runs" }];
  if (args.includes("--help") || args.includes("--version")) return [];
  if (isIn(name, READS_NOTHING)) return [];
  const written = rowOf(WRITERS, name)?.(args, shell) ?? verbEffects(name, program, args, shell);
  const paths = [".", ...args.filter((arg) => arg[0] !== "-" && arg[0] !== UNKNOWN)];
  return [...written, ...paths.map((path) => ({ kind: "read", path }))];
}

// lib/guard/commands/git.ts
var VALUED2 = "m o message output output-directory reason depth branch origin reference file sort format";
var verbs = (list2) => (args) => isIn(args.operands[0], list2);
var CHANGES = {
  "am checkout checkout-index cherry-pick merge pull rebase reset restore revert switch commit": () => true,
  "add stage clean mv rm read-tree push filter-branch update-index update-ref": (args) => !args.has("n"),
  apply: (args) => args.has("apply") || !args.has("check stat numstat summary"),
  "stash bisect": (args) => !verbs("list show create log view visualize")(args),
  "sparse-checkout submodule lfs": verbs("init set add reapply disable update deinit sync pull checkout track migrate"),
  branch: (args) => args.has("m M move u unset-upstream set-upstream-to"),
  "symbolic-ref": (args) => args.operands.length > 1
};
function namedFiles(verb, { operands, has, value }) {
  if (verb === "clone") return [operands[1] ?? SOME_FILE];
  if (verb === "init") return [operands[0] ?? "."];
  if (verb === "bundle") return operands[0] === "create" ? [operands[1]] : [];
  if (verb === "format-patch") return has("stdout") ? [] : [value("o output output-directory") ?? "."];
  if (verb === "config") return operands.length > 1 && !has("get get-regexp") ? [value("f file")] : [];
  return [value(verb === "archive" ? "o output" : "output")];
}
function stashEffects(path, { operands: [verb = "push", ...rest] }) {
  if (isIn(verb, "list show create")) return [];
  const entry = /^(?:(?:refs\/)?stash@\{(\d+)\}|(\d{1,4})|stash)$/.exec(rest[verb === "branch" ? 1 : 0] ?? "0");
  if (!isIn(verb, "pop apply drop branch clear")) return [{ kind: "stash", path, verb: "push", index: 0 }];
  return entry ? [{ kind: "stash", path, verb, index: Number(entry[1] ?? entry[2] ?? 0) }] : [];
}
function worktreesNamed({ run: { facts, listed } }, folder, target) {
  if (target.includes(UNKNOWN)) return listed;
  const commonDir = checkoutAround2(facts, folder)?.commonDir ?? resolvePath(facts, folder).real;
  const named = facts.checkoutsOf({ commonDir }).filter((it) => comparable(it.path).endsWith(comparable(sep + target)));
  if (named.length === 1) return named;
  const checkout = checkoutAround2(facts, from(folder, target));
  return checkout && samePath(checkout.path, resolvePath(facts, from(folder, target)).real) ? [checkout] : [];
}
function worktreeEffects(shell, folder, { operands, values }) {
  const [verb = "", target, destination] = operands;
  const unlocks = verb === "unlock" || values("f force").length > 1;
  const own = (verb === "list" || unlocks && target?.includes(UNKNOWN)) && checkoutAround2(shell.run.facts, folder);
  if (own) shell.run.listed = shell.run.facts.checkoutsOf(own);
  if (!target || !isIn(verb, "add unlock move remove")) return [];
  if (verb === "add") return [{ kind: "add", path: from(folder, target) }];
  const effects = worktreesNamed(shell, folder, target).map(
    (checkout) => ({ kind: "worktree", checkout, verb, unlocks })
  );
  if (unlocks && from(folder, target).includes(UNKNOWN))
    effects.push({ kind: "reserved", cause: "That may lift the pin of a worktree" });
  return [...effects, ...writes([destination && from(folder, destination)])];
}
function cleanEffects(facts, folder, { operands, has, values }) {
  const reaches = values("f force").length > 1 && !has("n") && (has("d") || operands.length > 0);
  const checkout = reaches && checkoutAround2(facts, folder);
  if (!checkout) return [];
  return (operands.length > 0 ? operands : ["."]).map((spec) => {
    const path = spec[0] === ":" ? checkout.path : from(folder, spec.replace(/(?<=^|\/)\*+$/, ""));
    return { kind: "clean", path, checkout };
  });
}
function forcedBranch(verb, { operands, has, value }) {
  if (verb === "update-ref") return /^refs\/heads\/(.+)/.exec(operands[0] ?? "")?.[1];
  if (verb !== "checkout" && verb !== "switch") return void 0;
  return value("B C") ?? (has("ignore-other-worktrees") ? operands[0] : void 0);
}
function printed(shell, folder, verb, args) {
  if (verb === "ls-files" || args.has("name-only") || verb === "grep" && args.has("l")) return `${SOME_FILE}
`;
  const checkout = verb === "rev-parse" ? checkoutAround2(shell.run.facts, folder) : void 0;
  if (args.has("show-toplevel")) return checkout?.path ?? UNKNOWN;
  if (args.has("git-common-dir")) return checkout?.commonDir ?? UNKNOWN;
  return args.has("git-dir absolute-git-dir") && checkout?.gitDir || UNKNOWN;
}
var OWN_OPTIONS = { "checkout switch worktree clone init": "b B c C", config: "f type", clean: "e exclude" };
function followGit(shell, argv) {
  const global = readArguments(argv, "C c git-dir work-tree namespace", true);
  const [verb = "", ...rest] = global.operands;
  const args = readArguments(rest, `${VALUED2} ${rowOf(OWN_OPTIONS, verb) ?? ""}`);
  const folder = global.values("C").reduce(from, shell.cwd);
  const pathFrom = (option, variable) => {
    const path = global.value(option) ?? shell.variables[variable]?.[0];
    return path ? from(folder, path) : void 0;
  };
  const repository = pathFrom("git-dir", "GIT_DIR") ?? folder;
  const files = pathFrom("work-tree", "GIT_WORK_TREE") ?? folder;
  const effects = [];
  if (verb.includes(UNKNOWN))
    effects.push({ kind: "unreadable", because: "its git command is only known when it runs" });
  if (!args.has("dry-run help h")) {
    if (verb === "clean") effects.push(...cleanEffects(shell.run.facts, files, args));
    if (rowOf(CHANGES, verb)?.(args)) effects.push({ kind: "git", path: repository }, { kind: "git", path: files });
    const branch = forcedBranch(verb, args);
    if (branch) effects.push({ kind: "branch", path: repository, branch });
    if (verb === "stash") effects.push(...stashEffects(repository, args));
    if (verb === "worktree") effects.push(...worktreeEffects(shell, folder, args));
    effects.push(...writes(namedFiles(verb, args).map((path) => path && path !== "-" ? from(folder, path) : "")));
  }
  effects.push({ kind: "read", path: repository }, { kind: "read", path: files });
  for (const effect of effects) shell.run.report(effect, shell.cwd);
  return slashed(printed(shell, folder, verb, args));
}

// lib/guard/shell/builtins.ts
function cd(shell, args) {
  const { operands, has } = readArguments(args);
  const [path = lookUp(shell, "HOME")?.[0]] = operands;
  const full = from(shell.cwd, (path === "-" ? lookUp(shell, "OLDPWD")?.[0] : path) ?? UNKNOWN);
  const { facts, report } = shell.run;
  const cwd = full.startsWith(UNKNOWN) ? full : has("P") ? resolvePath(facts, full).real : resolve(full);
  report({ kind: "cd", path: cwd }, shell.cwd);
  shell.variables.OLDPWD = [slashed(shell.cwd)];
  shell.cwd = cwd;
  shell.failed = !cwd.includes(UNKNOWN) && entryAt(facts, cwd) !== "folder";
}
function start(shell, argv, folder) {
  const child2 = fork(shell);
  if (folder) cd(child2, ["-P", folder]);
  const end = argv.findIndex((arg) => !/^\w+=/.test(arg));
  if (end < 0) return UNKNOWN;
  for (const arg of argv.slice(0, end)) child2.variables[arg.replace(/=.*/s, "")] = [arg.replace(/^\w+=/, "")];
  return deeper(shell.run, () => invoke(child2, argv.slice(end)));
}
function wrapper(valued, skipped = 0) {
  return (shell, args) => {
    const { operands, value, has } = readArguments(args, valued, true);
    return !valued && has("v V") ? UNKNOWN : start(shell, operands.slice(skipped), value("C D chdir"));
  };
}
var subshell = (shell, args) => {
  const { operands, has } = readArguments(args, "o O rcfile", true);
  if (has("n version help")) return UNKNOWN;
  const child2 = fork(shell);
  child2.variables["@"] = operands.slice(has("c") ? 2 : 0);
  if (!has("c")) return operands.length === 0 || has("s") ? walkText(fork(child2, UNKNOWN), shell.input) : UNKNOWN;
  child2.variables[0] = [operands[1] ?? UNKNOWN];
  return walkText(child2, operands[0] ?? "");
};
function startForEach(shell, argv, placeholder, items) {
  const template2 = argv.join(" ");
  spend(shell.run, items.length * template2.length + items.join("").length * template2.split(placeholder).length);
  const argvFor = (item) => argv.map((arg) => arg.replaceAll(placeholder, () => item));
  return items.map((item) => start(shell, argvFor(item))).join("");
}
var xargs = (shell, args) => {
  const { operands, value, has } = readArguments(args, "a d E I L n P s i? max-args max-procs delimiter", true);
  const items = (has("a") ? UNKNOWN : shell.input).split(has("I i 0 d") ? "\n" : /\s+/).filter(Boolean);
  const argv = operands.length > 0 ? operands : ["echo"];
  if (has("I i replace")) return startForEach(shell, argv, value("I i replace") || "{}", items);
  const isSingly = value("n L max-args") === "1";
  return isSingly ? startForEach(shell, [...argv, "{}"], "{}", items) : start(shell, [...argv, ...items]);
};
var BUILTINS = {
  cd,
  pushd(shell, [path = UNKNOWN]) {
    shell.variables.DIRSTACK = [...shell.variables.DIRSTACK ?? [], shell.cwd].slice(-MAX_NESTING);
    return cd(shell, [path]);
  },
  popd: (shell) => cd(shell, [shell.variables.DIRSTACK?.pop() ?? UNKNOWN]),
  shift(shell, [count2 = "1"]) {
    shell.variables["@"] = shell.variables["@"]?.slice(Number(count2));
  },
  unset(shell, names) {
    for (const name of names) shell.variables[name] = void 0;
  },
  "read mapfile readarray"(shell, args) {
    const names = readArguments(args, "d n N p u").operands;
    for (const name of names) shell.variables[name] = names.length === 1 ? shell.input.split("\n", 1) : [UNKNOWN];
  },
  "source ."(shell, [path = ""]) {
    shell.run.report({ kind: "read", path }, shell.cwd);
    if (/(^|\/)(bin|Scripts)\/activate$/.test(slashed(path)))
      shell.variables.VIRTUAL_ENV = [from(shell.cwd, dirname(dirname(path)))];
    return UNKNOWN;
  },
  eval: (shell, args) => walkText(shell, args.join(" ")),
  trap: (shell, [handler = ""]) => walkText(fork(shell), handler),
  "sh bash zsh dash ksh": subshell,
  "command exec nohup setsid busybox corepack": wrapper(""),
  "env sudo doas": wrapper("u g p C D unset user group chdir"),
  "nice ionice stdbuf time": wrapper("n c i o e f"),
  "npx bunx uvx": wrapper("p package from"),
  timeout: wrapper("k s kill-after signal", 1),
  xargs,
  find(shell, args) {
    const { roots, found, commands } = readFind(shell, args);
    for (const path of roots) shell.run.report({ kind: "read", path }, shell.cwd);
    for (const argv of commands) startForEach(shell, argv, "{}", found);
    return args.includes("-printf") ? UNKNOWN : `${found.join("\n")}
`;
  },
  git: followGit
};
function invoke(shell, [program, ...args]) {
  if (program === void 0) return "";
  spend(shell.run, args.length + (shell.input.length >> 6));
  const body = shell.functions[program];
  if (body) {
    const { functions, variables } = shell;
    const outer = variables["@"];
    [variables["@"], functions[program]] = [args, void 0];
    const output = runCommand(shell, body);
    [variables["@"], functions[program]] = [outer, body];
    return output;
  }
  const name = basename(program).replace(/\.(exe|cmd)$|@[\w.]+$/i, "");
  const builtin = rowOf(BUILTINS, name);
  if (builtin) return builtin(shell, args) ?? "";
  for (const effect of effectsOf(name, program, args, shell)) shell.run.report(effect, shell.cwd);
  return outputOf(name, args, shell);
}

// lib/guard/shell/parse.ts
function sees(source, pattern) {
  pattern.lastIndex = source.at;
  return pattern.test(source.text);
}
function take3(source, pattern) {
  if (!sees(source, pattern)) return void 0;
  const token = source.text.slice(source.at, pattern.lastIndex);
  source.at = pattern.lastIndex;
  return token;
}
function close(source, closer) {
  if (source.text.startsWith(closer, source.at)) source.at += closer.length;
  else source.problem ??= `a closing ${closer} is missing`;
}
var BARE = /[^ \t\n;&|<>()'"`$\\]+/y;
var QUOTED = /[^"`$\\]+/y;
var BRACED = /[^}'"`$\\]+/y;
var DOCUMENT = /[^`$\\]+/y;
var NAME = /[A-Za-z_]\w*|[\d@*#?$!-]/y;
function readQuote(source, inside, quote) {
  const text2 = take3(source, inside) ?? "";
  close(source, quote);
  return text2;
}
function skipArithmetic(source) {
  if (!take3(source, /\(\(/y)) return false;
  for (let open = 2; open > 0 && source.at < source.text.length; source.at++) {
    if (source.text[source.at] === "(") open++;
    else if (source.text[source.at] === ")") open--;
  }
  return true;
}
function readSubstitution(source, kind, quoted) {
  const outer = source.pending;
  source.pending = [];
  const script = readBlock(source, ")");
  source.pending = outer;
  return { kind, script, quoted };
}
function readDollar(source, quoted) {
  if (skipArithmetic(source)) return literal("0");
  if (take3(source, /\(/y)) return readSubstitution(source, "output", quoted);
  if (!quoted && take3(source, /'/y))
    return literal(readQuote(source, /(?:[^'\\]|\\.)*/sy, "'").replace(/\\./g, UNKNOWN));
  const isBraced = take3(source, /\{/y);
  const name = take3(source, NAME) ?? "";
  if (!isBraced) return name ? { kind: "variable", name, quoted } : literal("$");
  take3(source, /\[[@*]\]/y);
  const modifier = deeper(source, () => readParts(source, BRACED));
  close(source, "}");
  return { kind: "variable", name, quoted, modifier };
}
function readBackquotes(source, quoted) {
  const text2 = readQuote(source, /(?:[^`\\]|\\.)*/sy, "`").replace(/\\([$`\\])/g, "$1");
  const command2 = { kind: "simple", words: [[literal("eval")], [literal(text2)]], redirects: [] };
  return { kind: "output", script: [{ commands: [command2], end: ";" }], quoted };
}
function readParts(source, ordinary, parts = []) {
  const quoted = ordinary === QUOTED || ordinary === DOCUMENT;
  for (; ; ) {
    const run2 = take3(source, ordinary);
    if (run2) parts.push(literal(run2, quoted));
    const char = take3(source, quoted ? /[$`\\]/y : /[$`\\'"]/y);
    if (!char) return parts;
    if (char === "$") parts.push(readDollar(source, quoted));
    else if (char === "`") parts.push(readBackquotes(source, quoted));
    else if (char === "'") parts.push(literal(readQuote(source, /[^']*/y, "'")));
    else if (char === '"') {
      if (sees(source, /"/y)) parts.push(literal(""));
      readParts(source, QUOTED, parts);
      close(source, '"');
    } else {
      const next = take3(source, /./sy) ?? "";
      const isSeparator = sep === char && parts.length > 0 && /[\p{L}\d_.]/u.test(next);
      const isEscape = !quoted && !isSeparator || (ordinary === QUOTED ? '$`\\"' : "$`\\").includes(next);
      if (next !== "\n") parts.push(literal(isEscape ? next : char + next));
    }
  }
}
function readWord(source) {
  if (take3(source, /[<>]\(/y)) return [readSubstitution(source, "pipe", true)];
  const word = readParts(source, BARE);
  if (word.length === 0 || !take3(source, /(?<==)\(/y)) return word;
  const lines2 = [];
  do {
    skipLines(source);
    lines2.push(deeper(source, () => readWords(source)));
  } while (sees(source, /\n/y));
  close(source, ")");
  return [...word, { kind: "array", items: lines2.flat(), quoted: true }];
}
function readDocuments(source) {
  for (const redirect2 of source.pending.splice(0)) {
    const delimiter2 = textOf2(redirect2.target);
    let text2 = "";
    while (source.at < source.text.length) {
      const line2 = take3(source, /[^\n]*\n?/y) ?? "";
      if (line2.replace(redirect2.operator === "<<-" ? /^\t+|\n/g : "\n", "") === delimiter2) break;
      text2 += line2;
    }
    const isQuoted = redirect2.target.some((part) => part.quoted);
    const body = { text: text2, at: 0, depth: source.depth, pending: [] };
    redirect2.target = isQuoted ? [literal(text2)] : readParts(body, DOCUMENT);
    source.problem ??= body.problem;
  }
}
var BLANK = /[ \t]+|\\\n|#[^\n]*/y;
var OPENER = /\(|(?:if|while|until|for|case|\{)(?=[\s(]|$)/y;
var CLOSER = /\)|;[;&]&?|(?:elif|else|fi|done|esac|\})(?=[\s;&|<>()]|$)/y;
var NEXT_ARM = /elif|else|;[;&]&?/y;
var PREFIX = /(?:!|time(?: -p)?|then|do)(?=[\s(])/y;
var CONDITION = /\[\[\s.*?(?:\s\]\]|$)/sy;
var DEFINITION = /function[ \t]+[\w:.-]+(?:[ \t]*\(\))?|[\w:.-]+[ \t]*\([ \t]*\)/y;
var REDIRECT = /&>>?|\d*(?:<<<|<<-?|<[>&]|>[>|&]|[<>](?!\())/y;
var PIPE = /\|(?!\|)&?/y;
var SEPARATOR3 = /&&|\|\||&|;(?![;&])/y;
function skipBlanks(source) {
  while (take3(source, BLANK)) ;
}
function skipLines(source) {
  for (skipBlanks(source); take3(source, /\n/y); skipBlanks(source)) readDocuments(source);
}
function readWords(source, redirects = []) {
  const words = [];
  for (; ; ) {
    skipBlanks(source);
    const operator = take3(source, REDIRECT)?.replace(/^\d+/, "");
    skipBlanks(source);
    const word = readWord(source);
    if (word.length === 0) return words;
    const redirect2 = operator && { operator, target: word };
    if (redirect2) redirects.push(redirect2);
    else words.push(word);
    if (redirect2 && /^<<-?$/.test(redirect2.operator)) source.pending.push(redirect2);
  }
}
function readBlock(source, closer) {
  const body = readList(source);
  close(source, closer);
  return body;
}
function exits(arm) {
  const last = arm.at(-1)?.commands[0];
  return last?.kind === "simple" && textOf2(last.words[0]) === "exit";
}
function readArms(source, closer) {
  const arms = [];
  do {
    skipLines(source);
    if (closer === "esac" && !sees(source, CLOSER)) {
      do
        readWords(source);
      while (take3(source, /[\n(|]/y));
      close(source, ")");
    }
    arms.push(readList(source));
  } while (take3(source, NEXT_ARM));
  close(source, closer);
  const taken = arms.find((arm) => !exits(arm)) ?? arms[0];
  const condition = closer === "fi" && taken !== arms[0] ? arms[0]?.slice(0, 1) ?? [] : [];
  return { kind: "group", body: [...condition, ...taken ?? []], asides: arms.filter((arm) => arm !== taken) };
}
function readFor(source) {
  skipBlanks(source);
  const counts = skipArithmetic(source);
  const [name, keyword, ...items] = counts ? [] : readWords(source);
  if (!keyword) items.push([{ kind: "variable", name: counts ? "?" : "@", quoted: true }]);
  return { kind: "for", name: textOf2(name), items, body: readBlock(source, "done") };
}
function readCompound(source) {
  if (skipArithmetic(source) || take3(source, CONDITION)) return { kind: "simple", words: [] };
  const name = take3(source, DEFINITION)?.replace(/^function\s|[\s()]/g, "");
  if (name) return { kind: "function", name, body: deeper(source, () => readCommand(source)) };
  const opener = take3(source, OPENER);
  if (opener === "(") return { kind: "group", body: [], asides: [readBlock(source, ")")] };
  if (opener === "{") return { kind: "group", body: readBlock(source, "}"), asides: [] };
  if (opener === "if" || opener === "case") return readArms(source, opener === "if" ? "fi" : "esac");
  if (opener === "for") return readFor(source);
  return opener ? { kind: "while", body: readBlock(source, "done") } : void 0;
}
function readCommand(source) {
  do
    skipLines(source);
  while (take3(source, PREFIX));
  const redirects = [];
  const compound = readCompound(source);
  skipBlanks(source);
  const words = sees(source, CLOSER) || sees(source, PREFIX) ? [] : readWords(source, redirects);
  if (compound ? words.length > 0 : sees(source, /\(/y)) source.problem ??= "a word or a ( is out of place";
  return { ...compound ?? { kind: "simple", words }, redirects };
}
function readList(source) {
  const script = [];
  for (skipLines(source); source.at < source.text.length && !sees(source, CLOSER); skipLines(source)) {
    const commands = [];
    do
      commands.push(deeper(source, () => readCommand(source)));
    while (take3(source, PIPE));
    script.push({ commands, end: take3(source, SEPARATOR3) ?? ";" });
  }
  return script;
}
function parse2(text2) {
  const source = { text: text2, at: 0, depth: 0, pending: [] };
  const lists = [readList(source)];
  for (let closer = take3(source, CLOSER); closer; closer = take3(source, CLOSER)) {
    source.problem ??= `a ${closer} is out of place`;
    lists.push(readList(source));
  }
  return { script: lists.flat(), problem: source.problem };
}

// lib/guard/shell/walk.ts
var BASE_ALLOWANCE = 2e5;
var ALLOWANCE_PER_CHARACTER = 64;
var ASSIGNMENT = /^([A-Za-z_]\w*)(\+?)=/;
var isAssignment = ([first]) => first?.kind === "text" && ASSIGNMENT.test(first.text);
function assign(shell, word) {
  const [target = "", name = "", appends] = ASSIGNMENT.exec(textOf2(word)) ?? [];
  const before = appends && lookUp(shell, name) || [];
  spend(shell.run, before.length);
  shell.variables[name] = word[1]?.kind === "array" ? [...before, ...expandWords(shell, word[1].items)] : [(before[0] ?? "") + expandText(shell, word).slice(target.length)];
}
function runSimple(shell, words) {
  const start2 = words.findIndex((word) => !isAssignment(word));
  if (start2 < 0 || /^(export|local|declare|typeset|readonly)$/.test(textOf2(words[0]))) {
    for (const word of words.filter(isAssignment)) assign(shell, word);
    return "";
  }
  const argv = expandWords(shell, words.slice(start2));
  const target = start2 === 0 || argv[0] === "read" || argv[0] === "cd" ? shell : fork(shell);
  for (const word of words.slice(0, start2)) assign(target, word);
  return invoke(target, argv);
}
function redirect(shell, { operator, target }) {
  const reads = operator === "<" || operator === "<&";
  if (operator.startsWith("<<")) shell.input = expandText(shell, target);
  else if (reads && target[0]?.kind === "pipe") shell.input = walk(fork(shell), target[0].script);
  else {
    if (reads) shell.input = UNKNOWN;
    for (const path of expandWords(shell, [target])) {
      const isDescriptor = operator.endsWith("&") && /^(\d+-?|-)$/.test(path);
      if (path && !isDescriptor) shell.run.report({ kind: reads ? "read" : "write", path }, shell.cwd);
    }
  }
}
function runForm(shell, command2) {
  switch (command2.kind) {
    case "simple":
      return runSimple(shell, command2.words);
    case "group":
      return command2.asides.map((aside) => walk(fork(shell), aside)).join("") + walk(shell, command2.body);
    case "function":
      shell.functions[command2.name] = command2.body;
      return "";
    case "for":
      return expandWords(shell, command2.items).reduce((output, item) => {
        shell.variables[command2.name] = [item];
        return output + walk(shell, command2.body);
      }, "");
    case "while":
      for (const line2 of shell.input.trimEnd().split("\n", MAX_MATCHES)) {
        shell.input = line2;
        walk(shell, command2.body);
      }
      return UNKNOWN;
  }
}
function runCommand(shell, command2) {
  const { input } = shell;
  for (const one of command2.redirects) redirect(shell, one);
  shell.failed = false;
  const output = deeper(shell.run, () => runForm(shell, command2));
  spend(shell.run, 1 + output.length);
  shell.input = input;
  return output;
}
function runPipeline(shell, { commands, end }) {
  if (commands[0] && commands.length === 1 && end !== "&") return runCommand(shell, commands[0]);
  return commands.reduce((input, command2) => runCommand(fork(shell, input), command2), shell.input);
}
function walk(shell, script) {
  spend(shell.run, 1);
  let output = "";
  for (const [index, pipeline] of script.entries()) {
    if (script[index - 1]?.end === "||" && !shell.failed) runPipeline(fork(shell), pipeline);
    else output += runPipeline(shell, pipeline);
  }
  return output;
}
function walkText(shell, text2) {
  spend(shell.run, text2.length);
  const { script, problem } = parse2(text2);
  const output = walk(shell, script);
  if (problem) shell.run.report({ kind: "unreadable", because: problem }, shell.cwd);
  return output;
}
function visitAction(action, before, visit) {
  if (action.kind !== "shell") return visit(action, before);
  const made = /* @__PURE__ */ new Map();
  const entry = (path) => made.has(comparable(path)) ? made.get(comparable(path)) : before.entry(path);
  const facts = { ...before, entry };
  const run2 = {
    facts,
    listed: [],
    depth: 0,
    allowance: BASE_ALLOWANCE + ALLOWANCE_PER_CHARACTER * action.command.length,
    report(effect, folder) {
      if (!("path" in effect)) return visit(effect, facts);
      const path = from(folder, effect.path);
      spend(run2, 1 + (path.length >> 4));
      visit({ ...effect, path }, facts);
      if (path === UNKNOWN || path.startsWith(`${UNKNOWN}/`))
        for (const checkout of run2.listed) visit({ ...effect, path: checkout.path + path.slice(1) }, facts);
      else if (effect.kind === "write" && effect.leaves)
        made.set(
          comparable(resolvePath(facts, path, true).real),
          effect.leaves === "nothing" ? void 0 : effect.leaves
        );
    }
  };
  const variables = Object.assign(/* @__PURE__ */ Object.create(null), { OLDPWD: [UNKNOWN], $: ["0"], "?": ["0"], RANDOM: ["0"] });
  try {
    walkText({ run: run2, cwd: action.cwd, input: UNKNOWN, variables, functions: /* @__PURE__ */ Object.create(null) }, action.command);
  } catch (error) {
    if (!(error instanceof TooMuchWork)) throw error;
    visit({ kind: "unreadable", because: "it has too many loops, expansions or levels to follow" }, facts);
  }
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
  const [, pid, start2] = /^claude (?:session|agent) .*\(pid (\d+)(?: start (.+))?\)$/.exec(reason) ?? [];
  if (pid) return { kind: "client", reason, pid: Number(pid), start: SYSTEM.hasProc ? start2 : void 0 };
  if (!reason.startsWith("treekeep")) return { kind: "foreign", reason };
  const known = ["automatic", "session"].find((pin) => reason.startsWith(`treekeep ${pin} `));
  return { kind: known ?? "manual", reason };
}
var lockOf = (gitDir) => parseLock(orElse(() => lockReason(gitDir), "it cannot be read"));

// lib/agents/guard/facts.ts
function plain({ path, gitDir, repository }) {
  return { path, gitDir, commonDir: repository.commonDir };
}
function remembered(ask, otherwise) {
  return remembering((path) => orElse(() => ask(path)) ?? otherwise);
}
function entryAt2(path) {
  const stat = statOf(path);
  const link = stat?.isSymbolicLink() ? readlinkSync(path) : stat && aliasTarget(path);
  if (link) return { link };
  return stat && (stat.isDirectory() ? "folder" : "file");
}
function variableOf(name) {
  if (Object.hasOwn(process.env, name)) return process.env[name];
  return name === "HOME" ? homedir() : void 0;
}
function checkoutsOf2(commonDir) {
  const repository = repositoryOf(commonDir);
  const main = repository.path === commonDir ? [] : [{ path: repository.path, gitDir: commonDir, commonDir }];
  return [...main, ...linkedWorktrees(repository).map(plain)];
}
function registeredAt2(dir) {
  const checkout = checkoutAt(dir);
  return checkout && (!isLinked(checkout) || isRegistered(checkout)) ? [plain(checkout)] : [];
}
var messages = (file) => parseReflog(readText(file) ?? "").map(({ message }) => message);
function folderTops(fits = (_key) => true) {
  return namesIn(folderStates()).filter(fits).flatMap((key) => readIfWhole(workspaceFile(join(folderStates(), key)), isWorkspaceRecord)?.folder?.path ?? []);
}
function machineFacts(isSharedLink = (_link) => false) {
  const checkouts = remembered(checkoutsOf2, []);
  const tops = remembered(registeredAt2, []);
  let temp;
  return {
    entry: remembered(entryAt2, void 0),
    names: remembered((folder) => namesIn(folder).sort(), []),
    text: remembered((file) => readText(file) ?? "", ""),
    variable: variableOf,
    tempFolders: () => temp ??= [.../* @__PURE__ */ new Set([tmpdir(), "/tmp", "/var/tmp", "/dev/shm"])].map((path) => realPath(shellPath(path))),
    checkoutAt: remembered((path) => {
      const checkout = discover(path)?.checkout;
      return checkout && plain(checkout);
    }, void 0),
    checkoutsAround: (path) => [...upward(path)].flatMap((dir) => tops(dir)),
    checkoutsOf: ({ commonDir }) => checkouts(commonDir),
    isSharedLink,
    isPinned: ({ gitDir }) => lockOf(gitDir).kind in PINS,
    branchOf: ({ path, gitDir, commonDir }) => branchNow({ gitDir, repository: { path, commonDir } }),
    formerBranches: ({ gitDir }) => messages(join(gitDir, "logs", "HEAD")).flatMap(
      (message) => /^(?:checkout: moving from|Branch: renamed) (?:refs\/heads\/)?(\S+) to /.exec(message)?.[1] ?? []
    ),
    stashes: ({ commonDir }) => messages(join(commonDir, "logs", "refs", "stash")).reverse()
  };
}

// lib/agents/guard/touched.ts
function workspacesIn(folder, cwd, counts = (_path) => true) {
  if (folder.includes(UNKNOWN) || !statOf(folder)?.isDirectory()) return [];
  const isHit = (path) => isWithin(path, folder) && !!statOf(path) && counts(path);
  const repositories = [...[folder, cwd].map((path) => checkoutAround(path)?.repository), ...orElse(allKnown, [])];
  const worktrees = [...new Set(repositories.flatMap((one) => one?.commonDir ?? []))].flatMap(
    (commonDir) => orElse(() => linkedWorktrees(repositoryOf(commonDir)).filter(({ path }) => isHit(path)), [])
  );
  const tops = folderTops().filter(isHit);
  return [...worktrees.map(workspaceOf), ...tops.flatMap((top) => orElse(() => workspaceAt(top)) ?? [])];
}
function removedByEffect(effect, facts, cwd) {
  if (effect.kind === "worktree" && effect.verb === "remove" && effect.checkout.gitDir !== effect.checkout.commonDir)
    return workspacesIn(effect.checkout.path, cwd);
  if (effect.kind !== "clean" && !(effect.kind === "write" && effect.tree && effect.leaves === "nothing")) return [];
  const { real } = resolvePath(facts, effect.path, true);
  if (effect.kind === "clean") return workspacesIn(real, cwd, (path) => !samePath(path, effect.checkout.path));
  if (basename(real) !== UNKNOWN || effect.path.endsWith(SOME_FILE)) return workspacesIn(real, cwd);
  return workspacesIn(dirname(real), cwd, (path) => samePath(dirname(path), dirname(real)));
}
function workspacesRemovedBy(action, machine) {
  if (action.kind !== "shell") return [];
  const removed = [];
  visitAction(
    action,
    machine,
    (effect, now2) => removed.push(...orElse(() => removedByEffect(effect, now2, action.cwd), []))
  );
  return uniqueBy(removed, "path");
}
function folderOf2(effect, facts) {
  if (effect.kind === "worktree" && effect.verb === "move") return effect.checkout.path;
  if (effect.kind !== "write" && effect.kind !== "git" && effect.kind !== "cd") return void 0;
  const { real } = resolvePath(facts, effect.path, effect.kind === "write" && effect.entry);
  const [known = ""] = real.split(UNKNOWN);
  if (known !== real) return known && dirname(`${known}-`);
  return facts.entry(real) === "folder" ? real : dirname(real);
}
function workspacesTouchedBy(actions) {
  const machine = machineFacts();
  const folders = /* @__PURE__ */ new Map();
  const note = (folder, changes) => folders.set(folder, changes || !!folders.get(folder));
  for (const action of actions)
    orElse(() => visitAction(action, machine, (effect, now2) => note(folderOf2(effect, now2), effect.kind !== "cd")));
  const reached = [...folders].flatMap(
    ([folder, changes]) => folder && orElse(() => (changes ? checkoutAsWorkspace : workspaceAt)(folder)) || []
  );
  const removed = actions.flatMap((action) => orElse(() => workspacesRemovedBy(action, machine), []));
  return uniqueBy([...reached, ...removed], "path");
}

// lib/agents/checkpoint/save.ts
var PATH_OUT = /\.\.|(^|[\s"'=<>~)}`]|\$\w+)\/|worktrees\//;
var mayLeave = (action) => action.kind !== "shell" || PATH_OUT.test(action.command) || isRisky([action]);
function checkoutsReached({ folders, actions }) {
  const around = [...new Set(folders)].flatMap((folder) => orElse(() => checkoutAsWorkspace(folder)) ?? []);
  return uniqueBy(
    [...around, ...workspacesTouchedBy(around.length > 0 ? actions.filter(mayLeave) : actions)],
    "stateDir"
  );
}
function isFirstFailure(session, path) {
  const file = sessionFile(session, "failed", keyOf(path));
  if (orElse(() => exists(file))) return false;
  orElse(() => append(file, ""));
  return true;
}
async function saveOne(workspace, moments, isAlone, warn) {
  const { project, path, stateDir, name } = workspace;
  const [{ settings, problem }, say] = [settingsOrDefaults(project), asNotice(project)];
  if (!wantsCheckpoints(workspace, settings)) return void 0;
  const isMidTurn = moments.every(({ kind, actions }) => kind === "after" || kind === "before" && !isRisky(actions));
  try {
    if (problem && !historyOf(workspace)) throw problem;
    const [deeds, visit] = [deedsOf(moments, path), visitOf(moments, path)];
    const taken = await takeCheckpoint(workspace, { ...deeds, visit, settings, say, isMidTurn, isAlone });
    if (taken && claimSweep(taken)) respawnDetached("checkpoint", [SWEEP_FLAG], { isIdle: true });
    return taken;
  } catch (error) {
    log("error", path, `no checkpoint: ${describe(error)}`);
    const isTold = exists(path) && exists(dirname(stateDir)) && isFirstFailure(moments[0]?.session ?? "", path);
    if (isTold) warn(`Could not take a checkpoint of ${name}: ${describe(error)}`, project);
    return void 0;
  }
}
async function noteVanished(project, moments) {
  const { settings } = settingsOrDefaults(project);
  const fresh = ownedHistories(project).filter((owned) => !owned.newest?.now.gone && hasVanished(owned));
  return mapParallel(fresh, async ({ history, workspace }) => {
    return { workspace, moments, taken: await recordAbsence(history, { ...deedsOf(moments, project.root), settings }) };
  });
}
async function saveOn(given, warn, isHook = false) {
  const all = given.map((moment) => ({ ...moment, ...turnOf(moment), reached: checkoutsReached(moment) }));
  const workspaces = uniqueBy(
    all.flatMap(({ reached }) => reached),
    "stateDir"
  );
  const results = await mapParallel(
    workspaces,
    async (workspace) => {
      const moments = all.filter(({ reached }) => reached.some(({ stateDir }) => stateDir === workspace.stateDir));
      return { workspace, moments, taken: await saveOne(workspace, moments, isHook && workspaces.length === 1, warn) };
    }
  );
  const risky = all.filter(({ kind, actions }) => kind === "after" && isRisky(actions));
  const projects = risky.flatMap(({ folders }) => folders).flatMap((folder) => orElse(() => projectAt(folder)) ?? []);
  for (const project of uniqueBy(projects, "store"))
    results.push(...await noteVanished(project, risky).catch(() => []));
  return results.flatMap(({ workspace, moments, taken }) => {
    const calls = moments.filter(({ kind }) => kind === "after");
    const call = calls.findLast(({ actions }) => actions.some(({ kind }) => kind === "shell")) ?? calls.at(-1);
    const to = call ?? moments.find(({ session }) => taken?.step.by === "command" && session === taken.step.session);
    return taken && to ? newsOf(taken, to, workspace) : [];
  });
}

// lib/agents/checkpoint/hook.ts
function kindOf2(payload) {
  if (payload.tool_name) return payload.hook_event_name === "PreToolUse" ? "before" : "after";
  const kind = eventKindOf(payload);
  if (kind === "prompt") return kind;
  return kind === "start" || kind === "resume" || kind === "clear" ? "start" : "stop";
}
function errandOf({ transcript_path, agent_id }) {
  const file = join(String(transcript_path).replace(/\.jsonl$/, ""), "subagents", `agent-${agent_id}.meta.json`);
  return agent_id ? orElse(() => textOf(JSON.parse(readText(file) ?? "").description)) : void 0;
}
function momentOf(payload, { protocol: protocol6, launchFolder, agent }) {
  const [kind, tool, cwd] = [kindOf2(payload), textOf(payload.tool_name), requiredPath(payload, "cwd")];
  const actions = tool && isObject(payload.tool_input) ? protocol6.readToolCall(tool, payload.tool_input, cwd) : [];
  const session = textOf(payload.session_id) ?? agent(payload).session;
  const begun = kind === "after" && isRisky(actions) && !exists(cwd) && launchFolder;
  const folders = [cwd, orElse(() => readSession(session))?.workspace || [], begun || []].flat();
  const [subagent, prompt] = [textOf(payload.agent_id), textOf(payload.prompt)];
  return { kind, session, subagent, folders, prompt, errand: errandOf(payload), tool, actions };
}
function setMarkers(launch, cwd) {
  const project = projectAt(cwd);
  const [queue, news] = [queueOf(launch, "checkpoint"), newsDir(launch)];
  const isOff = settingsOrDefaults(project).settings.checkpoints === "off";
  const idle = { does: "nothing", onlyHere: true, unless: [queue, news, ...settingsFiles(project.root)] };
  const markers = {
    mark: { does: "later", unless: [news] },
    edit: { does: "nothing", unless: [queue] },
    command: { does: "nothing", unless: [queue], words: RISKY_WORDS }
  };
  if (isOff && !isLaunchedIn(launch, cwd)) return;
  for (const [slot, marker] of Object.entries(markers)) setMarker(launch, `checkpoint.${slot}`, isOff ? idle : marker);
}
function tell(payload, own, caller, fresh, warnings) {
  const { protocol: protocol6, launch } = caller;
  const isHeard = caller.isHeard && own.kind !== "before";
  if (launch) for (const news of fresh) keepNews(launch, news);
  else if (!isHeard) for (const { root, line: line2 } of fresh) asNotice(projectAt(root))(line2.replace(/^treekeep: /, ""));
  const isFor = ({ session, to }) => (!protocol6.sharesProcess || session === own.session) && (!own.tool || to === own.subagent);
  const lines2 = isHeard ? currentLines(launch ? takeNews(launch, isFor) : fresh) : [];
  const [toUser, toModel] = own.kind === "stop" ? [[...warnings, ...lines2], []] : [warnings, lines2];
  const context = { hookEventName: payload.hook_event_name, additionalContext: toModel.join("\n") };
  protocol6.answer(toUser.join("\n") || void 0, toModel.length > 0 ? context : void 0);
}
var checkpointHook = {
  name: "checkpoint",
  summary: "saves the uncommitted files of the session's checkout, for `treekeep undo`",
  isQueued: true,
  // A checkpoint may be cut short at any point, and what is in the queue stays there for the background.
  begin(payload, caller) {
    const { kind, actions } = momentOf(payload, caller);
    const isPatient = kind === "before" ? isRisky(actions) : kind !== "start" || !launchOf();
    if (!isPatient) setTimeout(() => process.exit(0), Math.max(PATIENCE_MS - 100 - process.uptime() * 1e3, 0));
  },
  async run(payload, caller) {
    const { launch, earlier } = caller;
    const own = momentOf(payload, caller);
    const mayBeRisky = own.kind === "before" && isRisky(own.actions);
    const onlyWaits = own.kind === "before" && !mayBeRisky && hasMarker(launch, "checkpoint.mark");
    const isWaitedFor = launch && !launch.isBackground;
    if (isWaitedFor && !onlyWaits) setMarkers(launch, requiredPath(payload, "cwd"));
    const moments = [
      ...earlier.flatMap((one) => orElse(() => momentOf(one, caller)) ?? []),
      ...onlyWaits ? [] : [own]
    ];
    const warnings = [];
    const warn = (line2, project) => caller.isHeard ? warnings.push(printable(`treekeep: ${line2}`)) : asNotice(project)(line2);
    const news = await saveOn(moments, warn, own.kind !== "start" && (own.kind !== "before" || mayBeRisky));
    tell(payload, own, caller, news, warnings);
    if (mayBeRisky) dropMarkers(launch, /^checkpoint\.mark$/);
  },
  onError: () => 0
};

// package.json
var version = "0.1.0";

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

// lib/agents/tools.ts
var toolReader = ({ shell, edits, inputs }) => (tool, input, cwd) => {
  const [path, patch2, folder] = [inputs.path, inputs.patch, inputs.folder].map((name) => name && textOf(input[name]));
  const command2 = tool === shell && textOf(input.command);
  if (command2) return [{ kind: "shell", command: command2, cwd: folder ? from(cwd, folder) : cwd }];
  if (!edits.includes(tool)) return [];
  if (patch2) return patchWrites(patch2).map((write) => ({ ...write, path: from(cwd, write.path) }));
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

// lib/system/json-edit.ts
var memberOf = (node, name) => node?.children?.findLast((child2) => child2.key?.name === name);

// lib/agents/handlers.ts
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

// lib/agents/hook-parts.ts
var DEFAULT_NAME = "claude";
var PROTOCOLS = /* @__PURE__ */ new Map([["claude", protocol], ["codex", protocol2], ["copilot", protocol3], ["gemini", protocol4], ["cursor", protocol5]]);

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

// hooks/checkpoint.ts
if (process.argv[2] === SWEEP_FLAG) sweepCheckpoints();
else runHook(checkpointHook);
