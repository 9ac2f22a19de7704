// How many people reported each problem lately, and how many were to be expected.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include <ankerl/unordered_dense.h>

#include "problems/report.hpp"
#include "store/filter.hpp"

namespace threadsift::problems {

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

// Reads nothing that is dated after `now`, and no report that a recall prompted. The cases must outlive it.
class Census {
public:
    Census(std::span<const Case* const> cases, std::span<const Opening> openings, Seconds now);

    Seconds now() const { return now_; }

    Rate rate(Cell cell, std::size_t window) const;

    // The chance of at least so many people, or for a fall of at most so many, if nothing had changed.
    double p_value(const Rate& rate) const;

    // In order of time.
    std::span<const Arrival> arrivals(ProblemId problem) const { return problems_.at(problem).arrivals; }

    // Those with somebody in the window.
    std::vector<Cell> cells(std::size_t window) const;

private:
    using Counts = std::array<float, span_days.size()>;
    struct Stratum {
        Hash source;
        Hash product;
        Counts people{};
        Counts threads{};
    };
    struct Tally {
        std::vector<Arrival> arrivals;
        std::vector<Stratum> strata;
    };
    struct Volume {
        Seconds first = 0;
        Counts threads{};
    };

    std::size_t span_of(Seconds time) const;
    void count_arrivals(std::span<const Case* const> cases);
    Rate rate_in(const Stratum& own, const Stratum& whole, std::size_t window) const;

    Seconds now_;
    ankerl::unordered_dense::map<ProblemId, Tally> problems_;
    ankerl::unordered_dense::map<std::pair<Hash, Hash>, Volume> volumes_;  // by source and product
    double dispersion_ = 1;  // people come in threads, which makes their number vary more than Poisson's
};

}  // namespace threadsift::problems
