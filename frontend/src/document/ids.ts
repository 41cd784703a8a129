import type { FlowDocument } from "../api/flow";

const LETTERS = "abcdefghijkmnpqrstuvwxyz23456789";

/** Random, because saves are merged by id and two tabs must not both make `set_2`. */
export function newId(kind: string): string {
  const suffix = Array.from(crypto.getRandomValues(new Uint8Array(5)), (byte) => LETTERS[byte % LETTERS.length]);
  return `${kind.replace(/\W/g, "_")}_${suffix.join("")}`;
}

/** The name, with a number if another node has it. */
export function freeName(document: FlowDocument, wanted: string): string {
  const taken = new Set(document.nodes.map((node) => node.name));
  if (!taken.has(wanted)) return wanted;
  const stem = wanted.replace(/ \d+$/, "");
  let number = 2;
  while (taken.has(`${stem} ${number}`)) number++;
  return `${stem} ${number}`;
}
