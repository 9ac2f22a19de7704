#include "solved/context_model.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/models.hpp"

namespace threadsift::solved {
namespace {

using Chosen = std::span<const std::size_t>;

// Smaller inputs count for less, until the examples show otherwise.
constexpr float neighbour_scale = 0.6F;
constexpr float opening_scale = 0.4F;
constexpr float company_scale = 4;
constexpr float answer_scale = 0.4F;
constexpr float trust_in_first_level = 0.6F;

constexpr double best_c = 0.008;
constexpr double outcome_c = 0.025;

// A context starts with the turn's own traits.
void append_traits(Inputs& inputs, std::span<const Inputs> contexts, std::size_t turn, float scale) {
    if (turn < contexts.size())
        append(inputs, std::span(contexts[turn]).first(trait_count), scale);
    else
        inputs.resize(inputs.size() + trait_count);
}

std::vector<learn::DenseExample> role_inputs(const Judgement& judgement, std::span<const Inputs> contexts) {
    // How the whole thread reads: chat comes with chat.
    RoleShares company{};
    for (const TurnJudgement& turn : judgement.turns)
        for (std::size_t role = 0; role < role_count; ++role)
            company[role] += turn.roles[role] / static_cast<float>(contexts.size());
    std::vector<learn::DenseExample> turns(contexts.size());
    for (std::size_t i = 0; i < turns.size(); ++i) {
        Inputs& inputs = turns[i].inputs = contexts[i];
        append_traits(inputs, contexts, i - 1, neighbour_scale);
        append_traits(inputs, contexts, i + 1, neighbour_scale);
        append_traits(inputs, contexts, 0, opening_scale);
        append(inputs, company, company_scale);
        for (const float share : judgement.turns[i].roles)
            turns[i].offsets.push_back(trust_in_first_level * log_share(share));
    }
    return turns;
}

void judge_roles(const learn::DenseNetwork& network, std::span<const learn::DenseExample> turns, Judgement& judgement) {
    for (std::size_t i = 0; i < turns.size(); ++i)
        std::ranges::copy(network.probabilities(turns[i]), judgement.turns[i].roles.begin());
}

void add_revised_roles(std::span<Inputs> contexts, const Judgement& judgement) {
    for (std::size_t i = 0; i < contexts.size(); ++i)
        for (const float share : judgement.turns[i].roles)
            contexts[i].insert(contexts[i].end(), {3 * share, log_share(share) / 2});
}

void judge_replies(const learn::Dense& weights, std::span<const Inputs> contexts, Judgement& judgement) {
    for (std::size_t i = 1; const float share : learn::choice_shares(weights, contexts.subspan(1)))
        judgement.turns[i++].best = share;
}

// The summary, and the replies' contexts averaged by how likely each is to hold the fix.
learn::Row outcome_row(const Conversation& conversation, const Judgement& judgement, std::span<const Inputs> contexts) {
    Inputs answer(contexts.front().size());
    for (std::size_t i = 1; i < contexts.size(); ++i)
        for (std::size_t column = 0; column < answer.size(); ++column)
            answer[column] += judgement.turns[i].best * contexts[i][column];
    learn::Row row;
    learn::append_dense(row, 0, answer, answer_scale);
    learn::append_dense(row, answer.size(), summary_of(conversation, judgement));
    return row;
}

}  // namespace

ContextModel::ContextModel(std::span<Case> cases, std::uint64_t seed) {
    auto contexts = parallel_map(cases.size(), [&](std::size_t i) {
        const Conversation& conversation = cases[i].example.conversation;
        return contexts_of(conversation, cases[i].judgement, traits_of(conversation));
    });
    std::vector<const Inputs*> all;
    for (const Inputs& context : contexts | std::views::join) all.push_back(&context);
    standardizer_ = learn::Standardizer(all);
    for (Inputs& context : contexts | std::views::join) standardizer_.apply(context);
    fit_roles(cases, contexts, seed);
    if (std::ranges::none_of(cases, [](const Case& one) { return one.example.solved && one.example.best; })) return;
    for (std::size_t i = 0; i < cases.size(); ++i) add_revised_roles(contexts[i], cases[i].judgement);
    fit_best(cases, contexts);
    fit_outcome(cases, contexts);
}

void ContextModel::fit_roles(std::span<Case> cases, std::span<const Contexts> contexts, std::uint64_t seed) {
    auto inputs = parallel_map(cases.size(), [&](std::size_t i) {
        auto turns = role_inputs(cases[i].judgement, contexts[i]);
        for (std::size_t turn = 0; turn < turns.size(); ++turn)
            turns[turn].label = static_cast<int>(cases[i].example.roles[turn].value_or(Role::other));
        return turns;
    });
    roles_ = cross_fit(
        cases,
        [&](Chosen chosen) {
            std::vector<const learn::DenseExample*> labelled;
            for (const std::size_t i : chosen)
                for (std::size_t turn = 0; turn < inputs[i].size(); ++turn)
                    if (cases[i].example.roles[turn]) labelled.push_back(&inputs[i][turn]);
            if (labelled.empty()) throw Error("too few posts have a \"role\" label; use --method adapted");
            return learn::DenseNetwork(labelled, seed);
        },
        [&](const learn::DenseNetwork& network, std::size_t i) {
            judge_roles(network, inputs[i], cases[i].judgement);
        });
}

void ContextModel::fit_best(std::span<Case> cases, std::span<const Contexts> contexts) {
    best_ = cross_fit(
        cases,
        [&](Chosen chosen) {
            std::vector<learn::Choice> choices;
            for (const std::size_t i : chosen)
                if (const Link best = cases[i].example.best)
                    choices.push_back({std::span(contexts[i]).subspan(1), *best - 1});
            return learn::fit_choices(choices, contexts.front().front().size(), best_c);
        },
        [&](const learn::Dense& weights, std::size_t i) { judge_replies(weights, contexts[i], cases[i].judgement); });
}

void ContextModel::fit_outcome(std::span<Case> cases, std::span<const Contexts> contexts) {
    const auto rows = parallel_map(cases.size(), [&](std::size_t i) {
        return outcome_row(cases[i].example.conversation, cases[i].judgement, contexts[i]);
    });
    const std::size_t columns = contexts.front().front().size() +
                                summary_of(cases.front().example.conversation, cases.front().judgement).size();
    outcome_ = cross_fit(
        cases,
        [&](Chosen chosen) {
            std::vector<learn::Row> labelled;
            std::vector<int> labels;
            for (const std::size_t i : chosen) {
                if (!cases[i].example.solved) continue;
                labelled.push_back(rows[i]);
                labels.push_back(*cases[i].example.solved);
            }
            return learn::fit_logistic(labelled, labels, columns, 2, {.c = outcome_c});
        },
        [&](const learn::Logistic& model, std::size_t i) {
            cases[i].judgement.solved = model.probabilities(rows[i])[1];
        });
}

ContextModel::ContextModel(const Json& saved)
    : standardizer_(saved.at("standardizer")), roles_(saved.at("roles")), best_(unpack<float>(saved.at("best"))) {
    if (!best_.empty()) outcome_ = learn::Logistic::load(saved.at("outcome"));
}

Json ContextModel::save() const {
    return {{"standardizer", standardizer_.save()},
            {"roles", roles_.save()},
            {"best", pack(best_)},
            {"outcome", outcome_.save()}};
}

void ContextModel::revise(const Conversation& conversation, std::span<const Inputs> traits,
                          Judgement& judgement) const {
    Contexts contexts = contexts_of(conversation, judgement, traits);
    for (Inputs& context : contexts) standardizer_.apply(context);
    judge_roles(roles_, role_inputs(judgement, contexts), judgement);
    if (best_.empty()) return;
    add_revised_roles(contexts, judgement);
    judge_replies(best_, contexts, judgement);
    judgement.solved = outcome_.probabilities(outcome_row(conversation, judgement, contexts))[1];
}

}  // namespace threadsift::solved
