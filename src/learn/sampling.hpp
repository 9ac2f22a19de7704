// Seeded choices that are the same with every standard library, which std::shuffle and the distributions are not.
#pragma once

#include <cstdint>
#include <ranges>
#include <span>
#include <utility>
#include <vector>

namespace threadsift::learn {

// SplitMix64.
class Random {
public:
    explicit Random(std::uint64_t seed = 1) : state_(seed) {}

    std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31);
    }
    std::size_t below(std::size_t bound) { return next() % bound; }
    double uniform() { return static_cast<double>(next() >> 11) * 0x1p-53; }  // [0, 1)

    template <class T>
    void shuffle(std::vector<T>& values) {
        for (std::size_t left = values.size(); left > 1; --left) std::swap(values[left - 1], values[below(left)]);
    }

private:
    std::uint64_t state_;
};

// Indexes of examples, in rising order.
struct Fold {
    std::vector<std::size_t> train;
    std::vector<std::size_t> test;
};

// Each fold tests its share of every label. There are fewer folds when there are fewer examples.
std::vector<Fold> stratified_folds(std::span<const int> labels, std::size_t folds, std::uint64_t seed = 1);

// One fold for each distinct group, in rising order of group.
std::vector<Fold> leave_one_group_out(std::span<const int> groups);

template <std::ranges::random_access_range Values>
auto pick(const Values& values, std::span<const std::size_t> indexes) {
    std::vector<std::ranges::range_value_t<Values>> picked;
    picked.reserve(indexes.size());
    for (const std::size_t index : indexes) picked.push_back(values[index]);
    return picked;
}

}  // namespace threadsift::learn
