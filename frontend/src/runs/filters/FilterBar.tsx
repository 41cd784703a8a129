import { ListFilter, X } from "lucide-react";
import type { FlowDocument } from "../../api/flow";
import { t } from "../../i18n";
import { Button, Popover, SearchInput, Select, statusName } from "../../kit";
import { RUN_STATUSES } from "../api";
import { useNames } from "../names";
import { choicesOf, filterInWords } from "./choices";
import { MoreFilters } from "./MoreFilters";
import { INPUT, type Filters } from "./useFilters";
import { useFlowVersion } from "./useFlowVersion";
import { useTyped } from "./useTyped";
import "./filters.css";

const IN_THE_BAR = ["search", "flow", "status"];
const OF_ONE_FLOW = ["outcome", "version", "failed_node", "edge"];
const NO_FLOW: FlowDocument = { name: "", nodes: [], edges: [] };

/** The usual filters, a button for the rest, and a chip for each of those that is in force. */
export function FilterBar({ filters, flows }: { filters: Filters; flows: { id: number; name: string }[] }) {
  const { query, bind, change } = filters;
  const { data: chosen } = useFlowVersion(Number(query.get("flow")), query.get("version"));
  const names = useNames(chosen?.document ?? NO_FLOW);
  const choices = choicesOf(names, chosen?.flow.published);
  const search = useTyped(bind("search"));
  const chips = [...query].filter(([name]) => !IN_THE_BAR.includes(name));
  const without = (goes: (name: string) => boolean) =>
    Object.fromEntries([...query.keys()].filter(goes).map((name) => [name, ""]));

  return (
    <div className="stack" role="search">
      <div className="row runs-filters">
        <SearchInput label={t("Number, title or input value")} {...search} />
        <Select
          aria-label={t("Flow")}
          options={[
            { value: "", label: t("All flows") },
            ...flows.map(({ id, name }) => ({ value: String(id), label: name })),
          ]}
          value={bind("flow").value}
          onChange={(flow) =>
            change({ ...without((name) => OF_ONE_FLOW.includes(name) || name.startsWith(INPUT)), flow })
          }
        />
        <Select
          aria-label={t("Status")}
          options={[
            { value: "", label: t("Any status") },
            ...RUN_STATUSES.map((value) => ({ value, label: statusName(value) })),
          ]}
          {...bind("status")}
        />
        <Popover label={t("More filters")} align="end" trigger={<Button icon={ListFilter}>{t("More filters")}</Button>}>
          <MoreFilters filters={filters} choices={choices} names={names} />
        </Popover>
      </div>
      {chips.length > 0 && (
        <div className="row runs-filters">
          {chips.map(([name, value]) => {
            const words = filterInWords(name, value, choices, names);
            return (
              <button
                key={name}
                className="chip accent filter-chip"
                aria-label={t("Remove the filter {name}", { name: words })}
                onClick={() => change({ [name]: "" })}
              >
                <span className="truncate">{words}</span>
                <X size={14} />
              </button>
            );
          })}
          <Button size="small" variant="quiet" onClick={() => change(without((name) => name !== "flow"))}>
            {t("Clear the filters")}
          </Button>
        </div>
      )}
    </div>
  );
}
