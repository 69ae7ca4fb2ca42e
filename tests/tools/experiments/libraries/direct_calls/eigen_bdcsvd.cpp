#include <Eigen/SVD>
#include <cassert>
#include <iostream>
#include <vector>

// The SVD of a matrix of 16 rows that is 0, except for a 1 at each of some places.
auto svd(int width, std::vector<int> rows, std::vector<int> columns) {
  Eigen::MatrixXd matrix = Eigen::MatrixXd::Zero(16, width);
  for (size_t i = 0; i < rows.size(); i++) matrix(rows[i], columns[i]) = 1;
  return Eigen::BDCSVD<Eigen::MatrixXd>(matrix, Eigen::ComputeThinU | Eigen::ComputeThinV);
}

int main() {
  auto broken = svd(17, {0, 1, 1, 1, 1, 3, 4, 7, 8, 8, 9, 9, 10, 11, 11, 13, 14, 15},
                    {4, 8, 11, 13, 15, 10, 3, 2, 6, 9, 3, 4, 5, 1, 8, 12, 15, 13});
  assert(broken.matrixU().hasNaN());

  auto wrong = svd(16, {0, 2, 3, 3, 3, 4, 4, 5, 6, 6, 7, 7, 9, 10, 11, 13, 14, 15, 15, 15},
                   {15, 12, 0, 6, 13, 0, 1, 5, 0, 4, 10, 11, 8, 12, 7, 11, 5, 8, 13, 15});
  std::cout << wrong.singularValues()[4];  // It should be √2.
}
