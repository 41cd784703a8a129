import { useMutation } from "@tanstack/react-query";
import { CircleCheck, Send } from "lucide-react";
import { useState } from "react";
import { api, useMe, type Me } from "../api/client";
import type { DeclaredInput } from "../api/flow";
import { parseJson, type ValueObject } from "../api/json";
import { uploadFile } from "../files/file";
import { useKept } from "../runs/form/useKept";
import { t } from "../i18n";
import { Button, useTitle } from "../kit";
import { InputForm } from "../runs/InputForm";
import "./formPage.css";

interface Form {
  title: string;
  introduction: string;
  thanks: string;
  inputs: DeclaredInput[];
}

/** The server writes the form into the page, as JSON text inside JSON. */
const formInPage = () => parseJson<Form>(parseJson<string>(document.getElementById("form")!.textContent));

/** The page that starts a flow. At a public form nobody is signed in. */
export default function FormPage() {
  const [form] = useState(formInPage);
  const me: Me | null = useMe();
  const draft = useKept(`form ${location.pathname} ${me?.username ?? ""}`);
  const send = useMutation({
    mutationFn: (input: ValueObject) =>
      api.post<{ number?: number }>(`${location.pathname}/answers`, { input, submission: draft.submission }),
    onSuccess: draft.clear,
  });
  useTitle(form.title);

  return (
    <main className="form-page">
      <div className="form-sheet">
        <h1>{form.title}</h1>
        {send.isSuccess ? (
          <Sent thanks={form.thanks} number={send.data.number} onAgain={send.reset} />
        ) : (
          <>
            {form.introduction && <p>{form.introduction}</p>}
            <InputForm
              inputs={form.inputs}
              kept={draft}
              submitLabel={t("Send")}
              submitIcon={Send}
              upload={(file) => uploadFile(file, `${location.pathname}/files`)}
              onSubmit={send.mutate}
              error={send.error}
              busy={send.isPending}
            />
          </>
        )}
      </div>
      {me && (
        <small>
          {t("You are logged in as {name}.", { name: me.name })} <a href="/inbox">{t("Go to your inbox")}</a>
        </small>
      )}
    </main>
  );
}

function Sent({ thanks, number, onAgain }: { thanks: string; number?: number; onAgain: () => void }) {
  return (
    <div className="form-sent">
      <CircleCheck size={40} />
      {/* The button that had the focus is gone. */}
      <h2 tabIndex={-1} ref={(heading) => heading?.focus()}>
        {number ? t("Sent as number {number}", { number }) : t("Sent")}
      </h2>
      <p>{thanks || t("Thank you. Your answers have been received.")}</p>
      <div className="row">
        <Button onClick={onAgain}>{t("Fill it in again")}</Button>
        {number && (
          <a className="button" data-variant="primary" href="/inbox/requests">
            {t("See where it stands")}
          </a>
        )}
      </div>
    </div>
  );
}
