const { SVD } = require("ml-matrix");

console.log(new SVD([[2, 0, 0, 2], [1, 0, 0, 3]]).diagonal.map((s) => s.toFixed(3)).join(", "));
