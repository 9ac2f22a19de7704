// Roles and outcome inferred together, which Qu and Liu leave as future work. It is a conditional random field over
// the chain of roles and the one outcome. The judgement so far gives its starting scores, and it learns how much
// likelier each step from role to role is, for each speaker, in solved and in open threads.
#pragma once

#include <vector>

#include "solved/examples.hpp"

namespace threadsift::solved {

class JointModel {
public:
    // Learns from the cases that have all their labels, and revises the judgement of each case.
    explicit JointModel(std::span<Case> cases);
    explicit JointModel(const Json& saved);
    Json save() const;

    void revise(const Conversation& conversation, Judgement& judgement) const;

private:
    std::vector<double> weights_;
};

}  // namespace threadsift::solved
