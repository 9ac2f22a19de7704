#include "app/verbs/compare.hpp"

#include "present/view.hpp"

namespace threadsift::present {

struct ComparisonLine {
    std::string id;
    std::string name;
    problems::ShareChange verdict = problems::ShareChange::unclear;
    bool dangerous = false;
    std::size_t before = 0;
    double before_share = 0;
    double before_low = 0;
    double before_high = 0;
    std::size_t after = 0;
    double after_share = 0;
    double after_low = 0;
    double after_high = 0;
    double p_value = 1;
};

namespace {

using app::ComparedProblem;
using app::ProductVersion;

std::string describe_side(const app::ComparedSide& side) {
    return fmt::format("{:.1f}% ({}; {:.1f} to {:.1f}%)", 100 * side.share, fmt::group_digits(side.reports),
                       100 * side.low, 100 * side.high);
}

std::string describe_comparison(const ComparedProblem& row) {
    return fmt::format("{:<8} {:<6} {}{}\n{:<16}{} → {}", threadsift::name_of(row.verdict), row.id, row.name,
                       row.dangerous ? "  [dangerous]" : "", "", describe_side(row.before), describe_side(row.after));
}

ComparisonLine comparison_line(const ComparedProblem& row) {
    return {row.id,           row.name,       row.verdict,     row.dangerous,     row.before.reports,
            row.before.share, row.before.low, row.before.high, row.after.reports, row.after.share,
            row.after.low,    row.after.high, row.p_value};
}

}  // namespace

Views compare_views() {
    return {make_view(app::compare_releases, {.text = describe_comparison,
                                              .when_empty = "None of these reports is in a problem.",
                                              .sheet = comparison_line}),
            make_view(app::list_versions, {.columns = {{&ProductVersion::id, "version", 40},
                                                       &ProductVersion::reports,
                                                       &ProductVersion::first,
                                                       &ProductVersion::last},
                                           .when_empty = "No report states its version or names one."})};
}

}  // namespace threadsift::present
