// A semi-Markov conditional random field (Sarawagi and Cohen 2004) over a lattice: spans that overlap compete.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "features/lattice.hpp"
#include "learn/cue_table.hpp"

namespace threadsift::features {

// The probability of each span, over all choices of spans that do not overlap, each weighed by exp(its total score).
std::vector<float> span_probabilities(const Lattice& lattice, std::span<const float> scores);

struct Example {
    Lattice lattice;
    std::vector<Hash> phrases;  // the labelled ones, by phrase_key
};

struct SpanOptions {
    std::uint32_t min_threads = 1;  // a cue that fewer threads have gets no weight
    std::uint64_t seed = 1;
};

class SpanModel {
public:
    // What a word adds to a span: for lying in it, for being its first, its last, and its only word.
    using Roles = std::array<float, 4>;

    SpanModel() = default;
    explicit SpanModel(const Json& saved);
    Json save() const;

    // This model, changed to fit the examples.
    SpanModel fitted(std::span<const Example* const> examples, const SpanOptions& options) const;

    std::vector<float> scores(const Lattice& lattice) const;

private:
    using Table = learn::CueTable<Roles>;

    Table by_cue_;  // a span's own cues use the first role only
    std::vector<Roles> by_meaning_;
};

}  // namespace threadsift::features
