import { load } from "./shared.mjs";

const [similarity, NAME] = await load("compute-cosine-similarity");
export { NAME };

export const cosine = ({ v, w }) => similarity(v, w);
