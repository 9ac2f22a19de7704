#include "learn/neighbours.hpp"

#include <algorithm>
#include <cmath>

#include <ankerl/unordered_dense.h>

#include "core/parallel.hpp"
#include "learn/sampling.hpp"

namespace threadsift::learn {
namespace {

using Holders = std::vector<std::uint32_t>;  // in rising order
using Index = ankerl::unordered_dense::map<Hash, Holders>;

std::vector<std::uint32_t> likely_neighbours(std::uint32_t item, std::span<const Hash> keys, const Index& index,
                                             std::size_t items, const NeighbourOptions& options) {
    std::vector<std::span<const std::uint32_t>> lists;
    for (const Hash key : keys) lists.emplace_back(index.at(key));
    std::ranges::stable_sort(lists, {}, [](const auto& list) { return list.size(); });

    thread_local std::vector<float> shared;  // all 0 between calls
    shared.resize(items);
    std::vector<std::uint32_t> met;
    std::size_t left = options.budget;
    for (std::span<const std::uint32_t> list : lists) {
        const float weight = std::log1p(static_cast<float>(items) / static_cast<float>(list.size()));
        if (list.size() > left) {
            // Those around the item itself, so that a crowd of equal items still forms one chain.
            const auto own = static_cast<std::size_t>(std::ranges::lower_bound(list, item) - list.begin());
            list = list.subspan(std::min(own - std::min(own, left / 2), list.size() - left), left);
        }
        left -= list.size();
        for (const std::uint32_t other : list) {
            if (shared[other] == 0 && other != item) met.push_back(other);
            shared[other] += weight;
        }
    }
    const auto order = [&](std::uint32_t other) {
        return std::tuple(-shared[other], std::abs(std::int64_t{other} - item), other);
    };
    const std::size_t kept = std::min(met.size(), options.most);
    std::ranges::nth_element(met, met.begin() + static_cast<std::ptrdiff_t>(kept), {}, order);
    shared[item] = 0;
    for (const std::uint32_t other : met) shared[other] = 0;
    met.resize(kept);
    return met;
}

}  // namespace

Neighbours find_neighbours(std::span<const std::vector<Hash>> keys, const Similarity& similarity,
                           const NeighbourOptions& options) {
    Index index;
    for (std::uint32_t item = 0; item < keys.size(); ++item)
        for (const Hash key : keys[item])
            if (Holders& holders = index[key]; holders.empty() || holders.back() != item) holders.push_back(item);

    const Neighbours found = parallel_map(keys.size(), [&](std::uint32_t item) {
        std::vector<Neighbour> near;
        for (const std::uint32_t other : likely_neighbours(item, keys[item], index, keys.size(), options))
            if (const float value = similarity(std::min(item, other), std::max(item, other)); value >= options.least)
                near.push_back({other, value});
        return near;
    });
    Neighbours neighbours = found;
    for (std::uint32_t item = 0; item < found.size(); ++item)
        for (const auto [other, value] : found[item]) neighbours[other].push_back({item, value});
    parallel_for(neighbours.size(), [&](std::size_t item) {
        auto& near = neighbours[item];
        std::ranges::sort(near, {}, [](Neighbour other) { return std::pair(-other.similarity, other.item); });
        near.erase(std::ranges::unique(near, {}, &Neighbour::item).begin(), near.end());
    });
    return neighbours;
}

HyperplaneKeys::HyperplaneKeys(std::size_t dimensions, std::size_t keys, std::size_t bits)
    : keys_(keys), bits_(bits), normals_(dimensions * keys * bits) {
    Random random;
    for (float& value : normals_)
        value = static_cast<float>(random.uniform() + random.uniform() + random.uniform() - 1.5);
}

std::vector<Hash> HyperplaneKeys::operator()(std::span<const float> vector) const {
    std::vector<float> sides(keys_ * bits_);
    for (std::size_t at = 0; at < vector.size(); ++at) {
        const float* normal = &normals_[at * sides.size()];
        const float value = vector[at];
        for (std::size_t plane = 0; plane < sides.size(); ++plane) sides[plane] += value * normal[plane];
    }
    std::vector<Hash> keys(keys_);
    for (std::size_t plane = 0; plane < sides.size(); ++plane)
        keys[plane / bits_] = keys[plane / bits_] << 1 | (sides[plane] > 0);
    for (std::size_t key = 0; key < keys_; ++key) keys[key] = combine("hyperplanes"_hash + key, keys[key]);
    return keys;
}

}  // namespace threadsift::learn
