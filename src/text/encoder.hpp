// The frozen sentence encoder of the `best` profile: all-MiniLM-L6-v2 with 8-bit weights, through ONNX Runtime.
//
// Each text is encoded alone, on the calling thread. The 8-bit model scales its activations over a whole batch, so
// in a batch a text's vector would depend on its neighbours; and on a CPU, batches measured no faster.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "core/files.hpp"

namespace threadsift::text {

inline constexpr std::size_t vector_size = 384;
inline constexpr std::size_t default_max_pieces = 128;

// Of unit length.
using Vector = std::vector<float>;

float dot(std::span<const float> one, std::span<const float> other);

// Scales it to unit length, unless it is zero.
void normalize(std::span<float> vector);

// A WordPiece, and the bytes of the text that it came from.
struct Piece {
    std::int32_t id;
    std::uint32_t begin;
    std::uint32_t end;
};

struct Encoding {
    Vector vector;
    std::vector<Piece> pieces;  // without the start and end marks
    std::vector<float> states;  // vector_size numbers for each piece: its meaning in this context

    std::span<const float> state_of(std::size_t piece) const {
        return std::span(states).subspan(piece * vector_size, vector_size);
    }
};

// Safe to use from many threads at once. A core encodes about 19,000 pieces a second.
class Encoder {
public:
    // The folder holds model_quantized.onnx and vocab.txt.
    explicit Encoder(const Path& folder);
    ~Encoder();

    Encoding encode(std::string_view text, std::size_t max_pieces = default_max_pieces) const;

private:
    struct Runtime;
    std::unique_ptr<Runtime> runtime_;
};

}  // namespace threadsift::text
