// The kinds of control that the settings are made of. Each reports a change once the hand has left it.
import { h, VERBATIM } from "../ui/dom.ts";

export interface Field<T> {
  readonly element: HTMLElement;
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
    const reading = h("span", { class: "reading" });
    function read(value: number): void {
      reading.textContent = describe(value);
      input.setAttribute("aria-valuetext", describe(value));
    }
    input.addEventListener("input", () => read(stops[input.valueAsNumber]));
    input.addEventListener("change", () => onChange(stops[input.valueAsNumber]));
    return {
      element: h("div", { class: "field" }, h("span", {}, label, reading), input),
      show(value: number): void {
        input.valueAsNumber = stops.filter((stop) => stop < value).length;
        read(value);
      },
    };
  };
}

export function choice<T extends string>(label: string, names: Record<T, string>): FieldMaker<T> {
  return (onChange: (value: T) => void): Field<T> => {
    const radios = (Object.keys(names) as T[]).map((value) => {
      const radio = h("input", { type: "radio", name: label, value });
      radio.addEventListener("change", () => onChange(value));
      return radio;
    });
    const options = radios.map((radio) => h("label", {}, radio, h("span", {}, names[radio.value as T])));
    const group = h("div", { class: "segments" }, ...options);
    return {
      element: h("fieldset", { class: "field" }, h("legend", {}, label), group),
      show(value: T): void {
        for (const radio of radios) radio.checked = radio.value === value;
      },
    };
  };
}

/** `suggestions` maps values to what they are called. */
export function entry(
  label: string,
  type: "text" | "time",
  suggestions: Record<string, string> = {},
): FieldMaker<string> {
  return (onChange: (value: string) => void): Field<string> => {
    const input = h("input", { ...VERBATIM, type });
    const chips = Object.entries(suggestions).map(([value, name]) => {
      const chip = h("button", { type: "button", class: "chip", value }, name);
      chip.addEventListener("click", () => onChange(value));
      return chip;
    });
    input.addEventListener("change", () => onChange(input.value.trim()));
    return {
      element: h(
        "div",
        { class: "field" },
        h("label", { class: "field" }, h("span", {}, label), input),
        chips.length > 0 && h("div", { class: "chips" }, ...chips),
      ),
      show(value: string): void {
        if (input.value !== value) input.value = value;
        for (const chip of chips) chip.setAttribute("aria-pressed", String(chip.value === value));
      },
    };
  };
}
