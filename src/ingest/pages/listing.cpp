// The threads and boards that a page links to.
#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <re2/re2.h>

#include "ingest/html/node_text.hpp"
#include "ingest/pages/sheet.hpp"

namespace threadsift::ingest {
namespace {

constexpr std::uint32_t most_row_nodes = 400;

// A row's views change all the time, and so does "3 hours ago". Its links, reply count and dates do not.
void read_row(const Node& row, const Sheet& sheet, ListedThread& thread) {
    static const RE2 reply_count(
        R"((?i)(\d[\d,.]*|\bno) (?:repl|comment|answer|posts)|(?:replies|comments|answers): ?(\d[\d,.]*))");
    std::string signs;
    std::set<std::string> links;
    for (const Node& node : row.subtree()) {
        if (node.tag == "a"_hash) {
            const std::string_view href = node.attribute("href");
            links.insert(sheet.link(node) + std::string(href.substr(std::min(href.find('#'), href.size()))));
        }
        if (matches_any(sheet.engine.replies, node)) signs += line_text(node);
        // A date in a thread's title is not the time of its last post.
        if (node.is_text() && sheet.link(*node.parent()) == thread.address) continue;
        const std::string time = time_in(node, sheet.dates);
        thread.active = std::max(thread.active, parse_time(time));
        if (!node.is_text() || !time.ends_with('Z')) signs += time;
    }
    if (std::string before, after; RE2::PartialMatch(line_text(row), reply_count, &before, &after))
        signs += before + after;
    if (signs.empty()) return;
    for (const std::string& link : links) signs += link;
    thread.stamp = fmt::format("{:x}", hash_bytes(signs));
}

const Node& row_within(const Node& link, const Node& bound) {
    static const Selector row("tr, li, article");
    const Node* highest = &link;
    while (highest != &bound && highest->parent()->size <= most_row_nodes) highest = highest->parent();
    // The only thread of a listing has no neighbour to bound its row.
    const Node* near = row.closest(link);
    return bound.parent() == nullptr && near != nullptr ? *near : *highest;
}

std::vector<std::string> board_addresses(const Sheet& sheet, const Nodes& links, bool surely_boards) {
    static const RE2 action(
        R"((?i)[?&;](?:mark|watch|hash|sort\w*|order\w*|prefix_?id|daysprune|do|action|sk|sd)=|mark-read|\.(?:rss|xml|atom)\b|/)"
        R"((?:watch|post-thread|create-thread)\b|/(?:log-?(?:in|out)|sign-?(?:in|out|up)|register|search|members)(?:$|[/.?]))");
    std::vector<std::string> boards;
    std::set<std::string> seen;
    for (const Node* link : links) {
        const std::string address = first_page_address(sheet.engine, sheet.link(*link));
        const auto key = board_key(sheet.engine, address);
        if (address.empty() || RE2::PartialMatch(address, action)) continue;
        if (!surely_boards && (!key || thread_key(sheet.engine, address))) continue;
        if (seen.insert(key.value_or(address)).second) boards.push_back(address);
    }
    return boards;
}

}  // namespace

std::vector<ListedThread> listed_threads(const Sheet& sheet, const Nodes& links, bool surely_threads) {
    std::vector<ListedThread> threads;
    std::set<std::string> seen;
    Nodes firsts;
    for (const Node* link : links) {
        const std::string address = first_page_address(sheet.engine, sheet.link(*link));
        const auto key = thread_key(sheet.engine, address);
        if (address.empty() || (!key && !surely_threads) || !seen.insert(key.value_or(address)).second) continue;
        threads.push_back({.key = key.value_or(address), .address = address});
        firsts.push_back(link);
    }
    const Nodes bounds = own_ancestors(firsts);
    for (std::size_t at = 0; at < threads.size(); ++at)
        read_row(row_within(*firsts[at], *bounds[at]), sheet, threads[at]);
    return threads;
}

void read_listing(const Sheet& sheet, Page& page) {
    static const Selector any_link("a[href]");
    const Nodes links = any_link.all(sheet.root.subtree());
    page.child_boards = board_addresses(sheet, first_matches(sheet.engine.board_links, sheet.root.subtree()), true);
    page.boards = page.child_boards;
    page.boards.append_range(board_addresses(sheet, links, false));
    page.threads = listed_threads(sheet, first_matches(sheet.engine.thread_links, sheet.root.subtree()), true);
    if (page.threads.empty() && page.child_boards.empty()) page.threads = listed_threads(sheet, links, false);
}

}  // namespace threadsift::ingest
