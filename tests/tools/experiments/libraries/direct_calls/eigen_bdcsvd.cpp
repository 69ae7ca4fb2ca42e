#include <Eigen/SVD>
#include <iostream>

int main() {
  int rows[] = {0, 2, 3, 3, 3, 4, 4, 5, 6, 6, 7, 7, 9, 10, 11, 13, 14, 15, 15, 15};
  int columns[] = {15, 12, 0, 6, 13, 0, 1, 5, 0, 4, 10, 11, 8, 12, 7, 11, 5, 8, 13, 15};
  Eigen::MatrixXd matrix = Eigen::MatrixXd::Zero(16, 16);
  for (int i = 0; i < 20; i++) matrix(rows[i], columns[i]) = 1;
  Eigen::BDCSVD<Eigen::MatrixXd> found(matrix, Eigen::ComputeThinU | Eigen::ComputeThinV);
  std::cout << found.singularValues()[4];  // It is √2, as JacobiSVD says.
}
