import { load } from "./shared.mjs";

const [{ distance }, NAME] = await load("mathjs");
export { NAME };

export const euclidean = ({ v, w }) => distance(v, w);
