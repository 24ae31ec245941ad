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
    if (!take2(":")) fail('":"');
    return { ...node(depth), key: { name, start: start2 } };
  }
  function list2(close2, item) {
    const children = [];
    if (take2(close2)) return children;
    for (; ; ) {
      children.push(item());
      if (take2(close2)) return children;
      if (!take2(",")) fail(`"," or "${close2}"`);
      if (relaxed && take2(close2)) return children;
    }
  }
  function node(depth) {
    match(blank);
    const start2 = at;
    if (depth > LIMITS.jsonLevels) fail(`at most ${LIMITS.jsonLevels} levels`);
    if (take2("[")) {
      const children = list2("]", () => node(depth + 1));
      return { value: children.map((child2) => child2.value), start: start2, end: at, children };
    }
    if (take2("{")) {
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
function takeTicket({ dir, key, files }, pid, start2 = "") {
  const number = pid === process.pid ? OWN_START * 1e3 + serial++ % 1e3 : serial++;
  const file = join(dir, [key, keyOf(thisHost()), pid, encodeURIComponent(start2), number].join("@"));
  closeSync(openSync(file, "w"));
  files.add(file);
  return file;
}
function liveOwnerOrDrop(file) {
  const [, host, pid, start2, number] = basename(file).split("@");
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
var childProcess = () => require("node:child_process");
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

// lib/git/run.ts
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

// lib/git/config.ts
var configText = (gitDir) => readText(join(gitDir, "config")) ?? "";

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

// lib/state/known.ts
var isKnown = shaped({ root: is.fullPath, commonDir: optional(is.fullPath), missingSince: optional(is.time) });
var fileIn = (dir, subject) => join(stateHome(), dir, `${keyOf(subject)}.json`);
function readKnown(file, onFailure) {
  try {
    return readRecord(file, isKnown);
  } catch (error) {
    onFailure?.(file, error);
    return void 0;
  }
}
var knownRoot = (commonDir) => readKnown(fileIn("known", commonDir))?.root;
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
var ownDir = (gitDir) => join(gitDir, "treekeep");
var memberFile = (gitDir) => join(ownDir(gitDir), "member.json");
var workspaceFile = (stateDir) => join(stateDir, "workspace.json");
var folderStates = () => join(stateHome(), "workspaces");
var folderStateDir = (path) => join(folderStates(), keyOf(path));
var flat = (name) => name.replaceAll("/", "+");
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
var faultIn = (identity) => identity.is === "broken" || identity.is === "foreign" ? identity.why : void 0;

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
function settingsOrDefaults({ root }) {
  try {
    return { settings: loadSettings(root).settings };
  } catch (problem) {
    return { settings: DEFAULTS, problem };
  }
}

// package.json
var version = "0.1.0";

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
  const entered2 = tool === "EnterWorktree" && textOf(fieldOf(payload.tool_response, "worktreePath"));
  const hasMoved = event === "PostToolUse" && !subagent && (tool === "EnterWorktree" || tool === "ExitWorktree");
  return { kind: hasMoved ? "move" : eventKindOf(payload), cwd: entered2 || requiredPath(payload, "cwd") };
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
function patchWrites(patch2) {
  let updating = false;
  return patch2.split("\n").flatMap((line2) => {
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
function othersLock(lock, isOwn) {
  if (lock.kind === "foreign") return `locked by another program (${lock.reason || "no reason given"})`;
  if (lock.kind !== "client" || !isRunning(lock) || isOwn(lock.pid)) return void 0;
  return `locked by a running Claude Code session (pid ${lock.pid})`;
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

// lib/git/reflog.ts
var LINE = /^\w+ ([0-9a-f]{40}|[0-9a-f]{64}) [^>]*> (\d{1,12}) [+-]\d+(?:\t(.*))?$/s;
function parseReflog(text2) {
  return lines(text2).flatMap((line2) => {
    const [, oid, seconds, message = ""] = LINE.exec(line2) ?? [];
    return oid && /[^0]/.test(oid) ? [{ oid, at: Number(seconds) * 1e3, message }] : [];
  });
}

// lib/workspace/hold/holders.ts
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
var isCaller = (pid, callerPid2) => pid === callerPid2 || isSelfOrAncestor(pid);
function describeHolder(holder) {
  const { kind, pid, host, activity, problem, shared, session = "" } = holder;
  const where = isLocal(holder) ? "" : ` on ${host}`;
  return `${kind} (pid ${pid}${where}, ${shared ? `session ${session}, ` : ""}${problem ?? activity})`;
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

// lib/agents/hook-parts.ts
var DEFAULT_NAME = "claude";
var PROTOCOLS = /* @__PURE__ */ new Map([["claude", protocol], ["codex", protocol2], ["copilot", protocol3], ["gemini", protocol4], ["cursor", protocol5]]);

// lib/agents/hook.ts
function worktreeListsAround(cwd) {
  return [...upward(realPath(cwd))].flatMap((dir) => orElse(() => checkoutAt(dir))?.repository ?? []).map(adminRoot);
}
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

// lib/agents/guard/facts.ts
function plain({ path, gitDir, repository }) {
  return { path, gitDir, commonDir: repository.commonDir };
}
function scopeOf({ path, project, members }) {
  return { path, project: project.root, members: members.map(plain) };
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
function checkoutsOf(commonDir) {
  const repository = repositoryOf(commonDir);
  const main = repository.path === commonDir ? [] : [{ path: repository.path, gitDir: commonDir, commonDir }];
  return [...main, ...linkedWorktrees(repository).map(plain)];
}
function registeredAt2(dir) {
  const checkout = checkoutAt(dir);
  return checkout && (!isLinked(checkout) || isRegistered(checkout)) ? [plain(checkout)] : [];
}
var messages = (file) => parseReflog(readText(file) ?? "").map(({ message }) => message);
function isSharedLink(workspace, settings, link) {
  const mirrors = (top, source, names) => names.some((name) => samePath(join(top, name).replace(/[/\\]$/, ""), link)) && samePath(realPath(link), realPath(join(source, relative(top, link))));
  const { path, project, members } = workspace;
  const atTop = isFolder(workspace) && samePath(dirname(link), path) ? [relative(path, link)] : [];
  return mirrors(path, project.root, [...atTop, ...settings.link, ...settings.symlinkDirectories]) || members.some((member) => mirrors(member.path, member.repository.path, settings.symlinkDirectories));
}
function folderTops(fits = (_key) => true) {
  return namesIn(folderStates()).filter(fits).flatMap((key) => readIfWhole(workspaceFile(join(folderStates(), key)), isWorkspaceRecord)?.folder?.path ?? []);
}
function machineFacts(isSharedLink2 = (_link) => false) {
  const checkouts = remembered(checkoutsOf, []);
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
    isSharedLink: isSharedLink2,
    isPinned: ({ gitDir }) => lockOf(gitDir).kind in PINS,
    branchOf: ({ path, gitDir, commonDir }) => branchNow({ gitDir, repository: { path, commonDir } }),
    formerBranches: ({ gitDir }) => messages(join(gitDir, "logs", "HEAD")).flatMap(
      (message) => /^(?:checkout: moving from|Branch: renamed) (?:refs\/heads\/)?(\S+) to /.exec(message)?.[1] ?? []
    ),
    stashes: ({ commonDir }) => messages(join(commonDir, "logs", "refs", "stash")).reverse()
  };
}

// lib/agents/subagent.ts
var WORKFLOW_NAME = /^wf_[a-z0-9-]+-\d+$/;
function placesFor(name, from2) {
  const repository = checkoutAround(from2)?.repository;
  const fits = (id) => id.includes(name) || id.startsWith(basename(repository?.path ?? from2));
  const isNamed2 = (id) => repository && readText(join(adminRoot(repository), id, "gitdir"))?.includes(name);
  const isThere = repository && namesIn(adminRoot(repository)).filter(fits).some(isNamed2);
  const worktrees = isThere ? linkedWorktrees(repository).map(({ path }) => path) : [];
  return [...worktrees, ...folderTops(fits)].filter((path) => path.includes(name) && exists(path));
}
function workspaceNamed(name, cwd, launch = cwd) {
  const here = workspaceAt(cwd);
  if (here?.name === name) return here;
  const places = [.../* @__PURE__ */ new Set([cwd, launch])].flatMap((from2) => orElse(() => placesFor(name, from2), []));
  return places.map((path) => workspaceAt(path)).find((workspace) => workspace?.name === name);
}
var isSighting2 = shaped({ name: is.text });
function workflowNameOf(agent, session, cwd, launch) {
  const file = sessionFile(session, agent, "workflow");
  const [noted, here] = [readIfWhole(file, isSighting2)?.name, workspaceAt(cwd)];
  if (noted || !here || !WORKFLOW_NAME.test(here.name)) return noted;
  const ofSession = [orElse(() => readSession(session)?.held) ?? [], launch ? workspaceAt(launch)?.path : []].flat();
  const taken = sessionFile(session, here.name, "owned");
  if (ofSession.includes(here.path) || exists(taken)) return void 0;
  for (const one of [file, taken]) orElse(() => writeRecord(one, { name: here.name }, { overDamaged: true }));
  return here.name;
}
function workspaceOfSubagent(payload, cwd, launch) {
  const agent = textOf(payload.agent_id);
  const own = agent ? workspaceNamed(`agent-${agent}`, cwd, launch) : void 0;
  const name = agent && !own && workflowNameOf(agent, textOf(payload.session_id) ?? "", cwd, launch);
  return name ? workspaceNamed(name, cwd, launch) : own;
}

// lib/guard/escapes.ts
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
    { root: join(member.commonDir, "info"), kind: "open" },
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
  return links.some((link) => {
    if (!facts.isSharedLink(link)) return false;
    const target = resolvePath(facts, link).real;
    return isWithin(real, target) && zones.zoneOf(real)?.root === zones.zoneOf(target)?.root;
  });
}
function escapes(context, use) {
  const { scope, facts, zones } = context;
  const write = use.kind === "write" ? use : void 0;
  const resolved = resolvePath(facts, use.path, write?.entry);
  const { real } = resolved;
  const mayBeOwn = comparable(write ? real : real + sep).startsWith(
    comparable(join(dirname(scope.path), UNKNOWN) + sep)
  );
  if (real === UNKNOWN || mayBeOwn)
    return use.kind === "read" || write?.guessed ? [] : [unreadable("a path in it is only known when it runs")];
  if (isDevice(real)) return [];
  const removes = write?.leaves === "nothing";
  const liftsLock = (gitDir) => samePath(real, join(gitDir, "locked")) || removes && samePath(real, gitDir);
  const unlocked = write && scope.members.find(({ gitDir }) => liftsLock(gitDir));
  if (unlocked && facts.isPinned(unlocked)) return [pinDenial(unlocked.path)];
  const zone = zones.zoneOf(real);
  if (zone?.kind === "open" || !write?.installs && isShared(context, resolved)) return [];
  const isConfined = use.kind !== "read" && zone?.kind !== "temp" && !write?.guessed;
  const stay = `Stay in ${scope.path} or a temp folder, or ask the user to add the folder to guard.allow.`;
  const outside = { rule: "confine", cause: `${shown(real)} is outside this session's workspace`, hint: stay };
  const deny = (rule, cause2, hint2) => [
    { rule, cause: cause2, hint: hint2 },
    ...isConfined ? [outside] : []
  ];
  if (use.kind === "cd" || !isForbidden(zone)) {
    const below = write?.tree && zones.zoneBelow(real);
    if (!below) return isConfined ? [outside] : [];
    return deny(
      "blockFileEscapes",
      `${shown(real)} holds ${describeZone(below)}`,
      `Name only what lies in ${scope.path}.`
    );
  }
  const link = resolved.links.find((path) => isWithin(path, scope.path));
  const subject = link ? `The link ${link} leads to ${shown(real)}, which` : shown(real);
  const cause = `${subject} is in ${describeZone(zone)}, but this session works in ${scope.path}`;
  const twin = zone.twin ? shown(join(zone.twin, relative(zone.root, real))) : "";
  const hint = twin ? `Use ${twin} instead.` : `Use git commands in ${scope.path} instead.`;
  if (use.kind === "read") return deny("blockReadEscapes", cause, hint);
  if (use.kind === "git") return deny("blockGitRedirects", cause, `Run git in ${twin || scope.path} instead.`);
  if (!link) return deny("blockFileEscapes", cause, removes && samePath(real, zone.root) ? LEAVE_WORKTREE : hint);
  const unlink = `Remove the link with \`rm ${shellQuote(link)}\` (no slash at the end), then copy or install there.`;
  return deny("blockSymlinkEscapes", cause, unlink);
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
  const steps = pattern.replace(/\*+/g, "*").split("").map((char) => char === "*" ? STAR : (other) => other === char);
  return (text2) => matchesRuns(steps, text2);
}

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
var shifted = (by) => (char) => String.fromCharCode(char.charCodeAt(0) + by);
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
    const pathsIn = (folder) => {
      if (segment.search(WILDCARD) < 0) return folder + asText(segment);
      const names = facts.names(resolvePath(facts, from(shell.cwd, folder)).real);
      return names.filter((name) => (name[0] !== "." || segment[0] === ".") && fits(name)).map((name) => folder + name);
    };
    paths = paths.flatMap((path) => pathsIn(index === 0 ? "" : `${path}/`)).slice(0, MAX_MATCHES);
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
function take(source, pattern) {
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
  const text2 = take(source, inside) ?? "";
  close(source, quote);
  return text2;
}
function skipArithmetic(source) {
  if (!take(source, /\(\(/y)) return false;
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
  if (take(source, /\(/y)) return readSubstitution(source, "output", quoted);
  if (!quoted && take(source, /'/y))
    return literal(readQuote(source, /(?:[^'\\]|\\.)*/sy, "'").replace(/\\./g, UNKNOWN));
  const isBraced = take(source, /\{/y);
  const name = take(source, NAME) ?? "";
  if (!isBraced) return name ? { kind: "variable", name, quoted } : literal("$");
  take(source, /\[[@*]\]/y);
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
    const run2 = take(source, ordinary);
    if (run2) parts.push(literal(run2, quoted));
    const char = take(source, quoted ? /[$`\\]/y : /[$`\\'"]/y);
    if (!char) return parts;
    if (char === "$") parts.push(readDollar(source, quoted));
    else if (char === "`") parts.push(readBackquotes(source, quoted));
    else if (char === "'") parts.push(literal(readQuote(source, /[^']*/y, "'")));
    else if (char === '"') {
      if (sees(source, /"/y)) parts.push(literal(""));
      readParts(source, QUOTED, parts);
      close(source, '"');
    } else {
      const next = take(source, /./sy) ?? "";
      const isSeparator = sep === char && parts.length > 0 && /[\p{L}\d_.]/u.test(next);
      const isEscape = !quoted && !isSeparator || (ordinary === QUOTED ? '$`\\"' : "$`\\").includes(next);
      if (next !== "\n") parts.push(literal(isEscape ? next : char + next));
    }
  }
}
function readWord(source) {
  if (take(source, /[<>]\(/y)) return [readSubstitution(source, "pipe", true)];
  const word = readParts(source, BARE);
  if (word.length === 0 || !take(source, /(?<==)\(/y)) return word;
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
      const line2 = take(source, /[^\n]*\n?/y) ?? "";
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
  while (take(source, BLANK)) ;
}
function skipLines(source) {
  for (skipBlanks(source); take(source, /\n/y); skipBlanks(source)) readDocuments(source);
}
function readWords(source, redirects = []) {
  const words = [];
  for (; ; ) {
    skipBlanks(source);
    const operator = take(source, REDIRECT)?.replace(/^\d+/, "");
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
      while (take(source, /[\n(|]/y));
      close(source, ")");
    }
    arms.push(readList(source));
  } while (take(source, NEXT_ARM));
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
  if (skipArithmetic(source) || take(source, CONDITION)) return { kind: "simple", words: [] };
  const name = take(source, DEFINITION)?.replace(/^function\s|[\s()]/g, "");
  if (name) return { kind: "function", name, body: deeper(source, () => readCommand(source)) };
  const opener = take(source, OPENER);
  if (opener === "(") return { kind: "group", body: [], asides: [readBlock(source, ")")] };
  if (opener === "{") return { kind: "group", body: readBlock(source, "}"), asides: [] };
  if (opener === "if" || opener === "case") return readArms(source, opener === "if" ? "fi" : "esac");
  if (opener === "for") return readFor(source);
  return opener ? { kind: "while", body: readBlock(source, "done") } : void 0;
}
function readCommand(source) {
  do
    skipLines(source);
  while (take(source, PREFIX));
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
    while (take(source, PIPE));
    script.push({ commands, end: take(source, SEPARATOR3) ?? ";" });
  }
  return script;
}
function parse2(text2) {
  const source = { text: text2, at: 0, depth: 0, pending: [] };
  const lists = [readList(source)];
  for (let closer = take(source, CLOSER); closer; closer = take(source, CLOSER)) {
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
      const beside = samePath(dirname(resolvePath(facts, effect.path).real), dirname(scope.path));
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

// lib/agents/guard/check.ts
function rulesOf(project, strict = false) {
  const { settings, problem } = settingsOrDefaults(project);
  const { confine = strict, blockPowershell = strict } = settings.guard;
  const allow = settings.guard.allow.map((path) => resolve(project.root, expandHome(shellPath(path))));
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
  const facts = machineFacts((link) => isSharedLink(workspace, settings, link));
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
function guardEntry(workspace, pid) {
  const rules = rulesOf(workspace.project);
  const held2 = rules.settings.guard.enabled && occupant(workspace, pid);
  const hint = "Use another worktree, or wait until that session has ended; `treekeep show` names the holders.";
  if (!held2) return void 0;
  return refuse(workspace, { rule: "enabled", cause: `${workspace.path} is ${held2.message}`, hint }, rules);
}

// lib/agents/guard/hook.ts
function entered({ path, name }, cwd) {
  if (path) return workspaceAt(resolve(cwd, nativePath(path)));
  return name ? workspacesOf(projectAt(cwd)).find((workspace) => isNamed(workspace, name)) : void 0;
}
function workspaceOfSession(payload, cwd, launch) {
  const session = textOf(payload.session_id);
  const record = session && orElse(() => readSession(session));
  if (!record) return (launch ? workspaceAt(launch) : void 0) ?? workspaceAt(cwd);
  return record.workspace ? workspaceAt(record.workspace) : void 0;
}
function skipLaterCalls(launch, cwd, workspace) {
  if (!launch || workspace && launch.slot !== "read" || !isLaunchedIn(launch, cwd)) return;
  const name = `guard.${launch.slot}`;
  if (launch.slot === "read") {
    const project = workspace?.project ?? projectAt(cwd);
    if (!rulesOf(project).settings.guard.blockReadEscapes)
      setMarker(launch, name, { does: "nothing", onlyHere: true, unless: settingsFiles(project.root) });
    return;
  }
  const unless = worktreeListsAround(cwd);
  if (unless.length > 0 && unless.every(isVacant)) setMarker(launch, name, { does: "nothing", onlyHere: true, unless });
}
function reasonToDeny(payload, { protocol: protocol6, agent, launchFolder, launch, problem }) {
  const [tool, cwd, input] = [required(payload, "tool_name"), requiredPath(payload, "cwd"), payload.tool_input];
  if (!isObject(input)) return void 0;
  const target = entered(protocol6.readEntering?.(tool, input) ?? {}, cwd);
  if (target) return guardEntry(target, agent().pid);
  const actions = protocol6.readToolCall(tool, input, cwd);
  if (actions.length === 0) return void 0;
  const workspace = workspaceOfSubagent(payload, cwd, launchFolder) ?? workspaceOfSession(payload, cwd, launchFolder);
  if (!problem) orElse(() => skipLaterCalls(launch, cwd, workspace));
  return workspace ? guard(workspace, actions) : guardRemovals(actions);
}
var guardHook = {
  name: "guard",
  summary: "denies writes that leave the session's workspace",
  async run(payload, caller) {
    const reason = reasonToDeny(payload, caller);
    if (reason) caller.protocol.deny(reason);
    else if (caller.problem) caller.protocol.answer(`treekeep: ${caller.problem}`);
  },
  onError: () => 0
};

// hooks/guard.ts
runHook(guardHook);
