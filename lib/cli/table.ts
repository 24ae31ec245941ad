import { printable } from '../system/text';
import { truncate, widthOf } from '../system/width';
import { paint, type Style } from './style';
import { columnsOf } from './terminal';

interface Styled {
  text: string;
  style?: Style;
  align?: 'right';
}

/** Plain text: colour goes in `style`, not through `paint`. A number is aligned right. */
export type Cell = string | number | Styled;

const GAP = '  ';
const MIN_WIDTH = 6;

function styled(cell: Cell): Styled {
  if (typeof cell === 'number') return { text: String(cell), align: 'right' };
  return typeof cell === 'string' ? { text: printable(cell) } : { ...cell, text: printable(cell.text) };
}

/** Narrows the widest columns first. The first holds what people type next, so it gives way last. */
function narrowed(natural: number[], columns: number): number[] {
  const widths = [...natural];
  let excess = widths.reduce((sum, width) => sum + width + GAP.length, -GAP.length) - columns;
  for (const [from, floor] of [
    [1, 2 * MIN_WIDTH],
    [0, MIN_WIDTH],
  ] as const) {
    for (; excess > 0; excess--) {
      const widest = Math.max(...widths.slice(from));
      if (widest <= floor) break;
      widths[widths.lastIndexOf(widest)] = widest - 1;
    }
  }
  return widths;
}

/** Aligned lines for `report`, fitted to the terminal and whole in a pipe. An empty `header` prints none. */
export function table(header: string[], rows: Cell[][], columns = columnsOf(1)): string[] {
  const body = rows.map((row) => row.map(styled));
  const titles = header.map(
    (text, at): Styled => ({ text, style: 'bold', align: body.find((row) => row[at]?.align)?.[at]?.align }),
  );
  const all = header.length > 0 ? [titles, ...body] : body;
  const natural: number[] = [];
  for (const row of all) {
    for (const [at, { text }] of row.entries()) natural[at] = Math.max(natural[at] ?? 0, widthOf(text));
  }
  const widths = narrowed(natural, columns);
  return all.map((row) =>
    row
      .map(({ text, style, align }, at) => {
        const width = widths[at] ?? 0;
        const shown = truncate(text, width);
        const padding = ' '.repeat(width - widthOf(shown));
        return align ? padding + paint(style, shown) : paint(style, shown) + padding;
      })
      .join(GAP)
      .trimEnd(),
  );
}
