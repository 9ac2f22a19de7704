#include "solved/second_look.hpp"

#include <algorithm>
#include <map>

namespace threadsift::solved {
namespace {

constexpr std::size_t most_replies = 3;
constexpr std::size_t reply_pieces = 40;
// Replies whose likeliest role is below this are in doubt. Learning casts its net wider, to have more examples.
constexpr float doubt_in_use = 0.7F;
constexpr float doubt_in_learning = 0.95F;

constexpr float vector_scale = 2;
constexpr std::uint32_t place_count = 4;  // the three speakers, and the opening post
constexpr std::uint32_t columns = text::vector_size + role_count + place_count;

float certainty(const TurnJudgement& turn) { return std::ranges::max(turn.roles); }

// The opening, and the replies in doubt. The asker's come first, since the outcome hangs on them.
std::vector<std::uint32_t> turns_to_look_at(const Conversation& conversation, const Judgement& judgement, float doubt,
                                            std::size_t most) {
    std::vector<std::uint32_t> chosen;
    for (std::uint32_t i = 1; i < judgement.turns.size(); ++i)
        if (certainty(judgement.turns[i]) < doubt && !conversation.turns[i].passage->tokens.empty())
            chosen.push_back(i);
    std::ranges::stable_sort(chosen, {}, [&](std::uint32_t i) {
        return certainty(judgement.turns[i]) - judgement.turns[i].roles.of(Role::good_feedback) / 2;
    });
    chosen.resize(std::min(chosen.size(), most));
    chosen.push_back(0);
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

text::Vector vector_of(const Conversation& conversation, const Turn& turn) {
    const text::Reading& reading = *conversation.reading;
    return turn.post == 0 ? reading.vector() : reading.encoder->encode(start_of(*turn.passage), reply_pieces).vector;
}

RoleShares log_shares(RoleShares shares) {
    std::ranges::transform(shares, shares.begin(), log_share);
    return shares;
}

learn::Row row_of(const Turn& turn, const text::Vector& vector, const TurnJudgement& judgement) {
    learn::Row row;
    learn::append_dense(row, 0, vector, vector_scale);
    learn::append_dense(row, text::vector_size, log_shares(judgement.roles), 0.3F);
    const std::uint32_t place = turn.post == 0 ? place_count - 1 : static_cast<std::uint32_t>(turn.speaker);
    row.push_back({columns - place_count + place, 1});
    return row;
}

struct Lesson {
    std::vector<learn::Row> rows;
    std::vector<int> labels;
    std::vector<float> offsets;

    void add(const learn::Row& row, int label, std::span<const float> offset) {
        rows.push_back(row);
        labels.push_back(label);
        offsets.insert(offsets.end(), offset.begin(), offset.end());
    }
    learn::Logistic fit(std::uint32_t classes, double c) const {
        return learn::fit_logistic(rows, labels, columns, classes, {.c = c, .offsets = offsets});
    }
};

}  // namespace

SecondLook::SecondLook(std::span<Case> cases) {
    // A copy shares its original's reading, which is not safe to encode from two threads.
    for (const Case& one : cases) one.example.reading->vector();
    std::vector<Judgement> first_looks;
    for (const Case& one : cases) first_looks.push_back(one.judgement);
    const auto vectors = parallel_map(cases.size(), [&](std::size_t i) {
        constexpr std::size_t most_in_learning = 12;
        const Conversation& conversation = cases[i].example.conversation;
        std::map<std::uint32_t, text::Vector> encoded;
        for (const std::uint32_t turn :
             cases[i].shows_text ? turns_to_look_at(conversation, first_looks[i], doubt_in_learning, most_in_learning)
                                 : turns_to_look_at(conversation, first_looks[i], doubt_in_use, most_replies))
            encoded[turn] = vector_of(conversation, conversation.turns[turn]);
        return encoded;
    });
    heads_ = cross_fit(
        cases,
        [&](std::span<const std::size_t> chosen) {
            Lesson roles;
            Lesson outcomes;
            for (const std::size_t i : chosen) {
                const Example& example = cases[i].example;
                if (!cases[i].shows_text) continue;
                for (const auto& [turn, vector] : vectors[i]) {
                    const TurnJudgement& first = first_looks[i].turns[turn];
                    const learn::Row row = row_of(example.conversation.turns[turn], vector, first);
                    if (example.roles[turn])
                        roles.add(row, static_cast<int>(*example.roles[turn]), log_shares(first.roles));
                    if (example.solved && turn == 0)
                        outcomes.add(row, *example.solved, std::array{0.0F, first.reads_as_solved});
                }
            }
            return Heads{roles.fit(role_count, 0.15), outcomes.fit(2, 0.1)};
        },
        [&](const Heads& heads, std::size_t i) {
            const Conversation& conversation = cases[i].example.conversation;
            for (const std::uint32_t turn : turns_to_look_at(conversation, first_looks[i], doubt_in_use, most_replies))
                if (const auto found = vectors[i].find(turn); found != vectors[i].end())
                    heads.revise(conversation.turns[turn], found->second, cases[i].judgement.turns[turn]);
        });
}

SecondLook::SecondLook(const Json& saved)
    : heads_{learn::Logistic::load(saved.at("role")), learn::Logistic::load(saved.at("solved"))} {}

Json SecondLook::save() const { return {{"role", heads_.role.save()}, {"solved", heads_.solved.save()}}; }

void SecondLook::revise(const Conversation& conversation, Judgement& judgement) const {
    for (const std::uint32_t i : turns_to_look_at(conversation, judgement, doubt_in_use, most_replies))
        heads_.revise(conversation.turns[i], vector_of(conversation, conversation.turns[i]), judgement.turns[i]);
}

void SecondLook::Heads::revise(const Turn& turn, const text::Vector& vector, TurnJudgement& judgement) const {
    const learn::Row row = row_of(turn, vector, judgement);
    if (turn.post == 0) judgement.reads_as_solved += solved.scores(row)[1];
    std::ranges::transform(log_shares(judgement.roles), role.scores(row), judgement.roles.begin(), std::plus());
    learn::softmax(judgement.roles);
}

}  // namespace threadsift::solved
