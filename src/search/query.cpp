#include "search/query.hpp"

#include <cmath>

#include "core/strings.hpp"
#include "search/draft.hpp"
#include "search/spelling.hpp"
#include "search/terms.hpp"

namespace threadsift::search {
namespace {

// These bound the work for a pasted page.
constexpr std::size_t max_terms = 400;
constexpr std::size_t max_keywords = 40;
constexpr std::size_t max_expanded_terms = 24;

constexpr float body_emphasis = 0.3F;
constexpr float synonym_weight = Keyword::same_thing;
constexpr float part_weight = 0.45F;
constexpr float guess_weight = 0.8F;

// A word is doubted when fewer than this share of the threads use it, and gives way to one that is so much commoner.
constexpr float doubtful_share = 2e-4F;
constexpr float commoner = 15;
constexpr std::size_t least_part_bytes = 3;

std::vector<text::Token> first_terms(std::string_view text) {
    std::vector<text::Token> terms = terms_of(text);
    if (terms.size() > max_terms) terms.resize(max_terms);
    return terms;
}

bool only_function_words(std::span<const text::Token> line, std::span<const text::Token> body) {
    return std::ranges::all_of(line, &text::Token::stop) && std::ranges::all_of(body, &text::Token::stop);
}

Keyword* find_keyword(std::vector<Keyword>& keywords, Hash term) {
    const auto found = std::ranges::find(keywords, term, [](const Keyword& keyword) { return keyword.forms[0].term; });
    return found == keywords.end() ? nullptr : &*found;
}

void add_form(const Index& index, Keyword& keyword, Hash term, float weight) {
    if (!std::ranges::contains(keyword.forms, term, &WeightedTerm::term) && index.statistics(term).threads > 0) {
        keyword.forms.push_back({term, weight});
    }
}

// "drv8302" is also "DRV 8302", and "labelmap" is also "label map" when both halves are commoner than the whole.
void add_parts(const Index& index, Keyword& keyword, float threads) {
    const std::string_view word = keyword.spelling;
    std::size_t best_cut = 0;
    float best_threads = keyword.numeric ? 0 : 2 * threads;
    for (std::size_t cut = keyword.numeric ? 1 : least_part_bytes; cut + least_part_bytes <= word.size(); ++cut) {
        if (keyword.numeric && is_digit(word[cut - 1]) == is_digit(word[cut])) continue;
        const float rarer = std::min(index.statistics(term_of(word.substr(0, cut))).threads,
                                     index.statistics(term_of(word.substr(cut))).threads);
        if (rarer > best_threads) std::tie(best_cut, best_threads) = std::pair(cut, rarer);
    }
    if (best_cut == 0) return;
    for (const std::string_view part : {word.substr(0, best_cut), word.substr(best_cut)}) {
        if (part.size() > 1) add_form(index, keyword, term_of(part), part_weight);
    }
}

// Codes and numbers are never corrected: P0420 is not P0430.
void add_guesses(const Index& index, Keyword& keyword, text::TokenKind kind, bool unfinished) {
    constexpr std::size_t longest_word = 32;
    if (kind == text::TokenKind::number || keyword.spelling.size() > longest_word) return;
    const float threads = index.statistics(keyword.forms[0].term).threads;
    std::vector<std::string> guesses;
    if (kind == text::TokenKind::word && threads <= std::max(1.F, doubtful_share * index.threads())) {
        const float least_threads = std::max(1.F, commoner * threads);
        if (unfinished) guesses = complete(index, keyword.spelling, least_threads);
        if (std::string word = correct(index, keyword.spelling, least_threads); !word.empty()) {
            guesses.push_back(std::move(word));
        }
        std::ranges::stable_sort(guesses, std::greater(),
                                 [&](const std::string& word) { return index.statistics(term_of(word)).threads; });
    }
    if (guesses.empty()) return add_parts(index, keyword, threads);
    keyword.corrected = guesses.front();
    for (const std::string& word : guesses) {
        add_form(index, keyword, term_of(word), word == keyword.corrected ? 1 : guess_weight);
    }
}

void add_forms(const Index& index, std::string_view text, std::span<const text::Token> line,
               std::vector<Keyword>& keywords) {
    const auto add_to = [&](std::span<const text::Token> phrase, Hash term, float weight) {
        for (const text::Token& token : phrase) {
            Keyword* keyword = find_keyword(keywords, token.stem);
            if (keyword && !find_keyword(keywords, term)) add_form(index, *keyword, term, weight);
        }
    };
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (i > 0 && !line[i - 1].stop) {
            const Hash joined = term_of(text::fold(line[i - 1].in(text)) + text::fold(line[i].in(text)));
            add_to(line.subspan(i - 1, 2), joined, 1);
        }
        for (std::size_t size = 1; size <= std::min(i + 1, max_phrase_terms); ++size) {
            const auto phrase = line.subspan(i + 1 - size, size);
            for (const Synonym& other : synonyms_of(index.synonyms(), phrase))
                add_to(phrase, other.term, synonym_weight);
        }
    }
}

}  // namespace

