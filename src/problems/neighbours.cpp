#include "problems/neighbours.hpp"

#include <algorithm>
#include <array>

namespace threadsift::problems {
namespace {

constexpr std::size_t indexed_terms = 12;
constexpr std::size_t asked_terms = 10;
constexpr std::size_t longest_posting = 96;
constexpr std::size_t measured_centres = 20;

constexpr auto is_nearer = [](const Neighbour& one, const Neighbour& other) {
    return one.likeness != other.likeness ? one.likeness > other.likeness : one.index < other.index;
};

void keep_nearest(std::vector<Neighbour>& neighbours, std::size_t count) {
    if (neighbours.size() <= count) return;
    // Dealt into `count` hands, the best of each hand reach this bar, so nothing below it can be among the nearest.
    std::vector<float> bests(count);
    for (std::size_t first = 0; first + count <= neighbours.size(); first += count) {
        for (std::size_t hand = 0; hand < count; ++hand) {
            const float best = bests[hand];
            const float dealt = neighbours[first + hand].likeness;
            bests[hand] = dealt > best ? dealt : best;
        }
    }
    const float bar = std::ranges::min(bests);
    std::size_t kept = 0;
    for (const Neighbour one : neighbours) {
        neighbours[kept] = one;
        kept += static_cast<std::size_t>(one.likeness >= bar);
    }
    neighbours.resize(kept);
    std::ranges::nth_element(neighbours, neighbours.begin() + static_cast<std::ptrdiff_t>(count), is_nearer);
    neighbours.resize(count);
}

Terms heaviest(Terms terms, std::size_t count) {
    keep_heaviest(terms, count);
    return terms;
}

}  // namespace

Neighbours::Neighbours(std::span<const Centre> centres) : centres_(centres) {
    for (std::uint32_t i = 0; i < centres.size(); ++i) {
        for (const Term& term : heaviest(centres[i].terms, indexed_terms)) {
            postings_[term.id].push_back({i, term.weight / centres[i].length});
        }
    }
    for (auto& [term, posting] : postings_) keep_nearest(posting, longest_posting);
}

std::vector<Neighbour> Neighbours::nearest(const Centre& point, Likeness likeness, std::size_t count) const {
    thread_local std::vector<float> sums;  // all zero between calls
    if (sums.size() < centres_.size()) sums.resize(centres_.size());
    std::array<std::uint32_t, asked_terms * longest_posting> met;
    std::size_t distinct = 0;
    for (const Term& term : heaviest(point.terms, asked_terms)) {
        const auto posting = postings_.find(term.id);
        if (posting == postings_.end()) continue;
        for (const auto& [index, weight] : posting->second) {
            met[distinct] = index;
            distinct += static_cast<std::size_t>(sums[index] == 0);  // a branch here could not be predicted
            sums[index] += term.weight * weight;
        }
    }
    std::vector<Neighbour> found(distinct);
    for (std::size_t i = 0; i < distinct; ++i) found[i] = {met[i], std::exchange(sums[met[i]], 0)};
    keep_nearest(found, measured_centres);
    for (const Neighbour& neighbour : found) __builtin_prefetch(centres_[neighbour.index].terms.data());
    for (Neighbour& neighbour : found) neighbour.likeness = likeness(point, centres_[neighbour.index]);
    std::ranges::sort(found, is_nearer);
    return {found.begin(), found.begin() + static_cast<std::ptrdiff_t>(std::min(count, found.size()))};
}

}  // namespace threadsift::problems
