// How many people reported each problem lately, and how many were to be expected.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "problems/report.hpp"
#include "store/filter.hpp"

namespace threadsift::problems {

// The newest post, leaving out any that is dated in the future.
std::optional<Seconds> forum_now(store::Workspace& workspace);

// The start of a thread of any kind. These measure how busy the forum is.
struct Opening {
    Seconds time;
    Hash source;
    Hash product;
};

// Those that the filter admits, in order of time.
std::vector<Opening> load_openings(store::Workspace& workspace, const store::Filter& filter);

// Counts are kept by age: up to each of these numbers of days. A window is the first so many spans.
inline constexpr std::array<int, 6> span_days{7, 30, 90, 180, 365, 730};
inline constexpr Seconds census_reach = days(span_days.back());
inline constexpr std::size_t trend_window = 3;

struct Rate {
    double observed = 0;  // people in the window
    double expected = 0;
    double basis = 0;  // how many reports the expectation rests on; 0 when there is no past to compare with
};

// A problem on one product, or with product 0 on all.
struct Cell {
    ProblemId problem;
    Hash product;

    auto operator<=>(const Cell&) const = default;
};

// A person's first report of a problem.
struct Arrival {
    Seconds time;
    const Case* report;
};

// Reads nothing that is dated after `now`. The cases must outlive it.
class Census {
public:
    Census(std::span<const Case* const> cases, std::span<const Opening> openings, Seconds now);

    Rate rate(Cell cell, std::size_t window) const;

    // The chance of at least so many people, or for a fall of at most so many, if nothing had changed.
    double p_value(const Rate& rate) const;

    // The newest first.
    std::vector<Arrival> arrivals(Cell cell, std::size_t window) const;

    // Those with somebody in the window.
    std::vector<Cell> cells(std::size_t window) const;

private:
    using Counts = std::array<double, span_days.size()>;
    struct Stratum {
        Counts people{};
        Counts threads{};
    };

    std::size_t span_of(Seconds time) const;
    void count_arrivals(std::span<const Case* const> cases);

    Seconds now_;
    std::map<ProblemId, std::vector<Arrival>> arrivals_;
    std::map<Cell, std::map<Hash, Stratum>> strata_;   // by source
    std::map<std::pair<Hash, Hash>, Counts> volumes_;  // by source and product
    double dispersion_ = 1;
};

}  // namespace threadsift::problems
