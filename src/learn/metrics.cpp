#include "learn/metrics.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace threadsift::learn {
namespace {

double ratio(auto part, auto whole) { return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole); }

}  // namespace

void Confusion::add(bool truth, bool said) {
    ++(truth ? (said ? true_positives : false_negatives) : (said ? false_positives : true_negatives));
}

double Confusion::accuracy() const {
    const std::size_t right = true_positives + true_negatives;
    return ratio(right, right + false_positives + false_negatives);
}

double Confusion::precision() const { return ratio(true_positives, true_positives + false_positives); }
double Confusion::recall() const { return ratio(true_positives, true_positives + false_negatives); }
double Confusion::f(double beta) const {
    return ratio((1 + beta * beta) * precision() * recall(), beta * beta * precision() + recall());
}

Confusion confusion_at(std::span<const int> labels, std::span<const float> scores, double threshold) {
    Confusion confusion;
    for (std::size_t i = 0; i < labels.size(); ++i) confusion.add(labels[i] != 0, scores[i] >= threshold);
    return confusion;
}

double auc(std::span<const int> labels, std::span<const float> scores) {
    std::map<float, std::array<double, 2>> counts;
    for (std::size_t i = 0; i < labels.size(); ++i) ++counts[scores[i]][labels[i] != 0 ? 1 : 0];
    double negatives_below = 0;
    double area = 0;
    for (const auto& [score, count] : counts) {
        area += count[1] * (negatives_below + count[0] / 2);
        negatives_below += count[0];
    }
    return ratio(area, negatives_below * (static_cast<double>(labels.size()) - negatives_below));
}

double log_loss(std::span<const int> labels, std::span<const float> probabilities) {
    double loss = 0;
    for (std::size_t i = 0; i < labels.size(); ++i) {
        loss -= std::log(std::max(labels[i] != 0 ? probabilities[i] : 1 - probabilities[i], 1e-7F));
    }
    return ratio(loss, labels.size());
}

double calibration_error(std::span<const int> labels, std::span<const float> probabilities) {
    std::array<double, 10> gaps{};
    for (std::size_t i = 0; i < labels.size(); ++i) {
        gaps[std::min(gaps.size() - 1, static_cast<std::size_t>(probabilities[i] * gaps.size()))] +=
            probabilities[i] - (labels[i] != 0 ? 1.0 : 0.0);
    }
    double total = 0;
    for (const double gap : gaps) total += std::abs(gap);
    return ratio(total, labels.size());
}

}  // namespace threadsift::learn
