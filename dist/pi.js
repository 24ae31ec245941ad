import { createRequire as __createRequire } from 'node:module';
import { fileURLToPath as __fileURLToPath } from 'node:url';
const require = __createRequire(import.meta.url);
const __ownFile = __fileURLToPath(import.meta.url);
var __require = /* @__PURE__ */ ((x) => typeof require !== "undefined" ? require : typeof Proxy !== "undefined" ? new Proxy(x, {
  get: (a, b) => (typeof require !== "undefined" ? require : a)[b]
}) : x)(function(x) {
  if (typeof require !== "undefined") return require.apply(this, arguments);
  throw Error('Dynamic require of "' + x + '" is not supported');
});

// lib/workspace/core/locate.ts
import { existsSync as existsSync3 } from "node:fs";
import { basename as basename6, join as join19, resolve as resolve5 } from "node:path";

// lib/git/admin.ts
import { basename as basename2, dirname as dirname6, isAbsolute, join as join6, relative, sep as sep3 } from "node:path";

// lib/system/erase.ts
import { chmodSync as chmodSync2, rmdirSync, unlinkSync } from "node:fs";
import { dirname as dirname2, join as join3, resolve as resolve2 } from "node:path";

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

// lib/system/files.ts
import {
  accessSync,
  closeSync,
  constants as constants2,
  fsyncSync,
  lstatSync as lstatSync2,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync as statSync2,
  utimesSync
} from "node:fs";
import { join as join2 } from "node:path";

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
import { constants, lstatSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, posix, resolve, sep, win32 } from "node:path";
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
var sleep = (ms) => new Promise((resolve26) => setTimeout(resolve26, ms));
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
  return ifPresent(() => lstatSync2(path, { throwIfNoEntry: false }));
}
var exists = (path) => statOf(path) !== void 0;
var ageOf = (path) => Date.now() - (statOf(path)?.mtimeMs ?? 0);
function readWhole(file, limit, read2, empty) {
  const stat = ifPresent(() => statSync2(file, { throwIfNoEntry: false }));
  if (!stat) return void 0;
  if (stat.isDirectory())
    throw new Refusal(`${file} cannot be read, as it is a folder`, "Make it a file, or delete it.");
  if (stat.size > limit) throw tooLarge(file, limit);
  return stat.isFile() ? ifPresent(read2) : empty;
}
var readBytes = (file, limit = LIMITS.fileBytes) => readWhole(file, limit, () => readFileSync(file), Buffer.alloc(0));
var readText = (file, limit = LIMITS.fileBytes) => readWhole(file, limit, () => readFileSync(file, "utf8"), "");
var namesIn = (dir) => (statOf(dir) && ifPresent(() => readdirSync(dir))) ?? [];
var pathsIn = (dir) => namesIn(dir).map((name) => join2(dir, name));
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
var mayWrite = (path) => mayAccess(path, constants2.W_OK);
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
import { parse } from "node:path";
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
import {
  chmodSync,
  constants as constants3,
  copyFileSync,
  lchownSync,
  linkSync,
  lstatSync as lstatSync3,
  lutimesSync,
  mkdirSync,
  readdirSync as readdirSync2,
  readlinkSync,
  statSync as statSync3,
  symlinkSync
} from "node:fs";
import { sep as sep2, toNamespacedPath } from "node:path";
var SEPARATOR = Buffer.from(sep2);
var bytesOf = (path) => typeof path === "string" ? Buffer.from(toNamespacedPath(path)) : path;
var child = (dir, name) => Buffer.concat([dir, SEPARATOR, name]);
var childrenOf = (dir) => ifPresent(() => readdirSync2(dir, "buffer")) ?? [];
var listing = (path) => orElse(() => ifPresent(() => readdirSync2(path, { withFileTypes: true, encoding: "latin1" })) ?? []);
function* foldersUnder(root, skipped) {
  const pending = [Buffer.from(root).toString("latin1")];
  for (let dir = pending.pop(); dir !== void 0; dir = pending.pop()) {
    const path = Buffer.from(dir, "latin1");
    if (skipped?.has(path.toString())) continue;
    const entries = listing(process.platform === "win32" ? path.toString() : path);
    yield { path: path.toString(), names: entries?.map((entry) => entry.name) };
    for (const entry of entries ?? []) {
      if (entry.isDirectory() && entry.name !== ".git") pending.push(dir + sep2 + entry.name);
    }
  }
}
function* statsUnder(path) {
  const stat = orElse(() => statOf(path));
  if (stat) yield stat;
  if (!stat?.isDirectory()) return;
  for (const { name } of listing(path) ?? []) yield* statsUnder(child(path, Buffer.from(name, "latin1")));
}
var hasFiles = (dir) => entriesIn(dir).some((entry) => !entry.isDirectory() || hasFiles(dir + sep2 + entry.name));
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
function linkType(target, isFolder4) {
  if (!isFolder4) return "file";
  return /^([a-z]:|\\\\\?)\\/i.test(target) ? "junction" : "dir";
}
function copyLink(from2, to) {
  if (process.platform === "win32") {
    const target = readlinkSync(from2);
    symlinkSync(target, to.toString(), linkType(target, !!ifPresent(() => statSync3(from2))?.isDirectory()));
  } else symlinkSync(readlinkSync(from2, "buffer"), to);
}
function copyTree(from2, to, { folderExists = false, link: link2 = false } = {}) {
  const stat = lstatSync3(from2);
  if (link2 && stat.isFile() && orElse(() => linkSync(from2, to), false) !== false) return;
  if (stat.isSymbolicLink()) copyLink(from2, to);
  else if (stat.isFile()) copyFileSync(from2, to, constants3.COPYFILE_FICLONE | constants3.COPYFILE_EXCL);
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
  const [top, bottom] = [resolve2(root), resolve2(dir)];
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
  requireNoLink(root, dirname2(file));
  const unlink = () => {
    unlinkSync(file);
    return true;
  };
  return ifPresent(unlink) ?? false;
}
function removeIfEmpty(root, dir) {
  try {
    requireNoLink(root, dirname2(dir));
    if (!statOf(dir)?.isDirectory()) return false;
    rmdirSync(dir);
    return true;
  } catch {
    return false;
  }
}
function ownFilesIn(root, dir, names) {
  if (!exists(dir) || linkOnTheWay(root, dir)) return [];
  return entriesIn(dir).flatMap((entry) => entry.isFile() && names.test(entry.name) ? join3(dir, entry.name) : []);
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
  if ((stat.mode & 448) !== 448) chmodSync2(path, stat.mode | 448);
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
  requireNoLink(root, dirname2(path));
  return eraseOrExplain(bytesOf(path), (name) => isDotGit(name) || !!isMarker?.(name));
}
function eraseAround(root, dir, kept, skeletons = []) {
  if (!exists(dir)) return 0;
  requireNoLink(root, dir);
  const inodesOf = (paths) => new Set(paths.map((path) => statOf(resolve2(dir, path))?.ino));
  const [whole, hollow] = [inodesOf(kept), inodesOf(skeletons)];
  const above = inodesOf(kept.flatMap((path) => [...upward(resolve2(dir, path))].filter((one) => isWithin(one, dir))));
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

// lib/system/write.ts
import { appendFileSync, chmodSync as chmodSync4, linkSync as linkSync2, mkdirSync as mkdirSync2, writeFileSync } from "node:fs";
import { dirname as dirname4 } from "node:path";

// lib/system/ownership.ts
import { chmodSync as chmodSync3, lchownSync as lchownSync2, lstatSync as lstatSync4, readdirSync as readdirSync3, statSync as statSync4 } from "node:fs";
import { dirname as dirname3, join as join4 } from "node:path";
var SHARED = 1040;
var isOwnedByUs = ({ uid }) => uid === (process.geteuid?.() ?? uid);
var isRoot = () => process.geteuid?.() === 0;
function inheritAccess(path, keepsMode = false) {
  orElse(() => {
    const folder = statSync4(dirname3(path));
    if (isRoot() && folder.uid !== 0) lchownSync2(path, folder.uid, folder.gid);
    if (keepsMode || (folder.mode & SHARED) !== SHARED) return;
    const stat = lstatSync4(path);
    chmodSync3(path, stat.mode | (stat.isDirectory() ? 56 : 48));
  });
}
function handBack(home3, names, levels = Infinity) {
  const owner = isRoot() ? statSync4(home3) : void 0;
  if (!owner?.uid) return;
  const visit = (path, left) => orElse(() => {
    const stat = lstatSync4(path);
    if (stat.uid === 0 && (stat.isDirectory() || stat.nlink === 1)) lchownSync2(path, owner.uid, owner.gid);
    if (stat.isDirectory() && left > 0) for (const name of readdirSync3(path)) visit(join4(path, name), left - 1);
  });
  for (const name of names) visit(join4(home3, name), levels);
}

// lib/system/write.ts
function makeOneDir(dir) {
  if (exists(dir)) return false;
  try {
    mkdirSync2(dir);
  } catch (error) {
    if (errorCode(error) === "EEXIST") return false;
    throw error;
  }
  inheritAccess(dir);
  return true;
}
function makeDir(dir, { sync } = {}) {
  if (exists(dir)) return;
  if (dirname4(dir) !== dir) makeDir(dirname4(dir), { sync });
  if (makeOneDir(dir) && sync) syncPath(dirname4(dir));
}
function writeThrough(draft, data, { mode, sync }, publish) {
  const dropDraft = () => removeFile(dirname4(draft), draft);
  dropDraft();
  try {
    writeFileSync(draft, data, { mode, flag: "wx" });
    if (mode !== void 0) chmodSync4(draft, mode);
    inheritAccess(draft, mode !== void 0);
    if (sync) syncPath(draft);
    publish();
  } finally {
    dropDraft();
  }
  if (sync) syncPath(dirname4(draft));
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
      linkSync2(draftOf(file), file);
    } catch {
      if (!exists(file)) renamePath(draftOf(file), file);
    }
  });
}
function append(file, text2, mode) {
  const isNew = !exists(file);
  makeDir(dirname4(file));
  appendFileSync(file, text2, { mode });
  if (isNew) inheritAccess(file, mode !== void 0);
}

// lib/git/git-dir.ts
import { constants as constants4, readFileSync as readFileSync2, readlinkSync as readlinkSync2, statSync as statSync5 } from "node:fs";
import { dirname as dirname5, join as join5, resolve as resolve3 } from "node:path";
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
  return text2 && isPath ? resolve3(dirname5(file), text2.slice(prefix2.length)) : void 0;
}
var oidIn = (text2 = "") => /^(?:[0-9a-f]{64}|[0-9a-f]{40})(?=\s|$)/.exec(text2)?.[0];
function hasValidHead(gitDir) {
  const file = join5(gitDir, "HEAD");
  const stat = statOf(file);
  if (stat?.isSymbolicLink()) return readlinkSync2(file).startsWith("refs/");
  const text2 = stat?.isFile() && stat.size <= LIMITS.pointerBytes && ifPresent(() => readFileSync2(file, "utf8"));
  return !!text2 && (/^ref:\s*refs\//.test(text2) || !!oidIn(text2));
}
var hasStores = (dir) => ["objects", "refs"].every((name) => mayAccess(join5(dir, name), constants4.X_OK));
var isGitDir = (dir) => hasValidHead(dir) && hasStores(dir);
function commonDirOf(gitDir) {
  if (!hasValidHead(gitDir)) return void 0;
  const file = join5(gitDir, "commondir");
  const named2 = exists(file) ? readPointer(file) : gitDir;
  return named2 && hasStores(named2) ? realPath(named2) : void 0;
}
function gitDirOf(dir) {
  const dotGit = join5(dir, ".git");
  const stat = ifPresent(() => statSync5(dotGit, { throwIfNoEntry: false }));
  if (stat?.isDirectory()) return exists(join5(dotGit, "HEAD")) ? realPath(dotGit) : void 0;
  const target = stat?.isFile() ? readPointer(dotGit, "gitdir: ") : void 0;
  return target && realPath(target);
}
var FENCE = "gitdir: this folder was removed by treekeep. Leave it with cd, or bring it back with treekeep restore\n";
var isFenced = (dir) => !!orElse(() => readText(join5(dir, ".git"))?.startsWith(FENCE));
function fenceOff(dir) {
  const file = join5(dir, ".git");
  try {
    if (!statOf(file)?.size) append(file, FENCE);
  } catch (error) {
    if (!exists(file)) throw error;
  }
}

// lib/git/admin.ts
var adminRoot = (repository) => join6(repository.commonDir, "worktrees");
function registeredPath(gitDir) {
  const dotGit = orElse(() => readPointer(join6(gitDir, "gitdir")));
  if (dotGit && basename2(dotGit) === ".git") return join6(realPath(dirname6(dirname6(dotGit))), basename2(dirname6(dotGit)));
  return orElse(() => exists(join6(gitDir, "HEAD")), true) ? gitDir : void 0;
}
function linkedWorktrees(repository) {
  return namesIn(adminRoot(repository)).flatMap((id) => {
    const gitDir = join6(adminRoot(repository), id);
    const path = registeredPath(gitDir);
    return path ? [{ path, gitDir, repository }] : [];
  });
}
var isRegistered = (checkout) => samePath(registeredPath(checkout.gitDir) ?? "", checkout.path);
var usesRelativePaths = (gitDir) => !isAbsolute(readText(join6(gitDir, "gitdir")) ?? "/");
function dotGitContent(path, gitDir, isRelative) {
  return `gitdir: ${slashed(isRelative ? relative(path, gitDir) : gitDir)}
`;
}
function gitdirContent(path, gitDir, isRelative) {
  return `${slashed(isRelative ? relative(gitDir, join6(path, ".git")) : join6(path, ".git"))}
`;
}
function clearLockFiles(gitDir, dir = gitDir) {
  for (const file of ownFilesIn(gitDir, dir, /\.lock$/)) removeFile(gitDir, file);
  for (const entry of entriesIn(dir)) if (entry.isDirectory()) clearLockFiles(gitDir, join6(dir, entry.name));
}
var lockReason = (gitDir) => readText(join6(gitDir, "locked"))?.trim();
var addLock = (gitDir, reason) => writeNew(join6(gitDir, "locked"), `${reason}
`);
var swapLock = (gitDir, reason) => writeAtomic(join6(gitDir, "locked"), `${reason}
`);
var removeLock = (gitDir) => removeFile(gitDir, join6(gitDir, "locked"));
var namedBy = (dir) => orElse(() => gitDirOf(dir), "") ?? "";
function movedTo({ path, gitDir, repository }) {
  const siblings = namesIn(dirname6(path)).filter((name) => name[0] !== "." || name === basename2(path));
  const near = siblings.map((name) => join6(dirname6(path), name)).find((dir) => samePath(namedBy(dir), gitDir));
  if (near) return realPath(near);
  const inside = path.split(sep3).map((_, index, names) => join6(repository.path, ...names.slice(index)));
  return inside.find((dir) => basename2(namedBy(dir)) === basename2(gitDir) && !exists(namedBy(dir)));
}

// lib/git/discover.ts
import { basename as basename4, delimiter, dirname as dirname11, isAbsolute as isAbsolute3, resolve as resolve4 } from "node:path";

// lib/git/config.ts
import { join as join10 } from "node:path";

// lib/git/run.ts
import { devNull } from "node:os";
import { dirname as dirname9 } from "node:path";

// lib/system/environment.ts
import { homedir as homedir2 } from "node:os";
import { isAbsolute as isAbsolute2, join as join7 } from "node:path";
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
  return join7(value && isAbsolute2(value) ? value : join7(homedir2(), fallback), "treekeep");
}
var configHome = () => xdg("XDG_CONFIG_HOME", ".config");
var stateHome = () => xdg("XDG_STATE_HOME", ".local/state");
var dataHome = () => xdg("XDG_DATA_HOME", ".local/share");
var claudeHome = () => process.env.CLAUDE_CONFIG_DIR || join7(homedir2(), ".claude");

// lib/system/lists.ts
import { availableParallelism } from "node:os";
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

// lib/system/mutex.ts
import { closeSync as closeSync2, openSync as openSync2 } from "node:fs";
import { basename as basename3, dirname as dirname8, join as join9 } from "node:path";

// lib/system/host.ts
import { readdirSync as readdirSync4, readFileSync as readFileSync3, readlinkSync as readlinkSync3 } from "node:fs";
import { hostname } from "node:os";
import { dirname as dirname7, join as join8 } from "node:path";
var FIRST_PID_NAMESPACE = "4026531836";
var contentOf = (file) => orElse(() => readFileSync3(file, "utf8").trim(), "");
var machineId = once(() => contentOf("/etc/machine-id") || contentOf("/proc/sys/kernel/random/boot_id"));
var nameFile = () => join8(stateHome(), "hosts", keyOf(`machine${machineId()}`));
function rememberHost() {
  const file = nameFile();
  orElse(() => {
    makeDir(dirname7(file));
    writeNew(file, `${hostname()}
`);
  });
}
var namespaceOf = (pid) => orElse(() => readlinkSync3(`/proc/${pid}/ns/pid`).replace(/\D/g, ""));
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
  return !readdirSync4("/proc").some((pid) => namespaceOf(pid) === namespace);
}

// lib/system/process.ts
import { readFileSync as readFileSync4 } from "node:fs";

// lib/system/programs.ts
import { win32 as win322 } from "node:path";
var systemProgram = (name) => win322.join(process.env.SystemRoot ?? "C:\\Windows", "System32", `${name}.exe`);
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
  const close2 = stat.lastIndexOf(")");
  const [state, parent, group, , , foreground, ...rest] = stat.slice(close2 + 2).split(" ");
  const name = stat.slice(stat.indexOf("(") + 1, close2);
  return { name, parent: Number(parent), group, foreground, start: rest[13] ?? "", zombie: state === "Z" };
}
var procStatOf = (pid) => orElse(() => parseProcStat(readFileSync4(`/proc/${pid}/stat`, "utf8")));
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
  const { execFileSync } = __require("node:child_process");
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
var isSelfOrAncestor = (pid) => pid === process.pid || !!findAncestor((one) => one === pid);

// lib/system/mutex.ts
var UNSURE_TICKET_MS = 60 * 60 * 1e3;
var held = /* @__PURE__ */ new Set();
var serial = 0;
var TICKET = /^[\w-]+@[\w-]+@\d+@[^@]*@\d+$/;
var ticketsIn = (dir) => ownFilesIn(dirname8(dir), dir, TICKET);
var dropTicket = (file) => removeFile(dirname8(dirname8(file)), file);
var Busy = class extends Refusal {
};
function takeTicket({ dir, key, files }, pid, start2 = "") {
  const number = pid === process.pid ? OWN_START * 1e3 + serial++ % 1e3 : serial++;
  const file = join9(dir, [key, keyOf(thisHost()), pid, encodeURIComponent(start2), number].join("@"));
  closeSync2(openSync2(file, "w"));
  files.add(file);
  return file;
}
function liveOwnerOrDrop(file) {
  const [, host, pid, start2, number] = basename3(file).split("@");
  const isLocal2 = namesOfThisHost().some((name) => keyOf(name) === host);
  const startedBy = Number(number) > 1e15 ? Number(number) / 1e3 : void 0;
  const owner = { pid: Number(pid), start: orElse(() => decodeURIComponent(start2 ?? ""), "") };
  const isEnded = !isLocal2 && statOf(file)?.uid === process.getuid?.() && isEndedSandbox(host ?? "");
  const isSure = isLocal2 && (start2 || startedBy && !SYSTEM.hasProc);
  if ((isLocal2 ? isRunning(owner, startedBy) : !isEnded) && (isSure || ageOf(file) < UNSURE_TICKET_MS))
    return { pid, file, isLocal: isLocal2 };
  dropTicket(file);
  return void 0;
}
function otherOwner({ dir, key, files }) {
  for (const file of ticketsIn(dir)) {
    const owner = basename3(file).startsWith(`${key}@`) && !files.has(file) && liveOwnerOrDrop(file);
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
  requireNoLink(dirname8(dir), dir);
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
var childProcess = () => __require("node:child_process");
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
  const { file, args: argv, ...start2 } = locate(command2, args, env, options);
  const how = { ...start2, cwd, env, input, timeout, maxBuffer: LIMITS.fileBytes, windowsHide: true };
  const { error, status, stdout, stderr } = childProcess().spawnSync(file, argv, how);
  if (errorCode(error) === "ETIMEDOUT") throw new Overdue(`${command2} did not end within ${timeout / 1e3} s`);
  if (error) throw startFailure(error, command2, cwd);
  return { code: status ?? 1, stdout, stderr: stderr.toString() };
}
function run(command2, args, options) {
  const { cwd, env = userEnvironment(), input, timeoutMs, onOutput } = options;
  return new Promise((resolve26, reject) => {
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
      else resolve26({ code, stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr).toString() });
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
  const fixed = { LC_ALL: "C", GIT_OPTIONAL_LOCKS: "0", GIT_CEILING_DIRECTORIES: dirname9(location.path) };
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
  const { code, output: output2 } = await runGit(location, args, { expect: [0, 1], ...options });
  return code === 0 ? output2.replace(/\n$/, "") : void 0;
}
async function requireSafeDirectory(repository) {
  await git(repository, ["rev-parse", "--git-dir"]);
}
var requireGit = /* @__PURE__ */ once(async () => {
  const options = { cwd: dirname9(process.execPath), timeoutMs: 3e4, exeOnly: true };
  const { stdout } = await run("git", ["--version"], options);
  const [version = "of unknown version", major, minor] = /(\d+)\.(\d+)\S*/.exec(stdout.toString()) ?? [];
  if (Number(major) > OLDEST[0] || Number(major) === OLDEST[0] && Number(minor) >= OLDEST[1]) return version;
  throw new Refusal(`git ${version} is too old`, `Install git ${OLDEST.join(".")} or later.`);
});

// lib/git/config.ts
var configText = (gitDir) => readText(join10(gitDir, "config")) ?? "";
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

// lib/git/provenance.ts
import { readlinkSync as readlinkSync4 } from "node:fs";
import { dirname as dirname10, join as join11, parse as parse2, relative as relative2, sep as sep4 } from "node:path";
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
  const stats = [top, join11(top, ".git"), gitDir].flatMap((path) => statOf(path) ?? []);
  if (!stats.every(isOwnedByUs)) requireAccepted(top);
}
function mayBeIn(index, gitDir, path) {
  const isSpelledOut = (index[7] === 2 || index[7] === 3) && !namesIn(gitDir).some((name) => /^sharedindex/.test(name));
  return !isSpelledOut || /[^ -~]/.test(path) || index.toString("latin1").toLowerCase().includes(path.toLowerCase());
}
function isTracked(path, mode = "") {
  const lists = ({ stdout }) => fields(stdout.toString()).some((record) => record.startsWith(mode));
  for (const top of upward(dirname10(path))) {
    const gitDir = orElse(() => gitDirOf(top));
    const commonDir = gitDir && commonDirOf(gitDir);
    const isDamaged = () => statOf(join11(top, ".git"))?.isFile() || exists(join11(top, ".git", "objects"));
    if (!commonDir && orElse(isDamaged, false) && !isFenced(top)) return true;
    if (!gitDir || !commonDir) continue;
    const isPassed = (other) => isWithin(path, other.path) && !isWithin(top, other.path);
    if (linkedWorktrees({ path: top, commonDir }).some(isPassed)) return true;
    const inside = slashed(relative2(top, path));
    if (inside.startsWith(".git/")) return false;
    const index = readBytes(join11(gitDir, "index"));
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
  const names = gitDir.split(sep4);
  if (names.at(-1) === ".git" || names.at(-3) === ".git" && names.at(-2) === "worktrees") return false;
  const inside = names.slice(names.lastIndexOf(".git") + 1).join("/");
  return IN_TRASH.test(inside) || isTracked(join11(gitDir, "HEAD"));
}
var MAX_LINKS = 40;
var LINK_MODE = "120000";
function committedLinkOut(root, path) {
  const links = [];
  let [reached, ahead] = [root, relative2(root, path).split(sep4)];
  for (let name = ahead.shift(); name !== void 0 && links.length < MAX_LINKS; name = ahead.shift()) {
    const next = join11(reached, name);
    if (!orElse(() => statOf(next))?.isSymbolicLink()) reached = next;
    else {
      const target = readlinkSync4(next);
      links.push(next);
      reached = parse2(target).root || reached;
      ahead = [...target.slice(parse2(target).root.length).split(sep4 === "/" ? sep4 : /[/\\]/), ...ahead];
    }
  }
  const isInside = (one) => isWithin(one, root) && !/(^|[/\\])\.git([/\\]|$)/i.test(relative2(root, one));
  if (links.length === 0 || isInside(reached) && links.length < MAX_LINKS) return void 0;
  return links.find((link2) => isInside(link2) && isTracked(link2, LINK_MODE));
}

// lib/git/discover.ts
var isLinked = (checkout) => checkout.gitDir !== checkout.repository.commonDir;
var hasCheckout = (repository) => !repository.flags;
function repositoryOf(commonDir, known) {
  const owns = (dir) => dir !== void 0 && samePath(gitDirOf(dir) ?? "", commonDir);
  if (basename4(commonDir) === ".git" && known === void 0) return { path: dirname11(commonDir), commonDir };
  const configured = () => {
    const value = /^[ \t]*worktree[ \t]*=(.*)/m.exec(configText(commonDir))?.[1];
    return value && realPath(resolve4(commonDir, value.trim().replace(/^"|"$/g, "")));
  };
  const path = [known, dirname11(commonDir)].find(owns) ?? [configured()].find(owns);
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
  const tops = ceilings.split(delimiter).filter(isAbsolute3).map(realPath);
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

// lib/state/records.ts
import { dirname as dirname12 } from "node:path";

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
  function match2(pattern) {
    pattern.lastIndex = at;
    const token = pattern.exec(text2)?.[0];
    at += token?.length ?? 0;
    return token;
  }
  function take5(char) {
    match2(blank);
    if (text2[at] !== char) return false;
    at++;
    return true;
  }
  function scalar(pattern, expected) {
    const start2 = at;
    const token = match2(pattern) ?? fail(expected);
    const value = orElse(() => JSON.parse(token));
    if (value === void 0) fail("a string with valid escapes (write \\\\ for a backslash, \\t for a tab)", start2);
    return value;
  }
  function member(depth) {
    match2(blank);
    const start2 = at;
    const name = scalar(STRING, "a key in double quotes");
    if (!take5(":")) fail('":"');
    return { ...node(depth), key: { name, start: start2 } };
  }
  function list2(close2, item) {
    const children = [];
    if (take5(close2)) return children;
    for (; ; ) {
      children.push(item());
      if (take5(close2)) return children;
      if (!take5(",")) fail(`"," or "${close2}"`);
      if (relaxed && take5(close2)) return children;
    }
  }
  function node(depth) {
    match2(blank);
    const start2 = at;
    if (depth > LIMITS.jsonLevels) fail(`at most ${LIMITS.jsonLevels} levels`);
    if (take5("[")) {
      const children = list2("]", () => node(depth + 1));
      return { value: children.map((child2) => child2.value), start: start2, end: at, children };
    }
    if (take5("{")) {
      const children = list2("}", () => member(depth + 1));
      const value2 = Object.fromEntries(children.map((child2) => [child2.key?.name, child2.value]));
      return { value: value2, start: start2, end: at, children };
    }
    const value = text2[at] === '"' ? scalar(STRING, "a string that ends on its line") : scalar(LITERAL, "a value");
    return { value, start: start2, end: at };
  }
  match2(blank);
  if (at === text2.length) return void 0;
  const root = node(0);
  match2(blank);
  if (at < text2.length) fail("the end of the file");
  return root;
}

// lib/system/shape.ts
import { isAbsolute as isAbsolute4, sep as sep5 } from "node:path";
var text = (value) => typeof value === "string" && value !== "" && !value.includes("\0");
function textThat(test) {
  return (value) => text(value) && test(value);
}
var GOES_UP = sep5 === "/" ? /(^|\/)\.\.(\/|$)/ : /(^|[/\\])\.\.([/\\]|$)/;
var is = {
  text,
  string: (value) => typeof value === "string",
  boolean: (value) => typeof value === "boolean",
  count: (value) => Number.isSafeInteger(value) && value >= 0,
  time: textThat((time) => /^\d{4}-\d\d-\d\dT/.test(time) && Date.parse(time) >= 0),
  oid: textThat((oid) => /^([0-9a-f]{40}|[0-9a-f]{64})$/.test(oid)),
  fullPath: textThat(isAbsolute4),
  /** A relative path that stays inside the folder that it is given from. */
  below: textThat((path) => !isAbsolute4(path) && !GOES_UP.test(path))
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
  const version = isObject(record) ? record.version : void 0;
  if (typeof version === "number" && version > FORMAT_VERSION)
    throw new Unreadable(`${file} is from a newer treekeep`, "Upgrade treekeep.");
  if (!among(1, 2, FORMAT_VERSION)(version) || !isWhole(record))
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
  makeDir(dirname12(file), options);
  updateRecord(file, record, options);
}
var isStamp = shaped({ at: is.time });

// lib/workspace/core/identity.ts
import { existsSync as existsSync2 } from "node:fs";
import { basename as basename5, dirname as dirname14, join as join18 } from "node:path";

// lib/git/index-file.ts
import { join as join13 } from "node:path";

// lib/system/scratch.ts
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join as join12 } from "node:path";
async function withScratch(action) {
  const dir = mkdtempSync(join12(tmpdir(), "treekeep-"));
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
    const options = { env: { GIT_INDEX_FILE: join13(dir, "index") }, config, encoding: "latin1" };
    await gitOnEach(location, ["update-index", "-z", "--index-info"], records, options);
    return git(location, args, options);
  });
}
var indexOf = ({ gitDir }) => gitDir ? readBytes(join13(gitDir, "index")) : void 0;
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

// lib/state/known.ts
import { join as join14 } from "node:path";
var isKnown = shaped({ root: is.fullPath, commonDir: optional(is.fullPath), missingSince: optional(is.time) });
var fileIn = (dir, subject) => join14(stateHome(), dir, `${keyOf(subject)}.json`);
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
  const dir = join14(stateHome(), "known");
  return namesIn(dir).flatMap((name) => name.endsWith(".json") && readKnown(join14(dir, name), onFailure) || []);
}
var isPrompted = shaped({ commonDir: is.fullPath });
var wasPrompted = (commonDir) => readIfWhole(fileIn("prompted", commonDir), isPrompted)?.commonDir === commonDir;
function notePrompt(commonDir) {
  if (!wasPrompted(commonDir)) writeRecord(fileIn("prompted", commonDir), { commonDir }, { overDamaged: true });
}

// lib/state/log.ts
import { renameSync as renameSync2 } from "node:fs";
import { join as join15 } from "node:path";
var MAX_BYTES = 512 * 1024;
var isLogLine = shaped({ at: is.time, event: is.text, path: optional(is.string), message: is.string });
var logFile = () => join15(stateHome(), "log.jsonl");
function log(event, path, message) {
  const file = logFile();
  const line3 = JSON.stringify({ version: 1, at: now(), event, path, message: message.slice(0, 2e3) });
  orElse(() => {
    if ((statOf(file)?.size ?? 0) > MAX_BYTES) renameSync2(file, `${file}.1`);
    append(file, `${line3}
`, 384);
  });
}

// lib/workspace/core/model.ts
import { existsSync } from "node:fs";
import { join as join16 } from "node:path";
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
var storeOf = (commonDir) => join16(commonDir, "treekeep");
var homeOfStore = ({ repository }) => repository?.commonDir ?? stateHome();
var ownDir = (gitDir) => join16(gitDir, "treekeep");
var memberFile = (gitDir) => join16(ownDir(gitDir), "member.json");
var workspaceFile = (stateDir) => join16(stateDir, "workspace.json");
var folderStates = () => join16(stateHome(), "workspaces");
var folderStateDir = (path) => join16(folderStates(), keyOf(path));
var flat = (name) => name.replaceAll("/", "+");
function newId(name) {
  const label = name.replace(/^-|[^\w+-]/g, "_").slice(0, 40);
  const stamp = now().replace(/[-:]|\..*/g, "");
  return `${label}-${stamp.replace("T", "-")}-${Math.random().toString(36).slice(2, 6)}`;
}
var isNamed = (one, name) => flat(one.name) === flat(name);
var memberIn = (workspace, { commonDir }) => workspace?.members.find(({ repository }) => repository.commonDir === commonDir);
var claudeBaseFile = (gitDir) => join16(gitDir, "CLAUDE_BASE");
var isFolder = (workspace) => workspace.record?.folder !== void 0;
var isClientMade = ({ members: [top] }) => !!top && existsSync(claudeBaseFile(top.gitDir));
var isManaged = (workspace) => !!workspace.record || isClientMade(workspace);
function projectOf(found) {
  const { commonDir } = found;
  const repository = found.path === commonDir ? repositoryOf(commonDir, knownRoot(commonDir)) : found;
  return { root: repository.path, store: storeOf(commonDir), repository };
}
function folderProject(root) {
  return { root, store: join16(stateHome(), "folders", keyOf(root)) };
}

