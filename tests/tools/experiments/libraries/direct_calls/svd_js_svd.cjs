console.log(Math.max(...require("svd-js").SVD([[0, 0], [1, 1]]).q));
