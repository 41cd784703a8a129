import { createContext, use } from "react";
import type { Spot } from "../../designer/spot";

/** Where the inspector's parts can send the viewer. */
export interface Ways {
  /** To a step that explains the present one, with a way back. */
  trace: (seq: number) => void;
  /** Into the designer. Absent for a viewer who may not edit. */
  edit?: (spot: Spot) => void;
}

export const WaysContext = createContext<Ways | undefined>(undefined);

export const useWays = () => use(WaysContext)!;