// lib/workspace/core/sightings.ts
import { dirname as dirname13, join as join17 } from "node:path";
var isSighting = shaped({
  host: is.text,
  /** The inode and birth time of the folder around it. The number of a device may change with each boot. */
  parent: is.text
});
var sightingFile = (stateDir) => join17(stateDir, "seen.json");
var sightingIn = ({ ino, birthtimeMs }) => ({ host: thisHost(), parent: `${ino}:${birthtimeMs}` });
function wasSeenIn(parent, stateDir) {
  const then = readIfWhole(sightingFile(stateDir), isSighting);
  return isThisHost(then?.host) && sightingIn(parent).parent === then?.parent;
}
var isOnDiskOf = (root, parent) => parent.dev === statOf(root)?.dev;
function whyMaybeAway(path, root, stateDir) {
  const parent = statOf(dirname13(path));
  if (!parent) return "missing along with the folder around it: its disk may be away";
  if (exists(sightingFile(stateDir))) {
    const elsewhere = "missing here: it was last seen by another machine or container, or its disk may be away";
    return wasSeenIn(parent, stateDir) ? void 0 : elsewhere;
  }
  const isInSight = isOnDiskOf(root, parent) && (isWithin(path, root) || namesIn(dirname13(path)).length > 0);
  return isInSight ? void 0 : "missing, and its disk may be away";
}
function noteSighting({ path, project: { root }, stateDir }) {
  const [file, parent] = [sightingFile(stateDir), statOf(dirname13(path))];
  if (!parent || isWithin(path, root) && isOnDiskOf(root, parent)) removeFile(dirname13(stateDir), file);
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
  const isTwin = named2 && !samePath(named2, gitDir) && basename5(named2) === basename5(gitDir);
  return isTwin && isRegistered({ path, gitDir: named2 }) ? named2 : void 0;
}
function rivalFor({ path, gitDir, repository }) {
  if (isWithin(path, repository.path)) return void 0;
  const others = [checkoutAround(dirname14(path))?.repository, ...allKnown()].flatMap((one) => one?.commonDir ?? []);
  const registers = (commonDir) => isRegistered({ path, gitDir: join18(commonDir, "worktrees", basename5(gitDir)) });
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
  if (!commonDir && !hasValidHead(gitDir)) return damaged(join18(gitDir, "HEAD"), '"ref: refs/heads/BRANCH"');
  if (!samePath(commonDir ?? "", repository.commonDir)) return damaged(join18(gitDir, "commondir"), '"../.."');
  requireOwner(path, gitDir);
  return { is: "present" };
}
function examine(checkout) {
  const { path, gitDir, repository } = checkout;
  if (path === gitDir) {
    readLine(join18(gitDir, "gitdir"));
    return damaged(join18(gitDir, "gitdir"), "the path of the worktree's .git");
  }
  if (isMangled(path)) return not("broken", "at a path that is not UTF-8", "Rename it with `git worktree move`.");
  const stat = statOf(path);
  if (!stat?.isDirectory()) {
    const moved = movedTo(checkout);
    if (moved) return not("broken", `now at ${moved}`, remedyFor(checkout, moved));
    if (!stat) return absent(path, repository.path, ownDir(gitDir));
    if (!existsSync2(path)) return not("away", "replaced by a link that leads nowhere: its disk may be away");
    return not("foreign", `${path} has been replaced by a file or link`, "Move that away.");
  }
  const named2 = gitDirOf(path);
  if (named2 && samePath(named2, gitDir)) return examineAdminDir(checkout);
  if (named2 && originalOf(checkout)) {
    const cause = `${path} belongs to ${dirname14(dirname14(named2))}, of which this repository is a copy`;
    return not("foreign", cause, `To forget it in this copy, delete ${gitDir}.`);
  }
  if (named2 && exists(named2)) return not("foreign", `${path} is now a checkout of ${named2}`, "Move it away.");
  if (namesIn(path).length === 0) return EMPTY;
  const rival = rivalFor(checkout);
  if (rival) {
    const hint = "One repository is a copy of the other: run `git worktree repair` in the original only.";
    return not("foreign", `${path} has no valid .git, and ${rival} registers it too`, hint);
  }
  const dotGit = join18(path, ".git");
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
  return !exists(join18(path, ".git")) && birthtimeMs <= (statOf(workspaceFile(stateDir))?.mtimeMs ?? 0) + BIRTH_SLACK_MS;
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
    if (!stat.isDirectory() || exists(join18(path, ".git")))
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
  const dotGit = join18(path, ".git");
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
  const found = record?.inner.flatMap((inner) => registeredAt(inner.commonDir, join19(path, inner.path)) ?? []);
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
  return { name: basename6(path), path, project: projectOf(repository), stateDir: ownDir(gitDir), members: [member] };
}
function ownerOf(member, top) {
  const above = () => checkoutAround(resolve5(member.repository.path, ".."))?.repository.commonDir;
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
    if (member.record?.top) return ownerOf(member, resolve5(member.path, member.record.top)) ?? checked(alone);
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
    const workspace = orElse(() => folderWorkspace(join19(folderStates(), key)));
    return workspace?.project.store === project.store ? workspace : [];
  });
}
function reload(workspace) {
  if (isFolder(workspace)) return folderWorkspace(workspace.stateDir);
  const [top] = workspace.members;
  if (!top || !isRegistered(top)) return void 0;
  return top.record?.top ? checked({ ...workspace, problem: void 0 }) : workspaceOf(top);
}
var isMissing = (workspace) => !existsSync3(join19(workspace.path, ".git")) && isGone(identityOfTop(workspace));
async function repaired(workspace) {
  let hasChanged = false;
  for (const member of workspace.problem ? workspace.members : [])
    hasChanged = await repairLink(member) || hasChanged;
  return hasChanged && workspace.members[0] && workspaceOf(workspace.members[0]) || workspace;
}

// lib/agents/protocol.ts
import { isAbsolute as isAbsolute5 } from "node:path";

// lib/system/spellings.ts
import { tmpdir as tmpdir2 } from "node:os";
var DRIVE = /^(?:\/(?:mnt\/|(?:proc\/)?cygdrive\/)?([a-z])|(?:[/\\]{2}[?.][/\\])?([a-z]):)(?:[/\\]|$)/i;
var SHARE = /^[/\\]{2}(?:[?.][/\\]UNC[/\\])?(?=[^/\\])/i;
function nativePath(path, platform = process.platform) {
  if (platform !== "win32") return path;
  const [root, shells, own] = DRIVE.exec(path) ?? SHARE.exec(path) ?? [];
  if (!root) return path;
  const drive = shells ?? own;
  return (drive ? `${drive.toUpperCase()}:\\` : "\\\\") + path.slice(root.length).replaceAll("/", "\\");
}
function shellPath(path, platform = process.platform, temp = tmpdir2) {
  const isTemp = platform === "win32" && /^\/tmp([/\\]|$)/.test(path);
  return nativePath(isTemp ? temp() + path.slice("/tmp".length) : path, platform);
}
function aliasTarget(path) {
  if (process.platform !== "win32" || !/^.:\\$|~\d[^\\]*$/.test(path)) return void 0;
  const real = realPath(path);
  return samePath(real, path) ? void 0 : real;
}

// lib/system/stdio.ts
import { fstatSync, readSync, writeSync } from "node:fs";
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
var print = (line3) => writeTo(1, `${line3}
`);
var printError = (line3) => writeTo(2, `${line3}
`);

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
  if (!isAbsolute5(path)) throw new Refusal(`"${key}" in the hook's input is not an absolute path`);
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

// lib/agents/pi/actions.ts
import { stripVTControlCharacters } from "node:util";

// lib/workspace/prepare/commands.ts
import { join as join27 } from "node:path";

// lib/state/notices.ts
import { dirname as dirname15, join as join20 } from "node:path";
var MOST_SHOWN = 8;
var MOST_KEPT = 20;
var isNotice = shaped({ at: is.time, message: is.string, items: optional(each(is.string)) });
var noticesDir = (store) => join20(store, "notices");
function noticesIn(store) {
  const files = ownFilesIn(dirname15(store), noticesDir(store), /^[0-9a-f]+\.json$/);
  const read2 = files.flatMap((file) => {
    const notice = readIfWhole(file, isNotice);
    return notice ? { ...notice, file } : [];
  });
  return read2.sort(by("at"));
}
var take = (store, { file }) => orElse(() => removeFile(store, file), false);
var noticeFile = (store, topic) => join20(noticesDir(store), `${keyOf(topic).split("-").at(-1)}.json`);
var waitingItems = (store, topic) => readIfWhole(noticeFile(store, topic), isNotice)?.items ?? [];
var dropNotice = (store, topic) => take(store, { file: noticeFile(store, topic) });
function leaveNotice(store, message, topic = message, items) {
  orElse(() => writeRecord(noticeFile(store, topic), { at: now(), message, items }, { overDamaged: true }));
  for (const old of orElse(() => noticesIn(store), []).slice(0, -MOST_KEPT)) take(store, old);
}
function takeNotices(store, stateDir) {
  const takeFrom = (dir) => noticesIn(dir).flatMap((notice) => take(dir, notice) ? notice.message : []);
  const messages2 = [store, stateDir ?? []].flat().flatMap(takeFrom);
  const older = messages2.length - MOST_SHOWN;
  const count2 = messages2.length === MOST_KEPT ? `At least ${older}` : older;
  return older > 0 ? [`${count2} older notices are in \`treekeep log\`.`, ...messages2.slice(older)] : messages2;
}

// lib/state/settings.ts
import { join as join23, relative as relative4 } from "node:path";

// lib/state/settings-file.ts
import { statSync as statSync6 } from "node:fs";
import { basename as basename8 } from "node:path";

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

// lib/state/settings-table.ts
import { basename as basename7, dirname as dirname16, join as join21, relative as relative3, resolve as resolve6 } from "node:path";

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
  const full = resolve6(root, expandHome(path));
  if (!isWithin(full, root)) return OUTSIDE;
  if (samePath(full, root)) return "points at the whole project";
  const parts = relative3(root, full).split(/[/\\]/);
  if (parts.some((part) => GIT_FOLDER.test(part))) return "points into .git";
  let reached = root;
  for (const part of parts) {
    reached = join21(reached, part);
    const stat = orElse(() => statOf(reached));
    if (!stat) break;
    if (stat.isSymbolicLink()) return "follows a symbolic link";
  }
  return void 0;
}
var leavesProject = (paths, _below, root) => paths.map((path) => pathRisk(path, root)).find(Boolean);
var pointsOutside = (dir = "", below, root) => {
  if (dir === below) return void 0;
  const known = { "{root}": root, "{parent}": dirname16(root), "{repo}": basename7(root) };
  const path = dir.replace(/\{\w+\}/g, (word) => known[word] ?? word);
  const open2 = /\{(name|branch)\}.*[/\\]./.test(dir) ? "may point outside the project" : void 0;
  return pathRisk(path, root) ?? open2;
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
      `${link2} is a committed link that leads out of the project's files, so ${basename8(file)} is not read`,
      "Commit a plain file in its place, or stop tracking the link."
    );
  try {
    const stat = ifPresent(() => statSync6(file, { throwIfNoEntry: false }));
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
  const plain3 = orElse(() => JSON.parse(source.text || "{}"));
  if (isObject(plain3) && !("worktree" in plain3)) return [];
  const worktree = parseJson(source.text, file)?.children?.findLast(({ key }) => key?.name === "worktree");
  return [...addMembers(source, worktree, "worktree.")].flatMap(([written, node]) => {
    const key = written.slice("worktree.".length);
    return CLAUDE_KEYS.includes(key) ? assignment(source, node, key, written) : [];
  });
}

// lib/state/trust.ts
import { join as join22 } from "node:path";
var isTrustRecord = shaped({ root: is.fullPath, at: is.time, allowed: each(is.text) });
var trustFile = (root) => join22(stateHome(), "trust", `${keyOf(realPath(root))}.json`);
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
var projectFileOf = (root) => join23(root, ".treekeep.json");
var ownFiles = (root) => [join23(configHome(), "config.json"), projectFileOf(root)];
function readLayers(root, warnings) {
  const [userFile, projectFile] = ownFiles(root);
  const userClaude = join23(claudeHome(), "settings.json");
  const projectClaude = join23(root, ".claude", "settings.json");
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
    layer(join23(root, ".claude", "settings.local.json"), "project", true),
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
      if (reason) requests.push({ file: slashed(relative4(root, file)), key, value, reason });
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

// lib/workspace/core/project.ts
import { basename as basename9, dirname as dirname17, join as join24 } from "node:path";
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
  const hasGitFiles = (dir) => namesIn(dir).some((name) => name !== basename9(store));
  return orElse(() => repository ? hasGitFiles(repository.commonDir) : exists(root), true);
}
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
function asNotice({ store }) {
  return (line3) => leaveNotice(store, line3);
}

// lib/state/reservations.ts
import { dirname as dirname18, join as join25 } from "node:path";
var CHECKED = 8;
var isReservation = shaped({ stateDir: is.fullPath });
var reservationName = (value, stateDir) => `${value}@${keyOf(stateDir)}.json`;
var valueIn = (name) => name.slice(0, name.indexOf("@"));
function reservationsIn(dir, field, isValue) {
  const noteFile2 = (stateDir) => join25(stateDir, `${field}.json`);
  const isNote2 = shaped({ [field]: isValue });
  const noted = (stateDir) => readRecord(noteFile2(stateDir), isNote2)?.[field];
  const names = () => namesIn(dir).filter((name) => /^\w+@.*\.json$/.test(name));
  const namesFor2 = (value) => names().filter((name) => valueIn(name) === String(value));
  const hasReservation = (value, stateDir) => exists(join25(dir, reservationName(value, stateDir)));
  const drop = (name) => removeFile(dirname18(dir), join25(dir, name));
  function matchesNote(name) {
    const owner = readRecord(join25(dir, name), isReservation)?.stateDir;
    return !!owner && noted(owner)?.toString() === valueIn(name);
  }
  const isValid = (name) => orElse(() => matchesNote(name), true);
  function keepIfValid(name) {
    if (isValid(name)) return true;
    drop(name);
    return false;
  }
  function take5(value, stateDir) {
    const own = reservationName(value, stateDir);
    const hasRival = () => namesFor2(value).some((name) => name !== own && keepIfValid(name));
    if (hasRival()) return false;
    updateRecord(noteFile2(stateDir), { [field]: value });
    writeRecord(join25(dir, own), { stateDir }, { overDamaged: true });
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
      if (had && (hasReservation(had, stateDir) || take5(had, stateDir))) return had;
      const kept = names().filter((name, _, all) => Math.random() * all.length >= CHECKED || keepIfValid(name));
      const avoided = new Set(avoid(kept.map(valueIn)));
      for (let next = 1; ; next++) if (!avoided.has(choice(next)) && take5(choice(next), stateDir)) return choice(next);
    }
  };
}
var slots = () => reservationsIn(join25(stateHome(), "slots"), "slot", is.count);
var slugsIn = (store) => reservationsIn(join25(store, "slugs"), "slug", isSlug);
var LONGEST = 40;
var isSlug = (value) => typeof value === "string" && /^[a-z][a-z0-9_]+$/.test(value);
function slugOf(name, choice = 1) {
  const plain3 = name.normalize("NFKD").replace(new RegExp("\\p{M}", "gu"), "").toLowerCase();
  const words = plain3.match(/[a-z0-9]+/g) ?? [];
  const joined = words.join("_");
  const whole = isSlug(joined) ? joined : ["w", ...words].join("_");
  const isPartial = words.length === 0 || whole.length > LONGEST || /[^\0-\x7f]/.test(plain3);
  const ending = (isPartial ? `_${keyOf(name).slice(-6)}` : "") + (choice > 1 ? `_${choice}` : "");
  return whole.slice(0, LONGEST - ending.length).replace(/_$/, "") + ending;
}

