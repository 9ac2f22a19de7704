#include "problems/naming.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

#include <ankerl/unordered_dense.h>

#include "core/strings.hpp"
#include "problems/lexicon.hpp"

namespace threadsift::problems {
namespace {

using Type = Word::Type;

constexpr std::size_t longest_name_words = 8;
constexpr std::size_t name_bytes = 80;
constexpr std::size_t quote_bytes = 240;
constexpr std::size_t named_sentences = 3;
constexpr std::size_t proposals = 30;

// A phrase scores the weight of its terms, over a power of its length, times a power of how many wrote it, times
// each of these factors that applies.
constexpr float length_power = 0.3F;
constexpr float support_power = 0.2F;
constexpr float from_sentence = 0.85F;
constexpr float cut_phrase = 0.75F;
constexpr float without_fault = 0.5F;
constexpr float without_subject = 0.6F;
constexpr float per_stray_word = 0.88F;
constexpr float per_glue_word = 0.97F;

// Words that make a phrase a story or a question about the fault and no longer its name.
bool is_chatty(const text::Token& token) {
    static constexpr std::array words{"i"_hash,    "im"_hash,  "ive"_hash, "me"_hash,   "my"_hash,    "we"_hash,
                                      "our"_hash,  "you"_hash, "it"_hash,  "its"_hash,  "this"_hash,  "that"_hash,
                                      "what"_hash, "why"_hash, "how"_hash, "they"_hash, "there"_hash, "which"_hash,
                                      "so"_hash,   "if"_hash,  "he"_hash,  "she"_hash,  "these"_hash, "any"_hash};
    return std::ranges::contains(words, token.word);
}

// From a sentence that shouts. Words with digits, such as "P0420", stay as they are.
std::string hushed(std::string phrase) {
    for (const auto word : std::views::split(phrase, ' ')) {
        if (std::ranges::any_of(word, is_digit)) continue;
        for (char& letter : word) letter = to_lower(letter);
    }
    return phrase;
}

struct Candidate {
    std::string text;
    float score = 0;
    std::size_t threads = 0;
    ThreadKey last_thread = 0;
};

class Candidates {
public:
    explicit Candidates(const Centre& centre) : centre_(centre) {}

    void add(ThreadKey thread, const text::Passage& passage, text::Sentence sentence, float worth) {
        const auto tokens = passage.tokens_of(sentence);
        std::vector<Word> words = read_words(tokens);
        for (std::size_t i = 0; i < tokens.size(); ++i) {
            const std::string_view spelling = tokens[i].in(passage.text);
            const bool is_joint = (spelling == "-" || spelling == "/" || spelling == "_") && i > 0 &&
                                  i + 1 < tokens.size() && tokens[i - 1].end + 1 == tokens[i + 1].begin;
            if (is_joint || is_chatty(tokens[i])) words[i] = {is_joint ? Type::glue : Type::boundary};
        }
        for (std::size_t first = 0; first < words.size(); ++first) {
            if (words[first].type != Type::negation && weight_of(words[first]) == 0) continue;
            // "Would not start", never "Not start".
            const bool needs_verb =
                tokens[first].word == "not"_hash && first > 0 && words[first - 1].type == Type::glue;
            const std::uint32_t begin = tokens[needs_verb ? first - 1 : first].begin;
            Hash key = 0;
            for (std::size_t last = first; last < std::min(words.size(), first + longest_name_words); ++last) {
                if (words[last].type == Type::boundary) break;
                key = combine(key, tokens[last].stem);
                if (!words[last].is_content()) continue;
                const float score = worth * score_of(words, first, last + 1);
                Candidate& candidate = by_stems_[key];
                if (std::exchange(candidate.last_thread, thread) != thread) ++candidate.threads;
                if (score <= candidate.score) continue;
                candidate.score = score;
                candidate.text = passage.text.substr(begin, tokens[last].end - begin);
                if (std::ranges::none_of(passage.text_of(sentence), is_lower)) candidate.text = hushed(candidate.text);
            }
        }
    }

    std::vector<std::string> best() && {
        auto all = std::move(by_stems_).extract();
        for (auto& [key, candidate] : all) {
            candidate.score *= std::pow(static_cast<float>(candidate.threads), support_power);
        }
        std::ranges::stable_sort(all, std::greater(), [](const auto& entry) { return entry.second.score; });
        std::vector<std::string> texts;
        for (auto& [key, candidate] : all | std::views::take(proposals)) {
            if (candidate.score > 0) texts.push_back(std::move(candidate.text));
        }
        return texts;
    }

private:
    float weight_of(const Word& word) const { return word.is_content() ? centre_.weight_of(word.term) : 0; }

    bool is_telling(const Word& word) const {
        return weight_of(word) >= telling_share * (word.is_subject() ? centre_.what : centre_.how).weight &&
               weight_of(word) > 0;
    }

