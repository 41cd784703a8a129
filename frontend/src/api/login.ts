/**
 * A page is written for one member: one person in one workspace. While the browser's session is not theirs, the server
 * does nothing that the page asks, and the page's requests wait here until it is again.
 */
import { create } from "zustand";

/** `resume` is there while requests wait. */
export const useLapse = create<{ resume?: () => void }>(() => ({}));

let waiting: Promise<void> | undefined;

export function loggedInAgain(): Promise<void> {
  return (waiting ??= new Promise((resolve) => {
    useLapse.setState({
      resume() {
        waiting = undefined;
        useLapse.setState({ resume: undefined });
        resolve();
      },
    });
  }));
}
