import { load } from "./shared.mjs";

const [{ similarity }, NAME] = await load("ml-distance");
export { NAME };

export const cosine = ({ v, w }) => similarity.cosine(v, w);
