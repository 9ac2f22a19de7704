// A report, or a group of them, as a point: weighted terms, and in `best` also a vector.
#pragma once

#include <span>
#include <string>

#include "problems/report.hpp"

namespace threadsift::problems {

// The mean of `size` points of unit length, so the product of two centres is the mean similarity of their reports.
struct Centre {
    Terms terms;
    text::Vector vector;
    std::uint32_t size = 1;
    float length = 0;

    float weight_of(std::uint32_t term) const;
    void measure_length();
};

float mean_similarity(const Centre& one, const Centre& other);
float cosine(const Centre& one, const Centre& other);

// Only the heaviest terms are kept.
Centre mean_of(std::span<const Centre* const> parts);
void absorb(Centre& centre, const Centre& other);

// Leaves them in order of id.
void keep_heaviest(Terms& terms, std::size_t count);

}  // namespace threadsift::problems
