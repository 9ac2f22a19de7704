#include "problems/centre.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <ranges>

#include <ankerl/unordered_dense.h>

#include "problems/lexicon.hpp"

namespace threadsift::problems {
namespace {

constexpr std::size_t most_terms = 64;  // of a centre; a single report has fewer

void add_vector(text::Vector& sum, const text::Vector& vector, float share) {
    sum.resize(std::max(sum.size(), vector.size()));
    for (std::size_t i = 0; i < vector.size(); ++i) sum[i] += share * vector[i];
}

}  // namespace

float Centre::weight_of(std::uint32_t term) const {
    const auto found = std::ranges::lower_bound(terms, term, {}, &Term::id);
    return found != terms.end() && found->id == term ? found->weight : 0;
}

void Centre::measure() {
    float squares = text::dot(vector, vector);
    what = how = {};
    for (const Term& term : terms) {
        squares += term.weight * term.weight;
        if ((term.id & tells_what) != 0 && term.weight > what.weight) what = term;
        if ((term.id & tells_how) != 0 && term.weight > how.weight) how = term;
    }
    length = std::sqrt(squares);
}

float mean_similarity(const Centre& one, const Centre& other) {
    float sum = one.vector.empty() || other.vector.empty() ? 0 : text::dot(one.vector, other.vector);
    // Walking both lists at once would make each step wait for the one before. So the leading bits of the ids first
    // rule out nearly all terms that the two do not share, without a branch.
    constexpr int index_bits = 10;
    const auto slot_of = [](const Term& term) { return term.id >> (32 - index_bits); };
    std::array<std::uint8_t, 1 << index_bits> firsts{};  // 1 + the place of the first of `one`'s terms with those bits
    for (std::size_t i = one.terms.size(); i > 0; --i) firsts[slot_of(one.terms[i - 1])] = i;
    std::array<const Term*, most_terms> likely;
    std::size_t count = 0;
    for (const Term& term : other.terms | std::views::take(most_terms)) {
        likely[count] = &term;
        count += static_cast<std::size_t>(firsts[slot_of(term)] != 0);
    }
    for (const Term* right : std::span(likely).first(count)) {
        const Term* left = &one.terms[firsts[slot_of(*right)] - 1];
        while (left->id < right->id && left != &one.terms.back()) ++left;
        sum += static_cast<float>(left->id == right->id) * left->weight * right->weight;
    }
    return sum;
}

float cosine(const Centre& one, const Centre& other) {
    const float lengths = one.length * other.length;
    return lengths > 0 ? mean_similarity(one, other) / lengths : 0;
}

void keep_heaviest(Terms& terms, std::size_t count) {
    // Positive floats are ordered as their bits are, so the bar can be found bit by bit, by counting alone.
    const auto bits_of = [](const Term& term) { return std::bit_cast<std::int32_t>(term.weight); };
    std::int32_t bar = 0;
    std::size_t reaching = terms.size();
    for (std::int32_t bit = 1 << 30; bit != 0 && reaching > count; bit >>= 1) {
        std::uint32_t above = 0;
        for (const Term& term : terms) above += static_cast<std::uint32_t>(bits_of(term) >= (bar | bit));
        if (above < count) continue;
        bar |= bit;
        reaching = above;
    }
    std::erase_if(terms, [&](const Term& term) { return bits_of(term) < bar; });
    if (!std::ranges::is_sorted(terms, {}, &Term::id)) std::ranges::sort(terms, {}, &Term::id);
    while (terms.size() > count) terms.erase(std::ranges::find(terms, bar, bits_of));
}

Centre mean_of(std::span<const Centre* const> parts) {
    Centre mean{.size = 0};
    for (const Centre* part : parts) mean.size += part->size;
    ankerl::unordered_dense::map<std::uint32_t, float> sums;
    sums.reserve(2 * most_terms);
    for (const Centre* part : parts) {
        const float share = static_cast<float>(part->size) / static_cast<float>(mean.size);
        for (const Term& term : part->terms) sums[term.id] += share * term.weight;
        add_vector(mean.vector, part->vector, share);
    }
    mean.terms.reserve(sums.size());
    for (const auto& [id, weight] : sums) mean.terms.push_back({id, weight});
    keep_heaviest(mean.terms, most_terms);
    mean.terms.shrink_to_fit();
    mean.measure();
    return mean;
}

void absorb(Centre& centre, const Centre& other) { centre = mean_of(std::array<const Centre*, 2>{&centre, &other}); }

}  // namespace threadsift::problems
