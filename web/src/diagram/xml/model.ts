/** A UPPAAL file as the editor sees it. What it does not understand stays in the text, unread. */
import type { Automaton, Edge, Label, Location, LocationKind, Point } from "../automaton";
import { child, childrenOf, type Element, readXml, textOf, type XmlFile } from "./tree";

export interface Template {
  readonly element: Element;
  /** Its spans are elements of the file. */
  readonly automaton: Automaton;
}

export interface Model extends XmlFile {
  readonly templates: readonly Template[];
}

export interface Unreadable {
  readonly problem: string;
}

export const NEW_MODEL = `<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE nta PUBLIC '-//Uppaal Team//DTD Flat System 1.1//EN' 'http://www.it.uu.se/research/group/darts/uppaal/flat-1_2.dtd'>
<nta>
\t<declaration></declaration>
\t<template>
\t\t<name>Process</name>
\t\t<location id="id0" x="0" y="0"/>
\t\t<init ref="id0"/>
\t</template>
\t<system>system Process;</system>
</nta>
`;

export const ORIGIN: Point = { x: 0, y: 0 };

export function pointOf({ attributes }: Element): Point | undefined {
  const x = parseFloat(attributes.x ?? "");
  const y = parseFloat(attributes.y ?? "");
  return Number.isFinite(x) && Number.isFinite(y) ? { x, y } : undefined;
}

/** Only `#rrggbb` is let through: a paint in SVG could also name a URL. */
export function colorOf({ attributes }: Element): string | undefined {
  return /^#[0-9a-f]{6}$/i.exec(attributes.color ?? "")?.[0];
}

export function kindOf(location: Element): LocationKind {
  if (location.tag === "branchpoint") return "branch";
  if (child(location, "committed")) return "committed";
  return child(location, "urgent") ? "urgent" : "normal";
}

export const labelElements = (owner: Element) => childrenOf(owner, "name", "label");
export const locationElements = (template: Element) =>
  childrenOf(template, "location", "branchpoint");
export const bendElements = (edge: Element) => childrenOf(edge, "nail").filter(pointOf);

const readLabel = (element: Element): Label => ({
  kind: element.tag === "name" ? "name" : (element.attributes.kind ?? ""),
  text: textOf(element),
  at: pointOf(element),
  span: element,
});

const readLocation = (element: Element): Location => ({
  id: element.attributes.id ?? "",
  kind: kindOf(element),
  at: pointOf(element) ?? ORIGIN,
  unplaced: !pointOf(element),
  labels: labelElements(element).map(readLabel),
  color: colorOf(element),
  span: element,
});

const readEdge = (element: Element): Edge => ({
  source: child(element, "source")?.attributes.ref ?? "",
  target: child(element, "target")?.attributes.ref ?? "",
  bends: bendElements(element).flatMap((bend) => pointOf(bend) ?? []),
  uncontrollable: element.attributes.controllable === "false",
  labels: labelElements(element).map(readLabel),
  color: colorOf(element),
  span: element,
});

export function readTemplate(element: Element): Template {
  const automaton = {
    name: textOf(child(element, "name")).trim(),
    initial: child(element, "init")?.attributes.ref,
    locations: locationElements(element).map(readLocation),
    edges: childrenOf(element, "transition").map(readEdge),
  };
  return { element, automaton };
}

function read(text: string, similar: Model | undefined): Model | Unreadable {
  try {
    const file = readXml(text, similar);
    if (file.root.tag !== "nta") return { problem: "A UPPAAL model starts with <nta>" };
    return { ...file, templates: childrenOf(file.root, "template").map(readTemplate) };
  } catch (error) {
    return { problem: (error as Error).message.split("\n", 1).join("") };
  }
}

const MOST_REMEMBERED = 3;
let recent: { text: string; result: Model | Unreadable }[] = [];

/** The views ask for the same few texts again and again, and get the same objects. */
export function readModel(text: string): Model | Unreadable {
  const similar = recent.map(({ result }) => result).find((each) => "root" in each);
  const found = recent.find((each) => each.text === text) ?? { text, result: read(text, similar) };
  recent = [found, ...recent.filter((each) => each !== found)].slice(0, MOST_REMEMBERED);
  return found.result;
}

/** Makes ids that no element of the file has, in UPPAAL's style. */
export function idMaker({ root }: XmlFile): () => string {
  const used = new Set<string | undefined>();
  for (const template of root.children)
    for (const { attributes } of template.children) used.add(attributes.id);
  let count = 0;
  return () => {
    while (used.has(`id${count}`)) count++;
    return `id${count++}`;
  };
}

const DECORATION = new Set(["queries", "nail", "x", "y", "color"]);

function meaning(element: Element): unknown[] {
  const attributes = Object.entries(element.attributes).filter(([name]) => !DECORATION.has(name));
  const children = element.children.filter(
    (each) => !DECORATION.has(each.tag) && each.attributes.kind !== "comments",
  );
  return [element.tag, attributes, textOf(element).trim(), children.map(meaning)];
}

/** A text that changes with all that a verdict can depend on, but not with layout or queries. */
export function meaningOf({ text, root }: XmlFile): string {
  return text.slice(0, root.from) + JSON.stringify(meaning(root));
}
