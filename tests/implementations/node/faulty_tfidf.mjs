// Fault: counts live in plain objects, so the token "constructor" starts from an inherited function.

function tally(tokens) {
  const counts = {};
  for (const token of tokens) counts[token] = (counts[token] || 0) + 1;
  return counts;
}

export function tfidf({ documents }) {
  const df = tally(documents.flatMap((document) => [...new Set(document)]));
  const weigh = ([term, count]) => [
    term,
    Math.log10(count + 1) * Math.log10(documents.length / df[term]),
  ];
  return documents.map((document) => Object.fromEntries(Object.entries(tally(document)).map(weigh)));
}
