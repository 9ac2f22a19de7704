#include "problems/alert_log.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "problems/tables.hpp"

namespace threadsift::problems {

std::string alert_id(store::Workspace& workspace, const Alert& alert) {
    Hash threads = 0;
    for (const ThreadKey thread : alert.threads) {
        threads +=
            hash_bytes(*workspace.database().text("SELECT source || ':' || id FROM threads WHERE key = ?", thread));
    }
    const Hash subject =
        hash_bytes(fmt::format("{} {} {} {}", std::to_underlying(alert.type), alert.time, alert.product, alert.watch));
    constexpr int dropped_bits = 16;
    return fmt::format("A{:012x}", combine(subject, threads) >> dropped_bits);
}

std::vector<LoggedAlert> load_alerts(store::Workspace& workspace) {
    store::Database& database = workspace.database();
    std::vector<LoggedAlert> alerts;
    for (const store::Record& row : database.query("SELECT * FROM alerts ORDER BY key")) {
        Alert alert{.type = static_cast<Alert::Type>(row.integer(2)),
                    .time = row.integer(3),
                    .product = row.text(4),
                    .watch = row.text(5),
                    .observed = static_cast<std::size_t>(row.integer(6)),
                    .expected = row.real(7),
                    .days = static_cast<int>(row.integer(8)),
                    .p_value = row.real(9),
                    .threads = store::keys_of(database.query(
                        "SELECT thread FROM alert_threads WHERE alert = ? ORDER BY rowid", row.integer(0)))};
        if (alert.threads.empty()) continue;
        alerts.push_back({std::move(alert), row.text(1), row.integer(10) != 0, static_cast<Delivery>(row.integer(11))});
    }
    return alerts;
}

void log_alert(store::Workspace& workspace, const Alert& alert) {
    store::Database& database = workspace.database();
    const std::int64_t added =
        database.run("INSERT OR IGNORE INTO alerts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)",
                     alert_id(workspace, alert), std::to_underlying(alert.type), alert.time, alert.product, alert.watch,
                     alert.observed, alert.expected, alert.days, alert.p_value, alert.is_rise());
    if (added == 0) return;
    const std::int64_t key = database.last_key();
    for (const ThreadKey thread : alert.threads) database.run("INSERT INTO alert_threads VALUES (?, ?)", key, thread);
}

void set_delivery(store::Workspace& workspace, const std::string& id, Delivery delivery) {
    workspace.database().run("UPDATE alerts SET delivery = ? WHERE id = ?", std::to_underlying(delivery), id);
}

void raise_rises(store::Workspace& workspace) {
    workspace.database().run("UPDATE alerts SET ongoing = 0 WHERE ongoing");
    const std::optional<Seconds> now = store::newest_post_time(workspace);
    if (!now) return;

    Monitor monitor;
    std::vector<LoggedAlert> earlier = load_alerts(workspace);
    std::erase_if(earlier, std::not_fn(&Alert::is_rise));
    for (const Alert& alert : earlier) monitor.remember(alert);

    const std::vector<Case> cases = load_cases(workspace);
    const auto [raised, ongoing] =
        monitor.check(Census(pointers_to(cases), load_openings(workspace, {.since = *now - census_reach}), *now));
    for (const Alert& alert : raised) log_alert(workspace, alert);
    for (const std::size_t number : ongoing) {
        if (number >= earlier.size()) continue;
        workspace.database().run("UPDATE alerts SET ongoing = 1 WHERE id = ?", earlier[number].id);
    }
}

void raise_returns(store::Workspace& workspace) {
    if (!workspace.database().integer("SELECT 1 FROM problems WHERE status = ?", std::to_underlying(Status::fixed)))
        return;
    const Ranking ranking(workspace, {});
    const std::vector<LoggedAlert> earlier = load_alerts(workspace);
    for (const Problem& problem : ranking.problems) {
        const auto tells_of_it = [&](const Alert& alert) {
            return alert.type == Alert::Type::returned &&
                   (!problem.entry.fixed_at || alert.time > *problem.entry.fixed_at) &&
                   problem_of(workspace, alert) == problem.id;
        };
        if (problem.returned == 0 || std::ranges::any_of(earlier, tells_of_it)) continue;
        Alert alert{.type = Alert::Type::returned, .time = ranking.now.value_or(undated), .observed = problem.returned};
        for (const Case* report : problem.cases | std::views::reverse) {
            const auto is_return = [&](const Sighting& one) { return comes_after_fix(problem.entry, *report, one); };
            if (std::ranges::any_of(report->sightings, is_return)) alert.threads.push_back(report->thread);
        }
        log_alert(workspace, alert);
    }
}

ProblemId problem_of(store::Workspace& workspace, const Alert& alert) {
    if (alert.type == Alert::Type::watch) return no_problem;
    std::map<ProblemId, std::size_t> counts;
    for (const ThreadKey thread : alert.threads) {
        ++counts[workspace.database()
                     .integer("SELECT problem FROM problem_cases WHERE thread = ?", thread)
                     .value_or(no_problem)];
    }
    counts[no_problem] = 0;
    return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
}

}  // namespace threadsift::problems
