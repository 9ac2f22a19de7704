#include "ingest/charset.hpp"

#include <array>

#include <unicode/ucnv.h>

#include "core/error.hpp"
#include "core/strings.hpp"

namespace threadsift::ingest {
namespace {

constexpr std::string_view western = "windows-1252";

icu::LocalUConverterPointer open_converter(std::string_view charset) {
    UErrorCode status = U_ZERO_ERROR;
    return icu::LocalUConverterPointer(charset.empty() ? nullptr : ucnv_open(std::string(charset).c_str(), &status));
}

std::string convert(std::string_view bytes, std::string_view charset) {
    std::string text;
    Utf8Converter(charset).append(bytes, true, text);
    return text;
}

// A page in UTF-8 with a few stray bytes, as a cut-off excerpt leaves, is not a page in another character set.
bool is_mostly_utf8(std::string_view bytes) {
    std::size_t whole = 0;
    std::size_t broken = 0;
    for (std::size_t at = 0; at < bytes.size();) {
        UChar32 character = 0;
        // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): within ICU's macro
        U8_NEXT(bytes.data(), at, bytes.size(), character);
        whole += character > 0x7f ? 1 : 0;
        broken += character < 0 ? 1 : 0;
    }
    return whole > 2 * broken;
}

}  // namespace

struct Utf8Converter::State {
    icu::LocalUConverterPointer from;
    icu::LocalUConverterPointer to;
    std::array<UChar, 4096> pivot{};
    UChar* pivot_read = pivot.data();
    UChar* pivot_written = pivot.data();
};

Utf8Converter::Utf8Converter(std::string_view charset)
    : state_(std::make_unique<State>(open_converter(charset), open_converter("UTF-8"))) {
    if (state_->from.isNull()) throw Error("the character set '{}' is unknown; save the file as UTF-8", charset);
}

Utf8Converter::~Utf8Converter() = default;

void Utf8Converter::append(std::string_view piece, bool last, std::string& text) {
    const char* source = piece.empty() ? "" : piece.data();
    const char* const end = source + piece.size();
    std::array<char, 16384> buffer;
    for (UErrorCode status = U_BUFFER_OVERFLOW_ERROR; status == U_BUFFER_OVERFLOW_ERROR;) {
        status = U_ZERO_ERROR;
        char* target = buffer.data();
        ucnv_convertEx(state_->to.getAlias(), state_->from.getAlias(), &target, buffer.data() + buffer.size(), &source,
                       end, state_->pivot.data(), &state_->pivot_read, &state_->pivot_written,
                       state_->pivot.data() + state_->pivot.size(), 0, static_cast<UBool>(last), &status);
        text.append(buffer.data(), target);
    }
}

std::string to_utf8(std::string_view bytes, std::string_view declared) {
    UErrorCode status = U_ZERO_ERROR;
    std::int32_t mark = 0;
    const std::string_view start = bytes.substr(0, 4);
    if (start.starts_with("\xef\xbb") || start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff")) {
        const char* marked = ucnv_detectUnicodeSignature(start.data(), start.size(), &mark, &status);
        if (marked != nullptr) return convert(bytes.substr(mark), marked);
    }
    const auto converter = open_converter(declared);
    const UConverterType type = converter.isNull() ? UCNV_LATIN_1 : ucnv_getType(converter.getAlias());
    // ISO 2022 uses seven bits, so it is always valid as UTF-8.
    if (type != UCNV_ISO_2022 && is_utf8(bytes)) return std::string(bytes);
    if (is_mostly_utf8(bytes)) return convert(bytes, "UTF-8");
    // As in browsers, Latin-1 and ASCII stand for Windows-1252.
    const bool usable = type != UCNV_LATIN_1 && type != UCNV_US_ASCII && type != UCNV_UTF8 &&
                        ucnv_getMinCharSize(converter.getAlias()) == 1;
    return convert(bytes, usable ? declared : western);
}

}  // namespace threadsift::ingest
