/** Tells the fields inside it which values are in sight. */
import { useQuery } from "@tanstack/react-query";
import { createContext, use, useMemo, type ReactNode } from "react";
import { useSearch } from "wouter";
import { api } from "../../api/client";
import { useNodeTypes, type FlowDocument } from "../../api/flow";
import type { Value, ValueObject } from "../../api/json";
import { t } from "../../i18n";
import { isVariableName } from "../formula/tokens";
import { sampleItem } from "../lists/items";
import { itemOffers, offersAt, variableOffer, withoutRepeats, type OfferGroup, type Samples } from "./offers";
import { loopsAround, type Place } from "./upstream";

interface Scope {
  document: FlowDocument;
  node: string;
  groups: OfferGroup[];
  /** From the last run, or the one that the user came from; undefined before the first. */
  samples?: Samples;
  /** The innermost loop's id. */
  loop?: string;
}

const ScopeContext = createContext<Scope | undefined>(undefined);

export function useScope(): Scope {
  return use(ScopeContext)!;
}

/** Outside a scope, a value is plain data and can hold no formula. */
export const useOptionalScope = () => use(ScopeContext);

interface Props {
  flowId: number;
  document: FlowDocument;
  place: Place;
  /** The formula of a list, if the fields inside are worked out for each of its items. */
  eachOf?: Value;
  children: ReactNode;
}

/** Invalidate the query `["samples", flowId]` when a run of the flow ends. */
export function useSamples(flowId: number) {
  const run = Number(new URLSearchParams(useSearch()).get("run")) || "";
  return useQuery({
    queryKey: ["samples", flowId, run],
    queryFn: () => api.get<Samples>(`flows/${flowId}/samples/?run=${run}`),
  });
}

export function ValueScope({ flowId, document, place: { node, after, port, perPass }, eachOf, children }: Props) {
  const nodeTypes = useNodeTypes().data;
  const { data: lastRun } = useSamples(flowId);
  const { data: env } = useQuery({
    queryKey: ["env", "values"],
    queryFn: async () => (await api.get<{ values: ValueObject }>("env/")).values,
  });
  const scope = useMemo(() => {
    const place = { node, after, port, perPass };
    const samples = lastRun?.run ? lastRun : undefined;
    const groups = offersAt(place, { document, nodeTypes: nodeTypes ?? {}, samples, env });
    if (eachOf === undefined) return { document, node, groups, samples, loop: loopsAround(document, place)[0]?.id };

    // The node counts as the innermost loop, whose item is the list's first.
    const pass = { item: sampleItem(eachOf, document, groups), index: 0 };
    const withItem = samples && { ...samples, nodes: { ...samples.nodes, [node]: pass } };
    const sources = { document, nodeTypes: nodeTypes ?? {}, samples: withItem, env };
    const others = offersAt({ node, perPass: true }, sources).slice(1);
    return { document, node, groups: [itemOffers(pass.item), ...others], samples: withItem, loop: node };
  }, [document, node, after, port, perPass, eachOf, nodeTypes, lastRun, env]);
  return <ScopeContext value={scope}>{children}</ScopeContext>;
}

/** Adds the variables that the same node sets before this field. */
export function WithVariables({ names, children }: { names: string[]; children: ReactNode }) {
  const scope = use(ScopeContext);
  if (!scope) return children;
  const offers = names.filter(isVariableName).map((name) => variableOffer(name, scope.samples));
  const groups = withoutRepeats([{ title: t("Set above"), offers }, ...scope.groups]);
  return <ScopeContext value={{ ...scope, groups }}>{children}</ScopeContext>;
}
