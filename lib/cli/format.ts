import { DAY_MS } from '../system/time';

const SPANS = [
  ['y', 365 * DAY_MS],
  ['d', DAY_MS],
  ['h', 3_600_000],
  ['m', 60_000],
] as const;

/** How long ago a moment was (an ISO date, or milliseconds since 1970): `just now`, `5m ago`, `3d ago`. */
export function age(moment: string | number, now = Date.now()): string {
  const elapsed = now - new Date(moment).getTime();
  if (Number.isNaN(elapsed)) return 'unknown';
  const span = SPANS.find(([, length]) => elapsed >= length);
  return span ? `${Math.floor(elapsed / span[1])}${span[0]} ago` : 'just now';
}

const UNITS = ['B', 'KiB', 'MiB', 'GiB', 'TiB'];

/** `512 B`, `1.5 KiB`, `340 MiB`. */
export function bytes(count: number): string {
  let size = count;
  let unit = 0;
  for (; Math.round(size) >= 1024 && unit < UNITS.length - 1; unit++) size /= 1024;
  return `${size.toFixed(unit > 0 && size < 9.95 ? 1 : 0)} ${UNITS[unit]}`;
}
