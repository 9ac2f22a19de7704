// The first level of the default model, which reads each post alone. It averages a linear model of word pairs and a
// convolutional network, since the two err on different posts.
#pragma once

#include <span>
#include <vector>

#include "learn/logistic.hpp"
#include "learn/text_network.hpp"
#include "solved/examples.hpp"
#include "solved/inputs.hpp"

namespace threadsift::solved {

class PostModel {
public:
    PostModel() = default;
    // Leaves each case with its judgement. With a `teacher`, the network starts from its vector of each word.
    PostModel(std::span<Case> cases, const text::Encoder* teacher, std::uint64_t seed);
    explicit PostModel(const Json& saved);
    Json save() const;

    Judgement judge(const Conversation& conversation, std::span<const Inputs> traits) const;

private:
    struct Encoded {
        learn::Row row;
        learn::TextExample text;
    };
    struct Heads {
        learn::Logistic role;
        learn::Logistic fix;
        learn::Logistic solved;
        learn::TextNetwork network;

        TurnJudgement judge(const Encoded& turn) const;
    };

    Encoded encode(const Turn& turn, const Inputs& traits) const;
    std::vector<Encoded> encode(const Example& example) const;
    Heads fit_heads(std::span<const Encoded* const> turns, std::span<const float> word_vectors,
                    std::uint64_t seed) const;

    learn::Vocabulary terms_;
    learn::Vocabulary words_;
    Heads heads_;
};

}  // namespace threadsift::solved
