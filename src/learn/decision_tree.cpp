#include "learn/decision_tree.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/models.hpp"
#include "learn/soundness.hpp"
#include "learn/term_ranking.hpp"

namespace threadsift::learn {
namespace {

constexpr int max_depth = 40;
constexpr double min_leaf = 2;

struct Entry {
    std::uint32_t column;
    float value;
    int label;
};

struct Split {
    std::uint32_t column = 0;
    float threshold = 0;
    double gain = 0;  // in nats, over all members
};

float value_in(std::span<const Cell> row, std::uint32_t column) {
    const auto found = std::ranges::find(row, column, &Cell::column);
    return found == row.end() ? 0 : found->value;
}

// Walks one side of a column from its far end towards zero, so that the rows without a cell need no visit.
void improve(Split& best, std::ranges::random_access_range auto entries, const std::vector<double>& all) {
    const double total = std::accumulate(all.begin(), all.end(), 0.0);
    const double whole = total_entropy(all);
    std::vector<double> passed(all.size());
    std::vector<double> rest = all;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        ++passed[entries[i].label];
        --rest[entries[i].label];
        const float next = i + 1 < entries.size() ? entries[i + 1].value : 0;
        if (next == entries[i].value || i + 1 < min_leaf || total - (i + 1) < min_leaf) continue;
        const double gain = whole - total_entropy(passed) - total_entropy(rest);
        if (gain > best.gain) best = {entries[i].column, std::midpoint(entries[i].value, next), gain};
    }
}

Split best_split(const Examples& examples, std::span<const std::size_t> members, const std::vector<double>& counts) {
    std::vector<Entry> entries;
    for (const std::size_t i : members) {
        for (const auto [column, value] : examples.rows[i]) {
            if (value != 0) entries.push_back({column, value, examples.labels[i]});
        }
    }
    std::ranges::sort(entries, {}, [](const Entry& entry) { return std::pair(entry.column, entry.value); });

    Split best;
    const auto same_side = [](const Entry& one, const Entry& other) {
        return one.column == other.column && (one.value < 0) == (other.value < 0);
    };
    for (const auto side : entries | std::views::chunk_by(same_side)) {
        if (side.front().value < 0) {
            improve(best, side, counts);
        } else {
            improve(best, side | std::views::reverse, counts);
        }
    }
    return best;
}

}  // namespace

DecisionTree::DecisionTree(const Examples& examples) : classes_(examples.classes), nodes_(1) {
    std::vector<std::size_t> members(examples.rows.size());
    std::iota(members.begin(), members.end(), 0);
    grow(examples, 0, members, 0);
}

void DecisionTree::grow(const Examples& examples, std::uint32_t node, std::span<std::size_t> members, int depth) {
    std::vector<double> counts(classes_);
    for (const std::size_t i : members) ++counts[examples.labels[i]];
    shares_.resize(nodes_.size() * classes_);
    for (std::size_t label = 0; label < classes_; ++label) {
        shares_[node * classes_ + label] = (counts[label] + 1) / (members.size() + classes_);
    }

    const double cost = std::log(2.0 + examples.columns);
    if (depth == max_depth || total_entropy(counts) <= cost) return;
    const Split split = best_split(examples, members, counts);
    if (split.gain <= cost) return;

    const auto above = std::ranges::partition(
        members, [&](std::size_t i) { return value_in(examples.rows[i], split.column) <= split.threshold; });
    const auto left = static_cast<std::uint32_t>(nodes_.size());
    nodes_[node] = {split.column, split.threshold, left};
    nodes_.resize(left + 2);
    grow(examples, left, members.first(members.size() - above.size()), depth + 1);
    grow(examples, left + 1, members.last(above.size()), depth + 1);
}

DecisionTree::DecisionTree(const Json& saved)
    : classes_(saved.at("classes")),
      nodes_(unpack<Node>(saved.at("nodes"))),
      shares_(unpack<float>(saved.at("shares"))) {
    require_sound(classes_ > 0 && !nodes_.empty() && shares_.size() / classes_ == nodes_.size());
    require_children_follow(nodes_);
}

Json DecisionTree::save() const { return {{"classes", classes_}, {"nodes", pack(nodes_)}, {"shares", pack(shares_)}}; }

std::vector<float> DecisionTree::probabilities(std::span<const Cell> row) const {
    std::size_t at = 0;
    while (nodes_[at].left != 0) at = nodes_[at].left + (value_in(row, nodes_[at].column) > nodes_[at].threshold);
    return {std::from_range, std::span(shares_).subspan(at * classes_, classes_)};
}

}  // namespace threadsift::learn
