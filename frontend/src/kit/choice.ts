/** The props of any control that picks one of a few options. */
export interface Choice<T extends string> {
  value: T;
  options: readonly { value: T; label: string; disabled?: boolean }[];
  onChange: (value: T) => void;
}
