/** Replaces the UTF-16 units from `from` up to `to`. */
export interface TextEdit {
  from: number;
  to: number;
  insert: string;
}

const inOrder = (edits: readonly TextEdit[]) =>
  [...edits].sort((a, b) => a.from - b.from || a.to - b.to);

/** All edits refer to `text` as it is, come in any order, and do not overlap. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let result = "";
  let done = 0;
  for (const { from, to, insert } of inOrder(edits)) {
    if (from < done || to < from || to > text.length) throw new RangeError("edits overlap");
    result += text.slice(done, from) + insert;
    done = to;
  }
  return result + text.slice(done);
}

/** By halving, since one comparison of long strings is far quicker than a loop over them. */
function commonLength(most: number, agree: (from: number, to: number) => boolean): number {
  let length = 0;
  while (length < most) {
    const middle = (length + most + 1) >> 1;
    if (agree(length, middle)) length = middle;
    else most = middle - 1;
  }
  return length;
}

/** The one edit that turns `before` into `after` and leaves their common ends alone. */
export function difference(before: string, after: string): TextEdit {
  const shorter = Math.min(before.length, after.length);
  const head = commonLength(
    shorter,
    (from, to) => before.slice(from, to) === after.slice(from, to),
  );
  const ending = (text: string, from: number, to: number) =>
    text.slice(text.length - to, text.length - from);
  const tail = commonLength(
    shorter - head,
    (from, to) => ending(before, from, to) === ending(after, from, to),
  );
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}

/** The line break that new lines of this text should have. */
export const lineBreakOf = (text: string) => /\r\n?|\n/.exec(text)?.[0] ?? "\n";
