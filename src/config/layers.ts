/** Config values as they were written, before any check. */
export type Table = Record<string, unknown>;

/** Values laid over the file's, by "table.key". A null takes the file's value away. */
export type Overrides = Record<string, unknown>;

export function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function valueAt(values: object, path: string): unknown {
  return path.split(".").reduce((inner: unknown, key) => (isTable(inner) ? inner[key] : undefined), values);
}

export function withOverrides(values: Table, overrides: Overrides): Table {
  const merged = { ...values };
  for (const [path, value] of Object.entries(overrides)) {
    const [table, key] = path.split(".");
    const written = merged[table] ?? {};
    // A table written as something else is left for the schema to refuse.
    if (value !== undefined && isTable(written)) merged[table] = { ...written, [key]: value ?? undefined };
  }
  return merged;
}
