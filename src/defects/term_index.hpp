// A vocabulary laid out for looking up hundreds of terms in a row, which is most of a model's work. A hash table's
// branches are mispredicted half of the time, so that each miss of the cache waits for the one before. Here the sorted
// keys are entered by their top bits and searched without a branch, and the misses overlap.
#pragma once

#include <algorithm>
#include <bit>

#include "core/models.hpp"
#include "learn/sparse.hpp"

namespace threadsift::defects {

class TermIndex {
public:
    explicit TermIndex(learn::Vocabulary vocabulary = {}) : vocabulary_(std::move(vocabulary)) {
        const auto keys = unpack<std::uint32_t>(vocabulary_.save().at("keys"));
        for (std::uint32_t column = 0; column < size(); ++column)
            entries_.push_back({keys[column], vocabulary_.idf(column)});
        entries_.resize(size() + reach + 1, {~std::uint32_t{0}, 0});
        shift_ = 32 - std::bit_width(size());
        for (std::uint64_t top = 0, column = 0; top << shift_ <= ~std::uint32_t{0}; ++top) {
            while (entries_[column].key < top << shift_) ++column;
            starts_.push_back(column);
        }
    }

    const learn::Vocabulary& vocabulary() const { return vocabulary_; }
    std::uint32_t size() const { return vocabulary_.size(); }
    float idf(std::uint32_t column) const { return entries_[column].idf; }

    struct Found {
        std::uint32_t column;
        bool known;
    };
    Found find(Hash term) const {
        const auto key = static_cast<std::uint32_t>(term);
        const std::uint32_t start = starts_[std::uint64_t{key} >> shift_];
        std::uint32_t column = start;
        for (std::uint32_t i = 0; i < reach; ++i) column += entries_[start + i].key < key;
        while (entries_[column].key < key) ++column;
        return {column, (entries_[column].key == key) + (column < size()) == 2};
    }

private:
    static constexpr std::uint32_t reach = 3;  // few groups of keys are larger

    struct Entry {
        std::uint32_t key;
        float idf;
    };

    learn::Vocabulary vocabulary_;
    std::vector<Entry> entries_;
    std::vector<std::uint32_t> starts_;
    int shift_;
};

}  // namespace threadsift::defects
