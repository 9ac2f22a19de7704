#include "solved/joint_model.hpp"

#include <algorithm>

#include "core/models.hpp"
#include "learn/hmm.hpp"
#include "learn/logistic.hpp"
#include "learn/minimize.hpp"
#include "learn/soundness.hpp"

namespace threadsift::solved {
namespace {

constexpr int roles = role_count;
constexpr int speakers = 3;
// The weights of the steps, then how much more to trust the outcome's starting score, and its bias.
constexpr std::size_t trust = std::size_t{2} * speakers * (roles + 1) * roles;
constexpr std::size_t bias = trust + 1;
constexpr double penalty = 10;

struct Field {
    std::span<const double> weights;
    const Conversation& conversation;
    const Judgement& judgement;

    std::size_t step_index(bool solved, std::size_t turn, int from, int to) const {
        return ((solved * speakers + static_cast<int>(conversation.turns[turn].speaker)) * (roles + 1) + from) * roles +
               to;
    }
    // Keeps the steps of a long thread from outweighing everything else by their number.
    double step_share() const {
        constexpr double longest_in_training = 16;
        return std::min(1.0, longest_in_training / static_cast<double>(conversation.turns.size()));
    }
    double step_score(bool solved, std::size_t turn, int from, int to) const {
        return log_share(judgement.turns[turn].roles[to]) + step_share() * weights[step_index(solved, turn, from, to)];
    }
    double solved_score() const { return (1 + weights[trust]) * log_odds(judgement.solved) + weights[bias]; }
};

struct Belief {
    std::array<learn::ChainPosterior, 2> roles_given;  // an open thread, and a solved one
    double solved;

    double of(bool outcome) const { return outcome ? solved : 1 - solved; }

    explicit Belief(const Field& field) {
        for (const bool outcome : {false, true})
            roles_given[outcome] = learn::forward_backward(
                {field.conversation.turns.size(), roles,
                 [&](std::size_t turn, int from, int to) { return field.step_score(outcome, turn, from, to); }});
        solved = 1 / (1 + std::exp(roles_given[0].log_total - roles_given[1].log_total - field.solved_score()));
    }

    // Calls `visit` with the outcome, turn, from, to and probability of every step.
    void for_each_step(std::size_t turns, const auto& visit) const {
        for (const bool outcome : {false, true})
            for (std::size_t turn = 0; turn < turns; ++turn)
                for (int from = 0; from <= roles; ++from)
                    for (int to = 0; to < roles; ++to)
                        visit(outcome, turn, from, to, of(outcome) * roles_given[outcome].step(turn, from, to));
    }
};

// Minus the log probability of the labels.
double loss_of(const Field& field, const Example& example, std::span<double> gradient) {
    const Belief belief(field);
    const bool solved = *example.solved;
    double loss = belief.roles_given[solved].log_total - std::log(belief.of(solved));
    int from = roles;
    for (std::size_t turn = 0; turn < example.roles.size(); ++turn) {
        const int to = static_cast<int>(*example.roles[turn]);
        loss -= field.step_score(solved, turn, from, to);
        gradient[field.step_index(solved, turn, std::exchange(from, to), to)] -= field.step_share();
    }
    belief.for_each_step(example.roles.size(),
                         [&](bool outcome, std::size_t turn, int before, int to, double probability) {
                             gradient[field.step_index(outcome, turn, before, to)] += field.step_share() * probability;
                         });
    gradient[trust] += (belief.solved - solved) * log_odds(field.judgement.solved);
    gradient[bias] += belief.solved - solved;
    return loss;
}

std::vector<double> fit_weights(std::span<const Case> cases, std::span<const std::size_t> chosen) {
    const auto objective = [&](std::span<const double> weights, std::span<double> gradient) {
        double loss = 0;
        for (const std::size_t i : chosen) {
            const Example& example = cases[i].example;
            if (example.solved && !std::ranges::contains(example.roles, std::optional<Role>()))
                loss += loss_of({weights, example.conversation, cases[i].judgement}, example, gradient);
        }
        for (std::size_t i = 0; i < weights.size(); ++i) {
            loss += penalty * weights[i] * weights[i] / 2;
            gradient[i] += penalty * weights[i];
        }
        return loss;
    };
    constexpr int most_steps = 30;
    return learn::minimize(objective, std::vector<double>(bias + 1), most_steps);
}

Judgement revised(const Field& field) {
    const Belief belief(field);
    Judgement judgement = field.judgement;
    judgement.solved = static_cast<float>(belief.solved);
    for (TurnJudgement& turn : judgement.turns) turn.roles = {};
    belief.for_each_step(judgement.turns.size(), [&](bool, std::size_t turn, int, int to, double probability) {
        judgement.turns[turn].roles[to] += static_cast<float>(probability);
    });
    return judgement;
}

}  // namespace

JointModel::JointModel(std::span<Case> cases) {
    std::vector<Judgement> judgements(cases.size());
    weights_ = cross_fit(
        cases, [&](std::span<const std::size_t> chosen) { return fit_weights(cases, chosen); },
        [&](std::span<const double> weights, std::size_t i) {
            judgements[i] = revised({weights, cases[i].example.conversation, cases[i].judgement});
        });
    for (std::size_t i = 0; i < cases.size(); ++i) cases[i].judgement = std::move(judgements[i]);
}

JointModel::JointModel(const Json& saved) : weights_(unpack<double>(saved)) {
    learn::require_sound(weights_.size() == bias + 1);
}

Json JointModel::save() const { return pack(weights_); }

void JointModel::revise(const Conversation& conversation, Judgement& judgement) const {
    judgement = revised({weights_, conversation, judgement});
}

}  // namespace threadsift::solved
