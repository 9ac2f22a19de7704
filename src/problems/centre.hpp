// A report, or a group of them, as a point: weighted terms, and in `best` also a vector.
#pragma once

#include <span>
#include <string>

#include "problems/report.hpp"

namespace threadsift::problems {

// A word tells of a problem when it has this share of the weight of the heaviest of its kind.
inline constexpr float telling_share = 0.25F;

// The mean of `size` points of unit length, so the product of two centres is the mean similarity of their reports.
struct Centre {
    Terms terms;
    text::Vector vector;
    std::uint32_t size = 1;
    // These follow from the terms and the vector, by measure().
    float length = 0;
    Term what{};  // its gist: the heaviest subject, and the heaviest way of failing
    Term how{};

    float weight_of(std::uint32_t term) const;
    void measure();
    bool states_gist_of(const Centre& other) const {
        return weight_of(other.what.id) > 0 && weight_of(other.how.id) > 0;
    }
};

float mean_similarity(const Centre& one, const Centre& other);
float cosine(const Centre& one, const Centre& other);

// Only the heaviest terms are kept.
Centre mean_of(std::span<const Centre* const> parts);
void absorb(Centre& centre, const Centre& other);

// Leaves them in order of id. Weights must not be negative; of equal ones, the higher id stays.
void keep_heaviest(Terms& terms, std::size_t count);

}  // namespace threadsift::problems
