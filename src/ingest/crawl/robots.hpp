// robots.txt, by RFC 9309, with the customary Crawl-delay and Sitemap records.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace threadsift::ingest {

struct Robots {
    struct Rule {
        std::string pattern;
        bool allows = false;
    };
    std::vector<Rule> rules;  // those for threadsift, else those for everybody
    double delay = 0;
    std::vector<std::string> sitemaps;

    // `target` is a path with its query.
    bool allows(std::string_view target) const;
};

Robots parse_robots(std::string_view text);

}  // namespace threadsift::ingest
