// Web addresses, by libcurl's parser: the same one that later makes the request.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace threadsift::ingest {

struct Address {
    std::string scheme;         // http or https
    std::string host;           // in lower case
    std::string port;           // empty for the scheme's usual one
    std::string target;         // the path and the query
    bool has_password = false;  // or a user name; neither is kept

    std::string origin() const { return scheme + "://" + host + (port.empty() ? "" : ":" + port); }
    std::string text() const { return origin() + target; }
    std::string folder() const { return target.substr(0, path().rfind('/') + 1); }
    std::string path() const { return target.substr(0, target.find('?')); }
};

// None unless it is an http or https address, of a length that servers take. A relative `link` needs a `base`. The
// fragment is dropped.
std::optional<Address> parse_address(std::string_view link, std::string_view base = {});

// Without session ids and tracking marks, which make one page look like endless pages.
std::string without_session(std::string address);

}  // namespace threadsift::ingest
