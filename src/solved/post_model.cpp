#include "solved/post_model.hpp"

#include <algorithm>
#include <limits>

namespace threadsift::solved {
namespace {

// How many threads must use a term or a word.
constexpr std::uint32_t least_threads = 7;
constexpr float trait_scale = 0.15F;

enum Question : std::uint8_t { holds_fix, thread_is_solved, question_count };

std::vector<float> answers_of(const Example& example, std::uint32_t turn) {
    std::vector<float> answers(question_count, std::numeric_limits<float>::quiet_NaN());
    if (!example.solved) return answers;
    if (turn > 0 && (example.best || !*example.solved)) answers[holds_fix] = *example.solved && example.best == turn;
    // The lesser replies of a solved thread say nothing of its outcome.
    if (!example.best || example.best == turn || example.conversation.turns[turn].speaker == Speaker::asker)
        answers[thread_is_solved] = *example.solved;
    return answers;
}

learn::Vocabulary vocabulary_of(std::span<const Case> cases, learn::Bag (*bag_of)(const Turn&)) {
    std::vector<learn::Bag> bags;
    for (const Case& one : cases) {
        if (one.is_copy) continue;
        learn::Bag& bag = bags.emplace_back();
        for (const Turn& turn : one.example.conversation.turns)
            std::ranges::copy(bag_of(turn), std::back_inserter(bag));
    }
    return {bags, least_threads};
}

// Word 0 of the network is the unknown one, and `unknown + 1` wraps to that.
std::uint32_t word_number(const learn::Vocabulary& words, Hash word) { return words.column_of(word) + 1; }

std::vector<float> taught_vectors(std::span<const Case> cases, const learn::Vocabulary& words,
                                  const text::Encoder& teacher) {
    std::vector<std::string_view> spellings(words.size() + 1);
    for (const Case& one : cases)
        for (const Turn& turn : one.example.conversation.turns)
            for (const text::Token& token : turn.passage->tokens)
                if (const std::uint32_t word = word_number(words, token.word); word > 0 && spellings[word].empty())
                    spellings[word] = token.in(turn.passage->text);
    return learn::principal_word_vectors(
        parallel_map(spellings.size(), [&](std::size_t i) { return teacher.encode(spellings[i]).vector; }));
}

}  // namespace

PostModel::PostModel(std::span<Case> cases, const text::Encoder* teacher, std::uint64_t seed)
    : terms_(vocabulary_of(cases, terms_of)), words_(vocabulary_of(cases, gist_of)) {
    const std::vector<float> word_vectors = teacher ? taught_vectors(cases, words_, *teacher) : std::vector<float>();
    const auto encoded = parallel_map(cases.size(), [&](std::size_t i) { return encode(cases[i].example); });
    heads_ = cross_fit(
        cases,
        [&](std::span<const std::size_t> chosen) {
            std::vector<const Encoded*> turns;
            for (const std::size_t i : chosen)
                if (cases[i].shows_text)
                    for (const Encoded& turn : encoded[i]) turns.push_back(&turn);
            return fit_heads(turns, word_vectors, seed);
        },
        [&](const Heads& heads, std::size_t i) {
            for (const Encoded& turn : encoded[i]) cases[i].judgement.turns.push_back(heads.judge(turn));
        });
}

PostModel::PostModel(const Json& saved)
    : terms_(saved.at("terms")),
      words_(saved.at("words")),
      heads_{learn::Logistic::load(saved.at("role")), learn::Logistic::load(saved.at("fix")),
             learn::Logistic::load(saved.at("solved")), learn::TextNetwork(saved.at("network"))} {}

Json PostModel::save() const {
    return {{"terms", terms_.save()},   {"words", words_.save()},         {"role", heads_.role.save()},
            {"fix", heads_.fix.save()}, {"solved", heads_.solved.save()}, {"network", heads_.network.save()}};
}

Judgement PostModel::judge(const Conversation& conversation, std::span<const Inputs> traits) const {
    Judgement judgement;
    for (std::size_t i = 0; i < traits.size(); ++i)
        judgement.turns.push_back(heads_.judge(encode(conversation.turns[i], traits[i])));
    return judgement;
}

PostModel::Encoded PostModel::encode(const Turn& turn, const Inputs& traits) const {
    Encoded encoded{.text = {.context = traits}};
    // A repeated term gets a cell each time, which spares sorting them.
    const learn::Bag terms = terms_of(turn);
    const float weight = 1 / std::sqrt(static_cast<float>(terms.size()));
    encoded.row.reserve(terms.size() + traits.size());
    for (const Hash term : terms) terms_.prefetch(term);
    for (const Hash term : terms)
        if (const std::uint32_t column = terms_.column_of(term); column != learn::Vocabulary::unknown)
            encoded.row.push_back({column, weight});
    learn::append_dense(encoded.row, terms_.size(), traits, trait_scale);
    for (const Hash word : gist_of(turn)) encoded.text.words.push_back(word_number(words_, word));
    return encoded;
}

std::vector<PostModel::Encoded> PostModel::encode(const Example& example) const {
    std::vector<Encoded> turns;
    const std::vector<Inputs> traits = traits_of(example.conversation);
    for (std::uint32_t i = 0; i < traits.size(); ++i) {
        Encoded& turn = turns.emplace_back(encode(example.conversation.turns[i], traits[i]));
        if (example.roles[i]) turn.text.label = static_cast<int>(*example.roles[i]);
        turn.text.answers = answers_of(example, i);
    }
    return turns;
}

PostModel::Heads PostModel::fit_heads(std::span<const Encoded* const> turns, std::span<const float> word_vectors,
                                      std::uint64_t seed) const {
    const auto fit_linear = [&](std::uint32_t classes, double c, const auto& label_of) {
        std::vector<learn::Row> rows;
        std::vector<int> labels;
        for (const Encoded* turn : turns) {
            const int label = label_of(turn->text);
            if (label < 0) continue;
            rows.push_back(turn->row);
            labels.push_back(label);
        }
        return learn::fit_logistic(rows, labels, terms_.size() + trait_count, classes, {.c = c});
    };
    const auto answer_to = [](Question question) {
        return [question](const learn::TextExample& text) {
            return std::isnan(text.answers[question]) ? -1 : static_cast<int>(text.answers[question]);
        };
    };
    std::vector<const learn::TextExample*> texts;
    for (const Encoded* turn : turns) texts.push_back(&turn->text);
    return {
        fit_linear(role_count, 4, [](const learn::TextExample& text) { return text.label; }),
        fit_linear(2, 2, answer_to(holds_fix)), fit_linear(2, 2, answer_to(thread_is_solved)),
        learn::TextNetwork(texts, {words_.size() + 1, trait_count, role_count, question_count}, word_vectors, seed)};
}

TurnJudgement PostModel::Heads::judge(const Encoded& turn) const {
    const std::vector<float> linear = role.scores(turn.row);
    const std::vector<float> deep = network.scores(turn.text);
    TurnJudgement judgement{.reads_as_fix = (fix.scores(turn.row)[1] + deep[role_count + holds_fix]) / 2,
                            .reads_as_solved = (solved.scores(turn.row)[1] + deep[role_count + thread_is_solved]) / 2};
    for (std::size_t i = 0; i < role_count; ++i) judgement.roles[i] = (linear[i] + deep[i]) / 2;
    learn::softmax(judgement.roles);
    return judgement;
}

}  // namespace threadsift::solved
