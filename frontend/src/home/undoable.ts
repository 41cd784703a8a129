import { toast, toastError } from "../kit";

type Request = () => Promise<unknown>;

/** Gives a function that sends a change, says that it is done, and offers to take it back. */
export function undoable(refresh: Request) {
  return async function change(done: string, request: Request, undo?: Request): Promise<void> {
    try {
      await request();
      await refresh();
      toast(done, { undo: undo && (() => undo().then(refresh, toastError)) });
    } catch (error) {
      toastError(error);
    }
  };
}
