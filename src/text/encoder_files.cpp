#include "text/encoder_files.hpp"

#include <array>
#include <cstdlib>

#include <fmt/ranges.h>
#include <openssl/sha.h>

#include "core/http.hpp"

namespace threadsift::text {
namespace {

constexpr std::string_view repository = "Xenova/all-MiniLM-L6-v2";
constexpr std::string_view revision = "751bff37182d3f1213fa05d7196b954e230abad9";
constexpr long download_seconds = 900;

struct File {
    std::string_view folder;  // within the repository
    std::string_view name;
    std::string_view sha256;
};
constexpr std::array files{
    File{"", encoder_vocabulary_file, "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3"},
    File{"onnx/", encoder_model_file, "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"}};

std::string variable(const char* name, std::string_view otherwise = {}) {
    const char* value = std::getenv(name);
    return std::string(value != nullptr && *value != '\0' ? value : otherwise);
}

bool matches(const File& file, std::string_view bytes) {
    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
    return fmt::format("{:02x}", fmt::join(digest, "")) == file.sha256;
}

bool is_whole(const File& file, const Path& folder) {
    return std::filesystem::exists(folder / file.name) && matches(file, MappedFile(folder / file.name).bytes());
}

std::string download(const File& file) {
    const std::string site = variable("HF_ENDPOINT", "https://huggingface.co");
    try {
        http::Response response =
            http::send({.url = fmt::format("{}/{}/resolve/{}/{}{}", site, repository, revision, file.folder, file.name),
                        .follow_redirects = true,
                        .timeout_seconds = download_seconds});
        if (response.status != 200) throw http::Failure("HTTP {}", response.status);
        if (!matches(file, response.body)) throw http::Failure("{} has the wrong checksum", file.name);
        return std::move(response.body);
    } catch (const http::Failure& failure) {
        throw Error("cannot download the encoder from {} ({})", http::host_of(site), failure.what());
    }
}

}  // namespace

Path obtain_encoder_files(const Progress& progress) {
    if (Path named = variable("THREADSIFT_ENCODER"); !named.empty()) {
        for (const File& file : files) {
            if (is_whole(file, named)) continue;
            throw Error("THREADSIFT_ENCODER names {}, where {} is missing or is not {}{} of {}", named.string(),
                        file.name, file.folder, file.name, repository);
        }
        return named;
    }

    Path folder = Path(variable("XDG_CACHE_HOME", variable("HOME", ".") + "/.cache")) / "threadsift" / "encoder";
    std::vector<std::pair<Path, std::string>> downloads;
    for (const File& file : files) {
        if (is_whole(file, folder)) continue;
        progress.advance("Downloading the encoder (23 MB, once)", downloads.size(), files.size());
        downloads.emplace_back(folder / file.name, download(file));
    }
    for (const auto& [path, bytes] : downloads) replace_file(path, bytes);
    return folder;
}

}  // namespace threadsift::text
