/** XML elements that know where in the text they stand. */
import { parseXml, XmlCdata, XmlElement, XmlText } from "@rgrove/parse-xml";
import { difference, lineBreakOf, type TextEdit } from "../../document/edits";
import { withPlainBreaks } from "../../editor/lineBreaks";
import type { Span } from "../automaton";

/** A stretch of an element's text between two pieces of markup. */
export interface Run extends Span {
  readonly text: string;
  readonly isCdata: boolean;
}

export interface Element extends Span {
  readonly tag: string;
  readonly attributes: Readonly<Record<string, string>>;
  readonly children: readonly Element[];
  readonly runs: readonly Run[];
}

export interface XmlFile {
  readonly text: string;
  readonly root: Element;
  /** The file's own habits, which whatever is added to it follows. */
  readonly newline: string;
  readonly indent: string;
  readonly isUnicode: boolean;
}

function located(element: XmlElement, offset: (index: number) => number): Element {
  const children: Element[] = [];
  const runs: Run[] = [];
  for (const node of element.children) {
    if (node instanceof XmlElement) children.push(located(node, offset));
    else if (node instanceof XmlText) {
      const isCdata = node instanceof XmlCdata;
      runs.push({ from: offset(node.start), to: offset(node.end), text: node.text, isCdata });
    }
  }
  const { name: tag, attributes } = element;
  return { tag, attributes, children, runs, from: offset(element.start), to: offset(element.end) };
}

/** The white space before an element that starts its line. */
export function marginOf(text: string, { from }: Span): string | undefined {
  let start = from;
  while (text[start - 1] === " " || text[start - 1] === "\t") start--;
  return start === 0 || text[start - 1] === "\n" ? text.slice(start, from) : undefined;
}

/** The one element of a text that stands at `start` in its file. */
function parsed(text: string, start: number): Element {
  // The parser would turn CRLF into LF itself, but in quadratic time.
  const { plain, toStored } = withPlainBreaks(text);
  const { root } = parseXml(plain, {
    includeOffsets: true,
    preserveCdata: true,
    preserveComments: true,
  });
  if (!root) throw new Error("The file has no root element");
  // The parser gives Infinity for the very end of a text that has surrogate pairs.
  return located(root, (index) => start + toStored(Math.min(index, plain.length)));
}

const runMoved = ({ from, to, text, isCdata }: Run, by: number): Run => ({
  from: from + by,
  to: to + by,
  text,
  isCdata,
});

const moved = ({ tag, attributes, children, runs, from, to }: Element, by: number): Element => ({
  tag,
  attributes,
  children: children.map((each) => moved(each, by)),
  runs: runs.map((each) => runMoved(each, by)),
  from: from + by,
  to: to + by,
});

const surrounds = (span: Span, edit: TextEdit) => span.from < edit.from && edit.to < span.to;

/** Parses only the innermost element around the edit. Throws if that is no longer one element. */
function edited(element: Element, edit: TextEdit, text: string): Element {
  const by = edit.insert.length - (edit.to - edit.from);
  const to = element.to + by;
  const holder = element.children.find((each) => surrounds(each, edit));
  if (!holder) {
    // A mere slice would keep this whole text alive for as long as the element.
    const anew = parsed(structuredClone(text.slice(element.from, to)), element.from);
    if (anew.from !== element.from || anew.to !== to) throw new Error("The element has been split");
    return anew;
  }
  const children = element.children.map((each) =>
    each === holder ? edited(each, edit, text) : each.from < holder.from ? each : moved(each, by),
  );
  const runs = element.runs.map((each) => (each.from <= holder.from ? each : runMoved(each, by)));
  return { ...element, children, runs, to };
}

function rootOf(text: string, similar: XmlFile | undefined): Element {
  const edit = similar && difference(similar.text, text);
  try {
    if (edit && surrounds(similar.root, edit)) return edited(similar.root, edit, text);
  } catch {
    // The whole text may be well formed all the same, and if not, it has the place of the mistake.
  }
  // The checker, too, lets space come before the XML declaration.
  const skipped = text.length - text.trimStart().length;
  return parsed(text.slice(skipped), skipped);
}

/**
 * Throws if the text is not well formed. No DTD is loaded, and no declared entity expanded.
 * A `similar` file, as from before a keystroke, only makes it faster.
 */
export function readXml(text: string, similar?: XmlFile): XmlFile {
  const root = rootOf(text, similar);
  const encoding = /^\s*<\?xml[^>]*\sencoding\s*=\s*["']([^"']*)/.exec(text)?.[1];
  const [first] = root.children;
  return {
    text,
    root,
    newline: lineBreakOf(text),
    indent: (first && marginOf(text, first)) ?? "\t",
    isUnicode: !encoding || /^utf/i.test(encoding),
  };
}

export const child = (parent: Element, tag: string) =>
  parent.children.find((each) => each.tag === tag);

export const childrenOf = (parent: Element, ...tags: string[]) =>
  parent.children.filter((each) => tags.includes(each.tag));

export const textOf = (element: Element | undefined) =>
  element?.runs.map((run) => run.text).join("") ?? "";

/** What is written with another length than it is read with: references, and CRLF. */
function* contractions(file: XmlFile, run: Run) {
  const pattern = run.isCdata ? /^<!\[CDATA\[|\r\n/g : /&[^;]*;|\r\n/g;
  for (const { 0: written, index } of file.text.slice(run.from, run.to).matchAll(pattern)) {
    const isPair = written.startsWith("&#") && Number(`0${written.slice(2, -1)}`) > 0xffff;
    const read = written.startsWith("<") ? 0 : isPair ? 2 : 1;
    yield { at: run.from + index, written: written.length, read };
  }
}

/** Where in the file the run's character at `index` is written. */
export function fileOffset(file: XmlFile, run: Run, index: number): number {
  let offset = run.from + index;
  for (const { at, written, read } of contractions(file, run)) {
    if (at >= offset && read > 0) break;
    offset += written - read;
  }
  return offset;
}

/** The index in the element's text that is nearest to an offset in the file. */
export function textOffset(file: XmlFile, element: Element, offset: number): number {
  let before = 0;
  for (const run of element.runs) {
    if (offset < run.to) {
      let index = Math.max(0, offset - run.from);
      for (const { at, written, read } of contractions(file, run)) {
        if (at >= offset) break;
        index -= at + written <= offset ? written - read : offset - at;
      }
      return before + Math.min(index, run.text.length);
    }
    before += run.text.length;
  }
  return before;
}
