#include "app/listing.hpp"

#include "core/error.hpp"
#include "core/strings.hpp"
#include "features/catalogue.hpp"
#include "text/passage.hpp"

namespace threadsift::app {
namespace {

// A year, a month or a day stands for its first second, or with `last` for its last one.
std::optional<Seconds> bound_of(const Arguments& arguments, std::string_view name, bool last) {
    if (!arguments.has(name)) return std::nullopt;
    const std::string text = arguments.text(name);
    const auto endings = last ? std::vector{"T23:59:59",
                                            "-31T23:59:59",
                                            "-30T23:59:59",
                                            "-29T23:59:59",
                                            "-28T23:59:59",
                                            "-12-31T23:59:59",
                                            ""}
                              : std::vector{"", "-01", "-01-01"};
    for (const char* ending : endings) {
        if (const auto time = parse_time(text + ending)) return time;
    }
    throw UsageError("--{} must be a date such as 2024-05-01, 2024-05 or 2024, not \"{}\"", name, shorten(text, 40));
}

}  // namespace

std::vector<Parameter> with_paging(std::vector<Parameter> own) {
    own.push_back({"limit", Parameter::Type::integer, "At most this many rows"});
    own.push_back({"offset", Parameter::Type::integer, "Skip this many rows first"});
    return own;
}

std::vector<Parameter> with_filters_only(std::vector<Parameter> own) {
    for (const auto& [name, help] : {std::pair{"source", "Only this source"},
                                     {"product", "Only this product"},
                                     {"forum", "Only this sub-forum"},
                                     {"component", "Only this component"},
                                     {"hazard", "Only this hazard"},
                                     {"feature", "Only threads about this product feature or aspect"},
                                     {"since", "Only threads opened on or after this date"},
                                     {"until", "Only threads opened on or before this date"}}) {
        own.push_back({name, Parameter::Type::text, help});
    }
    return own;
}

std::vector<Parameter> with_filters(std::vector<Parameter> own) {
    return with_paging(with_filters_only(std::move(own)));
}

store::Filter filter_of(Session& session, const Arguments& arguments) {
    std::vector<std::string> groups;
    if (!arguments.text("feature").empty())
        groups = {features::find_id(session.workspace(), arguments.text("feature"))};
    return {.source = arguments.text("source"),
            .product = arguments.text("product"),
            .forum = arguments.text("forum"),
            .component = arguments.text("component"),
            .hazard = arguments.text("hazard"),
            .features = std::move(groups),
            .since = bound_of(arguments, "since", false),
            .until = bound_of(arguments, "until", true)};
}

Page page_of(const Arguments& arguments, std::size_t total) {
    const std::size_t begin = std::min<std::size_t>(arguments.integer("offset"), total);
    return {begin,
            arguments.has("limit") ? begin + std::min<std::size_t>(arguments.integer("limit"), total - begin) : total};
}

Json thread_row(store::Workspace& workspace, store::ThreadKey key) {
    constexpr std::size_t made_up_title_bytes = 100;
    for (const store::Record& row : workspace.database().query(
             "SELECT id, source, title, forum, product, opened, url, posts FROM listing WHERE key = ?", key)) {
        std::string title = row.text(2);
        if (title.empty()) {
            const Thread thread = store::load_thread(workspace, key).thread;
            title = shorten(text::own_words(text::read_passage(thread.posts.front().text)), made_up_title_bytes);
        }
        return {{"id", row.text(0)},
                {"source", row.text(1)},
                {"ref", store::thread_name(workspace, key)},
                {"title", title},
                {"forum", or_null(row.text(3))},
                {"product", or_null(row.text(4))},
                {"date", or_null(row.optional_integer(5).transform(format_date))},
                {"url", or_null(row.text(6))},
                {"posts", row.integer(7)}};
    }
    throw NotFound("a thread is no longer in the workspace; run `threadsift analyze`");
}

void require_analysis(Session& session) {
    const std::int64_t waiting = store::count_unanalysed(session.workspace());
    if (!session.analysed_profile()) throw Error("nothing has been analysed yet; run `threadsift analyze` first");
    if (waiting > 0) {
        session.progress.note(
            fmt::format("{} new or changed since the last analysis, and not yet in the results or the search index; "
                        "run `threadsift analyze`",
                        counted(waiting, "thread")));
    }
}

store::Condition paged_condition(const store::Filter& filter, const Arguments& arguments) {
    store::Condition condition = store::condition_of(filter);
    condition.values.emplace_back(arguments.has("limit") ? arguments.integer("limit") : -1);
    condition.values.emplace_back(arguments.integer("offset"));
    return condition;
}

}  // namespace threadsift::app
