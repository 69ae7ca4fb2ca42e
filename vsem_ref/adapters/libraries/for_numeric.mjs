import { first, load, refuseWide, triplets } from "./shared.mjs";

const [numeric, NAME] = await load("numeric");
export { NAME };

export function svd({ matrix, k }) {
  refuseWide(matrix);
  const { U, S, V } = numeric.svd(matrix);
  return triplets(U, S, V, first(k));
}
