#include "solved/second_look.hpp"

#include <algorithm>
#include <ranges>

namespace threadsift::solved {
namespace {

constexpr std::size_t most_replies = 4;
constexpr std::size_t reply_pieces = 48;
// Replies whose likeliest role is below this are in doubt.
constexpr float doubt = 0.85F;

float certainty(const TurnJudgement& turn) { return std::ranges::max(turn.roles); }

// Those that may be good feedback come first, since the outcome hangs on them.
std::vector<std::uint32_t> replies_in_doubt(const Conversation& conversation, const Judgement& judgement) {
    std::vector<std::uint32_t> chosen;
    for (std::uint32_t i = 1; i < judgement.turns.size(); ++i)
        if (certainty(judgement.turns[i]) < doubt && !conversation.turns[i].passage->tokens.empty())
            chosen.push_back(i);
    std::ranges::stable_sort(chosen, {}, [&](std::uint32_t i) {
        return certainty(judgement.turns[i]) - judgement.turns[i].roles.of(Role::good_feedback) / 2;
    });
    chosen.resize(std::min(chosen.size(), most_replies));
    return chosen;
}

// The start of the author's own words, without the greeting and without names.
std::string start_of(const text::Passage& passage) {
    constexpr std::uint32_t longest_greeting = 4;
    std::size_t first = 0;
    if (const Hash word = passage.tokens[0].word;
        word == "hi"_hash || word == "hello"_hash || word == "hey"_hash || word == "dear"_hash)
        if (passage.sentences.size() > 1 && passage.sentences[0].last <= longest_greeting)
            first = passage.sentences[0].last;
    std::string start;
    bool in_name = false;
    for (const text::Token& token : passage.tokens | std::views::drop(first) | std::views::take(reply_pieces)) {
        const bool starts_name = passage.text[token.begin] == '@';
        if (!std::exchange(in_name, starts_name) && !starts_name) (start += token.in(passage.text)) += ' ';
    }
    return start;
}

}  // namespace

std::vector<text::Vector> second_look(const Conversation& conversation, const Judgement& judgement) {
    const text::Reading& reading = *conversation.reading;
    std::vector<text::Vector> vectors(conversation.turns.size());
    vectors.front() = reading.vector();
    for (const std::uint32_t i : replies_in_doubt(conversation, judgement))
        vectors[i] = reading.encoder->encode(start_of(*conversation.turns[i].passage), reply_pieces).vector;
    return vectors;
}

}  // namespace threadsift::solved