std::vector<WeightedTerm> plain_terms(std::string_view text, std::string_view body) {
    std::vector<text::Token> tokens = first_terms(text);
    tokens.append_range(first_terms(body));
    if (!only_function_words(tokens, {})) std::erase_if(tokens, std::mem_fn(&text::Token::stop));
    std::vector<WeightedTerm> terms;
    for (const text::Token& token : tokens) {
        const auto found = std::ranges::find(terms, token.stem, &WeightedTerm::term);
        ++(found == terms.end() ? terms.emplace_back(token.stem, 0) : *found).weight;
    }
    return terms;
}

Query read_query(const Index& index, std::string_view text, std::string_view body, Spelling spelling) {
    const std::vector<text::Token> line = first_terms(text);
    const std::vector<text::Token> more = first_terms(body);
    Query query{.plain = plain_terms(text, body), .folded_line = folded_title(text, line)};

    const bool keep_all = only_function_words(line, more);
    const auto add_keywords = [&](std::string_view source, std::span<const text::Token> tokens, float emphasis) {
        for (const text::Token& token : tokens) {
            if (token.stop && !keep_all) continue;
            Keyword* keyword = find_keyword(query.keywords, token.stem);
            if (!keyword) {
                keyword = &query.keywords.emplace_back(Keyword{.spelling = text::fold(token.in(source)),
                                                               .forms = {{token.stem, 1}},
                                                               .numeric = token.kind != text::TokenKind::word});
            }
            keyword->emphasis += emphasis / (1 + 2 * keyword->emphasis);  // each mention adds less
        }
    };
    add_keywords(text, line, 1);
    add_keywords(body, more, body_emphasis);
    const auto expanded = std::span(line).first(std::min(line.size(), max_expanded_terms));
    for (const text::Token& token : expanded) {
        Keyword* keyword = find_keyword(query.keywords, token.stem);
        if (keyword && spelling == Spelling::guessed)
            add_guesses(index, *keyword, token.kind, token.end == text.size());
    }
    add_forms(index, text, expanded, query.keywords);

    const auto meant = [](const Keyword& keyword) {
        return keyword.corrected.empty() ? keyword.forms[0].term : term_of(keyword.corrected);
    };
    for (const text::Token& token : line) {
        const Keyword* keyword = find_keyword(query.keywords, token.stem);
        query.line.push_back(keyword ? meant(*keyword) : token.stem);
    }
    for (Keyword& keyword : query.keywords) {
        const TermStatistics statistics = index.statistics(meant(keyword));
        keyword.idf = index.idf(std::max(1.F, statistics.threads));
        keyword.topicality = index.topicality(statistics);
    }
    if (query.keywords.size() > max_keywords) {
        std::ranges::stable_sort(query.keywords, std::greater(), &Keyword::topical_weight);
        query.keywords.resize(max_keywords);
    }
    return query;
}

std::vector<WeightedTerm> weighted_forms(const Index& index, const Query& query) {
    std::vector<WeightedTerm> terms;
    for (const Keyword& keyword : query.keywords) {
        for (const auto& [term, sureness] : keyword.forms) {
            const float idf = std::min(keyword.idf, index.idf(index.statistics(term).threads));
            terms.push_back({term, sureness * keyword.emphasis * idf * keyword.topicality});
        }
    }
    return terms;
}

}  // namespace threadsift::search
