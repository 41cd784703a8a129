import { Folder, Layers, Trash2, type LucideIcon } from "lucide-react";
import { Link } from "wouter";
import { groupBy } from "../document/groupBy";
import { language, t } from "../i18n";
import type { FlowSummary } from "./queries";

/** Each folder's name and how many flows it holds, in alphabetical order. */
export function foldersOf(flows: readonly FlowSummary[]): Map<string, number> {
  const grouped = [...groupBy(flows, (flow) => flow.folder)].filter(([name]) => name);
  grouped.sort(([a], [b]) => a.localeCompare(b, language()));
  return new Map(grouped.map(([name, members]) => [name, members.length]));
}

interface Props {
  total: number | undefined;
  folders: Map<string, number>;
  /** A folder's name, "" for all flows, or null for the bin. */
  current: string | null;
}

export function Folders({ total, folders, current }: Props) {
  return (
    <nav className="home-folders" aria-label={t("Folders")}>
      <Place href="/flows" icon={Layers} name={t("All flows")} count={total} current={current === ""} />
      {[...folders].map(([name, count]) => (
        <Place
          key={name}
          href={`/flows?${new URLSearchParams({ folder: name })}`}
          icon={Folder}
          name={name}
          count={count}
          current={current === name}
        />
      ))}
      <hr />
      <Place href="/bin" icon={Trash2} name={t("Bin")} current={current === null} />
    </nav>
  );
}

interface PlaceProps {
  href: string;
  icon: LucideIcon;
  name: string;
  count?: number;
  current: boolean;
}

function Place({ href, icon: Icon, name, count, current }: PlaceProps) {
  return (
    <Link href={href} className="row" aria-current={current ? "page" : undefined}>
      <Icon />
      <span className="truncate">{name}</span>
      <small className="push">{count}</small>
    </Link>
  );
}
