#include "app/watching.hpp"

#include <ranges>

#include "app/analysis_run.hpp"
#include "app/problem_rows.hpp"
#include "app/searcher.hpp"

namespace threadsift::app {
namespace {

using store::ThreadKey;

// A crawl may find a thread some days late. One that is older than this is imported history.
constexpr Seconds grace = problems::days(30);

struct Watch {
    std::string type;
    std::string value;
    // What the workspace held when it was last looked at.
    std::optional<Seconds> since;
    ThreadKey last_thread;

    bool is_new(ThreadKey thread, Seconds opened) const {
        return thread > last_thread && (!since || opened == problems::undated || opened >= *since - grace);
    }
};

ThreadKey last_thread(store::Workspace& workspace) {
    return workspace.database().integer("SELECT max(key) FROM threads").value_or(0);
}

std::vector<ThreadKey> new_matches(Session& session, const Watch& watch) {
    std::vector<ThreadKey> found = threads_matching(session, watch.value);
    std::erase_if(found, [&](ThreadKey thread) {
        if (thread <= watch.last_thread) return true;
        const auto opened = session.workspace().database().integer("SELECT opened FROM threads WHERE key = ?", thread);
        return !watch.is_new(thread, opened.value_or(problems::undated));
    });
    return found;
}

// New threads, and old ones with a new "same here".
std::vector<ThreadKey> new_reports(Session& session, const Watch& watch) {
    const auto problem = session.workspace().database().integer(
        "SELECT coalesce(heir, id) FROM problems WHERE id = substr(?, 2)", watch.value);
    const Hash product = problems::product_key(watch.value);
    std::vector<ThreadKey> found;
    for (const problems::Case& report : whole_ranking(session).cases) {
        if (watch.type == "problem" ? report.problem != problem : problems::product_key(report.product) != product)
            continue;
        const auto is_later = [&](const problems::Sighting& one) { return watch.since && one.time > *watch.since; };
        if (watch.is_new(report.thread, report.opened()) || std::ranges::any_of(report.sightings, is_later)) {
            found.push_back(report.thread);
        }
    }
    return found;
}

}  // namespace

std::int64_t save_watch(Session& session, std::string_view type, const std::string& value) {
    store::Workspace& workspace = session.workspace();
    workspace.database().run("INSERT OR IGNORE INTO watches VALUES (NULL, ?, ?, ?, ?)", type, value,
                             store::newest_post_time(workspace), last_thread(workspace));
    return *workspace.database().integer("SELECT id FROM watches WHERE type = ? AND value = ?", type, value);
}

void raise_watches(Session& session) {
    store::Workspace& workspace = session.workspace();
    store::Transaction transaction(workspace.database());
    std::vector<Watch> watches;
    for (const store::Record& row :
         workspace.database().query("SELECT type, value, since, last_thread FROM watches ORDER BY id")) {
        watches.push_back({row.text(0), row.text(1), row.optional_integer(2), row.integer(3)});
    }
    // Threads that are not analysed yet would be passed over for good.
    if (watches.empty() || store::count_unanalysed(workspace) > 0 || !lagging_stages(workspace).empty()) return;

    const std::optional<Seconds> now = store::newest_post_time(workspace);
    std::vector<problems::Alert> alerts;
    for (const Watch& watch : watches) {
        std::vector<ThreadKey> threads =
            watch.type == "query" ? new_matches(session, watch) : new_reports(session, watch);
        if (threads.empty()) continue;
        std::ranges::reverse(threads);
        alerts.push_back({.type = problems::Alert::Type::watch,
                          .time = now.value_or(problems::undated),
                          .watch = fmt::format("{} \"{}\"", watch.type, watch.value),
                          .observed = threads.size(),
                          .threads = threads});
    }
    for (const problems::Alert& alert : alerts) problems::log_alert(workspace, alert);
    workspace.database().run("UPDATE watches SET since = ?, last_thread = ?", now, last_thread(workspace));
    transaction.commit();
}

}  // namespace threadsift::app
