#include "text/tagger.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "core/error.hpp"
#include "core/models.hpp"
#include "core/progress.hpp"
#include "core/strings.hpp"
#include "learn/sampling.hpp"
#include "learn/soundness.hpp"

namespace threadsift::text {

// What the cues read of one token. A sentence has `padding` blank words at either end.
struct Tagger::Word {
    Hash word = 0;
    Hash stem = 0;
    std::uint32_t ending = 0;  // the last four letters, the very last in the lowest byte
    std::uint32_t start = 0;   // the first three
    std::uint32_t shape = 0;
    std::uint16_t usual_tags = 0;
    std::uint16_t certain = 0;
};

namespace {

constexpr std::size_t tag_count = tag_names.size();
constexpr std::size_t padding = 2;

constexpr int epochs = 10;
constexpr float margin = 12;
constexpr double cue_dropout = 0.15;
constexpr double unknown_word_rate = 1.5;  // a word seen n times is hidden with probability 1.5 / (1.5 + n)
constexpr float least_kept_weight = 1.0;
constexpr float weight_scale = 4;

std::uint32_t lower(char letter) { return static_cast<unsigned char>(to_lower(letter)); }

template <class Scores>
Tag best_tag(const Scores& scores) {
    return static_cast<Tag>(std::ranges::max_element(scores) - scores.begin());
}

// A perceptron's weights for one cue, with what is needed to average them over all steps.
struct Averaged {
    std::array<float, tag_count> now{};
    std::array<float, tag_count> timed{};

