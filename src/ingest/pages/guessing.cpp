// Reading a page for which no engine's selectors find posts.
#include <algorithm>
#include <ranges>
#include <set>

#include "ingest/pages/sheet.hpp"

namespace threadsift::ingest {
namespace {

constexpr std::size_t compared_letters = 30;
constexpr std::size_t compared_posts = 1000;  // of the JSON-LD, with each post that is shown
constexpr std::size_t shortest_heading = 8;
constexpr std::size_t fewest_rows = 4;

// A short reply such as "Thanks" is part of many others, so it must be the whole of its twin.
bool is_same_post(const std::string& shown, const std::string& stated) {
    return shown.size() < compared_letters ? !shown.empty() && shown == stated
                                           : stated.contains(std::string_view(shown).substr(0, compared_letters));
}

// A link that is all of the supposed post, or else its first to a thread or a board that is no date or number.
const Node* heading_link(const Place& place, const Sheet& sheet) {
    const std::string body = line_text(*place.body);
    for (const Node& node : place.region) {
        if (node.tag != "a"_hash) continue;
        const std::string link = sheet.link(node);
        const std::string words = line_text(node);
        if (link.empty() || words.size() < shortest_heading || words.starts_with("http")) continue;
        if ((place.body->contains(node) || node.contains(*place.body)) && words.contains(body)) return &node;
        const bool is_permalink =
            words.contains('#') || words.ends_with(" ago") || !read_date(words, {.reference = 0}).empty();
        if (!is_permalink && (thread_key(sheet.engine, link) || board_key(sheet.engine, link))) return &node;
    }
    return nullptr;
}

}  // namespace

Places guess_places(const Sheet& sheet, const Thread& stated) {
    static const Selector description("meta[property='og:description'], meta[name=description]");
    const Node* summary = description.first(sheet.root.subtree());
    const std::string_view opening = !stated.posts.empty() ? stated.posts[0].text
                                     : summary == nullptr  ? std::string_view()
                                                           : summary->attribute("content");
    const Places marked = places_by_microdata(sheet);
    const Places repeated = places_by_structure(sheet, opening);
    // Microdata may mark only the opening, or all but the opening.
    const bool adds_opening =
        !marked.empty() && repeated.size() == marked.size() + 1 &&
        (repeated[1].body->contains(*marked[0].body) || marked[0].body->contains(*repeated[1].body));
    return adds_opening || (marked.size() < 2 && repeated.size() > marked.size()) ? repeated : marked;
}

Nodes teaser_links(const Places& places, const Sheet& sheet) {
    Nodes links;
    std::set<std::string> headings;
    for (const Place& place : places) {
        const Node* link = heading_link(place, sheet);
        if (link != nullptr && headings.insert(line_text(*link)).second) links.push_back(link);
    }
    return places.size() >= fewest_rows && 3 * links.size() > 2 * places.size() ? links : Nodes();
}

void complete_posts(std::vector<Post>& shown, const std::vector<Post>& stated) {
    if (stated.empty()) return;
    std::vector<std::string> letters;
    for (const Post& post : stated | std::views::take(compared_posts)) letters.push_back(bare_letters(post.text));
    for (Post& post : shown) {
        const auto same = std::ranges::find_if(letters, std::bind_front(is_same_post, bare_letters(post.text)));
        if (same == letters.end()) continue;
        const Post& twin = stated[same - letters.begin()];
        if (post.author.empty()) post.author = twin.author;
        if (post.time.empty()) post.time = twin.time;
        if (twin.accepted) post.accepted = true;
        same->clear();
    }
}

}  // namespace threadsift::ingest
