import { load, refuseWide, triplets } from "./shared.mjs";

const [{ SVD }, NAME] = await load("svd-js");
export { NAME };

export function svd({ matrix, k }) {
  refuseWide(matrix);
  const { u, q, v } = SVD(matrix); // Its manual says that q is in no order.
  return triplets(u, q, v, [...q.keys()].sort((i, j) => q[j] - q[i]).slice(0, k));
}
