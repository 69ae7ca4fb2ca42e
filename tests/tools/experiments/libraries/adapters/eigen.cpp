// Eigen's two SVDs: `eigen BDCSVD` or `eigen JacobiSVD`.
#include <Eigen/SVD>

#include "serve.hpp"

using Eigen::MatrixXd;

json rows_of(const MatrixXd &matrix) {
  json rows;
  for (auto row : matrix.rowwise()) rows.push_back(std::vector<double>(row.begin(), row.end()));
  return rows;
}

template <class Method> json svd(const json &args) {
  Rows rows = args["matrix"];
  int k = args["k"];
  MatrixXd matrix(rows.size(), rows[0].size());
  for (int i = 0; i < matrix.rows(); i++)
    for (int j = 0; j < matrix.cols(); j++) matrix(i, j) = rows[i][j];
  Method found(matrix, Eigen::ComputeThinU | Eigen::ComputeThinV);
  return {{"u", rows_of(found.matrixU().leftCols(k))},
          {"s", rows_of(found.singularValues().head(k).transpose())[0]},
          {"vt", rows_of(found.matrixV().leftCols(k).transpose())}};
}

int main(int, char **words) {
  Ops methods = {{"BDCSVD", svd<Eigen::BDCSVD<MatrixXd>>},
                 {"JacobiSVD", svd<Eigen::JacobiSVD<MatrixXd>>}};
  serve(std::string("Eigen's ") + words[1], {{"svd", methods.at(words[1])}}, json::object());
}
