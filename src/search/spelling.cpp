#include "search/spelling.hpp"

#include <algorithm>
#include <bit>
#include <map>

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

}  // namespace

std::string correct(const Index& index, std::string_view folded, float least_threads) {
    if (folded.size() < letters_for_one_edit) return {};
    const int edits = folded.size() < letters_for_two_edits ? 1 : 2;
    const std::uint32_t letters = letters_of(folded);
    std::vector<Uses> by_distance(edits + 1);
    for (const Segment& segment : index.segments()) {
        for (const Word& word : segment.words) {
            if (std::abs(static_cast<int>(word.bytes - folded.size())) > edits) continue;
            if (std::popcount(word.letters & ~letters) > edits || std::popcount(letters & ~word.letters) > edits)
                continue;
            const std::string_view spelling = segment.spelling_of(word);
            const std::size_t distance = text::typing_distance(folded, spelling);
            if (distance < by_distance.size()) by_distance[distance][spelling] += word.uses;
        }
    }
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
