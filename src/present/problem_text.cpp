#include "present/problem_text.hpp"

#include <ranges>

#include <fmt/ranges.h>

#include "core/strings.hpp"

namespace threadsift::present {
namespace {

using app::HazardRow;
using app::people;
using app::ProblemFacts;
using app::ProblemRow;
using app::QuoteRow;
using app::spoken;
using problems::Trend;

constexpr std::size_t title_bytes = 80;
// The front page is drawn for a terminal of 100 columns and 40 lines.
constexpr std::size_t name_bytes = 40;
constexpr std::size_t quote_bytes = 86;
constexpr std::size_t chart_steps = 12;
constexpr std::size_t brief_hazards = 3;
constexpr std::size_t brief_hazard_rows = 4;

std::string name_of(std::optional<Trend> trend) { return trend ? std::string(threadsift::name_of(*trend)) : ""; }

std::string marks_of(const ProblemRow& row) {
    const ProblemFacts& problem = row.facts;
    std::string marks;
    if (problem.returned != 0) {
        marks = fmt::format("  [RETURNED: {} since it was fixed]", people(problem.returned));
    } else if (row.fixed_in) {
        marks = fmt::format("  [fixed in {}]", *row.fixed_in);
    } else if (problem.fixed_on) {
        marks = fmt::format("  [fixed on {}]", *problem.fixed_on);
    } else if (problem.status != problems::Status::fresh) {
        marks = fmt::format("  [{}]", problems::name_of(problem.status));
    }
    return problem.muted ? marks + "  [muted]" : marks;
}

std::string chart_of(const app::Series& series, std::size_t most_steps) {
    constexpr std::array bars{"·", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    const auto counts = std::span(series.counts).last(std::min(series.counts.size(), most_steps));
    const std::size_t most = std::max(std::ranges::max(counts), bars.size() - 1);
    std::string chart;
    for (const std::size_t count : counts) chart += bars.at(((count * (bars.size() - 1)) + most - 1) / most);
    return chart;
}

std::string excerpt_lines(std::string_view text, const app::ThreadRow& thread, std::string_view remark = {}) {
    return fmt::format("  \"{}\"\n      {}{}\n", text, thread.url.value_or("thread " + thread.ref), remark);
}

std::string heading_lines(const ProblemRow& row) {
    const std::string solved = row.solved == 0 ? "none solved" : fmt::format("{:.0f}% solved", 100 * row.solved);
    return fmt::format(
        "{:<6} {}{}\n{:<6} {}\n", row.facts.id, row.facts.name, marks_of(row), "",
        joined({people(row.facts.people), danger_of(row.facts), trend_of(row.course, row.facts.people), solved}));
}

std::string quote_line(const QuoteRow& quote) {
    return fmt::format("{:<9}\"{}\"\n", "", shorten(quote.text, quote_bytes));
}

// Two lines.
std::string fault_lines(const ProblemRow& row, bool with_danger) {
    const ProblemFacts& facts = row.facts;
    const std::string danger = !with_danger || facts.dangers == 0 ? ""
                               : facts.dangerous                  ? spoken(facts.hazard.value_or(""))
                                                                  : fmt::format("{} dangerous", facts.dangers);
    const std::string chart = row.series ? chart_of(*row.series, chart_steps) : "";
    const std::string line =
        fmt::format("  {:<6} {:<{}} {:>11}  {}", facts.id, shorten(facts.name, name_bytes), name_bytes + 1,
                    people(facts.people), joined({chart, joined({name_of(row.course.trend), danger})}, " "));
    return line.substr(0, line.find_last_not_of(' ') + 1) + marks_of(row) + '\n' + quote_line(row.quote);
}

std::string lone_lines(const QuoteRow& quote) {
    const app::ThreadRow& thread = quote.report.thread;
    return fmt::format(
               "  {:<6} {}\n", "lone",
               joined({"thread " + thread.ref, thread.date.value_or(""), quote.report.hurt ? "somebody was hurt" : "",
                       thread.title == quote.text ? "" : shorten(thread.title, name_bytes)})) +
           quote_line(quote);
}

// With at most `most_rows` of its faults and then of its lone reports, and a count of the others.
std::string hazard_lines(const HazardRow& hazard, std::size_t most_rows) {
    const std::size_t faults = std::min(hazard.faults.size(), most_rows);
    const std::size_t lone = std::min(hazard.lone.size(), most_rows - faults);
    std::string text = fmt::format("{}: {}\n", capital(spoken(hazard.facts.id)), joined(figures_of_hazard(hazard)));
    for (const ProblemRow& fault : hazard.faults | std::views::take(faults)) text += fault_lines(fault, false);
    for (const QuoteRow& quote : hazard.lone | std::views::take(lone)) text += lone_lines(quote);

    const std::size_t more_faults = hazard.fault_count - faults;
    const std::size_t more_lone = hazard.lone_count - lone;
    const std::string more =
        joined({more_faults > 0 ? counted(more_faults, "more fault") : "",
                more_lone > 0 ? counted(more_lone, lone > 0 ? "more lone report" : "lone report") : ""},
               " and ");
    return more.empty() ? text : text + fmt::format("{:<9}and {}\n", "", more);
}

// The rows are dealt out in turn, so that one hazard cannot push the others off the page.
std::string hazards_in_brief(std::span<const HazardRow> hazards) {
    if (hazards.empty()) return "Nobody reports a danger.\n";
    std::vector<std::size_t> rows(std::min(hazards.size(), brief_hazards));
    for (std::size_t turn = 0, dealt = 0; turn < brief_hazard_rows * rows.size() && dealt < brief_hazard_rows; ++turn) {
        const std::size_t i = turn % rows.size();
        if (rows[i] == hazards[i].faults.size() + hazards[i].lone.size()) continue;
        ++rows[i];
        ++dealt;
    }
    std::string text;
    for (std::size_t i = 0; i < rows.size(); ++i) text += hazard_lines(hazards[i], rows[i]);
    std::vector<std::string> others;
    for (const HazardRow& hazard : hazards.subspan(rows.size())) {
        others.push_back(fmt::format("{} {}{}", spoken(hazard.facts.id), hazard.facts.reports,
                                     hazard.course.trend >= Trend::rising ? " (rising)" : ""));
    }
    return others.empty() ? text : text + fmt::format("Also: {}\n", joined(others));
}

}  // namespace

std::string capital(std::string text) {
    if (!text.empty() && is_lower(text.front())) text.front() = static_cast<char>(text.front() - 'a' + 'A');
    return text;
}

std::string joined(std::vector<std::string> parts, std::string_view joint) {
    std::erase(parts, "");
    return fmt::to_string(fmt::join(parts, joint));
}

std::string trend_of(const app::CourseFigures& course, std::size_t people) {
    if (course.trend == Trend::quiet) return "quiet since " + course.last.value_or("");
    if (course.trend == Trend::steady && people == 1) return "reported " + course.last.value_or("");
    if (!course.trend || course.trend == Trend::steady) return name_of(course.trend);
    return fmt::format("{} ({} in {} days, {})", name_of(course.trend), app::people(course.recent.value()),
                       problems::trend_days, app::expectation(course.expected.value()));
}

std::string danger_of(const ProblemFacts& problem) {
    const bool says_grave = problem.hazard == "fire" || problem.hazard == "injury";
    return joined({problem.kind == Kind::crash ? "crash" : "",
                   problem.dangerous     ? app::dangerous_by(problem.hazard)
                   : problem.dangers > 0 ? counted(problem.dangers, "dangerous report")
                                         : "",
                   problem.grave != 0 && !says_grave ? fmt::format("{} of fire or injury", problem.grave) : ""});
}

std::vector<std::string> figures_of_hazard(const HazardRow& row) {
    return {counted(row.facts.reports, "report"),
            row.facts.hurt != 0 ? fmt::format("{} with somebody hurt", row.facts.hurt) : "",
            trend_of(row.course, row.facts.people)};
}

std::string describe_counts(const app::RemedyFacts& remedy) {
    const auto phrase = [](std::string_view words, std::size_t count) {
        return count == 0 ? "" : fmt::format("{} {}", words, fmt::group_digits(count));
    };
    return joined({phrase("worked for", remedy.worked), phrase("suggested in", remedy.suggested),
                   phrase("failed for", remedy.failed)});
}

std::string describe_problem(const ProblemRow& row) {
    return heading_lines(row) + fmt::format("{:<6} \"{}\"\n", "", shorten(row.quote.text, quote_bytes));
}

std::string describe_problem_in_full(const app::FullProblem& row) {
    std::string text = heading_lines(row.problem) + '\n';
    if (const app::CourseFigures& course = row.problem.course; row.history) {
        text +=
            fmt::format("First reported {}, last {}. New people every {} days, from {} to {}:\n  {}\n",
                        course.first.value_or(""), course.last.value_or(""), row.history->step_days, row.history->start,
                        course.now.value_or(""), chart_of(*row.history, row.history->counts.size()));
    }
    std::vector<std::string> products;
    products.reserve(row.problem.products.size());
    for (const auto& [name, people] : row.problem.products) products.push_back(fmt::format("{} ({})", name, people));
    if (!products.empty()) text += fmt::format("Products: {}\n", joined(products));
    for (const app::AlertRow& alert : row.alerts)
        text += fmt::format("Alert on {}: {}\n", alert.date.value_or(""), app::describe_alert(alert));

    if (!row.quotes.empty()) text += "\nWhat owners say:\n";
    for (const QuoteRow& quote : row.quotes) text += excerpt_lines(quote.text, quote.report.thread);
    if (!row.fixes.empty()) text += "\nWhat fixed it:\n";
    for (const auto& [remedy, threads] : row.fixes)
        text += excerpt_lines(remedy.fix.text, remedy.thread, fmt::format(" ({})", describe_counts(remedy)));

    text += fmt::format("\nThreads ({} of {}):\n", row.threads.size(), row.problem.facts.thread_count);
    for (const app::ProblemThread& report : row.threads) {
        const app::ThreadRow& thread = report.thread;
        text +=
            fmt::format("  {}  {}  {}{}  {}\n", thread.ref, thread.date.value_or(""),
                        shorten(thread.title, title_bytes), report.solved ? " [solved]" : "", thread.url.value_or(""));
    }
    return text;
}

std::string describe_hazard(const HazardRow& row) { return hazard_lines(row, row.faults.size() + row.lone.size()); }

std::string describe_part(const app::PartRow& row) {
    std::string text =
        fmt::format("{}: {}, {}\n", capital(row.name), counted(row.fault_count, "fault"), people(row.people));
    for (const ProblemRow& fault : row.faults) text += fault_lines(fault, true);
    return text;
}

std::string describe_brief(const app::BriefRow& row) {
    std::string text = "WHAT COULD HURT SOMEONE\n" + hazards_in_brief(row.hazards);
    text += "\nWHAT MOST PEOPLE RUN INTO\n";
    if (row.common.empty()) text += "No fault is reported often enough to form a problem.\n";
    for (const ProblemRow& fault : row.common) text += fault_lines(fault, true);
    std::vector<std::string> rising;
    rising.reserve(row.rising.size());
    for (const ProblemRow& fault : row.rising) {
        rising.push_back(
            fmt::format("{} ({}{})", fault.facts.name, fault.facts.id, fault.facts.returned != 0 ? ", RETURNED" : ""));
    }
    if (!rising.empty()) text += fmt::format("Also rising: {}\n", joined(rising, "; "));
    return text + fmt::format("\n{}\nMore: `problems ID`, `problems hazards`, `problems parts`, `problems --limit 50`.",
                              app::describe_summary(row.summary));
}

ProblemLine problem_line(const ProblemRow& row) {
    return {row.facts,
            row.course,
            row.focus,
            row.solved,
            {std::from_range, row.products | std::views::transform(&app::ProblemProduct::name)},
            row.quote.text};
}

}  // namespace threadsift::present
