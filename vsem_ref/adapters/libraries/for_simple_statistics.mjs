import { load } from "./shared.mjs";

const [{ sampleRankCorrelation }, NAME] = await load("simple-statistics");
export { NAME };

export const spearman = ({ x, y }) => sampleRankCorrelation(x, y);
