// Part-of-speech tags of the Penn Treebank, from a greedy averaged perceptron with 8-bit weights.
//
// It tags our own tokens, so a contraction has the tag of its first word: "won't" is MD and "it's" is PRP.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <ankerl/unordered_dense.h>

#include "core/json.hpp"
#include "learn/cue_table.hpp"
#include "text/passage.hpp"

namespace threadsift::text {

// clang-format off
enum class Tag : std::uint8_t {
    NN, NNS, NNP, NNPS, JJ, JJR, JJS, VB, VBD, VBG, VBN, VBP, VBZ, RB, RBR, RBS, CD,
    CC, DT, EX, IN, MD, PDT, POS, PRP, PRPS, RP, TO, UH, WDT, WP, WPS, WRB,
    comma, stop, colon, open_quote, close_quote, open_bracket, close_bracket, currency, HYPH, NFP, SYM,
    ADD, FW, LS, other,
};
inline constexpr std::array<std::string_view, 48> tag_names{
    "NN", "NNS", "NNP", "NNPS", "JJ", "JJR", "JJS", "VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "RB", "RBR", "RBS", "CD",
    "CC", "DT", "EX", "IN", "MD", "PDT", "POS", "PRP", "PRP$", "RP", "TO", "UH", "WDT", "WP", "WP$", "WRB",
    ",", ".", ":", "``", "''", "-LRB-", "-RRB-", "$", "HYPH", "NFP", "SYM",
    "ADD", "FW", "LS", "X",
};
// clang-format on

constexpr std::string_view name_of(Tag tag) { return tag_names[static_cast<std::size_t>(tag)]; }
Tag parse_tag(std::string_view name);  // Tag::other when it is not known

constexpr bool is_noun(Tag tag) { return tag <= Tag::NNPS; }
constexpr bool is_adjective(Tag tag) { return tag >= Tag::JJ && tag <= Tag::JJS; }
constexpr bool is_verb(Tag tag) { return tag >= Tag::VB && tag <= Tag::VBZ; }
constexpr bool is_adverb(Tag tag) { return tag >= Tag::RB && tag <= Tag::RBS; }
constexpr bool is_function_word(Tag tag) { return tag >= Tag::CC && tag <= Tag::WRB; }

// How a token is written, as bits.
enum Shape : std::uint8_t { initial_capital = 1, later_capital = 2, lower_case = 4, digit = 8, apostrophe = 16 };

// One Shape for each token. Capitals are ignored in a sentence where nearly every word has them.
std::vector<std::uint8_t> shapes_of(std::string_view text, std::span<const Token> sentence);

struct TaggedSentence {
    std::string_view text;
    std::vector<Token> tokens;
    std::vector<Tag> tags;
};

// Gives each of our tokens the tag of the treebank's word in which it starts. Throws when a word is not in the text.
TaggedSentence align_tags(std::string_view text, std::span<const std::string> words, std::span<const std::string> tags);

// Safe to use from many threads at once.
class Tagger {
public:
    Tagger(std::span<const TaggedSentence> sentences, std::uint64_t seed);
    explicit Tagger(const Json& saved);  // models.load("tagger")
    Json save() const;

    // One tag for each token.
    std::vector<Tag> tag(std::string_view text, std::span<const Token> sentence) const;
    std::vector<Tag> tag(const Passage& passage) const;

private:
    struct Word;
    struct Entry {
        std::uint32_t word;
        std::uint16_t usual_tags;  // a hash of the tags that the word often has
        std::uint16_t certain;     // 1 + the tag of a common word that always has the same; else 0
    };
    using Weights = std::array<std::int8_t, tag_names.size()>;
    using Table = learn::CueTable<Weights>;
    using Cues = std::array<std::uint32_t, 24>;

    std::vector<Word> describe(std::string_view text, std::span<const Token> sentence) const;
    static Cues cues_at(const Word* word, Tag previous, Tag before_previous);
    void learn_lexicon(std::span<const TaggedSentence> sentences);

    ankerl::unordered_dense::map<std::uint32_t, Entry> lexicon_;
    Table weights_;
};

}  // namespace threadsift::text
