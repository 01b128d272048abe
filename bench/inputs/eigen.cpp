// Solves a linear system in two ways with Eigen.
#include <eigen3/Eigen/Dense>
#include <iostream>

int main() {
  Eigen::MatrixXd a = Eigen::MatrixXd::Random(6, 6);
  Eigen::VectorXd b = Eigen::VectorXd::LinSpaced(6, 1, 6);
  std::cout << a.partialPivLu().solve(b) << a.householderQr().solve(b) << '\n';
}
