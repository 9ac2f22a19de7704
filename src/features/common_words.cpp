#include "features/common_words.hpp"

#include <algorithm>

#include <ankerl/unordered_dense.h>

#include "core/strings.hpp"
#include "store/threads.hpp"
#include "text/reading.hpp"

namespace threadsift::features {
namespace {

constexpr std::size_t least_threads = 5;
constexpr std::size_t most_forum_words = 22'000;
constexpr std::size_t most_words = 32'000;

struct Use {
    std::string word;
    std::size_t threads = 0;
    store::ThreadKey newest = 0;
};

std::vector<Use> count_words(store::Workspace& workspace) {
    ankerl::unordered_dense::map<Hash, Use> uses;
    store::for_each_batch(workspace, store::all_threads(workspace), [&](std::span<store::StoredThread> batch) {
        for (const store::StoredThread& stored : batch) {
            const text::Reading reading(stored.thread);
            for (std::int32_t post = Excerpt::title; post < std::ssize(reading.posts); ++post) {
                const text::Passage& passage = reading.passage(post);
                for (const text::Token& token : passage.tokens) {
                    if (!token.is_term()) continue;
                    Use& use = uses[token.word];
                    if (std::exchange(use.newest, stored.key) != stored.key && ++use.threads == least_threads)
                        use.word = text::fold(token.in(passage.text));
                }
            }
        }
    });
    return uses | std::views::values | std::views::filter([](const Use& use) { return !use.word.empty(); }) |
           std::ranges::to<std::vector>();
}

}  // namespace

std::vector<std::string> common_words(store::Workspace& workspace, std::string_view encoder_vocabulary) {
    std::vector<Use> uses = count_words(workspace);
    std::ranges::stable_sort(uses, std::greater(), &Use::threads);
    ankerl::unordered_dense::set<std::string> words;  // keeps the order of insertion
    for (const Use& use : uses | std::views::take(most_forum_words)) words.insert(use.word);
    for (const auto line : encoder_vocabulary | std::views::split('\n'))
        if (words.size() < most_words && line.size() > 2 && std::ranges::all_of(line, is_lower))
            words.emplace(line.begin(), line.end());
    return std::move(words).extract();
}

}  // namespace threadsift::features
