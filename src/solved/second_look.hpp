// What the `best` profile adds: the encoder's view of the opening, whose vector is there already, and of the start
// of the few replies whose role is most in doubt. Encoding every reply would take five times as long as all the rest
// of an analysis, and measured little better.
#pragma once

#include "learn/logistic.hpp"
#include "solved/examples.hpp"

namespace threadsift::solved {

class SecondLook {
public:
    // Revises the judgement of each case.
    explicit SecondLook(std::span<Case> cases);
    explicit SecondLook(const Json& saved);
    Json save() const;

    void revise(const Conversation& conversation, Judgement& judgement) const;

private:
    struct Heads {
        learn::Logistic role;
        learn::Logistic solved;

        void revise(const Turn& turn, const text::Vector& vector, TurnJudgement& judgement) const;
    };

    Heads heads_;
};

}  // namespace threadsift::solved