    float score_of(std::span<const Word> words, std::size_t begin, std::size_t end) const {
        float weight = 0;
        float content = 0;
        float factor = 1;
        bool has_fault = false;
        bool has_subject = false;
        bool is_negated = false;
        for (std::size_t i = begin; i < end; ++i) {
            const Word& word = words[i];
            is_negated |= word.type == Type::negation;
            if (word.type == Type::glue) factor *= per_glue_word;
            if (!word.is_content()) continue;
            ++content;
            if (!is_telling(word)) factor *= per_stray_word;
            if (std::ranges::contains(words.subspan(begin, i - begin), word.term, &Word::term)) continue;
            const float denial = std::exchange(is_negated, false) ? centre_.weight_of(negated(word.term)) : 0;
            weight += weight_of(word) + denial;
            has_fault |= denial > 0 || (word.is_fault() && is_telling(word));
            has_subject |= word.is_subject() && is_telling(word);
        }
        // "Won't start" without its "won't" says the opposite.
        if (begin > 0 && words[begin - 1].type == Type::negation) return 0;
        if (begin > 0 && is_telling(words[begin - 1])) factor *= cut_phrase;
        if (end < words.size() && words[end].is_content()) factor *= cut_phrase;
        // "Motor cutting" lacks its "out".
        if (end < words.size() && words[end - 1].is_fault() && words[end].is_content() && !words[end].is_subject())
            factor *= cut_phrase;
        if (!has_fault) factor *= without_fault;
        if (!has_subject) factor *= without_subject;
        return content == 0 ? 0 : factor * weight / std::pow(std::max(content, 2.F), length_power);
    }

    const Centre& centre_;
    ankerl::unordered_dense::map<Hash, Candidate> by_stems_;
};

bool has_telling_title(const store::StoredThread& stored) {
    const std::string& title = stored.thread.title;
    if (title.size() > name_bytes || reporting_post(stored) != 0) return false;
    const std::vector<Word> words = read_words(text::tokenize(title));
    return std::ranges::any_of(words, &Word::is_fault) && std::ranges::any_of(words, &Word::is_subject);
}

// In sentence case, but for words such as "ABS", "kWh" or "P0420".
std::string tidy(std::string_view phrase) {
    std::string name = shorten(phrase, name_bytes);
    const auto has_inner_capital = [](const auto& word) {
        return std::ranges::any_of(word | std::views::drop(1), is_upper);
    };
    for (const auto word : std::views::split(name, ' ')) {
        if (word.empty() || std::ranges::any_of(word, is_digit)) continue;
        if (!has_inner_capital(word)) word.front() = to_lower(word.front());
    }
    if (!name.empty() && is_lower(name.front()) && !has_inner_capital(std::string_view(name).substr(0, name.find(' '))))
        name.front() = static_cast<char>(name.front() - 'a' + 'A');
    return name;
}

}  // namespace

std::vector<std::string> propose_names(const Centre& centre, std::span<const store::StoredThread> threads) {
    Candidates candidates(centre);
    for (const store::StoredThread& stored : threads) {
        const std::size_t post = reporting_post(stored);
        const text::Passage title = text::read_passage(utf8_prefix(stored.thread.title, post == 0 ? quote_bytes : 0));
        for (const text::Sentence sentence : title.sentences) candidates.add(stored.key, title, sentence, 1);
        const text::Passage opening = read_start(stored.thread.posts[post]);
        for (const text::Sentence sentence : opening.sentences | std::views::take(named_sentences)) {
            candidates.add(stored.key, opening, sentence, from_sentence);
        }
    }
    std::vector<std::string> names = std::move(candidates).best();
    // One report's weights say little, since most of its words are unknown to the forum.
    if (threads.size() == 1 && has_telling_title(threads.front()))
        names.insert(names.begin(), threads.front().thread.title);
    if (names.empty() && !threads.empty()) names.push_back(typical_sentence(centre, threads.front()));
    if (names.empty()) names.emplace_back("Unnamed");
    for (std::string& name : names) name = tidy(name);
    return names;
}

Hash name_key(std::string_view name) {
    std::set<Hash> terms;
    for (const Word word : read_words(text::tokenize(name))) terms.insert(word.is_content() ? word.term : 0);
    return std::ranges::fold_left(terms, Hash{0}, std::plus());
}

std::string typical_sentence(const Centre& centre, const store::StoredThread& stored) {
    const Thread& thread = stored.thread;
    const text::Passage opening = read_start(thread.posts[reporting_post(stored)]);
    std::string_view best = is_placeholder(thread.title) ? opening.text : thread.title;
    float best_score = 0;
    for (const text::Sentence sentence : opening.sentences) {
        Terms terms;
        for (const text::Token& token : opening.tokens_of(sentence)) {
            if (const Word word = look_up(token); word.is_content()) terms.push_back({word.term, 1});
        }
        collapse(terms);
        float score = 0;
        for (const Term& term : terms) score += centre.weight_of(term.id);
        score /= std::pow(static_cast<float>(terms.size() + 1), length_power);
        if (score <= best_score) continue;
        best_score = score;
        best = opening.text_of(sentence);
    }
    return shorten(best, quote_bytes);
}

}  // namespace threadsift::problems
