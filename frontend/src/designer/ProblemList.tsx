import { CircleAlert, TriangleAlert, Wand2 } from "lucide-react";
import type { Problem } from "../api/flow";
import { partOfProblem } from "../canvas/marks";
import { problemInWords } from "../fields/problemWords";
import { plural, t, tPhrase } from "../i18n";
import { Button, classes } from "../kit";
import { fix } from "./actions";
import { useEditor, useSaving } from "./editor";
import "./problems.css";

const MOST_SHOWN = 100;

export const isError = (problem: Problem) => problem.severity === "error";

interface Props {
  problems: readonly Problem[];
  /** With it, each problem is a button that goes to its place; it is called then. */
  onLeave?: () => void;
}

export function ProblemList({ problems, onLeave }: Props) {
  const editor = useEditor();
  // A fix is made for the saved draft, and may not suit one that has changed since.
  const current = useSaving((saving) => saving.status === "saved");
  function goTo(problem: Problem) {
    const part = partOfProblem(problem);
    onLeave?.();
    editor.screen.setState({ runId: undefined });
    if (part) editor.goTo(part);
    else editor.select([]);
    editor.focusCanvas();
  }

  const shown = problems.toSorted((a, b) => Number(isError(b)) - Number(isError(a))).slice(0, MOST_SHOWN);
  return (
    <ul className="problems">
      {shown.map((problem, at) => {
        const Icon = isError(problem) ? CircleAlert : TriangleAlert;
        const offered = editor.editable && problem.fix;
        return (
          <li key={at} className={classes("problem", isError(problem) ? "bad" : "warn")}>
            <Icon role="img" aria-label={isError(problem) ? t("Error") : t("Warning")} />
            {onLeave ? (
              <button type="button" className="problem-text" onClick={() => goTo(problem)}>
                {problemInWords(problem)}
              </button>
            ) : (
              <p className="problem-text">{problemInWords(problem)}</p>
            )}
            {offered && (
              <Button size="small" icon={Wand2} disabled={!current} onClick={() => fix(editor, offered)}>
                {tPhrase(offered.label)}
              </Button>
            )}
          </li>
        );
      })}
      {problems.length > MOST_SHOWN && (
        <li className="muted">{plural(problems.length - MOST_SHOWN, "and {count} more", "and {count} more")}</li>
      )}
    </ul>
  );
}
