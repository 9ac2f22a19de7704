// Every request of a crawl goes through one Fetcher, which keeps it polite and on the forum's own site.
#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/http.hpp"
#include "core/json.hpp"
#include "core/progress.hpp"
#include "core/time.hpp"
#include "ingest/crawl/robots.hpp"
#include "ingest/pages/address.hpp"

namespace threadsift::ingest {

// One address could not be read, and the crawl may go on with others. Any other Error ends it.
struct Miss : Error {
    enum class Cause { gone, forbidden, elsewhere, login, unreadable, failed };

    Miss(Cause cause, std::string_view address, std::string_view what) : Error("{} {}", address, what), cause(cause) {}

    Cause cause;
};

Miss login_wall(std::string_view address);
Error bot_challenge(std::string_view address);

struct Pace {
    double delay = 1;  // seconds between an answer and the next request; every back-off is a multiple of it
    long timeout = 60;
};

struct Reply : http::Response {
    std::string address;  // after redirects

    Seconds time() const;  // by the server's clock
    Json json() const;     // throws a Miss unless it is JSON
};

class Fetcher {
public:
    enum class Accept { page, json };

    Fetcher(Address home, Pace pace, Progress progress);

    // Adds secret headers to what is asked of the home host, and of no other.
    void sign(std::vector<std::string> headers);

    // A successful answer, after waits, retries and redirects.
    Reply get(const std::string& address, Accept accept);
    Json get_json(const std::string& address) { return get(address, Accept::json).json(); }
    // The next `get` of this address takes this reply, and makes no request.
    void put_back(const std::string& address, Reply reply) { put_back_.insert_or_assign(address, std::move(reply)); }

    // The home host, with or without "www.".
    bool is_own(const std::string& address) const { return own(address).has_value(); }
    const Robots& robots_for(const Address& address);
    std::size_t requests() const { return requests_; }

private:
    using Clock = std::chrono::steady_clock;

    std::optional<Address> own(const std::string& link, const std::string& base = {}) const;
    Reply follow(const std::string& link, Accept accept, bool is_robots_file);
    Reply persist(const Address& address, const std::vector<std::string>& headers);
    void hold_off(double seconds);
    void wait();

    Address home_;
    Pace pace_;
    Progress progress_;
    std::vector<std::string> secrets_;
    std::map<std::string, std::pair<Robots, Clock::time_point>> robots_;  // by origin, with when they lapse
    std::map<std::string, Reply> put_back_;
    Clock::time_point next_request_;
    double slowdown_ = 1;
    std::size_t requests_ = 0;
};

}  // namespace threadsift::ingest
