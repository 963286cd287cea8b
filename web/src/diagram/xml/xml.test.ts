import { describe, expect, test } from "vitest";
import { after, modelOf, randomness, UNUSUAL } from "../testing";
import { locate } from "./locate";
import { meaningOf, type Model, NEW_MODEL, readModel } from "./model";
import { patched } from "./patch";
import { addQuery, editQuery, queriesOf, removeQuery } from "./queries";
import {
  addTemplate,
  duplicateTemplate,
  objectionTo,
  removeTemplate,
  renameTemplate,
} from "./templates";
import { child, readXml, textOf, type XmlFile } from "./tree";

const unusual = modelOf(UNUSUAL);
const declarationOf = (model: Model) => textOf(child(model.root, "declaration"));
const declare = (model: Model, text: string) =>
  patched(model, (patch) => patch.setChildText(model.root, "declaration", text));

test("reading after an edit gives what reading afresh does", () => {
  const pieces = ["", "a", "<", ">", "&", "&lt;", "😀", "\r", "\n", '"', "<b/>", "<!--", "-->"];
  pieces.push("</label><label>", "</name><!-- ", "<![CDATA[", "]]>", "</name><?p ", " ?>");
  const outcome = (text: string, similar?: XmlFile) => {
    try {
      return readXml(text, similar);
    } catch (error) {
      return (error as Error).message;
    }
  };
  let shared = 0;
  for (let seed = 0; seed < 100; seed++) {
    const { below, pick } = randomness(seed);
    let file = readXml(seed % 2 ? UNUSUAL : UNUSUAL.replaceAll("\n", "\r\n"));
    for (let round = 0; round < 20; round++) {
      const from = below(file.text.length);
      const text = file.text.slice(0, from) + pick(pieces) + file.text.slice(from + below(3));
      const next = outcome(text, file);
      expect(JSON.stringify(next)).toBe(JSON.stringify(outcome(text)));
      if (typeof next === "string") continue;
      if (next.root.children[0] === file.root.children[0]) shared++;
      file = next;
    }
  }
  expect(shared).toBeGreaterThan(100);
});

describe("texts", () => {
  test("a typed character is the only change", () => {
    const edits = declare(unusual, declarationOf(unusual).replace("< 2", "<= 2"));
    const from = UNUSUAL.indexOf(" 2;");
    expect(edits).toEqual([{ from, to: from, insert: "=" }]);
  });

  test("any change reads back, and leaves the markup inside alone", () => {
    const pieces = ["a", "]", "]]", ">", "<", "&", "\n", "😀", "😁", "é", "&amp;"];
    const written = [
      "a",
      "]a",
      "b]]",
      " >",
      "&gt;",
      "&#x1F600;",
      "&#233;",
      "😀",
      "\r\n",
      "<![CDATA[<]\r\n]]>",
      "<!--kept-->",
    ];
    for (let seed = 0; seed < 400; seed++) {
      const { below, pick } = randomness(seed);
      const some = (from: string[], most: number) =>
        Array.from({ length: below(most) }, () => pick(from)).join("");
      let model = modelOf(`<nta>\r\n<declaration>${some(written, 9)}</declaration></nta>`);
      const comments = model.text.split("<!--kept-->").length;
      for (let round = 0; round < 4; round++) {
        const characters = [...declarationOf(model)];
        const text = characters
          .toSpliced(below(characters.length + 1), below(4), some(pieces, 3))
          .join("");
        model = after(model, declare(model, text));
        expect(declarationOf(model), `seed ${seed}`).toBe(text);
      }
      expect(model.text.split("<!--kept-->")).toHaveLength(comments);
      expect(model.text).not.toMatch(/[^\r]\n/);
    }
  });

  test("what XML or the declared encoding cannot hold is not written", () => {
    const latin = modelOf(`<?xml version="1.0" encoding="ISO-8859-1"?><nta><declaration/></nta>`);
    expect(after(latin, declare(latin, "// →\u0001.")).text).toContain(
      "<declaration>// &#8594; .</declaration>",
    );
  });

  test("a file that is no model says why", () => {
    for (const text of ["", "<nta>", "<html/>", "<nta>&secret;</nta>", "<a>".repeat(100_000)])
      expect(readModel(text)).toHaveProperty("problem");
  });
});

