/** Copied parts travel as JSON text on the system clipboard, so they reach other flows and other tabs. */
import type { FlowDocument, FlowEdge, FlowNode, NodeTypes, Note } from "../api/flow";
import { isObject, parseJson, stringifyJson, type Value } from "../api/json";
import { renameNodeReferences } from "../fields/references";
import { withChanges } from "../fields/settings/withChanges";
import { addNode } from "./edits";
import { freeName, newId } from "./ids";
import { idsOf, withContents, type Part } from "./structure";

export interface Clip {
  nodes: FlowNode[];
  edges: FlowEdge[];
  notes: Note[];
}

const FORMAT = "flowstudio/parts";

/** The nodes with their contents and the edges among them, and the notes. */
export function clipOf(document: FlowDocument, parts: readonly Part[]): Clip {
  const [nodes, notes] = [withContents(document, idsOf(parts, "node")), idsOf(parts, "note")];
  return {
    nodes: document.nodes.filter((node) => nodes.has(node.id)),
    edges: document.edges.filter((edge) => nodes.has(edge.from) && nodes.has(edge.to)),
    notes: (document.notes ?? []).filter((note) => notes.has(note.id)),
  };
}

export const writeClip = (clip: Clip) => stringifyJson({ format: FORMAT, ...clip }, 2);

function isListOf(list: Value | undefined, required: string[], optional: string[]): boolean {
  const isPoint = (value: Value) => isObject(value) && typeof value.x === "number" && typeof value.y === "number";
  const fits = (part: Value) =>
    isObject(part) &&
    required.every((key) => typeof part[key] === "string") &&
    optional.every((key) => part[key] === undefined || typeof part[key] === "string") &&
    (part.position === undefined || isPoint(part.position)) &&
    (part.config === undefined || isObject(part.config));
  return Array.isArray(list) && list.every(fits);
}

/** Nothing, if the text is anything but a clip. */
export function readClip(text: string): Clip | undefined {
  let clip: Value;
  try {
    clip = parseJson(text);
  } catch {
    return undefined;
  }
  const whole =
    isObject(clip) &&
    clip.format === FORMAT &&
    isListOf(clip.nodes, ["id", "type"], ["name", "parent"]) &&
    isListOf(clip.edges, ["id", "from", "to"], ["port", "when", "label"]) &&
    isListOf(clip.notes, ["id"], ["text"]);
  return whole ? (clip as unknown as Clip) : undefined;
}

/** Adds copies under new ids. A copy that read a copied node reads that node's copy. A second start is left out. */
export function paste(document: FlowDocument, clip: Clip, parent: string | undefined, types: NodeTypes) {
  const hasStart = document.nodes.some((node) => node.type === "start");
  const originals = clip.nodes.filter((node) => !(hasStart && node.type === "start"));
  const ids = new Map(originals.map((node) => [node.id, newId(node.type)]));
  const declarations = new Map(Object.entries(types));
  const follow = <P extends FlowNode | FlowEdge>(part: P) => renameNodeReferences(part, ids, declarations);

  const withNodes = originals.reduce((result, node) => {
    const name = node.name && freeName(result, node.name);
    const changes = { id: ids.get(node.id), name, parent: ids.get(node.parent ?? "") ?? parent };
    return addNode(result, withChanges(follow(node), changes));
  }, document);
  const edges = clip.edges.flatMap((edge) => {
    const [from, to] = [ids.get(edge.from), ids.get(edge.to)];
    return from && to ? { ...follow(edge), id: newId("edge"), from, to } : [];
  });
  const notes = clip.notes.map((note) => ({ ...note, id: newId("note") }));

  const parts: Part[] = [
    ...originals
      .filter((node) => !ids.has(node.parent ?? ""))
      .map(({ id }) => ({ kind: "node" as const, id: ids.get(id)! })),
    ...notes.map(({ id }) => ({ kind: "note" as const, id })),
  ];
  const pasted: FlowDocument = {
    ...withNodes,
    edges: [...document.edges, ...edges],
    ...(notes.length > 0 && { notes: [...(document.notes ?? []), ...notes] }),
  };
  return { document: pasted, parts };
}
