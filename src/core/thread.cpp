#include "core/thread.hpp"

#include <algorithm>
#include <array>

#include <ankerl/unordered_dense.h>

#include "core/strings.hpp"

namespace threadsift {

std::vector<std::optional<std::size_t>> reply_parents(const Thread& thread) {
    std::vector<std::optional<std::size_t>> parents(thread.posts.size());
    if (std::ranges::all_of(thread.posts, [](const Post& post) { return post.reply_to.empty(); })) return parents;

    ankerl::unordered_dense::map<std::string_view, std::size_t> index_of;
    for (std::size_t i = 0; i < thread.posts.size(); ++i) index_of.emplace(thread.posts[i].id, i);
    index_of.erase(std::string_view());
    for (std::size_t i = 0; i < thread.posts.size(); ++i) {
        if (const auto found = index_of.find(thread.posts[i].reply_to); found != index_of.end())
            parents[i] = found->second;
    }
    return parents;
}

bool is_placeholder(std::string_view text) {
    static constexpr std::array<std::string_view, 15> placeholders{"",
                                                                   "removed",
                                                                   "deleted",
                                                                   "deleted by user",
                                                                   "removed by reddit",
                                                                   "removed by moderator",
                                                                   "n/a",
                                                                   "null",
                                                                   "none",
                                                                   "untitled",
                                                                   "no title",
                                                                   "no response",
                                                                   "post deleted by author",
                                                                   "topic deleted by author",
                                                                   "no description provided"};
    static constexpr std::string_view wrapping = " []()<>_*.-";
    constexpr std::size_t longest = 40;

    text = trim(text);
    if (text.size() > longest) return false;
    while (!text.empty() && wrapping.contains(text.front())) text.remove_prefix(1);
    while (!text.empty() && wrapping.contains(text.back())) text.remove_suffix(1);
    return std::ranges::contains(placeholders, to_lower(text));
}

}  // namespace threadsift
