#pragma once

#include <cstdint>
#include <map>
#include <span>

namespace threadsift::learn {

struct BCubed {
    double precision = 0;
    double recall = 0;

    double f() const { return precision == 0 ? 0 : 2 * precision * recall / (precision + recall); }
};

// For each item, the share of its cluster that is in its true group, and of its true group that is in its cluster,
// averaged over all items (Bagga and Baldwin 1998).
inline BCubed b_cubed(std::span<const std::uint64_t> groups, std::span<const std::uint64_t> clusters) {
    std::map<std::uint64_t, double> in_group;
    std::map<std::uint64_t, double> in_cluster;
    std::map<std::pair<std::uint64_t, std::uint64_t>, double> in_both;
    for (std::size_t i = 0; i < groups.size(); ++i) {
        ++in_group[groups[i]];
        ++in_cluster[clusters[i]];
        ++in_both[{groups[i], clusters[i]}];
    }
    BCubed score;
    for (const auto& [pair, shared] : in_both) {
        const double weight = shared / static_cast<double>(groups.size());
        score.precision += weight * shared / in_cluster[pair.second];
        score.recall += weight * shared / in_group[pair.first];
    }
    return score;
}

}  // namespace threadsift::learn