// lib/system/ports.ts
import { readFileSync as readFileSync5 } from "node:fs";
var parseProcNet = (table2) => [...table2.matchAll(/^ *\d+: \w+:(\w{4}) \S+ 0A /gm)].map(([, port = ""]) => Number.parseInt(port, 16));
var parseNetstat = (table2) => [...table2.matchAll(/^ *tcp.*[.:](\d+) +(?:\*\.\*|\S+:0) /gim)].map(([, port]) => Number(port));
function askNetstat() {
  const program = process.platform === "win32" ? systemProgram("netstat") : "/usr/sbin/netstat";
  return parseNetstat(runNow(program, ["-an"], { timeoutMs: 5e3 }).stdout.toString());
}
function listeningPorts() {
  if (process.platform !== "linux") return new Set(orElse(askNetstat, []));
  const inTable = (name) => orElse(() => parseProcNet(readFileSync5(`/proc/net/${name}`, "latin1")), []);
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
import { delimiter as delimiter2, join as join26, resolve as resolve7 } from "node:path";
var PLACES = [
  /^(VIRTUAL_ENV|CONDA_PREFIX|PIP_(TARGET|PREFIX|ROOT|PYTHON)|PDM_PROJECT|PIPENV_PIPFILE)$/,
  /^UV_(PROJECT|PROJECT_ENVIRONMENT|WORKING_DIR|WORKING_DIRECTORY|PYTHON)$/,
  /^(BUNDLE_(APP_CONFIG|PATH|GEMFILE)|COMPOSER_(VENDOR|BIN)_DIR|P?NPM_CONFIG_(MODULES|VIRTUAL_STORE|LOCKFILE)_DIR)$/i,
  /^(CARGO_(BUILD_)?TARGET_DIR|MIX_(DEPS_PATH|BUILD_PATH|BUILD_ROOT))$/
];
function leadsOutOf(top, name, value = "") {
  if (name === "CONDA_PREFIX" && process.env.CONDA_DEFAULT_ENV === "base") return false;
  const path = resolve7(top, expandHome(value));
  if (name === "UV_PYTHON" && ![...upward(path)].some((dir) => exists(join26(dir, "pyvenv.cfg")))) return false;
  return !isWithin(path, top) && !isWithin(realPath(path), top);
}
var variablesLeadingOut = (top) => Object.keys(process.env).filter(
  (name) => PLACES.some((names) => names.test(name)) && leadsOutOf(top, name, process.env[name])
);
function prepareEnvironment(top) {
  const unset = [...variablesLeadingOut(top), "TREEKEEP_NAME", "TREEKEEP_SLUG", "TREEKEEP_SLOT", "TREEKEEP_PORT"];
  const env = Object.fromEntries(Object.entries(cleanEnvironment()).filter(([name]) => !unset.includes(name)));
  const venv = unset.includes("VIRTUAL_ENV") && resolve7(top, process.env.VIRTUAL_ENV ?? "");
  const path = Object.keys(env).find((name) => /^path$/i.test(name)) ?? "PATH";
  const folders = env[path]?.split(delimiter2).filter((dir) => !venv || resolve7(top, dir, "..") !== venv);
  return { ...env, [path]: folders?.join(delimiter2) };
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
var setupFile = ({ dir }) => join27(dir, "setup.json");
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

// lib/workspace/prune.ts
import { dirname as dirname43, join as join96 } from "node:path";

// lib/state/launches.ts
var GRACE_MS = 10 * 60 * 1e3;

// lib/state/sessions.ts
import { join as join28 } from "node:path";
var isSession = shaped({
  /** The workspace that the session is isolated in. One that it only stepped into with `cd` is not. */
  workspace: (path) => path === null || is.fullPath(path),
  /** The workspaces that it holds. The end of a session is reported from elsewhere, so they are listed here. */
  held: each(is.fullPath),
  /** Resumed, and not yet seen to return to `workspace`. */
  resumed: optional(is.boolean)
});
var sessionsDir = () => join28(stateHome(), "sessions");
var sessionFile = (...ids) => join28(sessionsDir(), `${ids.map((id) => id.replace(/[^\w-]/g, "_").slice(0, 100)).join(".")}.json`);
var readSession = (id) => readRecord(sessionFile(id), isSession);

// lib/system/self.ts
import { readFileSync as readFileSync6 } from "node:fs";
import { constants as constants5, setPriority } from "node:os";
import { dirname as dirname19, join as join29 } from "node:path";
var RESOURCES = {
  skill: "switch-worktree.md",
  extension: "pi.js",
  plugin: "opencode.js",
  launcher: "launch"
};
var isExecutable = () => __ownFile === process.execPath;
var executableName = (entry) => process.platform === "win32" ? `${entry}.exe` : entry;
var besideSelf = (name) => join29(dirname19(__ownFile), name);
var programsDir = () => join29(dataHome(), "libexec");
function shippedFile(name) {
  if (!isExecutable()) return readFileSync6(besideSelf(name));
  return Buffer.from(__require("node:sea").getAsset(name));
}
function startOf2(entry) {
  if (isExecutable()) return { file: process.execPath, words: [], argv0: entry };
  const launcher = join29(programsDir(), RESOURCES.launcher);
  if (process.versions.bun && exists(launcher)) return { file: launcher, words: [entry] };
  const script = [besideSelf(`${entry}.cjs`), join29(programsDir(), `${entry}.cjs`)].find(exists);
  if (script) return { file: process.versions.bun ? "node" : process.execPath, words: [script] };
  return { file: join29(programsDir(), executableName(entry)), words: [] };
}
function respawnDetached(entry, args, { isIdle = false } = {}) {
  const { file, words, argv0 } = startOf2(entry);
  const options = { cwd: SYSTEM.rootFolder, detached: true, stdio: "ignore", windowsHide: true, argv0 };
  const child2 = childProcess().spawn(file, [...words, ...args], options);
  const { pid } = child2;
  if (isIdle && pid) orElse(() => setPriority(pid, constants5.priority.PRIORITY_LOW));
  child2.on("error", () => {
  }).unref();
}

// lib/workspace/checkpoint/expire.ts
import { writeFileSync as writeFileSync7 } from "node:fs";
import { basename as basename16, join as join60 } from "node:path";

// lib/workspace/checkpoint/histories.ts
import { join as join59 } from "node:path";

// lib/git/refs.ts
import { join as join32 } from "node:path";

// lib/git/head.ts
import { join as join30 } from "node:path";
var usesReftable = (repository) => exists(join30(repository.commonDir, "reftable"));
function requireOwnRefStore({ commonDir, path }) {
  if (!statOf(join30(commonDir, "refs", "heads"))?.isFile()) return;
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
  const text2 = orElse(() => readLine(join30(gitDir, "HEAD")), "") ?? "";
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
    const text2 = readText(join30(gitDir, file))?.trim();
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
var textIn = (gitDir, file) => orElse(() => readText(join30(gitDir, file)), "") ?? "";
var hasDamagedHead = (gitDir) => !orElse(() => hasValidHead(gitDir), false);
async function usesBranch(checkout, branch) {
  const textOf3 = (file) => textIn(checkout.gitDir, file);
  const returns = Object.entries(RETURN_FILES).some(([file, prefix2]) => textOf3(file).trim() === prefix2 + branch);
  const moves = lines(textOf3("rebase-merge/update-refs")).includes(HEADS + branch);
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
  const found = Object.entries({ ...OPERATION_REFS, ...OPERATION_FILES }).find(([file]) => exists(join30(gitDir, file)));
  if (found || !usesReftable(repository)) return found?.[1];
  const names = Object.keys(OPERATION_REFS);
  const answers = lines(await gitOnEach(explicitLocation(gitDir), ["cat-file", "--batch-check"], names));
  return Object.values(OPERATION_REFS).find((_, index) => !answers[index]?.endsWith(" missing"));
}

// lib/git/ref-locks.ts
import { writeFileSync as writeFileSync2 } from "node:fs";
import { basename as basename10, dirname as dirname20, join as join31 } from "node:path";
var LOCK_WAIT_MS = 5e3;
var WINDOW_MS = 3 * LOCK_WAIT_MS;
var REMOTE_MS = 10 * 60 * 1e3;
var WRITTEN = ["refs", "logs", "packed-refs", "reftable", "objects"];
var serial2 = 0;
var notesDir = (repository) => join31(repository.commonDir, "treekeep", "ref-updates");
async function deleteNoteAndLocks(repository, file, locks) {
  const began = statOf(file)?.mtimeMs ?? Number.NaN;
  for (const lock of locks.map((name) => join31(repository.commonDir, name))) {
    const made = statOf(lock)?.mtimeMs ?? Number.NaN;
    if (!(made >= began && made <= began + WINDOW_MS) || linkOnTheWay(repository.commonDir, dirname20(lock))) continue;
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
    const hasEnded = note && isThisHost(note.host) ? !isRunning(note, aliveAt(Number(basename10(file).split("-")[1]))) : isOld;
    if (hasEnded) await deleteNoteAndLocks(repository, file, note?.locks ?? []);
  }
}
async function gitWithLocks(repository, locks, args, options) {
  await clearOwnLocks(repository);
  const file = join31(notesDir(repository), `${process.pid}-${Date.now()}-${serial2++}.json`);
  orElse(() => {
    requireNoLink(repository.commonDir, notesDir(repository));
    makeDir(notesDir(repository));
    writeFileSync2(file, JSON.stringify({ version: 1, ...ownId(), locks }));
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
  const [file, packed] = [join32(repository.commonDir, ref2), join32(repository.commonDir, "packed-refs")];
  const loose = statOf(file)?.isFile() && oidIn(readLine(file));
  if (loose) return loose;
  const isInFiles = !usesReftable(repository) && !exists(file);
  const isAbsent2 = isInFiles && (statOf(packed)?.size ?? 0) < SMALL_BYTES && !readBytes(packed)?.includes(` ${ref2}
`);
  return isAbsent2 ? void 0 : resolveCommit(repository, ref2);
}
function requireWholeBranch({ commonDir }, branch) {
  const [file, reflog] = [join32(commonDir, "refs", "heads", branch), join32(commonDir, "logs", "refs", "heads", branch)];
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
  return /^(true|yes|on|1)$/i.test(config?.get("core.ignorecase") ?? "") || exists(join32(commonDir, "head"));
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
  const looseSize = (oid) => orElse(() => statOf(join32(repository.commonDir, "objects", oid.slice(0, 2), oid.slice(2)))?.size);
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
  const under = (ref2) => entriesIn(join32(commonDir, ref2)).flatMap((entry) => {
    if (entry.isDirectory()) return under(`${ref2}${entry.name}/`);
    return entry.isFile() && !/^\.|\.lock$/.test(entry.name) ? ref2 + entry.name : [];
  });
  if (linkOnTheWay(commonDir, join32(commonDir, prefix2))) return [];
  const contentOf2 = (ref2) => orElse(() => readText(join32(commonDir, ref2)));
  const loose = under(prefix2).map((ref2) => ({ ref: ref2, text: contentOf2(ref2) }));
  const oids = loose.flatMap(({ text: text2 }) => oidIn(text2) ?? []);
  const lost = await lostObjects(repository, oids);
  const isBroken = (text2) => !oidIn(text2) || lost.includes(oidIn(text2) ?? "");
  return loose.flatMap(({ ref: ref2, text: text2 }) => text2 !== void 0 && isBroken(text2) && contentOf2(ref2) === text2 ? ref2 : []);
}
var dropBrokenRef = ({ commonDir }, ref2) => removeFile(commonDir, join32(commonDir, ref2));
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
import { chmodSync as chmodSync5, mkdirSync as mkdirSync3 } from "node:fs";
import { dirname as dirname21, join as join33, resolve as resolve8 } from "node:path";
var topOf = ({ project }, { path }) => resolve8(project.root, path);
var checkpointsHome = () => join33(stateHome(), "checkpoints");
var anchorOf = ({ repository, root }) => repository?.commonDir ?? root;
var historiesDir = (project) => join33(checkpointsHome(), keyOf(anchorOf(project)));
function historyNamed(project, id) {
  return { project, id, dir: join33(historiesDir(project), id) };
}
var isId = (id) => typeof id === "string" && /^[\w+-]+$/.test(id);
var historiesOf = (project) => namesIn(historiesDir(project)).flatMap((id) => isId(id) ? historyNamed(project, id) : []);
var POINTER = "checkpoints.json";
var pointerFile = ({ project, stateDir }) => join33(stateDir === project.store ? historiesDir(project) : stateDir, POINTER);
function historyOf(owner) {
  const pointer = readIfWhole(pointerFile(owner), shaped({ id: isId }));
  return pointer && historyNamed(owner.project, pointer.id);
}
function makePrivateDir(dir) {
  makeDir(checkpointsHome());
  if ((statOf(checkpointsHome())?.mode ?? 0) & 63) chmodSync5(checkpointsHome(), 448);
  mkdirSync3(dir, { recursive: true, mode: 448 });
}
var WAIT_MS = 3e4;
var withCheckpointMutex = (subject, action) => withMutex(join33(stateHome(), "mutexes"), subject, action, WAIT_MS);
async function giveHistory(workspace, id = newId(workspace.name)) {
  const file = pointerFile(workspace);
  const give = () => {
    makePrivateDir(historiesDir(workspace.project));
    makeOneDir(dirname21(file));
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
var trashingFile = ({ dir }) => join33(dir, "trashed.json");
var trashingOf = (history) => readIfWhole(trashingFile(history), isTrashing);
function noteTrashing(history, entry, whole = false) {
  if (!history || !exists(history.dir)) return;
  const file = trashingFile(history);
  orElse(
    () => entry ? updateRecord(file, { at: now(), entry, whole }, { overDamaged: true }) : removeFile(history.dir, file)
  );
}

// lib/workspace/checkpoint/loss.ts
import { dirname as dirname23, join as join37, posix as posix5, resolve as resolve10 } from "node:path";

// lib/workspace/checkpoint/parts.ts
import { join as join36, posix as posix4, resolve as resolve9 } from "node:path";

// lib/git/contents.ts
import { lstatSync as lstatSync5, readFileSync as readFileSync7, readlinkSync as readlinkSync5, writeFileSync as writeFileSync3 } from "node:fs";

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
import { delimiter as delimiter3, dirname as dirname22 } from "node:path";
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
  const env = { GIT_CEILING_DIRECTORIES: paths.map((path) => dirname22(path)).join(delimiter3) };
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
function contentAt(file, stat = lstatSync5(file)) {
  return { bytes: stat.isSymbolicLink() ? readlinkSync5(file, "buffer") : readFileSync7(file), mode: stat.mode };
}
function blobId(bytes, digits = 40) {
  const hash = __require("node:crypto").createHash(digits > 40 ? "sha256" : "sha1");
  return hash.update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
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
    const start2 = output2.indexOf("\n", at) + 1;
    const [oid = "", , size2] = output2.slice(at, start2).split(" ");
    if (size2) blobs.set(oid, Buffer.from(output2.slice(start2, start2 + Number(size2)), "latin1"));
    at = size2 ? start2 + Number(size2) + 1 : start2;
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
  const walk2 = ["rev-list", "--ignore-missing", `-n${MOST_COMMITS}`, ...tips, ...base4 ? ["--not", base4] : [], "--"];
  const flags = ["--stdin", "-r", "-m", "-z", "--root", "--always", "--no-renames", "--diff-filter=d"];
  const output2 = await git(location, ["diff-tree", ...flags], { input: await git(location, walk2), env: NO_FETCH });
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
  const filesOf2 = async (commit, from2) => (base4 && commit ? await filesBetween(location, from2, commit) : []).flatMap(
    ({ path, to }) => to && commit ? { path, blob: to.blob, commit } : []
  );
  return { base: base4, files: [...await filesOf2(entry, base4), ...await filesOf2(untracked2)] };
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
import { isUtf8 } from "node:buffer";
import { posix as posix2 } from "node:path";
var OFFSET = 56320;
var ESCAPED = /([\udc80-\udcff])/u;
var escaped = (name) => isUtf8(name) ? name.toString() : String.fromCharCode(...[...name].map((byte) => byte < 128 ? byte : OFFSET + byte));
function unmangled(root, path) {
  const folder = posix2.dirname(path);
  return childrenOf(bytesOf(`${root}/${folder}`)).filter((name) => name.toString() === posix2.basename(path)).map((name) => posix2.join(folder, escaped(name)));
}
function rawPath(root, path) {
  const full = `${root}/${path}`;
  if (!ESCAPED.test(path)) return full;
  const bytes = (piece, at) => at % 2 ? Buffer.of(piece.charCodeAt(0) - OFFSET) : Buffer.from(piece);
  return Buffer.concat(full.split(ESCAPED).map(bytes));
}

// lib/workspace/checkpoint/state.ts
import { posix as posix3 } from "node:path";

// lib/system/inside.ts
import { mkdirSync as mkdirSync4 } from "node:fs";
import { join as join34 } from "node:path";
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
  const isOpen = foldersAbove(path).every((folder) => statOf(join34(root, folder))?.isDirectory());
  return isOpen ? statOf(join34(root, path)) : void 0;
}
function makeWay(root, path, model) {
  for (const folder of foldersAbove(path)) {
    const stat = statOf(join34(root, folder));
    if (stat && !stat.isDirectory()) return false;
    const mode = model ? statOf(join34(model, folder))?.mode : void 0;
    if (!stat) mkdirSync4(join34(root, folder), { recursive: true, mode: mode && mode | 448 });
  }
  return true;
}
function copyInside(from2, to, path) {
  if (!makeWay(to, path, from2) || statOf(join34(to, path))) return false;
  copyTree(join34(from2, path), join34(to, path));
  return true;
}
function removeInside(root, path, keep = /* @__PURE__ */ new Set()) {
  const stat = statInside(root, path);
  if (!stat || stat.isDirectory()) return;
  removeFile(root, join34(root, path));
  for (const folder of foldersAbove(path).reverse())
    if (keep.has(folder) || !removeIfEmpty(root, join34(root, folder))) return;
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
  const places = [path, ...[...foldersAbove(path), posix3.dirname(path)].map((folder) => `${folder}/`)];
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
import { readFileSync as readFileSync8 } from "node:fs";
import { join as join35, sep as sep6 } from "node:path";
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
var stepFile = ({ dir }, id) => `${dir}${sep6}steps${sep6}${id}.json`;
var stepIds = ({ dir }) => namesIn(join35(dir, "steps")).flatMap((name) => /^(\d+)\.json$/.exec(name)?.[1] ?? []).sort((a, b) => Number(b) - Number(a));
var readAtOnce = (file) => ifPresent(() => readFileSync8(file, "utf8"));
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
var draftIn = ({ dir }) => ({ draft: join35(dir, "draft.tmp") });
var writeStep = (history, step, sync = false) => writeRecord(stepFile(history, step.id), step, { ...draftIn(history), sync });
var snapshotFile = ({ dir }) => join35(dir, "state.json");
var writeSnapshot = ({ history, step, state }, sync = false) => updateRecord(snapshotFile(history), { id: step.id, state }, { ...draftIn(history), sync, overDamaged: true });
function presentOf(history, ids = stepIds(history)) {
  const snapshot = readIfWhole(snapshotFile(history), shaped({ id: isNumber, state: isState }));
  const laterIds = ids.filter((id) => Number(id) > Number(snapshot?.id ?? 0));
  const later = [...stepsIn(history, laterIds)];
  const step = later[0] ?? stepsIn(history, ids).next().value;
  const state = step && applied(snapshot?.state ?? { ...step.now, ...NO_FILES }, later.reverse());
  return step && state && { history, step, state, behind: later.length };
}
var blobsDir = ({ dir }) => join35(dir, "blobs");
var COMPRESSED_BYTES = 64 * 1024;
var zlib = () => __require("node:zlib");
var blobFile = (history, { blob, size: size2 }) => join35(blobsDir(history), size2 > COMPRESSED_BYTES ? `${blob}.gz` : blob);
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
  const commonDir = resolve9(project.root, part.commonDir);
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
    for (const file of files) committed.set(posix4.join(part.place, file.path), file);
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
    const path = posix5.relative(part.place, file.path);
    const target = () => resolve10(dirname23(join37(topOf(history, was), file.path)), String(readBlob(history, file)));
    const leadsThere = isLink(file) && orElse(() => samePath(target(), join37(repository.path, path)));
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

// lib/workspace/checkpoint/survey.ts
import { join as join53, posix as posix12, relative as relative8 } from "node:path";

// lib/workspace/core/intent.ts
import { basename as basename11, join as join38 } from "node:path";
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
var intentsDir = (project) => join38(project.store, "intents");
function intentFiles(project, name) {
  const prefix2 = name === void 0 ? "" : `${keyOf(flat(name))}.`;
  return namesIn(intentsDir(project)).filter((file) => file.startsWith(prefix2) && file.endsWith(".json")).sort((a, b) => b.length - a.length).map((file) => join38(intentsDir(project), file));
}
var fileNameOf = (intent) => `${keyOf(flat(intent.name))}${"entry" in intent ? `.${intent.entry}` : ""}.json`;
function intentIn(file) {
  const isIntent = (value) => [isCreateIntent, isCarryIntent, isMoveIntent, isMergeIntent].some((fits) => fits(value));
  return readRecord(file, (value) => isIntent(value) && fileNameOf(value) === basename11(file));
}
function readIntent(project, name) {
  const [file] = intentFiles(project, name);
  return file ? intentIn(file) : void 0;
}
function writeIntent(project, intent) {
  requireNoLink(homeOfStore(project), intentsDir(project));
  writeRecord(join38(intentsDir(project), fileNameOf(intent)), intent, { sync: true });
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
  return join38(store, "mutexes");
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

// lib/git/ignore.ts
import { writeFileSync as writeFileSync4 } from "node:fs";
import { join as join39 } from "node:path";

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
  return (path, isFolder4) => (isFolder4 || !needsFolder) && matches(path.split("/"));
}
function ignoreMatcher(patterns2, ignoresCase2 = false) {
  const rules = patterns2.map((line3) => ruleOf(line3, ignoresCase2));
  const isTaken = (path, isFolder4) => {
    const names = path.split("/");
    return rules.findLast((rule) => (isFolder4 || !rule.needsFolder) && rule.matches(names))?.isNegated === false;
  };
  const isTakenFolder = remembering((folder) => isTaken(folder, true));
  return (file) => foldersAbove(file).some(isTakenFolder) || isTaken(file, false);
}
var literalPattern = (path) => `/${slashed(path).replace(/[\\*?[]| $/g, "\\$&")}`;
var excludeFile = ({ commonDir }) => join39(commonDir, "info", "exclude");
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
  const plain3 = paths.map((path) => `./${path}`);
  const output2 = await gitOnEach(location, ["check-ignore", "--no-index", "-z", "--stdin"], plain3, { expect: [0, 1] });
  return new Set(fields(output2).map((path) => path.slice(2)));
}
function untrackedMatches(source, patterns2, ignoresCase2) {
  const isQuick = (one) => one.length <= 200 && one.split(/\*+/).length <= 3;
  const wide = patterns2.filter((one) => one[0] !== "!").map((one) => isQuick(one) ? one : "*");
  const starts = wide.map((one) => /\/./.test(one.trimEnd()) && /^\/?([\w.-]{1,12})/.exec(one)?.[1]);
  const places = starts.every(Boolean) ? [...new Set(starts)].map((start2) => `:(icase)${start2}*`) : [];
  return withScratch(async (dir) => {
    const file = join39(dir, "patterns");
    writeFileSync4(file, `${wide.join("\n")}
`);
    const args = ["ls-files", "-z", "--others", "--ignored", `--exclude-from=${file}`, "--", ...places];
    const found = fields(await git(source, args));
    return found.filter((path) => !path.endsWith("/")).filter(ignoreMatcher(patterns2, ignoresCase2));
  });
}

// lib/state/declared.ts
import { join as join40 } from "node:path";
var fileOf2 = (store) => join40(store, "caches", `${keyOf(stateHome())}.json`);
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
  const line3 = pattern.trim().replace(/^\.\//, "/");
  const folder = line3.replace(ALL_INSIDE, "");
  const tests = [.../* @__PURE__ */ new Set([line3, folder])].map(
    (one) => patternTest(one.startsWith("/") ? one : `**/${one}`, !SYSTEM.isCaseSensitive)
  );
  const ending = pattern.startsWith("*") ? pattern.slice(1) : `/${pattern}`;
  return (path, isFolder4) => tests.some((fits) => fits(path, isFolder4)) || `/${path}`.endsWith(ending);
}
function matcherOf(patterns2, place = "") {
  if (patterns2.length === 0) return () => void 0;
  const tests = patterns2.map(testOf);
  const fits = (path, isFolder4) => tests.some((test) => test(path, isFolder4) || !!place && test(`${place}/${path}`, isFolder4));
  const fitsFolder = remembering((folder) => fits(folder, true));
  return (path, isFolder4, but) => foldersAbove(path).find((folder) => !but?.has(folder) && fitsFolder(folder)) ?? (!but?.has(path) && fits(path, isFolder4) ? path : void 0);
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

// lib/workspace/inspect/sort.ts
import { readdirSync as readdirSync5 } from "node:fs";
import { join as join47, posix as posix7 } from "node:path";

// lib/workspace/inspect/caches.ts
import { closeSync as closeSync3, openSync as openSync3, readSync as readSync2 } from "node:fs";
import { join as join41, posix as posix6, relative as relative5 } from "node:path";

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
    const path = posix6.join(folder, word);
    if (word.includes("/")) return exists(join41(around.root, path)) ? path : [];
    const names = around.namesIn(folder);
    if (!word.includes("*")) return names.includes(word) ? path : [];
    return names.filter(starMatcher(word)).map((name) => posix6.join(folder, name));
  });
}
function evidenceFor(around, path, isFolder4) {
  namesFor ??= indexTable();
  const last = posix6.basename(path);
  const holds = (list2) => isFolder4 && pathsNamed(around, path, list2).length > 0;
  const proves = ({ row, above, needsFolder }) => {
    if (needsFolder && !isFolder4 || !`/${path}`.endsWith(`/${above}${last}`)) return false;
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
  const [head, fd] = [Buffer.alloc(1024), openSync3(file, "r")];
  try {
    readSync2(fd, head);
  } finally {
    closeSync3(fd);
  }
  const text2 = head.toString("latin1");
  const isPE = text2.startsWith("MZ") && text2.startsWith("PE\0\0", head.readUInt32LE(60));
  return isPE || COMPILED_START.some((start2) => text2.startsWith(start2));
}
function installedIn(top) {
  const sites = ["Lib", ...namesIn(join41(top, "lib")).map((name) => `lib/${name}`)].map((dir) => `${dir}/site-packages`);
  const textsIn = (dir, ending, inner = "") => namesIn(join41(top, dir)).flatMap((name) => name.endsWith(ending) && readText(join41(top, dir, name, inner)) || []);
  const byPip = sites.flatMap(
    (site) => textsIn(site, ".dist-info", "RECORD").flatMap(
      (text2) => (text2.match(/^\.\.\/[^,\r\n]+/gm) ?? []).map((path) => posix6.join(site, path))
    )
  );
  const byConda = textsIn("conda-meta", ".json").flatMap((text2) => orElse(() => JSON.parse(text2).files, []));
  return /* @__PURE__ */ new Set([...byPip, ...byConda]);
}
var ownTest = remembering((own) => {
  const rules = wordsOf(own).map((word) => ({ fits: patternTest(word, false), isForFolders: word.endsWith("/") }));
  return (path, isFolder4) => rules.some(({ fits, isForFolders }) => isForFolders === isFolder4 && fits(path, isFolder4));
});
function toolTest(root) {
  const installed = remembering((environment) => installedIn(join41(root, environment)));
  const isListed = ({ top, row }, path, isFolder4) => ownTest(row?.own)(path.slice(top.length + 1), isFolder4) || !!row?.recorded && installed(folderOf(top)).has(posix6.relative(folderOf(top), path));
  const isMade = (path, isFolder4, around) => around.some((cache) => path.startsWith(`${cache.top}/`) && isListed(cache, path, isFolder4)) || !isFolder4 && isCompiled(join41(root, path));
  const leadsToMade = (path, around) => {
    if (!statOf(join41(root, path))?.isSymbolicLink()) return false;
    const target = slashed(relative5(realPath(root), realPath(join41(root, path))));
    return target.startsWith(`${around[0]?.top}/`) && isMade(target, false, around);
  };
  return (path, isFolder4, around) => orElse(() => isMade(path, isFolder4, around) || leadsToMade(path, around), false);
}

// lib/workspace/inspect/nested.ts
import { join as join46 } from "node:path";

// lib/git/reflog.ts
import { truncateSync, writeFileSync as writeFileSync5 } from "node:fs";
import { dirname as dirname24, join as join42 } from "node:path";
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
  const file = join42(gitDir, "logs", "HEAD");
  const line3 = damagedLine(readText(file) ?? "");
  if (line3) throw new Refusal(`line ${line3} of ${file} is damaged`, "Delete that line.");
}
async function readReflog(repository, gitDir, ref2) {
  if (!usesReftable(repository)) return parseReflog(readText(join42(gitDir, "logs", ref2)) ?? "");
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
  if (!usesReftable(repository)) return readBytes(join42(repository.commonDir, "logs", ref2));
  const entries = await readReflog(repository, repository.commonDir, ref2);
  return Buffer.from(entries.map(({ oid, at, message }) => `0 ${oid} - <> ${at / 1e3} +0000	${message}
`).join(""));
}
async function recreateBranch(repository, ref2, tip, reflog) {
  const replay = reflog && usesReftable(repository) ? parseReflog(reflog.toString()) : [];
  const file = join42(repository.commonDir, "logs", ref2);
  if (reflog && !usesReftable(repository)) {
    makeDir(dirname24(file));
    writeFileSync5(file, reflog);
    inheritAccess(file);
  }
  const steps2 = replay.at(-1)?.oid === tip ? replay : [{ oid: tip, message: "treekeep: restored" }];
  for (const [index, { oid, message }] of steps2.entries()) {
    const from2 = steps2[index - 1]?.oid ?? null;
    await updateRefs(repository, [{ ref: ref2, to: oid, from: from2 }], { message: message || "treekeep: restored" });
  }
  if (reflog && !usesReftable(repository)) truncateSync(file, reflog.length);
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

// lib/git/tags.ts
import { join as join43 } from "node:path";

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
  const listed = await listRemote(repository, [...scope, "--", remote, ...refs], timeoutMs);
  return listed.find(({ ref: ref2 }) => refs.includes(ref2));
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
  const [packed = "", fetched = ""] = ["packed-refs", "FETCH_HEAD"].map((name) => readText(join43(commonDir, name)));
  const cloned = packed.includes(` ${HEADS}`) ? [] : packed.split("\n");
  const rows = [...fetched.matchAll(/^(\w+)\t[\w-]*\ttag '(\S+)' of /gm)];
  return /* @__PURE__ */ new Set([...cloned, ...rows.map(([, oid, name]) => `${oid} ${TAGS}${name}`)]);
}
async function hasUnpushedTag(clone, refs) {
  const tags = [...refs].flatMap(([ref2, { oid }]) => ref2.startsWith(TAGS) ? `${oid} ${ref2}` : []);
  const known = receivedTags(clone);
  const areAllKnown = () => tags.every((tag) => known.has(tag));
  if (areAllKnown()) return false;
  const config = await readConfig(clone, join43(clone.commonDir, "config"));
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
var differsFromRemote = (all, branch) => ![void 0, all.refs.get(HEADS + branch)?.oid].includes(pushedTip(all, branch));
var suffixOf = (attempt3) => ["", "-restored"][attempt3] ?? `-restored-${attempt3}`;
async function isFree(repository, branch, tip, except) {
  const own = HEADS + branch;
  const clashes = (ref2) => `${ref2}/`.startsWith(`${own}/`) || own.startsWith(`${ref2}/`);
  const near = await readRefs(repository, HEADS);
  if (ignoresCase(repository, await readConfig(repository)) && caseTwin(near.keys(), own)) return false;
  if ([...near].some(([ref2, { oid }]) => clashes(ref2) && (ref2 !== own || oid !== tip))) return false;
  return !await checkoutOn(repository, branch, except);
}
async function freeBranch(repository, wanted, tip, except) {
  for (let attempt3 = 0; ; attempt3++) {
    const branch = attempt3 === 0 ? wanted : flat(wanted) + suffixOf(attempt3);
    if (await isFree(repository, branch, tip, except)) return branch;
  }
}

// lib/workspace/core/origin.ts
import { basename as basename12, join as join44 } from "node:path";
function originOf(member) {
  const base4 = member.record ? void 0 : readText(claudeBaseFile(member.gitDir));
  if (base4 === void 0) return member.record;
  return { branch: `worktree-${basename12(member.path)}`, ownsBranch: true, start: /^[0-9a-f]{40,}/.exec(base4)?.[0] };
}
var targetFile = ({ gitDir }) => join44(ownDir(gitDir), "target.json");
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
function creationMessage({ start: start2, target, request }) {
  return `treekeep: created ${request ? "request" : "branch"} at ${start2 ?? "-"} for ${target ?? "-"}`;
}
async function originFromReflog(repository, branch) {
  const reflog = await readReflog(repository, repository.commonDir, HEADS + branch);
  const isHandedOn = reflog.some(({ message }) => /^Branch: (renamed|copied) /.test(message));
  const [, kind, start2, target] = /^treekeep: created (\w+) at (\S+) for (\S+)$/.exec(reflog[0]?.message ?? "") ?? [];
  const given = (value) => value === "-" ? void 0 : value;
  const request = kind === "request" || void 0;
  return { branch, ownsBranch: !!kind && !isHandedOn, start: given(start2), target: given(target), request };
}
var isPushNote = shaped({ branch: is.text, commit: is.oid });
var noteFile = ({ gitDir }) => join44(ownDir(gitDir), "pushed.json");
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
var squashFile = ({ gitDir }) => join44(ownDir(gitDir), "squashed.json");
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
var tipRef = (workspace, member) => TIPS + (workspace.record ? flat(workspace.name) : basename12(member.gitDir));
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

// lib/git/merge.ts
import { writeFileSync as writeFileSync6 } from "node:fs";
import { join as join45 } from "node:path";
async function asIfMerged(location, ours, squashed, env) {
  const tree = squashed && await gitLine(location, ["rev-parse", `${ours}^{tree}`]);
  return tree ? writeCommit(location, tree, [ours, squashed], "A stand-in", env) : ours;
}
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
async function pathsWritten(checkout, { from: from2, onto, tree }) {
  return new Set((await mapParallel([onto, tree], (to) => differingPaths(checkout, from2, to))).flat());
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
  const edited = fields(loose).filter((path) => own.has(path));
  const differences = await mapParallel(["HEAD", merge2.tree], (tree2) => stagedSince(checkout, tree2));
  const isUntouched2 = (matters) => edited.length === 0 && differences.some((paths) => !paths.some(matters));
  const incoming = await resolveCommit(checkout, "MERGE_HEAD") ?? merge2.theirs;
  if (incoming !== merge2.theirs || isOld && !isUntouched2(() => true)) return { outcome: "left" };
  const inTheWay = someOf((await pathsInTheWay(checkout, from2)).filter((path) => !edited.includes(path)));
  if (inTheWay)
    throw new Refusal(`taking it back would overwrite ${inTheWay}`, `Move that out of ${checkout.path} for now.`);
  await gitOnEach(checkout, ["update-index", "--add", "--remove", "-z", "--stdin"], edited);
  const tree = isUntouched2((path) => written.has(path)) ? void 0 : await gitLine(checkout, ["write-tree"]);
  const commit = tree && await writeCommit(checkout, tree, [onto], "A merge that was taken back");
  const input = staged.flatMap((path) => own.has(path) ? [] : `:(literal)${path}\0`).join("");
  if (input) await git(checkout, ["reset", "-q", "--pathspec-from-file=-", "--pathspec-file-nul", from2], { input });
  await gitLine(checkout, ["update-index", "-q", "--refresh"]);
  await git(checkout, ["reset", "-q", "--merge", "--no-recurse-submodules", from2, "--"]);
  return { outcome: "undone", commit };
}
function parseMerges(output2) {
  const records = fields(output2, "\0\0").map((record) => record.split("\0"));
  return records.map(([clean, tree, ...conflicts]) => ({ tree: clean === "1" ? tree : void 0, conflicts }));
}
var TRY_EACH = ["merge-tree", "--stdin", "--name-only", "--no-messages", "--allow-unrelated-histories"];
var DRIVER = /^merge\..+\.driver$/;
function withScratchObjects(repository, action) {
  const objects = JSON.stringify(join45(repository.commonDir, "objects"));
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
      writeFileSync6(join45(dir, `${index}.commit`), commitText(ours.tree, [base4.oid], "trial"));
      return join45(dir, `${index}.commit`);
    });
    const write = ["hash-object", "-t", "commit", "-w", "--no-filters", "--stdin-paths"];
    const standIns = lines(await gitOnEach(repository, write, files, { env }));
    const pairs = trials.map(({ ours, theirs, base: base4 }) => `${base4 ? standIns.shift() : ours.oid} ${theirs.oid}`);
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
  const trialOf = (one, base4) => ({ ours: one.target, theirs: one.tip, base: base4, one });
  const whole = unproven(cases).flatMap((one) => one.own.length > MOST_OWN_COMMITS ? [] : trialOf(one));
  const likely = (await addingNothing(repository, whole)).map(({ one }) => one);
  const trials = likely.flatMap((one) => one.own.slice(1).map((base4) => trialOf(one, base4)));
  const passed = groupBy(await addingNothing(repository, trials), ({ one }) => one);
  for (const one of likely) if ((passed.get(one)?.length ?? 0) === one.own.length - 1) one.answer.proof = "trial-merge";
}
function match(c, { whole, single }) {
  const pool = recent(c).toReversed();
  const take5 = (key) => {
    const index = key === void 0 ? -1 : pool.findIndex(({ oid }) => single.get(oid) === key);
    return index < 0 ? [] : pool.splice(index, 1);
  };
  const [squash] = take5(whole.get(c.tip.oid));
  const picks = squash ? [] : steps(c).flatMap(({ oid }) => take5(single.get(oid)));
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
var isCheckout = (path, names) => names.includes(".git") && (isMangled(path) || !!gitDirOf(path) || namesIn(join46(path, ".git")).length > 0);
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
      found.unreadable.push(join46(path, ".git"));
    }
  }
  return found;
}
async function hasWorkInGitDir(gitDir) {
  const repository = { ...explicitLocation(gitDir), commonDir: gitDir };
  if (namesIn(join46(gitDir, "worktrees")).length > 0 || await operationIn({ gitDir, repository })) return true;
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
  const heads = join46(path, "refs", "heads");
  if (statOf(heads)?.isFile() || hasFiles(heads) || hasFiles(join46(path, "worktrees"))) return false;
  return remoteNames(await readConfig(explicitLocation(path), join46(path, "config"))).length > 0;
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
  const stat = MAY_BE_MASKED.test(path) ? orElse(() => statOf(join47(root, path))) : void 0;
  return !!stat && (stat.isCharacterDevice() || stat.isFile() && stat.size === 0 && (stat.mode & 146) === 0);
}
var PRECIOUS_LEVELS = 2;
function sorter(scope) {
  const { root, rules, recorded } = scope;
  const listings = /* @__PURE__ */ new Map();
  const listing2 = (folder) => {
    const entries = listings.get(folder) ?? readdirSync5(join47(root, folder), { withFileTypes: true });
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
  function isProtected(path, isFolder4) {
    const was = recorded?.classOf(path);
    return !!rules.protects?.(path, isFolder4) || was === "work" || !!was && !rules.releases(path, isFolder4, sources);
  }
  function cacheAt(path, isFolder4, outer) {
    if (isProtected(path, isFolder4)) return void 0;
    if (outer) return { ...outer, path, isFolder: isFolder4 };
    const top = rules.declares(path, isFolder4, sources);
    const row = evidenceFor(around, path, isFolder4);
    if (row) return { path, isFolder: isFolder4, top: path, row, isShared: isFolder4 && !top && row.own !== void 0 };
    return top ? { path, isFolder: isFolder4, top } : void 0;
  }
  function keep(file) {
    scope.onFile?.();
    if (recorded?.classOf(file.path) || !isPlaceholder(root, file.path)) found.files.push(file);
  }
  const entriesWithData = (folder) => listing2(folder).filter((entry) => !entry.isSocket() && !entry.isFIFO());
  function sort(path, isFolder4, how, outer) {
    const full = join47(root, path);
    if (scope.members.includes(full)) return;
    const cache = how === "ignored" && cacheAt(path, isFolder4, outer);
    if (cache) found.caches.push(cache);
    else if (!isFolder4 || isMangled(path)) keep({ path, how });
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
    const made = found.caches.slice(before).filter((one) => one.row?.sibling && posix7.dirname(one.path) === path);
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
      const { path, isFolder: isFolder4, top, row } = place;
      if (apart.includes(path)) return;
      const kept = keptPaths(top, path, row);
      if (isProtected(path, isFolder4) || kept.some((one) => `${path}/`.startsWith(`${one}/`)))
        sort(path, isFolder4, "ignored");
      else if (place.isShared && opensShared) searchShared(place, outer);
      else searchPrivate(place, onTheWay.has(path) || kept.some((one) => one.startsWith(`${path}/`)));
    }
    function searchShared(place, outer) {
      const { path, isFolder: isFolder4, top } = place;
      const isMade = path !== top && isToolMade(path, isFolder4, [...outer, place]);
      if (isMade && !isFolder4) return;
      const inner = path === top || isMade ? void 0 : cacheAt(path, isFolder4);
      if (inner) search(inner, [...outer, place]);
      else if (isMade) search({ ...place, isShared: false });
      else if (!isFolder4 || isMangled(path)) keep({ path, how: "ignored", inShared: true });
      else if (path !== top && isCheckout(join47(root, path), around.namesIn(path))) sort(path, isFolder4, "ignored");
      else for (const child2 of childrenOf2(place)) search(child2, outer);
    }
    function searchPrivate(place, holdsKept) {
      const { path, isFolder: isFolder4, top, row } = place;
      const below = path.slice(top.length).split("/").slice(1);
      const isPackage = row?.packages && below.length > (isFolder4 ? 0 : 1) && !below[0]?.startsWith(".");
      const isNearTop = !isPackage && below.length + Number(isFolder4) <= (row?.levels ?? PRECIOUS_LEVELS);
      if (!isFolder4) {
        const isOwn = isNearTop && (below.length > 0 || !row) && isPrecious(posix7.basename(path), row);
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
var fileIn2 = (dir) => join47(dir, "restored.json");
var isRestored = shaped({ files: each(is.string) });
var filesAt = (root, path, isFolder4 = statOf(join47(root, path))?.isDirectory()) => isFolder4 ? entriesIn(join47(root, path)).flatMap((one) => filesAt(root, `${path}/${one.name}`, one.isDirectory())) : [path];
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

// lib/workspace/checkpoint/save.ts
import { posix as posix10 } from "node:path";

// lib/workspace/checkpoint/scan.ts
import { join as join52, posix as posix9, relative as relative7 } from "node:path";

// lib/git/private-status.ts
import { statSync as statSync7, utimesSync as utimesSync2 } from "node:fs";
var DEADLINE_MS2 = 3e4;
var onCopy = (copy, config) => ({
  env: { GIT_INDEX_FILE: copy, GIT_OPTIONAL_LOCKS: "1" },
  config: { ...STRICT, "core.splitIndex": "false", "core.ignoreStat": "false", "core.fsync": "none", ...config },
  timeoutMs: DEADLINE_MS2
});
async function copyIndex(location, index, copy) {
  const stat = ifPresent(() => statSync7(index));
  const bytes = stat && readBytes(index);
  if (!bytes) return [];
  writeAtomic(copy, bytes);
  utimesSync2(copy, stat.atime, Math.floor(stat.mtimeMs / 1e3));
  const { submodules, flagged } = await unusualEntries(location, bytes);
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
import { closeSync as closeSync4, openSync as openSync4, readlinkSync as readlinkSync6, readSync as readSync3 } from "node:fs";
import { basename as basename13, dirname as dirname25, join as join48, posix as posix8, resolve as resolve11 } from "node:path";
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
var seededFile = (dir) => join48(dir, "seeded.json");
var read = (dir) => readRecord(seededFile(dir), isSeeded) ?? { files: {} };
var statKey = ({ size: size2, mtimeMs, ctimeMs }) => `${size2}:${mtimeMs}:${ctimeMs}`;
function contentKey(file, stat) {
  if (stat.isSymbolicLink()) return `link:${readlinkSync6(file)}`;
  if (!stat.isFile()) return "special";
  const hash = __require("node:crypto").createHash("sha256");
  const buffer = Buffer.allocUnsafe(Math.min(stat.size + 1, 1 << 20));
  const fd = openSync4(file, "r");
  try {
    for (let count2 = readSync3(fd, buffer); count2 > 0; count2 = readSync3(fd, buffer))
      hash.update(buffer.subarray(0, count2));
  } finally {
    closeSync4(fd);
  }
  return `${(stat.mode & 511).toString(8)}:${hash.digest("base64")}`;
}
function linksAmong(root, paths) {
  const links = foldersOf(paths).flatMap(
    (folder) => entriesIn(join48(root, folder)).filter((entry) => entry.isSymbolicLink()).map(({ name }) => posix8.join(folder, name))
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
    const stat = (known ? known.has(path) : files.has(path) || !copied.has(path)) && statOf(join48(root, path));
    if (!stat) continue;
    const content = contentKey(join48(root, path), stat);
    const original = known ? content : files.get(path)?.original;
    files.set(path, { stat: statKey(stat), content, ...original ? { original } : { made: true } });
  }
  updateRecord(seededFile(dir), { files: Object.fromEntries(files), ...copied.size > 0 && { copied: [...copied] } });
}
var LARGE_BYTES = 1 << 20;
var withoutMode = (content) => content.slice(content.indexOf(":"));
function isCopy({ root, home: home3, main, quick }, path, included) {
  if (!main) return false;
  const [file, original] = [join48(root, path), join48(main, path)];
  const other = statOf(original);
  if (!other) return false;
  const stat = statOf(file);
  if (stat?.isSymbolicLink()) {
    const target = resolve11(dirname25(join48(home3, path)), readlinkSync6(file));
    return samePath(join48(realPath(dirname25(target)), basename13(target)), original);
  }
  if (!stat?.isFile() || !other.isFile() || !included && stat.size !== other.size || realPath(original) !== original)
    return false;
  if (quick && stat.size > LARGE_BYTES && Math.abs(stat.mtimeMs - other.mtimeMs) < 1) return true;
  return withoutMode(included ?? contentKey(file, stat)) === withoutMode(contentKey(original, other));
}
function sourceTest(scope) {
  const files = new Map(scope.records.flatMap((dir) => Object.entries(read(dir).files)));
  const asSeeded = (path) => {
    const [known, file] = [files.get(path), join48(scope.root, path)];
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
import { readdirSync as readdirSync6 } from "node:fs";
import { basename as basename14, join as join51, relative as relative6 } from "node:path";

// lib/git/unseen-edits.ts
import { readFileSync as readFileSync9 } from "node:fs";
import { join as join49 } from "node:path";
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
var mayDropContent = (filter2) => !/^(unspecified|unset|lfs)$/.test(filter2);
async function withOtherBytes(location, records) {
  const bytesOf2 = (record, dir = location.path) => readFileSync9(fileOf(dir, record));
  const idOf = (record) => record.split(" ")[1] ?? "";
  const unlikeBlob = records.filter((record) => blobId(bytesOf2(record), idOf(record).length) !== idOf(record));
  const inLfs = new Set(await withFilter(location, unlikeBlob.map(pathOf), (filter2) => filter2 === "lfs"));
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
  const bytes = statOf(file)?.isFile() && orElse(() => readBytes(file, MOST_BYTES));
  if (!bytes) return false;
  const mayBeConverted = !bytes.includes(0) && (bytes.includes("\r\n") || bytes.includes("$Id:"));
  return mayBeConverted || [40, 64].some((digits) => index?.includes(blobId(bytes, digits), 0, "hex"));
}
async function untouchedAmong(location, paths) {
  const gitDir = paths.length > 0 && (location.gitDir ?? gitDirOf(location.path));
  const index = gitDir ? readBytes(join49(gitDir, "index")) : void 0;
  const suspects = new Set(paths.filter((path) => mayBeUntouched(join49(location.path, path), index)));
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
import { join as join50 } from "node:path";
function judgeUnits(look, scope, clones, others) {
  const { found, listed, listing: listing2 } = look;
  const sourceOf2 = remembering(({ path, how }) => scope.sourceOf(path, how));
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
  const untracked2 = found.files.filter(({ how }) => how === "untracked");
  const isWork = (file) => scope.recorded?.classOf(file.path) === "work" || !sourceOf2(file);
  const work = [...groupBy(untracked2, ({ path }) => listedAs(path) ?? path)].filter(([, files]) => files.some(isWork));
  const inWork = new Set(work.flatMap(([, files]) => files));
  const isDeclared2 = (path, match2 = scope.rules.declares(path, false)) => match2 === path || !!match2 && !hasSources(match2);
  const mustStay = (file) => {
    if (scope.recorded?.classOf(file.path) || !sourceOf2(file)) return true;
    const isUnignoredOutput = file.how !== "ignored" && sourceOf2(file) === "set-up";
    return isUnignoredOutput && !!scope.keepsUnignored && !isDeclared2(file.path);
  };
  const isGeneratedKey = (file) => sourceOf2(file) === "set-up" && file.path.split("/").some((name) => isPrecious(name));
  const asFiles = clones.map((path) => ({ path: `${path}/`, how: "ignored" }));
  const units = [...groupBy([...found.files, ...asFiles], unitOf)];
  const staying = new Set(units.filter(([, files]) => files.some(mustStay)));
  const mixed = new Set([...others, ...[...inWork].map(({ path }) => path)].flatMap(foldersAbove));
  const isWhole = (folder) => !!folder && !!listedAs(folder) && !mixed.has(folder) && !look.sources.has(folder);
  const wholeAround = remembering((folder) => foldersAbove(`${folder}/`).find(isWhole));
  const summed = ({ path }) => wholeAround(folderOf(path))?.concat("/") ?? path;
  function keptOf(chosen) {
    const own = chosen.flatMap(([, files]) => files).filter((file) => !inWork.has(file));
    const isTracked2 = (path) => !listedAs(path) && statOf(join50(scope.root, path))?.isFile();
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
    if (withOthers.has(folderOf(path)) || inShared && orElse(() => isTracked2(join50(root, path)))) continue;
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
  const ignoresItself = (folder) => ignored.includes(`${folder}/.gitignore`) && /^\*\s*$/m.test(readText(join51(location.path, folder, ".gitignore")) ?? "");
  const doubtful = folders.filter((folder) => proven.get(folder)?.row && !ignoresItself(folder));
  const declared = folders.filter((folder) => look.scope.rules.declares(prefix2 + folder, true));
  const [hidden, tracked] = await together([
    ignoredAmong(location, doubtful.map(probe)),
    trackedUnder(location, outermost([...doubtful, ...declared]))
  ]);
  for (const path of tracked.filter((one) => !basename14(one).startsWith(".")))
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
    if (entry.kind === "deleted" && exists(join51(top.path, entry.path))) entry.kind = "modified";
  const pathsOf2 = (wanted) => entries.flatMap(({ kind, path }) => kind === wanted ? trimmed(path) : []);
  const untouched = await untouchedAmong(top, pathsOf2("modified"));
  const shown2 = entries.filter(({ kind, path }) => kind !== "modified" || !untouched.has(path));
  const hidden = [.../* @__PURE__ */ new Set([...hiddenEdits, ...unseen])].map((path) => ({ kind: "hidden", path }));
  for (const path of [...pathsOf2("ignored"), ...pathsOf2("untracked")]) look.listed.add(prefix2 + path);
  const cacheAround = await cachesAround(top, look, prefix2, pathsOf2("ignored"));
  for (const { kind, path } of [...shown2, ...hidden]) {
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
    const path = join51(top.path, submodule);
    if (gitDirOf(path) && statOf(join51(path, ".git"))?.isFile()) {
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
    const { path, isFolder: isFolder4 } = cache;
    if (staying.has(path)) return [];
    if (above.has(path)) return look.childrenOf(cache).flatMap(piecesOf);
    if (!above.has(folderOf(path))) return [cache];
    if (isFolder4) return hasFiles(join51(scope.root, path)) ? [cache] : [];
    if (basename14(path) !== ".gitignore") return [cache];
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
  const tops = new Set(found.caches.map(({ path }) => join51(root, path)));
  const nested = scope.nested ?? findNested(root, /* @__PURE__ */ new Set([...tops, ...inner]));
  const placeOf2 = (path) => slashed(relative6(root, path));
  const isOwn = (path) => isWithin(path, root) && !inner.some((member) => isWithin(path, member));
  const isCached = (path) => [...foldersAbove(placeOf2(path)), placeOf2(path)].some((one) => tops.has(join51(root, one)));
  const isIgnored = (path) => isCached(path) || found.clones.some((one) => isWithin(path, join51(root, one)));
  const checkouts = nested.checkouts.filter((path) => path !== root && isOwn(path) && !entered.includes(path));
  const clones = await clonesWithWork(checkouts.filter(isIgnored), nested.bare.filter(isCached), scope.removedAt);
  const repositories = [...checkouts.filter((path) => !isIgnored(path)), ...clones].map(placeOf2);
  const unreadable2 = nested.unreadable.filter(isOwn);
  const apart = [...repositories, ...[...inner, ...unreadable2].map((path) => placeOf2(path).replace(/\/\.git$/, ""))];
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
    unreadable: unreadable2
  };
}
function inspectFolder(scope, how) {
  const look = lookAt(scope);
  const entries = readdirSync6(scope.root, { withFileTypes: true });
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
  const [index, prefix2] = [join52(checkout.gitDir, "index"), `index-${keyOf(place)}-`];
  const copy = join52(dir, prefix2 + statKey2(statOf(index)).replaceAll(":", "-"));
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
  const clones = found.checkouts.filter((path) => !statOf(join52(scope.root, path, ".git"))?.isFile());
  return { loose: found.files, skipped: [...skipped, ...clones.map((path) => ({ path: `${path}/`, why: "a clone" }))] };
}
async function scanFolder(job, root, entries, checkout, like) {
  const { workspace, patterns: patterns2 } = job;
  const place = slashed(relative7(workspace.path, root));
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
  const isInner = (path) => foldersAbove(path).some((folder) => orElse(() => exists(join52(root, folder, ".git")), true));
  const own = job.singled.flatMap((path) => path.startsWith(fromTop("")) ? path.slice(fromTop("").length) : []);
  const singled = new Set(own.filter((path) => !how.has(path) && kindAround(path) && !isInner(path)));
  let sourceOf2;
  const isMade = (path) => {
    sourceOf2 ??= sourceTest({ root, home: root, records: [checkout ? ownDir(checkout.gitDir) : workspace.stateDir] });
    return !!sourceOf2(path, "tracked");
  };
  const unmerged = new Set(entries.flatMap(({ kind, path }) => kind === "conflict" ? path : []));
  const files = [];
  for (const listed of /* @__PURE__ */ new Set([...tracked.filter((path) => !deleted.has(path)), ...how.keys(), ...singled])) {
    const names = isMangled(listed) ? unmangled(root, listed) : [listed];
    const skip = (why) => skipped.push({ path: listed, why });
    if (isMangled(posix9.dirname(listed)) && names.length === 0) skip("in a folder whose name is not UTF-8");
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
  const place = slashed(relative7(workspace.path, path));
  const { copy, submodules, isReused } = await privateIndex(indexDir, checkout, place);
  const options = { isUntrusted: record?.request, blocks: job.blocks };
  const status = await privateStatus(checkout, copy, options).catch(async (error) => {
    if (!isReused || !(error instanceof GitError)) throw error;
    removeFile(indexDir, copy);
    return privateStatus(checkout, (await privateIndex(indexDir, checkout, place)).copy, options);
  });
  const { head, branch, entries } = status;
  const commonDir = slashed(relative7(workspace.project.root, repository.commonDir));
  const part = { place, commonDir, submodule, head, branch, target: record?.target, request: record?.request };
  const staged = status.staged.map((one) => ({ ...one, path: posix9.join(place, one.path) }));
  const scans = [{ ...await scanFolder(job, path, entries, checkout, head), checkout, part, staged }];
  for (const inner of submodules) {
    const found = statInside(path, inner)?.isDirectory() && checkoutAt(join52(path, inner));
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
  return !isPrecious(posix10.basename(found.path)) && (!by2 || hasGrown());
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
  const byFolder = ({ path, why }) => ({ path: path.endsWith("/") ? path : `${posix10.dirname(path)}/`, why });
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
import { homedir as homedir3 } from "node:os";
var isMainCheckout = ({ members: [top], path }) => top?.path === path && !isLinked(top);
function checkoutAsWorkspace(path) {
  const workspace = workspaceAt(path);
  const checkout = workspace ? void 0 : discover(path)?.checkout;
  return checkout && !isLinked(checkout) ? standalone(checkout) : workspace;
}
var isHome = ({ path }) => samePath(path, realPath(homedir3()));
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
import { posix as posix11 } from "node:path";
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
  const fromTop = (path) => posix11.join(part.place, path);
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
    const member = part && workspace.members.find(({ path }) => samePath(path, join53(workspace.path, part.place)));
    if (part && member)
      noteEdited(
        ownDir(member.gitDir),
        own.map((path) => posix12.relative(part.place, path))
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
  const state = { name, path: slashed(relative8(project.root, top)), ...saved };
  if (!dryRun) noteTrashing(history);
  if (!dryRun) protectEdits(workspace, state);
  return { state, scans };
}
var isRemoved = (history, state) => orElse(() => pendingIntents(history.project), []).some(({ path }) => path === topOf(history, state)) || !!trashingOf(history)?.whole;
var absence = (history, before) => before && !isRemoved(history, before) ? { state: { ...before, ...NO_FILES, gone: true }, scans: [] } : void 0;

// lib/workspace/checkpoint/take.ts
import { statfsSync } from "node:fs";
import { relative as relative9 } from "node:path";

// lib/workspace/checkpoint/judge.ts
import { join as join55, posix as posix15 } from "node:path";

// lib/workspace/checkpoint/named.ts
import { posix as posix13 } from "node:path";
var DELETES = /\b(rm|unlink|del|Remove-Item|git\b.* clean)\s/;
var MOVES = /\b(mv|Move-Item)\s/;
var MOST_WORDS = 500;
function wordsOf2(text2, top) {
  const words = text2.match(/("[^"]*"|'[^']*'|\\.|[^\s;&|()<>"'\\])+/g) ?? [];
  const plain3 = words.slice(0, MOST_WORDS).map((word) => word.replace(/\\(.)|["']/g, "$1").replace(`${slashed(top)}/`, ""));
  return plain3.map((word) => word.replace(/^(\.\.?\/)+|\/$/g, "")).filter((word) => /[^.*/]/.test(word));
}
var endsOf = (path) => path.split("/").map((_, at, names) => names.slice(at).join("/"));
function targetsOf(words, path) {
  return words.slice(0, -1).flatMap((source) => {
    const at = `/${path}/`.lastIndexOf(`/${source}/`);
    const [target, rest] = [words.at(-1), path.slice(at + source.length)];
    return at < 0 ? [] : [target + rest, `${target}/${posix13.basename(source)}${rest}`];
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
import { join as join54 } from "node:path";
function versionOnDisk(top, path, digits) {
  const isOpen = foldersAbove(path).every((folder) => statOf(join54(top, folder))?.isDirectory());
  const stat = isOpen ? statOf(rawPath(top, path)) : void 0;
  if (!stat || stat.isDirectory()) return void 0;
  if (!stat.isFile() && !stat.isSymbolicLink()) throw new Refusal("a special file is in its place");
  if (stat.size > CHECKPOINT_LIMITS.fileBytes) throw new Refusal("what is there now is too large to be saved first");
  const read2 = () => contentAt(rawPath(top, path)).bytes;
  return { blob: blobId(read2(), digits), mode: stat.mode, read: read2 };
}
var digitsOf = ({ parts }, path) => parts.findLast(({ place }) => path.startsWith(place))?.head?.length ?? 40;

// lib/workspace/checkpoint/routine.ts
import { posix as posix14 } from "node:path";
var isReplaceable = ({ path, ignored }) => ignored && !isPrecious(posix14.basename(path));
var isGenerated = (file) => isReplaceable(file) && file.by === "command";
var topFolderOf = ({ path }) => path.slice(0, path.indexOf("/") + 1);
var folderAndEnding = ({ path }) => `${posix14.dirname(path)}/${posix14.extname(path)}`;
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
  const [vanished, replaced2] = [[], []];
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
  const fromTop = (file) => ({ ...file, path: posix15.join(part.place, file.path) });
  const onlyStaged = vanished.filter((file) => job.difference.was.staged.includes(file));
  const inside = [...replaced2, ...onlyStaged].map(({ path, blob }) => ({
    path: posix15.relative(part.place, path),
    blob
  }));
  const known = await blobsInHistory(repository, inside, [part.head ?? [], part.stashes ?? []].flat());
  const putBack = new Set(pathsOf(replaced2.filter(({ blob }) => known.has(blob))));
  const own = vanished.filter((file) => !(known.has(file.blob) && onlyStaged.includes(file)));
  const files = [...own, ...job.difference.was.files.filter(({ path }) => putBack.has(path))];
  const isStill = now2 && now2.head === part.head && now2.moves === part.moves && `${now2.stashes}` === `${part.stashes}`;
  if (isStill && !part.incoming) return { lost: files };
  const moves = now2 ? await movesSince(repository, join55(topOf(history, after), part.place), part) : [];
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
    const inside = own.map(({ path, blob }) => ({ path: posix15.relative(part.place, path), blob }));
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

// lib/workspace/checkpoint/settle.ts
import { join as join57 } from "node:path";

// lib/workspace/checkpoint/migrate.ts
import { basename as basename15, dirname as dirname26, join as join56, resolve as resolve12 } from "node:path";
var isOldCheckpoint = shaped({
  at: is.time,
  follows: optional(is.text),
  lost: each(is.below),
  dropped: each(shaped({ place: isPlace, commit: is.oid })),
  /** These are lost once their entry, the newest `stash` of a part, is dropped. */
  stashed: each(is.below)
});
var oldDir = ({ store }) => join56(store, "checkpoints");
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
  const isInStash = (part) => part.stash && readText(resolve12(history.project.root, part.commonDir, "logs", STASH))?.includes(part.stash);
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
  makePrivateDir(join56(history.dir, "steps"));
  for (const name of ["blobs", "trashed.json"].filter((one) => exists(join56(from2, one))))
    copyTree(join56(from2, name), join56(history.dir, name), { link: true });
  const numbers2 = namesIn(from2).flatMap((name) => /^\d+\.json$/.test(name) ? Number.parseInt(name, 10) : []);
  let last;
  for (const id of numbers2.sort((a, b) => a - b).map(String)) {
    const old = readIfWhole(join56(from2, `${id}.json`), (value) => isOldCheckpoint(value) && isState(value));
    if (old) last = presentAfter(history, old, id, last);
    if (old && last) writeStep(history, last.step);
    else copyTree(join56(from2, `${id}.json`), stepFile(history, id));
  }
  if (last) writeSnapshot(last);
  syncTree(history.dir);
}
var MOVED = ".moved";
function migrateHistories(project) {
  for (const found of oldHistories(project)) {
    const id = basename15(found, MOVED);
    const [copy, aside] = [historyNamed(project, `${id}.new`), join56(oldDir(project), id + MOVED)];
    if (found !== aside) {
      convert(found, copy);
      renamePath(found, aside);
    }
    const { dir } = historyNamed(project, id);
    if (exists(copy.dir))
      renamePath(copy.dir, exists(dir) && !removeIfEmpty(dirname26(dir), dir) ? `${dir}-${Date.now()}` : dir);
    syncPath(dirname26(dir));
    const [pointer, moved] = [join56(project.store, POINTER), join56(dirname26(dir), POINTER)];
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
var projectRecordIn = (dir) => readIfWhole(join57(dir, "project.json"), isProjectRecord);
var writeProjectRecord = (dir, record) => updateRecord(join57(dir, "project.json"), record, { overDamaged: true, draft: join57(dir, "project.tmp") });
function stampOfClone(project) {
  const [anchor, description] = [statOf(anchorOf(project)), statOf(join57(anchorOf(project), "description"))];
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

// lib/workspace/checkpoint/visits.ts
import { join as join58 } from "node:path";
var isUse = shaped({
  /** To the hour. */
  at: is.time,
  /** The first line of the first prompt that a session had there. */
  task: optional(is.text),
  /** A risky command that has begun, and of whose end nothing has been heard. */
  open: optional(shaped({ cause: shaped(CAUSE), commands: each(is.string) }))
});
var HOUR_MS = DAY_MS / 24;
var useFile = ({ dir }) => join58(dir, "used.json");
var useOf = (history) => readIfWhole(useFile(history), isUse);
function noteVisit(history, visit, cause) {
  const old = useOf(history);
  const isFresh = !!old && Date.now() - Date.parse(old.at) < HOUR_MS;
  const running2 = isFresh ? old.open : void 0;
  const open2 = visit?.opens ?? (visit && running2?.cause.session !== visit.session ? running2 : void 0);
  const task = old?.task ?? visit?.task;
  if (!isFresh || old.task !== task || old.open !== open2)
    updateRecord(useFile(history), { at: now(), task, open: open2 }, { overDamaged: true });
  return cause?.by === "hand" || cause?.by === "session" && cause.session !== running2?.cause.session ? running2 : void 0;
}

// lib/workspace/checkpoint/take.ts
var [MOST_BEHIND, MOST_READ] = [8, 64 * BLOCK_BYTES];
var headRef = ({ id }) => `refs/treekeep/checkpoints/${id}`;
async function keepHeads(history, workspace, after, before) {
  for (const { path, repository, record } of isMainCheckout(workspace) ? [] : workspace.members) {
    const isOwn = ({ place }) => place === slashed(relative9(workspace.path, path));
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
async function take2(history, workspace, options, rewrite2) {
  const { dryRun, say, open: open2, commands = [], edited = [] } = options;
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
  const before = rewrite2 ? withExactly(stored, rewrite2) : stored;
  const difference = differenceOf(before, after);
  const isDue = !dryRun && (!last || last.behind >= MOST_BEHIND || read2 > MOST_READ);
  const seen = (last && causeOfDelay(last.step, difference, options.cause)) ?? options.cause ?? ASKED;
  if (last && isNoDifference(difference) && !mayHaveCaused(seen, edited, last.step)) {
    if (isDue) writeSnapshot({ ...last, state: { ...last.state, files: after.files } });
    return last;
  }
  for (const { checkout, part } of found.scans) if (checkout && part) Object.assign(part, await marksOf(checkout));
  const follows = last && !before.gone;
  const changed = rewrite2?.changed ?? (follows ? await changedBetween(history, before, after) : []);
  const judging = { history, before, after, difference, changed, cause: seen, commands, edited, keep, ...open2 };
  const { untold, ...loss } = follows && seen.by !== "undo" ? await judgeStep(judging) : { lost: [], dropped: [], untold: [] };
  const cause = open2 && loss.lost.length > 0 ? open2.cause : seen;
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
    existed: rewrite2?.existed,
    written: (last?.step.written ?? 0) + bytes
  };
  const taken = { history, step, state: after, fresh: { untold, bytes } };
  if (dryRun) return taken;
  if (workspace) await keepHeads(history, workspace, after, last?.state);
  writeStep(history, step, !!rewrite2);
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
    const open2 = workspace && noteVisit(history, options.visit, options.cause);
    return take2(history, workspace, { ...options, open: open2 });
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
var historyOfEntry = (project, id) => historiesOf(project).find((history) => trashingOf(history)?.entry === id);
async function eraseHistory(history) {
  const last = newestIn(history)?.now;
  for (const part of last?.parts ?? []) {
    const repository = repositoryOfPart(history, part);
    const from2 = repository && await tipOfRef(repository, headRef(history));
    if (from2) await updateRefs(repository, [{ ref: headRef(history), from: from2 }]);
  }
  const [steps2, aside] = [join59(history.dir, "steps"), join59(history.dir, `steps-${Date.now()}`)];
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
    const version = fullest.bytes > limit * (1 - LOW_WATER) / all.length && fullest.versions.pop();
    if (!version) break;
    fullest.going.push(version.file);
    fullest.bytes -= version.size;
    excess -= version.size;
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
var SWEEP_FLAG = "--sweep";
var SWEEP_BYTES = 32 * MIB;
function claimSweep({ step, fresh }) {
  const file = join60(checkpointsHome(), "swept");
  const hasGrown = !!fresh && step.written % SWEEP_BYTES < fresh.bytes;
  const isDue = hasGrown || exists(file) && Math.abs(ageOf(file)) >= DAY_MS;
  if (isDue || !exists(file)) writeFileSync7(file, "");
  return isDue;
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

// lib/workspace/hold/idle.ts
import { dirname as dirname28, join as join62 } from "node:path";

// lib/system/current-folders.ts
import { readFileSync as readFileSync10, readlinkSync as readlinkSync7 } from "node:fs";
function readDetails(pid) {
  const stat = procStatOf(pid);
  const line3 = readFileSync10(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " ").trim();
  return stat && { group: Number(stat.group), command: line3.replace(/^\/\S*\//, "") || stat.name };
}
function readProc() {
  return namesIn("/proc").flatMap((pid) => {
    const folder = Number(pid) > 0 && orElse(() => readlinkSync7(`/proc/${pid}/cwd`));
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
  const own = orElse(() => Number(readlinkSync7("/proc/self")), process.pid);
  const found = pid === own ? void 0 : details();
  return found && !isOwnChild(found.group) ? found.command : void 0;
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

// lib/workspace/hold/holders.ts
import { basename as basename17, dirname as dirname27, join as join61 } from "node:path";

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
  const [, pid, start2] = /^claude (?:session|agent) .*\(pid (\d+)(?: start (.+))?\)$/.exec(reason) ?? [];
  if (pid) return { kind: "client", reason, pid: Number(pid), start: SYSTEM.hasProc ? start2 : void 0 };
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

// lib/workspace/hold/holders.ts
var REMOVAL_WAIT_MS = 2e4;
var holderFile = (stateDir, { pid, shared, session = "" }) => join61(stateDir, `holder-${keyOf(thisHost())}${shared ? `.${keyOf(session)}` : ""}-${pid}.json`);
var removeHolder = (file) => removeFile(dirname27(dirname27(file)), file);
var holderFiles = (stateDir) => namesIn(stateDir).flatMap((name) => /^holder-.*-\d+\.json$/.test(name) ? join61(stateDir, name) : []);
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
    const [, host = "", pid] = /^holder-([^.]*).*-(\d+)\.json$/.exec(basename17(file)) ?? [];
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
  updateRecord(join61(workspace.stateDir, file), record);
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
async function lastUse(workspace) {
  const used = readRecord(join61(workspace.stateDir, "used.json"), isStamp);
  const stamps = [workspace.record?.createdAt, used?.at, ...recordedHolders(workspace).map(({ at }) => at)];
  const times = stamps.map((stamp) => stamp ? Date.parse(stamp) : 0);
  for (const { repository, gitDir } of workspace.members) {
    const reflog = await readReflog(repository, gitDir, "HEAD");
    times.push(reflog.at(-1)?.at ?? statOf(join61(gitDir, "HEAD"))?.mtimeMs ?? Date.now());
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
  const seen = readRecord(join62(workspace.stateDir, MISSING), isStamp);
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
    removeFile(dirname28(stateDir), join62(stateDir, MISSING));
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
import { join as join63 } from "node:path";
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
    if (wanted === "manual") for (const written of [join63(gitDir, "locked"), gitDir]) syncPath(written);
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

// lib/workspace/inspect/inspect.ts
import { join as join65, relative as relative11 } from "node:path";

// lib/git/submodules.ts
import { copyFileSync as copyFileSync2 } from "node:fs";
import { join as join64, relative as relative10 } from "node:path";
var looksLikeGitDir = (dir) => ["HEAD", "objects", "refs"].every((name) => exists(join64(dir, name)));
function moduleDirs(gitDir) {
  const below = (dir) => entriesIn(dir).filter((entry) => entry.isDirectory()).map((entry) => join64(dir, entry.name)).flatMap((child2) => looksLikeGitDir(child2) ? [child2, ...moduleDirs(child2)] : below(child2));
  return below(join64(gitDir, "modules"));
}
async function linkSubmodule(path, gitDir) {
  if (!exists(path) || !exists(gitDir)) return;
  keepingTime(path, () => writeAlone(join64(path, ".git"), dotGitContent(path, gitDir, true)));
  for (const file of [join64(gitDir, "config"), join64(gitDir, "config.worktree")]) {
    if (!/^[ \t]*worktree[ \t]*=/m.test(readText(file) ?? "")) continue;
    const draft = `${file}.treekeep.tmp`;
    removeFile(gitDir, `${draft}.lock`);
    copyFileSync2(file, draft);
    await git(explicitLocation(gitDir), ["config", "--file", draft, "core.worktree", slashed(relative10(gitDir, path))]);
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
  const clone = { path: join64(location.path, path) };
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
    const original = source && statInside(source, path)?.isDirectory() ? join64(source, path) : void 0;
    const local = original && gitDirOf(original);
    const [key, only] = [`submodule.${name}.url`, ["--", `:(literal)${path}`]];
    if (local && !config.has(key)) await git(location, ["submodule", "--quiet", "init", ...only]);
    const url = config.get(key) ?? (local && (await readConfig(location)).get(key));
    if (url && !(local && await cloneFromDisk(location, name, path, local, url)))
      await gitRemote(location, [...UPDATE, ...local ? [] : ["--init", "--recursive"], ...only], CLONE_TIMEOUT_MS);
    const clone = { path: join64(location.path, path) };
    if (!gitDirOf(clone.path)) left.push(path);
    else if (local)
      left.push(...(await populateSubmodules(clone, original, /* @__PURE__ */ new Map())).map((inner) => `${path}/${inner}`));
  }
  return left;
}

// lib/workspace/inspect/inspect.ts
var placeOf = (workspace, path) => slashed(relative11(workspace.path, path));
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
        const { findings, caches, unreadable: unreadable2 } = await filesOf(workspace, member, settings, more);
        Object.assign(facts, { findings, caches, failures: unreadable2.slice(0, 1).map(unreadableReason) });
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
  const [file = "", mainFile = ""] = [gitDir, repository.commonDir].map((dir) => join65(dir, "config.worktree"));
  if ((readText(file) ?? "") === (record?.config ?? "") || !exists(file)) return [];
  const location = explicitLocation(gitDir);
  const copied = exists(mainFile) ? await readConfig(location, mainFile) : void 0;
  const own = [...await readConfig(location, file)].filter(([key, value]) => copied?.get(key) !== value);
  return own.map(([key]) => key).filter((key) => !NOT_WORK.test(key));
}
async function ownRefs({ gitDir, repository }) {
  if (!usesReftable(repository) && !exists(join65(gitDir, "refs", "worktree"))) return [];
  return [...(await readRefs(explicitLocation(gitDir), "refs/worktree")).keys()];
}
async function submodulesWithWork({ gitDir }) {
  const found = [];
  for (const dir of moduleDirs(gitDir))
    if (await hasWorkInGitDir(dir)) found.push(relative11(join65(gitDir, "modules"), dir));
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
import { basename as basename18, dirname as dirname29, join as join66, relative as relative12 } from "node:path";
var isUsual = (folder) => /(^|[/\\])\.?worktrees$/.test(folder);
var npmignoreIn = (dir) => join66(dir, ".npmignore");
var HEADER = "# treekeep keeps worktrees out of packages, and deletes this file after the last of them.\n";
var isOurs = (file) => !!orElse(() => readText(file)?.startsWith(HEADER));
var contentsPattern = (folder) => `${basename18(folder).replace(/[\\*?[#!]/g, "\\$&")}/**`;
function updateNpmignore(repository, top, dir) {
  const [file, isWhole] = [npmignoreIn(dir), isUsual(relative12(top, dir))];
  if (exists(file) && !isOurs(file)) return false;
  const isSafe = !samePath(dir, top) && !exists(join66(dir, ".gitignore"));
  const hidden = isWhole ? pathsIn(dir) : excludedForNow(repository).map((path) => join66(top, path));
  const here = hidden.filter((path) => (isWhole || isSafe) && dirname29(path) === dir && path !== file && exists(path));
  const text2 = `${HEADER}${isWhole ? "*" : here.map(contentsPattern).join("\n")}
`;
  if (here.length === 0) removeFile(dir, file);
  else if (readText(file) !== text2) writeAlone(file, text2);
  return here.length > 0;
}
async function hideWorkspace(path, waitMs) {
  const dir = dirname29(path);
  const { repository, path: top } = checkoutAround(dir) ?? {};
  if (!repository || !top) return;
  const forNow = !isUsual(relative12(top, dir));
  const hide = () => {
    exclude(repository, relative12(top, forNow ? path : dir), { forNow });
    if (orElse(() => updateNpmignore(repository, top, dir)) && forNow)
      exclude(repository, relative12(top, npmignoreIn(dir)), { forNow });
  };
  await withRegistry(repository.commonDir, hide, waitMs);
}
var hideAgain = (path) => hideWorkspace(path, 0).catch(() => {
});
function unneeded(repository, top) {
  const hidden = excludedForNow(repository);
  const worktrees = hidden.length > 0 ? linkedWorktrees(repository).map(({ path }) => path) : [];
  const isThere2 = (path) => exists(path) || worktrees.some((one) => samePath(one, path));
  return hidden.filter((path) => ![top, repository.path, ...worktrees].some((one) => isThere2(join66(one, path))));
}
async function unhideGone(dir) {
  try {
    const { repository, path: top } = checkoutAround(dir) ?? {};
    if (!repository || !top) return;
    const gone = unneeded(repository, top);
    const dirs = [dir, ...gone.map((path) => dirname29(join66(top, path)))].filter((one) => isOurs(npmignoreIn(one)));
    if (gone.length + dirs.length === 0) return;
    await withRegistry(repository.commonDir, () => {
      for (const one of new Set(dirs)) updateNpmignore(repository, top, one);
      if (gone.length > 0) dropExcluded(repository, unneeded(repository, top));
    });
  } catch {
  }
}

// lib/workspace/recover/recover.ts
import { basename as basename26, join as join83, relative as relative19 } from "node:path";

// lib/git/kept-objects.ts
import { dirname as dirname30, join as join67 } from "node:path";
var PSEUDO_REFS = "HEAD ORIG_HEAD AUTO_MERGE MERGE_AUTOSTASH CHERRY_PICK_HEAD REVERT_HEAD REBASE_HEAD".split(" ");
var OWN_REFS = ["refs/worktree", "refs/bisect", "refs/rewritten"];
var STATE = /^(logs|refs|rebase-merge|rebase-apply|sequencer|(?!FETCH_HEAD)[A-Z_]+)$/;
function idsUnder(dir, only) {
  return entriesIn(dir).flatMap((entry) => {
    if (only && !only.test(entry.name)) return [];
    if (entry.isDirectory()) return idsUnder(join67(dir, entry.name));
    return readText(join67(dir, entry.name))?.match(/\b(?!\d{10} [+-])[0-9a-f]{7,64}\b/g) ?? [];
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
var storeOf2 = ({ commonDir }) => join67(commonDir, "lfs", "objects");
var storedAs = (repository, id) => join67(storeOf2(repository), id.slice(0, 2), id.slice(2, 4), id);
function linkOrCopy(from2, to) {
  if (!exists(from2) || exists(to)) return;
  makeDir(dirname30(to));
  copyTree(from2, to, { link: true });
}
async function keepLfsContent(repository, ref2, dir) {
  if (!exists(storeOf2(repository))) return;
  const flags = ["--objects", "--no-object-names", "--missing=allow-any", "--ignore-missing", ...SMALL_BLOBS];
  const blobs = lines(await git(repository, ["rev-list", ...flags, ref2, "--not", "--remotes", "HEAD", "--"]));
  for (const bytes of (await readBlobs(repository, blobs)).values()) {
    const id = /^oid sha256:([0-9a-f]{64})$/m.exec(bytes.toString())?.[1];
    if (id) linkOrCopy(storedAs(repository, id), join67(dir, id));
  }
}
function restoreLfsContent(repository, dir) {
  for (const id of namesIn(dir)) linkOrCopy(join67(dir, id), storedAs(repository, id));
}

// lib/workspace/prepare/carry.ts
import { join as join69, relative as relative14, resolve as resolve13 } from "node:path";

// lib/git/checkout.ts
import { join as join68, relative as relative13 } from "node:path";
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
  const own = relative13(repository.commonDir, gitDir);
  const locks = [join68(own, "HEAD.lock"), join68(own, "reftable", "tables.list.lock")];
  if ((await readHead(checkout)).branch === from2)
    await gitWithLocks(repository, locks, ["symbolic-ref", "HEAD", HEADS + to], { at: checkout });
  for (const [name, prefix2] of Object.entries(RETURN_FILES)) {
    const file = join68(gitDir, name);
    if (readText(file)?.trim() === prefix2 + from2) writeAlone(file, `${prefix2}${to}
`);
  }
}
var MOVABLE = { "core.splitIndex": "false", "core.untrackedCache": "false" };
var hasTouchedFiles = async (checkout, commit) => await git(checkout, ["diff-index", "--name-only", commit, "--"]) !== "";
var resetFiles = (checkout, commit) => checkOutHead(checkout, MOVABLE, commit);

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
    if (statInside(to, path)) removeIfEmpty(to, join69(to, path));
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
  const isMember = (path) => routes.some((route) => samePath(route.source.path, resolve13(source.path, path)));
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
  for (const path of paths) if (!statOf(join69(top, path))?.isSymbolicLink()) syncPath(join69(top, path));
  for (const path of [join69(gitDir, "index"), gitDir]) syncPath(path);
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
  const current = ifPresent(() => slashed(relative14(from2, process.cwd())));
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

// lib/workspace/prepare/spare/drop.ts
import { dirname as dirname32, join as join72, posix as posix16 } from "node:path";

// lib/workspace/prepare/spare/store.ts
import { join as join71, relative as relative15 } from "node:path";

// lib/workspace/core/layout.ts
import { basename as basename19, dirname as dirname31, join as join70, parse as parse3, resolve as resolve14, sep as sep7 } from "node:path";
var DEFAULT_DIR = "{root}/.claude/worktrees/{name}";
function pathAsWritten(template2, { root }, name, branch) {
  const values = { root, parent: dirname31(root), repo: basename19(root).replace(/(.)\.git$/, "$1"), name, branch };
  const filled = expandHome(template2).replace(
    /\{(root|parent|repo|name|branch)\}/g,
    (_, key) => values[key]
  );
  return resolve14(root, filled);
}
var withRealParent = (path) => join70(realPath(dirname31(path)), basename19(path));
function pathFromTemplate(template2, project, name, branch) {
  return withRealParent(pathAsWritten(template2, project, name, branch));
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
var fileOf3 = ({ store }, name) => join71(store, "spare", name);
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
  const place = isWithin(path, root) ? join71(project.root, relative15(root, path)) : path;
  return spareAt(project, project.repository, token, place);
}
var isHalfMade = (project) => !READY.writtenAt(project) && !!readSpare(project);
var withSpare = (project, action, waitMs) => withProjectMutex(project, "the spare", action, waitMs);
function unlessBusy(error) {
  if (!(error instanceof Busy)) throw error;
}
function isOurs2({ root }, { path, repository }) {
  const named2 = orElse(() => gitDirOf(path));
  return exists(path) && (!named2 || isWithin(path, root) || isWithin(named2, repository.commonDir) || !exists(named2));
}

// lib/workspace/prepare/spare/drop.ts
var FOLDER = "folder";
var WHOLE = ".";
var contentsFile = ({ gitDir }) => join72(gitDir, "contents.json");
function contentsOf2(spare, folder = "") {
  return entriesIn(join72(spare.path, folder)).flatMap((entry) => {
    const path = posix16.join(folder, entry.name);
    if (path === ".git" || entry.name === ".DS_Store") return [];
    if (entry.isDirectory()) return [[path, FOLDER], ...contentsOf2(spare, path)];
    const stat = statOf(join72(spare.path, path));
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
  makeDir(dirname32(kept));
  renamePath(spare.path, kept);
  removeFile(kept, join72(kept, ".git"));
  await hideWorkspace(kept);
  leaveNotice(project.store, `What somebody may have written in a spare is kept in ${kept}.`);
  await eraseSpare(project, why);
  return work.some((path) => path === WHOLE || isMangled(path)) ? 0 : eraseAround(dirname32(kept), kept, work);
}
async function eraseSpare(project, why) {
  const spare = readSpare(project);
  READY.remove(project);
  if (!spare) return 0;
  const { path, name, gitDir } = spare;
  const hasFolder2 = isOurs2(project, spare);
  const freedBytes = hasFolder2 ? eraseTree(dirname32(path), path) : 0;
  if (hasFolder2) log("spare", path, `deleted, as ${why}`);
  await unhideGone(dirname32(path));
  for (const dir of upward(dirname32(path))) if (dir.includes(name)) removeIfEmpty(dirname32(dir), dir);
  eraseTree(homeOfStore(project), gitDir);
  PLACE.remove(project);
  await unhideGone(dirname32(path));
  return freedBytes;
}
var NOT_READY = "it was left half made, or its record cannot be read";

// lib/workspace/trash/empty.ts
import { dirname as dirname33, join as join75 } from "node:path";

// lib/workspace/trash/entry.ts
import { basename as basename20, join as join73, relative as relative16 } from "node:path";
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
  adminId: optional(textThat((id) => is.below(id) && basename20(id) === id)),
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
var trashDir = (project) => join73(project.store, "trash");
var remnantsDir = (project) => join73(project.store, "remnants");
function recordsOf(project, id) {
  const dir = join73(trashDir(project), id);
  return {
    entry: join73(dir, "entry.json"),
    /** Emptying first gives the record this name, so that a half-emptied entry is never offered for restoring. */
    emptying: join73(dir, "emptying.json"),
    /** Says why some of the files could not be deleted. */
    stuck: join73(dir, "stuck.json"),
    /** What the last check found. With it, listing a large trash runs no git and walks no folder. */
    summary: join73(dir, "summary.json"),
    /** A remnant's record waits here until its files have moved. While it exists, emptying keeps the leftovers. */
    plannedRemnant: join73(dir, "remnant.json"),
    remnant: join73(remnantsDir(project), id, "remnant.json")
  };
}
function storedParts(project, { id, parts, remnant }) {
  return parts.map((part, index) => {
    const { commonDir } = part;
    const dir = join73(commonDir ? storeOf(commonDir) : project.store, remnant ? "remnants" : "trash", id, String(index));
    const repository = commonDir ? projectOf(repositoryOf(commonDir)).repository : void 0;
    const [home3, ref2] = [commonDir ?? homeOfStore(project), `${TRASH_REFS}${id}/${index}`];
    return { part, repository, home: home3, dir, tree: join73(dir, "tree"), admin: join73(dir, "admin"), ref: ref2 };
  });
}
var branchFile = (dir, index, kind) => join73(dir, `branch-${index}.${kind}`);
var lfsDir = (dir) => join73(dir, "lfs");
var foldersOf2 = (project, id) => [trashDir, remnantsDir].map((dirOf) => join73(dirOf(project), id)).filter((dir) => exists(dir));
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
  const moved = (path) => isWithin(path, entry.root) ? join73(project.root, relative16(entry.root, path)) : path;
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
import { basename as basename21, join as join74, posix as posix17 } from "node:path";
var sumOf = (items, sizeOf2) => items.reduce((sum2, item) => sum2 + sizeOf2(item), 0);
function placeCaches(caches, home3, root, place = "") {
  return [...groupBy(caches, ({ top }) => top)].map(([top, pieces]) => {
    return { name: posix17.join(place, top), home: home3, pieces: pieces.map(({ path }) => join74(root, path)) };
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
      ({ home: home3, pieces }) => pieces.filter((path) => isDue(basename21(path))).map((path) => () => eraseTree(home3, path, isEvidence))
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
    sizeBytes += sumOf(findings, ({ detail }) => sizeOf(join75(tree, detail)));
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
  makeDir(dirname33(records.remnant), { sync: true });
  renamePath(records.plannedRemnant, records.remnant);
  syncPath(dirname33(records.remnant));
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
    (one) => eraseTree(homeOfStore(one), join75(remnantsDir(one), id), (name) => name === "remnant.json")
  );
}
async function eraseEntry(project, id, keepsRemnant = false) {
  const [own, records] = [join75(trashDir(project), id), recordsOf(project, id)];
  requireNoLink(homeOfStore(project), own);
  if (exists(records.entry)) {
    if (!keepsRemnant) removeFile(own, records.plannedRemnant);
    renamePath(records.entry, records.emptying);
    syncPath(own);
  }
  if (exists(records.emptying)) moveToRemnants(project, id);
  const stores = storesOf(project, id, records.emptying);
  const contents = stores.flatMap((one) => {
    const paths = pathsIn(join75(trashDir(one), id)).filter((path) => path !== records.emptying);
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
  return freed + sumOf(stores.reverse(), (one) => eraseTree(homeOfStore(one), join75(trashDir(one), id)));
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
  else removeIfEmpty(homeOfStore(project), join75(trashDir(project), id));
}

// lib/workspace/trash/put.ts
import { basename as basename24, dirname as dirname36, join as join79, relative as relative18 } from "node:path";

// lib/workspace/inspect/made-here.ts
import { join as join76 } from "node:path";
var isOneMoment = (a, b) => a.oid === b.oid && Math.abs(a.at - b.at) <= 1e3;
var switchesIn = (log2) => log2.flatMap((entry) => {
  const [, from2, to] = /^checkout: moving from (\S+) to (\S+)$/.exec(entry.message) ?? [];
  return from2 && to ? { ...entry, from: from2, to } : [];
});
function isOlderThanWorktree({ repository, gitDir }, branch, creation) {
  const born = statOf(join76(repository.commonDir, "logs", HEADS, branch))?.birthtimeMs;
  return (born || creation.at) < (statOf(join76(gitDir, "commondir"))?.mtimeMs ?? 0);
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
  const [creation, start2, switches] = [log2[0], startPointOf(log2), switchesIn(headLog)];
  const index = switches.findIndex(({ to }) => to === name);
  const [arrival, before = headLog[0]] = [switches[index], switches[index - 1]];
  if (!creation || !start2 || !arrival || !before || creation.at < before.at) return false;
  if (isOlderThanWorktree(member, branch, creation)) return false;
  if (shortName(start2) === arrival.from) return true;
  const isFromOtherCheckout = (await readRefs(repository, HEADS + shortName(start2))).has(HEADS + shortName(start2));
  const existedOnRemote = start2.endsWith(`/${name}`);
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
import { existsSync as existsSync4 } from "node:fs";
var keptMessage = (workspace, why) => `Kept ${workspace.path}: ${describe(why)}`;
var BRANCH_STATES = {
  unstarted: "never started",
  integrated: "merged",
  pushed: "pushed, not merged",
  gone: "its upstream is gone, not merged",
  unlanded: "not merged"
};
function movedLine({ path, parts, verdict }) {
  const absent2 = `The folder ${path} ${existsSync4(path) ? "is empty, and stays" : "was missing"}.`;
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

// lib/workspace/trash/transfer.ts
import { basename as basename23, dirname as dirname35, join as join78, relative as relative17, resolve as resolve15 } from "node:path";

// lib/system/move.ts
import { mkdirSync as mkdirSync5 } from "node:fs";
import { basename as basename22, dirname as dirname34, join as join77 } from "node:path";
function inTransit(from2, to) {
  const beside = (path, tag) => join77(dirname34(path), `.${basename22(path)}.${tag}`);
  return { source: beside(from2, `to-${keyOf(to)}`), copy: beside(to, `from-${keyOf(from2)}`) };
}
function recoverMove(from2, to) {
  const { source, copy } = inTransit(from2, to);
  if (exists(copy)) {
    if (exists(source)) renamePath(source, from2);
    eraseTree(dirname34(to), copy);
  } else if (exists(source) && exists(to)) {
    if (isAheadOf(source, to))
      throw new Refusal(`${source} was written to after it was copied to ${to}`, "Move it elsewhere, or delete it.");
    eraseTree(dirname34(from2), source);
  }
}
function moveFolder(from2, to) {
  makeDir(dirname34(to));
  try {
    renamePath(from2, to);
    syncPath(dirname34(to));
    return;
  } catch (error) {
    if (errorCode(error) !== "EXDEV") throw error;
  }
  const { source, copy } = inTransit(from2, to);
  try {
    mkdirSync5(copy);
    renamePath(from2, source);
    const stamp = stampOf(source);
    copyTree(source, copy, { folderExists: true });
    if (stampOf(source) !== stamp)
      throw new Refusal(`${from2} was written to while it was copied`, "Stop what writes there.");
    syncTree(copy);
    renamePath(copy, to);
    syncPath(dirname34(to));
  } catch (error) {
    recoverMove(from2, to);
    throw error;
  }
  eraseTree(dirname34(from2), source);
}

// lib/workspace/trash/transfer.ts
function liveAdmin({ part }, path) {
  return part.commonDir ? registeredAt(part.commonDir, path)?.gitDir : folderStateDir(path);
}
function isCutOff({ part, repository }, entry) {
  const path = join78(entry.path, part.place);
  if (part.hasTree || entry.parts[0]?.hasTree || !repository || !part.adminId) return false;
  const named2 = orElse(() => statOf(path)?.isDirectory() && gitDirOf(path));
  return named2 === join78(adminRoot(repository), part.adminId) && !registeredAt(repository.commonDir, path);
}
function recoverMoves(parts, top) {
  for (const { part, tree, admin } of parts) {
    const pairs = [[join78(top, part.place), tree], ...part.commonDir ? [] : [[folderStateDir(top), admin]]];
    for (const [live = "", stored = ""] of pairs) {
      recoverMove(live, stored);
      recoverMove(stored, live);
    }
  }
}
async function linkSubmodules({ part }, tree, admin) {
  for (const { path, gitDir } of part.submodules) await linkSubmodule(join78(tree, path), join78(admin, gitDir));
}
var moveTree = (part, path, move) => part.place ? keepingTime(dirname35(path), move) : move();
function pointAtCommonDir(admin, commonDir, from2 = admin) {
  writeAlone(join78(admin, "commondir"), `${slashed(relative17(from2, commonDir))}
`);
}
async function moveIn(parts, top, check2) {
  recoverMoves(parts, top);
  const live = parts.map(
    (stored) => exists(stored.admin) ? void 0 : liveAdmin(stored, join78(top, stored.part.place))
  );
  for (const [index, { part, dir }] of parts.entries()) {
    makeDir(dir);
    fenceOff(resolve15(dir, "../../.."));
    if (part.commonDir && live[index]) addLock(live[index], PINS.automatic);
  }
  for (const [index, { part, repository, home: home3, tree }] of [...parts.entries()].reverse()) {
    const [path, gitDir] = [join78(top, part.place), live[index]];
    if (part.hasTree && !exists(tree)) {
      if (repository && !(gitDir && isThere(identityOf({ path, gitDir, repository }))))
        throw new Refusal(`${path} is no longer the worktree that was to be moved`);
      moveTree(part, path, () => moveFolder(path, tree));
    }
    if (part.commonDir) keepingTime(tree, () => removeFile(home3, join78(tree, ".git")));
  }
  await check2?.();
  for (const [index, stored] of parts.entries()) {
    const { part, admin, tree } = stored;
    const from2 = live[index];
    if (from2 && part.commonDir) await withRegistry(part.commonDir, () => renamePath(from2, admin));
    else if (from2) moveFolder(from2, admin);
    dropAllHolders(part.commonDir ? join78(admin, "treekeep") : admin);
    if (!part.commonDir || !exists(admin)) continue;
    pointAtCommonDir(admin, part.commonDir);
    await linkSubmodules(stored, tree, admin);
  }
}
function register({ part, admin, repository }, path, isElsewhere) {
  if (!repository) return void moveFolder(admin, folderStateDir(path));
  return withRegistry(repository.commonDir, () => {
    const id = part.hasTree || !isElsewhere ? part.adminId ?? basename23(path) : `${part.adminId}-restored`;
    let gitDir = join78(adminRoot(repository), id);
    for (let n = 1; exists(gitDir); n++) gitDir = join78(adminRoot(repository), `${id}${n}`);
    addLock(admin, PINS.automatic);
    writeAlone(join78(admin, "gitdir"), gitdirContent(path, gitDir, !!part.relativePaths));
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
    const path = join78(top, part.place);
    requireNoLink(home3, dir);
    if (exists(tree) && exists(path) && !removeIfEmpty(dirname35(path), path))
      throw new Refusal(`${path} is in the way`, "Move it aside.");
    if (exists(admin)) await register(stored, path, isElsewhere);
    const gitDir = part.commonDir && liveAdmin(stored, path);
    if (exists(tree)) {
      const link2 = gitDir && dotGitContent(path, gitDir, !!part.relativePaths);
      if (link2) keepingTime(tree, () => writeAlone(join78(tree, ".git"), link2));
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
    return { path: slashed(relative18(path, folder)), gitDir: slashed(relative18(gitDir, own)) };
  });
  return {
    ...blankPart(placeOf(workspace, path), hasFolder(workspace, checkout)),
    commonDir: repository.commonDir,
    adminId: basename24(gitDir),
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
  const open2 = branches.find(({ state, tip }) => !isDone(state) && !givenUp.includes(tip));
  if (open2) return { ref: ref2, save: open2.tip };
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
  const checkout = registeredAt(repository.commonDir, join79(entry.path, part.place));
  if (!checkout) throw new Refusal(`${join79(entry.path, part.place)} is no longer a worktree`);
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
  await unhideGone(dirname36(entry.path));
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
import { join as join81 } from "node:path";

// lib/workspace/trash/orphans.ts
import { dirname as dirname37, join as join80 } from "node:path";
async function makeRoomAt(project, path) {
  if (isVacant(path)) return true;
  const rules = orElse(() => userRules(patternsOf(project, loadSettings(project.root).settings), ""));
  if (!rules || !statOf(path)?.isDirectory()) return false;
  const facts = await inspectLoose(path, { rules }).catch(() => {
  });
  if (!facts || facts.findings.length + facts.unreadable.length > 0) return false;
  log("empty", path, `no worktree, and nothing but the caches ${cacheNames(placeCaches(facts.caches, path, path))}`);
  eraseTree(dirname37(path), path, evidenceTest());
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
    if (registeredAt(repository.commonDir, join81(path, part.place))) return false;
    if (path === entry.path && !entry.remnant && part.branch && !await isFree(repository, part.branch, tipOf(part)))
      return false;
  }
  return makeRoomAt(project, path);
}
async function refill(checkout, isRelative, isBack = false) {
  const { path, gitDir } = checkout;
  makeDir(path);
  if (identityOf(checkout).is !== "present") writeAlone(join81(path, ".git"), dotGitContent(path, gitDir, isRelative));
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
    const checkout = part.commonDir ? registeredAt(part.commonDir, join81(path, part.place)) : void 0;
    if (part.place === "") renameInRecord(checkout ? ownDir(checkout.gitDir) : folderStateDir(path), intent);
    if (!checkout) continue;
    if (part.lock === creationPin(keyOf(join81(entry.path, part.place)))) swapLock(checkout.gitDir, PINS.automatic);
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

// lib/workspace/recover/undo.ts
import { basename as basename25, dirname as dirname38, join as join82 } from "node:path";
function discardRegistrations(commonDir, gitDirs) {
  const aside = join82(storeOf(commonDir), "discarded");
  eraseTree(commonDir, aside);
  for (const gitDir of gitDirs) {
    requireNoLink(commonDir, dirname38(gitDir));
    renamePath(gitDir, aside);
    eraseTree(commonDir, aside);
  }
}
var isBeingMade = (gitDir, path) => lockReason(gitDir) === creationPin(keyOf(path));
function wasUsed(gitDir, path) {
  const isWhole = readText(join82(gitDir, "commondir")) && /[^0\s]/.test(readText(join82(gitDir, "HEAD")) ?? "");
  return !!isWhole && (exists(join82(gitDir, "index")) || namesIn(path).length > 1);
}
function isHalfRegistered(gitDir, path) {
  if (lockReason(gitDir)) return isBeingMade(gitDir, path) && !exists(memberFile(gitDir)) && !wasUsed(gitDir, path);
  return basename25(gitDir).startsWith(basename25(path)) && namesIn(gitDir).every((name) => name === "locked");
}
function dropHalfRegistered({ path, commonDir }) {
  return withRegistry(commonDir, () => {
    const root = adminRoot(repositoryOf(commonDir));
    const halves = namesIn(root).map((id) => join82(root, id)).filter((gitDir) => isHalfRegistered(gitDir, path));
    const isOurs3 = (gitDir) => gitDirOf(path) === gitDir || !gitDirOf(path) && readText(join82(path, ".git")) === "";
    if (halves.some(isOurs3)) removeFile(path, join82(path, ".git"));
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
  if (identities.map(isThere)[0]) eraseTree(dirname38(workspace.path), workspace.path);
  else removeIfEmpty(dirname38(workspace.path), workspace.path);
  for (const { repository, gitDir } of workspace.members.toReversed())
    await withRegistry(repository.commonDir, () => discardRegistrations(repository.commonDir, [gitDir]));
  if (workspace.record?.folder) eraseTree(stateHome(), workspace.stateDir);
}
var IN_FILES = /* @__PURE__ */ new Set(["modified", "deleted", "untracked", "ignored", "unnamed", "hidden"]);
async function trashHalfMade(workspace, failed) {
  for (const { gitDir } of workspace.members.filter(({ gitDir: gitDir2 }) => failed?.carry || !exists(join82(gitDir2, "index")))) {
    removeFile(gitDir, join82(gitDir, "index.lock"));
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
      if (isWithin(intent.path, dir) || exists(dir) && !removeIfEmpty(dirname38(intent.path), dir)) break;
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
  if (intent.isNew) removeIfEmpty(dirname38(intent.path), intent.path);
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
    const own = [project.repository?.commonDir, gitDirOf(join83(project.root, relative19(intent.path, path)))];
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
    orElse(() => exists(dir) && fenceOff(join83(dir, "../../..")));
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
    const named2 = ref2.startsWith(DELETED) ? [{ oid: basename26(ref2), message: void 0 }] : reflog;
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
  const report2 = (error) => {
    if (error instanceof Busy) return;
    if (onFailure) return onFailure(error);
    log("error", project.root, describe(error));
    say(describe(error));
  };
  const attempt3 = (step) => step().catch(report2);
  await attempt3(async () => project.repository && clearOwnLocks(project.repository));
  await attempt3(() => repairRefs(project, say, report2));
  const dropHalfMade = () => isHalfMade(project) ? dropSpare(project, NOT_READY) : void 0;
  await attempt3(async () => isHalfMade(project) && withSpare(project, dropHalfMade, 0));
  await attempt3(() => settleHistories(project));
  for (const file of orElse(() => intentFiles(project), [])) {
    await attempt3(async () => {
      const intent = intentIn(file);
      if (intent) await lockAndRecover(project, intent.name, say, () => {
      }, 0);
    });
  }
  for (const id of orElse(() => namesIn(trashDir(project)), [])) await attempt3(() => finishEmptying(project, id));
}

// lib/workspace/remove.ts
import { dirname as dirname39 } from "node:path";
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
  requireSandboxAllows([dirname39(current.path), ...current.members.map(({ gitDir }) => dirname39(gitDir))]);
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

// lib/workspace/create/refresh.ts
import { join as join84 } from "node:path";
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
var fileOf4 = ({ repository }) => join84(storeOf(repository.commonDir), "fetches.json");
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
  const attempt3 = { remote: wanted.remote, branch: wanted.branch, at: now(), ...outcome };
  if (attempt3.tip || !(attempt3.failure || mayMove(source, wanted, options))) return attempt3;
  const isOutdated = (one) => one.failure ? one.remote === wanted.remote : !attempt3.failure && isAbout(one, wanted);
  const attempts = [...attemptsOf(source).filter((one) => !isOutdated(one)), attempt3].slice(-MOST_KEPT2);
  orElse(() => writeRecord(fileOf4(source), { attempts }, { overDamaged: true }));
  return attempt3;
}
async function recentOrNewAttempt(source, wanted, options) {
  const { fetchAfterMinutes, fetchTimeoutMs } = options.settings;
  const isMovable = mayMove(source, wanted, options);
  const since = source.readAt - (wanted.always ? 0 : fetchAfterMinutes * 6e4);
  const isRecent = ({ at }) => Date.parse(at) >= since && Date.parse(at) <= Date.now() + 1e3;
  const answers = (one) => one.failure ? one.remote === wanted.remote : isMovable && isAbout(one, wanted);
  const recent2 = () => attemptsOf(source).findLast((one) => isRecent(one) && answers(one));
  const attempt3 = () => recent2() ?? attemptFetch(source, wanted, options);
  if (!isMovable || recent2()) return attempt3();
  const notStarted = (error) => ({ ...wanted, at: now(), failure: describe(error) });
  return withFetching(source.repository.commonDir, attempt3, 3 * fetchTimeoutMs).catch(notStarted);
}
async function refresh(before, wanted, options) {
  const { remote } = wanted;
  const attempt3 = options.settings.fetchRemote ? await recentOrNewAttempt(before, wanted, options) : void 0;
  const mayHaveChanged = attempt3?.found && Date.parse(attempt3.at) >= before.readAt;
  const source = mayHaveChanged ? { ...before, branches: await readBranches(before.repository) } : before;
  const branch = attempt3?.found ?? wanted.branch;
  const tip = attempt3?.tip ?? trackedTip(source, { remote, branch });
  const isGone2 = !!attempt3 && !attempt3.failure && !attempt3.found;
  return { source, remote, branch, tip, isGone: isGone2, failure: attempt3?.failure };
}

// lib/workspace/create/base.ts
var baseAsked = ({ base: base4, carry, settings }) => base4 ?? (carry ? "head" : settings.baseRef);
async function lagsBehind({ repository, branches }, tracked, remote = "") {
  const [own, usual] = [tracked, { ...tracked, remote }].map((one) => branches.refs.get(trackingRef(one))?.oid);
  return tracked.remote !== UPSTREAM && !!own && !!usual && own !== usual && isContainedIn(repository, own, usual);
}
async function defaultOf(source) {
  const { repository, config, branches } = source;
  const { refs, main } = branches;
  const remote = await remoteOf(repository, config);
  const tracked = main.name ? upstreamOf(config, main.name) : void 0;
  if (tracked && tracked.remote !== remote && !await lagsBehind(source, tracked, remote))
    return { ...tracked, isDefault: "known" };
  if (!remote) return void 0;
  const isDefault = refs.has(trackingRef({ remote, branch: "HEAD" })) ? "known" : "guessed";
  return { remote, branch: main.name ?? "main", isDefault };
}
async function wantedFor(source, options) {
  const { refs } = source.branches;
  const asked = baseAsked(options);
  if (asked === "fresh") return defaultOf(source).then((wanted) => wanted && { ...wanted, always: !!options.base });
  if (refs.has(HEADS + asked)) return void 0;
  const ref2 = asked.startsWith(REMOTES) ? asked : REMOTES + asked;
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
  const listed = [HEADS + name, REMOTES + name].find((one) => refs.has(one));
  const known = listed && !steps2 ? refs.get(listed) : void 0;
  const oid = known?.oid ?? await resolveCommit(here ?? repository, listed ? listed + steps2 : revision);
  if (!oid) return void 0;
  const ref2 = known ? known.symref ?? listed : await fullRefName(here ?? repository, revision);
  const isBranch = ref2?.startsWith(HEADS) || ref2?.startsWith(REMOTES);
  return ref2 && isBranch ? { oid, label: shortName(ref2), target: branchOfRef(ref2) } : { oid, label: revision };
}
async function baseOf(given, options) {
  const source = given.remoteBase === void 0 ? await withRemoteBase(given, options) : given;
  const { repository, place, hasParent, remoteBase } = source;
  if (remoteBase) return remoteBase;
  const asked = baseAsked(options);
  const here = asked === "fresh" ? void 0 : memberIn(options.from, repository);
  const revision = asked === "fresh" || asked === "head" ? "HEAD" : asked;
  const base4 = await baseAt(source, revision, here);
  if (base4) return { ...base4, request: revision === "HEAD" ? here?.record?.request : void 0 };
  if (hasParent && asked !== "fresh") {
    options.say(`${place} has no ${asked}, so it starts from its own base.`);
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
  const asked = forgePath(typed.replace(/(?:\/-)?\/(?:pulls?|merge_requests)\/\d.*/, ""));
  if (!asked) return;
  const config = await readConfig(repository);
  const remote = await remoteOf(repository, config);
  const own = forgePath(config.get(`remote.${remote}.url`) ?? "");
  if (!own || `/${asked}`.endsWith(`/${own}`) || own.endsWith(`/${asked}`)) return;
  const name = pullRequestName(typed);
  throw new Refusal(
    `that pull request is of ${asked}, but ${remote} is ${own}`,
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
  const parse6 = (text2) => sources.flatMap(({ config }) => parseRemoteBranch(config, text2) ?? [])[0];
  const isLocal2 = sources.some(({ branches }) => branches.refs.has(HEADS + name));
  const spelled2 = !isLocal2 && (!base4 || base4 === name) && parse6(name);
  if (spelled2) return { ...spelled2, mayBeRemote: true, isSpelledOut: true };
  const fromBase = base4 ? parse6(base4) : void 0;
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
async function localBranch(sources, prefixed, plain3) {
  const has = (branch) => (source) => source.branches.refs.has(HEADS + branch);
  if (sources.some(has(prefixed))) return prefixed;
  const isThere2 = sources.filter(({ hasParent }) => !hasParent).some(has(plain3));
  return isThere2 && !await isReserved(sources, plain3) ? plain3 : void 0;
}
async function dropIfMerged(source, branch, options) {
  const { repository, branches, place } = source;
  const { name, settings, say } = options;
  const tip = branches.refs.get(HEADS + branch)?.oid;
  if (!tip || branch === branches.main.name || await checkoutOn(repository, branch)) return source;
  const { start: start2, target, ownsBranch } = await originOfBranch(repository, branches, branch);
  if (tip === start2) return source;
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
  const plain3 = meant.branch;
  const old = await localBranch(known, prefixed, plain3);
  const mayTrack = !old && !await isReserved(known, plain3);
  known = await mapParallel(known, async (source) => {
    const [withBase, offers] = await together([
      // A pull request has a fetch of its own.
      pullRequestNumber(name) ? source : withRemoteBase(source, options),
      mayTrack && !source.hasParent ? askRemotes(source, meant, options) : void 0
    ]);
    return { ...withBase, offers };
  });
  if (old) known = await mapParallel(known, (source) => dropIfMerged(source, old, options));
  const local = await localBranch(known, prefixed, plain3);
  if (local && (meant.remote || known.some(({ branches }) => differsFromRemote(branches, local))))
    options.say(`The local branch ${local} is used, which may differ from ${meant.remote ?? "the remote"}'s.`);
  if (local) return { branch: local, known, meant };
  if (await isReserved(known, plain3)) {
    const fromNamed = (source) => withRemoteBase(source, { ...options, base: options.base ?? name });
    if (meant.isSpelledOut) known = await mapParallel(known, fromNamed);
    return { branch: prefixed, known, meant: { branch: plain3 } };
  }
  known = await mapParallel(
    known,
    async (source) => source.hasParent ? source : withUpstream(source, meant, options)
  );
  if (known.some(({ upstream }) => upstream)) return { branch: plain3, known, meant };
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
  const start2 = isWhole ? own : await resolveCommit(repository, targetRef);
  if (!start2) throw new Refusal(`${repository.path} has no commit to start from`, "Commit something first.");
  if (!isWhole) say(`The commit of ${part.place || name} has gone, so it starts from ${shortName(targetRef)}.`);
  const branch = await freeBranch(repository, part.branch ?? flat(name), start2);
  if (branches.refs.has(HEADS + branch)) {
    const origin2 = await originFromReflog(repository, branch);
    return { ...member, kind: "branch", label: branch, origin: { ...origin2, request: origin2.request ?? request } };
  }
  const origin = { branch, ownsBranch: true, start: start2, target, request };
  return { ...member, kind: "base", label: start2, from: start2, origin };
}

// lib/workspace/prepare/prepare.ts
import { join as join89 } from "node:path";

// lib/workspace/prepare/copies.ts
import { existsSync as existsSync7, symlinkSync as symlinkSync3 } from "node:fs";
import { isAbsolute as isAbsolute6, join as join87, posix as posix18, relative as relative21 } from "node:path";

// lib/system/clone.ts
import { existsSync as existsSync5 } from "node:fs";
import { join as join85 } from "node:path";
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
  const stats = files.flatMap((path) => statOf(join85(from2, path)) ?? []);
  return stats.reduce((sum2, stat) => sum2 + diskUse(stat), 0) >= WORTH.bytes;
}
function batchesOf(from2, to, paths) {
  const wanted = new Set(paths);
  const folders = new Set(foldersOf(paths).flatMap((folder) => foldersAbove(`${folder}/`)));
  const share2 = Math.max(LEAST_SHARE, paths.length / lanes());
  const batches = [];
  function visit(folder, isNew) {
    let batch = { folder, names: [], files: [] };
    let isWhole = isNew && ((statOf(join85(from2, folder))?.mode ?? 0) & 448) === 448;
    for (const entry of entriesIn(join85(from2, folder))) {
      const path = folder ? `${folder}/${entry.name}` : entry.name;
      const isWanted2 = (entry.isDirectory() ? folders : wanted).has(path) && !isMangled(entry.name);
      const present = isWanted2 && !isNew ? statOf(join85(to, path)) : void 0;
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
  if (paths.length === 0 || !cp || !existsSync5(cp) || isFutile) return cloned;
  const batches = orElse(() => batchesOf(from2, to, paths), []);
  await mapParallel(batches, async ({ folder, names, files }) => {
    const inside = folder && `${folder}/`;
    if (!makeWay(to, inside, from2)) return;
    const options = { cwd: join85(from2, folder), timeoutMs: DEADLINE_MS3 };
    const { code } = await run(cp, [...flags, ...names, join85(to, folder)], options);
    const shared = new Set(foldersAbove(inside));
    for (const path of files) {
      if (code === 0) cloned.add(path);
      else removeInside(to, path, shared);
    }
  });
  return cloned;
}

// lib/workspace/prepare/links.ts
import { existsSync as existsSync6, statSync as statSync8, symlinkSync as symlinkSync2 } from "node:fs";
import { basename as basename27, dirname as dirname40, join as join86, relative as relative20, resolve as resolve16 } from "node:path";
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
  makeDir(dirname40(path));
  try {
    symlinkSync2(source, path, statSync8(source).isDirectory() ? "junction" : "file");
  } catch (error) {
    if (errorCode(error) !== "EPERM") throw error;
    copyTree(source, path);
  }
}
async function linkIn(workspace, source, say) {
  const { root } = workspace.project;
  const path = join86(workspace.path, isWithin(source, root) ? relative20(root, source) : basename27(source));
  if (exists(path) || !isWithin(realPath(dirname40(path)), workspace.path)) return;
  const member = workspace.members.findLast((one) => isWithin(path, one.path));
  const top = member?.path ?? workspace.path;
  const inside = slashed(relative20(top, path));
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
    const source = resolve16(workspace.project.root, expandHome(name));
    try {
      if (exists(source)) await linkIn(workspace, source, say);
      else if (settings.link.includes(name)) say(`${source} does not exist, so it is not linked in.`);
    } catch (error) {
      say(`Could not link ${source} in: ${describe(error)}`);
    }
  }
}
function namedFolders({ settings }, source) {
  const originals = [...new Set(settings.symlinkDirectories.map((entry) => resolve16(source.path, entry)))];
  const inside = originals.filter((path) => path !== source.path && isWithin(path, source.path) && existsSync6(path));
  return inside.map((path) => slashed(relative20(source.path, path)));
}
async function foldersToLink(job, source) {
  const paths = namedFolders(job, source);
  const tracked = await trackedAmong(
    job.member,
    paths.filter((path) => statInside(job.member.path, path))
  );
  return paths.flatMap((path) => tracked.has(path) ? [] : join86(source.path, path));
}
async function linkDirectories(job, source) {
  const { member, say } = job;
  const linked = [];
  for (const path of namedFolders(job, source)) {
    if (makeWay(member.path, path) && !exists(join86(member.path, path))) {
      symlinkSync2(join86(source.path, path), join86(member.path, path), "junction");
      linked.push(path);
    } else say(`Did not link ${path}: the worktree has something else at that path.`);
  }
  const folders = linked.filter((path) => statInside(source.path, path)?.isDirectory());
  for (const path of await ignoredAmong(source, folders)) await hideFromGit(member.repository, path);
  return linked;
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
    if (database !== path && statOf(join87(member.path, database))?.isFile()) return false;
    return units.size === 0 || ![...foldersAbove(path), database].some((one) => units.has(one));
  });
}
var entriesOf = (root, folders, fits) => folders.flatMap(
  (folder) => orElse(() => entriesIn(join87(root, folder)), []).filter(fits).map(({ name }) => posix18.join(folder, name))
);
async function emptyFoldersAmong(job, source, paths) {
  const folders = new Set(foldersOf(paths).flatMap((folder) => folder ? foldersAbove(`${folder}/`) : []));
  const isEmpty = (path) => !folders.has(path) && orElse(() => !hasFiles(join87(source.path, path)));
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
    if (copied.has(path) || exists(join87(member.path, path))) continue;
    if (copyIfPossible(source.path, member.path, path)) copied.add(path);
    else left.push(path);
  }
  for (const folder of emptyFolders) copyIfPossible(source.path, member.path, folder);
  if (left.length > 0) say(`Did not copy ${someOf(left)}: it cannot be read, or a link or file is in its way.`);
  return [...copied];
}
function outside(root, folders) {
  const starts = folders.map((folder) => comparable(`${slashed(relative21(root, folder))}/`));
  return (path) => {
    const spelled2 = comparable(`${path}/`);
    return !starts.some((start2) => spelled2.startsWith(start2));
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
  const file = join87(path, ".worktreeinclude");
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
  const shown2 = someOf(idle.map((one) => JSON.stringify(one.slice(0, 80))));
  if (shown2)
    job.say(printable(`${from2}: ${shown2} matches nothing. Write one plain UTF-8 pattern a line, as in .gitignore.`));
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
  const folder = posix18.normalize(slashed(config.get("core.hookspath") ?? "")).replace(/\/$/, "");
  return isAbsolute6(folder) || /^([~%]|(\.\.?|\.git|)(\/|$))/.test(folder) ? [] : [folder];
}
function leavesAt(root, path) {
  const link2 = foldersAbove(path).find((folder) => statOf(join87(root, folder))?.isSymbolicLink());
  if (link2) return [link2];
  const stat = statOf(join87(root, path));
  if (!stat?.isDirectory()) return stat ? [path] : [];
  return entriesIn(join87(root, path)).flatMap(({ name }) => name === ".git" ? [] : leavesAt(root, `${path}/${name}`));
}
async function copyToolFiles(job, source) {
  const wanted = [...job.agentFiles.copied, ...hooksFolder(job)].flatMap((path) => leavesAt(source.path, path));
  const isUnlinked = outside(source.path, await foldersToLink(job, source));
  const lacking = [...new Set(wanted)].filter((path) => isUnlinked(path) && !exists(join87(job.member.path, path)));
  const copied = await copyLacking(job, source, [...await ignoredAmong(source, lacking)]);
  for (const path of copied) {
    const [original, copy] = [join87(source.path, path), join87(job.member.path, path)];
    if (existsSync7(copy) || !existsSync7(original)) continue;
    removeFile(job.member.path, copy);
    symlinkSync3(realPath(original), copy);
  }
  return copied;
}

// lib/workspace/prepare/setup.ts
import { readlinkSync as readlinkSync8, symlinkSync as symlinkSync4 } from "node:fs";
import { dirname as dirname41, join as join88, resolve as resolve17 } from "node:path";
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
  const links = folders.map((folder) => resolve17(top, folder)).filter((path) => isWithin(realPath(dirname41(path)), top) && statOf(path)?.isSymbolicLink()).map((path) => ({ path, target: readlinkSync8(path) }));
  try {
    for (const { path } of links) removeFile(top, path);
    await action();
  } finally {
    for (const { path, target } of links) if (!exists(path)) symlinkSync4(target, path, "junction");
  }
}
async function setUpAgain(workspace, options) {
  const commands = planCommands(workspace, rootsOf(workspace), { ...options, inUse: true });
  await commands.prepare();
  for (const root of rootsOf(workspace)) {
    const record = readSetup(root);
    if (record?.caches && !loadSettings(root.source).skipped.includes("prepare"))
      writeSetup(root, { ...record, caches: record.caches.filter((path) => exists(join88(root.path, path))) });
  }
  await commands.setUp();
}
var hasRunCommands = (workspace) => rootsOf(workspace).some((root) => readSetup(root)?.ran);
var goneCaches = (workspace) => rootsOf(workspace).flatMap((root) => readSetup(root)?.caches?.filter((path) => !exists(join88(root.path, path))) ?? []);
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
  const hasFiles2 = hasCheckout(repository) && exists(join89(repository.commonDir, "index"));
  const source = hasFiles2 ? repository : memberIn(options.from, repository);
  return { ...options, member, source, settings, config, isUntrusted: !!record?.request && !options.setup };
}
async function checkOut({ member, settings, config, isUntrusted }) {
  const { gitDir, repository } = member;
  const keys = join89(repository.commonDir, "git-crypt");
  if (exists(keys)) copyTree(keys, join89(gitDir, "git-crypt"));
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

// lib/workspace/prepare/spare/fit.ts
import { statSync as statSync9 } from "node:fs";
import { delimiter as delimiter4, join as join90 } from "node:path";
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
  const hash = __require("node:crypto").createHash("sha256");
  return hash.update(`${token}${prepareEnvironment(path)[name] ?? ""}`).digest("base64");
}
var SHAPES_INSTALLS = /^(NODE_ENV$|(NPM_CONFIG|YARN|PNPM|UV|PIP|POETRY|BUNDLE|COMPOSER)_)/i;
var SHAPES_FILES = /^(core\.(autocrlf|eol|symlinks|attributesfile)$|filter\.)/;
var digest = (facts) => keyOf(`${JSON.stringify(facts)}/of`);
function stampOf2(file) {
  const { size: size2, mtimeMs, ctimeMs } = file && orElse(() => statSync9(file)) || {};
  return [size2, mtimeMs, ctimeMs];
}
var commandsKey = (commands) => digest(commands);
async function conditionsOf(job) {
  const { settings, config, member, source } = job;
  const env = prepareEnvironment(member.path);
  const PATH = env.PATH ?? env.Path ?? "";
  const folders = [...new Set(PATH.split(delimiter4).map((dir) => /^\.|^$/.test(dir) ? dir : realPath(dir)))];
  const words = /* @__PURE__ */ new Set([...Object.keys(RUNTIMES), ...settings.prepare.flatMap(wordsOf3)]);
  const programs = [...words].map((word) => stampOf2(onPath(word, env)));
  const variables = variablesFor(member.path).filter(([name]) => SHAPES_INSTALLS.test(name) || words.has(name));
  const checkout = [...config].filter(([key]) => SHAPES_FILES.test(key));
  const attributes = readText(join90(member.repository.commonDir, "info", "attributes"));
  const ofTools = [folders, programs, variables.sort(), stampOf2(expandHome("~/.npmrc"))];
  const machine = digest([
    ...ofTools,
    process.getuid?.(),
    process.umask(),
    member.repository.path,
    checkout,
    attributes
  ]);
  const included = digest((await includedOf(job)).map((path) => [path, stampOf2(source && join90(source.path, path))]));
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
import { readFileSync as readFileSync11, readlinkSync as readlinkSync9, statSync as statSync10, symlinkSync as symlinkSync5 } from "node:fs";
import { dirname as dirname42, join as join91, relative as relative22, sep as sep8 } from "node:path";
var isFolder2 = (path) => orElse(() => statSync10(path).isDirectory(), false);
var bytesAt = (file) => statOf(file)?.isSymbolicLink() ? readlinkSync9(file, "buffer") : readFileSync11(file);
function replaced(bytes, old, next) {
  const latin1 = (text2) => Buffer.from(text2).toString("latin1");
  return Buffer.from(bytes.toString("latin1").split(latin1(old)).join(latin1(next)), "latin1");
}
var LARGEST = 64 * 1024;
var LONGEST_PATH = 200;
function nameIn(spare, path) {
  const around = spare.path.split(spare.name);
  const start2 = around[0]?.length ?? 0;
  const name = path.slice(start2, start2 + (path.length - around.join("").length) / (around.length - 1));
  return around.join(name) === path ? name : void 0;
}
function whyNotMovable({ root }, spare, { named: named2, hasBareName }, path) {
  if (relative22(spare.path, root) !== relative22(path, root)) return "the spare lies at another depth";
  if (named2.length === 0) return void 0;
  const isPlain = (part) => /^[\w.+@-]+$/.test(part) || spare.path.split(sep8).includes(part);
  if (!path.split(sep8).every(isPlain) || path.length > Math.max(LONGEST_PATH, spare.path.length))
    return `${named2[0]} records its path, and the new one is not plain and short`;
  return hasBareName && !nameIn(spare, path) ? "the spare records its name, and lies in another folder" : void 0;
}
function rewrite(file, spare, path) {
  const stat = statOf(file);
  if (!stat) return;
  const bytes = replaced(replaced(bytesAt(file), spare.path, path), spare.name, nameIn(spare, path) ?? spare.name);
  if (stat.isSymbolicLink()) {
    const type = linkType(bytes.toString(), isFolder2(file));
    removeFile(dirname42(file), file);
    symlinkSync5(bytes.toString(), file, type);
  } else writeAtomic(file, bytes, { mode: stat.mode & 4095 });
}

// lib/workspace/spare.ts
async function pruneSpare(project, settings, days2, dryRun) {
  const whyStale = ({ at, conditions }) => {
    if (Date.now() - Date.parse(at) >= days2 * DAY_MS) return "no creation has claimed it in time";
    return conditions.commands === commandsKey(settings.prepare) ? void 0 : "the prepare commands have changed";
  };
  const unfit = UNFIT.read(project);
  if (unfit && !dryRun && whyStale(unfit)) UNFIT.remove(project);
  const prune2 = async () => {
    const [spare, ready] = [readSpare(project), READY.read(project)];
    const reason = ready ? whyStale(ready) : NOT_READY;
    if (!spare || !reason) return void 0;
    return { path: spare.path, reason, freedBytes: dryRun ? ownSizeOf(spare.path) : await dropSpare(project, reason) };
  };
  return readSpare(project) && withSpare(project, prune2, 0).catch(unlessBusy);
}

// lib/workspace/trash/examine.ts
import { join as join93 } from "node:path";

// lib/workspace/trash/recheck.ts
import { join as join92 } from "node:path";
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
var isFailedCreation = ({ path, parts }) => parts.some(({ place, lock }) => lock === creationPin(keyOf(join92(path, place))));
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
    sourceOf: sourceTest({ root: tree, home: join92(entry.path, part.place), records, main: repository?.path }),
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
  const { findings, sources, caches, unreadable: unreadable2 } = await inspectLoose(tree, scope);
  if (unreadable2[0]) throw new Refusal(unreadableReason(unreadable2[0]));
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
  return exists(join93(record, "../0")) ? { kind: "lost", reason } : void 0;
}
function damagedRow(project, id, { kind, reason }) {
  const dirs = storesOf(project, id).flatMap((one) => foldersOf2(one, id));
  const parts = dirs.flatMap((dir) => orElse(() => pathsIn(dir), []));
  const trees = parts.map((part) => join93(part, "tree")).filter((tree) => orElse(() => exists(tree), true));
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
import { join as join94 } from "node:path";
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
  const [file, patterns2] = [join94(project.store, "released.json"), patternsOf(project, options.settings)];
  if (patterns2.every(isProtection) || !exists(remnantsDir(project))) return [];
  if (JSON.stringify(readIfWhole(file, isReleased)?.patterns) === JSON.stringify(patterns2)) return [];
  const own = listRemnants(project).filter(({ id }) => mayWrite(join94(remnantsDir(project), id)));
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
    const fail = (error) => void (error instanceof Busy || onFailure(about.path, error));
    const freedBytes = dryRun ? size2 : await free().catch(fail);
    if (freedBytes === void 0) continue;
    freed.push({ ...about, caches: caches.map(({ name }) => name), freedBytes });
    excess -= size2;
  }
  return freed;
}

// lib/workspace/trash/tell.ts
import { join as join95 } from "node:path";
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
    const told = readIfWhole(join95(workspace.stateDir, TOLD), isStamp);
    const isNews2 = !told || Date.parse(told.at) < await lastUse(workspace) || waiting.includes(workspace.name);
    if (cause && isNews2) held2.push({ workspace, cause });
  }
  if (held2.length === 0) return void dropNotice(store, HELD);
  const names = held2.map(({ workspace }) => workspace.name);
  const causes = held2.map(({ workspace, cause }) => `${workspace.name} (${cause})`);
  const command2 = `treekeep remove --stop ${names.map(shellQuote).join(" ")}`;
  const message = `Merged and idle, but kept: ${someOf(causes, 8)}. To move them to the trash: ${command2}`;
  leaveNotice(store, message, HELD, names);
  for (const { stateDir } of held2.map(({ workspace }) => workspace)) {
    makeOneDir(stateDir);
    updateRecord(join95(stateDir, TOLD), { at: now() }, { overDamaged: true });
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
async function pruneProject(project, options, report2) {
  const { say, olderThan, isUnattended } = options;
  const { dryRun, onFailure } = report2;
  const { root, repository } = project;
  const fail = (error) => onFailure(root, error);
  const work = async () => {
    const written = settingsOf(project, say);
    const settings = { ...written, pruneAfterDays: olderThan ?? written.pruneAfterDays };
    if (!dryRun) {
      await recoverProject(project, say, fail);
      await renewEntryRefs(project, say, fail);
      await report2.attempt(root, async () => sweepTickets(mutexesOf(project)));
      await unhideGone(root);
    }
    const [found, takenBefore] = [await findIdle(project, settings, report2), report2.removed.length];
    const idle = await inspectAll(found.idle, settings);
    for (const inspection of idle)
      await report2.attempt(inspection.workspace.path, () => removeIfDue(inspection, settings, say, report2));
    const staying = idle.filter(({ workspace }) => exists(workspace.stateDir));
    if (isUnattended && !dryRun) {
      tellOfTaken(
        project,
        report2.removed.slice(takenBefore).map(({ workspace }) => workspace)
      );
      await tellOfHeld(project, [...staying, ...await inspectAll(found.busy, settings, { quick: true })]).catch(fail);
    }
    await pruneTrash(project, staying, settings, say, report2).catch(fail);
    const dropped = await pruneSpare(project, settings, settings.pruneAfterDays, dryRun).catch(fail);
    if (dropped) report2.spares.push(dropped);
    report2.checkpoints.push(...await expireCheckpoints(project, settings, report2).catch(fail) ?? []);
    const { trashDays } = settings;
    const merged = repository && await dropMerged(repository, { trashDays, dryRun, onFailure: fail });
    for (const name of merged ?? []) report2.deletedBranches.push({ root, name });
  };
  await (dryRun ? work() : withProjectMutex(project, "prune", work, 0)).catch(
    (error) => error instanceof Busy ? say(`Another prune is at work in ${root}.`) : fail(error)
  );
}
async function findIdle(project, settings, report2) {
  const { dryRun } = report2;
  const [all, findProcesses] = [workspacesOf(project), processFinder()];
  const idle = [];
  const busy = [];
  const remedy = sandboxAround()?.remedy ?? "It is left to its owner's prune.";
  const keep = (workspace, reason) => void report2.kept.push({ workspace, reason });
  for (const found of all) {
    await report2.attempt(found.path, async () => {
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
  for (const path of new Map(present.map(({ path: path2 }) => [dirname43(path2), path2])).values()) await hideAgain(path);
  return { idle, busy };
}
var unlessDue = (inspection) => isMissing(inspection.workspace) ? void 0 : unlessClear({ ...inspection, verdict: inspection.onWork });
async function removeIfDue(inspection, settings, say, report2) {
  const { workspace, verdict } = inspection;
  const keep = ({ message }) => void report2.kept.push({ workspace, reason: message });
  const why = unlessDue(inspection);
  if (why && verdict.state === "unknown") report2.onFailure(workspace.path, why.message);
  else if (why && !report2.dryRun) await saveTips(workspace);
  if (why) return keep(why);
  if (report2.dryRun) return void report2.removed.push({ workspace });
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
  if (removal?.outcome === "trashed") report2.removed.push({ workspace, trashed: removal });
}
async function pruneTrash(project, idle, settings, say, report2) {
  const { dryRun, onFailure } = report2;
  const options = { settings, dryRun, onFailure };
  for (const { kind, row } of damagedEntries(project, { remnants: false })) {
    if (kind === "stuck" && !dryRun) continue;
    say(row.reasons.join());
    if (!dryRun) log("error", project.root, row.reasons.join());
  }
  const isOurs3 = (entry) => storedParts(project, entry).every(({ admin }) => orElse(() => !exists(admin), false) || mayWrite(admin));
  const entries = listEntries(project).filter(isOurs3);
  const due = entries.filter((entry) => expiresAt(entry, settings) <= Date.now());
  report2.expired.push(...await shrinkEach(project, due, options));
  report2.expired.push(...await releaseRemnants(project, options));
  const waiting = entries.filter((entry) => !due.includes(entry));
  report2.overLimit.push(...await enforceDiskLimit(project, waiting, idle, options));
}
function removedLine({ workspace, trashed }) {
  if (!trashed) return `Would move ${isMissing(workspace) ? "git's records of " : ""}${workspace.path} to the trash.`;
  return [movedLine(trashed.entry), ...trashed.branches.filter(({ deleted }) => !deleted).map(branchLine)].join(" ");
}
var deletedBranchLines = ({ deletedBranches, dryRun }) => deletedBranches.map(
  ({ root, name }) => `${dryRun ? "Would delete" : "Deleted"} the merged branch ${name} of ${root}.`
);

// lib/agents/pi/api.ts
var isReadOnly = (pi2) => !pi2.getActiveTools().some((name) => name === "write" || name === "edit");
function replaceTool(pi2, tool) {
  const active = pi2.getActiveTools();
  pi2.registerTool(tool);
  if (pi2.getActiveTools().join() !== active.join()) pi2.setActiveTools(active);
}

// lib/workspace/hold/session.ts
import { join as join97 } from "node:path";
var EXPLAINED = "explained.json";
var EXPLANATION = "This worktree is now pinned. If Claude Code says at exit that it could not remove it, the pin is the reason. `treekeep remove` or `treekeep prune` takes it to the trash instead.";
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
  if (!byClient || exists(join97(workspace.stateDir, EXPLAINED))) return;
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

// lib/workspace/merge/target.ts
function targetToMergeInto(member, { refs, main }) {
  const target = targetOf(member);
  return target && refsOfBranch(refs, target, main.remote).length > 0 ? target : main.name;
}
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

// lib/workspace/leave.ts
function reasonToStay(workspace, { settings, wasFound: wasFound2 }) {
  const hint = `\`treekeep remove ${shellQuote(workspace.name)}\` moves it to the trash.`;
  if (settings.onExit === "keep" && !isMissing(workspace)) return new Refusal('onExit is "keep"', hint);
  if (!isManaged(workspace)) return new Refusal("treekeep did not make it", hint);
  if (settings.onExit === "ask" && wasFound2 && !isMissing(workspace)) return new Refusal("it was there before", hint);
  return obstacleToRemoval(workspace, "nobody");
}
async function applyOnExit(inspection, options) {
  const { settings, say, ask } = options;
  const stay = reasonToStay(inspection.workspace, options);
  if (stay) return { outcome: "kept", why: stay };
  const unclear = settings.onExit === "remove" ? void 0 : unlessClear(inspection);
  if (unclear && !await ask?.(inspection)) return { outcome: "kept", why: unclear };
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

// lib/workspace/create.ts
import { existsSync as existsSync8 } from "node:fs";
import { dirname as dirname46, join as join102 } from "node:path";

// lib/workspace/create/build.ts
import { mkdirSync as mkdirSync6 } from "node:fs";
import { dirname as dirname45, join as join99, relative as relative23 } from "node:path";

// lib/workspace/prepare/spare/claim.ts
import { basename as basename28, dirname as dirname44, join as join98 } from "node:path";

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

// lib/workspace/prepare/spare/claim.ts
var WAIT_MS2 = 1e3;
var ALWAYS_INPUT = /(^|\/)(\.git(attributes|modules)|\.nvmrc|\.(node|python|ruby)-version|\.tool-versions|\.?mise\.toml)$/;
function whyNoSpare({ member, source, settings, config, carry }, isAlone) {
  if (member.record?.request) return "it is a pull request's code";
  if (carry) return "work is carried into it";
  if (!isAlone) return "the workspace has several repositories";
  if (source && readText(join98(source.path, ".gitmodules"))?.includes("[submodule")) return "there are submodules";
  const isSparse = /^(true|yes|on|1|)$/i.test(config.get("core.sparsecheckout") ?? "false");
  if (settings.sparsePaths.length > 0 || isSparse) return "the checkout is sparse";
  const hasKeys = exists(join98(member.repository.commonDir, "git-crypt"));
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
  const [own, lent] = [join98(path, ".git"), join98(spare.path, ".git")];
  renamePath(own, lent);
  try {
    removeIfEmpty(dirname44(path), path);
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
      for (const path of ready.named) rewrite(join98(spare.path, path), spare, member.path);
      recordSeeded(ownDir(spare.gitDir), spare.path, ready.seeded, "set-up");
      if (commit !== ready.commit) await resetFiles(spare, commit);
      moveFolder2(spare, member);
      job.isFromSpare = true;
      renamePath(join98(spare.gitDir, "index"), join98(member.gitDir, "index"));
      for (const file of pathsIn(ownDir(spare.gitDir))) renamePath(file, join98(ownDir(member.gitDir), basename28(file)));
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
    return { path: join99(path, place), commonDir: repository.commonDir, branch: origin.branch, from: from2 };
  });
  requireSandboxAllows([path, ...plans.map(({ repository }) => adminRoot(repository))]);
  const intent = { op: "create", name: options.name, path, isNew: !existing, members };
  writeIntent(project, intent);
  const { workspace, carried, wantsSpare } = await interruptible(() => make(wanted, options)).catch(async (error) => {
    await undoCreation(project, intent, options).catch(() => {
    });
    await unhideGone(dirname45(path));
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
    const added = jobs.map(({ member }) => member);
    const made = await mapParallel(group, async (plan) => {
      const folder = join99(path, plan.place);
      if (plan.place && !makeWay(path, `${plan.place}/`))
        throw new Refusal(`${folder} is taken by a committed file or link`, `Add ${plan.place} to repos.exclude.`);
      const outer = [...existing?.members ?? [], ...added].findLast((member2) => isWithin(folder, member2.path));
      if (outer) await hideFromGit(outer.repository, relative23(outer.path, folder));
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
    const config = readText(join99(gitDir, "config.worktree"));
    if (config) updateRecord(memberFile(gitDir), { ...own, config }, { sync: true });
    swapLock(gitDir, PINS.automatic);
  }
  return { workspace, carried, wantsSpare };
}
function register2(plan, top, record) {
  const { repository, place, origin, from: from2 } = plan;
  const path = join99(top, place);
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
    const own = { ...origin, top: place ? slashed(relative23(path, top)) : void 0 };
    writeRecord(memberFile(checkout.gitDir), own, { sync: true });
    return { ...checkout, repository, record: own };
  });
}
function makeWorktreeDir(path) {
  makeDir(dirname45(path));
  if (!exists(path)) mkdirSync6(path);
}
function byDepth(plans) {
  const groups = groupBy(plans, ({ place }) => place ? place.split("/").length : 0);
  return [...groups].sort(([a], [b]) => a - b).map(([, group]) => group);
}
function recordFor({ project, path, plans, existing }, name) {
  const old = existing?.record;
  const added = plans.filter(({ place }) => place).map(({ place, repository }) => ({ path: place, commonDir: repository.commonDir }));
  const kept = old?.inner.filter((inner2) => !added.some(({ path: path2 }) => path2 === inner2.path)) ?? [];
  const inner = [...kept, ...added].sort(by("path"));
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

// lib/workspace/create/repositories.ts
import { constants as constants6 } from "node:fs";
import { join as join100, relative as relative24, resolve as resolve18 } from "node:path";
var isReadable = (dir) => mayAccess(dir, constants6.X_OK);
function sourceAt({ root }, place) {
  const path = realPath(join100(root, place));
  const checkout = checkoutAt(path);
  if (checkout) return isLinked(checkout) ? void 0 : { repository: checkout.repository, place };
  const commonDir = join100(path, ".git");
  return gitDirOf(path) === commonDir ? { repository: { path, commonDir }, place } : void 0;
}
function extraSource(project, extra) {
  const path = resolve18(project.root, extra);
  const source = path !== project.root && isWithin(path, project.root) && sourceAt(project, slashed(relative24(project.root, path)));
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
    ...names.flatMap((name) => isReadable(join100(root, name)) && sourceAt(project, name) || []),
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
  const refuse2 = (fault) => {
    throw new Refusal(`the name ${JSON.stringify(name)} ${fault}`, 'Use letters, digits, ".", "_", "-" and "/".');
  };
  if (name.startsWith("-")) refuse2("looks like a flag");
  if (Buffer.byteLength(name) > LONGEST_BYTES) refuse2(`is longer than ${LONGEST_BYTES} bytes`);
  if (!isValidBranchName(name) || !isValidBranchName(branchPrefix + flat(name))) refuse2("is not a valid branch name");
  if (!isFileName(flat(name))) refuse2("cannot be a folder on this system");
}

// lib/workspace/lookup.ts
import { resolve as resolve19 } from "node:path";
var looksLikePath = (text2) => /^(\.\.?|~)($|[/\\])|^[/\\]|^\w:[/\\]/.test(text2);
var pathOf2 = (cwd, text2) => realPath(resolve19(cwd, expandHome(text2)));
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
function entriesFor(project, cwd, text2) {
  const path = pathOf2(cwd, text2);
  const pick = (all) => {
    const byId = all.filter(({ id }) => id === text2);
    return byId.length > 0 ? byId : all.filter((entry) => isNamed(entry, text2) || samePath(entry.path, path));
  };
  const whole = pick(listEntries(project));
  return whole.length > 0 ? whole : pick(listRemnants(project));
}

// lib/workspace/restore.ts
import { join as join101, relative as relative25 } from "node:path";
function renamedLinks(root) {
  return [...foldersUnder(root)].flatMap(
    ({ path, names = [] }) => names.filter((name) => name.includes(".claude-sandbox-quarantine-")).map((name) => relative25(root, join101(path, Buffer.from(name, "latin1").toString())))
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
  for (let attempt3 = 0; ; attempt3++) {
    const [name, path] = [old.name + suffixOf(attempt3), old.path + suffixOf(attempt3)];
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
      eraseTree(to, join101(to, name.toString()));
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
    const own = parts.find(({ part }) => samePath(join101(path, part.place), member.path));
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
    const create2 = (isBack) => lockAndRecover(project, name, say, async () => {
      const created = await createLocked(project, sources, { ...options, isBack });
      if ("id" in created) return created;
      await trackUpstreams(created, say);
      if (agent) await hold(created.workspace, agent, "working");
      const origins = created.plans.map(({ label }) => `; from ${label}`);
      log("create", created.workspace.path, created.action + origins.join(""));
      return created;
    });
    let result = await create2();
    while ("id" in result) result = await create2(await bringBack(project, result, options));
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
  const link2 = committedLinkOut(project.root, dirname46(pathAsWritten(...layout)));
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
  const blocked = absent2.filter(({ place }) => !isVacant(join102(path, place)));
  for (const { place } of blocked)
    say(`${place} gets no worktree, since ${join102(path, place)} exists. Move that aside and create again.`);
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
    const was = existsSync8(absent2.path) ? "empty" : "missing";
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
  for (const owner of worktrees.filter(({ path }) => !existsSync8(join102(path, ".git"))).map(workspaceOf))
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

// lib/agents/claude/adapter.ts
import { join as join105 } from "node:path";

// lib/agents/adapter.ts
var HOOKS = ["pin-worktree", "approve-enter", "create", "remove", "prune", "checkpoint", "guard"];
var DEFAULT_HOOKS = /* @__PURE__ */ HOOKS.filter((hook) => hook !== "guard");
var pathsFromTable = (folders) => Object.entries(folders).flatMap(([folder, names]) => names.split(" ").map((name) => folder + name));

// lib/agents/claude/background.ts
import { join as join104 } from "node:path";

// lib/agents/claude/settings.ts
import { join as join103 } from "node:path";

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

// lib/agents/claude/settings.ts
var settingIn = (file, key) => memberOf(parseJson(readUsersFile(file) ?? "", file), key);
var settingsFilesFor = (root) => [
  join103(claudeHome(), "settings.json"),
  ...["settings.json", "settings.local.json"].map((name) => join103(root, ".claude", name))
];
function pluginsIn(files) {
  const entries = files.flatMap((file) => settingIn(file, "enabledPlugins")?.children ?? []);
  const switches = new Map(entries.map(({ key, value }) => [key?.name ?? "", value]));
  const ids = [...switches.keys()].filter((id) => switches.get(id) === true);
  const installed = ids[0] ? settingIn(join103(claudeHome(), "plugins", "installed_plugins.json"), "plugins") : void 0;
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
function conflictsIn(files, registered, plugin) {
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
  conflictsIn,
  /** The shell word by which the plugin starts its launcher. As a constant it would pull this object into every hook. */
  launcher: () => `"\${CLAUDE_PLUGIN_ROOT}/dist/${RESOURCES.launcher}"`,
  /** The variables that this word needs. */
  environment({ id, root }) {
    if (root && exists(join103(root, "dist"))) return { CLAUDE_PLUGIN_ROOT: root };
    throw new Refusal(`the plugin ${id} is enabled but missing`, `Run \`claude plugin install ${id}\`.`);
  }
};

// lib/agents/claude/background.ts
var currentJob = () => process.env.CLAUDE_JOB_DIR;
function hookMadeWorktreeOf(job) {
  const state = orElse(() => JSON.parse(readText(join104(job, "state.json")) ?? ""));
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
  return pathsIn(join104(claudeHome(), "jobs")).flatMap((job) => {
    const path = hookMadeWorktreeOf(job);
    const workspace = path ? orElse(() => workspaceAt(path)) : void 0;
    const top = workspace?.members.find((member) => member.path === path);
    if (!workspace || !top || orElse(() => lockReason(top.gitDir)) !== PINS.automatic) return [];
    const later = hasRemoveHook(workspace.project.root) ? "" : " For later sessions, run `treekeep install --only remove`.";
    return `A pin keeps Claude Code from deleting the background session in ${top.path}. Run \`treekeep remove ${shellQuote(top.path)}\` first.${later}`;
  });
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

// lib/guard/paths.ts
import { dirname as dirname47, isAbsolute as isAbsolute7, parse as parse4, sep as sep9 } from "node:path";

// lib/guard/model.ts
var UNKNOWN = "\0";
var SOME_FILE = `./${UNKNOWN}`;

// lib/guard/paths.ts
var MAX_LINKS2 = 40;
var MAX_PATH2 = 4096;
var SEPARATOR2 = sep9 === "/" ? "/" : /[/\\]/;
var DEVICE = sep9 === "/" ? /^\/(dev\/(?!shm\/)|proc\/)/ : /^\/(dev|proc|\/\.)\//;
function onDriveOf(cwd, path) {
  const lacksDrive = sep9 !== "/" && parse4(path).root.length === 1 && !isDevice(path);
  return lacksDrive ? parse4(shellPath(cwd)).root.replace(/[/\\]$/, "") + path : path;
}
function from(cwd, given) {
  const path = shellPath(given);
  const full = isAbsolute7(path) || path.startsWith(UNKNOWN) ? onDriveOf(cwd, path) : `${cwd}${sep9}${path}`;
  return full.length > MAX_PATH2 || full.includes("\n") ? UNKNOWN : shellPath(full);
}
function resolvePath(facts, path, entry = false) {
  const links = [];
  if (path.startsWith(UNKNOWN)) return { real: UNKNOWN, links };
  const ahead = [];
  let real = "";
  const turnTo = (given) => {
    const target = onDriveOf(real, shellPath(given));
    const { root } = parse4(target);
    ahead.push(...target.slice(root.length).split(SEPARATOR2).reverse());
    if (root) real = root.length === 1 ? sep9 : root;
    const drive = root[1] === ":" && facts.entry(root);
    if (typeof drive === "object" && links.push(root) <= MAX_LINKS2) turnTo(drive.link);
  };
  turnTo(path);
  for (let name = ahead.pop(); name !== void 0; name = ahead.pop()) {
    if (name === "..") real = dirname47(real);
    else if (name && name !== ".") {
      const next = real.endsWith(sep9) ? real + name : real + sep9 + name;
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
  hooks: { ...protocol, file: () => join105(claudeHome(), "settings.json"), hasGuests: true },
  afterEvent,
  plugin: PLUGIN,
  troubles: (root) => [...stuckJobs(), ...exposedWorktrees(root)],
  skill: {
    title: "the skill",
    file: () => join105(claudeHome(), "skills", "switch-worktree", "SKILL.md"),
    // The shipped text names the plugin's program, so the installed one is put in its place.
    text: (treekeep2) => shippedFile(RESOURCES.skill).toString().split(`node "\${CLAUDE_PLUGIN_ROOT}/dist/treekeep.cjs"`).join(treekeep2),
    needsPrograms: true,
    ownFolders: 2
  }
};

// lib/agents/codex/adapter.ts
import { join as join108 } from "node:path";

// lib/agents/codex/launch.ts
import { join as join107, resolve as resolve21 } from "node:path";
import { parseArgs } from "node:util";

// lib/agents/codex/sandbox.ts
import { homedir as homedir4 } from "node:os";
import { join as join106, resolve as resolve20 } from "node:path";

// lib/system/toml.ts
var TOKEN2 = /#.*|"""(?:\\.|[^\\]|\\\r?\n)*?"{3,5}|'''[\s\S]*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|[\w:-]+|[\S\n]/g;
var unquoted = (token) => token.replace(/^("""|'''|"|')(?:\r?\n)?([\s\S]*)\1$/, "$2").replace(/\\(?:u|U0000)([\da-fA-F]{4})/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16))).replaceAll("\\\\", "\\");
function readToml(text2) {
  const tokens = text2.match(TOKEN2) ?? [];
  const values = /* @__PURE__ */ new Map();
  const open2 = [];
  let [table2, key] = [[], []];
  for (const [at, token] of tokens.entries()) {
    if (token === "=") {
      const [path, value = ""] = [[...table2, ...open2.flat(), ...key], tokens[at + 1]];
      for (const length of path.keys()) values.set(path.slice(0, length).join("\0"), "");
      values.set(path.join("\0"), /^[[{]/.test(value) ? "" : unquoted(value));
    } else if (token === "[" || token === "{") open2.push(key);
    else if (token === "]" || token === "}") {
      if (open2.flat().length === 0 && key.length > 0) table2 = key;
      open2.pop();
    }
    if (/^[[\]{},\n]/.test(token)) key = [];
    else if (!/^[.=#]/.test(token)) key.push(unquoted(token));
  }
  return (...parts) => values.get(parts.join("\0"));
}

// lib/agents/codex/sandbox.ts
var codexHome = () => process.env.CODEX_HOME || join106(homedir4(), ".codex");
var configIn = (file) => readToml(orElse(() => readUsersFile(file) ?? "", "sandbox_mode = unknown"));
var projectConfigIn = (dir) => configIn(join106(dir, ".codex", "config.toml"));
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
  const [home3, cwd] = [resolve20(path, codexHome()), resolve20(path, given("cd").at(-1) ?? "")];
  const top = checkoutAround(cwd)?.path ?? cwd;
  const overrides = [configIn("/etc/codex/managed_config.toml"), ...given("config").reverse().map(readToml)];
  const ofProject = [...upward(cwd)].filter((dir) => isWithin(dir, top)).map(projectConfigIn);
  const system = process.env.ProgramData ? join106(process.env.ProgramData, "OpenAI/Codex") : "/etc/codex";
  const files = [...given("profile").map((name) => `${name}.config.toml`), "config.toml", join106(system, "config.toml")];
  const ofUser = files.map((file) => configIn(resolve20(home3, file)));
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
  ...SHARED2.map((name) => join107(repository.commonDir, name)).filter(exists)
];
async function avoidsDaemon(program, given, first = "") {
  const { isatty } = __require("node:tty");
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
  const { tokens } = parseArgs({ args, options, strict: false, tokens: true });
  const given = (...names) => tokens.flatMap((one) => one.kind === "option" && names.includes(one.name) ? one.value ?? "" : []);
  return { given, first: tokens.find(({ kind }) => kind !== "option")?.index ?? -1 };
}
async function codexLaunch(workspace, [command2 = "", ...args]) {
  const program = /[/\\]/.test(command2) ? resolve21(workspace.path, command2) : command2;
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
  const added = [...flags, ...writable.flatMap((dir) => ["--add-dir", dir])];
  const notes = added.length > 0 ? [`Added for Codex: ${added.join(" ")}`] : [];
  return { args: args.toSpliced(at, 0, ...added), notes: writable.length > 0 ? [...notes, WRITABLE_NOTE] : notes };
}

// lib/guard/commands/apply-patch.ts
var HEADER2 = /^\*\*\* (Add File|Update File|Delete File|Move to): (.+)$/;
function patchWrites(patch2) {
  let updating = false;
  return patch2.split("\n").flatMap((line3) => {
    const [, verb, path] = HEADER2.exec(updating ? line3.trimEnd() : line3.trim()) ?? [];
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
    file: () => join108(codexHome(), "hooks.json"),
    alwaysUsesShell: true,
    afterChange: "Codex skips hooks until you trust them: start `codex` once and accept these."
  },
  launch: { program: /^codex(\.(exe|cmd|js))?$/i, prepare: codexLaunch }
};

// lib/agents/copilot/protocol.ts
import { homedir as homedir5 } from "node:os";
import { join as join109 } from "node:path";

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

// lib/agents/copilot/protocol.ts
var copilotHome = () => process.env.COPILOT_HOME || join109(homedir5(), ".copilot");
var hooksFile = () => join109(copilotHome(), "hooks", "treekeep.json");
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
import { homedir as homedir6 } from "node:os";
import { join as join110, resolve as resolve22 } from "node:path";
var cursorHome = () => join110(homedir6(), ".cursor");
var hooksFile2 = () => join110(cursorHome(), "hooks.json");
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
  const cwd = textOf(payload.cwd) ?? root ?? resolve22(SYSTEM.rootFolder);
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

// lib/agents/gemini/adapter.ts
import { homedir as homedir7 } from "node:os";
import { join as join111 } from "node:path";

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
var home = () => join111(process.env.GEMINI_CLI_HOME || homedir7(), ".gemini");
var settingsFile = () => join111(home(), "settings.json");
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
  troubles: (root) => [settingsFile(), join111(root, ".gemini", "settings.json")].filter(switchesHooksOff).map((file) => `${file} sets hooksConfig.enabled to false, so no hook runs. Take that key out.`)
};

// lib/agents/opencode/adapter.ts
import { dirname as dirname48, join as join112 } from "node:path";
var FILES6 = pathsFromTable({
  "": "AGENTS.md .agents/skills opencode.json opencode.jsonc",
  ".opencode/": "opencode.json opencode.jsonc agent agents command commands plugin plugins skill skills tool tools"
});
var home2 = () => join112(dirname48(configHome()), "opencode");
var opencode = {
  name: "opencode",
  title: "OpenCode",
  home: home2,
  files: { copied: FILES6, linked: FILES6 },
  extension: {
    title: "the OpenCode plugin",
    file: () => join112(home2(), "plugins", "treekeep.js"),
    text: () => shippedFile(RESOURCES.plugin).toString(),
    guardLine: "globalThis.treekeepGuards = true;\n",
    needsPrograms: true,
    ownFolders: 1
  }
};

// lib/agents/pi/adapter.ts
import { homedir as homedir8 } from "node:os";
import { join as join113 } from "node:path";
var FILES7 = pathsFromTable({
  "": "AGENTS.md .agents/skills",
  ".pi/": "APPEND_SYSTEM.md SYSTEM.md settings.json extensions prompts skills themes"
});
var piHome = () => expandHome(process.env.PI_CODING_AGENT_DIR || join113(homedir8(), ".pi", "agent"));
var packages = () => JSON.parse(readUsersFile(join113(piHome(), "settings.json")) ?? "{}").packages;
var pi = {
  name: "pi",
  title: "Pi",
  home: piHome,
  files: { copied: FILES7, linked: FILES7 },
  defaultDir: "{root}/.pi/worktrees/{name}",
  extension: {
    title: "the Pi extension",
    file: () => join113(piHome(), "extensions", "treekeep.js"),
    text: () => shippedFile(RESOURCES.extension).toString(),
    ownFolders: 1,
    isPackage: () => JSON.stringify(orElse(packages) ?? []).includes("treekeep")
  }
};

// lib/agents/registry.ts
var ADAPTERS = [claude, codex, pi, copilot, gemini, opencode, cursor];
var filesOfAll = (kind) => [...new Set(ADAPTERS.flatMap(({ files }) => files[kind] ?? []))];
var agentFiles = () => ({
  copied: filesOfAll("copied"),
  linked: filesOfAll("linked"),
  local: filesOfAll("local")
});

// lib/agents/pi/session.ts
function sessionOfProcess() {
  const shelf = globalThis;
  shelf.treekeepSession ??= { cwd: "", id: "", made: /* @__PURE__ */ new Set(), variables: [], settled: Promise.resolve() };
  return shelf.treekeepSession;
}
var currentOf = ({ entered, home: home3 }) => entered ?? home3;
var projectOfSession = (session) => currentOf(session)?.project ?? projectAt(session.cwd);
function folderOf2(session) {
  const current = currentOf(session);
  return current && workspaceAt(session.cwd)?.path !== current.path ? current.path : session.cwd;
}
var agentOf = ({ id }) => ({ pid: process.pid, kind: pi.name, session: id });

// lib/agents/pi/open.ts
async function create(text2, session, say) {
  const [project, from2, agent] = [projectOfSession(session), currentOf(session), agentOf(session)];
  const options = { from: from2, agent, say, agentFiles: agentFiles(), defaultDir: pi.defaultDir };
  const settings = settingsOf(project, say);
  const created = await createWorkspace(project, { ...options, settings, ...nameAsTyped(text2 || void 0) });
  if (created.plans.length > 0) createdLines(created).forEach(say);
  if (!wasFound(created)) session.made.add(created.workspace.path);
  return created.workspace;
}
function take3(found, session, say) {
  return lockAndRecover(found.project, found.name, say, async () => {
    const workspace = await repaired(found);
    if (workspace.problem) throw new Refusal(workspace.problem);
    if (isMissing(workspace)) throw new Refusal(`the folder ${workspace.path} is missing`, "See `treekeep list`.");
    const held2 = occupant(workspace, process.pid);
    if (held2) throw new Refusal(`${workspace.path} is ${held2.message}`, held2.hint);
    addHolder(workspace, agentOf(session), "working");
    return workspace;
  });
}
async function open(text2, session, say) {
  if (!text2) return create(text2, session, say);
  const project = projectOfSession(session);
  const found = await findWorkspace(session.cwd, text2).catch((error) => {
    if (looksLikePath(text2) || !(error instanceof NoSuchWorkspace)) throw error;
  });
  if (!found) return create(text2, session, say);
  const isOurs3 = found.project.store === project.store;
  if (isOurs3 && isManaged(found) && text2 === found.name) return create(text2, session, say);
  if (isOurs3 || project.repository && memberIn(found, project.repository)) return take3(found, session, say);
  throw new Refusal(`${found.path} belongs to ${found.project.root}, not to ${project.root}`, "Start Pi there.");
}
async function openAgain({ name, path, managed, trashed, isOwn }, session, say) {
  const project = projectOfSession(session);
  if (isOwn) session.made.add(path);
  const found = workspaceAt(path);
  if (found && samePath(found.path, path) && !isMissing(found)) return take3(found, session, say);
  if (!managed) throw new Refusal(`this session's worktree ${path} is gone`);
  if (trashed && readEntry(project, trashed)) {
    const restored = await restoreEntry(project, trashed, say);
    say(`Brought ${name} back from the trash.`);
    return open(restored.path, session, say);
  }
  say(`This session's worktree ${path} is gone, so it is made again.`);
  return create(name, session, say);
}

// lib/agents/pi/moves.ts
var ENTRY = "treekeep";
var isInherited = (workspace) => liveHolders(workspace).some((one) => isLocal(one) && one.pid !== process.pid && isSelfOrAncestor(one.pid));
function requireFree(session) {
  const current = currentOf(session);
  if (current && isInherited(current))
    throw new Refusal(`${current.path} belongs to the agent that started this Pi`, "Only that one can leave it.");
}
function homeOf(cwd) {
  const around = workspaceAt(cwd);
  const named2 = process.env.TREEKEEP_PATH ? workspaceAt(process.env.TREEKEEP_PATH) : void 0;
  return named2?.project.store === projectAt(cwd, around).store && isInherited(named2) ? named2 : around;
}
var heldBy = ({ home: home3, entered }) => [home3 ?? [], entered ?? []].flat().filter((one) => !isMissing(one));
async function report(session, activity, say) {
  const kind = activity === "working" ? "prompt" : "stop";
  for (const workspace of heldBy(session))
    await occupy(workspace, { kind, agent: agentOf(session), ownsLock: isSelfOrAncestor }, say);
}
function exportVariables(session) {
  const current = heldBy(session).at(-1);
  const variables = current ? workspaceVariables(current) : {};
  for (const name of session.variables) delete process.env[name];
  Object.assign(process.env, variables);
  session.variables = Object.keys(variables);
}
async function releaseAll(session) {
  const held2 = heldBy(session);
  Object.assign(session, { home: void 0, entered: void 0, failure: void 0 });
  exportVariables(session);
  for (const workspace of held2) await release(workspace, { pid: process.pid });
}
async function exit(session, say, how) {
  const { entered, home: home3 } = session;
  requireFree(session);
  if (home3 && !entered)
    throw new Refusal(`Pi was started in ${home3.path}`, "Quit Pi, then use `treekeep remove` or `treekeep merge`.");
  if (!entered) throw new Refusal("Pi is in no worktree");
  const settings = settingsOf(entered.project, say);
  const left = await leaveWorkspace(entered, { pid: process.pid, settings, say, ...how });
  session.entered = void 0;
  exportVariables(session);
  return left;
}
var bookmarkIn = ({ sessionManager }) => sessionManager.getEntries().findLast(({ customType }) => customType === ENTRY)?.data?.worktree;
function saveBookmark({ pi: pi2, ctx, session }, workspace, trashed) {
  const { name, path = "" } = workspace ?? {};
  const worktree = workspace && { name, path, managed: isManaged(workspace), isOwn: session.made.has(path), trashed };
  if (JSON.stringify(worktree) !== JSON.stringify(bookmarkIn(ctx))) pi2.appendEntry(ENTRY, { version: 1, worktree });
}
async function enter(call, openIt) {
  const { session, byUser, say } = call;
  const before = session.entered;
  const workspace = await openIt().catch((error) => {
    if (!before) session.failure = { reason: describe(error), byUser: byUser || !!session.failure?.byUser };
    throw error;
  });
  session.entered = workspace.path === session.home?.path ? void 0 : workspace;
  session.failure = void 0;
  exportVariables(session);
  if (before && before.path !== workspace.path && !isMissing(before)) {
    await release(before, { pid: process.pid });
    say(`Left ${before.path} as it is.`);
  }
  saveBookmark(call, session.entered);
  await report(session, byUser ? "waiting" : "working", say);
  say(`Now in ${folderOf2(session)}. Relative paths and commands start there.`);
}
async function leave(call) {
  const { ctx, session, byUser, say } = call;
  if (session.failure?.byUser && !byUser) throw new Refusal("the user asked for a worktree", "Tell them what failed.");
  const question = new AbortController();
  session.question = question;
  const ask = ({ workspace, verdict }) => ctx.ui.confirm(
    printable(`Move ${workspace.name} to the trash?`),
    `It has ${printable(verdict.reasons.join("; "))}.
Branches with commits stay, and \`treekeep restore\` brings it back.`,
    { signal: question.signal }
  );
  if (session.failure) session.failure = void 0;
  else leftLines(await exit(session, say, { ask: ctx.hasUI ? ask : void 0 })).forEach(say);
  saveBookmark(call, void 0);
  say(`Now in ${folderOf2(session)}.`);
}
async function begin(call, isNew, flag) {
  const { ctx, session, say } = call;
  Object.assign(session, { cwd: ctx.cwd, id: ctx.sessionManager.getSessionId() });
  if (!isNew) return session.failure ? void 0 : saveBookmark(call, session.entered);
  const bookmark = bookmarkIn(ctx);
  if (flag || bookmark) session.failure = { reason: "Pi could not look for it.", byUser: true };
  session.home = homeOf(ctx.cwd);
  if (flag) await enter(call, () => open(flag, session, say));
  else if (bookmark && !(session.home && isInherited(session.home)))
    await enter(call, () => openAgain(bookmark, session, say));
  else {
    session.failure = void 0;
    await report(session, "waiting", say);
    exportVariables(session);
  }
  const project = projectOfSession(session);
  if (project.repository) noteProject(project);
  if (ctx.hasUI) takeNotices(project.store, currentOf(session)?.stateDir).forEach(say);
}
async function quit(call) {
  const { pi: pi2, ctx, session, say } = call;
  const { entered } = session;
  try {
    if (!entered || ctx.mode !== "tui" || isReadOnly(pi2) || isInherited(entered)) return;
    const left = await exit(session, say, { wasFound: !session.made.has(entered.path) });
    if (left.outcome === "trashed") saveBookmark(call, entered, left.entry.id);
    leftLines(left).forEach(say);
  } finally {
    await releaseAll(session);
  }
}

// lib/agents/pi/overview.ts
import { parseKey, truncateToWidth } from "@earendil-works/pi-tui";

// lib/workspace/list.ts
import { existsSync as existsSync9 } from "node:fs";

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

// lib/workspace/merge/outlook.ts
function promptOf(workspace) {
  const history = historyOf(workspace);
  return history && useOf(history)?.task;
}
async function conflictsIn2(rows) {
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
      conflictsIn2(rows.filter(({ isOpen }) => isOpen)).catch(() => void 0)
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
    missing: isGone(identityOf(member)) && !existsSync9(member.path),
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
  const missing = isMissing(workspace) && !existsSync9(path);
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

// lib/agents/guard/check.ts
import { resolve as resolve24 } from "node:path";

// lib/guard/policy.ts
import { dirname as dirname53 } from "node:path";

// lib/guard/escapes.ts
import { dirname as dirname49, join as join114, relative as relative26, sep as sep10 } from "node:path";
var isForbidden = (zone) => !!zone && !["open", "temp"].includes(zone.kind);
function zonesOf(scope, allow, facts) {
  const own = { root: scope.path, kind: "open" };
  const isOwn = (path) => isWithin(path, scope.path);
  const real = (path) => resolvePath(facts, path).real;
  let fixed;
  function isOther(checkout) {
    if (isOwn(checkout.path)) return false;
    const isAway = (temp) => !isWithin(scope.project, temp) && !isWithin(scope.path, temp);
    const inTemp = facts.tempFolders().some((temp) => isAway(temp) && isWithin(checkout.path, temp));
    return !inTemp || checkout.gitDir === checkout.commonDir || facts.isPinned(checkout);
  }
  const gitZones = (member) => [
    { root: member.gitDir, kind: "open" },
    // The only place for ignore rules that are not to be committed.
    { root: join114(member.commonDir, "info"), kind: "open" },
    { root: member.commonDir, kind: "git" }
  ];
  function zonesWith(checkouts) {
    fixed ??= [...allow.map((path) => ({ root: real(path), kind: "open" })), ...scope.members.flatMap(gitZones)];
    const others = checkouts.flatMap((checkout) => {
      const member = scope.members.find(({ commonDir }) => samePath(commonDir, checkout.commonDir));
      return member && isOther(checkout) ? [{ root: checkout.path, kind: "checkout", twin: member.path }] : [];
    });
    return [
      ...fixed,
      ...others,
      { root: scope.project, kind: "launch", twin: scope.path },
      ...facts.tempFolders().map((root) => ({ root, kind: "temp" }))
    ].sort((a, b) => b.root.length - a.root.length);
  }
  const zoneOf = (path) => isOwn(path) ? own : zonesWith(facts.checkoutsAround(path)).find((zone) => isWithin(path, zone.root));
  return {
    /** Undefined for a path that has nothing to do with the workspace. */
    zoneOf,
    /** The other checkouts of a member's repository, less the throwaway ones. */
    othersOf: (member) => facts.checkoutsOf(member).filter(isOther),
    /** A forbidden zone that lies below `path`. */
    zoneBelow(path) {
      if (isOwn(path) || facts.entry(path) !== "folder") return void 0;
      const all = zonesWith(scope.members.flatMap((member) => facts.checkoutsOf(member)));
      const below = all.filter(({ root }) => isWithin(root, path));
      return below.map(({ root }) => zoneOf(root)).findLast(isForbidden);
    }
  };
}
var LEAVE_WORKTREE = "Leave that worktree alone, or use `treekeep remove`, which keeps its work.";
var shown = (path) => path.replaceAll(UNKNOWN, "*");
function describeZone(zone) {
  if (zone.kind === "git") return `the git directory that all checkouts share (${zone.root})`;
  return `${zone.kind === "launch" ? "the launch folder" : "another checkout of this repository"} (${zone.root})`;
}
function unreadable(because) {
  const hint = "Write it as plain commands with literal paths.";
  return { rule: "blockUnparsableCommands", cause: `The command cannot be checked: ${because}`, hint };
}
function pinDenial(path) {
  const cause = `That would lift the pin that keeps ${shown(path)} from being deleted`;
  const hint = "Leave it locked, or ask the user to run `treekeep remove` or `treekeep unpin`.";
  return { rule: "enabled", cause, hint };
}
function isShared({ facts, zones }, { real, links }) {
  return links.some((link2) => {
    if (!facts.isSharedLink(link2)) return false;
    const target = resolvePath(facts, link2).real;
    return isWithin(real, target) && zones.zoneOf(real)?.root === zones.zoneOf(target)?.root;
  });
}
function escapes(context, use) {
  const { scope, facts, zones } = context;
  const write = use.kind === "write" ? use : void 0;
  const resolved = resolvePath(facts, use.path, write?.entry);
  const { real } = resolved;
  const mayBeOwn = comparable(write ? real : real + sep10).startsWith(
    comparable(join114(dirname49(scope.path), UNKNOWN) + sep10)
  );
  if (real === UNKNOWN || mayBeOwn)
    return use.kind === "read" || write?.guessed ? [] : [unreadable("a path in it is only known when it runs")];
  if (isDevice(real)) return [];
  const removes = write?.leaves === "nothing";
  const liftsLock = (gitDir) => samePath(real, join114(gitDir, "locked")) || removes && samePath(real, gitDir);
  const unlocked = write && scope.members.find(({ gitDir }) => liftsLock(gitDir));
  if (unlocked && facts.isPinned(unlocked)) return [pinDenial(unlocked.path)];
  const zone = zones.zoneOf(real);
  if (zone?.kind === "open" || !write?.installs && isShared(context, resolved)) return [];
  const isConfined = use.kind !== "read" && zone?.kind !== "temp" && !write?.guessed;
  const stay = `Stay in ${scope.path} or a temp folder, or ask the user to add the folder to guard.allow.`;
  const outside2 = { rule: "confine", cause: `${shown(real)} is outside this session's workspace`, hint: stay };
  const deny = (rule, cause2, hint2) => [
    { rule, cause: cause2, hint: hint2 },
    ...isConfined ? [outside2] : []
  ];
  if (use.kind === "cd" || !isForbidden(zone)) {
    const below = write?.tree && zones.zoneBelow(real);
    if (!below) return isConfined ? [outside2] : [];
    return deny(
      "blockFileEscapes",
      `${shown(real)} holds ${describeZone(below)}`,
      `Name only what lies in ${scope.path}.`
    );
  }
  const link2 = resolved.links.find((path) => isWithin(path, scope.path));
  const subject = link2 ? `The link ${link2} leads to ${shown(real)}, which` : shown(real);
  const cause = `${subject} is in ${describeZone(zone)}, but this session works in ${scope.path}`;
  const twin = zone.twin ? shown(join114(zone.twin, relative26(zone.root, real))) : "";
  const hint = twin ? `Use ${twin} instead.` : `Use git commands in ${scope.path} instead.`;
  if (use.kind === "read") return deny("blockReadEscapes", cause, hint);
  if (use.kind === "git") return deny("blockGitRedirects", cause, `Run git in ${twin || scope.path} instead.`);
  if (!link2) return deny("blockFileEscapes", cause, removes && samePath(real, zone.root) ? LEAVE_WORKTREE : hint);
  const unlink = `Remove the link with \`rm ${shellQuote(link2)}\` (no slash at the end), then copy or install there.`;
  return deny("blockSymlinkEscapes", cause, unlink);
}

// lib/guard/shell/builtins.ts
import { basename as basename32, dirname as dirname52, resolve as resolve23 } from "node:path";

// lib/guard/commands/find.ts
import { basename as basename29, join as join115 } from "node:path";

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
  const own = basename29(root) === "." || /-mindepth [1-9]/.test(tests) ? [] : [real];
  const below = [...facts.names(real).map((name) => join115(real, name)), ...worktrees.filter((path) => path !== real)];
  return [...own, ...below.filter((path) => isWithin(path, real))].filter((path) => nameTests.every(([, not2, name = ""]) => starMatcher(name)(basename29(path)) === !not2)).slice(0, MAX_MATCHES).filter((path) => facts.entry(path) === "folder").map((path) => root + path.slice(real.length));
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

// lib/guard/commands/git.ts
import { sep as sep11 } from "node:path";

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
function rowOf2(table2, name) {
  for (const names in table2) if (isIn(name, names)) return table2[names];
  return void 0;
}

// lib/guard/commands/writers.ts
import { basename as basename31, isAbsolute as isAbsolute8 } from "node:path";

// lib/guard/commands/outputs.ts
import { basename as basename30, dirname as dirname50 } from "node:path";
var realOf = (shell, path) => resolvePath(shell.run.facts, from(shell.cwd, path)).real;
var isFolder3 = (shell, path) => entryAt(shell.run.facts, from(shell.cwd, path)) === "folder";
var filter = (shell, files) => files.length > 0 ? [UNKNOWN] : [shell.input.trimEnd()];
function mayMatch({ input }, pattern = "") {
  const isPlain = !/\[|\\\w|\w[?*{]/.test(pattern) && pattern.split("|").every((choice) => /\w/.test(choice));
  const words = isPlain && pattern.toLowerCase().match(/\w+/g) || [""];
  const lines2 = input.trimEnd().split("\n");
  return lines2.filter((line3) => [UNKNOWN, ...words].some((word) => line3.toLowerCase().includes(word)));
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
  dirname: ([path = ""]) => [path[0] === UNKNOWN || path[0] === "-" ? UNKNOWN : dirname50(path)],
  basename: ([path = "", suffix]) => [path[0] === "-" ? UNKNOWN : basename30(path, suffix)],
  "realpath readlink cygpath": (args, shell) => args.some((arg) => arg.startsWith("--relative")) ? [UNKNOWN] : [slashed(realOf(shell, args.at(-1) ?? ""))],
  mktemp: (args, shell) => [temporaryName(args, shell)],
  "cat sort uniq head tail": (args, shell) => filter(shell, readArguments(args, "k t n").operands),
  ls(args, shell) {
    const { operands, has } = readArguments(args);
    return (operands.length > 0 ? operands : ["."]).flatMap((path) => {
      if (has("d") || !isFolder3(shell, path)) return path;
      const names = shell.run.facts.names(realOf(shell, path)).filter((name) => has("a A") || name[0] !== ".");
      return [...names.slice(0, MAX_MATCHES), SOME_FILE];
    });
  },
  "grep egrep rg"(args, shell) {
    const { operands, has } = readArguments(args, "e f g t m A B C glob type include exclude exclude-dir");
    const paths = operands.slice(has("e f files") ? 0 : 1);
    if (!has("l L files files-with-matches"))
      return has("o c") || paths[0] ? [UNKNOWN] : mayMatch(shell, args.every((arg) => /^([^-]|-[EFi]+$)/.test(arg)) ? operands[0] : "");
    return (paths.length > 0 ? paths : ["."]).map((path) => isFolder3(shell, path) ? `${path}/${SOME_FILE}` : path);
  },
  ": true false [ test mkdir": () => []
};
function outputOf(name, args, shell) {
  const lines2 = rowOf2(PRINTERS, name)?.(args, shell) ?? [UNKNOWN];
  return lines2.map((line3) => `${line3}
`).join("");
}

// lib/guard/commands/verbs.ts
import { dirname as dirname51, join as join116 } from "node:path";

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
    const output2 = walk(fork(shell), part.script).trimEnd();
    return [part.kind === "pipe" ? "/dev/fd/63" : output2];
  }
  const values = modified(lookUp(shell, part.name), expandText(shell, part.modifier ?? []));
  spend(shell.run, values.join(" ").length);
  return values;
}
function withHome(shell, word) {
  const [first] = word;
  const match2 = first?.kind === "text" && !first.quoted && /^(\w+=|:-)?~([^/]*)(.*)$/s.exec(first.text);
  if (!match2) return word;
  const [, before = "", user, after = ""] = match2;
  const home3 = user ? void 0 : lookUp(shell, "HOME")?.[0];
  return [literal(before + (home3 ?? UNKNOWN)), literal(after, false), ...word.slice(1)];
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
  const text2 = (name) => shell.run.facts.text(join116(root, name));
  const listed = /"workspaces"[^[]*\[([^\]]*)/.exec(text2("package.json"))?.[1]?.match(/[^\s",]+/g);
  const patterns2 = listed ?? text2("pnpm-workspace.yaml").match(/(?<=^ *- ['"]?)[^\s'"]+/gm) ?? [];
  return patterns2.flatMap((pattern) => expandWildcards(shell, join116(root, asPattern(pattern))));
}
function dependencyFolders(shell, tool, verb, start2) {
  if (isIn(tool, "go cargo")) return verb === "vendor" ? [from(start2, "vendor")] : [];
  const [manifest, folder] = rowOf2(MANAGERS, tool) ?? [];
  if (!manifest || !folder) return [];
  const { facts } = shell.run;
  const { real } = resolvePath(facts, from(shell.cwd, start2));
  const top = dirname51(facts.checkoutAt(real)?.path ?? real);
  const projects = [...upward(real)].filter((dir) => dir.length > top.length && facts.entry(join116(dir, manifest)));
  const [nearest = real] = projects;
  const monorepos = folder === "node_modules" ? projects.map((root) => [root, ...packagesOf(shell, root)]) : [];
  return (monorepos.findLast((all) => all.includes(nearest)) ?? [nearest]).map((dir) => join116(dir, folder));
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
  const path = dirname51(program) !== "." ? dirname51(dirname51(program)) : lookUp(shell, "VIRTUAL_ENV")?.[0];
  return path ? [installIn(path)] : [];
}
function verbEffects(tool, program, argv, shell) {
  if (/^python[\d.]*$/.test(tool) && argv[0] === "-m" && /^(pip|uv|poetry|pdm|pipenv)$/.test(argv[1] ?? ""))
    return verbEffects(argv[1] ?? "", program, argv.slice(2), shell);
  const args = optionsOf(argv, `${VALUED} ${rowOf2(OWN_VALUED, tool) ?? ""}`);
  if (/^pip[\d.]*$/.test(tool)) return pipEffects(program, args, shell);
  if (isIn(tool, "gh glab") && /^(?:[pm]r checkout|co)\b/.test(args.operands.join(" ")) && !args.has("h"))
    return [{ kind: "git", path: "." }];
  const isManager = !!rowOf2(MANAGERS, tool);
  const [verb = "", ...objects] = isManager ? fromVerb(tool, args) : args.operands;
  if (!isIn(verb, isManager ? `${VERBS} ${MANAGER_VERBS}` : VERBS) || isHarmless(tool, verb, args)) return [];
  const isOperand = (word) => !/^-[^=]*$/.test(argv[argv.indexOf(word) - 1] ?? "");
  const mayBeNoVerb = () => NOT_IN_FOLDER.includes(tool) || !isOperand(verb) || entryAt(shell.run.facts, from(shell.cwd, verb));
  if (!isManager && mayBeNoVerb()) return [];
  const manifest = args.value("manifest-path");
  const folder = manifest ? dirname51(manifest) : args.value(FOLDER_FLAGS) || tool === "composer" && args.value("d") || ".";
  const named2 = isIn(verb, "init fmt format") ? objects.filter(isOperand) : [];
  const paths = named2.length > 0 ? named2.filter((path) => path !== "-").map((path) => from(folder, path)) : [folder];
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
    const isName = has("T no-target-directory") || replacesLink || !(target.endsWith("/") || isFolder3(shell, target));
    const into = folder || sources.length > 1 || !isName;
    return sources.flatMap((source) => effects(source, into ? `${target}/${basename31(source)}` : target, args));
  };
}
var install = transfer((_, target) => writes([target], { entry: true }), "t S m o g mode owner group");
var rsync = (args) => {
  const { operands, has } = readArguments(args, "e f exclude include filter exclude-from files-from rsh chmod");
  if (has("n dry-run list-only") || operands.length < 2) return [];
  const local = (paths) => paths.filter((path) => isAbsolute8(path) || !/^[^/:]+:/.test(path));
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
    const missing = readArguments(args, "m mode").operands.filter((path) => !isFolder3(shell, path));
    return writes(missing, { leaves: "folder" });
  },
  mktemp: (args, shell) => writes([temporaryName(args, shell)]),
  cp: transfer((_, target) => writes([target])),
  mv: transfer((source, target) => [...writes([source], REMOVAL), ...writes([target], { entry: true })]),
  install: (args, shell) => (args.includes("-d") ? everyOperand("m o g") : install)(args, shell),
  ln: transfer(
    (link2, target, { has }) => writes([target], { entry: true, leaves: has("s symbolic") ? { link: link2 } : "file" })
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
  const written = rowOf2(WRITERS, name)?.(args, shell) ?? verbEffects(name, program, args, shell);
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
  const named2 = facts.checkoutsOf({ commonDir }).filter((it) => comparable(it.path).endsWith(comparable(sep11 + target)));
  if (named2.length === 1) return named2;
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
  const args = readArguments(rest, `${VALUED2} ${rowOf2(OWN_OPTIONS, verb) ?? ""}`);
  const folder = global.values("C").reduce(from, shell.cwd);
  const pathFrom2 = (option, variable) => {
    const path = global.value(option) ?? shell.variables[variable]?.[0];
    return path ? from(folder, path) : void 0;
  };
  const repository = pathFrom2("git-dir", "GIT_DIR") ?? folder;
  const files = pathFrom2("work-tree", "GIT_WORK_TREE") ?? folder;
  const effects = [];
  if (verb.includes(UNKNOWN))
    effects.push({ kind: "unreadable", because: "its git command is only known when it runs" });
  if (!args.has("dry-run help h")) {
    if (verb === "clean") effects.push(...cleanEffects(shell.run.facts, files, args));
    if (rowOf2(CHANGES, verb)?.(args)) effects.push({ kind: "git", path: repository }, { kind: "git", path: files });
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
  const { facts, report: report2 } = shell.run;
  const cwd = full.startsWith(UNKNOWN) ? full : has("P") ? resolvePath(facts, full).real : resolve23(full);
  report2({ kind: "cd", path: cwd }, shell.cwd);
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
      shell.variables.VIRTUAL_ENV = [from(shell.cwd, dirname52(dirname52(path)))];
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
    const output2 = runCommand(shell, body);
    [variables["@"], functions[program]] = [outer, body];
    return output2;
  }
  const name = basename32(program).replace(/\.(exe|cmd)$|@[\w.]+$/i, "");
  const builtin = rowOf2(BUILTINS, name);
  if (builtin) return builtin(shell, args) ?? "";
  for (const effect of effectsOf(name, program, args, shell)) shell.run.report(effect, shell.cwd);
  return outputOf(name, args, shell);
}

// lib/guard/shell/parse.ts
import { sep as sep12 } from "node:path";
function sees(source, pattern) {
  pattern.lastIndex = source.at;
  return pattern.test(source.text);
}
function take4(source, pattern) {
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
  const text2 = take4(source, inside) ?? "";
  close(source, quote);
  return text2;
}
function skipArithmetic(source) {
  if (!take4(source, /\(\(/y)) return false;
  for (let open2 = 2; open2 > 0 && source.at < source.text.length; source.at++) {
    if (source.text[source.at] === "(") open2++;
    else if (source.text[source.at] === ")") open2--;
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
  if (take4(source, /\(/y)) return readSubstitution(source, "output", quoted);
  if (!quoted && take4(source, /'/y))
    return literal(readQuote(source, /(?:[^'\\]|\\.)*/sy, "'").replace(/\\./g, UNKNOWN));
  const isBraced = take4(source, /\{/y);
  const name = take4(source, NAME) ?? "";
  if (!isBraced) return name ? { kind: "variable", name, quoted } : literal("$");
  take4(source, /\[[@*]\]/y);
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
    const run2 = take4(source, ordinary);
    if (run2) parts.push(literal(run2, quoted));
    const char = take4(source, quoted ? /[$`\\]/y : /[$`\\'"]/y);
    if (!char) return parts;
    if (char === "$") parts.push(readDollar(source, quoted));
    else if (char === "`") parts.push(readBackquotes(source, quoted));
    else if (char === "'") parts.push(literal(readQuote(source, /[^']*/y, "'")));
    else if (char === '"') {
      if (sees(source, /"/y)) parts.push(literal(""));
      readParts(source, QUOTED, parts);
      close(source, '"');
    } else {
      const next = take4(source, /./sy) ?? "";
      const isSeparator = sep12 === char && parts.length > 0 && /[\p{L}\d_.]/u.test(next);
      const isEscape = !quoted && !isSeparator || (ordinary === QUOTED ? '$`\\"' : "$`\\").includes(next);
      if (next !== "\n") parts.push(literal(isEscape ? next : char + next));
    }
  }
}
function readWord(source) {
  if (take4(source, /[<>]\(/y)) return [readSubstitution(source, "pipe", true)];
  const word = readParts(source, BARE);
  if (word.length === 0 || !take4(source, /(?<==)\(/y)) return word;
  const lines2 = [];
  do {
    skipLines(source);
    lines2.push(deeper(source, () => readWords(source)));
  } while (sees(source, /\n/y));
  close(source, ")");
  return [...word, { kind: "array", items: lines2.flat(), quoted: true }];
}
function readDocuments(source) {
  for (const redirect3 of source.pending.splice(0)) {
    const delimiter5 = textOf2(redirect3.target);
    let text2 = "";
    while (source.at < source.text.length) {
      const line3 = take4(source, /[^\n]*\n?/y) ?? "";
      if (line3.replace(redirect3.operator === "<<-" ? /^\t+|\n/g : "\n", "") === delimiter5) break;
      text2 += line3;
    }
    const isQuoted = redirect3.target.some((part) => part.quoted);
    const body = { text: text2, at: 0, depth: source.depth, pending: [] };
    redirect3.target = isQuoted ? [literal(text2)] : readParts(body, DOCUMENT);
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
  while (take4(source, BLANK)) ;
}
function skipLines(source) {
  for (skipBlanks(source); take4(source, /\n/y); skipBlanks(source)) readDocuments(source);
}
function readWords(source, redirects = []) {
  const words = [];
  for (; ; ) {
    skipBlanks(source);
    const operator = take4(source, REDIRECT)?.replace(/^\d+/, "");
    skipBlanks(source);
    const word = readWord(source);
    if (word.length === 0) return words;
    const redirect3 = operator && { operator, target: word };
    if (redirect3) redirects.push(redirect3);
    else words.push(word);
    if (redirect3 && /^<<-?$/.test(redirect3.operator)) source.pending.push(redirect3);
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
      while (take4(source, /[\n(|]/y));
      close(source, ")");
    }
    arms.push(readList(source));
  } while (take4(source, NEXT_ARM));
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
  if (skipArithmetic(source) || take4(source, CONDITION)) return { kind: "simple", words: [] };
  const name = take4(source, DEFINITION)?.replace(/^function\s|[\s()]/g, "");
  if (name) return { kind: "function", name, body: deeper(source, () => readCommand(source)) };
  const opener = take4(source, OPENER);
  if (opener === "(") return { kind: "group", body: [], asides: [readBlock(source, ")")] };
  if (opener === "{") return { kind: "group", body: readBlock(source, "}"), asides: [] };
  if (opener === "if" || opener === "case") return readArms(source, opener === "if" ? "fi" : "esac");
  if (opener === "for") return readFor(source);
  return opener ? { kind: "while", body: readBlock(source, "done") } : void 0;
}
function readCommand(source) {
  do
    skipLines(source);
  while (take4(source, PREFIX));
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
    while (take4(source, PIPE));
    script.push({ commands, end: take4(source, SEPARATOR3) ?? ";" });
  }
  return script;
}
function parse5(text2) {
  const source = { text: text2, at: 0, depth: 0, pending: [] };
  const lists = [readList(source)];
  for (let closer = take4(source, CLOSER); closer; closer = take4(source, CLOSER)) {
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
      return expandWords(shell, command2.items).reduce((output2, item) => {
        shell.variables[command2.name] = [item];
        return output2 + walk(shell, command2.body);
      }, "");
    case "while":
      for (const line3 of shell.input.trimEnd().split("\n", MAX_MATCHES)) {
        shell.input = line3;
        walk(shell, command2.body);
      }
      return UNKNOWN;
  }
}
function runCommand(shell, command2) {
  const { input } = shell;
  for (const one of command2.redirects) redirect(shell, one);
  shell.failed = false;
  const output2 = deeper(shell.run, () => runForm(shell, command2));
  spend(shell.run, 1 + output2.length);
  shell.input = input;
  return output2;
}
function runPipeline(shell, { commands, end }) {
  if (commands[0] && commands.length === 1 && end !== "&") return runCommand(shell, commands[0]);
  return commands.reduce((input, command2) => runCommand(fork(shell, input), command2), shell.input);
}
function walk(shell, script) {
  spend(shell.run, 1);
  let output2 = "";
  for (const [index, pipeline] of script.entries()) {
    if (script[index - 1]?.end === "||" && !shell.failed) runPipeline(fork(shell), pipeline);
    else output2 += runPipeline(shell, pipeline);
  }
  return output2;
}
function walkText(shell, text2) {
  spend(shell.run, text2.length);
  const { script, problem } = parse5(text2);
  const output2 = walk(shell, script);
  if (problem) shell.run.report({ kind: "unreadable", because: problem }, shell.cwd);
  return output2;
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

// lib/guard/policy.ts
function memberAt({ scope, facts }, path) {
  const { real } = resolvePath(facts, path);
  const commonDir = checkoutAround2(facts, real)?.commonDir ?? real;
  return scope.members.find((member) => samePath(commonDir, member.commonDir) || samePath(real, member.gitDir));
}
function judgeStash(context, { path, verb, index }) {
  const { facts, zones, stashes } = context;
  const member = memberAt(context, path);
  if (!member) return [];
  const hint = "Find your own entry with `git stash list`, and name it, as in `git stash drop stash@{N}`.";
  const deny = (why) => [
    { rule: "enabled", cause: `All worktrees share one stash, and ${why}`, hint }
  ];
  if (verb === "clear") return deny("`git stash clear` would drop the entries of the others too");
  const entries = stashes.get(member) ?? facts.stashes(member);
  stashes.set(member, verb === "push" ? ["", ...entries] : entries.toSpliced(index, verb === "apply" ? 0 : 1));
  const madeOn = /^(?:WIP on|On) ([^:]+):/.exec(entries[index] ?? "")?.[1];
  const branch = madeOn === "(no branch)" ? void 0 : madeOn;
  if (verb === "push" || !madeOn || branch === facts.branchOf(member)) return [];
  const elsewhere = zones.othersOf(member).some((other) => facts.branchOf(other) === branch);
  if (branch && !elsewhere && facts.formerBranches(member).includes(branch)) return [];
  return deny(`stash@{${index}} was made on ${branch ?? "a detached HEAD"}, not in this worktree`);
}
function judgeBranch(context, { path, branch }) {
  const member = memberAt(context, path);
  const other = member && context.zones.othersOf(member).find((it) => context.facts.branchOf(it) === branch);
  if (!other) return [];
  const cause = `The branch ${branch} is checked out in ${other.path}, which moving it would change`;
  return [{ rule: "blockGitRedirects", cause, hint: "Use a branch of your own: `git switch -c NAME`." }];
}
function judgeEffect(context, effect) {
  const { scope, facts, switches } = context;
  switch (effect.kind) {
    case "read":
    case "cd":
      return switches[effect.kind === "cd" ? "confine" : "blockReadEscapes"] ? escapes(context, effect) : [];
    case "write":
    case "git":
      return escapes(context, effect);
    case "stash":
      return judgeStash(context, effect);
    case "branch":
      return judgeBranch(context, effect);
    case "add": {
      const beside = samePath(dirname53(resolvePath(facts, effect.path).real), dirname53(scope.path));
      return escapes(context, { kind: "write", path: effect.path }).filter(({ rule }) => !beside || rule === "confine");
    }
    case "worktree":
      if (effect.unlocks && facts.isPinned(effect.checkout)) return [pinDenial(effect.checkout.path)];
      return escapes(context, { kind: "git", path: effect.checkout.path }).map((it) => ({
        ...it,
        hint: LEAVE_WORKTREE
      }));
    case "clean":
      return [];
    // It comes with a `git` effect.
    case "reserved":
      return [{ rule: effect.rule ?? "enabled", cause: effect.cause, hint: "Ask the user to run it." }];
    case "powershell":
      return [{ rule: "blockPowershell", cause: "PowerShell cannot be checked", hint: "Use bash or the file tools." }];
    case "unreadable":
      return [unreadable(effect.because)];
  }
}
function judge(action, scope, switches, facts) {
  if (!switches.enabled) return void 0;
  const [zones, stashes] = [zonesOf(scope, switches.allow, facts), /* @__PURE__ */ new Map()];
  let denial;
  visitAction(action, facts, (effect, now2) => {
    denial ??= judgeEffect({ scope, switches, zones, stashes, facts: now2 }, effect).find(({ rule }) => switches[rule]);
  });
  return denial;
}

// lib/agents/guard/facts.ts
import { readlinkSync as readlinkSync10 } from "node:fs";
import { homedir as homedir9, tmpdir as tmpdir3 } from "node:os";
import { dirname as dirname54, join as join117, relative as relative27 } from "node:path";
function plain2({ path, gitDir, repository }) {
  return { path, gitDir, commonDir: repository.commonDir };
}
function scopeOf({ path, project, members }) {
  return { path, project: project.root, members: members.map(plain2) };
}
function remembered(ask, otherwise) {
  return remembering((path) => orElse(() => ask(path)) ?? otherwise);
}
function entryAt2(path) {
  const stat = statOf(path);
  const link2 = stat?.isSymbolicLink() ? readlinkSync10(path) : stat && aliasTarget(path);
  if (link2) return { link: link2 };
  return stat && (stat.isDirectory() ? "folder" : "file");
}
function variableOf(name) {
  if (Object.hasOwn(process.env, name)) return process.env[name];
  return name === "HOME" ? homedir9() : void 0;
}
function checkoutsOf2(commonDir) {
  const repository = repositoryOf(commonDir);
  const main = repository.path === commonDir ? [] : [{ path: repository.path, gitDir: commonDir, commonDir }];
  return [...main, ...linkedWorktrees(repository).map(plain2)];
}
function registeredAt2(dir) {
  const checkout = checkoutAt(dir);
  return checkout && (!isLinked(checkout) || isRegistered(checkout)) ? [plain2(checkout)] : [];
}
var messages = (file) => parseReflog(readText(file) ?? "").map(({ message }) => message);
function isSharedLink(workspace, settings, link2) {
  const mirrors = (top, source, names) => names.some((name) => samePath(join117(top, name).replace(/[/\\]$/, ""), link2)) && samePath(realPath(link2), realPath(join117(source, relative27(top, link2))));
  const { path, project, members } = workspace;
  const atTop = isFolder(workspace) && samePath(dirname54(link2), path) ? [relative27(path, link2)] : [];
  return mirrors(path, project.root, [...atTop, ...settings.link, ...settings.symlinkDirectories]) || members.some((member) => mirrors(member.path, member.repository.path, settings.symlinkDirectories));
}
function folderTops(fits = (_key) => true) {
  return namesIn(folderStates()).filter(fits).flatMap((key) => readIfWhole(workspaceFile(join117(folderStates(), key)), isWorkspaceRecord)?.folder?.path ?? []);
}
function machineFacts(isSharedLink2 = (_link) => false) {
  const checkouts = remembered(checkoutsOf2, []);
  const tops = remembered(registeredAt2, []);
  let temp;
  return {
    entry: remembered(entryAt2, void 0),
    names: remembered((folder) => namesIn(folder).sort(), []),
    text: remembered((file) => readText(file) ?? "", ""),
    variable: variableOf,
    tempFolders: () => temp ??= [.../* @__PURE__ */ new Set([tmpdir3(), "/tmp", "/var/tmp", "/dev/shm"])].map((path) => realPath(shellPath(path))),
    checkoutAt: remembered((path) => {
      const checkout = discover(path)?.checkout;
      return checkout && plain2(checkout);
    }, void 0),
    checkoutsAround: (path) => [...upward(path)].flatMap((dir) => tops(dir)),
    checkoutsOf: ({ commonDir }) => checkouts(commonDir),
    isSharedLink: isSharedLink2,
    isPinned: ({ gitDir }) => lockOf(gitDir).kind in PINS,
    branchOf: ({ path, gitDir, commonDir }) => branchNow({ gitDir, repository: { path, commonDir } }),
    formerBranches: ({ gitDir }) => messages(join117(gitDir, "logs", "HEAD")).flatMap(
      (message) => /^(?:checkout: moving from|Branch: renamed) (?:refs\/heads\/)?(\S+) to /.exec(message)?.[1] ?? []
    ),
    stashes: ({ commonDir }) => messages(join117(commonDir, "logs", "refs", "stash")).reverse()
  };
}

// lib/agents/guard/touched.ts
import { basename as basename33, dirname as dirname55 } from "node:path";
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
  if (basename33(real) !== UNKNOWN || effect.path.endsWith(SOME_FILE)) return workspacesIn(real, cwd);
  return workspacesIn(dirname55(real), cwd, (path) => samePath(dirname55(path), dirname55(real)));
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
function folderOf3(effect, facts) {
  if (effect.kind === "worktree" && effect.verb === "move") return effect.checkout.path;
  if (effect.kind !== "write" && effect.kind !== "git" && effect.kind !== "cd") return void 0;
  const { real } = resolvePath(facts, effect.path, effect.kind === "write" && effect.entry);
  const [known = ""] = real.split(UNKNOWN);
  if (known !== real) return known && dirname55(`${known}-`);
  return facts.entry(real) === "folder" ? real : dirname55(real);
}
function workspacesTouchedBy(actions) {
  const machine = machineFacts();
  const folders = /* @__PURE__ */ new Map();
  const note = (folder, changes) => folders.set(folder, changes || !!folders.get(folder));
  for (const action of actions)
    orElse(() => visitAction(action, machine, (effect, now2) => note(folderOf3(effect, now2), effect.kind !== "cd")));
  const reached = [...folders].flatMap(
    ([folder, changes]) => folder && orElse(() => (changes ? checkoutAsWorkspace : workspaceAt)(folder)) || []
  );
  const removed = actions.flatMap((action) => orElse(() => workspacesRemovedBy(action, machine), []));
  return uniqueBy([...reached, ...removed], "path");
}

// lib/agents/guard/check.ts
function rulesOf(project, strict = false) {
  const { settings, problem } = settingsOrDefaults(project);
  const { confine = strict, blockPowershell = strict } = settings.guard;
  const allow = settings.guard.allow.map((path) => resolve24(project.root, expandHome(shellPath(path))));
  const guard2 = { ...settings.guard, confine, blockPowershell, allow };
  return { settings: { ...settings, guard: guard2 }, problem: problem ? describe(problem) : void 0 };
}
function refuse({ path }, { cause, hint, rule }, { problem }) {
  const reason = printable(`treekeep: ${cause}. ${hint}${problem ? ` The guard is on its defaults: ${problem}` : ""}`);
  log("guard", path, rule === "enabled" ? reason : `${reason} (guard.${rule})`);
  return reason;
}
function refuseRemoval(action, facts, isGuarded) {
  const removed = workspacesRemovedBy(action, facts).filter(isGuarded);
  if (!removed[0] || action.kind !== "shell") return void 0;
  const here = orElse(() => projectAt(action.cwd).store);
  const commands = removed.map(({ name, path, project }) => {
    const where = project.store === here ? "" : ` -C ${shellQuote(project.root)}`;
    return `\`treekeep remove ${shellQuote(name[0] === "-" ? path : name)}${where}\``;
  });
  const cause = `That may remove ${someOf(removed.map(({ path }) => path))} without the trash`;
  const hint = `To remove a worktree and keep its work, run ${someOf([...new Set(commands)], 8)}.`;
  return refuse(removed[0], { rule: "enabled", cause, hint }, rulesOf(removed[0].project));
}
function firstReason(place, actions, check2) {
  try {
    return actions.reduce((reason, action) => reason ?? check2(action), void 0);
  } catch (error) {
    log("error", place, `The guard let a call through: ${describe(error)}`);
    return void 0;
  }
}
function guard(workspace, actions, rules = rulesOf(workspace.project)) {
  const { settings } = rules;
  if (!settings.guard.enabled) return void 0;
  const facts = machineFacts((link2) => isSharedLink(workspace, settings, link2));
  return firstReason(workspace.path, actions, (action) => {
    const removal = refuseRemoval(action, facts, (one) => isManaged(one) || one.path === workspace.path);
    const denial = removal ? void 0 : judge(action, scopeOf(workspace), settings.guard, facts);
    return denial ? refuse(workspace, denial, rules) : removal;
  });
}
function guardRemovals(actions, isExempt = (_) => false) {
  const isGuarded = (one) => {
    const { settings } = rulesOf(one.project);
    return isManaged(one) && settings.guard.enabled && !isExempt(settings);
  };
  return firstReason("", actions, (action) => refuseRemoval(action, machineFacts(), isGuarded));
}

// lib/agents/pi/redirect.ts
import { resolve as resolve25 } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { createBashToolDefinition, createLocalBashOperations } from "@earendil-works/pi-coding-agent";
var FILE_TOOLS = new Map([
  ...["write", "edit"].map((name) => [name, "write"]),
  ...["read", "grep", "find", "ls"].map((name) => [name, "read"])
]);
var CHANGE_FOLDER = /* @__PURE__ */ new Map([
  ["bash", (folder) => `cd ${shellQuote(folder)} || exit`],
  ["powershell", (folder) => `Set-Location -LiteralPath '${folder.replaceAll("'", "''")}' -ErrorAction Stop`]
]);
var ODD_SPACES = /[\u00a0\u2000-\u200a\u202f\u205f\u3000]/g;
var isRedirected = (tool) => FILE_TOOLS.has(tool) || CHANGE_FOLDER.has(tool);
function pathFrom(folder, given) {
  const text2 = expandHome(nativePath(given.replace(ODD_SPACES, " ").replace(/^@/, "")));
  return resolve25(folder, text2.startsWith("file://") ? fileURLToPath(text2) : text2);
}
function blockage(session) {
  const current = currentOf(session);
  const cause = session.failure ? `entering the worktree failed: ${session.failure.reason}` : current && isMissing(current) && `${current.path} is gone.`;
  const exit2 = session.failure?.byUser ? "the user runs /worktree exit" : "exit is called";
  return cause ? `Tools are blocked until a worktree is entered or ${exit2}, because ${cause}` : void 0;
}
function redirect2(session, { toolName, input }, isOurBash) {
  const blocked = blockage(session);
  const workspace = currentOf(session);
  if (blocked || !isRedirected(toolName)) return blocked && `treekeep: ${blocked}`;
  if (!workspace) {
    const actions = toolName === "bash" ? [{ kind: "shell", command: String(input.command), cwd: session.cwd }] : [];
    return guardRemovals(actions, ({ skipOverrides }) => skipOverrides.includes(toolName));
  }
  const rules = rulesOf(workspace.project, true);
  if (rules.settings.skipOverrides.includes(toolName)) return void 0;
  const cwd = folderOf2(session);
  const kind = FILE_TOOLS.get(toolName);
  if (kind) {
    const path = pathFrom(cwd, String(input.path ?? "."));
    input.path = path.match(ODD_SPACES) ? pathToFileURL(path).href : path;
    return guard(workspace, [{ kind, path }], rules);
  }
  const command2 = String(input.command);
  const action = toolName === "bash" ? { kind: "shell", command: command2, cwd } : { kind: "powershell" };
  if (cwd !== session.cwd && !(toolName === "bash" && isOurBash))
    input.command = `${CHANGE_FOLDER.get(toolName)?.(cwd)}
${command2}`;
  return guard(workspace, [action], rules);
}
var sourceOf = (pi2, tool) => pi2.getAllTools().find(({ name }) => name === tool)?.sourceInfo;
var bashFolder = (session) => rulesOf(projectOfSession(session)).settings.skipOverrides.includes("bash") ? session.cwd : folderOf2(session);
function shellOf(pi2) {
  const { shellPath: shellPath2, shellCommandPrefix } = pi2.getSettings();
  return { shellPath: shellPath2 && expandHome(shellPath2), commandPrefix: shellCommandPrefix };
}
function adoptBash(pi2, session) {
  if (sourceOf(pi2, "bash")?.source !== "builtin") return () => false;
  const spawnHook = (spawn) => currentOf(session) ? { ...spawn, cwd: bashFolder(session) } : spawn;
  replaceTool(pi2, createBashToolDefinition(session.cwd, { ...shellOf(pi2), spawnHook }));
  const ours = sourceOf(pi2, "bash")?.path;
  return () => sourceOf(pi2, "bash")?.path === ours;
}
function userShell(pi2, session) {
  const folder = bashFolder(session);
  if (folder === session.cwd) return void 0;
  const { exec } = createLocalBashOperations(shellOf(pi2));
  return { operations: { exec: (command2, _, options) => exec(command2, folder, options) } };
}

// lib/agents/pi/screen.ts
var CHANGES2 = "e enter \xB7 x exit \xB7 p prune";
var LONGEST_NAME2 = 32;
var FEWEST_ROWS = 3;
var hasLock = ({ members }, kind) => members.some(({ lock }) => lock?.kind === kind);
var aheadOf = ({ members }) => members.reduce((sum2, { ahead }) => sum2 + (ahead ?? 0), 0);
var othersIn = ({ holders }) => holders.filter(({ pid }) => pid !== process.pid);
function tagsOf(row, current) {
  const tags = [
    [row.path === current, "current", "accent"],
    [aheadOf(row) > 0 && !row.merged, `${aheadOf(row)} ahead`],
    [row.unfinished.state === "holds-work", "dirty", "warning"],
    [row.state === "unknown", "unknown", "error"],
    [row.merged, "merged", "success"],
    [row.missing, "folder missing", "error"],
    [hasLock(row, "stale"), "stale lock", "warning"],
    [hasLock(row, "client"), "locked by Claude Code", "warning"],
    [hasLock(row, "foreign"), "foreign lock", "warning"],
    [hasLock(row, "manual"), "pinned manually"],
    [othersIn(row).length > 0, `held by ${othersIn(row).map(describeHolder).join(", ")}`, "warning"],
    [!row.managed, "not managed", "dim"]
  ];
  const shown2 = tags.flatMap(([applies, ...span2]) => applies ? [span2] : []);
  return shown2.length > 0 ? shown2 : [["finished", "dim"]];
}
function summaryOf2(rows) {
  const counts = {
    dirty: rows.filter(({ unfinished }) => unfinished.state === "holds-work"),
    ahead: rows.filter((row) => aheadOf(row) > 0 && !row.merged),
    merged: rows.filter(({ merged }) => merged),
    "in use": rows.filter(({ holders }) => holders.length > 0)
  };
  const parts = Object.entries(counts).flatMap(([word, some]) => some.length > 0 ? `${some.length} ${word}` : []);
  return `${plural(rows.length, "worktree")}${parts.length > 0 ? `: ${parts.join(", ")}` : ""}`;
}
var baseOf2 = ({ members }) => [...new Set(members.flatMap(({ target }) => target ?? []))].join(", ") || "none";
function memberLine({ place, branch, head, target, ahead, behind }) {
  const at = branch ?? `detached at ${head?.slice(0, 8)}`;
  return `${place ? `${place}: ` : ""}${at}${target ? `, ${ahead} ahead of ${target} and ${behind} behind` : ""}`;
}
function listLines(rows, current) {
  const tagText = (row) => tagsOf(row, current).map(([text2]) => text2);
  const linesOf = (row) => [
    `${row.name} (${tagText(row).join(", ")})`,
    ...[row.path, ...row.members.map(memberLine), ...row.reasons].map((line3) => `  ${line3}`)
  ];
  return [summaryOf2(rows), ...rows.flatMap(linesOf)];
}
function press(screen, key) {
  const { rows, focus, detail, readOnly } = screen;
  const row = rows[focus];
  const is2 = (...keys) => keys.includes(key);
  const to = (index) => ({ ...screen, focus: Math.max(0, Math.min(index, rows.length - 1)) });
  if (is2("j", "down")) return to(focus + 1);
  if (is2("k", "up")) return to(focus - 1);
  if (is2("g", "home")) return to(0);
  if (is2("G", "shift+g", "end")) return to(rows.length);
  if (is2("enter", "l", "right")) return { ...screen, detail: !!row && !(detail && is2("enter")) };
  if (detail && is2("escape", "h", "left")) return { ...screen, detail: false };
  if (is2("escape", "q", "ctrl+c")) return { action: "close" };
  if (readOnly) return screen;
  if (is2("e") && row) return { action: "enter", target: row.path };
  if (is2("x")) return { action: "exit" };
  return is2("p") ? { action: "prune" } : screen;
}
function rowLine({ rows, current, focus }, row, width) {
  const widest = Math.max(...rows.map(({ name: name2 }) => widthOf(printable(name2))));
  const column = Math.min(widest, LONGEST_NAME2, width >> 1);
  const name = truncate(printable(row.name), column);
  const label = name + " ".repeat(Math.max(column - widthOf(name), 0));
  const tags = tagsOf(row, current).map(([text2, color]) => [`  ${printable(text2)}`, color]);
  return [row === rows[focus] ? [`> ${label}`, "accent"] : [`  ${label}`], ...tags];
}
function detailOf({ state, members, reasons, lastUse: lastUse2 }) {
  return [
    `state: ${state}`,
    ...members.map((member) => `branch: ${memberLine(member)}`),
    ...new Set(members.flatMap(({ lock }) => lock ? `lock: ${lock.reason}` : [])),
    ...lastUse2 ? [`last use: ${lastUse2.slice(0, 16).replace("T", " ")} UTC`] : [],
    ...reasons.map((reason) => `- ${reason}`)
  ];
}
var wrap = (text2, width) => text2.match(new RegExp(`\\S.{0,${Math.max(width - 1, 0)}}(?= |$)|\\S{1,${Math.max(width, 1)}}`, "gu")) ?? [];
function render(screen, width, height) {
  const { rows, focus, detail, readOnly, unguarded } = screen;
  const row = rows[focus];
  const text2 = (lines2, color) => lines2.flatMap((line3) => wrap(printable(line3), width)).map((line3) => [[line3, color]]);
  const keys = [
    "j/k move \xB7 g/G ends",
    detail ? "h back" : "Enter detail",
    readOnly ? "read-only mode" : CHANGES2,
    "q close"
  ];
  const about = row ? [`path: ${row.path}`, `base: ${baseOf2(row)}`] : ["Make one with /worktree enter NAME."];
  const below = [
    [],
    ...text2([...about, ...row && detail ? detailOf(row) : []]),
    [],
    ...text2(unguarded, "warning"),
    ...text2([keys.join(" \xB7 ")], "dim")
  ];
  const room = detail ? 1 : Math.max(height - below.length - 2, FEWEST_ROWS);
  const first = Math.max(0, Math.min(focus - (room >> 1), rows.length - room));
  const title = [
    [summaryOf2(rows), "accent"],
    [rows.length > room ? `  (${focus + 1}/${rows.length})` : "", "dim"]
  ];
  const list2 = rows.slice(first, first + room).map((one) => rowLine(screen, one, width));
  return [title, [], ...list2, ...below];
}

// lib/agents/pi/overview.ts
var TAKEN_ROWS = 6;
function rowsOf2(session, say) {
  const project = projectOfSession(session);
  return listWorkspaces(project, settingsOf(project, say));
}
function unguardedIn(session, tools) {
  const [workspace, blocked] = [currentOf(session), blockage(session)];
  if (blocked) return [blocked];
  if (!workspace) return [`Not guarded: Pi is in no worktree, and its tools act in ${session.cwd}.`];
  const { guard: guard2, skipOverrides } = rulesOf(workspace.project, true).settings;
  if (!guard2.enabled) return ["Not guarded: anything, since guard.enabled is off."];
  const outside2 = tools.filter((tool) => tool !== "worktree" && (!isRedirected(tool) || skipOverrides.includes(tool)));
  const off = Object.entries(guard2).flatMap(([name, value]) => value === false ? `guard.${name}` : []);
  const open2 = ["what programs write by themselves", "! commands", ...outside2.map((tool) => `the tool ${tool}`)];
  return [`Not guarded: ${open2.join(", ")}.`, ...off.length > 0 ? [`Switched off: ${off.join(", ")}.`] : []];
}
function showScreen(pi2, ctx, session, rows) {
  const current = currentOf(session)?.path;
  const at = rows.findIndex(({ path }) => path === current);
  const unguarded = unguardedIn(session, pi2.getActiveTools());
  let screen = { rows, current, unguarded, readOnly: isReadOnly(pi2), focus: Math.max(at, 0), detail: false };
  return ctx.ui.custom((tui, theme, _, done) => ({
    render: (width) => render(screen, width, tui.terminal.rows - TAKEN_ROWS).map((line3) => line3.map(([text2, color]) => color ? theme.fg(color, text2) : text2).join("")).map((line3) => truncateToWidth(line3, width)),
    handleInput(data) {
      const next = press(screen, parseKey(data) ?? data);
      if ("action" in next) return done(next);
      screen = next;
      tui.requestRender();
    },
    invalidate() {
    }
  }));
}

// lib/agents/pi/actions.ts
var ACTIONS = ["enter", "exit", "list", "prune"];
var STATUS2 = "treekeep";
async function prune({ session, say }, olderThan) {
  if (olderThan !== void 0 && !(olderThan >= 0)) throw new Refusal("prune takes a number of days");
  const result = new PruneReport();
  await pruneProject(projectOfSession(session), { say, olderThan }, result);
  const { removed, kept, errors } = result;
  removed.map(removedLine).forEach(say);
  for (const { workspace, reason } of kept) say(keptMessage(workspace, reason));
  for (const line3 of deletedBranchLines(result)) say(line3);
  say(`${plural(removed.length, "worktree")} to the trash, ${kept.length} kept.`);
  if (errors.length > 0) throw new Refusal(errors.map(({ path, message }) => `${path}: ${message}`).join("; "));
}
async function perform(call, { action, target, olderThanDays }) {
  const { pi: pi2, session, say } = call;
  if (action === "list") return listLines(await rowsOf2(session, say), currentOf(session)?.path).forEach(say);
  if (!ACTIONS.includes(action))
    throw new Refusal(`there is no action ${action}`, "Use enter [NAME|PATH|pr-N], exit, list or prune [DAYS].");
  if (isReadOnly(pi2) && !(action === "exit" && session.failure))
    throw new Refusal("Pi is in a read-only mode, where worktrees are only listed", "Turn the write or edit tool on.");
  if (action === "prune") return prune(call, olderThanDays);
  if (action === "exit") return leave(call);
  requireFree(session);
  return enter(call, () => open(target, session, say));
}
var progressIn = (chunk) => lastLine(stripVTControlCharacters(chunk.toString()).trim());
function attempt2(base4, step) {
  const { ctx, session } = base4;
  const result = session.settled.then(async () => {
    const lines2 = [];
    const say = (line3) => {
      lines2.push(printable(line3));
      ctx.ui.setStatus(STATUS2, lines2.at(-1));
    };
    divertOutput((chunk) => ctx.ui.setStatus(STATUS2, printable(progressIn(chunk))));
    const failureBefore = session.failure;
    let failed = false;
    await step({ ...base4, say }).catch((error) => {
      lines2.push(`treekeep: ${session.failure !== failureBefore && blockage(session) || describe(error)}`);
      failed = true;
    });
    const name = session.failure ? "none, tools blocked" : currentOf(session)?.name;
    ctx.ui.setStatus(STATUS2, name && printable(`worktree: ${name}`));
    return { text: lines2.join("\n"), failed };
  });
  session.settled = result.catch(() => {
  });
  return result;
}
async function runForUser(base4, step, hasScreen = base4.ctx.hasUI) {
  const { text: text2, failed } = await attempt2({ ...base4, byUser: true }, step);
  if (text2 && hasScreen) base4.ctx.ui.notify(text2, failed ? "error" : "info");
  else if (text2) printError(text2);
}

// lib/agents/checkpoint/moment.ts
import { relative as relative28 } from "node:path";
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
  const line3 = /\S.*/.exec(text2.slice(0, 1e4))?.[0].trim() ?? "";
  return printable(line3.length > LONGEST_LINE ? `${[...line3].slice(0, LONGEST_LINE - 3).join("")}...` : line3);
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
  const edited = written.filter((path) => isWithin(path, top)).map((path) => slashed(relative28(top, path)));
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

// lib/agents/checkpoint/news.ts
import { basename as basename34, join as join118 } from "node:path";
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
  const [installed, launcher] = [join118(dataHome(), "bin", "treekeep"), besideSelf(RESOURCES.launcher)];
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
  const line3 = printable(`treekeep: ${cause}. If that was not meant, this brings it back: ${command2}`);
  return [{ line: line3, root: history.project.root, history: history.id, checkpoint: step.id, session, to: subagent }];
}
function isCurrent(news) {
  const present = presentOf(historyNamed(projectAt(news.root), news.history));
  for (const { step, files } of present ? lossesIn(present) : [])
    if (step.id === news.checkpoint) return files.length > 0;
  return false;
}
var currentLines = (all) => all.flatMap((news) => orElse(() => isCurrent(news), true) ? news.line : []);

// lib/agents/checkpoint/save.ts
import { dirname as dirname56 } from "node:path";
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
    const isTold = exists(path) && exists(dirname56(stateDir)) && isFirstFailure(moments[0]?.session ?? "", path);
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

// lib/agents/checkpoint/in-process.ts
function checkpointsInProcess(where) {
  let outstanding = Promise.resolve();
  const untold = [];
  function save(moment) {
    const moments = [{ ...where(), ...moment }];
    const run2 = async () => untold.push(...await saveOn(moments, (line3, project) => asNotice(project)(line3)));
    outstanding = outstanding.then(run2).catch(() => {
    });
    return outstanding;
  }
  const takeLines = () => currentLines(untold.splice(0));
  return {
    mark: (kind, prompt) => void save({ kind, prompt, actions: [] }),
    settled: () => outstanding,
    takeLines,
    /** For a tool that may write. */
    async before(tool, actions) {
      if (isRisky(actions)) await save({ kind: "before", tool, actions });
      else await Promise.race([outstanding, new Promise((resolve26) => setTimeout(resolve26, PATIENCE_MS).unref())]);
    },
    /** Gives what the model is to be told with the tool's result. */
    async after(tool, actions) {
      const saving = save({ kind: "after", tool, actions });
      if (isRisky(actions)) await saving;
      return takeLines().join("\n");
    }
  };
}

// lib/agents/pi/checkpoints.ts
var READERS = ["read", "grep", "find", "ls"];
function checkpointsOf(session) {
  const checkpoints = checkpointsInProcess(() => {
    return { session: session.id, folders: [folderOf2(session), currentOf(session)?.path ?? []].flat() };
  });
  function actionsOf({ toolName, input }) {
    if (toolName === "bash") return [{ kind: "shell", command: String(input.command), cwd: folderOf2(session) }];
    return typeof input.path === "string" ? [{ kind: "write", path: from(folderOf2(session), input.path) }] : [];
  }
  return {
    ...checkpoints,
    async before(call) {
      if (!READERS.includes(call.toolName)) await checkpoints.before(call.toolName, actionsOf(call));
    },
    async after(result) {
      const { toolName, content } = result;
      const text2 = READERS.includes(toolName) ? "" : await checkpoints.after(toolName, actionsOf(result));
      return text2 ? { content: [...content, { type: "text", text: text2 }] } : void 0;
    }
  };
}

// lib/agents/pi/extension.ts
var LISTING = "list shows the project's git worktrees, with the state and the holder of each.";
var DESCRIPTION = `Works in a git worktree, apart from the main checkout. Use it when the user asks for one.
enter makes or reopens a worktree; the other tools then act inside it.
exit leaves it, removes it if nothing would be lost, and gives the commands that merge its branch.
${LISTING}
prune moves finished, idle worktrees to a trash.`;
function worktreeTool(pi2, session, readOnly) {
  const action = { type: "string", enum: readOnly ? ["list"] : ACTIONS };
  const target = {
    type: "string",
    description: "For enter: a name, the path of a worktree, or pr-N for a pull request."
  };
  return {
    name: "worktree",
    label: "Worktree",
    description: readOnly ? LISTING : DESCRIPTION,
    promptSnippet: readOnly ? "List git worktrees" : "Enter, exit, list or prune git worktrees",
    parameters: {
      type: "object",
      properties: readOnly ? { action } : { action, target },
      required: ["action"],
      additionalProperties: false
    },
    // Other calls of the same message must run after this one, in the folder that it leads to.
    executionMode: "sequential",
    exposure: "model-only",
    async execute(_id, input, _signal, _onUpdate, ctx) {
      const request = { action: String(input.action), target: textOf(input.target) };
      const { text: text2, failed } = await attempt2({ pi: pi2, ctx, session, byUser: false }, (call) => perform(call, request));
      return { content: [{ type: "text", text: text2 }], details: {}, isError: failed };
    }
  };
}
function requestIn(args) {
  const [, action = "", rest] = /^(\S*)\s*(.+)?$/s.exec(args.trim()) ?? [];
  const target = rest?.replace(/^(["'])(.*)\1$/, "$2");
  return { action: action || "list", target, olderThanDays: rest ? Number(rest) : void 0 };
}
function registerCommand(pi2, session) {
  pi2.registerCommand("worktree", {
    description: "Show the worktrees, or: enter [NAME|PATH|pr-N], exit, list, prune [DAYS]",
    getArgumentCompletions(prefix2) {
      const names = () => workspacesOf(projectOfSession(session)).map(({ name }) => `enter ${name}`);
      const all = isReadOnly(pi2) ? ["list"] : prefix2.startsWith("enter ") ? names() : ACTIONS;
      return all.includes(prefix2) ? [] : all.filter((one) => one.startsWith(prefix2)).map((value) => ({ value, label: value }));
    },
    async handler(args, ctx) {
      const run2 = (step) => runForUser({ pi: pi2, ctx, session }, step);
      let request = requestIn(args);
      if (!args.trim() && ctx.mode === "tui") {
        let rows;
        await run2(async ({ say }) => {
          rows = await rowsOf2(session, say);
        });
        request = rows ? await showScreen(pi2, ctx, session, rows) : { action: "close" };
        if (request.action === "close") return;
      }
      if (request.action === "enter" || request.action === "exit") await ctx.waitForIdle();
      await run2((call) => perform(call, request));
    }
  });
}
function briefing(session) {
  const current = currentOf(session);
  const where = current && `You work in the git worktree ${current.path}. Make every change there, not in ${current.project.root}.`;
  return blockage(session) ?? where;
}
function extend(pi2) {
  const session = sessionOfProcess();
  const run2 = (ctx, step) => runForUser({ pi: pi2, ctx, session }, step);
  const checkpoints = checkpointsOf(session);
  let isOurBash = () => false;
  let readOnly = false;
  const followMode = () => {
    if (readOnly === isReadOnly(pi2)) return;
    readOnly = !readOnly;
    replaceTool(pi2, worktreeTool(pi2, session, readOnly));
  };
  pi2.registerFlag("worktree", { type: "string", description: "Work in this git worktree: a name, a path or pr-N" });
  pi2.registerTool(worktreeTool(pi2, session, readOnly));
  registerCommand(pi2, session);
  pi2.on("session_start", async ({ reason }, ctx) => {
    const flag = reason === "startup" ? textOf(pi2.getFlag("worktree")) : void 0;
    const isNew = reason === "startup" || reason === "resume" || !session.cwd;
    await run2(ctx, (call) => begin(call, isNew, flag));
    isOurBash = adoptBash(pi2, session);
    checkpoints.mark("start");
  });
  pi2.on("before_agent_start", async ({ prompt, systemPromptOptions: system }, ctx) => {
    followMode();
    await run2(ctx, ({ say }) => report(session, "working", say));
    checkpoints.mark("prompt", prompt);
    const text2 = briefing(session);
    if (!text2) return;
    system.cwd = folderOf2(session);
    system.sections.worktree = text2;
  });
  pi2.on("turn_start", followMode);
  pi2.on("agent_settled", async (_, ctx) => {
    checkpoints.mark("stop");
    await run2(ctx, async ({ say }) => {
      await report(session, "waiting", say);
      checkpoints.takeLines().forEach(say);
    });
  });
  pi2.on("tool_call", async (call) => {
    await session.settled;
    const reason = call.toolName === "worktree" ? void 0 : redirect2(session, call, isOurBash());
    return reason ? { block: true, reason } : checkpoints.before(call);
  });
  pi2.on("tool_result", checkpoints.after);
  pi2.on("user_bash", async () => {
    await session.settled;
    checkpoints.mark("start");
    await checkpoints.settled();
    return userShell(pi2, session);
  });
  pi2.on("session_shutdown", async ({ reason }, ctx) => {
    session.question?.abort();
    await checkpoints.settled();
    if (reason === "resume") await run2(ctx, () => releaseAll(session));
    if (reason === "quit") await runForUser({ pi: pi2, ctx, session }, quit, false);
  });
}
export {
  extend as default
};
