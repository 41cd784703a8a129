import { useIsMutating } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { ApiError } from "../../api/client";
import type { DeclaredInput } from "../../api/flow";
import { isObject, type Value, type ValueObject } from "../../api/json";
import { keyLabel } from "../../fields/values/labels";
import { t } from "../../i18n";
import { errorMessage } from "../../kit";
import { readAnswer } from "./InputField";
import { writePasted } from "./pasted";
import type { Kept } from "./useKept";

interface Filled {
  /** Without the empty fields. */
  all: ValueObject;
  /** Only those that were touched, with null for one that was emptied. */
  edited: ValueObject;
}

/** The state of a form made from declared inputs. An `invalid_input` in `error` is shown at its field. */
export function useAnswers(inputs: DeclaredInput[], initial: Value | undefined, error: unknown, kept?: Kept) {
  const [typed, setTyped] = useState(() => new Map(Object.entries(kept?.texts ?? {})));
  const [attempt, setAttempt] = useState<{ complete: boolean }>();
  const form = useRef<HTMLFormElement>(null);
  const isUploading = useIsMutating({ mutationKey: ["upload"] }) > 0;
  const given = new Map(isObject(initial) ? Object.entries(initial) : []);
  const answers = inputs.map((input) => {
    const text = typed.get(input.name) ?? writePasted(given.get(input.name) ?? input.default ?? "");
    return { input, text, ...readAnswer(input, text) };
  });
  const refused = error instanceof ApiError ? inputs.find(({ name }) => name === error.body.field) : undefined;

  // In a long form, the field at fault may be out of sight.
  useEffect(() => form.current?.querySelector<HTMLElement>("[aria-invalid=true]")?.focus(), [attempt, error]);

  const faultOf = ({ input, text, fault }: (typeof answers)[number], complete: boolean) =>
    fault ?? (complete ? missing(input, text) : undefined);

  /** Calls `send` unless a field cannot be read or, in a form that must be `complete`, a required one is empty. */
  function submit(send: (filled: Filled) => void, complete = true) {
    setAttempt({ complete });
    if (answers.some((answer) => faultOf(answer, complete))) return;
    const values = answers.map(({ input, value }) => [input.name, value ?? null] as const);
    send({
      all: Object.fromEntries(values.filter(([, value]) => value !== null)),
      edited: Object.fromEntries(values.filter(([name]) => typed.has(name))),
    });
  }

  const fields = answers.map((answer) => ({
    ...answer,
    error:
      (attempt && faultOf(answer, attempt.complete)) ?? (answer.input === refused ? errorMessage(error) : undefined),
    onChange(changed: string) {
      setTyped((before) => new Map(before).set(answer.input.name, changed));
      kept?.edit(answer.input.name, changed);
    },
  }));
  return { form, fields, submit, isUploading, isAtField: refused !== undefined };
}

/** The server would say so too, but of one field at a time. */
function missing({ required, default: standIn, label, name }: DeclaredInput, text: string): string | undefined {
  return required && !text.trim() && standIn == null
    ? t("{label} is missing.", { label: label || keyLabel(name) })
    : undefined;
}
