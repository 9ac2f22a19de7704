#include "learn/boosted_trees.hpp"

#include <cmath>
#include <memory>
#include <ranges>

#include <LightGBM/c_api.h>
#include <fmt/ranges.h>

#include "core/error.hpp"
#include "core/models.hpp"
#include "core/progress.hpp"
#include "learn/soundness.hpp"

namespace threadsift::learn {
namespace {

using Handle = std::unique_ptr<void, int (*)(void*)>;
using Goal = BoostingOptions::Goal;

void check(int status) {
    if (status != 0) throw Error("cannot fit the trees: {}", LGBM_GetLastError());
}

std::string settings_of(const BoostingOptions& options) {
    static constexpr std::array objectives{"binary", "multiclass", "regression", "lambdarank"};
    std::string settings = fmt::format(
        "objective={} num_leaves={} min_data_in_leaf={} learning_rate={} lambda_l2={} feature_fraction={} "
        "bagging_fraction={} "
        "bagging_freq=1 max_bin=127 seed=1 deterministic=true force_col_wise=true num_threads=1 verbosity=-1",
        objectives.at(static_cast<std::size_t>(options.goal)), options.leaves, options.min_leaf_examples,
        options.learning_rate, options.l2, options.column_share, options.example_share);
    if (options.goal == Goal::multiclass) settings += fmt::format(" num_class={}", options.classes);
    if (options.goal == Goal::ranking)
        settings += fmt::format(" label_gain={}", fmt::join(std::views::iota(0, 31), ","));
    if (!options.monotone.empty())
        settings += fmt::format(" monotone_constraints={}", fmt::join(options.monotone, ","));
    return settings;
}

Json fit(std::span<const std::vector<float>> rows, std::span<const float> targets, const BoostingOptions& options) {
    const std::string settings = settings_of(options);
    const auto matrix = rows | std::views::join | std::ranges::to<std::vector>();
    void* made = nullptr;
    check(LGBM_DatasetCreateFromMat(matrix.data(), C_API_DTYPE_FLOAT32, static_cast<std::int32_t>(rows.size()),
                                    static_cast<std::int32_t>(rows.front().size()), 1, settings.c_str(), nullptr,
                                    &made));
    const Handle dataset(made, LGBM_DatasetFree);
    const auto set = [&](const char* field, const auto& values, int type) {
        if (!values.empty())
            check(LGBM_DatasetSetField(dataset.get(), field, values.data(), static_cast<int>(values.size()), type));
    };
    set("label", targets, C_API_DTYPE_FLOAT32);
    set("weight", options.example_weights, C_API_DTYPE_FLOAT32);
    set("group", options.groups, C_API_DTYPE_INT32);
    set("init_score", options.offsets, C_API_DTYPE_FLOAT64);

    check(LGBM_BoosterCreate(dataset.get(), settings.c_str(), &made));
    const Handle booster(made, LGBM_BoosterFree);
    for (int round = 0, finished = 0; round < options.rounds && finished == 0; ++round) {
        throw_if_interrupted();
        check(LGBM_BoosterUpdateOneIter(booster.get(), &finished));
    }

    std::int64_t size = 0;
    std::string text(1, '\0');
    for (int pass = 0; pass < 2; ++pass) {  // the first only measures
        check(LGBM_BoosterDumpModel(booster.get(), 0, -1, C_API_FEATURE_IMPORTANCE_SPLIT, std::ssize(text), &size,
                                    text.data()));
        text.resize(size);
    }
    text.pop_back();
    return parse_json(text);
}

}  // namespace

BoostedTrees::BoostedTrees(std::span<const std::vector<float>> rows, std::span<const float> targets,
                           const BoostingOptions& options) {
    if (rows.empty()) throw Error("cannot fit trees to no examples");
    const Json model = fit(rows, targets, options);
    outputs_ = model.at("num_tree_per_iteration");
    columns_ = rows.front().size();
    for (const Json& tree : model.at("tree_info")) roots_.push_back(add_tree(tree.at("tree_structure")));
}

std::uint32_t BoostedTrees::add_tree(const Json& tree) {
    const auto root = static_cast<std::uint32_t>(nodes_.size());
    std::vector<const Json*> queue{&tree};
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const Json& node = *queue[next];
        if (node.contains("leaf_value")) {
            nodes_.push_back({.value = node.at("leaf_value")});
            continue;
        }
        const double exact = std::min(node.at("threshold").get<double>(), double{std::numeric_limits<float>::max()});
        auto threshold = static_cast<float>(exact);
        if (threshold > exact) threshold = std::nextafter(threshold, -INFINITY);
        // A column that was never unknown in training reads an unknown as 0.
        const bool unknown_goes_left =
            node.at("missing_type") == "NaN" ? node.at("default_left").get<bool>() : exact >= 0;
        nodes_.push_back({threshold, node.at("internal_value"), root + static_cast<std::uint32_t>(queue.size()),
                          node.at("split_feature"), static_cast<std::uint16_t>(unknown_goes_left ? 0 : 1)});
        queue.push_back(&node.at("left_child"));
        queue.push_back(&node.at("right_child"));
    }
    return root;
}

