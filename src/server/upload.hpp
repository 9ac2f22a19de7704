#pragma once

#include "server/jobs.hpp"
#include "server/listener.hpp"

namespace threadsift::server {

// Copies the request's body to a private temporary file, and gives the step that imports it. The caller's `name`
// only helps to tell the format: it cannot choose where the file goes.
Step receive_upload(const Request& request);

}  // namespace threadsift::server
