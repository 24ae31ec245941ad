/** The edits from `a` to `b`; swapping two neighbours is one. */
function distance(a: string, b: string): number {
  let older: number[] = [];
  let last = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < b.length; j++) {
      const swap = a[i] === b[j - 1] && a[i - 1] === b[j] ? older[j - 1] : undefined;
      const keep = a[i] === b[j] ? last[j] : undefined;
      row.push(keep ?? 1 + Math.min(...[last[j], last[j + 1], row[j], swap].map((cost) => cost ?? Infinity)));
    }
    [older, last] = [last, row];
  }
  return last[b.length] ?? 0;
}

/** The candidate that `word` is most likely a slip for or the start of, if any is near. */
export function closest(word: string, candidates: Iterable<string>): string | undefined {
  const typed = word.toLowerCase();
  const limit = Math.min(3, Math.max(1, Math.floor(typed.length / 3)));
  let best: string | undefined;
  let least = limit + 1;
  for (const candidate of candidates) {
    const known = candidate.toLowerCase();
    let cost = Math.abs(known.length - typed.length) > limit ? Infinity : distance(typed, known);
    if (typed.length > 2 && known.startsWith(typed)) cost = Math.min(cost, limit + 0.5);
    if (cost < least && cost < known.length) [best, least] = [candidate, cost];
  }
  return best;
}
