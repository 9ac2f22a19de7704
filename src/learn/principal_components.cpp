#include "learn/principal_components.hpp"

#include <eigen3/Eigen/Eigenvalues>

namespace threadsift::learn {

std::vector<std::vector<float>> principal_components(std::span<const std::vector<float>> points, std::size_t count) {
    if (points.empty()) return {};
    const auto size = static_cast<Eigen::Index>(points.front().size());
    Eigen::MatrixXf centred(size, std::ssize(points));
    for (Eigen::Index i = 0; i < centred.cols(); ++i) centred.col(i) = Eigen::VectorXf::Map(points[i].data(), size);
    centred.colwise() -= centred.rowwise().mean().eval();

    const Eigen::MatrixXf scatter = centred * centred.transpose();
    const Eigen::MatrixXf axes = Eigen::SelfAdjointEigenSolver<Eigen::MatrixXf>(scatter).eigenvectors();  // widest last
    std::vector reduced(points.size(), std::vector<float>(count));
    for (Eigen::Index i = 0; i < centred.cols(); ++i)
        for (Eigen::Index axis = 0; axis < std::min<Eigen::Index>(count, size); ++axis)
            reduced[i][axis] = axes.col(size - 1 - axis).dot(centred.col(i));
    return reduced;
}

}  // namespace threadsift::learn