BoostedTrees::BoostedTrees(const Json& saved)
    : nodes_(unpack<Node>(saved.at("nodes"))),
      roots_(unpack<std::uint32_t>(saved.at("roots"))),
      outputs_(saved.at("outputs")),
      columns_(saved.at("columns")) {
    require_sound(outputs_ > 0 && outputs_ <= std::max<std::size_t>(roots_.size(), 1));
    for (const std::uint32_t root : roots_) require_sound(root < nodes_.size());
    for (const Node& node : nodes_) require_sound(node.left == 0 || node.column < columns_);
    require_children_follow(nodes_);
}

Json BoostedTrees::save() const {
    return {{"nodes", pack(nodes_)}, {"roots", pack(roots_)}, {"outputs", outputs_}, {"columns", columns_}};
}

inline const BoostedTrees::Node& BoostedTrees::child(const Node& node, std::span<const float> row) const {
    const float value = row[node.column];
    const auto goes_right = static_cast<unsigned>(value > node.threshold) |
                            (static_cast<unsigned>(std::isnan(value)) & node.unknown_goes_right);
    return nodes_[node.left + goes_right];
}

std::vector<float> BoostedTrees::scores(std::span<const float> row) const {
    require_sound(row.size() >= columns_);
    std::vector<float> totals(outputs_);
    // Walking one tree at a time waits for each load and mispredicts each leaf, so many take a step in turn.
    constexpr std::size_t together = 128;
    std::array<const Node*, together> places{};
    std::array<std::uint8_t, together> walking{};
    for (std::size_t output = 0; const auto roots : roots_ | std::views::chunk(together)) {
        std::size_t count = 0;
        for (std::uint8_t tree = 0; const std::uint32_t root : roots) {
            places[tree] = &nodes_[root];
            walking[count] = tree++;
            count += static_cast<std::size_t>(nodes_[root].left != 0);
        }
        while (count > 0) {
            for (const std::uint8_t tree : std::span(walking).first(std::exchange(count, 0))) {
                places[tree] = &child(*places[tree], row);
                walking[count] = tree;
                count += static_cast<std::size_t>(places[tree]->left != 0);
            }
        }
        for (const Node* leaf : std::span(places).first(roots.size())) {
            totals[output] += leaf->value;
            if (++output == outputs_) output = 0;
        }
    }
    return totals;
}

float BoostedTrees::score(std::span<const float> row) const { return scores(row).front(); }

std::vector<float> BoostedTrees::contributions(std::span<const float> row) const {
    require_sound(row.size() >= columns_);
    std::vector<float> moved(row.size());
    for (const std::uint32_t root : roots_) {
        for (const Node* node = &nodes_[root]; node->left != 0;) {
            const Node* next = &child(*node, row);
            moved[node->column] += next->value - node->value;
            node = next;
        }
    }
    return moved;
}

}  // namespace threadsift::learn
