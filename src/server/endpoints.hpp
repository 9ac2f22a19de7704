// The verbs that the JSON API offers, and how.
#pragma once

#include <string>
#include <vector>

#include "app/verb.hpp"

namespace threadsift::server {

inline constexpr std::string_view api_root = "/api/v1";
inline constexpr std::int64_t usual_page_rows = 50;
inline constexpr std::int64_t most_page_rows = 1000;

struct Endpoint {
    enum class Way {
        read,    // GET
        change,  // POST, answered when it is done
        job,     // POST, answered at once with a job to follow
    };

    std::string path;  // beneath api_root: "/problems/rename"
    Way way;
    app::Verb verb;  // without the parameters that a caller may not give

    bool takes(std::string_view parameter) const;
    bool is_paged() const { return way == Way::read && takes("limit") && takes("offset"); }
};

const std::vector<Endpoint>& endpoints();

}  // namespace threadsift::server
