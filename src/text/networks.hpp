// The readers' networks, as models/recipes/reader/network.py defines them, under the same names.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "learn/matrix.hpp"

namespace threadsift::text {

inline constexpr std::size_t bearing_column = 5;

// The matrices have a row for each piece.
struct NetworkOutput {
    learn::Matrix states;
    learn::Matrix marks;
    std::vector<float> verdicts;
    std::vector<float> fault;
    std::vector<float> meaning;  // only from the large network
};

// There must be from 1 to default_max_pieces ids.
NetworkOutput run_large_network(std::span<const std::int32_t> ids);
NetworkOutput run_small_network(std::span<const std::int32_t> ids);

// The large network's, a row each, for texts whose ids follow one another.
learn::Matrix meanings_of(std::span<const std::int32_t> ids, std::span<const std::size_t> lengths);

}  // namespace threadsift::text
