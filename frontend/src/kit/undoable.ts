import { toast, toastError } from "./toast";

type Request = () => Promise<unknown>;

const underWay = new Set<string>();

/** Gives a function that sends a change once, says that it is `done`, and offers to take it back. */
export function undoable(refresh?: Request) {
  return async function change(done: string, request: Request, undo?: Request): Promise<void> {
    if (underWay.has(done)) return;
    underWay.add(done);
    try {
      await request();
      await refresh?.();
      toast(done, { undo: undo && (() => undo().then(() => refresh?.(), toastError)) });
    } catch (error) {
      toastError(error);
    } finally {
      underWay.delete(done);
    }
  };
}
