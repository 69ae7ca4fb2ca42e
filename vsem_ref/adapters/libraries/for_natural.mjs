import { load } from "./shared.mjs";

const [{ NGrams, TfIdf }, NAME] = await load("natural");
export { NAME };

export function tfidf({ documents }) {
  const model = new TfIdf();
  for (const tokens of documents) model.addDocument(tokens);
  return documents.map((_, i) => new Map(model.listTerms(i).map((t) => [t.term, t.tfidf])));
}

export const ngrams = ({ tokens, n }) => NGrams.ngrams(tokens, n);
