#include "problems/update.hpp"

#include <algorithm>
#include <ranges>

#include "problems/catalogue.hpp"
#include "problems/tables.hpp"

namespace threadsift::problems {
namespace {

// Between regroupings a name stays until its problem has grown by this factor.
constexpr double growth_before_renaming = 1.5;

// The largest first, so that they have the first choice of names.
std::vector<ProblemId> problems_to_name(store::Workspace& workspace) {
    return store::keys_of(workspace.database().query(
        "SELECT id FROM problems JOIN (SELECT problem, count(*) AS reports FROM problem_cases GROUP BY problem) "
        "ON problem = id WHERE reports >= ? * named_from ORDER BY reports DESC, id",
        growth_before_renaming));
}

// Those of the threads that report a defect or were moved by the user, in the problems that they had. The others are
// removed. `reworded` is told of each that is new or reads differently.
std::vector<Report> reread(store::Workspace& workspace, std::span<const ThreadKey> threads,
                           std::set<ThreadKey>& reworded) {
    std::vector<ThreadKey> wanted;
    for (const ThreadKey thread : threads) {
        const auto is_wanted = workspace.database().integer(
            "SELECT a.kind >= ? OR r.pin IS ? FROM analyses a LEFT JOIN problem_cases r USING (thread) "
            "WHERE a.thread = ?",
            std::to_underlying(Kind::performance), std::to_underlying(Pin::moved), thread);
        if (is_wanted == 1) wanted.push_back(thread);
    }
    std::vector<Report> reports = read_reports(workspace, wanted);
    for (Report& report : reports) {
        const std::optional<Case> before = load_case(workspace, report.thread);
        if (!before || before->stamp != report.stamp) reworded.insert(report.thread);
        if (!before) continue;
        report.problem = before->problem;
        report.fit = before->fit;
        report.core = before->core;
        report.pin = before->pin;
    }
    for (const ThreadKey thread : threads) {
        if (!std::ranges::binary_search(reports, thread, {}, &Case::thread)) remove_case(workspace, thread);
    }
    return reports;
}

std::vector<ThreadKey> united(std::vector<ThreadKey> keys, std::span<const ThreadKey> more) {
    keys.append_range(more);
    std::ranges::sort(keys);
    keys.erase(std::ranges::unique(keys).begin(), keys.end());
    return keys;
}

}  // namespace

void rebuild_problems(store::Workspace& workspace, bool with_vectors) {
    const auto held = store::keys_of(workspace.database().query("SELECT thread FROM problem_cases"));
    std::set<ThreadKey> reworded;
    std::vector<Report> reports = reread(workspace, united(defect_threads(workspace), held), reworded);
    if (!with_vectors) drop_vectors(reports);
    sort_by_time(reports);

    Snapshot snapshot{.next_id = next_problem_id(workspace)};
    const Heirs heirs = regroup(snapshot, reports);
    save_snapshot(workspace, snapshot);
    for (const Report& report : reports) save_case(workspace, report);
    for (const auto& [problem, heir] : heirs) record_heir(workspace, problem, heir);
    // The name of a problem that is gone may hold the words of a forgotten thread.
    workspace.database().run(
        "UPDATE problems SET named_from = 0, name = iif(id IN (SELECT problem FROM problem_cases), name, '')");
    name_problems(workspace, problems_to_name(workspace));
}

void extend_problems(store::Workspace& workspace, std::span<const ThreadKey> changed) {
    std::set<ThreadKey> to_place(
        std::from_range, store::keys_of(workspace.database().query(
                             "SELECT thread FROM problem_cases WHERE fit < ? AND pin = 0 ORDER BY thread DESC LIMIT ?",
                             settled_fit, retried_reports)));
    std::vector<Report> reports = reread(workspace, united({std::from_range, to_place}, changed), to_place);
    sort_by_time(reports);

    std::vector<Report*> placed;
    for (Report& report : reports) {
        if (!report.is_pinned() && to_place.contains(report.thread)) placed.push_back(&report);
    }
    Snapshot snapshot = load_snapshot(workspace);
    save_centres(workspace, snapshot, place(snapshot, placed));
    for (const Report& report : reports) save_case(workspace, report);
    name_problems(workspace, problems_to_name(workspace));
}

}  // namespace threadsift::problems
