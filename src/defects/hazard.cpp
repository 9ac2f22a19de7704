#include "defects/hazard.hpp"

#include <algorithm>
#include <cmath>

namespace threadsift::defects {
namespace {

// A stated cue gives points to a hazard, if the report also states `with`.
struct Rule {
    std::string_view hazard;
    Hash cue;
    float points;
    Hash with = 0;
};

constexpr auto rules = std::to_array<Rule>({
    {"fire", "flames"_hash, 6},
    {"fire", "explosion"_hash, 1.5F},
    {"fire", "explosion"_hash, 3, "battery"_hash},
    {"fire", "smoke"_hash, 3},
    {"fire", "burning"_hash, 3},
    {"fire", "sparks"_hash, 2.5F},
    {"fire", "swelling"_hash, 3.5F, "battery"_hash},
    {"fire", "fuel_leak"_hash, 3.5F},
    {"fire", "burnt_out"_hash, 0.8F},
    {"fire", "hot"_hash, 1, "battery"_hash},
    {"shock", "shock"_hash, 5},
    {"acceleration", "runaway"_hash, 5},
    {"acceleration", "throttle"_hash, 0.8F, "sudden"_hash},
    {"acceleration", "throttle"_hash, 0.8F, "stuck"_hash},
    {"braking", "no_brakes"_hash, 4},
    {"braking", "brakes"_hash, 1.2F},
    {"steering", "steering"_hash, 2},
    {"structure", "detached"_hash, 1},
    {"structure", "detached"_hash, 2.5F, "wheel"_hash},
    {"structure", "wheel"_hash, 1.2F, "broken"_hash},
    {"choking", "choking"_hash, 5, "child"_hash},
    {"power_loss", "cuts_out"_hash, 2},
    {"power_loss", "cuts_out"_hash, 2, "moving"_hash},
    {"power_loss", "weak"_hash, 1, "moving"_hash},
    {"power_loss", "dead"_hash, 1, "moving"_hash},
    {"power_loss", "link"_hash, 1.5F, "throttle"_hash},
    {"injury", "injury"_hash, 2},
    {"injury", "fall"_hash, 1},
    {"fumes", "fumes"_hash, 3},
    {"restraint", "restraint"_hash, 3},
    {"visibility", "lamps"_hash, 2},
    {"visibility", "view"_hash, 2},
});

// The hazard that a symptom or a component suggests.
constexpr auto suggestions = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"fire", "fire"},
    {"overheat", "fire"},
    {"cutout", "power_loss"},
    {"weak", "power_loss"},
    {"braking", "braking"},
    {"brakes", "braking"},
    {"steering", "steering"},
    {"airbag", "restraint"},
    {"seatbelts", "restraint"},
    {"lights", "visibility"},
    {"visibility", "visibility"},
    {"wheels", "structure"},
    {"suspension", "structure"},
    {"frame", "structure"},
});

constexpr float suggestion_points = 2;
constexpr float headline_weight = 2;
constexpr float points_for_plain = 6;

std::size_t index_of(std::string_view hazard) {
    return std::ranges::find(hazards, hazard, &Hazard::name) - hazards.begin();
}

struct Sighting {
    Hash idea;
    float weight;
    Place place;
};

// "Lost power steering" and "loss of power brakes" tell of that part, and of no loss of power.
bool runs_into_part(const Cue& cue, const Statement& statement) {
    return cue.idea == "cuts_out"_hash && std::ranges::any_of(statement.cues, [&](const Cue& next) {
               return next.first == cue.last && (next.idea == "steering"_hash || next.idea == "brakes"_hash);
           });
}

// The most prominent statement of each idea.
std::vector<Sighting> stated_ideas(const Report& report) {
    std::vector<Sighting> seen;
    for (std::size_t s = 0; s < report.statements.size(); ++s) {
        const Statement& statement = report.statements[s];
        for (const Cue& cue : statement.cues) {
            if (cue.stance != Stance::stated || std::ranges::contains(seen, cue.idea, &Sighting::idea)) continue;
            if (runs_into_part(cue, statement)) continue;
            seen.push_back({cue.idea, statement.headline ? headline_weight : statement.prominence,
                            place_of(s, cue.first, cue.last)});
        }
    }
    return seen;
}

}  // namespace

HazardFinding find_hazard(const Report& report, std::string_view symptom, std::string_view component) {
    const auto seen = stated_ideas(report);
    const auto states = [&](Hash idea) { return std::ranges::contains(seen, idea, &Sighting::idea); };

    std::array<float, hazards.size()> points{};
    std::array<std::optional<Place>, hazards.size()> places;
    for (const Rule& rule : rules) {
        const auto found = std::ranges::find(seen, rule.cue, &Sighting::idea);
        if (found == seen.end() || (rule.with != 0 && !states(rule.with))) continue;
        const std::size_t hazard = index_of(rule.hazard);
        points[hazard] += rule.points * found->weight;
        if (!places[hazard]) places[hazard] = found->place;
    }
    for (const auto& [guess, hazard] : suggestions) {
        if (guess == symptom || guess == component) points[index_of(hazard)] += suggestion_points;
    }

    HazardFinding finding{.hurt = states("injury"_hash) || states("fall"_hash) || states("near_miss"_hash)};
    const std::size_t best = std::ranges::max_element(points) - points.begin();
    if (points[best] < 1) return finding;
    finding.hazard = hazards[best];
    finding.support = 1 - std::exp(-points[best] / points_for_plain);
    finding.place = places[best];
    return finding;
}

}  // namespace threadsift::defects
