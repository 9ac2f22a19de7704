#include "search/spelling.hpp"

#include <algorithm>
#include <map>

#include "core/parallel.hpp"
#include "search/terms.hpp"
#include "text/edit_distance.hpp"

namespace threadsift::search {
namespace {

constexpr std::size_t letters_for_one_edit = 4;
constexpr std::size_t letters_for_two_edits = 8;
constexpr std::size_t max_completions = 3;

using Uses = std::map<std::string_view, std::size_t>;

std::vector<std::string> commonest(const Index& index, const Uses& uses, float least_threads, std::size_t limit) {
    std::vector<std::pair<std::string_view, std::size_t>> words(uses.begin(), uses.end());
    std::ranges::stable_sort(words, std::greater(), [](const auto& word) { return word.second; });
    std::vector<std::string> kept;
    for (const auto& [word, count] : words) {
        if (kept.size() == limit) break;
        const Hash term = term_of(word);
        if (index.statistics(term).threads >= least_threads && !std::ranges::contains(kept, term, term_of)) {
            kept.emplace_back(word);
        }
    }
    return kept;
}

// For one or two edits. Not every x86-64 can count bits in one instruction.
bool has_more_bits(std::uint32_t bits, int edits) {
    bits &= bits - 1;
    return (edits == 1 ? bits : bits & (bits - 1)) != 0;
}

struct NearWord {
    std::string_view spelling;
    std::size_t distance;
    std::size_t uses;
};

std::vector<NearWord> near_words(const Segment& segment, std::string_view folded, int edits) {
    const std::uint32_t letters = letters_of(folded);
    std::vector<NearWord> near;
    for (const Word& word : segment.words) {
        const int differences = (std::abs(std::int64_t{word.bytes} - std::ssize(folded)) > edits) +
                                has_more_bits(word.letters & ~letters, edits) +
                                has_more_bits(letters & ~word.letters, edits);
        if (differences > 0) continue;
        const std::string_view spelling = segment.spelling_of(word);
        const std::size_t distance = text::typing_distance(folded, spelling, edits);
        if (std::cmp_less_equal(distance, edits)) near.push_back({spelling, distance, word.uses});
    }
    return near;
}

}  // namespace

std::string correct(const Index& index, std::string_view folded, float least_threads) {
    if (folded.size() < letters_for_one_edit) return {};
    const int edits = folded.size() < letters_for_two_edits ? 1 : 2;
    const auto near = parallel_map(index.segments().size(),
                                   [&](std::size_t i) { return near_words(index.segments()[i], folded, edits); });
    std::vector<Uses> by_distance(edits + 1);
    for (const auto [spelling, distance, uses] : near | std::views::join) by_distance[distance][spelling] += uses;
    for (const Uses& uses : by_distance | std::views::drop(1)) {
        if (const auto words = commonest(index, uses, least_threads, 1); !words.empty()) return words.front();
    }
    return {};
}

std::vector<std::string> complete(const Index& index, std::string_view folded, float least_threads) {
    Uses uses;
    for (const Segment& segment : index.segments()) {
        const auto spelling_of = [&](const Word& word) { return segment.spelling_of(word); };
        for (auto word = std::ranges::upper_bound(segment.words, folded, {}, spelling_of);
             word != segment.words.end() && spelling_of(*word).starts_with(folded); ++word) {
            uses[spelling_of(*word)] += word->uses;
        }
    }
    return commonest(index, uses, least_threads, max_completions);
}

}  // namespace threadsift::search
