// The kinds of control that the settings are made of. Each reports a change only when the edit is finished.
import { button, type Child, h, tickBox, VERBATIM } from "../ui/dom.ts";
import { onDrag, type Stroke } from "../ui/drag.ts";
import { clamp, type Point } from "../ui/geometry.ts";

export interface Field<T> {
  readonly element: HTMLElement;
  /** Does not disturb an edit in progress. */
  show(value: T): void;
}

/** A control, waiting to be told what to do with a change. */
export type FieldMaker<T> = (onChange: (value: T) => void) => Field<T>;

/** Slides over `stops`. A value from the config file that lies between two is shown as it is. */
export function slider(
  label: string,
  stops: number[],
  describe: (value: number) => string,
): FieldMaker<number> {
  return (onChange: (value: number) => void): Field<number> => {
    const input = h("input", { type: "range", max: stops.length - 1, "aria-label": label });
    const track = h("div", { class: "track" }, input);
    const reading = h("span", { class: "reading" });
    let saved: number;
    let isHeld = false;

    function display(value: number): void {
      input.valueAsNumber = stops.filter((stop) => stop < value).length;
      reading.textContent = describe(value);
      input.setAttribute("aria-valuetext", describe(value));
    }

    // The browser's own slider jumps as soon as it is touched, even by a finger that goes on to scroll.
    function follow(start: Point): Stroke {
      const stopAt = ({ x }: Point): number => stops[clamp(x, 0, stops.length - 1)];
      let value = stopAt(start);
      isHeld = true;
      return {
        move(cell: Point): void {
          value = stopAt(cell);
          display(value);
        },
        end(): void {
          isHeld = false;
          display(value);
          onChange(value);
        },
        cancel(): void {
          isHeld = false;
          display(saved);
        },
      };
    }
    const isScroll = ({ x, y }: Point): boolean => Math.abs(y) > Math.abs(x) / 2;
    onDrag(track, () => ({ width: stops.length, height: 1 }), follow, isScroll);
    input.addEventListener("change", () => {
      display(stops[input.valueAsNumber]);
      onChange(stops[input.valueAsNumber]);
    });

    return {
      element: h("div", { class: "field" }, h("span", {}, label, reading), track),
      show(value: number): void {
        saved = value;
        if (!isHeld) display(value);
      },
    };
  };
}

/** One of several. With the value null, none is chosen. `faces` says what each value looks like. */
export function choice<T extends string>(
  label: string,
  faces: Record<T, Child>,
  look = "segments",
): (onChange: (value: T) => void) => Field<T | null> {
  return (onChange: (value: T) => void): Field<T | null> => {
    const { element, show } = options("radio", label, faces, look, ([value]) => onChange(value));
    return { element, show: (value: T | null): void => show(value === null ? [] : [value]) };
  };
}

/** Any number of several. */
export function ticks<T extends string>(
  label: string,
  faces: Record<T, Child>,
  look = "segments",
): FieldMaker<T[]> {
  return (onChange: (values: T[]) => void): Field<T[]> => options("checkbox", label, faces, look, onChange);
}

function options<T extends string>(
  type: "radio" | "checkbox",
  label: string,
  faces: Record<T, Child>,
  look: string,
  onChange: (values: T[]) => void,
): Field<T[]> {
  const inputs = Object.keys(faces).map((value) => h("input", { type, name: label, value }));
  const labels = inputs.map((input) => h("label", {}, input, h("span", {}, faces[input.value as T])));
  const element = h(
    "fieldset",
    { class: "field" },
    h("legend", {}, label),
    h("div", { class: look }, ...labels),
  );
  element.addEventListener("change", () =>
    onChange(inputs.filter(({ checked }) => checked).map(({ value }) => value as T)),
  );
  return {
    element,
    show(values: T[]): void {
      for (const input of inputs) input.checked = values.includes(input.value as T);
    },
  };
}

export function tick(label: string): FieldMaker<boolean> {
  return (onChange: (value: boolean) => void): Field<boolean> => {
    const { element, box } = tickBox(label, onChange);
    return {
      element,
      show(value: boolean): void {
        box.checked = value;
      },
    };
  };
}

/** What is typed counts at Enter, at Save or on leaving the field. `suggestions` maps values to what they are called. */
export function entry(
  label: string,
  type: "text" | "time",
  suggestions: Record<string, string> = {},
): FieldMaker<string> {
  return (onChange: (value: string) => void): Field<string> => {
    const input = h("input", { ...VERBATIM, type });
    const save = button("save", commit, "Save");
    save.hidden = true;
    const chips = Object.entries(suggestions).map(([value, name]) =>
      Object.assign(
        button("chip", () => onChange(value), name),
        { value },
      ),
    );

    function commit(): void {
      if (save.hidden) return;
      save.hidden = true;
      onChange(input.value.trim());
    }
    // Not `change`, which a time field sends at each digit.
    input.addEventListener("input", () => save.removeAttribute("hidden"));
    input.addEventListener("blur", commit);
    input.addEventListener("keydown", ({ key }) => key === "Enter" && commit());

    return {
      element: h(
        "div",
        { class: "field" },
        h("label", { class: "field" }, h("span", {}, label), input),
        save,
        chips.length > 0 && h("div", { class: "chips" }, ...chips),
      ),
      show(value: string): void {
        if (save.hidden && input.value !== value) input.value = value;
        for (const chip of chips) chip.setAttribute("aria-pressed", String(chip.value === value));
      },
    };
  };
}
