// The made-up forum that is built into the program. It never shares a workspace with real threads.
#pragma once

#include "app/session.hpp"

namespace threadsift::app {

// Throws when the workspace holds other threads.
void import_demo(Session& session);

// Once other threads have arrived, removes the demo's, with its problems and alerts.
void retire_demo(Session& session);

}  // namespace threadsift::app
