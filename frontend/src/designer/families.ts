import type { Family, NodeType, NodeTypes } from "../api/flow";
import { t } from "../i18n";

const FAMILIES: Record<Family, string> = {
  flow: t("Begin"),
  people: t("People"),
  logic: t("Logic"),
  connect: t("Connect"),
  language: t("Language models"),
  data: t("Data"),
  finish: t("Finish"),
};

/** These come before the families, so that a small screen shows them without scrolling. */
const EVERYDAY = ["start", "set", "condition", "approval", "form", "email", "http", "for_each", "wait", "end"];

/** The types that can be added, under their headings. Only an import makes placeholders. */
export function typeGroups(types: NodeTypes): [title: string, members: NodeType[]][] {
  const others = Object.values(types).filter(({ type }) => !EVERYDAY.includes(type) && type !== "placeholder");
  return [
    [t("Everyday"), EVERYDAY.flatMap((type) => types[type] ?? [])],
    ...Object.entries(FAMILIES).map(([family, title]): [string, NodeType[]] => [
      title,
      others.filter((type) => type.family === family),
    ]),
  ];
}

export const typesInOrder = (types: NodeTypes) => typeGroups(types).flatMap(([, members]) => members);

/** What a search looks at. The English name and the type let a user of either language find it. */
export const aboutType = (type: NodeType) => `${t(type.help)} ${type.title} ${type.type}`;