describe("queries", () => {
  test("an edit keeps the query's results", () => {
    const edited = after(unusual, editQuery(unusual, 0, { formula: "A[] n < 1", comment: "Why" }));
    expect(edited.text).toBe(
      UNUSUAL.replace("E&lt;&gt; P.start", "A[] n &lt; 1").replace(
        "<comment/>",
        "<comment>Why</comment>",
      ),
    );
  });

  test("adding and removing one gives the file back", () => {
    for (const index of [0, 1]) {
      const more = after(unusual, addQuery(unusual, { formula: "new", comment: "" }, index));
      expect(queriesOf(more)[index]).toMatchObject({ formula: "new" });
      expect(after(more, removeQuery(more, index)).text).toBe(UNUSUAL);
    }
  });

  test("the first one makes the list, after the system", () => {
    const model = modelOf(NEW_MODEL);
    expect(after(model, addQuery(model, { formula: "f", comment: "" })).text).toContain(
      "</system>\n\t<queries>\n\t\t<query>\n\t\t\t<formula>f</formula>\n\t\t\t<comment></comment>\n\t\t</query>\n\t</queries>\n</nta>",
    );
  });
});

describe("templates", () => {
  const [first] = unusual.templates;

  test("adding and removing one gives the file back", () => {
    const more = after(unusual, addTemplate(unusual));
    expect(more.templates[1]!.automaton).toMatchObject({ name: "Template", initial: "id2" });
    expect(after(more, removeTemplate(more, more.templates[1]!)).text).toBe(UNUSUAL);
  });

  test("a copy has ids and a name of its own, and all that is unknown", () => {
    const { text, templates } = after(unusual, duplicateTemplate(unusual, first!));
    const ids = text.match(/ id="\w+"/g)!;
    expect(new Set(ids).size).toBe(10);
    expect(templates[1]!.automaton).toMatchObject({
      name: "P2",
      initial: "id2",
      edges: [{ source: "id2" }, { target: "id5" }],
    });
    expect(text.match(/<hint\/>|action="kept"/g)).toHaveLength(4);
  });

  test("a new name reaches the system and the queries, but not comments", () => {
    expect(after(unusual, renameTemplate(unusual, first!, "Lock", null).edits).text).toBe(
      UNUSUAL.replace(">P<", ">Lock<")
        .replace("system P", "system Lock")
        .replace("P.start", "Lock.start"),
    );
  });

  test("a template called A is not the A of a query", () => {
    const model = modelOf(NEW_MODEL.replaceAll("Process", "A"));
    const { queries } = renameTemplate(model, model.templates[0]!, "E", "A[] A.x\nE<> A(f(1)).A");
    expect(queries).toBe("A[] E.x\nE<> E(f(1)).A");
  });

  test("uses stay as they are if the new name means something there already", () => {
    const model = modelOf(UNUSUAL.replace("system P;", "Q = P(); system Q;"));
    expect(
      after(model, renameTemplate(model, model.templates[0]!, "Q", null).edits).text,
    ).toContain("Q = P();");
    expect(objectionTo(model, model.templates[0]!, "2 P")).toBeDefined();
  });
});

test("an offset leads to its page, part and field", () => {
  const at = (text: string) =>
    locate(unusual, { from: UNUSUAL.indexOf(text), to: UNUSUAL.indexOf(text) + 1 });
  expect(at("2;")).toMatchObject({
    page: { shows: "declaration" },
    from: declarationOf(unusual).indexOf("2;"),
  });
  expect(at("b */")?.from).toBe(declarationOf(unusual).indexOf("b */"));
  expect(at("1</label>")).toEqual({
    page: { shows: "automaton", template: 0 },
    part: { owner: 0, label: 0 },
    field: "guard",
    from: 4,
    to: 5,
  });
  expect(at("<branchpoint")?.part).toEqual({ owner: "c" });
  expect(at("P.start")).toBeUndefined();
});

test("the meaning changes with labels and marks, but not with layout or queries", () => {
  const isSame = (old: string, text: string) =>
    meaningOf(modelOf(UNUSUAL.replace(old, text))) === meaningOf(unusual);
  expect([
    isSame('x="170"', 'x="1"'),
    isSame('<nail x="120" y="-40"/>', ""),
    isSame("P.start", "true"),
  ]).toEqual([true, true, true]);
  expect([
    isSame("= 5", "= 6"),
    isSame("<hint/>", "<urgent/>"),
    isSame('init ref="a"', 'init ref="b"'),
  ]).toEqual([false, false, false]);
});
