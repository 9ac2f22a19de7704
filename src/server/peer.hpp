#pragma once

#include "server/listener.hpp"

namespace threadsift::server {

// Whether a connection within this machine comes from a user who could not read the workspace: neither the server's
// own nor root. Only Linux tells; elsewhere nobody is a stranger.
bool is_from_stranger(const Request& request);

}  // namespace threadsift::server
