console.log(Math.max(...require("numeric").svd([[0, 0], [1, 1]]).S));
