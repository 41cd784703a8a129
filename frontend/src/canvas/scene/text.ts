/** SVG text neither wraps nor clips. Widths are estimated, so that a layout is the same before the font arrives. */

const WIDE = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\u3000-\u303f\uff00-\uffef…—]/u;
const EMOJI = /\p{Extended_Pictographic}/u;

function ems(character: string): number {
  if (" ijlI.,:;'|!".includes(character)) return 0.28;
  if ('ftr()[]/"-'.includes(character)) return 0.39;
  if ("mwMW@%".includes(character)) return 0.9;
  if (character >= "a" && character <= "z") return 0.585;
  if (character >= "A" && character <= "Z") return 0.69;
  if (WIDE.test(character)) return 1;
  return EMOJI.test(character) ? 1.25 : 0.63;
}

export function textWidth(text: string, size: number): number {
  let width = 0;
  for (const character of text) width += ems(character) * size;
  return width;
}

/** The longest beginning of `text` that fits. */
function beginning(text: string, size: number, width: number): string {
  let kept = "";
  for (const character of text) {
    width -= ems(character) * size;
    if (width < 0) break;
    kept += character;
  }
  return kept;
}

/** One line, cut with an ellipsis if need be. */
export function fitted(text: string, size: number, width: number): string {
  const line = text.replace(/\s+/g, " ");
  return beginning(line, size, width) === line ? line : `${beginning(line, size, width - size).trimEnd()}…`;
}

export function wrapped(text: string, size: number, width: number, mostLines: number): string[] {
  const lines: string[] = [];
  for (let rest of text.split("\n")) {
    do {
      if (lines.length === mostLines) return lines.with(-1, `${lines.at(-1)}…`);
      const most = beginning(rest, size, width);
      const space = most === rest ? -1 : most.lastIndexOf(" ");
      const line = space > 0 ? most.slice(0, space) : most;
      lines.push(line);
      rest = rest.slice(line.length).trimStart();
    } while (rest);
  }
  return lines;
}
