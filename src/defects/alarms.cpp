#include "defects/alarms.hpp"

#include <algorithm>

namespace threadsift::defects {
namespace {

constexpr float least_score = -2;
constexpr std::size_t most_alarms = 3;
constexpr std::size_t longest_sentence = 70;  // tokens; of a longer one, the rest would not be read

}  // namespace

Alarms::Alarms() {
    for (const auto& [word, weight] : reader_facts().at("alarms").items())
        (word.empty() ? bias_ : weights_[hash_word(word)]) = weight;
}

float Alarms::score_of(std::span<const text::Token> sentence) const {
    float score = bias_;
    for (std::size_t i = 0; i < std::min(sentence.size(), longest_sentence); ++i) {
        const auto found = weights_.find(sentence[i].word);
        if (found != weights_.end() && !std::ranges::contains(sentence.first(i), found->first, &text::Token::word))
            score += found->second;
    }
    return score;
}

std::vector<Alarm> Alarms::find(const text::Reading& reading) const {
    std::vector<Alarm> alarms;
    for (const auto [post, passage] : reading.posts | std::views::enumerate) {
        Alarm best{least_score, static_cast<std::int32_t>(post)};
        for (std::size_t s = 0; s < passage.sentences.size(); ++s) {
            const auto tokens = passage.tokens_of(passage.sentences[s]);
            if (post == 0 && reading.is_in_opening(tokens.back())) continue;
            if (const float score = score_of(tokens); score > best.score) best = {score, best.post, s};
        }
        if (best.score > least_score) alarms.push_back(best);
    }
    std::ranges::stable_sort(alarms, std::greater(), &Alarm::score);
    if (alarms.size() > most_alarms) alarms.resize(most_alarms);
    return alarms;
}

}  // namespace threadsift::defects
