#include "problems/neighbours.hpp"

#include <algorithm>

namespace threadsift::problems {
namespace {

constexpr std::size_t indexed_terms = 12;
constexpr std::size_t asked_terms = 10;
constexpr std::size_t longest_posting = 96;
constexpr std::size_t measured_centres = 20;

bool is_nearer(const Neighbour& one, const Neighbour& other) {
    return one.likeness != other.likeness ? one.likeness > other.likeness : one.index < other.index;
}

void keep_nearest(std::vector<Neighbour>& neighbours, std::size_t count) {
    if (neighbours.size() <= count) return;
    std::nth_element(neighbours.begin(), neighbours.begin() + static_cast<std::ptrdiff_t>(count), neighbours.end(),
                     [](const Neighbour& one, const Neighbour& other) { return is_nearer(one, other); });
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
    std::vector<Neighbour> found;
    found.reserve(asked_terms * longest_posting);
    for (const Term& term : heaviest(point.terms, asked_terms)) {
        const auto posting = postings_.find(term.id);
        if (posting == postings_.end()) continue;
        for (const auto& [index, weight] : posting->second) {
            if (sums[index] == 0) found.push_back({index, 0});
            sums[index] += term.weight * weight;
        }
    }
    for (Neighbour& neighbour : found) neighbour.likeness = std::exchange(sums[neighbour.index], 0);
    keep_nearest(found, measured_centres);
    for (Neighbour& neighbour : found) neighbour.likeness = likeness(point, centres_[neighbour.index]);
    std::ranges::sort(found, is_nearer);
    return {found.begin(), found.begin() + static_cast<std::ptrdiff_t>(std::min(count, found.size()))};
}

}  // namespace threadsift::problems
