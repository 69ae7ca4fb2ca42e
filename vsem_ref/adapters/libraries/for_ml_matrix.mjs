import { first, load, triplets } from "./shared.mjs";

const [{ SVD }, NAME] = await load("ml-matrix");
export { NAME };

export function svd({ matrix, k }) {
  const found = new SVD(matrix);
  const [u, v] = [found.leftSingularVectors, found.rightSingularVectors];
  return triplets(u.to2DArray(), found.diagonal, v.to2DArray(), first(k));
}
