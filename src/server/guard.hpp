// Who may ask, and what a browser may do with the answers.
#pragma once

#include <optional>
#include <string>

#include "server/listener.hpp"

namespace threadsift::server {

bool is_loopback(std::string_view host);

// Throws a Refusal when another site's page sent the request, or it lacks the token. Without a token, only the server's
// own user passes, and only by a loopback name, which defeats DNS rebinding. A page's address with `?token=` gets a
// response here, which moves the token into a cookie.
std::optional<Response> admit(const Request& request, const std::string& token);

void add_security_headers(Response& response);

}  // namespace threadsift::server
