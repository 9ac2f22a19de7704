#include "text/encoder.hpp"

#include <array>
#include <cmath>

#include <onnxruntime/core/session/onnxruntime_cxx_api.h>

#include "text/encoder_files.hpp"
#include "text/word_pieces.hpp"

namespace threadsift::text {
namespace {

Ort::Session open_session(Ort::Env& environment, const Path& model) {
    environment.DisableTelemetryEvents();
    Ort::SessionOptions options;
    // The callers' threads fill the cores.
    options.SetIntraOpNumThreads(1).SetInterOpNumThreads(1).DisableMemPattern();
    return {environment, model.c_str(), options};
}

}  // namespace

struct Encoder::Runtime {
    explicit Runtime(const Path& folder)
        : word_pieces(read_file(folder / encoder_vocabulary_file)),
          session(open_session(environment, folder / encoder_model_file)) {}

    WordPieces word_pieces;
    Ort::Env environment{ORT_LOGGING_LEVEL_FATAL, "threadsift"};
    Ort::MemoryInfo memory = Ort::MemoryInfo::CreateCpu(OrtArenaAllocator, OrtMemTypeDefault);
    Ort::Session session;
};

Encoder::Encoder(const Path& folder) : runtime_(std::make_unique<Runtime>(folder)) {}
Encoder::~Encoder() = default;

Encoding Encoder::encode(std::string_view text, std::size_t max_pieces) const {
    constexpr std::size_t marks = 2;
    constexpr std::size_t model_positions = 512;
    const WordPieces& word_pieces = runtime_->word_pieces;
    Encoding encoding{.pieces = word_pieces.split(text, std::clamp(max_pieces, marks, model_positions) - marks)};

    std::vector<std::int64_t> ids{word_pieces.id_of("[CLS]")};
    for (const Piece& piece : encoding.pieces) ids.push_back(piece.id);
    ids.push_back(word_pieces.id_of("[SEP]"));
    std::vector<std::int64_t> mask(ids.size(), 1);
    std::vector<std::int64_t> segments(ids.size(), 0);

    const std::array<std::int64_t, 2> shape{1, std::ssize(ids)};
    const auto tensor = [&](std::vector<std::int64_t>& values) {
        return Ort::Value::CreateTensor(runtime_->memory, values.data(), values.size(), shape.data(), shape.size());
    };
    const std::array inputs{tensor(ids), tensor(mask), tensor(segments)};
    static constexpr std::array input_names{"input_ids", "attention_mask", "token_type_ids"};
    static constexpr const char* output_name = "last_hidden_state";
    const auto outputs = runtime_->session.Run(Ort::RunOptions{nullptr}, input_names.data(), inputs.data(),
                                               inputs.size(), &output_name, 1);
    const std::span states(outputs.front().GetTensorData<float>(), ids.size() * vector_size);

    encoding.states.assign(states.begin() + vector_size, states.end() - vector_size);
    encoding.vector.resize(vector_size);
    for (std::size_t row = 0; row < states.size(); row += vector_size) {
        for (std::size_t i = 0; i < vector_size; ++i) encoding.vector[i] += states[row + i];
    }
    normalize(encoding.vector);
    return encoding;
}

float dot(std::span<const float> one, std::span<const float> other) {
    // Sums in fixed lanes, so that the compiler can vectorise without changing the result.
    constexpr std::size_t lanes = 16;
    std::array<float, lanes> sums{};
    const std::size_t size = std::min(one.size(), other.size());
    std::size_t i = 0;
    for (; i + lanes <= size; i += lanes) {
#pragma GCC unroll 16
        for (std::size_t lane = 0; lane < lanes; ++lane) sums[lane] += one[i + lane] * other[i + lane];
    }
    float total = 0;
    for (; i < size; ++i) total += one[i] * other[i];
    for (const float sum : sums) total += sum;
    return total;
}

void normalize(std::span<float> vector) {
    const float length = std::sqrt(dot(vector, vector));
    if (length == 0) return;
    for (float& value : vector) value /= length;
}

}  // namespace threadsift::text
