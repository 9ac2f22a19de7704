// The Porter stemmer is the one in SQLite's FTS5, which can be called without a table.
#include <algorithm>

#include <sqlite3.h>

#include "core/error.hpp"
#include "core/strings.hpp"
#include "text/tokens.hpp"

namespace threadsift::text {
namespace {

class Porter {
public:
    Porter() {
        fts5_api* fts = nullptr;
        sqlite3_stmt* statement = nullptr;
        sqlite3_open(":memory:", &connection_);
        sqlite3_prepare_v2(connection_, "SELECT fts5(?)", -1, &statement, nullptr);
        sqlite3_bind_pointer(statement, 1, static_cast<void*>(&fts), "fts5_api_ptr", nullptr);
        sqlite3_step(statement);
        sqlite3_finalize(statement);

        void* context = nullptr;
        const char* parent = "ascii";
        if (fts == nullptr || fts->xFindTokenizer(fts, "porter", &context, &methods_) != SQLITE_OK ||
            methods_.xCreate(context, &parent, 1, &tokenizer_) != SQLITE_OK) {
            throw Error("this SQLite was built without FTS5, whose stemmer threadsift needs");
        }
    }
    Porter(const Porter&) = delete;
    ~Porter() {
        methods_.xDelete(tokenizer_);
        sqlite3_close(connection_);
    }

    std::string stem(std::string_view word) const {
        std::string stem;
        methods_.xTokenize(tokenizer_, &stem, FTS5_TOKENIZE_DOCUMENT, word.data(), static_cast<int>(word.size()),
                           [](void* target, int, const char* token, int size, int, int) {
                               static_cast<std::string*>(target)->assign(token, size);
                               return SQLITE_OK;
                           });
        return stem;
    }

private:
    sqlite3* connection_ = nullptr;
    fts5_tokenizer methods_{};
    Fts5Tokenizer* tokenizer_ = nullptr;
};

}  // namespace

std::string stem(std::string_view folded) {
    thread_local const Porter porter;
    // Porter reads "overheating" as a form of "overheate", and so parts it from "overheat".
    if (folded.ends_with("eating") || folded.ends_with("eated")) folded = folded.substr(0, folded.rfind('t') + 1);
    return std::ranges::all_of(folded, is_lower) ? porter.stem(folded) : std::string(folded);
}

}  // namespace threadsift::text
