// Fault: integers are multiplied with Math.imul, so their products wrap at 32 bits.

const times = (x, y) => (Number.isInteger(x) && Number.isInteger(y) ? Math.imul(x, y) : x * y);
const dot = (v, w) => v.reduce((total, x, i) => total + times(x, w[i]), 0);

export function cosine({ v, w }) {
  return dot(v, w) / Math.sqrt(dot(v, v) * dot(w, w));
}
