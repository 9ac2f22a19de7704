// The best threads for a sum of terms' scores, without scoring most of them: MaxScore, a term at a time (Turtle and
// Flood 1995).
#pragma once

#include <vector>

#include "search/scorers.hpp"

namespace threadsift::search {

// Exactly what score_of would give for every thread, best first. The scorers must be in falling order of bound. It is
// there for the scorers of scorers.hpp.
template <class Scorer>
std::vector<Scored> best_matches(const Index& index, const std::vector<Scorer>& scorers, const Scope& scope,
                                 std::size_t limit);

}  // namespace threadsift::search
