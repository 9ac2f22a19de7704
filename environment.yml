name: threadsift
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Toolchain
  - gxx=15.3
  - cmake=4.4
  - ninja=1.13
  - ccache=4.14
  - mold=2.40
  - nodejs=26
  - patchelf=0.19
  - python=3.11
  # Linked into the program
  - cli11=2.7
  - cpp-httplib=0.43
  - eigen=5.0
  - fmt=12.2
  - icu=78
  - indicators=2.3
  - inja=3.5
  - libarchive=3.8=lgpl*
  - libboost-headers=1.91
  - libcurl=8
  - libduckdb=1.5
  - libgumbo=1.0
  - libhwy=1.4
  - liblbfgs=1.10
  - liblightgbm=4.7=cpu*
  - libsqlite=3.54
  - libutf8proc=2.11
  - libxml2-devel=2.15
  - nanobind=2.12
  - nlohmann_json=3.12
  - openssl=3.6
  - re2=2025.11
  - simdjson=4.6
  - tbb-devel=2023.1
  - unordered_dense=4.8
  - xxhash=0.8
  - zlib=1.3
  - zstd=1.5
  # Linked into tests only, but CMake looks for them. igraph is under the GPL.
  - gtest=1.17
  - igraph=1.0
  # Tests and linters: `./run demo` and `./run build` install nothing from here on.
  - clang-tools=22.1
  - clangxx=22.1
  - compiler-rt=22.1
  - mypy=1
  - pytest=9
  - ruff=0
  - pip
  - pip:
      - mcp==2.4.1
      - pandas==3.1.2
      - pyarrow==27.0.0
