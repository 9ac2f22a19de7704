#include "text/sentiment.hpp"

#include <cmath>

namespace threadsift::text {
namespace {

constexpr std::uint32_t least_sentences = 3;
constexpr double closeness_of_fit = 8;
constexpr float clear_tone = 0.8F;
constexpr float emotional_weight = 3;

learn::Bag bag_of(std::span<const Token> sentence) {
    learn::Bag bag;
    bag.reserve(2 * sentence.size());
    Hash previous = 0;
    for (const Token& token : sentence) {
        if (token.is_term()) {
            bag.push_back(token.word);
            bag.push_back(combine(previous, token.stem));
        }
        previous = token.is_term() ? token.stem : 0;
    }
    return bag;
}

}  // namespace

SentenceModel::SentenceModel(std::span<const std::vector<Token>> sentences, std::span<const int> labels) {
    std::vector<learn::Bag> bags;
    for (const auto& sentence : sentences) bags.push_back(bag_of(sentence));
    vocabulary_ = learn::Vocabulary(bags, least_sentences);
    std::vector<learn::Row> rows;
    rows.reserve(bags.size());
    for (const learn::Bag& bag : bags) rows.push_back(vocabulary_.tf_idf(bag));
    logistic_ = learn::fit_logistic(rows, labels, vocabulary_.size(), 2, {.c = closeness_of_fit});
}

SentenceModel::SentenceModel(const Json& saved)
    : vocabulary_(saved.at("vocabulary")), logistic_(learn::Logistic::load(saved.at("logistic"))) {}

Json SentenceModel::save() const { return {{"vocabulary", vocabulary_.save()}, {"logistic", logistic_.save()}}; }

float SentenceModel::probability(std::span<const Token> sentence) const {
    const learn::Row row = vocabulary_.tf_idf(bag_of(sentence));
    return row.empty() ? 0.5F : logistic_.probabilities(row)[1];
}

float SentenceModel::weight(const Token& word) const {
    const std::uint32_t column = vocabulary_.column_of(word.word);
    return column == learn::Vocabulary::unknown ? 0 : logistic_.weight(column, 1);
}

Sentiment::Sentiment(const Models& models)
    : positive_(models.load("sentiment")), subjective_(models.load("subjectivity")) {}

float Sentiment::tone(std::span<const Token> sentence) const { return 2 * positive_.probability(sentence) - 1; }

int Sentiment::polarity(std::span<const Token> sentence) const {
    const float value = tone(sentence);
    return value >= clear_tone ? 1 : value <= -clear_tone ? -1 : 0;
}

bool Sentiment::is_subjective(std::span<const Token> sentence) const {
    return subjective_.probability(sentence) > 0.5F;
}

bool Sentiment::is_emotional(const Token& word) const {
    return !word.stop && std::abs(positive_.weight(word)) >= emotional_weight;
}

}  // namespace threadsift::text
