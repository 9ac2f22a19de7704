#pragma once

#include <string_view>

#include "core/error.hpp"
#include "ingest/input.hpp"

namespace threadsift::ingest {

// The plain bytes of a gzip or zstd stream; no source when `packed` is neither.
Input::Source decompressor(Input& packed);

Error cut_off(std::string_view name, std::string_view how);

}  // namespace threadsift::ingest
