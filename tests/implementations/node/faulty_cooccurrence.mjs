// Fault: for...in yields each position as a string, so i + window joins digits instead of adding.

export function cooccurrence({ sentences, window }) {
  const table = new Map();
  for (const sentence of sentences) {
    for (const i in sentence) {
      const row = table.get(sentence[i]) ?? new Map();
      table.set(sentence[i], row);
      for (let j = Math.max(0, i - window); j <= i + window && j < sentence.length; j++) {
        if (j != i) row.set(sentence[j], (row.get(sentence[j]) ?? 0) + 1);
      }
    }
  }
  return table;
}
