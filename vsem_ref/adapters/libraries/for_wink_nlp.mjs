import { load } from "./shared.mjs";

const [similarity, NAME] = await load("wink-nlp", "/utilities/similarity.js");
const [BM25Vectorizer] = await load("wink-nlp", "/utilities/bm25-vectorizer.js");
export { NAME };
// It rounds to six places.
export const CONVENTIONS = { cosine: { precision: 1e-6 }, tfidf: { precision: 1e-5 } };

export const cosine = ({ v, w }) => similarity.bow.cosine(v, w);

export function tfidf({ documents }) {
  const model = BM25Vectorizer();
  for (const tokens of documents) model.learn(tokens);
  return documents.map((_, i) => model.doc(i).out());
}
