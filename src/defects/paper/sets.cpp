#include "defects/paper/sets.hpp"

#include <fmt/ranges.h>

#include "core/error.hpp"
#include "core/strings.hpp"

namespace threadsift::defects::paper {
namespace {

constexpr std::array<std::string_view, set_count> codes{"F1", "F2", "F3", "F41", "F42", "F43", "F5", "F6"};
constexpr std::array<std::string_view, set_count> names{"lexical", "syntactic", "structure", "lexicon",
                                                        "topics",  "terms",     "sentiment", "components"};

}  // namespace

Sets parse_sets(std::string_view list, bool has_lexicon) {
    Sets sets;
    for (const auto piece : list | std::views::split(',')) {
        const std::string word = to_lower(trim(std::string_view(piece)));
        Sets named;
        for (std::size_t set = 0; set < set_count; ++set)
            named[set] = word == names[set] || word == to_lower(codes[set]);
        if (word == "f4") named.set(topics).set(terms).set(lexicon, has_lexicon);
        if (named.none()) {
            throw UsageError("there is no feature set \"{}\"; choose from {}, or by name from {}", shorten(word, 40),
                             fmt::join(codes, ", "), fmt::join(names, ", "));
        }
        sets |= named;
    }
    if (sets[lexicon] && !has_lexicon)
        throw UsageError("the feature set F41 needs a word list; name one with --lexicon");
    return sets;
}

std::string describe(Sets sets) {
    std::vector<std::string_view> held;
    for (std::size_t set = 0; set < set_count; ++set) {
        if (sets[set]) held.push_back(codes[set]);
    }
    return fmt::to_string(fmt::join(held, ","));
}

std::vector<Sets> ladder(bool has_lexicon) {
    std::vector rungs{baseline_sets};
    for (std::size_t set = has_lexicon ? lexicon : topics; set < set_count; ++set) {
        rungs.push_back(Sets(rungs.back()).set(set));
    }
    return rungs;
}

}  // namespace threadsift::defects::paper
