#include "learn/naive_bayes.hpp"

#include <algorithm>
#include <cmath>

#include "core/models.hpp"
#include "learn/logistic.hpp"
#include "learn/soundness.hpp"

namespace threadsift::learn {

NaiveBayes::NaiveBayes(std::span<const Row> rows, std::span<const int> labels, std::uint32_t columns,
                       std::uint32_t classes, double smoothing) {
    std::vector<double> members(classes, 1);
    std::vector<double> totals(classes, smoothing * columns);
    std::vector<double> counts(std::size_t{columns} * classes, smoothing);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        ++members[labels[i]];
        for (const auto [column, value] : rows[i]) {
            counts[std::size_t{column} * classes + labels[i]] += std::max(value, 0.0F);
            totals[labels[i]] += std::max(value, 0.0F);
        }
    }
    for (const double count : members) log_priors_.push_back(std::log(count / (rows.size() + classes)));
    for (std::size_t i = 0; i < counts.size(); ++i) log_shares_.push_back(std::log(counts[i] / totals[i % classes]));
}

NaiveBayes::NaiveBayes(const Json& saved)
    : log_priors_(unpack<float>(saved.at("priors"))), log_shares_(unpack<float>(saved.at("shares"))) {}

Json NaiveBayes::save() const { return {{"priors", pack(log_priors_)}, {"shares", pack(log_shares_)}}; }

std::vector<float> NaiveBayes::log_likelihoods(std::span<const Cell> row) const {
    require_sound(!log_priors_.empty());
    require_columns(row, log_shares_.size() / log_priors_.size());
    std::vector<float> sums(log_priors_.size());
    for (const auto [column, value] : row) {
        const float* shares = &log_shares_[column * sums.size()];
        for (std::size_t label = 0; label < sums.size(); ++label) sums[label] += std::max(value, 0.0F) * shares[label];
    }
    return sums;
}

std::vector<float> NaiveBayes::probabilities(std::span<const Cell> row) const {
    std::vector<float> scores = log_likelihoods(row);
    std::ranges::transform(scores, log_priors_, scores.begin(), std::plus{});
    softmax(scores);
    return scores;
}

}  // namespace threadsift::learn
