/**
 * Whether `items` match `pattern`, in which `STAR` stands for any run of them. Only the last star that was passed is
 * ever tried again, so the time is linear in either length, however many stars there are.
 */
export function matchesRuns<T>(pattern: readonly (typeof STAR | ((item: T) => boolean))[], items: ArrayLike<T>) {
  let [step, at, star, resume] = [0, 0, -1, 0];
  while (at < items.length) {
    const fits = pattern[step];
    if (fits === STAR) [star, resume] = [step++, at];
    else if (fits?.(items[at] as T)) [step, at] = [step + 1, at + 1];
    else if (star < 0) return false;
    else [step, at] = [star + 1, ++resume];
  }
  while (pattern[step] === STAR) step++;
  return step === pattern.length;
}

export const STAR = Symbol('any run');

/** A test for a pattern in which `*` stands for anything, and all else for itself. */
export function starMatcher(pattern: string): (text: string) => boolean {
  const steps = pattern
    .replace(/\*+/g, '*')
    .split('')
    .map((char) => (char === '*' ? STAR : (other: string) => other === char));
  return (text) => matchesRuns(steps, text);
}
