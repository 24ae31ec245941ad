#!/usr/bin/env node
"use strict";

// lib/state/log.ts
var import_node_fs7 = require("node:fs");
var import_node_path9 = require("node:path");

// lib/system/environment.ts
var import_node_os = require("node:os");
var import_node_path = require("node:path");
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
  return (0, import_node_path.join)(value && (0, import_node_path.isAbsolute)(value) ? value : (0, import_node_path.join)((0, import_node_os.homedir)(), fallback), "treekeep");
}
var configHome = () => xdg("XDG_CONFIG_HOME", ".config");
var stateHome = () => xdg("XDG_STATE_HOME", ".local/state");
var claudeHome = () => process.env.CLAUDE_CONFIG_DIR || (0, import_node_path.join)((0, import_node_os.homedir)(), ".claude");

// lib/system/text.ts
function decode(bytes) {
  const encoding = encodingOf(bytes);
  return encoding === "utf-8" ? bytes.toString().replace(/^\ufeff/, "") : new TextDecoder(encoding).decode(bytes);
}
function encodingOf(bytes) {
  if (bytes[0] === 255 && bytes[1] === 254) return "utf-16le";
  return bytes[0] === 254 && bytes[1] === 255 ? "utf-16be" : "utf-8";
}
function printable(text) {
  return text.replace(/[^ -~\xa0-\u2029\u202f-\u2065\u206a-\uffff]/g, (char) => {
    const code = char.charCodeAt(0).toString(16);
    return code.length > 2 ? `\\u${code}` : `\\x${code.padStart(2, "0")}`;
  });
}
var oneLine = (text) => text.replace(/\s+/g, (blank) => /[\r\n]/.test(blank) ? " " : blank);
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
  if (error instanceof Refusal) return error.hint;
  return errorCode(error) === "EACCES" ? "Check who owns that path and its folder, and their permissions." : void 0;
}
function describe(error) {
  const [cause, hint] = [oneLine(causeOf(error)), hintOf(error)];
  return printable(hint ? `${cause.replace(/\.$/, "")}. ${hint}` : cause);
}

// lib/system/files.ts
var import_node_fs = require("node:fs");
var import_node_path2 = require("node:path");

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
var tooLarge = (what, limit) => new Refusal(`${what} is larger than the limit of ${limit / MIB} MiB`, "Make it smaller.");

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
  return ifPresent(() => (0, import_node_fs.lstatSync)(path, { throwIfNoEntry: false }));
}
var exists = (path) => statOf(path) !== void 0;
var ageOf = (path) => Date.now() - (statOf(path)?.mtimeMs ?? 0);
function readWhole(file, limit, read2, empty) {
  const stat = ifPresent(() => (0, import_node_fs.statSync)(file, { throwIfNoEntry: false }));
  if (!stat) return void 0;
  if (stat.isDirectory())
    throw new Refusal(`${file} cannot be read, as it is a folder`, "Make it a file, or delete it.");
  if (stat.size > limit) throw tooLarge(file, limit);
  return stat.isFile() ? ifPresent(read2) : empty;
}
var readBytes = (file, limit = LIMITS.fileBytes) => readWhole(file, limit, () => (0, import_node_fs.readFileSync)(file), Buffer.alloc(0));
var readText = (file, limit = LIMITS.fileBytes) => readWhole(file, limit, () => (0, import_node_fs.readFileSync)(file, "utf8"), "");
var namesIn = (dir) => (statOf(dir) && ifPresent(() => (0, import_node_fs.readdirSync)(dir))) ?? [];
var pathsIn = (dir) => namesIn(dir).map((name) => (0, import_node_path2.join)(dir, name));
var entriesIn = (dir) => ifPresent(() => (0, import_node_fs.readdirSync)(dir, { withFileTypes: true })) ?? [];
function mayAccess(path, mode) {
  try {
    (0, import_node_fs.accessSync)(path, mode);
    return true;
  } catch {
    return false;
  }
}
function isPassing(error, platform = process.platform) {
  return platform === "win32" && ["EPERM", "EACCES", "EBUSY"].includes(errorCode(error) ?? "");
}
function renamePath(from, to, pauseMs = 8) {
  try {
    (0, import_node_fs.renameSync)(from, to);
  } catch (error) {
    if (!isPassing(error) || pauseMs > 1024) throw error;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pauseMs);
    renamePath(from, to, pauseMs * 2);
  }
}
function syncPath(path) {
  let fd;
  try {
    fd = (0, import_node_fs.openSync)(path, process.platform === "win32" ? "r+" : "r");
    (0, import_node_fs.fsyncSync)(fd);
  } catch (error) {
    if (["EIO", "ENOSPC", "EDQUOT"].includes(errorCode(error) ?? "")) throw error;
  } finally {
    if (fd !== void 0) (0, import_node_fs.closeSync)(fd);
  }
}
function keepingTime(dir, action) {
  const stat = statOf(dir);
  action();
  try {
    if (stat) (0, import_node_fs.utimesSync)(dir, stat.atimeMs / 1e3, stat.mtimeMs / 1e3);
  } catch {
  }
}

// lib/system/shape.ts
var import_node_path3 = require("node:path");

// lib/system/json.ts
var STRING = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"/y;
var LITERAL = /true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
function placeOf(file, text, offset) {
  const before = text.slice(0, offset).split(/\r\n?|\n/);
  return `${file}:${before.length}:${(before.at(-1)?.length ?? 0) + 1}`;
}
function parseJson(text, file, relaxed = false) {
  const blank = relaxed ? /(?:\s+|\/\/.*|\/\*[\s\S]*?\*\/)*/y : /[ \t\r\n]*/y;
  let at = 0;
  function fail(expected, offset = at) {
    const found = offset < text.length ? JSON.stringify(text[offset]) : "the end of the file";
    throw new Refusal(`${placeOf(file, text, offset)}: expected ${expected}, found ${found}`, "Correct the file.");
  }
  function match2(pattern) {
    pattern.lastIndex = at;
    const token = pattern.exec(text)?.[0];
    at += token?.length ?? 0;
    return token;
  }
  function take2(char) {
    match2(blank);
    if (text[at] !== char) return false;
    at++;
    return true;
  }
  function scalar(pattern, expected) {
    const start = at;
    const token = match2(pattern) ?? fail(expected);
    try {
      return JSON.parse(token);
    } catch {
      return fail("a string with valid escapes (write \\\\ for a backslash, \\t for a tab)", start);
    }
  }
  function member(depth) {
    match2(blank);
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
    match2(blank);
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
    const value = text[at] === '"' ? scalar(STRING, "a string that ends on its line") : scalar(LITERAL, "a value");
    return { value, start, end: at };
  }
  match2(blank);
  if (at === text.length) return void 0;
  const root = node(0);
  match2(blank);
  if (at < text.length) fail("the end of the file");
  return root;
}

// lib/system/shape.ts
var isString = (value) => typeof value === "string";
var isText = (value) => typeof value === "string" && value !== "" && !value.includes("\0");
var isBoolean = (value) => typeof value === "boolean";
var isCount = (value) => Number.isSafeInteger(value) && value >= 0;
var isTime = (value) => isText(value) && /^\d{4}-\d\d-\d\dT/.test(value) && Date.parse(value) >= 0;
var isOid = (value) => isText(value) && /^([0-9a-f]{40}|[0-9a-f]{64})$/.test(value);
var isFullPath = (value) => isText(value) && (0, import_node_path3.isAbsolute)(value);
var isBelow = (value) => isText(value) && !(0, import_node_path3.isAbsolute)(value) && !value.split(import_node_path3.sep === "/" ? import_node_path3.sep : /[/\\]/).includes("..");
var optional = (check2) => (value) => value === void 0 || check2(value);
var each = (check2) => (value) => Array.isArray(value) && value.every(check2);
var among = (...choices) => (value) => choices.includes(value);
function shaped(checks) {
  return (value) => isObject(value) && Object.entries(checks).every(([name, check2]) => check2(value[name]));
}

// lib/system/time.ts
var DAY_MS = 24 * 60 * 60 * 1e3;
var sleep = (ms) => new Promise((resolve12) => setTimeout(resolve12, ms));
var now = () => (/* @__PURE__ */ new Date()).toISOString();

// lib/system/write.ts
var import_node_fs6 = require("node:fs");
var import_node_path8 = require("node:path");

// lib/system/erase.ts
var import_node_fs4 = require("node:fs");
var import_node_path6 = require("node:path");

// lib/system/paths.ts
var import_node_fs2 = require("node:fs");
var import_node_os2 = require("node:os");
var import_node_path4 = require("node:path");
function realPath(path) {
  const full = (0, import_node_path4.resolve)(path);
  try {
    return import_node_fs2.realpathSync.native(full);
  } catch {
    const parent = (0, import_node_path4.dirname)(full);
    return parent === full ? full : (0, import_node_path4.join)(realPath(parent), (0, import_node_path4.basename)(full));
  }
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
  return samePath(path, dir) || comparable(path).startsWith(comparable(dir.endsWith(import_node_path4.sep) ? dir : dir + import_node_path4.sep));
}
function* upward(path) {
  for (let dir = path; ; dir = (0, import_node_path4.dirname)(dir)) {
    yield dir;
    if ((0, import_node_path4.dirname)(dir) === dir) return;
  }
}
function expandHome(path) {
  return /^~($|[/\\])/.test(path) ? (0, import_node_path4.join)((0, import_node_os2.homedir)(), path.slice(1)) : path;
}
var slashed = (path) => import_node_path4.sep === "/" ? path : path.replaceAll(import_node_path4.sep, "/");
function keyOf(text) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(comparable(text))) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  const label = (0, import_node_path4.basename)(comparable(text)).replace(/[^\w-]/g, "_");
  return `${label.slice(0, 40)}-${hash.toString(16)}`;
}

// lib/system/tree.ts
var import_node_fs3 = require("node:fs");
var import_node_path5 = require("node:path");
var SEPARATOR = Buffer.from(import_node_path5.sep);
var bytesOf = (path) => typeof path === "string" ? Buffer.from((0, import_node_path5.toNamespacedPath)(path)) : path;
var child = (dir, name) => Buffer.concat([dir, SEPARATOR, name]);
var childrenOf = (dir) => ifPresent(() => (0, import_node_fs3.readdirSync)(dir, "buffer")) ?? [];
function listing(path) {
  try {
    return ifPresent(() => (0, import_node_fs3.readdirSync)(path, { withFileTypes: true, encoding: "latin1" })) ?? [];
  } catch {
    return void 0;
  }
}
function* foldersUnder(root) {
  const pending = [Buffer.from(root).toString("latin1")];
  for (let dir = pending.pop(); dir !== void 0; dir = pending.pop()) {
    const path = Buffer.from(dir, "latin1");
    const entries = listing(process.platform === "win32" ? path.toString() : path);
    yield { path: path.toString(), names: entries?.map((entry) => entry.name) };
    for (const entry of entries ?? []) {
      if (entry.isDirectory() && entry.name !== ".git") pending.push(dir + import_node_path5.sep + entry.name);
    }
  }
}
function* statsUnder(path) {
  const stat = orElse(() => statOf(path), void 0);
  if (stat) yield stat;
  if (!stat?.isDirectory()) return;
  for (const { name } of listing(path) ?? []) yield* statsUnder(child(path, Buffer.from(name, "latin1")));
}
var diskUse = (stat) => process.platform === "win32" ? stat.size : stat.blocks * 512;
function stampOf(path) {
  let [count2, newest] = [0, 0];
  for (const stat of statsUnder(bytesOf(path))) [count2, newest] = [count2 + 1, Math.max(newest, stat.ctimeMs)];
  return `${count2}:${newest}`;
}
function syncTree(path) {
  const stat = statOf(path);
  if (stat?.isDirectory()) for (const name of childrenOf(bytesOf(path))) syncTree(child(bytesOf(path), name));
  if (stat?.isDirectory() || stat?.isFile()) syncPath(path);
}
function isAheadOf(source, copy2) {
  const stat = statOf(source);
  if (stat?.isFile()) return stat.mtimeMs > (statOf(copy2)?.mtimeMs ?? -Infinity) + 1;
  const [from, to] = [bytesOf(source), bytesOf(copy2)];
  return !!stat?.isDirectory() && childrenOf(from).some((name) => isAheadOf(child(from, name), child(to, name)));
}
function linkType(target, isFolder2) {
  if (!isFolder2) return "file";
  return /^([a-z]:|\\\\\?)\\/i.test(target) ? "junction" : "dir";
}
function copyLink(from, to) {
  if (process.platform === "win32") {
    const target = (0, import_node_fs3.readlinkSync)(from);
    (0, import_node_fs3.symlinkSync)(target, to.toString(), linkType(target, !!ifPresent(() => (0, import_node_fs3.statSync)(from))?.isDirectory()));
  } else (0, import_node_fs3.symlinkSync)((0, import_node_fs3.readlinkSync)(from, "buffer"), to);
}
function copyTree(from, to, folderExists = false) {
  const stat = (0, import_node_fs3.lstatSync)(from);
  if (stat.isSymbolicLink()) copyLink(from, to);
  else if (stat.isFile()) (0, import_node_fs3.copyFileSync)(from, to, import_node_fs3.constants.COPYFILE_FICLONE | import_node_fs3.constants.COPYFILE_EXCL);
  else if (stat.isDirectory()) {
    if (!folderExists) (0, import_node_fs3.mkdirSync)(to, 448);
    const [source, target] = [bytesOf(from), bytesOf(to)];
    for (const name of childrenOf(source)) copyTree(child(source, name), child(target, name));
  } else return;
  if (process.getuid?.() === 0) (0, import_node_fs3.lchownSync)(to, stat.uid, stat.gid);
  if (!stat.isSymbolicLink()) (0, import_node_fs3.chmodSync)(to, stat.mode);
  (0, import_node_fs3.lutimesSync)(to, stat.atimeMs / 1e3, stat.mtimeMs / 1e3);
}

// lib/system/erase.ts
function linkOnTheWay(root, dir) {
  const [top, bottom] = [(0, import_node_path6.resolve)(root), (0, import_node_path6.resolve)(dir)];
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
  requireNoLink(root, (0, import_node_path6.dirname)(file));
  const unlink = () => {
    (0, import_node_fs4.unlinkSync)(file);
    return true;
  };
  return ifPresent(unlink) ?? false;
}
function removeIfEmpty(root, dir) {
  try {
    requireNoLink(root, (0, import_node_path6.dirname)(dir));
    if (!statOf(dir)?.isDirectory()) return false;
    (0, import_node_fs4.rmdirSync)(dir);
    return true;
  } catch {
    return false;
  }
}
function ownFilesIn(root, dir, names) {
  if (!exists(dir) || linkOnTheWay(root, dir)) return [];
  return entriesIn(dir).flatMap((entry) => entry.isFile() && names.test(entry.name) ? (0, import_node_path6.join)(dir, entry.name) : []);
}
function eraseLeaf(path, stat) {
  try {
    (0, import_node_fs4.unlinkSync)(path);
  } catch (error) {
    if (!stat.isSymbolicLink() || errorCode(error) !== "EPERM") throw error;
    (0, import_node_fs4.rmdirSync)(path);
  }
}
var isDotGit = (name) => name.length === 4 && name.toString() === ".git";
function erase(path, device) {
  const stat = statOf(path);
  if (!stat) return 0;
  if (!stat.isDirectory()) {
    eraseLeaf(path, stat);
    return stat.nlink > 1 ? 0 : diskUse(stat);
  }
  let isMounted = device !== void 0 && stat.dev !== device;
  try {
    (0, import_node_fs4.rmdirSync)(path);
    return diskUse(stat);
  } catch (error) {
    isMounted ||= errorCode(error) === "EBUSY" && process.platform === "linux";
  }
  if (isMounted) throw new Refusal(`${path} is a mount point`, "Unmount it first.");
  if ((stat.mode & 448) !== 448) (0, import_node_fs4.chmodSync)(path, stat.mode | 448);
  let freed = diskUse(stat);
  const failures = [];
  for (const name of childrenOf(path).sort((a, b) => Number(isDotGit(a)) - Number(isDotGit(b)))) {
    try {
      if (!isDotGit(name) || failures.length === 0) freed += erase(child(path, name), stat.dev);
    } catch (error) {
      failures.push(error);
    }
  }
  if (failures.length > 0) throw failures.find((error) => error instanceof Refusal) ?? failures[0];
  (0, import_node_fs4.rmdirSync)(path);
  return freed;
}
function eraseTree(root, path) {
  if (!exists(path)) return 0;
  requireNoLink(root, (0, import_node_path6.dirname)(path));
  try {
    return erase(bytesOf(path));
  } catch (error) {
    const prefix2 = { EACCES: "sudo ", EPERM: "sudo ", ENAMETOOLONG: "" }[errorCode(error) ?? ""];
    if (prefix2 === void 0) throw error;
    const why = prefix2 ? "they belong to another user or are in use" : "their paths are too long";
    const hint = `Delete them with \`${prefix2}rm -rf ${shellQuote(path)}\`.`;
    throw new Refusal(`files in ${path} cannot be deleted, as ${why}`, hint);
  }
}

// lib/system/ownership.ts
var import_node_fs5 = require("node:fs");
var import_node_path7 = require("node:path");
var SHARED = 1040;
var isOwnedByUs = ({ uid }) => uid === (process.geteuid?.() ?? uid);
var isRoot = () => process.geteuid?.() === 0;
function ifPossible(action) {
  try {
    action();
  } catch {
  }
}
function inheritAccess(path, keepsMode = false) {
  ifPossible(() => {
    const folder = (0, import_node_fs5.statSync)((0, import_node_path7.dirname)(path));
    if (isRoot() && folder.uid !== 0) (0, import_node_fs5.lchownSync)(path, folder.uid, folder.gid);
    if (keepsMode || (folder.mode & SHARED) !== SHARED) return;
    const stat = (0, import_node_fs5.lstatSync)(path);
    (0, import_node_fs5.chmodSync)(path, stat.mode | (stat.isDirectory() ? 56 : 48));
  });
}
function handBack(home, names, levels = Infinity) {
  const owner = isRoot() ? (0, import_node_fs5.statSync)(home) : void 0;
  if (!owner?.uid) return;
  const visit = (path, left) => ifPossible(() => {
    const stat = (0, import_node_fs5.lstatSync)(path);
    if (stat.uid === 0 && (stat.isDirectory() || stat.nlink === 1)) (0, import_node_fs5.lchownSync)(path, owner.uid, owner.gid);
    if (stat.isDirectory() && left > 0) for (const name of (0, import_node_fs5.readdirSync)(path)) visit((0, import_node_path7.join)(path, name), left - 1);
  });
  for (const name of names) visit((0, import_node_path7.join)(home, name), levels);
}

// lib/system/write.ts
function makeOneDir(dir) {
  if (exists(dir)) return false;
  try {
    (0, import_node_fs6.mkdirSync)(dir);
  } catch (error) {
    if (errorCode(error) === "EEXIST") return false;
    throw error;
  }
  inheritAccess(dir);
  return true;
}
function makeDir(dir, { sync } = {}) {
  if (exists(dir)) return;
  if ((0, import_node_path8.dirname)(dir) !== dir) makeDir((0, import_node_path8.dirname)(dir), { sync });
  if (makeOneDir(dir) && sync) syncPath((0, import_node_path8.dirname)(dir));
}
function writeThrough(draft, data, { mode, sync }, publish) {
  const dropDraft = () => removeFile((0, import_node_path8.dirname)(draft), draft);
  dropDraft();
  try {
    (0, import_node_fs6.writeFileSync)(draft, data, { mode, flag: "wx" });
    if (mode !== void 0) (0, import_node_fs6.chmodSync)(draft, mode);
    inheritAccess(draft, mode !== void 0);
    if (sync) syncPath(draft);
    publish();
  } finally {
    dropDraft();
  }
  if (sync) syncPath((0, import_node_path8.dirname)(draft));
}
var draftOf = (file) => `${file}.${process.pid}.tmp`;
function writeAtomic(file, data, options = {}) {
  writeThrough(draftOf(file), data, options, () => renamePath(draftOf(file), file));
}
function writeAlone(file, data) {
  const draft = `${file}.treekeep.tmp`;
  writeThrough(draft, data, { sync: true }, () => renamePath(draft, file));
}
function writeNew(file, text) {
  if (exists(file)) return;
  writeThrough(draftOf(file), text, {}, () => {
    try {
      (0, import_node_fs6.linkSync)(draftOf(file), file);
    } catch {
      if (!exists(file)) renamePath(draftOf(file), file);
    }
  });
}
function append(file, text, mode) {
  const isNew = !exists(file);
  makeDir((0, import_node_path8.dirname)(file));
  (0, import_node_fs6.appendFileSync)(file, text, { mode });
  if (isNew) inheritAccess(file, mode !== void 0);
}

// lib/state/log.ts
var MAX_BYTES = 512 * 1024;
var isLogLine = shaped({ at: isTime, event: isText, path: optional(isString), message: isString });
var logFile = () => (0, import_node_path9.join)(stateHome(), "log.jsonl");
function log(event, path, message) {
  const file = logFile();
  const line2 = JSON.stringify({ version: 1, at: now(), event, path, message: message.slice(0, 2e3) });
  try {
    if ((statOf(file)?.size ?? 0) > MAX_BYTES) (0, import_node_fs7.renameSync)(file, `${file}.1`);
    append(file, `${line2}
`, 384);
  } catch {
  }
}

// lib/system/stdio.ts
var import_node_fs8 = require("node:fs");
var INPUT_DEADLINE_MS = 5e3;
function pause() {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
}
function writeTo(fd, data) {
  const bytes = typeof data === "string" ? Buffer.from(data) : data;
  for (let done = 0; done < bytes.length; ) {
    try {
      done += (0, import_node_fs8.writeSync)(fd, bytes, done);
    } catch (error) {
      if (errorCode(error) === "EAGAIN") pause();
      else if (["EPIPE", "ECONNRESET", "EOF", "EIO"].includes(errorCode(error) ?? "")) return;
      else throw error;
    }
  }
}
var print = (line2) => writeTo(1, `${line2}
`);
var printError = (line2) => writeTo(2, `${line2}
`);
function unblockInput() {
  if ((0, import_node_fs8.fstatSync)(0).isFile()) return;
  try {
    const legacy = process;
    process.noDeprecation = true;
    new (legacy.binding("pipe_wrap")).Pipe(0).open(0);
  } catch {
    process.stdin.pause();
  }
}
function valueScanner() {
  let depth = 0;
  let quoted = false;
  let escaped = false;
  return (chunk) => {
    for (let i = 0; i < chunk.length; i++) {
      const byte = chunk[i];
      if (escaped) escaped = false;
      else if (byte === 34) quoted = !quoted;
      else if (quoted) escaped = byte === 92;
      else if (byte === 123 || byte === 91) depth++;
      else if ((byte === 125 || byte === 93) && --depth <= 0) return i + 1;
      if (depth > LIMITS.jsonLevels)
        throw new Refusal(`standard input is nested past the limit of ${LIMITS.jsonLevels} levels`);
    }
    return void 0;
  };
}
function readJsonInput() {
  unblockInput();
  const deadline = Date.now() + INPUT_DEADLINE_MS;
  const scan = valueScanner();
  const chunks = [];
  const buffer = Buffer.allocUnsafe(65536);
  for (let total = 0, end; end === void 0; ) {
    let count2;
    try {
      count2 = (0, import_node_fs8.readSync)(0, buffer);
    } catch (error) {
      if (errorCode(error) === "EOF") break;
      if (errorCode(error) !== "EAGAIN") throw error;
      if (Date.now() > deadline) throw new Refusal("no whole JSON value came on standard input within 5 s");
      pause();
      continue;
    }
    if (count2 === 0) break;
    end = scan(buffer.subarray(0, count2));
    total += end ?? count2;
    if (total > LIMITS.payloadBytes) throw tooLarge("standard input", LIMITS.payloadBytes);
    chunks.push(Buffer.from(buffer.subarray(0, end ?? count2)));
  }
  const text = Buffer.concat(chunks).toString().trim();
  if (!text)
    throw new Refusal("standard input is empty", "This program is a hook: it expects an agent's JSON payload.");
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal("standard input is not valid JSON");
  }
}

// lib/git/head.ts
var import_node_path13 = require("node:path");

// lib/git/git-dir.ts
var import_node_fs9 = require("node:fs");
var import_node_path10 = require("node:path");
var MAX_PATH = 32768;
function readLine(file) {
  const text = readText(file, LIMITS.pointerBytes);
  let end = text?.length ?? 0;
  while (text?.[end - 1] === "\n" || text?.[end - 1] === "\r") end--;
  return text?.slice(0, end);
}
function readPointer(file, prefix2 = "") {
  const text = readLine(file);
  const isPath = text?.startsWith(prefix2) && text !== prefix2 && text.length < MAX_PATH && !text.includes("\0");
  return text && isPath ? (0, import_node_path10.resolve)((0, import_node_path10.dirname)(file), text.slice(prefix2.length)) : void 0;
}
var oidIn = (text = "") => /^(?:[0-9a-f]{64}|[0-9a-f]{40})(?=\s|$)/.exec(text)?.[0];
function hasValidHead(gitDir) {
  const file = (0, import_node_path10.join)(gitDir, "HEAD");
  const stat = statOf(file);
  if (stat?.isSymbolicLink()) return (0, import_node_fs9.readlinkSync)(file).startsWith("refs/");
  const text = stat?.isFile() && stat.size <= LIMITS.pointerBytes && ifPresent(() => (0, import_node_fs9.readFileSync)(file, "utf8"));
  return !!text && (/^ref:\s*refs\//.test(text) || !!oidIn(text));
}
var hasStores = (dir) => ["objects", "refs"].every((name) => mayAccess((0, import_node_path10.join)(dir, name), import_node_fs9.constants.X_OK));
var isGitDir = (dir) => hasValidHead(dir) && hasStores(dir);
function commonDirOf(gitDir) {
  if (!hasValidHead(gitDir)) return void 0;
  const file = (0, import_node_path10.join)(gitDir, "commondir");
  const named = exists(file) ? readPointer(file) : gitDir;
  return named && hasStores(named) ? realPath(named) : void 0;
}
function gitDirOf(dir) {
  const dotGit = (0, import_node_path10.join)(dir, ".git");
  const stat = ifPresent(() => (0, import_node_fs9.statSync)(dotGit, { throwIfNoEntry: false }));
  if (stat?.isDirectory()) return exists((0, import_node_path10.join)(dotGit, "HEAD")) ? realPath(dotGit) : void 0;
  const target = stat?.isFile() ? readPointer(dotGit, "gitdir: ") : void 0;
  return target && realPath(target);
}

// lib/git/run.ts
var import_node_os4 = require("node:os");
var import_node_path12 = require("node:path");

// lib/system/mutex.ts
var import_node_fs11 = require("node:fs");
var import_node_path11 = require("node:path");

// lib/system/process.ts
var import_node_fs10 = require("node:fs");
var import_node_os3 = require("node:os");
function parseProcStat(stat) {
  const close = stat.lastIndexOf(")");
  const rest = stat.slice(close + 2).split(" ");
  const name = stat.slice(stat.indexOf("(") + 1, close);
  return { name, parent: Number(rest[1]), start: rest[19] ?? "", zombie: rest[0] === "Z" };
}
function parseProcessRow(row) {
  const [, parent, state, start, name] = /^(\d+) +(\S+) +(\d+|(?:\S+ +){4}\d{4}) +(.*)$/.exec(row.trim()) ?? [];
  if (!start || !name) return void 0;
  const zombie = state?.[0] === "Z";
  return { name: name.replace(/^.*\/|\.exe$/gi, ""), parent: Number(parent), start: start.replace(/ +/g, " "), zombie };
}
function askSystem(pid) {
  const script = `$p = Get-CimInstance Win32_Process -Filter 'ProcessId=${pid}'
    "$($p.ParentProcessId) R $($p.CreationDate.ToFileTimeUtc()) $($p.Name)"`;
  const [command2, ...args] = process.platform === "win32" ? ["powershell.exe", "-NoProfile", "-NonInteractive", "-Command", script] : ["/bin/ps", "-o", "ppid=", "-o", "state=", "-o", "lstart=", "-o", "comm=", "-p", String(pid)];
  const { execFileSync } = require("node:child_process");
  const env = { ...process.env, LC_ALL: "C", TZ: "UTC" };
  return execFileSync(command2, args, { env, encoding: "utf8", stdio: "pipe", timeout: 5e3, windowsHide: true });
}
var ANSWER_MS = 2e3;
var answers = /* @__PURE__ */ new Map();
function inspect(pid) {
  try {
    if (process.platform === "linux") return parseProcStat((0, import_node_fs10.readFileSync)(`/proc/${pid}/stat`, "utf8"));
    if (Date.now() - (answers.get(pid)?.at ?? 0) > ANSWER_MS)
      answers.set(pid, { info: parseProcessRow(askSystem(pid)), at: Date.now() });
    return answers.get(pid)?.info;
  } catch {
    return void 0;
  }
}
var FIRST_PID_NAMESPACE = "4026531836";
var host;
function thisHost() {
  if (host) return host;
  host = (0, import_node_os3.hostname)();
  try {
    const namespace = (0, import_node_fs10.readlinkSync)("/proc/self/ns/pid").replace(/\D/g, "");
    if (namespace !== FIRST_PID_NAMESPACE) host += `+${namespace}`;
  } catch {
  }
  return host;
}
var identify = (pid) => ({ host: thisHost(), pid, start: inspect(pid)?.start });
var own;
function ownId() {
  own ??= identify(process.pid);
  return own;
}
function isRunning({ pid, start }) {
  if (!Number.isInteger(pid) || pid <= 0) return false;
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (errorCode(error) !== "EPERM") return false;
  }
  const info = inspect(pid);
  return !info || !info.zombie && (!start || start === info.start);
}
var isYounger = (parent, child2) => Number(parent?.start) > Number(child2?.start);
function* ancestors() {
  const seen = /* @__PURE__ */ new Set();
  let child2;
  for (let pid = process.ppid; pid > 0 && !seen.has(pid); pid = child2?.parent ?? 0) {
    seen.add(pid);
    const info = inspect(pid);
    if (isYounger(info, child2)) return;
    yield { pid, name: info?.name };
    child2 = info;
  }
}
function isSelfOrAncestor(pid) {
  if (pid === process.pid) return true;
  for (const ancestor of ancestors()) if (ancestor.pid === pid) return true;
  return false;
}
function callerPid() {
  for (const { pid, name = "" } of ancestors()) {
    if (!/^-?(sh|bash|dash|ash|zsh|ksh|fish|env|timeout|cmd|powershell|pwsh)$/i.test(name)) return pid;
  }
  return process.ppid;
}

