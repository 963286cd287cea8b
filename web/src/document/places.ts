/* The library counts lines and code points from 1; strings and editors count UTF-16 units. */

const endsLine = (unit = "\n") => unit === "\n" || unit === "\r";

/** Returns the function from a line and column of `text` to an offset, which it keeps in range. */
export function offsetsIn(text: string): (line: number, column: number) => number {
  const starts = [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
  // One line may hold a whole file, so a later place in it goes on from the one before.
  let at = { line: 0, column: 1, offset: text.length };
  return (line, column) => {
    if (line !== at.line || column < at.column)
      at = { line, column: 1, offset: starts[line - 1] ?? text.length };
    for (; at.column < column && !endsLine(text[at.offset]); at.column++)
      at.offset += text.codePointAt(at.offset)! > 0xffff ? 2 : 1;
    return at.offset;
  };
}
