import { CircleAlert, X } from "lucide-react";
import { useEffect, useState } from "react";
import { create } from "zustand";
import { t } from "../i18n";
import { Button } from "./Button";
import { errorMessage } from "./states";
import "./states.css";

const SHOWN_MS = 4000;
const SHOWN_LONGER_MS = 10_000;
const MOST_AT_ONCE = 3;

interface Toast {
  id: number;
  text: string;
  undo?: () => unknown;
  failure?: boolean;
}

const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));
let lastId = 0;

export function toast(text: string, options?: Pick<Toast, "undo" | "failure">): void {
  useToasts.setState(({ toasts }) => ({
    toasts: [...toasts.filter((other) => other.text !== text), { id: ++lastId, text, ...options }].slice(-MOST_AT_ONCE),
  }));
}

export function toastError(error: unknown): void {
  toast(errorMessage(error), { failure: true });
}

function dismiss(id: number) {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((other) => other.id !== id) }));
}

function ToastView({ id, text, undo, failure }: Toast) {
  const [held, setHeld] = useState(false);
  useEffect(() => {
    if (held) return;
    const timer = setTimeout(() => dismiss(id), undo || failure ? SHOWN_LONGER_MS : SHOWN_MS);
    return () => clearTimeout(timer);
  }, [id, undo, failure, held]);
  const hold = () => setHeld(true);
  const release = () => setHeld(false);
  return (
    <div className="toast" onPointerEnter={hold} onPointerLeave={release} onFocus={hold} onBlur={release}>
      {failure && <CircleAlert />}
      <span>{text}</span>
      {undo && (
        <Button
          size="small"
          onClick={() => {
            dismiss(id);
            undo();
          }}
        >
          {t("Undo")}
        </Button>
      )}
      <Button
        size="small"
        variant="quiet"
        icon={X}
        className="icon-button"
        aria-label={t("Dismiss")}
        onClick={() => dismiss(id)}
      />
    </div>
  );
}

export function Toasts() {
  const { toasts } = useToasts();
  return (
    <div className="toasts" aria-live="polite">
      {toasts.map((shown) => (
        <ToastView key={shown.id} {...shown} />
      ))}
    </div>
  );
}
