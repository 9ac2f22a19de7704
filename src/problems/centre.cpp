#include "problems/centre.hpp"

#include <algorithm>
#include <cmath>

#include <ankerl/unordered_dense.h>

#include "problems/lexicon.hpp"

namespace threadsift::problems {
namespace {

constexpr std::size_t centre_terms = 64;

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
    // Without branches, which would be mispredicted half of the time.
    for (std::size_t i = 0, j = 0; i < one.terms.size() && j < other.terms.size();) {
        const Term left = one.terms[i];
        const Term right = other.terms[j];
        sum += static_cast<float>(left.id == right.id) * left.weight * right.weight;
        i += static_cast<std::size_t>(left.id <= right.id);
        j += static_cast<std::size_t>(right.id <= left.id);
    }
    return sum;
}

float cosine(const Centre& one, const Centre& other) {
    const float lengths = one.length * other.length;
    return lengths > 0 ? mean_similarity(one, other) / lengths : 0;
}

void keep_heaviest(Terms& terms, std::size_t count) {
    if (terms.size() > count) {
        std::ranges::nth_element(terms, terms.begin() + static_cast<std::ptrdiff_t>(count), std::greater(),
                                 [](const Term& term) { return std::pair(term.weight, term.id); });
        terms.resize(count);
    }
    std::ranges::sort(terms, {}, &Term::id);
    terms.shrink_to_fit();
}

Centre mean_of(std::span<const Centre* const> parts) {
    Centre mean{.size = 0};
    for (const Centre* part : parts) mean.size += part->size;
    ankerl::unordered_dense::map<std::uint32_t, float> sums;
    sums.reserve(2 * centre_terms);
    for (const Centre* part : parts) {
        const float share = static_cast<float>(part->size) / static_cast<float>(mean.size);
        for (const Term& term : part->terms) sums[term.id] += share * term.weight;
        add_vector(mean.vector, part->vector, share);
    }
    mean.terms.reserve(sums.size());
    for (const auto& [id, weight] : sums) mean.terms.push_back({id, weight});
    keep_heaviest(mean.terms, centre_terms);
    mean.measure();
    return mean;
}

void absorb(Centre& centre, const Centre& other) { centre = mean_of(std::array<const Centre*, 2>{&centre, &other}); }

}  // namespace threadsift::problems
