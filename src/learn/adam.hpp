// The Adam optimiser (Kingma and Ba, 2015).
#pragma once

#include <span>

#include <Eigen/Core>

namespace threadsift::learn {

class Adam {
public:
    static constexpr float square_decay = 0.99F;

    explicit Adam(Eigen::Index size) : gradient(Eigen::VectorXf::Zero(size)), mean_(gradient), square_(gradient) {}

    // The caller adds to it, and each step empties it.
    Eigen::VectorXf gradient;

    void step(std::span<float> weights, float rate) {
        constexpr float mean_decay = 0.9F;
        constexpr float least_square = 1e-6F;
        unseen_ *= square_decay;
        gradient.array() += 1e-12F;  // idle weights would otherwise decay into slow, subnormal numbers
        mean_ = mean_decay * mean_ + (1 - mean_decay) * gradient;
        square_ = square_decay * square_.array() + (1 - square_decay) * gradient.array().square();
        Eigen::Map<Eigen::ArrayXf>(weights.data(), mean_.size()) -=
            rate * mean_.array() / (square_.array() / (1 - unseen_) + least_square).sqrt();
        gradient.setZero();
    }

private:
    Eigen::VectorXf mean_;
    Eigen::VectorXf square_;
    float unseen_ = 1;
};

}  // namespace threadsift::learn
