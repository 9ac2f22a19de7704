#include "text/passage.hpp"

#include "core/strings.hpp"
#include "core/thread.hpp"
#include "text/asides.hpp"

namespace threadsift::text {
namespace {

// Calls `visit` with the begin and end of each stretch between the asides.
void for_each_own_stretch(const Passage& passage, const auto& visit) {
    std::size_t begin = 0;
    for (const Aside& aside : passage.asides) {
        visit(begin, aside.begin);
        begin = aside.end;
    }
    visit(begin, passage.text.size());
}

bool is_abbreviation(Hash word) {
    switch (word) {
        case "mr"_hash:
        case "mrs"_hash:
        case "dr"_hash:
        case "vs"_hash:
        case "approx"_hash:
        case "fig"_hash:
        case "e"_hash:
        case "g"_hash:
        case "eg"_hash:
        case "ie"_hash:
            return true;
        default:
            return false;
    }
}

bool is_sentence_mark(const Token& token) {
    return token.word == "."_hash || token.word == "!"_hash || token.word == "?"_hash;
}

// Whether a sentence ends between tokens[i] and the next token.
bool ends_sentence(const Passage& passage, std::size_t i) {
    const auto& tokens = passage.tokens;
    const std::string_view gap = passage.text.substr(tokens[i].end, tokens[i + 1].begin - tokens[i].end);
    const std::string_view next = tokens[i + 1].in(passage.text);
    if (gap.size() == 1 && gap[0] == '\n' && tokens[i].is_term() && is_lower(next[0])) {
        // Mail is wrapped near 72 columns, in the middle of sentences.
        constexpr std::size_t shortest_wrapped = 60;
        constexpr std::size_t longest_wrapped = 80;
        const std::string_view before = passage.text.substr(0, tokens[i].end);
        const std::string_view line = before.substr(before.size() - std::min(before.size(), longest_wrapped + 1));
        const std::size_t length = line.size() - (line.rfind('\n') + 1);
        return length < shortest_wrapped || length > longest_wrapped;
    }
    if (gap.contains('\n') || tokens[i].word == "。"_hash) return true;
    if (tokens[i].is_term()) return false;

    const bool closes = (tokens[i].word == "\""_hash || tokens[i].word == ")"_hash) && i > 0 &&
                        is_sentence_mark(tokens[i - 1]) && tokens[i - 1].end == tokens[i].begin;
    if (!closes && !is_sentence_mark(tokens[i])) return false;
    if (tokens[i].word == "."_hash && i > 0 && is_abbreviation(tokens[i - 1].word)) return false;
    // Exports lose the space after a full stop: "it stalled.Then".
    return !gap.empty() || (next.size() > 1 && is_upper(next[0]) && is_lower(next[1]));
}

void split_sentences(Passage& passage) {
    const auto count = static_cast<std::uint32_t>(passage.tokens.size());
    for (std::uint32_t first = 0, i = 0; i < count; ++i) {
        const Token& token = passage.tokens[i];
        if (i + 1 < count) {
            const bool runs_on =
                token.is_term() && passage.tokens[i + 1].begin == token.end + 1 && passage.text[token.end] == ' ';
            if (runs_on || !ends_sentence(passage, i)) continue;
        }
        passage.sentences.push_back({first, i + 1});
        first = i + 1;
    }
}

// A mark that follows a word or number directly opens nothing: it may stand for inches.
void mark_quoted(std::vector<Token>& tokens) {
    constexpr std::size_t longest_quotation = 60;
    std::size_t open = tokens.size();
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i].word != "\""_hash) continue;
        if (open < i && i - open <= longest_quotation) {
            for (std::size_t inside = open + 1; inside < i; ++inside) tokens[inside].quoted = true;
            open = tokens.size();
        } else if (i == 0 || !tokens[i - 1].is_term() || tokens[i - 1].end != tokens[i].begin) {
            open = i;
        }
    }
}

}  // namespace

Passage read_words(std::string_view text) {
    Passage passage{.text = text};
    if (is_placeholder(text)) return passage;

    constexpr std::size_t usual_token_bytes = 4;
    passage.asides = find_asides(text);
    passage.tokens.reserve(text.size() / usual_token_bytes + 1);
    for_each_own_stretch(passage,
                         [&](std::size_t begin, std::size_t end) { tokenize(text, begin, end, passage.tokens); });
    return passage;
}

Passage read_passage(std::string_view text) {
    Passage passage = read_words(text);
    split_sentences(passage);
    if (text.contains('"') || text.contains('\xE2')) mark_quoted(passage.tokens);  // curly marks start with that byte
    return passage;
}

std::string own_words(const Passage& passage) {
    std::string words;
    if (passage.tokens.empty()) return words;
    for_each_own_stretch(passage,
                         [&](std::size_t begin, std::size_t end) { words += passage.text.substr(begin, end - begin); });
    return std::string(trim(words));
}

}  // namespace threadsift::text
