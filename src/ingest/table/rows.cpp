#include "ingest/table/rows.hpp"

#include <map>
#include <set>

#include "core/error.hpp"
#include "core/hash.hpp"
#include "core/strings.hpp"
#include "ingest/html/post_text.hpp"
#include "ingest/limits.hpp"
#include "store/importer.hpp"

namespace threadsift::ingest {
namespace {

constexpr std::size_t npos = std::string_view::npos;

std::string_view without_reply_mark(std::string_view title) {
    while (starts_with_any_case(title, "re:")) title = trim(title.substr(3));
    return title;
}

std::string_view without_fragment(std::string_view url) { return url.substr(0, url.find('#')); }

// One title or address in a few rows is chance. In a third of them, it is a thread's.
bool repeats(const Layout& layout, bool with_address) {
    std::set<std::pair<std::string_view, std::string_view>> seen;
    std::size_t repeated = 0;
    for (const Cells& row : layout.rows) {
        const std::string_view title = without_reply_mark(layout.cell(row, Field::title));
        const std::string_view url = with_address ? without_fragment(layout.cell(row, Field::url)) : "";
        if (!is_placeholder(with_address ? url : title) && !seen.emplace(title, url).second) ++repeated;
    }
    return repeated > 0 && repeated * (with_address ? 10 : 3) >= layout.rows.size();
}

// Some exports call the thread's id just "id". Taken for a post's, its rows would replace one another.
bool ids_are_shared(const Layout& layout) {
    std::map<std::string_view, std::string_view> texts;
    return std::ranges::any_of(layout.rows, [&](const Cells& row) {
        const std::string_view id = layout.cell(row, Field::id);
        const std::string_view text = layout.cell(row, Field::text);
        return !is_missing(id) && texts.try_emplace(id, text).first->second != text;
    });
}

// A column with gaps turns whole numbers into "12.0" in pandas, and Excel rounds long ones to "1.15E+11".
std::string id_in(std::string_view cell) {
    if (is_missing(cell)) return {};
    if (cell.contains("E+") && number_in(cell))
        throw Error("a spreadsheet has rounded the id {}; export that column as text", cell);
    if (cell.ends_with(".0") && std::ranges::all_of(cell.substr(0, cell.size() - 2), is_digit)) cell.remove_suffix(2);
    if (cell.starts_with("t1_") || cell.starts_with("t3_"))
        cell.remove_prefix(3);  // Reddit's links have them, its ids not
    return std::string(cell);
}

std::string value_in(std::string_view cell) { return is_missing(cell) ? "" : std::string(cell); }

std::optional<std::int64_t> count_in(std::string_view cell) {
    constexpr double largest = 1e15;
    const auto number = number_in(cell);
    return number >= 0 && number < largest ? std::optional(static_cast<std::int64_t>(std::round(*number)))
                                           : std::nullopt;
}

std::optional<bool> flag_in(std::string_view cell) {
    constexpr std::array<std::string_view, 11> yes{"true", "t",    "yes", "y",    "1",  "1.0",
                                                   "x",    "wahr", "ja",  "vrai", "oui"};
    return is_missing(cell) ? std::nullopt : std::optional(std::ranges::contains(yes, to_lower(cell)));
}

// "a, b", "a|b", "<a><b>" or "['a', 'b']".
std::vector<std::string> tags_in(std::string_view cell) {
    std::vector<std::string> tags;
    for (std::string_view rest = is_missing(cell) ? "" : cell; !rest.empty();) {
        const std::string_view part = rest.substr(0, rest.find_first_of(",;|>"));
        constexpr std::string_view wrapping = " []<'\"";
        if (const std::size_t first = part.find_first_not_of(wrapping); first != npos) {
            tags.emplace_back(part.substr(first, part.find_last_not_of(wrapping) + 1 - first));
        }
        rest.remove_prefix(std::min(part.size() + 1, rest.size()));
    }
    return tags;
}

bool is_html(std::string_view text) {
    if (!text.contains('<')) return false;
    const bool is_wrapped = text.starts_with('<') && text.ends_with('>') && text.contains("</");
    return is_wrapped ||
           (!text.contains('\n') && (text.contains("<br>") || text.contains("<br/>") || text.contains("<br />")));
}

Post post_in(const Cells& row, const RowRules& rules, Field text, Field author, Field time) {
    const std::string_view name = rules.layout.cell(row, author);
    const std::string_view words = rules.layout.cell(row, text);
    Post post{.author = name == "[deleted]" ? "" : value_in(name),
              .time = time_in(rules.layout.cell(row, time), rules.date_order)};
    if (is_html(words)) {
        set_text(post, post_text(words));
    } else {
        post.text = words;
    }
    return post;
}

// From what stays the same in the next export, and never from the row's number.
std::string made_up_id(const Thread& thread, const RowRules& rules) {
    Hash content = hash_bytes(thread.title);
    if (rules.grouping != Grouping::title) content = combine(content, hash_bytes(without_fragment(thread.url)));
    if (rules.grouping == Grouping::none && (thread.url.empty() || rules.links_lead_elsewhere)) {
        const Post& post = thread.posts.front();
        for (const Hash part :
             {hash_bytes(post.author), static_cast<Hash>(parse_time(post.time).value_or(0)), hash_bytes(post.text)}) {
            content = combine(content, part);
        }
    }
    return fmt::format("{:014x}", content >> 8);
}

}  // namespace

RowRules rules_for(Layout layout, std::string site) {
    RowRules rules{.site = std::move(site)};
    // A row with a question and its answer is a thread already.
    const bool may_guess =
        !layout.chosen[std::to_underlying(Field::thread)] && layout.has(Field::text) && !layout.has(Field::reply);
    if (may_guess && !layout.has(Field::thread) && !layout.chosen[std::to_underlying(Field::id)] &&
        ids_are_shared(layout))
        std::swap(layout.columns[std::to_underlying(Field::id)], layout.columns[std::to_underlying(Field::thread)]);
    if (layout.has(Field::thread) && !layout.has(Field::reply)) {
        rules.grouping = Grouping::thread_column;
    } else if (may_guess && repeats(layout, true)) {
        rules.grouping = Grouping::address;
    } else if (may_guess && repeats(layout, false)) {
        rules.grouping = Grouping::title;
    }

    std::set<std::string> hosts;
    for (const Cells& row : layout.rows) {
        if (const auto url = layout.cell(row, Field::url); url.starts_with("http"))
            hosts.insert(store::source_of({.url = std::string(url)}));
    }
    rules.links_lead_elsewhere = hosts.size() > 1 && !layout.has(Field::id) && !layout.has(Field::thread);
    rules.known_by_content = rules.grouping == Grouping::none && !layout.has(Field::id) && !layout.has(Field::thread) &&
                             (!layout.has(Field::url) || rules.links_lead_elsewhere);
    rules.layout = std::move(layout);
    return rules;
}

Thread thread_in(const Cells& row, const RowRules& rules) {
    const Layout& layout = rules.layout;
    const auto cell = [&](Field field) { return layout.cell(row, field); };
    std::ranges::for_each(row, limits::check_field);
    const bool grouped = rules.grouping != Grouping::none;
    Thread thread{.source = value_in(cell(Field::source)),
                  .id = id_in(cell(layout.has(Field::thread) || grouped ? Field::thread : Field::id)),
                  .forum = value_in(cell(Field::forum)),
                  .product = value_in(cell(Field::product)),
                  .title = value_in(grouped ? without_reply_mark(cell(Field::title)) : cell(Field::title)),
                  .url = value_in(grouped ? without_fragment(cell(Field::url)) : cell(Field::url)),
                  .views = count_in(cell(Field::views)),
                  .tags = tags_in(cell(Field::tags))};
    if (thread.url.starts_with('/')) thread.url.insert(0, rules.site);
    if (rules.links_lead_elsewhere && thread.source.empty()) thread.source = "default";

    Post& post = thread.posts.emplace_back(post_in(row, rules, Field::text, Field::author, Field::time));
    post.score = number_in(cell(Field::score));
    post.attachments = count_in(cell(Field::attachments));
    if (grouped) {
        post.id = id_in(cell(layout.has(Field::id) ? Field::id : Field::number));
        post.reply_to = id_in(cell(Field::reply_to));
        if (post.reply_to == "0") post.reply_to.clear();
    } else if (!thread.id.empty()) {
        post.id = thread.id;
    }
    if (!is_missing(cell(Field::reply)))
        thread.posts.push_back(post_in(row, rules, Field::reply, Field::reply_author, Field::reply_time));
    thread.posts.back().accepted = flag_in(cell(Field::accepted));
    thread.posts.back().staff = flag_in(cell(Field::staff));

    if (rules.grouping == Grouping::thread_column && thread.id.empty())
        throw Error("the column of its thread is empty");
    // That column may hold the thread's title or address in place of an id.
    if (thread.id.contains(' ') && !layout.has(Field::title)) thread.title = without_reply_mark(thread.id);
    if (thread.id.contains(' ') || thread.id.contains("://"))
        thread.id = fmt::format("{:014x}", hash_bytes(without_reply_mark(thread.id)) >> 8);
    if (thread.id.empty()) thread.id = made_up_id(thread, rules);
    return thread;
}

}  // namespace threadsift::ingest