    void add(Tag tag, float change, float time) {
        now[static_cast<std::size_t>(tag)] += change;
        timed[static_cast<std::size_t>(tag)] += change * time;
    }
};

}  // namespace

Tag parse_tag(std::string_view name) {
    const auto* found = std::ranges::find(tag_names, name);
    return found == tag_names.end() ? Tag::other : static_cast<Tag>(found - tag_names.begin());
}

std::vector<std::uint8_t> shapes_of(std::string_view text, std::span<const Token> sentence) {
    std::vector<std::uint8_t> shapes;
    shapes.reserve(sentence.size());
    std::size_t words = 0;
    std::size_t shouted = 0;
    for (const Token& token : sentence) {
        std::uint8_t shape = 0;
        for (std::uint32_t at = token.begin; at < token.end; ++at) {
            const char byte = text[at];
            if (is_lower(byte))
                shape |= lower_case;
            else if (is_upper(byte))
                shape |= at == token.begin ? initial_capital : later_capital;
            else if (is_digit(byte))
                shape |= digit;
            else if (byte == '\'' || text.substr(at).starts_with("’"))
                shape |= apostrophe;
        }
        shapes.push_back(shape);
        words += token.kind == TokenKind::word;
        shouted += token.kind == TokenKind::word && (shape & lower_case) == 0;
    }
    if (words >= 3 && shouted * 5 >= words * 4) {
        for (std::uint8_t& shape : shapes)
            if (shape & (initial_capital | later_capital)) shape = (shape & (digit | apostrophe)) | lower_case;
    }
    return shapes;
}

TaggedSentence align_tags(std::string_view text, std::span<const std::string> words,
                          std::span<const std::string> tags) {
    if (words.empty() || words.size() != tags.size()) throw Error("it needs one tag for each of its tokens");
    TaggedSentence sentence{text, tokenize(text), {}};
    std::size_t word = 0;
    std::size_t end = 0;
    for (const Token& token : sentence.tokens) {
        for (; end <= token.begin && word < words.size(); ++word) {
            const std::size_t begin = text.find(words[word], end);
            if (begin == std::string_view::npos) throw Error("its token \"{}\" is not in its text", words[word]);
            end = begin + words[word].size();
        }
        sentence.tags.push_back(parse_tag(tags[word - 1]));
    }
    return sentence;
}

std::vector<Tagger::Word> Tagger::describe(std::string_view text, std::span<const Token> sentence) const {
    const auto shapes = shapes_of(text, sentence);
    std::vector<Word> words(sentence.size() + 2 * padding);
    for (std::size_t i = 0; i < sentence.size(); ++i) {
        const Token& token = sentence[i];
        const std::string_view spelling = token.in(text);
        Word& word = words[i + padding];
        word.word = token.word + ((shapes[i] & apostrophe) != 0);  // folding makes "it's" and "its" one word
        word.stem = token.stem;
        for (const char byte : spelling.substr(spelling.size() - std::min<std::size_t>(4, spelling.size())))
            word.ending = word.ending << 8 | lower(byte);
        for (const char byte : spelling.substr(0, 3)) word.start = word.start << 8 | lower(byte);
        const bool joined_left = i > 0 && sentence[i - 1].end == token.begin;
        const bool joined_right = i + 1 < sentence.size() && sentence[i + 1].begin == token.end;
        word.shape = token.is_term() ? 0x100U | shapes[i] | (i == 0) << 5 : 0x200U | joined_left | joined_right << 1;
        if (const auto found = lexicon_.find(static_cast<std::uint32_t>(word.word)); found != lexicon_.end()) {
            word.usual_tags = found->second.usual_tags;
            word.certain = found->second.certain;
        }
    }
    return words;
}

Tagger::Cues Tagger::cues_at(const Word* word, Tag previous, Tag before_previous) {
    const Word& left = word[-1];
    const Word& right = word[1];
    const auto tag = static_cast<Hash>(previous);
    const Hash tags = tag << 8 | static_cast<Hash>(before_previous);
    const Hash usual = word->usual_tags;
    const Hash shape = word->shape;
    const std::array<Hash, std::tuple_size_v<Cues>> values{
        word->word,
        word->stem,
        combine(word->word, shape),
        usual << 16 | shape,
        word->ending,
        word->ending & 0xffffff,
        word->ending & 0xffff,
        (word->ending & 0xff) << 16 | shape,
        word->start,
        shape << 32 | Hash{left.shape} << 16 | right.shape,
        tag,
        tags,
        combine(word->word, tag),
        usual << 8 | tag,
        left.word,
        word[-2].word,
        right.word,
        word[2].word,
        right.ending & 0xffffff,
        Hash{right.usual_tags} << 16 | word[2].usual_tags,
        combine(word->word, right.usual_tags),
        Hash{right.usual_tags} << 8 | tag,
        combine(left.word, word->word),
        combine(word->word, right.word),
    };
    Cues cues;
    for (std::size_t i = 0; i < cues.size(); ++i) cues[i] = static_cast<std::uint32_t>(combine(i + 1, values[i]));
    return cues;
}

void Tagger::learn_lexicon(std::span<const TaggedSentence> sentences) {
    constexpr int least_count = 3;
    constexpr int least_certain_count = 30;
    std::map<std::uint32_t, std::array<int, tag_count>> counts;
    for (const TaggedSentence& sentence : sentences) {
        const auto words = describe(sentence.text, sentence.tokens);
        for (std::size_t i = 0; i < sentence.tags.size(); ++i)
            ++counts[static_cast<std::uint32_t>(words[i + padding].word)][static_cast<std::size_t>(sentence.tags[i])];
    }
    for (const auto& [word, of_tag] : counts) {
        const int total = std::reduce(of_tag.begin(), of_tag.end());
        if (total < least_count) continue;
        const auto commonest = static_cast<std::size_t>(best_tag(of_tag));
        Hash usual = commonest + 1;
        for (std::size_t tag = 0; tag < tag_count; ++tag)
            if (of_tag[tag] * 8 >= total) usual = combine(usual, tag);
        const bool certain = total >= least_certain_count && of_tag[commonest] >= 0.99 * total;
        lexicon_[word] = {word, static_cast<std::uint16_t>(usual),
                          static_cast<std::uint16_t>(certain ? commonest + 1 : 0)};
    }
}

Tagger::Tagger(std::span<const TaggedSentence> sentences, std::uint64_t seed) {
    learn_lexicon(sentences);
    std::vector<std::vector<Word>> described;
    ankerl::unordered_dense::map<Hash, int> counts;
    for (const TaggedSentence& sentence : sentences) {
        described.push_back(describe(sentence.text, sentence.tokens));
        for (const Word& word : described.back()) ++counts[word.word];
    }
    ankerl::unordered_dense::segmented_map<std::uint32_t, Averaged> learned;
    learn::Random random(seed);
    std::vector<std::size_t> order(sentences.size());
    std::iota(order.begin(), order.end(), 0);
    double step = 0;
    for (int epoch = 0; epoch < epochs; ++epoch) {
        throw_if_interrupted();
        random.shuffle(order);
        for (const std::size_t index : order) {
            const auto time = static_cast<float>(++step / (epochs * static_cast<double>(order.size())));
            std::vector<Word> words = described[index];
            // Rare words are sometimes hidden, so that the model learns to tag words that it has never seen.
            for (Word& word : std::span(words).subspan(padding, words.size() - 2 * padding))
                if (random.uniform() * (unknown_word_rate + counts[word.word]) < unknown_word_rate)
                    word = {1, 1, word.ending, word.start, word.shape};
            Tag previous = Tag::other;
            Tag before_previous = Tag::other;
            for (const Word* word = &words[padding]; const Tag truth : sentences[index].tags) {
                Tag said = static_cast<Tag>(word->certain - 1);
                if (word->certain == 0) {
                    Cues cues = cues_at(word, previous, before_previous);
                    const auto kept = std::span(cues.begin(), std::ranges::remove_if(cues, [&](std::uint32_t) {
                                                                  return random.uniform() < cue_dropout;
                                                              }).begin());
                    std::array<float, tag_count> scores{};
                    for (const std::uint32_t cue : kept)
                        if (const auto found = learned.find(cue); found != learned.end())
                            std::ranges::transform(scores, found->second.now, scores.begin(), std::plus());
                    said = best_tag(scores);
                    scores[static_cast<std::size_t>(truth)] -= margin;
                    if (const Tag rival = best_tag(scores); rival != truth) {
                        for (const std::uint32_t cue : kept) {
                            Averaged& weights = learned[cue];
                            weights.add(truth, 1, time);
                            weights.add(rival, -1, time);
                        }
                    }
                }
                before_previous = std::exchange(previous, said);
                ++word;
            }
        }
    }
    std::vector<Table::Entry> entries;
    for (const auto& [cue, averaged] : learned) {
        Weights weights{};
        for (std::size_t tag = 0; tag < tag_count; ++tag) {
            const float mean = averaged.now[tag] - averaged.timed[tag];
            if (std::abs(mean) >= least_kept_weight)
                weights[tag] = static_cast<std::int8_t>(std::clamp(std::lround(mean * weight_scale), -127L, 127L));
        }
        if (weights != Weights{}) entries.push_back({cue, weights});
    }
    weights_ = Table(entries);
}

Tagger::Tagger(const Json& saved) {
    for (const Entry& entry : unpack<Entry>(saved.at("lexicon"))) {
        learn::require_sound(entry.certain <= tag_count);
        lexicon_[entry.word] = entry;
    }
    const auto cues = unpack<std::uint32_t>(saved.at("cues"));
    const auto weights = unpack<Weights>(saved.at("weights"));
    learn::require_sound(cues.size() == weights.size());
    std::vector<Table::Entry> entries(cues.size());
    for (std::size_t i = 0; i < cues.size(); ++i) entries[i] = {cues[i], weights[i]};
    weights_ = Table(entries);
}

Json Tagger::save() const {
    return {
        {"lexicon", pack(lexicon_ | std::views::values | std::ranges::to<std::vector>())},
        {"cues", pack(weights_.entries() | std::views::transform(&Table::Entry::cue) | std::ranges::to<std::vector>())},
        {"weights",
         pack(weights_.entries() | std::views::transform(&Table::Entry::weights) | std::ranges::to<std::vector>())}};
}

std::vector<Tag> Tagger::tag(std::string_view text, std::span<const Token> sentence) const {
    const auto words = describe(text, sentence);
    std::vector<Tag> tags(sentence.size());
    for (std::size_t i = 0; i < tags.size(); ++i) {
        const Word* word = &words[i + padding];
        if (word->certain != 0) {
            tags[i] = static_cast<Tag>(word->certain - 1);
            continue;
        }
        std::array<std::int16_t, tag_count> scores{};
        const Cues cues = cues_at(word, i > 0 ? tags[i - 1] : Tag::other, i > 1 ? tags[i - 2] : Tag::other);
        weights_.prefetch(cues);
        for (const std::uint32_t cue : cues) {
            const Weights weights = weights_[cue];
            for (std::size_t tag = 0; tag < tag_count; ++tag) scores[tag] += weights[tag];
        }
        tags[i] = best_tag(scores);
    }
    return tags;
}

std::vector<Tag> Tagger::tag(const Passage& passage) const {
    std::vector<Tag> tags(passage.tokens.size(), Tag::other);
    for (const Sentence sentence : passage.sentences)
        std::ranges::copy(tag(passage.text, passage.tokens_of(sentence)), tags.begin() + sentence.first);
    return tags;
}

}  // namespace threadsift::text
