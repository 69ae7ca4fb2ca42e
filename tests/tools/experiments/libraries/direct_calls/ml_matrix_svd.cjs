const { SVD } = require("ml-matrix");

const v = new SVD([[1, 0, 0, 0], [1, 0, 0, 1]]).rightSingularVectors;
console.log(v.getColumnVector(0).dot(v.getColumnVector(1)).toFixed(3)); // They should be orthogonal.
