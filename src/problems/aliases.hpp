// Products for threads that state none, from the user's file of aliases:
//
//     Glide 2: glide ii, g2
#pragma once

#include <span>
#include <string>
#include <vector>

#include "problems/report.hpp"

namespace threadsift::problems {

Path aliases_file(const store::Workspace& workspace);

// Changes with the file.
Hash aliases_stamp(const store::Workspace& workspace);

// Sets the threads' products. Throws, naming the line, when the file cannot be understood.
void assign_products(store::Workspace& workspace, std::span<const ThreadKey> threads);

// The same however a name is spaced, hyphenated or capitalised: "Glide 2", "glide2", "GLIDE-2".
std::string squeezed(std::string_view name);

struct Suggestion {
    std::string name;
    std::vector<std::string> aliases;  // other spellings that the forum uses
    std::size_t threads = 0;
    std::vector<std::string> places;  // of "sub-forums", "tags" and "titles"
};

// Names that the forum writes like products, with their versions. The commonest first.
std::vector<Suggestion> suggest_products(store::Workspace& workspace);

}  // namespace threadsift::problems
