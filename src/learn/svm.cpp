#include "learn/svm.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/parallel.hpp"
#include "learn/sampling.hpp"

namespace threadsift::learn {
namespace {

constexpr int max_passes = 100;
constexpr float tolerance = 0.05F;  // of the largest projected gradient
constexpr float odds_per_margin = 2;

// The weight of each column, then the bias.
std::vector<float> separate(const Examples& examples, int positive, const ClassifierOptions& options) {
    const auto ridge = static_cast<float>(0.5 / options.c);
    std::vector<float> curvature;
    curvature.reserve(examples.rows.size());
    for (const Row& row : examples.rows) {
        float squares = 1 + ridge;
        for (const Cell cell : row) squares += cell.value * cell.value;
        curvature.push_back(squares);
    }

    std::vector<float> weights(examples.columns + 1);
    std::vector<float> duals(examples.rows.size());
    std::vector<std::size_t> order(duals.size());
    std::iota(order.begin(), order.end(), 0);
    Random random(options.seed);
    for (int pass = 0; pass < max_passes; ++pass) {
        random.shuffle(order);
        float worst = 0;
        for (const std::size_t i : order) {
            const float sign = examples.labels[i] == positive ? 1 : -1;
            float margin = weights.back();
            for (const auto [column, value] : examples.rows[i]) margin += weights[column] * value;
            const float gradient = sign * margin - 1 + ridge * duals[i];
            if (duals[i] == 0 && gradient >= 0) continue;

            worst = std::max(worst, std::abs(gradient));
            const float change = std::max(-gradient / curvature[i], -duals[i]);
            duals[i] += change;
            for (const auto [column, value] : examples.rows[i]) weights[column] += change * sign * value;
            weights.back() += change * sign;
        }
        if (worst < tolerance) break;
    }
    return weights;
}

}  // namespace

Logistic fit_svm(const Examples& examples, const ClassifierOptions& options) {
    const auto planes = parallel_map(examples.classes, [&](std::size_t label) {
        if (examples.classes == 2 && label == 0) return std::vector<float>(examples.columns + 1);
        return separate(examples, static_cast<int>(label), options);
    });
    Logistic model{.classes = examples.classes};
    for (std::size_t column = 0; column <= examples.columns; ++column) {
        auto& values = column < examples.columns ? model.weights : model.bias;
        for (std::size_t label = 1; label < examples.classes; ++label) {
            values.push_back(odds_per_margin * (planes[label][column] - planes[0][column]));
        }
    }
    return model;
}

}  // namespace threadsift::learn
