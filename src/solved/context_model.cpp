#include "solved/context_model.hpp"

#include <algorithm>

namespace threadsift::solved {
namespace {

using learn::BoostedTrees;
using learn::BoostingOptions;
using Chosen = std::span<const std::size_t>;
using Contexts = std::vector<std::vector<Inputs>>;  // of each turn of each case

Contexts all_contexts(std::span<const Case> cases) {
    return parallel_map(cases.size(), [&](std::size_t i) {
        const Conversation& conversation = cases[i].example.conversation;
        return contexts_of(conversation, cases[i].judgement, traits_of(conversation));
    });
}

// `target_of` takes an example and the index of a turn, and may give none.
BoostedTrees fit_on_turns(std::span<const Case> cases, const Contexts& contexts, Chosen chosen,
                          const BoostingOptions& options, const auto& target_of) {
    std::vector<Inputs> rows;
    std::vector<float> targets;
    for (const std::size_t i : chosen) {
        for (std::uint32_t turn = 0; turn < contexts[i].size(); ++turn) {
            const std::optional<float> target = target_of(cases[i].example, turn);
            if (!target) continue;
            rows.push_back(contexts[i][turn]);
            targets.push_back(*target);
        }
    }
    return rows.empty() ? BoostedTrees() : BoostedTrees(rows, targets, options);
}

std::optional<float> role_target(const Example& example, std::uint32_t turn) {
    return example.roles[turn].transform([](Role role) { return static_cast<float>(role); });
}

std::optional<float> best_target(const Example& example, std::uint32_t turn) {
    if (turn == 0 || !example.best) return {};
    return example.best == turn;
}

std::optional<float> fix_target(const Example& example, std::uint32_t turn) {
    if (turn == 0 || !example.solved || (*example.solved && !example.best)) return {};
    return *example.solved && example.best == turn;
}

void judge_roles(const BoostedTrees& trees, std::span<const Inputs> contexts, Judgement& judgement) {
    for (std::size_t i = 0; i < contexts.size(); ++i) {
        std::ranges::copy(trees.scores(contexts[i]), judgement.turns[i].roles.begin());
        learn::softmax(judgement.turns[i].roles);
    }
}

void judge_replies(const BoostedTrees& trees, std::span<const Inputs> contexts, Judgement& judgement,
                   float TurnJudgement::* field) {
    for (std::size_t i = 1; i < contexts.size(); ++i)
        judgement.turns[i].*field = learn::sigmoid(trees.score(contexts[i]));
}

learn::Row row_of(const Inputs& summary) {
    learn::Row row;
    learn::append_dense(row, 0, summary);
    return row;
}

}  // namespace

ContextModel::ContextModel(std::span<Case> cases)
    : knows_outcome_(
          std::ranges::any_of(cases, [](const Case& one) { return one.example.solved && one.example.best; })) {
    fit_roles(cases);
    if (!knows_outcome_) return;
    fit_replies(cases);
    fit_outcome(cases);
}

void ContextModel::fit_roles(std::span<Case> cases) {
    const BoostingOptions options{.goal = BoostingOptions::Goal::multiclass,
                                  .classes = role_count,
                                  .rounds = 60,
                                  .leaves = 12,
                                  .min_leaf_examples = 40,
                                  .learning_rate = 0.12,
                                  .l2 = 10,
                                  .column_share = 0.35};
    const Contexts contexts = all_contexts(cases);
    roles_ = cross_fit(
        cases, [&](Chosen chosen) { return fit_on_turns(cases, contexts, chosen, options, role_target); },
        [&](const BoostedTrees& trees, std::size_t i) { judge_roles(trees, contexts[i], cases[i].judgement); });
}

void ContextModel::fit_replies(std::span<Case> cases) {
    const BoostingOptions options{
        .rounds = 110, .leaves = 12, .min_leaf_examples = 40, .learning_rate = 0.08, .l2 = 10, .column_share = 0.35};
    const Contexts contexts = all_contexts(cases);
    const auto fit = [&](const auto& target_of, float TurnJudgement::* field) {
        return cross_fit(
            cases, [&](Chosen chosen) { return fit_on_turns(cases, contexts, chosen, options, target_of); },
            [&](const BoostedTrees& trees, std::size_t i) {
                judge_replies(trees, contexts[i], cases[i].judgement, field);
            });
    };
    best_ = fit(best_target, &TurnJudgement::best);
    fix_ = fit(fix_target, &TurnJudgement::fix);
}

void ContextModel::fit_outcome(std::span<Case> cases) {
    const BoostingOptions options{
        .rounds = 160, .leaves = 6, .min_leaf_examples = 40, .learning_rate = 0.035, .l2 = 10, .column_share = 0.3};
    const auto summaries = parallel_map(
        cases.size(), [&](std::size_t i) { return summary_of(cases[i].example.conversation, cases[i].judgement); });
    outcome_ = cross_fit(
        cases,
        [&](Chosen chosen) {
            std::vector<Inputs> dense;
            std::vector<learn::Row> rows;
            std::vector<int> labels;
            for (const std::size_t i : chosen) {
                if (!cases[i].example.solved) continue;
                dense.push_back(summaries[i]);
                rows.push_back(row_of(summaries[i]));
                labels.push_back(*cases[i].example.solved);
            }
            return Outcome{learn::fit_logistic(rows, labels, summaries.front().size(), 2, {.c = 0.03}),
                           BoostedTrees(dense, std::vector<float>(labels.begin(), labels.end()), options)};
        },
        [&](const Outcome& outcome, std::size_t i) { cases[i].judgement.solved = outcome.probability(summaries[i]); });
}

ContextModel::ContextModel(const Json& saved) : roles_(saved.at("roles")), knows_outcome_(saved.contains("fix")) {
    if (!knows_outcome_) return;
    best_ = BoostedTrees(saved.at("best"));
    fix_ = BoostedTrees(saved.at("fix"));
    outcome_ = {learn::Logistic::load(saved.at("outcome_linear")), BoostedTrees(saved.at("outcome_trees"))};
}

Json ContextModel::save() const {
    if (!knows_outcome_) return {{"roles", roles_.save()}};
    return {{"roles", roles_.save()},
            {"best", best_.save()},
            {"fix", fix_.save()},
            {"outcome_linear", outcome_.linear.save()},
            {"outcome_trees", outcome_.trees.save()}};
}

void ContextModel::revise(const Conversation& conversation, std::span<const Inputs> traits,
                          Judgement& judgement) const {
    judge_roles(roles_, contexts_of(conversation, judgement, traits), judgement);
    if (!knows_outcome_) return;
    const std::vector<Inputs> contexts = contexts_of(conversation, judgement, traits);
    judge_replies(best_, contexts, judgement, &TurnJudgement::best);
    judge_replies(fix_, contexts, judgement, &TurnJudgement::fix);
    judgement.solved = outcome_.probability(summary_of(conversation, judgement));
}

float ContextModel::Outcome::probability(const Inputs& summary) const {
    return learn::sigmoid((linear.scores(row_of(summary))[1] + trees.score(summary)) / 2);
}

}  // namespace threadsift::solved
