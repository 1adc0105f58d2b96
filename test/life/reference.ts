/** Life by the book: every cell, every neighbour, every generation. It shares no code with the engine. */
export function referenceStep({ width, height, cells }, edges: string, ruleName: string) {
  const [births, survivals] = (ruleName === "Expanding" ? "B3/S23" : ruleName).split("/");
  const stateAt = (x: number, y: number) => {
    if (edges === "wrap") return cells[((y + height) % height) * width + ((x + width) % width)];
    return x < 0 || y < 0 || x >= width || y >= height ? 0 : cells[y * width + x];
  };
  const next = cells.map((state: number, cell: number) => {
    let count = -state;
    for (const dy of [-1, 0, 1]) {
      for (const dx of [-1, 0, 1]) count += stateAt((cell % width) + dx, Math.floor(cell / width) + dy);
    }
    if (state === 2) return count >= 1 ? 2 : 0;
    return Number(count <= 8 && (state === 1 ? survivals : births).includes(String(count)));
  });
  return { width, height, cells: next };
}
