// How much each term counts in this forum.
//
// Rarity alone would group reports by model names and turns of phrase. So a term also counts for how far the
// symptoms and components of the reports that have it differ from those of all reports.
#pragma once

#include <map>
#include <span>

#include <ankerl/unordered_dense.h>

#include "problems/centre.hpp"

namespace threadsift::problems {

class Weights {
public:
    Weights() = default;
    explicit Weights(std::span<const Wording* const> wordings);
    // From what terms() and mean_vector() gave.
    Weights(const Terms& terms, text::Vector mean_vector);

    Terms terms() const;
    const text::Vector& mean_vector() const { return mean_vector_; }

    Centre point_of(const Wording& wording) const;

private:
    void append_block(Terms& point, Terms terms, std::size_t count, float share) const;

    static constexpr std::uint32_t unknown_term = 0;  // holds the weight of a term that no two reports had
    ankerl::unordered_dense::map<std::uint32_t, float> weights_;
    text::Vector mean_vector_;
};

// A forum's everyday words are rare among other forums' reports, and would there tie its different faults together.
// So each large source has weights of its own, and the rest use those of all reports.
struct SourceWeights {
    static constexpr Hash all_sources = 0;

    std::map<Hash, Weights> by_source{{all_sources, {}}};

    static SourceWeights fit(std::span<const Report> reports);
    Centre point_of(const Report& report) const;
};

}  // namespace threadsift::problems
