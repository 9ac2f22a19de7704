#include "store/filter.hpp"

#include <fmt/ranges.h>

namespace threadsift::store {

Condition condition_of(const Filter& filter) {
    Condition condition{"1"};
    for (const auto& [column, name] : {std::pair{"source", &filter.source},
                                       {"product", &filter.product},
                                       {"forum", &filter.forum},
                                       {"component", &filter.component},
                                       {"hazard", &filter.hazard}}) {
        if (name->empty()) continue;
        condition.sql += fmt::format(" AND {} = ? COLLATE NOCASE", column);
        condition.values.emplace_back(*name);
    }
    for (const auto& [comparison, time] : {std::pair{">=", filter.since}, {"<=", filter.until}}) {
        if (!time) continue;
        condition.sql += fmt::format(" AND opened {} ?", comparison);
        condition.values.emplace_back(*time);
    }
    if (!filter.features.empty()) {
        condition.sql += fmt::format(
            " AND key IN (SELECT thread FROM thread_features WHERE feature IN ("
            "SELECT id FROM named_features WHERE id IN ({0}) OR (aspect IN ({0}) AND NOT hidden)))",
            fmt::join(std::string(filter.features.size(), '?'), ","));
        condition.values.append_range(filter.features);
        condition.values.append_range(filter.features);
    }
    return condition;
}

std::vector<ThreadKey> matching_threads(Workspace& workspace, const Filter& filter) {
    const Condition condition = condition_of(filter);
    return keys_of(workspace.database().query_with(
        fmt::format("SELECT key FROM listing WHERE {} ORDER BY key", condition.sql), condition.values));
}

}  // namespace threadsift::store
