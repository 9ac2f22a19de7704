#include "learn/sparse.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "core/models.hpp"
#include "learn/soundness.hpp"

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
    std::vector<std::uint32_t> keys;
    for (const auto& [key, entry] : seen) {
        if (entry.bags >= min_count) keys.push_back(key);
    }
    std::ranges::sort(keys);
    for (const std::uint32_t key : keys) bag_counts_.push_back(seen[key].bags);
    index(keys);
}

Vocabulary::Vocabulary(const Json& saved)
    : bag_counts_(unpack<std::uint32_t>(saved.at("counts"))), bags_(saved.at("bags")) {
    const auto keys = unpack<std::uint32_t>(saved.at("keys"));
    require_sound(keys.size() == size() && std::ranges::is_sorted(keys));
    index(keys);
}

Json Vocabulary::save() const {
    const std::vector keys(std::from_range, entries_ | std::views::take(size()) | std::views::transform(&Entry::key));
    return {{"keys", pack(keys)}, {"counts", pack(bag_counts_)}, {"bags", bags_}};
}

void Vocabulary::index(std::span<const std::uint32_t> keys) {
    constexpr std::uint32_t highest_key = ~std::uint32_t{0};
    entries_.assign(size() + reach + 1, {highest_key, 0});
    for (std::uint32_t column = 0; column < size(); ++column) {
        const float share = static_cast<float>(1 + bags_) / static_cast<float>(1 + bag_counts_[column]);
        entries_[column] = {keys[column], 1 + std::log(share)};
    }
    shift_ = 32 - std::bit_width(size());
    starts_.assign((std::uint64_t{highest_key} >> shift_) + 1, 0);
    for (const std::uint64_t key : keys) ++starts_[key >> shift_];
    std::exclusive_scan(starts_.begin(), starts_.end(), starts_.begin(), std::uint32_t{0});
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
        value = (value == 1 ? 1 : 1 + std::log(value)) * idf(column);
        squares += value * value;
    }
    const float length = std::sqrt(squares);
    for (Cell& cell : row) cell.value /= length;
    return row;
}

}  // namespace threadsift::learn
