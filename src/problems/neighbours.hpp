// Finds the centres most like a point at a cost that does not grow with their number: the point's heaviest terms
// each name the few centres in which they weigh most, and the likeliest of those are measured exactly.
#pragma once

#include <span>
#include <vector>

#include <ankerl/unordered_dense.h>

#include "problems/centre.hpp"

namespace threadsift::problems {

using Likeness = float (*)(const Centre&, const Centre&);

struct Neighbour {
    std::uint32_t index;
    float likeness;
};

class Neighbours {
public:
    // The centres must outlive it.
    explicit Neighbours(std::span<const Centre> centres);

    // The most alike first. Safe from many threads at once.
    std::vector<Neighbour> nearest(const Centre& point, Likeness likeness, std::size_t count) const;

private:
    std::span<const Centre> centres_;
    ankerl::unordered_dense::map<std::uint32_t, std::vector<Neighbour>> postings_;
};

}  // namespace threadsift::problems
