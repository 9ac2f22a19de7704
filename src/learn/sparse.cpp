#include "learn/sparse.hpp"

#include <algorithm>
#include <cmath>

#include "core/models.hpp"

namespace threadsift::learn {

void append_dense(Row& row, std::uint32_t first_column, std::span<const float> values, float scale) {
    for (const float value : values) row.push_back({first_column++, value * scale});
}

Vocabulary::Vocabulary(std::span<const Bag> bags, std::uint32_t min_count)
    : bags_(static_cast<std::uint32_t>(bags.size())) {
    struct Seen {
        std::uint32_t bags = 0;
        std::uint32_t last_bag = 0;
    };
    ankerl::unordered_dense::map<std::uint32_t, Seen> seen;
    for (std::uint32_t bag = 1; bag <= bags_; ++bag) {
        for (const Hash term : bags[bag - 1]) {
            Seen& entry = seen[static_cast<std::uint32_t>(term)];
            if (std::exchange(entry.last_bag, bag) != bag) ++entry.bags;
        }
    }
    for (const auto& [key, entry] : seen) {
        if (entry.bags >= min_count) keys_.push_back(key);
    }
    std::ranges::sort(keys_);
    for (const std::uint32_t key : keys_) bag_counts_.push_back(seen[key].bags);
    index();
}

Vocabulary::Vocabulary(const Json& saved)
    : keys_(unpack<std::uint32_t>(saved.at("keys"))),
      bag_counts_(unpack<std::uint32_t>(saved.at("counts"))),
      bags_(saved.at("bags")) {
    index();
}

Json Vocabulary::save() const { return {{"keys", pack(keys_)}, {"counts", pack(bag_counts_)}, {"bags", bags_}}; }

void Vocabulary::index() {
    columns_.reserve(keys_.size());
    for (std::uint32_t column = 0; column < size(); ++column) {
        columns_.emplace(keys_[column], column);
        idf_.push_back(1 + std::log(static_cast<float>(1 + bags_) / static_cast<float>(1 + bag_counts_.at(column))));
    }
}

Row Vocabulary::counts(std::span<const Hash> bag) const {
    std::vector<std::uint32_t> columns;
    columns.reserve(bag.size());
    for (const Hash term : bag) {
        if (const std::uint32_t column = column_of(term); column != unknown) columns.push_back(column);
    }
    std::ranges::sort(columns);

    Row row;
    row.reserve(columns.size());
    for (const std::uint32_t column : columns) {
        if (row.empty() || row.back().column != column) row.push_back({column, 0});
        ++row.back().value;
    }
    return row;
}

Row Vocabulary::binary(std::span<const Hash> bag) const {
    Row row = counts(bag);
    for (Cell& cell : row) cell.value = 1;
    return row;
}

Row Vocabulary::tf_idf(std::span<const Hash> bag) const {
    Row row = counts(bag);
    float squares = 0;
    for (auto& [column, value] : row) {
        value = (value == 1 ? 1 : 1 + std::log(value)) * idf_[column];
        squares += value * value;
    }
    const float length = std::sqrt(squares);
    for (Cell& cell : row) cell.value /= length;
    return row;
}

}  // namespace threadsift::learn
