import { load } from "./shared.mjs";

const [{ Corpus }, NAME] = await load("tiny-tfidf");
export { NAME };

export function tfidf({ documents }) {
  const [names, texts] = [[...documents.keys()], documents.map((tokens) => tokens.join(" "))];
  const corpus = new Corpus(names, texts, { useDefaultStopwords: false });
  return names.map((name) => corpus.getDocumentVector(name));
}
