import type { ReactNode } from "react";
import { failureSentence } from "../../fields/sentence";
import { Notice, type Tone } from "../../kit";
import type { Failure } from "../api";
import type { Names } from "../names";
import { advice } from "../wording";

interface Props {
  title: string;
  failure: Failure;
  names: Names;
  tone?: Tone;
  children?: ReactNode;
}

export function FailureNotice({ title, failure, names, tone = "bad", children }: Props) {
  const next = advice(failure);
  return (
    <Notice tone={tone} title={title}>
      <p className="failure-message">{failureSentence(failure, names.document)}</p>
      {next && <p>{next}</p>}
      {children}
    </Notice>
  );
}
