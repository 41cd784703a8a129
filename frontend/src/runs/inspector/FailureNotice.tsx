import type { ReactNode } from "react";
import { tPhrase } from "../../i18n";
import { Notice, type Tone } from "../../kit";
import type { Failure } from "../api";
import { advice } from "../wording";

interface Props {
  title: string;
  failure: Failure;
  tone?: Tone;
  children?: ReactNode;
}

export function FailureNotice({ title, failure, tone = "bad", children }: Props) {
  const next = advice(failure);
  return (
    <Notice tone={tone} title={title}>
      <p className="failure-message">{tPhrase(failure)}</p>
      {next && <p>{next}</p>}
      {children}
    </Notice>
  );
}
