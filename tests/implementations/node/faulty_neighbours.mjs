// Fault: sort() without a comparator orders the cosines as strings, which misplaces negative ones.

const dot = (v, w) => v.reduce((total, x, i) => total + x * w[i], 0);

export function neighbours({ vectors, word, k }) {
  const v = vectors[word];
  return Object.entries(vectors)
    .filter(([other]) => other !== word)
    .map(([other, w]) => [dot(v, w) / Math.sqrt(dot(v, v) * dot(w, w)), other])
    .sort()
    .reverse()
    .slice(0, k)
    .map(([score, other]) => [other, score]);
}
