// The few phrases of a thread that the span model favours, each described as a whole, beside its rivals.
#pragma once

#include <vector>

#include "features/span_model.hpp"

namespace threadsift::features {

struct Candidate {
    const Lattice::Span* span;  // its likeliest mention
    float likelihood;           // of that mention
    std::vector<float> row;     // for the trees
};

// The likeliest first.
std::vector<Candidate> candidates_of(const Lattice& lattice, const SpanModel& model, std::size_t most);

}  // namespace threadsift::features
