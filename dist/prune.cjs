#!/usr/bin/env node
"use strict";

// imports:node:fs
var { accessSync, appendFileSync, chmodSync, closeSync, constants, copyFileSync, existsSync, fstatSync, fsyncSync, lchownSync, linkSync, lstatSync, lutimesSync, mkdirSync, mkdtempSync, openSync, readFileSync, readSync, readdirSync, readlinkSync, realpathSync, renameSync, rmdirSync, statSync, statfsSync, symlinkSync, truncateSync, unlinkSync, utimesSync, writeFileSync, writeSync } = require("node:fs");

// imports:node:path
var { basename, delimiter, dirname, isAbsolute, join, parse, posix, relative, resolve, sep, toNamespacedPath, win32 } = require("node:path");

// package.json
var version = "0.1.0";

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
function renamePath(from, to, pauseMs = 8) {
  try {
    renameSync(from, to);
  } catch (error) {
    if (!isTemporary(error) || pauseMs > 1024) throw error;
    sleepNow(pauseMs);
    renamePath(from, to, pauseMs * 2);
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
var print = (line2) => writeTo(1, `${line2}
`);
var printError = (line2) => writeTo(2, `${line2}
`);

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
  const [from, to] = [bytesOf(source), bytesOf(copy)];
  return !!stat?.isDirectory() && childrenOf(from).some((name) => isAheadOf(child(from, name), child(to, name)));
}
function linkType(target, isFolder2) {
  if (!isFolder2) return "file";
  return /^([a-z]:|\\\\\?)\\/i.test(target) ? "junction" : "dir";
}
function copyLink(from, to) {
  if (process.platform === "win32") {
    const target = readlinkSync(from);
    symlinkSync(target, to.toString(), linkType(target, !!ifPresent(() => statSync(from))?.isDirectory()));
  } else symlinkSync(readlinkSync(from, "buffer"), to);
}
function copyTree(from, to, { folderExists = false, link = false } = {}) {
  const stat = lstatSync(from);
  if (link && stat.isFile() && orElse(() => linkSync(from, to), false) !== false) return;
  if (stat.isSymbolicLink()) copyLink(from, to);
  else if (stat.isFile()) copyFileSync(from, to, constants.COPYFILE_FICLONE | constants.COPYFILE_EXCL);
  else if (stat.isDirectory()) {
    if (!folderExists) mkdirSync(to, 448);
    const [source, target] = [bytesOf(from), bytesOf(to)];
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
  function take3(char) {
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
    if (!take3(":")) fail2('":"');
    return { ...node(depth), key: { name, start } };
  }
  function list2(close, item) {
    const children = [];
    if (take3(close)) return children;
    for (; ; ) {
      children.push(item());
      if (take3(close)) return children;
      if (!take3(",")) fail2(`"," or "${close}"`);
      if (relaxed && take3(close)) return children;
    }
  }
  function node(depth) {
    match2(blank);
    const start = at;
    if (depth > LIMITS.jsonLevels) fail2(`at most ${LIMITS.jsonLevels} levels`);
    if (take3("[")) {
      const children = list2("]", () => node(depth + 1));
      return { value: children.map((child2) => child2.value), start, end: at, children };
    }
    if (take3("{")) {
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
function fenceOff(dir) {
  const file = join(dir, ".git");
  try {
    if (!statOf(file)?.size) append(file, FENCE);
  } catch (error) {
    if (!exists(file)) throw error;
  }
}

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

// lib/system/scratch.ts
async function withScratch(action) {
  const dir = mkdtempSync(join(tmpdir(), "treekeep-"));
  try {
    return await action(dir);
  } finally {
    eraseTree(tmpdir(), dir);
  }
}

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
  const rows = lines(output2).map((line2) => line2.split(" "));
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
async function scanIndex(location) {
  const { submodules, flagged } = await unusualEntries(location);
  const edited = flagged.length > 0 ? await onIndexOf(location, flagged, ["ls-files", "-m", "-z"]) : "";
  return { submodules, hiddenEdits: fields(edited).map(utf8) };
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
  return listing2.some((line2) => line2.startsWith("H 100") && !touched.has(pathOf(line2)));
}
async function trackedUnder(location, paths) {
  if (paths.length === 0) return [];
  return fields(await git(location, ["ls-files", "-z", "--", ...paths], { env: { GIT_LITERAL_PATHSPECS: "1" } }));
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
  function take3(value, stateDir) {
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
      if (had && (hasReservation(had, stateDir) || take3(had, stateDir))) return had;
      const kept = names().filter((name, _, all) => Math.random() * all.length >= CHECKED || keepIfValid(name));
      const avoided = new Set(avoid(kept.map(valueIn)));
      for (let next = 1; ; next++) if (!avoided.has(choice(next)) && take3(choice(next), stateDir)) return choice(next);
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
function rootsOf(workspace) {
  const { members, path, project, stateDir } = workspace;
  const roots = members.map((member) => {
    return { member, path: member.path, source: projectOf(member.repository).root, dir: ownDir(member.gitDir) };
  });
  return isFolder(workspace) ? [...roots, { path, source: project.root, dir: stateDir }] : roots;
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

// lib/cli/terminal.ts
var tty = () => require("node:tty");
var isTerminal = remembering((fd) => fstatSync(fd).isCharacterDevice() && tty().isatty(fd));
var takesEscapes = (fd) => isTerminal(fd) && process.env.TERM !== "dumb";
function columnsOf(fd) {
  if (!isTerminal(fd)) return Infinity;
  const wanted = Number(process.env.COLUMNS);
  return wanted >= 1 ? Math.floor(wanted) : new (tty()).WriteStream(fd).columns || 80;
}
var CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33 };
var sequence = (code) => `\x1B[${code}m\0`;
var OWN_SEQUENCE = /(\x1b\[\d+m)\0/;
function paint(style, text2, fd = 1) {
  if (!style || !text2 || process.env.NO_COLOR || !takesEscapes(fd)) return text2;
  return sequence(CODES[style]) + text2 + sequence(0);
}
function render(line2) {
  return line2.split(OWN_SEQUENCE).map((part, index) => index % 2 ? part : printable(part)).join("");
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

// lib/cli/usage.ts
var import_node_util = require("node:util");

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
    const prose = wrap(text2, columns - indent.length).map((line2) => paint(style, line2));
    const first = isBeside ? cells + prose.shift() : cells;
    return [first.trimEnd(), ...prose.map((line2) => indent + line2)];
  });
}

// lib/cli/usage.ts
function flagsOf({ flags = {}, reports }) {
  const all = new Map(Object.entries(flags).map(([name, flag]) => [`${name.length > 1 ? "--" : "-"}${name}`, flag]));
  if (reports) all.set("--json", { summary: "Print the result as one JSON value" });
  return all.set("-C", { summary: "Run as if started in DIR", value: "DIR" }).set("--help", { summary: "Show help" });
}
function operandsOf(usage = "") {
  const words = usage.split(" ").filter(Boolean);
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
function checkCounts(command2, operands, trailing) {
  const wanted = operandsOf(command2.operands);
  const missing = wanted[operands.length];
  if (missing && !missing.optional) throw new UsageError(`${missing.choices.join("|")} is missing`);
  const [line2] = operandsOf(command2.trailing);
  if (operands.length > wanted.length && !wanted.some(({ repeats }) => repeats)) {
    const hint = line2 && `Put "--" before ${line2.choices[0]}.`;
    throw new UsageError(`unexpected argument "${operands[wanted.length]}"`, hint);
  }
  if (line2 && !line2.optional && trailing.length === 0) throw new UsageError(`${line2.choices[0]} is missing after "--"`);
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
function commandHelp(command2, program) {
  const usage = joined(program, command2.operands, "[FLAGS]", command2.trailing && `-- ${command2.trailing}`);
  return [`${paint("bold", "Usage:")} ${usage}`, "", command2.summary, "", ...flagSection(flagsOf(command2))];
}

// lib/cli/main.ts
var hasPrintedJson = false;
var errors = [];
function printLines(lines2) {
  clearProgress();
  writeTo(1, lines2.map((line2) => `${render(line2)}
`).join(""));
}
function printJson(data) {
  clearProgress();
  hasPrintedJson = true;
  const unsafe = /[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;
  const text2 = JSON.stringify({ version: 1, ...data });
  print(text2.replace(unsafe, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`));
}
function status(line2) {
  clearProgress();
  printError(render(line2));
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
  const usage = error instanceof UsageError;
  const cause = causeOf(error);
  const hint = hintOf(error) || (usage ? `See: ${program} --help` : void 0);
  orElse(() => {
    status(`${paint("red", `${program.split(" ")[0]}:`, 2)} ${describe(new Refusal(cause, hint))}`);
    if (!hasPrintedJson && beforeDashes(argv).includes("--json")) printJson({ error: { cause, hint: hint ?? null } });
  });
  return usage ? usageExit : 1;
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
function forgetOldSessions() {
  for (const file of ownFilesIn(stateHome(), sessionsDir(), /^[\w.-]+\.(json|sh|tmp)$/)) {
    if (ageOf(file) > KEPT_DAYS * DAY_MS) removeFile(stateHome(), file);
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
  const ask = () => askGitNow(explicitLocation(gitDir), ["symbolic-ref", "-q", "HEAD"]).stdout.toString();
  return (usesReftable(repository) ? shortName(ask().trim()) : headInFile(gitDir).branch) || returnBranch(gitDir);
}
var textIn = (gitDir, file) => orElse(() => readText(join(gitDir, file)), "") ?? "";
var hasDamagedHead = (gitDir) => !orElse(() => hasValidHead(gitDir), false);
async function usesBranch(checkout, branch) {
  const textOf = (file) => textIn(checkout.gitDir, file);
  const returns = Object.entries(RETURN_FILES).some(([file, prefix2]) => textOf(file).trim() === prefix2 + branch);
  const moves = lines(textOf("rebase-merge/update-refs")).includes(HEADS + branch);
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
var isContainedIn = async (location, commit, tip) => commit === tip || await git(location, ["rev-list", "-1", commit, `^${tip}`, "--"]) === "";
var hasCommit = async (location, tip, commit) => !!commit && isContainedIn(location, commit, tip).catch(() => false);
async function updateRefs(repository, updates, { message = "", sync = true } = {}) {
  if (updates.length === 0) return;
  const commands = updates.map(({ ref: ref2, to, from }) => {
    if (to === void 0) return `delete ${ref2}\0${from ?? ""}\0`;
    return from === null ? `create ${ref2}\0${to}\0` : `update ${ref2}\0${to}\0${from ?? ""}\0`;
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
  return sections.filter((section) => section.startsWith(`[branch ${JSON.stringify(branch)}]`)).join("");
}
async function replaceBranchConfig(repository, branch, entries) {
  const removal = exportBranchConfig(repository, branch) ? [["--remove-section", `branch.${branch}`]] : [];
  const changes = [...removal, ...entries.map((entry) => ["--add", "--", ...entry])];
  for (const change of changes) await gitWithLocks(repository, ["config.lock"], ["config", ...change]);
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
function diffTree(location, changes, format) {
  const pairs = changes.map(({ to, from }) => from ? `${to} ${from}` : to);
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
async function differingPaths(location, from, to) {
  const listing2 = from ? ["diff-tree", "-r", "-z", "--name-only", from] : ["ls-tree", "-r", "-z", "--name-only"];
  return fields(await git(location, [...listing2, to, "--"]));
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
  const rows = lines(output2).map((line2) => line2.split(" "));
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
async function filesWritten(location, tips, base) {
  if (tips.length === 0) return [];
  const walk = ["rev-list", "--ignore-missing", `-n${MOST_COMMITS}`, ...tips, ...base ? ["--not", base] : [], "--"];
  const flags = ["--stdin", "-r", "-m", "-z", "--root", "--always", "--no-renames", "--diff-filter=d"];
  const output2 = await git(location, ["diff-tree", ...flags], { input: await git(location, walk), env: NO_FETCH });
  return parseRawDiffs(output2);
}
var EMPTY_TREES = [
  "4b825dc642cb6eb9a060e54bf8d69288fbee4904",
  "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321"
];
async function filesBetween(location, from, to) {
  const empty = EMPTY_TREES.find((tree) => tree.length === (from ?? to)?.length) ?? "";
  const args = ["diff-tree", "-r", "-z", "--no-renames", "--ignore-submodules=all", from ?? empty, to ?? empty];
  const rows = (await git(location, args, { env: NO_FETCH })).matchAll(/:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]*)\0/g);
  const entry = (mode = "", blob = "") => Number(mode) ? { blob, mode: Number.parseInt(mode, 8) } : void 0;
  return [...rows].map((row) => ({ path: row[5] ?? "", from: entry(row[1], row[3]), to: entry(row[2], row[4]) }));
}
async function stashedFiles(location, entry) {
  const parents = await git(location, ["rev-list", "--ignore-missing", "--parents", "-n1", entry]);
  const [, base, , untracked] = parents.trim().split(" ");
  const filesOf2 = async (commit, from) => (base && commit ? await filesBetween(location, from, commit) : []).flatMap(
    ({ path, to }) => to && commit ? { path, blob: to.blob, commit } : []
  );
  return { base, files: [...await filesOf2(entry, base), ...await filesOf2(untracked)] };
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
  const bytes2 = (piece, at) => at % 2 ? Buffer.of(piece.charCodeAt(0) - OFFSET) : Buffer.from(piece);
  return Buffer.concat(full.split(ESCAPED).map(bytes2));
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
function removeInside(root, path, keep = /* @__PURE__ */ new Set()) {
  const stat = statInside(root, path);
  if (!stat || stat.isDirectory()) return;
  removeFile(root, join(root, path));
  for (const folder of foldersAbove(path).reverse())
    if (keep.has(folder) || !removeIfEmpty(root, join(root, folder))) return;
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
  const members = token.slice(isNegated ? 2 : 1, -1).replace(IN_SET, (_, name, from, to) => {
    if (name) return Object.hasOwn(CLASSES, name) ? CLASSES[name] ?? "" : "";
    return to > from ? `${coded(from)}-${coded(to)}` : coded(from);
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
function ruleOf(line2, ignoresCase2) {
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
    const fits = nameTest(parts.flat(), ignoresCase2);
    return { isNegated, needsFolder, matches: (names) => fits(names.at(-1) ?? "") };
  }
  const steps2 = parts.flatMap((part, index, all) => {
    if (!/^\*\*+$/.test(part.join(""))) return nameTest(part, ignoresCase2);
    return index === all.length - 1 ? [STAR, () => true] : STAR;
  });
  return { isNegated, needsFolder, matches: (names) => matchesRuns(steps2, names) };
}
function patternTest(line2, ignoresCase2) {
  const { needsFolder, matches } = ruleOf(line2, ignoresCase2);
  return (path, isFolder2) => (isFolder2 || !needsFolder) && matches(path.split("/"));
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
  return (path, isFolder2) => tests.some((fits) => fits(path, isFolder2)) || `/${path}`.endsWith(ending);
}
function matcherOf(patterns2, place = "") {
  if (patterns2.length === 0) return () => void 0;
  const tests = patterns2.map(testOf);
  const fits = (path, isFolder2) => tests.some((test) => test(path, isFolder2) || !!place && test(`${place}/${path}`, isFolder2));
  const fitsFolder = remembering((folder) => fits(folder, true));
  return (path, isFolder2, but) => foldersAbove(path).find((folder) => !but?.has(folder) && fitsFolder(folder)) ?? (!but?.has(path) && fits(path, isFolder2) ? path : void 0);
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
function evidenceFor(around, path, isFolder2) {
  namesFor ??= indexTable();
  const last = posix.basename(path);
  const holds = (list2) => isFolder2 && pathsNamed(around, path, list2).length > 0;
  const proves = ({ row, above, needsFolder }) => {
    if (needsFolder && !isFolder2 || !`/${path}`.endsWith(`/${above}${last}`)) return false;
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
  return (path, isFolder2) => rules.some(({ fits, isForFolders }) => isForFolders === isFolder2 && fits(path, isFolder2));
});
function toolTest(root) {
  const installed = remembering((environment) => installedIn(join(root, environment)));
  const isListed = ({ top, row }, path, isFolder2) => ownTest(row?.own)(path.slice(top.length + 1), isFolder2) || !!row?.recorded && installed(folderOf(top)).has(posix.relative(folderOf(top), path));
  const isMade = (path, isFolder2, around) => around.some((cache) => path.startsWith(`${cache.top}/`) && isListed(cache, path, isFolder2)) || !isFolder2 && isCompiled(join(root, path));
  const leadsToMade = (path, around) => {
    if (!statOf(join(root, path))?.isSymbolicLink()) return false;
    const target = slashed(relative(realPath(root), realPath(join(root, path))));
    return target.startsWith(`${around[0]?.top}/`) && isMade(target, false, around);
  };
  return (path, isFolder2, around) => orElse(() => isMade(path, isFolder2, around) || leadsToMade(path, around), false);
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
function damagedLine(text2) {
  return text2.split("\n").findIndex((line2, index, all) => index === all.length - 1 ? line2 : !LINE.test(line2)) + 1;
}
function requireWholeReflog(gitDir) {
  const file = join(gitDir, "logs", "HEAD");
  const line2 = damagedLine(readText(file) ?? "");
  if (line2) throw new Refusal(`line ${line2} of ${file} is damaged`, "Delete that line.");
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
var startPointOf = (log2) => /^branch: Created from (.+)/.exec(log2[0]?.message ?? "")?.[1];
var formerNames = (log2) => log2.flatMap(({ message }) => /^Branch: renamed refs\/heads\/(\S+) /.exec(message)?.[1] ?? []);
async function unbornReflog(gitDir) {
  if (await resolveCommit(explicitLocation(gitDir), "HEAD")) return [];
  const args = ["rev-list", "--no-walk", "--reverse", "--timestamp", "--single-worktree", "--reflog"];
  const rows = lines(await git(explicitLocation(gitDir), args)).map((line2) => line2.split(" "));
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
    const from = steps2[index - 1]?.oid ?? null;
    await updateRefs(repository, [{ ref: ref2, to: oid, from }], { message: message || "treekeep: restored" });
  }
  if (reflog && !usesReftable(repository)) truncateSync(file, reflog.length);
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
var remoteNames = (config) => [...config.keys()].flatMap((key) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? []);
var namesRemote = ({ commonDir }) => /^\s*\[remote\b/m.test(configText(commonDir));
var fetchesAllBranches = ({ commonDir }) => /^\s*fetch\s*=[\s"+]*refs\/(heads\/)?\*:/m.test(configText(commonDir));

// lib/git/fetch.ts
var NO_PROMPT = { GIT_ASKPASS: "", SSH_ASKPASS: "", SSH_ASKPASS_REQUIRE: "never", GCM_INTERACTIVE: "never" };
var FETCH = "--quiet --no-tags --no-prune --no-recurse-submodules --no-write-fetch-head --refmap=".split(" ");
function gitRemote(location, args, timeoutMs) {
  return git(location, args, { env: NO_PROMPT, config: { "credential.interactive": "false" }, timeoutMs });
}
async function listRemote(location, args, timeoutMs) {
  const rows = lines(await gitRemote(location, ["ls-remote", ...args], timeoutMs)).map((line2) => line2.split("	"));
  return rows.map(([oid = "", ref2 = ""]) => ({ oid, ref: ref2 }));
}
var askForTags = (location, url, timeoutMs) => listRemote(location, ["--tags", "--", url], timeoutMs);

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
    const asked = askForTags({ path: SYSTEM.rootFolder }, config.get(`remote.${remote}.url`) ?? "", ASK_TIMEOUT_MS);
    for (const { oid, ref: ref2 } of await asked.catch(() => [])) known.add(`${oid} ${ref2}`);
  }
  return !areAllKnown();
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
function pushedTip({ refs, main }, branch) {
  const upstream = refs.get(HEADS + branch)?.upstream ?? "";
  const namesakes = [main.remote, ...main.remotes].map((remote) => `${REMOTES}${remote}/${branch}`);
  const isCopy2 = upstream.startsWith(REMOTES) && branchOfRef(upstream) !== main.name;
  return [...namesakes, ...isCopy2 ? [upstream] : []].map((ref2) => refs.get(ref2)?.oid).find(Boolean);
}
function targetRefs({ refs, main }, target, own) {
  const names = [target, main.name].filter((name) => name !== void 0);
  const ours = names.flatMap((name) => refsOfBranch(refs, name, main.remote));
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
  const base = member.record ? void 0 : readText(claudeBaseFile(member.gitDir));
  if (base === void 0) return member.record;
  return { branch: `worktree-${basename(member.path)}`, ownsBranch: true, start: /^[0-9a-f]{40,}/.exec(base)?.[0] };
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

// lib/git/graph.ts
function parseGraph(output2) {
  const rows = lines(output2).map((line2) => line2.trim().split(" "));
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

// lib/git/merge.ts
var NAMES = ["diff", "--name-only", "-z", "--no-renames", "--ignore-submodules=dirty", "--ita-visible-in-index"];
var stagedSince = async (checkout, tree) => fields(await git(checkout, [...NAMES, "--cached", tree, "--"]));
async function pathsInTheWay(checkout, tree) {
  const added = fields(await git(checkout, [...NAMES, "--cached", "--diff-filter=D", tree, "--"]));
  const entries = added.length > 0 ? await strictStatus(checkout) : [];
  const loose = entries.filter(({ kind }) => kind === "untracked" || kind === "ignored").map(({ path }) => path);
  const isObstacle = (one, at, way) => {
    const stat = statInside(checkout.path, one);
    return stat && (at === way.length - 1 || !stat.isDirectory());
  };
  return added.flatMap(
    (path) => loose.flatMap((other) => {
      if (`${other}/`.startsWith(`${path}/`) || path.startsWith(`${other}/`)) return other;
      return other.endsWith("/") && path.startsWith(other) && [...foldersAbove(path), path].find(isObstacle) || [];
    })
  );
}
async function pathsWritten(checkout, { from, onto, tree }) {
  return new Set((await mapParallel([onto, tree], (to) => differingPaths(checkout, from, to))).flat());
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
  const { from, onto } = merge2;
  const written = await pathsWritten(checkout, merge2);
  const staged = await stagedSince(checkout, from);
  const own = new Set(staged.filter((path) => written.has(path)));
  const loose = await git(checkout, [...NAMES, "--ignore-submodules"]) + await git(checkout, ["ls-files", "-zo"]);
  const edited = fields(loose).filter((path) => own.has(path));
  const differences = await mapParallel(["HEAD", merge2.tree], (tree2) => stagedSince(checkout, tree2));
  const isUntouched2 = (matters) => edited.length === 0 && differences.some((paths) => !paths.some(matters));
  const incoming = await resolveCommit(checkout, "MERGE_HEAD") ?? merge2.theirs;
  if (incoming !== merge2.theirs || isOld && !isUntouched2(() => true)) return { outcome: "left" };
  const inTheWay = someOf((await pathsInTheWay(checkout, from)).filter((path) => !edited.includes(path)));
  if (inTheWay)
    throw new Refusal(`taking it back would overwrite ${inTheWay}`, `Move that out of ${checkout.path} for now.`);
  await gitOnEach(checkout, ["update-index", "--add", "--remove", "-z", "--stdin"], edited);
  const tree = isUntouched2((path) => written.has(path)) ? void 0 : await gitLine(checkout, ["write-tree"]);
  const commit = tree && await writeCommit(checkout, tree, [onto], "A merge that was taken back");
  const input = staged.flatMap((path) => own.has(path) ? [] : `:(literal)${path}\0`).join("");
  if (input) await git(checkout, ["reset", "-q", "--pathspec-from-file=-", "--pathspec-file-nul", from], { input });
  await gitLine(checkout, ["update-index", "-q", "--refresh"]);
  await git(checkout, ["reset", "-q", "--merge", "--no-recurse-submodules", from, "--"]);
  return { outcome: "undone", commit };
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
async function addingNothing(repository, trials) {
  if (trials.length === 0) return [];
  const drivers = [...(await readConfig(repository)).keys()].filter((key) => DRIVER.test(key));
  const keys = [...drivers, "merge.union.driver", "merge.renormalize"];
  const config = Object.fromEntries(keys.map((key) => [key, "false"]));
  return withScratchObjects(repository, async (dir, env) => {
    const files = trials.flatMap(({ ours, base }, index) => {
      if (!base) return [];
      writeFileSync(join(dir, `${index}.commit`), commitText(ours.tree, [base.oid], "trial"));
      return join(dir, `${index}.commit`);
    });
    const write = ["hash-object", "-t", "commit", "-w", "--no-filters", "--stdin-paths"];
    const standIns = lines(await gitOnEach(repository, write, files, { env }));
    const pairs = trials.map(({ ours, theirs, base }) => `${base ? standIns.shift() : ours.oid} ${theirs.oid}`);
    const merges = parseMerges(await gitOnEach(repository, TRY_EACH, pairs, { env, config }));
    return trials.filter(({ ours }, index) => merges[index]?.tree === ours.tree);
  });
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
  const trialOf = (one, base) => ({ ours: one.target, theirs: one.tip, base, one });
  const whole = unproven(cases).flatMap((one) => one.own.length > MOST_OWN_COMMITS ? [] : trialOf(one));
  const likely = (await addingNothing(repository, whole)).map(({ one }) => one);
  const trials = likely.flatMap((one) => one.own.slice(1).map((base) => trialOf(one, base)));
  const passed = groupBy(await addingNothing(repository, trials), ({ one }) => one);
  for (const one of likely) if ((passed.get(one)?.length ?? 0) === one.own.length - 1) one.answer.proof = "trial-merge";
}
function match(c, { whole, single }) {
  const pool = recent(c).toReversed();
  const take3 = (key) => {
    const index = key === void 0 ? -1 : pool.findIndex(({ oid }) => single.get(oid) === key);
    return index < 0 ? [] : pool.splice(index, 1);
  };
  const [squash] = take3(whole.get(c.tip.oid));
  const picks = squash ? [] : steps(c).flatMap(({ oid }) => take3(single.get(oid)));
  return squash ?? (picks.length === c.own.length ? picks.sort((a, b) => a.order - b.order)[0] : void 0);
}
async function proveByPatch(repository, cases, files) {
  const likely = cases.filter((c) => match(c, files));
  const filesOf2 = ({ oid }) => files.single.get(oid);
  const wanted = new Set(likely.flatMap((c) => [files.whole.get(c.tip.oid), ...steps(c).map(filesOf2)]));
  const candidates = likely.flatMap((c) => [...steps(c), ...recent(c)]).filter((one) => wanted.has(filesOf2(one)));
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
  const asked = questions.filter(({ tip, targets }) => targets.some((target) => target !== tip));
  const graph = await readGraph(repository, [...new Set(asked.flatMap(({ tip, targets }) => [tip, ...targets]))]);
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
      const { own, base, missing } = tip === head ? whole : forksOf(target)(tip);
      if (own.length === 0) answer2.proof ??= tip === head ? "ancestor" : "no-added-changes";
      else if (!base || tip.tree === base.tree) continue;
      else if (tip.tree === target.tree) answer2.proof ??= "same-tree";
      else if (missing[0]) cases.push({ answer: answer2, tip, target, own, base, missing });
    }
    return answer2;
  });
  await prove(repository, cases);
  return answers;
}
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
    const replaced = message.startsWith("commit (amend)") ? noted.at(-1) : void 0;
    while (replaced && noted.at(-1) === replaced) noted.pop();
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
    const asked = bare.includes(path) ? isUntouchedBare(path) : isUntouched(path, removedAt);
    return asked.catch(() => !!removedAt && lastWrite(path) < removedAt);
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
var isFinding = shaped({ kind: among(...Object.keys(WORK)), detail: is.string });
var isLeftover = ({ kind }) => kind === "ignored";
var isBranchState = among("unstarted", "integrated", "pushed", "gone", "unlanded");
var isVerdict = shaped({
  state: among("clear", "unlanded", "holds-work", "unknown"),
  reasons: each(is.string)
});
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
  const listed = /* @__PURE__ */ new Set();
  const sources = new Set(scope.sources);
  const dataFolders = /* @__PURE__ */ new Set();
  const around = {
    root,
    namesIn: (folder) => isMangled(folder) ? [] : listing2(folder).map(({ name }) => name),
    isTracked: (path) => ![path, ...foldersAbove(path)].some((one) => listed.has(one))
  };
  const found = { files: [], caches: [], clones: [], checkouts: [] };
  function isProtected(path, isFolder2) {
    const was = recorded?.classOf(path);
    return !!rules.protects?.(path, isFolder2) || was === "work" || !!was && !rules.releases(path, isFolder2, sources);
  }
  function cacheAt(path, isFolder2, outer) {
    if (isProtected(path, isFolder2)) return void 0;
    if (outer) return { ...outer, path, isFolder: isFolder2 };
    const top = rules.declares(path, isFolder2, sources);
    const row = evidenceFor(around, path, isFolder2);
    if (row) return { path, isFolder: isFolder2, top: path, row, isShared: isFolder2 && !top && row.own !== void 0 };
    return top ? { path, isFolder: isFolder2, top } : void 0;
  }
  function keep(file) {
    scope.onFile?.();
    if (recorded?.classOf(file.path) || !isPlaceholder(root, file.path)) found.files.push(file);
  }
  const entriesWithData = (folder) => listing2(folder).filter((entry) => !entry.isSocket() && !entry.isFIFO());
  function sort(path, isFolder2, how, outer) {
    const full = join(root, path);
    if (scope.members.includes(full)) return;
    const cache = how === "ignored" && cacheAt(path, isFolder2, outer);
    if (cache) found.caches.push(cache);
    else if (!isFolder2 || isMangled(path)) keep({ path, how });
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
      const { path, isFolder: isFolder2, top, row } = place;
      if (apart.includes(path)) return;
      const kept = keptPaths(top, path, row);
      if (isProtected(path, isFolder2) || kept.some((one) => `${path}/`.startsWith(`${one}/`)))
        sort(path, isFolder2, "ignored");
      else if (place.isShared && opensShared) searchShared(place, outer);
      else searchPrivate(place, onTheWay.has(path) || kept.some((one) => one.startsWith(`${path}/`)));
    }
    function searchShared(place, outer) {
      const { path, isFolder: isFolder2, top } = place;
      const isMade = path !== top && isToolMade(path, isFolder2, [...outer, place]);
      if (isMade && !isFolder2) return;
      const inner = path === top || isMade ? void 0 : cacheAt(path, isFolder2);
      if (inner) search(inner, [...outer, place]);
      else if (isMade) search({ ...place, isShared: false });
      else if (!isFolder2 || isMangled(path)) keep({ path, how: "ignored", inShared: true });
      else if (path !== top && isCheckout(join(root, path), around.namesIn(path))) sort(path, isFolder2, "ignored");
      else for (const child2 of childrenOf2(place)) search(child2, outer);
    }
    function searchPrivate(place, holdsKept) {
      const { path, isFolder: isFolder2, top, row } = place;
      const below = path.slice(top.length).split("/").slice(1);
      const isPackage = row?.packages && below.length > (isFolder2 ? 0 : 1) && !below[0]?.startsWith(".");
      const isNearTop = !isPackage && below.length + Number(isFolder2) <= (row?.levels ?? PRECIOUS_LEVELS);
      if (!isFolder2) {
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
var filesAt = (root, path, isFolder2 = statOf(join(root, path))?.isDirectory()) => isFolder2 ? entriesIn(join(root, path)).flatMap((one) => filesAt(root, `${path}/${one.name}`, one.isDirectory())) : [path];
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
  const byDepth = paths.map((path) => ({ path, depth: foldersAbove(path).length })).sort((a, b) => a.depth - b.depth);
  return /* @__PURE__ */ new Set([...byDepth.slice(0, MOST_FINGERPRINTS).map(({ path }) => path), ...linksAmong(root, paths)]);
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
  const edited = [...changedModes(files), ...await withOtherBytes(location, compared)];
  return [...new Set(edited)].map((record) => utf8(pathOf(record)));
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
  const edited = new Set(await withOtherBytes(location, records));
  return new Set(records.flatMap((record) => edited.has(record) ? [] : utf8(pathOf(record))));
}

// lib/workspace/inspect/units.ts
function judgeUnits(look, scope, clones, others) {
  const { found, listed, listing: listing2 } = look;
  const sourceOf = remembering(({ path, how }) => scope.sourceOf(path, how));
  const listedAs = (path) => [...foldersAbove(path), path].find((one) => listed.has(one));
  const hasSources = remembering(
    (folder) => !listedAs(folder) && (isMangled(folder) || listing2(folder).some((entry) => {
      const path = `${folder}/${entry.name}`;
      if (entry.isDirectory()) return hasSources(path);
      return (entry.isFile() || entry.isSymbolicLink()) && !entry.name.startsWith(".") && !listed.has(path);
    }))
  );
  const isUnit = (folder) => !!folder && (look.dataFolders.has(folder) || !hasSources(folder));
  const unitAround = remembering((folder) => foldersAbove(`${folder}/`).find(isUnit));
  const unitOf = ({ path }) => unitAround(folderOf(path)) ?? databaseOf(path);
  const untracked = found.files.filter(({ how }) => how === "untracked");
  const isWork = (file) => scope.recorded?.classOf(file.path) === "work" || !sourceOf(file);
  const work = [...groupBy(untracked, ({ path }) => listedAs(path) ?? path)].filter(([, files]) => files.some(isWork));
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
    const { path, isFolder: isFolder2 } = cache;
    if (staying.has(path)) return [];
    if (above.has(path)) return look.childrenOf(cache).flatMap(piecesOf);
    if (!above.has(folderOf(path))) return [cache];
    if (isFolder2) return hasFiles(join(scope.root, path)) ? [cache] : [];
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
  const replaced = [...deleted].filter((path) => statInside(root, path));
  const members = [...workspace.members.map(({ path }) => path), realPath(stateHome())];
  const scope = { root, members, rules: userRules(patterns2, place) };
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
    const { base, files } = await stashedFiles(repository, entry);
    const absent2 = files.filter(({ path, blob }) => !isKept({ path: fromTop(path), blob }));
    const known = await blobsInHistory(repository, absent2, [...remaining, ...now2.head ? [now2.head] : []]);
    for (const [commit, some] of groupBy(
      absent2.filter(({ blob }) => !known.has(blob)),
      (file) => file.commit
    )) {
      const contents = await committedFiles(repository, commit, pathsOf(some), part.request);
      const fitting = contents.filter(({ bytes: bytes2 }) => bytes2.length <= CHECKPOINT_LIMITS.fileBytes);
      const saved = fitting.map((file) => saveContent(job, fromTop(file.path), file, entry));
      stashed.push({ entry: commit, part: { ...part, head: base, stashes: void 0 }, files: saved });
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
  const patterns2 = orElse(() => patternsOf(project, settings), []);
  const singled = [...edited, ...pathsOf(job.before?.files.filter((file) => file.singled || file.by === "edit") ?? [])];
  const scan = (indexDir) => scanWorkspace({ workspace, indexDir, patterns: patterns2, singled, blocks: isAlone && members.length === 1 });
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
  const patterns2 = [...words].filter((word) => word.includes("*")).map(starMatcher);
  const isWord = (end) => words.has(end) || patterns2.some((fits) => fits(end));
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
function convert(from, history) {
  eraseTree(checkpointsHome(), history.dir);
  makePrivateDir(join(history.dir, "steps"));
  for (const name of ["blobs", "trashed.json"].filter((one) => exists(join(from, one))))
    copyTree(join(from, name), join(history.dir, name), { link: true });
  const numbers2 = namesIn(from).flatMap((name) => /^\d+\.json$/.test(name) ? Number.parseInt(name, 10) : []);
  let last;
  for (const id of numbers2.sort((a, b) => a - b).map(String)) {
    const old = readIfWhole(join(from, `${id}.json`), (value) => isOldCheckpoint(value) && isState(value));
    if (old) last = presentAfter(history, old, id, last);
    if (old && last) writeStep(history, last.step);
    else copyTree(join(from, `${id}.json`), stepFile(history, id));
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
    edited: cause.by !== "undo" && edited.length > 0 ? edited : void 0,
    isUnsure: cause !== seen || void 0,
    isDrift: isDrift(difference, changed) || void 0,
    ...loss,
    existed: rewrite?.existed,
    written: (last?.step.written ?? 0) + bytes2
  };
  const taken = { history, step, state: after, fresh: { untold, bytes: bytes2 } };
  if (dryRun) return taken;
  if (workspace) await keepHeads(history, workspace, after, last?.state);
  writeStep(history, step, !!rewrite);
  if (isDue) writeSnapshot(taken);
  if (workspace && say) tellOfSkips(workspace, say, after, last?.state);
  return taken;
}
function takeAlone(history, workspace, options) {
  if (options.dryRun) return take2({ ...history, unstored: /* @__PURE__ */ new Map() }, workspace, options);
  return withHistory(history, () => {
    const open = workspace && noteVisit(history, options.visit, options.cause);
    return take2(history, workspace, { ...options, open });
  });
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
    const from = repository && await tipOfRef(repository, headRef(history));
    if (from) await updateRefs(repository, [{ ref: headRef(history), from }]);
  }
  const [steps2, aside] = [join(history.dir, "steps"), join(history.dir, `steps-${Date.now()}`)];
  removeFile(history.dir, snapshotFile(history));
  if (exists(steps2)) renamePath(steps2, aside);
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
    const fail2 = (error) => void (error instanceof Busy || onFailure(owned.history.dir, error));
    rows.push(...await expireHistory(owned, settings, dryRun).catch(fail2) ?? []);
  }
  return [...rows, ...rowsOf(await holdToLimit(historiesOf(project), CHECKPOINT_LIMITS.projectBytes, dryRun))];
}
function expireDeleted(dir, dryRun) {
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
      rows.push(...expireDeleted(dir, dryRun));
    } catch (error) {
      onFailure(dir, error);
    }
  }
  if (rows.length === 0 && !exists(checkpointsHome())) return rows;
  const histories = everSeenProjects().flatMap(historiesOf);
  return [...rows, ...rowsOf(await holdToLimit(histories, CHECKPOINT_LIMITS.allBytes, dryRun))];
}
var SWEEP_BYTES = 32 * MIB;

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
async function judgeOrphans(repository, all, prefixes) {
  const found = [...all.refs].filter(([ref2]) => prefixes.some((prefix2) => ref2.startsWith(prefix2)));
  if (found.length === 0) return [];
  const workspaces = workspacesOf(projectOf(repository));
  const live = new Set(workspaces.flatMap((one) => one.members.map((member) => tipRef(one, member))));
  const orphans = found.filter(([ref2]) => !live.has(ref2));
  const rows = await mapParallel(orphans, async ([ref2, { oid: tip }]) => {
    const { branch: named, isDue } = await branchNamedBy(repository, ref2);
    const isUnmoved = named && named !== all.main.name && all.refs.get(HEADS + named)?.oid === tip;
    const origin = isUnmoved ? await originOfBranch(repository, all, named) : void 0;
    const { branch, target } = origin && (origin.ownsBranch || isDue) ? origin : {};
    return { ref: ref2, tip, branch, target, targets: targetTips(all, target, branch) };
  });
  return (await checkMerged(repository, rows)).map((row) => ({ ...row, integrated: !!row.proof }));
}
async function dropTips(repository, tips) {
  const deletions = tips.map(({ ref: ref2, tip }) => ({ ref: ref2, from: tip }));
  await updateRefs(repository, deletions);
  for (const { ref: ref2, tip } of tips)
    log("empty", repository.path, `dropped the saved tip ${ref2.slice(TIPS.length)} (${tip})`);
}
async function expireDeleted2(repository, { refs }, { trashDays, dryRun }) {
  const all = [...refs].filter(([ref2]) => ref2.startsWith(DELETED));
  const isOver = (ref2) => Number.parseInt(ref2.slice(DELETED.length), 10) + trashDays * DAY_MS <= Date.now();
  const over = all.flatMap(([ref2, { oid }]) => isOver(ref2) ? { ref: ref2, from: oid } : []);
  if (!dryRun) await updateRefs(repository, over);
  return new Set(all.flatMap(([ref2, { oid }]) => isOver(ref2) ? [] : oid));
}
async function dropMerged(repository, options) {
  const { trashDays, dryRun, onFailure } = options;
  const branches = await readBranches(repository);
  const held2 = await expireDeleted2(repository, branches, options);
  const deleted = /* @__PURE__ */ new Set();
  const rows = await judgeOrphans(repository, branches, [TIPS, MADE]);
  const merged = rows.filter(({ integrated }) => integrated);
  for (const { branch: name, tip, target } of uniqueBy(merged, "branch")) {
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

// lib/system/current-folders.ts
function readDetails(pid) {
  const stat = procStatOf(pid);
  const line2 = readFileSync(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " ").trim();
  return stat && { group: Number(stat.group), command: line2.replace(/^\/\S*\//, "") || stat.name };
}
function readProc() {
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
  if (process.platform === "linux") return readProc();
  return process.platform === "darwin" ? askLsof() : [];
}
function commandOfOther({ pid, details }) {
  const own = orElse(() => Number(readlinkSync("/proc/self")), process.pid);
  const found = pid === own ? void 0 : details();
  return found && !isOwnChild(found.group) ? found.command : void 0;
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
var dropAllHolders = (stateDir) => holderFiles(stateDir).forEach(removeHolder);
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

// lib/workspace/hold/pins.ts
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
async function liftSessionPin(workspace) {
  for (const member of workspace.members.filter(({ gitDir }) => lockOf(gitDir).kind === "session")) {
    await relock(
      member,
      ({ kind }) => kind === "session" && liveHolders(workspace).length === 0 ? "none" : void 0
    );
  }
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
function linkOrCopy(from, to) {
  if (!exists(from) || exists(to)) return;
  makeDir(dirname(to));
  copyTree(from, to, { link: true });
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

// lib/git/checkout.ts
async function resetIndex(location) {
  await git(location, ["read-tree", "--reset", "HEAD"]);
}
async function checkOutPaths(location, paths) {
  await gitOnEach(location, ["checkout-index", "-u", "-z", "--stdin"], paths);
}
async function checkOutAbsentFiles(location) {
  await git(location, ["checkout-index", "--all", "--quiet"], { expect: [0, 1] });
}
async function replaceBranch(checkout, from, to) {
  const { repository, gitDir } = checkout;
  const own = relative(repository.commonDir, gitDir);
  const locks = [join(own, "HEAD.lock"), join(own, "reftable", "tables.list.lock")];
  if ((await readHead(checkout)).branch === from)
    await gitWithLocks(repository, locks, ["symbolic-ref", "HEAD", HEADS + to], { at: checkout });
  for (const [name, prefix2] of Object.entries(RETURN_FILES)) {
    const file = join(gitDir, name);
    if (readText(file)?.trim() === prefix2 + from) writeAlone(file, `${prefix2}${to}
`);
  }
}

// lib/workspace/prepare/carry.ts
function fileKey(root, path) {
  const stat = statInside(root, path);
  return stat && !stat.isDirectory() ? contentKey(`${root}/${path}`, stat) : void 0;
}
function syncCopies({ path: top, gitDir }, changes) {
  const paths = new Set(changes.flatMap(({ path }) => ["", ...foldersAbove(path), path]));
  for (const path of paths) if (!statOf(join(top, path))?.isSymbolicLink()) syncPath(join(top, path));
  for (const path of [join(gitDir, "index"), gitDir]) syncPath(path);
}
async function clearOriginals({ from, to, head, changes }) {
  const [source, target] = [checkoutAt(from), checkoutAt(to)];
  if (!source || !target) throw new Refusal(`${source ? to : from} is gone`);
  if (await resolveCommit(source, "HEAD") !== head) throw new Refusal("it is at another commit by now");
  const now2 = new Map((await readChanges(source)).map((change) => [change.path, change]));
  const there = new Map((await readChanges(target)).map((change) => [change.path, change]));
  const left = [];
  const going = changes.flatMap(({ path }) => {
    const change = now2.get(path);
    if (!change || change.kind === "conflict") return [];
    const file = fileKey(from, path);
    const isSafe = (change.index === change.head || change.index === there.get(path)?.index) && (file === void 0 || file === fileKey(to, path));
    if (!isSafe) left.push(path);
    return isSafe ? change : [];
  });
  syncCopies(target, going);
  await stage(source, going, "head");
  const tracked = going.flatMap(({ path, head: head2 }) => isAbsent(head2) ? [] : path);
  const current = ifPresent(() => slashed(relative(from, process.cwd())));
  const keep = /* @__PURE__ */ new Set([...tracked.flatMap(foldersAbove), current ?? ""]);
  for (const { path } of going) removeInside(from, path, keep);
  await checkOutPaths(source, tracked);
  return left;
}
async function finishCarry(project, intent, say) {
  for (const carried of intent.cargo) {
    const { from, to, changes } = carried;
    let line2 = `Carried ${plural(changes.length, "changed file")} from ${from}.`;
    try {
      const left = await clearOriginals(carried);
      if (left.length > 0) line2 += ` These have changed since, and so stay there too: ${someOf(left)}`;
    } catch (error) {
      line2 += ` A copy may be left there: ${describe(error)}`;
    }
    log("carry", to, line2);
    say(line2);
  }
  dropIntent(project, intent.name);
  return "finished";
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
var withSpare = (project, action, waitMs) => withProjectMutex(project, "the spare", action, waitMs);
function unlessBusy(error) {
  if (!(error instanceof Busy)) throw error;
}
function isOurs2({ root }, { path, repository }) {
  const named = orElse(() => gitDirOf(path));
  return exists(path) && (!named || isWithin(path, root) || isWithin(named, repository.commonDir) || !exists(named));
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
    const [home, ref2] = [commonDir ?? homeOfStore(project), `${TRASH_REFS}${id}/${index}`];
    return { part, repository, home, dir, tree: join(dir, "tree"), admin: join(dir, "admin"), ref: ref2 };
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
  for (const { home, dir } of storedParts(project, entry)) requireNoLink(home, dir);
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
function placeCaches(caches, home, root, place = "") {
  return [...groupBy(caches, ({ top }) => top)].map(([top, pieces]) => {
    return { name: posix.join(place, top), home, pieces: pieces.map(({ path }) => join(root, path)) };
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
      ({ home, pieces }) => pieces.filter((path) => isDue(basename(path))).map((path) => () => eraseTree(home, path, isEvidence))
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
  for (const [index, { part, home, dir, tree }] of storedParts(project, remnant).entries()) {
    const from = inTrash[index]?.tree;
    if (!from || !exists(from) || index > 0 && part.findings.length === 0) continue;
    for (const folder of [from, dir]) requireNoLink(home, folder);
    makeDir(dir, { sync: true });
    renamePath(from, tree);
    syncPath(dir);
  }
  makeDir(dirname(records.remnant), { sync: true });
  renamePath(records.plannedRemnant, records.remnant);
  syncPath(dirname(records.remnant));
}
function trimRemnant(project, id) {
  const remnant = readEntry(project, id, recordsOf(project, id).remnant);
  return sumOf(remnant ? storedParts(project, remnant) : [], ({ part, home, tree }) => {
    const leftovers = part.findings.map(({ detail }) => detail);
    return eraseAround(home, tree, leftovers, part.units);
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
  const [, from, to] = /^checkout: moving from (\S+) to (\S+)$/.exec(entry.message) ?? [];
  return from && to ? { ...entry, from, to } : [];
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
  const { refs, main } = await readBranches(repository);
  const made = [];
  for (const name of new Set(names)) {
    const mayBe = refs.has(HEADS + name) && ![origin.branch, origin.target, main.name].includes(name);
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

// lib/system/move.ts
function inTransit(from, to) {
  const beside = (path, tag) => join(dirname(path), `.${basename(path)}.${tag}`);
  return { source: beside(from, `to-${keyOf(to)}`), copy: beside(to, `from-${keyOf(from)}`) };
}
function recoverMove(from, to) {
  const { source, copy } = inTransit(from, to);
  if (exists(copy)) {
    if (exists(source)) renamePath(source, from);
    eraseTree(dirname(to), copy);
  } else if (exists(source) && exists(to)) {
    if (isAheadOf(source, to))
      throw new Refusal(`${source} was written to after it was copied to ${to}`, "Move it elsewhere, or delete it.");
    eraseTree(dirname(from), source);
  }
}
function moveFolder(from, to) {
  makeDir(dirname(to));
  try {
    renamePath(from, to);
    syncPath(dirname(to));
    return;
  } catch (error) {
    if (errorCode(error) !== "EXDEV") throw error;
  }
  const { source, copy } = inTransit(from, to);
  try {
    mkdirSync(copy);
    renamePath(from, source);
    const stamp = stampOf(source);
    copyTree(source, copy, { folderExists: true });
    if (stampOf(source) !== stamp)
      throw new Refusal(`${from} was written to while it was copied`, "Stop what writes there.");
    syncTree(copy);
    renamePath(copy, to);
    syncPath(dirname(to));
  } catch (error) {
    recoverMove(from, to);
    throw error;
  }
  eraseTree(dirname(from), source);
}

// lib/workspace/trash/transfer.ts
function liveAdmin({ part }, path) {
  return part.commonDir ? registeredAt(part.commonDir, path)?.gitDir : folderStateDir(path);
}
function isCutOff({ part, repository }, entry) {
  const path = join(entry.path, part.place);
  if (part.hasTree || entry.parts[0]?.hasTree || !repository || !part.adminId) return false;
  const named = orElse(() => statOf(path)?.isDirectory() && gitDirOf(path));
  return named === join(adminRoot(repository), part.adminId) && !registeredAt(repository.commonDir, path);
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
function pointAtCommonDir(admin, commonDir, from = admin) {
  writeAlone(join(admin, "commondir"), `${slashed(relative(from, commonDir))}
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
  for (const [index, { part, repository, home, tree }] of [...parts.entries()].reverse()) {
    const [path, gitDir] = [join(top, part.place), live[index]];
    if (part.hasTree && !exists(tree)) {
      if (repository && !(gitDir && isThere(identityOf({ path, gitDir, repository }))))
        throw new Refusal(`${path} is no longer the worktree that was to be moved`);
      moveTree(part, path, () => moveFolder(path, tree));
    }
    if (part.commonDir) keepingTime(tree, () => removeFile(home, join(tree, ".git")));
  }
  await check2?.();
  for (const [index, stored] of parts.entries()) {
    const { part, admin, tree } = stored;
    const from = live[index];
    if (from && part.commonDir) await withRegistry(part.commonDir, () => renamePath(from, admin));
    else if (from) moveFolder(from, admin);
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
    const { part, home, dir, tree, admin } = stored;
    const path = join(top, part.place);
    requireNoLink(home, dir);
    if (exists(tree) && exists(path) && !removeIfEmpty(dirname(path), path))
      throw new Refusal(`${path} is in the way`, "Move it aside.");
    if (exists(admin)) await register(stored, path, isElsewhere);
    const gitDir = part.commonDir && liveAdmin(stored, path);
    if (exists(tree)) {
      const link = gitDir && dotGitContent(path, gitDir, !!part.relativePaths);
      if (link) keepingTime(tree, () => writeAlone(join(tree, ".git"), link));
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

// lib/workspace/trash/restore.ts
var isLost = ({ part, dir }) => part.place !== "" && !exists(dir);
var partsLeft = (project, entry) => storedParts(project, entry).filter((stored) => !isLost(stored));
var tipOf = (part) => part.branches.find(({ name }) => name === part.branch)?.tip;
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
    const isWanted = name === part.branch || drop && await isFree(repository, name, tip);
    if (!isWanted || (await readRefs(repository, ref2)).size > 0) continue;
    if (ref2 === HEADS + name) await restoreConfig(repository, name, branchFile(dir, index, "config"));
    const reflog = readBytes(branchFile(dir, index, "log"));
    await recreateBranch(repository, ref2, tip, reflog && !damagedLine(reflog.toString()) ? reflog : void 0);
  }
  if (!part.branch || !chosen || chosen === part.branch) return chosen;
  await replaceBranch(checkout, part.branch, chosen);
  setOwnBranch(checkout.gitDir, chosen);
  return chosen;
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
  for (const { commonDir, branch, from } of members)
    if (from)
      await deleteBranch(repositoryOf(commonDir), branch, from).catch(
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
    const named = ref2.startsWith(DELETED) ? [{ oid: basename(ref2), message: void 0 }] : reflog;
    const oids = named.map(({ oid }) => oid);
    const there = await objectTypes(repository, oids);
    const last = named.findLast(({ oid }) => there.has(oid));
    dropBrokenRef(repository, ref2);
    if (last) await updateRefs(repository, [{ ref: ref2, to: last.oid }], { message: last.message });
    const line2 = `${ref2} was damaged, and has been ${last ? `set to ${last.oid.slice(0, 10)} again` : "taken away"}.`;
    log("recover", project.root, line2);
    say(line2);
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

// lib/workspace/prepare/spare/fit.ts
var digest = (facts) => keyOf(`${JSON.stringify(facts)}/of`);
var commandsKey = (commands) => digest(commands);

// lib/workspace/spare.ts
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
  const { part, repository, home, tree, admin } = stored;
  const findings = part.findings.filter((finding) => finding.kind !== "commit" && !isLeftover(finding));
  const facts = { place: part.place, findings, failures: [...part.failures], branches: [] };
  try {
    requireNoLink(home, tree);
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
    const caches = placeCaches(now2.caches, home, tree, part.place);
    return { facts: { ...facts, sources: now2.sources, units: now2.units }, caches, keys: now2.keys };
  } catch (error) {
    facts.failures.push(describe(error));
    return { facts, caches: [] };
  }
}
async function recheckRemnantPart({ part, home, tree }, entry, patterns2) {
  if (!exists(tree)) return { facts: { ...part, branches: [] }, caches: [] };
  requireNoLink(home, tree);
  const recorded = { classOf: () => "leftover", paths: [] };
  const scope = { rules: userRules(patterns2, part.place, entry.patterns), recorded, sources: part.sources };
  const { findings, sources, caches, unreadable } = await inspectLoose(tree, scope);
  if (unreadable[0]) throw new Refusal(unreadableReason(unreadable[0]));
  return { facts: { ...part, branches: [], findings, sources }, caches: placeCaches(caches, home, tree, part.place) };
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
    const merged = repository && await dropMerged(repository, { trashDays, dryRun, onFailure: fail2 });
    for (const name of merged ?? []) report.deletedBranches.push({ root, name });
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

// lib/cli/context.ts
function requireProject(project) {
  if (isProject(project)) return project;
  throw new Refusal(
    `${project.root} is not a git repository, and no workspace was made from it`,
    "Change to one, or give -C DIR; `treekeep list --all` shows those in use."
  );
}
var leaveFolder = () => process.chdir(SYSTEM.rootFolder);

// lib/cli/format.ts
var SPANS = [
  ["y", 365 * DAY_MS],
  ["d", DAY_MS],
  ["h", 36e5],
  ["m", 6e4]
];
var UNITS = ["B", "KiB", "MiB", "GiB", "TiB"];
function bytes(count2) {
  let size2 = count2;
  let unit = 0;
  for (; Math.round(size2) >= 1024 && unit < UNITS.length - 1; unit++) size2 /= 1024;
  return `${size2.toFixed(unit > 0 && size2 < 9.95 ? 1 : 0)} ${UNITS[unit]}`;
}

// lib/cli/remove.ts
function trashedJson({ entry: { id, name, path, verdict }, branches, stopped, spared }) {
  return { name, path, id, ...verdict, branches, stopped, spared };
}

// lib/cli/trash.ts
function shrunkLine({ id, action, remnant, reasons, freedBytes }, dryRun = false) {
  const [kept, size2] = [reasons.join("; "), bytes(freedBytes)];
  if (action === "emptied") return `${dryRun ? "Would empty" : "Emptied"} ${id} (${size2}).`;
  if (remnant && action === "shed")
    return `${dryRun ? "Would shrink" : "Shrank"} ${id} to a remnant (${size2} freed). It keeps ${kept}.`;
  const shed2 = action === "shed" ? ` ${dryRun ? "Would delete" : "Deleted"} its caches (${size2}).` : "";
  return `Kept ${id} in the trash: ${kept}.${shed2} To give it up: treekeep trash empty ${id} --force`;
}

// lib/cli/prune.ts
function daysOf(text2) {
  if (text2 === void 0) return void 0;
  if (/^\d+(\.\d+)?$/.test(text2)) return Number(text2);
  throw new UsageError(`--older-than takes a number of days, not ${text2}`);
}
function projectsFor(call, dirs, fail2, say) {
  const named = dirs.flatMap((dir) => {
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
  return uniqueBy([...named, ...here, ...seen.filter(isPresent)], "store");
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

// hooks/prune.ts
runCommand(pruneCommand, process.argv.slice(2), "prune", 1).then((code) => {
  process.exitCode = code;
});
