import { load } from "./shared.mjs";

const [{ distance, similarity }, NAME] = await load("ml-distance");
export { NAME };

export const cosine = ({ v, w }) => similarity.cosine(v, w);

export const euclidean = ({ v, w }) => distance.euclidean(v, w);
