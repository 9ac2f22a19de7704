// Multinomial logistic regression, which is also the maximum-entropy classifier.
#pragma once

#include <span>
#include <vector>

#include "learn/sparse.hpp"

namespace threadsift::learn {

// Class 0 is the reference and always scores 0, so two classes need one weight a column.
struct Logistic {
    std::uint32_t classes = 2;
    std::vector<float> weights;  // classes - 1 for each column
    std::vector<float> bias;     // classes - 1

    float weight(std::uint32_t column, std::uint32_t label) const {
        return label == 0 ? 0 : weights.at(std::size_t{column} * (classes - 1) + label - 1);
    }

    // Log odds of each class against class 0.
    std::vector<float> scores(std::span<const Cell> row) const;
    std::vector<float> probabilities(std::span<const Cell> row) const;

    // Weights are rounded to 12 bits.
    Json save() const;
    static Logistic load(const Json& saved);
};

struct LogisticOptions {
    double c = 1;                            // as in scikit-learn: larger follows the data more closely
    std::span<const float> example_weights;  // empty: all 1
    // `classes` scores for each example that are added to the model's own: another model's, to learn what it misses.
    std::span<const float> offsets;
    int max_steps = 200;
    std::span<const std::size_t> members;  // the examples to fit; empty: all
    std::span<const float> column_scales;  // a larger one penalises its column less; empty: all 1
};

Logistic fit_logistic(std::span<const Row> rows, std::span<const int> labels, std::uint32_t columns,
                      std::uint32_t classes, const LogisticOptions& options = {});

float sigmoid(float score);
void softmax(std::span<float> scores);
int argmax(std::span<const float> values);

}  // namespace threadsift::learn
