// What the paper counts in one thread, at its two levels: the initial posts (the title, the first post, and those of
// its author that follow at once) and all responses. Nothing here depends on other threads.
#pragma once

#include <optional>

#include "core/models.hpp"
#include "defects/paper/sets.hpp"
#include "defects/phrases.hpp"
#include "defects/text_model.hpp"
#include "text/sentiment.hpp"
#include "text/tagger.hpp"

namespace threadsift::defects::paper {

struct Measures {
    std::string forum;                                 // the thread's source
    std::array<std::vector<float>, set_count> values;  // empty for topics and terms, which come from the bags
    std::array<learn::Bag, 2> words;                   // content words at each level
    learn::Bag grams;                                  // of both levels
};

// Safe to use from many threads at once.
class Measurer {
public:
    Measurer(const Models& models, Sets sets, const Settings& settings);
    Measurer(const Models& models, const Json& saved);
    Json save() const;

    Sets sets() const { return sets_; }
    Measures measure(const text::Reading& reading) const;

private:
    struct Tally;

    void load_readers(const Models& models);
    void count(const text::Passage& passage, Tally& tally) const;
    void add_level(const Tally& tally, std::size_t level, Measures& measures) const;

    Sets sets_;
    std::size_t longest_gram_;
    Lexicon lexicon_;
    PhraseBook categories_;
    std::optional<text::Tagger> tagger_;
    std::optional<text::Sentiment> sentiment_;
    std::optional<TextModel> components_;
};

}  // namespace threadsift::defects::paper
