import { Copy } from "lucide-react";
import { useState, type ReactNode } from "react";
import { stringifyJson } from "../../api/json";
import { t } from "../../i18n";
import { Button, copyText, IconButton } from "../../kit";
import { Aside, isFields, type Logged } from "../playback/entries";
import { ValueView, type RowOptions } from "./ValueView";
import { inWords } from "./words";

export function Section({ title, tools, children }: { title: string; tools?: ReactNode; children: ReactNode }) {
  return (
    <section className="run-section" aria-label={title}>
      <div className="run-section-heading">
        <h3>{title}</h3>
        {tools}
      </div>
      {children}
    </section>
  );
}

interface Props extends RowOptions {
  title: string;
  value: Logged;
  /** In place of the usual table. */
  children?: ReactNode;
}

/** A value under a heading, as a table or as JSON. */
export function ValueSection({ title, value, children, ...options }: Props) {
  const [raw, setRaw] = useState(false);
  const json = raw ? stringifyJson(withPlaceholders(value), 2) : "";
  const tools = (
    <>
      {raw && <IconButton size="small" icon={Copy} label={t("Copy")} onClick={() => copyText(json)} />}
      <Button size="small" variant="quiet" aria-pressed={raw} onClick={() => setRaw(!raw)}>
        {t("Raw")}
      </Button>
    </>
  );
  return (
    <Section title={title} tools={tools}>
      {raw ? (
        <pre className="value-box value-alone">{json}</pre>
      ) : (
        (children ?? <ValueView value={value} {...options} />)
      )}
    </Section>
  );
}

/** What was set aside is only named here; the table pages through it. */
function withPlaceholders(value: Logged): Logged {
  if (value instanceof Aside) return `… ${inWords(value)}`;
  if (!isFields(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, withPlaceholders(field)]));
}
