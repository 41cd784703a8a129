import { Command } from "cmdk";
import { Search } from "lucide-react";
import { useState } from "react";
import { groupBy } from "../../document/groupBy";
import { t } from "../../i18n";
import { useFunctions, type FormulaFunction } from "./functions";

/** Every function with its help, to browse and search. */
export function FunctionList({ onPick }: { onPick: (picked: FormulaFunction) => void }) {
  const [search, setSearch] = useState("");
  const wanted = search.trim().toLowerCase();
  const found = useFunctions().filter(({ name, help }) => `${name} ${t(help)}`.toLowerCase().includes(wanted));
  const byName = found.toSorted((one, other) =>
    wanted ? +other.name.includes(wanted) - +one.name.includes(wanted) : 0,
  );
  return (
    <Command className="value-picker" label={t("Find a function")} shouldFilter={false} vimBindings={false}>
      <div className="value-picker-search">
        <Search />
        <Command.Input autoFocus placeholder={t("Find a function")} value={search} onValueChange={setSearch} />
      </div>
      <Command.List label={t("Functions")} hidden={!found.length}>
        {[...groupBy(byName, ({ group }) => group)].map(([group, functions]) => (
          <Command.Group key={group} heading={t(group)}>
            {functions.map((each) => (
              <Command.Item
                key={each.name}
                value={each.name}
                className="value-picker-function"
                onSelect={() => onPick(each)}
              >
                <code>{each.signature}</code>
                <small>{t(each.help)}</small>
              </Command.Item>
            ))}
          </Command.Group>
        ))}
      </Command.List>
      {!found.length && <small className="value-picker-hint">{t("No function matches.")}</small>}
    </Command>
  );
}
