#pragma once

#include <cstddef>
#include <span>

namespace threadsift::learn {

// Of one class against the rest. A ratio over nothing is 0.
struct Confusion {
    std::size_t true_positives = 0;
    std::size_t false_positives = 0;
    std::size_t false_negatives = 0;
    std::size_t true_negatives = 0;

    void add(bool truth, bool said);
    double accuracy() const;
    double precision() const;
    double recall() const;
    double f(double beta = 1) const;
};

// A label is positive when it is not 0.
Confusion confusion_at(std::span<const int> labels, std::span<const float> scores, double threshold);
double auc(std::span<const int> labels, std::span<const float> scores);
double log_loss(std::span<const int> labels, std::span<const float> probabilities);

// The expected calibration error over ten equal bins.
double calibration_error(std::span<const int> labels, std::span<const float> probabilities);

}  // namespace threadsift::learn
