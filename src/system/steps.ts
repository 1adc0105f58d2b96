/** One change to the machine. A plan is a list of these, so a dry run shows exactly what a real one does. */
export interface Step {
  description: string;
  apply(): void;
}

export function step(description: string, apply: () => void = (): void => {}): Step {
  return { description, apply };
}
