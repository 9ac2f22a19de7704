// Each problem's figures, and their order.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "problems/catalogue.hpp"
#include "problems/census.hpp"

namespace threadsift::problems {

enum class Trend : std::uint8_t { unknown, quiet, falling, steady, rising, fresh };
inline constexpr std::array<std::string_view, 6> trend_names{"", "quiet", "falling", "steady", "rising", "new"};

// What a problem's own reports and edits say of it, without the rest of the forum.
struct Outline {
    ProblemId id = no_problem;
    Entry entry;
    Kind kind = Kind::performance;
    std::string hazard;
    bool hidden = false;  // muted or no defect, and no fire or injury has been reported since
};

// The problem must have a report.
Outline load_outline(store::Workspace& workspace, ProblemId problem);

struct Problem : Outline {
    std::vector<const Case*> cases;
    std::vector<Arrival> arrivals;  // one a person: the undated, then in order of time
    Seconds last = undated;
    std::size_t grave = 0;     // threads that report a fire or an injury
    std::size_t returned = 0;  // people who reported it after it was marked fixed
    double solved = 0;
    Rate rate;
    Trend trend = Trend::unknown;
    double growth = 1;  // as it counts in the score
    double focus = 1;   // about the mean of its reports' `core`
    double score = 0;

    std::span<const Arrival> dated_arrivals() const;
    bool is_rising() const { return trend >= Trend::rising; }
};

// The problems of the threads that a filter admits. It can be moved but not copied, since they point into `cases`.
struct Ranking {
    Ranking(store::Workspace& workspace, const store::Filter& filter);
    Ranking(Ranking&&) = default;

    // Null when the filter admits none of its reports.
    const Problem* find(ProblemId id) const;

    std::optional<Seconds> now;
    std::vector<Case> cases;
    std::vector<Problem> problems;  // the most urgent first
};

bool comes_after_fix(const Entry& entry, const Case& report, const Sighting& sighting);

// The problem's products, with how many people each has; the most first.
std::vector<std::pair<std::string, std::size_t>> products_of(const Problem& problem);

}  // namespace threadsift::problems
