import type { Property } from "../api/protocol";
import { meaningOf, type Model } from "../diagram/xml/model";
import { addQuery, editQuery, queriesOf, removeQuery } from "../diagram/xml/queries";
import { offsetsIn } from "../document/places";
import type { Notation, Written } from "./notation";

export function xmlNotation(model: Model, properties: Property[]): Notation {
  const offsetOf = offsetsIn(model.text);
  const queries = queriesOf(model);
  const written = new Map<Property, Written>();
  let next = 0; // both lists are in the order of the file
  for (const property of properties) {
    const offset = offsetOf(property.line ?? 1, property.column ?? 1);
    while (next < queries.length && queries[next]!.span.to <= offset) next++;
    const index = next;
    if (index === queries.length || offset < queries[index]!.span.from) continue;
    const formula = queries[index]!.formula.trim();
    const comment = queries[index]!.comment.trim();
    written.set(property, {
      formula,
      comment,
      anchor: 0,
      change: (next) => [
        editQuery(model, index, {
          ...(next.formula !== formula && { formula: next.formula }),
          ...(next.comment !== comment && { comment: next.comment }),
        }),
      ],
      remove: () => [removeQuery(model, index)],
    });
  }
  const add: Notation["add"] = (wording) => [addQuery(model, wording)];
  return { part: "model", written, add, rest: meaningOf(model) };
}
