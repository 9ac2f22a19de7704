// The upper level of the default model: each turn's role in its context, then which reply holds the fix, then
// whether the thread is solved.
#pragma once

#include "learn/dense.hpp"
#include "learn/logistic.hpp"
#include "solved/examples.hpp"
#include "solved/inputs.hpp"

namespace threadsift::solved {

class ContextModel {
public:
    ContextModel() = default;
    // Revises the judgement of each case. Without labels of the outcome it learns the roles only.
    ContextModel(std::span<Case> cases, std::uint64_t seed);
    explicit ContextModel(const Json& saved);
    Json save() const;

    void revise(const Conversation& conversation, std::span<const Inputs> traits, Judgement& judgement) const;

private:
    using Contexts = std::vector<Inputs>;  // of each turn, standardised

    void fit_roles(std::span<Case> cases, std::span<const Contexts> contexts, std::uint64_t seed);
    void fit_best(std::span<Case> cases, std::span<const Contexts> contexts);
    void fit_outcome(std::span<Case> cases, std::span<const Contexts> contexts);

    learn::Standardizer standardizer_;
    learn::DenseNetwork roles_;
    learn::Dense best_;  // empty when it learnt the roles only
    learn::Logistic outcome_;
};

}  // namespace threadsift::solved
