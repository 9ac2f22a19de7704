#include "cli/run.hpp"

int main(int count, char** words) { return threadsift::cli::run({words + 1, words + count}); }
