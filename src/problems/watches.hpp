// Saved queries, products and problems to be told about.
#pragma once

#include <array>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/fields.hpp"
#include "problems/intake.hpp"

namespace threadsift::problems {

enum class WatchType : std::uint8_t { query, product, problem };
inline const auto& names_of(WatchType /*type*/) {
    static constexpr std::array<std::string_view, 3> names{"query", "product", "problem"};
    return names;
}
using threadsift::name_of;

struct Watch {
    std::int64_t id = 0;  // never used twice
    WatchType type = WatchType::query;
    std::string value;  // for a problem, as "P3"

    std::string label() const { return 'W' + std::to_string(id); }
};

// In the order in which they were added.
std::vector<Watch> load_watches(store::Workspace& workspace);

// Takes "W1", "w1" or "1". Throws NotFound.
Watch find_watch(store::Workspace& workspace, std::string_view label);

std::optional<Watch> find_watch(store::Workspace& workspace, WatchType type, std::string_view value);

// A watch whose id is 0 gets a new one.
Watch add_watch(store::Workspace& workspace, Watch watch);
void remove_watch(store::Workspace& workspace, std::int64_t id);

// The threads of the updates in which something new answers a query, in rising order.
using QueryMatcher = std::function<std::vector<ThreadKey>(std::string_view query)>;

// Logs one alert for each watch that the updates bring something for.
void raise_watches(store::Workspace& workspace, std::span<const Update> updates, const QueryMatcher& match_query);

}  // namespace threadsift::problems
