// The filters that the listing commands share.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/time.hpp"
#include "store/threads.hpp"

namespace threadsift::store {

// Names match whole, in any letter case. An empty one matches everything.
struct Filter {
    std::string source;
    std::string product;
    std::string forum;
    std::string component;
    std::string hazard;
    std::vector<std::string> features;  // ids of groups, of which a thread needs one
    std::optional<Seconds> since;       // by the opening post, both ends included
    std::optional<Seconds> until;

    bool operator==(const Filter&) const = default;
    bool empty() const { return *this == Filter{}; }
};

// A condition on the view `listing`, for Database::query_with. Its values point into the filter.
struct Condition {
    std::string sql;
    std::vector<Value> values;
};
Condition condition_of(const Filter& filter);

// In rising order.
std::vector<ThreadKey> matching_threads(Workspace& workspace, const Filter& filter);

}  // namespace threadsift::store
