// Fault: fill() puts one and the same array in every row, so the last row overwrites the others.

const sum = (values) => values.reduce((total, value) => total + value, 0);

export function ppmi({ counts, alpha }) {
  const weights = counts[0].map((_, j) => sum(counts.map((row) => row[j])) ** alpha);
  const result = new Array(counts.length).fill(new Array(weights.length).fill(0));
  counts.forEach((row, i) => {
    row.forEach((count, j) => {
      const ratio = (count * sum(weights)) / (sum(row) * weights[j]);
      result[i][j] = ratio > 1 ? Math.log2(ratio) : 0;
    });
  });
  return result;
}
