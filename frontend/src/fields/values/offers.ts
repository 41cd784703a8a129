/** The values that can be picked at a place, with what each was in the last run. */
import {
  declaredInputs,
  gatheredBy,
  type DeclaredInput,
  type FlowDocument,
  type FlowNode,
  type NodeTypes,
} from "../../api/flow";
import { isObject, type Value, type ValueObject } from "../../api/json";
import { asTable } from "../../decisions/table";
import { t } from "../../i18n";
import type { Key } from "../formula/parse";
import type { Path } from "../formula/path";
import { isVariableName } from "../formula/tokens";
import { kindOf, type Kind } from "./kinds";
import { keyLabel, pathLabel } from "./labels";
import { earlierNodes, loopsAround, type Earlier, type Place } from "./upstream";

export interface Samples {
  run: number | null;
  /** Of the run, unless it is simply the last. */
  number?: number | null;
  /** Some long list or text has been cut short. */
  shortened?: boolean;
  input: Value;
  variables: ValueObject;
  nodes: Record<string, { output?: Value; item?: Value; index?: number }>;
}

export interface Offer {
  path: Path;
  label: string;
  kind: Kind;
  sample?: Value;
  choices?: string[];
}

export interface OfferGroup {
  title: string;
  offers: Offer[];
}

export interface Sources {
  document: FlowDocument;
  nodeTypes: NodeTypes;
  samples?: Samples;
  env?: ValueObject;
}

const INPUT_KINDS: Partial<Record<string, Kind>> = { choice: "text", file: "unknown", person: "text" };
const LISTS = ["rows", "others", "groups", "matched", "unmatched", "duplicates", "unused"];
/** Outputs whose kind is plain before any run. */
const OUTPUT_KINDS: Partial<Record<string, Kind>> = {
  ...Object.fromEntries(LISTS.map((name) => [name, "list" as const])),
  count: "number",
  status: "number",
  headers: "object",
  found: "boolean",
  passages: "list",
};

export function offersAt(place: Place, sources: Sources): OfferGroup[] {
  const { document, nodeTypes, samples, env = {} } = sources;
  const from = (node: FlowNode) => t("From {node}", { node: node.name || t(nodeTypes[node.type]?.title ?? node.type) });
  const start = document.nodes.find((node) => node.type === "start");
  const earlier = earlierNodes(document, place).filter(({ node }) => node !== start);
  const groups = [
    ...loopsAround(document, place).map((loop, depth) => ({ title: from(loop), offers: ofLoop(loop, depth, sources) })),
    ...(start ? [{ title: from(start), offers: ofInputs(document, samples) }] : []),
    ...earlier.map((each) => ({ title: from(each.node), offers: ofNode(each, sources) })),
    { title: t("Workspace values"), offers: Object.keys(env).map((name) => offer(["env", name], name, env[name])) },
    { title: t("This run"), offers: ofRun(document) },
  ];
  return withoutRepeats(groups);
}

/** A variable that several nodes set is offered once. */
export function withoutRepeats(groups: OfferGroup[]): OfferGroup[] {
  const seen = new Set<string>();
  const isNew = ({ path }: Offer) => !seen.has(path.join("\n")) && seen.add(path.join("\n"));
  return groups
    .map((group) => ({ ...group, offers: group.offers.filter(isNew) }))
    .filter(({ offers }) => offers.length);
}

export function variableOffer(name: string, samples: Samples | undefined): Offer {
  return offer([name], keyLabel(name), memberOf(samples?.variables, name));
}

export function itemOffers(sample: Value | undefined): OfferGroup {
  const item = offer(["item"], t("Item"), sample);
  return { title: t("Each item of the list"), offers: isObject(sample) ? fieldsOf(item) : [item] };
}

export function within(parent: Offer, key: Key): Offer {
  const kind = key === "length" && parent.kind === "list" ? "number" : undefined;
  return offer([...parent.path, key], keyLabel(key), memberOf(parent.sample, key), kind);
}

/** What is known to be inside a value. */
export function fieldsOf(parent: Offer): Offer[] {
  const keys = parent.kind === "list" ? ["length", 0, -1] : isObject(parent.sample) ? Object.keys(parent.sample) : [];
  return keys.map((key) => within(parent, key));
}

/** The offer at a path, however deep inside an offered value it lies. */
export function offerAt(path: Path, groups: OfferGroup[]): Offer | undefined {
  const enclosing = groups
    .flatMap(({ offers }) => offers)
    .filter((each) => each.path.every((key, at) => key === path[at]));
  const [nearest] = enclosing.sort((one, other) => other.path.length - one.path.length);
  return nearest && path.slice(nearest.path.length).reduce(within, nearest);
}

