// Finds similar items without comparing all pairs: only items that share a key are compared, the rarest keys first.
//
// It finds every pair that shares a key as long as `budget` and `most` are not reached, and is approximate beyond.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "core/hash.hpp"

namespace threadsift::learn {

struct Neighbour {
    std::uint32_t item;
    float similarity;
};

// For each item, the most similar first. Each pair is listed at both ends.
using Neighbours = std::vector<std::vector<Neighbour>>;

// Symmetric, and called from many threads at once.
using Similarity = std::function<float(std::uint32_t, std::uint32_t)>;

struct NeighbourOptions {
    float least = 0;            // the lowest similarity of a neighbour
    std::size_t budget = 2000;  // how many holders of its keys are looked at for one item
    std::size_t most = 50;      // how many of them, those that share the most rare keys, are compared with it
};

Neighbours find_neighbours(std::span<const std::vector<Hash>> keys, const Similarity& similarity,
                           const NeighbourOptions& options);

// Keys for dense vectors (Charikar 2002): two vectors at the angle a share each with probability (1 - a / pi) ^ bits.
class HyperplaneKeys {
public:
    HyperplaneKeys(std::size_t dimensions, std::size_t keys, std::size_t bits);
    std::vector<Hash> operator()(std::span<const float> vector) const;

private:
    std::size_t keys_;
    std::size_t bits_;
    std::vector<float> normals_;  // for each dimension, its share in each plane
};

}  // namespace threadsift::learn
