#pragma once

#include "app/verb.hpp"

namespace threadsift::server {

// `serve`. It is not among app::all_verbs(), since it is made of them.
app::Verb serve_verb();

}  // namespace threadsift::server