function offer(path: Path, label: string, sample: Value | undefined, kind: Kind = kindOf(sample)): Offer {
  return { path, label, kind, sample };
}

function memberOf(value: Value | undefined, key: Key): Value | undefined {
  if (Array.isArray(value))
    return key === "length" ? value.length : typeof key === "number" ? value.at(key) : undefined;
  return isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
}

function ofInputs(document: FlowDocument, samples: Samples | undefined): Offer[] {
  const declared = declaredInputs(document).filter((input) => typeof input?.name === "string" && input.name);
  const sent = isObject(samples?.input) ? Object.keys(samples.input) : [];
  const inputs = [...declared, ...sent.map((name): DeclaredInput => ({ name }))].map(({ name, type, choices }) => {
    const path = isVariableName(name) ? [name] : ["input", name];
    const kind = type && (INPUT_KINDS[type] ?? (type as Kind));
    return { ...offer(path, pathLabel(path, document), memberOf(samples?.input, name), kind), choices };
  });
  return [...inputs, offer(["input"], t("All inputs"), undefined, "object")];
}

function ofLoop(loop: FlowNode, depth: number, { samples }: Sources): Offer[] {
  const prefix = depth ? ["nodes", loop.id] : [];
  const sample = samples?.nodes[loop.id];
  const index = offer([...prefix, "index"], t("Pass number (from 0)"), sample?.index, "number");
  return loop.type === "repeat" ? [index] : [offer([...prefix, "item"], t("Item"), sample?.item), index];
}

function ofNode({ node, succeeded, failed, variablesOnly }: Earlier, { nodeTypes, samples }: Sources): Offer[] {
  const nodeType = nodeTypes[node.type];
  const output = offer(["nodes", node.id, "output"], t("Result"), samples?.nodes[node.id]?.output);
  const offers: Offer[] = [];
  if (succeeded && !node.disabled) {
    const set = nodeType?.fields
      .filter((field) => field.kind === "variables")
      .map((field) => node.config?.[field.name]);
    const names = [
      ...(set ?? []).flatMap((values) => (isObject(values) ? Object.keys(values) : [])),
      String(node.save_as ?? ""),
    ];
    offers.push(...names.filter(isVariableName).map((name) => variableOffer(name, samples)));
    for (const { name, label, type, choices } of gatheredBy(node, nodeType, "fields")) {
      const { path, sample, kind } = variableOffer(name, samples);
      const declared = type && (INPUT_KINDS[type] ?? (type as Kind));
      if (isVariableName(name))
        offers.push({ path, sample, choices, label: label || keyLabel(name), kind: declared ?? kind });
    }
    if (!variablesOnly && !set?.length) offers.push(...ofOutput(node, output, nodeTypes));
  }
  if (failed) {
    const error = within(output, "error");
    offers.push({ ...within(error, "message"), label: t("Error message"), kind: "text" });
    offers.push({ ...within(error, "code"), label: t("Error code"), kind: "text" });
  }
  return offers;
}

function ofOutput(node: FlowNode, output: Offer, nodeTypes: NodeTypes): Offer[] {
  const { outputs = {}, container = false } = nodeTypes[node.type] ?? {};
  if (container) {
    const failed = offer(["nodes", node.id, "failed"], t("Failed items"), undefined, "list");
    const collected: Offer = { ...output, label: t("What it collected"), kind: "list" };
    return [...(node.config?.collect ? [collected] : []), ...(node.config?.on_failure === "continue" ? [failed] : [])];
  }
  const table = node.type === "decision_table" && asTable(node.config?.table);
  if (table)
    return (table.pick === "all" ? ["rows", "count"] : [...table.then, "row"]).map((key) => within(output, key));
  const declared = Object.entries(outputs).map(([key, label]) =>
    offer([...output.path, key], t(label), memberOf(output.sample, key), OUTPUT_KINDS[key]),
  );
  for (const { name, label, type, choices } of gatheredBy(node, nodeTypes[node.type])) {
    const kind = type && (INPUT_KINDS[type] ?? (type as Kind));
    declared.push({
      ...offer([...output.path, name], label || keyLabel(name), memberOf(output.sample, name), kind),
      choices,
    });
  }
  return declared.length ? declared : node.type === "wait" ? [] : [output];
}

function ofRun(document: FlowDocument): Offer[] {
  const kinds = { number: "number", started_at: "date", requester: "text", id: "number" } as const;
  return Object.entries(kinds).map(([key, kind]) =>
    offer(["run", key], pathLabel(["run", key], document), undefined, kind),
  );
}
