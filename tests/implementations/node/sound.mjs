// Sound subjects for the Node host. Results come as arrays, typed arrays, maps and promises.

const sum = (values) => values.reduce((total, value) => total + value, 0);
const dot = (v, w) => sum(v.map((x, i) => x * w[i]));
const softplus = (x) => Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x)));
const sigmoid = (x) => 1 / (1 + Math.exp(-x));

function tally(tokens, counts = new Map()) {
  for (const token of tokens) counts.set(token, (counts.get(token) ?? 0) + 1);
  return counts;
}

export function cosine({ v, w }) {
  return dot(v, w) / Math.sqrt(dot(v, v)) / Math.sqrt(dot(w, w));
}

export function tfidf({ documents }) {
  const df = tally(documents.flatMap((document) => [...new Set(document)]));
  const weigh = ([term, count]) => [
    term,
    Math.log10(count + 1) * Math.log10(documents.length / df.get(term)),
  ];
  return documents.map((document) => Object.fromEntries([...tally(document)].map(weigh)));
}

export function cooccurrence({ sentences, window }) {
  const table = new Map();
  for (const sentence of sentences) {
    sentence.forEach((word, i) => {
      const left = sentence.slice(Math.max(0, i - window), i);
      const right = sentence.slice(i + 1, i + window + 1);
      table.set(word, tally([...left, ...right], table.get(word)));
    });
  }
  return table;
}

export function noise_distribution({ counts, alpha }) {
  const weights = Float64Array.from(counts, (count) => count ** alpha);
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}

export function pmi({ counts, alpha }) {
  const columns = counts[0].map((_, j) => sum(counts.map((row) => row[j])));
  const contexts = noise_distribution({ counts: columns, alpha });
  return counts.map((row) => {
    const total = sum(row);
    return row.map((count, j) => (count ? Math.log2(count / total / contexts[j]) : -Infinity));
  });
}

export function ppmi(args) {
  return pmi(args).map((row) => row.map((value) => Math.max(value, 0)));
}

export function sgns_loss({ target, positive, negatives }) {
  const noise = negatives.map((negative) => softplus(dot(negative, target)));
  return softplus(-dot(positive, target)) + sum(noise);
}

export function sgns_step({ inputs, outputs, target, positive, negatives, rate }) {
  const moved = structuredClone({ inputs, outputs });
  [positive, ...negatives].forEach((row, draw) => {
    const error = sigmoid(dot(inputs[target], outputs[row])) - (draw === 0 ? 1 : 0);
    inputs[target].forEach((x, d) => {
      moved.inputs[target][d] -= rate * error * outputs[row][d];
      moved.outputs[row][d] -= rate * error * x;
    });
  });
  return moved;
}

export async function neighbours({ vectors, word, k }) {
  return Object.entries(vectors)
    .filter(([other, w]) => other !== word && w.some(Boolean))
    .map(([other, w]) => [other, cosine({ v: vectors[word], w })])
    .sort((one, other) => other[1] - one[1])
    .slice(0, k);
}
