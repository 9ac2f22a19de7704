#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <ankerl/unordered_dense.h>

#include "core/hash.hpp"
#include "core/json.hpp"

namespace threadsift::learn {

struct Cell {
    std::uint32_t column;
    float value;
};

// One example: its non-zero cells, in any order.
using Row = std::vector<Cell>;

// Appends `values` as the columns from `first_column` on, each times `scale`.
void append_dense(Row& row, std::uint32_t first_column, std::span<const float> values, float scale = 1);

// The hashed terms of one example, repeats included.
using Bag = std::vector<Hash>;

// Gives each known term a column. It holds 32-bit hashes and counts, never the terms themselves.
class Vocabulary {
public:
    Vocabulary() = default;
    // Keeps the terms that at least `min_count` bags hold. For a shipped model, a bag is a thread and that is 5.
    Vocabulary(std::span<const Bag> bags, std::uint32_t min_count);
    explicit Vocabulary(const Json& saved);
    Json save() const;

    std::uint32_t size() const { return static_cast<std::uint32_t>(keys_.size()); }

    static constexpr std::uint32_t unknown = ~std::uint32_t{0};
    std::uint32_t column_of(Hash term) const {
        const auto found = columns_.find(static_cast<std::uint32_t>(term));
        return found == columns_.end() ? unknown : found->second;
    }
    float idf(std::uint32_t column) const { return idf_[column]; }

    // These three give their cells in order of column, and leave out unknown terms.
    Row counts(std::span<const Hash> bag) const;
    Row binary(std::span<const Hash> bag) const;
    Row tf_idf(std::span<const Hash> bag) const;  // (1 + log tf) * idf, of unit length

private:
    void index();

    std::vector<std::uint32_t> keys_;
    std::vector<std::uint32_t> bag_counts_;
    std::uint32_t bags_ = 0;
    std::vector<float> idf_;
    ankerl::unordered_dense::map<std::uint32_t, std::uint32_t> columns_;
};

}  // namespace threadsift::learn
