// Reads just enough of an index file to spare the git calls that an ordinary index does not need.
// The layout is that of gitformat-index(5), versions 2 to 4.

export interface IndexSummary {
  /** The tree that reaches every object it names, if git has noted one. */
  tree?: string;
}

const STAT_BYTES = 40;
const MODE_AT = 24;
const NAME_LENGTH = 0x0fff;
/** A mode without its twelve bits of permissions. */
const [FILE, LINK] = [0b1000, 0b1010];

/** The offset after the entries; undefined if one is no file or link, or has a flag or stage. */
function endOfPlainEntries(index: Buffer, idBytes: number): number | undefined {
  const isCompressed = index.readUInt32BE(4) === 4;
  let at = 12;
  for (let left = index.readUInt32BE(8), length = 0; left > 0; left--) {
    const type = index[at + MODE_AT] || index[at + MODE_AT + 1] ? 0 : (index[at + MODE_AT + 2] ?? 0) >> 4;
    let name = at + STAT_BYTES + idBytes + 2;
    const flags = ((index[name - 2] ?? 0xff) << 8) | (index[name - 1] ?? 0);
    if ((type !== FILE && type !== LINK) || flags >= NAME_LENGTH) return undefined;
    let shared = 0;
    if (isCompressed) {
      let dropped = (index[name] ?? 0) & 0x7f;
      while ((index[name++] ?? 0) & 0x80) dropped = ((dropped + 1) << 7) | ((index[name] ?? 0) & 0x7f);
      shared = length - dropped;
    }
    length = flags;
    const end = name + length - shared;
    if (end < name || index[end] !== 0) return undefined;
    at = isCompressed ? end + 1 : at + ((end - at + 8) & ~7);
  }
  return at;
}

function summarize(index: Buffer, idBytes: number): IndexSummary | undefined {
  const extensions = new Map<string, Buffer>();
  let at = endOfPlainEntries(index, idBytes) ?? Infinity;
  while (at + 8 <= index.length - idBytes) {
    const end = at + 8 + index.readUInt32BE(at + 4);
    extensions.set(index.toString('latin1', at, at + 4), index.subarray(at + 8, end));
    at = end;
  }
  // An extension in lower case changes what the entries mean, as that of a split index does.
  if (at !== index.length - idBytes || [...extensions.keys()].some((name) => !/^[A-Z]/.test(name))) return undefined;
  // A resolved conflict names objects that are in no tree. A stale root has -1 entries.
  const cached = extensions.has('REUC') ? undefined : extensions.get('TREE');
  const root = cached?.toString('latin1', 0, 32).match(/^.(\d+) \d+\n/s);
  if (!root || Number(root[1]) !== index.readUInt32BE(8)) return {};
  return { tree: cached?.toString('hex', root[0].length, root[0].length + idBytes) };
}

/** Undefined unless it is sure that the index holds only files and links, without flags or conflicts. */
export function summarizePlainIndex(index: Buffer | undefined): IndexSummary | undefined {
  if (!index || index.length < 32 || index.toString('latin1', 0, 4) !== 'DIRC') return undefined;
  if (![2, 3, 4].includes(index.readUInt32BE(4))) return undefined;
  // The file does not say which hash it uses, but it adds up with only one.
  return summarize(index, 20) ?? summarize(index, 32);
}
