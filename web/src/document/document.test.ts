import { expect, test, vi } from "vitest";
import { withPlainBreaks } from "../editor/lineBreaks";
import { applyEdits, difference } from "./edits";
import { decode, encode } from "./encoding";
import { offsetsIn } from "./places";
import { edit, openDocument, redo, undo, useDocument } from "./store";

/** Every text of up to `length` of the pieces. */
const texts = (pieces: string[], length: number): string[] =>
  length === 0 ? [""] : ["", ...texts(pieces, length - 1).flatMap((t) => pieces.map((p) => p + t))];

test("a difference turns one text into the other", () => {
  const all = texts(["a", "b"], 4);
  for (const before of all)
    for (const after of all) expect(applyEdits(before, [difference(before, after)])).toBe(after);
});

test("an edit in the editor leaves the other line breaks of a file as they are", () => {
  for (const stored of texts(["a", "\n", "\r\n"], 4)) {
    const { plain, storedEdit, toPlain } = withPlainBreaks(stored);
    const characters = stored.match(/\r\n|[^]/g) ?? [];
    for (let from = 0; from <= plain.length; from++)
      for (let to = from; to <= plain.length; to++) {
        const change = storedEdit({ from, to, insert: "x" });
        const expected = [...characters.slice(0, from), "x", ...characters.slice(to)].join("");
        expect(applyEdits(stored, [change])).toBe(expected);
        expect(toPlain(change.from)).toBe(from);
      }
  }
  expect(withPlainBreaks("a\r\n").storedEdit({ from: 0, to: 0, insert: "\n" }).insert).toBe("\r\n");
});

const declared = '<?xml version="1.0" encoding="ISO-8859-1"?>';

test.each([
  ["UTF-8", Buffer.from("café"), "café"],
  ["a byte-order mark", Buffer.from("\ufeffcafé\r\n"), "café\r\n"],
  ["Latin-1", Buffer.from("café \x80", "latin1"), "café \x80"],
  ["declared Latin-1", Buffer.from(`${declared}Ã©`, "latin1"), `${declared}Ã©`],
  ["UTF-16", Buffer.from("\ufeffé𝜑", "utf16le"), "é𝜑"],
  ["big-endian UTF-16", Buffer.from("\ufeffé𝜑", "utf16le").swap16(), "é𝜑"],
])("a file with %s is read, and written as it was", (_, bytes, text) => {
  expect(decode(bytes).text).toBe(text);
  expect(Buffer.from(encode(decode(bytes)))).toEqual(bytes);
});

const declaring = (encoding: string) => `<?xml version="1.0" encoding='${encoding}'?>`;

test.each([
  ["caf\xe9 ", "caf\xe9 \xe9\xe2\x86\x92"],
  ["\xef\xbb\xbf\xe2\x86\x92\xe9", "\xef\xbb\xbf\xe2\x86\x92\xe9\xe9\xe2\x86\x92"],
  [`${declared}\xe9`, `${declared}\xe9\xe9&#8594;`],
  [`${declaring("windows-1252")}\x80`, `${declaring("windows-1252")}\x80\xe9&#8594;`],
  [declaring("US-ASCII"), `${declaring("US-ASCII")}&#233;&#8594;`],
  [declaring("utf-8"), `${declaring("utf-8")}\xc3\xa9\xe2\x86\x92`],
])("what %j cannot hold is added with no change to its bytes", (before, after) => {
  const { text, encoding } = decode(Buffer.from(before, "latin1"));
  const saved = encode({ text: `${text}é→`, encoding });
  expect(Buffer.from(saved).toString("latin1")).toBe(after);
  if (!after.includes("&#")) expect(decode(saved).text).toBe(`${text}é→`);
});

test("any bytes are written as they were read", () => {
  const pieces = ["a", "\xc3", "\xd0", "\xe0", "\xed", "\xa0", "\x80", "\xff\xfe", "\xef\xbb\xbf"];
  for (const each of new Set(texts(pieces, 4)))
    expect(Buffer.from(encode(decode(Buffer.from(each, "latin1")))).toString("latin1")).toBe(each);
});

test("columns count code points, and stay on their line", () => {
  const offsetOf = offsetsIn("a\r\n𝜑b\rc");
  expect([offsetOf(2, 2), offsetOf(2, 9), offsetOf(3, 1), offsetOf(9, 1)]).toEqual([5, 6, 7, 8]);
  expect([1, 2, 2, 9, 3, 1].map((column) => offsetOf(2, column))).toEqual([3, 5, 5, 6, 6, 3]);
});

test("the model and its queries share one history, in which a group is one step", () => {
  const now = () => `${useDocument.getState().text}|${useDocument.getState().queries}`;
  vi.spyOn(performance, "now").mockReturnValue(0);
  openDocument("m.xta", { text: "", queries: null });
  edit([{ from: 0, to: 0, insert: "a" }], { group: "typing" });
  edit([{ from: 1, to: 1, insert: "b" }], { group: "typing" });
  edit([{ from: 0, to: 0, insert: "q" }], { part: "queries" });
  const seen = [undo, undo, undo, redo, redo].map((step) => (step(), now()));
  expect(seen).toEqual(["ab|null", "|null", "|null", "ab|null", "ab|q"]);
});
