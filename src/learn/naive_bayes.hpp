// Multinomial naive Bayes. A row holds counts; a negative value counts as 0.
#pragma once

#include <span>
#include <vector>

#include "learn/sparse.hpp"

namespace threadsift::learn {

class NaiveBayes {
public:
    NaiveBayes() = default;
    // `smoothing` is added to the count of every column in every class; the priors get Laplace's 1.
    NaiveBayes(std::span<const Row> rows, std::span<const int> labels, std::uint32_t columns, std::uint32_t classes,
               double smoothing = 1);
    explicit NaiveBayes(const Json& saved);
    Json save() const;

    // log P(row | class) for each class, without the priors.
    std::vector<float> log_likelihoods(std::span<const Cell> row) const;
    const std::vector<float>& log_priors() const { return log_priors_; }
    std::vector<float> probabilities(std::span<const Cell> row) const;

private:
    std::vector<float> log_priors_;
    std::vector<float> log_shares_;  // log P(column | class), a column's classes together
};

}  // namespace threadsift::learn
