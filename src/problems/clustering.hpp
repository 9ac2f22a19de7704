// Groups points by average linkage over a graph of near neighbours, in time that grows with their number.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "problems/neighbours.hpp"

namespace threadsift::problems {

struct Group {
    std::vector<std::uint32_t> members;  // indexes of points, in rising order
    Centre centre;
};

// Joins the most alike first, while they are at least `least` alike. Every point is in one group.
std::vector<Group> agglomerate(std::span<const Centre> points, Likeness likeness, float least);

// The groups of two or more that the points form when their mean similarity must reach `least`.
std::vector<Group> form_groups(std::span<const Centre> points, float least);

// Moves each point to the nearest centre if `admits` agrees, and else to none. `fit` is their cosine.
using Admits = std::function<bool(std::size_t point, const Centre& centre, float fit)>;
std::vector<Group> reassign(std::span<const Centre> points, std::vector<Group> groups, const Admits& admits);

// Joins the groups whose centres have a cosine of at least `least`, or a little less with the same gist: one
// fault, found twice.
std::vector<Group> join_twins(std::vector<Group> groups, float least);

Centre centre_of(std::span<const Centre> points, std::span<const std::uint32_t> members);

}  // namespace threadsift::problems