// lib/system/mutex.ts
var UNSURE_CLAIM_MS = 60 * 60 * 1e3;
var held = /* @__PURE__ */ new Set();
var serial = 0;
var CLAIM = /^[\w-]+@[\w-]+@\d+@[^@]*@\d+$/;
var claimsIn = (dir) => ownFilesIn((0, import_node_path11.dirname)(dir), dir, CLAIM);
var dropClaim = (file) => removeFile((0, import_node_path11.dirname)((0, import_node_path11.dirname)(file)), file);
var Busy = class extends Refusal {
};
function claim({ dir, key, files }, pid, start = "") {
  const file = (0, import_node_path11.join)(dir, [key, keyOf(thisHost()), pid, encodeURIComponent(start), serial++].join("@"));
  (0, import_node_fs11.closeSync)((0, import_node_fs11.openSync)(file, "w"));
  files.add(file);
  return file;
}
function ownerOf(file) {
  const [, host2, pid, start] = (0, import_node_path11.basename)(file).split("@");
  const isLocal = host2 === keyOf(thisHost());
  const isRecent = () => ageOf(file) < UNSURE_CLAIM_MS;
  const runs = !isLocal || isRunning({ pid: Number(pid), start: orElse(() => decodeURIComponent(start ?? ""), "") });
  if (runs && (isLocal && start || isRecent())) return { pid, file, isLocal };
  dropClaim(file);
  return void 0;
}
function rival({ dir, key, files }) {
  for (const file of claimsIn(dir)) {
    const owner = (0, import_node_path11.basename)(file).startsWith(`${key}@`) && !files.has(file) && ownerOf(file);
    if (owner) return owner;
  }
  return void 0;
}
function withdraw(mutex) {
  mutex.files.forEach(dropClaim);
  mutex.files.clear();
}
async function withMutex(dir, subject, action, waitMs = 12e4) {
  const mutex = { dir, key: keyOf(subject), files: /* @__PURE__ */ new Set() };
  const deadline = Date.now() + waitMs;
  requireNoLink((0, import_node_path11.dirname)(dir), dir);
  makeDir(dir);
  for (let round = 1; ; round++) {
    let owner = rival(mutex);
    if (owner === void 0) {
      claim(mutex, process.pid, ownId().start);
      owner = rival(mutex);
      if (owner === void 0) break;
      withdraw(mutex);
    } else if (Date.now() >= deadline) {
      const [where, orElse2] = owner.isLocal ? ["", ""] : [" of another host or container", `; if it has, delete ${owner.file}`];
      throw new Busy(`process ${owner.pid}${where} is busy with ${subject}`, `Try again when it has ended${orElse2}.`);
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
  const start = held.size > 0 && process.platform === "linux" ? identify(pid).start : void 0;
  const claims2 = [...held].map((mutex) => claim(mutex, pid, start));
  return () => claims2.forEach(dropClaim);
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
var childProcess = () => require("node:child_process");
function stop(child2) {
  const signal = (name) => {
    if (child2.pid === void 0) return;
    try {
      if (process.platform !== "win32") process.kill(-child2.pid, name);
      else childProcess().spawnSync("taskkill", ["/pid", String(child2.pid), "/t", "/f"], { windowsHide: true });
    } catch {
    }
  };
  signal("SIGTERM");
  const force = setTimeout(signal, 1e3, "SIGKILL");
  child2.once("close", () => {
    clearTimeout(force);
    signal("SIGKILL");
  });
}
function startFailure(error, command2, cwd) {
  if (errorCode(error) !== "ENOENT") return error;
  if (cwd && !exists(cwd)) return new Refusal(`the folder ${cwd} does not exist`);
  return new NotInstalled(`${command2} was not found on PATH`, `Install ${command2}.`);
}
async function interruptible(action) {
  const onSignal = (signal) => {
    interruption = signal;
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
function runNow(command2, args, { cwd, env, timeoutMs: timeout }) {
  const { error, status, stdout, stderr } = childProcess().spawnSync(command2, args, {
    cwd,
    env,
    timeout,
    maxBuffer: LIMITS.fileBytes,
    stdio: ["ignore", "pipe", "pipe"],
    windowsHide: true
  });
  if (error) throw startFailure(error, command2, cwd);
  return { code: status ?? 1, stdout, stderr: stderr.toString() };
}
function run(command2, args, options) {
  const { cwd, env = userEnvironment(), input, timeoutMs, shell, onOutput } = options;
  return new Promise((resolve12, reject) => {
    if (interruption) return reject(new Refusal(`interrupted by ${interruption}`));
    const child2 = childProcess().spawn(command2, args, {
      cwd,
      env,
      shell,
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
      else resolve12({ code, stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr).toString() });
    });
    try {
      unshare = shareMutexes(child2.pid);
    } catch {
    }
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
  "core.hooksPath": import_node_os4.devNull,
  ...Object.fromEntries(HOOK_EVENTS.map((event) => [`hook.${event}.enabled`, "false"])),
  "core.fsmonitor": "false",
  "gc.auto": "0",
  "maintenance.auto": "false"
};
var REMEDIES = [
  [
    /index file (corrupt|smaller than expected)|unknown index entry format/,
    "Delete the worktree's index and run `git reset` there: the files stay, but nothing is staged."
  ],
  [/index file open failed: Permission denied/, "Make that file readable."],
  [/failed to read .*commondir/, "`treekeep list` names the command that mends it."],
  [/bad object|invalid object|is corrupt/, "`git fsck` tells what is damaged, and `git reflog` where a branch was."]
];
var SYNCED = { "core.fsync": "loose-object,reference", "core.fsyncMethod": "fsync" };
function explicitSite(gitDir, path = gitDir) {
  return { path, gitDir, flags: [`--git-dir=${gitDir}`, `--work-tree=${path}`] };
}
function cleanEnvironment() {
  return Object.fromEntries(Object.entries(userEnvironment()).filter(([name]) => !LEAKED.test(name)));
}
function invocation(site, args, { timeoutMs = DEADLINE_MS, hooks, ...options }) {
  const config = Object.entries({ ...hooks ? {} : QUIET, ...options.config });
  const fixed = { LC_ALL: "C", GIT_OPTIONAL_LOCKS: "0", GIT_CEILING_DIRECTORIES: (0, import_node_path12.dirname)(site.path) };
  const env = { ...cleanEnvironment(), GIT_TERMINAL_PROMPT: "0", ...hooks ? {} : fixed, ...options.env };
  if (process.platform === "win32") config.push(["core.longpaths", "true"]);
  const flags = [...config.flatMap(([key, value]) => ["-c", `${key}=${value}`]), ...site.flags ?? []];
  return { argv: [...flags, ...args], cwd: site.path, env, timeoutMs };
}
function askGitNow(site, args) {
  const { argv, ...options } = invocation(site, args, { timeoutMs: 3e4 });
  return runNow("git", argv, options);
}
async function runGit(site, args, options = {}) {
  const { input, expect = [0], encoding = "utf8" } = options;
  const { argv, ...setting2 } = invocation(site, args, options);
  const bytes = typeof input === "string" ? Buffer.from(input, encoding) : input;
  const { code, stdout, stderr } = await run("git", argv, { ...setting2, input: bytes });
  if (expect.includes(code)) return { code, output: stdout.toString(encoding), stderr };
  await requireGit();
  throw new GitError(
    `git ${args[0]} failed in ${site.path}: ${stderr.trim().slice(-1e3) || `exit ${code}`}`,
    REMEDIES.find(([words]) => words.test(stderr))?.[1]
  );
}
async function git(site, args, options) {
  return (await runGit(site, args, options)).output;
}
async function gitLine(site, args, options) {
  const { code, output: output2 } = await runGit(site, args, { expect: [0, 1], ...options });
  return code === 0 ? output2.replace(/\n$/, "") : void 0;
}
var checked;
function requireGit() {
  checked ??= run("git", ["--version"], { cwd: (0, import_node_path12.dirname)(process.execPath), timeoutMs: 3e4 }).then(({ stdout }) => {
    const [version2 = "of unknown version", major, minor] = /(\d+)\.(\d+)\S*/.exec(stdout.toString()) ?? [];
    if (Number(major) > OLDEST[0] || Number(major) === OLDEST[0] && Number(minor) >= OLDEST[1]) return version2;
    throw new Refusal(`git ${version2} is too old`, `Install git ${OLDEST.join(".")} or later.`);
  });
  return checked;
}

// lib/git/head.ts
var usesReftable = (repository) => exists((0, import_node_path13.join)(repository.commonDir, "reftable"));
function requireOwnRefStore({ commonDir, path }) {
  if (!statOf((0, import_node_path13.join)(commonDir, "refs", "heads"))?.isFile()) return;
  const store = /^[ \t]*refstorage[ \t]*=[ \t"]*(\w+:\/\/.*)/im.exec(readText((0, import_node_path13.join)(commonDir, "config")) ?? "")?.[1];
  if (store)
    throw new Refusal(
      `${path} keeps its refs outside its git directory (extensions.refStorage is ${store}), which is not supported`,
      "Use `git worktree` there."
    );
}
var HEADS = "refs/heads/";
var shortName = (ref2) => ref2.replace(/^refs\/(heads|remotes|tags)\//, "");
function headInFile(gitDir) {
  const text = orElse(() => readLine((0, import_node_path13.join)(gitDir, "HEAD")), "") ?? "";
  return text.startsWith("ref:") ? { branch: shortName(text.slice(4).trim()) } : { detachedAt: oidIn(text) };
}
async function readHead({ gitDir, repository }) {
  if (usesReftable(repository)) {
    const site = explicitSite(gitDir);
    const ref2 = await gitLine(site, ["symbolic-ref", "-q", "HEAD"]);
    return ref2 ? { branch: shortName(ref2) } : { detachedAt: await gitLine(site, ["rev-parse", "-q", "--verify", "HEAD"]) };
  }
  return headInFile(gitDir);
}
var RETURN_FILES = { "rebase-merge/head-name": HEADS, "rebase-apply/head-name": HEADS, BISECT_START: "" };
function returnBranch(gitDir) {
  for (const [file, prefix2] of Object.entries(RETURN_FILES)) {
    const text = readText((0, import_node_path13.join)(gitDir, file))?.trim();
    if (text?.startsWith(prefix2) && !/^[0-9a-f]{40,}$/.test(text)) return text.slice(prefix2.length);
  }
  return void 0;
}
async function occupiedBranch(checkout) {
  return (await readHead(checkout)).branch ?? returnBranch(checkout.gitDir);
}
var textIn = (gitDir, file) => orElse(() => readText((0, import_node_path13.join)(gitDir, file)), "") ?? "";
var hasDamagedHead = (gitDir) => !orElse(() => hasValidHead(gitDir), false);
async function holdsBranch(checkout, branch) {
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
async function operationIn({ gitDir, repository }) {
  const found = Object.entries({ ...OPERATION_REFS, ...OPERATION_FILES }).find(([file]) => exists((0, import_node_path13.join)(gitDir, file)));
  if (found || !usesReftable(repository)) return found?.[1];
  const input = `${Object.keys(OPERATION_REFS).join("\n")}
`;
  const answers2 = lines(await git(explicitSite(gitDir), ["cat-file", "--batch-check"], { input }));
  return Object.values(OPERATION_REFS).find((_, index) => !answers2[index]?.endsWith(" missing"));
}

// lib/system/lists.ts
function uniqueBy(items, key) {
  return [...new Map(items.map((item) => [item[key], item])).values()];
}
var by = (key) => (a, b) => a[key] < b[key] ? -1 : 1;

// lib/system/suggest.ts
function distance(a, b) {
  let older = [];
  let last = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < b.length; j++) {
      const swap = a[i] === b[j - 1] && a[i - 1] === b[j] ? older[j - 1] : void 0;
      const keep = a[i] === b[j] ? last[j] : void 0;
      row.push(keep ?? 1 + Math.min(...[last[j], last[j + 1], row[j], swap].map((cost) => cost ?? Infinity)));
    }
    [older, last] = [last, row];
  }
  return last[b.length] ?? 0;
}
function closest(word, candidates) {
  const typed = word.toLowerCase();
  const limit = Math.min(3, Math.max(1, Math.floor(typed.length / 3)));
  let best;
  let least = limit + 1;
  for (const candidate of candidates) {
    const known = candidate.toLowerCase();
    let cost = Math.abs(known.length - typed.length) > limit ? Infinity : distance(typed, known);
    if (typed.length > 2 && known.startsWith(typed)) cost = Math.min(cost, limit + 0.5);
    if (cost < least && cost < known.length) [best, least] = [candidate, cost];
  }
  return best;
}

// lib/workspace/locate.ts
var import_node_fs16 = require("node:fs");
var import_node_path25 = require("node:path");

// lib/git/admin.ts
var import_node_path14 = require("node:path");
var adminRoot = (repository) => (0, import_node_path14.join)(repository.commonDir, "worktrees");
function registeredPath(gitDir) {
  const dotGit = orElse(() => readPointer((0, import_node_path14.join)(gitDir, "gitdir")), void 0);
  if (dotGit && (0, import_node_path14.basename)(dotGit) === ".git") return (0, import_node_path14.join)(realPath((0, import_node_path14.dirname)((0, import_node_path14.dirname)(dotGit))), (0, import_node_path14.basename)((0, import_node_path14.dirname)(dotGit)));
  return orElse(() => exists((0, import_node_path14.join)(gitDir, "HEAD")), true) ? gitDir : void 0;
}
function linkedWorktrees(repository) {
  return namesIn(adminRoot(repository)).flatMap((id) => {
    const gitDir = (0, import_node_path14.join)(adminRoot(repository), id);
    const path = registeredPath(gitDir);
    return path ? [{ path, gitDir, repository }] : [];
  });
}
var isRegistered = (checkout) => samePath(registeredPath(checkout.gitDir) ?? "", checkout.path);
var usesRelativePaths = (gitDir) => !(0, import_node_path14.isAbsolute)(readText((0, import_node_path14.join)(gitDir, "gitdir")) ?? "/");
function dotGitContent(path, gitDir, isRelative) {
  return `gitdir: ${slashed(isRelative ? (0, import_node_path14.relative)(path, gitDir) : gitDir)}
`;
}
function gitdirContent(path, gitDir, isRelative) {
  return `${slashed(isRelative ? (0, import_node_path14.relative)(gitDir, (0, import_node_path14.join)(path, ".git")) : (0, import_node_path14.join)(path, ".git"))}
`;
}
function clearLockFiles(gitDir, dir = gitDir) {
  for (const file of ownFilesIn(gitDir, dir, /\.lock$/)) removeFile(gitDir, file);
  for (const entry of entriesIn(dir)) if (entry.isDirectory()) clearLockFiles(gitDir, (0, import_node_path14.join)(dir, entry.name));
}
var lockReason = (gitDir) => readText((0, import_node_path14.join)(gitDir, "locked"))?.trim();
var addLock = (gitDir, reason) => writeNew((0, import_node_path14.join)(gitDir, "locked"), `${reason}
`);
var swapLock = (gitDir, reason) => writeAtomic((0, import_node_path14.join)(gitDir, "locked"), `${reason}
`);
var removeLock = (gitDir) => removeFile(gitDir, (0, import_node_path14.join)(gitDir, "locked"));

// lib/git/discover.ts
var import_node_path16 = require("node:path");

// lib/git/provenance.ts
var import_node_fs12 = require("node:fs");
var import_node_path15 = require("node:path");
var RefusedByGit = class extends Refusal {
};
var accepted = /* @__PURE__ */ new Set();
function requireAccepted(dir) {
  if (accepted.has(dir)) return;
  const { code, stderr } = askGitNow({ path: dir }, ["rev-parse", "--git-dir"]);
  if (code === 0) return void accepted.add(dir);
  if (!stderr.includes("safe.directory")) throw new RefusedByGit(`git refuses ${dir}: ${stderr.trim()}`);
  const allow = `git config --global --add safe.directory ${shellQuote(dir)}`;
  throw new RefusedByGit(
    `${dir} belongs to another user, so git refuses it`,
    `Run as its owner, or allow it: ${allow}`
  );
}
function requireOwner(top, gitDir) {
  const stats = [top, (0, import_node_path15.join)(top, ".git"), gitDir].flatMap((path) => statOf(path) ?? []);
  if (!stats.every(isOwnedByUs)) requireAccepted(top);
}
function mayBeIn(index, gitDir, path) {
  const isSpelledOut = (index[7] === 2 || index[7] === 3) && !namesIn(gitDir).some((name) => /^sharedindex/.test(name));
  return !isSpelledOut || /[^ -~]/.test(path) || index.toString("latin1").toLowerCase().includes(path.toLowerCase());
}
function isTracked(path, mode = "") {
  const lists = ({ stdout }) => fields(stdout.toString()).some((record) => record.startsWith(mode));
  for (const top of upward((0, import_node_path15.dirname)(path))) {
    const gitDir = orElse(() => gitDirOf(top), void 0);
    const commonDir = gitDir && commonDirOf(gitDir);
    const isDamaged = () => statOf((0, import_node_path15.join)(top, ".git"))?.isFile() || exists((0, import_node_path15.join)(top, ".git", "objects"));
    if (!commonDir && orElse(isDamaged, false)) return true;
    if (!gitDir || !commonDir) continue;
    const isPassed = (other) => isWithin(path, other.path) && !isWithin(top, other.path);
    if (linkedWorktrees({ path: top, commonDir }).some(isPassed)) return true;
    const inside = slashed((0, import_node_path15.relative)(top, path));
    if (inside.startsWith(".git/")) return false;
    const index = readBytes((0, import_node_path15.join)(gitDir, "index"));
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
var isTrackedLink = (path) => isTracked(path, "120000");
var IN_TRASH = /(^|\/)treekeep\/trash\/[^/]+\/\d+\/tree\//;
function cameWithClone(gitDir) {
  const names = gitDir.split(import_node_path15.sep);
  if (names.at(-1) === ".git" || names.at(-3) === ".git" && names.at(-2) === "worktrees") return false;
  const inside = names.slice(names.lastIndexOf(".git") + 1).join("/");
  return IN_TRASH.test(inside) || isTracked((0, import_node_path15.join)(gitDir, "HEAD"));
}
var MAX_LINKS = 40;
function committedLinkOut(root, path) {
  const links = [];
  let [reached, ahead] = [root, (0, import_node_path15.relative)(root, path).split(import_node_path15.sep)];
  for (let name = ahead.shift(); name !== void 0 && links.length < MAX_LINKS; name = ahead.shift()) {
    const next = (0, import_node_path15.join)(reached, name);
    if (!orElse(() => statOf(next), void 0)?.isSymbolicLink()) reached = next;
    else {
      const target = (0, import_node_fs12.readlinkSync)(next);
      links.push(next);
      reached = (0, import_node_path15.parse)(target).root || reached;
      ahead = [...target.slice((0, import_node_path15.parse)(target).root.length).split(import_node_path15.sep === "/" ? import_node_path15.sep : /[/\\]/), ...ahead];
    }
  }
  const isInside = (place2) => isWithin(place2, root) && !/(^|[/\\])\.git([/\\]|$)/i.test((0, import_node_path15.relative)(root, place2));
  if (links.length === 0 || isInside(reached) && links.length < MAX_LINKS) return void 0;
  return links.find((link2) => isInside(link2) && isTrackedLink(link2));
}

// lib/git/discover.ts
var isLinked = (checkout) => checkout.gitDir !== checkout.repository.commonDir;
function repositoryOf(commonDir, known) {
  const owns = (dir) => dir !== void 0 && samePath(gitDirOf(dir) ?? "", commonDir);
  if ((0, import_node_path16.basename)(commonDir) === ".git" && known === void 0) return { path: (0, import_node_path16.dirname)(commonDir), commonDir };
  const configured = () => {
    const value = /^[ \t]*worktree[ \t]*=(.*)/m.exec(readText((0, import_node_path16.join)(commonDir, "config")) ?? "")?.[1];
    return value && realPath((0, import_node_path16.resolve)(commonDir, value.trim().replace(/^"|"$/g, "")));
  };
  const path = [known, (0, import_node_path16.dirname)(commonDir)].find(owns) ?? [configured()].find(owns);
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
    const checkout = orElse(() => checkoutAt(dir), void 0);
    if (checkout) return checkout;
  }
  return void 0;
}
function* searched(start) {
  const { GIT_CEILING_DIRECTORIES: ceilings = "", GIT_DISCOVERY_ACROSS_FILESYSTEM: across = "" } = process.env;
  const tops = ceilings.split(import_node_path16.delimiter).filter(import_node_path16.isAbsolute).map(realPath);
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
    const checkout = orElse(() => checkoutAt(dir), void 0);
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
    throw new Refusal(
      `${commonDir} is not a git directory`,
      "It needs a valid HEAD, and the folders objects and refs."
    );
  requireOwner(path, commonDir);
}

// lib/state/records.ts
var import_node_path17 = require("node:path");
var FORMAT_VERSION = 1;
var Unreadable = class extends Refusal {
};
var Damaged = class extends Unreadable {
};
function readRecord(file, isWhole) {
  let text;
  try {
    text = readText(file);
  } catch (error) {
    throw new Unreadable(causeOf(error), hintOf(error));
  }
  if (text === void 0) return void 0;
  const record = orElse(() => JSON.parse(text), void 0);
  const version2 = isObject(record) ? record.version : void 0;
  if (typeof version2 === "number" && version2 > FORMAT_VERSION)
    throw new Unreadable(`${file} is from a newer treekeep`, "Upgrade treekeep.");
  if (version2 !== FORMAT_VERSION || !isWhole(record))
    throw new Damaged(`${file} is damaged`, "Repair or delete that file.");
  return record;
}
var readIfWhole = (file, isWhole) => orElse(() => readRecord(file, isWhole), void 0);
function updateRecord(file, record, options = {}) {
  try {
    readRecord(file, isObject);
  } catch (error) {
    if (!(options.overDamaged && error instanceof Damaged)) throw error;
  }
  writeAtomic(file, `${JSON.stringify({ version: FORMAT_VERSION, ...record })}
`, options);
}
function writeRecord(file, record, options) {
  makeDir((0, import_node_path17.dirname)(file), options);
  updateRecord(file, record, options);
}
var isStamp = shaped({ at: isTime });

// lib/workspace/identity.ts
var import_node_fs15 = require("node:fs");
var import_node_path24 = require("node:path");

// lib/git/index-file.ts
var import_node_path19 = require("node:path");

// lib/system/scratch.ts
var import_node_fs13 = require("node:fs");
var import_node_os5 = require("node:os");
var import_node_path18 = require("node:path");
async function withScratch(action) {
  const dir = (0, import_node_fs13.mkdtempSync)((0, import_node_path18.join)((0, import_node_os5.tmpdir)(), "treekeep-"));
  try {
    return await action(dir);
  } finally {
    eraseTree((0, import_node_os5.tmpdir)(), dir);
  }
}

// lib/git/index-summary.ts
var STAT_BYTES = 40;
var MODE_AT = 24;
var NAME_LENGTH = 4095;
var [FILE, LINK] = [8, 10];
function endOfPlainEntries(index, idBytes) {
  const isCompressed = index.readUInt32BE(4) === 4;
  let at = 12;
  for (let left = index.readUInt32BE(8), length = 0; left > 0; left--) {
    const type = index[at + MODE_AT] || index[at + MODE_AT + 1] ? 0 : (index[at + MODE_AT + 2] ?? 0) >> 4;
    let name = at + STAT_BYTES + idBytes + 2;
    const flags = (index[name - 2] ?? 255) << 8 | (index[name - 1] ?? 0);
    if (type !== FILE && type !== LINK || flags >= NAME_LENGTH) return void 0;
    let shared = 0;
    if (isCompressed) {
      let dropped = (index[name] ?? 0) & 127;
      while ((index[name++] ?? 0) & 128) dropped = dropped + 1 << 7 | (index[name] ?? 0) & 127;
      shared = length - dropped;
    }
    length = flags;
    const end = name + length - shared;
    if (end < name || index[end] !== 0) return void 0;
    at = isCompressed ? end + 1 : at + (end - at + 8 & ~7);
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
  if (![2, 3, 4].includes(index.readUInt32BE(4))) return void 0;
  return summarize(index, 20) ?? summarize(index, 32);
}

// lib/git/objects.ts
var asInput = (items) => [...items].map((item) => `${item}
`).join("");
async function objectTypes(site, names) {
  const options = { input: asInput(names), env: { GIT_NO_LAZY_FETCH: "1" } };
  const rows = lines(await git(site, ["cat-file", "--batch-check"], options)).map((line2) => line2.split(" "));
  return new Map(rows.filter((row) => row.length === 3).map(([oid = "", type = ""]) => [oid, type]));
}
function commitText(tree, parents, message) {
  const who = `treekeep <treekeep@invalid> ${Math.floor(Date.now() / 1e3)} +0000`;
  return asInput([
    `tree ${tree}`,
    ...parents.map((oid) => `parent ${oid}`),
    `author ${who}`,
    `committer ${who}`,
    "",
    message
  ]);
}
async function writeCommit(site, tree, parents, message) {
  const input = commitText(tree, parents, message);
  return (await git(site, ["hash-object", "-t", "commit", "-w", "--stdin"], { input, config: SYNCED })).trim();
}
var LASTING = ["--branches", "--tags", "--remotes"];
async function commitsBeyond(site, tips, others) {
  if (tips.length === 0) return /* @__PURE__ */ new Map();
  const flags = others.filter((other) => other.startsWith("--"));
  const input = asInput([...tips, ...others.filter((other) => !flags.includes(other)).map((oid) => `^${oid}`)]);
  const output2 = await git(site, ["rev-list", "--ignore-missing", "--parents", "--stdin", "--not", ...flags], {
    input
  });
  const rows = lines(output2).map((line2) => line2.split(" "));
  return new Map(rows.map(([oid = "", ...parents]) => [oid, parents]));
}

// lib/git/index-file.ts
var utf8 = (latin1) => Buffer.from(latin1, "latin1").toString();
var pathOf = (record) => record.slice(record.indexOf("	") + 1);
var fileOf = (dir, record) => Buffer.concat([Buffer.from(`${dir}/`), Buffer.from(pathOf(record), "latin1")]);
function onIndexOf(site, records, args) {
  return withScratch(async (dir) => {
    const config = { ...SYNCED, "core.splitIndex": "false", "index.sparse": "false", "core.ignoreStat": "false" };
    const options = { env: { GIT_INDEX_FILE: (0, import_node_path19.join)(dir, "index") }, config, encoding: "latin1" };
    const input = records.map((record) => `${record}\0`).join("");
    await git(site, ["update-index", "-z", "--index-info"], { ...options, input });
    return git(site, args, options);
  });
}
var plainIndex = ({ gitDir }) => summarizePlainIndex(gitDir ? readBytes((0, import_node_path19.join)(gitDir, "index")) : void 0);
async function scanIndex(site) {
  if (plainIndex(site)) return { submodules: [], hiddenEdits: [] };
  const submodules = [];
  const flagged = [];
  for (const line2 of fields(await git(site, ["ls-files", "-v", "-s", "-z"], { encoding: "latin1" }))) {
    const record = line2.slice(2);
    const onDisk = () => exists(fileOf(site.path, record));
    if (record.startsWith("160000")) submodules.push(utf8(pathOf(record)));
    else if (line2[0] === "h" || (line2[0] === "S" || line2[0] === "s") && onDisk()) flagged.push(record);
  }
  const edited = flagged.length > 0 ? await onIndexOf(site, flagged, ["ls-files", "-m", "-z"]) : "";
  return { submodules: [...new Set(submodules)], hiddenEdits: fields(edited).map(utf8) };
}
async function writeTree(site) {
  const listing2 = await git(site, ["ls-files", "-s", "--resolve-undo", "-z"], { encoding: "latin1" });
  const records = fields(listing2).map((record) => record.replace(/ (\d)\t/, " 0	stage$1/"));
  return (await onIndexOf(site, records, ["write-tree", "--missing-ok"])).trim();
}
async function indexedObjects(site, names = []) {
  const noted = plainIndex(site)?.tree;
  const types = await objectTypes(site, new Set([names, noted ?? []].flat()));
  const tree = noted && types.get(noted) === "tree" ? noted : await writeTree(site);
  types.delete(tree);
  return { tree, types };
}
async function hasIndexedFile(site) {
  const config = { "core.trustctime": "true", "core.checkStat": "default" };
  const touched = new Set(fields(await git(site, ["diff-files", "-z", "--name-only"], { config })));
  const listing2 = fields(await git(site, ["ls-files", "-v", "-s", "-z"]));
  return listing2.some((line2) => line2.startsWith("H 100") && !touched.has(pathOf(line2)));
}
async function trackedUnder(site, paths) {
  if (paths.length === 0) return [];
  return fields(await git(site, ["ls-files", "-z", "--", ...paths], { env: { GIT_LITERAL_PATHSPECS: "1" } }));
}
async function trackedAmong(site, paths) {
  const tracked = await trackedUnder(site, paths);
  return new Set(paths.filter((path) => tracked.some((one) => one === path || one.startsWith(`${path}/`))));
}

// lib/git/strayed.ts
var import_node_path20 = require("node:path");
var namedBy = (dir) => orElse(() => gitDirOf(dir), "") ?? "";
function placeInRepository({ path, gitDir, repository }, fits) {
  const inside = path.split(import_node_path20.sep).map((_, index, names) => (0, import_node_path20.join)(repository.path, ...names.slice(index)));
  return inside.find((dir) => (0, import_node_path20.basename)(namedBy(dir)) === (0, import_node_path20.basename)(gitDir) && fits(namedBy(dir)));
}
function strayedTo(checkout) {
  const { path, gitDir } = checkout;
  const siblings = namesIn((0, import_node_path20.dirname)(path)).filter((name) => name[0] !== "." || name === (0, import_node_path20.basename)(path));
  const near = siblings.map((name) => (0, import_node_path20.join)((0, import_node_path20.dirname)(path), name)).find((dir) => samePath(namedBy(dir), gitDir));
  if (near) return realPath(near);
  return placeInRepository(checkout, (named) => !exists(named));
}

// lib/state/known.ts
var import_node_path21 = require("node:path");
var isKnown = shaped({ root: isFullPath, commonDir: optional(isFullPath) });
var fileIn = (dir, subject) => (0, import_node_path21.join)(stateHome(), dir, `${keyOf(subject)}.json`);
var knownFile = ({ root, commonDir }) => fileIn("known", commonDir ?? root);
function readKnown(file, onUnreadable) {
  try {
    return readRecord(file, isKnown);
  } catch (error) {
    onUnreadable?.(file, error);
    return void 0;
  }
}
var knownRoot = (commonDir) => readKnown(fileIn("known", commonDir))?.root;
function remember(known) {
  if (readKnown(knownFile(known))?.root !== known.root) writeRecord(knownFile(known), known);
}
function allKnown(onUnreadable) {
  const dir = (0, import_node_path21.join)(stateHome(), "known");
  return namesIn(dir).flatMap((name) => name.endsWith(".json") && readKnown((0, import_node_path21.join)(dir, name), onUnreadable) || []);
}
var isPrompted = shaped({ commonDir: isFullPath });

// lib/workspace/model.ts
var import_node_fs14 = require("node:fs");
var import_node_path22 = require("node:path");
var isWorkspaceRecord = shaped({
  name: isText,
  createdAt: isTime,
  folder: optional(shaped({ path: isFullPath, root: isFullPath })),
  inner: each(shaped({ path: isBelow, commonDir: isFullPath }))
});
var isMemberRecord = shaped({
  branch: isText,
  ownsBranch: isBoolean,
  start: optional(isOid),
  target: optional(isText),
  request: optional(isBoolean),
  top: optional(isText),
  config: optional(isString)
});
var storeOf = (commonDir) => (0, import_node_path22.join)(commonDir, "treekeep");
var homeOfStore = ({ repository }) => repository?.commonDir ?? stateHome();
var ownDir = (gitDir) => (0, import_node_path22.join)(gitDir, "treekeep");
var memberFile = (gitDir) => (0, import_node_path22.join)(ownDir(gitDir), "member.json");
var workspaceFile = (stateDir) => (0, import_node_path22.join)(stateDir, "workspace.json");
var folderStates = () => (0, import_node_path22.join)(stateHome(), "workspaces");
var folderStateDir = (path) => (0, import_node_path22.join)(folderStates(), keyOf(path));
var flat = (name) => name.replaceAll("/", "+");
var clientMarker = (gitDir) => (0, import_node_path22.join)(gitDir, "CLAUDE_BASE");
var isFolder = (workspace) => workspace.record?.folder !== void 0;
var isClientMade = ({ members: [top] }) => !!top && (0, import_node_fs14.existsSync)(clientMarker(top.gitDir));
var isManaged = (workspace) => !!workspace.record || isClientMade(workspace);
function projectOf(found) {
  const { commonDir } = found;
  const repository = found.path === commonDir ? repositoryOf(commonDir, knownRoot(commonDir)) : found;
  return { root: repository.path, store: storeOf(commonDir), repository };
}
function folderProject(root) {
  return { root, store: (0, import_node_path22.join)(stateHome(), "folders", keyOf(root)) };
}

// lib/workspace/sightings.ts
var import_node_path23 = require("node:path");
var isSighting = shaped({ host: isText, parent: isText });
var sightingFile = (stateDir) => (0, import_node_path23.join)(stateDir, "seen.json");
var sightingIn = ({ ino, birthtimeMs }) => ({ host: thisHost(), parent: `${ino}:${birthtimeMs}` });
function wasSeenIn(parent, stateDir) {
  const [now2, then] = [sightingIn(parent), readIfWhole(sightingFile(stateDir), isSighting)];
  return now2.host === then?.host && now2.parent === then.parent;
}
var isOnDiskOf = (root, parent) => parent.dev === statOf(root)?.dev;
function whyMaybeAway(path, root, stateDir) {
  const parent = statOf((0, import_node_path23.dirname)(path));
  if (!parent) return "missing along with the folder around it: its disk may be away";
  if (exists(sightingFile(stateDir))) {
    const elsewhere = "missing here: it was last seen by another machine or container, or its disk may be away";
    return wasSeenIn(parent, stateDir) ? void 0 : elsewhere;
  }
  const isInSight = isOnDiskOf(root, parent) && (isWithin(path, root) || namesIn((0, import_node_path23.dirname)(path)).length > 0);
  return isInSight ? void 0 : "missing, and its disk may be away";
}
function noteSighting({ path, project: { root }, stateDir }) {
  const [file, parent] = [sightingFile(stateDir), statOf((0, import_node_path23.dirname)(path))];
  if (!parent || isWithin(path, root) && isOnDiskOf(root, parent)) removeFile((0, import_node_path23.dirname)(stateDir), file);
  else if (!wasSeenIn(parent, stateDir)) {
    makeOneDir(stateDir);
    orElse(() => updateRecord(file, sightingIn(parent), { overDamaged: true }), void 0);
  }
}

// lib/workspace/identity.ts
var not = (is, cause, hint) => ({
  is,
  why: new Refusal(cause, hint)
});
var EMPTY = not("away", "its folder is empty: its disk may be away");
function absent(path, root, stateDir) {
  const doubt = whyMaybeAway(path, root, stateDir);
  return doubt ? not("away", doubt) : { is: "missing" };
}
var writing = (text, file) => `printf '%s\\n' ${shellQuote(text.trim())} > ${shellQuote(file)}`;
function originalOf({ path, gitDir }) {
  const named = orElse(() => gitDirOf(path), void 0);
  const isTwin = named && !samePath(named, gitDir) && (0, import_node_path24.basename)(named) === (0, import_node_path24.basename)(gitDir);
  return isTwin && isRegistered({ path, gitDir: named }) ? named : void 0;
}
function rivalFor({ path, gitDir, repository }) {
  if (isWithin(path, repository.path)) return void 0;
  const others = [checkoutAround((0, import_node_path24.dirname)(path))?.repository, ...allKnown()].flatMap((one) => one?.commonDir ?? []);
  const registers = (commonDir) => isRegistered({ path, gitDir: (0, import_node_path24.join)(commonDir, "worktrees", (0, import_node_path24.basename)(gitDir)) });
  return others.find((commonDir) => !samePath(realPath(commonDir), repository.commonDir) && registers(commonDir));
}
function repair({ path, gitDir, repository }, moved) {
  const words = ["git", "-C", repository.path, "worktree", "repair", ...moved ? [moved] : []];
  if (!linkedWorktrees(repository).some(originalOf)) return `\`${words.map(shellQuote).join(" ")}\``;
  const folder = moved ?? path;
  const there = writing(dotGitContent(folder, gitDir, false), (0, import_node_path24.join)(folder, ".git"));
  return `\`${there} && ${writing(gitdirContent(folder, gitDir, false), (0, import_node_path24.join)(gitDir, "gitdir"))}\``;
}
function whoseElse(checkout, named) {
  const { path, gitDir } = checkout;
  if (!originalOf(checkout)) {
    const hint2 = `If it is still this worktree, move its .git away and run ${repair(checkout)}.`;
    return not("foreign", `${path} is now a checkout of ${named}`, `${hint2} If not, move the folder away.`);
  }
  const copy2 = placeInRepository(checkout, (other) => samePath(other, named));
  const hint = copy2 ? `To connect its copy: ${repair(checkout, copy2)}` : `To forget it in this copy, delete ${gitDir}.`;
  return not("foreign", `${path} belongs to ${(0, import_node_path24.dirname)((0, import_node_path24.dirname)(named))}, of which this repository is a copy`, hint);
}
function howWhole({ path, gitDir, repository }) {
  const [head, common] = [(0, import_node_path24.join)(gitDir, "HEAD"), (0, import_node_path24.join)(gitDir, "commondir")];
  const commonDir = commonDirOf(gitDir);
  if (!commonDir && !hasValidHead(gitDir))
    return not("broken", `${head} is damaged`, `Name its branch with \`${writing("ref: refs/heads/BRANCH", head)}\`.`);
  if (!samePath(commonDir ?? "", repository.commonDir))
    return not("broken", `${common} is damaged`, `Mend it with \`${writing("../..", common)}\`.`);
  requireOwner(path, gitDir);
  return { is: "present" };
}
function examine(checkout) {
  const { path, gitDir, repository } = checkout;
  if (path === gitDir) {
    readLine((0, import_node_path24.join)(gitDir, "gitdir"));
    const mend = writing("FOLDER/.git", (0, import_node_path24.join)(gitDir, "gitdir"));
    return not("broken", `${(0, import_node_path24.join)(gitDir, "gitdir")} is damaged`, `Name the worktree's folder with \`${mend}\`.`);
  }
  if (isMangled(path)) return not("broken", "at a path that is no UTF-8", "Rename it with `git worktree move`.");
  const stat = statOf(path);
  if (!stat?.isDirectory()) {
    const place2 = strayedTo(checkout);
    if (place2) return not("broken", `now at ${place2}`, `Tell git with ${repair(checkout, place2)}.`);
    if (!stat) return absent(path, repository.path, ownDir(gitDir));
    if (!(0, import_node_fs15.existsSync)(path)) return not("away", "replaced by a link that leads nowhere: its disk may be away");
    return not("foreign", `${path} has been replaced by a file or link`, "Move that away.");
  }
  const named = gitDirOf(path);
  if (named && samePath(named, gitDir)) return howWhole(checkout);
  if (named && exists(named)) return whoseElse(checkout, named);
  if (namesIn(path).length === 0) return EMPTY;
  const rival2 = rivalFor(checkout);
  if (rival2) {
    const hint2 = "One repository is a copy of the other: run `git worktree repair` in the original only.";
    return not("foreign", `${path} has no sound .git, and ${rival2} registers it too`, hint2);
  }
  const dotGit = statOf((0, import_node_path24.join)(path, ".git"));
  const first = dotGit && !dotGit.isFile() ? "move that away and " : "";
  const hint = `If the folder is this worktree, ${first}run ${repair(checkout)}. If not, move the folder away.`;
  const fault = named ? `names ${named}, which does not exist` : `is ${dotGit ? "damaged" : "gone"}`;
  return not("broken", `${(0, import_node_path24.join)(path, ".git")} ${fault}`, hint);
}
function identityOf(checkout) {
  try {
    return examine(checkout);
  } catch (error) {
    const hint = hintOf(error) ?? `Mend that, and run ${repair(checkout)}.`;
    return not(error instanceof RefusedByGit ? "foreign" : "broken", causeOf(error), hint);
  }
}
var BIRTH_SLACK_MS = 100;
function isAsMade({ path, stateDir }, { birthtimeMs }) {
  return !exists((0, import_node_path24.join)(path, ".git")) && birthtimeMs <= (statOf(workspaceFile(stateDir))?.mtimeMs ?? 0) + BIRTH_SLACK_MS;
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
    if (!stat.isDirectory() || exists((0, import_node_path24.join)(path, ".git")))
      return not("foreign", `${path} has been replaced`, "Move what is there away.");
    const hint = `If it is this workspace, run \`touch ${shellQuote(workspaceFile(stateDir))}\`. If not, move it away.`;
    return not("foreign", `${path} is newer than its record, so it may have been replaced`, hint);
  } catch (error) {
    return not("broken", causeOf(error), hintOf(error));
  }
}
var isGone = ({ is }) => is === "missing" || is === "away";
var faultIn = (identity) => identity.is === "broken" || identity.is === "foreign" ? identity.why : void 0;
function isThere(identity) {
  const fault = faultIn(identity);
  if (fault) throw fault;
  return identity.is === "present";
}
async function repairLink(checkout) {
  const { path, gitDir, repository } = checkout;
  const dotGit = (0, import_node_path24.join)(path, ".git");
  if (identityOf(checkout).is !== "broken" || path === gitDir) return false;
  if (orElse(() => exists(dotGit) || !statOf(path)?.isDirectory(), true)) return false;
  const isShown = async () => {
    await git(repository, ["rev-parse", "--git-dir"]);
    return hasIndexedFile(explicitSite(gitDir, path));
  };
  if (!await isShown().catch(() => false)) return false;
  writeAtomic(dotGit, dotGitContent(path, gitDir, usesRelativePaths(gitDir)));
  log("repair", path, "wrote its lost .git file again");
  return true;
}

// lib/workspace/locate.ts
function registeredAt(commonDir, path) {
  const checkout = orElse(() => checkoutAt(path), void 0);
  if (checkout?.repository.commonDir === commonDir && isLinked(checkout) && isRegistered(checkout)) return checkout;
  return linkedWorktrees(repositoryOf(commonDir)).find((worktree) => samePath(worktree.path, path));
}
var withRecord = (checkout) => ({
  ...checkout,
  record: readRecord(memberFile(checkout.gitDir), isMemberRecord)
});
function innerMembers(path, record) {
  const found = record?.inner.flatMap((inner) => registeredAt(inner.commonDir, (0, import_node_path25.join)(path, inner.path)) ?? []);
  return found?.map(withRecord) ?? [];
}
function checked2(workspace) {
  const top = isFolder(workspace) ? [identityOfTop(workspace)] : [];
  const fault = [...top, ...workspace.members.map(identityOf)].map(faultIn).find(Boolean);
  return fault ? { ...workspace, problem: describe(fault) } : workspace;
}
function folderWorkspace(stateDir) {
  const record = readRecord(workspaceFile(stateDir), isWorkspaceRecord);
  if (!record?.folder) return void 0;
  const { path, root } = record.folder;
  const members = innerMembers(path, record);
  return checked2({ name: record.name, path, project: folderProject(root), stateDir, record, members });
}
function standalone(member) {
  const { path, gitDir, repository } = member;
  return { name: (0, import_node_path25.basename)(path), path, project: projectOf(repository), stateDir: ownDir(gitDir), members: [member] };
}
function ownerOf2(member, top) {
  const above = () => checkoutAround((0, import_node_path25.resolve)(member.repository.path, ".."))?.repository.commonDir;
  const parent = (commonDir) => commonDir ? registeredAt(commonDir, top) : void 0;
  const owner = folderWorkspace(folderStateDir(top)) ?? workspaceOfMaybe(parent(checkoutAt(top)?.repository.commonDir ?? above()));
  return owner?.members.some(({ gitDir }) => gitDir === member.gitDir) ? owner : void 0;
}
var workspaceOfMaybe = (checkout) => checkout && workspaceOf(checkout);
function workspaceOf(checkout) {
  try {
    const member = withRecord(checkout);
    const alone = standalone(member);
    if (member.record?.top) return ownerOf2(member, (0, import_node_path25.resolve)(member.path, member.record.top)) ?? checked2(alone);
    const record = readRecord(workspaceFile(alone.stateDir), isWorkspaceRecord);
    if (!record) return checked2(alone);
    const inner = record.inner.length === 0 || identityOf(member).is === "foreign" ? [] : innerMembers(member.path, record);
    return checked2({ ...alone, name: record.name, record, members: [member, ...inner] });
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
  return workspaceOfMaybe(innermost ?? (top && isLinked(top) && isRegistered(top) ? top : void 0));
}
function workspacesOf(project) {
  if (project.repository) return linkedWorktrees(project.repository).map(workspaceOf);
  return namesIn(folderStates()).flatMap((key) => {
    try {
      const workspace = folderWorkspace((0, import_node_path25.join)(folderStates(), key));
      return workspace?.project.store === project.store ? workspace : [];
    } catch {
      return [];
    }
  });
}
function reload(workspace) {
  if (isFolder(workspace)) return folderWorkspace(workspace.stateDir);
  const [top] = workspace.members;
  if (!top || !isRegistered(top)) return void 0;
  return top.record?.top ? checked2({ ...workspace, problem: void 0 }) : workspaceOf(top);
}
var isMissing = (workspace) => !(0, import_node_fs16.existsSync)((0, import_node_path25.join)(workspace.path, ".git")) && isGone(identityOfTop(workspace));
async function repaired(workspace) {
  let hasChanged = false;
  for (const member of workspace.problem ? workspace.members : [])
    hasChanged = await repairLink(member) || hasChanged;
  return hasChanged && workspace.members[0] && workspaceOf(workspace.members[0]) || workspace;
}

// lib/workspace/project.ts
var import_node_path26 = require("node:path");
function projectAt(path, workspace = workspaceAt(path)) {
  if (workspace) return workspace.project;
  const repository = discover(path)?.repository;
  return repository ? projectOf(repository) : folderProject(realPath(path));
}
var asKnown = ({ root, repository }) => ({ root, commonDir: repository?.commonDir });
function noteProject(project) {
  try {
    remember(asKnown(project));
  } catch {
  }
}
function isPresent({ root, repository, store }) {
  try {
    return repository ? namesIn(repository.commonDir).some((name) => name !== (0, import_node_path26.basename)(store)) : exists(root);
  } catch {
    return true;
  }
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

// lib/workspace/trash/damaged.ts
var import_node_path34 = require("node:path");

// lib/workspace/intent.ts
var import_node_path27 = require("node:path");
var intentsDir = (project) => (0, import_node_path27.join)(project.store, "intents");
function intentFiles(project, name) {
  const prefix2 = name === void 0 ? "" : `${keyOf(flat(name))}.`;
  return namesIn(intentsDir(project)).filter((file) => file.startsWith(prefix2) && file.endsWith(".json")).sort((a, b) => b.length - a.length).map((file) => (0, import_node_path27.join)(intentsDir(project), file));
}
var isChange = shaped({
  path: isBelow,
  head: optional(isText),
  index: optional(isText),
  kind: optional(isText)
});
var COMMON = { name: isText, path: isFullPath };
var SHAPES = [
  shaped({
    ...COMMON,
    op: among("create"),
    isNew: isBoolean,
    members: each(shaped({ path: isFullPath, commonDir: isFullPath, branch: isText, from: optional(isOid) }))
  }),
  shaped({
    ...COMMON,
    op: among("carry"),
    cargo: each(shaped({ from: isFullPath, to: isFullPath, head: optional(isOid), changes: each(isChange) }))
  }),
  shaped({ ...COMMON, op: among("remove", "restore"), entry: isText, returned: optional(each(isString)) })
];
var fileNameOf = (intent) => `${keyOf(flat(intent.name))}${"entry" in intent ? `.${intent.entry}` : ""}.json`;
function intentIn(file) {
  const isIntent = (value) => SHAPES.some((fits) => fits(value));
  return readRecord(file, (value) => isIntent(value) && fileNameOf(value) === (0, import_node_path27.basename)(file));
}
function readIntent(project, name) {
  const [file] = intentFiles(project, name);
  return file ? intentIn(file) : void 0;
}
function writeIntent(project, intent) {
  requireNoLink(homeOfStore(project), intentsDir(project));
  writeRecord((0, import_node_path27.join)(intentsDir(project), fileNameOf(intent)), intent, { sync: true });
}
function dropIntent(project, name) {
  const [file] = intentFiles(project, name);
  if (!file) return;
  removeFile(homeOfStore(project), file);
  syncPath(intentsDir(project));
}
var intentToMove = (project, entry) => intentFiles(project).find((file) => file.endsWith(`.${entry}.json`));
var isMoving = (project, entry) => !!intentToMove(project, entry);
function mutexesIn(home, store) {
  requireNoLink(home, store);
  return (0, import_node_path27.join)(store, "mutexes");
}
var mutexesOf = (project) => mutexesIn(homeOfStore(project), project.store);
async function withProjectMutex(project, subject, action, waitMs) {
  return withMutex(mutexesOf(project), subject, action, waitMs);
}
function withWorkspaceMutex(project, name, action, waitMs = 54e4) {
  return withProjectMutex(project, `workspace ${flat(name)}`, action, waitMs);
}
async function withRegistry(commonDir, action) {
  return withMutex(mutexesIn(commonDir, storeOf(commonDir)), "the list of worktrees", action);
}

// lib/workspace/trash/entry.ts
var import_node_path33 = require("node:path");

// lib/workspace/inspect/verdict.ts
var WORK = {
  conflict: ["file in conflict", "files in conflict"],
  staged: ["staged change", "staged changes"],
  modified: ["modified file", "modified files"],
  deleted: ["deleted file", "deleted files"],
  untracked: ["untracked path", "untracked paths"],
  ignored: ["ignored path that is no cache", "ignored paths that are no cache"],
  hidden: ["edit hidden from git status", "edits hidden from git status"],
  repository: ["repository or worktree inside", "repositories or worktrees inside"],
  submodule: ["submodule with work of its own", "submodules with work of their own"],
  operation: ["operation under way", "operations under way"],
  commit: ["commit on no branch", "commits on no branch"],
  ref: ["ref of this worktree alone", "refs of this worktree alone"],
  config: ["setting in config.worktree", "settings in config.worktree"]
};
var isFinding = shaped({ kind: among(...Object.keys(WORK)), detail: isString });
function overlaps({ detail }, path) {
  const [found, other] = [comparable(detail.replace(/\/?$/, "/")), comparable(`${path}/`)];
  return found.startsWith(other) || other.startsWith(found);
}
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
    ({ branches }) => branches.filter(({ state: state2 }) => state2 === "unlanded").map(({ name, ahead }) => `${plural(ahead, "commit")} on ${name}, neither merged nor pushed`)
  );
  const state = failures.length ? "unknown" : work.length ? "holds-work" : unlanded.length ? "unlanded" : "clear";
  return { state, reasons: [...failures, ...work, ...unlanded] };
}
var mayHoldWork = ({ state }) => state === "holds-work" || state === "unknown";

// lib/workspace/tips.ts
var import_node_path32 = require("node:path");

// lib/git/reflog.ts
var import_node_fs18 = require("node:fs");
var import_node_path30 = require("node:path");

// lib/git/refs.ts
var import_node_path29 = require("node:path");

// lib/git/ref-locks.ts
var import_node_fs17 = require("node:fs");
var import_node_path28 = require("node:path");
var LOCK_WAIT_MS = 5e3;
var WINDOW_MS = 3 * LOCK_WAIT_MS;
var REMOTE_MS = 10 * 60 * 1e3;
var serial2 = 0;
var notesDir = (repository) => (0, import_node_path28.join)(repository.commonDir, "treekeep", "ref-updates");
async function clear(repository, file, locks) {
  const began = statOf(file)?.mtimeMs ?? Number.NaN;
  for (const lock of locks.map((name) => (0, import_node_path28.join)(repository.commonDir, name))) {
    const made = statOf(lock)?.mtimeMs ?? Number.NaN;
    if (!(made >= began && made <= began + WINDOW_MS) || linkOnTheWay(repository.commonDir, (0, import_node_path28.dirname)(lock))) continue;
    await sleep(Math.max(Math.min(made - Date.now(), 0) + LOCK_WAIT_MS, 0));
    if (statOf(lock)?.mtimeMs === made) removeFile(repository.commonDir, lock);
  }
  removeFile(repository.commonDir, file);
}
var isLock = (name) => isBelow(name) && /\.lock$|^packed-refs\.new$/.test(String(name));
var isNote = shaped({
  version: isCount,
  host: isText,
  pid: isCount,
  start: optional(isText),
  locks: each(isLock)
});
function readNote(file) {
  const note = orElse(() => JSON.parse(readText(file) ?? ""), void 0);
  if (note?.version > 1) return "newer";
  return isNote(note) ? note : void 0;
}
async function clearOwnLocks(repository) {
  for (const file of ownFilesIn(repository.commonDir, notesDir(repository), /^[\d-]+\.json$/)) {
    const note = readNote(file);
    if (note === "newer") continue;
    const isOld = ageOf(file) > REMOTE_MS;
    if (note?.host === thisHost() ? !isRunning(note) : isOld) await clear(repository, file, note?.locks ?? []);
  }
}
async function withLockNote(repository, locks, update) {
  await clearOwnLocks(repository);
  const file = (0, import_node_path28.join)(notesDir(repository), `${process.pid}-${Date.now()}-${serial2++}.json`);
  try {
    requireNoLink(repository.commonDir, notesDir(repository));
    makeDir(notesDir(repository));
    (0, import_node_fs17.writeFileSync)(file, JSON.stringify({ version: 1, ...ownId(), locks }));
  } catch {
  }
  try {
    const result = await update();
    removeFile(repository.commonDir, file);
    return result;
  } catch (error) {
    if (error instanceof GitError) removeFile(repository.commonDir, file);
    else await clear(repository, file, locks);
    throw error;
  }
}

// lib/git/refs.ts
var SMALL_BYTES = 4 * 1024 * 1024;
async function readRefs(site, ...prefixes) {
  const format = "--format=%(refname) %(objectname) %(symref) %(upstream)";
  const rows = lines(await git(site, ["for-each-ref", format, ...prefixes])).map((line2) => line2.split(" "));
  return new Map(
    rows.map(([name = "", oid = "", symref, upstream]) => [
      name,
      { oid, symref: symref || void 0, upstream: upstream || void 0 }
    ])
  );
}
async function tipOfRef(repository, ref2) {
  const [file = "", packed = "", tables = ""] = [ref2, "packed-refs", "reftable"].map(
    (name) => (0, import_node_path29.join)(repository.commonDir, name)
  );
  const loose = statOf(file)?.isFile() && oidIn(readLine(file));
  if (loose) return loose;
  const isInFiles = !exists(tables) && !exists(file);
  const isAbsent2 = isInFiles && (statOf(packed)?.size ?? 0) < SMALL_BYTES && !readBytes(packed)?.includes(` ${ref2}
`);
  return isAbsent2 ? void 0 : resolveCommit(repository, ref2);
}
function requireWholeBranch({ commonDir }, branch) {
  const [file, reflog] = [(0, import_node_path29.join)(commonDir, "refs", "heads", branch), (0, import_node_path29.join)(commonDir, "logs", "refs", "heads", branch)];
  if (statOf(file)?.isFile() && !oidIn(readLine(file)))
    throw new Refusal(
      `${file} is damaged`,
      `Write the branch's commit into it: the second id on the last line of ${reflog}.`
    );
}
function resolveCommit(site, revision) {
  return gitLine(site, ["rev-parse", "-q", "--verify", "--end-of-options", `${revision}^{commit}`]);
}
var WRITTEN = ["refs", "logs", "packed-refs", "reftable", "objects"];
async function updateRefs(repository, updates, options = {}) {
  const { message, sync = true } = options;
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
  await withLockNote(
    repository,
    locks,
    () => git(repository, ["update-ref", "--no-deref", ...reflog, "-z", "--stdin"], { input: commands.join(""), config })
  ).finally(() => handBack(repository.commonDir, WRITTEN));
}
function ignoresCase({ commonDir }, config) {
  return /^(true|yes|on|1)$/i.test(config?.get("core.ignorecase") ?? "") || exists((0, import_node_path29.join)(commonDir, "head"));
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

// lib/git/reflog.ts
var LINE = /^\w+ ([0-9a-f]{40}|[0-9a-f]{64}) [^>]*> (\d{1,12}) [+-]\d+(?:\t(.*))?$/s;
function parseReflog(text) {
  return lines(text).flatMap((line2) => {
    const [, oid, seconds, message = ""] = LINE.exec(line2) ?? [];
    return oid && /[^0]/.test(oid) ? [{ oid, at: Number(seconds) * 1e3, message }] : [];
  });
}
function damagedLine(text) {
  return text.split("\n").findIndex((line2, index, all) => index === all.length - 1 ? line2 : !LINE.test(line2)) + 1;
}
function requireWholeReflog(gitDir) {
  const file = (0, import_node_path30.join)(gitDir, "logs", "HEAD");
  const line2 = damagedLine(readText(file) ?? "");
  if (line2) throw new Refusal(`line ${line2} of ${file} is damaged`, "Delete that line.");
}
async function readReflog(repository, gitDir, ref2) {
  if (!usesReftable(repository)) return parseReflog(readText((0, import_node_path30.join)(gitDir, "logs", ref2)) ?? "");
  const args = [
    "log",
    "-g",
    "--no-show-signature",
    "--ignore-missing",
    "--date=unix",
    "--format=%H %gd %gs",
    ref2,
    "--"
  ];
  const entries = lines(await git(explicitSite(gitDir), args)).map((line2) => {
    const [, oid = "", seconds, message = ""] = /^(\w+) \S*@\{(\d+)\} ?(.*)$/s.exec(line2) ?? [];
    return { oid, at: Number(seconds) * 1e3, message };
  });
  return entries.length === 0 && ref2 === "HEAD" ? unbornReflog(gitDir) : entries.reverse();
}
async function unbornReflog(gitDir) {
  if (await resolveCommit(explicitSite(gitDir), "HEAD")) return [];
  const args = ["rev-list", "--no-walk", "--reverse", "--timestamp", "--single-worktree", "--reflog"];
  const rows = lines(await git(explicitSite(gitDir), args)).map((line2) => line2.split(" "));
  return rows.map(([seconds, oid = ""]) => ({ oid, at: Number(seconds) * 1e3, message: "" }));
}
async function formerBranchTips(repository) {
  const args = ["log", "-g", "--no-show-signature", "--ignore-missing", "--format=%H", "--branches", "--"];
  return new Set(lines(await git(repository, args)));
}
async function exportReflog(repository, ref2) {
  if (!usesReftable(repository)) return readBytes((0, import_node_path30.join)(repository.commonDir, "logs", ref2));
  const entries = await readReflog(repository, repository.commonDir, ref2);
  return Buffer.from(entries.map(({ oid, at, message }) => `0 ${oid} - <> ${at / 1e3} +0000	${message}
`).join(""));
}
async function recreateBranch(repository, ref2, tip, reflog) {
  const replay = reflog && usesReftable(repository) ? parseReflog(reflog.toString()) : [];
  const file = (0, import_node_path30.join)(repository.commonDir, "logs", ref2);
  if (reflog && !usesReftable(repository)) {
    makeDir((0, import_node_path30.dirname)(file));
    (0, import_node_fs18.writeFileSync)(file, reflog);
    inheritAccess(file);
  }
  const steps2 = replay.at(-1)?.oid === tip ? replay : [{ oid: tip, message: "treekeep: restored" }];
  for (const [index, { oid, message }] of steps2.entries()) {
    await updateRefs(repository, [{ ref: ref2, to: oid, from: steps2[index - 1]?.oid ?? null }], {
      message: message || "treekeep: restored"
    });
  }
  if (reflog && !usesReftable(repository)) (0, import_node_fs18.truncateSync)(file, reflog.length);
}

// lib/workspace/origin.ts
var import_node_path31 = require("node:path");
function originOf(member) {
  const base = member.record ? void 0 : readText(clientMarker(member.gitDir));
  if (base === void 0) return member.record;
  return { branch: `worktree-${(0, import_node_path31.basename)(member.path)}`, ownsBranch: true, start: /^[0-9a-f]{40,}/.exec(base)?.[0] };
}
function creationMessage({ start, target, request }) {
  return `treekeep: created ${request ? "request" : "branch"} at ${start ?? "-"} for ${target ?? "-"}`;
}
async function originFromReflog(repository, branch) {
  const reflog = await readReflog(repository, repository.commonDir, HEADS + branch);
  const isHandedOn = reflog.some(({ message }) => /^Branch: (renamed|copied) /.test(message));
  const [, kind, start, target] = /^treekeep: created (\w+) at (\S+) for (\S+)$/.exec(reflog[0]?.message ?? "") ?? [];
  const given = (value) => value === "-" ? void 0 : value;
  return {
    branch,
    ownsBranch: !!kind && !isHandedOn,
    start: given(start),
    target: given(target),
    request: kind === "request" || void 0
  };
}

// lib/workspace/tips.ts
var TIPS = "refs/treekeep/tips/";
var DELETED = "refs/treekeep/deleted/";
var DUE = "treekeep: could not delete ";
var TIP_OF = "treekeep: tip of ";
var tipRef = (workspace, member) => TIPS + (workspace.record ? flat(workspace.name) : (0, import_node_path32.basename)(member.gitDir));
async function saveTip(repository, ref2, branch, tip, sync = false) {
  const old = await tipOfRef(repository, ref2);
  if (old === tip) return;
  const isOwn = async () => (await readReflog(repository, repository.commonDir, HEADS + branch)).some(({ oid }) => oid === old);
  const isLast = old && !await isOwn() && (await commitsBeyond(repository, [old], LASTING)).size > 0;
  const aside = isLast ? [{ ref: `${ref2}-${old.slice(0, 8)}`, to: old }] : [];
  await updateRefs(repository, [...aside, { ref: ref2, to: tip }], { message: TIP_OF + branch, sync });
}
var leaveToPrune = (repository, ref2, branch, tip) => updateRefs(repository, [{ ref: `${ref2}-${tip.slice(0, 8)}`, to: tip }], { message: DUE + branch });
var outliving = (tip) => ({ ref: `${DELETED}${Date.now()}/${tip}`, to: tip });
async function startOf(member) {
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
    if (tip && tip !== await startOf(member)) await saveTip(repository, tipRef(workspace, member), branch, tip);
  }
}

// lib/workspace/trash/entry.ts
var TRASH_REFS = "refs/treekeep/trash/";
var trashDir = (project) => (0, import_node_path33.join)(project.store, "trash");
var entryFile = (project, id) => (0, import_node_path33.join)(trashDir(project), id, "entry.json");
var doomedFile = (project, id) => (0, import_node_path33.join)(trashDir(project), id, "emptying.json");
function storedParts(project, { id, parts }) {
  return parts.map((part, index) => {
    const { commonDir } = part;
    const dir = (0, import_node_path33.join)(commonDir ? storeOf(commonDir) : project.store, "trash", id, String(index));
    const repository = commonDir ? projectOf(repositoryOf(commonDir)).repository : void 0;
    return {
      part,
      repository,
      home: commonDir ?? homeOfStore(project),
      dir,
      tree: (0, import_node_path33.join)(dir, "tree"),
      admin: (0, import_node_path33.join)(dir, "admin"),
      ref: `${TRASH_REFS}${id}/${index}`
    };
  });
}
function newEntryId(project, name) {
  const stamp = (/* @__PURE__ */ new Date()).toISOString().replace(/[-:]|\..*/g, "").replace("T", "-");
  const id = `${name.replace(/[^\w+-]/g, "_").replace(/^-/, "_").slice(0, 40)}-${stamp}-${Math.random().toString(36).slice(2, 6)}`;
  return exists((0, import_node_path33.join)(trashDir(project), id)) ? newEntryId(project, name) : id;
}
function writeEntry(project, entry) {
  if (!isEntry({ ...entry })) throw new Refusal(`git's files about ${entry.path} are damaged`, "See `treekeep list`.");
  for (const { home, dir } of storedParts(project, entry)) requireNoLink(home, dir);
  writeRecord(entryFile(project, entry.id), entry, { sync: true });
}
var isTipRef = (ref2) => isText(ref2) && ref2.startsWith(TIPS);
var isPart = shaped({
  place: (place2) => place2 === "" || isBelow(place2),
  commonDir: optional(isFullPath),
  adminId: optional((id) => isBelow(id) && (0, import_node_path33.basename)(String(id)) === id),
  hasTree: isBoolean,
  nested: optional(isBoolean),
  lock: optional(isString),
  relativePaths: optional(isBoolean),
  head: optional(isOid),
  branch: optional(isText),
  branches: each(shaped({ name: isText, tip: isOid, state: optional(isText), drop: optional(isBoolean) })),
  target: optional(isText),
  tip: optional(shaped({ ref: isTipRef, save: optional(isOid), drop: optional(isOid) })),
  commits: each(isOid),
  submodules: each(shaped({ path: isBelow, gitDir: isBelow })),
  findings: each(isFinding),
  failures: each(isString),
  caches: optional(each(isText))
});
var isEntry = shaped({
  id: isText,
  name: isText,
  path: isFullPath,
  root: isFullPath,
  commonDir: optional(isFullPath),
  removedAt: isTime,
  keepDays: optional(isCount),
  verdict: shaped({ state: among("clear", "unlanded", "holds-work", "unknown"), reasons: each(isString) }),
  parts: (parts) => Array.isArray(parts) && parts.every(isPart) && parts[0]?.place === ""
});
function readEntry(project, id, file = entryFile(project, id)) {
  const entry = readRecord(file, (value) => isEntry(value) && value.id === id);
  if (!entry) return void 0;
  const commonDir = project.repository?.commonDir;
  const moved = (path) => isWithin(path, entry.root) ? (0, import_node_path33.join)(project.root, (0, import_node_path33.relative)(entry.root, path)) : path;
  const parts = entry.parts.map((part) => ({
    ...part,
    commonDir: part.commonDir === entry.commonDir ? commonDir : part.commonDir && moved(part.commonDir)
  }));
  return { ...entry, root: project.root, commonDir, path: moved(entry.path), parts };
}
function listEntries(project) {
  const whole = (id) => orElse(() => !isMoving(project, id) && readEntry(project, id), false) || [];
  return namesIn(trashDir(project)).flatMap(whole).sort((a, b) => a.removedAt < b.removedAt ? 1 : -1);
}

// lib/workspace/trash/damaged.ts
function storesWith(project, id) {
  const others = knownProjects().filter((other) => other.store !== project.store && isWithin(other.root, project.root));
  return [project, ...others.filter((other) => exists((0, import_node_path34.join)(trashDir(other), id)))];
}
var stuckFile = (project, id) => (0, import_node_path34.join)(trashDir(project), id, "stuck.json");
var isStuckNote = shaped({ why: isText });
function noteStuck(project, id, error) {
  orElse(() => updateRecord(stuckFile(project, id), { why: describe(error) }), void 0);
}

// lib/workspace/find.ts
function projectsWhere(has) {
  return knownProjects().filter((project) => {
    try {
      return has(project);
    } catch {
      return false;
    }
  });
}
function atMostOne(found, text, key, hint) {
  if (found.length > 1) throw new Refusal(`${text} could mean ${found.map((one) => one[key]).join(" or ")}`, hint);
  return found[0];
}
function workspaceRegisteredAt(cwd, path) {
  const isAt = (workspace) => [workspace, ...workspace.members].some((top) => samePath(top.path, path));
  const at = (project) => workspacesOf(project).find(isAt);
  return orElse(() => at(projectAt(cwd)), void 0) ?? projectsWhere((other) => !!at(other)).map(at)[0];
}

// lib/workspace/recover.ts
var import_node_path67 = require("node:path");

// lib/workspace/carry/clear.ts
var import_node_path37 = require("node:path");

// lib/git/changes.ts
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
async function readChanges(site) {
  const args = ["status", "--porcelain=v2", "-z", "--no-renames", "-uall", "--ignore-submodules=none"];
  return parseChanges(await git(site, args, { config: { "core.untrackedCache": "false" } }));
}
async function stage(site, changes, side) {
  const input = changes.map((change) => change[side] ? `${change[side]} 0	${change.path}\0` : "").join("");
  if (input) await git(site, ["update-index", "-z", "--index-info"], { input });
}

// lib/system/inside.ts
var import_node_fs19 = require("node:fs");
var import_node_path35 = require("node:path");
var foldersAbove = (path) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
function statInside(root, path) {
  const isOpen = foldersAbove(path).every((folder) => statOf((0, import_node_path35.join)(root, folder))?.isDirectory());
  return isOpen ? statOf((0, import_node_path35.join)(root, path)) : void 0;
}
function makeWay(root, path, model) {
  for (const folder of foldersAbove(path)) {
    const stat = statOf((0, import_node_path35.join)(root, folder));
    if (stat && !stat.isDirectory()) return false;
    const mode = model ? statOf((0, import_node_path35.join)(model, folder))?.mode : void 0;
    if (!stat) (0, import_node_fs19.mkdirSync)((0, import_node_path35.join)(root, folder), { recursive: true, mode: mode && mode | 448 });
  }
  return true;
}
function copyInside(from, to, path) {
  if (!makeWay(to, path, from) || statOf((0, import_node_path35.join)(to, path))) return false;
  copyTree((0, import_node_path35.join)(from, path), (0, import_node_path35.join)(to, path));
  return true;
}
function removeInside(root, path, keep = /* @__PURE__ */ new Set()) {
  const stat = statInside(root, path);
  if (!stat || stat.isDirectory()) return;
  removeFile(root, (0, import_node_path35.join)(root, path));
  for (const folder of foldersAbove(path).reverse())
    if (keep.has(folder) || !removeIfEmpty(root, (0, import_node_path35.join)(root, folder))) return;
}

// lib/workspace/inspect/seeded.ts
var import_node_fs20 = require("node:fs");
var import_node_path36 = require("node:path");
var seededFile = (dir) => (0, import_node_path36.join)(dir, "seeded.json");
var isFingerprint = shaped({ stat: isText, content: isText });
var isSeeded = shaped({
  files: (files) => isObject(files) && Object.values(files).every(isFingerprint)
});
var read = (dir) => readRecord(seededFile(dir), isSeeded)?.files ?? {};
var statKey = ({ size, mtimeMs, ctimeMs }) => `${size}:${mtimeMs}:${ctimeMs}`;
function contentKey(file, stat) {
  if (stat.isSymbolicLink()) return `link:${(0, import_node_fs20.readlinkSync)(file)}`;
  if (!stat.isFile()) return "special";
  const hash = require("node:crypto").createHash("sha256");
  const buffer = Buffer.allocUnsafe(Math.min(stat.size + 1, 1 << 20));
  const fd = (0, import_node_fs20.openSync)(file, "r");
  try {
    for (let count2 = (0, import_node_fs20.readSync)(fd, buffer); count2 > 0; count2 = (0, import_node_fs20.readSync)(fd, buffer))
      hash.update(buffer.subarray(0, count2));
  } finally {
    (0, import_node_fs20.closeSync)(fd);
  }
  return `${(stat.mode & 511).toString(8)}:${hash.digest("base64")}`;
}
function recordSeeded(dir, root, paths) {
  if (paths.length === 0) return;
  const added = paths.flatMap((path) => {
    const stat = statOf((0, import_node_path36.join)(root, path));
    return stat ? [[path, { stat: statKey(stat), content: contentKey((0, import_node_path36.join)(root, path), stat) }]] : [];
  });
  updateRecord(seededFile(dir), { files: { ...read(dir), ...Object.fromEntries(added) } });
}
var everSeeded = (dir) => new Set(Object.keys(read(dir)));
function seededIn(dir, root) {
  const files = read(dir);
  return (path) => {
    const known = Object.hasOwn(files, path) ? files[path] : void 0;
    const stat = known && statOf((0, import_node_path36.join)(root, path));
    return !!stat && (known.stat === statKey(stat) || known.content === contentKey((0, import_node_path36.join)(root, path), stat));
  };
}
function copiedByClient({ path: root, gitDir, repository }) {
  if (!exists(clientMarker(gitDir))) return () => false;
  return (path) => {
    const [file, original] = [(0, import_node_path36.join)(root, path), (0, import_node_path36.join)(repository.path, path)];
    const [stat, other] = [statOf(file), statOf(original)];
    if (stat?.isSymbolicLink() && (0, import_node_fs20.readlinkSync)(file) === original) return true;
    if (!stat || stat.size !== other?.size || realPath(original) !== original) return false;
    return contentKey(file, stat) === contentKey(original, other);
  };
}

// lib/workspace/carry/clear.ts
function fileKey(root, path) {
  const stat = statInside(root, path);
  return stat && !stat.isDirectory() ? contentKey(`${root}/${path}`, stat) : void 0;
}
function syncCopies({ path: top, gitDir }, changes) {
  const paths = new Set(changes.flatMap(({ path }) => ["", ...foldersAbove(path), path]));
  for (const path of paths) if (!statOf((0, import_node_path37.join)(top, path))?.isSymbolicLink()) syncPath((0, import_node_path37.join)(top, path));
  for (const path of [(0, import_node_path37.join)(gitDir, "index"), gitDir]) syncPath(path);
}
async function clear2({ from, to, head, changes }) {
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
  const current = ifPresent(() => slashed((0, import_node_path37.relative)(from, process.cwd())));
  const keep = /* @__PURE__ */ new Set([...tracked.flatMap(foldersAbove), current ?? ""]);
  for (const { path } of going) removeInside(from, path, keep);
  const input = tracked.map((path) => `${path}\0`).join("");
  if (input) await git(source, ["checkout-index", "-u", "-z", "--stdin"], { input });
  return left;
}
async function finishCarry(project, intent, say) {
  for (const cargo of intent.cargo) {
    const { from, to, changes } = cargo;
    let line2 = `Carried ${plural(changes.length, "changed file")} from ${from}.`;
    try {
      const left = await clear2(cargo);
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

// lib/workspace/create/undo.ts
var import_node_path62 = require("node:path");

// lib/state/settings.ts
var import_node_path41 = require("node:path");

// lib/state/settings-file.ts
var import_node_fs21 = require("node:fs");
var import_node_path39 = require("node:path");

// lib/state/settings-kinds.ts
var onOff = {
  expected: "true or false",
  schema: { type: "boolean" },
  accepts: (value) => typeof value === "boolean"
};
var days = {
  expected: "a number of days, 0 or more",
  schema: { type: "number", minimum: 0 },
  accepts: (value) => Number.isFinite(value) && value >= 0
};
var MAX_COUNT = 2 ** 31 - 1;
var count = {
  expected: `a whole number from 1 to ${MAX_COUNT}`,
  schema: { type: "integer", minimum: 1, maximum: MAX_COUNT },
  accepts: (value) => typeof value === "number" && Number.isInteger(value) && value >= 1 && value <= MAX_COUNT
};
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

// lib/state/trust-rules.ts
var import_node_path38 = require("node:path");
var OUTSIDE = "points outside the project";
var GIT_FOLDER = /^(\.git[. ]*(:.*)?|git~\d+)$/i;
function pathRisk(path, root) {
  if (path.split(/[/\\]/).includes("..")) return OUTSIDE;
  const full = (0, import_node_path38.resolve)(root, expandHome(path));
  if (!isWithin(full, root)) return OUTSIDE;
  if (samePath(full, root)) return "points at the whole project";
  const parts = (0, import_node_path38.relative)(root, full).split(/[/\\]/);
  if (parts.some((part) => GIT_FOLDER.test(part))) return "points into .git";
  let reached = root;
  for (const part of parts) {
    reached = (0, import_node_path38.join)(reached, part);
    const stat = orElse(() => statOf(reached), void 0);
    if (!stat) break;
    if (stat.isSymbolicLink()) return "follows a symbolic link";
  }
  return void 0;
}
var leavesProject = (paths, _below, root) => paths.map((path) => pathRisk(path, root)).find(Boolean);
var placesOutside = (dir = "", below, root) => {
  if (dir === below) return void 0;
  const known = { "{root}": root, "{parent}": (0, import_node_path38.dirname)(root), "{repo}": (0, import_node_path38.basename)(root) };
  const path = dir.replace(/\{\w+\}/g, (word) => known[word] ?? word);
  const open3 = /\{(name|branch)\}.*[/\\]./.test(dir) ? "may point outside the project" : void 0;
  return pathRisk(path, root) ?? open3;
};
var addsEntry = (reason) => (entries, below) => entries.some((entry) => !below.includes(entry)) ? reason : void 0;
var changesCommands = (commands, below) => {
  if (JSON.stringify(commands) === JSON.stringify(below)) return void 0;
  return commands.length > 0 ? "runs commands" : "drops your own commands";
};
var deletesSooner = (value, below) => value < below ? "deletes sooner" : void 0;
var movesDown = (order, reason) => (value, below) => order.indexOf(value) > order.indexOf(below) ? reason : void 0;
var loosensGuard = (value, below) => value === false && below !== false ? "loosens the guard" : void 0;

// lib/state/settings-table.ts
function setting(kind, initial, summary, risk) {
  return { kind, initial, summary, risk };
}
var list = (summary, risk) => setting(listOf(line), [], summary, risk);
var guardSwitch = (initial, summary) => setting(onOff, initial, summary, loosensGuard);
var piSwitch = (summary) => setting(onOff, void 0, `${summary} On by default in Pi only.`, loosensGuard);
var TABLE = {
  dir: setting(
    template,
    void 0,
    "Where a workspace goes. By default {root}/.claude/worktrees/{name}, in Pi {root}/.pi/worktrees/{name}.",
    placesOutside
  ),
  branchPrefix: setting(prefix, "worktree-", "Put before the name of a new branch."),
  baseRef: setting(ref, "fresh", `Where a new branch starts: "fresh" (the remote's default branch), "head" or a ref.`),
  fetchRemote: setting(onOff, true, "Fetch before branching.", movesDown([false, true], "contacts the remote")),
  fetchTimeoutMs: setting(count, 5e3, "The deadline for that fetch."),
  include: list("Patterns of ignored files to copy in, when there is no .worktreeinclude."),
  symlinkDirectories: list("Folders of the main checkout to link into a new worktree.", leavesProject),
  sparsePaths: list("Check out only these folders."),
  setup: setting(
    listOf(command),
    [],
    "Shell commands to run in a new worktree.",
    (commands, below, root) => commands.length > 0 ? changesCommands(commands, below, root) : void 0
  ),
  teardown: setting(listOf(command), [], "Shell commands to run before a worktree is removed.", changesCommands),
  setupTimeoutMs: setting(count, 54e4, "The deadline for set-up, and for teardown."),
  onExit: setting(
    oneOf("ask", "keep", "remove"),
    "ask",
    "What becomes of a workspace when its session leaves.",
    movesDown(["keep", "ask", "remove"], "removes more")
  ),
  pin: setting(
    oneOf("all", "managed"),
    "all",
    "Which worktrees a session pins.",
    movesDown(["all", "managed"], "pins fewer worktrees")
  ),
  pruneAfterDays: setting(days, 7, "How long a clear workspace lies unused before prune takes it.", deletesSooner),
  trashDays: setting(days, 7, "How long the trash keeps an entry without work.", deletesSooner),
  caches: list(
    'More names of ignored files and folders that are not work; "!name" takes one off.',
    (names, below) => names.some((name) => !name.startsWith("!") && (!below.includes(name) || below.includes(`!${name}`))) ? "deletes more" : void 0
  ),
  approve: {
    dirs: setting(
      listOf(template),
      ["{parent}/{repo}.{branch}"],
      "Layouts, besides dir, whose worktrees are entered without a question.",
      addsEntry("approves more")
    ),
    roots: list("Folders whose repositories are approved from any launch folder.", addsEntry("approves more"))
  },
  repos: {
    exclude: list("Repositories to leave out of a workspace of several."),
    extra: list("Repositories more than one level down to take in.", leavesProject),
    limit: setting(count, 200, "The most repositories that one workspace takes.")
  },
  link: list("More files and folders to link in at the top of a workspace of several repositories.", leavesProject),
  guard: {
    enabled: guardSwitch(true, "The guard as a whole."),
    blockFileEscapes: guardSwitch(true, "Deny writes into another checkout of the repository."),
    blockGitRedirects: guardSwitch(true, "Deny git commands that change another checkout."),
    blockSymlinkEscapes: guardSwitch(true, "Deny writes that reach another checkout through a symbolic link."),
    blockReadEscapes: guardSwitch(false, "Deny reads of another checkout too."),
    blockUnparsableCommands: guardSwitch(false, "Deny shell commands that the guard cannot read."),
    blockPowershell: piSwitch("Deny PowerShell, which the guard cannot read."),
    confine: piSwitch("Deny every write and cd outside the workspace, but for temp folders and guard.allow."),
    allow: list("Folders outside the workspace that may be written.", addsEntry("loosens the guard"))
  },
  skipOverrides: list("Pi's tools that are not redirected into the worktree.", addsEntry("loosens the guard"))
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
var CLAUDE_KEYS = ["baseRef", "symlinkDirectories", "sparsePaths"];
var MOST_WARNINGS = 20;
function readUsersFile(file, root) {
  const link2 = root && committedLinkOut(root, file);
  if (link2)
    throw new Refusal(
      `${link2} is a committed link that leads out of the project's files, so ${(0, import_node_path39.basename)(file)} is not read`,
      "Commit a plain file in its place, or stop tracking the link."
    );
  try {
    const stat = ifPresent(() => (0, import_node_fs21.statSync)(file, { throwIfNoEntry: false }));
    if (!stat || stat.isCharacterDevice()) return void 0;
    const bytes = readBytes(file, LIMITS.settingsBytes);
    return bytes && decode(bytes);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(`${file} cannot be read (${causeOf(error)})`, "Make it a readable file, or delete it.");
  }
}
function open(file, root) {
  const text = readUsersFile(file, root);
  return text === void 0 ? void 0 : { file, text };
}
var place = ({ file, text }, node) => placeOf(file, text, node.key?.start ?? node.start);
function wrong(source, node, subject, expected) {
  const written = oneLine(source.text.slice(node.start, node.end));
  const shown = written.length > 60 ? `${written.slice(0, 57)}...` : written;
  return new Refusal(`${place(source, node)}: ${subject} must be ${expected}, not ${shown}`, "Correct the file.");
}
function check(source, node, subject, kind) {
  const refuse = (limit) => {
    throw new Refusal(`${place(source, node)}: ${subject} is past the limit of ${limit}`, "Make it shorter.");
  };
  if (Array.isArray(node.value) && node.value.length > LIMITS.listEntries) refuse(`${LIMITS.listEntries} entries`);
  if (typeof node.value === "string" && node.value.length > LIMITS.valueLength)
    refuse(`${LIMITS.valueLength} characters`);
  if (kind.item && Array.isArray(node.value)) {
    for (const child2 of node.children ?? []) check(source, child2, `each entry of ${subject}`, kind.item);
  } else if (!kind.accepts(node.value)) {
    throw wrong(source, node, subject, kind.expected);
  } else if (String(node.value).includes("\uFFFD")) {
    throw new Refusal(`${place(source, node)}: ${subject} has bytes that are not UTF-8`, "Save the file as UTF-8.");
  }
}
function membersOf(source, node, path = "") {
  if (node && !isObject(node.value)) {
    throw wrong(source, node, path ? `"${path.slice(0, -1)}"` : "the settings", "an object in braces");
  }
  return (node?.children ?? []).map((child2) => [path + child2.key?.name, child2]);
}
function unique(source, members) {
  const seen = /* @__PURE__ */ new Set();
  for (const [key, node] of members) {
    if (seen.has(key)) throw new Refusal(`${place(source, node)}: "${key}" is given twice`, "Keep one of them.");
    seen.add(key);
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
  const leaf = (name) => name.slice(name.lastIndexOf(".") + 1);
  const keys = [...SETTINGS.keys()];
  const nearLeaf = closest(leaf(key), keys.map(leaf));
  const near = closest(key, [...keys, ...Object.keys(TABLE)]) ?? keys.find((known) => leaf(known) === nearLeaf);
  return `unknown key "${key}" is ignored.${near ? ` Did you mean "${near}"?` : ""}`;
}
function readOwnSettings(file, warnings, root) {
  const source = open(file, root);
  if (!source) return [];
  const top = unique(source, membersOf(source, parseJson(source.text, file, true)));
  const members = top.flatMap(
    ([key, node]) => Object.hasOwn(TABLE, key) && !SETTINGS.has(key) ? membersOf(source, node, `${key}.`) : [[key, node]]
  );
  return unique(source, members).flatMap(([key, node]) => {
    if (!SETTINGS.has(key) && key !== "$schema" && warnings.length < MOST_WARNINGS)
      warnings.push(printable(`${place(source, node)}: ${unknownKey(key)}`));
    return assignment(source, node, key);
  });
}
function readClaudeSettings(file, root) {
  const source = open(file, root);
  if (!source) return [];
  const top = membersOf(source, parseJson(source.text, file)).filter(([key]) => key === "worktree");
  const members = membersOf(source, unique(source, top)[0]?.[1], "worktree.");
  return unique(source, members).flatMap(([written, node]) => {
    const key = written.slice("worktree.".length);
    return CLAUDE_KEYS.includes(key) ? assignment(source, node, key, written) : [];
  });
}

// lib/state/trust.ts
var import_node_path40 = require("node:path");
var isTrustRecord = shaped({ root: isFullPath, at: isTime, allowed: each(isText) });
var recordFile = (root) => (0, import_node_path40.join)(stateHome(), "trust", `${keyOf(realPath(root))}.json`);
var spelled = ({ key, value }) => `${key}=${JSON.stringify(value)}`;
function isTrusted(root, requests) {
  if (requests.length === 0) return true;
  const record = readIfWhole(recordFile(root), isTrustRecord);
  if (!record || !samePath(record.root, realPath(root))) return false;
  return requests.every((request) => record.allowed.includes(spelled(request)));
}
function untrustedNotice(root, skipped) {
  const command2 = `treekeep trust -C ${shellQuote(root)}`;
  return printable(`Skipped project settings that are not trusted: ${skipped.join(", ")}. To review them: ${command2}`);
}

// lib/state/settings.ts
var DEFAULTS = settingsFrom(/* @__PURE__ */ new Map());
function readLayers(root, warnings) {
  const userClaude = (0, import_node_path41.join)(claudeHome(), "settings.json");
  const projectClaude = (0, import_node_path41.join)(root, ".claude", "settings.json");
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
    layer((0, import_node_path41.join)(root, ".claude", "settings.local.json"), "project", true),
    layer((0, import_node_path41.join)(configHome(), "config.json"), "user", false),
    layer((0, import_node_path41.join)(root, ".treekeep.json"), "project", false)
  ];
}
function merge(root, layers, trusted) {
  const values = /* @__PURE__ */ new Map();
  let requests = [];
  for (const { file, owner, client, assignments } of layers) {
    for (const { key, value, setting: setting2 } of assignments) {
      const below = values.get(key) ?? setting2.initial;
      const reason = owner === "project" ? setting2.risk?.(value, below, root) : void 0;
      const skip = reason !== void 0 && !trusted;
      if (reason) requests.push({ file: slashed((0, import_node_path41.relative)(root, file)), key, value, reason });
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
  const { settings, requests } = merge(root, layers, true);
  if (isTrusted(root, requests)) return { settings, warnings, skipped: [] };
  const skipped = [...new Set(requests.map(({ key }) => key))];
  return { settings: merge(root, layers, false).settings, warnings, skipped };
}
function userSettings(root) {
  const layers = readLayers(root, []).filter(({ owner }) => owner === "user");
  return merge(root, layers, true).settings;
}

// lib/git/config.ts
async function readConfig(site, file) {
  const output2 = await git(site, ["config", ...file ? ["--file", file] : [], "-z", "--list"], { hooks: !file });
  return new Map(
    fields(output2).map((record) => {
      const [key = "", ...value] = record.split("\n");
      return [key, value.length > 0 ? value.join("\n") : "true"];
    })
  );
}

// lib/workspace/branches.ts
var checkoutsOf = (repository) => [
  ...linkedWorktrees(repository),
  { ...repository, gitDir: repository.commonDir, repository }
];
async function checkoutOn(repository, branch, except) {
  for (const checkout of checkoutsOf(repository)) {
    if (checkout.gitDir === except?.gitDir || !await holdsBranch(checkout, branch)) continue;
    if (isLinked(checkout) || (await readConfig(repository)).get("core.bare") !== "true") return checkout;
  }
  return void 0;
}
async function whyInUse(repository, branch, tip) {
  const holder = await checkoutOn(repository, branch);
  if (holder) return `it is in use in ${holder.path}`;
  const damaged = checkoutsOf(repository).find((checkout) => lostHeadAt(checkout, tip));
  return damaged && `it may be in use in ${damaged.path}, whose HEAD is damaged`;
}
function deleteBranch(repository, branch, tip, along = []) {
  return withRegistry(repository.commonDir, async () => {
    const use = await whyInUse(repository, branch, tip);
    if (use) return use;
    const now2 = await tipOfRef(repository, HEADS + branch);
    if (now2 && now2 !== tip) return "it has moved";
    await updateRefs(repository, now2 ? [{ ref: HEADS + branch, from: tip }, ...along] : along);
    return void 0;
  });
}

// lib/workspace/inspect/inspect.ts
var import_node_path49 = require("node:path");

// lib/git/status.ts
var import_node_path42 = require("node:path");

// lib/system/parallel.ts
var import_node_os6 = require("node:os");
var lanes = () => Math.min((0, import_node_os6.availableParallelism)() * 2, 16);
async function mapParallel(items, action) {
  const results = [];
  const failures = [];
  const queue = items.entries();
  const worker = async () => {
    for (const [index, item] of queue) {
      if (failures.length > 0) return;
      try {
        results[index] = await action(item);
      } catch (error) {
        failures.push(error);
      }
    }
  };
  await Promise.all(Array.from({ length: Math.min(items.length, lanes()) }, worker));
  if (failures.length > 0) throw failures[0];
  return results;
}
async function together(tasks) {
  await Promise.allSettled(tasks);
  return Promise.all(tasks);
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
  ...process.platform === "linux" && { "core.ignoreCase": "false" }
};
var SCOPE = ["-unormal", "--ignored=matching", "--ignore-submodules=dirty"];
var STATUS = ["status", "--porcelain=v2", "-z", "--no-renames", ...SCOPE];
var BATCH = 16;
async function strictStatus(site, head) {
  const entries = parseStatus(await git(site, STATUS, { config: STRICT }));
  if (!head) return entries;
  const flags = ["--cached", "--name-only", "-z", "--diff-filter=u", "--ita-invisible-in-index"];
  const staged = fields(await git(site, ["diff-index", ...flags, "--ignore-submodules=none", head, "--"]));
  return [...staged.map((path) => ({ kind: "staged", path })), ...entries.filter((e) => e.kind !== "staged")];
}
async function statusInOneGo(paths) {
  const key = `treekeep.batch${process.pid}`;
  const site = { path: (0, import_node_path42.parse)(process.execPath).root, flags: paths.flatMap((path) => ["-c", `${key}=${path}`]) };
  const env = { GIT_CEILING_DIRECTORIES: paths.map((path) => (0, import_node_path42.dirname)(path)).join(import_node_path42.delimiter) };
  const args = ["for-each-repo", `--config=${key}`, "--", ...STATUS, "--branch", "--no-ahead-behind"];
  const output2 = await git(site, args, { config: STRICT, env }).catch(() => "");
  const each2 = output2.split(/(?<=^|\0)# branch\.oid [^\0]*\0/).slice(1);
  return each2.length === paths.length ? each2.map(parseStatus) : void 0;
}
function startStatuses(paths) {
  const queues = [];
  const started = /* @__PURE__ */ new Map();
  const size = Math.min(Math.ceil(paths.length / lanes()), BATCH);
  for (let count2 = 0; count2 * size < paths.length; count2++) {
    const batch = paths.slice(count2 * size, (count2 + 1) * size);
    const result = queues[count2 % lanes()]?.then(() => statusInOneGo(batch)) ?? statusInOneGo(batch);
    queues[count2 % lanes()] = result;
    for (const [index, path] of batch.entries()) started.set(path, async () => (await result)?.[index]);
  }
  return async (path) => await started.get(path)?.() ?? strictStatus({ path });
}
async function ignoredAmong(site, paths) {
  if (paths.length === 0) return /* @__PURE__ */ new Set();
  const input = paths.map((path) => `./${path}\0`).join("");
  const output2 = await git(site, ["check-ignore", "--no-index", "-z", "--stdin"], { input, expect: [0, 1] });
  return new Set(fields(output2).map((path) => path.slice(2)));
}

// lib/workspace/inspect/admin.ts
var import_node_path45 = require("node:path");

// lib/git/submodules.ts
var import_node_fs22 = require("node:fs");
var import_node_path43 = require("node:path");
var looksLikeGitDir = (dir) => ["HEAD", "objects", "refs"].every((name) => exists((0, import_node_path43.join)(dir, name)));
function moduleDirs(gitDir) {
  const below = (dir) => entriesIn(dir).filter((entry) => entry.isDirectory()).map((entry) => (0, import_node_path43.join)(dir, entry.name)).flatMap((child2) => looksLikeGitDir(child2) ? [child2, ...moduleDirs(child2)] : below(child2));
  return below((0, import_node_path43.join)(gitDir, "modules"));
}
async function linkSubmodule(path, gitDir) {
  if (!exists(path) || !exists(gitDir)) return;
  keepingTime(path, () => writeAlone((0, import_node_path43.join)(path, ".git"), dotGitContent(path, gitDir, true)));
  for (const file of [(0, import_node_path43.join)(gitDir, "config"), (0, import_node_path43.join)(gitDir, "config.worktree")]) {
    if (!/^[ \t]*worktree[ \t]*=/m.test(readText(file) ?? "")) continue;
    const draft = `${file}.treekeep.tmp`;
    removeFile(gitDir, `${draft}.lock`);
    (0, import_node_fs22.copyFileSync)(file, draft);
    await git(explicitSite(gitDir), ["config", "--file", draft, "core.worktree", slashed((0, import_node_path43.relative)(gitDir, path))]);
    inheritAccess(draft);
    syncPath(draft);
    renamePath(draft, file);
  }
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
async function readGraph(site, tips) {
  const shared = await gitLine(site, ["merge-base", "--octopus", ...tips]);
  const input = `${[...tips, ...shared ? [`^${shared}^@`] : []].join("\n")}
`;
  const args = ["rev-list", "--topo-order", "--no-commit-header", "--format=%H %T %P", "--stdin"];
  return parseGraph(await git(site, args, { input }));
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
    const own2 = [...reach([tip], inTarget)].sort(byOrder);
    const joins = [tip, ...own2.flatMap((commit) => commit.parents)].filter((c) => inTarget.has(c)).sort(byOrder);
    const key = joins.map((commit) => commit.order).join();
    let missing = missingBy.get(key);
    if (!missing) {
      const shared = reach(joins);
      missing = history.filter((commit) => !shared.has(commit));
      missingBy.set(key, missing);
    }
    return { own: own2, base: joins[0], missing };
  };
}

// lib/git/patches.ts
function diffTree(site, changes, format) {
  const input = changes.map(({ to, from }) => from ? `${to} ${from}
` : `${to}
`).join("");
  const args = ["diff-tree", "--stdin", "-r", "--no-renames", "--ignore-submodules=none", ...format];
  return git(site, args, { input, encoding: "latin1" });
}
async function touchedFiles(site, changes) {
  const touched = /* @__PURE__ */ new Map();
  if (changes.length === 0) return touched;
  const records = fields(await diffTree(site, changes, ["--raw", "-z"]));
  for (let i = 0, commit = ""; i < records.length; i++) {
    if (records[i]?.startsWith(":")) touched.set(commit, `${touched.get(commit) ?? ""}${records[++i]}\0`);
    else commit = records[i] ?? "";
  }
  return touched;
}
async function patchIds(site, changes) {
  if (changes.length === 0) return /* @__PURE__ */ new Map();
  const input = await diffTree(site, changes, ["-p", "--full-index", "--no-ext-diff", "--no-textconv"]);
  const rows = lines(await git(site, ["patch-id", "--verbatim"], { input, encoding: "latin1" }));
  return new Map(rows.map((row) => row.split(" ").reverse()));
}

// lib/git/trial-merge.ts
var import_node_fs23 = require("node:fs");
var import_node_path44 = require("node:path");
function parseMerges(output2) {
  const records = output2.split("\0\0").slice(0, -1);
  return records.map((record) => record.split("\0")).map(([clean, tree]) => clean === "1" ? tree : void 0);
}
async function addsNothing(repository, trials) {
  if (trials.length === 0) return [];
  const drivers = [...(await readConfig(repository)).keys()].filter((key) => /^merge\..+\.driver$/.test(key));
  const config = Object.fromEntries(
    [...drivers, "merge.union.driver", "merge.renormalize"].map((key) => [key, "false"])
  );
  return withScratch(async (dir) => {
    const objects = JSON.stringify((0, import_node_path44.join)(repository.commonDir, "objects"));
    const env = { GIT_OBJECT_DIRECTORY: dir, GIT_ALTERNATE_OBJECT_DIRECTORIES: objects };
    const files = trials.flatMap(({ ours, base }, index) => {
      if (!base) return [];
      (0, import_node_fs23.writeFileSync)((0, import_node_path44.join)(dir, `${index}.commit`), commitText(ours.tree, [base.oid], "trial"));
      return `${(0, import_node_path44.join)(dir, `${index}.commit`)}
`;
    });
    const write = ["hash-object", "-t", "commit", "-w", "--no-filters", "--stdin-paths"];
    const standIns = files.length > 0 ? lines(await git(repository, write, { env, input: files.join("") })) : [];
    const input = trials.map(({ ours, theirs, base }) => `${base ? standIns.shift() : ours.oid} ${theirs.oid}
`).join("");
    const args = ["merge-tree", "--stdin", "--name-only", "--no-messages", "--allow-unrelated-histories"];
    const trees = parseMerges(await git(repository, args, { env, config, input }));
    return trials.map(({ ours }, index) => trees[index] === ours.tree);
  });
}

// lib/workspace/inspect/proofs.ts
var MOST_OWN_COMMITS = 100;
var MOST_TARGET_COMMITS = 2e3;
var MOST_LANDINGS = 10;
var open2 = (cases) => cases.filter(({ answer }) => !answer.proof);
var plain = (commits) => commits.filter(({ isMerge }) => !isMerge);
var recent = (c) => plain(c.missing.slice(0, MOST_TARGET_COMMITS));
var steps = ({ own: own2 }) => own2.length > MOST_OWN_COMMITS || own2.some(({ isMerge }) => isMerge) ? [] : own2;
var singles = (commits) => [...new Set(commits)].map(({ oid }) => ({ to: oid }));
var wholes = (cases) => [...new Map(cases.map((c) => [c.tip, { to: c.tip.oid, from: c.base.oid }])).values()];
async function absorbed(repository, cases) {
  const trials = cases.map(({ target, tip }) => ({ ours: target, theirs: tip }));
  const results = await addsNothing(repository, trials);
  return cases.filter((_, index) => results[index]);
}
async function proveByMerge(repository, all) {
  const cases = open2(all).filter(({ own: own2 }) => own2.length <= MOST_OWN_COMMITS);
  const likely = await absorbed(repository, cases);
  const trials = likely.flatMap((c) => c.own.slice(1).map((base) => ({ ours: c.target, theirs: c.tip, base, of: c })));
  const results = await addsNothing(repository, trials);
  const failed = new Set(trials.filter((_, index) => !results[index]).map(({ of }) => of));
  for (const c of likely) if (!failed.has(c)) c.answer.proof ??= "trial-merge";
}
function match(c, { whole, single }) {
  const pool = recent(c).toReversed();
  const take2 = (key) => {
    const index = key === void 0 ? -1 : pool.findIndex(({ oid }) => single.get(oid) === key);
    return index < 0 ? [] : pool.splice(index, 1);
  };
  const [squash] = take2(whole.get(c.tip.oid));
  const picks = squash ? [] : steps(c).flatMap(({ oid }) => take2(single.get(oid)));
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
  const matched = likely.flatMap((c) => [match(c, ids) ?? []].flat().map((target) => ({ ...c, target })));
  for (const { answer } of await absorbed(repository, matched)) answer.proof ??= "patch-id";
}
function landings(c, { whole, single }) {
  const names = fields(whole.get(c.tip.oid) ?? "");
  const fits = (touched = "") => {
    if (touched === single.get(c.tip.oid)) return true;
    const all = touched.includes(`${names[0]}\0`) && new Set(fields(touched));
    return all && names.every((name) => all.has(name));
  };
  const found = recent(c).filter((commit) => commit !== c.target && fits(single.get(commit.oid)));
  return found.slice(-MOST_LANDINGS).map((target) => ({ ...c, target }));
}
async function prove(repository, all) {
  await proveByMerge(repository, all);
  for (const target of new Set(all.map((c) => c.target))) {
    const cases = open2(all).filter((c) => c.target === target);
    const files = {
      whole: await touchedFiles(repository, wholes(cases)),
      single: await touchedFiles(repository, singles(cases.flatMap((c) => [...steps(c), ...recent(c)])))
    };
    await proveByPatch(repository, cases, files);
    const earlier = open2(cases).flatMap((c) => landings(c, files));
    await proveByMerge(repository, earlier);
  }
}

// lib/workspace/inspect/integration.ts
function lastChange(tip, own2) {
  for (let commit = tip; ; ) {
    const same = own2.has(commit) ? commit.parents.find(({ tree }) => tree === commit.tree) : void 0;
    const others = commit.parents.filter((parent) => parent !== same && own2.has(parent));
    if (!same || others.length > (own2.has(same) ? 0 : 1)) return commit;
    commit = others[0] ?? same;
  }
}
async function integration(repository, questions) {
  const asked = questions.filter(({ tip, targets }) => targets.some((target) => target !== tip));
  const oids = [...new Set(asked.flatMap(({ tip, targets }) => [tip, ...targets]))];
  const graph = oids.length > 0 ? await readGraph(repository, oids) : void 0;
  const forks = /* @__PURE__ */ new Map();
  const cases = [];
  const answers2 = questions.map(({ tip: oid, targets }) => {
    const answer = { proof: targets.includes(oid) ? "same-commit" : void 0, distances: [] };
    for (const targetOid of targets) {
      const [head, target] = [graph?.get(oid), graph?.get(targetOid)];
      if (!head || !target) {
        answer.distances.push({ ahead: 0, behind: 0 });
        continue;
      }
      const forkOf = forks.get(target) ?? forksFrom(target);
      forks.set(target, forkOf);
      const whole = forkOf(head);
      answer.distances.push({ ahead: whole.own.length, behind: whole.missing.length });
      const tip = lastChange(head, new Set(whole.own));
      const { own: own2, base, missing } = tip === head ? whole : forkOf(tip);
      if (own2.length === 0) answer.proof ??= tip === head ? "ancestor" : "no-added-changes";
      else if (!base || tip.tree === base.tree) continue;
      else if (tip.tree === target.tree) answer.proof ??= "same-tree";
      else if (missing.length > 0) cases.push({ answer, tip, target, own: own2, base, missing });
    }
    return answer;
  });
  await prove(repository, cases);
  return answers2;
}

// lib/workspace/inspect/strays.ts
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
async function strayCommits(repository, { current, former, targets }) {
  const beyond = await commitsBeyond(repository, [...current, ...former], LASTING);
  if (beyond.size === 0) return [];
  const unexcused = await commitsBeyond(repository, former, [...LASTING, ...await formerBranchTips(repository)]);
  const suspects = [.../* @__PURE__ */ new Set([...current, ...former.filter((oid) => unexcused.has(oid))])];
  const reached = new Set(suspects.flatMap((oid) => beyond.get(oid) ?? []));
  for (const oid of reached) for (const parent of beyond.get(oid) ?? []) reached.add(parent);
  const tips = suspects.filter((oid) => beyond.has(oid) && !reached.has(oid));
  const answers2 = await integration(
    repository,
    tips.map((tip) => ({ tip, targets }))
  );
  return tips.filter((_, index) => !answers2[index]?.proof);
}

// lib/workspace/inspect/admin.ts
var NOT_WORK = /^(core\.(sparsecheckout|sparsecheckoutcone|bare|worktree)|index\.sparse)$/;
async function ownSettings({ gitDir, repository, record }) {
  const [file = "", mainFile = ""] = [gitDir, repository.commonDir].map((dir) => (0, import_node_path45.join)(dir, "config.worktree"));
  if ((readText(file) ?? "") === (record?.config ?? "") || !exists(file)) return [];
  const site = explicitSite(gitDir);
  const copied = exists(mainFile) ? await readConfig(site, mainFile) : void 0;
  const own2 = [...await readConfig(site, file)].filter(([key, value]) => copied?.get(key) !== value);
  return own2.map(([key]) => key).filter((key) => !NOT_WORK.test(key));
}
async function ownRefs({ gitDir, repository }) {
  if (!usesReftable(repository) && !exists((0, import_node_path45.join)(gitDir, "refs", "worktree"))) return [];
  return [...(await readRefs(explicitSite(gitDir), "refs/worktree")).keys()];
}
async function hasOwnCommits(module2) {
  const reflog = await readReflog(module2, module2.commonDir, "HEAD");
  const firstLocal = reflog.findIndex(({ message }, i) => !message.startsWith(i === 0 ? "clone:" : "checkout:"));
  const fetched = reflog.slice(0, firstLocal < 0 ? 2 : Math.min(firstLocal, 2));
  const refs = await readRefs(module2, "refs/heads", "refs/stash", "refs/notes");
  const tips = ["HEAD", ...[...refs.values()].map(({ oid }) => oid), ...commitsOfNote(reflog)];
  return (await commitsBeyond(module2, tips, ["--remotes", ...fetched.map(({ oid }) => oid)])).size > 0;
}
async function submodulesWithWork({ gitDir }) {
  const found = [];
  for (const dir of moduleDirs(gitDir)) {
    const repository = { ...explicitSite(dir), commonDir: dir };
    const isBusy = namesIn((0, import_node_path45.join)(dir, "worktrees")).length > 0 || await operationIn({ gitDir: dir, repository });
    if (isBusy || await hasOwnCommits(repository)) found.push((0, import_node_path45.relative)((0, import_node_path45.join)(gitDir, "modules"), dir));
  }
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

// lib/workspace/inspect/caches.ts
var CACHES = `node_modules bower_components .pnpm-store .npm .venv venv .tox .nox __pycache__ *.pyc *.egg-info
  .pytest_cache .mypy_cache .ruff_cache .hypothesis target dist build out obj _build .build .next .nuxt .output .svelte-kit
  .astro .angular .vite .turbo .parcel-cache .cache .gradle .dart_tool .zig-cache zig-out .stack-work dist-newstyle
  DerivedData coverage .coverage htmlcov .nyc_output .eslintcache *.tsbuildinfo *.o *.class .DS_Store Thumbs.db
  next-env.d.ts .husky/_ .yarn/cache .yarn/unplugged .yarn/install-state.gz`.split(/\s+/);
var CACHE_TAG = "CACHEDIR.TAG";
function cacheMatcher(changes) {
  const names = new Set(CACHES);
  for (const change of changes) {
    if (change.startsWith("!")) names.delete(change.slice(1));
    else names.add(change);
  }
  const endings = [...names].map((name) => name.startsWith("*") ? name.slice(1) : `/${name}`);
  return (path) => endings.some((ending) => `/${path}`.endsWith(ending));
}

// lib/git/remotes.ts
var import_node_path46 = require("node:path");
var USUAL_DEFAULTS = ["main", "master", "trunk", "develop"];
var NO_PROMPT = { GIT_ASKPASS: "", SSH_ASKPASS: "", SSH_ASKPASS_REQUIRE: "never", GCM_INTERACTIVE: "never" };
var mainRemote = (names) => names.includes("origin") ? "origin" : names[0];
async function defaultBranch(repository, refs) {
  const remote = mainRemote([...refs.keys()].flatMap((ref2) => /^refs\/remotes\/([^/]+)\//.exec(ref2)?.[1] ?? []));
  const prefix2 = `refs/remotes/${remote}/`;
  const name = refs.get(`${prefix2}HEAD`)?.symref?.slice(prefix2.length) ?? USUAL_DEFAULTS.find((usual) => refs.has(prefix2 + usual)) ?? USUAL_DEFAULTS.find((usual) => refs.has(HEADS + usual)) ?? (await readHead({ gitDir: repository.commonDir, repository })).branch;
  return { name, remote };
}
function refsOfBranch(refs, name, remote) {
  const candidates = [HEADS + name, refs.get(HEADS + name)?.upstream, `refs/remotes/${remote}/${name}`];
  return [...new Set(candidates)].filter((ref2) => ref2 !== void 0 && refs.has(ref2));
}
var branchOfRef = (ref2) => ref2.startsWith("refs/remotes/") ? shortName(ref2).replace(/^[^/]+\//, "") : shortName(ref2);
var lastFetchAt = (repository) => {
  const stat = statOf((0, import_node_path46.join)(repository.commonDir, "FETCH_HEAD"));
  return stat?.size ? stat.mtimeMs : 0;
};
function gitRemote(site, args, timeoutMs) {
  return git(site, args, { env: NO_PROMPT, config: { "credential.interactive": "false" }, timeoutMs });
}

// lib/workspace/inspect/targets.ts
async function readBranches(repository) {
  const refs = await readRefs(repository, "refs/heads", "refs/remotes", TIPS, DELETED);
  return { refs, main: await defaultBranch(repository, refs) };
}
function targetRefs({ refs, main }, target, own2) {
  const names = [target, main.name].filter((name) => name !== void 0);
  const all = names.flatMap((name) => refsOfBranch(refs, name, main.remote));
  return [...new Set(all)].filter((ref2) => ref2 !== `${HEADS}${own2}`);
}
var oidsOf = ({ refs }, names) => names.flatMap((ref2) => refs.get(ref2)?.oid ?? []);

// lib/workspace/inspect/commits.ts
async function readMember(member, all) {
  const { repository, gitDir } = member;
  const origin = originOf(member);
  const tipOf2 = (name) => all.refs.get(`${HEADS}${name}`)?.oid;
  const { branch: attached, detachedAt } = await readHead(member);
  const branch = attached ?? await occupiedBranch(member);
  if (attached && !tipOf2(attached)) requireWholeBranch(repository, attached);
  requireWholeReflog(gitDir);
  const reflog = await readReflog(repository, gitDir, "HEAD");
  const names = [.../* @__PURE__ */ new Set([branch, origin?.ownsBranch ? origin.branch : void 0])];
  const onBranch = /* @__PURE__ */ new Set([tipOf2(branch), ...oidsOf(all, targetRefs(all, origin?.target))]);
  const branchLog = branch && tipOf2(branch) ? await readReflog(repository, repository.commonDir, HEADS + branch) : [];
  for (const { oid } of branchLog) onBranch.add(oid);
  const strays = await strayCommits(repository, {
    current: detachedAt ? [detachedAt] : [],
    former: commitsOfNote(reflog).filter((oid) => !onBranch.has(oid)),
    targets: oidsOf(all, targetRefs(all, origin?.target))
  });
  const head = detachedAt ?? tipOf2(branch);
  const facts = { head, branch, branches: [], strays, visited: new Set(reflog.map(({ oid }) => oid)) };
  const committed = [...reflog, ...branchLog].some(({ message }) => /^(commit|cherry-pick|revert|am)\b/.test(message));
  const untouched = !committed && !!(origin?.start || !origin && branchLog[0]?.message.startsWith("branch: Created from"));
  const questions = names.flatMap((name) => {
    const tip = tipOf2(name);
    const refs = targetRefs(all, origin?.target, name);
    return name && tip ? [{ name, tip, refs, targets: oidsOf(all, refs), origin, untouched, facts }] : [];
  });
  return { facts, questions };
}
function stateOf({ tip, origin, untouched, refs, name }, { proof }, all) {
  const onlyCaughtUp = untouched && (proof === "same-commit" || proof === "ancestor");
  if (tip === origin?.start || onlyCaughtUp) return "unstarted";
  return proof || refs.length === 0 && name === all.main.name ? "integrated" : "unlanded";
}
function nearestTarget({ refs }, { distances }) {
  const rows = refs.map((ref2, index) => ({ ref: ref2, ahead: 0, behind: 0, ...distances[index] }));
  const forms = rows.filter(({ ref: ref2 }) => branchOfRef(ref2) === branchOfRef(refs[0] ?? ""));
  const [nearest] = forms.sort((a, b) => a.ahead - b.ahead);
  return { target: nearest && shortName(nearest.ref), ahead: nearest?.ahead ?? 0, behind: nearest?.behind ?? 0 };
}
async function inspectCommits(repository, members) {
  const all = await readBranches(repository);
  const read2 = await mapParallel(members, (member) => readMember(member, all));
  const questions = read2.flatMap((one) => one.questions);
  const answers2 = await integration(repository, questions);
  for (const [index, asked] of questions.entries()) {
    const { name, tip, origin, facts } = asked;
    const answer = answers2[index] ?? { distances: [] };
    const owned = origin?.ownsBranch === true && origin.branch === name;
    facts.branches.push({
      name,
      tip,
      owned,
      state: stateOf(asked, answer, all),
      proof: answer.proof,
      ...nearestTarget(asked, answer)
    });
  }
  const unlanded = read2.flatMap(({ facts }) => facts.branches).filter(({ state }) => state === "unlanded");
  if (all.main.remote) {
    const unpushed = await commitsBeyond(
      repository,
      unlanded.map(({ tip }) => tip),
      ["--remotes"]
    );
    for (const branch of unlanded) if (!unpushed.has(branch.tip)) branch.state = "pushed";
  }
  return read2.map(({ facts }) => facts);
}

// lib/workspace/inspect/files.ts
var import_node_fs25 = require("node:fs");
var import_node_path47 = require("node:path");

// lib/git/unseen-edits.ts
var import_node_fs24 = require("node:fs");
function changedModes(files) {
  const isExecutable = ({ stat }) => (stat.mode & 64) !== 0;
  const hasModes = files.some(isExecutable) && !files.every(isExecutable);
  return hasModes ? files.filter((file) => isExecutable(file) !== file.record.startsWith("100755")) : [];
}
async function filtered(site, paths) {
  const input = paths.map((path) => `${path}\0`).join("");
  const cells = fields(await git(site, ["check-attr", "-z", "--stdin", "filter"], { input, encoding: "latin1" }));
  return cells.filter((_, index) => index % 3 === 0 && !/^(unspecified|unset|lfs)$/.test(cells[index + 2] ?? ""));
}
async function unlikeCheckout(site, files) {
  if (files.length === 0) return [];
  return withScratch(async (dir) => {
    const records = files.map(({ record }) => record);
    await onIndexOf(site, records, ["checkout-index", "--all", `--prefix=${dir}/`]);
    return files.filter(
      ({ record }) => !(0, import_node_fs24.readFileSync)(fileOf(dir, record)).equals((0, import_node_fs24.readFileSync)(fileOf(site.path, record)))
    );
  });
}
async function unseenEdits(site) {
  const files = fields(await git(site, ["ls-files", "-s", "-z"], { encoding: "latin1" })).flatMap((record) => {
    const stat = /^100\d+ \w+ 0\t/.test(record) ? statOf(fileOf(site.path, record)) : void 0;
    return stat?.isFile() ? { record, stat } : [];
  });
  const records = files.map(({ record }) => record);
  const differing = fields(await onIndexOf(site, records, ["ls-files", "-m", "-z"]));
  const suspects = /* @__PURE__ */ new Set([...differing, ...await filtered(site, records.map(pathOf))]);
  const compared = files.filter(({ record }) => suspects.has(pathOf(record)));
  const edited = /* @__PURE__ */ new Set([...changedModes(files), ...await unlikeCheckout(site, compared)]);
  return [...edited].map(({ record }) => utf8(pathOf(record)));
}

// lib/workspace/inspect/files.ts
function isCache(scope, path, isDir) {
  return scope.isCacheName(path) || isDir && exists((0, import_node_path47.join)(scope.root, path, CACHE_TAG));
}
var walkOf = (scope, more = []) => ({
  ...scope,
  apart: /* @__PURE__ */ new Set([...scope.members, ...scope.survey.checkouts, ...more])
});
function expand(scope, path, isDir, ignored, into) {
  const full = (0, import_node_path47.join)(scope.root, path);
  if (scope.apart.has(full)) return;
  if (ignored && isCache(scope, path, isDir)) into.caches.push(path);
  else if (isDir && !isMangled(path)) {
    for (const entry of (0, import_node_fs25.readdirSync)(full, { withFileTypes: true })) {
      expand(scope, `${path}/${entry.name}`, entry.isDirectory(), ignored, into);
    }
  } else if (!scope.isSeeded(path) && !scope.isCopy?.(path)) into.files.push(path);
}
async function insideCaches(site, scope, prefix2, entries) {
  const above = (path) => [...path.replace(/\/$/, "").matchAll(/\//g)].map(({ index }) => path.slice(0, index));
  const folders = new Set(entries.filter(({ kind }) => kind === "ignored").flatMap(({ path }) => above(path)));
  const probe = (folder) => `${folder}/any-name`;
  const named = [...folders].filter((folder) => isCache(scope, prefix2 + folder, true));
  const [ignored, tracked] = await together([ignoredAmong(site, named.map(probe)), trackedUnder(site, named)]);
  const sources = new Set(tracked.filter((path) => !(0, import_node_path47.basename)(path).startsWith(".")).flatMap(above));
  return (path) => above(path).some((folder) => ignored.has(probe(folder)) && !sources.has(folder));
}
async function inspectCheckout(site, scope, prefix2, into) {
  const [entries, { submodules, hiddenEdits }, unseen] = await together([
    prefix2 ? strictStatus(site) : scope.status?.() ?? strictStatus(site, scope.head),
    scanIndex(site),
    scope.thorough ? unseenEdits(site) : []
  ]);
  for (const entry of entries)
    if (entry.kind === "deleted" && exists((0, import_node_path47.join)(site.path, entry.path))) entry.kind = "modified";
  const hidden = [.../* @__PURE__ */ new Set([...hiddenEdits, ...unseen])].map((path) => ({ kind: "hidden", path }));
  const inCache = await insideCaches(site, scope, prefix2, entries);
  const ignoredPaths = entries.filter(({ kind }) => kind === "ignored").map(({ path }) => (0, import_node_path47.join)(site.path, path, "."));
  const walks = { ignored: walkOf(scope), untracked: walkOf(scope, ignoredPaths) };
  for (const { kind, path } of [...entries, ...hidden]) {
    const own2 = prefix2 + path.replace(/\/$/, "");
    const before = into.files.length;
    if (kind === "ignored" && inCache(path)) into.caches.push(own2);
    else if (kind === "ignored" || kind === "untracked")
      expand(walks[kind], own2, path.endsWith("/"), kind === "ignored", into);
    else if (kind === "staged" || kind === "conflict" || !scope.isSeeded(own2)) into.files.push(own2);
    if (into.files.length > before) into.findings.push({ kind, detail: prefix2 + path });
  }
  const entered = [];
  for (const submodule of submodules) {
    const path = (0, import_node_path47.join)(site.path, submodule);
    if (gitDirOf(path) && statOf((0, import_node_path47.join)(path, ".git"))?.isFile()) {
      entered.push(path, ...await inspectCheckout({ path }, scope, `${prefix2}${submodule}/`, into));
    } else if (isMangled(submodule) || !gitDirOf(path) && namesIn(path).length > 0) {
      into.findings.push({ kind: "submodule", detail: prefix2 + submodule });
    }
  }
  return entered;
}
async function inspectFiles(site, scope) {
  const facts = { findings: [], files: [], caches: [] };
  const submodules = site ? await inspectCheckout(site, scope, "", facts) : [];
  for (const entry of site ? [] : (0, import_node_fs25.readdirSync)(scope.root, { withFileTypes: true })) {
    const before = facts.files.length;
    if (entry.name !== ".DS_Store") expand(walkOf(scope), entry.name, entry.isDirectory(), false, facts);
    if (facts.files.length > before) facts.findings.push({ kind: "untracked", detail: entry.name });
  }
  const inner = scope.members.filter((member) => !isWithin(scope.root, member));
  const isOwn = (path) => path !== scope.root && isWithin(path, scope.root) && !inner.some((member) => isWithin(path, member));
  const holds2 = (cache, path) => isWithin(path, (0, import_node_path47.join)(scope.root, cache));
  const bare = scope.survey.bare.filter((path) => facts.caches.some((cache) => holds2(cache, path)));
  const repositories = [...scope.survey.checkouts, ...bare].filter((path) => isOwn(path) && !submodules.includes(path));
  for (const path of repositories)
    facts.findings.push({ kind: "repository", detail: slashed((0, import_node_path47.relative)(scope.root, path)) });
  const precious = [...repositories, ...inner, ...scope.survey.unreadable];
  return { ...facts, caches: facts.caches.filter((cache) => !precious.some((path) => holds2(cache, path))) };
}

// lib/workspace/inspect/survey.ts
var import_node_path48 = require("node:path");
var mayBeCheckout = (path) => isMangled(path) || gitDirOf(path) || namesIn((0, import_node_path48.join)(path, ".git")).length > 0;
var unreadableReason = (path) => `${path.length > 400 ? `${path.slice(0, 400)}...` : path} cannot be read. Make it readable, or delete it`;
function survey(top) {
  const found = { checkouts: [], bare: [], unreadable: [] };
  for (const { path, names } of foldersUnder(top)) {
    try {
      if (!names) found.unreadable.push(path);
      else if (path === top) continue;
      else if (names.includes(".git") && mayBeCheckout(path)) found.checkouts.push(path);
      else if (names.includes("HEAD") && names.includes("objects") && names.includes("refs")) found.bare.push(path);
    } catch {
      found.unreadable.push((0, import_node_path48.join)(path, ".git"));
    }
  }
  return found;
}

// lib/workspace/inspect/inspect.ts
var placeOf2 = (workspace, path) => slashed((0, import_node_path49.relative)(workspace.path, path));
var commitFindings = (oids) => oids.map((oid) => ({ kind: "commit", detail: oid.slice(0, 10) }));
function fileScope(workspace, member, settings, found) {
  const root = member?.path ?? workspace.path;
  return {
    root,
    members: workspace.members.map(({ path }) => path),
    survey: found,
    isCacheName: cacheMatcher(settings.caches),
    isSeeded: seededIn(member ? ownDir(member.gitDir) : workspace.stateDir, root),
    isCopy: member && copiedByClient(member)
  };
}
async function filesOf(workspace, member, scope, statusOf) {
  const isPresent2 = isThere(member ? identityOf(member) : identityOfTop(workspace));
  if (!member) return isPresent2 ? inspectFiles(void 0, scope()) : { findings: [], caches: [] };
  if (isPresent2) return inspectFiles(member, { ...scope(), status: () => statusOf(member.path) });
  await git(member.repository, ["rev-parse", "--git-dir"]);
  const entries = await strictStatus(explicitSite(member.gitDir));
  const findings = entries.flatMap(
    ({ kind, path }) => kind === "staged" || kind === "conflict" ? [{ kind, detail: path }] : []
  );
  return { findings, caches: [] };
}
async function addCommits(group) {
  const members = group.map(({ member }) => member);
  try {
    const results = members[0] ? await inspectCommits(members[0].repository, members) : [];
    for (const [index, facts] of group.entries()) Object.assign(facts, results[index]);
  } catch (error) {
    if (group.length === 1) return void group[0]?.failures.push(describe(error));
    const half = Math.ceil(group.length / 2);
    for (const part of [group.slice(0, half), group.slice(half)]) await addCommits(part);
  }
}
async function inspectAll(workspaces, settings, onDone) {
  const rows = workspaces.map((workspace) => {
    const members = [...isFolder(workspace) ? [void 0] : [], ...workspace.members].map((member) => {
      const place2 = placeOf2(workspace, member?.path ?? workspace.path);
      return { member, place: place2, findings: [], failures: workspace.problem ? [workspace.problem] : [], branches: [] };
    });
    let found;
    const surveyed = () => {
      found ??= identityOfTop(workspace).is === "present" ? survey(workspace.path) : { checkouts: [], bare: [], unreadable: [] };
      return found;
    };
    return { workspace, members, surveyed };
  });
  const present = workspaces.flatMap(({ members }) => members).filter((member) => identityOf(member).is === "present");
  const statusOf = startStatuses(present.map(({ path }) => path));
  const byRepository = /* @__PURE__ */ new Map();
  for (const facts of rows.flatMap(({ members }) => members)) {
    const { member } = facts;
    if (!member) continue;
    const group = byRepository.get(member.repository.commonDir) ?? [];
    group.push(Object.assign(facts, { member }));
    byRepository.set(member.repository.commonDir, group);
  }
  const commits = mapParallel([...byRepository.values()], addCommits);
  const each2 = rows.flatMap((row) => row.members.map((facts) => ({ ...row, facts })));
  const files = mapParallel(each2, async ({ workspace, surveyed, facts }) => {
    const { member, failures } = facts;
    try {
      const scope = () => fileScope(workspace, member, settings, surveyed());
      const { findings, caches } = await filesOf(workspace, member, scope, statusOf);
      Object.assign(facts, { findings, caches });
      if (member) findings.push(...await inspectAdmin(member));
      const unreadable = surveyed().unreadable.find((path) => isWithin(path, member?.path ?? workspace.path));
      if (unreadable) failures.push(unreadableReason(unreadable));
    } catch (error) {
      if (!failures.includes(describe(error))) failures.push(describe(error));
    }
    onDone?.();
  });
  await together([commits, files]);
  return rows.map(({ workspace, members, surveyed }) => {
    for (const facts of members) facts.findings.push(...commitFindings(facts.strays ?? []));
    return { workspace, survey: surveyed(), members, verdict: verdictOf(members) };
  });
}
async function inspect2(workspace, settings) {
  return (await inspectAll([workspace], settings))[0];
}

// lib/workspace/locks.ts
var PINS = {
  automatic: "treekeep automatic pin (lift with: treekeep unpin)",
  session: "treekeep session pin (ends with the agent session)",
  manual: "treekeep manual pin (lift with: treekeep unpin)"
};
var creationPin = (key) => `treekeep automatic pin (creating ${key})`;
function parseLock(reason) {
  if (reason === void 0) return { kind: "none" };
  const [, pid, start] = /^claude (?:session|agent) .*\(pid (\d+)(?: start (.+))?\)$/.exec(reason) ?? [];
  if (pid) return { kind: "client", reason, pid: Number(pid), start: process.platform === "linux" ? start : void 0 };
  if (!reason.startsWith("treekeep")) return { kind: "foreign", reason };
  return {
    kind: ["automatic", "session"].find((pin) => reason.startsWith(`treekeep ${pin} `)) ?? "manual",
    reason
  };
}
var lockOf = (gitDir) => parseLock(orElse(() => lockReason(gitDir), "it cannot be read"));
function othersLock(lock, isOwn) {
  if (lock.kind === "foreign") return `locked by another program (${lock.reason || "no reason given"})`;
  if (lock.kind !== "client" || !isRunning(lock) || isOwn(lock.pid)) return void 0;
  return `locked by a running Claude Code session (pid ${lock.pid})`;
}

// lib/workspace/holders.ts
var import_node_path50 = require("node:path");
var REMOVAL_WAIT_MS = 2e4;
var holderFile = (stateDir, host2, pid) => (0, import_node_path50.join)(stateDir, `holder-${keyOf(host2)}-${pid}.json`);
var removeHolder = (file) => removeFile((0, import_node_path50.dirname)((0, import_node_path50.dirname)(file)), file);
var holderFiles = (stateDir) => namesIn(stateDir).flatMap((name) => /^holder-.*-\d+\.json$/.test(name) ? (0, import_node_path50.join)(stateDir, name) : []);
var isHolder = shaped({
  host: isText,
  pid: isCount,
  start: optional(isString),
  kind: isString,
  session: optional(isString),
  activity: among("working", "waiting"),
  at: isTime,
  problem: optional(isString)
});
function holderIn(file) {
  try {
    return readRecord(file, isHolder);
  } catch (error) {
    const [, host2 = "", pid] = /^holder-(.*)-(\d+)\.json$/.exec((0, import_node_path50.basename)(file)) ?? [];
    const at = new Date(Date.now() - ageOf(file)).toISOString();
    const known = { host: host2 === keyOf(thisHost()) ? thisHost() : host2, pid: Number(pid), at };
    return { ...known, kind: "unknown", activity: "working", problem: causeOf(error) };
  }
}
function isLive(holder, workspace) {
  if (holder.host === thisHost()) return isRunning(holder);
  return Date.now() - Date.parse(holder.at) < loadSettings(workspace.project.root).settings.pruneAfterDays * DAY_MS;
}
var liveHolders = (workspace) => holderFiles(workspace.stateDir).flatMap((file) => holderIn(file) ?? []).filter((holder) => isLive(holder, workspace));
var isCaller = (pid, callerPid2) => pid === callerPid2 || isSelfOrAncestor(pid);
function otherHolders(workspace, callerPid2) {
  return liveHolders(workspace).filter(({ host: host2, pid }) => host2 !== thisHost() || !isCaller(pid, callerPid2));
}
function describeHolder({ kind, pid, host: host2, activity, problem }) {
  return `${kind} (pid ${pid}${host2 === thisHost() ? "" : ` on ${host2}`}, ${problem ?? activity})`;
}
var holderOf = ({ stateDir }, pid) => readRecord(holderFile(stateDir, thisHost(), pid), isHolder);
function writeState(workspace, file, record) {
  makeOneDir(workspace.stateDir);
  updateRecord((0, import_node_path50.join)(workspace.stateDir, file), record);
}
function markUsed(workspace) {
  try {
    writeState(workspace, "used.json", { at: now() });
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
  }
}
function addHolder(workspace, agent, activity) {
  const id = identify(agent.pid);
  const before = holderOf(workspace, agent.pid);
  const holder = { ...id, ...agent, activity, at: now() };
  writeState(workspace, holderFile("", id.host, id.pid), holder);
  if (before && before.start === id.start) return false;
  for (const file of holderFiles(workspace.stateDir)) {
    const old = readIfWhole(file, isHolder);
    if (old?.host === id.host && !isRunning(old)) removeHolder(file);
  }
  return true;
}
async function hold(workspace, agent, activity) {
  const isNew = ifPresent(() => addHolder(workspace, agent, activity));
  if (isNew === false) return false;
  const { project, name, path } = workspace;
  if (readIntent(project, name)?.op === "remove") await withWorkspaceMutex(project, name, () => {
  }, REMOVAL_WAIT_MS);
  if (holderOf(workspace, agent.pid)) return true;
  throw new Refusal(`${path} has just been moved to the trash`, `Bring it back with \`treekeep restore ${name}\`.`);
}
function dropHolder(workspace, pid) {
  if (!holderOf(workspace, pid)) return;
  markUsed(workspace);
  removeHolder(holderFile(workspace.stateDir, thisHost(), pid));
}
var dropAllHolders = (stateDir) => holderFiles(stateDir).forEach(removeHolder);

// lib/workspace/obstacles.ts
var Obstacle = class extends Refusal {
};
var ownFor = (asker) => (pid) => asker !== "nobody" && isCaller(pid, asker);
var forceHint = (workspace) => `\`treekeep unpin ${shellQuote(workspace.name)} --force\``;
function occupant(workspace, asker) {
  const holders = asker === "nobody" ? liveHolders(workspace) : otherHolders(workspace, asker);
  const clients = workspace.members.map(({ gitDir }) => lockOf(gitDir)).filter(({ kind }) => kind === "client");
  const cause = holders.length > 0 ? `in use by ${holders.map(describeHolder).join(" and ")}` : clients.map((lock) => othersLock(lock, ownFor(asker))).find(Boolean);
  return cause ? new Obstacle(cause, `End that session, or run ${forceHint(workspace)}.`) : void 0;
}
function obstacleToRemoval(workspace, asker, despiteManualPin) {
  if (workspace.problem) return new Obstacle(workspace.problem);
  for (const lock of workspace.members.map(({ gitDir }) => lockOf(gitDir))) {
    const foreign = lock.kind === "foreign" && othersLock(lock, ownFor(asker));
    if (foreign) return new Obstacle(foreign, `Lift the lock with ${forceHint(workspace)}.`);
    if (lock.kind === "manual" && !despiteManualPin?.()) {
      return new Obstacle("pinned by hand", `Lift the pin with \`treekeep unpin ${shellQuote(workspace.name)}\`.`);
    }
  }
  return occupant(workspace, asker);
}

// lib/state/notices.ts
var import_node_path51 = require("node:path");
var isNotice = shaped({ at: isTime, message: isString });
function leaveNotice(store, message) {
  try {
    writeRecord(
      (0, import_node_path51.join)(store, "notices", `${keyOf(message).split("-").at(-1)}.json`),
      { at: now(), message },
      { overDamaged: true }
    );
  } catch {
  }
}

// lib/state/slots.ts
var import_node_path52 = require("node:path");
var CHECKED = 8;
var claims = () => (0, import_node_path52.join)(stateHome(), "slots");
var claimNames = () => namesIn(claims()).filter((name) => /^\d+@.*\.json$/.test(name));
var claimName = (slot, stateDir) => `${slot}@${keyOf(stateDir)}.json`;
var slotFile = (stateDir) => (0, import_node_path52.join)(stateDir, "slot.json");
var isSlot = shaped({ slot: isCount });
var isClaim = shaped({ stateDir: isFullPath });
var notedSlot = (stateDir) => readRecord(slotFile(stateDir), isSlot)?.slot;
var dropClaim2 = (name) => removeFile(stateHome(), (0, import_node_path52.join)(claims(), name));
var slotOf = (name) => Number.parseInt(name, 10);
function holds(name) {
  try {
    const owner = readRecord((0, import_node_path52.join)(claims(), name), isClaim)?.stateDir;
    if (owner && notedSlot(owner) === slotOf(name)) return true;
  } catch {
    return true;
  }
  dropClaim2(name);
  return false;
}
function take(slot, stateDir) {
  const own2 = claimName(slot, stateDir);
  const hasRival = () => claimNames().some((name) => name !== own2 && slotOf(name) === slot && holds(name));
  if (hasRival()) return false;
  updateRecord(slotFile(stateDir), { slot });
  writeRecord((0, import_node_path52.join)(claims(), own2), { stateDir });
  if (!hasRival()) return true;
  dropClaim2(own2);
  return false;
}
function reserveSlot(stateDir) {
  const noted = notedSlot(stateDir);
  if (noted && exists((0, import_node_path52.join)(claims(), claimName(noted, stateDir)))) return noted;
  if (noted && take(noted, stateDir)) return noted;
  const seen = claimNames();
  const taken = new Set(seen.filter((name) => Math.random() * seen.length >= CHECKED || holds(name)).map(slotOf));
  for (let slot = 1; ; slot++) if (!taken.has(slot) && take(slot, stateDir)) return slot;
}

// lib/workspace/environment.ts
var PORT_BASE = 2e4;
var PORTS_EACH = 10;
function workspaceEnvironment({ name, path, project, stateDir }) {
  makeOneDir(stateDir);
  const slot = reserveSlot(stateDir);
  return {
    TREEKEEP_NAME: name,
    TREEKEEP_PATH: path,
    TREEKEEP_SOURCE: project.root,
    TREEKEEP_SLOT: String(slot),
    TREEKEEP_PORT: String(PORT_BASE + slot * PORTS_EACH)
  };
}

// lib/workspace/setup/stations.ts
var import_node_path53 = require("node:path");

// lib/workspace/settings.ts
function settingsOf({ root }, say) {
  const { settings, warnings, skipped } = loadSettings(root);
  for (const warning of warnings) say(warning);
  if (skipped.length > 0) say(untrustedNotice(root, skipped));
  return settings;
}
var asNotice = ({ store }) => (line2) => leaveNotice(store, line2);

// lib/workspace/setup/stations.ts
var isSetupRecord = shaped({ searchPath: optional(isString), ran: optional(isBoolean) });
var setupFile = ({ dir }) => (0, import_node_path53.join)(dir, "setup.json");
var readSetup = (station) => readRecord(setupFile(station), isSetupRecord);
var writeSetup = (station, record) => updateRecord(setupFile(station), record);
function stationsOf(workspace) {
  const { members, path, project, stateDir } = workspace;
  const stations = members.map((member) => {
    return { member, path: member.path, root: projectOf(member.repository).root, dir: ownDir(member.gitDir) };
  });
  return isFolder(workspace) ? [...stations, { path, root: project.root, dir: stateDir }] : stations;
}
function memberSettings(repository, project, outer, say) {
  if (repository.commonDir === project.repository?.commonDir) return outer;
  const own2 = settingsOf(projectOf(repository), say);
  return own2.include.length > 0 ? own2 : { ...own2, include: outer.include };
}
function commandsAt({ member, root }, kind, settings) {
  const isUsers = !member && JSON.stringify(settings[kind]) === JSON.stringify(userSettings(root)[kind]);
  return isUsers ? [] : settings[kind];
}

// lib/workspace/setup/commands.ts
var TAIL = 300;
var output = (chunk) => writeTo(2, chunk);
async function runCommands(batch, station, commands, cwd = station.path) {
  const { kind, workspace, timeoutMs } = batch;
  if (commands.length === 0) return;
  const record = readSetup(station);
  writeSetup(station, { ...record, ran: true });
  const env = {
    ...cleanEnvironment(),
    ...kind === "teardown" && record?.searchPath ? { PATH: record.searchPath } : {},
    ...workspaceEnvironment(workspace),
    TREEKEEP_PATH: station.path,
    TREEKEEP_SOURCE: station.root
  };
  const deadline = batch.startedAt + timeoutMs;
  for (const command2 of commands) {
    let tail = "";
    const onOutput = (chunk) => {
      tail = (tail + chunk.toString()).slice(-TAIL);
      output(chunk);
    };
    output(Buffer.from(`${kind}: ${printable(command2)}
`));
    const options = { cwd, env, shell: true, onOutput, timeoutMs: Math.max(deadline - Date.now(), 1) };
    const failure = await run(command2, [], options).then(
      ({ code }) => code === 0 ? void 0 : `exited with ${code}`,
      (error) => {
        if (error instanceof Overdue) return `ran past setupTimeoutMs (${timeoutMs})`;
        throw new Refusal(`${kind} was cut short: ${causeOf(error)}`);
      }
    );
    if (/[^\n]$/.test(tail)) output(Buffer.from("\n"));
    const what = `the ${kind} command \`${command2}\` ${failure ?? "ran"}`;
    log(kind, station.path, what);
    if (!failure) continue;
    const lastLine = tail.trim().split(/[\r\n]/).at(-1);
    const place2 = station.path === workspace.path ? "" : ` in ${station.path}`;
    throw new Refusal(`${what}${place2}${lastLine ? `: ${lastLine}` : ""}`, `Mend it, or change the ${kind} setting.`);
  }
}

// lib/workspace/setup/teardown.ts
var notify = ({ project }, line2) => leaveNotice(project.store, line2);
async function runAt(batch, station, commands) {
  const identity = station.member ? identityOf(station.member) : identityOfTop(batch.workspace);
  if (isThere(identity)) return runCommands(batch, station, commands);
  return withScratch((empty) => runCommands(batch, station, commands, empty)).catch(
    (error) => notify(batch.workspace, `${station.path} was missing, and ${causeOf(error)}`)
  );
}
async function tearDown(workspace, stations = stationsOf(workspace)) {
  const planned = stations.filter(readSetup).flatMap((station) => {
    const { settings, skipped } = loadSettings(station.root);
    if (skipped.includes("teardown")) notify(workspace, untrustedNotice(station.root, skipped));
    const commands = commandsAt(station, "teardown", settings);
    return commands.length > 0 ? { station, commands } : [];
  });
  if (planned.length === 0) return false;
  const timeoutMs = loadSettings(workspace.project.root).settings.setupTimeoutMs;
  const batch = { kind: "teardown", workspace, startedAt: Date.now(), timeoutMs };
  for (const { station, commands } of planned.reverse()) await interruptible(() => runAt(batch, station, commands));
  return true;
}
async function tearDownBegun(workspace) {
  try {
    await tearDown(
      workspace,
      stationsOf(workspace).filter((station) => readSetup(station)?.ran)
    );
  } catch (error) {
    notify(workspace, `The set-up of ${workspace.path} did not finish, and ${causeOf(error)}`);
  }
}

// lib/workspace/trash/empty.ts
var import_node_path56 = require("node:path");

// lib/workspace/trash/transfer.ts
var import_node_path55 = require("node:path");

// lib/system/move.ts
var import_node_fs26 = require("node:fs");
var import_node_path54 = require("node:path");
function inTransit(from, to) {
  const beside = (path, tag) => (0, import_node_path54.join)((0, import_node_path54.dirname)(path), `.${(0, import_node_path54.basename)(path)}.${tag}`);
  return { source: beside(from, `to-${keyOf(to)}`), copy: beside(to, `from-${keyOf(from)}`) };
}
function settleMove(from, to) {
  const { source, copy: copy2 } = inTransit(from, to);
  if (exists(copy2)) {
    if (exists(source)) renamePath(source, from);
    eraseTree((0, import_node_path54.dirname)(to), copy2);
  } else if (exists(source) && exists(to)) {
    if (isAheadOf(source, to))
      throw new Refusal(`${source} was written to after it was copied to ${to}`, "Move it elsewhere, or delete it.");
    eraseTree((0, import_node_path54.dirname)(from), source);
  }
}
function moveFolder(from, to) {
  makeDir((0, import_node_path54.dirname)(to));
  try {
    renamePath(from, to);
    syncPath((0, import_node_path54.dirname)(to));
    return;
  } catch (error) {
    if (errorCode(error) !== "EXDEV") throw error;
  }
  const { source, copy: copy2 } = inTransit(from, to);
  try {
    (0, import_node_fs26.mkdirSync)(copy2);
    renamePath(from, source);
    const stamp = stampOf(source);
    copyTree(source, copy2, true);
    if (stampOf(source) !== stamp)
      throw new Refusal(`${from} was written to while it was copied`, "Stop what writes there.");
    syncTree(copy2);
    renamePath(copy2, to);
    syncPath((0, import_node_path54.dirname)(to));
  } catch (error) {
    settleMove(from, to);
    throw error;
  }
  eraseTree((0, import_node_path54.dirname)(from), source);
}

// lib/workspace/trash/transfer.ts
function liveAdmin({ part }, path) {
  return part.commonDir ? registeredAt(part.commonDir, path)?.gitDir : folderStateDir(path);
}
function isCutOff({ part, repository }, entry) {
  const path = (0, import_node_path55.join)(entry.path, part.place);
  if (part.hasTree || entry.parts[0]?.hasTree || !repository || !part.adminId) return false;
  const named = orElse(() => statOf(path)?.isDirectory() && gitDirOf(path), void 0);
  return named === (0, import_node_path55.join)(adminRoot(repository), part.adminId) && !registeredAt(repository.commonDir, path);
}
function settle(parts, top) {
  for (const { part, tree, admin } of parts) {
    const pairs = [[(0, import_node_path55.join)(top, part.place), tree], ...part.commonDir ? [] : [[folderStateDir(top), admin]]];
    for (const [live = "", stored = ""] of pairs) {
      settleMove(live, stored);
      settleMove(stored, live);
    }
  }
}
async function linkSubmodules({ part }, tree, admin) {
  for (const { path, gitDir } of part.submodules) await linkSubmodule((0, import_node_path55.join)(tree, path), (0, import_node_path55.join)(admin, gitDir));
}
var moveTree = (part, path, move) => part.place ? keepingTime((0, import_node_path55.dirname)(path), move) : move();
function pointAtCommonDir(admin, commonDir, from = admin) {
  writeAlone((0, import_node_path55.join)(admin, "commondir"), `${slashed((0, import_node_path55.relative)(from, commonDir))}
`);
}
async function moveIn(parts, top, check2) {
  settle(parts, top);
  const live = parts.map(
    (stored) => exists(stored.admin) ? void 0 : liveAdmin(stored, (0, import_node_path55.join)(top, stored.part.place))
  );
  for (const [index, { part, dir }] of parts.entries()) {
    makeDir(dir);
    if (part.commonDir && live[index]) addLock(live[index], PINS.automatic);
  }
  for (const [index, { part, repository, home, tree }] of [...parts.entries()].reverse()) {
    const [path, gitDir] = [(0, import_node_path55.join)(top, part.place), live[index]];
    if (part.hasTree && !exists(tree)) {
      if (repository && !(gitDir && isThere(identityOf({ path, gitDir, repository }))))
        throw new Refusal(`${path} is no longer the worktree that was to be moved`);
      moveTree(part, path, () => moveFolder(path, tree));
    }
    if (part.commonDir) keepingTime(tree, () => removeFile(home, (0, import_node_path55.join)(tree, ".git")));
  }
  await check2?.();
  for (const [index, stored] of parts.entries()) {
    const { part, admin, tree } = stored;
    const from = live[index];
    if (from && part.commonDir) await withRegistry(part.commonDir, () => renamePath(from, admin));
    else if (from) moveFolder(from, admin);
    dropAllHolders(part.commonDir ? (0, import_node_path55.join)(admin, "treekeep") : admin);
    if (!part.commonDir || !exists(admin)) continue;
    pointAtCommonDir(admin, part.commonDir);
    await linkSubmodules(stored, tree, admin);
  }
}
function register({ part, admin, repository }, path, isElsewhere) {
  if (!repository) return void moveFolder(admin, folderStateDir(path));
  return withRegistry(repository.commonDir, () => {
    const id = part.hasTree || !isElsewhere ? part.adminId ?? (0, import_node_path55.basename)(path) : `${part.adminId}-restored`;
    let gitDir = (0, import_node_path55.join)(adminRoot(repository), id);
    for (let n = 1; exists(gitDir); n++) gitDir = (0, import_node_path55.join)(adminRoot(repository), `${id}${n}`);
    addLock(admin, PINS.automatic);
    writeAlone((0, import_node_path55.join)(admin, "gitdir"), gitdirContent(path, gitDir, !!part.relativePaths));
    pointAtCommonDir(admin, repository.commonDir, gitDir);
    makeDir(adminRoot(repository));
    renamePath(admin, gitDir);
    syncPath(adminRoot(repository));
  });
}
async function moveOut(parts, top, isElsewhere = false) {
  settle(parts, top);
  for (const stored of parts) {
    const { part, home, dir, tree, admin } = stored;
    const path = (0, import_node_path55.join)(top, part.place);
    requireNoLink(home, dir);
    if (exists(tree) && exists(path) && !removeIfEmpty((0, import_node_path55.dirname)(path), path))
      throw new Refusal(`${path} is in the way`, "Move it aside.");
    if (exists(admin)) await register(stored, path, isElsewhere);
    const gitDir = part.commonDir && liveAdmin(stored, path);
    if (exists(tree)) {
      const link2 = gitDir && dotGitContent(path, gitDir, !!part.relativePaths);
      if (link2) keepingTime(tree, () => writeAlone((0, import_node_path55.join)(tree, ".git"), link2));
      moveTree(part, path, () => moveFolder(tree, path));
    }
    if (!gitDir) continue;
    await linkSubmodules(stored, path, gitDir);
    if (part.lock === void 0 && lockReason(gitDir) === PINS.automatic) removeLock(gitDir);
  }
}

// lib/workspace/trash/empty.ts
function withEntry(project, id, action, waitMs) {
  return withProjectMutex(
    project,
    `trash entry ${id}`,
    () => action(isMoving(project, id) ? void 0 : readEntry(project, id)),
    waitMs
  );
}
function storesOf(project, id) {
  const entry = orElse(() => readEntry(project, id, doomedFile(project, id)), void 0);
  if (!entry) return storesWith(project, id);
  const members = storedParts(project, entry).flatMap(({ repository }) => repository ? projectOf(repository) : []);
  return uniqueBy([project, ...members], "store");
}
async function erase2(project, id) {
  const own2 = (0, import_node_path56.join)(trashDir(project), id);
  requireNoLink(homeOfStore(project), own2);
  if (exists(entryFile(project, id))) {
    renamePath(entryFile(project, id), doomedFile(project, id));
    syncPath(own2);
  }
  const stores = storesOf(project, id).map((one) => ({ ...one, home: homeOfStore(one), dir: (0, import_node_path56.join)(trashDir(one), id) }));
  let freed = 0;
  const failures = [];
  for (const { home, dir } of stores) {
    for (const part of pathsIn(dir).filter((path) => path !== doomedFile(project, id))) {
      try {
        freed += eraseTree(home, part);
      } catch (error) {
        failures.push(error);
      }
    }
  }
  for (const { repository } of stores) {
    if (!repository || !exists(repository.commonDir)) continue;
    const refs = await readRefs(repository, TRASH_REFS + id);
    await updateRefs(
      repository,
      [...refs.keys()].map((ref2) => ({ ref: ref2 }))
    );
  }
  if (failures.length > 0) {
    noteStuck(project, id, failures[0]);
    throw failures[0];
  }
  return stores.reduceRight((sum, { home, dir }) => sum + eraseTree(home, dir), freed);
}
async function dropShell(project, id) {
  const entry = readEntry(project, id);
  const left = (entry ? storedParts(project, entry) : []).find(({ tree, admin }) => exists(tree) || exists(admin));
  if (left) throw new Refusal(`${left.dir} is still in the trash`);
  await erase2(project, id);
}
var discardUnused = (root, path) => eraseTree(root, path);
function discardRegistrations(commonDir, gitDirs) {
  const aside = (0, import_node_path56.join)(storeOf(commonDir), "discarded");
  eraseTree(commonDir, aside);
  for (const gitDir of gitDirs) {
    requireNoLink(commonDir, (0, import_node_path56.dirname)(gitDir));
    renamePath(gitDir, aside);
    eraseTree(commonDir, aside);
  }
}
async function finishEmptying(project, id) {
  if (isMoving(project, id) || exists(entryFile(project, id))) return;
  if (exists(doomedFile(project, id))) await withEntry(project, id, () => erase2(project, id), 0);
  else removeIfEmpty(homeOfStore(project), (0, import_node_path56.join)(trashDir(project), id));
}

// lib/workspace/trash/put.ts
var import_node_path59 = require("node:path");

// lib/git/held-objects.ts
var import_node_path57 = require("node:path");
var PSEUDO_REFS = [
  "HEAD",
  "ORIG_HEAD",
  "AUTO_MERGE",
  "MERGE_AUTOSTASH",
  "CHERRY_PICK_HEAD",
  "REVERT_HEAD",
  "REBASE_HEAD"
];
var OWN_REFS = ["refs/worktree", "refs/bisect", "refs/rewritten"];
var STATE = /^(logs|refs|rebase-merge|rebase-apply|sequencer|(?!FETCH_HEAD)[A-Z_]+)$/;
function idsUnder(dir, only) {
  return entriesIn(dir).flatMap((entry) => {
    if (only && !only.test(entry.name)) return [];
    if (entry.isDirectory()) return idsUnder((0, import_node_path57.join)(dir, entry.name));
    return readText((0, import_node_path57.join)(dir, entry.name))?.match(/\b(?!\d{10} [+-])[0-9a-f]{7,64}\b/g) ?? [];
  });
}
async function namedObjects({ gitDir, repository }) {
  const names = [...PSEUDO_REFS, ...idsUnder(gitDir, STATE)];
  if (!usesReftable(repository)) return names;
  const refs = await readRefs(explicitSite(gitDir), ...OWN_REFS);
  return [...names, ...[...refs.values(), ...await readReflog(repository, gitDir, "HEAD")].map(({ oid }) => oid)];
}
async function holdObjects(checkout, ref2, more) {
  const site = explicitSite(checkout.gitDir);
  const { tree, types } = await indexedObjects(site, [...await namedObjects(checkout), ...more]);
  const commits = [...types.keys()].filter((oid) => types.get(oid) === "commit");
  const others = [...types.keys()].filter((oid) => types.get(oid) !== "commit");
  const holder = await writeCommit(site, tree, commits, "treekeep: objects of a worktree in the trash");
  await updateRefs(checkout.repository, [
    { ref: ref2, to: holder },
    ...others.map((oid) => ({ ref: `${ref2}-${oid}`, to: oid }))
  ]);
}

// lib/workspace/trash/plan.ts
var import_node_path58 = require("node:path");
var SHORT_LIFE_DAYS = 1;
function nestedWorktrees({ workspace, survey: survey2 }) {
  const walked = survey2.checkouts.flatMap((path) => checkoutAt(path) ?? []).filter((c) => isLinked(c) && isRegistered(c));
  const registered = workspace.members.flatMap(({ repository }) => linkedWorktrees(repository));
  const inside = registered.filter((c) => isWithin(c.path, workspace.path));
  const isMember = ({ gitDir }) => workspace.members.some((member) => member.gitDir === gitDir);
  return uniqueBy([...walked, ...inside], "gitDir").filter((c) => !isMember(c) && !isGone(identityOf(c)));
}
function worktreePart({ workspace, survey: survey2 }, checkout) {
  const { path, gitDir, repository } = checkout;
  const submodules = survey2.checkouts.flatMap((folder) => {
    const own2 = gitDirOf(folder);
    if (!own2 || !isWithin(folder, path) || own2 === gitDir || !isWithin(own2, gitDir) || isNestedLink(folder)) return [];
    return { path: slashed((0, import_node_path58.relative)(path, folder)), gitDir: slashed((0, import_node_path58.relative)(gitDir, own2)) };
  });
  return {
    ...blankPart(placeOf2(workspace, path), isThere(identityOf(checkout))),
    commonDir: repository.commonDir,
    adminId: (0, import_node_path58.basename)(gitDir),
    lock: lockReason(gitDir),
    relativePaths: usesRelativePaths(gitDir) || void 0,
    submodules
  };
}
function isNestedLink(folder) {
  const checkout = checkoutAt(folder);
  return !!checkout && isLinked(checkout);
}
function blankPart(place2, hasTree) {
  return { place: place2, hasTree, branches: [], commits: [], submodules: [], findings: [], failures: [] };
}
async function plainBranch(checkout) {
  const branch = await occupiedBranch(checkout);
  const tip = branch && await tipOfRef(checkout.repository, HEADS + branch);
  return { branch, branches: branch && tip ? [{ name: branch, tip }] : [] };
}
async function tipPlan(ref2, member, { branches, visited }) {
  const open3 = branches.find(({ state }) => state === "unlanded" || state === "pushed");
  if (open3) return { ref: ref2, save: open3.tip };
  const saved = await tipOfRef(member.repository, ref2);
  return { ref: ref2, drop: saved && (visited?.has(saved) || branches.some(({ tip }) => tip === saved)) ? saved : void 0 };
}
async function memberPart(inspection, facts, options) {
  const { member, findings, failures, head, strays = [] } = facts;
  if (!member) return { ...blankPart("", isThere(identityOfTop(inspection.workspace))), findings, failures };
  const inWork = facts.caches?.filter((cache) => failures.length > 0 || findings.some((one) => overlaps(one, cache)));
  const part = { ...worktreePart(inspection, member), findings, failures, caches: inWork?.length ? inWork : void 0 };
  if (!facts.visited) return { ...part, ...await plainBranch(member) };
  const origin = originOf(member);
  const branches = facts.branches.map(({ name, tip: tip2, state, owned }) => {
    return {
      name,
      tip: tip2,
      state,
      drop: owned && !options.keepBranches && (state === "unstarted" || state === "integrated")
    };
  });
  const borrowed = origin?.request || options.shortLived ? origin?.start : void 0;
  const commits = [...new Set([head ?? [], branches.map(({ tip: tip2 }) => tip2), strays].flat())].filter(
    (oid) => oid !== borrowed
  );
  const tip = await tipPlan(tipRef(inspection.workspace, member), member, facts);
  return { ...part, head, branch: facts.branch, branches, target: origin?.target, tip, commits };
}
async function planEntry(inspection, options) {
  const { workspace, verdict } = inspection;
  const { project, name, path } = workspace;
  const parts = [];
  for (const facts of inspection.members) parts.push(await memberPart(inspection, facts, options));
  for (const checkout of nestedWorktrees(inspection)) {
    const homes = [path, ...workspace.members.map(({ gitDir }) => gitDir)];
    if (homes.some((home) => isWithin(checkout.repository.commonDir, home))) continue;
    const findings = [{ kind: "repository", detail: placeOf2(workspace, checkout.path) }];
    parts.push({ ...worktreePart(inspection, checkout), ...await plainBranch(checkout), nested: true, findings });
  }
  return {
    id: newEntryId(project, name),
    name,
    path,
    root: project.root,
    commonDir: project.repository?.commonDir,
    removedAt: now(),
    keepDays: options.shortLived ? SHORT_LIFE_DAYS : void 0,
    verdict,
    parts: parts.sort((a, b) => a.place.length - b.place.length)
  };
}

// lib/workspace/trash/put.ts
var LATE_MS = 60 * 60 * 1e3;
var reflogFile = (dir, index) => (0, import_node_path59.join)(dir, `branch-${index}.log`);
async function secure({ part, repository, dir, ref: ref2 }, top) {
  if (!repository) return;
  const checkout = registeredAt(repository.commonDir, (0, import_node_path59.join)(top, part.place));
  if (!checkout) throw new Refusal(`${(0, import_node_path59.join)(top, part.place)} is no longer a worktree`);
  makeDir(dir, { sync: true });
  const more = part.branches.map(({ tip }) => tip);
  for (const [index, { name }] of part.branches.entries()) {
    const reflog = await exportReflog(repository, HEADS + name);
    if (reflog) writeAtomic(reflogFile(dir, index), reflog, { sync: true });
    for (const oid of reflog?.toString().match(/\b[0-9a-f]{40,64}\b/g) ?? []) more.push(oid);
  }
  await holdObjects(checkout, ref2, more);
}
async function settleTip({ part, repository }) {
  const { ref: ref2, save, drop } = part.tip ?? {};
  const saved = part.branches.find(({ tip }) => tip === save);
  if (!repository || !ref2) return;
  if (saved) await saveTip(repository, ref2, saved.name, saved.tip, true);
  else if (drop && await resolveCommit(repository, ref2) === drop) await updateRefs(repository, [{ ref: ref2, from: drop }]);
}
async function dropBranch({ part }, repository, { name, tip }, isLate) {
  const firstLine = (error) => causeOf(error).split("\n")[0]?.replace(/\.$/, "");
  const cause = await deleteBranch(repository, name, tip, isLate ? [outliving(tip)] : []).catch(firstLine);
  if (!cause || !part.tip) return cause;
  const again = () => `${cause}; prune tries again`;
  const isAtTip = await tipOfRef(repository, HEADS + name).catch(() => {
  }) === tip;
  return isAtTip ? leaveToPrune(repository, part.tip.ref, name, tip).then(again, () => cause) : cause;
}
async function settleRefs(stored, entry, isLate) {
  const { part, repository } = stored;
  await settleTip(stored).catch((error) => log("error", entry.path, `saved tip left as it was: ${describe(error)}`));
  const outcomes = [];
  for (const branch of part.branches) {
    const { name, state, drop } = branch;
    const cause = drop && repository ? await dropBranch(stored, repository, branch, isLate) : void 0;
    outcomes.push({ place: part.place, name, state, deleted: !!drop && !cause, cause });
  }
  return outcomes;
}
async function finish(project, entry, parts) {
  const isLate = Date.now() - Date.parse(entry.removedAt) > LATE_MS;
  const branches = (await mapParallel(parts, (stored) => settleRefs(stored, entry, isLate))).flat();
  dropIntent(project, entry.name);
  const fates = branches.map(
    ({ name, deleted, cause }) => `; branch ${name} ${deleted ? "deleted" : "kept"}${cause ? ` (${cause})` : ""}`
  );
  log("remove", entry.path, `moved to the trash as ${entry.id} (${entry.verdict.state})${fates.join("")}`);
  return { entry, branches };
}
async function undo(project, intent, entry) {
  if (entry) await moveOut(storedParts(project, entry), entry.path);
  await dropShell(project, intent.entry);
  dropIntent(project, intent.name);
}
async function putInTrash(inspection, options = {}) {
  const { project, name, path } = inspection.workspace;
  const entry = await planEntry(inspection, options);
  const parts = storedParts(project, entry);
  const intent = { op: "remove", name, path, entry: entry.id };
  writeIntent(project, intent);
  try {
    await options.lastCheck?.();
    writeEntry(project, entry);
    await mapParallel(parts, (stored) => secure(stored, path));
    await options.lastCheck?.();
    await moveIn(parts, path, options.lastCheck);
  } catch (error) {
    await undo(project, intent, readEntry(project, entry.id)).catch(() => {
    });
    throw error;
  }
  return finish(project, entry, parts);
}
async function recoverRemoval(project, intent) {
  const entry = readEntry(project, intent.entry);
  const parts = entry ? storedParts(project, entry) : [];
  settle(parts, entry?.path ?? intent.path);
  const trees = parts.filter(({ part }) => part.hasTree);
  const hasLeft = parts.some(({ admin }) => exists(admin)) || trees.length > 0 && trees.every(({ tree }) => exists(tree));
  if (!entry || !hasLeft) return undo(project, intent, entry).then(() => "undone");
  await moveIn(parts, entry.path);
  await finish(project, entry, parts);
  return "finished";
}

// lib/workspace/create/salvage.ts
var import_node_path61 = require("node:path");

// lib/workspace/carry/load.ts
var import_node_path60 = require("node:path");
function checkoutInUse(repository, from) {
  if (!from) return checkoutAt(repository.path);
  return from.members.find((member) => member.repository.commonDir === repository.commonDir);
}
async function requireSameBase(member, { head, changes }) {
  const target = await resolveCommit(member, "HEAD");
  if (target === head) return;
  const listing2 = head ? ["diff-tree", "-r", "-z", "--name-only", head] : ["ls-tree", "-r", "-z", "--name-only"];
  const differing = new Set(fields(await git(member, [...listing2, `${target}`, "--"])));
  const folders = new Set([...differing].flatMap(foldersAbove));
  const clashes = changes.map(({ path }) => path).filter((path) => folders.has(path) || [path, ...foldersAbove(path)].some((part) => differing.has(part)));
  if (clashes.length === 0) return;
  const hint = "Carry to a new branch that starts here, or commit the work and merge it.";
  throw new Refusal(`the work cannot be carried, as the new worktree's commit differs in ${someOf(clashes)}`, hint);
}
async function copy(member, { from, to, changes }) {
  await stage(member, changes, "index");
  for (const { path } of changes) removeInside(to, path);
  for (const { path } of changes) {
    const stat = statInside(from, path);
    if (!stat || stat.isDirectory()) continue;
    if (statInside(to, path)) removeIfEmpty(to, (0, import_node_path60.join)(to, path));
    if (!copyInside(from, to, path)) throw new Refusal(`${path} cannot be carried: something is in its way in ${to}`);
  }
  const input = changes.map(({ kind, path }) => kind === "promised" ? `${path}\0` : "").join("");
  const paths = ["--pathspec-from-file=-", "--pathspec-file-nul"];
  if (input)
    await git(member, ["add", "-N", "-f", "--sparse", ...paths], { input, env: { GIT_LITERAL_PATHSPECS: "1" } });
}
async function requireVisible(member, { changes }) {
  const untracked2 = changes.flatMap(({ path, index }) => index ? [] : path);
  const ignored = [...await ignoredAmong(member, untracked2)];
  if (ignored.length === 0) return;
  const hint = "Stage them with `git add`, or carry to a new branch that starts here.";
  throw new Refusal(`the work cannot be carried, as the new worktree ignores ${someOf(ignored)}`, hint);
}
async function loadCargo(source, member, isMember, say) {
  const all = await readChanges(source);
  const operation = await operationIn(source) ?? all.find(({ kind }) => kind === "conflict")?.kind;
  if (operation)
    throw new Refusal(`the work in ${source.path} cannot be carried during a ${operation}`, "Finish or abort that.");
  const stays = ({ kind, path }) => kind === "foreign" || path.includes("\uFFFD");
  const left = all.filter(stays).flatMap(({ path }) => isMember(path) ? [] : path);
  if (left.length > 0)
    say(
      `Submodules, repositories and names that are no UTF-8 are not carried. In ${source.path} stay: ${someOf(left)}`
    );
  const isLocal = ({ path, index }) => !index && path === ".claude/settings.local.json";
  const changes = all.filter((change) => !stays(change) && !isLocal(change));
  const cargo = { from: source.path, to: member.path, head: await resolveCommit(source, "HEAD"), changes };
  await requireSameBase(member, cargo);
  await copy(member, cargo);
  await requireVisible(member, cargo);
  return cargo;
}

// lib/workspace/setup/setup.ts
var setupCommand = ({ name }) => `treekeep create --setup ${shellQuote(name)}`;
function likelyOurs({ dir }, { files, findings }) {
  const known = everSeeded(dir);
  const ignored = new Set(
    findings.flatMap(({ kind, detail }) => kind === "ignored" ? detail.replace(/\/$/, "") : [])
  );
  return files.filter((path) => known.has(path) || [path, ...foldersAbove(path)].some((part) => ignored.has(part)));
}
async function runAndRecord(batch, station, commands, options) {
  const { workspace } = batch;
  const workAt = ({ member }) => inspectFiles(member, fileScope(workspace, member, options.settings, survey(workspace.path)));
  const reached = stationsOf(workspace).filter(({ path }) => isWithin(path, station.path));
  const before = await mapParallel(reached, async (place2) => ({ place: place2, work: new Set((await workAt(place2)).files) }));
  await runCommands(batch, station, commands);
  await mapParallel(before, async ({ place: place2, work }) => {
    const after = await workAt(place2);
    const written = (options.inUse ? likelyOurs(place2, after) : after.files).filter((path) => !work.has(path));
    recordSeeded(place2.dir, place2.path, written);
  });
}
async function setUp(workspace, stations, options) {
  const { settings, say, setup } = options;
  const planned = stations.map((station) => {
    const own2 = station.member ? memberSettings(station.member.repository, workspace.project, settings, setup ? say : () => {
    }) : settings;
    return { station, commands: commandsAt(station, "setup", own2), teardown: commandsAt(station, "teardown", own2) };
  });
  if (!setup && workspace.members.some(({ record }) => record?.request)) {
    if (planned.some(({ commands, teardown }) => commands.length + teardown.length > 0))
      say(`A pull request gets no set-up or teardown. If you trust its code: ${setupCommand(workspace)}`);
    return;
  }
  const batch = { kind: "setup", workspace, startedAt: Date.now(), timeoutMs: settings.setupTimeoutMs };
  for (const { station, commands } of planned) {
    writeSetup(station, { ...readSetup(station), searchPath: process.env.PATH });
    if (commands.length > 0) await runAndRecord(batch, station, commands, options);
  }
}
var hasRunCommands = (workspace) => stationsOf(workspace).some((station) => readSetup(station)?.ran);
function remindOfSetup(workspace, say) {
  if (orElse(() => hasRunCommands(workspace), true))
    say(`What set-up made outside the folder is not restored. To make it again: ${setupCommand(workspace)}`);
}

// lib/workspace/create/salvage.ts
var IN_FILES = /* @__PURE__ */ new Set(["modified", "deleted", "untracked", "ignored", "hidden"]);
async function salvage(workspace, { settings, carry, from, say }) {
  if (!hasRunCommands(workspace) || isMissing(workspace)) return false;
  if (carry) await mapParallel(workspace.members, (member) => git(member, ["read-tree", "--reset", "HEAD"]));
  const inspection = await inspect2(workspace, settings);
  const places = await mapParallel(inspection.members, async (facts) => {
    const { member, place: place2 } = facts;
    const scope = fileScope(workspace, member, settings, inspection.survey);
    const { files, caches } = await inspectFiles(member, scope);
    for (const cache of caches) discardUnused(scope.root, (0, import_node_path61.join)(scope.root, cache));
    const source = carry && member ? checkoutInUse(member.repository, from) : void 0;
    const isOnlyHere = (path) => {
      const key = fileKey(scope.root, path);
      return key !== void 0 && (!source || key !== fileKey(source.path, path));
    };
    facts.findings = facts.findings.filter(({ kind }) => !IN_FILES.has(kind));
    return { place: place2, files, matters: mayHoldWork(verdictOf([facts])) || files.some(isOnlyHere) };
  });
  if (!places.some(({ matters }) => matters)) return false;
  const judged = { ...inspection, verdict: verdictOf(inspection.members) };
  const { entry } = await putInTrash(judged, { keepBranches: true, shortLived: true });
  for (const { part, dir, tree } of storedParts(workspace.project, entry))
    recordSeeded(dir, tree, places.find(({ place: place2 }) => place2 === part.place)?.files ?? []);
  say(`What was written during set-up is in the trash for a day: treekeep restore ${shellQuote(entry.id)}`);
  return true;
}

// lib/workspace/create/undo.ts
var isBeingMade = (gitDir, path) => lockReason(gitDir) === creationPin(keyOf(path));
function wasUsed(gitDir, path) {
  const isWhole = readText((0, import_node_path62.join)(gitDir, "commondir")) && /[^0\s]/.test(readText((0, import_node_path62.join)(gitDir, "HEAD")) ?? "");
  return !!isWhole && (exists((0, import_node_path62.join)(gitDir, "index")) || namesIn(path).length > 1);
}
function isHalfRegistered(gitDir, path) {
  if (lockReason(gitDir)) return isBeingMade(gitDir, path) && !exists(memberFile(gitDir)) && !wasUsed(gitDir, path);
  return (0, import_node_path62.basename)(gitDir).startsWith((0, import_node_path62.basename)(path)) && namesIn(gitDir).every((name) => name === "locked");
}
function dropHalfRegistered({ path, commonDir }) {
  return withRegistry(commonDir, () => {
    const root = adminRoot(repositoryOf(commonDir));
    const halves = namesIn(root).map((id) => (0, import_node_path62.join)(root, id)).filter((gitDir) => isHalfRegistered(gitDir, path));
    const isOurs = (gitDir) => gitDirOf(path) === gitDir || !gitDirOf(path) && readText((0, import_node_path62.join)(path, ".git")) === "";
    if (halves.some(isOurs)) removeFile(path, (0, import_node_path62.join)(path, ".git"));
    discardRegistrations(commonDir, halves);
  });
}
function madeBy(project, { path, name, isNew, members }) {
  const isNamed = (workspace) => workspace?.record && flat(workspace.name) === flat(name);
  const whole = isNew ? workspaceAt(path) : void 0;
  if (whole && isNamed(whole) && samePath(whole.path, path)) return [whole];
  const made = members.flatMap(({ commonDir, path: path2 }) => registeredAt(commonDir, path2) ?? []);
  const ours = made.filter((member) => isBeingMade(member.gitDir, member.path) || isNamed(workspaceOf(member)));
  return ours.reverse().map((member) => ({ ...standalone(member), project, name }));
}
async function discard(workspace) {
  const identities = [identityOfTop(workspace), ...workspace.members.map(identityOf)];
  if (identities.map(isThere)[0]) discardUnused((0, import_node_path62.dirname)(workspace.path), workspace.path);
  else removeIfEmpty((0, import_node_path62.dirname)(workspace.path), workspace.path);
  for (const { repository, gitDir } of workspace.members.toReversed())
    await withRegistry(repository.commonDir, () => discardRegistrations(repository.commonDir, [gitDir]));
  if (isFolder(workspace)) discardUnused(stateHome(), workspace.stateDir);
}
async function trashHalfMade(workspace) {
  for (const { gitDir } of workspace.members.filter(({ gitDir: gitDir2 }) => !exists((0, import_node_path62.join)(gitDir2, "index")))) {
    removeFile(gitDir, (0, import_node_path62.join)(gitDir, "index.lock"));
    await git(explicitSite(gitDir), ["read-tree", "HEAD"]);
  }
  const inspection = await inspect2(workspace, DEFAULTS);
  for (const facts of inspection.members) facts.findings = facts.findings.filter(({ kind }) => kind !== "deleted");
  return putInTrash(
    { ...inspection, verdict: verdictOf(inspection.members) },
    { keepBranches: true, shortLived: true }
  );
}
async function undoCreation(project, intent, failed) {
  const members = intent.members.filter(({ commonDir }) => exists(commonDir));
  for (const member of members.toReversed()) {
    await dropHalfRegistered(member);
    for (const dir of upward(member.path))
      if (isWithin(intent.path, dir) || exists(dir) && !removeIfEmpty((0, import_node_path62.dirname)(intent.path), dir)) break;
  }
  for (const made of madeBy(project, intent)) {
    const workspace = await repaired(made);
    const held2 = occupant(workspace, void 0);
    if (held2) throw held2;
    await tearDownBegun(workspace);
    if (!failed) await trashHalfMade(workspace);
    else if (!await salvage(workspace, failed)) await discard(workspace);
  }
  if (intent.isNew) removeIfEmpty((0, import_node_path62.dirname)(intent.path), intent.path);
  const stateDir = folderStateDir(intent.path);
  if (!project.repository && !exists(workspaceFile(stateDir))) discardUnused(stateHome(), stateDir);
  for (const { commonDir, branch, from } of members)
    if (from)
      await deleteBranch(repositoryOf(commonDir), branch, from).catch(
        (error) => log("error", intent.path, `the branch ${branch} stays: ${describe(error)}`)
      );
  dropIntent(project, intent.name);
  return "undone";
}

// lib/workspace/mend-refs.ts
var import_node_path66 = require("node:path");

// lib/git/broken-refs.ts
var import_node_path63 = require("node:path");
async function lostObjects(repository, oids) {
  const looseSize = (oid) => orElse(() => statOf((0, import_node_path63.join)(repository.commonDir, "objects", oid.slice(0, 2), oid.slice(2)))?.size, void 0);
  const doubted = oids.filter((oid) => !looseSize(oid));
  if (doubted.length === 0) return [];
  const options = { input: `${doubted.join("\n")}
`, env: { GIT_NO_LAZY_FETCH: "1" } };
  const { output: output2, stderr } = await runGit(repository, ["cat-file", "--batch-check"], options);
  const missing = new Set(lines(output2));
  return doubted.filter((oid) => missing.has(`${oid} missing`) && (stderr === "" || looseSize(oid) === 0));
}
async function brokenRefs(repository, prefix2) {
  const { commonDir } = repository;
  const under = (ref2) => entriesIn((0, import_node_path63.join)(commonDir, ref2)).flatMap((entry) => {
    if (entry.isDirectory()) return under(`${ref2}${entry.name}/`);
    return entry.isFile() && !/^\.|\.lock$/.test(entry.name) ? ref2 + entry.name : [];
  });
  if (linkOnTheWay(commonDir, (0, import_node_path63.join)(commonDir, prefix2))) return [];
  const contentOf = (ref2) => orElse(() => readText((0, import_node_path63.join)(commonDir, ref2)), void 0);
  const loose = under(prefix2).map((ref2) => ({ ref: ref2, text: contentOf(ref2) }));
  const lost = await lostObjects(
    repository,
    loose.flatMap(({ text }) => oidIn(text) ?? [])
  );
  const isBroken = (text) => !oidIn(text) || lost.includes(oidIn(text) ?? "");
  return loose.flatMap(({ ref: ref2, text }) => text !== void 0 && isBroken(text) && contentOf(ref2) === text ? ref2 : []);
}
var dropBrokenRef = ({ commonDir }, ref2) => removeFile(commonDir, (0, import_node_path63.join)(commonDir, ref2));

// lib/workspace/trash/restore.ts
var import_node_path65 = require("node:path");

// lib/workspace/trash/restore-branches.ts
var import_node_path64 = require("node:path");
var suffixOf = (attempt) => ["", "-restored"][attempt] ?? `-restored-${attempt}`;
var tipOf = (part) => part.branches.find(({ name }) => name === part.branch)?.tip;
async function isFree(repository, branch, tip, except) {
  const own2 = HEADS + branch;
  const clashes = (ref2) => `${ref2}/`.startsWith(`${own2}/`) || own2.startsWith(`${ref2}/`);
  const near = await readRefs(repository, HEADS);
  if (ignoresCase(repository, await readConfig(repository)) && caseTwin(near.keys(), own2)) return false;
  if ([...near].some(([ref2, { oid }]) => clashes(ref2) && (ref2 !== own2 || oid !== tip))) return false;
  return !await checkoutOn(repository, branch, except);
}
async function switchBranch(checkout, from, to) {
  const { repository, gitDir } = checkout;
  const locks = ["HEAD.lock", "reftable/tables.list.lock"].map(
    (lock) => (0, import_node_path64.relative)(repository.commonDir, (0, import_node_path64.join)(gitDir, lock))
  );
  if ((await readHead(checkout)).branch === from)
    await withLockNote(repository, locks, () => git(checkout, ["symbolic-ref", "HEAD", HEADS + to]));
  for (const [name, prefix2] of Object.entries(RETURN_FILES)) {
    const file = (0, import_node_path64.join)(checkout.gitDir, name);
    if (readText(file)?.trim() === prefix2 + from) writeAlone(file, `${prefix2}${to}
`);
  }
  const record = readIfWhole(memberFile(checkout.gitDir), isMemberRecord);
  if (record) updateRecord(memberFile(checkout.gitDir), { ...record, branch: to, ownsBranch: true }, { sync: true });
}
async function hasGoneOn(checkout, part) {
  const { repository, gitDir } = checkout;
  const last = (await readReflog(repository, gitDir, "HEAD")).at(-1)?.oid;
  if (!last || last === tipOf(part) || (await readHead(checkout)).branch !== part.branch) return false;
  return last === await resolveCommit(repository, HEADS + part.branch) && !await checkoutOn(repository, part.branch ?? "", checkout);
}
async function restoreBranches({ part, dir }, checkout) {
  const { repository } = checkout;
  let chosen = part.branch;
  const isOwn = await hasGoneOn(checkout, part);
  for (let attempt = 1; chosen && !isOwn && !await isFree(repository, chosen, tipOf(part), checkout); attempt++) {
    chosen = flat(part.branch ?? "") + suffixOf(attempt);
  }
  for (const [index, { name, tip, drop }] of part.branches.entries()) {
    const ref2 = HEADS + (name === part.branch ? chosen : name);
    const isWanted = name === part.branch || drop && await isFree(repository, name, tip);
    if (!isWanted || (await readRefs(repository, ref2)).size > 0) continue;
    const reflog = readBytes(reflogFile(dir, index));
    await recreateBranch(repository, ref2, tip, reflog && !damagedLine(reflog.toString()) ? reflog : void 0);
  }
  if (part.branch && chosen && chosen !== part.branch) await switchBranch(checkout, part.branch, chosen);
  return chosen;
}

// lib/workspace/trash/restore.ts
var isLost = ({ part, dir }) => part.place !== "" && !exists(dir);
var partsLeft = (project, entry) => storedParts(project, entry).filter((stored) => !isLost(stored));
var returnedParts = (project, entry) => partsLeft(project, entry).flatMap((stored) => isCutOff(stored, entry) ? stored.part.place : []);
async function fitsAt(project, entry, path) {
  const occupied = statOf(path)?.isDirectory() ? namesIn(path).length > 0 : exists(path);
  if (occupied || exists(folderStateDir(path))) return false;
  for (const { part, repository } of partsLeft(project, entry)) {
    if (!repository) continue;
    if (registeredAt(repository.commonDir, (0, import_node_path65.join)(path, part.place))) return false;
    if (path === entry.path && part.branch && !await isFree(repository, part.branch, tipOf(part))) return false;
  }
  return true;
}
async function rebuild(checkout, part, isBack) {
  const { path, gitDir } = checkout;
  makeDir(path);
  if (identityOf(checkout).is !== "present")
    writeAlone((0, import_node_path65.join)(path, ".git"), dotGitContent(path, gitDir, !!part.relativePaths));
  if (isBack) return;
  await git(checkout, ["checkout-index", "--all", "--quiet"], { expect: [0, 1] });
  handBack(path, namesIn(path));
}
function rename(stateDir, { name, path }) {
  const record = readIfWhole(workspaceFile(stateDir), isWorkspaceRecord);
  const folder = record?.folder && { ...record.folder, path };
  if (record) updateRecord(workspaceFile(stateDir), { ...record, name, folder }, { sync: true });
}
async function carryOut(project, intent, entry) {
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
    const checkout = part.commonDir ? registeredAt(part.commonDir, (0, import_node_path65.join)(path, part.place)) : void 0;
    if (part.place === "") rename(checkout ? ownDir(checkout.gitDir) : folderStateDir(path), intent);
    if (!checkout) continue;
    if (part.lock === creationPin(keyOf((0, import_node_path65.join)(entry.path, part.place)))) swapLock(checkout.gitDir, PINS.automatic);
    if (!part.hasTree) await rebuild(checkout, part, !!intent.returned?.includes(part.place));
    const branch = await withRegistry(checkout.repository.commonDir, () => restoreBranches(stored, checkout));
    if (branch && part.branch) branches.push({ place: part.place, name: branch, was: part.branch });
    if (part.nested) markUsed(standalone(checkout));
  }
  const workspace = workspaceAt(path);
  if (workspace) {
    markUsed(workspace);
    noteSighting(workspace);
  }
  await dropShell(project, entry.id);
  dropIntent(project, name);
  log("restore", path, `restored ${entry.id}`);
  return { entry, name, path, branches };
}
async function requireObjects({ part, admin, tree, ref: ref2 }, repository) {
  try {
    const { detachedAt } = await readHead({ gitDir: admin, repository });
    const { tree: tree2 } = await indexedObjects(explicitSite(admin));
    const tips = [detachedAt ?? [], part.branches.map(({ tip }) => tip), tree2].flat();
    if (await resolveCommit(repository, ref2)) return;
    const env = { GIT_REF_PARANOIA: "0" };
    await git(repository, ["rev-list", "--objects", "--quiet", ...tips, "--not", "--branches"], { env });
  } catch (error) {
    const cause = `git cannot read ${admin}, or has collected objects that ${ref2} held (${causeOf(error)})`;
    throw new Refusal(cause, part.hasTree ? `The files are in ${tree}.` : void 0);
  }
}
async function restoreAt(project, entry, name, path) {
  for (const stored of partsLeft(project, entry)) {
    const { part, repository, home, admin, tree } = stored;
    if (!exists(admin) || part.hasTree && !exists(tree))
      throw new Refusal(`${part.hasTree ? tree : admin} is incomplete or gone`);
    if (!repository) continue;
    requireNoLink(home, admin);
    clearLockFiles(admin);
    pointAtCommonDir(admin, repository.commonDir);
    await requireObjects(stored, repository);
  }
  const returned = path === entry.path ? returnedParts(project, entry) : [];
  const intent = { op: "restore", name, path, entry: entry.id, returned };
  writeIntent(project, intent);
  return carryOut(project, intent, entry);
}
async function recoverRestore(project, intent) {
  const entry = readEntry(project, intent.entry);
  const path = entry && entry.path + intent.name.slice(entry.name.length);
  if (entry && path) await carryOut(project, { ...intent, path }, entry);
  else dropIntent(project, intent.name);
  return "finished";
}

// lib/workspace/mend-refs.ts
async function holdEntries(project, say, onFailure) {
  const refsByRepository = /* @__PURE__ */ new Map();
  const hold2 = async (id, stored) => {
    const { repository, ref: ref2, admin, tree, part } = stored;
    if (!repository || !exists(admin)) return;
    const refs = refsByRepository.get(repository.commonDir) ?? readRefs(repository, TRASH_REFS);
    refsByRepository.set(repository.commonDir, refs);
    if ((await refs).has(ref2)) return;
    const again = async (entry) => {
      if (!entry) return;
      await requireObjects(stored, repository);
      const tips = part.branches.map(({ tip }) => tip);
      await holdObjects({ path: tree, gitDir: admin, repository }, ref2, tips);
      say(`${ref2} was lost, and has been made again.`);
    };
    await withEntry(project, id, again, 0);
  };
  for (const entry of listEntries(project)) {
    for (const stored of storedParts(project, entry))
      await hold2(entry.id, stored).catch((error) => error instanceof Busy || onFailure(error));
  }
}
async function mendRefs(project, say, onFailure) {
  const { repository } = project;
  const broken = repository ? await brokenRefs(repository, "refs/treekeep/") : [];
  if (!repository || broken.length === 0) return;
  for (const ref2 of broken) {
    const reflog = await readReflog(repository, repository.commonDir, ref2);
    const named = ref2.startsWith(DELETED) ? [{ oid: (0, import_node_path66.basename)(ref2), message: void 0 }] : reflog;
    const there = await objectTypes(
      repository,
      named.map(({ oid }) => oid)
    );
    const last = named.findLast(({ oid }) => there.has(oid));
    dropBrokenRef(repository, ref2);
    if (last) await updateRefs(repository, [{ ref: ref2, to: last.oid }], { message: last.message });
    const line2 = `${ref2} was damaged, and has been ${last ? `set to ${last.oid.slice(0, 10)} again` : "taken away"}.`;
    log("recover", project.root, line2);
    say(line2);
  }
  await holdEntries(project, say, onFailure);
}

// lib/workspace/recover.ts
var NOUNS = { create: "creation", carry: "filling", remove: "removal", restore: "restoring" };
function isOfAnother(project, intent) {
  if (intent.op === "carry") return (workspaceAt(intent.path)?.project ?? project).store !== project.store;
  if (intent.op !== "create") return false;
  const isOurs = ({ path, commonDir }) => commonDir === project.repository?.commonDir || commonDir === gitDirOf((0, import_node_path67.join)(project.root, (0, import_node_path67.relative)(intent.path, path)));
  return intent.members.some((member) => exists(member.commonDir) && !isOurs(member));
}
async function settle2(project, intent, say) {
  if (isOfAnother(project, intent)) {
    dropIntent(project, intent.name);
    return "left to the repository that began it";
  }
  if (intent.op === "create") return undoCreation(project, intent);
  if (intent.op === "carry") return finishCarry(project, intent, say);
  return (intent.op === "remove" ? recoverRemoval : recoverRestore)(project, intent);
}
async function recover(project, intent, say) {
  const what = `interrupted ${NOUNS[intent.op]} of ${intent.path}`;
  try {
    const outcome = await settle2(project, intent, say);
    log("recover", intent.path, `${what} ${outcome}`);
    say(`An ${what} was ${outcome}.`);
  } catch (error) {
    throw new Refusal(`an ${what} cannot be settled: ${describe(error)}`, "Then run `treekeep list`.");
  }
}
function withWorkspace(project, name, say, action, waitMs) {
  const recovered = async () => {
    for (let intent = readIntent(project, name); intent; intent = readIntent(project, name))
      await recover(project, intent, say);
    return action();
  };
  return withWorkspaceMutex(project, name, recovered, waitMs);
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
  await attempt(() => mendRefs(project, say, report));
  for (const file of orElse(() => intentFiles(project), [])) {
    await attempt(async () => {
      const intent = intentIn(file);
      if (intent) await withWorkspace(project, intent.name, say, () => {
      }, 0);
    });
  }
  for (const id of orElse(() => namesIn(trashDir(project)), [])) await attempt(() => finishEmptying(project, id));
}

// lib/workspace/remove.ts
var import_node_fs27 = require("node:fs");
function refuseObstacles(workspace, asker, inspection) {
  const isDeleted = () => asker !== "nobody" && identityOfTop(workspace).is === "missing";
  const own2 = obstacleToRemoval(workspace, asker, isDeleted);
  if (own2) throw own2;
  for (const nested of inspection ? nestedWorktrees(inspection) : []) {
    const obstacle = obstacleToRemoval(workspaceOf(nested), asker);
    if (obstacle) throw new Obstacle(`the worktree ${nested.path} inside it is ${obstacle.message}`, obstacle.hint);
  }
}
async function cleared(workspace, { settings, asker, keepIf }) {
  refuseObstacles(workspace, asker);
  if (workspace.project.repository) requireOwnRefStore(workspace.project.repository);
  const [, inspection] = await together([requireGit(), inspect2(workspace, settings)]);
  const why = await keepIf?.(inspection);
  if (why) throw new Obstacle(why.message, why.hint);
  refuseObstacles(workspace, asker, inspection);
  return inspection;
}
async function afterTeardown(inspection, options) {
  const { workspace } = inspection;
  const name = shellQuote(workspace.name);
  try {
    const ran = await tearDown(workspace).catch((error) => {
      throw new Obstacle(causeOf(error), `Mend that, or run \`treekeep remove --no-teardown ${name}\`.`);
    });
    if (!ran) return inspection;
    return await cleared(reload(workspace) ?? workspace, options).catch((error) => {
      throw error instanceof Obstacle ? new Obstacle(`after its teardown, ${error.message}`, error.hint) : error;
    });
  } catch (error) {
    leaveNotice(workspace.project.store, keptMessage(workspace, error));
    throw error;
  }
}
async function removeLocked(found, options) {
  const { asker, skipTeardown } = options;
  const current = reload(found);
  if (!current) return { outcome: "gone" };
  const workspace = await repaired(current);
  const first = await cleared(workspace, options);
  const inspection = skipTeardown ? first : await afterTeardown(first, options);
  const lastCheck = () => refuseObstacles(workspace, asker, inspection);
  return { outcome: "trashed", ...await putInTrash(inspection, { ...options, lastCheck }) };
}
async function removeWorkspace(workspace, options) {
  const { project, name, path } = workspace;
  try {
    return await withWorkspace(project, name, options.say, () => removeLocked(workspace, options), options.waitMs);
  } catch (error) {
    log(error instanceof Obstacle ? "keep" : "error", path, `not removed: ${describe(error)}`);
    if (error instanceof Obstacle) return { outcome: "kept", why: error };
    throw error;
  }
}
function unlessClear({ verdict, workspace }) {
  if (verdict.state === "clear") return void 0;
  const hint = `\`treekeep remove ${shellQuote(workspace.name)}\` moves it to the trash all the same.`;
  return new Refusal(`${verdict.state}: ${verdict.reasons.join("; ")}`, hint);
}
var keptMessage = (workspace, why) => `Kept ${workspace.path}: ${describe(why)}`;
function movedPhrase({ path, parts }) {
  if (parts[0]?.hasTree) return `Moved ${path} to the trash`;
  return `The folder ${path} ${(0, import_node_fs27.existsSync)(path) ? "is empty, and stays" : "was missing"}. Moved what git had of it to the trash`;
}
function trashedLines({ entry, branches }) {
  const { id, name, root, verdict } = entry;
  const work = mayHoldWork(verdict) ? ` with its work: ${verdict.reasons.join("; ")}` : "";
  const fates = branches.map(({ place: place2, name: name2, deleted, state, cause }) => {
    const why = {
      unstarted: "never started",
      integrated: "merged",
      pushed: "pushed, not merged",
      unlanded: "not merged"
    };
    const note = state ? ` (${why[state]})` : "";
    return `Branch ${name2}${place2 ? ` of ${place2}` : ""} ${deleted ? "was deleted" : "stays"}${note}${cause ? `: ${cause}` : ""}.`;
  });
  const hasTwin = listEntries(projectAt(root)).some((one) => one.id !== id && flat(one.name) === flat(name));
  const restore = `To bring it back: treekeep restore ${shellQuote(hasTwin ? id : name)}`;
  return [`${movedPhrase(entry)}${work}.`, ...fates, restore];
}

// lib/agents/hook.ts
var import_node_path68 = require("node:path");

// package.json
var version = "0.1.0";

// lib/agents/hook.ts
var textOf = (value) => typeof value === "string" && value ? value : void 0;
var fieldOf = (value, key) => isObject(value) ? value[key] : void 0;
function required(payload, key) {
  const value = textOf(payload[key]);
  if (!value || value.includes("\0")) throw new Refusal(`the hook's input has no usable "${key}"`);
  return value;
}
function requiredPath(payload, key) {
  const path = required(payload, key);
  if (!(0, import_node_path68.isAbsolute)(path)) throw new Refusal(`"${key}" in the hook's input is no absolute path`);
  return path;
}
function agentKind() {
  const at = process.argv.indexOf("--agent");
  return at > 0 && process.argv[at + 1] || "claude";
}
function declaredPid() {
  const pid = Number(process.env.CLAUDE_PID);
  return agentKind() === "claude" && isRunning({ pid }) ? pid : void 0;
}
function agentOf(payload) {
  const pid = declaredPid() ?? callerPid();
  return { pid, kind: agentKind(), session: textOf(payload.session_id) ?? `process-${pid}` };
}
async function runHook(hook) {
  let payload;
  const fail = (error) => {
    log("error", textOf(payload?.cwd), `${hook.name}: ${describe(error)}`);
    process.exit(hook.onError(describe(error), payload, error));
  };
  process.on("uncaughtException", fail);
  try {
    if (process.argv[2] === "--help")
      return print(`${hook.name}: ${hook.summary}
It reads an agent's JSON payload on standard input.`);
    if (process.argv[2] === "--version") return print(`treekeep ${version}`);
    process.chdir((0, import_node_path68.parse)(process.execPath).root);
    const input = readJsonInput();
    if (!isObject(input)) throw new Refusal("the hook's input is no JSON object");
    payload = input;
    process.exit(await hook.run(payload) ?? 0);
  } catch (error) {
    fail(error);
  }
}

// lib/state/subagents.ts
var import_node_path70 = require("node:path");

// lib/state/sessions.ts
var import_node_path69 = require("node:path");
var isSession = shaped({
  workspace: (path) => path === null || isFullPath(path),
  held: each(isFullPath),
  resumed: optional(isBoolean)
});
var sessionsDir = () => (0, import_node_path69.join)(stateHome(), "sessions");
var sessionFile = (...ids) => (0, import_node_path69.join)(sessionsDir(), `${ids.map((id) => id.replace(/[^\w-]/g, "_").slice(0, 100)).join(".")}.json`);

// lib/state/subagents.ts
var isSubagent = shaped({
  id: isText,
  name: optional(isText),
  path: isFullPath,
  root: isFullPath,
  settled: optional(isBoolean)
});
var writeSubagent = (session, subagent) => writeRecord(sessionFile(session, subagent.id), subagent, { overDamaged: true });
function subagentsOf(session) {
  const own2 = (0, import_node_path70.basename)(sessionFile(session));
  const prefix2 = own2.slice(0, -"json".length);
  return namesIn(sessionsDir()).filter((name) => name.startsWith(prefix2) && name !== own2 && name.endsWith(".json")).flatMap((name) => readIfWhole((0, import_node_path70.join)(sessionsDir(), name), isSubagent) ?? []);
}

// lib/workspace/places.ts
var import_node_path71 = require("node:path");
var CLAUDE_DIR = "{root}/.claude/worktrees/{name}";
function placeAsWritten(template2, { root }, name, branch) {
  const values = { root, parent: (0, import_node_path71.dirname)(root), repo: (0, import_node_path71.basename)(root).replace(/(.)\.git$/, "$1"), name, branch };
  const filled = expandHome(template2).replace(
    /\{(root|parent|repo|name|branch)\}/g,
    (_, key) => values[key]
  );
  return (0, import_node_path71.resolve)(root, filled);
}
function placeFrom(template2, project, name, branch) {
  const path = placeAsWritten(template2, project, name, branch);
  return (0, import_node_path71.join)(realPath((0, import_node_path71.dirname)(path)), (0, import_node_path71.basename)(path));
}
async function isAtExpectedPlace(workspace, settings) {
  const [first] = workspace.members;
  const branch = first && (await readHead(first)).branch;
  if (!branch) return false;
  const { branchPrefix, dir = CLAUDE_DIR, approve } = settings;
  const names = [branch, ...branch.startsWith(branchPrefix) ? [branch.slice(branchPrefix.length)] : []];
  const dashed = (text) => text.replaceAll("/", "-");
  const places = names.flatMap((name) => [
    placeFrom(dir, workspace.project, flat(name), flat(branch)),
    ...approve.dirs.map((template2) => placeFrom(template2, workspace.project, dashed(name), dashed(branch)))
  ]);
  return places.some((place2) => samePath(place2, workspace.path));
}

// lib/workspace/create/build.ts
var import_node_path82 = require("node:path");

// lib/git/exclude.ts
var import_node_path72 = require("node:path");
function exclude(repository, path) {
  const file = (0, import_node_path72.join)(repository.commonDir, "info", "exclude");
  const pattern = `/${slashed(path).replace(/[\\*?[]| $/g, "\\$&")}`;
  const text = readText(file) ?? "";
  if (text.split(/\r?\n/).includes(pattern)) return;
  append(file, `${text === "" || text.endsWith("\n") ? "" : "\n"}${pattern}
`);
}

// lib/workspace/furnish/checkout.ts
var import_node_path73 = require("node:path");
function copyKeys({ member: { gitDir, repository } }) {
  const keys = (0, import_node_path73.join)(repository.commonDir, "git-crypt");
  if (exists(keys)) copyTree(keys, (0, import_node_path73.join)(gitDir, "git-crypt"));
}
function withoutOwnFilters(config) {
  const isOwn = (key) => /^filter\.(?!lfs\.|git-crypt[.-])/.test(key);
  return Object.fromEntries([...config.keys()].filter(isOwn).map((key) => [key, ""]));
}
async function checkOut(job) {
  const { member, settings, config, isStranger } = job;
  copyKeys(job);
  if (settings.sparsePaths.length > 0) {
    const narrow = () => git(member, ["sparse-checkout", "set", "--cone", "--", ...settings.sparsePaths]);
    await withRegistry(member.repository.commonDir, () => withLockNote(member.repository, ["config.lock"], narrow));
  }
  await git(member, ["read-tree", "--reset", "-u", "--no-recurse-submodules", "HEAD"], {
    config: isStranger ? withoutOwnFilters(config) : {}
  });
}

// lib/workspace/create/fill.ts
var import_node_path80 = require("node:path");

// lib/workspace/furnish/include.ts
var import_node_fs28 = require("node:fs");
var import_node_path74 = require("node:path");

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
  return (text) => matchesRuns(steps2, text);
}

// lib/git/ignore-patterns.ts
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
  const fold = (text) => ignoresCase2 ? text.toLowerCase() : text;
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
  const text = line2.slice(isNegated ? 1 : 0, needsFolder ? end - 1 : end);
  const parts = [[]];
  for (const token of text.replace(/^\//, "").match(TOKEN) ?? []) {
    if (token === "/" || token === "\\/") parts.push([]);
    else parts.at(-1)?.push(token);
  }
  if (!text.includes("/")) {
    const fits = nameTest(parts.flat(), ignoresCase2);
    return { isNegated, needsFolder, matches: (names) => fits(names.at(-1) ?? "") };
  }
  const steps2 = parts.flatMap((part, index, all) => {
    if (!/^\*\*+$/.test(part.join(""))) return nameTest(part, ignoresCase2);
    return index === all.length - 1 ? [STAR, () => true] : STAR;
  });
  return { isNegated, needsFolder, matches: (names) => matchesRuns(steps2, names) };
}
function ignoreMatcher(patterns, ignoresCase2 = false) {
  const rules = patterns.map((line2) => ruleOf(line2, ignoresCase2));
  const isTaken = (path, isFolder2) => {
    const names = path.split("/");
    return rules.findLast((rule) => (isFolder2 || !rule.needsFolder) && rule.matches(names))?.isNegated === false;
  };
  const folders = /* @__PURE__ */ new Map();
  const isTakenFolder = (folder) => folders.get(folder) ?? folders.set(folder, isTaken(folder, true)).get(folder);
  return (file) => foldersAbove(file).some(isTakenFolder) || isTaken(file, false);
}

// lib/workspace/furnish/include.ts
function patternsOf(source, fallback) {
  const file = (0, import_node_path74.join)(source.path, ".worktreeinclude");
  const text = statOf(file)?.isDirectory() ? void 0 : readUsersFile(file, source.path);
  const lines2 = text?.split(/\r\n?|\n/) ?? fallback;
  const patterns = lines2.filter((line2) => line2.trim() !== "" && !line2.startsWith("#"));
  if (patterns.length <= LIMITS.listEntries) return patterns;
  throw new Refusal(`${file} is past the limit of ${LIMITS.listEntries} patterns`, "Make it shorter.");
}
function untrackedMatches(source, patterns, ignoresCase2) {
  const isQuick = (one) => one.length <= 200 && one.split(/\*+/).length <= 3;
  const wide = patterns.filter((one) => one[0] !== "!").map((one) => isQuick(one) ? one : "*");
  return withScratch(async (dir) => {
    const file = (0, import_node_path74.join)(dir, "patterns");
    (0, import_node_fs28.writeFileSync)(file, `${wide.join("\n")}
`);
    const found = fields(await git(source, ["ls-files", "-z", "--others", "--ignored", `--exclude-from=${file}`]));
    return found.filter((path) => !path.endsWith("/")).filter(ignoreMatcher(patterns, ignoresCase2));
  });
}
function obstacleToCopy(from, to, path) {
  try {
    return copyInside(from, to, path) ? void 0 : "a link or file is in its way";
  } catch (error) {
    if (["ENOENT", "EACCES", "EPERM"].includes(errorCode(error) ?? "")) return "it cannot be read";
    throw error;
  }
}
async function copyIgnored({ member, say }, source, paths) {
  const lacking = paths.filter((path) => !exists((0, import_node_path74.join)(member.path, path)));
  const copied = [];
  const left = [];
  for (const path of await ignoredAmong(source, lacking)) {
    const obstacle = obstacleToCopy(source.path, member.path, path);
    if (obstacle) left.push(`${path} (${obstacle})`);
    else copied.push(path);
  }
  if (left.length > 0) say(`Did not copy ${someOf(left)}.`);
  return copied;
}
async function copyIncluded(job, source) {
  const patterns = patternsOf(source, job.settings.include);
  if (patterns.length === 0) return [];
  const worktrees = linkedWorktrees(job.member.repository).filter(({ path }) => !isWithin(source.path, path));
  const isOwn = (path) => !worktrees.some((worktree) => isWithin((0, import_node_path74.join)(source.path, path), worktree.path));
  return copyIgnored(
    job,
    source,
    (await untrackedMatches(source, patterns, ignoresCase(job.member.repository, job.config))).filter(isOwn)
  );
}

// lib/workspace/furnish/links.ts
var import_node_fs29 = require("node:fs");
var import_node_path75 = require("node:path");
async function linkDirectories({ member, settings, say }, source) {
  const linked = [];
  for (const entry of settings.symlinkDirectories) {
    const original = (0, import_node_path75.resolve)(source.path, entry);
    const path = slashed((0, import_node_path75.relative)(source.path, original));
    if (!(0, import_node_fs29.existsSync)(original)) continue;
    if (!isWithin(original, source.path)) say(`Did not link ${entry}: it is outside the repository.`);
    else if (!makeWay(member.path, path) || exists((0, import_node_path75.join)(member.path, path)))
      say(`Did not link ${entry}: the worktree has something else in its place.`);
    else {
      (0, import_node_fs29.symlinkSync)(original, (0, import_node_path75.join)(member.path, path), "junction");
      linked.push(path);
    }
  }
  const { repository } = member;
  const folders = linked.filter((path) => statInside(source.path, path)?.isDirectory());
  for (const path of await ignoredAmong(source, folders))
    await withRegistry(repository.commonDir, () => exclude(repository, path));
  return linked;
}

// lib/workspace/furnish/submodules.ts
var import_node_path76 = require("node:path");
var CLONE_TIMEOUT_MS = 5 * 60 * 1e3;
var UPDATE = ["submodule", "--quiet", "update"];
var FROM_DISK = { "protocol.file.allow": "always" };
async function submodulesOf(site) {
  if (!statInside(site.path, ".gitmodules")?.isFile()) return [];
  return [...await readConfig(site, ".gitmodules")].flatMap(([key, path]) => {
    const name = /^submodule\.(.+)\.path$/.exec(key)?.[1];
    return name && statInside(site.path, path)?.isDirectory() ? { name, path } : [];
  });
}
async function cloneFromDisk(site, name, path, local, url) {
  const aimed = { ...site, flags: [`--config-env=submodule.${name}.url=TREEKEEP_URL`] };
  const options = { env: { TREEKEEP_URL: local }, config: FROM_DISK, expect: [0, 1, 128] };
  const { code } = await runGit(aimed, [...UPDATE, "--no-fetch", "--", `:(literal)${path}`], options);
  const clone = { path: (0, import_node_path76.join)(site.path, path) };
  if (!gitDirOf(clone.path)) return code === 0;
  const remote = (await git(clone, ["remote"])).trim();
  await git(clone, ["remote", "set-url", "--", remote, url]);
  const refspec = `+refs/remotes/${remote}/*:refs/remotes/${remote}/*`;
  await git(clone, ["fetch", "--quiet", "--prune", "--no-recurse-submodules", "--", local, refspec], {
    config: FROM_DISK
  });
  return code === 0;
}
async function populate(site, source, config) {
  const left = [];
  for (const { name, path } of await submodulesOf(site)) {
    const original = source && statInside(source, path)?.isDirectory() ? (0, import_node_path76.join)(source, path) : void 0;
    const local = original && gitDirOf(original);
    const [key, only] = [`submodule.${name}.url`, ["--", `:(literal)${path}`]];
    if (local && !config.has(key)) await git(site, ["submodule", "--quiet", "init", ...only]);
    const url = config.get(key) ?? (local && (await readConfig(site)).get(key));
    if (url && !(local && await cloneFromDisk(site, name, path, local, url)))
      await gitRemote(site, [...UPDATE, ...local ? [] : ["--init", "--recursive"], ...only], CLONE_TIMEOUT_MS);
    const clone = { path: (0, import_node_path76.join)(site.path, path) };
    if (!gitDirOf(clone.path)) left.push(path);
    else if (local) left.push(...(await populate(clone, original, /* @__PURE__ */ new Map())).map((inner) => `${path}/${inner}`));
  }
  return left;
}
async function populateSubmodules({ member, source, config, isStranger, say }) {
  try {
    const left = isStranger ? (await submodulesOf(member)).map(({ path }) => path) : await populate(member, source?.path, config);
    if (left.length === 0) return;
    const why = isStranger ? "a pull request chooses where they come from" : "the main checkout does not use them";
    say(`Left submodules empty, as ${why}: ${left.join(", ")}. To fill them: git submodule update --init --recursive`);
  } catch (error) {
    const hint = "Make its remote reachable, or leave it out with `git submodule deinit` in the main checkout.";
    throw new Refusal(`a submodule could not be checked out: ${causeOf(error)}`, hint);
  }
}

// lib/workspace/furnish/tool-files.ts
var import_node_fs30 = require("node:fs");
var import_node_path77 = require("node:path");

// lib/workspace/furnish/agent-files.ts
var AGENT_FILES = Object.entries({
  "": "CLAUDE.md CLAUDE.local.md AGENTS.md AGENTS.override.md .mcp.json",
  ".claude/": "CLAUDE.md settings.json agents commands hooks output-styles rules skills",
  ".agents/": "skills",
  ".codex/": "config.toml hooks.json agents rules skills",
  ".pi/": "APPEND_SYSTEM.md SYSTEM.md settings.json extensions prompts skills themes"
}).flatMap(([folder, names]) => names.split(" ").map((name) => folder + name));

// lib/workspace/furnish/tool-files.ts
var USUAL = [".claude/.gitignore", ...AGENT_FILES];
function hooksFolder({ config, say }) {
  const value = config.get("core.hookspath");
  if (!value || (0, import_node_path77.isAbsolute)(value) || /^[~%]/.test(value)) return [];
  const folder = import_node_path77.posix.normalize(slashed(value)).replace(/\/$/, "");
  if (!/^(\.\.?|\.git)(\/|$)/.test(folder)) return [folder];
  if (folder !== ".") say(`core.hooksPath is ${value}, which means another folder in a worktree. Make it absolute.`);
  return [];
}
function leavesAt(root, path) {
  const link2 = foldersAbove(path).find((folder) => statOf((0, import_node_path77.join)(root, folder))?.isSymbolicLink());
  if (link2) return [link2];
  const stat = statOf((0, import_node_path77.join)(root, path));
  if (!stat?.isDirectory()) return stat ? [path] : [];
  return entriesIn((0, import_node_path77.join)(root, path)).flatMap(({ name }) => name === ".git" ? [] : leavesAt(root, `${path}/${name}`));
}
async function copyToolFiles(job, source) {
  const wanted = [...USUAL, ...hooksFolder(job)].flatMap((path) => leavesAt(source.path, path));
  const copied = await copyIgnored(job, source, [...new Set(wanted)]);
  for (const path of copied) {
    const [original, copy2] = [(0, import_node_path77.join)(source.path, path), (0, import_node_path77.join)(job.member.path, path)];
    if ((0, import_node_fs30.existsSync)(copy2) || !(0, import_node_fs30.existsSync)(original)) continue;
    removeFile(job.member.path, copy2);
    (0, import_node_fs30.symlinkSync)(realPath(original), copy2);
  }
  return copied;
}

// lib/workspace/furnish/furnish.ts
async function furnish(job) {
  const { member, source } = job;
  await populateSubmodules(job);
  if (!source) return;
  for (const seed of [linkDirectories, copyIncluded, copyToolFiles])
    recordSeeded(ownDir(member.gitDir), member.path, await seed(job, source));
}

// lib/workspace/furnish/model.ts
var import_node_path78 = require("node:path");
function sourceCheckout({ repository }, from) {
  if (!repository.flags && exists((0, import_node_path78.join)(repository.commonDir, "index"))) return repository;
  return from?.members.find((member) => member.repository.commonDir === repository.commonDir);
}

// lib/workspace/create/links.ts
var import_node_fs31 = require("node:fs");
var import_node_path79 = require("node:path");
var USUAL2 = [...AGENT_FILES, ".claude/settings.local.json"];
function link(source, path) {
  makeDir((0, import_node_path79.dirname)(path));
  try {
    (0, import_node_fs31.symlinkSync)(source, path, (0, import_node_fs31.statSync)(source).isDirectory() ? "junction" : "file");
  } catch (error) {
    if (errorCode(error) !== "EPERM") throw error;
    copyTree(source, path);
  }
}
async function hideIn({ repository }, place2, say) {
  if ((await trackedAmong(repository, [place2])).size > 0) return false;
  const isIgnored = (await ignoredAmong(repository, [place2])).size > 0;
  await withRegistry(repository.commonDir, () => exclude(repository, place2));
  if (!isIgnored)
    say(`${place2} is linked in, and so now excluded from git in ${repository.path}. \`git add -f\` tracks it.`);
  return true;
}
async function linkIn(workspace, source, say) {
  const { root } = workspace.project;
  const path = (0, import_node_path79.join)(workspace.path, isWithin(source, root) ? (0, import_node_path79.relative)(root, source) : (0, import_node_path79.basename)(source));
  if (exists(path) || !isWithin(realPath((0, import_node_path79.dirname)(path)), workspace.path)) return;
  const member = workspace.members.findLast((one) => isWithin(path, one.path));
  const top = member?.path ?? workspace.path;
  const place2 = slashed((0, import_node_path79.relative)(top, path));
  if (member && !await hideIn(member, place2, say)) return;
  link(source, path);
  recordSeeded(member ? ownDir(member.gitDir) : workspace.stateDir, top, [place2]);
}
async function linkTop(workspace, { settings, say }) {
  if (!workspace.record?.inner.length) return;
  for (const name of [...settings.link, ...USUAL2]) {
    const source = (0, import_node_path79.resolve)(workspace.project.root, expandHome(name));
    try {
      if (exists(source)) await linkIn(workspace, source, say);
      else if (settings.link.includes(name)) say(`${source} does not exist, so it is not linked in.`);
    } catch (error) {
      say(`Could not link ${source} in: ${describe(error)}`);
    }
  }
}

// lib/workspace/create/fill.ts
function furnishingOf(project, order, { config, origin }, member) {
  const { say, from, setup } = order;
  const settings = memberSettings(member.repository, project, order.settings, say);
  return {
    member,
    source: sourceCheckout(member, from),
    settings,
    config,
    isStranger: !!origin.request && !setup,
    say
  };
}
async function carryInto(members, { from, say }) {
  const routes = members.flatMap((member) => {
    const source = checkoutInUse(member.repository, from);
    return source ? { source, member } : [];
  });
  const cargo = await mapParallel(routes, ({ source, member }) => {
    const isMember = (path) => routes.some((route) => samePath(route.source.path, (0, import_node_path80.resolve)(source.path, path)));
    return loadCargo(source, member, isMember, say);
  });
  const loaded = cargo.filter(({ changes }) => changes.length > 0);
  if (loaded.length === 0) say("There is no uncommitted work to carry.");
  return loaded;
}
async function fill(workspace, jobs, isNew, order) {
  const members = jobs.map(({ member }) => member);
  const cargo = order.carry ? await carryInto(members, order) : [];
  await linkTop(workspace, order);
  await mapParallel(jobs, furnish);
  const stations = stationsOf(workspace).filter(({ path }) => isNew || members.some((member) => member.path === path));
  if (isNew || !order.setup) await setUp(workspace, stations, order);
  return cargo;
}

// lib/workspace/create/register.ts
var import_node_fs32 = require("node:fs");
var import_node_path81 = require("node:path");
function makeWorktreeDir(path) {
  makeDir((0, import_node_path81.dirname)(path));
  if (!exists(path)) (0, import_node_fs32.mkdirSync)(path);
}
function register2(plan, top, record) {
  const { repository, place: place2, origin, from } = plan;
  const path = (0, import_node_path81.join)(top, place2);
  return withRegistry(repository.commonDir, async () => {
    if (from)
      await updateRefs(repository, [{ ref: HEADS + origin.branch, to: from, from: null }], {
        message: creationMessage(origin)
      });
    const taken = from ? void 0 : await checkoutOn(repository, origin.branch);
    if (taken)
      throw new Refusal(
        `the branch ${origin.branch} is checked out in ${taken.path}`,
        "Switch away from it there, or use another name."
      );
    makeDir(adminRoot(repository));
    makeWorktreeDir(path);
    const lock = ["--lock", "--reason", creationPin(keyOf(path))];
    await git(repository, ["worktree", "add", "--quiet", "--no-checkout", ...lock, "--", path, origin.branch]);
    const checkout = checkoutAt(path);
    if (!checkout) throw new Refusal(`git made no worktree at ${path}`);
    if (record) writeRecord(workspaceFile(ownDir(checkout.gitDir)), record, { sync: true });
    const own2 = { ...origin, top: place2 ? slashed((0, import_node_path81.relative)(path, top)) : void 0 };
    writeRecord(memberFile(checkout.gitDir), own2, { sync: true });
    return { ...checkout, repository, record: own2 };
  });
}

// lib/workspace/create/build.ts
async function hide(path) {
  const around = checkoutAround((0, import_node_path82.dirname)(path));
  if (!around) return;
  const parent = (0, import_node_path82.relative)(around.path, (0, import_node_path82.dirname)(path));
  const hidden = /(^|[/\\])\.?worktrees$/.test(parent) ? parent : (0, import_node_path82.relative)(around.path, path);
  await withRegistry(around.repository.commonDir, () => exclude(around.repository, hidden));
}
function waves(plans, top) {
  const depth = (plan) => plans.filter((other) => isWithin((0, import_node_path82.join)(top, plan.place), (0, import_node_path82.join)(top, other.place))).length;
  const grouped = [];
  for (const plan of plans) {
    const index = depth(plan) - 1;
    grouped[index] = [...grouped[index] ?? [], plan];
  }
  return grouped;
}
function recordFor(project, name, path, plans, old) {
  const added = plans.filter(({ place: place2 }) => place2).map(({ place: place2, repository }) => ({ path: place2, commonDir: repository.commonDir }));
  const kept = old?.inner.filter((inner2) => !added.some(({ path: path2 }) => path2 === inner2.path)) ?? [];
  const inner = [...kept, ...added].sort(by("path"));
  return {
    name,
    createdAt: now(),
    folder: project.repository ? void 0 : { path, root: project.root },
    ...old,
    inner
  };
}
async function make(project, order, path, plans, existing) {
  const record = recordFor(project, order.name, path, plans, existing?.record);
  if (!existing) await hide(path);
  makeWorktreeDir(path);
  if (existing || record.folder)
    writeRecord(workspaceFile(existing?.stateDir ?? folderStateDir(path)), record, { sync: true });
  const jobs = [];
  for (const wave of waves(plans, path)) {
    const added = jobs.map(({ member }) => member);
    const made = await mapParallel(wave, async (plan) => {
      const place2 = (0, import_node_path82.join)(path, plan.place);
      if (plan.place && !makeWay(path, `${plan.place}/`))
        throw new Refusal(`${place2} is taken by a committed file or link`, `Add ${plan.place} to repos.exclude.`);
      const outer = [...existing?.members ?? [], ...added].findLast((member2) => isWithin(place2, member2.path));
      if (outer)
        await withRegistry(outer.repository.commonDir, () => exclude(outer.repository, (0, import_node_path82.relative)(outer.path, place2)));
      const member = await register2(plan, path, plan.place ? void 0 : record);
      const job = furnishingOf(project, order, plan, member);
      await checkOut(job);
      return job;
    });
    jobs.push(...made);
  }
  const workspace = workspaceAt(path);
  if (!workspace || !samePath(workspace.path, path)) throw new Refusal(`${path} vanished while it was being created`);
  noteSighting(workspace);
  const cargo = await fill(workspace, jobs, !existing, order);
  for (const { gitDir, record: own2 } of jobs.map(({ member }) => member)) {
    const config = readText((0, import_node_path82.join)(gitDir, "config.worktree"));
    if (config) updateRecord(memberFile(gitDir), { ...own2, config }, { sync: true });
    swapLock(gitDir, PINS.automatic);
  }
  return { workspace, cargo };
}
async function build(project, order, path, plans, existing) {
  const members = plans.map(({ place: place2, repository, origin, from }) => {
    return { path: (0, import_node_path82.join)(path, place2), commonDir: repository.commonDir, branch: origin.branch, from };
  });
  const intent = { op: "create", name: order.name, path, isNew: !existing, members };
  writeIntent(project, intent);
  const { workspace, cargo } = await interruptible(() => make(project, order, path, plans, existing)).catch(
    async (error) => {
      await undoCreation(project, intent, order).catch(() => {
      });
      throw error;
    }
  );
  if (cargo.length === 0) dropIntent(project, order.name);
  else {
    const carrying = { op: "carry", name: order.name, path, cargo };
    writeIntent(project, carrying);
    await finishCarry(project, carrying, order.say);
  }
  return workspace;
}

// lib/workspace/create/ghosts.ts
var import_node_fs33 = require("node:fs");
async function ghostsOf(project, sources, { name, settings }) {
  const folders = project.repository ? [] : workspacesOf(project).filter((one) => flat(one.name) === flat(name));
  const ghosts = new Map(folders.filter(isMissing).map((ghost) => [ghost.path, ghost]));
  const missing = sources.flatMap(({ repository }) => linkedWorktrees(repository)).filter((c) => isGone(identityOf(c)));
  for (const checkout of missing) {
    const owner = workspaceOf(checkout);
    const branch = await occupiedBranch(checkout);
    if (flat(owner.name) !== flat(name) && branch !== name && branch !== settings.branchPrefix + flat(name)) continue;
    const member = owner.members.find(({ gitDir }) => gitDir === checkout.gitDir) ?? checkout;
    const ghost = isMissing(owner) ? owner : { ...standalone(member), project: owner.project, name: owner.name };
    ghosts.set(ghost.path, ghost);
  }
  return [...ghosts.values()];
}
async function clearGhosts(project, sources, options) {
  const { settings, say, agent } = options;
  for (const ghost of await ghostsOf(project, sources, options)) {
    const keepIf = ({ workspace }) => isMissing(workspace) ? void 0 : new Refusal("it is there again");
    const removal = await removeWorkspace(ghost, { settings, say, asker: agent?.pid, keepBranches: true, keepIf });
    if (removal.outcome === "trashed")
      say(
        `The folder ${ghost.path} was ${(0, import_node_fs33.existsSync)(ghost.path) ? "empty" : "missing"}; what git had of it is now in the trash.`
      );
    if (removal.outcome === "kept" && isMissing(ghost)) {
      throw new Refusal(`the folder ${ghost.path} is missing, and it is ${removal.why.message}`, removal.why.hint);
    }
  }
}

// lib/workspace/create/names.ts
var LONGEST_BYTES = 128;
var WORDS = [
  "amber brisk calm dusky early fair glad hardy keen lush mild nimble quiet rosy sunny tall vivid warm wild young",
  "budding bending climbing drifting fruiting greening growing leafing reaching rooting rustling seeding shading swaying",
  "alder ash aspen beech birch cedar elm fir hazel holly larch linden maple oak olive pine rowan spruce willow yew"
].map((words) => words.split(" "));
function checkName(name, branchPrefix) {
  const refuse = (fault) => {
    throw new Refusal(`the name ${JSON.stringify(name)} ${fault}`, 'Use letters, digits, ".", "_", "-" and "/".');
  };
  if (name.startsWith("-")) refuse("looks like a flag");
  if (name.startsWith("/") || name.split(/[/\\]/).includes("..")) refuse("leads out of the worktree folder");
  if (!isFileName(flat(name))) refuse("cannot be a folder on this system");
  if (Buffer.byteLength(name) > LONGEST_BYTES) refuse(`is longer than ${LONGEST_BYTES} bytes`);
  if (!isValidBranchName(name) || !isValidBranchName(branchPrefix + flat(name))) refuse("is no valid branch name");
}

// lib/workspace/create/place-check.ts
var import_node_path83 = require("node:path");
function requireHonestPlace({ root, repository }, written) {
  for (const link2 of upward((0, import_node_path83.dirname)(written))) {
    if (!isWithin(link2, root) || !statOf(link2)?.isSymbolicLink()) continue;
    const target = realPath(link2);
    const isInside = isWithin(target, root) && !(repository && isWithin(target, repository.commonDir));
    if (isInside && statOf(target)?.isDirectory() || !isTrackedLink((0, import_node_path83.join)(realPath((0, import_node_path83.dirname)(link2)), (0, import_node_path83.basename)(link2))))
      continue;
    const hint = "Set dir in your own settings to the place that you want.";
    throw new Refusal(`${link2} is a committed link, and leads out of the project's files`, hint);
  }
}

// lib/workspace/create/base.ts
async function remoteOf(repository, config) {
  const keys = [...(config ?? await readConfig(repository)).keys()];
  return mainRemote(keys.flatMap((key) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? []));
}
var FETCH = ["fetch", "--quiet", "--no-tags", "--no-prune", "--no-recurse-submodules"];
async function baseAt(site, revision) {
  const oid = await resolveCommit(site, revision);
  if (!oid && revision === "HEAD")
    throw new Refusal(`${site.path} has no commit to start from`, "Commit something first.");
  if (!oid)
    throw new Refusal(`the base ${revision} is no commit in ${site.path}`, "Correct --base or the baseRef setting.");
  const ref2 = await gitLine(site, [
    "rev-parse",
    "-q",
    "--verify",
    "--symbolic-full-name",
    "--end-of-options",
    revision
  ]);
  const isBranch = ref2?.startsWith(HEADS) || ref2?.startsWith("refs/remotes/");
  return ref2 && isBranch ? { oid, label: shortName(ref2), target: branchOfRef(ref2) } : { oid, label: revision };
}
async function fetchDefault(repository, remote, known, timeoutMs) {
  const end = Date.now() + timeoutMs;
  const listing2 = known ? "" : await gitRemote(repository, ["ls-remote", "--symref", "--", remote, "HEAD"], timeoutMs);
  const name = known ?? /^ref: refs\/heads\/(\S+)\tHEAD$/m.exec(listing2)?.[1];
  const refspec = `+${HEADS}${name}:refs/remotes/${remote}/${name}`;
  if (name) await gitRemote(repository, [...FETCH, "--", remote, refspec], Math.max(end - Date.now(), 1));
  return name;
}
async function freshBase({ repository, config, branches: { refs, main } }, settings, say) {
  const remote = await remoteOf(repository, config);
  if (!remote) return baseAt(repository, "HEAD");
  const prefix2 = `refs/remotes/${remote}/`;
  let name = main.name;
  const isKnown2 = refs.has(`${prefix2}HEAD`);
  if (settings.fetchRemote && (!isKnown2 || Date.now() - lastFetchAt(repository) > DAY_MS)) {
    try {
      name = await fetchDefault(repository, remote, isKnown2 ? name : void 0, settings.fetchTimeoutMs) ?? name;
    } catch (error) {
      say(`Could not fetch from ${remote}, so the base may be out of date: ${describe(error)}`);
    }
  }
  const oid = name && await resolveCommit(repository, prefix2 + name);
  return oid ? { oid, label: `${remote}/${name}`, target: name } : baseAt(repository, "HEAD");
}

// lib/workspace/create/request.ts
var FETCH_TIMEOUT_MS = 12e4;
var requestNumber = (name) => /^pr-(\d+)$/.exec(name)?.[1];
function requestName(text) {
  const number = /^(?:#|https?:\/\/\S+\/(?:pulls?|merge_requests)\/)(\d+)(?:[/?#]\S*)?$/.exec(text)?.[1];
  return number && `pr-${Number(number)}`;
}
var forgePath = (url) => /^(?:(?:https?|ssh|git):\/\/[^/]+\/|[^/:]{2,}:(?!\/\/)\/?)(.+?)(?:\.git)?\/?$/.exec(url)?.[1]?.toLowerCase();
async function requireOwnRequest({ root, repository }, typed) {
  if (!repository)
    throw new Refusal(`a request belongs to one repository, and ${root} is none`, "Name it with -C DIR.");
  const asked = forgePath(typed.replace(/(?:\/-)?\/(?:pulls?|merge_requests)\/\d.*/, ""));
  if (!asked) return;
  const config = await readConfig(repository);
  const remote = await remoteOf(repository, config);
  const own2 = forgePath(config.get(`remote.${remote}.url`) ?? "");
  if (!own2 || `/${asked}`.endsWith(`/${own2}`) || own2.endsWith(`/${asked}`)) return;
  const name = requestName(typed);
  throw new Refusal(
    `that request is of ${asked}, but ${remote} is ${own2}`,
    `If they are the same, use the name ${name}; if not, fetch its head as the branch ${name} first.`
  );
}
async function fetchRequest(repository, number, timeoutMs) {
  const remote = await remoteOf(repository);
  if (!remote) return void 0;
  const refs = [`refs/pull/${number}/head`, `refs/merge-requests/${number}/head`];
  try {
    const listing2 = await gitRemote(repository, ["ls-remote", "--", remote, ...refs], Math.max(timeoutMs, 15e3));
    const [oid, ref2] = listing2.split("\n").map((line2) => line2.split("	")).find(([, name]) => refs.includes(name ?? "")) ?? [];
    if (!oid || !ref2) return void 0;
    await gitRemote(repository, [...FETCH, "--no-write-fetch-head", "--", remote, ref2], FETCH_TIMEOUT_MS);
    if (!await resolveCommit(repository, oid)) throw new Error("it changed during the fetch");
    return { oid, label: `${remote}'s ${ref2}` };
  } catch (error) {
    throw new Refusal(
      `could not fetch request ${number} from ${remote}: ${causeOf(error)}`,
      "Try again, or use another name."
    );
  }
}

// lib/workspace/create/plan.ts
async function chooseBranch(sources, { name, settings }) {
  const prefixed = settings.branchPrefix + flat(name);
  const anyHas = (branch) => sources.some(({ branches, hasParent }) => (branch === prefixed || !hasParent) && branches.refs.has(HEADS + branch));
  if (anyHas(prefixed) || !anyHas(name)) return prefixed;
  for (const { repository, branches } of sources) {
    const inMain = await occupiedBranch({ gitDir: repository.commonDir, repository });
    if (name === branches.main.name || name === inMain) return prefixed;
  }
  return name;
}
async function baseOf(source, { base, carry, settings, from, say }) {
  const { repository, place: place2, hasParent } = source;
  const wanted = base ?? (carry ? "head" : settings.baseRef);
  if (wanted === "fresh") return freshBase(source, settings, say);
  const here = from?.members.find((member) => member.repository.commonDir === repository.commonDir);
  const revision = wanted === "head" ? "HEAD" : wanted;
  const request = revision === "HEAD" ? here?.record?.request : void 0;
  if (!hasParent || await resolveCommit(here ?? repository, revision))
    return { ...await baseAt(here ?? repository, revision), request };
  say(`${place2} has no ${wanted}, so it starts from its own base.`);
  return freshBase(source, settings, say);
}
async function savedTip({ repository, branches }, name) {
  const tip = branches.refs.get(TIPS + flat(name))?.oid;
  if (!tip) return void 0;
  const [answer] = await integration(repository, [{ tip, targets: oidsOf(branches, targetRefs(branches)) }]);
  return answer?.proof ? void 0 : tip;
}
async function planMember(source, branch, order) {
  const { branches, ...member } = source;
  const { repository, place: place2 } = member;
  const { name, settings } = order;
  const number = place2 === "" ? requestNumber(name) : void 0;
  const request = number ? true : void 0;
  if (branches.refs.has(HEADS + branch)) {
    const origin2 = await originFromReflog(repository, branch);
    return {
      ...member,
      kind: "branch",
      label: "the existing branch",
      origin: origin2.start ? origin2 : { ...origin2, request }
    };
  }
  requireWholeBranch(repository, branch);
  const twin = ignoresCase(repository, member.config) && caseTwin(branches.refs.keys(), HEADS + branch);
  if (twin)
    throw new Refusal(
      `${branch} would hide the branch ${shortName(twin)}, since letter case is ignored here`,
      "Use another name."
    );
  const tip = await savedTip(source, name);
  if (tip) {
    const origin2 = { branch, ownsBranch: true, request };
    return { ...member, kind: "tip", label: `the saved tip ${tip.slice(0, 10)}`, from: tip, origin: origin2 };
  }
  const fetched = number ? await fetchRequest(repository, number, settings.fetchTimeoutMs) : void 0;
  if (number && !fetched && order.typedRequest)
    throw new Refusal(`no remote of ${repository.path} has ${name}`, "Check the number.");
  const { oid, label, ...about } = fetched ? { ...fetched, request: true } : await baseOf(source, order);
  const origin = { branch, ownsBranch: true, start: oid, ...about };
  return { ...member, kind: fetched ? "request" : "base", label, from: oid, origin };
}

// lib/workspace/create/reopen.ts
var import_node_path85 = require("node:path");

// lib/workspace/pins.ts
var import_node_path84 = require("node:path");
var isPin = ({ kind }) => kind in PINS;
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
    if (wanted === "manual") for (const written of [(0, import_node_path84.join)(gitDir, "locked"), gitDir]) syncPath(written);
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
async function liftSessionPin(workspace) {
  for (const member of workspace.members.filter(({ gitDir }) => lockOf(gitDir).kind === "session")) {
    await relock(
      member,
      ({ kind }) => kind === "session" && liveHolders(workspace).length === 0 ? "none" : void 0
    );
  }
}

// lib/workspace/create/reopen.ts
var alreadyExists = (name, what) => new Refusal(`${name} exists already, as ${what}`, "Use another name, or leave out --new.");
var withBranches = (sources) => mapParallel(sources, async (source) => {
  const [branches, config] = await together([readBranches(source.repository), readConfig(source.repository)]);
  return { ...source, branches, config };
});
var isVacant = (path) => statOf(path)?.isDirectory() ? namesIn(path).length === 0 : !exists(path);
async function reopen(asFound, sources, options) {
  const { name, agent } = options;
  const found = await repaired(asFound);
  if (options.onlyNew) throw alreadyExists(name, found.path);
  if (options.carry)
    throw new Refusal(
      `work is carried only into a new workspace, and ${found.path} exists`,
      "Use another name, or leave out --carry."
    );
  if (found.problem) throw new Refusal(found.problem);
  const held2 = occupant(found, agent?.pid);
  if (held2) throw new Refusal(`${found.path} is ${held2.message}`, held2.hint);
  const has = ({ repository }) => found.members.some((member) => member.repository.commonDir === repository.commonDir);
  const isOwn = found.record && flat(found.name) === flat(name);
  const absent2 = isOwn ? sources.filter((source) => !has(source)) : [];
  const blocked = absent2.filter(({ place: place2 }) => !isVacant((0, import_node_path85.join)(found.path, place2)));
  for (const { place: place2 } of blocked)
    options.say(
      `${place2} gets no worktree, since ${(0, import_node_path85.join)(found.path, place2)} exists. Move that aside and create again.`
    );
  const fresh = await withBranches(absent2.filter((source) => !blocked.includes(source)));
  const branch = found.members[0]?.record?.branch ?? options.settings.branchPrefix + flat(name);
  const plans = await mapParallel(fresh, (source) => planMember(source, branch, options));
  if (options.base && plans.length === 0) options.say(`${name} exists, so the base ${options.base} is not used.`);
  const workspace = plans.length > 0 ? await build(found.project, options, found.path, plans, found) : found;
  const isLocked = workspace.members.some(({ gitDir }) => lockOf(gitDir).kind === "foreign");
  if (isManaged(workspace) && !isLocked) await pinAutomatically(workspace, (pid) => isCaller(pid, agent?.pid));
  markUsed(workspace);
  if (plans.length === 0) await linkTop(workspace, options);
  if (options.setup) await interruptible(() => setUp(workspace, stationsOf(workspace), { ...options, inUse: true }));
  return { workspace, action: "existing", plans };
}

// lib/workspace/create/sources.ts
var import_node_fs34 = require("node:fs");
var import_node_path86 = require("node:path");
var isReadable = (dir) => mayAccess(dir, import_node_fs34.constants.X_OK);
function sourceAt({ root }, place2) {
  const path = realPath((0, import_node_path86.join)(root, place2));
  const checkout = checkoutAt(path);
  if (checkout) return isLinked(checkout) ? void 0 : { repository: checkout.repository, place: place2 };
  const commonDir = (0, import_node_path86.join)(path, ".git");
  return gitDirOf(path) === commonDir ? { repository: { path, commonDir }, place: place2 } : void 0;
}
function extraSource(project, extra) {
  const path = (0, import_node_path86.resolve)(project.root, extra);
  const source = path !== project.root && isWithin(path, project.root) && sourceAt(project, slashed((0, import_node_path86.relative)(project.root, path)));
  if (source) return source;
  throw new Refusal(`"${extra}" in repos.extra is no repository inside ${project.root}`, "Correct that setting.");
}
function matcher(patterns) {
  const tests = patterns.map((pattern) => starMatcher(pattern.replace(/^\.\/|\/$/g, "")));
  return (name) => tests.some((matches) => matches(name));
}
async function untracked(parent, sources) {
  const tracked = await trackedAmong(
    parent,
    sources.map(({ place: place2 }) => place2)
  );
  return sources.filter(({ place: place2 }) => !tracked.has(place2));
}
async function withCommits(sources, say) {
  const heads = await mapParallel(sources, ({ repository }) => resolveCommit(repository, "HEAD"));
  for (const { place: place2 } of sources.filter((_, index) => !heads[index]))
    say(`${place2} has no commit yet, so it is left out.`);
  return sources.filter((_, index) => heads[index]);
}
function sourcesBelow(project, { repos, link: link2 }) {
  const { root, repository } = project;
  const isExcluded = matcher([...repos.exclude, ...link2]);
  const names = (repository?.flags ? [] : entriesIn(root)).filter((entry) => entry.isDirectory() && !entry.name.startsWith(".") && !isExcluded(entry.name)).map(({ name }) => name);
  const all = [
    ...names.flatMap((name) => isReadable((0, import_node_path86.join)(root, name)) && sourceAt(project, name) || []),
    ...repos.extra.map((extra) => extraSource(project, extra))
  ];
  const found = [...new Map(all.map((source) => [source.repository.commonDir, source])).values()];
  return found.sort(by("place"));
}
function requireMember({ repository, place: place2 }) {
  try {
    requireRepository(repository);
  } catch (error) {
    throw new Refusal(describe(error), `To leave it out, add ${place2} to repos.exclude.`);
  }
}
async function sourcesOf(project, settings, say = () => {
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
  throw new Refusal(`${root} is no git repository and has none one level down`, hint);
}

// lib/workspace/create/create.ts
function requireVacant(path) {
  if (isVacant(path)) return;
  throw new Refusal(`${path} exists and is no worktree of this repository`, "Move it aside, or use another name.");
}
async function workspaceOnBranch([first], branch, options) {
  const checkout = first?.branches.refs.has(`refs/heads/${branch}`) && await checkoutOn(first.repository, branch);
  if (!first || !checkout || !isLinked(checkout)) return void 0;
  const workspace = workspaceOf(checkout);
  if (first.place !== "") return void 0;
  if (!options.agent || isManaged(workspace) || await isAtExpectedPlace(workspace, options.settings))
    return workspace;
  const hint = "Start the agent in that folder, or add its place to approve.dirs.";
  throw new Refusal(`the branch ${branch} is checked out in ${workspace.path}, which treekeep did not make`, hint);
}
async function createLocked(project, sources, options) {
  const { name, settings, say } = options;
  const all = workspacesOf(project).filter((workspace2) => workspace2.project.store === project.store);
  const namesakes = all.filter((one) => (isManaged(one) || one.problem) && flat(one.name) === flat(name));
  const named = atMostOne(uniqueBy(namesakes, "path"), name, "path", "Remove one of them, or use another name.");
  if (named) return reopen(named, sources, options);
  const known = await withBranches(sources);
  const branch = await chooseBranch(known, options);
  const place2 = [settings.dir ?? options.defaultDir ?? CLAUDE_DIR, project, flat(name), flat(branch)];
  const path = placeFrom(...place2);
  const existing = all.find((workspace2) => samePath(workspace2.path, path)) ?? await workspaceOnBranch(known, branch, options);
  if (existing) return reopen(existing, sources, options);
  requireHonestPlace(project, placeAsWritten(...place2));
  requireVacant(path);
  const plans = await mapParallel(known, (source) => planMember(source, branch, options));
  const reused = plans.find(({ kind }) => kind === "branch" || kind === "tip");
  if (reused && options.onlyNew)
    throw alreadyExists(name, reused.kind === "tip" ? reused.label : `the branch ${branch}`);
  if (reused && options.base) say(`${name} goes on from ${reused.label}, so the base ${options.base} is not used.`);
  for (const { repository } of sources) noteProject(projectOf(repository));
  const workspace = await build(project, options, path, plans);
  const trashed = listEntries(project).find((entry) => flat(entry.name) === flat(name));
  if (trashed)
    say(`An earlier ${name} is in the trash. To bring it back as well: treekeep restore ${shellQuote(trashed.id)}`);
  return { workspace, action: plans.some(({ kind }) => kind === "tip") ? "restored" : "created", plans };
}
async function createWorkspace(project, options) {
  const { name, settings, agent, say } = options;
  try {
    checkName(name, settings.branchPrefix);
    await requireGit();
    const sources = await sourcesOf(project, settings, say);
    for (const { repository } of sources) requireOwnRefStore(repository);
    if (options.typedRequest) await requireOwnRequest(project, options.typedRequest);
    noteProject(project);
    await recoverProject(project, say);
    await clearGhosts(project, sources, options);
    return await withWorkspace(project, name, say, async () => {
      const created = await createLocked(project, sources, options);
      if (agent) await hold(created.workspace, agent, "working");
      log(
        "create",
        created.workspace.path,
        `${created.action}${created.plans.map(({ label }) => `; from ${label}`).join("")}`
      );
      return created;
    });
  } catch (error) {
    log("error", project.root, `${name} not created: ${describe(error)}`);
    throw error;
  }
}

// lib/workspace/restore.ts
async function restoreEntry(project, id, say) {
  await requireGit();
  if (project.repository) requireOwnRefStore(project.repository);
  return withEntry(project, id, async (entry) => {
    if (!entry) throw new Refusal(`${id} is no longer in the trash`, "See `treekeep trash`.");
    const lost = storedParts(project, entry).filter(isLost);
    for (let attempt = 0; ; attempt++) {
      const [name, path] = [entry.name + suffixOf(attempt), entry.path + suffixOf(attempt)];
      const restored = await withWorkspace(project, name, say, async () => {
        const isTaken = workspacesOf(project).some((other) => other.record && flat(other.name) === flat(name));
        const fits = returnedParts(project, entry).length > 0 || !isTaken && await fitsAt(project, entry, path);
        return fits ? restoreAt(project, entry, name, path) : void 0;
      });
      if (!restored) continue;
      for (const { part, tree } of lost)
        say(`${part.place} was not restored: its repository was deleted or moved, and with it ${tree}.`);
      const workspace = workspaceAt(restored.path);
      if (workspace) remindOfSetup(workspace, say);
      return restored;
    }
  });
}

// lib/workspace/session.ts
async function release(workspace, pid) {
  dropHolder(workspace, pid);
  await liftSessionPin(workspace);
  await saveTips(workspace);
}

// lib/agents/claude/shell-variables.ts
var scriptOf = (session) => sessionFile(session).replace(/json$/, "sh");
function appendOnce(file, line2) {
  if (!readText(file)?.endsWith(line2)) append(file, line2);
}
function shareVariables(session, workspace, say) {
  const script = shellQuote(slashed(scriptOf(session)));
  const { CLAUDE_ENV_FILE: clientScript } = process.env;
  try {
    if (clientScript) appendOnce(clientScript, `
if [ -f ${script} ]; then . ${script}; fi
`);
    if (!workspace) return;
    const values = Object.entries(workspaceEnvironment(workspace)).map(([key, value]) => `${key}=${shellQuote(value)}`);
    const inside = `${shellQuote(slashed(workspace.path))}/*`;
    appendOnce(scriptOf(session), `case "$PWD/" in ${inside}) export ${values.join(" ")} ;; esac
`);
  } catch (error) {
    say(`Could not give the shell its TREEKEEP_ variables: ${describe(error)}`);
  }
}

// lib/agents/claude/subagents.ts
var workspaceName = (id) => `agent-${id}`;
function workspaceOfAgent(path, id) {
  const workspace = workspaceAt(path);
  return workspace?.record && workspace.name === workspaceName(id) ? workspace : void 0;
}
function unlessUntouched(inspection) {
  const started = inspection.members.some(({ branches }) => branches.some(({ state }) => state !== "unstarted"));
  return unlessClear(inspection) ?? (started ? new Refusal("the agent made commits") : void 0);
}
function givenName({ agent_transcript_path: transcript }) {
  try {
    return textOf(JSON.parse(readText(String(transcript).replace(/\.jsonl$/, ".meta.json")) ?? "").name);
  } catch {
    return void 0;
  }
}
function hasTasks({ background_tasks: tasks }, except) {
  return Array.isArray(tasks) && tasks.some((task) => !except || fieldOf(task, "id") !== except);
}
async function settle3(subagent, payload) {
  const { pid, session } = agentOf(payload);
  writeSubagent(session, { ...subagent, settled: true });
  const workspace = workspaceOfAgent(subagent.path, subagent.id);
  if (!workspace) return;
  const say = asNotice(workspace.project);
  const settings = settingsOf(workspace.project, say);
  const options = { settings, say, asker: pid, keepIf: unlessUntouched, shortLived: true };
  const stays = settings.onExit === "keep" || (await removeWorkspace(workspace, options)).outcome === "kept";
  if (stays) await release(workspace, pid);
}
async function subagentStopped(payload) {
  const id = textOf(payload.agent_id);
  const workspace = workspaceOfAgent(requiredPath(payload, "cwd"), id);
  if (!id || !workspace) return;
  const subagent = { id, name: givenName(payload), path: workspace.path, root: workspace.project.root };
  if (process.argv.includes("--defer") || hasTasks(payload, id)) writeSubagent(agentOf(payload).session, subagent);
  else await settle3(subagent, payload);
}
async function parentStopped(payload) {
  if (hasTasks(payload)) return;
  for (const subagent of subagentsOf(agentOf(payload).session)) if (!subagent.settled) await settle3(subagent, payload);
}
async function aboutToSend(payload) {
  const to = payload.tool_name === "SendMessage" && textOf(fieldOf(payload.tool_input, "to"));
  const agent = agentOf(payload);
  for (const subagent of to ? subagentsOf(agent.session) : []) {
    if (!subagent.settled || subagent.id !== to && subagent.name !== to) continue;
    const project = projectAt(subagent.root);
    const name = workspaceName(subagent.id);
    const say = asNotice(project);
    const entry = listEntries(project).find(({ path }) => path === subagent.path);
    if (entry && !workspaceOfAgent(subagent.path, subagent.id)) await restoreEntry(project, entry.id, () => {
    });
    const restored = entry && workspaceOfAgent(subagent.path, subagent.id);
    const setup = !!restored && hasRunCommands(restored);
    const { workspace } = await createWorkspace(project, {
      name,
      agent,
      say,
      setup,
      settings: settingsOf(project, say)
    });
    shareVariables(agent.session, workspace, say);
    writeSubagent(agent.session, { ...subagent, settled: void 0 });
  }
}
var SUBAGENT_EVENTS = /* @__PURE__ */ new Map([
  ["SubagentStop", subagentStopped],
  ["Stop", parentStopped],
  ["PreToolUse", aboutToSend]
]);

// lib/agents/claude/remove-hook.ts
async function removeForUser(workspace, payload) {
  const say = asNotice(workspace.project);
  try {
    const settings = settingsOf(workspace.project, say);
    if (settings.onExit === "keep" && !isMissing(workspace)) {
      throw new Refusal('onExit is "keep"', `Remove it with \`treekeep remove ${shellQuote(workspace.name)}\`.`);
    }
    const keepIf = isFolder(workspace) && !isMissing(workspace) ? unlessClear : void 0;
    const removal = await removeWorkspace(workspace, { settings, say, asker: agentOf(payload).pid, keepIf });
    if (removal.outcome === "kept") throw removal.why;
    if (removal.outcome === "gone") return;
    const worthSaying = mayHoldWork(removal.entry.verdict) || removal.branches.some(({ deleted }) => !deleted);
    if (worthSaying) say(trashedLines(removal).join(" "));
  } catch (error) {
    say(keptMessage(workspace, error));
    if (exists(workspace.path)) throw new Refusal(keptMessage(workspace, error));
  }
}
var removeHook = {
  name: "remove",
  summary: "moves a workspace to the trash, from which `treekeep restore` brings it back",
  async run(payload) {
    const onSubagents = SUBAGENT_EVENTS.get(payload.hook_event_name);
    if (onSubagents) return void await onSubagents(payload);
    const path = realPath(requiredPath(payload, "worktree_path"));
    const project = projectAt(path);
    await recoverProject(project, asNotice(project));
    const around = workspaceAt(path);
    const isTop = around && samePath(around.path, path);
    const workspace = isTop ? around : workspaceRegisteredAt(textOf(payload.cwd) ?? path, path);
    if (workspace && samePath(workspace.path, path)) {
      noteProject(workspace.project);
      await removeForUser(workspace, payload);
    } else if (exists(path)) {
      const message = `Kept ${path}: it is no linked worktree, and no workspace of treekeep's.`;
      if (project.repository) asNotice(project)(message);
      throw new Refusal(message);
    } else log("remove", path, "already gone");
  },
  onError(line2, payload) {
    printError(`treekeep: ${line2}`);
    return SUBAGENT_EVENTS.has(payload?.hook_event_name) ? 0 : 1;
  }
};

// hooks/remove.ts
runHook(removeHook);
