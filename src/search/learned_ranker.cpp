#include "search/learned_ranker.hpp"

#include <cmath>

#include "core/models.hpp"
#include "learn/logistic.hpp"
#include "learn/minimize.hpp"
#include "learn/moments.hpp"
#include "learn/soundness.hpp"

namespace threadsift::search {
namespace {

// The paper's signals come on scales that differ from forum to forum, so the ranker reads them only as signals.cpp
// restates them.
constexpr std::size_t first_input = paper_signal_names.size();

constexpr double move_penalty = 2;
constexpr int tree_rounds = 300;
// Grades reward any helpful reply, where a searcher wants one that worked. On the dev split of rank-threads, this
// much puts more fixes on top at no cost in NDCG.
constexpr float solved_bonus = 0.7F;

std::span<const float> inputs_of(const SignalRow& row) { return std::span(row).subspan(first_input); }
std::span<const Signal> input_signals() { return all_signals().subspan(first_input); }

Json input_names() {
    Json names = Json::array();
    for (const Signal& signal : input_signals()) names.push_back(signal.name);
    return names;
}

learn::Moments moments_of(std::span<const JudgedQuery> queries, std::size_t input) {
    learn::Moments moments;
    for (const SignalRow& row : queries | std::views::transform(&JudgedQuery::rows) | std::views::join)
        moments.add(inputs_of(row)[input]);
    return moments;
}

// One query's inputs in standard units, and each candidate's score so far and share of the grades.
struct Lesson {
    std::vector<std::vector<float>> rows;
    std::vector<float> scores;
    std::vector<float> shares;
};

// ListNet's loss: the cross-entropy from the shares of the grades to the softmax of the scores.
double listwise_loss(std::span<const Lesson> lessons, std::span<const double> weights, std::span<double> gradient) {
    double loss = 0;
    std::vector<float> chances;
    for (const Lesson& lesson : lessons) {
        chances.clear();
        for (const auto& [row, score] : std::views::zip(lesson.rows, lesson.scores))
            chances.push_back(std::inner_product(row.begin(), row.end(), weights.begin(), double{score}));
        learn::softmax(chances);
        for (std::size_t i = 0; i < chances.size(); ++i) {
            if (lesson.shares[i] > 0) loss -= lesson.shares[i] * std::log(std::max(1e-30F, chances[i]));
            const double error = chances[i] - lesson.shares[i];
            for (std::size_t j = 0; j < weights.size(); ++j) gradient[j] += error * lesson.rows[i][j];
        }
    }
    return loss;
}

}  // namespace

LearnedRanker::LearnedRanker(std::span<const JudgedQuery> queries) : weights_(input_signals().size()) {
    for (std::size_t j = 0; j < weights_.size(); ++j) means_.push_back(moments_of(queries, j).mean());
    adapt(queries);
    weights_[std::ranges::find(input_signals(), "solved", &Signal::name) - input_signals().begin()] += solved_bonus;
}

void LearnedRanker::adapt(std::span<const JudgedQuery> queries) {
    move_weights(queries);
    add_trees(queries);
}

void LearnedRanker::move_weights(std::span<const JudgedQuery> queries) {
    const std::size_t size = weights_.size();
    // The floor keeps an input that hardly varies from getting a huge weight.
    constexpr double least_variance = 0.01;
    std::vector<float> spreads(size);
    for (std::size_t j = 0; j < size; ++j)
        spreads[j] = std::sqrt(std::max(least_variance, moments_of(queries, j).variance()));
    std::vector<Lesson> lessons;
    for (const JudgedQuery& query : queries) {
        const float total = std::ranges::fold_left(query.grades, 0.F, std::plus());
        if (total == 0) continue;
        Lesson& lesson = lessons.emplace_back();
        for (const auto [row, grade] : std::views::zip(query.rows, query.grades)) {
            lesson.shares.push_back(static_cast<float>(grade) / total);
            lesson.scores.push_back(score(row));
            std::vector<float>& standard = lesson.rows.emplace_back(size);
            for (std::size_t j = 0; j < size; ++j) standard[j] = centred(row, j) / spreads[j];
        }
    }

    // A weight against its signal's direction is pressed to nothing, and then set to it.
    constexpr double wrong_sign_penalty = 600;
    const auto excess = [&](std::size_t j, double move) {
        const double weight = weights_[j] * spreads[j] + move;
        return weight * input_signals()[j].direction < 0 ? weight : 0;
    };
    const std::vector<double> fitted = learn::minimize(
        [&](std::span<const double> moves, std::span<double> gradient) {
            double loss = listwise_loss(lessons, moves, gradient);
            for (std::size_t j = 0; j < size; ++j) {
                const double wrong = excess(j, moves[j]);
                loss += move_penalty * moves[j] * moves[j] + wrong_sign_penalty * wrong * wrong;
                gradient[j] += 2 * (move_penalty * moves[j] + wrong_sign_penalty * wrong);
            }
            return loss;
        },
        std::vector<double>(size), 200, 1e-5);
    for (std::size_t j = 0; j < size; ++j)
        weights_[j] = excess(j, fitted[j]) != 0 ? 0 : weights_[j] + static_cast<float>(fitted[j]) / spreads[j];
}

void LearnedRanker::add_trees(std::span<const JudgedQuery> queries) {
    learn::BoostingOptions options{.goal = learn::BoostingOptions::Goal::ranking,
                                   .rounds = tree_rounds,
                                   .leaves = 7,
                                   .min_leaf_examples = 50,
                                   .learning_rate = 0.03,
                                   .l2 = 10,
                                   .column_share = 0.4};
    for (const Signal& signal : input_signals()) options.monotone.push_back(signal.direction);
    std::vector<std::vector<float>> rows;
    std::vector<float> grades;
    for (const JudgedQuery& query : queries) {
        if (query.rows.empty()) continue;
        options.groups.push_back(static_cast<std::int32_t>(query.rows.size()));
        grades.append_range(query.grades);
        for (const SignalRow& row : query.rows) {
            rows.emplace_back(std::from_range, inputs_of(row));
            options.offsets.push_back(score(row));
        }
    }
    if (rows.size() >= 4 * static_cast<std::size_t>(options.min_leaf_examples))
        trees_.emplace_back(rows, grades, options);
}

LearnedRanker::LearnedRanker(const Json& saved) {
    if (member(saved, "signals") != input_names()) {
        throw Error("the ranking model was fitted to other signals; run 'threadsift train rank' again, or remove it");
    }
    means_ = unpack<float>(saved.at("means"));
    weights_ = unpack<float>(saved.at("weights"));
    learn::require_sound(means_.size() == input_signals().size() && weights_.size() == means_.size());
    for (const Json& trees : saved.at("trees")) trees_.emplace_back(trees);
}

Json LearnedRanker::save() const {
    Json trees = Json::array();
    for (const learn::BoostedTrees& own : trees_) trees.push_back(own.save());
    return {
        {"signals", input_names()}, {"means", pack(means_)}, {"weights", pack(weights_)}, {"trees", std::move(trees)}};
}

float LearnedRanker::centred(const SignalRow& row, std::size_t input) const {
    const float value = inputs_of(row)[input];
    return std::isnan(value) ? 0 : value - means_[input];
}

float LearnedRanker::score(const SignalRow& row) const {
    float score = 0;
    for (std::size_t i = 0; i < weights_.size(); ++i) score += weights_[i] * centred(row, i);
    for (const learn::BoostedTrees& trees : trees_) score += trees.score(inputs_of(row));
    return score;
}

std::vector<float> LearnedRanker::contributions(const SignalRow& row) const {
    std::vector<float> moves(row.size());
    for (std::size_t i = 0; i < weights_.size(); ++i) moves[first_input + i] = weights_[i] * centred(row, i);
    for (const learn::BoostedTrees& trees : trees_) {
        const std::vector<float> own = trees.contributions(inputs_of(row));
        for (std::size_t i = 0; i < own.size(); ++i) moves[first_input + i] += own[i];
    }
    return moves;
}

}  // namespace threadsift::search
