// Patterns rather than Intl.Segmenter, whose data a compiled Node may lack. They are built on first use, since
// Unicode classes are slow to compile.
let patterns: { glyph: RegExp; wide: RegExp; unseen: RegExp } | undefined;

const EAST_ASIAN =
  '\\u1100-\\u115f\\u2e80-\\u303e\\u3041-\\ua4cf\\ua960-\\ua97f\\uac00-\\ud7a3\\uf900-\\ufaff\\ufe10-\\ufe19' +
  '\\ufe30-\\ufe6f\\uff01-\\uff60\\uffe0-\\uffe6\\u{20000}-\\u{3fffd}';
const JOINED = '\\p{Mn}\\p{Me}\\p{Emoji_Modifier}\\u1160-\\u11ff\\u{e0020}-\\u{e007f}';

/** What a terminal draws as one character each, with the columns it takes. */
function glyphsOf(text: string): [string, number][] {
  patterns ??= {
    glyph: new RegExp(`\\p{RI}{2}|.(?:[${JOINED}]|\\u200d\\p{Extended_Pictographic})*`, 'gsu'),
    wide: new RegExp(`^[${EAST_ASIAN}\\p{Emoji_Presentation}]|\\ufe0f`, 'u'),
    unseen: new RegExp(`^[\\p{Cf}${JOINED}]+$`, 'u'),
  };
  const { glyph, wide, unseen } = patterns;
  return (text.match(glyph) ?? []).map((one) => [one, unseen.test(one) ? 0 : wide.test(one) ? 2 : 1]);
}

export function widthOf(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : glyphsOf(text).reduce((sum, [, width]) => sum + width, 0);
}

/** `text`, cut to `columns` with an ellipsis if it is wider. */
export function truncate(text: string, columns: number): string {
  if (widthOf(text) <= columns) return text;
  let kept = '';
  let room = columns - 1;
  for (const [glyph, width] of glyphsOf(text)) {
    room -= width;
    if (room < 0) break;
    kept += glyph;
  }
  return `${kept}…`;
}

/** Breaks `text` between words into lines of `columns`. A longer word gets a line of its own. */
export function wrap(text: string, columns: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && widthOf(longer) <= columns) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}
