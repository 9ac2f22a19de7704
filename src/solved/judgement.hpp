// What the models make of a conversation.
#pragma once

#include <array>
#include <cmath>
#include <vector>

#include "core/analysis.hpp"

namespace threadsift::solved {

inline constexpr std::size_t role_count = role_names.size();

// A probability for each role.
struct RoleShares : std::array<float, role_count> {
    float of(Role role) const { return (*this)[static_cast<std::size_t>(role)]; }
    // That the writer is somebody with the problem.
    float of_sufferer() const { return of(Role::problem) + of(Role::good_feedback) + of(Role::bad_feedback); }
};

struct TurnJudgement {
    RoleShares roles{};
    // From its own text alone, as log odds: that it holds a working fix, and that its thread is solved.
    float reads_as_fix = 0;
    float reads_as_solved = 0;
    float best = 0;  // the probability that no other reply is better
};

struct Judgement {
    std::vector<TurnJudgement> turns;
    float solved = 0;
};

// Bounded, so that a model's certainty stays a usable input.
inline float log_share(float probability) { return std::log(probability + 1e-3F); }
inline float log_odds(float probability) { return log_share(probability) - log_share(1 - probability); }

}  // namespace threadsift::solved
