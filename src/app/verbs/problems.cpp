#include <ranges>

#include "app/listing.hpp"
#include "app/problem_rows.hpp"
#include "app/problem_text.hpp"
#include "core/error.hpp"
#include "core/strings.hpp"

namespace threadsift::app {
namespace {

using problems::Problem;
using problems::ProblemId;
using problems::Ranking;
using Type = Parameter::Type;

// `filtered` holds the ranking when there is a filter.
const Ranking& ranking_of(Session& session, const Arguments& arguments, std::optional<Ranking>& filtered) {
    require_analysis(session);
    const store::Filter filter = filter_of(session, arguments);
    return filter.empty() ? whole_ranking(session) : filtered.emplace(session.workspace(), filter);
}

bool has_words(const Problem& problem, std::string_view words) {
    const std::string name = text::fold(problems::label_of(problem.id) + ' ' + problem.entry.name);
    return std::ranges::all_of(std::views::split(words, ' '),
                               [&](const auto word) { return name.contains(text::fold(std::string_view(word))); });
}

std::vector<const Problem*> choose(const Ranking& ranking, const Arguments& arguments) {
    const std::string status = arguments.text("status");
    const std::string words = arguments.text("matching");
    const bool only_hidden = arguments.flag("muted");
    const bool also_hidden = only_hidden || arguments.flag("all") || status == "not-a-defect";
    const bool only_grave = arguments.flag("grave");
    std::vector<const Problem*> chosen;
    for (const Problem& problem : ranking.problems) {
        if (problem.hidden ? !also_hidden : only_hidden) continue;
        if (!status.empty() && problems::status_names.at(std::to_underlying(problem.entry.status)) != status) continue;
        if ((!only_grave || problem.grave > 0) && (words.empty() || has_words(problem, words)))
            chosen.push_back(&problem);
    }

    const std::string order = arguments.text("sort");
    if (order == "score") return chosen;
    std::ranges::stable_sort(chosen, std::greater(), [&](const Problem* problem) {
        if (order == "growth") return problem->growth;
        return order == "people" ? static_cast<double>(problem->arrivals.size()) : static_cast<double>(problem->last);
    });
    return chosen;
}

Json summary_row(const Ranking& ranking) {
    const auto count = [&](const std::function<bool(const Problem&)>& test) {
        return std::ranges::count_if(ranking.problems, [&](const Problem& one) { return !one.hidden && test(one); });
    };
    const auto ungrouped = std::ranges::count(ranking.cases, problems::no_problem, &problems::Case::problem);
    const auto reports = static_cast<double>(std::max<std::size_t>(ranking.cases.size(), 1));
    return {{"id", "summary"},
            {"now", or_null(ranking.now.transform(format_date))},
            {"reports", ranking.cases.size()},
            {"problems", count([](const Problem&) { return true; })},
            {"dangerous", count([](const Problem& one) { return one.kind == Kind::safety; })},
            {"rising", count(&Problem::is_rising)},
            {"returned", count([](const Problem& one) { return one.returned > 0; })},
            {"hidden", std::ranges::count_if(ranking.problems, &Problem::hidden)},
            {"ungrouped", ungrouped},
            {"ungrouped_share", rounded(static_cast<double>(ungrouped) / reports)},
            {"lone_grave", count([](const Problem& one) { return one.grave > 0 && one.arrivals.size() == 1; })}};
}

std::string describe_summary(const Json& row, const Arguments& /*arguments*/) {
    std::string text =
        fmt::format("{} from {}; {:.0f}% of the reports are in no problem.", counted(row.at("problems"), "problem"),
                    counted(row.at("reports"), "report"), 100 * row.at("ungrouped_share").get<double>());
    if (row.at("hidden") != 0) text += fmt::format(" Muted or no defect: {} more (--all).", dump(row.at("hidden")));
    if (!row.at("now").is_null()) text += fmt::format(" Trends are as of {}.", row.at("now").get<std::string>());
    return text;
}

void list_problems(Session& session, const Arguments& arguments, const Emit& emit) {
    std::optional<Ranking> filtered;
    const Ranking& ranking = ranking_of(session, arguments, filtered);
    if (arguments.has("id")) {
        const ProblemId id = problems::find_problem(session.workspace(), arguments.text("id"));
        const Problem* problem = ranking.find(id);
        if (problem == nullptr) throw NotFound("no report of {} passes these filters", problems::label_of(id));
        return emit(problem_in_full(session, ranking, *problem));
    }

    const std::vector<const Problem*> chosen = choose(ranking, arguments);
    const auto [begin, end] = page_of(arguments, chosen.size());
    if (!ranking.cases.empty()) session.progress.note(describe_summary(summary_row(ranking), arguments));
    const auto grave_below = std::ranges::count_if(chosen | std::views::drop(end), &Problem::grave);
    if (grave_below > 0 && !arguments.flag("grave")) {
        session.progress.note(
            fmt::format("A fire or an injury is reported in {} further down; see `threadsift problems --grave`.",
                        counted(grave_below, "problem")));
    }
    for (std::size_t i = begin; i < end; ++i) emit(problem_row(ranking, *chosen[i]));
}

void summarize(Session& session, const Arguments& arguments, const Emit& emit) {
    std::optional<Ranking> filtered;
    emit(summary_row(ranking_of(session, arguments, filtered)));
}

std::string describe(const Json& row, const Arguments& /*arguments*/) {
    return row.contains("quotes") ? describe_problem_in_full(row) : describe_problem(row);
}

Json flatten(const Json& row) {
    Json flat = row;
    flat.erase("series");
    flat["products"] = Json::array();
    for (const Json& product : row.at("products")) flat["products"].push_back(product.at("name"));
    return flat;
}

void emit_edited(Session& session, ProblemId id, const Emit& emit) {
    const Ranking& ranking = whole_ranking(session);
    emit(problem_row(ranking, *ranking.find(id)));
}

using Change = std::function<void(store::Workspace&, ProblemId, const Arguments&)>;

Verb edit_verb(std::string name, std::string summary, std::string example, std::vector<Parameter> parameters,
               Change change) {
    parameters.insert(parameters.begin(), {.name = "id", .help = "The problem", .positional = true, .required = true});
    return {.name = std::move(name),
            .summary = std::move(summary),
            .example = std::move(example),
            .access = Access::edit,
            .parameters = std::move(parameters),
            .run =
                [change = std::move(change)](Session& session, const Arguments& arguments, const Emit& emit) {
                    const ProblemId id = problems::find_problem(session.workspace(), arguments.text("id"));
                    change(session.workspace(), id, arguments);
                    emit_edited(session, id, emit);
                },
            .describe = describe,
            .flatten = flatten};
}

void change_status(store::Workspace& workspace, ProblemId id, const Arguments& arguments) {
    const auto& names = problems::status_names;
    const auto status =
        static_cast<problems::Status>(std::ranges::find(names, arguments.text("status")) - names.begin());
    std::optional<Seconds> fixed_at;
    if (status == problems::Status::fixed) fixed_at = store::newest_post_time(workspace);
    if (arguments.has("date")) {
        if (status != problems::Status::fixed) throw UsageError("--date goes with the status `fixed`");
        fixed_at = parse_time(arguments.text("date") + "T23:59:59");
        if (!fixed_at) throw UsageError("--date must be a day such as 2024-05-01");
    }
    problems::set_status(workspace, id, status, fixed_at);
    problems::raise_returns(workspace);
}

void merge(Session& session, const Arguments& arguments, const Emit& emit) {
    store::Workspace& workspace = session.workspace();
    const ProblemId into = problems::find_problem(workspace, arguments.text("into"));
    for (const std::string& label : arguments.texts("id")) {
        const ProblemId id = problems::find_problem(workspace, label);
        if (id == into) throw UsageError("{} is {} already", label, problems::label_of(into));
        problems::merge(workspace, id, into);
    }
    emit_edited(session, into, emit);
}

void move(Session& session, const Arguments& arguments, const Emit& emit) {
    store::Workspace& workspace = session.workspace();
    const store::ThreadKey thread = store::find_thread(workspace, arguments.text("thread"));
    const std::string to = arguments.text("to");
    std::optional<ProblemId> target;
    if (to != "new") target = to == "none" ? problems::no_problem : problems::find_problem(workspace, to);
    const ProblemId id = problems::move_thread(workspace, thread, target);
    Json row = thread_row(workspace, thread);
    row["problem"] = id == problems::no_problem ? Json() : Json(problems::label_of(id));
    emit(row);
}

std::string describe_move(const Json& row, const Arguments& /*arguments*/) {
    return fmt::format("Thread {} is now in {}.", row.at("ref").get<std::string>(),
                       row.at("problem").is_null() ? "no problem" : row.at("problem").get<std::string>());
}

}  // namespace

Verbs problems_verbs() {
    const std::vector<std::string> statuses(problems::status_names.begin(), problems::status_names.end());
    return {
        {.name = "problems",
         .summary = "List the faults that people report, the most urgent first, or show one in full",
         .example = "problems --product \"Glide 2\" --since 2025",
         .parameters = with_filters({{.name = "id", .help = "The problem to show in full", .positional = true},
                                     {.name = "status", .help = "Only problems with this status", .choices = statuses},
                                     {.name = "matching", .help = "Only problems with these words in their names"},
                                     {"grave", Type::flag, "Only problems with a report of a fire or an injury"},
                                     {"all", Type::flag, "Also the problems that are muted or no defect"},
                                     {"muted", Type::flag, "Only the problems that are muted or no defect"},
                                     {.name = "sort",
                                      .help = "The order",
                                      .choices = {"score", "people", "growth", "last"},
                                      .fallback = "score"}}),
         .run = list_problems,
         .describe = describe,
         .when_empty = "no problem matches; `threadsift defects` lists the single reports",
         .flatten = flatten},
        {.name = "problems summary",
         .summary = "Count the problems, and the reports that are in none",
         .example = "problems summary",
         .parameters = with_filters(),
         .run = summarize,
         .describe = describe_summary},
        edit_verb("problems rename", "Give a problem a name of your own", "problems rename P3 \"Phase wires break\"",
                  {{.name = "name", .help = "Without one, its reports name it again", .positional = true}},
                  [](store::Workspace& workspace, ProblemId id, const Arguments& arguments) {
                      problems::rename(workspace, id, arguments.text("name"));
                  }),
        edit_verb("problems mute", "Leave a problem out of lists and alerts", "problems mute P3", {},
                  [](store::Workspace& workspace, ProblemId id, const Arguments&) {
                      problems::set_muted(workspace, id, true);
                  }),
        edit_verb("problems unmute", "Bring a muted problem back", "problems unmute P3", {},
                  [](store::Workspace& workspace, ProblemId id, const Arguments&) {
                      problems::set_muted(workspace, id, false);
                  }),
        edit_verb("problems status", "Set a problem's status", "problems status P3 fixed",
                  {{.name = "status", .help = "The status", .positional = true, .required = true, .choices = statuses},
                   {.name = "date", .help = "The day of the fix (default: that of the newest post)"}},
                  change_status),
        {.name = "problems merge",
         .summary = "Make several problems one",
         .example = "problems merge P7 P9 --into P3",
         .access = Access::edit,
         .parameters =
             {{.name = "id", .help = "The problems to merge", .positional = true, .required = true, .repeated = true},
              {.name = "into", .help = "The problem that remains", .required = true}},
         .run = merge,
         .describe = describe,
         .flatten = flatten},
        {.name = "problems move",
         .summary = "Put a thread into another problem",
         .example = "problems move 812 P3",
         .access = Access::edit,
         .parameters =
             {{.name = "thread", .help = "The thread's id, or SOURCE:ID", .positional = true, .required = true},
              {.name = "to", .help = "A problem, `new` or `none`", .positional = true, .required = true}},
         .run = move,
         .describe = describe_move}};
}

}  // namespace threadsift::app
