// Chains of hidden states: the likeliest path, the probability of each step, and a hidden Markov model.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "core/json.hpp"

namespace threadsift::learn {

using StatePath = std::vector<int>;

// Scores a path by the sum of its steps. The first step comes from the extra state `states`.
struct Chain {
    std::size_t length = 0;
    int states = 0;
    std::function<double(std::size_t position, int from, int to)> score;
};

// The path with the highest score. A step that cannot be taken may score minus infinity.
StatePath viterbi(const Chain& chain);

// When a path's probability is in proportion to the exponential of its score, which must be finite.
struct ChainPosterior {
    double log_total = 0;  // of those exponentials
    int states = 0;
    std::vector<double> steps;

    double step(std::size_t position, int from, int to) const {
        return steps[(position * (states + 1) + from) * states + to];
    }
};
ChainPosterior forward_backward(const Chain& chain);

// The transitions of a hidden Markov model. Emissions are the caller's, so any classifier can give them.
class Hmm {
public:
    Hmm() = default;
    // Counts with Laplace's smoothing. A state depends on the `order` (1 or 2) before it. In a path, -1 is a state
    // that is not known.
    Hmm(std::span<const StatePath> paths, int states, int order = 1);
    explicit Hmm(const Json& saved);
    Json save() const;

    // log P(to | before_last, last), where `states` stands for the start. The first order ignores `before_last`.
    double log_transition(int before_last, int last, int to) const;

    // The path that maximises the sum of log emission + gamma * log transition.
    StatePath decode(std::span<const std::vector<float>> log_emissions, double gamma = 1) const;

private:
    std::size_t row_of(int before_last, int last) const;

    int states_ = 0;
    int order_ = 1;
    std::vector<double> log_transitions_;
};

}  // namespace threadsift::learn
