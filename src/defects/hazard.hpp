// What could hurt someone. No data set labels it, so it comes from rules on the cues.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "defects/report.hpp"

namespace threadsift::defects {

struct Hazard {
    std::string_view name;
    float gravity;  // 0 to 1: how bad it tends to be
};

inline constexpr std::array<Hazard, 13> hazards{{
    {"fire", 1},
    {"shock", 0.95F},
    {"acceleration", 0.95F},
    {"braking", 0.95F},
    {"steering", 0.9F},
    {"structure", 0.9F},
    {"choking", 0.9F},
    {"power_loss", 0.85F},
    {"injury", 0.85F},
    {"fumes", 0.8F},
    {"restraint", 0.75F},
    {"visibility", 0.65F},
    {"other", 0.5F},
}};

struct HazardFinding {
    Hazard hazard = hazards.back();
    float support = 0;  // 0 to 1: how plainly the report states it
    bool hurt = false;  // somebody was hurt, or nearly
    std::optional<Place> place;
};

// `symptom` and `component` are the models' guesses, which count where the cues say little.
HazardFinding find_hazard(const Report& report, std::string_view symptom, std::string_view component);

}  // namespace threadsift::defects
