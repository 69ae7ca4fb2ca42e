// An adapter for `vsem check`. Each export is named after an op; call your own code in it.
// `vsem cases` shows the arguments of every op. Throw Error("unsupported") for what you do not support.

export const CONVENTIONS = { cosine: { precision: "float64" } };

export function cosine({ v, w }) {
  const dot = (a, b) => a.reduce((sum, x, i) => sum + x * b[i], 0);
  return dot(v, w) / Math.sqrt(dot(v, v) * dot(w, w));
}

export function tfidf({ documents }) {
  const tally = (tokens) => tokens.reduce((m, t) => m.set(t, (m.get(t) ?? 0) + 1), new Map());
  const df = tally(documents.flatMap((document) => [...new Set(document)]));
  const weight = (term, count) => Math.log10(count + 1) * Math.log10(documents.length / df.get(term));
  return documents.map((d) => new Map([...tally(d)].map(([t, count]) => [t, weight(t, count)])));
}
