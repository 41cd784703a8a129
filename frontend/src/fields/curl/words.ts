/** Splits a command into words as a POSIX shell does, expanding nothing. It also reads cmd.exe's and PowerShell's. */

const PIECE = /(\s+)|[\\`]\n|'([^']*)'|\$'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|\\(.)|([^'"\\])/sy;
const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

/** Undefined if a quote is left open. It stops at a pipe or at the start of another command. */
export function wordsOf(command: string): string[] | undefined {
  const text = withoutCarets(command.replaceAll("\r\n", "\n").trim());
  const words: string[] = [];
  let isInWord = false;
  for (let at = 0; at < text.length; at = PIECE.lastIndex) {
    PIECE.lastIndex = at;
    const found = PIECE.exec(text);
    if (!found) return undefined;
    const [whole, space, single, ansi, double, escaped, plain] = found;
    if (!isInWord && plain && "|;&>".includes(plain)) break;
    if (space) isInWord = false;
    if (space || /^[\\`]\n$/.test(whole)) continue;
    const piece = single ?? escaped ?? plain ?? (ansi === undefined ? unescapeDouble(double!) : unescapeAnsi(ansi));
    words.push((isInWord ? words.pop() : "") + piece);
    isInWord = true;
  }
  return words;
}

/** For cmd.exe a caret escapes the next character, except inside plain quotes. One that ends a line joins the next. */
function withoutCarets(command: string): string {
  if (!/^[^']*?\s\^["\n]/.test(command)) return command;
  return command.replace(/\^\n(\n?)|\^(.)|"(?:[^"\\]|\\.)*"/gs, (found, lineBreak?: string, escaped?: string) => {
    return lineBreak ?? escaped ?? found.replaceAll("^\n", "\n");
  });
}

const unescapeDouble = (text: string) => text.replace(/\\(?:([$`"\\])|\n)/g, "$1");

/** Browsers write `$'…'` when a body holds a quote or a line break. */
function unescapeAnsi(text: string): string {
  return text.replace(/\\(u[\da-f]{4}|x[\da-f]{2}|[0-7]{1,3}|.)/gis, (_, code: string) => {
    if (/^[0-7]/.test(code)) return String.fromCharCode(parseInt(code, 8));
    return code.length > 1 ? String.fromCharCode(parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? code);
  });
}
