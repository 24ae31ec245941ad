import { printable } from '../system/text';
import { truncate, widthOf, wrap } from '../system/width';
import { columnsOf, paint, type Style } from './terminal';

interface Styled {
  text: string;
  style?: Style;
  align?: 'right';
}

/** Plain text: colour goes in `style`, not through `paint`. A number is aligned right. */
export type Cell = string | number | Styled;

/** A `spare` column is left out of a terminal that is too narrow for it. */
export type Title = string | { text: string; spare: true };

const GAP = '  ';
const INDENT = 4;
const MIN_WIDTH = 6;
const MIN_PROSE = 24;

function styled(cell: Cell): Styled {
  if (typeof cell === 'number') return { text: String(cell), align: 'right' };
  return typeof cell === 'string' ? { text: printable(cell) } : { ...cell, text: printable(cell.text) };
}

/** Where the column after these begins. */
const offsetAfter = (widths: number[]) => widths.reduce((sum, width) => sum + width + GAP.length, 0);

/** Narrows the widest columns first. The first holds what people type next, so it gives way last. */
function narrowed(natural: number[], columns: number): number[] {
  const widths = [...natural];
  let excess = offsetAfter(widths) - GAP.length - columns;
  for (const from of [1, 0]) {
    for (; excess > 0; excess--) {
      const widest = Math.max(...widths.slice(from));
      if (widest <= MIN_WIDTH) break;
      widths[widths.lastIndexOf(widest)] = widest - 1;
    }
  }
  return widths;
}

function padded({ text, style, align }: Styled, width: number): string {
  const shown = truncate(text, width);
  const padding = ' '.repeat(width - widthOf(shown));
  return align ? padding + paint(style, shown) : paint(style, shown) + padding;
}

/** A row's cells, then its prose: beside them where there is room, else below. */
function rowLines(cells: string, offset: number, { text, style }: Styled, columns: number): string[] {
  const isBeside = columns - offset >= Math.min(widthOf(text), MIN_PROSE);
  const indent = isBeside ? offset : INDENT;
  const room = columns - indent;
  const prose = text ? wrap(text, room).map((line) => paint(style, truncate(line, room))) : [];
  const first = cells + (isBeside ? (prose.shift() ?? '') : '');
  return [first.trimEnd(), ...prose.map((line) => ' '.repeat(indent) + line)];
}

/** Aligned lines for `report`, fitted to the terminal and whole in a pipe. The last column is prose, which wraps. */
export function table(header: Title[], rows: Cell[][], columns = columnsOf(1)): string[] {
  const body = rows.map((row) => row.map(styled));
  const alignOf = (at: number) => body.find((row) => row[at]?.align)?.[at]?.align;
  const titles = header.map((title, at): Styled => ({ ...styled(title), style: 'bold', align: alignOf(at) }));
  const cellOf = (row: Styled[], at: number) => row[at] ?? { text: '' };
  const natural = (at: number) =>
    [titles, ...body].reduce((most, row) => Math.max(most, widthOf(cellOf(row, at).text)), 0);
  const last = header.length - 1;
  const all = [...header.keys()].slice(0, last);
  const hasRoom = offsetAfter(all.map(natural)) + MIN_WIDTH <= columns;
  const shown = all.filter((at) => hasRoom || typeof header[at] === 'string');
  const widths = narrowed(shown.map(natural), columns);
  const draw = (row: Styled[]) => {
    const cells = shown.map((at, index) => padded(cellOf(row, at), widths[index] ?? 0) + GAP);
    return rowLines(cells.join(''), offsetAfter(widths), cellOf(row, last), columns);
  };
  return [...draw(titles).slice(0, 1), ...body.flatMap(draw)];
}
