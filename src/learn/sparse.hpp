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
//
// Looking up hundreds of terms in a row is most of a model's work. A hash table's branches are mispredicted half of
// the time, so that each miss of the cache waits for the one before. Here the sorted keys are entered by their top
// bits and searched without a branch, and the misses overlap.
class Vocabulary {
public:
    Vocabulary() { index({}); }
    // Keeps the terms that at least `min_count` bags hold. For a shipped model, a bag is a thread and that is 5.
    Vocabulary(std::span<const Bag> bags, std::uint32_t min_count);
    explicit Vocabulary(const Json& saved);
    Json save() const;

    std::uint32_t size() const { return static_cast<std::uint32_t>(bag_counts_.size()); }

    static constexpr std::uint32_t unknown = ~std::uint32_t{0};
    std::uint32_t column_of(Hash term) const {
        const auto key = static_cast<std::uint32_t>(term);
        const std::uint32_t start = start_of(key);
        std::uint32_t column = start;
        for (std::uint32_t i = 0; i < reach; ++i) column += entries_[start + i].key < key;
        while (entries_[column].key < key) ++column;
        const std::uint32_t known = (entries_[column].key == key) + (column < size()) == 2;
        return column | (known - 1);
    }
    void prefetch(Hash term) const { __builtin_prefetch(&entries_[start_of(static_cast<std::uint32_t>(term))]); }
    float idf(std::uint32_t column) const { return entries_[column].idf; }

    // These three give their cells in order of column, and leave out unknown terms.
    Row counts(std::span<const Hash> bag) const;
    Row binary(std::span<const Hash> bag) const;
    Row tf_idf(std::span<const Hash> bag) const;  // (1 + log tf) * idf, of unit length

private:
    static constexpr std::uint32_t reach = 3;  // few groups of keys are larger

    struct Entry {
        std::uint32_t key;
        float idf;
    };

    void index(std::span<const std::uint32_t> keys);
    std::uint32_t start_of(std::uint32_t key) const { return starts_[std::uint64_t{key} >> shift_]; }

    std::vector<std::uint32_t> bag_counts_;
    std::uint32_t bags_ = 0;
    std::vector<Entry> entries_;  // in order of key, then a few of the highest key
    std::vector<std::uint32_t> starts_;
    int shift_ = 0;
};

}  // namespace threadsift::learn
