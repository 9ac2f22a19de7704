#include "learn/hmm.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "core/models.hpp"
#include "learn/soundness.hpp"

namespace threadsift::learn {
namespace {

constexpr double impossible = -std::numeric_limits<double>::infinity();

// Scales the values to sum to 1, and returns what they summed to.
double normalize(std::span<double> values) {
    const double total = std::accumulate(values.begin(), values.end(), 0.0);
    for (double& value : values) value /= total;
    return total;
}

}  // namespace

StatePath viterbi(const Chain& chain) {
    if (chain.length == 0) return {};
    const int states = chain.states;
    std::vector<double> best(states);
    for (int to = 0; to < states; ++to) best[to] = chain.score(0, states, to);
    std::vector<int> came_from(chain.length * states);
    for (std::size_t position = 1; position < chain.length; ++position) {
        std::vector<double> next(states, impossible);
        for (int to = 0; to < states; ++to) {
            for (int from = 0; from < states; ++from) {
                const double score = best[from] + chain.score(position, from, to);
                if (score <= next[to]) continue;
                next[to] = score;
                came_from[position * states + to] = from;
            }
        }
        best = std::move(next);
    }
    StatePath path(chain.length);
    path.back() = static_cast<int>(std::ranges::max_element(best) - best.begin());
    for (std::size_t position = chain.length - 1; position > 0; --position)
        path[position - 1] = came_from[position * states + path[position]];
    return path;
}

ChainPosterior forward_backward(const Chain& chain) {
    const int states = chain.states;
    const std::size_t block = static_cast<std::size_t>(states + 1) * states;
    ChainPosterior posterior{.states = states, .steps = std::vector<double>(chain.length * block)};
    const auto steps_at = [&](std::size_t position) {
        return std::span(posterior.steps).subspan(position * block, block);
    };

    // Forwards, each step gets its probability given the positions up to its own.
    std::vector<std::vector<double>> reached(chain.length + 1, std::vector<double>(states + 1));
    reached[0][states] = 1;
    for (std::size_t position = 0; position < chain.length; ++position) {
        const auto steps = steps_at(position);
        for (int from = 0; from <= states; ++from)
            for (int to = 0; to < states && reached[position][from] > 0; ++to)
                steps[from * states + to] = reached[position][from] * std::exp(chain.score(position, from, to));
        posterior.log_total += std::log(normalize(steps));
        for (std::size_t i = 0; i < block; ++i) reached[position + 1][i % states] += steps[i];
    }
    // Backwards, the steps into each state are scaled to its probability given all positions.
    std::vector<double> certain = reached.back();
    for (std::size_t position = chain.length; position-- > 0;) {
        const auto steps = steps_at(position);
        std::vector<double> earlier(states + 1);
        for (std::size_t i = 0; i < block; ++i) {
            if (steps[i] > 0) steps[i] *= certain[i % states] / reached[position + 1][i % states];
            earlier[i / states] += steps[i];
        }
        certain = std::move(earlier);
    }
    return posterior;
}

Hmm::Hmm(std::span<const StatePath> paths, int states, int order)
    : states_(states), order_(order), log_transitions_(row_of(states, states) + states, 1) {
    for (const StatePath& path : paths) {
        int before_last = states;
        int last = states;
        for (const int state : path) {
            if (state >= 0 && last >= 0 && (order == 1 || before_last >= 0))
                ++log_transitions_[row_of(before_last, last) + state];
            before_last = std::exchange(last, state);
        }
    }
    for (std::size_t row = 0; row < log_transitions_.size(); row += states)
        normalize(std::span(log_transitions_).subspan(row, states));
    for (double& value : log_transitions_) value = std::log(value);
}

Hmm::Hmm(const Json& saved)
    : states_(saved.at("states")),
      order_(saved.at("order")),
      log_transitions_(unpack<double>(saved.at("log_transitions"))) {
    constexpr int most_states = 1000;
    require_sound(states_ > 0 && states_ <= most_states &&
                  log_transitions_.size() == row_of(states_, states_) + states_);
}

Json Hmm::save() const { return {{"states", states_}, {"order", order_}, {"log_transitions", pack(log_transitions_)}}; }

std::size_t Hmm::row_of(int before_last, int last) const {
    return static_cast<std::size_t>((order_ == 1 ? 0 : before_last * (states_ + 1)) + last) * states_;
}

double Hmm::log_transition(int before_last, int last, int to) const {
    return log_transitions_[row_of(before_last, last) + to];
}

StatePath Hmm::decode(std::span<const std::vector<float>> log_emissions, double gamma) const {
    for (const std::vector<float>& emissions : log_emissions) require_sound(std::ssize(emissions) == states_);
    const auto step = [&](std::size_t position, int before_last, int last, int to) {
        return log_emissions[position][to] + gamma * log_transition(before_last, last, to);
    };
    if (order_ == 1)
        return viterbi({log_emissions.size(), states_,
                        [&](std::size_t position, int from, int to) { return step(position, 0, from, to); }});

    // The second order is a first-order chain over pairs: last * states + current.
    StatePath path =
        viterbi({log_emissions.size(), (states_ + 1) * states_, [&](std::size_t position, int from, int to) {
                     const int last = position == 0 ? states_ : from % states_;
                     if (to / states_ != last) return impossible;
                     return step(position, position == 0 ? states_ : from / states_, last, to % states_);
                 }});
    for (int& pair : path) pair %= states_;
    return path;
}

}  // namespace threadsift::learn
