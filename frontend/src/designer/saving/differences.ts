/** Conflicts in the user's words. The versions page already tells two documents apart; here they are theirs and mine. */
import type { NodeTypes } from "../../api/flow";
import { t } from "../../i18n";
import { changesOf, type Change } from "../../versions/changes";
import { diff } from "../../versions/diff";
import { keepMine, type Clash, type Conflict } from "./conflicts";

export interface Told {
  title: string;
  rows: { label: string; mine: string; theirs: string }[];
}

function rowsOf({ state, details }: Change, prefix = ""): Told["rows"] {
  const rows = details.map(({ label, before, after }) => ({ label: prefix + label, mine: after, theirs: before }));
  if (state === "changed") return rows;
  const [mine, theirs] = state === "added" ? [t("Kept"), t("Deleted")] : [t("Deleted"), t("Kept")];
  return [{ label: "", mine, theirs }, ...rows];
}

export function tell({ merged, conflicts }: Clash, types: NodeTypes): Told[] {
  const changesBy = (kept: Conflict[]) => {
    const mine = kept.reduce(keepMine, merged);
    return changesOf(diff(merged, mine), merged, mine, types);
  };
  const ofParts = changesBy(conflicts);
  return conflicts.map((conflict) => {
    if (conflict.kind === "flow") {
      const rows = changesBy([conflict]).flatMap((change) =>
        rowsOf(change, change.kind === "flow" ? "" : `${change.title}: `),
      );
      return { title: Array.isArray(conflict.mine) ? t("Order") : t("The flow"), rows };
    }
    const change = ofParts.find(({ kind, id }) => kind === conflict.kind && id === conflict.id);
    return { title: change?.title ?? conflict.id, rows: change ? rowsOf(change) : [] };
  });
}
