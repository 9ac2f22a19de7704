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

// The title and the address, as far as they make rows one thread.
std::pair<std::string_view, std::string_view> heading_of(std::string_view title, std::string_view url,
                                                         Grouping grouping, bool replies_lack_titles) {
    if (grouping == Grouping::title) return {title, ""};
    return {grouping == Grouping::address && replies_lack_titles ? "" : title, without_fragment(url)};
}

// One title or address in a few rows is chance. In a third of them, it is a thread's.
bool repeats(const Layout& layout, Grouping grouping, bool replies_lack_titles) {
    const bool by_address = grouping == Grouping::address;
    std::set<std::pair<std::string_view, std::string_view>> seen;
    std::size_t repeated = 0;
    for (const Cells& row : layout.rows) {
        const auto [title, url] = heading_of(without_reply_mark(layout.cell(row, Field::title)),
                                             layout.cell(row, Field::url), grouping, replies_lack_titles);
        if (!is_placeholder(by_address ? url : title) && !seen.emplace(title, url).second) ++repeated;
    }
    return repeated > 0 && repeated * (by_address ? 10 : 3) >= layout.rows.size();
}

// Whether an address has rows without a title, and none has two titles.
bool replies_lack_titles(const Layout& layout) {
    std::map<std::string_view, std::set<std::string_view>> titles;
    for (const Cells& row : layout.rows) {
        if (const std::string_view url = without_fragment(layout.cell(row, Field::url)); !is_missing(url))
            titles[url].insert(without_reply_mark(layout.cell(row, Field::title)));
    }
    bool found = false;
    for (const auto& [url, own] : titles) {
        if (own.size() - own.count("") > 1) return false;
        found |= own.size() > 1;
    }
    return found;
}

// Whether rows with different words have the same value of `field`.
bool is_shared(const Layout& layout, Field field) {
    std::map<std::string_view, std::string_view> texts;
    return std::ranges::any_of(layout.rows, [&](const Cells& row) {
        const std::string_view value = layout.cell(row, field);
        const std::string_view text = layout.cell(row, Field::text);
        return !is_missing(value) && texts.try_emplace(value, text).first->second != text;
    });
}

std::size_t distinct_values(const Layout& layout, Field field) {
    std::set<std::string_view> values;
    for (const Cells& row : layout.rows) values.insert(layout.cell(row, field));
    return values.size();
}

// Where a column's name misleads, the rows of a thread would replace one another.
void correct_by_rows(Layout& layout) {
    // With a post in each row, "comment" or "answer" is a remark on that post.
    if (is_shared(layout, layout.has(Field::thread) ? Field::thread : Field::id)) {
        for (const Field field : {Field::reply, Field::reply_author, Field::reply_time}) layout.leave_out(field);
    }
    // Some exports call the thread's id just "id", or "post_id".
    if (layout.is_chosen(Field::id) || layout.has(Field::reply) || !is_shared(layout, Field::id)) return;
    if (!layout.has(Field::thread) && !layout.is_chosen(Field::thread)) {
        std::swap(layout.columns[std::to_underlying(Field::id)], layout.columns[std::to_underlying(Field::thread)]);
    } else if (!layout.has(Field::thread) ||
               distinct_values(layout, Field::id) == distinct_values(layout, Field::thread)) {
        layout.leave_out(Field::id);
    }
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
    const auto [title, url] = heading_of(thread.title, thread.url, rules.grouping, rules.replies_lack_titles);
    Hash content = hash_bytes(title);
    if (rules.grouping != Grouping::title) content = combine(content, hash_bytes(url));
    const bool stands_alone = rules.grouping == Grouping::none ? url.empty() || rules.links_lead_elsewhere
                                                               : url.empty() && is_placeholder(title);
    if (stands_alone) {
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
    correct_by_rows(layout);
    RowRules rules{.replies_lack_titles = replies_lack_titles(layout), .site = std::move(site)};
    // A row with a question and its answer is a thread already.
    const bool may_guess = !layout.is_chosen(Field::thread) && layout.has(Field::text) && !layout.has(Field::reply);
    if (layout.has(Field::thread) && !layout.has(Field::reply)) {
        rules.grouping = Grouping::thread_column;
    } else if (may_guess && repeats(layout, Grouping::address, rules.replies_lack_titles)) {
        rules.grouping = Grouping::address;
    } else if (may_guess && repeats(layout, Grouping::title, false)) {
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
    if (thread.id.contains(' ') && layout.has(Field::thread) && !layout.has(Field::title))
        thread.title = without_reply_mark(thread.id);
    if (thread.id.contains(' ') || thread.id.contains("://"))
        thread.id = fmt::format("{:014x}", hash_bytes(without_reply_mark(thread.id)) >> 8);
    if (thread.id.empty()) thread.id = made_up_id(thread, rules);
    return thread;
}

}  // namespace threadsift::ingest
