// Tags each line of a file. Prints the seconds that took, then a line of JSON for each: where its tokens begin, with
// their tags, and where its noun phrases end.
#include <chrono>
#include <ranges>

#include <fmt/format.h>

#include "core/models.hpp"
#include "text/noun_phrases.hpp"

using namespace threadsift;

int main(int count, char** arguments) {
    if (count != 2) return 2;
    const text::Tagger tagger(Models(Profile::fast).load("tagger"));
    const std::string file = read_file(arguments[1]);

    struct Result {
        std::vector<text::Token> tokens;
        std::vector<text::Tag> tags;
        std::vector<text::NounPhrase> phrases;
    };
    std::vector<Result> results;
    const auto start = std::chrono::steady_clock::now();
    for (const auto part : file | std::views::split('\n')) {
        const std::string_view line(part);
        Result& result = results.emplace_back(text::tokenize(line));
        result.tags = tagger.tag(line, result.tokens);
        result.phrases = text::noun_phrases(result.tags);
    }
    fmt::println("{}", std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());

    for (const auto& [tokens, tags, phrases] : results) {
        Json row{{"tags", Json::array()}, {"ends", Json::array()}};
        for (const auto [token, tag] : std::views::zip(tokens, tags))
            row["tags"].push_back({token.begin, name_of(tag)});
        for (const text::NounPhrase phrase : phrases) row["ends"].push_back(tokens[phrase.last - 1].end);
        fmt::println("{}", dump(row));
    }
}
