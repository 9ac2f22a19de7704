// From the models' judgement to a verdict. Some endings of a thread are rare in any training set but plain to every
// reader, such as "it came back"; those are decided by rule.
#pragma once

#include <vector>

#include "solved/conversation.hpp"
#include "solved/judgement.hpp"
#include "solved/reason.hpp"

namespace threadsift::solved {

struct Verdict {
    std::vector<Role> roles;  // for each turn
    float solved = 0;
    float question = 0;
    Reason reason = Reason::no_fix;
    Link best;
    Link confirming;
};

// The rarer roles need less evidence, or they would hardly ever be chosen.
Role likeliest_role(const RoleShares& shares);

// From the text alone.
Verdict decide(const Conversation& conversation, const Judgement& judgement);

// Replaces the probability, and the reason if that no longer fits.
void overrule(Verdict& verdict, float solved);

}  // namespace threadsift::solved
