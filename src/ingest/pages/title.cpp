// The names of a thread and of its board.
#include <algorithm>
#include <ranges>
#include <set>

#include <re2/re2.h>

#include "core/strings.hpp"
#include "ingest/html/node_text.hpp"
#include "ingest/pages/sheet.hpp"

namespace threadsift::ingest {
namespace {

constexpr std::size_t compared_bytes = 1000;  // of a title, with each heading of the page

std::string meta(const Node& root, const Selector& selector) {
    const Node* found = selector.first(root.subtree());
    return found == nullptr ? "" : line_text(Node{.text = found->attribute("content")});
}

std::string heading_text(const Node& heading, const Engine& engine) {
    static const RE2 lead_in(R"(^(?:Re|RE|AW|Thread|Topic|Thema|Sujet|Subject) ?: )");
    std::string text = line_text(heading, [&](const Node& inner) {
        return matches_any(engine.title_noise, inner) || matches_any(engine.pager, inner);
    });
    RE2::Replace(&text, lead_in, "");
    return text;
}

std::vector<std::string> parts_of(std::string title) {
    static const RE2 page_mark(
        R"((?i)[-|,(]? *(?:page|seite|página|pagina) \d+(?: of \d+)?\)?|\(view topic\)|view topic -)");
    static const RE2 separator(R"( +(?:[-|•—–·»«/]|::|\|\|) +)");
    RE2::GlobalReplace(&title, page_mark, " ");
    RE2::GlobalReplace(&title, separator, "\n");
    std::vector<std::string> parts;
    for (const auto part : std::views::split(title, '\n'))
        parts.push_back(line_text(Node{.text = std::string_view(part)}));
    return parts;
}

// The window's title holds the thread's, among the names of the site and the board. So may several headings: the
// thread's own is the one that begins it, or else the last before the first post's words.
std::string heading_within(const Sheet& sheet, const Node* first_body, const std::string& window,
                           const std::string& site) {
    static const Selector headings(
        "h1, h2, h3, [class*=title], [class*=Title], [class*=subject], [id*=subject], [id*=title], "
        "[itemprop=headline], strong, b");
    static const Selector main_heading("h1, h2");
    const std::string letters = bare_letters(window);
    const std::vector<std::string> parts = parts_of(window);
    std::string best;
    int best_rank = -1;
    for (const Node* heading : headings.all({&sheet.root, first_body == nullptr ? sheet.root.end() : first_body})) {
        if (heading->size > 60) continue;
        std::string text = heading_text(*heading, sheet.engine);
        const std::string own = bare_letters(text);
        if (own.empty() || text == site || !letters.contains(own)) continue;
        const bool whole_part = std::ranges::any_of(parts, [&](const std::string& part) {
            const std::string bare = bare_letters(part);
            return part.ends_with(": " + text) ||
                   (!bare.empty() && (own.starts_with(bare) || (bare.ends_with(own) && 2 * own.size() > bare.size())));
        });
        const int rank = main_heading.matches(*heading) ? 1 : 0;
        if (!whole_part || (rank < best_rank && text.size() <= best.size())) continue;
        if (rank == best_rank && bare_letters(best).starts_with(own)) continue;
        best = std::move(text);
        best_rank = rank;
    }
    return best;
}

std::vector<std::string> picked_titles(const Sheet& sheet, const Places& places, const std::string& site,
                                       const std::string& window) {
    static const Selector logo("h1:is([class*=logo], [id*=logo], [class*=site-title], [class*=site-name])");
    std::vector<std::string> titles;
    for (const Pick& pick : sheet.engine.title) {
        for (const Node* node : pick.selector.all(sheet.root.subtree())) {
            if (in_a_body(places, *node) || logo.matches(*node)) continue;
            std::string text = pick.attribute.empty() ? heading_text(*node, sheet.engine) : value_of(pick, *node);
            if (!text.empty() && text != site) titles.push_back(std::move(text));
        }
    }
    // The site's name ends the window's title, and may be a heading ahead of the thread's.
    const std::vector<std::string> parts = parts_of(window);
    if (titles.size() > 1 && parts.size() > 1 && titles[0] == parts.back() && parts.front().contains(titles[1]))
        titles.erase(titles.begin());
    return titles;
}

}  // namespace

std::string find_title(const Sheet& sheet, const Places& places, const std::string& stated) {
    static const Selector window_title("title");
    static const Selector shared_title("meta[property='og:title']");
    static const Selector site_name("meta[property='og:site_name']");
    static const Selector top_heading("h1");
    const Node* first_body = places.empty() ? nullptr : places[0].body;
    const Node* window = window_title.first(sheet.root.subtree());
    const std::string site = meta(sheet.root, site_name);
    const std::string shared = meta(sheet.root, shared_title);
    const std::string whole = window == nullptr ? shared : line_text(*window);
    // A theme may put the site's name or some counters where its engine has the title, so the window must agree.
    const std::vector<std::string> picked = picked_titles(sheet, places, site, whole);
    const std::string announced = bare_letters(stated) + ' ' + bare_letters(shared) + ' ' + bare_letters(whole);
    if (!picked.empty() && announced.contains(bare_letters(picked[0]))) return picked[0];
    for (const std::string& title : {stated, shared, whole}) {
        std::string heading = heading_within(sheet, first_body, std::string(utf8_prefix(title, compared_bytes)), site);
        const auto holds_it = [&](const std::string& pick) {
            return pick.contains(heading) && 3 * heading.size() > pick.size();
        };
        if (!heading.empty() && (picked.empty() || std::ranges::any_of(picked, holds_it))) return heading;
        if (!stated.empty() && picked.empty()) return stated;
    }
    if (!picked.empty()) return picked[0];
    std::vector<std::string> parts = parts_of(shared.empty() || shared == site ? whole : shared);
    std::erase_if(parts, [&](const std::string& part) { return part.empty() || part == site; });
    if (parts.size() > 1 && RE2::PartialMatch(parts[0], "(?i)forum|community")) parts.erase(parts.begin());
    if (!parts.empty()) return parts[0];
    const Node* heading = top_heading.first(sheet.root.subtree());
    return heading == nullptr ? "" : heading_text(*heading, sheet.engine);
}

std::string find_board_name(const Sheet& sheet, const std::string& title) {
    for (const Pick& pick : sheet.engine.forum) {
        std::set<std::string> trail;
        std::string last;
        for (const Node* node : pick.selector.all(sheet.root.subtree())) {
            std::string name = value_of(pick, *node);
            const bool in_pager = std::ranges::any_of(sheet.engine.pager,
                                                      [&](const Pick& pager) { return pager.selector.closest(*node); });
            if (bare_letters(name).empty() || name.ends_with(title) || in_pager ||
                thread_key(sheet.engine, sheet.link(*node)))
                continue;
            // The footer may repeat the start of the trail.
            if (trail.insert(name).second) last = std::move(name);
        }
        if (!last.empty()) return last;
    }
    return {};
}

}  // namespace threadsift::ingest
