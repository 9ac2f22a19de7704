// Models of a few hundred inputs that are all present in every example.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/json.hpp"

namespace threadsift::learn {

using Dense = std::vector<float>;

// Gives each column a mean of 0 and a spread of 1. NaN becomes the mean, and outliers are pulled in.
class Standardizer {
public:
    Standardizer() = default;
    explicit Standardizer(std::span<const Dense* const> rows);
    explicit Standardizer(const Json& saved);
    Json save() const;

    void apply(Dense& row) const;

private:
    Dense means_;
    Dense scales_;
};

struct DenseExample {
    Dense inputs;
    Dense offsets;  // for each class, a score that is added to the network's: another model's, to learn what it misses
    int label = 0;
};

// One hidden layer, learnt with dropout.
class DenseNetwork {
public:
    DenseNetwork() = default;
    DenseNetwork(std::span<const DenseExample* const> examples, std::uint64_t seed);
    explicit DenseNetwork(const Json& saved);
    Json save() const;

    Dense probabilities(const DenseExample& example) const;

private:
    int inputs_ = 0;
    int classes_ = 0;
    Dense weights_;
};

// One of several options was chosen.
struct Choice {
    std::span<const Dense> options;
    std::size_t chosen = 0;
};

// The conditional logit (McFadden, 1974): options share the probability by the softmax of their weighted inputs.
// `c` is as for fit_logistic.
Dense fit_choices(std::span<const Choice> choices, std::size_t columns, double c);
Dense choice_shares(const Dense& weights, std::span<const Dense> options);

}  // namespace threadsift::learn
