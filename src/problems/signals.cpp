#include "problems/signals.hpp"

#include <algorithm>
#include <ranges>
#include <set>

namespace threadsift::problems {
namespace {

constexpr std::array<std::size_t, 4> scanned_windows{1, 2, 3, 4};
constexpr std::size_t active_window = 2;
constexpr double false_discovery_rate = 0.1;
constexpr double danger_allowance = 4;
constexpr double least_people = 3;
constexpr double least_ratio = 2;

struct Signal {
    Cell cell;
    std::size_t window = 0;
    Rate rate;
    double p_value = 1;
    double weighted = 1;
    std::vector<Arrival> arrivals;
};

Signal scan(const Census& census, Cell cell) {
    Signal best{cell};
    for (const std::size_t window : scanned_windows) {
        const Rate rate = census.rate(cell, window);
        if (rate.observed < std::max(least_people, least_ratio * rate.expected)) continue;
        const double p_value = census.p_value(rate);
        if (p_value < best.p_value) best = {cell, window, rate, p_value};
    }
    if (best.window == 0) return best;
    best.arrivals = census.arrivals(cell, best.window);
    double harm = 0;
    for (const Arrival& arrival : best.arrivals) harm += arrival.report->harm();
    best.weighted = best.p_value / (1 + (danger_allowance * harm / static_cast<double>(best.arrivals.size())));
    return best;
}

std::vector<Signal> find_signals(const Census& census) {
    std::vector<Signal> signals;
    for (const Cell cell : census.cells(active_window)) signals.push_back(scan(census, cell));
    std::ranges::stable_sort(signals, {}, &Signal::weighted);
    const auto tests = static_cast<double>(signals.size());
    while (!signals.empty() &&
           signals.back().weighted > false_discovery_rate * static_cast<double>(signals.size()) / tests) {
        signals.pop_back();
    }
    return signals;
}

Alert alert_of(const Signal& signal, Alert::Type type, Seconds now) {
    Alert alert{.type = type,
                .time = now,
                .product = signal.cell.product == 0 ? "" : signal.arrivals.front().report->product,
                .observed = static_cast<std::size_t>(signal.rate.observed),
                .expected = signal.rate.expected,
                .days = span_days[signal.window - 1],
                .p_value = signal.p_value};
    std::set<ThreadKey> named;
    for (const Arrival& arrival : signal.arrivals) {
        if (named.insert(arrival.report->thread).second) alert.threads.push_back(arrival.report->thread);
    }
    return alert;
}

}  // namespace

std::size_t Monitor::remember(const Alert& alert) {
    for (const ThreadKey thread : alert.threads) cited_[thread] = times_.size();
    times_.push_back(alert.time);
    return times_.size() - 1;
}

Monitor::Findings Monitor::check(std::span<const Case* const> cases, std::span<const Opening> openings, Seconds now) {
    const Census census(cases, openings, now);
    Findings findings;
    for (const Signal& signal : find_signals(census)) {
        std::size_t told = 0;
        std::size_t last = 0;
        for (const auto& [time, report] : signal.arrivals) {
            const auto found = cited_.find(report->thread);
            if (found == cited_.end() || times_[found->second] < time) continue;
            ++told;
            last = std::max(last, found->second);
        }
        if (3 * told <= signal.arrivals.size()) {
            last = remember(findings.raised.emplace_back(
                alert_of(signal, told == 0 ? Alert::Type::rise : Alert::Type::worse, now)));
        }
        findings.ongoing.push_back(last);
    }
    return findings;
}

}  // namespace threadsift::problems
