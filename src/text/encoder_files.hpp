#pragma once

#include <string_view>

#include "core/files.hpp"
#include "core/progress.hpp"

namespace threadsift::text {

inline constexpr std::string_view encoder_model_file = "model_quantized.onnx";
inline constexpr std::string_view encoder_vocabulary_file = "vocab.txt";

// The folder that holds the encoder, checked against its checksums: $THREADSIFT_ENCODER, or else the user's cache,
// filled from huggingface.co (or $HF_ENDPOINT) when a file is missing or damaged. A failed download leaves nothing.
Path obtain_encoder_files(const Progress& progress);

}  // namespace threadsift::text
