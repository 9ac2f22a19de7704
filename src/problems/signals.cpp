#include "problems/signals.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

#include "core/parallel.hpp"
#include "core/strings.hpp"

namespace threadsift::problems {
namespace {

// The figures were chosen on NHTSA's complaints about one car maker, where each matters little on its own.

// A problem is tested while somebody has reported it within this window.
constexpr std::size_t active_window = 2;
// For each window that is scanned.
constexpr std::array<double, 5> least_people{3, 4, 4, 4, 4};
constexpr double least_ratio = 2;
constexpr double false_discovery_rate = 0.1;
// Checks are repeated week after week, so a forum with few problems must not get a lax bar.
constexpr double largest_p_value = 1e-4;
// A p-value is divided by this, to the power of the reports' mean probability of danger.
constexpr double danger_allowance = 30;
// By Level. A hazard gathers unrelated faults, so its rise says less.
constexpr std::array<double, 3> level_penalty{1, 1, 10};
// Where reports name their products, a rise that shows on none of them is mostly a change in the mix of products.
constexpr double whole_problem_penalty = 1000;

// After an alert, the people of this many days must have grown by the first factor; once it is old, by the second.
constexpr int compared_days = 180;
constexpr double worse_factor = 3;
constexpr double later_worse_factor = 1.2;
constexpr int old_alert_days = 330;
// A rise is over when it has been this much slower for this long.
constexpr double lull_factor = 8;
constexpr int lull_days = 60;

// An earlier alert was about a topic when this share of its threads, and at least two, are the topic's. A part or
// a hazard is no news either when that share of its own reports has been told of.
constexpr double least_shared = 0.3;

struct Signal {
    Level level;
    Cell cell;
    int days = 0;
    Rate rate;
    double p_value = 1;
    double weighted = 1;
    std::vector<Arrival> arrivals;  // the newest first
    Seconds now = undated;          // the latest of their sources'
};

// Versions of one product, such as "Glide 2" and "Glide 3", share their faults and so their alerts.
Hash family_of(std::string_view product) {
    Hash family = 0;
    for (const auto word : std::views::split(product, ' ')) {
        if (std::ranges::none_of(word, is_digit)) family = combine(family, product_key(std::string_view(word)));
    }
    return family == 0 ? product_key(product) : family;
}

// A long window may hold a burst that is over, so its end must keep up its pace.
bool has_ebbed(const Census& census, Cell cell, std::size_t window, const Rate& rate) {
    if (window <= active_window) return false;
    const std::size_t latest = std::min(window - 1, trend_window);
    return census.rate(cell, latest).observed < rate.observed * span_days[latest - 1] / span_days[window - 1];
}

Signal scan(const Census& census, Level level, Cell cell) {
    Signal best{level, cell};
    for (std::size_t window = 1; window <= least_people.size(); ++window) {
        const Rate rate = census.rate(cell, window);
        if (rate.observed < std::max(least_people[window - 1], least_ratio * rate.expected)) continue;
        if (has_ebbed(census, cell, window, rate)) continue;
        const double p_value = census.p_value(rate);
        if (p_value < best.p_value) best = {level, cell, span_days[window - 1], rate, p_value};
    }
    if (best.days == 0) return best;

    double danger = 0;
    bool names_products = true;
    for (const Arrival& arrival : census.arrivals(cell.topic) | std::views::reverse) {
        if (arrival.time <= census.now(arrival) - days(best.days)) continue;
        if (cell.product != 0 && product_key(arrival.report->product) != cell.product) continue;
        best.arrivals.push_back(arrival);
        best.now = std::max(best.now, census.now(arrival));
        danger += arrival.report->danger;
        names_products &= !arrival.report->product.empty();
    }
    best.weighted = best.p_value * level_penalty.at(std::to_underlying(level)) *
                    (cell.product == 0 && names_products ? whole_problem_penalty : 1) /
                    std::pow(danger_allowance, danger / static_cast<double>(best.arrivals.size()));
    return best;
}

// Benjamini and Hochberg's procedure. The strongest first.
std::vector<Signal> find_signals(const Survey& survey) {
    std::vector<Signal> signals;
    for (const auto& [level, census] : std::views::enumerate(survey)) {
        for (const Cell cell : census.cells(active_window))
            signals.push_back(scan(census, static_cast<Level>(level), cell));
    }
    std::ranges::stable_sort(signals, {}, &Signal::weighted);
    const double step = false_discovery_rate / static_cast<double>(signals.size());
    while (!signals.empty() &&
           signals.back().weighted > std::min(step * static_cast<double>(signals.size()), largest_p_value))
        signals.pop_back();
    return signals;
}

// All the people of the signal's topic, on its product's family if it has a product. In order of time.
std::vector<Arrival> course_of(const Survey& survey, const Signal& signal) {
    const Census& census = survey.at(std::to_underlying(signal.level));
    std::vector<Arrival> course(std::from_range, census.arrivals(signal.cell.topic));
    if (signal.cell.product == 0) return course;
    const Hash family = family_of(signal.arrivals.front().report->product);
    std::erase_if(course, [&](const Arrival& arrival) { return family_of(arrival.report->product) != family; });
    return course;
}

// What there is to tell after an alert at the time `told`, if anything.
std::optional<Alert::Type> sequel(const Signal& signal, std::span<const Arrival> course, Seconds told) {
    const Seconds now = signal.now;
    const auto people = [&](Seconds after, Seconds until) {
        return static_cast<double>(std::ranges::upper_bound(course, until, {}, &Arrival::time) -
                                   std::ranges::upper_bound(course, after, {}, &Arrival::time));
    };
    const Seconds start = now - days(signal.days);
    const double lasting = signal.rate.observed * static_cast<double>(start - told) / static_cast<double>(now - start);
    if (start - told >= days(lull_days) && lull_factor * people(told, start) < lasting) return Alert::Type::rise;

    const double factor = now - told < days(old_alert_days) ? worse_factor : later_worse_factor;
    const bool is_worse = people(now - days(compared_days), now) >= factor * people(told - days(compared_days), told);
    return is_worse && people(told, now) >= least_people.front() ? std::optional(Alert::Type::worse) : std::nullopt;
}

Alert alert_of(const Signal& signal, Alert::Type type, const Components& components) {
    const Case& latest = *signal.arrivals.front().report;
    Alert alert{.type = type,
                .time = signal.now,
                .product = signal.cell.product == 0 ? "" : latest.product,
                .level = signal.level,
                .observed = static_cast<std::size_t>(signal.rate.observed),
                .expected = signal.rate.expected,
                .days = signal.days,
                .p_value = signal.p_value};
    if (signal.level == Level::part) alert.topic = components.at(latest.thread);
    if (signal.level == Level::hazard) alert.topic = latest.hazard;
    std::set<ThreadKey> named;
    for (const Arrival& arrival : signal.arrivals) {
        if (named.insert(arrival.report->thread).second) alert.threads.push_back(arrival.report->thread);
    }
    return alert;
}

}  // namespace

Components load_components(store::Workspace& workspace) {
    Components components;
    for (const store::Record& row :
         workspace.database().query("SELECT thread, component FROM problem_cases JOIN analyses USING (thread) "
                                    "WHERE component NOT IN ('', 'other')"))
        components.emplace(row.integer(0), row.text(1));
    return components;
}

Survey survey_of(std::span<const Case* const> cases, std::span<const Opening> openings, const store::Clock& clock,
                 const Components& components) {
    const auto part_of = [&](const Case& report) {
        const auto found = components.find(report.thread);
        return found == components.end() ? 0 : static_cast<Topic>(hash_word(found->second));
    };
    const auto hazard_of = [](const Case& report) { return report.hazard == "other" ? 0 : hazard_topic(report); };
    const std::array<TopicOf, 3> topics{&Case::problem, part_of, hazard_of};
    const Census forum({}, openings, clock);
    Survey survey{forum, forum, forum};
    parallel_for(survey.size(), [&](std::size_t level) { survey[level] = forum.recounted(cases, topics[level]); });
    return survey;
}

std::size_t Monitor::remember(const Alert& alert) {
    for (const ThreadKey thread : alert.threads) cited_[thread].push_back(told_.size());
    told_.push_back({alert.time, alert.threads.size()});
    return told_.size() - 1;
}

std::optional<std::size_t> Monitor::last_alert(std::span<const Arrival> arrivals,
                                               std::optional<std::size_t> compared_with) const {
    std::map<std::size_t, double, std::greater<>> shared;
    for (const Arrival& arrival : arrivals) {
        const auto found = cited_.find(arrival.report->thread);
        if (found == cited_.end()) continue;
        for (const std::size_t alert : found->second) ++shared[alert];
    }
    for (const auto& [alert, count] : shared) {
        const std::size_t whole = std::min(told_[alert].threads, compared_with.value_or(told_[alert].threads));
        if (count >= std::max(2.0, least_shared * static_cast<double>(whole))) return alert;
    }
    return std::nullopt;
}

Monitor::Findings Monitor::check(const Survey& survey) {
    const auto news_of = [&](const Signal& signal) {
        const std::vector<Arrival> course = course_of(survey, signal);
        const std::optional<std::size_t> last =
            last_alert(course, signal.level == Level::fault ? std::nullopt : std::optional(course.size()));
        return std::pair(last, last ? sequel(signal, course, told_[*last].time) : Alert::Type::rise);
    };
    std::vector<Signal> signals = find_signals(survey);
    std::map<Topic, std::size_t> rising_products;
    for (const Signal& signal : signals) {
        if (signal.cell.product != 0 && news_of(signal).second) ++rising_products[signal.cell.topic];
    }
    // The first of the signals that share their reports speaks for them all. So a fault comes before its part and its
    // hazard, and what starts to rise on several products at once is told as a whole.
    std::ranges::stable_sort(signals, {}, [&](const Signal& signal) {
        return std::pair(signal.level, (signal.cell.product == 0) != (rising_products[signal.cell.topic] > 1));
    });

    Findings findings;
    for (const Signal& signal : signals) {
        const auto [last, news] = news_of(signal);
        findings.ongoing.push_back(news ? remember(findings.raised.emplace_back(alert_of(signal, *news, components_)))
                                        : *last);
    }
    return findings;
}

}  // namespace threadsift::problems
