// The upper levels of the default model: each turn's role in its context, then which reply holds the fix, then
// whether the thread is solved.
#pragma once

#include "learn/boosted_trees.hpp"
#include "learn/logistic.hpp"
#include "solved/examples.hpp"
#include "solved/inputs.hpp"

namespace threadsift::solved {

class ContextModel {
public:
    ContextModel() = default;
    // Revises the judgement of each case. Without labels of the outcome it learns the roles only.
    explicit ContextModel(std::span<Case> cases);
    explicit ContextModel(const Json& saved);
    Json save() const;

    void revise(const Conversation& conversation, std::span<const Inputs> traits, Judgement& judgement) const;

private:
    struct Outcome {
        learn::Logistic linear;
        learn::BoostedTrees trees;

        float probability(const Inputs& summary) const;
    };

    void fit_roles(std::span<Case> cases);
    void fit_replies(std::span<Case> cases);
    void fit_outcome(std::span<Case> cases);

    learn::BoostedTrees roles_;
    bool knows_outcome_ = false;
    learn::BoostedTrees best_;
    learn::BoostedTrees fix_;
    Outcome outcome_;
};

}  // namespace threadsift::solved
