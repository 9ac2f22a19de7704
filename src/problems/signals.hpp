// Which problems are rising beyond chance, and which of those rises are news.
#pragma once

#include <array>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "problems/census.hpp"

namespace threadsift::problems {

struct Alert {
    enum class Type : std::uint8_t { rise, worse, returned, watch };
    static constexpr std::array<std::string_view, 4> type_names{"rise", "worse", "returned", "watch"};

    Type type = Type::rise;
    Seconds time = 0;
    std::string product;  // empty when it is about all of them
    std::string watch;
    std::size_t observed = 0;
    double expected = 0;
    int days = 0;  // the window of those two
    double p_value = 1;
    std::vector<ThreadKey> threads;  // the newest first

    bool is_rise() const { return type <= Type::worse; }
};

// Knows alerts by their threads and not by their problems, so a regrouping never repeats one.
class Monitor {
public:
    // Returns its number, which counts from 0.
    std::size_t remember(const Alert& alert);

    struct Findings {
        std::vector<Alert> raised;         // these are now remembered
        std::vector<std::size_t> ongoing;  // the numbers of the alerts whose rises are there now, the raised included
    };
    Findings check(const Census& census);

private:
    // The last alert that named some of these reports.
    std::optional<std::size_t> last_alert(std::span<const Arrival> arrivals) const;

    std::vector<Seconds> times_;              // of each alert
    std::map<ThreadKey, std::size_t> cited_;  // the last alert that names the thread
};

// The alerts of a weekly check over all of history. Each check sees only the earlier reports, grouped as they would
// have been then.
std::vector<Alert> backtest(std::vector<Report> reports, std::span<const Opening> openings, Seconds now);

}  // namespace threadsift::problems
